//! Breadth-first search from both ends, or from the start alone if the goal is only a test.
//!
//! Idea: the smaller frontier grows until it touches the other. A side that has kept its levels
//! walks back through them. One that has not is searched again, from both of its own ends.
//! Invariant: no path is as short as the two depths together, until they meet.
//! Cost: the states within half the distance of each end.

use bachet_core::exact::UBig;
use bachet_core::{Job, Stop};
use rustc_hash::FxHashMap;

use super::{Levels, Space, State, Way};

/// Neither side is so many times deeper than the other, so that the halves of a path are shorter.
const MOST_IMBALANCE: u64 = 3;
/// What a state on a shortest path takes while the paths are counted, beside its words.
const COUNTED_BYTES: usize = 160;

/// Where a path may end.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    /// At this state.
    State(&'a [u64]),
    /// At any that passes a test.
    Test(&'a (dyn Fn(&[u64]) -> bool + Sync)),
}

/// How far a [`Meeting`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The bound is the distance.
    Met,
    /// There is no path.
    Exhausted,
    /// It may go on.
    Open,
}

/// A search for the shortest paths.
pub struct Meeting<'a> {
    space: &'a dyn Space,
    goal: Goal<'a>,
    start: State,
    /// That of the start, and that of the goal if it is one state.
    sides: Vec<Levels<'a>>,
    /// The side whose last level has not been held against the other end.
    unexamined: Option<usize>,
    middles: Vec<u64>,
}

impl<'a> Meeting<'a> {
    /// The two ends alone.
    pub fn new(space: &'a dyn Space, start: &[u64], goal: Goal<'a>) -> Result<Self, Stop> {
        let mut sides = vec![Levels::new(space, Way::Forward, start)?];
        if let Goal::State(goal) = goal {
            sides.push(Levels::new(space, Way::Back, goal)?);
        }
        let start = start.into();
        Ok(Self { space, goal, start, sides, unexamined: Some(0), middles: Vec::new() })
    }

    /// It will be able to [`count`](Self::count) the paths, at a cost in memory.
    #[must_use]
    pub fn counting(self) -> Self {
        Self { sides: self.sides.into_iter().map(Levels::keeping_all).collect(), ..self }
    }

    /// No path has fewer moves.
    pub fn bound(&self) -> u64 {
        let are_apart = self.unexamined.is_none() && self.middles.is_empty();
        self.sides.iter().map(Levels::depth).sum::<u64>() + u64::from(are_apart)
    }

