//! Shortest solutions.
//!
//! Idea: deepen a depth-first search, cutting where moves + estimate > bound.
//! Invariant: no estimate exceeds the true distance, so each finished pass proves that no solution
//! is within its bound.
//! Cost: exponential time; memory linear in the depth, plus tables.
//! Paper: Korf, Artificial Intelligence 27 (1985).

mod additive;
mod automaton;
mod batches;
mod children;
mod direct;
mod heuristic;
mod ladder;
mod pass;
pub(crate) mod plain;
mod plan;
mod pushes;
mod recipe;
mod tuned;
mod upper_bound;
mod walking;

use bachet_core::Stop;

pub use heuristic::{Estimate, Heuristic, PatternDistance, estimate};
pub(crate) use pass::Deepening;
use plain::Bound;
pub(crate) use upper_bound::UpperBound;

use crate::tables::grid;
use crate::{Metric, Position, Puzzle};

pub(crate) fn has_tables(puzzle: &Puzzle) -> bool {
    (2..=grid::MOST_CELLS).contains(&puzzle.size().cells())
}

/// Deepens until `search` holds a shortest solution of the solvable `position`.
pub(crate) fn run(
    puzzle: &Puzzle,
    position: &Position,
    heuristic: Option<&Heuristic>,
    search: &mut Deepening<'_>,
) -> Result<(), Stop> {
    if let Some(heuristic) = heuristic {
        let ended = match heuristic.recipe(puzzle) {
            Ok(recipe) => tuned::run(puzzle, position, Some(&recipe), search),
            // A named estimate prunes as in the literature, so that node counts compare with it.
            Err(bound) => plain::run(puzzle, position, bound, false, search),
        };
        search.estimate = search.estimate.as_ref().map(|_| heuristic.clone());
        return ended;
    }
    if has_tables(puzzle) {
        match tuned::run(puzzle, position, None, search) {
            // Not even the smallest tables fit.
            Err(Stop::Memory) => {}
            ended => return ended,
        }
    }
    let bound =
        if puzzle.metric == Metric::Single { Bound::LinearConflict } else { Bound::Manhattan };
    plain::run(puzzle, position, bound, true, search)
}
