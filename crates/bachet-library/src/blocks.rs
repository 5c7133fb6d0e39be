//! Sliding blocks of any shape: Klotski, Rush Hour and their kin.
//!
//! ```
//! use bachet::blocks::{self, Puzzle};
//!
//! let klotski = Puzzle::new("HAAI/HAAI/JBBK/JNOK/P..Q".parse()?)?;
//! let klotski = klotski.with_goal("..../..../..../.AA./.AA.".parse()?)?;
//! let run = bachet::Run::new();
//! assert_eq!(blocks::solve(&klotski, &run)?.outcome.proved().unwrap().len(), 81);
//! assert_eq!(blocks::count(&klotski, &run).positions(), 25_955);
//! # Ok::<(), bachet::Error>(())
//! ```

pub use bachet_blocks::{
    Direction, Exhausted, Hardest, Layout, Listed, Metric, Move, Puzzle, Reach, Search, layouts,
};
use bachet_core::Job;

use crate::{Error, Run};

/// Finds the fewest moves to the goal. It is an error if the puzzle has none.
pub fn solve(puzzle: &Puzzle, run: &Run) -> Result<Search<Vec<Move>>, Error> {
    bachet_blocks::solve(puzzle, &Job::start(run))
}

/// Counts the positions that can be reached, those past the goal too.
pub fn count(puzzle: &Puzzle, run: &Run) -> Reach {
    bachet_blocks::count(puzzle, &Job::start(run))
}

/// Finds one of those positions that needs the most moves. It is an error if the puzzle has no
/// goal.
pub fn hardest(puzzle: &Puzzle, run: &Run) -> Result<Search<Hardest>, Error> {
    bachet_blocks::hardest(puzzle, &Job::start(run))
}
