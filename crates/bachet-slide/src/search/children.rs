//! Lists the single moves from a batch of nodes, for the kernels to sift.

use bachet_core::simd::prefetch;

use super::automaton::{Automaton, State};
use super::batches::BATCH;
use crate::tables::grid::{Cells, Grid, MOST_CELLS, each};

/// Room for the children of a batch, as a power of two so that a mask bounds an index.
pub(super) const CHILDREN: usize = 8 * BATCH;

/// A step of the blank. Read as numbers, a parent's children are one vector sum.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(8))]
pub(super) struct Child {
    pub parent: u32,
    pub way: u8,
    /// 8 × the blank's cell + the direction.
    pub step: u8,
    /// The tile goes from this cell to the blank's.
    pub from: u8,
    pub to: u8,
}

pub(super) const NO_CHILD: Child = Child { parent: 0, way: 0, step: 0, from: 0, to: 0 };
const PER_PARENT: u64 = Child { parent: 1, ..NO_CHILD }.number();
const PER_BLANK: u64 = Child { step: 8, from: 1, to: 1, ..NO_CHILD }.number();

impl Child {
    const fn number(self) -> u64 {
        bytemuck::must_cast(self)
    }
}

/// The steps that the tray and the automaton allow.
pub(super) struct Steps<'a> {
    automaton: &'a [State],
    open: [u8; MOST_CELLS],
    /// For each set of directions, its children of a parent 0 with the blank on cell 0.
    child_offsets: [[u64; 8]; 64],
}

impl<'a> Steps<'a> {
    pub fn new(grid: &Grid, automaton: &'a Automaton) -> Self {
        let offsets = |ways: usize| {
            let mut ways = each(ways as Cells).map(|way| way as u8);
            // An offset may be negative, so it is taken from a cell in the middle.
            let child = |way: u8| {
                let from = grid.offsets[usize::from(way)].wrapping_add(128);
                Child { way, step: way, from, ..NO_CHILD }
                    .number()
                    .wrapping_sub(Child { from: 128, ..NO_CHILD }.number())
            };
            std::array::from_fn(|_| ways.next().map(child).unwrap_or_default())
        };
        Self {
            automaton: automaton.table(),
            open: grid.open,
            child_offsets: std::array::from_fn(offsets),
        }
    }

    /// Lists the children, and returns how many. `standing` gives a node's state and blank.
    #[inline(always)]
    pub fn list(
        &self,
        batch: &[u32],
        standing: impl Fn(u32) -> (State, u8),
        children: &mut [Child; CHILDREN],
    ) -> usize {
        let mut count = 0;
        for &parent in batch {
            let (state, blank) = standing(parent);
            prefetch(self.automaton.as_ptr().wrapping_add((state >> 8) as usize));
            let ways = state as u8 & self.open[usize::from(blank) % MOST_CELLS];
            let base = u64::from(parent) * PER_PARENT + u64::from(blank) * PER_BLANK;
            // All eight are written, and those past the last direction are then written over.
            let own =
                self.child_offsets[usize::from(ways) % 64].map(|child| child.wrapping_add(base));
            children[count..count + 8].copy_from_slice(bytemuck::cast_slice(&own));
            count += ways.count_ones() as usize;
        }
        count
    }

    /// The automaton's state after a step.
    #[inline(always)]
    pub fn after(&self, state: State, way: u8) -> State {
        self.automaton[(state >> 8) as usize + usize::from(way)]
    }
}
