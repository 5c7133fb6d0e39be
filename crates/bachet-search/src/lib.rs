//! The general searches that the families of puzzles share. None knows the rules of any puzzle.
//!
//! This crate is a part of `bachet` and promises nothing of its own. Depend on `bachet`.

pub mod assignment;
pub mod beam;
pub mod breadth;
pub mod graph;
pub mod pool;
pub mod sat;
pub mod states;
pub mod transfer;
pub mod tree;
pub mod turns;
