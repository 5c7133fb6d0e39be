//! The kernel for the multi-tile metric: the greatest distance over several patterns.
//!
//! One push can move tiles of several patterns, so their distances must not be added. Each table
//! is built in this metric and knows the blank's cell. Two pushes in a row along one axis are one
//! push or none, so axes alternate.
//!
//! Idea: a push moves a pattern's set of cells in one step, and only one across the rows can change
//! its order. The children of a batch are tried against a view at a time, in loops that have no
//! branch to mispredict.
#![allow(unsafe_code)]

use std::ptr::null;

use bachet_core::simd::prefetch;

use super::batches::{BATCH, Push, Space, Tree};
use super::plan::{Part, Tables};
use crate::Direction;
use crate::tables::grid::{Cells, Grid, MOST_CELLS};
use crate::tables::orders::WORD_BITS;
use crate::tables::pattern::{Numbering, Slot};

/// No cell has as many pushes as the tray has cells.
const CHILDREN: usize = MOST_CELLS * BATCH;
/// A node's last axis when it is the root.
const NO_AXIS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Node<const VIEWS: usize> {
    slots: [Slot; VIEWS],
    /// Four times the blank's cell, plus the axis of the last push.
    standing: u8,
}

/// A push from one cell.
#[derive(Clone, Copy)]
struct Move {
    push: Push,
    standing: u8,
}

/// A move in the cells of one table.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Slide {
    /// The cells whose tiles move, and how far to the left that rotates their bits.
    cells: Cells,
    rotation: u32,
    /// The same cells if their tiles pass others in the order, and else none.
    passing: Cells,
    before_blank: Cells,
}

struct View<'a> {
    part: &'a Part,
    /// By the number of a move.
    slides: Vec<Slide>,
}

/// The views must cover every tile, so that all distances are 0 only at the goal.
pub(super) struct Pushes<'a> {
    moves: Vec<Move>,
    /// For each standing, the numbers of its moves, and how many they are.
    onward: Vec<([u32; MOST_CELLS], usize)>,
    views: Vec<View<'a>>,
}

#[derive(Clone, Copy, Default)]
struct Child {
    parent: u32,
    moved: u16,
    moves_left: u16,
}

/// A look-up under way.
#[derive(Clone, Copy)]
struct Lookup {
    slot: Slot,
    /// The cohort's first entry, and then the entry's pair of bytes.
    bytes: *const u8,
}

/// Tiles of a look-up that have yet to take their places in its order.
#[derive(Clone, Copy, Default)]
struct Passing {
    lookup: u32,
    set: Cells,
    tiles: Cells,
    rotation: u32,
}

pub(super) struct Scratch {
    children: Vec<Child>,
    alive: Vec<u32>,
    lookups: Vec<Lookup>,
    passings: Vec<Passing>,
    /// For each view, each child's slot.
    updates: Vec<Vec<Slot>>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            children: vec![Child::default(); CHILDREN],
            alive: vec![0; CHILDREN],
            lookups: vec![Lookup { slot: Slot::default(), bytes: null() }; CHILDREN],
            passings: vec![Passing::default(); CHILDREN],
            updates: Vec::new(),
        }
    }
}

