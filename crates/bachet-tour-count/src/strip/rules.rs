//! The states of tours and routes on a strip that has no end yet.
//!
//! A key's slots are a ring, with one for each cell from the one in hand to the farthest that it can
//! move to. The cycle may close at any time. The strip can then end once no later cell is in use.

use bachet_board::Strip;
use bachet_search::transfer::{Rules, State};

use crate::frontier::{BARE, FIRST_MATE, INNER, Key, Packed, degree, joined};

/// The slot of the terminal, and two places of four bits past the slots.
const TERMINAL: u8 = Packed::SLOTS - 1;
const FLAGS: u8 = Packed::SLOTS;
/// It counts the slices until no given end is ahead.
const SLICE: u8 = Packed::SLOTS + 1;
/// A given end may lie in so many of the first slices.
pub const NEAR_SLICES: u64 = 15;

const CLOSED: u8 = 1;
/// The path has ended in this slice, which must then be the last.
const ENDED: u8 = 2;

/// What is counted on the strip.
#[derive(Clone, Debug, Default)]
pub struct Ends {
    pub is_path: bool,
    /// Given ends, as a slice and a cell of it.
    pub near: Vec<(u8, usize)>,
    /// A given end in the last slice.
    pub far: Option<usize>,
    /// Cells may be left out. Both ends are then given, and the far one is the last cell.
    pub may_skip: bool,
}

pub struct Frontier {
    ends: Ends,
    ring: u8,
    /// For each cell of a slice: its slot, the slots that it can move to, and the terminal's last.
    cells: Vec<(u8, Vec<u8>)>,
    /// The slot that each one becomes after a slice, and its mirror image if that serves as well.
    renumberings: Vec<Vec<u8>>,
}

impl Frontier {
    /// There is none if the piece reaches too many cells ahead.
    pub fn new(strip: &Strip, ends: Ends) -> Option<Self> {
        let ring = strip.span() + 1;
        (ring <= usize::from(TERMINAL)).then_some(())?;
        let given = ends.near.len() + usize::from(ends.far.is_some());
        let free_end = (ends.is_path && given < 2).then_some(TERMINAL);
        let slot = |cell: usize| (cell % ring) as u8;
        let cells = strip.forward.iter().enumerate().map(|(cell, later)| {
            (slot(cell), later.iter().copied().map(slot).chain(free_end).collect())
        });
        let shifted = (0..ring).map(|old| (old + ring - strip.cells() % ring) % ring);
        let mut renumberings = vec![shifted.clone().map(slot).collect()];
        if given == 0 {
            renumberings.push(shifted.map(|cell| slot(strip.mirrored(cell))).collect());
        }
        Some(Self { ends, ring: ring as u8, cells: cells.collect(), renumberings })
    }

    /// The key with one more edge, which may close the cycle.
    fn link(&self, mut key: Packed, own: u8, other: u8) -> Option<Packed> {
        if key.get(own) != other + FIRST_MATE {
            return joined(key, [own, other]);
        }
        key.set(own, INNER);
        key.set(other, INNER);
        let is_whole = (0..self.ring).all(|slot| key.get(slot) < FIRST_MATE)
            && (!self.ends.is_path || key.get(TERMINAL) == INNER)
            && (self.ends.far.is_none() || key.get(FLAGS) == ENDED);
        key.set(TERMINAL, BARE);
        key.set(FLAGS, key.get(FLAGS) | CLOSED);
        is_whole.then_some(key)
    }

    /// Gives the cell in hand its remaining edges in every way.
    fn complete(&self, phase: usize, key: Packed, next: &mut Vec<State>) {
        let (own, arms) = &self.cells[phase];
        let had = degree(key.get(*own));
        if had == 2 || had == 0 && self.ends.may_skip {
            self.leave(phase, key, next);
        }
        for (place, &first) in arms.iter().enumerate().filter(|_| had < 2) {
            let Some(one) = self.link(key, *own, first) else { continue };
            if had == 1 {
                self.leave(phase, one, next);
                continue;
            }
            for two in arms[..place].iter().filter_map(|&second| self.link(one, *own, second)) {
                self.leave(phase, two, next);
            }
        }
    }

    fn leave(&self, phase: usize, mut key: Packed, next: &mut Vec<State>) {
        key.set(self.cells[phase].0, BARE);
        if phase + 1 < self.cells.len() {
            return next.push(bytemuck::must_cast(key));
        }
        let is_finished = self.accepts(bytemuck::must_cast(key));
        if key.get(FLAGS) & ENDED != 0 && !is_finished {
            return;
        }
        if self.ends.near.iter().any(|&(slice, _)| slice >= key.get(SLICE)) {
            key.set(SLICE, key.get(SLICE) + 1);
        }
        let images = self.renumberings.iter().map(|slots| renumbered(key, slots));
        next.extend(images.min().map(bytemuck::must_cast::<Packed, State>));
    }
}

fn renumbered(key: Packed, slots: &[u8]) -> Packed {
    let new = |old: u8| slots.get(usize::from(old)).copied().unwrap_or(TERMINAL);
    let mut image = Packed::EMPTY;
    image.set(FLAGS, key.get(FLAGS));
    image.set(SLICE, key.get(SLICE));
    for old in (0..slots.len() as u8).chain([TERMINAL]) {
        match key.get(old) {
            BARE => {}
            INNER => image.set(new(old), INNER),
            mark => image.set(new(old), new(mark - FIRST_MATE) + FIRST_MATE),
        }
    }
    image
}

impl Rules for Frontier {
    fn name(&self) -> String {
        let Ends { is_path, near, far, may_skip } = &self.ends;
        let far = Vec::from_iter(far);
        format!("cycles-1 {:?} {is_path} {near:?} {far:?} {may_skip}", self.cells)
    }

    fn phases(&self) -> usize {
        self.cells.len()
    }

    fn follow(&self, phase: usize, state: State, next: &mut Vec<State>) {
        let mut key: Packed = bytemuck::must_cast(state);
        let own = self.cells[phase].0;
        let is_near_end = self.ends.near.contains(&(key.get(SLICE), phase));
        if key.get(FLAGS) & CLOSED != 0 {
            if key.get(own) == INNER && !is_near_end {
                self.leave(phase, key, next);
            }
            return;
        }
        // A tour of one cell has no edge at all. If that is a given end, the other is found below.
        if self.cells.len() == 1 && self.ends.is_path && !is_near_end && key == Packed::EMPTY {
            let mut alone = key;
            alone.set(FLAGS, CLOSED);
            self.leave(phase, alone, next);
        }
        if !is_near_end {
            self.complete(phase, key, next);
            if self.ends.far != Some(phase) {
                return;
            }
            key.set(FLAGS, ENDED);
        }
        if let Some(key) = self.link(key, own, TERMINAL) {
            self.complete(phase, key, next);
        }
    }

    fn accepts(&self, state: State) -> bool {
        let key: Packed = bytemuck::must_cast(state);
        key.get(FLAGS) & CLOSED != 0 && (0..self.ring).all(|slot| key.get(slot) == BARE)
    }
}
