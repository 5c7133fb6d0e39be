//! One tour: any, or a symmetric, half-board or magic one.

use std::ops::ControlFlow;

use bachet_core::Job;

use super::{Family, Method, Obstacle, SpecialObstacle, Tour, Tours, Wanted};
use crate::board::Cell;
use crate::{Error, Exact, Outcome, Run};

/// What came of the search for any tour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// The tour, or why there is none. The search never gives up.
    pub outcome: Outcome<Tour, Obstacle>,
    /// What settled it.
    pub method: Method,
    /// The branches, exchanges, frontier states and SAT conflicts of all the searches, or 0
    /// after a stop.
    pub nodes: u64,
}

/// What came of the search for a special tour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Special {
    /// The tour, or why there is none. The search may give up.
    pub outcome: Outcome<Tour, SpecialObstacle>,
    /// The search that found the tour, or all those that gave up.
    pub families: Vec<Family>,
}

impl Tours {
    /// Finds a tour, or the reason why there is none.
    pub fn solve(&self, run: &Run) -> Result<Solved, Error> {
        if self.symmetry.is_some() {
            return self.solve_symmetric(&Job::start(run));
        }
        let problem = self.problem()?;
        let found = Exact::of(|| bachet_tour::solve(&problem, self.seed, &Job::start(run)))?;
        let (ended, method, nodes) = match found {
            Exact::Proved(found) => (Ok(found.tour), found.method, found.nodes),
            Exact::Stopped(reason) => (Err(reason), Method::Search, 0),
        };
        let outcome = Outcome::from(ended).map(|indices| Tour { problem, indices });
        Ok(Solved { outcome, method, nodes })
    }

    fn solve_symmetric(&self, job: &Job) -> Result<Solved, Error> {
        let mut method = Method::Branching;
        let searched = Exact::of(|| {
            let mut first = None;
            self.each(job, &mut |tour| {
                first = Some(tour);
                ControlFlow::Break(())
            })?;
            let Some(tour) = first else {
                let obstacle = bachet_tour::refute(&*self.problem()?, job)?;
                method = if obstacle.is_some() { Method::Reasoning } else { method };
                return Ok(Err(obstacle.unwrap_or(Obstacle::Exhausted(method))));
            };
            Ok(Ok(tour))
        })?;
        let ended = match searched {
            Exact::Proved(settled) => Ok(settled),
            Exact::Stopped(reason) => Err(reason),
        };
        Ok(Solved { outcome: ended.into(), method, nodes: 0 })
    }

    /// Searches for a symmetric, half-board or magic tour.
    ///
    /// ```
    /// use bachet::tour::{Tours, Wanted};
    ///
    /// let tours = Tours::new("6".parse()?, "knight".parse()?);
    /// let wanted = Wanted { symmetric: true, ..Wanted::default() };
    /// let tour = tours.solve_special(wanted, &bachet::Run::new())?.outcome.proved();
    /// assert!(tour.and_then(|tour| tour.traits()).is_some_and(|traits| traits.is_symmetric));
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn solve_special(&self, wanted: Wanted, run: &Run) -> Result<Special, Error> {
        let problem = self.problem_for("symmetric, half-board and magic tours")?;
        let searched =
            Exact::of(|| bachet_tour_methods::special(&problem, wanted, &Job::start(run)));
        let (outcome, families) = match searched? {
            Exact::Proved(found) => (found.outcome, found.families),
            Exact::Stopped(reason) => (Err(reason).into(), Vec::new()),
        };
        Ok(Special { outcome: outcome.map(|indices| Tour { problem, indices }), families })
    }
}

/// Finds the cells of a tour in order, or proves that there is none.
///
/// ```
/// use bachet::{Exact, board::Board, tour};
///
/// let tours = tour::Tours::new(Board::new(5, 5)?, "knight".parse()?).starting_on("b1".parse()?);
/// assert_eq!(tour::find(&tours, &bachet::Run::new())?, Exact::Proved(None));
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn find(tours: &Tours, run: &Run) -> Result<Exact<Option<Vec<Cell>>>, Error> {
    Ok(match tours.solve(run)?.outcome {
        Outcome::Stopped { reason, .. } => Exact::Stopped(reason),
        outcome => Exact::Proved(outcome.proved().map(|tour| tour.cells().collect())),
    })
}

/// As [`find`], but the seed varies the tour, alike on every machine. The chances are not equal.
pub fn find_seeded(tours: &Tours, seed: u64, run: &Run) -> Result<Exact<Option<Vec<Cell>>>, Error> {
    find(&tours.clone().with_seed(seed), run)
}

/// Looks for a reason why there is no tour, without a search. Finding none proves nothing.
///
/// ```
/// use bachet::tour::{self, Obstacle, Tours};
///
/// let tours = Tours::new("3".parse()?, "knight".parse()?);
/// let reason = tour::refute(&tours, &bachet::Run::new())?.or_error()?;
/// assert!(matches!(reason, Some(Obstacle::Unreached { .. })));
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn refute(tours: &Tours, run: &Run) -> Result<Exact<Option<Obstacle>>, Error> {
    Exact::of(|| bachet_tour::refute(&*tours.problem()?, &Job::start(run)))
}
