//! Any pieces on any board: the most with none attacking another, the fewest that cover it, the
//! best cover, and points with no three in line.
//!
//! A [`Problem`] gives each placement a *score*: its number of pieces, or for a cover the cells that
//! are occupied or attacked. A placement is a list of cells for each kind of piece.
//!
//! ```
//! use bachet::place::{self, Guard, Problem};
//!
//! let problem = Problem::fewest("8".parse()?, "queen".parse()?, Guard::Free);
//! let run = bachet::Run::new();
//! assert_eq!(place::best(&problem, &run)?.score(), Some(5));
//! assert_eq!(place::count(&problem, &run)?.proved().unwrap(), 4860);
//! # Ok::<(), bachet::Error>(())
//! ```

mod whole;

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use bachet_core::Job;
use bachet_place::Goal;
pub use bachet_place::{
    Certificate, Formula, Guard, Method, Obstacle, Proof, Scored, Solved, Survey,
};

pub use self::whole::{count_on_whole_board, count_on_whole_board_modulo, formula, recurrence};
use crate::board::{Board, Cell, Piece, Symmetric};
use crate::{Count, Error, Exact, Listing, Outcome, Run, Stop};

/// A board, what to place on it, and the pieces that are given.
#[derive(Clone, Debug)]
pub struct Problem {
    board: Arc<Board>,
    goal: Goal,
    fixed: Vec<Vec<Cell>>,
    distinct: bool,
    symmetry: Option<Symmetric>,
}

impl Problem {
    #[doc(hidden)]
    pub fn new(board: Board, goal: Goal) -> Self {
        Self { board: board.into(), goal, fixed: Vec::new(), distinct: false, symmetry: None }
    }

    /// The most pieces with none attacking another.
    pub fn most(board: Board, piece: Piece) -> Self {
        Self::new(board, Goal::Most(piece))
    }

    /// The fewest pieces that occupy or attack every cell.
    pub fn fewest(board: Board, piece: Piece, guard: Guard) -> Self {
        Self::new(board, Goal::Fewest(piece, guard))
    }

    /// So many of each kind, to occupy or attack the most cells.
    pub fn cover_most(board: Board, army: &[(Piece, usize)]) -> Self {
        Self::new(board, Goal::Cover { army: army.into(), least: false })
    }

    /// So many of each kind, to occupy or attack the fewest cells.
    pub fn cover_least(board: Board, army: &[(Piece, usize)]) -> Self {
        Self::new(board, Goal::Cover { army: army.into(), least: true })
    }

    /// The most points with no three in a straight line.
    pub fn no_three(board: Board) -> Self {
        Self::new(board, Goal::NoThree)
    }

    /// Sets the given cells of each kind of piece. They count toward the score.
    #[must_use]
    pub fn with_fixed(self, cells: &[Vec<Cell>]) -> Self {
        Self { fixed: cells.into(), ..self }
    }

    /// Makes counts and lists take one of each class, under the symmetries that the problem has.
    #[must_use]
    pub fn distinct(self) -> Self {
        Self { distinct: true, ..self }
    }

