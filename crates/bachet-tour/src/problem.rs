//! What is asked: a board, a piece, and what the tour must satisfy.

use bachet_board::{Board, Cell, Piece};
use bachet_core::{Error, refuse};

use crate::Clue;

/// An index of the board that must be at a place in the tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pin {
    /// The place, from 0.
    pub place: usize,
    /// The index.
    pub index: usize,
}

/// A *tour* is a list of all the open indices, each a move from the one before. A rider stops where
/// it likes, and only holes block it. An open tour may happen to end a move from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) board: Board,
    pub(crate) piece: Piece,
    /// The last cell is a move from the first, and there are at least three.
    pub(crate) is_closed: bool,
    /// The first index of the tour, and the last.
    pub(crate) ends: [Option<usize>; 2],
    /// In the order of their places. No index comes twice.
    pub(crate) given: Vec<Pin>,
}

impl Problem {
    /// `given` has move numbers, from 1, with their cells.
    pub fn new(
        board: Board,
        piece: Piece,
        is_closed: bool,
        [from, to]: [Option<Cell>; 2],
        given: &[(usize, Cell)],
    ) -> Result<Self, Error> {
        board.admit(&piece)?;
        let cells = board.open().count();
        if cells == 0 {
            refuse!("the board has no cell to stand on");
        }
        let stand = |end: Option<Cell>| end.map(|cell| board.stand(cell)).transpose();
        let ends = [stand(from)?, stand(to)?];
        if let Some(cell) = from.filter(|_| from == to && cells > 1) {
            let cell = board.name(cell);
            refuse!("a tour is on {cell} only once: to come back to it, ask for a closed tour");
        }
        let mut pins = Vec::new();
        for &(number, cell) in given {
            if !(1..=cells).contains(&number) {
                let cell = board.name(cell);
                refuse!("{cell} has the number {number}, but the moves run from 1 to {cells}");
            }
            pins.push(Pin { place: number - 1, index: board.stand(cell)? });
        }
        pins.sort_unstable_by_key(|pin| pin.index);
        if let Some([twice, _]) = pins.array_windows().find(|[a, b]| a.index == b.index) {
            refuse!("{} is given two numbers", board.name(board.cell(twice.index)));
        }
        pins.sort_unstable();
        if let Some([one, other]) = pins.array_windows().find(|[a, b]| a.place == b.place) {
            let [first, second] = [one, other].map(|pin| board.name(board.cell(pin.index)));
            refuse!("the number {} is on both {first} and {second}", one.place + 1);
        }
        Ok(Self { board, piece, is_closed, ends, given: pins })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// Whether the last cell must be a move from the first.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The first index and the last, where they are given as ends.
    pub fn ends(&self) -> [Option<usize>; 2] {
        self.ends
    }

    /// The given numbers, in order.
    pub fn given(&self) -> &[Pin] {
        &self.given
    }

    /// The given ends, at the first place and the last.
    pub fn end_pins(&self) -> impl Iterator<Item = Pin> {
        let last = self.ends[1].map_or(0, |_| self.board.open().count() - 1);
        let ends = [0, last].into_iter().zip(self.ends);
        ends.filter_map(|(place, end)| Some(Pin { place, index: end? }))
    }

    /// A pin as a user writes it.
    pub fn clue(&self, pin: Pin) -> Clue {
        Clue { number: pin.place + 1, cell: self.board.cell(pin.index) }
    }
}
