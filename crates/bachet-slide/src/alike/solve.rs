//! Shortest and short solutions, and the census.

use std::fmt;

use bachet_core::{Count, Error, Job, Outcome, Stop, refuse};
use bachet_search::states::{self, Answer, Goal, Guide, Solver, State};

use super::guide::Groups;
use super::numbered::Numbered;
use super::{Arrangement, Puzzle, Slide};
use crate::Options;
use crate::arrangements::Arrangements;

/// Why a position can't reach its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// All tiles differ and there is one blank, so parity and Wilson's theorem decide.
    Theorem,
    /// A search shows it.
    Exhausted,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Theorem => "with the tiles numbered, parity or the shape of the tray forbids it",
            Self::Exhausted => "a search of all that can be reached does not meet the goal",
        })
    }
}

/// All that came of solving a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// How it ended. A search that was stopped with no solution leaves open whether there is one.
    pub outcome: Outcome<Vec<Slide>, Obstacle, usize>,
    /// How many shortest solutions there are, if that was asked for and the search finished.
    pub count: Option<Count>,
    /// The method, in words.
    pub method: String,
    /// The positions that it met.
    pub nodes: u64,
}

/// Solves a position, with the choices of an ordinary tray but for the heuristic.
pub fn solve(
    puzzle: &Puzzle,
    position: &Arrangement,
    options: &Options,
    job: &Job,
) -> Result<Search, Error> {
    options.validate()?;
    if options.heuristic.is_some() {
        refuse!("--heuristic is for tiles 1, 2, 3… and one blank");
    }
    let start = puzzle.kinds_of(position)?;
    let numbered = Numbered::new(puzzle, &start, &Job::presenting(job));
    let is_the_same = Numbered::is_the_same(puzzle);
    let is_short = options.fast || options.shorten.is_some();
    let quick = Options::default().fast();
    let wanted = if is_the_same || is_short { options } else { &quick };
    let ordinary = crate::solve(&numbered.puzzle, &numbered.position, wanted, job)?;
    let nodes = ordinary.nodes() + ordinary.beam_nodes;
    let method = ordinary.method.to_string();
    let outcome = ordinary.outcome.map(|moves| numbered.slides(&start, &moves));
    if is_the_same {
        let outcome = match outcome {
            Outcome::Impossible(_) => Outcome::Impossible(Obstacle::Theorem),
            Outcome::Proved(best) => Outcome::Proved(best),
            Outcome::Found { best, bound } => Outcome::Found { best, bound },
            Outcome::Stopped { reason, best, bound } => Outcome::Stopped { reason, best, bound },
            Outcome::GaveUp { bound } => Outcome::GaveUp { bound },
        };
        return Ok(Search { outcome, count: ordinary.count.map(Count::from), method, nodes });
    }

    let space = Arrangements::new(&puzzle.tray(), puzzle.kinds.len(), puzzle.metric());
    let ends = [&start, &puzzle.goal_kinds()].map(|kinds| space.packing.packed(kinds));
    let mut bounds = Vec::new();
    Groups::new(puzzle, 0, 0, job)?.estimate(&ends[0], &mut bounds);
    let bound = bounds[0] as usize;
    let spare = outcome.best().cloned();
    if let Some(best) = spare.clone().filter(|_| is_short) {
        let outcome = match outcome.stop() {
            Some(reason) => Outcome::Stopped { reason, best: Some(best), bound },
            None if best.len() == bound && !options.fast => Outcome::Proved(best),
            None => Outcome::Found { best, bound },
        };
        return Ok(Search { outcome, count: None, method, nodes });
    }
    let task = Task { puzzle, space: &space, ends, job };
    Ok(task.search(spare, bound, options.all))
}

struct Task<'a> {
    puzzle: &'a Puzzle,
    space: &'a Arrangements,
    ends: [State; 2],
    job: &'a Job,
}

impl Task<'_> {
    fn search(&self, spare: Option<Vec<Slide>>, bound: usize, counts: bool) -> Search {
        let [start, goal] = &self.ends;
        let mut solver = Solver::new(self.space, self.job);
        solver.bound = bound as u64;
        let mut count = None;
        let ended = if counts {
            solver.count(start, Goal::State(goal)).map(|(answer, paths)| {
                count = Some(Count(paths));
                answer
            })
        } else {
            solver.enough = spare.as_ref().map_or(u64::MAX, |slides| slides.len() as u64);
            solver.solve_guided(start, goal, &|entries, memory| {
                Ok(Box::new(Groups::new(self.puzzle, entries, memory, self.job)?))
            })
        };
        let outcome = match ended {
            Ok(Answer::Path(path)) => Outcome::Proved(self.slides(&path)),
            Ok(Answer::NoneShorter) => Outcome::Proved(spare.expect("its moves were enough")),
            Ok(Answer::Impossible) => Outcome::Impossible(Obstacle::Exhausted),
            Err(reason) => Outcome::Stopped { reason, best: spare, bound: solver.bound as usize },
        };
        Search { outcome, count, method: solver.method.to_string(), nodes: solver.nodes }
    }

    /// A move fills one blank and leaves another.
    fn slides(&self, path: &[State]) -> Vec<Slide> {
        let slide = |pair: &[State]| {
            let [before, after] = [0, 1].map(|end| self.space.packing.unpacked(&pair[end]));
            let blank_only_in = |one: &[u32], other: &[u32]| {
                let cell = one.iter().zip(other).position(|(&one, &other)| one == 0 && other != 0);
                1 + cell.expect("a move changes the blanks")
            };
            Slide { from: blank_only_in(&after, &before), to: blank_only_in(&before, &after) }
        };
        path.windows(2).map(slide).collect()
    }
}

/// The positions at each distance from the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The exact counts at distance 0, 1, 2… None of them is 0.
    pub counts: Vec<u64>,
    /// Up to five of the positions at the last distance.
    pub farthest: Vec<Arrangement>,
    /// Whether it was seen that no position lies farther.
    pub complete: bool,
    /// The budget that ended it before the depth asked for, if any did.
    pub stopped: Option<Stop>,
}

/// Counts positions out to `depth`, or to the farthest.
pub fn census(puzzle: &Puzzle, depth: Option<usize>, job: &Job) -> Census {
    let space = Arrangements::new(&puzzle.tray(), puzzle.kinds.len(), puzzle.metric());
    let goal = space.packing.packed(&puzzle.goal_kinds());
    let goes_on = |levels: &states::Levels<'_>| Some(levels.depth() as usize) != depth;
    let census = states::Census::take(&space, &goal, None, &goes_on, job);
    let named = |state: &State| puzzle.arrangement(&space.packing.unpacked(state));
    Census {
        farthest: census.farthest.iter().map(named).collect(),
        counts: census.counts,
        complete: census.is_complete,
        stopped: census.stop,
    }
}
