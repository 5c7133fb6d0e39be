//! The kernel for single moves: sums of pattern distances, and the greatest sum over several views.
//!
//! Idea: a move changes one pattern of each view, by one either way. The children of a batch are
//! tried against a view at a time, in three loops, so that each loop's cache misses are on their
//! way before the next needs them. Most children that fail do so in the first views.
//! Paper: Korf and Felner, Artificial Intelligence 134 (2002).
#![allow(unsafe_code)]

use std::collections::HashMap;
use std::ptr::null;

use bachet_core::simd::prefetch;

use super::automaton::{Automaton, State};
use super::batches::{Space, Tree};
use super::children::{CHILDREN, Child, NO_CHILD, Steps};
use super::plan::{MOST_VIEWS, Part, Tables};
use crate::tables::cohorts::{Cohorts, SetEntry};
use crate::tables::grid::{Cells, Grid, MOST_CELLS};
use crate::tables::orders::WORD_BITS;
use crate::tables::pattern::{Numbering, Slot};

/// `SLOTS` is a power of two.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Node<const SLOTS: usize> {
    /// Tiles are named by their goal cells. The blank's cell holds nothing of use.
    tile_in: [u8; MOST_CELLS],
    /// For each view, how many more moves may raise its sum.
    slack: [u16; MOST_VIEWS],
    state: State,
    blank: u8,
    slots: [Slot; SLOTS],
}

/// A step, in the cells of one table.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Step {
    both_cells: Cells,
    /// The cells before each end, but for the tile's own.
    before_from: Cells,
    before_to: Cells,
    new_blank: u32,
}

/// All that a look-up in one pattern of one view reads, in one cache line. It points into tables
/// that its [`Additive`] borrows or owns.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Probe {
    slot: usize,
    orders: usize,
    steps: *const Step,
    /// For each shift, as 8 × from + to, the row that gives each order's successor.
    rows: *const *const u16,
    high: *const u32,
    entries: *const SetEntry,
    shapes: *const u8,
    bits: *const u8,
}

pub(super) struct Additive<'a> {
    tables: &'a Tables,
    moves: Steps<'a>,
    /// For each view and each tile, the probe of the tile's pattern.
    probes: Vec<[Probe; MOST_CELLS]>,
    /// What the probes point to, by the map of cells and by the number of tiles.
    steps: HashMap<[u8; MOST_CELLS], Vec<Step>>,
    rows: HashMap<usize, Vec<*const u16>>,
}

// SAFETY: its pointers are only read through, and lead to data that does not change while it lives.
unsafe impl Sync for Additive<'_> {}

/// What a view makes of a child.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Update {
    slot: Slot,
    slack: u16,
    index: u16,
}

/// A look-up under way.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Lookup {
    probe: *const Probe,
    /// The set's entry, and then the table's byte.
    next: *const u8,
    successor: *const u16,
    blank: u32,
}

pub(super) struct Scratch {
    children: [Child; CHILDREN],
    alive: [u16; CHILDREN],
    lookups: [Lookup; CHILDREN],
    updates: Vec<[Update; CHILDREN]>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            children: [NO_CHILD; CHILDREN],
            alive: [0; CHILDREN],
            lookups: [Lookup { probe: null(), next: null(), successor: null(), blank: 0 };
                CHILDREN],
            updates: Vec::new(),
        }
    }
}

fn steps(grid: &Grid, cell_map: &[u8; MOST_CELLS]) -> Vec<Step> {
    let mut steps = vec![Step::default(); 8 * grid.cells()];
    for blank in 0..grid.cells() {
        for (way, next) in grid.tray.steps(blank) {
            let from: Cells = 1 << cell_map[next];
            let to: Cells = 1 << cell_map[blank];
            steps[8 * blank + way as usize] = Step {
                both_cells: from | to,
                before_from: from - 1,
                before_to: (to - 1) & !from,
                new_blank: cell_map[next].into(),
            };
        }
    }
    steps
}

