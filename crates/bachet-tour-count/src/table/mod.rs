//! Keys with counts that fit in a word, and the step from one such table to the next.

mod groups;
mod snapshot;

use bachet_core::simd::prefetch;
use bachet_core::{Job, Stop};
pub use groups::{Groups, SMALL_PART, advance_far, advance_through};
pub use snapshot::Snapshot;

use crate::frontier::{Key, Step, degree};

/// The keys that are followed before their successors are entered.
const BATCH: usize = 32;

#[derive(Clone, Copy)]
#[repr(C, packed(8))]
pub struct Entry<K> {
    pub key: K,
    pub ways: u64,
}

pub type Table<K> = Vec<Entry<K>>;

/// Why there is no table.
#[derive(Clone, Copy)]
pub enum Setback {
    Stopped(Stop),
    /// It would not fit in the room that it was given.
    Full,
    /// A count has passed 2⁶⁴.
    Overflow,
}

impl From<Stop> for Setback {
    fn from(reason: Stop) -> Self {
        Self::Stopped(reason)
    }
}

pub fn bytes<K>(table: &[Entry<K>]) -> u64 {
    size_of_val(table) as u64
}

/// The degrees in some slots, as the digits of a number in base 3, the first being the highest.
#[inline(always)]
fn class<K: Key>(key: K, slots: &[u8]) -> usize {
    slots.iter().fold(0, |class, &slot| 3 * class + usize::from(degree(key.get(slot))))
}

/// Merges equal keys. It holds the place, plus 1, of each key in the table that is being made.
#[derive(Default)]
pub struct Index(Vec<u32>);

impl Index {
    /// The table after a step, unless that would take over `room` bytes with its index.
    pub fn advance<K: Key>(
        &mut self,
        table: &[Entry<K>],
        step: &Step,
        room: u64,
        job: &Job,
    ) -> Result<Table<K>, Setback> {
        let most = (room / (size_of::<Entry<K>>() as u64 + 24)).min(1 << 30) as usize;
        let mut next: Table<K> = Vec::with_capacity(most.min(3 * table.len()));
        self.rebuild(&next, next.capacity());
        let mut waiting = Vec::new();
        for (number, batch) in table.chunks(BATCH).enumerate() {
            if number % 128 == 1 {
                job.check()?;
            }
            let fits = job.simd().run(
                #[inline(always)]
                || {
                    self.follow(batch, step, &mut waiting);
                    self.enter(&waiting, &mut next)
                },
            );
            if !fits {
                return Err(Setback::Overflow);
            }
            if next.len() > most {
                return Err(Setback::Full);
            }
        }
        Ok(next)
    }

    /// Lists the keys that follow some others, and asks the memory for their places meanwhile.
    #[inline(always)]
    fn follow<K: Key>(&self, batch: &[Entry<K>], step: &Step, waiting: &mut Table<K>) {
        waiting.clear();
        for &Entry { key, ways } in batch {
            step.follow(
                key,
                #[inline(always)]
                |key, _| {
                    prefetch(self.0.as_ptr().wrapping_add(self.home(key)));
                    waiting.push(Entry { key, ways });
                },
            );
        }
    }

    /// Adds some keys. False means that a count has overflowed.
    #[inline(always)]
    fn enter<K: Key>(&mut self, waiting: &[Entry<K>], next: &mut Table<K>) -> bool {
        let mut fits = true;
        'keys: for &Entry { key, ways } in waiting {
            let mut at = self.home(key);
            while let Some(place) = self.0[at].checked_sub(1) {
                let entry = &mut next[place as usize];
                if { entry.key } == key {
                    entry.ways = entry.ways.wrapping_add(ways);
                    fits &= entry.ways >= ways;
                    continue 'keys;
                }
                at = (at + 1) & (self.0.len() - 1);
            }
            next.push(Entry { key, ways });
            self.0[at] = next.len() as u32;
            if 2 * next.len() > self.0.len() {
                self.rebuild(next, next.len());
            }
        }
        fits
    }

    #[inline(always)]
    fn home<K: Key>(&self, key: K) -> usize {
        (((key.scatter() >> 32) * self.0.len() as u64) >> 32) as usize
    }

    /// Indexes a table, with room for so many `keys`.
    #[inline(never)]
    fn rebuild<K: Key>(&mut self, table: &[Entry<K>], keys: usize) {
        let length = (3 * keys).next_power_of_two().max(16);
        self.0.clear();
        self.0.shrink_to(length.max(1 << 14));
        self.0.resize(length, 0);
        for (place, entry) in (1..).zip(table) {
            let mut at = self.home(entry.key);
            while self.0[at] != 0 {
                at = (at + 1) & (length - 1);
            }
            self.0[at] = place;
        }
    }
}
