//! Breadth-first search from some sources, a level at a time.
//!
//! Idea: states are in hash sets while they are few beside their ranks, and then in a bitmap. Where
//! moves can be undone, a neighbour that is not new is in the last two levels, so the others are
//! dropped once they take a part of the memory.
//! Invariant: the last level can be read whatever happens. After a stop nothing else can.
//! Paper: Korf, Zhang, Thayer and Hohwald, "Frontier search", Journal of the ACM 52 (2005).

use bachet_core::{Job, Stop};

use super::hashed::Hashed;
use super::marked::{Marked, bitmap_bytes};
use super::step::{Filter, Step, for_each};
use super::{Space, State, Way};

/// A hash set of no more states than this is quicker than setting up a bitmap.
const FEW_STATES: u64 = 4096;
/// The bitmap repays once it has fewer bytes than this for each state that was met.
const BITMAP_BYTES_A_STATE: u64 = 256;
/// Old levels are dropped once the sets take one part in so many of the memory.
const KEPT_SHARE: u64 = 16;
/// A thread looks at so many states at a time.
const PART: usize = 1 << 13;

/// The states within some distance of the sources.
pub struct Levels<'a> {
    space: &'a dyn Space,
    way: Way,
    store: Store<'a>,
    depth: u64,
    /// The sizes of the level before the last, and of the last.
    sizes: [u64; 2],
    visited: u64,
    keeps_all: bool,
}

enum Store<'a> {
    Hashed(Hashed),
    Marked(Marked<'a>),
}

impl<'a> Levels<'a> {
    /// The sources alone: a batch of at least one state.
    pub fn new(space: &'a dyn Space, way: Way, sources: &[u64]) -> Result<Self, Stop> {
        let hashed = Hashed::new(space.words(), sources)?;
        let visited = hashed.states_before(1) as u64;
        let store = Store::Hashed(hashed);
        Ok(Self { space, way, store, depth: 0, sizes: [visited; 2], visited, keeps_all: false })
    }

    /// It will know the depth of every state that it meets, or else run out of memory.
    #[must_use]
    pub fn keeping_all(self) -> Self {
        Self { keeps_all: true, ..self }
    }

    /// The distance of the last level.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// How many states the last level has. It is never empty.
    pub fn size(&self) -> u64 {
        self.sizes[1]
    }

    /// How many the next will have, if the levels go on growing as they did.
    pub fn expected_size(&self) -> u64 {
        let [before, last] = self.sizes.map(|size| size as f64);
        (last * last / before) as u64
    }