impl<'a> Additive<'a> {
    pub fn new(tables: &'a Tables, automaton: &'a Automaton) -> Self {
        let mut space = Self {
            tables,
            moves: Steps::new(&tables.grid, automaton),
            probes: Vec::new(),
            steps: HashMap::new(),
            rows: HashMap::new(),
        };
        let mut slots = 0..;
        for view in &tables.views {
            let probes: Vec<Probe> =
                view.iter().zip(&mut slots).map(|(part, slot)| space.probe(part, slot)).collect();
            let owner = |tile| view.iter().position(|part| part.tiles.contains(&tile)).unwrap_or(0);
            space.probes.push(std::array::from_fn(|tile| probes[owner(tile)]));
        }
        space
    }

    fn probe(&mut self, part: &'a Part, slot: usize) -> Probe {
        let Numbering { cohorts, orders } = &*part.pattern.numbering;
        let row = |shift: u8| orders.successors_of(shift / 8 * 16 + shift % 8).as_ptr();
        let steps = self
            .steps
            .entry(part.cell_map)
            .or_insert_with(|| steps(&self.tables.grid, &part.cell_map));
        Probe {
            slot,
            orders: orders.words * WORD_BITS,
            steps: steps.as_ptr(),
            rows: self
                .rows
                .entry(orders.tiles)
                .or_insert_with(|| (0..64).map(row).collect())
                .as_ptr(),
            high: cohorts.high.as_ptr(),
            entries: cohorts.entries.as_ptr(),
            shapes: cohorts.shapes.as_ptr(),
            bits: part.pattern.bits.as_ptr(),
        }
    }

    /// Keeps those of the `count` living children that `view` allows, and returns how many.
    #[inline(always)]
    fn sift<const SLOTS: usize>(
        &self,
        view: usize,
        count: usize,
        nodes: &[Node<SLOTS>],
        scratch: &mut Scratch,
    ) -> usize {
        let Scratch { children, alive, lookups, updates } = scratch;
        let probes = &self.probes[view];
        let updates = &mut updates[view];
        let lookups = &mut lookups[..count];
        // The low halves of sets are ranked alike for patterns of every size.
        let Cohorts { ref low, split, .. } = self.tables.views[0][0].pattern.numbering.cohorts;
        let low = &low[..];
        let low_cells = (1 << split) - 1;
        // SAFETY: the living are numbers of listed children, whose parents were indexed and whose
        // steps are the tray's. A slot holds an order of its pattern, and a set of its size with
        // the tile on `from` and nothing on `to`; a move keeps all that true. The numbering has an
        // entry for each such set, a region for each cell, and a successor for each order and
        // shift, and `Pattern::open` checked that the table has a bit for each entry.
        unsafe {
            for (&index, lookup) in alive.iter().zip(&mut *lookups) {
                let child = children.get_unchecked(usize::from(index));
                let node = nodes.get_unchecked(child.parent as usize);
                let probe = probes.get_unchecked(usize::from(
                    *node.tile_in.get_unchecked(usize::from(child.from)),
                ));
                let old = node.slots.get_unchecked(probe.slot);
                let step = &*probe.steps.add(child.step.into());
                let shift = (old.set & step.before_from).count_ones() * 8
                    + (old.set & step.before_to).count_ones();
                let successor = (*probe.rows.add(shift as usize)).add(old.order.into());
                let set = old.set ^ step.both_cells;
                let rank = low.get_unchecked((set & low_cells) as usize)
                    + *probe.high.add((set >> split) as usize);
                let next = probe.entries.add(rank as usize).cast();
                prefetch(successor);
                prefetch(next);
                *lookup = Lookup { probe, next, successor, blank: step.new_blank };
                let update = updates.get_unchecked_mut(usize::from(index));
                (update.slot.set, update.slot.distance) = (set, old.distance);
                (update.slack, update.index) = (*node.slack.get_unchecked(view), probe.slot as u16);
            }
            for lookup in &mut *lookups {
                let probe = &*lookup.probe;
                let SetEntry { first, shape } = *lookup.next.cast();
                let cohort = first + u32::from(*probe.shapes.add((shape + lookup.blank) as usize));
                let entry = cohort as usize * probe.orders + usize::from(*lookup.successor);
                lookup.next = probe.bits.add(entry / 8);
                prefetch(lookup.next);
            }
            let mut kept = 0;
            for (place, lookup) in lookups.iter().enumerate() {
                let index = *alive.get_unchecked(place);
                let update = updates.get_unchecked_mut(usize::from(index));
                let order = *lookup.successor;
                let higher = u32::from(update.slot.distance) + 1;
                let fell = (higher >> 1 ^ u32::from(*lookup.next) >> (order % 8)) & 1;
                let room = u32::from(update.slack) + fell;
                (update.slot.order, update.slot.distance) = (order, (higher - 2 * fell) as u16);
                update.slack = room.wrapping_sub(1) as u16;
                *alive.get_unchecked_mut(kept) = index;
                kept += usize::from(room > 0);
            }
            kept
        }
    }
}

