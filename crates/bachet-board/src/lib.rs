//! Boards, cells, pieces and their symmetries, and what a piece is worth.
//!
//! This crate is a part of `bachet` and promises nothing of its own. Depend on `bachet`.

mod board;
mod cell;
mod checks;
mod extent;
mod fen;
mod formula;
mod glue;
mod graph;
mod methods;
mod naming;
pub mod openings;
mod piece;
mod reach;
mod shape;
mod strip;
mod symmetry;

pub use bachet_core::symmetry::Symmetry;
pub use board::{Board, Colour, Ground};
pub use cell::Cell;
pub use checks::{Check, Odds};
pub use extent::Extent;
pub use fen::Fen;
pub use formula::Formula;
pub use glue::Glue;
pub use naming::Naming;
pub use piece::{Piece, Step};
pub use strip::Strip;
pub use symmetry::Symmetric;
