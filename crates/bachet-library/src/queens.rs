//! The problem of n queens on n×n cells, none attacking another.
//!
//! Each function takes n, or a [`Queens`] for a variant. A solution is the row of each column's
//! queen, counted from 0.
//!
//! ```
//! use bachet::board::Cell;
//! use bachet::queens::{self, Queens};
//!
//! let run = bachet::Run::new();
//! assert_eq!(queens::count(12, &run)?.proved().unwrap(), 14_200);
//! let nauck = Queens::new(8).with_fixed(&Cell::list("b4 d5")?);
//! assert_eq!(queens::count(nauck, &run)?.proved().unwrap(), 2);
//! # Ok::<(), bachet::Error>(())
//! ```

use std::ops::ControlFlow;

use bachet_core::Job;
pub use bachet_queens::{Finding, Method, Obstacle, Superposed, Weights};

use crate::board::{Board, Cell, Symmetric};
use crate::{Count, Error, Exact, Listing, Run};

/// A size, and perhaps given queens, reserved cells and joined edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Queens {
    n: usize,
    is_torus: bool,
    fixed: Vec<Cell>,
    reserved: Vec<Cell>,
    distinct: bool,
    symmetry: Option<Symmetric>,
}

impl Queens {
    /// The plain problem.
    pub fn new(n: usize) -> Self {
        Self {
            n,
            is_torus: false,
            fixed: Vec::new(),
            reserved: Vec::new(),
            distinct: false,
            symmetry: None,
        }
    }

    /// Joins the opposite edges.
    #[must_use]
    pub fn torus(self) -> Self {
        Self { is_torus: true, ..self }
    }

    /// Sets the queens that are given.
    #[must_use]
    pub fn with_fixed(self, cells: &[Cell]) -> Self {
        Self { fixed: cells.into(), ..self }
    }

    /// Sets the cells on which no queen may stand. Lines pass through them.
    #[must_use]
    pub fn with_reserved(self, cells: &[Cell]) -> Self {
        Self { reserved: cells.into(), ..self }
    }

    /// Makes counts and lists take the least of each class, under the symmetries of the problem.
    #[must_use]
    pub fn distinct(self) -> Self {
        Self { distinct: true, ..self }
    }

    /// Keeps to the solutions that a map leaves unchanged. The problem must have that symmetry.
    #[must_use]
    pub fn symmetric(self, map: Symmetric) -> Self {
        Self { symmetry: Some(map), ..self }
    }

    #[doc(hidden)]
    pub fn checked(&self) -> Result<bachet_queens::Queens, Error> {
        let queens =
            bachet_queens::Queens::new(self.n, self.is_torus, &self.fixed, &self.reserved)?;
        self.symmetry.into_iter().try_fold(queens, bachet_queens::Queens::symmetric)
    }
}

impl From<usize> for Queens {
    fn from(n: usize) -> Self {
        Self::new(n)
    }
}

/// Counts the solutions.
pub fn count(queens: impl Into<Queens>, run: &Run) -> Result<Exact<Count>, Error> {
    Exact::of(|| Ok(Count(workings::tally(&queens.into(), run)?.whole()?.count)))
}

/// Counts the classes of solutions under the rotations and reflections that the problem has.
///
/// ```
/// assert_eq!(bachet::queens::count_distinct(8, &bachet::Run::new())?.proved().unwrap(), 12);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count_distinct(queens: impl Into<Queens>, run: &Run) -> Result<Exact<Count>, Error> {
    count(queens.into().distinct(), run)
}

/// Finds a solution, or proves that there is none.
///
/// ```
/// use bachet::{Exact, queens};
///
/// let run = bachet::Run::new();
/// assert_eq!(queens::find(4, &run)?, Exact::Proved(Some(vec![1, 3, 0, 2])));
/// assert_eq!(queens::find(3, &run)?, Exact::Proved(None));
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn find(queens: impl Into<Queens>, run: &Run) -> Result<Exact<Option<Vec<u32>>>, Error> {
    complete(queens, None, run).map(rows)
}

/// As [`find`], but the seed varies the solution, alike on every machine. The chances are not equal.
///
/// ```
/// let find = |seed| bachet::queens::find_seeded(30, seed, &bachet::Run::new());
/// assert_eq!(find(1)?, find(1)?);
/// assert_ne!(find(1)?, find(2)?);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn find_seeded(
    queens: impl Into<Queens>,
    seed: u64,
    run: &Run,
) -> Result<Exact<Option<Vec<u32>>>, Error> {
    complete(queens, Some(seed), run).map(rows)
}

fn rows(Finding { outcome, .. }: Finding) -> Exact<Option<Vec<u32>>> {
    outcome.stop().map_or_else(|| Exact::Proved(outcome.proved()), Exact::Stopped)
}

/// As [`find`] or [`find_seeded`], with the method, and the reason if there is no solution.
///
/// ```
/// use bachet::queens::{self, Obstacle, Queens};
///
/// let finding = queens::complete(Queens::new(6).torus(), None, &bachet::Run::new())?;
/// assert_eq!(finding.outcome.obstacle(), Some(&Obstacle::TorusSize));
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn complete(queens: impl Into<Queens>, seed: Option<u64>, run: &Run) -> Result<Finding, Error> {
    Ok(bachet_queens::find(&queens.into().checked()?, seed, &Job::start(run)))
}

