//! The Tower of Hanoi, between any two positions.
//!
//! `rules` replays moves. `three` and `tower` find lengths by recurrence and by formula, and
//! `breadth` by a plain search.

mod breadth;
pub mod census;
mod count;
mod rules;
pub mod solve;
mod three;
mod tower;

/// The discs up to the largest that is misplaced. Moving a larger one only lengthens a solution.
fn moving(from: &[u8], to: &[u8]) -> usize {
    (0..from.len()).rfind(|&disc| from[disc] != to[disc]).map_or(0, |largest| largest + 1)
}
