//! A pattern database: the distances to the goal in an abstraction of a puzzle.
//!
//! A table that is cut short still gives a bound: what it lacks is farther than all that it has.
//! Paper: Culberson and Schaeffer, "Pattern databases", Computational Intelligence 14 (1998).

use bachet_core::{Job, Stop};

use super::hashed::Hashed;
use super::{Levels, Space, UNREACHABLE, Way};

/// The states nearest to a goal, each with its distance.
pub struct Table {
    hashed: Hashed,
    /// The bound for any other state.
    beyond: u32,
}

impl Table {
    /// Searches back from the goal for about so many `entries`, within so many bytes.
    pub fn new(
        space: &dyn Space,
        goal: &[u64],
        entries: u64,
        memory: u64,
        job: &Job,
    ) -> Result<Self, Stop> {
        let mut levels = Levels::new(space, Way::Back, goal)?.keeping_all();
        let mut is_whole = false;
        while !is_whole && levels.visited() <= entries {
            match levels.advance(memory, job) {
                Ok(has_grown) => is_whole = !has_grown,
                Err(Stop::Memory) => return Self::within(space, goal, levels, memory, job),
                Err(reason) => return Err(reason),
            }
        }
        Ok(Self::of(levels, is_whole))
    }

    /// Goes again as far as a search came before it ran out of memory.
    fn within(
        space: &dyn Space,
        goal: &[u64],
        spoilt: Levels<'_>,
        memory: u64,
        job: &Job,
    ) -> Result<Self, Stop> {
        let depth = spoilt.depth();
        drop(spoilt);
        let mut levels = Levels::new(space, Way::Back, goal)?.keeping_all();
        while levels.depth() < depth && levels.advance(memory, job)? {}
        Ok(Self::of(levels, false))
    }

    fn of(levels: Levels<'_>, is_whole: bool) -> Self {
        let beyond = if is_whole { UNREACHABLE } else { levels.depth() as u32 + 1 };
        Self { hashed: levels.into_hashed().expect("every level was kept"), beyond }
    }

    /// The state is no nearer than this.
    pub fn distance(&self, state: &[u64]) -> u32 {
        self.hashed.level_of(state).map_or(self.beyond, |level| level as u32)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.hashed.bytes()
    }
}
