//! The placements that one symmetry keeps, and the classes by the symmetries that they have.
//!
//! Idea: such a placement is made of orbits, and each goal's searches take orbits as they take cells.

use std::ops::ControlFlow;

use bachet_board::{Piece, Symmetry};
use bachet_core::exact::UBig;
use bachet_core::symmetry::classes::{self, Kind, Subgroup};
use bachet_core::units::{self, Tally};
use bachet_core::{Error, Halt, Job, Outcome};
use bachet_search::tree::Resources;

use crate::solver::{Solver, image, is_least, solver};
use crate::{Counted, Goal, Method, Obstacle, Problem, Scored, Solved, independent};

/// For kinds that were not asked for, so many placements may be listed, on a board of so many cells.
const QUICK_LIST: usize = 100_000;
const QUICK_CELLS: usize = 256;

/// Whether the pieces of a placement with this score could be whole orbits, by their number alone.
pub(crate) fn has_orbits_for(problem: &Problem, score: usize) -> bool {
    if !problem.is_symmetric() {
        return true;
    }
    let mut cells = [0; 5];
    problem.board.open().for_each(|cell| cells[problem.symmetry.orbit(cell).count()] += 1);
    let fits = |pieces: usize| {
        let rest = pieces - (pieces / 4 * 4).min(cells[4]);
        rest - (rest / 2 * 2).min(cells[2]) <= cells[1]
    };
    match &problem.goal {
        Goal::Cover { army, .. } => {
            army.iter().all(|kind| fits(kind.1)) && fits(army.iter().map(|kind| kind.1).sum())
        }
        _ => fits(score),
    }
}

/// Tries each score in turn, from a bound on.
pub(crate) fn best(problem: &Problem, solver: &dyn Solver, job: &Job) -> Result<Solved, Error> {
    let wants_least = problem.goal.wants_least();
    let cells = problem.board.open().count();
    let mut bound = if wants_least { 0 } else { cells };
    let mut search = || -> Result<Result<Scored, Obstacle>, Halt> {
        bound = match solver.quick_bound(job)? {
            Ok(bound) => bound,
            Err(obstacle) => return Ok(Err(obstacle)),
        };
        while bound <= cells {
            let mut found = None;
            job.check()?;
            if has_orbits_for(problem, bound) {
                solver.each(bound, &problem.symmetry, job, &mut |placement| {
                    found = Some(placement.clone());
                    ControlFlow::Break(())
                })?;
            }
            if let Some(placement) = found {
                return Ok(Ok(Scored { placement, score: bound }));
            }
            bound = if wants_least { bound + 1 } else { bound.wrapping_sub(1) };
        }
        Ok(Err(Obstacle::NoneSymmetric))
    };
    let outcome = match search() {
        Ok(Ok(best)) => Outcome::Proved(best),
        Ok(Err(obstacle)) => Outcome::Impossible(obstacle),
        Err(Halt::Stopped(reason)) => Outcome::Stopped { reason, best: None, bound },
        Err(Halt::Refused(error)) => return Err(error),
    };
    Ok(Solved { outcome, certificate: None, method: Method::SymmetricSearch, nodes: 0 })
}

/// The placements, or the classes that have any of them. They are one work unit.
pub(crate) fn count(
    problem: &Problem,
    solver: &dyn Solver,
    score: usize,
    distinct: bool,
    job: &Job,
) -> Result<Tally<Counted>, Error> {
    let aside = job.aside();
    let count = || -> Result<Counted, Halt> {
        let (count, kinds) = match distinct {
            _ if !has_orbits_for(problem, score) => (UBig::ZERO, distinct.then(Vec::new)),
            true => classes(problem, solver, score, &aside)?,
            false => (solver.count(score, &problem.symmetry, Resources::all(&aside))?, None),
        };
        Ok(Counted { count, kept: Vec::new(), kinds })
    };
    if !job.share().is_stored() {
        return Tally::of_one(count());
    }
    let tally = units::at_once(job, || Ok(count()?.count))?;
    Ok(tally.map(|count| Counted { count, kept: Vec::new(), kinds: None }))
}

