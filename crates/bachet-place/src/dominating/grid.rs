//! The fewest wazirs on a large rectangle, which is the domination number of a grid.
//!
//! Idea: a fifth of the cells of the plane cover it exactly. Take those on the board and its margin,
//! move the margin's onto the board, and search each corner for a way to spare one (Chang, 1992).
//! Paper: Gonçalves, Pinlou, Rao and Thomassé, SIAM Journal on Discrete Mathematics 25 (2011), who
//! show that from 16×16 on no cover is smaller.

const LEAST_SIDE: usize = 16;
/// The sides of the squares in which a corner is rearranged.
const CORNERS: [usize; 3] = [4, 6, 8];

/// The indices of a least cover, if the theorem holds for the board.
pub fn least_cover(width: usize, height: usize) -> Option<Vec<usize>> {
    (width.min(height) >= LEAST_SIDE).then_some(())?;
    let least = (width + 2) * (height + 2) / 5 - 4;
    let lattices = [2, 3].into_iter().flat_map(|slope| (0..5).map(move |shift| (slope, shift)));
    let mut covers = lattices.map(|(slope, shift)| {
        let mut grid = Grid::of_lattice(width, height, slope, shift);
        for corner in [[false, false], [false, true], [true, false], [true, true]] {
            CORNERS.into_iter().find(|&side| grid.spare_one(corner, side));
        }
        (0..width * height).filter(|&cell| grid.has_piece[cell]).collect::<Vec<usize>>()
    });
    covers.find(|cover| cover.len() == least)
}

struct Grid {
    width: usize,
    height: usize,
    has_piece: Vec<bool>,
}

impl Grid {
    fn of_lattice(width: usize, height: usize, slope: usize, shift: usize) -> Self {
        let mut has_piece = vec![false; width * height];
        for row in 0..height + 2 {
            for column in ((slope * row + shift) % 5..width + 2).step_by(5) {
                has_piece[column.clamp(1, width) - 1 + width * (row.clamp(1, height) - 1)] = true;
            }
        }
        Self { width, height, has_piece }
    }

    /// A cell and its neighbours.
    fn reach(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let [column, row] = [cell % self.width, cell / self.width];
        let near = [
            Some(cell),
            (column > 0).then(|| cell - 1),
            (column + 1 < self.width).then(|| cell + 1),
            (row > 0).then(|| cell - self.width),
            (row + 1 < self.height).then(|| cell + self.width),
        ];
        near.into_iter().flatten()
    }

    fn is_covered(&self, cell: usize) -> bool {
        self.reach(cell).any(|near| self.has_piece[near])
    }

    /// Whether the pieces of a corner's square could be replaced by fewer.
    fn spare_one(&mut self, [is_right, is_top]: [bool; 2], side: usize) -> bool {
        let Self { width, height, .. } = *self;
        let square = |side: usize| {
            (0..side * side).map(move |place| {
                let column = if is_right { width - 1 - place % side } else { place % side };
                let row = if is_top { height - 1 - place / side } else { place / side };
                column + width * row
            })
        };
        let lifted: Vec<usize> = square(side).filter(|&cell| self.has_piece[cell]).collect();
        lifted.iter().for_each(|&cell| self.has_piece[cell] = false);
        let bare: Vec<usize> = square(side + 1).filter(|&cell| !self.is_covered(cell)).collect();
        let is_spared = self.cover(&bare, bare.len(), lifted.len() - 1);
        lifted.iter().filter(|_| !is_spared).for_each(|&cell| self.has_piece[cell] = true);
        is_spared
    }

    /// Covers the cells, of which so many are still bare, with so many more pieces, if it can.
    fn cover(&mut self, cells: &[usize], bare: usize, pieces: usize) -> bool {
        let Some(first) = cells.iter().position(|&cell| !self.is_covered(cell)) else {
            return true;
        };
        bare <= 5 * pieces
            && self.reach(cells[first]).any(|spot| {
                let gain = self.reach(spot).filter(|&cell| !self.is_covered(cell)).count();
                self.has_piece[spot] = true;
                self.has_piece[spot] = self.cover(&cells[first..], bare - gain, pieces - 1);
                self.has_piece[spot]
            })
    }
}
