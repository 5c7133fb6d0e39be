//! Tours of any piece on any board: found or refuted.
//!
//! This crate is a part of `bachet` and promises nothing of its own. Depend on `bachet`.

mod blocks;
mod find;
mod forest;
mod graph;
mod inspect;
mod meter;
mod numbers;
mod obstacle;
mod problem;
mod refute;
#[cfg(test)]
mod samples;
mod sat;
mod search;
mod stir;
mod terms;

pub use find::{Found, find, find_seeded};
pub use forest::Forest;
pub use graph::Graph;
pub use inspect::{Flaw, Judge, Traits};
pub use obstacle::{Obstacle, Pin};
pub use problem::Problem;
pub use refute::refute;
