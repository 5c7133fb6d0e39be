//! Which cells the pieces on a board occupy and attack.
//!
//! Cost: a ride stops on a piece, so each move of a kind passes over a cell at most once.

use crate::board::{Board, Cell, LANDING_COST, Piece};
use crate::budget::{Budget, Spent};

pub(super) struct Attacks {
    occupied: Vec<bool>,
    attacked: Vec<bool>,
}

impl Attacks {
    pub fn new(board: &Board, groups: &[(&Piece, &[Cell])]) -> Result<Self, Spent> {
        let mut occupied = vec![false; board.cells()];
        let mut attacked = occupied.clone();
        groups.iter().flat_map(|group| group.1).for_each(|&cell| occupied[cell] = true);
        let mut budget = Budget::for_replay(groups.iter().map(|group| group.1.len()).sum());
        for &(piece, cells) in groups {
            for &from in cells {
                budget.spend(LANDING_COST * (piece.moves.len() + board.edges(from).len()))?;
                board.edges(from).iter().for_each(|&cell| attacked[cell] = true);
                for way in &piece.moves {
                    for cell in way.landings(board, from) {
                        budget.spend(LANDING_COST)?;
                        attacked[cell] = true;
                        if occupied[cell] {
                            break;
                        }
                    }
                }
            }
        }
        Ok(Self { occupied, attacked })
    }

    pub fn is_covered(&self, cell: Cell) -> bool {
        self.occupied[cell] || self.attacked[cell]
    }

    pub fn covered(&self, board: &Board) -> u64 {
        board.open_cells().filter(|&cell| self.is_covered(cell)).count() as u64
    }

    pub fn attacked_piece(&self) -> Option<Cell> {
        (0..self.occupied.len()).find(|&cell| self.occupied[cell] && self.attacked[cell])
    }

    pub fn unprotected_piece(&self) -> Option<Cell> {
        (0..self.occupied.len()).find(|&cell| self.occupied[cell] && !self.attacked[cell])
    }
}
