//! The Tower of Hanoi, with any number of pegs and between any two positions; and in [`rings`], the
//! Chinese rings. Discs count from 0, the smallest, and pegs from 0, which is A.
//!
//! This crate is a part of `bachet` and promises nothing of its own. Depend on `bachet`.

mod census;
mod notation;
mod packing;
mod plan;
mod puzzle;
pub mod rings;
mod search;
mod solve;
mod stewart;
mod three;

use bachet_core::{Error, past_limit};
pub use census::{Census, census};
pub use notation::Written;
pub use plan::{Plan, Stage};
pub use puzzle::{Move, Position, Puzzle, Rule, letter};
pub use solve::{Method, Shortest, Solution, count, counting_bound, solve, tower_length};

/// The most discs or rings in a position.
const MOST_PIECES: u64 = 1_000_000;

/// The most digits in a number of moves that is given.
pub const MOST_DIGITS: usize = 100_000;

/// The most discs or rings for which a count of moves is given in full.
pub const MOST_COUNTED: u64 = 10_000_000;

fn require_countable(pieces: u64, noun: &str, modulus: Option<u64>) -> Result<(), Error> {
    if modulus.is_none() && pieces > MOST_COUNTED {
        past_limit!(
            "{pieces} {noun} are past the limit of {MOST_COUNTED}: --mod M takes any number"
        );
    }
    Ok(())
}

fn require_placeable(pieces: u64, noun: &str) -> Result<usize, Error> {
    if pieces > MOST_PIECES {
        past_limit!("{pieces} {noun} are past the limit of {MOST_PIECES} for a position");
    }
    Ok(pieces as usize)
}

/// The letters of a position, with their places from 1, without separators or brackets.
fn letters(text: &str) -> impl Iterator<Item = (usize, char)> {
    (1..).zip(text.chars().filter(|&c| !bachet_core::read::list::is_gap(c)))
}
