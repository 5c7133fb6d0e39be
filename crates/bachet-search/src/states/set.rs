//! A hash set of packed states that keeps them in the order of their coming.
//!
//! Idea: the states lie in one list, so a level is a range of it. The table has 32 bits a slot: the
//! place in the list, and in the bits that it leaves over, a part of the hash.

use std::ops::Range;

use bachet_core::simd::prefetch;
use bachet_core::{Stop, heap};

use super::step::Allowance;

const FEWEST_SLOTS: usize = 64;
/// A table of fewer slots than this stays in the processor's cache, and is kept emptier.
const CACHED_SLOTS: usize = 1 << 18;
/// So many loads from memory are begun together.
const IN_FLIGHT: usize = 32;

/// Its top bits pick a shard, its low bits a slot, and those between tell states apart in a slot.
#[inline(always)]
pub(super) fn hash(state: &[u64]) -> u64 {
    state.iter().fold(0x243f_6a88_85a3_08d3, |hash, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product ^ product >> 64) as u64
    })
}

#[inline(always)]
fn tag(hash: u64, mask: usize) -> u32 {
    (hash >> 26) as u32 & !(mask as u32)
}

pub(super) struct Set {
    words: usize,
    states: Vec<u64>,
    /// Each is 0, or a tag and a place from 1.
    slots: Vec<u32>,
    len: usize,
    /// Whether it is one of many, which together are far larger than the processor's cache.
    is_shard: bool,
}

impl Set {
    pub fn new(words: usize, is_shard: bool) -> Self {
        Self { words, states: Vec::new(), slots: vec![0; FEWEST_SLOTS], len: 0, is_shard }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        size_of::<u64>() * self.states.capacity() + size_of_val(&self.slots[..])
    }

    pub fn states(&self, places: Range<usize>) -> &[u64] {
        &self.states[places.start * self.words..places.end * self.words]
    }

    pub fn place_of(&self, state: &[u64], hash: u64) -> Option<usize> {
        self.probe(state, hash).ok()
    }

    /// The state's place, or else the slot for it.
    #[inline(always)]
    fn probe(&self, state: &[u64], hash: u64) -> Result<usize, usize> {
        let mask = self.slots.len() - 1;
        let mut slot = hash as usize & mask;
        while self.slots[slot] != 0 {
            let place = (self.slots[slot] ^ tag(hash, mask)) as usize - 1;
            if place < mask {
                let known = &self.states[place * state.len()..][..state.len()];
                if known.iter().zip(state).fold(0, |differ, (a, b)| differ | a ^ b) == 0 {
                    return Ok(place);
                }
            }
            slot = (slot + 1) & mask;
        }
        Err(slot)
    }

    /// Makes room for so many more states.
    pub fn reserve(&mut self, states: usize, allowance: &Allowance) -> Result<(), Stop> {
        allowance.reserve(&mut self.states, states * self.words)?;
        let slots = self.slots_for(self.len + states);
        if slots > self.slots.len() {
            u32::try_from(slots).map_err(|_| Stop::Memory)?;
            allowance.take(size_of::<u32>() * (slots - self.slots.len()))?;
            self.index(slots)?;
        }
        Ok(())
    }

    /// Adds the states of a batch that are new.
    pub fn extend(&mut self, batch: &[u64], allowance: &Allowance) -> Result<(), Stop> {
        self.reserve(batch.len() / self.words, allowance)?;
        // The usual widths get loops of their own.
        match self.words {
            1 => self.insert_each(batch, 1),
            2 => self.insert_each(batch, 2),
            4 => self.insert_each(batch, 4),
            words => self.insert_each(batch, words),
        }
        Ok(())
    }

    fn slots_for(&self, states: usize) -> usize {
        let roomy = if self.is_shard { 0 } else { (4 * states).min(CACHED_SLOTS) };
        roomy.max(states + states / 3 + 2).next_power_of_two().max(FEWEST_SLOTS)
    }

    #[inline(always)]
    fn insert_each(&mut self, batch: &[u64], words: usize) {
        let mask = self.slots.len() - 1;
        for flight in batch.chunks(IN_FLIGHT * words) {
            if self.is_shard {
                self.prefetch(flight, words);
            }
            for state in flight.chunks_exact(words) {
                let hash = hash(state);
                if let Err(slot) = self.probe(state, hash) {
                    self.len += 1;
                    self.slots[slot] = tag(hash, mask) | self.len as u32;
                    self.states.extend_from_slice(state);
                }
            }
        }
    }

    /// Loads the first slot of each state, and then the state to which that slot may lead.
    #[inline(always)]
    fn prefetch(&self, flight: &[u64], words: usize) {
        let mask = self.slots.len() - 1;
        let mut hashes = [0; IN_FLIGHT];
        for (hashed, state) in hashes.iter_mut().zip(flight.chunks_exact(words)) {
            *hashed = hash(state);
            prefetch(&raw const self.slots[*hashed as usize & mask]);
        }
        for &hash in &hashes[..flight.len() / words] {
            let entry = (self.slots[hash as usize & mask] ^ tag(hash, mask)) as usize;
            let place = if entry <= mask { entry.saturating_sub(1) } else { 0 };
            prefetch(self.states.as_ptr().wrapping_add(place * words));
        }
    }

    /// Makes the table anew.
    fn index(&mut self, slots: usize) -> Result<(), Stop> {
        self.slots = Vec::new();
        let mut table = Vec::new();
        if let Err(reason) = heap::refusable(|| table.try_reserve_exact(slots)) {
            // The levels can still be read.
            self.slots = vec![0];
            return Err(reason);
        }
        table.resize(slots, 0);
        let mask = slots - 1;
        for (place, state) in (1..).zip(self.states.chunks_exact(self.words)) {
            let hash = hash(state);
            let mut slot = hash as usize & mask;
            while table[slot] != 0 {
                slot = (slot + 1) & mask;
            }
            table[slot] = tag(hash, mask) | place;
        }
        self.slots = table;
        Ok(())
    }

    /// Forgets the first so many states. Their room is kept for those to come.
    pub fn drop_first(&mut self, states: usize) -> Result<(), Stop> {
        self.states.drain(..states * self.words);
        self.len -= states;
        self.index(self.slots.len())
    }
}