impl<'a> Pushes<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let grid = &tables.grid;
        let views = tables.views.iter().flatten().map(|part| View { part, slides: Vec::new() });
        let mut space = Self { moves: Vec::new(), onward: Vec::new(), views: views.collect() };
        for blank in 0..grid.cells() {
            let mut onward = [([0; MOST_CELLS], 0); NO_AXIS + 1];
            for way in Direction::ALL {
                for (cells, end) in (1..).zip(grid.ray(blank, way)) {
                    for (_, (numbers, count)) in
                        onward.iter_mut().enumerate().filter(|it| it.0 != way.axis())
                    {
                        numbers[*count] = space.moves.len() as u32;
                        *count += 1;
                    }
                    space.moves.push(Move {
                        push: 8 * cells + way as u8,
                        standing: (4 * end + way.axis()) as u8,
                    });
                    for view in &mut space.views {
                        view.slides.push(Slide::new(grid, view.part, blank, way, cells.into()));
                    }
                }
            }
            space.onward.extend(onward);
        }
        space
    }

    pub fn root<const VIEWS: usize>(blank: usize, slots: &[Slot]) -> Node<VIEWS> {
        assert!(slots.len() <= VIEWS);
        Node {
            slots: std::array::from_fn(|view| slots.get(view).copied().unwrap_or_default()),
            standing: (4 * blank + NO_AXIS) as u8,
        }
    }

    /// Keeps those of the `count` living children that a view allows, and returns how many.
    #[inline(always)]
    fn sift<const VIEWS: usize>(
        &self,
        view: usize,
        count: usize,
        nodes: &[Node<VIEWS>],
        scratch: &mut Scratch,
    ) -> usize {
        let Scratch { children, alive, lookups, passings, updates } = scratch;
        let View { part, slides } = &self.views[view];
        let Numbering { cohorts, orders } = &*part.pattern.numbering;
        let bits = part.pattern.bits.as_ptr();
        // An entry has two bits, in two bytes side by side.
        let cohort_bytes = orders.words * WORD_BITS / 4;
        let low_cells = (1 << cohorts.split) - 1;
        let updates = &mut updates[view][..];
        let lookups = &mut lookups[..count];
        // SAFETY: the living are numbers of listed children, whose parents were indexed and whose
        // moves are the tray's. A slot holds an order of its pattern, and a set of its size without
        // the blank's cell; a move keeps all that true. The numbering has a cohort for each such
        // set and blank, and a successor for each order and shift, and `Pattern::open` checked that
        // the table has two bits for each entry. There are no more passings than look-ups.
        unsafe {
            let mut waiting = 0;
            for (place, (&index, lookup)) in (0..).zip(alive.iter().zip(&mut *lookups)) {
                let child = children.get_unchecked(index as usize);
                let old = *nodes.get_unchecked(child.parent as usize).slots.get_unchecked(view);
                let Slide { cells, rotation, passing, before_blank } =
                    *slides.get_unchecked(usize::from(child.moved));
                let set = old.set & !cells | (old.set & cells).rotate_left(rotation);
                let rank = cohorts.low.get_unchecked((set & low_cells) as usize)
                    + cohorts.high.get_unchecked((set >> cohorts.split) as usize);
                let cohort = rank as usize * cohorts.free_cells
                    + (before_blank & !set).count_ones() as usize;
                *lookup =
                    Lookup { slot: Slot { set, ..old }, bytes: bits.add(cohort * cohort_bytes) };
                let tiles = old.set & passing;
                *passings.get_unchecked_mut(waiting) =
                    Passing { lookup: place, set: old.set, tiles, rotation };
                waiting += usize::from(tiles != 0);
            }
            while waiting > 0 {
                for index in 0..std::mem::take(&mut waiting) {
                    let Passing { lookup, set, tiles, rotation } = *passings.get_unchecked(index);
                    // The tiles whose way is clear: the first of the push is among them.
                    let leaders = tiles & !set.rotate_right(rotation);
                    let from = leaders & leaders.wrapping_neg();
                    let to = from.rotate_left(rotation);
                    let others = set ^ from;
                    let shift =
                        16 * (others & (from - 1)).count_ones() + (others & (to - 1)).count_ones();
                    let successors =
                        *orders.starts.get_unchecked(shift as usize) as usize * WORD_BITS;
                    let order = &mut lookups.get_unchecked_mut(lookup as usize).slot.order;
                    *order = *orders.successors.get_unchecked(successors + usize::from(*order));
                    *passings.get_unchecked_mut(waiting) =
                        Passing { lookup, set: others | to, tiles: tiles ^ from, rotation };
                    waiting += usize::from(tiles != from);
                }
            }
            for lookup in &mut *lookups {
                lookup.bytes = lookup.bytes.add(usize::from(lookup.slot.order) / 8 * 2);
                prefetch(lookup.bytes);
            }
            let mut kept = 0;
            for (place, &Lookup { slot, bytes }) in lookups.iter().enumerate() {
                let pair = u16::from_le_bytes(*bytes.cast::<[u8; 2]>()) >> (slot.order % 8);
                let residue = pair & 1 | pair >> 7 & 2;
                let lowest = slot.distance.wrapping_sub(1);
                let distance = lowest.wrapping_add(residue.wrapping_sub(lowest) % 4);
                let index = *alive.get_unchecked(place);
                *updates.get_unchecked_mut(index as usize) = Slot { distance, ..slot };
                *alive.get_unchecked_mut(kept) = index;
                kept += usize::from(distance < children.get_unchecked(index as usize).moves_left);
            }
            kept
        }
    }
}

impl Slide {
    fn new(grid: &Grid, part: &Part, blank: usize, way: Direction, tiles: usize) -> Self {
        let mapped = |cell: usize| u32::from(part.cell_map[cell]);
        let line: Vec<u32> = grid.ray(blank, way).take(tiles).map(mapped).collect();
        let cells = line.iter().map(|cell| 1 << cell).sum();
        Self {
            cells,
            rotation: mapped(blank).wrapping_sub(line[0]) % Cells::BITS,
            passing: if mapped(blank).abs_diff(line[0]) == 1 { 0 } else { cells },
            before_blank: (1 << line[tiles - 1]) - 1,
        }
    }
}

impl<const VIEWS: usize> Space<Node<VIEWS>> for Pushes<'_> {
    type Scratch = Scratch;

    #[inline(always)]
    fn expand(&self, batch: &[u32], tree: &mut Tree<Node<VIEWS>>, scratch: &mut Scratch) -> u64 {
        /// So many children are written at a time, and those past the last are then written over.
        const AT_A_TIME: usize = 4;
        assert!(self.views.len() <= VIEWS);
        scratch.updates.resize_with(self.views.len(), || vec![Slot::default(); CHILDREN]);
        let mut generated = 0;
        for &parent in batch {
            let (numbers, count) = &self.onward[usize::from(tree.nodes[parent as usize].standing)];
            let moves_left = tree.notes[parent as usize].moves_left;
            let groups = numbers.as_chunks::<AT_A_TIME>().0.iter().take(count.div_ceil(AT_A_TIME));
            for (numbers, children) in groups.zip(scratch.children[generated..].as_chunks_mut().0) {
                *children = numbers.map(|moved| Child { parent, moved: moved as u16, moves_left });
            }
            generated += count;
        }
        for (index, alive) in (0..).zip(&mut scratch.alive[..generated]) {
            *alive = index;
        }
        let mut count = generated;
        for view in 0..self.views.len() {
            count = self.sift(view, count, &tree.nodes, scratch);
        }
        let mut spawner = tree.spawner(count);
        for &index in &scratch.alive[..count] {
            let child = scratch.children[index as usize];
            let Move { push, standing } = self.moves[usize::from(child.moved)];
            let node = spawner.spawn(child.parent, push);
            node.standing = standing;
            for (slot, updates) in node.slots.iter_mut().zip(&scratch.updates) {
                *slot = updates[index as usize];
            }
        }
        generated as u64
    }

    fn loosen(&self, _: &mut Node<VIEWS>) -> u16 {
        1
    }
}
