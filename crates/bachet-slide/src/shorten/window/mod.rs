//! A box of at most 255 cells, in which a beam moves the blank while the rest of the tray stands.
//!
//! A state is a byte for each cell, which names its tile by the cell that it began on; then the
//! blank's cell, and the directions that are closed because of the last move. It has a margin at
//! each end, so that a few cells to each side of any cell can be read at once.

mod steps;
#[cfg(any(test, feature = "fit"))]
mod whole;

use bachet_core::Random;

use super::network::{self, Class, Network, OFF_THE_TRAY, REACH};
use super::region::Region;
use super::score::{Score, Spot};
use crate::board::Board;
use crate::{Direction, Metric, Size};

pub(super) const MOST_CELLS: usize = 255;
/// No cost is so high that the sum over a beam's whole depth could leave 32 bits.
const MOST_COST: f32 = 1e6;

/// A class for each tile. Rows of just 256 would compete for the same lines of the cache.
type ClassRow = [Class; 256 + 64];
type CostRow = [i32; 256 + 16];
/// Keys of homes in one line differ by less than this, and those in two lines by more.
const LINE: i64 = 1 << 32;

#[derive(Clone, Copy, Default)]
struct Cell {
    point: [u8; 3],
    /// The cell itself, written as a tile's home is.
    home: [i64; 2],
    /// A bit for each direction in which the blank may go.
    open: u8,
    /// Its row of `classes`.
    row: u16,
    /// A state's hash is the sum, over its tiles, of their keys times their cells'.
    key: u64,
}

#[derive(Clone, Copy)]
struct Tile {
    /// Its home, as twice [`LINE`] times the row plus the column, and the other way round.
    home: [i64; 2],
    key: u64,
}

pub(super) struct Window<'a> {
    pub score: &'a Score<'a>,
    network: Option<&'a Network>,
    metric: Metric,
    size: Size,
    /// Each cell, and each tile's home, as the tray has them.
    pub spots: Vec<Spot>,
    pub homes: Vec<Spot>,
    pub blank_tile: u8,
    cells: Box<[Cell; 256]>,
    tiles: Box<[Tile; 256]>,
    /// What a step in each direction adds to a cell's number, modulo 256.
    offsets: [u8; 8],
    /// For each cell, each tile's cost there.
    costs: Vec<CostRow>,
    /// For each cell, and for those in a margin round them, each tile's class there.
    classes: Vec<ClassRow>,
    conflict: i32,
    goal_hash: Option<u64>,
}

impl<'a> Window<'a> {
    /// The blank is in the `region`, and may go to those of its cells that are free. `surcharge`
    /// adds to the cost of a cell for the tile of a home.
    pub fn new(
        board: &Board<'_>,
        region: Region,
        score: &'a Score<'a>,
        metric: Metric,
        is_free: impl Fn(usize) -> bool,
        surcharge: impl Fn(&Spot, &Spot) -> f32,
    ) -> Self {
        let tray = board.tray;
        let size = region.size();
        let members: Vec<usize> = region.cells(tray.size).collect();
        assert!(members.len() <= MOST_CELLS);
        let home = |&cell: &usize| score.spot(board.tile_in[cell] as usize);
        let mut window = Self {
            score,
            network: score.fitted.map(|fitted| &fitted.network),
            metric,
            size,
            spots: members.iter().map(|&cell| score.spot(cell)).collect(),
            homes: members.iter().map(home).collect(),
            blank_tile: region.number(tray.size.point(board.blank)) as u8,
            cells: Box::new([Cell::default(); 256]),
            tiles: Box::new([Tile { home: [-2 * LINE; 2], key: 0 }; 256]),
            offsets: [0; 8],
            costs: Vec::new(),
            classes: Vec::new(),
            conflict: score.conflict(),
            goal_hash: None,
        };
        let mut random = Random::new(0, 0);
        let mut key = || (0..4).fold(0, |key, _| key << 16 | random.below(1 << 16) as u64);
        for (number, &cell) in members.iter().enumerate() {
            let point = size.point(number);
            let mut open = 0;
            for (way, next) in tray.steps(cell).filter(|&(_, next)| is_free(next)) {
                if region.holds(tray.size.point(next)) {
                    open |= 1 << way as u8;
                    let next = region.number(tray.size.point(next));
                    window.offsets[way as usize] = next.wrapping_sub(number) as u8;
                }
            }
            let row = ((point[1] + REACH) * window.padded_width() + point[0] + REACH) as u16;
            window.cells[number] = Cell {
                point: point.map(|n| n as u8),
                home: home_keys(&window.spots[number]),
                open,
                row,
                key: key(),
            };
            if cell != board.blank {
                let home = home_keys(&window.homes[number]);
                window.tiles[number] = Tile { home, key: key() | 1 };
            }
        }
        window.costs = window.costs(surcharge);
        if window.network.is_some() {
            window.classes = window.classes(board, region);
        }
        window.goal_hash = window.hash_of_goal(region);
        window
    }

