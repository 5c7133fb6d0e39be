//! The ways in which tours are counted.

use std::fmt;

/// How a count was made. It prints as a phrase that can follow "by".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    /// Colours, forced moves or a cut vertex.
    Argument,
    /// Branching on moves.
    Search,
    /// Branching on the cells of the numbers that are not given.
    Numbers,
    /// Dynamic programming over the frontier.
    Sweep,
    /// The same on a flat grid, where the frontier is a Motzkin word.
    Motzkin,
    /// A sweep of each half of the board, and a join of their tables.
    Halves,
    /// The same, where one table serves for both.
    MirroredHalves,
    /// Inclusion and exclusion over the sets of cells.
    Sieve,
    /// A count with given ends, for each pair of them.
    EndPairs,
    /// The products of the counts of the two halves, for tours that fill one half first.
    HalfBoard,
    /// A count on the board folded by a symmetry.
    Quotient,
    /// Sets of circuits that cover the board, drawn until one is a single circuit.
    Factors,
    /// The transfer matrices of a strip.
    Transfer,
    /// The recurrence that they obey.
    Recurrence,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Argument => "a short argument",
            Self::Search => "exhaustive search",
            Self::Numbers => "a search that narrows each number's cells",
            Self::Sweep => "a frontier sweep",
            Self::Motzkin => "a sweep of Motzkin words",
            Self::Halves => "joining two halves of the board",
            Self::MirroredHalves => "joining half the board with its mirror image",
            Self::Sieve => "inclusion and exclusion",
            Self::EndPairs => "a count for each pair of ends",
            Self::HalfBoard => "joining the tours of the two halves",
            Self::Quotient => "a count on the folded board",
            Self::Factors => "drawing sets of circuits until one is a tour",
            Self::Transfer => "the transfer matrix of a strip",
            Self::Recurrence => "a proved recurrence",
        })
    }
}
