//! The levels of a search in hash sets.
//!
//! Idea: a small search has one set. A large one is divided by hash into shards, and goes in
//! rounds: the threads expand pieces of the level and sort what they find by shard, and then each
//! takes whole shards and adds to them. So nothing is locked, and no table doubles all at once.
//! Cost: a state's words and about six bytes more.

use std::ops::Range;

use bachet_core::Stop;

use super::set::{Set, hash};
use super::step::{Allowance, Step, for_each};

const SHARDS: usize = 64;
/// A level with more neighbours than this repays the shards, and so do more states in all.
const MOST_UNSHARDED_NEIGHBOURS: usize = 1 << 17;
const MOST_UNSHARDED_STATES: usize = 1 << 20;
/// About the words that one piece of a level is expanded into: alone, and in a round.
const LONE_PIECE_WORDS: usize = 1 << 11;
const PIECE_WORDS: usize = 1 << 15;
const PIECES_A_THREAD: usize = 4;
/// The pieces of a round take no more than one part in so many of the memory.
const ROUND_SHARE: u64 = 32;
/// Room is made ahead of need only within one part in so many of it.
const AMPLE_SHARE: u64 = 4;

pub(super) struct Hashed {
    words: usize,
    shards: Vec<Shard>,
    /// The neighbours of a state, as they were in the last piece.
    branching: usize,
    found: Vec<u64>,
}

struct Shard {
    set: Set,
    /// Where each level that is kept begins, and where the last one ends.
    bounds: Vec<usize>,
}

impl Shard {
    fn new(words: usize, is_one_of_many: bool) -> Self {
        Self { set: Set::new(words, is_one_of_many), bounds: vec![0] }
    }

    fn level(&self, level: usize) -> Range<usize> {
        self.bounds[level]..self.bounds[level + 1]
    }
}

/// A batch, and the same sorted by shard. Its room serves from round to round.
struct Sorted {
    unsorted: Vec<u64>,
    states: Vec<u64>,
    bounds: [usize; SHARDS + 1],
}

fn shard_of(hash: u64) -> usize {
    (hash >> (u64::BITS - SHARDS.ilog2())) as usize
}

impl Sorted {
    fn new() -> Self {
        Self { unsorted: Vec::new(), states: Vec::new(), bounds: [0; SHARDS + 1] }
    }

    fn sort(&mut self, words: usize) {
        match words {
            1 => self.sort_of_width(1),
            2 => self.sort_of_width(2),
            4 => self.sort_of_width(4),
            _ => self.sort_of_width(words),
        }
    }

    #[inline(always)]
    fn sort_of_width(&mut self, words: usize) {
        let Self { unsorted: batch, states, .. } = self;
        let shards: Vec<u8> =
            batch.chunks_exact(words).map(|state| shard_of(hash(state)) as u8).collect();
        let mut bounds = [0; SHARDS + 1];
        shards.iter().for_each(|&shard| bounds[usize::from(shard) + 1] += words);
        (0..SHARDS).for_each(|shard| bounds[shard + 1] += bounds[shard]);
        states.resize(batch.len().max(states.len()), 0);
        let mut ends = bounds;
        for (state, &shard) in batch.chunks_exact(words).zip(&shards) {
            let end = &mut ends[usize::from(shard)];
            states[*end..][..words].copy_from_slice(state);
            *end += words;
        }
        self.bounds = bounds;
    }

    fn of_shard(&self, shard: usize) -> &[u64] {
        &self.states[self.bounds[shard]..self.bounds[shard + 1]]
    }
}

impl Hashed {
    pub fn new(words: usize, sources: &[u64]) -> Result<Self, Stop> {
        let shards = vec![Shard::new(words, false)];
        let mut hashed = Self { words, shards, branching: 1, found: Vec::new() };
        hashed.shards[0].set.extend(sources, &Allowance::new(u64::MAX))?;
        hashed.close_level();
        Ok(hashed)
    }

    /// How many levels are kept.
    pub fn levels(&self) -> usize {
        self.shards[0].bounds.len() - 1
    }

