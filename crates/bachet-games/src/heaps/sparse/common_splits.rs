//! Shows that a value is an option of a block of heaps at once, before any of them is valued.
//!
//! Idea: keep a bit map of the heaps that have some frequent value v. If heap i has the value
//! x xor v, then that map, shifted by i, marks totals that split into a sum of value x. A few
//! hundred such shifts usually mark nearly every heap of the block, at a fraction of a step for each.
//!
//! Invariant: a mark is a real split. A heap that gets none is left in doubt, and nothing follows.

use bachet_core::simd::{Lanes, WIDTH};

use super::rare_splits::vector;
use super::{BLOCK, Marks, NEAR};
use crate::heaps::code::MOST_DIGITS;

/// A batch takes up to so many heaps for each of so many maps.
const DEPTH: usize = 4;
const TIER: usize = 16;
/// No map is shifted by a larger heap, and so the maps need reach no farther back.
const MOST_SHIFT: usize = 1 << 18;
/// An offset, and its share of a batch that is partly filled.
const BYTES_PER_SHIFT: usize = 12;

/// How hard it is worth trying.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub maps: usize,
    /// The most shifts for one value.
    pub shifts: usize,
    /// With so few heaps left in doubt, scans cost less than more shifts.
    pub few: u32,
}

impl Effort {
    /// Gives a quarter of the `room` to maps of `stride` bytes, and a quarter to the shifts of the values.
    fn within(self, room: usize, stride: usize, values: usize) -> Self {
        let shifts = self.shifts.min(room / 4 / (BYTES_PER_SHIFT * values.max(1)));
        Self { maps: self.maps.min(room / 4 / stride), shifts, ..self }
    }
}

/// Shifts by heaps that leave one remainder on division by 8.
struct Batch {
    remainder: usize,
    /// Each as the byte in the maps that stands for a total at the origin, which may be before the first.
    offsets: Box<[isize]>,
}

/// What the batches are chosen from.
struct Shifts<'a> {
    /// The value of each map.
    frequent: &'a [usize],
    /// For each value and remainder: the first heaps that have it.
    places: &'a [[Vec<usize>; 8]],
    stride: usize,
    most: usize,
}

impl Shifts<'_> {
    /// A value often keeps to some classes of heaps, so many maps do better than many heaps for one.
    fn batches(&self, value: usize) -> Vec<Batch> {
        let mut batches = Vec::new();
        let mut shifts = 0;
        for round in 0.. {
            let before = shifts;
            for (tier, maps) in self.frequent.chunks(TIER).enumerate() {
                for remainder in 0..8 {
                    let mut offsets = Vec::with_capacity(DEPTH * TIER);
                    for (map, frequent) in (tier * TIER..).zip(maps) {
                        let own = self.places[value ^ frequent][remainder].chunks(DEPTH).nth(round);
                        let offset =
                            |heap: &usize| (map * self.stride) as isize - (heap / 8) as isize;
                        offsets.extend(own.unwrap_or_default().iter().map(offset));
                    }
                    shifts += offsets.len();
                    if !offsets.is_empty() {
                        batches.push(Batch { remainder, offsets: offsets.as_slice().into() });
                    }
                    if shifts >= self.most {
                        return batches;
                    }
                }
            }
            if shifts == before {
                break;
            }
        }
        batches
    }
}

pub(super) struct CommonSplits {
    /// For each frequent value, `stride` bytes with a bit for every heap that has it.
    maps: Vec<u8>,
    stride: usize,
    /// For each value: its map, if it has one.
    map_of: Vec<Option<u16>>,
    /// For each value that is to be shown, the best first.
    batches: Vec<Vec<Batch>>,
    batch_bytes: usize,
    /// The heap of the first bit, and how many bits are known.
    origin: usize,
    known: usize,
    /// For each value: the heaps that may be left in doubt. Few heaps ever ask for a high one.
    few: Vec<u32>,
}

