//! What is done once for every goal: classes, work units and lists.
//!
//! Idea: by Burnside's lemma, the classes are the mean number of placements that a symmetry keeps.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use bachet_board::Symmetry;
use bachet_core::exact::UBig;
use bachet_core::symmetry::classes::Kind;
use bachet_core::units::{self, Split, Tally};
use bachet_core::{Error, Halt, Job};
use bachet_search::tree::Resources;

use crate::cover::Cover;
use crate::dominating::Dominating;
use crate::independent::{self, Independent};
use crate::no_three::NoThree;
use crate::{Goal, Obstacle, Placement, Problem, Solved, full_queens, symmetric};

/// Takes each placement, and says whether more are wanted.
pub type Visitor<'a> = &'a mut dyn FnMut(&Placement) -> ControlFlow<()>;

/// The searches for one problem. Its `score` is the best one, except that [`Goal::Most`] takes any.
pub trait Solver: Sync {
    fn best(&self, job: &Job) -> Result<Solved, Error>;

    /// How many placements have this score and are kept by one of the problem's symmetries.
    fn count(&self, score: usize, symmetry: &Symmetry, with: Resources<'_>) -> Result<UBig, Halt>;

    /// No score is better than this, which takes no search to see; or why there is no placement.
    fn quick_bound(&self, job: &Job) -> Result<Result<usize, Obstacle>, Halt>;

    /// Visits each of the placements that [`count`](Self::count) counts once, as soon as it is found.
    fn each(
        &self,
        score: usize,
        symmetry: &Symmetry,
        job: &Job,
        visit: Visitor<'_>,
    ) -> Result<(), Halt>;

    /// The name of a division of all those placements into parts, and how many parts there are,
    /// unless they are counted at one go. Users store it, so it rests on the problem and the score.
    fn split(&self, score: usize) -> Option<(&'static str, u64)>;

    /// Counts one part of the split. Other threads count other parts meanwhile.
    fn count_part(&self, score: usize, part: u64, job: &Job) -> Result<UBig, Halt>;
}

/// Refuses a problem that is past its goal's limits.
pub fn solver(problem: &Problem) -> Result<Box<dyn Solver + '_>, Error> {
    Ok(match &problem.goal {
        Goal::Most(piece) => Box::new(Independent::new(problem, piece)?),
        Goal::Fewest(piece, guard) => Box::new(Dominating::new(problem, piece, *guard, None)?),
        Goal::Cover { army, least } => Box::new(Cover::new(problem, army, *least, None)?),
        Goal::NoThree => Box::new(NoThree::new(problem)?),
    })
}

/// Finds a best placement.
pub fn best(problem: &Problem, job: &Job) -> Result<Solved, Error> {
    let solver = solver(problem)?;
    match problem.is_symmetric() {
        true => symmetric::best(problem, &*solver, &job.aside()),
        false => solver.best(&job.aside()),
    }
}

/// A count of placements.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counted {
    /// The placements, or their classes.
    pub count: UBig,
    /// How many placements each symmetry keeps: the identity alone, unless classes were counted. It
    /// is empty if a symmetry was asked for.
    pub kept: Vec<UBig>,
    /// If classes were counted, how many have each kind of symmetry, where that is soon known.
    pub kinds: Option<Vec<Kind>>,
}

fn group(problem: &Problem, distinct: bool) -> Result<Vec<Symmetry>, Error> {
    let mut group = problem.symmetries();
    if distinct {
        problem.board.require_turns()?;
    } else {
        group.truncate(1);
    }
    Ok(group)
}