pub(crate) fn classes_by_size(
    problem: &Problem,
    piece: &Piece,
    job: &Job,
) -> Result<Vec<UBig>, Halt> {
    let solver = solver(problem)?;
    let mut counts = independent::count_by_size(problem, piece, &problem.symmetry, job)?;
    while counts.len() > 1 && counts.pop_if(|count| count.is_zero()).is_some() {}
    for (size, count) in counts.iter_mut().enumerate().filter(|it| !it.1.is_zero()) {
        *count = classes(problem, &*solver, size, job)?.0;
    }
    Ok(counts)
}

fn classes(
    problem: &Problem,
    solver: &dyn Solver,
    score: usize,
    job: &Job,
) -> Result<(UBig, Option<Vec<Kind>>), Halt> {
    let group = problem.symmetries();
    let symmetry = &problem.symmetry;
    let within = group.iter().position(|it| it == symmetry).expect("the problem has it");
    let kinds = classes::kinds(&group, within, &mut |subgroup| match subgroup {
        Subgroup::Cyclic(place) => {
            solver.count(score, &group[place], Resources::all(job)).map(Some)
        }
        Subgroup::Dihedral(places) => {
            // A mirror leaves fewer placements to look at than a turn, since its cells face each other.
            let others = places.iter().map(|&place| &group[place]);
            let mirror = others.clone().find(|it| is_mirror(it)).unwrap_or(symmetry);
            kept_by_all(solver, score, mirror, others, job).map(Some)
        }
    })?;
    if let Some(kinds) = kinds {
        return Ok((kinds.iter().map(|kind| &kind.classes).sum(), Some(kinds)));
    }
    let mut classes = 0u64;
    solver.each(score, symmetry, job, &mut |placement| {
        classes += u64::from(is_least(placement, &group, symmetry));
        ControlFlow::Continue(())
    })?;
    Ok((classes.into(), None))
}

fn is_mirror(symmetry: &Symmetry) -> bool {
    let [(source, flips_columns), (_, flips_rows), _] = symmetry.axes();
    (source == 1) == (flips_columns == flips_rows)
}

/// Counts those of one symmetry's placements that others keep too.
fn kept_by_all<'a>(
    solver: &dyn Solver,
    score: usize,
    listed: &Symmetry,
    others: impl Iterator<Item = &'a Symmetry> + Clone,
    job: &Job,
) -> Result<UBig, Halt> {
    let mut count = 0u64;
    solver.each(score, listed, job, &mut |placement| {
        count += u64::from(others.clone().all(|other| image(placement, other) == *placement));
        ControlFlow::Continue(())
    })?;
    Ok(count.into())
}

/// `kept` has the count of each of the problem's symmetries. A stop loses only the kinds.
pub(crate) fn kinds_if_quick(
    problem: &Problem,
    solver: &dyn Solver,
    score: usize,
    kept: &[UBig],
    job: &Job,
) -> Option<Vec<Kind>> {
    let group = problem.symmetries();
    let kinds = classes::kinds(&group, 0, &mut |subgroup| match subgroup {
        Subgroup::Cyclic(place) => Ok(Some(kept[place].clone())),
        Subgroup::Dihedral(places) => {
            let fewest = *places.iter().min_by_key(|&&place| &kept[place]).expect("it has three");
            if kept[fewest].is_zero() {
                return Ok(Some(UBig::ZERO));
            }
            let is_quick = kept[fewest] <= QUICK_LIST.into() && problem.board.area() <= QUICK_CELLS;
            let others = places.iter().map(|&place| &group[place]);
            is_quick.then(|| kept_by_all(solver, score, &group[fewest], others, job)).transpose()
        }
    });
    kinds.ok().flatten()
}
