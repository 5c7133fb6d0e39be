//! From a recipe such as `6-6-6-6x4` to open tables: which patterns, at what cost.
//!
//! A table serves every pattern that a symmetry of the tray takes to its own, so each is built for
//! the least such image and read through a map of the cells.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bachet_core::cache::Table;
use bachet_core::{Job, Random, Stop};

use super::recipe::Recipe;
use crate::Metric;
use crate::tables::cohorts::binomial;
use crate::tables::edges;
use crate::tables::grid::{Cells, Grid, MOST_CELLS, each};
use crate::tables::orders::Orders;
use crate::tables::partitions::{self, image};
use crate::tables::pattern::{Numbering, Pattern, Slot, Target};

pub(super) const MOST_VIEWS: usize = 12;
pub(super) const MOST_SLOTS: usize = 64;

/// What a table costs by its size.
const READ_BYTES_A_NANOSECOND: u64 = 10;
const BUILD_NANOSECONDS_A_BYTE: u64 = 16;
/// What each of its cohorts costs.
const NUMBERING_NANOSECONDS: u64 = 10;
const LINK_NANOSECONDS: u64 = 2_000;
const LINK_BYTES: u64 = 300;
/// What edges cost by their size. They are too large for the system to have them at hand.
const EDGE_READ_BYTES_A_NANOSECOND: u64 = 2;
const EDGE_NANOSECONDS_A_BYTE: u64 = 6;

/// One pattern of a view, read from a table that may be its mirror image.
#[derive(Debug)]
pub(super) struct Part<P = Arc<Pattern>> {
    pub pattern: P,
    /// The table's cell for each of the tray's.
    pub cell_map: [u8; MOST_CELLS],
    /// The tiles, named by their goal cells, in the table's order.
    pub tiles: Vec<usize>,
}

#[derive(Debug)]
pub(super) struct Plan {
    pub recipe: Recipe,
    grid: Grid,
    metric: Metric,
    views: Vec<Vec<Part<Target>>>,
    /// The estimated cohorts of each table.
    targets: BTreeMap<Target, u64>,
}

/// A position's estimate is the greatest, over the views, of the sum of a view's distances.
#[derive(Debug)]
pub(super) struct Tables {
    pub recipe: Recipe,
    pub grid: Grid,
    pub views: Vec<Vec<Part>>,
    /// Those of every table, or none.
    pub edges: BTreeMap<Target, Table>,
}

impl Plan {
    pub fn new(grid: &Grid, blank: usize, metric: Metric, recipe: Recipe) -> Self {
        let symmetries = grid.tray.symmetries();
        let part = |set: Cells| {
            let blanks = match metric {
                Metric::Single => grid.region(grid.all & !set, blank),
                Metric::Multi => 1 << blank,
            };
            let target =
                |map: &[usize]| Target { set: image(set, map), blanks: image(blanks, map) };
            let map = symmetries.iter().min_by_key(|map| target(map)).expect("one is the identity");
            let mut tiles: Vec<usize> = each(set).collect();
            tiles.sort_by_key(|&tile| map[tile]);
            let cell_map = std::array::from_fn(|cell| map.get(cell).map_or(0, |&to| to as u8));
            Part { pattern: target(map), cell_map, tiles }
        };
        let mut views = recipe.given.clone();
        if views.is_empty() {
            views = partitions::choose(grid, blank, &recipe.sizes, recipe.partitions);
        }
        if metric == Metric::Multi {
            // Only large parts help, but the first partition's others may be needed to cover every
            // tile.
            let is_large = |part: &&Cells| {
                !recipe.given.is_empty() || part.count_ones() as usize == recipe.sizes[0]
            };
            let mut parts = views[0].clone();
            for &part in views[1..].iter().flatten().filter(is_large) {
                if parts.len() < MOST_VIEWS && !parts.contains(&part) {
                    parts.push(part);
                }
            }
            let large = parts.iter().filter(is_large).fold(0, |all, part| all | part);
            parts.retain(|part| is_large(&part) || part & !large != 0);
            parts.sort_by_key(|part| std::cmp::Reverse(part.count_ones()));
            views = parts.into_iter().map(|part| vec![part]).collect();
        } else if recipe.given.is_empty() {
            views.truncate(MOST_SLOTS / recipe.sizes.len());
        }
        let views: Vec<Vec<_>> =
            views.iter().map(|view| view.iter().map(|&set| part(set)).collect()).collect();
        let sizes: BTreeSet<usize> = views.iter().flatten().map(|part| part.tiles.len()).collect();
        let cohorts: BTreeMap<usize, u64> =
            sizes.into_iter().map(|tiles| (tiles, estimate_cohorts(grid, tiles, metric))).collect();
        let targets = views.iter().flatten().map(|part| (part.pattern, cohorts[&part.tiles.len()]));
        Self { recipe, grid: grid.clone(), metric, targets: targets.collect(), views }
    }

    pub fn view_count(&self) -> usize {
        self.views.len()
    }

    fn bytes_of(&self, target: Target) -> u64 {
        let planes = if self.metric == Metric::Single { 1 } else { 2 };
        self.targets[&target] * Orders::words_for(target.tiles()) as u64 * 3 * planes
    }

    /// About how much the tables take, on disk and in memory.
    pub fn bytes(&self) -> u64 {
        let bytes = |&target: &Target| self.bytes_of(target) + self.edge_bytes(target);
        self.targets.keys().map(bytes).sum()
    }