impl<const SLOTS: usize> Node<SLOTS> {
    /// The root, given the slots of all parts and each view's sum, none of which is above `bound`.
    pub fn root(homes: &[u32], blank: usize, slots: &[Slot], sums: &[usize], bound: usize) -> Self {
        assert!(SLOTS.is_power_of_two() && slots.len() <= SLOTS && sums.len() <= MOST_VIEWS);
        let slack = |sum: &usize| u16::try_from((bound - sum) / 2).expect("no tray is so deep");
        Self {
            slots: std::array::from_fn(|index| slots.get(index).copied().unwrap_or_default()),
            tile_in: std::array::from_fn(|cell| homes.get(cell).map_or(0, |&home| home as u8)),
            slack: std::array::from_fn(|view| sums.get(view).map_or(0, slack)),
            state: Automaton::START,
            blank: blank as u8,
        }
    }
}

impl<const SLOTS: usize> Space<Node<SLOTS>> for Additive<'_> {
    type Scratch = Scratch;

    #[inline(always)]
    fn expand(&self, batch: &[u32], tree: &mut Tree<Node<SLOTS>>, scratch: &mut Scratch) -> u64 {
        if scratch.updates.is_empty() {
            scratch.updates.resize(self.probes.len(), [Update::default(); CHILDREN]);
        }
        let standing =
            |parent: u32| (tree.nodes[parent as usize].state, tree.nodes[parent as usize].blank);
        let generated = self.moves.list(batch, standing, &mut scratch.children);
        for (index, alive) in (0..).zip(&mut scratch.alive[..generated]) {
            *alive = index;
        }
        let mut count = generated;
        for view in 0..self.probes.len() {
            count = self.sift(view, count, &tree.nodes, scratch);
        }
        let mut spawner = tree.spawner(count);
        let updates = &scratch.updates[..];
        for index in scratch.alive[..count].iter().map(|&index| usize::from(index) % CHILDREN) {
            let Child { parent, way, from, to, .. } = scratch.children[index];
            let node = spawner.spawn(parent, 8 + way);
            node.tile_in[usize::from(to) % MOST_CELLS] =
                node.tile_in[usize::from(from) % MOST_CELLS];
            node.blank = from;
            node.state = self.moves.after(node.state, way);
            for (slack, updates) in node.slack.iter_mut().zip(updates) {
                node.slots[usize::from(updates[index].index) % SLOTS] = updates[index].slot;
                *slack = updates[index].slack;
            }
        }
        generated as u64
    }

    fn loosen(&self, node: &mut Node<SLOTS>) -> u16 {
        node.slack = node.slack.map(|slack| slack + 1);
        2
    }
}
