//! Attacks on the empty board, at a cost that does not grow with the length of a ride.
//!
//! Idea: each direction of riding cuts the board into lines, which end at holes and edges. Two
//! cells attack each other if they share a line or are a leap apart.

use super::piece::Move;
use super::{Board, Cell, LANDING_COST, Piece, Point, point};
use crate::budget::{Budget, Spent};

/// Dear enough that a budget also bounds the memory of the labels.
const LABEL_COST: usize = 25;
const UNLABELLED: u32 = u32::MAX;

pub(crate) struct Lines<'a> {
    board: &'a Board,
    /// Sorted, as the moves of a piece are.
    leaps: Vec<Point>,
    /// The moves on a twisted board, which has no lines.
    bent: Vec<Move>,
    /// For each direction, each open cell's line, named by the first open cell in it.
    labels: Vec<Vec<u32>>,
}

impl<'a> Lines<'a> {
    /// The piece must not be a pawn.
    pub fn new(board: &'a Board, piece: &Piece, budget: &mut Budget) -> Result<Self, Spent> {
        if !board.is_even() {
            return Ok(Self {
                board,
                leaps: Vec::new(),
                bent: piece.moves.clone(),
                labels: Vec::new(),
            });
        }
        let leaps = piece.moves.iter().filter(|it| !it.rides).map(|it| it.step).collect();
        let mut labels = Vec::new();
        for &forward in piece.moves.iter().filter(|it| it.rides) {
            let back = Move { step: board.normal_step(forward.step.map(|it| -it)), rides: true };
            if forward < back {
                continue;
            }
            budget.spend(LABEL_COST * board.cells())?;
            let mut label = vec![UNLABELLED; board.cells()];
            for first in board.open_cells() {
                if label[first] == UNLABELLED {
                    label[first] = first as u32;
                    let line = forward.landings(board, first).chain(back.landings(board, first));
                    line.for_each(|cell| label[cell] = first as u32);
                }
            }
            labels.push(label);
        }
        Ok(Self { board, leaps, bent: Vec::new(), labels })
    }

    /// What it costs a budget to test one cell against another.
    pub fn test_cost(&self) -> usize {
        let landings = |way: &Move| if way.rides { self.board.cells() } else { 1 };
        30 + 2 * self.labels.len() + LANDING_COST * self.bent.iter().map(landings).sum::<usize>()
    }

    /// Whether two different open cells attack each other.
    pub fn attack(&self, one: Cell, other: Cell) -> bool {
        let step = point::difference(self.board.point(one), self.board.point(other));
        self.leaps.binary_search(&self.board.normal_step(step)).is_ok()
            || self.share_a_line(&[one, other])
            || self.board.edges(one).binary_search(&other).is_ok()
            || self.bent.iter().any(|way| way.landings(self.board, one).any(|cell| cell == other))
    }

    /// For a piece that only rides: for each direction, the line of each open cell.
    pub fn of_rider(&self) -> Option<&[Vec<u32>]> {
        self.leaps.is_empty().then_some(&self.labels)
    }

    pub fn share_a_line(&self, cells: &[Cell]) -> bool {
        self.labels.iter().any(|label| cells.iter().all(|&cell| label[cell] == label[cells[0]]))
    }

    /// The fewest lines of one direction that hold every open cell, if the piece rides at all.
    pub fn fewest_parallel(&self) -> Option<usize> {
        let lines = |label: &Vec<u32>| {
            self.board.open_cells().filter(|&cell| label[cell] == cell as u32).count()
        };
        self.labels.iter().map(lines).min()
    }
}
