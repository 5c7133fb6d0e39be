//! Numbers the cohorts: a set of cells for the pattern's tiles, and the blank's whereabouts.
//!
//! In single moves only the pattern's tiles are counted, so the blank roams its region for free and
//! a cohort names just the region. In the multi-tile metric it names the blank's cell.
//! Paper: Clausecker and Reinefeld, Symposium on Combinatorial Search (2019).

use std::collections::HashMap;

use super::grid::{Cells, Grid, MOST_CELLS, before, each};
use super::orders::{Shift, shift};
use crate::{Direction, Metric};

pub(crate) fn binomial(n: usize, k: usize) -> usize {
    if k > n { 0 } else { (0..k).fold(1, |product, i| product * (n - i) / (i + 1)) }
}

/// Every set of `tiles` cells, in rising order.
pub(crate) fn sets(grid: &Grid, tiles: usize) -> impl Iterator<Item = Cells> {
    let next = |&set: &u64| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    let all = std::iter::successors(Some((1u64 << tiles) - 1), next);
    all.take(binomial(grid.cells(), tiles)).map(|set| set as Cells)
}

/// A set's cohorts: the first, and where in `shapes` to find what each blank cell adds to it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SetEntry {
    pub first: u32,
    pub shape: u32,
}

#[derive(Debug)]
pub(crate) struct Cohorts {
    pub tiles: usize,
    pub metric: Metric,
    pub count: usize,
    /// In single moves, the cohorts below this are of one colour and the rest of the other.
    pub even: usize,
    /// A set's rank is `low[set % 2^split] + high[set / 2^split]`.
    pub split: u32,
    pub low: Vec<u32>,
    pub high: Vec<u32>,
    /// By rank; empty in the multi-tile metric.
    pub entries: Vec<SetEntry>,
    /// Runs of a region number for each cell. The largest region is 0, so that most sets share a
    /// few runs, which stay in the processor's cache.
    pub shapes: Vec<u8>,
    pub free_cells: usize,
}

/// One move between cohorts. A push of several tiles is a chain of these, farthest first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub cohort: u32,
    /// The shift on the step into that cohort, coming from the owner's side.
    pub shift: Shift,
    pub ends_chain: bool,
}

/// The links of every cohort.
#[derive(Debug, Default)]
pub(crate) struct Graph {
    starts: Vec<usize>,
    links: Vec<Link>,
}

impl Graph {
    pub fn links(&self, cohort: usize) -> &[Link] {
        &self.links[self.starts[cohort]..self.starts[cohort + 1]]
    }
}

impl Cohorts {
    pub fn new(grid: &Grid, tiles: usize, metric: Metric) -> Self {
        let split = grid.cells().div_ceil(2);
        let mut seen = [0; MOST_CELLS];
        let mut next_of_its_size = |set: u32| {
            seen[set.count_ones() as usize] += 1;
            seen[set.count_ones() as usize] - 1
        };
        let low = (0..1 << split).map(&mut next_of_its_size).collect();
        let mut ranked = 0;
        let first_rank = |set: u32| {
            let lows =
                tiles.checked_sub(set.count_ones() as usize).map(|rest| binomial(split, rest));
            ranked += lows.unwrap_or(0);
            (ranked - lows.unwrap_or(0)) as u32
        };
        let high = (0..1 << (grid.cells() - split)).map(first_rank).collect();
        let free_cells = grid.cells() - tiles;
        let mut cohorts = Self {
            tiles,
            metric,
            count: ranked * free_cells,
            even: 0,
            split: split as u32,
            low,
            high,
            entries: Vec::new(),
            shapes: Vec::new(),
            free_cells,
        };
        if metric == Metric::Single {
            cohorts.number_regions(grid);
        }
        cohorts
    }

    fn number_regions(&mut self, grid: &Grid) {
        let mut known: HashMap<Vec<Cells>, u32> = HashMap::new();
        let mut counts = [0, 0];
        let mut regions = Vec::new();
        self.shapes = vec![0; grid.cells()];
        for set in sets(grid, self.tiles) {
            regions.clear();
            regions.extend(grid.regions(set));
            regions.sort_by_key(|region| std::cmp::Reverse(region.count_ones()));
            let lesser = &regions[1..];
            let shape = match lesser.is_empty().then_some(0).or_else(|| known.get(lesser).copied())
            {
                Some(shape) => shape,
                None => {
                    let shape = self.shapes.len();
                    self.shapes.resize(shape + grid.cells(), 0);
                    for (number, &region) in (1..).zip(lesser) {
                        each(region).for_each(|cell| self.shapes[shape + cell] = number);
                    }
                    known.insert(lesser.to_vec(), shape as u32);
                    shape as u32
                }
            };
            let count = &mut counts[grid.colour(set) as usize];
            self.entries.push(SetEntry { first: *count, shape });
            *count += regions.len() as u32;
        }
        for (entry, set) in self.entries.iter_mut().zip(sets(grid, self.tiles)) {
            entry.first += grid.colour(set) * counts[0];
        }
        self.even = counts[0] as usize;
        self.count = (counts[0] + counts[1]) as usize;
    }

    #[inline(always)]
    pub fn of(&self, set: Cells, blank: usize) -> usize {
        let low = self.low[(set & ((1 << self.split) - 1)) as usize];
        let rank = (low + self.high[(set >> self.split) as usize]) as usize;
        match self.metric {
            Metric::Single => {
                let SetEntry { first, shape } = self.entries[rank];
                first as usize + usize::from(self.shapes[shape as usize + blank])
            }
            Metric::Multi => rank * self.free_cells + before(!set, blank),
        }
    }

    /// Each cohort's set, and the cells where its blank may be.
    pub fn list(&self, grid: &Grid) -> Vec<(Cells, Cells)> {
        let mut list = vec![(0, 0); self.count];
        for set in sets(grid, self.tiles) {
            for blank in each(grid.all & !set) {
                let cohort = &mut list[self.of(set, blank)];
                *cohort = (set, cohort.1 | 1 << blank);
            }
        }
        list
    }

    pub fn graph(&self, grid: &Grid) -> Graph {
        let mut graph = Graph { starts: vec![0], links: Vec::new() };
        for (set, blanks) in self.list(grid) {
            for blank in each(blanks) {
                self.add_links(grid, set, blank, &mut graph.links);
            }
            graph.starts.push(graph.links.len());
        }
        graph
    }

    fn add_links(&self, grid: &Grid, set: Cells, blank: usize, links: &mut Vec<Link>) {
        // Steps the blank to `next`, and moves a tile of the pattern if one is there.
        let step = |set: &mut Cells, blank: usize, next: usize, ends_chain: bool| {
            let others = *set & !(1 << next);
            let moved = if others == *set { 0 } else { shift(others, next, blank) };
            *set = if others == *set { others } else { others | 1 << blank };
            Link { cohort: self.of(*set, next) as u32, shift: moved, ends_chain }
        };
        if self.metric == Metric::Single {
            let tiles = each(grid.neighbours[blank] & set);
            links.extend(tiles.map(|next| step(&mut { set }, blank, next, true)));
            return;
        }
        for way in Direction::ALL {
            let first = links.len();
            let mut set = set;
            let mut from = blank;
            for next in grid.ray(blank, way) {
                links.push(step(&mut set, from, next, from == blank));
                from = next;
            }
            links[first..].reverse();
        }
    }
}
