//! The transfer-matrix method: one count for every length of a strip.
//!
//! Idea: a strip is crossed slice by slice, and past its first slices the states at the frontier
//! repeat. So they are numbered once, and the step over each cell of a slice is kept as a sparse
//! matrix. One sweep then gives every length, and a far length follows from a proved recurrence.
//! Cost: the states, times the cells of the strip, times the length of the numbers.
//! Paper: Knuth, The Art of Computer Programming, pre-fascicle 8a, for reading all lengths at once.

mod automaton;
mod closure;
mod keeper;
mod numbers;
mod proof;
mod sequence;
#[cfg(test)]
mod tests;

pub use numbers::{MOST_SOURCES, Numbers};
pub use proof::Proved;
pub use sequence::{Term, recurrence, release_checkpoint, term};

/// All that matters of a part of the strip for the rest. The empty strip's is all zeros.
pub type State = [u64; 2];

/// What is counted: the series of steps, from the empty strip, that end in an accepted state.
pub trait Rules {
    /// Tells these rules from any others, and this encoding of their states from any other.
    fn name(&self) -> String;

    /// The steps of one slice.
    fn phases(&self) -> usize;

    /// Adds the states that can follow one, each once for every way to come to it.
    fn follow(&self, phase: usize, state: State, next: &mut Vec<State>);

    /// Whether the strip may end here, between two slices.
    fn accepts(&self, state: State) -> bool;
}
