//! The steps of a slice as sparse matrices, without the states that lead to nothing.

use bachet_core::exact::UBig;
use bachet_core::{Halt, Job, Stop, past_limit};

use super::closure::Closure;
use super::{MOST_SOURCES, Numbers, Rules};
use crate::graph::{Lists, NONE};

/// The empty strip is state 0.
pub(super) struct Automaton {
    /// For each phase: the sources of each state of the next.
    pub matrices: Vec<Lists>,
    pub accepting: Vec<u32>,
}

impl Automaton {
    /// Of a closure that has no state left to follow. It is left as it is, in case of a stop.
    pub fn new(closure: &Closure, rules: &dyn Rules, job: &Job) -> Result<Self, Halt> {
        let phases = &closure.0;
        let is_accepted: Vec<bool> = phases[0].states.iter().map(|&it| rules.accepts(it)).collect();
        let is_live = live_states(closure, &is_accepted, job)?;
        let renumbered = |is_live: &Vec<bool>| {
            let mut numbers = 0..;
            let number = |&is_live: &bool| if is_live { numbers.next() } else { None };
            is_live.iter().map(number).map(|it| it.unwrap_or(NONE)).collect::<Vec<u32>>()
        };
        let numbers: Vec<Vec<u32>> = is_live.iter().map(renumbered).collect();
        let mut matrices = Vec::new();
        for (number, phase) in phases.iter().enumerate() {
            job.check()?;
            let later = (number + 1) % phases.len();
            let targets = &numbers[later];
            let steps = numbers[number].iter().zip(phase.successors.iter());
            let pairs = steps.flat_map(|(&source, successors)| {
                successors.iter().map(move |&target| [targets[target as usize], source])
            });
            let states = is_live[later].iter().filter(|&&is_live| is_live).count();
            let matrix = Lists::from_pairs(states, pairs.filter(|pair| pair[0] != NONE));
            if matrix.iter().any(|sources| sources.len() > MOST_SOURCES) {
                past_limit!("the piece has so many moves that its strips are past the limit");
            }
            matrices.push(matrix);
        }
        let accepted = numbers[0].iter().zip(is_accepted).filter(|pair| pair.1);
        Ok(Self { matrices, accepting: accepted.map(|pair| *pair.0).collect() })
    }

    /// Those between two slices.
    pub fn states(&self) -> usize {
        self.matrices.last().map_or(0, Lists::len)
    }

    /// The additions of one slice.
    pub fn steps(&self) -> usize {
        self.matrices.iter().map(|matrix| matrix.items().len()).sum()
    }

    pub fn bytes(&self) -> usize {
        self.matrices.iter().flat_map(Lists::parts).map(size_of_val).sum()
    }

    /// One way to the empty strip.
    pub fn start(&self, modulus: Option<u64>) -> Numbers {
        let mut numbers = Numbers::zeros(self.states(), modulus.map(u128::from));
        numbers.add(0, &UBig::ONE);
        numbers
    }

    /// Takes one step of a slice.
    pub fn step(&self, phase: usize, numbers: &mut Numbers, job: &Job) -> Result<(), Stop> {
        let matrix = &self.matrices[phase];
        job.afford(self.bytes() + numbers.bytes_to_pass(matrix) as usize)?;
        numbers.pass(matrix, job)
    }

    pub fn cross_slice(&self, numbers: &mut Numbers, job: &Job) -> Result<(), Stop> {
        (0..self.matrices.len()).try_for_each(|phase| self.step(phase, numbers, job))
    }

    /// The count for a strip that ends here.
    pub fn accepted(&self, numbers: &Numbers) -> UBig {
        numbers.sum(self.accepting.iter().map(|&state| (state, 1)))
    }
}

/// For each phase, which states lead to an accepted one. The empty strip is kept in any case.
fn live_states(closure: &Closure, is_accepted: &[bool], job: &Job) -> Result<Vec<Vec<bool>>, Stop> {
    let phases = &closure.0;
    let mut is_live: Vec<Vec<bool>> =
        phases.iter().map(|it| vec![false; it.states.len()]).collect();
    is_live[0].copy_from_slice(is_accepted);
    is_live[0][0] = true;
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (number, phase) in phases.iter().enumerate().rev() {
            job.check()?;
            let later = (number + 1) % phases.len();
            for (state, successors) in phase.successors.iter().enumerate() {
                if !is_live[number][state]
                    && successors.iter().any(|&it| is_live[later][it as usize])
                {
                    is_live[number][state] = true;
                    has_grown = true;
                }
            }
        }
    }
    Ok(is_live)
}
