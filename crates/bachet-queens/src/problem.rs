//! What is asked: the size, the queens that are given, and the cells that are reserved.

use std::fmt;

use bachet_board::{Cell, Symmetric};
use bachet_core::symmetry::Isometry;
use bachet_core::{Error, past_limit, refuse};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Weights;
use crate::search::DEEPEST;

const LARGEST: usize = 10_000_000;

/// A column and a row, from 0.
pub(crate) type Point = [usize; 2];

/// n queens, none attacking another, on a board of n×n.
#[derive(Clone, Debug)]
pub struct Queens {
    pub(crate) n: usize,
    pub(crate) is_torus: bool,
    pub(crate) fixed: Vec<Point>,
    pub(crate) reserved: FxHashSet<Point>,
    /// It keeps every solution. Unless one is asked for, it is the identity.
    pub(crate) turn: Isometry,
}

/// Why there is no solution. Rows and columns are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// These given queens attack each other.
    Clash([Cell; 2]),
    /// No queen can stand in this column.
    EmptyColumn(usize),
    /// No queen can stand in this row.
    EmptyRow(usize),
    /// The board is a torus whose side shares a factor with 6 (Pólya, 1918).
    TorusSize,
    /// A mirror is to keep the solution, but two queens that it exchanges attack each other.
    Mirror,
    /// A quarter turn is to keep the solution, so the queens come in fours, but for one in the centre.
    Fours,
    /// A turn is to keep the solution, so a queen must be in the centre, where none can stand.
    Centre,
    /// Not even fractions of queens would fit.
    Weights(Weights),
    /// Every way was tried.
    Exhausted,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clash([one, other]) => {
                write!(f, "the queens on {one} and {other} attack each other")
            }
            Self::EmptyColumn(column) => {
                write!(f, "no queen can stand in column {}", Cell::letters(*column as u32))
            }
            Self::EmptyRow(row) => write!(f, "no queen can stand in row {}", row + 1),
            Self::TorusSize => f.write_str("2 or 3 divides the side"),
            Self::Mirror => f.write_str("two queens that a mirror exchanges attack each other"),
            Self::Fours => f.write_str("the queens would come in fours, but for one in the centre"),
            Self::Centre => {
                f.write_str("the middle column needs a queen in the centre, where none can stand")
            }
            Self::Weights(_) => f.write_str("the open cells lie on too few lines"),
            Self::Exhausted => f.write_str("every way was tried"),
        }
    }
}

impl Queens {
    /// Refuses a size past the limit, and cells that are off the board.
    pub fn new(n: usize, is_torus: bool, fixed: &[Cell], reserved: &[Cell]) -> Result<Self, Error> {
        if n > LARGEST {
            past_limit!("{n} queens are past the limit of {LARGEST}");
        }
        let point = |cell: &Cell| match [cell.column(), cell.row()].map(|along| along as usize) {
            point if point[0] < n && point[1] < n && cell.level() == 0 => Ok(point),
            _ if n == 0 => refuse!("{cell} is off the empty board"),
            _ => {
                refuse!("{cell} is off the {n}x{n} board, whose last cell is {}", at([n - 1; 2]))
            }
        };
        let reserved = reserved.iter().map(point).collect::<Result<FxHashSet<Point>, Error>>()?;
        let mut fixed = fixed.iter().map(point).collect::<Result<Vec<Point>, Error>>()?;
        fixed.sort_unstable();
        if let Some([twice, _]) = fixed.array_windows().find(|[a, b]| a == b) {
            refuse!("two queens are given on {}", at(*twice));
        }
        if let Some(&taken) = fixed.iter().find(|point| reserved.contains(*point)) {
            refuse!("no queen can stand on {}: it is reserved", at(taken));
        }
        Ok(Self { n, is_torus: is_torus && n > 0, fixed, reserved, turn: Isometry::IDENTITY })
    }

    /// Keeps to the solutions that a map leaves unchanged. The given queens and the reserved cells
    /// must have that symmetry.
    pub fn symmetric(mut self, map: Symmetric) -> Result<Self, Error> {
        if !self.has(map.isometry()) {
            return Err(map.refusal("given queens and reserved cells"));
        }
        let left = self.n - self.fixed.len().min(self.n);
        if left > DEEPEST {
            past_limit!("{left} queens to place with a symmetry are past the limit of {DEEPEST}");
        }
        if self.n > 1 {
            self.turn = map.isometry();
        }
        // A turn takes the middle column to itself, or to the middle row.
        if self.is_symmetric()
            && self.plain_obstacle().is_none()
            && self.n % 2 == 1
            && let Err(place) = self.fixed.binary_search(&[self.n / 2; 2])
        {
            self.fixed.insert(place, [self.n / 2; 2]);
        }
        Ok(self)
    }

    pub(crate) fn is_symmetric(&self) -> bool {
        self.turn != Isometry::IDENTITY
    }

