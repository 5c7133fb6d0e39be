//! The score that steers a beam. It is no bound: it only says which of two positions looks easier.
//!
//! Idea: each tile has a cost, which grows faster than its distance so that far tiles come home
//! first. In a box that is all. On a flat tray, two tiles that stand reversed in their own line
//! cost more, a [`Network`] adds the rest, and all the weights are those that `examples/fit.rs`
//! found.

use std::sync::LazyLock;

use bachet_search::breadth::Tree;

use super::network::{self, Network};
use crate::{Metric, Puzzle, Size};

/// A position whose fitted score is this much higher is e times less likely to lead to the goal.
pub(super) const UNIT: f32 = 256.0;

/// In a box, the cost of a tile is this times a power of its distance.
const PLAIN_SCALE: f32 = 0.25 * UNIT;
/// Distances round bars are tabled on trays of up to so many cells.
const MOST_TABLED_CELLS: usize = 2_048;

/// Gaps along an axis below this have weights of their own, and the cost bends less beyond.
const NEAR: usize = 8;
/// Beyond that, the cost of a step doubles in so many cells.
const FAR_DOUBLING: f32 = 32.0;
/// Where a tile is counts for as many distances as this, the last of them standing for any more.
const STAGES: usize = 5;
const BORDER_CLASSES: usize = 9;
const REMOTENESSES: usize = 12;
const MOST_REMOTE: usize = 24;
const LAST_MOVES: usize = 4;

// Where each group of weights starts. The network's come first.
const BY_GAPS: usize = network::WEIGHTS;
const BY_HOME_BORDER: usize = BY_GAPS + NEAR * NEAR;
const BY_CELL_BORDER: usize = BY_HOME_BORDER + STAGES * BORDER_CLASSES;
const BY_REMOTENESS: usize = BY_CELL_BORDER + STAGES * BORDER_CLASSES;
const BY_LAST_MOVES: usize = BY_REMOTENESS + STAGES * REMOTENESSES;
const OF_BLANK: usize = BY_LAST_MOVES + LAST_MOVES * LAST_MOVES;
pub(super) const SMOOTH: usize = OF_BLANK + REMOTENESSES;
const SMOOTH_TERMS: usize = 7;
pub(super) const CONFLICT: usize = SMOOTH + SMOOTH_TERMS;
pub(super) const WEIGHTS: usize = CONFLICT + 1;

static SINGLE: LazyLock<Fitted> =
    LazyLock::new(|| Fitted::read(include_str!("weights/single.txt")));
static MULTI: LazyLock<Fitted> = LazyLock::new(|| Fitted::read(include_str!("weights/multi.txt")));

pub(super) struct Fitted {
    pub weights: Vec<f32>,
    pub network: Network,
}

impl Fitted {
    pub fn new(weights: Vec<f32>) -> Self {
        assert_eq!(weights.len(), WEIGHTS);
        Self { network: Network::new(&weights), weights }
    }

    pub fn of(metric: Metric) -> &'static Self {
        if metric == Metric::Single { &SINGLE } else { &MULTI }
    }

    pub fn read(text: &str) -> Self {
        let words =
            text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        Self::new(words.map(|word| word.parse().expect("the fit writes numbers")).collect())
    }
}

/// A cell, with what the score asks of it.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub cell: usize,
    pub point: [usize; 3],
    /// How far it is from the nearest two edges: 0, 1 or more from each.
    border: usize,
    /// How far it is from the blank's home.
    remoteness: usize,
}

/// The score of one puzzle.
pub(super) struct Score<'a> {
    pub fitted: Option<&'a Fitted>,
    size: Size,
    blank_home: usize,
    /// The distance between each two cells, where bars make it differ from the Manhattan distance.
    distances: Option<Vec<u16>>,
}

impl<'a> Score<'a> {
    pub fn new(puzzle: &Puzzle, fitted: &'a Fitted) -> Self {
        let size = puzzle.size();
        let is_tabled = !puzzle.tray.walls.is_empty() && size.cells() <= MOST_TABLED_CELLS;
        Self {
            fitted: (size.depth() == 1).then_some(fitted),
            size,
            blank_home: puzzle.goal.blank(),
            distances: is_tabled.then(|| distances(puzzle)),
        }
    }

    pub fn spot(&self, cell: usize) -> Spot {
        let point = self.size.point(cell);
        let [x, y] = [0, 1].map(|axis| point[axis].min(self.size.sides()[axis] - 1 - point[axis]));
        Spot {
            cell,
            point,
            border: 3 * x.min(y).min(2) + x.max(y).min(2),
            remoteness: self.size.distance(cell, self.blank_home).min(MOST_REMOTE),
        }
    }