    pub fn bytes(&self) -> u64 {
        let bytes =
            |shard: &Shard| shard.set.bytes() + size_of::<usize>() * shard.bounds.capacity();
        self.shards.iter().map(bytes).sum::<usize>() as u64
    }

    /// One of the levels that are kept, in batches.
    pub fn level(&self, level: usize) -> impl Iterator<Item = &[u64]> {
        self.shards.iter().map(move |shard| shard.set.states(shard.level(level)))
    }

    pub fn last_level(&self) -> impl Iterator<Item = &[u64]> {
        self.level(self.levels() - 1)
    }

    /// How many states the levels before this one have.
    pub fn states_before(&self, level: usize) -> usize {
        self.shards.iter().map(|shard| shard.bounds[level]).sum()
    }

    /// Which of the levels that are kept has the state. One that a stop left unfinished counts too.
    pub fn level_of(&self, state: &[u64]) -> Option<usize> {
        let hash = hash(state);
        let shard = &self.shards[shard_of(hash) % self.shards.len()];
        let place = shard.set.place_of(state, hash)?;
        Some(shard.bounds.partition_point(|&bound| bound <= place) - 1)
    }

    /// Adds the next level, unless it is empty, and gives its size.
    pub fn advance(&mut self, step: Step<'_>, expected: u64, memory: u64) -> Result<u64, Stop> {
        let last = self.levels() - 1;
        let held = self.states_before(last + 1);
        let neighbours = (held - self.states_before(last)).saturating_mul(self.branching);
        let is_large = neighbours > MOST_UNSHARDED_NEIGHBOURS
            || held > MOST_UNSHARDED_STATES && neighbours > LONE_PIECE_WORDS;
        if self.shards.len() == 1 && is_large && 3 * self.bytes() < memory {
            self.divide(step, memory)?;
        }
        if self.shards.len() == 1 {
            self.expand_alone(step, memory)?;
        } else {
            self.prepare(expected, step, memory)?;
            self.expand_in_rounds(step, memory)?;
        }
        let fresh = self.shards.iter().map(|shard| shard.set.len()).sum::<usize>() - held;
        if fresh > 0 {
            self.close_level();
        }
        Ok(fresh as u64)
    }

    /// Makes room for the states that are expected, if memory is ample, and so spares growing by
    /// steps.
    fn prepare(&mut self, expected: u64, step: Step<'_>, memory: u64) -> Result<(), Stop> {
        let bytes = expected.saturating_mul(8 * (self.words as u64 + 2));
        if self.bytes().saturating_add(bytes) > memory / AMPLE_SHARE {
            return Ok(());
        }
        let allowance = self.allowance(step, memory)?;
        let each = expected as usize / SHARDS;
        let reserve = |shard: &mut Shard| shard.set.reserve(each + each / 16, &allowance);
        for_each(self.shards.iter_mut().collect(), step.job, reserve).map(drop)
    }

    fn close_level(&mut self) {
        self.shards.iter_mut().for_each(|shard| shard.bounds.push(shard.set.len()));
    }

    fn allowance(&self, step: Step<'_>, memory: u64) -> Result<Allowance, Stop> {
        step.job.check()?;
        let left = memory.checked_sub(self.bytes() + step.space.bytes());
        left.map(Allowance::new).ok_or(Stop::Memory)
    }

    /// How many parents give about so many words.
    fn parents_for(&self, words: usize) -> usize {
        (words / (self.branching * self.words)).max(1)
    }

    fn expand_alone(&mut self, step: Step<'_>, memory: u64) -> Result<(), Stop> {
        let mut left = self.shards[0].level(self.levels() - 1);
        while !left.is_empty() {
            let allowance = self.allowance(step, memory)?;
            let parents = self.parents_for(LONE_PIECE_WORDS).min(left.len());
            let set = &mut self.shards[0].set;
            step.expand(set.states(left.start..left.start + parents), &mut self.found);
            set.extend(&self.found, &allowance)?;
            // A filter must not make it seem that a large piece is little work.
            self.branching = (self.found.len() / self.words).div_ceil(parents).max(2);
            left.start += parents;
        }
        Ok(())
    }

