//! What every family of puzzles in `bachet` shares: budgets, errors, exact numbers,
//! permutations, seeded choices, vector dispatch, work units and the table cache.
//!
//! This crate is a part of `bachet` and promises nothing of its own. Depend on `bachet`.

pub mod cache;
pub mod clock;
mod error;
pub mod exact;
pub mod files;
pub mod heap;
mod job;
mod listing;
pub mod memory;
pub mod modular;
mod outcome;
pub mod pages;
pub mod permutation;
pub mod polynomial;
pub mod primes;
mod random;
pub mod read;
pub mod recurrence;
mod run;
pub mod simd;
pub mod sort;
pub mod symmetry;
mod text;
pub mod units;
pub mod words;

pub use error::{Error, ErrorKind, Halt, excerpt};
pub use exact::{Count, Fraction, Integer};
pub use job::Job;
pub use listing::{Listing, Visitor};
pub use outcome::Outcome;
pub use random::Random;
pub use run::{Event, Run, Stop, Stopper};
pub use text::Text;