    /// Keeps to the placements that a map leaves unchanged. The problem must have that symmetry.
    #[must_use]
    pub fn symmetric(self, map: Symmetric) -> Self {
        Self { symmetry: Some(map), ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    #[doc(hidden)]
    pub fn checked(&self) -> Result<workings::Checked, Error> {
        let problem =
            bachet_place::Problem::new(Arc::clone(&self.board), self.goal.clone(), &self.fixed)?;
        self.symmetry.into_iter().try_fold(problem, bachet_place::Problem::symmetric)
    }

    /// Finds a best placement with a proof of its bound, or says why there is none.
    ///
    /// ```
    /// use bachet::board::Cell;
    /// use bachet::place::Problem;
    ///
    /// let run = bachet::Run::new();
    /// let kings = Problem::most("3".parse()?, "king".parse()?);
    /// let corners = kings.solve(&run)?.outcome.proved().unwrap();
    /// assert_eq!(corners.cells(kings.board()), [Cell::list("a1 c1 a3 c3")?]);
    /// let clash = kings.with_fixed(&[Cell::list("a1 b2")?]).solve(&run)?;
    /// let why = clash.outcome.obstacle().unwrap();
    /// assert_eq!(why.to_string(), "the given pieces on a1 and b2 attack each other");
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn solve(&self, run: &Run) -> Result<Solved, Error> {
        bachet_place::best(&self.checked()?, &Job::start(run))
    }

    /// There is none if there is no placement.
    fn best_score(&self, job: &Job) -> Result<Option<usize>, Error> {
        let solved = self.solve(job)?;
        solved.outcome.stop().map_or(Ok(solved.score()), |reason| Err(reason.into()))
    }
}

/// How the search for a best placement ended, with the cells by name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Best {
    /// No placement does better than this.
    #[non_exhaustive]
    Proved {
        /// The cells of each kind of piece.
        placement: Vec<Vec<Cell>>,
        /// Its score.
        score: usize,
    },
    /// There is no placement. [`Problem::solve`] says why.
    Impossible,
    /// A budget ran out.
    #[non_exhaustive]
    Stopped {
        /// Which.
        reason: Stop,
        /// The best placement so far, and its score.
        found: Option<(Vec<Vec<Cell>>, usize)>,
        /// It is proved that no score is better than this.
        bound: usize,
    },
}

impl Best {
    /// The best score, if it was proved.
    pub fn score(&self) -> Option<usize> {
        if let Self::Proved { score, .. } = self { Some(*score) } else { None }
    }
}

/// Finds a best placement. [`Problem::solve`] also gives the method and the proof.
pub fn best(problem: &Problem, run: &Run) -> Result<Best, Error> {
    let board = problem.board();
    Ok(match problem.solve(run)?.outcome {
        Outcome::Proved(best) => Best::Proved { placement: best.cells(board), score: best.score },
        Outcome::Impossible(_) => Best::Impossible,
        Outcome::Stopped { reason, best, bound } => {
            let found = best.map(|best| (best.cells(board), best.score));
            Best::Stopped { reason, found, bound }
        }
        Outcome::Found { .. } | Outcome::GaveUp { .. } => {
            unreachable!("the searches are complete, so only a stop leaves a gap")
        }
    })
}

/// Counts the placements that reach the best score.
pub fn count(problem: &Problem, run: &Run) -> Result<Exact<Count>, Error> {
    let job = Job::start(run);
    Exact::of(|| {
        Ok(Count(workings::tally(problem, problem.best_score(&job)?, &job)?.whole()?.count))
    })
}

/// Visits the placements that reach the best score, until `visit` breaks.
///
/// ```
/// use bachet::place::{self, Problem};
///
/// let (problem, mut sizes) = (Problem::most("8".parse()?, "knight".parse()?), Vec::new());
/// let ended = place::list(&problem, &bachet::Run::new(), |placement| {
///     sizes.push(placement[0].len());
///     std::ops::ControlFlow::Continue(())
/// })?;
/// assert!(ended.proved().is_some() && sizes == [32, 32]);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn list(
    problem: &Problem,
    run: &Run,
    mut visit: impl FnMut(&[Vec<Cell>]) -> ControlFlow<()>,
) -> Result<Exact<()>, Error> {
    let job = Job::start(run);
    Exact::of(|| {
        let Some(score) = problem.best_score(&job)? else { return Ok(()) };
        Ok(workings::list(problem, score, &job, &mut |found| visit(&found.cells(&problem.board)))?)
    })
}

/// The placements that [`list`] visits.
pub fn iter(problem: &Problem, run: &Run) -> Listing<Vec<Vec<Cell>>> {
    let problem = problem.clone();
    Listing::new(run, move |run, visit| list(&problem, run, |it| visit(it.into()))?.or_error())
}

/// For [`Problem::most`]: counts the ways to place this many pieces, whether or not it is the most.
///
/// ```
/// use bachet::place::{self, Problem};
///
/// let problem = Problem::most("3".parse()?, "knight".parse()?);
/// assert_eq!(place::count_of_size(&problem, 3, &bachet::Run::new())?.proved().unwrap(), 36);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count_of_size(problem: &Problem, size: usize, run: &Run) -> Result<Exact<Count>, Error> {
    let piece = problem.checked()?.independent_piece()?.clone();
    let job = Job::start(run);
    let is_plain =
        !problem.distinct && problem.symmetry.is_none() && problem.fixed.iter().all(Vec::is_empty);
    Exact::of(|| {
        if let Some(extent) = problem.board.extent().filter(|_| is_plain)
            && let Some(whole) =
                bachet_place::count_whole(&extent, &piece, Some(size), None, None, &job)?
        {
            return Ok(Count(whole.count));
        }
        Ok(Count(workings::tally(problem, Some(size), &job)?.whole()?.count))
    })
}

