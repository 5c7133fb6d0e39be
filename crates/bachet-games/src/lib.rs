//! Games of two players: a general [`engine`], and the theory of each named game.
//!
//! This crate is a part of `bachet` and promises nothing of its own. Depend on `bachet`.

pub mod boxes;
pub mod chomp;
pub mod dynamic;
pub mod engine;
pub mod graph;
pub mod heaps;
mod kept;
mod method;
pub mod misere;
mod moves;
pub mod numbers;
pub mod partisan;
mod position;
mod rules;
pub mod sos;
pub mod sums;
pub mod tabulation;
mod theory;
pub mod thirty_one;
pub mod wythoff;

pub use method::Method;
pub use moves::{Moves, Want};
pub use partisan::Player;
pub use position::Position;
pub use rules::Rules;
pub use theory::{Outcome, Play, Solution, Theory};