    fn padded_width(&self) -> usize {
        self.size.width() + 2 * REACH
    }

    fn costs(&self, surcharge: impl Fn(&Spot, &Spot) -> f32) -> Vec<CostRow> {
        let cost = |spot: &Spot, tile: usize| {
            let home = &self.homes[tile];
            self.score.cost(spot, home) + surcharge(spot, home)
        };
        let tiles = 0..self.spots.len();
        let at_start: Vec<f32> = tiles.clone().map(|tile| cost(&self.spots[tile], tile)).collect();
        let mut costs = vec![[0; _]; tiles.len()];
        for (spot, row) in self.spots.iter().zip(&mut costs) {
            for tile in tiles.clone() {
                row[tile] = (cost(spot, tile) - at_start[tile]).clamp(-MOST_COST, MOST_COST) as i32;
            }
        }
        costs
    }

    fn classes(&self, board: &Board<'_>, region: Region) -> Vec<ClassRow> {
        let tray = board.tray.size;
        let padded_height = self.size.height() + 2 * REACH;
        let mut rows = vec![[OFF_THE_TRAY; _]; self.padded_width() * padded_height];
        for (index, row) in rows.iter_mut().enumerate() {
            let x = (region.least[0] + index % self.padded_width()).wrapping_sub(REACH);
            let y = (region.least[1] + index / self.padded_width()).wrapping_sub(REACH);
            let way_to =
                |home: [usize; 3]| [home[0] as isize - x as isize, home[1] as isize - y as isize];
            if region.holds([x, y, 0]) {
                for (class, home) in row.iter_mut().zip(&self.homes) {
                    *class = network::tile_class(way_to(home.point));
                }
                let blank = usize::from(self.blank_tile);
                row[blank] = network::blank_class(way_to(self.homes[blank].point));
            } else if x < tray.width() && y < tray.height() {
                let home = board.tile_in[tray.cell([x, y, 0])] as usize;
                row.fill(network::tile_class(way_to(tray.point(home))));
            }
        }
        rows
    }

    /// There is none if a tile belongs outside.
    fn hash_of_goal(&self, region: Region) -> Option<u64> {
        self.homes.iter().enumerate().try_fold(0u64, |hash, (tile, home)| {
            let home = region.holds(home.point).then(|| region.number(home.point))?;
            Some(hash.wrapping_add(self.hash_change(tile as u8, tile as u8, home as u8)))
        })
    }

    pub fn start(&self) -> Vec<u8> {
        [0; REACH]
            .into_iter()
            .chain(0..self.spots.len() as u8)
            .chain([0, self.blank_tile, 0])
            .collect()
    }

    /// Makes the moves of a beam's path on the board that this window was opened on.
    pub fn play(&self, labels: &[u8], board: &mut Board<'_>) {
        let mut blank = self.blank_tile;
        for &label in labels {
            let way = self.direction(blank, label);
            while blank != label {
                blank = blank.wrapping_add(self.offsets[way as usize]);
                board.step(board.tray.size.cell(self.spots[usize::from(blank)].point), way);
            }
        }
    }

    #[inline(always)]
    fn cell(&self, cell: u8) -> &Cell {
        &self.cells[usize::from(cell)]
    }

    /// The way from one cell to another in its line.
    #[inline(always)]
    fn direction(&self, from: u8, to: u8) -> Direction {
        const WAYS: [[Direction; 2]; 3] = [
            [Direction::Left, Direction::Right],
            [Direction::Up, Direction::Down],
            [Direction::Back, Direction::Forward],
        ];
        let differs = |axis: usize| self.cell(from).point[axis] != self.cell(to).point[axis];
        let axis = usize::from(differs(1)) | usize::from(differs(2)) << 1;
        WAYS[axis.min(2)][usize::from(to > from)]
    }

    #[inline(always)]
    fn hash_change(&self, tile: u8, from: u8, to: u8) -> u64 {
        let cells = self.cell(to).key.wrapping_sub(self.cell(from).key);
        self.tiles[usize::from(tile)].key.wrapping_mul(cells)
    }
}

fn home_keys(home: &Spot) -> [i64; 2] {
    [0, 1].map(|axis| 2 * LINE * home.point[1 - axis] as i64 + home.point[axis] as i64)
}

/// A state's tiles, without its margins.
#[inline(always)]
pub(super) fn tiles_of(state: &[u8]) -> &[u8] {
    &state[REACH..state.len() - REACH]
}
