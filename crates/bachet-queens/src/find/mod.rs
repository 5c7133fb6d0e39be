//! Finds one solution, or shows that there is none.
//!
//! A construction is tried first. Then the methods take turns, each round with more effort: repair
//! finds, weights refute, and the exact search does either. Where many cells are shut, so does CaDiCaL.

mod clauses;
mod patterns;
mod repair;
mod weights;
mod words;

use bachet_core::{Job, Outcome, Random, Stop};
use bachet_search::turns::Turn;
use clauses::Sat;
pub use patterns::staircase;
use repair::Repair;
use weights::Scaling;
pub use weights::Weights;

use crate::search::Search;
use crate::{Method, Obstacle, Queens};

const FIRST_EFFORT: u64 = 10_000;
const FIRST_EFFORT_A_QUEEN: u64 = 100;
const SHORT_ROUND: u64 = 1 << 19;
/// Rounds with more steps than this take minutes.
const LONG_ROUND: u64 = 1 << 31;
/// In a pattern; and in the lists of free lines and the loads of a repair.
const BYTES_A_ROW: usize = 5;
const BYTES_A_SEARCHED_ROW: usize = 48;
/// How much the effort may grow before a seeded search settles for a pattern that fits.
const PATIENCE: u64 = 100;
/// How much it grows before CaDiCaL joins in.
const SAT_DELAY: u64 = 10;

/// What the search for a solution came to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The row of each column's queen, from 0, or why there is no solution.
    pub outcome: Outcome<Vec<u32>, Obstacle>,
    /// The method that settled it. After a stop, it is the search.
    pub method: Method,
}

/// Completes the given queens, or refutes them. A seed varies the solution.
pub fn find(queens: &Queens, seed: Option<u64>, job: &Job) -> Finding {
    take_turns(queens, seed, u64::MAX, job)
        .map(|finding| finding.expect("no round has more effort"))
        .unwrap_or_else(|reason| Finding { outcome: Err(reason).into(), method: Method::Search })
}

/// Whether the queens of a search have a completion. One that does not soon show is likely not there.
pub(crate) fn is_solvable(search: &Search<'_>, job: &Job) -> Result<bool, Stop> {
    let patience = if words::suits(search) { SHORT_ROUND } else { u64::MAX };
    match take_turns(&search.as_problem(), None, patience, job)? {
        Some(finding) => Ok(finding.outcome.best().is_some()),
        None => words::completes(search, job),
    }
}

/// It gives up once a round would take more than `most_effort`.
fn take_turns(
    queens: &Queens,
    seed: Option<u64>,
    most_effort: u64,
    job: &Job,
) -> Result<Option<Finding>, Stop> {
    let found = |rows, method| Ok(Some(Finding { outcome: Ok(rows).into(), method }));
    if let Some(obstacle) = queens.plain_obstacle() {
        return found(Err(obstacle), Method::Argument);
    }
    if queens.n == 0 {
        return found(Ok(Vec::new()), Method::Argument);
    }
    job.afford(BYTES_A_ROW * queens.n)?;
    let mut random = seed.map_or_else(|| Random::new(0, 0), |seed| Random::new(seed, 1));
    let mut pattern =
        patterns::fitting(queens, seed.map(|_| &mut random)).filter(|rows| queens.keeps(rows));
    // The plane has only one pattern, so under a seed the searches go first.
    if let Some(rows) = pattern.take_if(|_| seed.is_none() || queens.is_torus) {
        return found(Ok(rows), Method::Construction);
    }
    job.afford(BYTES_A_SEARCHED_ROW * queens.n)?;
    if let Some(obstacle) = empty_line(queens, job)? {
        return found(Err(obstacle), Method::Argument);
    }
    let left = (queens.n - queens.fixed.len()) as u64;
    let mut repair = Repair::new(queens);
    let mut exact = None;
    let mut sat = None;
    let first_effort = FIRST_EFFORT + FIRST_EFFORT_A_QUEEN * left;
    let mut effort = first_effort;
    loop {
        if !queens.is_symmetric()
            && let Some(rows) = repair.attempt(effort, &mut random, job)?
        {
            return found(Ok(rows), Method::Repair);
        }
        if exact.is_none() {
            exact = Search::new(queens).ok().map(|search| (search, Scaling::new(queens)));
        }
        if let Some((search, scaling)) = &mut exact {
            match search.completes(search.steps.saturating_add(effort), &mut random, job)? {
                Some(true) => return found(Ok(search.rows.clone()), Method::Search),
                Some(false) => return found(Err(Obstacle::Exhausted), Method::ExhaustiveSearch),
                None => {}
            }
            if let Some(weights) = scaling.refute(effort.saturating_mul(8), job)? {
                return found(Err(Obstacle::Weights(weights)), Method::Weights);
            }
        }
        if sat.is_none() && effort > SAT_DELAY * first_effort {
            sat = Some(Sat::new(queens, job)?);
        }
        if let Some(Some(sat)) = &mut sat {
            match sat.turn(effort)? {
                Turn::Found(rows) => return found(Ok(rows), Method::Sat),
                Turn::Exhausted => return found(Err(Obstacle::Exhausted), Method::Sat),
                Turn::Paused => {}
            }
        }
        if let Some(rows) = pattern.take_if(|_| effort > PATIENCE * first_effort) {
            return found(Ok(rows), Method::Construction);
        }
        effort = effort.saturating_add(effort / 2);
        if effort > most_effort {
            return Ok(None);
        } else if effort > LONG_ROUND {
            job.warn_of_long_search();
        }
    }
}

fn empty_line(queens: &Queens, job: &Job) -> Result<Option<Obstacle>, Stop> {
    let free = [0, 1].map(|axis| queens.free_lines(axis));
    let taken = queens.taken_diagonals();
    for axis in [0, 1] {
        for (index, &line) in free[axis].iter().enumerate() {
            if index % 256 == 255 {
                job.check()?;
            }
            let point = |other: usize| if axis == 0 { [line, other] } else { [other, line] };
            if !free[1 - axis].iter().any(|&other| queens.is_open(&taken, point(other))) {
                return Ok(Some([Obstacle::EmptyColumn, Obstacle::EmptyRow][axis](line)));
            }
        }
    }
    Ok(None)
}
