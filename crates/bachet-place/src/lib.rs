//! Placements of chess pieces: the most that attack no other, the fewest that cover the board, the
//! best covers, and points with no three in line.
//!
//! This crate is a part of `bachet` and promises nothing of its own. Depend on `bachet`.

// For the types that are public only to the tests.
#![allow(clippy::len_without_is_empty)]

mod bits;
mod first_pieces;
mod fold;
mod formula;
mod full_queens;
mod method;
mod no_three;
mod problem;
mod solved;
mod strip;
mod survey;
mod symmetric;
mod whole;

// The tests hold each method by itself to brute force.
#[doc(hidden)]
pub mod choices;
#[doc(hidden)]
pub mod cover;
#[doc(hidden)]
pub mod dominating;
#[doc(hidden)]
pub mod independent;
#[doc(hidden)]
pub mod sat;
#[doc(hidden)]
pub mod solver;

pub use formula::{Formula, formula};
pub use independent::sample::sample;
pub use method::Method;
pub use problem::{Goal, Guard, Placement, Problem};
pub use sat::{Proof, write_proof};
pub use solved::{Certificate, Obstacle, Scored, Solved};
pub use solver::{Counted, Visitor, best, count, count_by_size, count_of_none, list};
pub use strip::Strips;
pub use survey::{Survey, survey};
pub use whole::{Whole, count_whole};
