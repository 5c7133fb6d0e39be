//! Sliding puzzles.
//!
//! The rules are in `tray`, `board`, `moves` and `puzzle`. `blocks` and `solvability` decide
//! what can be reached. `distance` re-proves lengths by way of `deepening`, `guided` and `breadth`,
//! and `shortest` holds a solution against them. `relaxed` has the easier puzzles that
//! heuristics come from. `alike` has trays of any other tiles. The public modules are one to an
//! ask.

pub mod apply;
pub mod census;
pub mod check;
pub mod estimate;
pub mod scramble;
pub mod solve;

mod alike;
mod blocks;
mod board;
mod breadth;
mod deepening;
mod distance;
mod guided;
mod moves;
mod patterns;
mod puzzle;
mod relaxed;
mod shortest;
mod solvability;
mod tray;
mod walking;
