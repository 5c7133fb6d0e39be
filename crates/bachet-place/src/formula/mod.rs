//! So many pieces on a whole board, of which none attacks another: formulas in its side, and counts
//! that take no longer on a larger one.

mod clusters;
mod leapers;
mod logarithm;
mod period;
mod quasi;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use bachet_board::{Extent, Glue, Piece, Step};
use bachet_core::exact::{Gcd, UBig};
use bachet_core::{Halt, Job, past_limit, refuse};
use bachet_search::tree::Resources;

use self::clusters::Clusters;
use self::leapers::Leapers;
pub use self::quasi::Formula;
use crate::solver::solver;
use crate::{Goal, Method, Problem};

/// For leapers, rooks and bishops.
const MOST_PIECES: usize = 100;
const LONGEST_PERIOD: u64 = 360;
/// The clusters that a formula may take, and those that a count of one board may.
const MOST_CLUSTERS_A_FORMULA: f64 = 3e10;
const MOST_CLUSTERS: f64 = 1e14;
const SECONDS_A_CLUSTER: f64 = 5e-9;
/// A fit must give so many more values for each remainder than it was made from.
const SPARE_VALUES: usize = 3;
/// Small boards stand in for one that has so many times their cells.
const SAVING: u64 = 4;
/// The searches are as quick on a board of no more cells.
const SMALL_BOARD: u64 = 100;

/// The count of so many pieces on n×n, with these joins.
pub fn formula(piece: &Piece, pieces: usize, glue: Glue, job: &Job) -> Result<Formula, Halt> {
    if piece.is_pawn() {
        refuse!("a pawn attacks one way only, so only `place check` takes it");
    }
    if pieces > MOST_PIECES {
        past_limit!("a formula for {pieces} pieces is past the limit of {MOST_PIECES}");
    }
    let job = &job.aside();
    let square = |n: u64| Ok::<_, Halt>(Extent::new(n, n)?.glued(glue));
    let plain_count = |n: u64| -> Result<UBig, Halt> {
        let problem = Problem::new(square(n)?.board()?, Goal::Most(piece.clone()), &[])?;
        solver(&problem)?.count(pieces, &problem.symmetry, Resources::all(job))
    };
    let values = 2 * pieces as u64 + 1;
    let mut formula = match Leapers::new(&square(1)?, piece, pieces) {
        Some(leapers) => {
            let from = leapers.linear_from[0].max(leapers.linear_from[1]);
            let counts = (from..from + values).map(|n| leapers.count(&square(n)?, job));
            Formula::through(
                from,
                1,
                &counts.collect::<Result<Vec<UBig>, Halt>>()?,
                Method::Clusters,
            )
        }
        None if glue != Glue::Flat => {
            refuse!("with joined edges, formulas are for leapers on a cylinder or a torus")
        }
        None => match period_by_theorem(piece, pieces) {
            Some(period) => {
                let counts: Result<Vec<UBig>, Halt> =
                    (0..period * values).map(plain_count).collect();
                Formula::through(0, period as usize, &counts?, Method::QuasiPolynomial)
            }
            None => return of_few_riders(piece, pieces, job),
        },
    };
    while formula.from > 0 && formula.gives(formula.from - 1, &plain_count(formula.from - 1)?) {
        formula.from -= 1;
    }
    Ok(formula)
}

/// Rooks have a polynomial, and bishops two (Chaiken, Hanusa and Zaslavsky, 2019).
fn period_by_theorem(piece: &Piece, pieces: usize) -> Option<u64> {
    (piece.is("rook") || pieces < 2).then_some(1).or(piece.is("bishop").then_some(2))
}

fn common_factor(ride: &Step) -> i64 {
    ride[0].unsigned_abs().gcd(ride[1].unsigned_abs()) as i64
}

/// Whether it attacks just the cells of some straight lines, as the theorem on periods needs.
fn rides_whole_lines(piece: &Piece) -> bool {
    let rides = piece.rides(1);
    let is_ridden = |leap: &Step| rides.contains(&leap.map(|it| it / common_factor(leap)));
    rides.iter().chain(&piece.leaps(1)).all(is_ridden)
}

/// The side of the largest board that is counted for a formula, and the period, if it is in reach.
fn plan(piece: &Piece, pieces: usize, job: &Job) -> Result<Option<(usize, usize)>, Halt> {
    let rides = piece.rides(1);
    let forward = rides.iter().filter(|&&ride| ride > [0; 3]);
    let mut lines: Vec<Step> =
        forward.map(|ride| ride.map(|it| it / common_factor(ride))).collect();
    lines.sort_unstable();
    lines.dedup();
    let Some(period) = period::period(&lines, pieces, LONGEST_PERIOD, job)? else {
        return Ok(None);
    };
    let mut period = period as usize;
    let mut side = period * (2 * pieces + 1) - 1;
    if !rides_whole_lines(piece) {
        let strides = rides.iter().map(|ride| common_factor(ride) as usize);
        period = period.saturating_mul(
            strides.fold(1, |all: usize, it| (all / all.gcd(it)).saturating_mul(it)),
        );
        let reach = piece.leaps(1).into_iter().flatten().map(i64::unsigned_abs).max().unwrap_or(0);
        side = period
            .saturating_mul(2 * pieces + 1 + SPARE_VALUES)
            .saturating_add(3 * pieces * reach as usize);
    }
    let is_in_reach = Clusters::effort(piece, pieces, [side as u64; 2]) <= MOST_CLUSTERS_A_FORMULA;
    Ok((is_in_reach && period as u64 <= LONGEST_PERIOD).then_some((side, period)))
}