    /// How many states it has met.
    pub fn visited(&self) -> u64 {
        self.sides.iter().map(Levels::visited).sum()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> u64 {
        self.sides.iter().map(Levels::bytes).sum()
    }

    /// Goes on until the bound is `enough`, or the next level would pass an `effort` in states.
    pub fn go_on(&mut self, enough: u64, effort: u64, job: &Job) -> Result<Progress, Stop> {
        loop {
            if let Some(side) = self.unexamined {
                self.middles = self.examine(side, job)?;
                self.unexamined = None;
            }
            if !self.middles.is_empty() {
                return Ok(Progress::Met);
            }
            let side = self.next_side();
            if self.bound() >= enough || self.visited() + self.sides[side].expected_size() > effort
            {
                return Ok(Progress::Open);
            }
            // The other side must be left room to catch up.
            let others = self.bytes() - self.sides[side].bytes();
            let share = job.memory() / 3 * (4 - self.sides.len() as u64);
            if !self.sides[side].advance(share.min(job.memory().saturating_sub(others)), job)? {
                return Ok(Progress::Exhausted);
            }
            self.unexamined = Some(side);
            job.progress("searching", self.visited(), None);
        }
    }

    fn next_side(&self) -> usize {
        let [from, to] = &self.sides[..] else { return 0 };
        if from.depth() > MOST_IMBALANCE * to.depth() {
            return 1;
        }
        usize::from(to.size() < from.size() && to.depth() <= MOST_IMBALANCE * from.depth())
    }

    fn examine(&self, side: usize, job: &Job) -> Result<Vec<u64>, Stop> {
        match self.goal {
            Goal::Test(test) => self.sides[0].select(test, job),
            Goal::State(_) => {
                let other = &self.sides[1 - side];
                Ok(self.sides[side].scan(job, |batch| other.known(batch))?.concat())
            }
        }
    }

    /// A state where the sides have met. Unless the ends are neighbours, it is neither of them.
    pub fn middle(&self) -> State {
        self.middles.chunks_exact(self.space.words()).min().expect("they have met").into()
    }

    /// The states of a shortest path, with both its ends, once the sides have met.
    pub fn into_path(self, job: &Job) -> Result<Vec<State>, Stop> {
        let middle = self.middle();
        let Self { space, goal, start, sides, .. } = self;
        let halves: Vec<_> = sides.into_iter().map(|side| side.way_back(&middle)).collect();
        let mut halves = halves.into_iter();
        let mut path = match halves.next().flatten() {
            Some(back) => back.into_iter().rev().collect(),
            None => Meeting::between(space, &start, &middle, job)?,
        };
        if let Goal::State(goal) = goal {
            let rest = halves.next().flatten();
            let rest = rest.map_or_else(|| Meeting::between(space, &middle, goal, job), Ok)?;
            path.extend(rest.into_iter().skip(1));
        }
        Ok(path)
    }

    /// A shortest path between two states, where one is known to lead to the other.
    pub fn between(
        space: &dyn Space,
        from: &[u64],
        to: &[u64],
        job: &Job,
    ) -> Result<Vec<State>, Stop> {
        let mut meeting = Meeting::new(space, from, Goal::State(to))?;
        meeting.go_on(u64::MAX, u64::MAX, job)?;
        meeting.into_path(job)
    }

    /// How many shortest paths there are, once the sides of a [`counting`](Self::counting) search
    /// have met. A state may stand for several `copies`, by a symmetry that keeps both ends.
    pub fn count(&self, copies: &dyn Fn(&[u64]) -> u64, job: &Job) -> Result<UBig, Stop> {
        let middles = || self.middles.chunks_exact(self.space.words());
        let mut counts: Vec<UBig> = middles().map(|middle| copies(middle).into()).collect();
        for side in &self.sides {
            let ways = self.ways_to_middles(side, job)?;
            counts.iter_mut().zip(middles()).for_each(|(count, middle)| *count *= &ways[middle]);
        }
        Ok(counts.into_iter().sum())
    }

    /// Finds the states on shortest paths by going back from the middle, and adds up the ways to
    /// them by coming forward again.
    fn ways_to_middles(
        &self,
        side: &Levels<'_>,
        job: &Job,
    ) -> Result<FxHashMap<State, UBig>, Stop> {
        let words = self.space.words();
        let unknown = |state: State| (state, UBig::ONE);
        let middles = self.middles.chunks_exact(words).map(State::from);
        let mut layer: FxHashMap<State, UBig> = middles.map(unknown).collect();
        let mut later = Vec::new();
        let mut held = self.bytes() as usize;
        for depth in (0..side.depth()).rev() {
            let mut parents = FxHashMap::default();
            for state in layer.keys() {
                job.check()?;
                job.afford(held + parents.len() * (COUNTED_BYTES + 8 * words))?;
                parents.extend(side.parents(state, depth).into_iter().map(unknown));
            }
            held += parents.len() * (COUNTED_BYTES + 8 * words);
            later.push(std::mem::replace(&mut layer, parents));
        }
        for (depth, mut next) in (0..).zip(later.into_iter().rev()) {
            for (state, ways) in &mut next {
                job.check()?;
                *ways = side.parents(state, depth).iter().map(|parent| &layer[parent]).sum();
            }
            layer = next;
        }
        Ok(layer)
    }
}
