//! Judges a list of cells that is offered as a tour, and finds what is notable about it.

use std::fmt;

use bachet_board::{Board, Cell, Naming, Piece, Step};
use bachet_core::symmetry::{Isometry, Symmetry};

/// The first thing that is wrong with a tour. Numbers count the cells of the list from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The cell is off the board, a hole or reserved.
    NoCell {
        /// Its number.
        number: usize,
        /// The cell.
        cell: Cell,
    },
    /// The cell was visited before.
    Repeated {
        /// Its number this time.
        number: usize,
        /// The cell.
        cell: Cell,
    },
    /// The piece can't make this step.
    NoMove {
        /// The number of the cell that it leads to.
        number: usize,
        /// Where it starts.
        from: Cell,
        /// Where it ends.
        to: Cell,
    },
    /// The list ends too soon.
    Missed {
        /// The first cell, row by row, that it leaves out.
        cell: Cell,
        /// How many it leaves out.
        missed: usize,
    },
    /// A numbered cell has the number 0.
    Zero {
        /// The cell.
        cell: Cell,
    },
    /// Two numbered cells have one number.
    Doubled {
        /// The number.
        number: usize,
        /// The two.
        cells: [Cell; 2],
    },
    /// No cell has this number, though some have higher ones.
    Skipped {
        /// The number.
        number: usize,
    },
}

impl Flaw {
    /// In words, with the names that its cells have on a board or a graph.
    pub fn on(&self, board: &Board) -> String {
        self.told(board.naming())
    }

    fn told(&self, naming: Naming<'_>) -> String {
        let name = |cell| naming.of(cell);
        match *self {
            Self::NoCell { number, cell } => {
                format!("number {number} is on {}, which is no open cell of the board", name(cell))
            }
            Self::Repeated { number, cell } => {
                format!("number {number} visits {} again", name(cell))
            }
            Self::NoMove { number, from, to } => {
                format!(
                    "the step from {} on {} to {number} on {} is no move",
                    number - 1,
                    name(from),
                    name(to)
                )
            }
            Self::Missed { cell, missed: 1 } => format!("it misses {}", name(cell)),
            Self::Missed { cell, missed } => {
                format!("it misses {} and {} more", name(cell), missed - 1)
            }
            Self::Zero { cell } => {
                format!("{} has the number 0, but moves count from 1", name(cell))
            }
            Self::Doubled { number, cells: [one, other] } => {
                format!("the number {number} is on both {} and {}", name(one), name(other))
            }
            Self::Skipped { number } => format!("the number {number} is missing"),
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.told(Naming::default()))
    }
}

/// What [`inspect`] makes of some numbered cells.
pub struct Inspection {
    /// The indices of the cells, as far as they are a legal path.
    pub path: Vec<usize>,
    /// Whether the path is a whole tour that ends a move from its start, with no bad step after it.
    pub is_closed: bool,
    /// The first flaw, if there is one.
    pub flaw: Option<Flaw>,
}

/// Follows cells by their move numbers. A closed tour may end with its start again.
pub fn inspect(board: &Board, piece: &Piece, numbered: &[(usize, Cell)]) -> Inspection {
    let mut numbered = numbered.to_vec();
    numbered.sort_unstable();
    // The cells whose numbers run 1, 2, 3… with none missing or doubled.
    let is_in_turn = |&at: &usize| {
        numbered[at].0 == at + 1 && numbered.get(at + 1).is_none_or(|next| next.0 != at + 1)
    };
    let in_turn = (0..numbered.len()).take_while(is_in_turn);
    let mut cells: Vec<Cell> = in_turn.map(|at| numbered[at].1).collect();
    let due = cells.len() + 1;
    let misnumbered = match numbered[cells.len()..] {
        [] => None,
        [(0, cell), ..] => Some(Flaw::Zero { cell }),
        [(number, one), (_, other), ..] if number == due => {
            Some(Flaw::Doubled { number, cells: [one, other] })
        }
        _ => Some(Flaw::Skipped { number: due }),
    };
    let is_one_over = cells.len() > 3 && cells.len() == board.open().count() + 1;
    let back = (is_one_over && cells.first() == cells.last()).then(|| cells.pop()).flatten();
    let judge = Judge::new(board, piece);
    let (path, mut flaw) = judge.follow(&cells);
    let is_closed = flaw.is_none() && judge.is_closed(&path);
    if let (Some(to), None, false) = (back, &flaw, is_closed) {
        flaw = Some(Flaw::NoMove { number: cells.len() + 1, from: cells[cells.len() - 1], to });
    }
    if matches!(flaw, None | Some(Flaw::Missed { .. })) {
        flaw = misnumbered.or(flaw);
    }
    Inspection { path, is_closed, flaw }
}

/// Tests a step in a time that does not grow with its length.
pub struct Judge<'a> {
    board: &'a Board,
    leaps: Vec<Step>,
    /// For each direction of riding, the line of each open index.
    lines: Vec<Vec<u32>>,
    /// The rides that a twist bends, which are followed.
    bent: Vec<Step>,
}