fn of_few_riders(piece: &Piece, pieces: usize, job: &Job) -> Result<Formula, Halt> {
    if pieces > period::MOST_PIECES {
        past_limit!(
            "a formula for {pieces} of a piece that rides is past the limit of {}, but for rooks and bishops",
            period::MOST_PIECES
        );
    }
    let Some((side, period)) = plan(piece, pieces, job)? else {
        past_limit!(
            "the period of a formula for {pieces} of {piece} is past the limit: try fewer pieces"
        )
    };
    let clusters = Clusters::new(piece, pieces, [side; 2], job)?;
    let counts = (0..=side).map(|n| job.check().map(|()| clusters.count([n; 2])));
    let counts = counts.collect::<Result<Vec<UBig>, _>>()?;
    if rides_whole_lines(piece) {
        return Ok(Formula::through(0, period, &counts, Method::QuasiPolynomial));
    }
    let fitted = counts.len() - period * (2 * pieces + 1);
    let mut formula = Formula::through(fitted as u64, period, &counts[fitted..], Method::Fit);
    while formula.from > 0 && formula.gives(formula.from - 1, &counts[formula.from as usize - 1]) {
        formula.from -= 1;
    }
    if formula.from as usize + period * SPARE_VALUES > fitted {
        past_limit!(
            "no formula fits the counts of {pieces} of {piece} up to the limit of {side}x{side}"
        );
    }
    Ok(formula)
}

/// The placements of so many pieces, unless the methods for any board are as good, or none is known.
pub fn count_on_whole_board(
    extent: &Extent,
    piece: &Piece,
    pieces: usize,
    job: &Job,
) -> Result<Option<(UBig, Method)>, Halt> {
    let job = &job.aside();
    if extent.area() <= SMALL_BOARD || piece.is_pawn() {
        return Ok(None);
    }
    if pieces < 2 {
        let cells: UBig = extent.sides().into_iter().map(UBig::from).product();
        return Ok(Some((cells.pow(pieces), Method::Inspection)));
    }
    if let Some(leapers) = Leapers::new(extent, piece, pieces) {
        let sample = leapers.largest_sample(extent);
        let pays = !sample.is_huge() && sample.area() <= extent.area() / SAVING;
        return pays.then(|| Ok((leapers.count(extent, job)?, Method::Clusters))).transpose();
    }
    let [width, height, 1] = extent.sides() else { return Ok(None) };
    let by_formula = || {
        let formula = remembered(format!("{pieces} {piece}"), job, || {
            formula(piece, pieces, Glue::Flat, job)
        })?;
        Ok(formula.at(width).map(|count| (count.0, formula.method)))
    };
    if extent.glue() != Glue::Flat {
        return Ok(None);
    } else if let Some(period) = period_by_theorem(piece, pieces) {
        let pays = width == height
            && pieces <= MOST_PIECES
            && width > SAVING * period * (2 * pieces as u64 + 1);
        if pays || !extent.is_huge() {
            return if pays { by_formula() } else { Ok(None) };
        }
    }
    if pieces > clusters::MOST_PIECES {
        return Ok(None);
    }
    if width == height && pieces <= period::MOST_PIECES && rides_whole_lines(piece) {
        let plan = remembered(format!("{pieces} {piece}"), job, || plan(piece, pieces, job))?;
        if plan.is_some_and(|(side, _)| side as u64 <= width) {
            return by_formula();
        }
    }
    let effort = Clusters::effort(piece, pieces, [width, height]);
    if pieces == 2 || extent.is_huge() || effort > MOST_CLUSTERS {
        return Ok(None);
    }
    job.foresee(effort * SECONDS_A_CLUSTER / job.threads() as f64);
    let sides = [width as usize, height as usize];
    Ok(Some((Clusters::new(piece, pieces, sides, job)?.count(sides), Method::Clusters)))
}

/// What a run has derived, for the other boards of a range.
struct Memory<T>(Mutex<HashMap<String, Arc<T>>>);

impl<T> Default for Memory<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

fn remembered<T: Send + Sync + 'static>(
    name: String,
    job: &Job,
    derive: impl FnOnce() -> Result<T, Halt>,
) -> Result<Arc<T>, Halt> {
    let memory = job.kept::<Memory<T>>();
    let known = || memory.0.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(value) = known().get(&name) {
        return Ok(Arc::clone(value));
    }
    let value = Arc::new(derive()?);
    known().insert(name, Arc::clone(&value));
    Ok(value)
}
