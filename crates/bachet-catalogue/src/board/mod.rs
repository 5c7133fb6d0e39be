//! What the questions about chessboards share: the board's flags, and its diagrams.

mod arena;
mod borrowed;
mod diagram;
mod glyphs;
mod layout;
mod moves;
mod picture;
mod setup;
mod symmetry;
mod track;

pub(super) use arena::Arena;
pub(super) use borrowed::{Borrowed, CellNames, Witness};
pub(super) use diagram::Diagram;
pub(super) use picture::admit;
pub(super) use setup::{Setup, Surface, cells, describe, describe_whole, names, pieces};
pub(super) use symmetry::{Map, ON_ORBITS, kinds_table};
