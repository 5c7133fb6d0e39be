//! What a tour must satisfy.

use crate::board::{Board, Cell, Piece, Symmetry};
use crate::budget::Budget;
use crate::decimal;
use crate::fields::Fields;
use crate::finding::{Exit, fail, quoted, require};
use crate::lists::sorted_set;

/// A place in the tour, from 0, and the cell that must be there.
pub type Pin = (usize, Cell);

pub struct Puzzle<'a> {
    pub board: Board,
    pub piece: Piece<'a>,
    /// How many are open.
    pub cells: usize,
    pub closed: bool,
    pub ends: [Option<Cell>; 2],
    /// Whether there are given numbers, apart from the ends.
    pub numbered: bool,
    /// The given numbers and ends, sorted.
    pub pins: Vec<Pin>,
    pub symmetric: bool,
    pub half_board: bool,
    pub magic: bool,
    /// It must keep the line of every tour.
    pub symmetry: Option<Symmetry>,
}

impl<'a> Puzzle<'a> {
    /// The numbers of a `tour check` are not pins.
    pub fn read(input: Fields<'a>) -> Result<Self, Exit> {
        let board = Board::read(input)?;
        let piece = Piece::read(Piece::name_in(input)?, &board)?;
        let cells = board.open_cells().count();
        require!(cells > 0, "the board has no open cell");
        let end = |name| input.optional(name)?.map(|cell| board.open_cell(cell)).transpose();
        let ends = [end("from")?, end("to")?];
        let numbers = if input.has("cells") { Vec::new() } else { input.list("numbers")? };
        let symmetry = Symmetry::asked(input, &|| {
            Symmetry::of_board(&board, &mut Budget::for_replay(board.cells()))
        })?;
        let mut puzzle = Self {
            symmetry,
            board,
            piece,
            cells,
            closed: input.flag("closed")?,
            ends,
            numbered: !numbers.is_empty(),
            pins: Vec::new(),
            symmetric: input.flag("symmetric")?,
            half_board: input.flag("half_board")?,
            magic: input.flag("magic")?,
        };
        let mut pins = puzzle.pins_named(&numbers)?;
        pins.extend([0, cells - 1].into_iter().zip(ends).filter_map(|(at, end)| Some((at, end?))));
        puzzle.pins = sorted_set(pins);
        Ok(puzzle)
    }

    pub fn pins_named(&self, names: &[&str]) -> Result<Vec<Pin>, Exit> {
        let read = |name: &&str| {
            let (cell, number) = numbered(name)?;
            require!((1..=self.cells).contains(&number), "{name} has a number out of range");
            Ok((number - 1, self.board.open_cell(cell)?))
        };
        names.iter().map(read).collect()
    }

    pub fn pinned(&self, place: usize) -> Option<Cell> {
        let at = self.pins.partition_point(|pin| pin.0 < place);
        self.pins.get(at).filter(|pin| pin.0 == place).map(|pin| pin.1)
    }

    /// The cell that a half turn of its level takes this one to.
    pub fn turned(&self, cell: Cell) -> Cell {
        let [column, row, level] = self.board.point(cell);
        let [width, height, _] = self.board.size;
        self.board.cell([width - 1 - column, height - 1 - row, level])
    }

    pub fn is_upper(&self, cell: Cell) -> bool {
        2 * self.board.point(cell)[1] >= self.board.size[1]
    }

    pub fn is_symmetric(&self, tour: &[Cell]) -> bool {
        let half = tour.len() / 2;
        !self.board.is_graph()
            && tour.len() == 2 * half
            && (0..half).all(|at| tour[half + at] == self.turned(tour[at]))
    }

    pub fn is_half_board(&self, tour: &[Cell]) -> bool {
        let is_first_half = |at: usize| self.is_upper(tour[at]) == self.is_upper(tour[0]);
        self.board.size[1] % 2 == 0
            && tour.len().is_multiple_of(2)
            && (0..tour.len()).all(|at| is_first_half(at) == (2 * at < tour.len()))
    }

    /// The sums of the move numbers in each column, and in each row. A box has none.
    pub fn sums(&self, tour: &[Cell]) -> [Vec<u64>; 2] {
        if self.board.size[2] > 1 || self.board.is_graph() {
            return [Vec::new(), Vec::new()];
        }
        [0, 1].map(|axis| {
            let mut sums = vec![0; self.board.size[axis] as usize];
            for (number, &cell) in (1..).zip(tour) {
                sums[self.board.point(cell)[axis] as usize] += number;
            }
            sums
        })
    }

    pub fn is_magic(&self, tour: &[Cell]) -> bool {
        self.sums(tour).iter().all(|sums| !sums.is_empty() && sums.iter().all(|&it| it == sums[0]))
    }
}

/// Splits `c5=20`.
pub fn numbered(name: &str) -> Result<(&str, usize), Exit> {
    match name.rsplit_once('=').map(|(cell, number)| (cell, decimal::small(number))) {
        Some((cell, Some(number))) => Ok((cell, number as usize)),
        _ => fail!("{} is not a cell with its number", quoted(name)),
    }
}