    fn expand_in_rounds(&mut self, step: Step<'_>, memory: u64) -> Result<(), Stop> {
        let words = self.words;
        let last = self.levels() - 1;
        let width = PIECES_A_THREAD * step.job.threads();
        let piece_words =
            (memory / ROUND_SHARE / 16 / width as u64).min(PIECE_WORDS as u64) as usize;
        let mut left: Vec<(usize, Range<usize>)> =
            self.shards.iter().map(|shard| shard.level(last)).enumerate().collect();
        left.retain(|(_, places)| !places.is_empty());
        let mut buffers = Vec::new();
        while !left.is_empty() {
            let allowance = self.allowance(step, memory)?;
            allowance.take(16 * width * piece_words)?;
            let size = self.parents_for(piece_words);
            let mut pieces = Vec::new();
            let mut parents = 0;
            while parents < width * size
                && let Some((shard, places)) = left.pop()
            {
                let end = places.end.min(places.start + size);
                pieces.push(self.shards[shard].set.states(places.start..end));
                parents += end - places.start;
                left.extend((end < places.end).then_some((shard, end..places.end)));
            }
            buffers.resize_with(buffers.len().max(pieces.len()), Sorted::new);
            let round = &mut buffers[..pieces.len()];
            for_each(
                pieces.into_iter().zip(&mut *round).collect(),
                step.job,
                |(piece, sorted)| {
                    step.expand(piece, &mut sorted.unsorted);
                    sorted.sort(words);
                    Ok(())
                },
            )?;
            let found: usize = round.iter().map(|sorted| sorted.unsorted.len() / words).sum();
            self.branching = found.div_ceil(parents).max(2);
            absorb(&mut self.shards, round, step, &allowance)?;
        }
        Ok(())
    }

    /// Deals the one set out to the shards, level by level.
    fn divide(&mut self, step: Step<'_>, memory: u64) -> Result<(), Stop> {
        let allowance = self.allowance(step, memory)?;
        let mut shards: Vec<Shard> = (0..SHARDS).map(|_| Shard::new(self.words, true)).collect();
        let mut sorted = Sorted::new();
        for level in 0..self.levels() {
            for batch in self.level(level).flat_map(|all| all.chunks(PIECE_WORDS * self.words)) {
                batch.clone_into(&mut sorted.unsorted);
                sorted.sort(self.words);
                for (index, shard) in shards.iter_mut().enumerate() {
                    shard.set.extend(sorted.of_shard(index), &allowance)?;
                }
                step.job.check()?;
            }
            shards.iter_mut().for_each(|shard| shard.bounds.push(shard.set.len()));
        }
        self.shards = shards;
        Ok(())
    }

    /// Forgets the first so many levels.
    pub fn drop_levels(&mut self, levels: usize, step: Step<'_>) -> Result<(), Stop> {
        let drop_from = |shard: &mut Shard| {
            step.job.check()?;
            let states = shard.bounds[levels];
            // The bounds keep their number until every shard is done, in case of a stop.
            shard.bounds.iter_mut().for_each(|bound| *bound = bound.saturating_sub(states));
            shard.set.drop_first(states)
        };
        for_each(self.shards.iter_mut().collect(), step.job, drop_from)?;
        self.shards.iter_mut().for_each(|shard| drop(shard.bounds.drain(..levels)));
        Ok(())
    }
}

fn absorb(
    shards: &mut [Shard],
    round: &[Sorted],
    step: Step<'_>,
    allowance: &Allowance,
) -> Result<(), Stop> {
    let add = |(index, shard): (usize, &mut Shard)| {
        step.job.check()?;
        round.iter().try_for_each(|sorted| shard.set.extend(sorted.of_shard(index), allowance))
    };
    for_each(shards.iter_mut().enumerate().collect(), step.job, add).map(drop)
}
