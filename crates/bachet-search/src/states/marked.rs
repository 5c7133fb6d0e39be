//! The states of a search in a bitmap, each at its rank.
//!
//! Idea: threads mark the neighbours of the last level at once, by atomic operations. That level is
//! a list while that is the smaller. Then it is a bitmap too: the difference that a step makes.
//! Cost: a bit a rank, or three; a cache miss for each move.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bachet_core::pages::Pages;
use bachet_core::{Job, Stop, heap};

use super::Ranks;
use super::step::{Allowance, Step, for_each};

/// A thread takes so many states of a list at a time, or so many words of a bitmap.
const PART: usize = 1 << 12;
const PART_OF_BITS: usize = 1 << 9;
/// So many states are expanded together.
const BATCH: usize = 1 << 8;

pub(super) struct Marked<'a> {
    ranks: &'a dyn Ranks,
    words: usize,
    seen: Pages,
    level: Level,
}

enum Level {
    Listed(Vec<u64>),
    Bits(Pages),
}

/// The word and the bit of a rank.
#[inline(always)]
fn locate(rank: u64) -> (usize, u64) {
    ((rank / 64) as usize, 1 << (rank % 64))
}

pub(super) fn bitmap_bytes(ranks: &dyn Ranks) -> u64 {
    ranks.count().div_ceil(64) * 8
}

fn bitmap(ranks: &dyn Ranks) -> Result<Pages, Stop> {
    Pages::zeroed(usize::try_from(bitmap_bytes(ranks)).map_err(|_| Stop::Memory)?)
}

/// What a thread keeps from batch to batch.
#[derive(Default)]
struct Scratch {
    found: Vec<u64>,
    ranks: Vec<u64>,
    unseen: Vec<u32>,
}

impl<'a> Marked<'a> {
    /// Marks the batches that were `seen`, which hold those of the last `level`.
    pub fn new<'b>(
        ranks: &'a dyn Ranks,
        words: usize,
        seen: impl Iterator<Item = &'b [u64]>,
        level: Vec<u64>,
        job: &Job,
    ) -> Result<Self, Stop> {
        let mut bits = bitmap(ranks)?;
        let marks = bits.atomic_words();
        let parts = seen.flat_map(|batch| batch.chunks(PART * words)).collect();
        for_each(parts, job, |part| {
            let mut numbers = Vec::new();
            ranks.rank(part, &mut numbers);
            for (word, bit) in numbers.into_iter().map(locate) {
                marks[word].fetch_or(bit, Relaxed);
            }
            job.check()
        })?;
        Ok(Self { ranks, words, seen: bits, level: Level::Listed(level) })
    }

    pub fn bytes(&self) -> u64 {
        let level = match &self.level {
            Level::Listed(states) => size_of::<u64>() * states.capacity(),
            Level::Bits(bits) => bits.len(),
        };
        (self.seen.len() + level) as u64
    }

    /// Appends those states of a batch that it has met.
    pub fn known(&self, batch: &[u64], known: &mut Vec<u64>) {
        let mut ranks = Vec::new();
        self.ranks.rank(batch, &mut ranks);
        let seen = self.seen.words();
        for (state, (word, bit)) in
            batch.chunks_exact(self.words).zip(ranks.into_iter().map(locate))
        {
            if seen[word] & bit != 0 {
                known.extend_from_slice(state);
            }
        }
    }

    /// The last level is in so many parts.
    pub fn parts(&self) -> usize {
        self.level.parts(self.words)
    }

    pub fn with_part<T>(&self, part: usize, work: impl FnOnce(&[u64]) -> T) -> T {
        self.level.with_part(part, self.ranks, self.words, work)
    }

    /// Whether the last level is in the order of the ranks.
    pub fn is_in_order(&self) -> bool {
        matches!(self.level, Level::Bits(_))
    }

    /// Goes on to the next level, unless it is empty, and gives its size.
    pub fn advance(&mut self, step: Step<'_>, expected: u64, memory: u64) -> Result<u64, Stop> {
        let left = memory.checked_sub(self.bytes()).ok_or(Stop::Memory)?;
        let bytes = self.seen.len() as u64;
        // A list is held twice while its parts are joined.
        let listed_bytes = 2 * (size_of::<u64>() * self.words) as u64 * expected;
        let is_bitmap = bytes <= left && listed_bytes > bytes.min(left / 2);
        let (level, fresh) =
            if is_bitmap { self.next_as_bitmap(step)? } else { self.next_as_list(step, left)? };
        if fresh > 0 {
            self.level = level;
        }
        Ok(fresh)
    }

    fn next_as_list(&mut self, step: Step<'_>, memory: u64) -> Result<(Level, u64), Stop> {
        let lists = self.mark(step, Some(&Allowance::new(memory / 2)))?;
        let fresh: u64 = lists.iter().map(|(fresh, _)| fresh).sum();
        let mut states = Vec::new();
        heap::refusable(|| states.try_reserve_exact(fresh as usize * self.words))?;
        lists.into_iter().for_each(|(_, list)| states.extend(list));
        Ok((Level::Listed(states), fresh))
    }

    fn next_as_bitmap(&mut self, step: Step<'_>) -> Result<(Level, u64), Stop> {
        let mut bits = bitmap(self.ranks)?;
        self.toggle_seen_in(&mut bits, step.job)?;
        let fresh = self.mark(step, None)?.iter().map(|(fresh, _)| fresh).sum();
        self.toggle_seen_in(&mut bits, step.job)?;
        Ok((Level::Bits(bits), fresh))
    }

    fn toggle_seen_in(&self, bits: &mut Pages, job: &Job) -> Result<(), Stop> {
        const WORDS: usize = 1 << 18;
        let parts = bits.words_mut().chunks_mut(WORDS).zip(self.seen.words().chunks(WORDS));
        let toggle = |(bits, seen): (&mut [u64], &[u64])| {
            bits.iter_mut().zip(seen).for_each(|(bits, seen)| *bits ^= seen);
            job.check()
        };
        for_each(parts.collect(), job, toggle).map(drop)
    }

    /// Marks the neighbours of the level. Gives for each part how many are new, and lists them if
    /// there is an allowance for that.
    fn mark(
        &mut self,
        step: Step<'_>,
        allowance: Option<&Allowance>,
    ) -> Result<Vec<(u64, Vec<u64>)>, Stop> {
        let Self { ranks, words, ref level, ref mut seen } = *self;
        let seen = seen.atomic_words();
        let mark_part = |parents: &[u64]| {
            let mut scratch = Scratch::default();
            let mut fresh = 0;
            let mut list = Vec::new();
            for batch in parents.chunks(BATCH * words) {
                step.job.check()?;
                step.expand(batch, &mut scratch.found);
                scratch.mark(ranks, seen);
                fresh += scratch.unseen.len() as u64;
                let Some(allowance) = allowance else { continue };
                allowance.reserve(&mut list, scratch.unseen.len() * words)?;
                let places = scratch.unseen.iter().map(|&place| place as usize);
                match words {
                    1 => list.extend(places.map(|place| scratch.found[place])),
                    _ => list.extend(places.flat_map(|at| &scratch.found[at * words..][..words])),
                }
            }
            Ok((fresh, list))
        };
        let parts = (0..level.parts(words)).collect();
        for_each(parts, step.job, |part| level.with_part(part, ranks, words, mark_part))
    }
}

