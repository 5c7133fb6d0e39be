//! One pass of a search that cuts off where the moves made and an estimate exceed a bound.
//!
//! Breadth first, it meets no state twice and uses all threads. Depth first, it needs no memory,
//! and uses what there is to know some states again.
//! Papers: Zhou and Hansen, "Breadth-first heuristic search", Artificial Intelligence 170 (2006);
//! Korf, "Depth-first iterative-deepening", Artificial Intelligence 27 (1985).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bachet_core::pages::Pages;
use bachet_core::{Job, Stop};

use super::set::hash;
use super::{Levels, Space, State, Way};

/// The estimate of a state that can't reach the goal.
pub const UNREACHABLE: u32 = u32::MAX;
const NODES_A_POLL: u64 = 256;

/// A lower bound on the moves to the goal.
pub trait Guide: Sync {
    /// Appends the estimate of each state of a batch.
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>);

    /// The memory that it holds.
    fn bytes(&self) -> u64;
}

/// What a pass comes to.
pub(super) enum Passed {
    Path(Vec<State>),
    /// No path is shorter than this. It is `u64::MAX` if there is none.
    Raised(u64),
    /// It would take more than its effort.
    Unfinished,
}

pub(super) struct Pass<'a> {
    pub space: &'a dyn Space,
    pub guide: &'a dyn Guide,
    pub start: &'a [u64],
    pub goal: &'a [u64],
    /// No path is shorter.
    pub bound: u64,
    pub job: &'a Job,
}

impl Pass<'_> {
    /// Removes the states of a batch at this depth that lie past the bound, and gives the least
    /// length of a path through one of them.
    fn prune(&self, batch: &mut Vec<u64>, depth: u64, estimates: &mut Vec<u32>) -> u64 {
        let words = self.space.words();
        estimates.clear();
        self.guide.estimate(batch, estimates);
        let mut least = u64::MAX;
        let mut kept = 0;
        for (place, &estimate) in estimates.iter().enumerate() {
            match depth + u64::from(estimate) {
                _ if estimate == UNREACHABLE => {}
                length if length > self.bound => least = least.min(length),
                _ => {
                    batch.copy_within(place * words..(place + 1) * words, kept);
                    kept += words;
                }
            }
        }
        batch.truncate(kept);
        least
    }

    /// Adds the states that it meets to `nodes`, which may go up to `most_nodes`.
    pub fn breadth_first(
        &self,
        nodes: &mut u64,
        most_nodes: u64,
        memory: u64,
    ) -> Result<Passed, Stop> {
        let mut levels = Levels::new(self.space, Way::Forward, self.start)?.keeping_all();
        let least = AtomicU64::new(u64::MAX);
        while levels.known(self.goal).is_empty() {
            if *nodes > most_nodes {
                return Ok(Passed::Unfinished);
            }
            let depth = levels.depth() + 1;
            let filter = |batch: &mut Vec<u64>| {
                least.fetch_min(self.prune(batch, depth, &mut Vec::new()), Relaxed);
            };
            if !levels.advance_through(Some(&filter), memory, self.job)? {
                return Ok(Passed::Raised(least.into_inner()));
            }
            *nodes += levels.size();
            self.job.progress("searching", *nodes, None);
        }
        let back = levels.way_back(self.goal).expect("every level was kept");
        Ok(Passed::Path(back.into_iter().rev().collect()))
    }

    pub fn depth_first(&self, nodes: &mut u64, memory: u64) -> Result<Passed, Stop> {
        let words = self.space.words();
        let mut transpositions = Transpositions::new(words, memory)?;
        // For each depth, the states that are still to be tried. The last is on the path.
        let mut untried: Vec<Vec<u64>> = vec![self.start.into()];
        let mut depth = 0;
        let mut estimates = Vec::new();
        let mut least = u64::MAX;
        let last = |batch: &[u64]| batch.len() - words;
        loop {
            if untried[depth].is_empty() {
                let Some(above) = depth.checked_sub(1) else { return Ok(Passed::Raised(least)) };
                depth = above;
                let end = last(&untried[depth]);
                untried[depth].truncate(end);
                continue;
            }
            untried.resize(untried.len().max(depth + 2), Vec::new());
            let (path, below) = untried.split_at_mut(depth + 1);
            let mut on_path = path.iter().map(|batch| &batch[last(batch)..]);
            let state = on_path.next_back().expect("the start is on it");
            if state == self.goal {
                return Ok(Passed::Path(on_path.chain([state]).map(State::from).collect()));
            }
            *nodes += 1;
            if nodes.is_multiple_of(NODES_A_POLL) {
                self.job.check()?;
                self.job.progress("searching", *nodes, None);
            }
            depth += 1;
            let is_loop = on_path.any(|earlier| earlier[0] == state[0] && earlier == state);
            if !is_loop && transpositions.is_new(state, depth as u64) {
                self.space.neighbours(state, Way::Forward, &mut below[0]);
                least = least.min(self.prune(&mut below[0], depth as u64, &mut estimates));
            }
        }
    }
}

/// The last state that came to each slot, after the depth from 1 at which it did.
struct Transpositions {
    entries: Pages,
    slots: usize,
}

impl Transpositions {
    fn new(words: usize, memory: u64) -> Result<Self, Stop> {
        const MOST_BYTES: u64 = 1 << 30;
        let entry_bytes = size_of::<u64>() * (1 + words);
        let slots = ((memory / 2).min(MOST_BYTES) as usize / entry_bytes).max(1);
        Ok(Self { entries: Pages::zeroed(slots * entry_bytes)?, slots })
    }

    /// Notes a state, unless it is known to have been tried with as many moves to spare.
    fn is_new(&mut self, state: &[u64], depth: u64) -> bool {
        let width = 1 + state.len();
        let entry =
            &mut self.entries.words_mut()[hash(state) as usize % self.slots * width..][..width];
        if (1..=depth).contains(&entry[0]) && entry[1..] == *state {
            return false;
        }
        entry[0] = depth;
        entry[1..].copy_from_slice(state);
        true
    }
}
