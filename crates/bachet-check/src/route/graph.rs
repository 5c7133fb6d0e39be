//! One piece on an empty board. A *way* is the number of one of its steps.

use crate::board::{Board, Cell, LANDING_COST, Piece, Point, point};
use crate::breadth_first::{BreadthFirst, UNREACHED};
use crate::budget::{Budget, Spent};
use crate::envelope::Answer;
use crate::fields::Fields;
use crate::finding::{Exit, Within};

pub struct MoveGraph<'a> {
    pub board: Board,
    pub piece: Piece<'a>,
    /// The step of each way. On a torus it goes the shorter way round.
    pub steps: Vec<Point>,
    /// How many cells are open.
    pub cells: usize,
}

impl<'a> MoveGraph<'a> {
    pub fn read(answer: &Answer<'a>) -> Result<Self, Exit> {
        answer.require_stop_reason()?;
        let board = Board::read_flat_or_torus(answer.input)?;
        let mut piece = Piece::read(answer.input.get("piece")?, &board)?;
        piece.moves.retain(|it| point::is_within(it.step.map(i64::abs), board.size));
        let shorter = |step: Point| {
            [0, 1, 2].map(|axis| match (step[axis], board.size[axis]) {
                (along, side) if board.torus && 2 * along > side => along - side,
                (along, _) => along,
            })
        };
        let steps = piece.moves.iter().map(|it| shorter(it.step)).collect();
        Ok(Self { cells: board.open_cells().count(), board, piece, steps })
    }

    /// Reads a field that names an open cell, if it is there.
    pub fn cell(&self, fields: Fields, name: &str) -> Result<Option<Cell>, Exit> {
        let cell = fields.optional(name)?.map(|cell| self.board.open_cell(cell));
        cell.transpose().within(&fields.path(name))
    }

    /// Reads a field that lists different open cells.
    pub fn cells_in(&self, fields: Fields, name: &str) -> Result<Vec<Cell>, Exit> {
        let names: Vec<&str> = fields.get(name)?;
        self.board.open_cells_named(&names).within(&fields.path(name))
    }

    pub fn ways(&self) -> std::ops::Range<usize> {
        0..self.steps.len()
    }

    pub fn rides(&self, way: usize) -> bool {
        self.piece.moves[way].rides
    }

    /// Where a move lands step by step, reserved cells included.
    pub fn landings(&self, from: Cell, way: usize) -> impl Iterator<Item = Cell> {
        self.piece.moves[way].landings(&self.board, from)
    }

    /// Where a move may end, nearest first.
    pub fn stops(&self, from: Cell, way: usize) -> impl Iterator<Item = Cell> {
        self.landings(from, way).filter(|&cell| self.board.is_open(cell))
    }

    /// The cells that a move reaches without passing over another open one. Some may come twice.
    pub fn neighbours(&self, from: Cell) -> impl Iterator<Item = Cell> {
        self.ways().filter_map(move |way| self.stops(from, way).next())
    }

    /// No move in this way has more steps.
    pub fn most_steps(&self, way: usize) -> usize {
        let fitting =
            |axis: usize| (self.board.size[axis] - 1).checked_div(self.steps[way][axis].abs());
        match (0..3).filter_map(fitting).min() {
            _ if !self.rides(way) => 1,
            Some(steps) if !self.board.torus => steps as usize,
            _ => self.board.cells() - 1,
        }
    }

    /// For each cell, how many times the piece must go to a neighbour to get there.
    pub fn flood(&self, from: Cell, budget: &mut Budget) -> Result<Vec<u32>, Spent> {
        self.distances(from, None, 1, budget)
    }

    /// For each cell, the fewest moves that lead there, where a move may end on one of its first
    /// `most_stops` open cells. Those as far as `to` may be left out.
    pub fn distances(
        &self,
        from: Cell,
        to: Option<Cell>,
        most_stops: usize,
        budget: &mut Budget,
    ) -> Result<Vec<u32>, Spent> {
        budget.spend(self.board.cells())?;
        let mut search = BreadthFirst::new(vec![UNREACHED; self.board.cells()], from);
        while let Some(cell) = search.queue.pop_front()
            && to.is_none_or(|to| search.distances[to] == UNREACHED)
        {
            budget.spend(LANDING_COST * self.steps.len())?;
            for way in self.ways() {
                let mut stops = 0;
                for next in self.landings(cell, way) {
                    budget.spend(LANDING_COST)?;
                    if self.board.is_open(next) {
                        search.reach(cell, next);
                        stops += 1;
                    }
                    if stops == most_stops {
                        break;
                    }
                }
            }
        }
        Ok(search.distances)
    }
}
