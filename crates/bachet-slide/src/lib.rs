//! Sliding puzzles: solvability, shortest and short solutions, estimates, censuses and scrambles.
//!
//! This crate is a part of `bachet` and promises nothing of its own. Depend on `bachet`.

pub mod alike;
mod arrangements;
mod blocks;
mod board;
mod census;
pub mod classic;
mod fast;
mod moves;
mod position;
mod puzzle;
mod read;
mod routes;
mod scramble;
mod search;
mod shorten;
mod size;
mod solvability;
mod solve;
mod tables;
mod tray;

pub use census::{Census, census};
pub use moves::{Direction, Metric, Moves, Notation};
pub use position::{Position, UsualGoal};
pub use puzzle::{Puzzle, apply};
pub use read::{Listed, positions};
pub use scramble::{Draws, Scramble, Wanted};
pub use search::plain::distance_bound;
pub use search::{Estimate, Heuristic, PatternDistance, estimate};
#[cfg(feature = "fit")]
pub use shorten::fit;
pub use size::Size;
pub use solvability::{Obstacle, obstacle, parity};
pub use solve::{Method, Options, Search, solve};