impl Scratch {
    /// Marks what was found, and leaves in `unseen` the places of those that were not marked
    /// before.
    fn mark(&mut self, ranks: &dyn Ranks, seen: &[AtomicU64]) {
        self.ranks.clear();
        ranks.rank(&self.found, &mut self.ranks);
        // No branch depends on the bitmap here, so many of its reads are in flight at once.
        self.unseen.resize(self.ranks.len(), 0);
        let mut kept = 0;
        for (place, &rank) in (0..).zip(&self.ranks) {
            let (word, bit) = locate(rank);
            self.unseen[kept] = place;
            kept += usize::from(seen[word].load(Relaxed) & bit == 0);
        }
        let mut won = 0;
        for at in 0..kept {
            let place = self.unseen[at];
            let (word, bit) = locate(self.ranks[place as usize]);
            self.unseen[won] = place;
            won += usize::from(seen[word].fetch_or(bit, Relaxed) & bit == 0);
        }
        self.unseen.truncate(won);
    }
}

impl Level {
    fn parts(&self, words: usize) -> usize {
        match self {
            Self::Listed(states) => states.len().div_ceil(PART * words),
            Self::Bits(bits) => bits.words().len().div_ceil(PART_OF_BITS),
        }
    }

    fn with_part<T>(
        &self,
        part: usize,
        ranks: &dyn Ranks,
        words: usize,
        work: impl FnOnce(&[u64]) -> T,
    ) -> T {
        let bits = match self {
            Self::Listed(states) => {
                return work(states.chunks(PART * words).nth(part).unwrap_or_default());
            }
            Self::Bits(bits) => bits.words(),
        };
        let mut numbers = Vec::new();
        for (index, &word) in bits.iter().enumerate().skip(part * PART_OF_BITS).take(PART_OF_BITS) {
            let mut rest = word;
            while rest != 0 {
                numbers.push(64 * index as u64 + u64::from(rest.trailing_zeros()));
                rest &= rest - 1;
            }
        }
        let mut states = Vec::new();
        ranks.unrank(&numbers, &mut states);
        work(&states)
    }
}
