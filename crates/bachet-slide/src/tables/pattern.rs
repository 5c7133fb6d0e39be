//! One table: the distance of every entry from the pattern's goal.
//!
//! Idea: a move changes a distance by at most one, so a search that knows a node's distance needs
//! only the child's modulo 4. In single moves the low bit follows from the colours of the cells,
//! so one bit an entry is enough; the multi-tile metric stores both. The first distance of a
//! search is found by walking downhill to the goal.

use std::sync::Arc;

use bachet_core::cache::{Table, fingerprint};
use bachet_core::pages::Pages;
use bachet_core::{Job, Stop};

use super::cohorts::{Cohorts, Graph};
use super::grid::{Cells, Grid, before, each};
use super::orders::{Orders, WORD_BITS, shift};
use super::sweep::Sweep;
use crate::{Direction, Metric};

/// Part of every table's name. Raise it when the numbering or the packing of entries changes.
const LAYOUT: u32 = 1;
/// Smaller tables are built faster than they are found.
const LEAST_CACHED_BYTES: usize = 1 << 16;

/// The numbering shared by all patterns with the same number of tiles.
#[derive(Debug)]
pub(crate) struct Numbering {
    pub cohorts: Cohorts,
    pub orders: Orders,
}

impl Numbering {
    pub fn new(grid: &Grid, tiles: usize, metric: Metric, job: &Job) -> Result<Self, Stop> {
        Ok(Self {
            cohorts: Cohorts::new(grid, tiles, metric),
            orders: Orders::new(grid, tiles, job)?,
        })
    }
}

/// Where a pattern's tiles belong, and where the blank may then be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Target {
    pub set: Cells,
    pub blanks: Cells,
}

impl Target {
    pub fn tiles(self) -> usize {
        self.set.count_ones() as usize
    }

    /// The table's name in the cache, such as `slide-4x4-single-8-00ff-ff00-v1`.
    pub fn name(self, grid: &Grid, metric: Metric) -> String {
        let walls: Vec<u8> =
            grid.tray.walls.iter().flat_map(|&(a, b)| [a as u8, b as u8]).collect();
        let bars = if walls.is_empty() {
            String::new()
        } else {
            format!("-bars{:016x}", fingerprint(&walls))
        };
        let metric = if metric == Metric::Single { "single" } else { "multi" };
        let size = grid.tray.size;
        let tiles = self.tiles();
        let digits = grid.cells().div_ceil(4);
        let Self { set, blanks } = self;
        format!("slide-{size}{bars}-{metric}-{tiles}-{set:0digits$x}-{blanks:0digits$x}-v{LAYOUT}")
    }
}

/// Where a pattern's tiles are, and their distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(8))]
pub(crate) struct Slot {
    pub set: Cells,
    pub order: u16,
    pub distance: u16,
}

#[derive(Debug)]
pub(crate) struct Pattern {
    pub target: Target,
    pub numbering: Arc<Numbering>,
    /// A bit an entry. With two planes, their bytes alternate.
    pub bits: Table,
}

impl Pattern {
    /// Reads the table from the cache or builds it. `graph` is filled in if it is needed.
    pub fn open(
        grid: &Grid,
        target: Target,
        numbering: Arc<Numbering>,
        graph: &mut Option<Graph>,
        job: &Job,
    ) -> Result<Self, Stop> {
        let Numbering { cohorts, orders } = &*numbering;
        let bytes = cohorts.count * orders.words * WORD_BITS / 8 * planes(cohorts.metric).len();
        let mut build = || {
            let graph = graph.get_or_insert_with(|| cohorts.graph(grid));
            build(target, &numbering, graph, bytes, job)
        };
        let bits = if bytes < LEAST_CACHED_BYTES {
            build()?.into()
        } else {
            job.cache().get(&target.name(grid, cohorts.metric), build)?
        };
        assert_eq!(bits.len(), bytes, "the name of a table settles its size");
        Ok(Self { target, numbering, bits })
    }

    /// The slot when the pattern's i-th tile is on `cells[i]`.
    pub fn slot(&self, grid: &Grid, cells: &[usize], blank: usize) -> Slot {
        let set = cells.iter().fold(0, |set, cell| set | 1 << cell);
        let places: Vec<u8> = cells.iter().map(|&cell| before(set, cell) as u8).collect();
        let (word, bit) = self.numbering.orders.number(&places);
        let start = Slot { set, order: (word * WORD_BITS + bit) as u16, distance: 0 };
        let mut slot = start;
        let mut blank = blank;
        let mut distance = 0;
        let home = Slot { set: self.target.set, ..Slot::default() };
        while slot != home || self.target.blanks >> blank & 1 == 0 {
            let lower = (self.residue(grid, slot, blank) + 3) % 4;
            let downhill = |slot, blank| self.residue(grid, slot, blank) == lower;
            (slot, blank) = self.find_move(grid, slot, blank, downhill).expect("it is solvable");
            distance += 1;
        }
        Slot { distance, ..start }
    }

