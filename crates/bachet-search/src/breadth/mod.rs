//! Breadth-first searches for what [`states`](crate::states) does not suit.
//!
//! The searches differ in how they know a state again:
//!
//! | Search | Remembers | For |
//! | --- | --- | --- |
//! | [`Sorted`] | The last two levels, sorted | States of no fixed size, and levels in a fixed order |
//! | [`Tree`] | Each state's parent | A shortest path among few, numbered states |
//! | [`Frontier`] | Nothing: the caller does | A table that other searches share |
//!
//! Invariant: the order within a level depends on the order of the moves alone, never on a budget.

mod sorted;
mod tree;

use std::ops::ControlFlow;

use bachet_core::Stop;
pub use sorted::{Reversible, Sorted};
pub use tree::Tree;

/// States, and the moves between them.
pub trait Space {
    /// Equal states must be the same value.
    type State;

    /// Appends the states that are one move on. Repeats do no harm.
    fn successors(&self, state: &Self::State, found: &mut Vec<Self::State>);
}

/// The states at one distance from the start.
#[derive(Clone, Debug)]
pub struct Frontier<S> {
    /// In the order in which they were met.
    pub states: Vec<S>,
    /// Their distance.
    pub depth: u64,
}

impl<S> Frontier<S> {
    /// The start alone.
    pub fn new(start: S) -> Self {
        Self { states: vec![start], depth: 0 }
    }

    /// Goes one move deeper. `expand` is given up to `batch` states at a time, and appends those of
    /// their successors that are new. A break or a stop ends the frontier's use.
    pub fn advance<B>(
        &mut self,
        batch: usize,
        mut expand: impl FnMut(&[S], &mut Vec<S>) -> Result<ControlFlow<B>, Stop>,
    ) -> Result<ControlFlow<B>, Stop> {
        for parents in std::mem::take(&mut self.states).chunks(batch) {
            if let ended @ ControlFlow::Break(_) = expand(parents, &mut self.states)? {
                return Ok(ended);
            }
        }
        self.depth += 1;
        Ok(ControlFlow::Continue(()))
    }
}

#[cfg(test)]
mod tests {
    use bachet_core::{Job, Run};

    use super::*;

    /// Words of so many bits, of which a move changes one. The levels are binomial coefficients.
    struct Cube(usize);

    impl Space for Cube {
        type State = usize;

        fn successors(&self, state: &usize, found: &mut Vec<usize>) {
            found.extend((0..self.0).map(|bit| state ^ 1 << bit));
        }
    }

    impl Reversible for Cube {
        fn is_bipartite(&self) -> bool {
            true
        }

        fn most_successors(&self) -> usize {
            self.0
        }
    }

    #[test]
    fn each_search_finds_the_levels_of_a_cube() {
        const BITS: usize = 14;
        const MEMORY: u64 = 1 << 22;
        let job = Job::start(&Run::new().with_threads(2));
        let mut sorted = Sorted::new(Cube(BITS), 0);
        let mut sizes = Vec::new();
        for depth in 1..=BITS as u32 + 1 {
            sizes.push(sorted.level().len() as u32);
            sorted.advance(MEMORY, &job).unwrap();
            let level: Vec<usize> =
                (0..1usize << BITS).filter(|it| it.count_ones() == depth).collect();
            assert_eq!(sorted.level(), level);
        }

        let mut tree = Tree::new(1 << BITS);
        let moves = |state: usize| (0..BITS).map(move |bit| state ^ 1 << bit);
        assert_eq!(tree.path_within(0, moves, |_| false, &job), Ok(None));
        assert_eq!(tree.level_sizes(), sizes);
        assert_eq!(tree.path(1, moves, |state| state == 6), Some(vec![0, 2, 6]));
        assert_eq!(tree.level_sizes(), &sizes[..3]);
    }

    #[test]
    fn a_search_keeps_to_its_memory() {
        const MEMORY: u64 = 1 << 16;
        let job = Job::start(&Run::new());
        let mut sorted = Sorted::new(Cube(30), 0);
        assert_eq!((0..5).find_map(|_| sorted.advance(MEMORY, &job).err()), Some(Stop::Memory));
    }
}
