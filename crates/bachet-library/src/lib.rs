//! A typed call for every question. Each picks the method, and calls a family's solvers.
//!
//! This crate is a part of `bachet`, which re-exports it. Depend on `bachet`.

pub mod blocks;
pub mod board;
pub mod bulgarian;
pub mod derange;
mod exact;
pub mod game;
pub mod hanoi;
pub mod mechanics;
pub mod mousetrap;
pub mod pieces;
pub mod place;
pub mod queens;
mod recurrence;
pub mod rings;
pub mod route;
pub mod shuffle;
pub mod slide;
pub mod states;
pub mod tour;
pub mod trick;
mod verify;

pub use bachet_check::{Finding, Verdict};
pub use bachet_core::{Count, Error, ErrorKind, Fraction, Integer, Listing, Outcome, Run, Stop};
pub use exact::Exact;
pub use recurrence::Recurrence;
pub use verify::Verifier;
