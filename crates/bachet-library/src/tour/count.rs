//! All tours: counted or listed.

use std::ops::ControlFlow;
use std::sync::Arc;

use bachet_core::modular::Modulus;
use bachet_core::units::Tally;
use bachet_core::{Halt, Job, Visitor, refuse};
use bachet_tour_count::{Counted, Counting, Method};

use super::{Obstacle, Tour, Tours};
use crate::board::Cell;
use crate::{Count, Error, Exact, Listing, Outcome, Run};

impl Tours {
    /// The tours, one at a time.
    ///
    /// ```
    /// let tours = bachet::tour::Tours::new("5x6".parse()?, "knight".parse()?).closed();
    /// let all: Result<Vec<_>, _> = tours.iter(&bachet::Run::new()).collect();
    /// assert_eq!(all?.len(), 8);
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn iter(&self, run: &Run) -> Listing<Tour> {
        let tours = self.clone();
        Listing::new(run, move |run, visit| list_or_refute(&tours, run, visit).map(drop))
    }

    fn counting(&self, modulus: Option<u64>) -> Counting {
        Counting {
            directed: self.is_directed,
            distinct: self.is_distinct,
            modulus,
            symmetry: self.symmetry,
        }
    }

    pub(super) fn each(&self, run: &Run, visit: Visitor<'_, Tour>) -> Result<(), Halt> {
        let problem = self.problem()?;
        bachet_tour_count::list(&problem, self.counting(None), &Job::start(run), &mut |tour| {
            visit(Tour { problem: Arc::clone(&problem), indices: tour.to_vec() })
        })
    }
}

/// Counts the tours.
pub fn count(tours: &Tours, run: &Run) -> Result<Exact<Count>, Error> {
    Exact::of(|| Ok(Count(tally(tours, None, run)?.whole()?.count)))
}

/// Counts their classes under the rotations and reflections that the problem has.
///
/// ```
/// use bachet::{board::Board, tour};
///
/// let tours = tour::Tours::new(Board::new(5, 5)?, "knight".parse()?);
/// assert_eq!(tour::count_distinct(&tours, &bachet::Run::new())?.proved().unwrap(), 112);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count_distinct(tours: &Tours, run: &Run) -> Result<Exact<Count>, Error> {
    count(&tours.clone().distinct(), run)
}

/// Counts the tours modulo a number, which is quicker on a long board.
///
/// ```
/// let circuits = bachet::tour::Tours::new("6".parse()?, "knight".parse()?).closed();
/// assert_eq!(bachet::tour::count_modulo(&circuits, 1000, &bachet::Run::new())?.or_error()?, 862);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count_modulo(tours: &Tours, modulus: u64, run: &Run) -> Result<Exact<u64>, Error> {
    let modulus = Modulus::new(modulus)?.get();
    Exact::of(|| Ok(tally(tours, Some(modulus), run)?.whole()?.count % modulus))
}

/// Counts the tours that fill the lower or the upper half of the board first.
///
/// ```
/// let circuits = bachet::tour::Tours::new("2".parse()?, "wazir".parse()?).closed();
/// assert_eq!(bachet::tour::count_half_board(&circuits, &bachet::Run::new())?.or_error()?, 1);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count_half_board(tours: &Tours, run: &Run) -> Result<Exact<Count>, Error> {
    Exact::of(|| Ok(Count(tally_half_board(tours, run)?.whole()?.count)))
}

/// Visits the tours, until `visit` breaks.
///
/// ```
/// use bachet::{board::Board, tour};
///
/// let tours = tour::Tours::new(Board::new(3, 4)?, "knight".parse()?);
/// let mut seen = 0;
/// let ended = tour::list(&tours.directed(), &bachet::Run::new(), |_| {
///     seen += 1;
///     std::ops::ControlFlow::Continue(())
/// })?;
/// assert!(ended.proved().is_some() && seen == 16);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn list(
    tours: &Tours,
    run: &Run,
    mut visit: impl FnMut(&[Cell]) -> ControlFlow<()>,
) -> Result<Exact<()>, Error> {
    Exact::of(|| tours.each(run, &mut |tour| visit(&tour.cells().collect::<Vec<_>>())))
}

/// Tours without end, each drawn with exactly equal chances. A seed gives the same ones on every
/// machine. There are none if there is no tour, and it is an error if such a draw is out of reach.
///
/// ```
/// use bachet::tour::{self, Tours};
///
/// let circuits = Tours::new("6".parse()?, "knight".parse()?).closed();
/// let drawn = tour::random(&circuits, 1, &bachet::Run::new()).next().unwrap()?;
/// assert!(drawn.is_closed());
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn random(tours: &Tours, seed: u64, run: &Run) -> Listing<Tour> {
    let tours = tours.clone();
    Listing::new(run, move |run, visit| {
        sample(&tours, seed, run, &mut |tour, _| visit(tour)).map(drop)
    })
}

/// Visits what [`random`] draws, with the method, or says why there is no tour.
pub fn sample(
    tours: &Tours,
    seed: u64,
    run: &Run,
    visit: &mut dyn FnMut(Tour, Method) -> ControlFlow<()>,
) -> Result<Option<Obstacle>, Error> {
    if tours.is_distinct || tours.symmetry.is_some() {
        refuse!("tours are drawn among all, and not among classes or symmetric ones");
    }
    let job = Job::start(run);
    let problem = tours.problem()?;
    match tours.solve(&job)?.outcome {
        Outcome::Impossible(obstacle) => return Ok(Some(obstacle)),
        Outcome::Stopped { reason, .. } => return Err(reason.into()),
        _ => bachet_tour_count::sample(&problem, seed, &job, &mut |tour, method| {
            visit(Tour { problem: Arc::clone(&problem), indices: tour.to_vec() }, method)
        })?,
    }
    Ok(None)
}

/// The count with its method, or the part of it that the run's shard has.
pub fn tally(tours: &Tours, modulus: Option<u64>, run: &Run) -> Result<Tally<Counted>, Error> {
    let job = Job::start(run);
    if let Some(tally) = tours.count_along_strip(modulus, &job)? {
        return Ok(tally);
    }
    job.share().require_one_count()?;
    bachet_tour_count::count(&*tours.problem()?, tours.counting(modulus), &job)
}

/// The same for half-board tours, which take no shard.
pub fn tally_half_board(tours: &Tours, run: &Run) -> Result<Tally<Counted>, Error> {
    let problem = tours.problem_for("half-board tours")?;
    Tally::of_one(bachet_tour_count::count_half_board(
        &problem,
        tours.counting(None),
        &Job::start(run),
    ))
}

/// Visits the tours, or says why there is none: the search for one has the shorter argument.
pub fn list_or_refute(
    tours: &Tours,
    run: &Run,
    visit: Visitor<'_, Tour>,
) -> Result<Option<Obstacle>, Error> {
    let job = Job::start(run);
    match tours.solve(&job)?.outcome {
        Outcome::Impossible(obstacle) => Ok(Some(obstacle)),
        Outcome::Stopped { reason, .. } => Err(reason.into()),
        _ => Ok(tours.each(&job, visit).map(|()| None)?),
    }
}
