//! Solving one position: shortest, every shortest, or short in the time given.

use std::fmt;
use std::time::Duration;

use bachet_core::{Error, Job, Outcome, Run, Stop, refuse};

use crate::search::{self, Deepening, Heuristic, UpperBound};
use crate::shorten::Shortener;
use crate::size::SMALL_TRAY;
use crate::{Metric, Moves, Obstacle, Position, Puzzle, distance_bound, fast, solvability};

/// Past this many, shortest solutions are counted but not kept.
pub(crate) const MOST_LISTED: usize = 100_000;
/// Beyond a small tray, a position that needs so many single moves, or pushes, may take hours.
const HARD_MOVES: usize = 60;
const HARD_PUSHES: usize = 12;
/// Of the time for shortening, one part in so many goes to a try at a proof.
const PROOF_SHARE: u32 = 40;
const SMALL_PROOF_SHARE: u32 = 2;
const MOST_PROOF_TIME: Duration = Duration::from_secs(15);
/// No proof is tried of a solution that is longer than the tiles' distances by more than this.
const MOST_PROVED_GAP: usize = 50;

/// How a position was solved, or shown to be impossible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    /// The parity of the swaps, on a tray where nothing else matters.
    Parity,
    /// That, and Wilson's theorem for each part that bars close off.
    ParityAndBlocks,
    /// The outermost row or column is filled, again and again.
    RowsAndColumns,
    /// The paths that make up each block of the tray are filled, last to first.
    EarDecomposition,
    /// A beam search, steered by a score that is no bound.
    Beam,
    /// The position is the goal, or the work was stopped before a search began.
    NoSearch,
    /// Iterative deepening, with this as its last estimate.
    IdaStar(Heuristic),
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Parity => "parity",
            Self::ParityAndBlocks => "parity and blocks",
            Self::RowsAndColumns => "rows and columns",
            Self::EarDecomposition => "ear decomposition",
            Self::Beam => "beam search",
            Self::NoSearch => "no search",
            Self::IdaStar(heuristic) => return write!(f, "IDA* with {heuristic}"),
        })
    }
}

/// All that came of solving a position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// How it ended. Unless that is `Impossible`, the position can be solved.
    pub outcome: Outcome<Moves, Obstacle, usize>,
    /// No solution has fewer moves. It is 0 for an impossible position.
    pub lower_bound: usize,
    /// How many shortest solutions there are, if all were asked for and the search finished.
    pub count: Option<u64>,
    /// Those solutions in a fixed order: the first 100,000 if there are more.
    pub all: Vec<Moves>,
    /// The method that gave the outcome.
    pub method: Method,
    /// The bound of each pass of the search, and the nodes that it generated.
    pub passes: Vec<(usize, u64)>,
    /// The positions that beam searches kept, beside those nodes.
    pub beam_nodes: u64,
}

impl Search {
    /// The nodes generated in all.
    pub fn nodes(&self) -> u64 {
        self.passes.iter().map(|pass| pass.1).sum()
    }

    fn new(outcome: Outcome<Moves, Obstacle, usize>, lower_bound: usize, method: Method) -> Self {
        Self {
            outcome,
            lower_bound,
            count: None,
            all: Vec::new(),
            method,
            passes: Vec::new(),
            beam_nodes: 0,
        }
    }
}

/// Choices for a search. The default finds one shortest solution as fast as it can.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(crate) all: bool,
    pub(crate) fast: bool,
    pub(crate) shorten: Option<Duration>,
    pub(crate) heuristic: Option<Heuristic>,
}

impl Options {
    /// Finds and counts every shortest solution.
    #[must_use]
    pub fn all(self) -> Self {
        Self { all: true, ..self }
    }

    /// Fixes the estimate, and keeps the search to one thread, so that node counts repeat.
    #[must_use]
    pub fn with_heuristic(self, heuristic: Heuristic) -> Self {
        Self { heuristic: Some(heuristic), ..self }
    }

    /// Finds a short solution at once, the same every time. It goes with no other choice.
    #[must_use]
    pub fn fast(self) -> Self {
        Self { fast: true, ..self }
    }

    /// Finds the shortest solution that it can in this time. It goes with no other choice.
    #[must_use]
    pub fn shorten(self, time: Duration) -> Self {
        Self { shorten: Some(time), ..self }
    }

    /// Refuses choices that don't go together.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), Error> {
        let flag = match (self.fast, self.shorten) {
            (true, Some(_)) => {
                refuse!("--fast is the quickest setting of --shorten: give only one")
            }
            (true, None) => "--fast",
            (false, Some(_)) => "--shorten",
            (false, None) => return Ok(()),
        };
        if self.all || self.heuristic.is_some() {
            refuse!("{flag} does no exact search, so it can't go with --all or --heuristic");
        }
        Ok(())
    }
}

/// A solution of the kind that `options` ask for, or the reason why there is none.
pub fn solve(
    puzzle: &Puzzle,
    position: &Position,
    options: &Options,
    job: &Job,
) -> Result<Search, Error> {
    options.validate()?;
    if let Some(heuristic) = &options.heuristic {
        heuristic.admit(puzzle, job)?;
    }
    Ok(match solvability::obstacle(puzzle, position)? {
        Some(obstacle) => {
            let method =
                if puzzle.tray.is_roomy() { Method::Parity } else { Method::ParityAndBlocks };
            Search::new(Outcome::Impossible(obstacle), 0, method)
        }
        None if options.fast => short(puzzle, position, None, job),
        None if options.shorten.is_some() => short(puzzle, position, options.shorten, job),
        None => shortest(puzzle, position, options, job),
    })
}

