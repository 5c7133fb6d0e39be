//! Finds a tour, or the reason why there is none.
//!
//! Idea: first what needs no graph: colours, and blocks for a large rectangle. Then the reasons that
//! take linear time, and then the searches, in turns of growing length.
//! Invariant: turns are measured in work and choices are seeded, so the answer is always the same.

use bachet_core::{Halt, Job};
use bachet_search::graph::Labelled;
use bachet_search::turns::Meter;

use crate::constraints::Constraints;
use crate::method::Verdict;
use crate::moves::short_rides;
use crate::search::{Augmented, Portfolio};
use crate::vary::vary;
use crate::{Method, Obstacle, Problem, blocks, move_graph, numbers, refute};

/// A rider's moves are very many, and its short rides nearly always suffice.
const SHORT_RIDES: [usize; 2] = [2, 5];
const ROUNDS_OF_SHORT_RIDES: u32 = 3;
const FEW_CELLS: usize = 144;

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The board's indices in order, or why there is no tour.
    pub tour: Result<Vec<usize>, Obstacle>,
    /// What settled it.
    pub method: Method,
    /// The branches, exchanges, frontier states and SAT calls of all the searches.
    pub nodes: u64,
}

/// Finds a tour or shows that there is none. A seed varies the tour.
///
/// The ends are the first and the last cell of the list, for a closed tour too. A large rectangle
/// is toured without its graph by any piece with the moves of a knight, king or wazir. Otherwise
/// the limit is that of [`move_graph`], which a rider meets only if its short rides make no tour.
pub fn solve(problem: &Problem, seed: Option<u64>, job: &Job) -> Result<Found, Halt> {
    let mut meter = Meter::new(job);
    meter.seed = seed;
    let Settled { tour, method } = settle_and_vary(problem, &mut meter)?;
    Ok(Found { tour, method, nodes: meter.nodes })
}

struct Settled {
    tour: Result<Vec<usize>, Obstacle>,
    method: Method,
}

impl Settled {
    fn new((tour, method): Verdict, graph: &Labelled) -> Self {
        let tour = tour.map(|tour| graph.labels(&tour));
        Self { tour: tour.ok_or(Obstacle::Exhausted(method)), method }
    }
}

impl From<Obstacle> for Settled {
    fn from(obstacle: Obstacle) -> Self {
        Self { tour: Err(obstacle), method: Method::Reasoning }
    }
}

fn settle_and_vary(problem: &Problem, meter: &mut Meter<'_>) -> Result<Settled, Halt> {
    meter.job.check()?;
    let terms = match Constraints::new(problem) {
        Ok(terms) => terms,
        Err(obstacle) => return Ok(obstacle.into()),
    };
    let mut settled = settle(&terms, meter)?;
    if let Ok(tour) = &mut settled.tour {
        terms.align(tour);
        if meter.seed.is_some() {
            vary(tour, &terms, meter)?;
        }
    }
    Ok(settled)
}

fn settle(terms: &Constraints<'_>, meter: &mut Meter<'_>) -> Result<Settled, Halt> {
    let Problem { board, piece, .. } = terms.problem;
    if terms.cells == 1 {
        return Ok(Settled { tour: Ok(board.open().collect()), method: Method::Reasoning });
    }
    if let Some(obstacle) = refute::at_sight(terms, meter)? {
        return Ok(obstacle.into());
    }
    if terms.cells > FEW_CELLS && !terms.has_numbers() {
        if let Some(tour) = blocks::stitch(terms, meter)? {
            return Ok(Settled { tour: Ok(tour), method: Method::Blocks });
        }
        if let Some(settled) = ride_short(terms, meter)? {
            return Ok(settled);
        }
    }
    let graph = move_graph(board, piece, meter.job)?;
    let components = refute::components(&graph, meter.job)?;
    if let Some(obstacle) = refute::quickly(terms, &graph, &components, meter)? {
        return Ok(obstacle.into());
    }
    let augmented =
        Augmented::new(&graph, &components, terms.is_loop, terms.ends_in(&graph), meter)?;
    let mut portfolio = Portfolio::new(&augmented, &graph, board, meter)?;
    let mut verdict = if terms.has_numbers() { None } else { portfolio.round(meter)? };
    if !matches!(verdict, Some((Some(_), _)))
        && let Some(obstacle) = refute::slowly(terms, &graph, &augmented, meter)?
    {
        return Ok(obstacle.into());
    }
    if terms.has_numbers() {
        let verdict = numbers::solve(terms, &graph, &components, portfolio, meter)?;
        return Ok(Settled::new(verdict, &graph));
    }
    loop {
        match verdict {
            Some(verdict) => return Ok(Settled::new(verdict, &graph)),
            None => verdict = portfolio.round(meter)?,
        }
    }
}

fn ride_short(terms: &Constraints<'_>, meter: &mut Meter<'_>) -> Result<Option<Settled>, Halt> {
    let Problem { board, piece, .. } = terms.problem;
    if piece.rides(board.sides()[2]).is_empty() || board.glue().is_twisted() {
        return Ok(None);
    }
    for reach in SHORT_RIDES {
        let graph = short_rides(board, piece, reach, meter.job)?;
        let components = refute::components(&graph, meter.job)?;
        // A long ride is a series of short ones, and a cell with two moves has two short ones.
        let unreached = refute::unreached(terms, &graph, &components);
        if let Some(obstacle) = unreached.or_else(|| refute::dead_cells(terms, &graph)) {
            return Ok(Some(obstacle.into()));
        }
        if refute::quickly(terms, &graph, &components, meter)?.is_some() {
            continue;
        }
        let augmented =
            Augmented::new(&graph, &components, terms.is_loop, terms.ends_in(&graph), meter)?;
        let mut portfolio = Portfolio::new(&augmented, &graph, board, meter)?;
        for _ in 0..ROUNDS_OF_SHORT_RIDES {
            match portfolio.round(meter)? {
                Some((None, _)) => break,
                Some(verdict) => return Ok(Some(Settled::new(verdict, &graph))),
                None => {}
            }
        }
    }
    Ok(None)
}
