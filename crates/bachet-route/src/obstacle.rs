//! Why there is no route.

use std::fmt;

use bachet_board::{Board, Cell, Colour, Piece};
use bachet_core::words::{counted, grouped};

/// Why there is no route. Two cells are *neighbours* if a move passes from one straight to the
/// other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No moves lead from one of these cells to the other.
    Unreachable([Cell; 2]),
    /// These cells differ in colour, and no move of the piece changes colour.
    Colourbound(Piece, [Cell; 2]),
    /// The piece can reach only so many cells, the start included.
    TooFewCells(Piece, usize),
    /// These cells have one neighbour each, so each is an end, and there are not ends enough.
    DeadEnds(Vec<Cell>),
    /// Neighbours are always in different classes, whose sizes don't fit the ends.
    Colours {
        /// The first is that of the class of `cell`.
        sizes: [usize; 2],
        /// A cell of the first class.
        cell: Cell,
    },
    /// Even one step at a time, the piece has no tour.
    NoTour,
    /// The cells that can be reached from this one hold unequal numbers of white and black men.
    Unbalanced {
        /// Where one of the men stands.
        cell: Cell,
        /// White, then black.
        men: [usize; 2],
    },
    /// The cells that can be reached from this one must come to hold other numbers of men.
    Stranded {
        /// Where a man starts or must end.
        cell: Cell,
        /// Those that start there: White, then black.
        men: [usize; 2],
    },
    /// Every possibility was tried.
    Exhausted,
}

impl Obstacle {
    /// The plainest reason why no moves join two cells.
    pub(crate) fn between(board: &Board, piece: &Piece, cells: [Cell; 2]) -> Self {
        let sides = board.sides();
        let mut steps = piece.leaps(sides[2]).into_iter().chain(piece.rides(sides[2]));
        let is_colourbound = Colour::of(cells[0]) != Colour::of(cells[1])
            && (!board.is_torus() || sides.iter().all(|&side| side % 2 == 0 || side == 1))
            && steps.all(|step| step.iter().sum::<i64>() % 2 == 0);
        if is_colourbound {
            Self::Colourbound(piece.clone(), cells)
        } else {
            Self::Unreachable(cells)
        }
    }

    /// The cells that it names.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Unreachable(cells) | Self::Colourbound(_, cells) => cells,
            Self::DeadEnds(cells) => cells,
            Self::Colours { cell, .. }
            | Self::Unbalanced { cell, .. }
            | Self::Stranded { cell, .. } => std::slice::from_ref(cell),
            Self::TooFewCells(..) | Self::NoTour | Self::Exhausted => &[],
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreachable([from, to]) => write!(f, "no moves lead from {from} to {to}"),
            Self::Colourbound(piece, [from, to]) => {
                write!(f, "the {piece} keeps to one colour, and {from} and {to} differ")
            }
            Self::TooFewCells(piece, cells) => {
                write!(f, "the {piece} has only {} in reach", counted(cells, "cell"))
            }
            Self::DeadEnds(cells) => {
                let names = cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" and ");
                let (verb, ends) =
                    if cells.len() == 1 { ("has", "an end") } else { ("have", "ends") };
                write!(f, "{names} {verb} only one way in, and would have to be {ends}")
            }
            Self::Colours { sizes: [own, other], cell } => write!(
                f,
                "each step goes between the {} of {cell}'s class and the other {}, and no route \
                 with such ends takes them in turn",
                counted(own, "cell"),
                grouped(other)
            ),
            Self::NoTour => f.write_str("even one step at a time, there is no such tour"),
            Self::Unbalanced { cell, men: [white, black] } => write!(
                f,
                "the cells in reach of {cell} hold {white} of White's men and {black} of Black's"
            ),
            Self::Stranded { cell, men: [white, black] } => write!(
                f,
                "the cells in reach of {cell} hold {white} of White's men and {black} of Black's, \
                 and the goal has other numbers there"
            ),
            Self::Exhausted => f.write_str("a search of every possibility finds no way"),
        }
    }
}
