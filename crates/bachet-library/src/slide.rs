//! Sliding puzzles: the Fifteen puzzle, any other tray or box, with bars and with any goal.
//!
//! A [`Puzzle`] holds the rules, and a [`Position`] where the tiles stand. Every function here
//! returns an [`Error`] if the two differ in size.
//!
//! ```
//! use bachet::Run;
//! use bachet::slide::{self, Metric, Position, Puzzle};
//!
//! // ┌───────┐
//! // │ 2 8 3 │
//! // │ 1 6 4 │
//! // │ 7 · 5 │
//! // └───────┘
//! let position: Position = "2 8 3/1 6 4/7 0 5".parse()?;
//! let size = position.size();
//! let puzzle = Puzzle::new(size).with_goal(Position::spiral(size)?)?.with_metric(Metric::Multi);
//! let solution = slide::solve(&puzzle, &position, &Run::new())?;
//! assert_eq!(solution.moves().unwrap().to_string(), "D2RUL");
//! assert_eq!(solution.lower_bound, 4);
//! # Ok::<(), bachet::Error>(())
//! ```

use std::time::Duration;

use bachet_core::Job;
pub use bachet_slide::{
    Census, Direction, Draws, Estimate, Heuristic, Listed, Method, Metric, Moves, Notation,
    Obstacle, Options, PatternDistance, Position, Puzzle, Scramble, Search, Size, UsualGoal,
    Wanted, positions,
};

use crate::{Error, Listing, Run, Stop};

#[doc(hidden)]
pub mod workings {
    pub use bachet_slide::{classic, distance_bound, parity};
}

/// Trays whose tiles may be alike or be letters, with any number of blanks, and with holes.
///
/// ```
/// use bachet::slide::{Options, alike};
///
/// let puzzle = alike::Puzzle::new("1 1 1/1 2 2/2 2 0".parse()?);
/// let position = puzzle.position("2 2 1/0 1 1/2 2 1")?;
/// let search = alike::solve(&puzzle, &position, &Options::default(), &bachet::Run::new())?;
/// assert_eq!(search.outcome.proved().unwrap().len(), 15);
/// # Ok::<(), bachet::Error>(())
/// ```
pub mod alike {
    pub use bachet_slide::alike::{Arrangement, Cell, Census, Obstacle, Puzzle, Search, Slide};

    use super::{Error, Job, Options, Run};

    /// Solves a position. With [`Options::all`] it counts the shortest solutions, but lists one.
    pub fn solve(
        puzzle: &Puzzle,
        position: &Arrangement,
        options: &Options,
        run: &Run,
    ) -> Result<Search, Error> {
        bachet_slide::alike::solve(puzzle, position, options, &Job::start(run))
    }

    /// Counts the positions at each distance from the goal, out to `depth` or to the farthest.
    pub fn census(puzzle: &Puzzle, depth: Option<usize>, run: &Run) -> Census {
        bachet_slide::alike::census(puzzle, depth, &Job::start(run))
    }
}

/// How a search for a solution ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A solution, proved shortest.
    Shortest(Moves),
    /// A solution that is valid, but not proved shortest.
    Found(Moves),
    /// There is no solution.
    Impossible(Obstacle),
    /// A budget ended the work. The position can be solved.
    #[non_exhaustive]
    Stopped {
        /// Which budget.
        reason: Stop,
        /// A valid solution, unless even building one was past the budget.
        best: Option<Moves>,
    },
    /// The method that was asked for fails here, which none does today. The position can be solved.
    GaveUp,
}

/// An outcome, with what is known beside it: a [`Search`] in this puzzle's own words.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// How it ended.
    pub outcome: Outcome,
    /// No solution has fewer moves. It is 0 for an impossible position.
    pub lower_bound: usize,
    /// How many shortest solutions there are, if all were asked for and the search finished.
    pub count: Option<u64>,
    /// Those solutions in a fixed order: the first 100,000 if there are more.
    pub all: Vec<Moves>,
    /// The method that gave the outcome, in words.
    pub method: String,
    /// The bound of each pass of the search, and the nodes that it generated.
    pub passes: Vec<(usize, u64)>,
}

impl Solution {
    /// The best solution in hand, however the work ended.
    pub fn moves(&self) -> Option<&Moves> {
        match &self.outcome {
            Outcome::Shortest(moves) | Outcome::Found(moves) => Some(moves),
            Outcome::Stopped { best, .. } => best.as_ref(),
            Outcome::Impossible(_) | Outcome::GaveUp => None,
        }
    }

    /// The nodes generated in all.
    pub fn nodes(&self) -> u64 {
        self.passes.iter().map(|pass| pass.1).sum()
    }

