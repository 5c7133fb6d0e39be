//! Numbers every state that can be reached, and notes where each leads.

use bachet_core::{Job, Stop};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Rules, State};
use crate::graph::Lists;

/// A state's entry and its place in the index, both of which double, and its steps both ways.
const BYTES_A_STATE: usize = 80;
/// A phase's steps are counted in 32 bits.
const MOST_STEPS: usize = 1 << 31;
/// The states that are followed between two looks at the budgets.
const BATCH: usize = 1 << 12;

/// The states before one step of a slice.
#[derive(Default)]
pub(super) struct Phase {
    pub states: IndexSet<State, FxBuildHasher>,
    /// For those that have been followed, their numbers in the next phase.
    pub successors: Lists,
}

/// The numbering so far. The empty strip is the first state of the first phase.
pub(super) struct Closure(pub Vec<Phase>);

impl Closure {
    pub fn new(rules: &dyn Rules) -> Self {
        let mut phases: Vec<Phase> = (0..rules.phases()).map(|_| Phase::default()).collect();
        phases[0].states.insert(State::default());
        Self(phases)
    }

    fn states(&self) -> usize {
        self.0.iter().map(|phase| phase.states.len()).sum()
    }

    pub fn bytes(&self) -> usize {
        BYTES_A_STATE * self.states()
    }

    /// The first phase from this one on, round the slice, that has states to follow.
    pub fn open_phase(&self, first: usize) -> Option<usize> {
        let mut phases = (first..self.0.len()).chain(0..first);
        phases.find(|&phase| self.0[phase].successors.len() < self.0[phase].states.len())
    }

    /// Follows some states of a phase.
    pub fn grow(&mut self, phase: usize, rules: &dyn Rules, job: &Job) -> Result<(), Stop> {
        job.check()?;
        job.afford(self.bytes())?;
        if self.0[phase].successors.items().len() > MOST_STEPS {
            return Err(Stop::Memory);
        }
        let first = self.0[phase].successors.len();
        let mut next = Vec::new();
        let mut ends = Vec::new();
        for &state in self.0[phase].states.as_slice()[first..].iter().take(BATCH) {
            rules.follow(phase, state, &mut next);
            ends.push(next.len());
        }
        let later = (phase + 1) % self.0.len();
        let later = &mut self.0[later].states;
        let numbers: Vec<u32> = next.into_iter().map(|it| later.insert_full(it).0 as u32).collect();
        let mut start = 0;
        for end in ends {
            self.0[phase].successors.push(numbers[start..end].iter().copied());
            start = end;
        }
        if self.states() > BATCH {
            job.progress("numbering the states", self.states() as u64, None);
        }
        Ok(())
    }
}
