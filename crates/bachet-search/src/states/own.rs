//! Puzzles whose states are values of any type. Each is given a number when it is first met.

use std::hash::Hash;
use std::sync::Mutex;

use bachet_core::{Job, Outcome, Run, Stop};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Answer, Goal, Solver, Space, Way};
use crate::tree::locked;

/// A puzzle for one player: states, and the moves between them.
pub trait Puzzle: Sync {
    /// Equal values must be the same state.
    type State: Clone + Eq + Hash + Send;

    /// The states to which one move leads. Repeats do no harm.
    fn moves(&self, state: &Self::State) -> impl IntoIterator<Item = Self::State>;

    /// Whether a solution may end here.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// About the memory that a state owns beyond its own size, for the budget.
    fn heap_bytes(&self, _: &Self::State) -> usize {
        0
    }
}

/// Every state in reach was tried, and none is a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exhausted {
    /// How many there are, with the start.
    pub states: u64,
}

/// The states by their distance from the start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census<S> {
    /// The exact counts at distance 0, 1, 2…
    pub counts: Vec<u64>,
    /// Up to five of those at the last distance.
    pub farthest: Vec<S>,
    /// Whether no state lies farther.
    pub complete: bool,
    /// The budget that ended it before the depth asked for, if any did.
    pub stopped: Option<Stop>,
}

struct Numbered<'a, P: Puzzle> {
    puzzle: &'a P,
    known: Mutex<Known<P::State>>,
}

struct Known<S> {
    /// For each state, the number of that from which it was first reached.
    parents: IndexMap<S, u64, FxBuildHasher>,
    heap_bytes: usize,
}

const START: [u64; 1] = [0];

impl<'a, P: Puzzle> Numbered<'a, P> {
    fn new(puzzle: &'a P, start: P::State) -> Self {
        let known = Known { parents: IndexMap::from_iter([(start, 0)]), heap_bytes: 0 };
        Self { puzzle, known: known.into() }
    }

    fn state(&self, number: &[u64]) -> P::State {
        let known = locked(&self.known);
        known.parents.get_index(number[0] as usize).expect("it was numbered").0.clone()
    }
}

impl<P: Puzzle> Space for Numbered<'_, P> {
    fn words(&self) -> usize {
        1
    }

    fn is_reversible(&self) -> bool {
        false
    }

    /// The only way back that is known is the first, which is all that a path needs.
    fn neighbours(&self, numbers: &[u64], way: Way, found: &mut Vec<u64>) {
        for &number in numbers {
            if way == Way::Back {
                found.push(locked(&self.known).parents[number as usize]);
                continue;
            }
            let state = self.state(&[number]);
            let mut known = locked(&self.known);
            for next in self.puzzle.moves(&state) {
                if !known.parents.contains_key(&next) {
                    known.heap_bytes += self.puzzle.heap_bytes(&next);
                    found.push(known.parents.insert_full(next, number).0 as u64);
                }
            }
        }
    }

    fn bytes(&self) -> u64 {
        const ENTRY_BYTES: usize = 32;
        let known = locked(&self.known);
        // The map may be about to double.
        let entries = 2 * known.parents.len() * (size_of::<P::State>() + ENTRY_BYTES);
        (entries + known.heap_bytes) as u64
    }
}

/// The numbers depend on the order of the moves alone, and the puzzle is called on this thread.
fn on_one_thread(run: &Run) -> Job {
    Job::start(&run.clone().with_threads(1))
}

/// The states of a shortest solution, from the start to a goal. A bound is in moves.
pub fn solve<P: Puzzle>(
    puzzle: &P,
    start: P::State,
    run: &Run,
) -> Outcome<Vec<P::State>, Exhausted, u64> {
    let job = on_one_thread(run);
    let space = Numbered::new(puzzle, start);
    let mut solver = Solver::new(&space, &job);
    let is_goal = |number: &[u64]| puzzle.is_goal(&space.state(number));
    match solver.solve(&START, Goal::Test(&is_goal)) {
        Ok(Answer::Path(path)) => Outcome::Proved(path.iter().map(|it| space.state(it)).collect()),
        Ok(_) => Outcome::Impossible(Exhausted { states: solver.nodes + 1 }),
        Err(reason) => Outcome::Stopped { reason, best: None, bound: solver.bound },
    }
}

/// Counts the states at each distance from the start, out to `depth` or to the farthest.
pub fn census<P: Puzzle>(
    puzzle: &P,
    start: P::State,
    depth: Option<u64>,
    run: &Run,
) -> Census<P::State> {
    let space = Numbered::new(puzzle, start);
    let goes_on = |levels: &super::Levels<'_>| Some(levels.depth()) != depth;
    let census = super::Census::take(&space, &START, None, &goes_on, &on_one_thread(run));
    Census {
        counts: census.counts,
        farthest: census.farthest.iter().map(|number| space.state(number)).collect(),
        complete: census.is_complete,
        stopped: census.stop,
    }
}
