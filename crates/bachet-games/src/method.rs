//! The ways in which a result is reached.

use std::fmt;

/// How a result was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A closed form for the values.
    Formula,
    /// Values tabulated from the smallest positions up.
    Table,
    /// The values of single heaps, as far as the largest.
    GrundyTable,
    /// The values of single heaps, as far as a proved period.
    Period,
    /// The periodicity theorem of games that split heaps.
    GuySmith,
    /// As many values in a row as a move can take come again.
    RepeatedWindow,
    /// Runs of periodic values, between the reaches of some huge amounts.
    PeriodicRuns,
    /// The nim sum of the parts' values.
    NimSum,
    /// The same, with the values that Smith gave to graphs with cycles.
    SmithValues,
    /// A verified misère quotient.
    MisereQuotient,
    /// Depth-first search over misère sums.
    MisereSearch,
    /// Schwenk's generalisation of Zeckendorf's representation.
    Schwenk,
    /// The misère opening of dynamic subtraction.
    AllButOne,
    /// Retrograde analysis of every position that play can reach.
    BackwardInduction,
    /// The rule of Empty and Divide.
    Remainders,
    /// Wythoff's pairs.
    GoldenRatio,
    /// Wythoff's game with an empty heap.
    NimHeap,
    /// Chomp on one row and one column.
    Hook,
    /// Chomp on two rows or two columns.
    TwoRows,
    /// Chomp on a square.
    Mirror,
    /// Chomp on a rectangle. It names no move.
    StrategyStealing,
    /// Chomp on any shape.
    Sieve,
    /// The Grundy values of chomp.
    ShapeTable,
    /// SOS that is over, or is won by the next letter.
    Lines,
    /// SOS on lines that do not cross.
    Traps,
    /// SOS on any small board.
    AlphaBeta,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Formula => "a formula",
            Self::Table => "a table",
            Self::GrundyTable => "a table of Grundy values",
            Self::Period => "a proved period",
            Self::GuySmith => "Guy and Smith's test",
            Self::RepeatedWindow => "a repeated window",
            Self::PeriodicRuns => "periodic runs",
            Self::NimSum => "the nim sum",
            Self::SmithValues => "Smith's values",
            Self::MisereQuotient => "a misère quotient",
            Self::MisereSearch => "a search of misère sums",
            Self::Schwenk => "Schwenk's sum",
            Self::AllButOne => "taking all but one",
            Self::BackwardInduction => "backward induction",
            Self::Remainders => "remainders of the boxes",
            Self::GoldenRatio => "the golden ratio",
            Self::NimHeap => "a nim heap",
            Self::Hook => "nim on the two arms",
            Self::TwoRows => "the rule for two rows",
            Self::Mirror => "mirroring",
            Self::StrategyStealing => "strategy stealing",
            Self::Sieve => "a sieve of losing shapes",
            Self::ShapeTable => "a table of all smaller shapes",
            Self::Lines => "the lines on the board",
            Self::Traps => "parity and traps",
            Self::AlphaBeta => "an alpha-beta search",
        })
    }
}
