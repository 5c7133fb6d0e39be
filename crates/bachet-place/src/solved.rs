//! The result of a search for the best placement.

use std::fmt;

use bachet_board::{Board, Cell, Naming};
use bachet_core::{Outcome, Stop};

use crate::{Method, Placement};

/// Why there is no placement.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// These given pieces attack each other.
    Clash([Cell; 2]),
    /// These given points are in line.
    InLine([Cell; 3]),
    /// Every cell must be attacked, and none attacks this one.
    Isolated(Cell),
    /// No placement has the symmetry that was asked for.
    NoneSymmetric,
}

impl Obstacle {
    /// The cells that it names, by level, then column, then row.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = match self {
            Self::Clash(cells) => cells.to_vec(),
            Self::InLine(cells) => cells.to_vec(),
            Self::Isolated(cell) => vec![*cell],
            Self::NoneSymmetric => Vec::new(),
        };
        Cell::sort(&mut cells);
        cells
    }

    /// In words, with the names that its cells have on a board or a graph.
    pub fn on(&self, board: &Board) -> String {
        self.told(board.naming())
    }

    fn told(&self, naming: Naming<'_>) -> String {
        let names: Vec<String> =
            self.cells().into_iter().map(|it| naming.of(it).to_string()).collect();
        match self {
            Self::Clash(_) => {
                format!("the given pieces on {} attack each other", names.join(" and "))
            }
            Self::InLine(_) => format!("the given points {} are in line", names.join(", ")),
            Self::Isolated(_) => format!("no piece can attack {}", names[0]),
            Self::NoneSymmetric => "no placement has that symmetry".into(),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.told(Naming::default()))
    }
}

/// A short proof of a bound. It holds for the board as it is with no pieces given.
///
/// It may name millions of cells, so each is an *index*: column + width·(row + height·level).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Certificate {
    /// For the most pieces: each open cell is in one of these groups, and a group's cells all
    /// attack each other. So there are no more pieces than groups.
    Cliques(Vec<Vec<usize>>),
    /// For the fewest pieces: indices with whole weights, of which no piece covers more than `most`.
    /// So it takes ⌈total / most⌉ pieces. A protected piece does not cover its own cell.
    Weights {
        /// Each weighted index, and its weight.
        weights: Vec<(usize, u64)>,
        /// The most that one piece covers.
        most: u64,
    },
}

/// A placement, given pieces included, and its score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scored {
    /// The indices of each kind's cells, in order. [`cells`](Self::cells) names them.
    pub placement: Placement,
    /// Its score.
    pub score: usize,
}

impl Scored {
    /// The cells of each kind of piece, on the problem's board.
    pub fn cells(&self, board: &Board) -> Vec<Vec<Cell>> {
        let cells = |indices: &Vec<usize>| indices.iter().map(|&at| board.cell(at)).collect();
        self.placement.iter().map(cells).collect()
    }
}

/// The best placement that was found, and how good one can be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// How the search ended. A stopped search has a placement too, unless it must be symmetric.
    pub outcome: Outcome<Scored, Obstacle, usize>,
    /// A short proof of the very bound, where one is at hand.
    pub certificate: Option<Certificate>,
    /// The method.
    pub method: Method,
    /// How many nodes were searched.
    pub nodes: u64,
}

impl Solved {
    /// No score is better than `bound`. A placement that meets it is proved, even after a stop.
    pub(crate) fn new(best: Scored, bound: usize, stop: Option<Stop>, method: Method) -> Self {
        let outcome = match stop {
            _ if best.score == bound => Outcome::Proved(best),
            Some(reason) => Outcome::Stopped { reason, best: Some(best), bound },
            None => Outcome::Found { best, bound },
        };
        Self { outcome, certificate: None, method, nodes: 0 }
    }

    /// For pieces of one kind, whose score is their number.
    pub(crate) fn of_cells(
        cells: Vec<usize>,
        bound: usize,
        stop: Option<Stop>,
        method: Method,
    ) -> Self {
        Self::new(Scored { score: cells.len(), placement: vec![cells] }, bound, stop, method)
    }

    pub(crate) fn impossible(obstacle: Obstacle, method: Method) -> Self {
        Self { outcome: Outcome::Impossible(obstacle), certificate: None, method, nodes: 0 }
    }

    /// The best score, if it was proved.
    pub fn score(&self) -> Option<usize> {
        if let Outcome::Proved(best) = &self.outcome { Some(best.score) } else { None }
    }

    /// No score is better than this. There is none if there is no placement.
    pub fn bound(&self) -> Option<usize> {
        self.outcome.bound().copied().or(self.outcome.best().map(|best| best.score))
    }
}
