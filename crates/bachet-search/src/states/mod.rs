//! The exact engine for puzzles that move from state to state.
//!
//! A puzzle is a [`Space`]. Its states are packed into a few words each, and pass to and fro in
//! flat batches, so the engine is compiled once and a puzzle's own loops stay tight.
//!
//! | Part | Does |
//! | --- | --- |
//! | [`Levels`] | Breadth-first search on all threads: in hash sets, and in a bitmap once the space fills |
//! | [`Census`] | The size of each level, and some of the farthest states |
//! | [`Meeting`] | Search from both ends, with a shortest path and the number of such paths |
//! | [`Solver`] | That, in turns with searches that a [`Guide`] prunes, the last of which is IDA* |
//! | [`Table`] | The distances in an abstraction, for a guide |
//! | [`own`] | The same for states of any type |

mod census;
mod guided;
mod hashed;
mod levels;
mod marked;
mod meeting;
pub mod own;
mod packing;
mod set;
mod solver;
mod step;
mod table;
#[cfg(test)]
mod tests;

pub use census::Census;
pub use guided::{Guide, UNREACHABLE};
pub use levels::Levels;
pub use meeting::{Goal, Meeting, Progress};
pub use packing::Packing;
pub use solver::{Answer, Guides, Method, Solver};
pub use table::Table;

/// One packed state. A batch is several, one after another in a slice.
pub type State = Vec<u64>;

/// Along the moves, or against them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// To where a move leads.
    Forward,
    /// To where a move comes from.
    Back,
}

impl Way {
    fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Back,
            Self::Back => Self::Forward,
        }
    }
}

/// States, and the moves between them. Equal states must be the same words.
pub trait Space: Sync {
    /// The words in a state: at least one.
    fn words(&self) -> usize;

    /// Whether every move can be undone by one move. Then old levels can be dropped.
    fn is_reversible(&self) -> bool;

    /// Appends the states that are one move from those of a batch, once for each move.
    fn neighbours(&self, states: &[u64], way: Way, found: &mut Vec<u64>);

    /// A numbering of the states, if they have one without large gaps.
    fn ranks(&self) -> Option<&dyn Ranks> {
        None
    }

    /// The memory that the space itself has come to hold.
    fn bytes(&self) -> u64 {
        0
    }
}

/// A number for each state, by which a bitmap holds it.
pub trait Ranks: Sync {
    /// Every rank is below this.
    fn count(&self) -> u64;

    /// Appends the ranks of a batch.
    fn rank(&self, states: &[u64], ranks: &mut Vec<u64>);

    /// Appends the states of these ranks.
    fn unrank(&self, ranks: &[u64], states: &mut Vec<u64>);
}