impl<'a> Judge<'a> {
    /// Takes time and memory for the board's area, times the piece's directions of riding.
    pub fn new(board: &'a Board, piece: &Piece) -> Self {
        let levels = board.sides()[2];
        let label = |ride: Step| {
            let mut labels = vec![0; board.area()];
            for (number, line) in (0..).zip(board.lines(ride)) {
                line.into_iter().for_each(|index| labels[index] = number);
            }
            labels
        };
        let (straight, bent): (Vec<Step>, Vec<Step>) =
            piece.rides(levels).into_iter().partition(|&ride| board.has_lines(ride));
        let lines = straight.into_iter().filter(|&ride| ride > [0; 3]).map(label).collect();
        Self { board, leaps: piece.leaps(levels), lines, bent }
    }

    /// Whether two different open indices are a move apart.
    fn is_move(&self, from: usize, to: usize) -> bool {
        self.leaps.iter().any(|&leap| self.board.step(from, leap) == Some(to))
            || self.lines.iter().any(|line| line[from] == line[to])
            || self.bent.iter().any(|&ride| self.board.ray(from, ride).any(|index| index == to))
            || self.board.edges(from).binary_search(&to).is_ok()
    }

    /// Whether a tour ends a move from its start.
    pub fn is_closed(&self, tour: &[usize]) -> bool {
        matches!(*tour, [first, _, .., last] if self.is_move(last, first))
    }

    /// The indices of the cells as far as they are a legal path, and the flaw if they are no tour.
    pub fn follow(&self, cells: &[Cell]) -> (Vec<usize>, Option<Flaw>) {
        let board = self.board;
        let mut path = Vec::new();
        let mut is_seen = vec![false; board.area()];
        for (number, &cell) in (1..).zip(cells) {
            let flaw = match (board.stand(cell), path.last()) {
                (Err(_), _) => Flaw::NoCell { number, cell },
                (Ok(index), _) if is_seen[index] => Flaw::Repeated { number, cell },
                (Ok(index), Some(&last)) if !self.is_move(last, index) => {
                    Flaw::NoMove { number, from: board.cell(last), to: cell }
                }
                (Ok(index), _) => {
                    is_seen[index] = true;
                    path.push(index);
                    continue;
                }
            };
            return (path, Some(flaw));
        }
        let missed = board.open().count() - path.len();
        let first = board.open().find(|&index| !is_seen[index]);
        (path, first.map(|index| Flaw::Missed { cell: board.cell(index), missed }))
    }
}

/// What is notable about a tour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traits {
    /// The second half is the first, turned through 180°.
    pub is_symmetric: bool,
    /// The lower or the upper half of the rows is filled first.
    pub is_half_board: bool,
    /// The names of the rotations and reflections, but for the identity, that keep its line.
    pub symmetries: Vec<&'static str>,
    /// The sum of the move numbers in each row, from the bottom. A box has none.
    pub rows: Vec<u64>,
    /// The same for each column, from the left.
    pub columns: Vec<u64>,
    /// The same for the rising and the falling diagonal of a square.
    pub diagonals: Vec<u64>,
}

impl Traits {
    /// The line of a closed tour includes the move back to its start.
    #[doc(hidden)]
    pub fn of(board: &Board, tour: &[usize], is_closed: bool) -> Self {
        let [width, height, levels] = board.sides();
        let cells = tour.len();
        let mut numbers = vec![0; board.area()];
        (1..).zip(tour).for_each(|(number, &index)| numbers[index] = number);

        let (first, second) = tour.split_at(cells / 2);
        let half_turn = Symmetry::new(Isometry::HALF_TURN, board.sides());
        let turned = |&index: &usize| half_turn.apply(index);
        let is_upper = |&index: &usize| 2 * board.point(index)[1] >= height;
        let is_half_board = height % 2 == 0
            && cells.is_multiple_of(2)
            && first.iter().all(|index| is_upper(index) == is_upper(&tour[0]))
            && second.iter().all(|index| is_upper(index) != is_upper(&tour[0]));

        let symmetries = board.symmetries(&[]).into_iter().skip(1).filter(|symmetry| {
            let closing = is_closed.then(|| [tour[cells - 1], tour[0]]);
            tour.array_windows().copied().chain(closing).all(|step| {
                let [from, to]: [u64; 2] = step.map(|index| numbers[symmetry.apply(index)]);
                from.abs_diff(to) == 1 || is_closed && from.abs_diff(to) == cells as u64 - 1
            })
        });

        let sums = |lines: usize, length: usize, point: &dyn Fn(usize, usize) -> [usize; 3]| {
            let sum = |line| (0..length).map(|along| numbers[board.at(point(line, along))]).sum();
            (0..if levels == 1 && !board.is_graph() { lines } else { 0 }).map(sum).collect()
        };
        let diagonal = |line, along| [along, if line == 0 { along } else { width - 1 - along }, 0];
        Self {
            is_symmetric: !board.is_graph() && first.iter().map(turned).eq(second.iter().copied()),
            is_half_board,
            symmetries: symmetries.map(|symmetry| symmetry.name()).collect(),
            rows: sums(height, width, &|row, column| [column, row, 0]),
            columns: sums(width, height, &|column, row| [column, row, 0]),
            diagonals: sums(if width == height { 2 } else { 0 }, width, &diagonal),
        }
    }

    /// Whether all rows have one sum, and all columns have one sum.
    pub fn is_magic(&self) -> bool {
        let is_even = |sums: &[u64]| sums.iter().all(|&sum| sum == sums[0]);
        !self.rows.is_empty() && is_even(&self.rows) && is_even(&self.columns)
    }
}
