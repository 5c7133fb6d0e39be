//! The places of different cards in a pack of up to sixteen, four bits each.
//!
//! Idea: a whole shuffle then fits in a word too, so a look-up is a shift. Each loop over the cards
//! is the outer one, so that the inner one runs over states in vector lanes.

use bachet_core::simd::Simd;
use bachet_search::states::{Ranks, Way};

/// So many states go through each loop over the cards together.
const LANES: usize = 32;
/// A 1 in each field but the lowest.
const ONES_ABOVE: u64 = 0x1111_1111_1111_1110;
const IN_ORDER: u64 = 0xfedc_ba98_7654_3210;

pub(super) struct Narrow {
    cards: u32,
    followed: u32,
    /// For each way and each shuffle, where the card in each place goes.
    maps: [Vec<u64>; 2],
    simd: Simd,
}

#[inline(always)]
fn field(word: u64, index: u64) -> u64 {
    word >> (4 * (index % 16)) & 15
}

impl Narrow {
    pub const MOST_CARDS: usize = 16;

    pub fn new(maps: &[Vec<Vec<u32>>; 2], followed: usize, simd: Simd) -> Self {
        let packed =
            |map: &Vec<u32>| map.iter().rev().fold(0, |word, &to| word << 4 | u64::from(to));
        Self {
            cards: maps[0][0].len() as u32,
            followed: followed as u32,
            maps: maps.each_ref().map(|maps| maps.iter().map(packed).collect()),
            simd,
        }
    }

    /// Appends the `work` on each item, which is done on whole sets of lanes.
    #[inline(always)]
    fn in_lanes(
        &self,
        items: &[u64],
        results: &mut Vec<u64>,
        work: impl Fn([u64; LANES]) -> [u64; LANES],
    ) {
        self.simd.run(
            #[inline(always)]
            || {
                let (whole, rest) = items.as_chunks::<LANES>();
                for &lanes in whole {
                    results.extend_from_slice(&work(lanes));
                }
                if let Some(&filler) = rest.first() {
                    let mut lanes = [filler; LANES];
                    lanes[..rest.len()].copy_from_slice(rest);
                    results.extend_from_slice(&work(lanes)[..rest.len()]);
                }
            },
        );
    }

    pub fn neighbours(&self, states: &[u64], way: Way, found: &mut Vec<u64>) {
        for &map in &self.maps[way as usize] {
            self.in_lanes(
                states,
                found,
                #[inline(always)]
                |states| {
                    let mut moved = [0; LANES];
                    for card in 0..u64::from(self.followed) {
                        for lane in 0..LANES {
                            moved[lane] |=
                                field(map, field(states[lane], card)) << (4 * (card % 16));
                        }
                    }
                    moved
                },
            );
        }
    }
}

/// The lexicographic ranks of arrangements.
impl Ranks for Narrow {
    fn count(&self) -> u64 {
        (0..self.followed).map(|card| u64::from(self.cards - card)).product()
    }

    fn rank(&self, states: &[u64], ranks: &mut Vec<u64>) {
        self.in_lanes(
            states,
            ranks,
            #[inline(always)]
            |states| {
                let mut ranks = [0u64; LANES];
                // For each place, how many lower ones are still free.
                let mut free_below = [IN_ORDER; LANES];
                for card in 0..self.followed {
                    let radix = u64::from(self.cards - card);
                    for lane in 0..LANES {
                        let place = field(states[lane], card.into());
                        ranks[lane] = ranks[lane]
                            .wrapping_mul(radix)
                            .wrapping_add(field(free_below[lane], place));
                        free_below[lane] = free_below[lane].wrapping_sub(ONES_ABOVE << (4 * place));
                    }
                }
                ranks
            },
        );
    }

    fn unrank(&self, ranks: &[u64], states: &mut Vec<u64>) {
        self.in_lanes(
            ranks,
            states,
            #[inline(always)]
            |mut ranks| {
                let mut digits = [0; LANES];
                for card in (0..self.followed).rev() {
                    let radix = u64::from(self.cards - card);
                    for lane in 0..LANES {
                        digits[lane] = digits[lane] << 4 | (ranks[lane] % radix);
                        ranks[lane] /= radix;
                    }
                }
                let mut states = [0; LANES];
                // The places that are still free, in order.
                let mut free = [IN_ORDER; LANES];
                for card in 0..u64::from(self.followed) {
                    for lane in 0..LANES {
                        let digit = field(digits[lane], card);
                        states[lane] |= field(free[lane], digit) << (4 * (card % 16));
                        let later = u64::MAX << (4 * digit);
                        free[lane] = free[lane] & !later | free[lane] >> 4 & later;
                    }
                }
                states
            },
        );
    }
}