/// The placements that [`count_of_size`] counts.
pub fn iter_of_size(problem: &Problem, size: usize, run: &Run) -> Listing<Vec<Vec<Cell>>> {
    let problem = problem.clone();
    Listing::new(run, move |run, visit| {
        problem.checked()?.independent_piece()?;
        workings::list(&problem, size, run, &mut |found| visit(found.cells(&problem.board)))
    })
}

/// For [`Problem::most`]: placements of so many pieces without end, each drawn with exactly equal
/// chances. There are none if there is no placement, and it is an error if a draw is out of reach.
///
/// ```
/// use bachet::place::{self, Problem};
///
/// let kings = Problem::most("8".parse()?, "king".parse()?);
/// let drawn = place::random(&kings, 16, 1, &bachet::Run::new()).next().unwrap()?;
/// assert_eq!(drawn.len(), 16);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn random(problem: &Problem, size: usize, seed: u64, run: &Run) -> Listing<Vec<Cell>> {
    let problem = problem.clone();
    Listing::new(run, move |run, visit| {
        workings::sample(&problem, size, seed, run, &mut |found, _| {
            visit(found.cells(&problem.board).concat())
        })
    })
}

/// For [`Problem::most`]: the counts for 0, 1, 2… pieces, as far as there are any.
///
/// ```
/// use bachet::place::{self, Problem};
///
/// let problem = Problem::most("3".parse()?, "rook".parse()?);
/// assert_eq!(place::count_by_size(&problem, &bachet::Run::new())?.or_error()?, [1, 9, 18, 6]);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count_by_size(problem: &Problem, run: &Run) -> Result<Exact<Vec<Count>>, Error> {
    let counts =
        bachet_place::count_by_size(&problem.checked()?, problem.distinct, &Job::start(run));
    Exact::of(|| Ok(counts?.into_iter().map(Count).collect()))
}

/// Proves by SAT that no score is better than `bound`, and writes the proof into `folder`.
///
/// There is none if the formula would be too large, if the proof passes 1 GiB or the memory budget,
/// or if the run has no timeout and CaDiCaL needs more than 50 seconds. It is an error if a better
/// placement exists, or if the feature `sat` is off.
pub fn write_proof(
    problem: &Problem,
    bound: usize,
    folder: &Path,
    run: &Run,
) -> Result<Exact<Option<Proof>>, Error> {
    Exact::of(|| bachet_place::write_proof(&problem.checked()?, bound, folder, &Job::start(run)))
}

/// Finds what the pieces of each kind occupy or attack. A ride ends at the first piece.
///
/// ```
/// use bachet::board::Cell;
///
/// let queens = [("queen".parse()?, Cell::list("c5 d1 g6 h2")?)];
/// let survey = bachet::place::check(&"8".parse()?, &queens, &bachet::Run::new())?;
/// assert_eq!(survey.or_error()?.covered, 62);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn check(board: &Board, men: &[(Piece, Vec<Cell>)], run: &Run) -> Result<Exact<Survey>, Error> {
    Exact::of(|| bachet_place::survey(board, men, &Job::start(run)))
}

/// What the catalogue needs besides, for shards, stories and pictures.
#[doc(hidden)]
pub mod workings {
    use bachet_core::Visitor;
    use bachet_core::units::Tally;
    pub use bachet_place::{Counted, Goal, Placement, Problem as Checked, Whole, count_whole};

    use super::*;

    /// The job's share of the placements with this score. With no score, there are none.
    pub fn tally(
        problem: &Problem,
        score: Option<usize>,
        run: &Run,
    ) -> Result<Tally<Counted>, Error> {
        let job = Job::start(run);
        match score {
            Some(score) => bachet_place::count(&problem.checked()?, score, problem.distinct, &job),
            None => bachet_place::count_of_none(&job),
        }
    }

    pub fn sample(
        problem: &Problem,
        size: usize,
        seed: u64,
        run: &Run,
        visit: &mut dyn FnMut(Scored, Method) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        if problem.distinct {
            bachet_core::refuse!("placements are drawn among all, and not among classes");
        }
        let mut visit = |found: &Placement, method| {
            visit(Scored { placement: found.clone(), score: size }, method)
        };
        Ok(bachet_place::sample(&problem.checked()?, size, seed, &Job::start(run), &mut visit)?)
    }

    pub fn list(
        problem: &Problem,
        score: usize,
        run: &Run,
        visit: Visitor<'_, Scored>,
    ) -> Result<(), Error> {
        let job = Job::start(run);
        let mut visit = |found: &Placement| visit(Scored { placement: found.clone(), score });
        Ok(bachet_place::list(&problem.checked()?, score, problem.distinct, &job, &mut visit)?)
    }
}
