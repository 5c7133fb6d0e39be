//! The kernel for single moves on tables of [`edges`]. It makes the same nodes as the additive one.
//!
//! Idea: a node holds an index for each pattern, and a move adds one vector to them all. The
//! children of a batch are tried against a view at a time, in two loops, so that the cache misses
//! of the first are over when the second needs them.
#![allow(unsafe_code)]

use std::ptr::null;

use bachet_core::simd::prefetch;

use super::automaton::{Automaton, State};
use super::batches::{Space, Tree};
use super::children::{CHILDREN, Child, NO_CHILD, Steps};
use super::plan::Tables;
use crate::tables::edges;
use crate::tables::grid::MOST_CELLS;

pub(super) const MOST_VIEWS: usize = 4;
pub(super) const MOST_SLOTS: usize = 16;
/// A tile and a direction of a flat tray, as 4 × the one + the other.
const MOVES: usize = 4 * MOST_CELLS;

/// For each view, in 16 bits, how many more moves may raise its sum.
type Slack = u64;
const ONE_EACH: Slack = 0x0001_0001_0001_0001;

/// `SLOTS` is a multiple of eight, so that the indices are whole vectors.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Node<const SLOTS: usize> {
    indices: [u32; SLOTS],
    /// Four times each tile's goal cell. The blank's cell holds nothing of use.
    tile_in: [u8; MOST_CELLS],
    slack: Slack,
    state: State,
    blank: u8,
}

/// Where a view has the bit of a move.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Probe {
    /// The byte, for a node whose index were 0. It may lie outside the table.
    origin: *const u8,
    slot: u32,
    mask: u8,
    /// The masked byte when the distance rises.
    rising: u8,
}

pub(super) struct Direct<'a, const SLOTS: usize> {
    steps: Steps<'a>,
    /// For each view. They point into tables that live as long as `'a`.
    probes: Vec<[Probe; MOVES]>,
    /// What each move adds to a node's indices.
    changes: Box<[[u32; SLOTS]; MOVES]>,
}

// SAFETY: its pointers are only read through, and lead to data that does not change while it lives.
unsafe impl<const SLOTS: usize> Sync for Direct<'_, SLOTS> {}

/// A child that no view has yet ruled out.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Candidate {
    child: Child,
    slack: Slack,
    /// The byte that the next view will read.
    byte: *const u8,
    mask: u8,
    rising: u8,
    moved: u8,
}

pub(super) struct Scratch {
    children: [Child; CHILDREN],
    candidates: [Candidate; CHILDREN],
}

impl Default for Scratch {
    fn default() -> Self {
        let none =
            Candidate { child: NO_CHILD, slack: 0, byte: null(), mask: 0, rising: 0, moved: 0 };
        Self { children: [NO_CHILD; CHILDREN], candidates: [none; CHILDREN] }
    }
}

impl<'a, const SLOTS: usize> Direct<'a, SLOTS> {
    /// The tables have edges, and no more parts than `SLOTS`.
    pub fn new(tables: &'a Tables, automaton: &'a Automaton) -> Self {
        let grid = &tables.grid;
        let mut probes = vec![
            [Probe { origin: null(), slot: 0, mask: 0, rising: 0 }; MOVES];
            tables.views.len()
        ];
        let mut changes = Box::new([[0; SLOTS]; MOVES]);
        let parts = tables
            .views
            .iter()
            .enumerate()
            .flat_map(|(view, parts)| parts.iter().map(move |part| (view, part)));
        for (slot, (view, part)) in parts.enumerate() {
            let table = tables.edges[&part.pattern.target].as_ptr();
            let steps = (0..grid.cells())
                .flat_map(|blank| grid.tray.steps(blank).map(move |step| (blank, step)));
            for (blank, (way, from)) in steps {
                // A map of the cells is a turn or a reflection, so this is the same for all blanks.
                let rise = isize::from(part.cell_map[blank]) - isize::from(part.cell_map[from]);
                for (digit, &tile) in part.tiles.iter().enumerate() {
                    let change = rise * grid.cells().pow(digit as u32) as isize;
                    let bit = edges::bit(digit, rise.unsigned_abs());
                    let mask = 1 << (bit % 8);
                    let moved = 4 * tile + way as usize;
                    changes[moved][slot] = change as u32;
                    // A step to a lower cell is read from where it ends, and the other way round.
                    probes[view][moved] = Probe {
                        origin: table.wrapping_offset(2 * change.min(0)).wrapping_add(bit / 8),
                        slot: slot as u32,
                        mask,
                        rising: if rise > 0 { 0 } else { mask },
                    };
                }
            }
        }
        Self { steps: Steps::new(grid, automaton), probes, changes }
    }