/// The best solution that the quickest setting finds, or that `time` allows.
fn short(puzzle: &Puzzle, position: &Position, time: Option<Duration>, job: &Job) -> Search {
    let began = job.elapsed();
    let bound = distance_bound(puzzle, position);
    let mut shortener = match fast::construct(puzzle, position, job) {
        Ok(first) => Shortener::new(puzzle, position, first, job),
        Err(reason) => {
            let outcome = Outcome::Stopped { reason, best: None, bound };
            return Search::new(outcome, bound, fast::method(puzzle));
        }
    };
    let Some(time) = time else {
        let Shortener { best, method, nodes, .. } = shortener;
        return Search {
            beam_nodes: nodes,
            ..Search::new(Outcome::Found { best, bound }, bound, method)
        };
    };
    let wanted = began.saturating_add(time);
    let allowed = job.time_left().map_or(Duration::MAX, |left| job.elapsed() + left);
    let deadline = wanted.min(allowed);

    // An easy position is soon proved, and need not use up its time.
    let share = if puzzle.size().cells() <= SMALL_TRAY { SMALL_PROOF_SHARE } else { PROOF_SHARE };
    let for_proof = (deadline.saturating_sub(began) / share).min(MOST_PROOF_TIME);
    let proving =
        Job::start(&Run::clone(job).with_timeout(deadline.min(job.elapsed() + for_proof)));
    let mut search = Deepening::new(&proving, puzzle.metric, bound);
    let mut is_proved = false;
    if (bound + 1..=bound + MOST_PROVED_GAP).contains(&shortener.length()) {
        search.spare = Some(shortener.best.clone());
        is_proved = search::run(puzzle, position, None, &mut search).is_ok();
    }
    let Deepening { bound, solutions, passes, estimate, spare, .. } = search;
    shortener.offer(solutions.listed.into_iter().next().or(spare));

    let ended = shortener.shorten(deadline, bound, job);
    let Shortener { best, method, nodes, .. } = shortener;
    let stop = match ended {
        Ok(true) => (allowed < wanted).then_some(Stop::Timeout),
        Ok(false) => Some(Stop::Memory),
        Err(reason) => Some(reason),
    };
    if best.length(puzzle.metric) == bound {
        let method = estimate.filter(|_| is_proved).map_or(method, Method::IdaStar);
        return Search {
            passes,
            beam_nodes: nodes,
            ..Search::new(Outcome::Proved(best), bound, method)
        };
    }
    // What a proof that failed adds to the bound is little, and would take a checker long.
    let bound = distance_bound(puzzle, position);
    let outcome = match stop {
        Some(reason) => Outcome::Stopped { reason, best: Some(best), bound },
        None => Outcome::Found { best, bound },
    };
    Search { beam_nodes: nodes, ..Search::new(outcome, bound, method) }
}

fn shortest(puzzle: &Puzzle, position: &Position, options: &Options, job: &Job) -> Search {
    let mut search = deepening(puzzle, position, job);
    search.all = options.all;
    search.takes_short_cuts = !options.all && options.heuristic.is_none();
    if options.heuristic.is_some() {
        search.threads = 1;
    }
    // On a large tray the spare solution takes a while, so it is built before the time is gone.
    if !search::has_tables(puzzle) {
        search.spare = fast::construct(puzzle, position, job).ok();
    }
    search.upper_bound = search.takes_short_cuts.then(|| UpperBound::new(puzzle, position));
    let ended = deepen(puzzle, position, options.heuristic.as_ref(), &mut search);

    let Deepening { bound, solutions, passes, estimate, spare, upper_bound, .. } = search;
    let mut upper_bound = upper_bound.unwrap_or_else(|| UpperBound::new(puzzle, position));
    let best = solutions.listed.first().cloned().or(spare);
    let outcome = match ended {
        Ok(()) => Outcome::Proved(best.expect("a finished search has a solution")),
        Err(reason) => Outcome::Stopped { reason, best: upper_bound.finish(best, job), bound },
    };
    let method = estimate.map_or(Method::NoSearch, Method::IdaStar);
    let count = (options.all && ended.is_ok()).then_some(solutions.count);
    let all = if count.is_some() { solutions.listed } else { Vec::new() };
    Search {
        outcome,
        lower_bound: bound,
        count,
        all,
        method,
        passes,
        beam_nodes: upper_bound.nodes(),
    }
}

/// The fewest moves that solve a solvable position.
pub(crate) fn distance(puzzle: &Puzzle, position: &Position, job: &Job) -> Result<usize, Stop> {
    let mut search = deepening(puzzle, position, job);
    deepen(puzzle, position, None, &mut search).map(|()| search.bound)
}

fn deepening<'a>(puzzle: &Puzzle, position: &Position, job: &'a Job) -> Deepening<'a> {
    let mut search = Deepening::new(job, puzzle.metric, distance_bound(puzzle, position));
    let hard_from = if puzzle.metric == Metric::Single { HARD_MOVES } else { HARD_PUSHES };
    search.looks_hard = puzzle.size().cells() > SMALL_TRAY && search.bound >= hard_from;
    search
}

fn deepen(
    puzzle: &Puzzle,
    position: &Position,
    heuristic: Option<&Heuristic>,
    search: &mut Deepening<'_>,
) -> Result<(), Stop> {
    if *position == puzzle.goal {
        search.solutions.count = 1;
        search.solutions.listed.push(Moves::default());
        return Ok(());
    }
    search::run(puzzle, position, heuristic, search)
}