    /// How many states it has met.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        match &self.store {
            Store::Hashed(hashed) => hashed.bytes(),
            Store::Marked(marked) => marked.bytes(),
        }
    }

    /// Goes one move deeper within so many bytes. If nothing is there, it stays and gives false.
    pub fn advance(&mut self, memory: u64, job: &Job) -> Result<bool, Stop> {
        self.advance_through(None, memory, job)
    }

    pub(super) fn advance_through(
        &mut self,
        filter: Option<Filter<'_>>,
        memory: u64,
        job: &Job,
    ) -> Result<bool, Stop> {
        let step = Step { space: self.space, way: self.way, filter, job };
        if !self.keeps_all {
            self.make_room(step, memory)?;
        }
        let expected = self.expected_size();
        let fresh = match &mut self.store {
            Store::Hashed(hashed) => hashed.advance(step, expected, memory)?,
            Store::Marked(marked) => marked.advance(step, expected, memory)?,
        };
        if fresh > 0 {
            self.depth += 1;
            self.sizes = [self.sizes[1], fresh];
            self.visited += fresh;
        }
        Ok(fresh > 0)
    }

    fn make_room(&mut self, step: Step<'_>, memory: u64) -> Result<(), Stop> {
        let coming = self.visited + self.expected_size();
        let Store::Hashed(hashed) = &mut self.store else { return Ok(()) };
        let ranks = self.space.ranks().filter(|&ranks| {
            let bytes = bitmap_bytes(ranks);
            let repays = self.visited > FEW_STATES && coming > bytes / BITMAP_BYTES_A_STATE;
            repays && self.depth > 0 && bytes.saturating_add(2 * hashed.bytes()) <= memory
        });
        if let Some(ranks) = ranks {
            let seen = (0..hashed.levels()).flat_map(|level| hashed.level(level));
            let level = hashed.last_level().flatten().copied().collect();
            let marked = Marked::new(ranks, self.space.words(), seen, level, step.job)?;
            self.store = Store::Marked(marked);
            return Ok(());
        }
        // Dropping costs a pass over what is kept, so it waits until there is something to gain.
        let old = hashed.levels().saturating_sub(2);
        let repays = 8 * hashed.states_before(old) as u64 >= self.sizes[0] + self.sizes[1];
        if self.space.is_reversible() && repays && hashed.bytes() > memory / KEPT_SHARE {
            hashed.drop_levels(old, step)?;
        }
        Ok(())
    }

    /// Does some work on each of the batches that make up the last level.
    pub fn scan<T: Send>(
        &self,
        job: &Job,
        work: impl Fn(&[u64]) -> T + Sync,
    ) -> Result<Vec<T>, Stop> {
        let checked = |batch: &[u64]| job.check().map(|()| work(batch));
        match &self.store {
            Store::Hashed(hashed) => {
                let words = PART * self.space.words();
                for_each(
                    hashed.last_level().flat_map(|it| it.chunks(words)).collect(),
                    job,
                    checked,
                )
            }
            Store::Marked(marked) => {
                for_each((0..marked.parts()).collect(), job, |part| marked.with_part(part, checked))
            }
        }
    }

    /// The states of the last level that pass a test, as a batch.
    pub fn select(
        &self,
        test: impl Fn(&[u64]) -> bool + Sync,
        job: &Job,
    ) -> Result<Vec<u64>, Stop> {
        let words = self.space.words();
        let select = |batch: &[u64]| -> Vec<u64> {
            batch.chunks_exact(words).filter(|state| test(state)).flatten().copied().collect()
        };
        Ok(self.scan(job, select)?.concat())
    }

    /// Up to so many states of the last level, which don't depend on the threads.
    pub fn examples(&self, most: usize) -> Vec<State> {
        let mut least: Vec<State> = Vec::new();
        let mut offer = |batch: &[u64]| {
            for state in batch.chunks_exact(self.space.words()) {
                if least.len() < most || least.last().is_some_and(|last| state < &last[..]) {
                    least.insert(least.partition_point(|other| other[..] < *state), state.into());
                    least.truncate(most);
                }
            }
            least.len()
        };
        match &self.store {
            Store::Hashed(hashed) => hashed.last_level().for_each(|batch| _ = offer(batch)),
            Store::Marked(marked) => {
                for part in 0..marked.parts() {
                    if marked.with_part(part, &mut offer) == most && marked.is_in_order() {
                        break;
                    }
                }
            }
        }
        least
    }

    /// Those states of a batch that it remembers. It remembers the last two levels at least.
    pub fn known(&self, batch: &[u64]) -> Vec<u64> {
        let mut known = Vec::new();
        match &self.store {
            Store::Hashed(hashed) => {
                let states = batch.chunks_exact(self.space.words());
                known.extend(states.filter(|state| hashed.level_of(state).is_some()).flatten());
            }
            Store::Marked(marked) => marked.known(batch, &mut known),
        }
        known
    }

    /// All the levels, unless some were dropped or have gone into a bitmap.
    fn whole(&self) -> Option<&Hashed> {
        match &self.store {
            Store::Hashed(hashed) if hashed.levels() as u64 == self.depth + 1 => Some(hashed),
            _ => None,
        }
    }

    /// The neighbours of a state that are at this depth, on the way to the sources. It must have
    /// kept every level.
    pub(super) fn parents(&self, state: &[u64], depth: u64) -> Vec<State> {
        let hashed = self.whole().expect("every level was kept");
        let mut found = Vec::new();
        self.space.neighbours(state, self.way.opposite(), &mut found);
        let states = found.chunks_exact(state.len());
        states.filter(|it| hashed.level_of(it) == Some(depth as usize)).map(State::from).collect()
    }

    /// The states of a shortest path from one of the last level to a source, if every level is
    /// kept.
    pub fn way_back(&self, state: &[u64]) -> Option<Vec<State>> {
        self.whole()?;
        let mut path = vec![State::from(state)];
        for depth in (0..self.depth).rev() {
            let parent = self.parents(&path[path.len() - 1], depth).into_iter().min();
            path.push(parent.expect("a move led here"));
        }
        Some(path)
    }

    pub(super) fn into_hashed(self) -> Option<Hashed> {
        if let Store::Hashed(hashed) = self.store { Some(hashed) } else { None }
    }
}
