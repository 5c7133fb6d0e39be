//! Blocks of any shape. A state has the anchor of each, rising within a kind.

use bachet_search::states::{Packing, Space, State, Way};

use crate::Metric;
use crate::floor::{Block, Floor};
use crate::model::Model;

pub(crate) struct Shapes<'a> {
    floor: &'a Floor,
    metric: Metric,
    packing: Packing,
}

impl<'a> Shapes<'a> {
    pub fn new(floor: &'a Floor, metric: Metric) -> Self {
        Self { floor, metric, packing: Packing::new(floor.blocks.len(), floor.walls.len()) }
    }

    /// Lists a block's anchor, and then those to which one move takes it. It has been lifted.
    fn reach(
        &self,
        block: &Block,
        anchor: u32,
        taken: &[bool],
        is_met: &mut [bool],
        reach: &mut Vec<u32>,
    ) {
        reach.clear();
        reach.push(anchor);
        is_met[anchor as usize] = true;
        let longest = if self.metric == Metric::Line { usize::MAX } else { 1 };
        let mut next = 0;
        while next == 0 || self.metric == Metric::Piece && next < reach.len() {
            for slide in &block.slides {
                let mut at = reach[next];
                for _ in 0..longest {
                    if !slide.is_free(at, taken) {
                        break;
                    }
                    at = at.wrapping_add_signed(slide.step as i32);
                    if !std::mem::replace(&mut is_met[at as usize], true) {
                        reach.push(at);
                    }
                }
            }
            next += 1;
        }
        reach.iter().for_each(|&at| is_met[at as usize] = false);
    }
}

impl Space for Shapes<'_> {
    fn words(&self) -> usize {
        self.packing.words()
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn neighbours(&self, states: &[u64], _: Way, found: &mut Vec<u64>) {
        let blocks = &self.floor.blocks;
        let mut anchors = vec![0; blocks.len()];
        let mut moved = anchors.clone();
        let mut taken = self.floor.walls.clone();
        let mut is_met = vec![false; taken.len()];
        let mut reach = Vec::new();
        for state in states.chunks_exact(self.words()) {
            self.packing.unpack(state, &mut anchors);
            taken.copy_from_slice(&self.floor.walls);
            blocks.iter().zip(&anchors).for_each(|(block, &at)| block.mark(at, &mut taken, true));
            for (index, (block, &anchor)) in blocks.iter().zip(&anchors).enumerate() {
                if !block.slides.iter().any(|slide| slide.is_free(anchor, &taken)) {
                    continue;
                }
                block.mark(anchor, &mut taken, false);
                self.reach(block, anchor, &taken, &mut is_met, &mut reach);
                block.mark(anchor, &mut taken, true);
                for &arrival in &reach[1..] {
                    moved.copy_from_slice(&anchors);
                    moved[index] = arrival;
                    moved[block.kind.clone()].sort_unstable();
                    self.packing.pack(&moved, found);
                }
            }
        }
    }
}

impl Model for Shapes<'_> {
    fn state(&self, anchors: &[u32]) -> State {
        self.packing.packed(anchors)
    }

    fn anchors(&self, state: &[u64]) -> Vec<u32> {
        self.packing.unpacked(state)
    }

    fn field(&self, block: usize, anchor: u32) -> Option<(usize, u64, u64)> {
        let (word, shift) = self.packing.place(block);
        Some((word, self.packing.mask() << shift, u64::from(anchor) << shift))
    }
}
