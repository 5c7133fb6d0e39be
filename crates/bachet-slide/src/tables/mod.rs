//! Pattern databases, or tables: exact distances for a few tiles, with the others made alike.
//!
//! An entry is a *cohort* (which cells the pattern's tiles are on, and where the blank is) and an
//! *order* (which tile is on which of those cells).

pub(crate) mod cohorts;
pub(crate) mod edges;
pub(crate) mod grid;
pub(crate) mod orders;
pub(crate) mod partitions;
pub(crate) mod pattern;
pub(crate) mod sweep;
