//! A position that is being solved, with the moves made so far.

use bachet_core::permutation;

use crate::tray::Tray;
use crate::{Direction, Moves, Position};

/// Tiles are named by their goal cells, and so is the blank.
pub(crate) struct Board<'a> {
    pub tray: &'a Tray,
    pub tile_in: Vec<u32>,
    cell_of: Vec<u32>,
    pub blank: usize,
    pub moves: Moves,
}

impl<'a> Board<'a> {
    pub fn new(tray: &'a Tray, position: &Position, goal: &Position) -> Self {
        let tile_in = position.homes(goal);
        let cell_of = permutation::inverse(&tile_in);
        Self { tray, tile_in, cell_of, blank: position.blank(), moves: Moves::default() }
    }

    /// Takes the blank to the neighbouring `cell`, which lies that `way`.
    #[inline]
    pub fn step(&mut self, cell: usize, way: Direction) {
        self.tile_in.swap(self.blank, cell);
        self.cell_of[self.tile_in[self.blank] as usize] = self.blank as u32;
        self.blank = cell;
        self.moves.add(way);
    }

    pub fn follow(&mut self, route: impl IntoIterator<Item = usize>) {
        for cell in route {
            self.step(cell, self.tray.direction(self.blank, cell));
        }
    }

    /// The cell of any tile but the blank.
    pub fn find(&self, tile: usize) -> usize {
        self.cell_of[tile] as usize
    }

    pub fn is_solved(&self) -> bool {
        self.tile_in.iter().zip(0..).all(|(&tile, cell)| tile == cell)
    }

    /// The position now, with the tiles that `goal` has.
    pub fn position(&self, goal: &Position) -> Position {
        let tiles = self.tile_in.iter().map(|&home| goal.tiles()[home as usize]);
        Position::from_valid(goal.size(), tiles.collect())
    }
}