    /// Why the symmetry that is asked for rules out every solution, if it plainly does.
    fn obstacle_of_symmetry(&self) -> Option<Obstacle> {
        let centre = [self.n / 2; 2];
        let lines = |point: Point| point.into_iter().chain(self.diagonals(point));
        let attacks_centre = |&queen: &Point| {
            queen != centre && lines(queen).zip(lines(centre)).any(|(a, b)| a == b)
        };
        let is_centre_shut =
            || self.reserved.contains(&centre) || self.fixed.iter().any(attacks_centre);
        match self.turn {
            Isometry::IDENTITY => None,
            Isometry::QUARTER_TURN if self.n % 4 > 1 => Some(Obstacle::Fours),
            Isometry::QUARTER_TURN | Isometry::HALF_TURN => {
                (self.n % 2 == 1 && is_centre_shut()).then_some(Obstacle::Centre)
            }
            _ => Some(Obstacle::Mirror),
        }
    }

    /// Whether the symmetry that is asked for keeps a solution.
    pub(crate) fn keeps(&self, rows: &[u32]) -> bool {
        !self.is_symmetric()
            || rows.iter().enumerate().all(|(column, &row)| {
                let [column, row] = self.turn.apply([self.n; 2], [column, row as usize]);
                rows[column] as usize == row
            })
    }

    /// How many rotations and reflections keep the given queens and the reserved cells.
    pub fn order_of_symmetry(&self) -> usize {
        self.symmetries().len()
    }

    pub(crate) fn is_bare(&self) -> bool {
        self.fixed.is_empty() && self.reserved.is_empty()
    }

    /// The numbers, below 2n, of the rising and the falling diagonal through a point.
    #[inline]
    pub(crate) fn diagonals(&self, [column, row]: Point) -> [usize; 2] {
        let wrapped =
            |line: usize| if self.is_torus && line >= self.n { line - self.n } else { line };
        [wrapped(self.n - 1 - row + column), wrapped(column + row)]
    }

    /// An obstacle that shows without a look at the free cells.
    pub(crate) fn plain_obstacle(&self) -> Option<Obstacle> {
        let mut owners = FxHashMap::default();
        for &queen in &self.fixed {
            for line in queen.into_iter().chain(self.diagonals(queen)).enumerate() {
                if let Some(other) = owners.insert(line, queen) {
                    return Some(Obstacle::Clash([at(other), at(queen)]));
                }
            }
        }
        let of_size = (self.is_torus && !self.is_coprime_to_six()).then_some(Obstacle::TorusSize);
        of_size.or_else(|| self.obstacle_of_symmetry())
    }

    pub(crate) fn is_coprime_to_six(&self) -> bool {
        matches!(self.n % 6, 1 | 5)
    }

    /// The columns (axis 0) or rows (axis 1) that have no given queen, in order.
    pub(crate) fn free_lines(&self, axis: usize) -> Vec<usize> {
        let mut is_free = vec![true; self.n];
        self.fixed.iter().for_each(|queen| is_free[queen[axis]] = false);
        (0..self.n).filter(|&line| is_free[line]).collect()
    }

    /// Which rising and falling diagonals have a given queen.
    pub(crate) fn taken_diagonals(&self) -> [Vec<bool>; 2] {
        let mut taken = [vec![false; 2 * self.n], vec![false; 2 * self.n]];
        for &queen in &self.fixed {
            let [rising, falling] = self.diagonals(queen);
            taken[0][rising] = true;
            taken[1][falling] = true;
        }
        taken
    }

    /// Whether a queen may stand where a free column meets a free row.
    #[inline]
    pub(crate) fn is_open(&self, taken: &[Vec<bool>; 2], point: Point) -> bool {
        let [rising, falling] = self.diagonals(point);
        !(taken[0][rising] | taken[1][falling])
            && (self.reserved.is_empty() || !self.reserved.contains(&point))
    }

    /// The cells on which one more queen may stand, in order.
    pub(crate) fn open_cells(&self) -> impl Iterator<Item = Point> {
        let [columns, rows] = [0, 1].map(|axis| self.free_lines(axis));
        let taken = self.taken_diagonals();
        let crossings = (0..columns.len() * rows.len())
            .map(move |it| [columns[it / rows.len()], rows[it % rows.len()]]);
        crossings.filter(move |&cell| self.is_open(&taken, cell))
    }

    pub(crate) fn has(&self, symmetry: Isometry) -> bool {
        let image = |&point: &Point| symmetry.apply([self.n; 2], point);
        self.fixed.iter().all(|queen| self.fixed.binary_search(&image(queen)).is_ok())
            && self.reserved.iter().all(|cell| self.reserved.contains(&image(cell)))
    }

    /// The symmetries that keep the given queens and the reserved cells, the identity first.
    pub(crate) fn symmetries(&self) -> Vec<Isometry> {
        let side = self.n.max(1);
        Isometry::of_box([side, side, 1]).filter(|&symmetry| self.has(symmetry)).collect()
    }
}

fn at([column, row]: Point) -> Cell {
    Cell::new(column as u32, row as u32)
}
