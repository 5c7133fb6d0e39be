//! The rules of the queens puzzle, in time and memory linear in the side of the board.

use crate::board::{Point, Symmetry, are_alike, point};
use crate::budget::Spent;
use crate::fields::Fields;
use crate::finding::{Exit, Within, fail, require};
use crate::lists::{repeated, sorted_set};
use crate::place::question::{Question, Rule};

/// As on any other board.
const LONGEST_SIDE: u64 = u32::MAX as u64;

/// A short line may name any side, so it is given room for the lines of no longer one than this.
const LONGEST_STORED: usize = 1 << 24;

#[derive(Clone)]
pub struct Puzzle {
    pub side: usize,
    pub torus: bool,
    /// Sorted, as is `reserved`.
    pub fixed: Vec<Point>,
    pub reserved: Vec<Point>,
    /// It must keep every solution, and is not the identity.
    pub symmetry: Option<Symmetry>,
}

pub(super) fn at(column: usize, row: usize) -> Point {
    [column as i64, row as i64, 0]
}

pub(super) fn read_side(input: Fields) -> Result<usize, Exit> {
    let side: u64 = input.get("n")?;
    require!(side <= LONGEST_SIDE, "input.n must be at most {LONGEST_SIDE}");
    Ok(side as usize)
}

impl Puzzle {
    pub fn read(input: Fields) -> Result<Self, Exit> {
        require!(input.list::<&str>("without")?.is_empty(), "only a count can have input.without");
        let plain = Self {
            side: read_side(input)?,
            torus: false,
            fixed: vec![],
            reserved: vec![],
            symmetry: None,
        };
        let mut fixed = plain.points(input, "fixed")?;
        fixed.sort_unstable();
        let mut reserved = plain.points(input, "reserved")?;
        reserved.sort_unstable();
        if let Some(queen) = repeated(&fixed) {
            fail!("in input.fixed, {} is named twice", point::name(queen));
        }
        if let Some(&queen) = fixed.iter().find(|queen| reserved.binary_search(queen).is_ok()) {
            fail!("in input.fixed, {} is reserved", point::name(queen));
        }
        let puzzle =
            Self { torus: input.flag("torus")? && plain.side > 0, fixed, reserved, ..plain };
        let symmetry = Symmetry::asked(input, &|| Ok(puzzle.group()))?.filter(|_| puzzle.side > 1);
        Ok(Self { symmetry, ..puzzle })
    }

    /// The placement of so many pieces, if it is this puzzle.
    pub fn of_placement(question: &Question, pieces: u64) -> Option<Self> {
        let board = &question.board;
        let is_full =
            (board.is_flat() || board.torus) && board.size == [pieces as i64, pieces as i64, 1];
        let is_queens =
            question.rule == Rule::Independent && are_alike(question.kind().piece.name, "queen");
        (is_full && is_queens && (0..board.cells()).all(|cell| !board.is_hole(cell))).then(|| {
            let reserved = (0..board.cells()).filter(|&cell| !board.is_open(cell));
            Self {
                side: pieces as usize,
                torus: board.torus,
                symmetry: question.symmetry.filter(|_| pieces > 1),
                fixed: sorted_set(question.kind().fixed.iter().map(|&cell| board.point(cell))),
                reserved: sorted_set(reserved.map(|cell| board.point(cell))),
            }
        })
    }

    pub fn with_queens(&self, more: impl IntoIterator<Item = Point>) -> Self {
        Self { fixed: sorted_set(self.fixed.iter().copied().chain(more)), ..self.clone() }
    }

    pub fn points(&self, object: Fields, field: &str) -> Result<Vec<Point>, Exit> {
        let size = [self.side as i64, self.side as i64, 1];
        let read = |name| point::read(name, size).within(&object.path(field));
        object.list(field)?.into_iter().map(read).collect()
    }

    pub fn is_reserved(&self, cell: Point) -> bool {
        self.reserved.binary_search(&cell).is_ok()
    }

    /// The numbers of the column, the row, and the rising and falling diagonals through a cell.
    pub fn lines(&self, [column, row, _]: Point) -> [usize; 4] {
        let column = column as usize;
        let row = row as usize;
        let side = self.side;
        let wrapped = |line| if self.torus && line >= side { line - side } else { line };
        [column, row, wrapped(side - 1 - row + column), wrapped(column + row)]
    }

