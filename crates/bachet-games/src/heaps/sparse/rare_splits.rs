//! Every split that has a large rare heap, for a block of heaps at once.
//!
//! Idea: keep the recent heaps as bit planes, one for each value of a value's low three bits, and one for
//! each of the others. Shifted by a rare heap, two planes mark the heaps of the block that have one
//! option. A rare heap's own value only picks other planes, so eleven loads serve 24 values.
//!
//! Invariant: unlike `CommonSplits`, this sees every split with a heap in its care.

use bachet_core::simd::{Lanes, WIDTH};

use super::classes::Classes;
use super::{BLOCK, Marks, NEAR};

/// The values that share their high bits, and how many such groups are marked together.
pub(super) const GROUP: usize = 8;
pub(super) const GROUPS: usize = 3;
const VECTOR_BYTES: usize = 4 * WIDTH;
/// The planes have room for so many more bytes before they slide back.
const SLACK: usize = 32 * BLOCK / 8;

/// A rare heap with an amount that is taken.
struct Place {
    /// The bytes from the block back to the other parts of its splits.
    back: usize,
    /// Its value's place.
    value: usize,
}

pub(super) struct RareSplits {
    classes: Classes,
    bound: usize,
    /// By the bit at which the other parts start in their byte.
    places: [Vec<Place>; 8],
    /// The most bytes that are looked back.
    span: usize,
    /// The low planes and then the high ones, each of `stride` bytes.
    planes: Vec<u8>,
    stride: usize,
    /// The heaps below this one are in the planes, and its bit is the first of this byte.
    known: usize,
    end: usize,
}

impl RareSplits {
    /// The `rare` heaps are in order, and none is near.
    pub fn new(
        rare: &[u32],
        values: &[u16],
        classes: Classes,
        bound: usize,
        takes: &[usize],
    ) -> Self {
        let mut places: [Vec<Place>; 8] = Default::default();
        for &heap in rare {
            let value = classes.place(values[heap as usize].into(), bound);
            for bits in takes.iter().map(|taken| heap as usize + taken) {
                places[bits.wrapping_neg() % 8].push(Place { back: bits.div_ceil(8), value });
            }
        }
        let span = places.iter().flatten().map(|place| place.back).max().unwrap_or(NEAR / 8);
        // An odd number of cache lines spreads the planes over the cache.
        let stride = ((span + span / 4 + SLACK).div_ceil(64) | 1) * 64;
        let planes = vec![0; stride * (GROUP + bound / GROUP)];
        let mut splits =
            Self { classes, bound, places, span, planes, stride, known: values.len(), end: span };
        // Heap 0 is no part of a split.
        splits.enter(&values[values.len().saturating_sub(8 * span).max(1)..]);
        splits
    }

    pub fn bytes(&self) -> usize {
        self.planes.len() + self.places.iter().map(|it| size_of_val(&it[..])).sum::<usize>()
    }

    /// Takes in the next block.
    pub fn index(&mut self, block: &[u16; BLOCK]) {
        let Self { stride, span, .. } = *self;
        if self.end + BLOCK / 8 + 4 * VECTOR_BYTES > stride {
            for plane in self.planes.chunks_exact_mut(stride) {
                plane.copy_within(self.end - span..self.end, 0);
                plane[span..].fill(0);
            }
            self.end = span;
        }
        self.known += BLOCK;
        self.end += BLOCK / 8;
        self.enter(block);
    }

    /// Sets the bits of the last known heaps.
    fn enter(&mut self, values: &[u16]) {
        for (bit, &value) in (8 * self.end - values.len()..).zip(values) {
            let place = self.classes.place(value.into(), self.bound);
            self.planes[place % GROUP * self.stride + bit / 8] |= 1 << (bit % 8);
            self.planes[(GROUP + place / GROUP) * self.stride + bit / 8] |= 1 << (bit % 8);
        }
    }

    /// For each place in some groups: the heaps of the block from `start` that have its value as an option.
    #[inline(always)]
    pub fn shown<L: Lanes>(
        &self,
        groups: [usize; GROUPS],
        start: usize,
    ) -> [[Marks; GROUP]; GROUPS] {
        let first = self.end + (start - self.known) / 8;
        let mut shown = [[Marks::default(); GROUP]; GROUPS];
        // The bits that a shift moves out of each word, into the one before it.
        let mut carried = shown;
        for (shift, places) in (0..).zip(&self.places).filter(|it| !it.1.is_empty()) {
            for half in 0..2 {
                let marks = self.marked::<L>(groups, places, first + half * VECTOR_BYTES);
                let rows = shown.as_flattened_mut().iter_mut().zip(carried.as_flattened_mut());
                for ((shown, carried), &marks) in rows.zip(marks.as_flattened()) {
                    let [shown, carried] =
                        [shown, carried].map(|it| &mut it.as_chunks_mut().0[half]);
                    *shown = (L::load(shown) | marks.down(shift)).numbers();
                    *carried = (L::load(carried) | marks.up(1).up(31 - shift)).numbers();
                }
            }
        }
        for (shown, carried) in shown.as_flattened_mut().iter_mut().zip(carried.as_flattened()) {
            shown.iter_mut().zip(&carried[1..]).for_each(|(shown, carried)| *shown |= carried);
        }
        shown
    }

    #[allow(clippy::needless_range_loop, reason = "plain indexes keep the marks in registers")]
    #[inline(always)]
    fn marked<L: Lanes>(
        &self,
        groups: [usize; GROUPS],
        places: &[Place],
        first: usize,
    ) -> [[L; GROUP]; GROUPS] {
        let mut marks = [[L::splat(0); GROUP]; GROUPS];
        let planes = &self.planes[..];
        let last = planes.len().checked_sub(VECTOR_BYTES).expect("the planes have room");
        for &Place { back, value } in places {
            // The compiler then sees that no load can fail, and keeps the marks in registers.
            let plane = |number: usize| (number * self.stride + first - back).min(last);
            let mut highs = [L::splat(0); GROUPS];
            for group in 0..GROUPS {
                highs[group] = vector(planes, plane(GROUP + (groups[group] ^ (value / GROUP))));
            }
            for low in 0..GROUP {
                let lows: L = vector(planes, plane(low ^ (value % GROUP)));
                for group in 0..GROUPS {
                    marks[group][low] = marks[group][low] | highs[group] & lows;
                }
            }
        }
        marks
    }
}

#[inline(always)]
pub(super) fn vector<L: Lanes>(bytes: &[u8], first: usize) -> L {
    let words: [u32; WIDTH] = bytemuck::pod_read_unaligned(&bytes[first..][..VECTOR_BYTES]);
    L::load(&words.map(u32::from_le))
}