    fn of(Search { outcome, lower_bound, count, all, method, passes, .. }: Search) -> Self {
        let outcome = match outcome {
            crate::Outcome::Proved(moves) => Outcome::Shortest(moves),
            crate::Outcome::Found { best, .. } => Outcome::Found(best),
            crate::Outcome::Impossible(obstacle) => Outcome::Impossible(obstacle),
            crate::Outcome::Stopped { reason, best, .. } => Outcome::Stopped { reason, best },
            crate::Outcome::GaveUp { .. } => Outcome::GaveUp,
        };
        Self { outcome, lower_bound, count, all, method: method.to_string(), passes }
    }
}

/// Solves a position, with the [`Outcome`](crate::Outcome) that all the families share.
///
/// ```
/// use bachet::slide::{self, Method, Options, Position, Puzzle};
///
/// let position: Position = "2 1/3 0".parse()?;
/// let puzzle = Puzzle::new(position.size());
/// let search = slide::search(&puzzle, &position, &Options::default(), &bachet::Run::new())?;
/// assert!(search.outcome.obstacle().is_some() && search.method == Method::Parity);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn search(
    puzzle: &Puzzle,
    position: &Position,
    options: &Options,
    run: &Run,
) -> Result<Search, Error> {
    bachet_slide::solve(puzzle, position, options, &Job::start(run))
}

/// Finds a shortest solution, or the reason why there is none.
///
/// A search that a budget stops still gives a valid solution and a proved lower bound.
///
/// ```
/// use std::time::Duration;
/// use bachet::slide::{self, Metric, Outcome, Position, Puzzle};
///
/// let position: Position = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
/// let puzzle = Puzzle::new(position.size());
/// let hurried = bachet::Run::new().with_timeout(Duration::ZERO);
/// let solution = slide::solve(&puzzle, &position, &hurried)?;
/// assert!(matches!(solution.outcome, Outcome::Stopped { .. }));
/// assert!(solution.lower_bound <= 52 && 52 <= solution.moves().unwrap().length(Metric::Single));
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn solve(puzzle: &Puzzle, position: &Position, run: &Run) -> Result<Solution, Error> {
    solve_with(puzzle, position, &Options::default(), run)
}

/// As [`solve`], but for every shortest solution or with a fixed estimate.
///
/// ```
/// use bachet::slide::{self, Options, Position, Puzzle};
///
/// let position: Position = "8 6 7/2 5 4/3 0 1".parse()?;
/// let options = Options::default().all().with_heuristic("linear-conflict".parse()?);
/// let run = bachet::Run::new();
/// let solution = slide::solve_with(&Puzzle::new(position.size()), &position, &options, &run)?;
/// assert_eq!(solution.count, Some(40));
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn solve_with(
    puzzle: &Puzzle,
    position: &Position,
    options: &Options,
    run: &Run,
) -> Result<Solution, Error> {
    search(puzzle, position, options, run).map(Solution::of)
}

/// Finds a short solution at once, for a tray of any size. It is seldom shortest.
///
/// ```
/// use bachet::slide::{self, Position, Puzzle};
///
/// let puzzle = Puzzle::new("21x21".parse()?);
/// let position = Position::blank_first(puzzle.size());
/// let solution = slide::solve_fast(&puzzle, &position, &bachet::Run::new())?;
/// assert_eq!(&slide::apply(&puzzle, &position, solution.moves().unwrap())?, puzzle.goal());
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn solve_fast(puzzle: &Puzzle, position: &Position, run: &Run) -> Result<Solution, Error> {
    solve_with(puzzle, position, &Options::default().fast(), run)
}

/// Finds the shortest solution that it can in this time, for a tray of any size. It ends sooner if
/// it proves one shortest.
///
/// ```
/// use std::time::Duration;
/// use bachet::slide::{self, Metric, Position, Puzzle};
///
/// let puzzle = Puzzle::new("7x7".parse()?);
/// let position = Position::blank_first(puzzle.size());
/// let run = bachet::Run::new();
/// let quick = slide::solve_fast(&puzzle, &position, &run)?;
/// let better = slide::shorten(&puzzle, &position, Duration::from_millis(200), &run)?;
/// let [quick, better] = [quick, better].map(|it| it.moves().unwrap().length(Metric::Single));
/// assert!(better <= quick);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn shorten(
    puzzle: &Puzzle,
    position: &Position,
    time: Duration,
    run: &Run,
) -> Result<Solution, Error> {
    solve_with(puzzle, position, &Options::default().shorten(time), run)
}

