//! The arrangements of tiles in a tray, as the states of the general engine.
//!
//! A state has a field for each cell, with the kind of its tile. Kind 0 is a blank, and there may
//! be several. A hole is a tile that bars shut in.

use bachet_search::states::{Packing, Space, Way};

use crate::tray::Tray;
use crate::{Direction, Metric};

pub(crate) struct Arrangements {
    pub packing: Packing,
    /// For each word, the lowest bit of each of its fields.
    lowest_bits: Vec<u64>,
    /// For each bit at which a field starts, the fields that can be pushed to it from each side.
    rays: Vec<Vec<Vec<Field>>>,
}

/// Its word and its lowest bit.
type Field = (usize, u32);

impl Arrangements {
    pub fn new(tray: &Tray, kinds: usize, metric: Metric) -> Self {
        let packing = Packing::new(tray.cells(), kinds);
        let longest = if metric == Metric::Single { 1 } else { usize::MAX };
        let mut lowest_bits = vec![0; packing.words()];
        let mut rays = vec![Vec::new(); 64 * packing.words()];
        for cell in 0..tray.cells() {
            let (word, shift) = packing.place(cell);
            lowest_bits[word] |= 1 << shift;
            let ray = |way: Direction| -> Vec<Field> {
                let cells = std::iter::successors(tray.step(cell, way), |&at| tray.step(at, way));
                cells.take(longest).map(|cell| packing.place(cell)).collect()
            };
            let all = Direction::ALL.into_iter().map(ray);
            rays[64 * word + shift as usize] = all.filter(|ray| !ray.is_empty()).collect();
        }
        Self { packing, lowest_bits, rays }
    }

    #[inline(always)]
    fn expand(&self, states: &[u64], words: usize, found: &mut Vec<u64>) {
        let mask = self.packing.mask();
        let top_bit = mask.ilog2();
        for state in states.chunks_exact(words) {
            for (word, (&fields, &lowest)) in state.iter().zip(&self.lowest_bits).enumerate() {
                // Adding carries into a field's top bit unless its other bits are all clear.
                let lower = lowest * (mask >> 1);
                let mut blanks = !((((fields & lower) + lower) | fields) >> top_bit) & lowest;
                while blanks != 0 {
                    let blank = (word, blanks.trailing_zeros());
                    blanks &= blanks - 1;
                    for ray in &self.rays[64 * word + blank.1 as usize] {
                        push_along(state, blank, ray, mask, found);
                    }
                }
            }
        }
    }
}

/// Appends the states after pushing one, two or more of the tiles on a ray toward the blank.
#[inline(always)]
fn push_along(state: &[u64], blank: Field, ray: &[Field], mask: u64, found: &mut Vec<u64>) {
    let mut to = blank;
    for (pushed, &from) in ray.iter().enumerate() {
        let tile = state[from.0] >> from.1 & mask;
        if tile == 0 {
            return;
        }
        let start = found.len();
        match pushed {
            0 => found.extend_from_slice(state),
            _ => found.extend_from_within(start - state.len()..),
        }
        found[start + to.0] ^= tile << to.1;
        found[start + from.0] ^= tile << from.1;
        to = from;
    }
}

impl Space for Arrangements {
    fn words(&self) -> usize {
        self.lowest_bits.len()
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn neighbours(&self, states: &[u64], _: Way, found: &mut Vec<u64>) {
        match self.words() {
            1 => self.expand(states, 1, found),
            4 => self.expand(states, 4, found),
            words => self.expand(states, words, found),
        }
    }
}
