//! The classic methods, and how often Warnsdorff's rule sticks.

use bachet_core::Job;

use super::{Classic, Failure, Sticking, TieBreak, Tour, Tours};
use crate::board::Cell;
use crate::{Error, Exact, Run};

/// What came of a classic method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// The tour. After a failure it is the path as far as it got, perhaps from another cell.
    pub path: Tour,
    /// Why the method gave up, if it did. That proves nothing about other methods.
    pub failure: Option<Failure>,
    record: bachet_tour_methods::Attempt,
}

impl Attempt {
    /// Paragraphs that show the steps on this very board. Long lists are cut short.
    pub fn steps(&self) -> Vec<String> {
        bachet_tour_methods::narrate(&self.path.problem, &self.record)
    }
}

impl Tours {
    /// Runs a classic method. It refuses a problem that it is not made for.
    ///
    /// ```
    /// use bachet::tour::{Classic, Tours};
    ///
    /// let tours = Tours::new("8".parse()?, "knight".parse()?).starting_on("h8".parse()?);
    /// let attempt = tours.attempt(&Classic::DeMoivre, &bachet::Run::new())?.or_error()?;
    /// assert_eq!((attempt.failure, attempt.path.cells().len()), (None, 64));
    /// assert_eq!(attempt.steps()[1], "The outer ring has 48 cells and is full at number 50.");
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn attempt(&self, method: &Classic, run: &Run) -> Result<Exact<Attempt>, Error> {
        let problem = self.problem_for("the classic methods")?;
        Exact::of(|| {
            let record = bachet_tour_methods::attempt(&problem, method, &Job::start(run))?;
            let path = Tour { problem, indices: record.path.clone() };
            Ok(Attempt { path, failure: record.failure, record })
        })
    }
}

/// Follows Warnsdorff's rule through every tie, from the first cell or else from every cell.
///
/// ```
/// let tours = bachet::tour::Tours::new("8x3".parse()?, "knight".parse()?).starting_on("d1".parse()?);
/// let runs = bachet::tour::sticking(&tours, &bachet::Run::new())?.or_error()?;
/// assert_eq!(runs.chance.to_f64(), 1.0);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn sticking(tours: &Tours, run: &Run) -> Result<Exact<Sticking>, Error> {
    Exact::of(|| {
        bachet_tour_methods::sticking(&*tours.problem_for("the classic methods")?, &Job::start(run))
    })
}

/// The starts from which Warnsdorff's rule sticks, if one rule breaks its ties.
///
/// ```
/// use bachet::tour::{self, TieBreak, Tours};
///
/// let tours = Tours::new("4".parse()?, "knight".parse()?);
/// assert_eq!(tour::stuck_starts(&tours, TieBreak::Pohl, &bachet::Run::new())?.or_error()?.len(), 16);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn stuck_starts(tours: &Tours, rule: TieBreak, run: &Run) -> Result<Exact<Vec<Cell>>, Error> {
    Exact::of(|| {
        bachet_tour_methods::stuck_starts(
            &*tours.problem_for("the classic methods")?,
            rule,
            &Job::start(run),
        )
    })
}