/// A heuristic's value, and its terms. It is an error if the position can't be solved.
///
/// ```
/// use bachet::slide::{self, Position, Puzzle};
///
/// let position: Position = "8 6 7/2 5 4/3 0 1".parse()?;
/// let puzzle = Puzzle::new(position.size());
/// let estimate = slide::estimate(&puzzle, &position, &"manhattan".parse()?, &bachet::Run::new())?;
/// assert_eq!((estimate.value, estimate.axes), (21, vec![11, 10]));
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn estimate(
    puzzle: &Puzzle,
    position: &Position,
    heuristic: &Heuristic,
    run: &Run,
) -> Result<Estimate, Error> {
    bachet_slide::estimate(puzzle, position, heuristic, &Job::start(run))
}

/// Says what keeps a position from the goal, or `None` if nothing does, in near-linear time.
///
/// ```
/// use bachet::slide::{self, Obstacle, Position, Puzzle};
///
/// let loyd: Position = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0".parse()?;
/// let obstacle = slide::check(&Puzzle::new(loyd.size()), &loyd)?;
/// assert!(matches!(obstacle, Some(Obstacle::Parity { swaps: 1, blank_distance: 0, .. })));
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn check(puzzle: &Puzzle, position: &Position) -> Result<Option<Obstacle>, Error> {
    bachet_slide::obstacle(puzzle, position)
}

/// Makes the moves. An illegal one is an error that says which.
///
/// ```
/// use bachet::slide::{self, Puzzle};
///
/// let puzzle = Puzzle::new("3x3".parse()?);
/// let after = slide::apply(&puzzle, puzzle.goal(), &"R2D".parse()?)?;
/// assert_eq!(after.to_string(), "1 2 3/0 5 6/4 7 8");
/// assert!(slide::apply(&puzzle, puzzle.goal(), &"L".parse()?).is_err());
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn apply(puzzle: &Puzzle, position: &Position, moves: &Moves) -> Result<Position, Error> {
    apply_in(puzzle, position, moves, Notation::Tile)
}

/// As [`apply`], but an illegal move is quoted in this notation.
pub fn apply_in(
    puzzle: &Puzzle,
    position: &Position,
    moves: &Moves,
    notation: Notation,
) -> Result<Position, Error> {
    bachet_slide::apply(puzzle, position, moves, notation)
}

/// Counts the positions at each distance from the goal, out to `depth` or to the farthest.
///
/// Without a depth, it is an error if the tray's positions are too many for the memory.
///
/// ```
/// use bachet::slide::{self, Puzzle};
///
/// let census = slide::census(&Puzzle::new("2x2".parse()?), None, &bachet::Run::new())?;
/// assert_eq!(census.counts, [1, 2, 2, 2, 2, 2, 1]);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn census(puzzle: &Puzzle, depth: Option<usize>, run: &Run) -> Result<Census, Error> {
    bachet_slide::census(puzzle, depth, &Job::start(run))
}

/// Draws a random position. A seed gives the same one on every machine.
///
/// ```
/// use bachet::slide::{self, Puzzle, Scramble, Wanted};
///
/// let (puzzle, run) = (Puzzle::new("3x3".parse()?), bachet::Run::new());
/// let Scramble::Drawn(position) = slide::scramble(&puzzle, Wanted::Distance(12), 1, &run)? else {
///     panic!("there are 748 such positions");
/// };
/// assert_eq!(slide::solve(&puzzle, &position, &run)?.lower_bound, 12);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn scramble(puzzle: &Puzzle, wanted: Wanted, seed: u64, run: &Run) -> Result<Scramble, Error> {
    Ok(Draws::new(puzzle, wanted, seed, 0)?.draw(run))
}

/// Draws without end. They differ, for as long as there are others to be had.
///
/// The list is empty if there is no such position, and ends with an error if a draw gives up.
///
/// ```
/// use bachet::slide::{self, Puzzle, Wanted};
///
/// let puzzle = Puzzle::new("2x2".parse()?);
/// let drawn = slide::scrambles(&puzzle, Wanted::Solvable, 1, &bachet::Run::new());
/// assert_eq!(drawn.take(12).collect::<Result<std::collections::HashSet<_>, _>>()?.len(), 12);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn scrambles(puzzle: &Puzzle, wanted: Wanted, seed: u64, run: &Run) -> Listing<Position> {
    let puzzle = puzzle.clone();
    Listing::new::<Error>(run, move |run, visit| {
        let job = Job::start(run);
        let mut draws = Draws::new(&puzzle, wanted, seed, 0)?;
        loop {
            job.check()?;
            let flow = match draws.draw(&job) {
                Scramble::Drawn(position) => visit(position),
                Scramble::Stopped(reason) => return Err(reason.into()),
                Scramble::GaveUp => return Err(Error::past_limit("no position that far was met")),
                _ => return Ok(()),
            };
            if flow.is_break() {
                return Ok(());
            }
        }
    })
}
