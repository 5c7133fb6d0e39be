//! The rules of boards, for every family that puts pieces on one.
//!
//! `point` names cells, `frame`, `grid` and `graph` say which there are, `piece` how they are moved between, and
//! `symmetry` which turns leave a board as it was. `lines` finds attacks without riding.

mod frame;
mod graph;
mod grid;
mod lines;
mod piece;
pub mod point;
mod symmetry;

pub(crate) use frame::{Frame, Joins};
pub(crate) use graph::{edge_lines, edge_of};
pub(crate) use grid::{Board, Cell};
pub(crate) use lines::Lines;
pub(crate) use piece::{LANDING_COST, Piece, are_alike};
pub(crate) use point::Point;
pub(crate) use symmetry::Symmetry;
