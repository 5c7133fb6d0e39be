//! The problem of n queens on n×n cells: counts, lists, completion and superposition.
//!
//! This crate is a part of `bachet` and promises nothing of its own. Depend on `bachet`.

mod count;
mod find;
mod join;
mod list;
mod method;
mod problem;
mod search;
mod superpose;
mod turned;

pub use count::{Counted, count, count_turned};
pub use find::{Finding, Weights, find, staircase};
pub use list::list;
pub use method::Method;
pub use problem::{Obstacle, Queens};
pub use superpose::{Superposed, count_superposed, superpose};
