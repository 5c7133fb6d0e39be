//! Files that hold a tour or a part of one: a grid of move numbers, or cells in order.

mod field;
mod grid;
mod layout;
mod list;

pub(super) use grid::{Grid, grid};
pub(super) use layout::Numbering;
pub(super) use list::list;
