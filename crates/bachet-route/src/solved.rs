//! What a search for a best route comes to.

use std::fmt;

use bachet_core::{Error, Halt, Outcome};

use crate::Obstacle;

/// How a search for a best `T` ended, and how it came there.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solved<T, Bound = usize> {
    /// Every method is complete, so this is proved, impossible or stopped.
    pub outcome: Outcome<T, Obstacle, Bound>,
    /// The method that settled it.
    pub method: Method,
    /// The partial routes or positions that were looked at.
    pub nodes: u64,
    /// What was known before the search, of a route over every cell or of an exchange.
    pub lower_bound: Option<LowerBound>,
}

impl<T, Bound> Solved<T, Bound> {
    pub(crate) fn new(outcome: Outcome<T, Obstacle, Bound>, method: Method, nodes: u64) -> Self {
        Self { outcome, method, nodes, lower_bound: None }
    }

    pub(crate) fn refuted(obstacle: Obstacle) -> Self {
        Self::new(Outcome::Impossible(obstacle), Method::Obstacle, 0)
    }

    /// Turns a stop that came before the search began into an outcome.
    pub(crate) fn or_stopped(work: Result<Self, Halt>, bound: Bound) -> Result<Self, Error> {
        work.or_else(|halt| match halt {
            Halt::Refused(error) => Err(error),
            Halt::Stopped(reason) => {
                Ok(Self::new(Outcome::Stopped { reason, best: None, bound }, Method::Unbegun, 0))
            }
        })
    }

    /// The same, with its best in another form.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Solved<U, Bound> {
        let Self { outcome, method, nodes, lower_bound } = self;
        Solved { outcome: outcome.map(change), method, nodes, lower_bound }
    }
}

/// A number of moves that is needed, with the argument for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LowerBound {
    /// No move enters more than `longest` cells.
    Cells {
        /// The bound.
        moves: usize,
        /// The most cells that one move enters.
        longest: usize,
    },
    /// A rook runs along every rank or along every file of a rectangle.
    Ranks(usize),
    /// A queen's diagonals each meet the rim of what her ranks and files leave in two cells at
    /// most.
    Rim(usize),
    /// The cheapest pairing of men and places, if no man were ever in another's way.
    Assignment(usize),
}

impl LowerBound {
    /// The bound.
    pub fn moves(self) -> usize {
        match self {
            Self::Cells { moves, .. }
            | Self::Ranks(moves)
            | Self::Rim(moves)
            | Self::Assignment(moves) => moves,
        }
    }

    pub(crate) fn by_cells(cells: usize, is_closed: bool, longest: usize) -> Self {
        let entered = cells - usize::from(!is_closed);
        Self::Cells { moves: entered.div_ceil(longest), longest }
    }
}

/// How a search ended as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The piece need not move.
    NoMove,
    /// An argument shows that there is none.
    Obstacle,
    /// A budget ran out before any search.
    Unbegun,
    /// Over the cells.
    BreadthFirst,
    /// A route was met that has as few moves as the first bound.
    DepthFirst,
    /// The sets of lines that cover the board, each tried for a route.
    LineCovers,
    /// One more move at a time, for a leaper.
    IterativeDeepening,
    /// Over tracks, long moves first.
    BranchAndBound,
    /// Weighted A* over the positions of the men.
    BestFirst,
    /// Over the positions of the men.
    Bidirectional,
    /// Over the positions of the men, to a goal that is no exchange.
    States(bachet_search::states::Method),
    /// Those, when a budget ran out.
    Unfinished,
    /// As a tour by single steps.
    Tour(bachet_tour::Method),
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NoMove => "no move",
            Self::Obstacle => "an obstacle",
            Self::Unbegun => "none",
            Self::BreadthFirst => "breadth-first search",
            Self::DepthFirst => "depth-first search",
            Self::LineCovers => "search by covers of lines",
            Self::IterativeDeepening => "iterative deepening",
            Self::BranchAndBound => "branch and bound",
            Self::BestFirst => "best-first search",
            Self::Bidirectional => "breadth-first search from both ends",
            Self::Unfinished => "search of positions",
            Self::States(method) => return method.fmt(f),
            Self::Tour(method) => return method.fmt(f),
        })
    }
}