    /// The slot after the tile on `from` has gone to `to`, if that tile is the pattern's.
    fn moved(&self, slot: Slot, from: usize, to: usize) -> Slot {
        let orders = &self.numbering.orders;
        let is_ours = slot.set >> from & 1;
        let others = slot.set & !(1 << from);
        let order =
            orders.successors_of(shift(others, from, to) * is_ours as u8)[usize::from(slot.order)];
        Slot { set: others | is_ours << to, order, ..slot }
    }

    fn entry(&self, slot: Slot, blank: usize) -> usize {
        let Numbering { cohorts, orders } = &*self.numbering;
        cohorts.of(slot.set, blank) * orders.words * WORD_BITS + usize::from(slot.order)
    }

    /// An entry's distance modulo 4, in the multi-tile metric.
    fn two_bits(&self, entry: usize) -> u8 {
        let pair = &self.bits[entry / 8 * 2..][..2];
        (pair[0] >> (entry % 8) & 1) | (pair[1] >> (entry % 8) & 1) << 1
    }

    fn residue(&self, grid: &Grid, slot: Slot, blank: usize) -> u8 {
        let entry = self.entry(slot, blank);
        match self.numbering.cohorts.metric {
            Metric::Single => {
                let odd = grid.colour(slot.set ^ self.target.set) as u8;
                (self.bits[entry / 8] >> (entry % 8) & 1) << 1 | odd
            }
            Metric::Multi => self.two_bits(entry),
        }
    }

    /// The first slot and blank, one move away, that are `wanted`.
    fn find_move(
        &self,
        grid: &Grid,
        slot: Slot,
        blank: usize,
        wanted: impl Fn(Slot, usize) -> bool,
    ) -> Option<(Slot, usize)> {
        let wanted = |&(slot, blank): &(Slot, usize)| wanted(slot, blank);
        if self.numbering.cohorts.metric == Metric::Single {
            let region = grid.region(grid.all & !slot.set, blank);
            let moves = |from| each(grid.neighbours[from] & region).map(move |to| (from, to));
            let moves = each(slot.set).flat_map(moves);
            return moves.map(|(from, to)| (self.moved(slot, from, to), from)).find(wanted);
        }
        let push = |state: &mut (Slot, usize), next| {
            *state = (self.moved(state.0, next, state.1), next);
            Some(*state)
        };
        let pushes = |way| grid.ray(blank, way).scan((slot, blank), push);
        Direction::ALL.into_iter().flat_map(pushes).find(wanted)
    }
}

/// The bits of a distance that are stored.
fn planes(metric: Metric) -> &'static [u32] {
    if metric == Metric::Single { &[2] } else { &[1, 2] }
}

fn build(
    target: Target,
    numbering: &Numbering,
    graph: &Graph,
    bytes: usize,
    job: &Job,
) -> Result<Pages, Stop> {
    let Numbering { cohorts, orders } = numbering;
    let start = cohorts.of(target.set, target.blanks.trailing_zeros() as usize);
    let mut sweep = Sweep::new(cohorts, orders, graph, start)?;
    let bits = planes(cohorts.metric);
    let mut planes = bits.iter().map(|_| sweep.plane()).collect::<Result<Vec<Pages>, Stop>>()?;
    let task = format!("building a table of {} tiles", target.tiles());
    let mut reached = 1;
    loop {
        let depth = sweep.depth + 1;
        let marked = planes.iter_mut().zip(bits).filter(|(_, bit)| depth & **bit != 0);
        match sweep.advance(marked.map(|(plane, _)| plane).collect(), job)? {
            0 => break,
            fresh => reached += fresh,
        }
        job.progress(&task, reached, Some((cohorts.count * orders.count()) as u64));
    }
    drop(sweep);

    let mut table = Pages::zeroed(bytes)?;
    let stride = planes.len();
    for (index, plane) in planes.iter().enumerate() {
        let words: &[u32] = bytemuck::cast_slice(plane);
        for (packed, word) in table.chunks_exact_mut(3 * stride).zip(words) {
            for (at, byte) in word.to_le_bytes().into_iter().take(3).enumerate() {
                packed[at * stride + index] = byte;
            }
        }
    }
    Ok(table)
}
