//! A block's move, and its text form.

use std::fmt;

use crate::Layout;

/// A way to slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `L`, toward the first column.
    Left,
    /// `R`, toward the last column.
    Right,
    /// `U`, toward the first row.
    Up,
    /// `D`, toward the last row.
    Down,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The change in the column and in the row.
    pub fn step(self) -> [isize; 2] {
        [[-1, 0], [1, 0], [0, -1], [0, 1]][self as usize]
    }

    /// `left`, `right`, `up` or `down`.
    pub fn word(self) -> &'static str {
        ["left", "right", "up", "down"][self as usize]
    }
}

/// One block's journey. Its text form is like `A:R2D`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Its letter.
    pub block: char,
    /// Its path, a cell at a time.
    pub steps: Vec<Direction>,
}

impl Move {
    /// The straight parts of the path, each with its cells.
    pub fn legs(&self) -> impl Iterator<Item = (Direction, usize)> {
        self.steps.chunk_by(|one, next| one == next).map(|leg| (leg[0], leg.len()))
    }

    /// Makes the move, which must be the next of a solution from this layout.
    #[doc(hidden)]
    pub fn make(&self, layout: &mut Layout) {
        let along = |way: &Direction| way.step()[0] + way.step()[1] * layout.width as isize;
        let shift: isize = self.steps.iter().map(along).sum();
        let cells = layout.cells_of(self.block);
        cells.iter().for_each(|&cell| layout.cells[cell] = Layout::EMPTY);
        cells.iter().for_each(|cell| layout.cells[cell.wrapping_add_signed(shift)] = self.block);
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.block)?;
        self.legs().try_for_each(|(way, cells)| {
            let letter = way.word()[..1].to_uppercase();
            if cells == 1 { f.write_str(&letter) } else { write!(f, "{letter}{cells}") }
        })
    }
}