    /// Edges that can't be had are past any budget.
    fn edge_bytes(&self, target: Target) -> u64 {
        if self.recipe.has_edges {
            edges::bytes(&self.grid, target.tiles()).unwrap_or(1 << 50)
        } else {
            0
        }
    }

    /// About the most memory in use while they are built: the others, and for the last its
    /// bitsets, of four bytes for each three, and its links.
    pub fn peak_bytes(&self) -> u64 {
        let building = |(&target, &cohorts)| self.bytes_of(target) * 5 / 3 + cohorts * LINK_BYTES;
        self.bytes() + self.targets.iter().map(building).max().unwrap_or(0)
    }

    /// About how many nanoseconds of one core it takes to open the tables that `held` lacks.
    pub fn cost(&self, held: Option<&Tables>, job: &Job) -> u64 {
        let missing = |target: &&Target| held.and_then(|held| held.find(**target)).is_none();
        let cost = |&target: &Target| {
            let bytes = self.bytes_of(target);
            let cohorts = self.targets[&target];
            if job.cache().has(&target.name(&self.grid, self.metric)) {
                bytes / READ_BYTES_A_NANOSECOND + cohorts * NUMBERING_NANOSECONDS
            } else {
                bytes * BUILD_NANOSECONDS_A_BYTE + cohorts * LINK_NANOSECONDS
            }
        };
        let cost_of_edges = |&target: &Target| match self.edge_bytes(target) {
            0 => 0,
            bytes if job.cache().has(&edges::name(&self.grid, target)) => {
                bytes / EDGE_READ_BYTES_A_NANOSECOND
            }
            bytes => bytes * EDGE_NANOSECONDS_A_BYTE,
        };
        self.targets
            .keys()
            .filter(missing)
            .map(cost)
            .chain(self.targets.keys().map(cost_of_edges))
            .sum()
    }

    /// Opens the tables, and takes from `held` those that it has.
    pub fn open(&self, held: Option<&Tables>, job: &Job) -> Result<Tables, Stop> {
        let mut patterns = BTreeMap::new();
        for tiles in self.targets.keys().map(|target| target.tiles()).collect::<BTreeSet<usize>>() {
            let mut parts = held.iter().flat_map(|held| held.views.iter().flatten());
            let numbering = match parts.find(|part| part.tiles.len() == tiles) {
                Some(part) => Arc::clone(&part.pattern.numbering),
                None => Arc::new(Numbering::new(&self.grid, tiles, self.metric, job)?),
            };
            let mut graph = None;
            for &target in self.targets.keys().filter(|target| target.tiles() == tiles) {
                job.check()?;
                let pattern = match held.and_then(|held| held.find(target)) {
                    Some(pattern) => Arc::clone(pattern),
                    None => Pattern::open(&self.grid, target, numbering.clone(), &mut graph, job)?
                        .into(),
                };
                patterns.insert(target, pattern);
            }
        }
        let open = |part: &Part<Target>| Part {
            pattern: Arc::clone(&patterns[&part.pattern]),
            cell_map: part.cell_map,
            tiles: part.tiles.clone(),
        };
        let views = self.views.iter().map(|view| view.iter().map(open).collect()).collect();
        let mut edges = BTreeMap::new();
        for (&target, pattern) in patterns.iter().filter(|_| self.recipe.has_edges) {
            edges.insert(target, edges::open(&self.grid, pattern, job)?);
        }
        Ok(Tables { recipe: self.recipe.clone(), grid: self.grid.clone(), views, edges })
    }
}

/// Counts the regions of a sample of sets. Counting them all would cost what it is meant to save.
fn estimate_cohorts(grid: &Grid, tiles: usize, metric: Metric) -> u64 {
    const SAMPLES: usize = 64;
    let mut random = Random::new(0, 0);
    let mut cells: Vec<usize> = each(grid.all).collect();
    let mut regions = |_| match metric {
        Metric::Single => {
            random.shuffle(&mut cells);
            grid.regions(cells[..tiles].iter().fold(0, |set, cell| set | 1 << cell)).count()
        }
        Metric::Multi => grid.cells() - tiles,
    };
    let regions: usize = (0..SAMPLES).map(&mut regions).sum();
    (binomial(grid.cells(), tiles) as u64 * regions as u64).div_ceil(SAMPLES as u64)
}

impl Tables {
    fn find(&self, target: Target) -> Option<&Arc<Pattern>> {
        self.views.iter().flatten().map(|part| &part.pattern).find(|held| held.target == target)
    }

    /// The slot of every part, and each view's sum, when each tile is on `cell_of[tile]`.
    pub fn look_up(&self, cell_of: &[u32], blank: usize) -> (Vec<Slot>, Vec<usize>) {
        let mut slots = Vec::new();
        let mut sums = vec![0; self.views.len()];
        for (view, sum) in self.views.iter().zip(&mut sums) {
            for Part { pattern, cell_map, tiles } in view {
                let mapped = |cell: usize| usize::from(cell_map[cell]);
                let cells: Vec<usize> =
                    tiles.iter().map(|&t| mapped(cell_of[t] as usize)).collect();
                let slot = pattern.slot(&self.grid, &cells, mapped(blank));
                slots.push(slot);
                *sum += usize::from(slot.distance);
            }
        }
        (slots, sums)
    }
}