impl CommonSplits {
    /// It serves up to `last_heap`. `counts` says how often each value has come lately, and `wanted`
    /// which are to be shown.
    pub fn new(
        values: &[u16],
        counts: &[usize],
        wanted: &[bool],
        effort: Effort,
        last_heap: usize,
        room: usize,
    ) -> Self {
        let origin = values.len().saturating_sub(MOST_SHIFT + MOST_DIGITS + 8);
        let stride = (((last_heap - origin) / 8 + 2 * size_of::<Marks>()).div_ceil(64) | 1) * 64;
        let effort = effort.within(room, stride, wanted.iter().filter(|&&it| it).count());
        let mut frequent: Vec<usize> =
            (0..counts.len()).filter(|&value| counts[value] > 0).collect();
        frequent.sort_by_key(|&value| std::cmp::Reverse(counts[value]));
        frequent.truncate(effort.maps);
        let mut map_of = vec![None; counts.len()];
        (0..).zip(&frequent).for_each(|(map, &value)| map_of[value] = Some(map));
        // Each place is the smaller part of its splits, whatever is taken, so the two are never equal.
        let mut places = vec![[const { Vec::new() }; 8]; counts.len()];
        for (heap, &value) in values[..MOST_SHIFT.min(values.len() / 2 - MOST_DIGITS)]
            .iter()
            .enumerate()
            .skip(NEAR + 1)
        {
            let places = &mut places[usize::from(value)][heap % 8];
            places.extend((places.len() < effort.shifts / 8).then_some(heap));
        }
        let shifts = Shifts { frequent: &frequent, places: &places, stride, most: effort.shifts };
        let batches = |(value, &is_wanted): (usize, &bool)| {
            if is_wanted { shifts.batches(value) } else { Vec::new() }
        };
        let batches: Vec<Vec<Batch>> = wanted.iter().enumerate().map(batches).collect();
        let bytes = |batch: &Batch| size_of::<Batch>() + size_of_val(&*batch.offsets);
        let all: usize = counts.iter().sum();
        let mut higher = all;
        let few = |count: &usize| {
            higher -= count;
            (effort.few as usize * all / higher.max(1)).min(BLOCK) as u32
        };
        let few = counts.iter().map(few).collect();
        // Heap 0 is no part of a split.
        let mut splits = Self {
            maps: vec![0; frequent.len() * stride],
            stride,
            map_of,
            batch_bytes: batches.iter().flatten().map(bytes).sum(),
            batches,
            origin,
            known: 1,
            few,
        };
        splits.index(&values[origin + 1..]);
        splits
    }

    pub fn bytes(&self) -> usize {
        self.maps.len() + self.batch_bytes
    }

    /// Takes in the next heaps.
    pub fn index(&mut self, values: &[u16]) {
        for (bit, &value) in (self.known..).zip(values) {
            if let Some(map) = self.map_of[usize::from(value)] {
                self.maps[usize::from(map) * self.stride + bit / 8] |= 1 << (bit % 8);
            }
        }
        self.known += values.len();
    }

    /// Clears the `open` heaps of the block from `start` for which a split of this value is found.
    #[inline(always)]
    pub fn show<L: Lanes>(&self, value: u16, open: &mut Marks, start: usize, takes: &[usize]) {
        let Some(last) = self.maps.len().checked_sub(size_of::<Marks>()) else { return };
        for (number, Batch { remainder, offsets }) in
            self.batches[usize::from(value)].iter().enumerate()
        {
            if open.iter().map(|word| word.count_ones()).sum::<u32>()
                <= self.few[usize::from(value)]
            {
                return;
            }
            let first =
                start - self.origin - takes[(number + number / 8) % takes.len()] - remainder;
            let mut marks = [L::splat(0); 2];
            for &offset in offsets {
                let bits = &self.maps[(first / 8).wrapping_add_signed(offset).min(last)..]
                    [..size_of::<Marks>()];
                marks = [marks[0] | vector(bits, 0), marks[1] | vector(bits, 4 * WIDTH)];
            }
            let shift = (first % 8) as u32;
            let words = [marks[0].numbers(), marks[1].numbers(), [0; WIDTH]];
            for (half, open) in open.as_chunks_mut().0.iter_mut().enumerate() {
                let next: L = vector(bytemuck::bytes_of(&words), 4 * (half * WIDTH + 1));
                *open = L::load(open)
                    .without(marks[half].down(shift) | next.up(1).up(31 - shift))
                    .numbers();
            }
        }
    }
}