    /// The root, given each view's sum, none of which is above `bound`.
    pub fn root(
        tables: &Tables,
        homes: &[u32],
        blank: usize,
        sums: &[usize],
        bound: usize,
    ) -> Node<SLOTS> {
        assert!(sums.len() <= MOST_VIEWS && bound < 1 << 15);
        let cell_of = bachet_core::permutation::inverse(homes);
        let mut indices = [0; SLOTS];
        for (slot, part) in tables.views.iter().flatten().enumerate() {
            let digit = |&tile: &usize| u32::from(part.cell_map[cell_of[tile] as usize]);
            indices[slot] = part
                .tiles
                .iter()
                .rev()
                .map(digit)
                .fold(0, |index, digit| index * homes.len() as u32 + digit);
        }
        Node {
            indices,
            tile_in: std::array::from_fn(|cell| homes.get(cell).map_or(0, |&home| 4 * home as u8)),
            slack: sums
                .iter()
                .rev()
                .fold(0, |slack, sum| slack << 16 | ((bound - sum) / 2) as Slack),
            state: Automaton::START,
            blank: blank as u8,
        }
    }
}

impl Candidate {
    /// Starts the look-up in a view.
    #[inline(always)]
    fn aim<const SLOTS: usize>(&mut self, probes: &[Probe; MOVES], parent: &Node<SLOTS>) {
        let Probe { origin, slot, mask, rising } = probes[usize::from(self.moved) % MOVES];
        self.byte = origin.wrapping_add(2 * parent.indices[slot as usize % SLOTS] as usize);
        self.mask = mask;
        self.rising = rising;
        prefetch(self.byte);
    }
}

impl<const SLOTS: usize> Space<Node<SLOTS>> for Direct<'_, SLOTS> {
    type Scratch = Scratch;

    #[inline(always)]
    fn expand(&self, batch: &[u32], tree: &mut Tree<Node<SLOTS>>, scratch: &mut Scratch) -> u64 {
        let Scratch { children, candidates } = scratch;
        let nodes = &tree.nodes[..];
        let standing = |parent: u32| (nodes[parent as usize].state, nodes[parent as usize].blank);
        let generated = self.steps.list(batch, standing, children);
        for (&child, candidate) in children[..generated].iter().zip(&mut *candidates) {
            let parent = &nodes[child.parent as usize];
            candidate.child = child;
            candidate.slack = parent.slack;
            candidate.moved = parent.tile_in[usize::from(child.from) % MOST_CELLS] + child.way;
            candidate.aim(&self.probes[0], parent);
        }
        let mut count = generated;
        for (view, probes) in self.probes.iter().enumerate() {
            for candidate in &mut candidates[..if view == 0 { 0 } else { count }] {
                candidate.aim(probes, &nodes[candidate.child.parent as usize]);
            }
            let mut kept = 0;
            for index in 0..count {
                let candidate = candidates[index % CHILDREN];
                // SAFETY: a node's index has the cells of its pattern's tiles as digits, and a move
                // keeps that true. The byte is in the entry of the index before or after this legal
                // move, and `edges::open` checked that the table has an entry for every index.
                let rises = unsafe { *candidate.byte } & candidate.mask == candidate.rising;
                let slack = candidate.slack.wrapping_sub(Slack::from(rises) << (16 * view));
                candidates[kept % CHILDREN] = candidate;
                candidates[kept % CHILDREN].slack = slack;
                kept += usize::from((slack >> (16 * view)) as i16 >= 0);
            }
            count = kept;
        }
        let mut spawner = tree.spawner(count);
        for &Candidate { child, slack, moved, .. } in &candidates[..count] {
            let changes = &self.changes[usize::from(moved) % MOVES];
            let node = spawner.spawn(child.parent, 8 + child.way);
            node.indices =
                std::array::from_fn(|slot| node.indices[slot].wrapping_add(changes[slot]));
            node.tile_in[usize::from(child.to) % MOST_CELLS] = moved - child.way;
            node.slack = slack;
            node.blank = child.from;
            node.state = self.steps.after(node.state, child.way);
        }
        generated as u64
    }

    fn loosen(&self, node: &mut Node<SLOTS>) -> u16 {
        node.slack += ONE_EACH;
        2
    }
}
