//! Counts of tours and routes by a frontier sweep.
//!
//! A question becomes the Hamiltonian cycles of one network, or of several if classes are counted.
//! Each network goes to the engine that suits it, and the engines' work units make one split.
//!
//! This crate is a part of `bachet` and promises nothing of its own. Depend on `bachet`.

// No user sees these names.
#![allow(missing_docs)]

mod choice;
mod clues;
mod count;
mod ends;
mod engine;
mod frontier;
mod grid;
mod half_board;
mod halves;
mod list;
mod method;
mod network;
mod question;
mod quotient;
mod routes;
mod sample;
mod search;
mod sieve;
mod strip;
mod sweep;
mod symmetric;
mod table;

pub use count::{Counted, Counting, Fixed, count, count_on_empty_board};
pub use half_board::count_half_board;
pub use list::list;
pub use method::Method;
pub use routes::self_avoiding;
pub use sample::sample;
pub use strip::Course;

/// The parts, for the tests that hold each engine against the others. As unit tests they would
/// have every kernel compiled twice.
#[doc(hidden)]
pub mod engines {
    pub use crate::choice::{reduce, whole};
    pub use crate::ends::EndPairs;
    pub use crate::engine::{Context, Engine, total};
    pub use crate::frontier::{FIRST_MATE, Key, Order, Packed, Step};
    pub use crate::grid::{Grid, Residues, Track};
    pub use crate::halves::{Joiner, MOST_PATHS, Plan};
    pub use crate::network::Network;
    pub use crate::question::{Question, Shape};
    pub use crate::quotient::kept;
    pub use crate::search::Search;
    pub use crate::sieve::Sieve;
    pub use crate::sweep::Sweep;
    pub use crate::table::{Entry, Snapshot};
}
