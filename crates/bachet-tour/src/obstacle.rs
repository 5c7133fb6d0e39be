//! Why there is no tour.

use std::fmt;

use bachet_board::{Board, Cell, Naming};
use bachet_core::words::counted;

use crate::Method;

/// A move number that must be on a cell. It prints as `20 on c5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clue {
    /// The number, from 1.
    pub number: usize,
    /// The cell.
    pub cell: Cell,
}

impl Clue {
    /// In words, with the cell named in some way.
    #[doc(hidden)]
    pub fn named(self, naming: Naming<'_>) -> String {
        format!("{} on {}", self.number, naming.of(self.cell))
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.named(Naming::default()))
    }
}

/// Why there is no tour. All but the last two can be replayed in time linear in the moves.
///
/// The *clues* of a problem are its given numbers, its first end as number 1 and its last end as the
/// last number. The *fixed ends* are the cells with those two numbers. A closed tour with fewer
/// than two fixed ends is a *loop*: it counts as having no ends, fixed or free. Any other tour is a
/// *path*, with two ends, of which those that aren't fixed are *free*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A closed tour is asked for on fewer than three cells.
    TooFewCells,
    /// Two clues have the same number and different cells, or the same cell and different numbers.
    Clash {
        /// The two.
        clues: [Clue; 2],
    },
    /// No series of moves leads from one cell to the other.
    Unreached {
        /// The first open cell.
        from: Cell,
        /// A cell that it doesn't reach.
        cell: Cell,
    },
    /// No series of at most `moves` moves leads from the first clue's cell to the second's.
    TooFar {
        /// The two.
        clues: [Clue; 2],
        /// The second's number less the first's. If the second comes earlier, the tour is closed and
        /// this goes round its end: the number of cells is added.
        moves: usize,
    },
    /// Every move changes colour, and no list of alternating colours has these counts and clues.
    Colours {
        /// If so, the colours are the board's, dark first. If not, all cells are connected, and the
        /// first colour is that of the cells an even number of moves from the first open cell.
        is_chequered: bool,
        /// The open cells of each colour.
        counts: [usize; 2],
        /// With none, the counts differ by more than 1, or at all for a closed tour. With one, a
        /// colour has one cell more and so takes the odd numbers, but this clue disagrees. With two,
        /// their numbers differ in parity and their colours don't, or the other way round.
        clues: Vec<Clue>,
    },
    /// Each of these cells has at most one move and is not a fixed end, so it would have to be a
    /// free end. They are one more than the free ends (of which a loop has none).
    DeadCells {
        /// From one to three cells.
        cells: Vec<Cell>,
    },
    /// Without these cells the rest falls into more parts than a tour can visit.
    CutSet {
        /// At least one cell, in order.
        cells: Vec<Cell>,
        /// The connected parts that are left.
        parts: usize,
        /// For a loop, the number of `cells`. For a path, one more, less one for each fixed end among
        /// them, and less one if two fixed ends lie in the same part.
        most: usize,
    },
    /// Forced moves lead to a fault. There are at least three cells and no free end.
    ///
    /// Each cell must have two *links*. Two fixed ends are linked to each other from the start. The
    /// *options* of a cell are the cells a move away that aren't linked to it and have fewer than
    /// two links. Each of `cells` in turn has links and options that make exactly two, and is linked
    /// to its options.
    Forced {
        /// The cells in turn. There may be none.
        cells: Vec<Cell>,
        /// A cell whose links and options then make fewer than two. If there is none, the links of
        /// the last of `cells` lie on a circuit that leaves out some cell.
        starved: Option<Cell>,
    },
    /// Some cells need more moves than they can get: not even several circuits could cover the board.
    Shortage {
        /// The cells that go short, in order.
        needy: Vec<Cell>,
        /// Other cells, in order, on which they draw.
        shared: Vec<Cell>,
        /// Two for each needy cell, less one for each fixed end among them and for each free end.
        need: usize,
        /// Two for each shared cell, less one for each fixed end among them; and, for each needy
        /// cell, its moves to cells that aren't shared. It is less than `need`.
        supply: usize,
    },
    /// Schwenk's theorem: a knight has no closed tour of a plain m×n rectangle, m ≤ n, if both are
    /// odd, or m is 1, 2 or 4, or m is 3 and n is 4, 6 or 8. It is cited where nothing above applies.
    Schwenk,
    /// This complete search found none.
    Exhausted(Method),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(Naming::default(), f)
    }
}

impl Obstacle {
    /// As it prints, but with the names that a graph has for its cells.
    pub fn on(&self, board: &Board) -> String {
        fmt::from_fn(|f| self.write(board.naming(), f)).to_string()
    }

    fn write(&self, naming: Naming<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |clue: Clue| clue.named(naming);
        match self {
            Self::TooFewCells => f.write_str("a closed tour takes at least three cells"),
            Self::Clash { clues } => {
                let [one, other] = clues.map(named);
                write!(f, "it can't have both {one} and {other}")
            }
            Self::Unreached { from, cell } => {
                write!(f, "no moves lead from {} to {}", naming.of(*from), naming.of(*cell))
            }
            Self::TooFar { clues, moves } => {
                let [one, other] = clues.map(named);
                write!(f, "{one} and {other} are more than {} apart", counted(moves, "move"))
            }
            Self::Colours { counts: [first, second], clues, .. } => {
                f.write_str("the colours alternate, ")?;
                match &clues.iter().copied().map(named).collect::<Vec<_>>()[..] {
                    [] => write!(f, "but have {first} and {second} cells"),
                    [clue] => write!(f, "and {clue} is on the wrong one"),
                    [one, other, ..] => write!(f, "which does not fit {one} and {other}"),
                }
            }
            Self::DeadCells { cells } => {
                let names = Vec::from_iter(cells.iter().map(|&cell| naming.of(cell).to_string()));
                let verb = if cells.len() == 1 { "has" } else { "each have" };
                write!(f, "{} {verb} fewer than two moves", names.join(", "))
            }
            Self::CutSet { cells, parts, .. } => {
                let cells = counted(cells.len(), "cell");
                write!(f, "without {cells} the board falls into {}", counted(parts, "part"))
            }
            Self::Forced { starved: Some(cell), .. } => {
                write!(f, "forced moves leave {} fewer than two", naming.of(*cell))
            }
            Self::Forced { .. } => f.write_str("forced moves close a circuit too soon"),
            Self::Shortage { needy, need, supply, .. } => {
                write!(f, "{} need {need} moves and can get {supply}", counted(needy.len(), "cell"))
            }
            Self::Schwenk => f.write_str("Schwenk's theorem rules it out"),
            Self::Exhausted(method) => write!(f, "every way was tried, by {method}"),
        }
    }
}