/// Visits the solutions in lexicographic order, until `visit` breaks.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let mut first = Vec::new();
/// let ended = bachet::queens::list(8, &bachet::Run::new(), |rows| {
///     first = rows.to_vec();
///     ControlFlow::Break(())
/// })?;
/// assert!(ended.proved().is_some() && first == [0, 4, 7, 5, 2, 6, 1, 3]);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn list(
    queens: impl Into<Queens>,
    run: &Run,
    mut visit: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<Exact<()>, Error> {
    Exact::of(|| Ok(workings::list(&queens.into(), run, &mut visit).map(drop)?))
}

/// The solutions that [`list`] visits.
///
/// ```
/// let twelve = bachet::queens::Queens::new(8).distinct();
/// assert_eq!(bachet::queens::iter(twelve, &bachet::Run::new()).count(), 12);
/// ```
pub fn iter(queens: impl Into<Queens>, run: &Run) -> Listing<Vec<u32>> {
    let queens = queens.into();
    Listing::new(run, move |run, visit| list(queens, run, |rows| visit(rows.into()))?.or_error())
}

/// Solutions without end, each drawn with exactly equal chances. There are none if there is no
/// solution, and it is an error if such a draw is out of reach.
///
/// ```
/// let drawn = bachet::queens::random(12, 1, &bachet::Run::new()).next().unwrap()?;
/// assert_eq!(drawn.len(), 12);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn random(queens: impl Into<Queens>, seed: u64, run: &Run) -> Listing<Vec<u32>> {
    let queens = queens.into();
    Listing::new(run, move |run, visit| {
        workings::sample(&queens, seed, run, &mut |rows, _| visit(rows.into())).map(drop)
    })
}

/// Finds the most solutions of the plain problem that share no cell.
///
/// ```
/// assert_eq!(bachet::queens::superpose(8, &bachet::Run::new())?.proved().unwrap().len(), 6);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn superpose(n: usize, run: &Run) -> Result<Exact<Vec<Vec<u32>>>, Error> {
    let found = superposed(n, run)?;
    Ok(found.outcome.stop().map_or_else(|| Exact::Proved(found.solutions().into()), Exact::Stopped))
}

/// As [`superpose`], with the method, and after a stop the best so far and a bound.
pub fn superposed(n: usize, run: &Run) -> Result<Superposed, Error> {
    bachet_queens::superpose(n, &Job::start(run))
}

/// As [`superposed`], and how many sets are as large, or with `distinct` how many classes of them.
pub fn count_superposed(
    n: usize,
    distinct: bool,
    run: &Run,
) -> Result<Exact<(Superposed, u64)>, Error> {
    Exact::of(|| bachet_queens::count_superposed(n, distinct, &Job::start(run)))
}

/// What the catalogue needs besides, for shards and stories.
#[doc(hidden)]
pub mod workings {
    use bachet_core::exact::UBig;
    use bachet_core::past_limit;
    use bachet_core::units::Tally;
    pub use bachet_queens::Counted;

    use super::*;
    use crate::place;

    /// The job's share of the count.
    pub fn tally(queens: &Queens, run: &Run) -> Result<Tally<Counted>, Error> {
        bachet_queens::count(&queens.checked()?, queens.distinct, &Job::start(run))
    }

    /// The solutions that a half turn keeps, and those that a quarter turn keeps.
    pub fn count_turned(queens: &Queens, run: &Run) -> Result<[UBig; 2], Error> {
        Ok(bachet_queens::count_turned(&queens.checked()?, &Job::start(run))?)
    }

    /// Visits what [`random`] draws, with the method, or says why there is no solution.
    pub fn sample(
        queens: &Queens,
        seed: u64,
        run: &Run,
        visit: &mut dyn FnMut(&[u32], place::Method) -> ControlFlow<()>,
    ) -> Result<Option<Obstacle>, Error> {
        /// A refusal comes at once with more queens than this to place, and no cell reserved.
        const MOST_TO_PLACE: usize = 100;
        let job = Job::start(run);
        let n = queens.n;
        match bachet_queens::find(&queens.checked()?, None, &job).outcome {
            crate::Outcome::Impossible(obstacle) => return Ok(Some(obstacle)),
            crate::Outcome::Stopped { reason, .. } => return Err(reason.into()),
            _ if n - queens.fixed.len() > MOST_TO_PLACE && queens.reserved.is_empty() => {
                past_limit!(
                    "a draw of {n} queens with exactly equal chances is past the limit: try `queens find --seed`"
                )
            }
            _ => {}
        }
        let board =
            if n == 0 { Board::empty() } else { Board::new(n, n)?.reserving(&queens.reserved)? };
        let board = if queens.is_torus { board.torus() } else { board };
        let problem = place::Problem::most(board, "queen".parse()?)
            .with_fixed(std::slice::from_ref(&queens.fixed));
        let problem = if queens.distinct { problem.distinct() } else { problem };
        let problem = queens.symmetry.into_iter().fold(problem, place::Problem::symmetric);
        let mut rows = vec![0; n];
        place::workings::sample(&problem, n, seed, &job, &mut |found, method| {
            found.placement[0].iter().for_each(|index| rows[index % n] = (index / n) as u32);
            visit(&rows, method)
        })?;
        Ok(None)
    }

    /// Visits the solutions, or says why there are none: the search for one has the shorter argument.
    pub fn list(
        queens: &Queens,
        run: &Run,
        visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<Option<Obstacle>, Error> {
        let checked = queens.checked()?;
        let job = Job::start(run);
        match bachet_queens::find(&checked, None, &job).outcome {
            crate::Outcome::Impossible(obstacle) => return Ok(Some(obstacle)),
            crate::Outcome::Stopped { reason, .. } => return Err(reason.into()),
            _ => bachet_queens::list(&checked, queens.distinct, &job, visit)?,
        }
        Ok(None)
    }
}
