//! A piece's moves on a board that is cut into like slices along one axis.

use crate::{Board, Extent, Glue, Piece};

/// The most cells of a slice, and the most slices that a move may cross.
const MOST_CELLS: u64 = 128;
const LONGEST_REACH: u64 = 128;

/// The cells are numbered along each slice, and slice after slice.
#[derive(Clone, Debug)]
pub struct Strip {
    /// For each cell of the first slice, the later cells that it attacks, in order.
    pub forward: Vec<Vec<usize>>,
    /// The sides of a slice.
    pub sides: [usize; 2],
    /// The axes of the board along those sides.
    axes: [usize; 2],
}

impl Strip {
    /// There is none if that axis has its ends joined, if a slice is very large, or if the piece's
    /// reach along it is unbounded or very long. The board's length plays no part.
    pub fn new(extent: &Extent, axis: usize, piece: &Piece) -> Option<Self> {
        let glue = extent.glue();
        if glue.wraps(axis) || !matches!(glue, Glue::Flat | Glue::Cylinder) {
            return None;
        }
        let axes = [[1, 2], [0, 2], [0, 1]][axis];
        let [width, depth] = axes.map(|axis| extent.sides()[axis]);
        (1..=MOST_CELLS).contains(&width.saturating_mul(depth)).then_some(())?;

        // Pieces are the same along every axis, so the strip may as well run up the rows.
        let mut reach = 0;
        let [width, depth] = [width, depth].map(|side| side as usize);
        let most_steps = |[across, _, deep]: [i64; 3]| {
            let within =
                |side: usize, step: i64| (side as u64 - 1).checked_div(step.unsigned_abs());
            let by_width = within(width, across).filter(|_| glue == Glue::Flat);
            by_width.into_iter().chain(within(depth, deep)).min()
        };
        for leap in piece.leaps(depth).into_iter().filter(|&leap| most_steps(leap) != Some(0)) {
            reach = reach.max(leap[1].unsigned_abs());
        }
        for ride in piece.rides(depth).into_iter().filter(|ride| ride[1] != 0) {
            reach = reach.max(most_steps(ride)? * ride[1].unsigned_abs());
        }
        (reach <= LONGEST_REACH).then_some(())?;

        let sample = Board::with_levels(width, reach as usize + 1, depth).ok()?.glued(glue);
        let number = |index: usize| {
            let [across, along, deep] = sample.point(index);
            across + width * (deep + depth * along)
        };
        let forward = |cell: usize| {
            let attacked = sample.attacks(piece, sample.at([cell % width, 0, cell / width]));
            let mut later: Vec<usize> =
                attacked.into_iter().map(number).filter(|&it| it > cell).collect();
            later.sort_unstable();
            later
        };
        Some(Self {
            forward: (0..width * depth).map(forward).collect(),
            sides: [width, depth],
            axes,
        })
    }

    /// The cells of a slice.
    pub fn cells(&self) -> usize {
        self.forward.len()
    }

    /// By how many cells a move goes forward at most.
    pub fn span(&self) -> usize {
        let spans = self.forward.iter().enumerate();
        spans.filter_map(|(cell, later)| Some(later.last()? - cell)).max().unwrap_or(0)
    }

    /// The number within its slice of a point of the board.
    pub fn cell_at(&self, point: [usize; 3]) -> usize {
        point[self.axes[0]] + self.sides[0] * point[self.axes[1]]
    }

    /// A cell's image when each slice is turned end for end, which keeps every move.
    pub fn mirrored(&self, cell: usize) -> usize {
        let within = cell % self.cells();
        cell - within + self.cells() - 1 - within
    }
}