/// Counts the placements that have a score, or their classes. The score must be the best one,
/// unless the goal is [`Goal::Most`].
pub fn count(
    problem: &Problem,
    score: usize,
    distinct: bool,
    job: &Job,
) -> Result<Tally<Counted>, Error> {
    let group = group(problem, distinct)?;
    if let Some(queens) = full_queens::recognise(problem, score) {
        return full_queens::count(&queens, &group, job);
    }
    let solver = solver(problem)?;
    let aside = job.aside();
    if problem.is_symmetric() {
        return symmetric::count(problem, &*solver, score, distinct, job);
    }
    let finish = |kept: Vec<UBig>| {
        let kinds =
            distinct.then(|| symmetric::kinds_if_quick(problem, &*solver, score, &kept, &aside));
        Counted { count: kept.iter().sum::<UBig>() / group.len(), kept, kinds: kinds.flatten() }
    };
    let divisor = group.len() as u64;
    if !job.share().is_stored() {
        let kept = group.iter().map(|it| solver.count(score, it, Resources::all(&aside)));
        let tally = Tally::of_one(kept.collect::<Result<Vec<UBig>, Halt>>())?;
        return Ok(tally.map(finish));
    }
    // The parts of the identity's count come first, and then a unit for each other symmetry.
    let division = solver.split(score);
    let (name, parts) = division.unwrap_or(("whole-1", 1));
    let split = Split { name, units: parts + divisor - 1, divisor };
    let work = |(): &mut (), unit: u64| {
        let symmetry = (unit + 1).saturating_sub(parts) as usize;
        let kept = match symmetry {
            0 if division.is_some() => solver.count_part(score, unit, &aside)?,
            _ => solver.count(score, &group[symmetry], Resources::one_share(&aside))?,
        };
        let mut sums = vec![UBig::ZERO; symmetry + 2];
        // The total comes first, and then what each symmetry keeps.
        sums[0] = kept.clone();
        sums[symmetry + 1] = kept;
        Ok(sums)
    };
    Ok(units::add_up(split, job, || (), work)?.map(|mut sums| {
        sums.resize(group.len() + 1, UBig::ZERO);
        finish(sums.split_off(1))
    }))
}

/// The count for a problem that has no placement. It too may be asked for in shards.
pub fn count_of_none(job: &Job) -> Result<Tally<Counted>, Error> {
    let none = Split { name: "none-1", units: 0, divisor: 1 };
    let tally = units::add_up(none, job, || (), |(), _| Ok(Vec::new()))?;
    Ok(tally.map(|_| Counted { count: UBig::ZERO, kept: Vec::new(), kinds: None }))
}

/// For [`Goal::Most`]: the placements of 0, 1, 2… pieces, or their classes, as far as there are any.
pub fn count_by_size(problem: &Problem, distinct: bool, job: &Job) -> Result<Vec<UBig>, Halt> {
    let piece = problem.independent_piece()?;
    if problem.is_symmetric() && distinct {
        return symmetric::classes_by_size(problem, piece, &job.aside());
    }
    let group = if distinct { group(problem, distinct)? } else { vec![problem.symmetry.clone()] };
    let mut sums = vec![UBig::ZERO];
    for symmetry in &group {
        let kept = independent::count_by_size(problem, piece, symmetry, &job.aside())?;
        sums.resize(sums.len().max(kept.len()), UBig::ZERO);
        sums.iter_mut().zip(kept).for_each(|(sum, kept)| *sum += kept);
    }
    while sums.len() > 1 && sums.pop_if(|sum| sum.is_zero()).is_some() {}
    Ok(sums.into_iter().map(|sum| sum / group.len()).collect())
}

/// Visits the placements that [`count`] counts. A class is shown by its least member.
pub fn list(
    problem: &Problem,
    score: usize,
    distinct: bool,
    job: &Job,
    visit: Visitor<'_>,
) -> Result<(), Halt> {
    let group = group(problem, distinct)?;
    if !symmetric::has_orbits_for(problem, score) {
        return Ok(());
    }
    solver(problem)?.each(score, &problem.symmetry, &job.aside(), &mut |placement| {
        if is_least(placement, &group, &problem.symmetry) {
            visit(placement)?;
        }
        ControlFlow::Continue(())
    })
}

/// Whether none of its images that the symmetry `within` keeps comes before it.
pub(crate) fn is_least(placement: &Placement, group: &[Symmetry], within: &Symmetry) -> bool {
    let mut images = group[1..].iter().map(|symmetry| image(placement, symmetry));
    images.all(|other| other >= *placement || image(&other, within) != other)
}

pub(crate) fn image(placement: &Placement, symmetry: &Symmetry) -> Placement {
    let mut image = placement.clone();
    for cells in &mut image {
        cells.iter_mut().for_each(|index| *index = symmetry.apply(*index));
        cells.sort_unstable();
    }
    image
}

/// Makes a value the first time that it is wanted. Other threads wait for it.
pub(crate) fn once<T>(
    cell: &OnceLock<Result<T, Halt>>,
    make: impl FnOnce() -> Result<T, Halt>,
) -> Result<&T, Halt> {
    cell.get_or_init(make).as_ref().map_err(Halt::clone)
}
