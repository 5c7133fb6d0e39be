//! Placements drawn with exactly equal chances.
//!
//! Sparse ones come by rejection, a narrow board's through its sweep, and few from a list of all.
//! Invariant: the method rests on the problem alone, and never on the numbers that a draw uses.

mod layers;
mod rejection;

use std::ops::ControlFlow;

use bachet_core::{Error, Halt, Job, Random};
use bachet_search::pool::Pool;

use self::layers::Layers;
use self::rejection::Rejection;
use super::graph::Orbits;
use super::{Independent, search};
use crate::choices::{Root, Walk};
use crate::solver::Solver;
use crate::symmetric::has_orbits_for;
use crate::{Method, Placement, Problem};

/// The steps of a first look at rejection; the most that a draw may be hoped to take; and the most
/// that it does.
const PILOT_STEPS: u64 = 1 << 22;
const MOST_HOPED_STEPS: f64 = 4e9;
const MOST_STEPS: u64 = 1 << 37;
/// The effort of a list that is made before rejection is tried at length, and of one instead of it.
const SHORT_LIST: f64 = 1e9;
const LONG_LIST: f64 = 3e11;
const ADVICE: &str = "try fewer pieces or a smaller board";

enum Source<'a> {
    Rejection(Rejection<'a>),
    Layers(Layers<'a>),
    Pool(Pool),
}

fn out_of_reach() -> Halt {
    Error::past_limit(format!("a draw with exactly equal chances is past the limit here: {ADVICE}"))
        .into()
}

/// Gives `visit` placements of so many pieces that attack no other, and the method, until it breaks.
/// Draw i has stream i of the seed. If there is no placement, it is never called.
pub fn sample(
    problem: &Problem,
    pieces: usize,
    seed: u64,
    job: &Job,
    visit: &mut dyn FnMut(&Placement, Method) -> ControlFlow<()>,
) -> Result<(), Halt> {
    let solver = Independent::new(problem, problem.independent_piece()?)?;
    let Some(need) = solver.need(pieces).filter(|_| has_orbits_for(problem, pieces)) else {
        return Ok(());
    };
    let graph = solver.graph(job)?;
    if need > solver.bounds(job)?.cliques.len() {
        return Ok(());
    }
    let orbits = Orbits::new(graph, &problem.symmetry, &problem.board);
    let mut source = choose(problem, &solver, &orbits, need, job)?;
    let completed = |vertices: Vec<u32>| {
        vertices.into_iter().map(|it| graph.cell(it)).chain(solver.fixed.iter().copied()).collect()
    };
    for stream in 0.. {
        job.check()?;
        let random = &mut Random::new(seed, stream);
        let (cells, method): (Option<Vec<usize>>, _) = match &mut source {
            Source::Rejection(rejection) => {
                let vertices = rejection.draw(MOST_STEPS, random, job)?.ok_or_else(out_of_reach)?;
                (Some(completed(vertices)), Method::Rejection)
            }
            Source::Layers(layers) => (layers.draw(random).map(completed), Method::Sweep),
            Source::Pool(pool) => (pool.draw(random), Method::Listing),
        };
        let Some(mut cells) = cells else { break };
        cells.sort_unstable();
        if visit(&vec![cells], method).is_break() {
            break;
        }
    }
    Ok(())
}

fn choose<'a>(
    problem: &Problem,
    solver: &Independent<'_>,
    orbits: &'a Orbits<'a>,
    need: usize,
    job: &Job,
) -> Result<Source<'a>, Halt> {
    let graph = orbits.graph;
    let mut rejection = Rejection::new(graph, need);
    let mut hoped_steps = f64::INFINITY;
    if !problem.is_symmetric() || need == 0 {
        if rejection.draw(PILOT_STEPS, &mut Random::new(0, u64::MAX), job)?.is_some() {
            return Ok(Source::Rejection(rejection));
        }
        hoped_steps = rejection.hoped_steps();
    }
    if let Some(layers) = Layers::new(orbits, &solver.bounds(job)?.cliques, need, job)? {
        return Ok(Source::Layers(layers));
    }
    let can_reject = hoped_steps <= MOST_HOPED_STEPS;
    if graph.len() <= search::MOST_CELLS {
        let search = solver.search_of(orbits, need, job)?;
        let effort =
            Walk::counting(&search, vec![Root::plain(search.root(need))], 1, 1).estimate(job)?;
        if effort <= if can_reject { SHORT_LIST } else { LONG_LIST } {
            let pieces = need + solver.fixed.len();
            let list = |visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>| {
                solver.each(pieces, &problem.symmetry, job, &mut |placement| visit(&placement[0]))
            };
            return Pool::gather(ADVICE, job, list).map(Source::Pool);
        }
    }
    if can_reject { Ok(Source::Rejection(rejection)) } else { Err(out_of_reach()) }
}