    /// The steps from a cell to a home.
    #[inline]
    pub fn distance(&self, cell: &Spot, home: &Spot) -> usize {
        let manhattan = (0..3).map(|axis| cell.point[axis].abs_diff(home.point[axis])).sum();
        let round_bars = |table: &Vec<u16>| table[cell.cell * self.size.cells() + home.cell].into();
        self.distances.as_ref().map_or(0, round_bars).max(manhattan)
    }

    pub fn conflict(&self) -> i32 {
        self.fitted.map_or(0.0, |fitted| fitted.weights[CONFLICT]) as i32
    }

    /// What it costs that the tile which belongs on `home` is on `cell`.
    #[inline]
    pub fn cost(&self, cell: &Spot, home: &Spot) -> f32 {
        let Some(fitted) = self.fitted else { return self.plain_cost(cell, home) };
        let mut cost = 0.0;
        self.terms(cell, home, |weight, value| cost += fitted.weights[weight] * value);
        cost
    }

    fn plain_cost(&self, cell: &Spot, home: &Spot) -> f32 {
        if home.cell == self.blank_home {
            return 0.0;
        }
        let gaps = [0, 1, 2].map(|axis| cell.point[axis].abs_diff(home.point[axis]) as f32);
        let manhattan: f32 = gaps.iter().sum();
        let straight = gaps.iter().map(|gap| gap * gap).sum::<f32>().sqrt();
        // A tile that must go along several axes has more moves that help it.
        let distance = self.distance(cell, home) as f32 - (manhattan - straight) / 2.0;
        PLAIN_SCALE * distance * distance.sqrt()
    }

    /// Gives the number of each weight in a tile's cost, and what it is multiplied by.
    #[inline(always)]
    pub fn terms(&self, cell: &Spot, home: &Spot, mut add: impl FnMut(usize, f32)) {
        if home.cell == self.blank_home {
            return add(OF_BLANK + cell.remoteness.min(REMOTENESSES - 1), 1.0);
        }
        let distance = self.distance(cell, home);
        let [x, y] = [0, 1].map(|axis| cell.point[axis].abs_diff(home.point[axis]));
        let detour = (distance - x - y) / 2;
        let short = x.min(y) + detour;
        let long = x.max(y) + detour;
        if long < NEAR {
            add(BY_GAPS + NEAR * short + long, 1.0);
        }
        let stage = distance.min(STAGES - 1);
        add(BY_HOME_BORDER + BORDER_CLASSES * stage + home.border, 1.0);
        add(BY_CELL_BORDER + BORDER_CLASSES * stage + cell.border, 1.0);
        add(BY_REMOTENESS + REMOTENESSES * stage + home.remoteness.min(REMOTENESSES - 1), 1.0);
        let [from, to] = [cell, home].map(|spot| spot.remoteness.min(LAST_MOVES - 1));
        add(BY_LAST_MOVES + LAST_MOVES * to + from, 1.0);

        let near_distance = distance.min(2 * NEAR) as f32;
        let remoteness = home.remoteness as f32;
        // The factors make the terms alike in size, which speeds the fit.
        let smooth: [f32; SMOOTH_TERMS] = [
            distance as f32,
            (short as f32 * short as f32 + long as f32 * long as f32).sqrt(),
            0.2 * (eased_square(short) + eased_square(long)),
            0.2 * (short.min(NEAR) * long.min(NEAR)) as f32,
            0.2 * remoteness * near_distance.min(1.0),
            0.2 * remoteness * near_distance.sqrt(),
            0.1 * remoteness * near_distance,
        ];
        (SMOOTH..).zip(smooth).for_each(|(weight, value)| add(weight, value));
    }
}

/// The square of a near gap. A far tile that went on so would sweep aside all others on its way.
#[inline]
fn eased_square(gap: usize) -> f32 {
    let near = gap.min(NEAR) as f32;
    let far = gap.saturating_sub(NEAR) as f32;
    near * near + near * far * (2.0 + far / FAR_DOUBLING)
}

/// It is 0 between cells that no way joins.
fn distances(puzzle: &Puzzle) -> Vec<u16> {
    let cells = puzzle.size().cells();
    let neighbours: Vec<Vec<usize>> =
        (0..cells).map(|cell| puzzle.tray.neighbours(cell).collect()).collect();
    let mut tree = Tree::new(cells);
    let mut table = vec![0; cells * cells];
    for (from, row) in table.chunks_mut(cells).enumerate() {
        tree.path(from, |cell| neighbours[cell].iter().copied(), |_| false);
        for &cell in tree.reached() {
            for &next in &neighbours[cell as usize] {
                if row[next] == 0 && next != from {
                    row[next] = row[cell as usize] + 1;
                }
            }
        }
    }
    table
}