    /// Reads a solution, given as each column's row from 1, and gives the rows from 0.
    pub fn solution(&self, stated: &[u64]) -> Result<Vec<usize>, Exit> {
        let side = self.side;
        require!(stated.len() == side, "there are {} queens, not {side}", stated.len());
        if let Some(row) = stated.iter().find(|&row| !(1..=side as u64).contains(row)) {
            fail!("there is no row {row}");
        }
        let rows: Vec<usize> = stated.iter().map(|&row| row as usize - 1).collect();
        let mut occupied = Occupancy::new(self);
        for (column, &row) in rows.iter().enumerate() {
            let queen = at(column, row);
            require!(!occupied.attacks(queen), "the queen on {} is attacked", point::name(queen));
            occupied.set(queen, true);
        }
        let has_queen = |&&[column, row, _]: &&Point| rows[column as usize] == row as usize;
        if let Some(&cell) = self.fixed.iter().find(|cell| !has_queen(cell)) {
            fail!("the fixed queen on {} is missing", point::name(cell));
        }
        if let Some(&cell) = self.reserved.iter().find(has_queen) {
            fail!("{} is reserved", point::name(cell));
        }
        let is_kept =
            |it: Symmetry| (0..side).all(|column| has_queen(&&it.apply(at(column, rows[column]))));
        require!(self.symmetry.is_none_or(is_kept), "the queens lack the symmetry");
        Ok(rows)
    }

    /// Whether a reflection keeps the puzzle. Beyond one cell, no solution is its own mirror image:
    /// a queen would attack her image, and those on the axis each other.
    pub fn pairs_its_solutions(&self) -> bool {
        let is_reflection = |symmetry: &Symmetry| {
            let [[x, y, _], [x1, y1, _], [x2, y2, _]] =
                [at(0, 0), at(1, 0), at(0, 1)].map(|cell| symmetry.apply(cell));
            (x1 - x) * (y2 - y) < (x2 - x) * (y1 - y)
        };
        self.side > 1 && self.symmetries().iter().any(is_reflection)
    }

    /// The symmetries that keep the fixed queens and the reserved cells, but for the identity.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        self.group().split_off(1)
    }

    /// The same, with the identity first.
    pub fn group(&self) -> Vec<Symmetry> {
        let last = self.side.saturating_sub(1);
        Symmetry::of_box(at(0, 0), at(last, last))
            .filter(|it| it.keeps(&self.fixed) && it.keeps(&self.reserved))
            .collect()
    }
}

/// Whether no symmetry takes a solution to one that comes earlier in lexicographic order.
pub(super) fn is_least(rows: &[usize], symmetries: &[Symmetry]) -> bool {
    let mut image = vec![0; if symmetries.is_empty() { 0 } else { rows.len() }];
    symmetries.iter().all(|symmetry| {
        for (column, &row) in rows.iter().enumerate() {
            let [column, row, _] = symmetry.apply(at(column, row));
            image[column as usize] = row as usize;
        }
        *rows <= *image
    })
}

/// The lines on which queens stand.
pub(super) struct Occupancy<'a> {
    puzzle: &'a Puzzle,
    lines: [Vec<bool>; 4],
}

impl<'a> Occupancy<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, lines: [1, 1, 2, 2].map(|times| vec![false; times * puzzle.side]) }
    }

    /// The lines of the fixed queens, and whether two of those queens attack each other.
    pub fn by_fixed(puzzle: &'a Puzzle) -> Result<(Self, bool), Spent> {
        if puzzle.side > LONGEST_STORED {
            return Err(Spent);
        }
        let mut occupied = Self::new(puzzle);
        let mut clash = false;
        for &queen in &puzzle.fixed {
            clash |= occupied.attacks(queen);
            occupied.set(queen, true);
        }
        Ok((occupied, clash))
    }

    pub fn attacks(&self, cell: Point) -> bool {
        let lines = self.lines.iter().zip(self.puzzle.lines(cell));
        lines.fold(false, |attacked, (occupied, line)| attacked | occupied[line])
    }

    pub fn set(&mut self, queen: Point, stands: bool) {
        for (occupied, line) in self.lines.iter_mut().zip(self.puzzle.lines(queen)) {
            occupied[line] = stands;
        }
    }

    pub fn is_vacant(&self, axis: usize, line: usize) -> bool {
        !self.lines[axis][line]
    }

    /// The columns (axis 0) or rows (axis 1) that have no queen.
    pub fn vacant(&self, axis: usize) -> impl Iterator<Item = usize> {
        (0..self.puzzle.side).filter(move |&line| self.is_vacant(axis, line))
    }
}
