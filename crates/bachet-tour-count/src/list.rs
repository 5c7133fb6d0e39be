//! Lists the tours that a count counts.
//!
//! A narrow board's tours are traced back through its sweep. On others a search starts afresh, with
//! other tie-breaks and more patience, until it finds a first tour, and then goes on to its end.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use bachet_core::{Halt, Job, Visitor};
use bachet_tour::Problem;
use rustc_hash::FxBuildHasher;

use crate::choice::{FEW_KEYS, reduce};
use crate::clues::Solver;
use crate::engine::Context;
use crate::frontier::Order;
use crate::network::{Cycle, Network};
use crate::question::{Automorphism, Question, Shape, is_ruled_out_by_colours};
use crate::search::{End, State, Style};
use crate::sweep::{Failure, Sweep, trace};
use crate::{Counting, quotient};

/// Gives `visit` the board indices of each tour in order, until it breaks. Where classes are counted,
/// it gets one tour of each. Given ends and numbers are where they were asked for.
pub fn list(
    problem: &Problem,
    how: Counting,
    job: &Job,
    visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
) -> Result<(), Halt> {
    how.admit(problem)?;
    if is_ruled_out_by_colours(problem) {
        return Ok(());
    }
    let question = Question::new(problem, how, job)?;
    let graph = &question.graph;
    let context = Context::new(job, None, 200 * graph.order() as u64);
    let group = if how.distinct || how.symmetry.is_some() { question.group() } else { Vec::new() };
    let wanted = how.symmetry.map(|wanted| question.place_of(wanted, &group)).transpose()?;
    let wanted = wanted.map(|place| &group[place]).filter(|map| !map.is_identity());
    each(&question, wanted, &context, &mut |tour| {
        if how.distinct && !stands_for_its_class(&question, &tour, &group, wanted) {
            return ControlFlow::Continue(());
        }
        visit(&graph.labels(&tour))
    })
}

/// Visits the vertices of each tour, or of each that a map keeps.
pub fn each(
    question: &Question<'_>,
    keeper: Option<&Automorphism>,
    context: &Context<'_>,
    visit: Visitor<'_, Vec<u32>>,
) -> Result<(), Halt> {
    /// The quotient of so few cells may be a single one.
    const FEW_CELLS: usize = 8;
    let Some(map) = keeper else { return each_of_all(question, context, visit) };
    if question.graph.order() <= FEW_CELLS {
        return each_of_all(question, context, &mut |tour| match is_kept(question, &tour, map) {
            true => visit(tour),
            false => ControlFlow::Continue(()),
        });
    }
    let mut flow = ControlFlow::Continue(());
    for network in quotient::kept(question, map).networks.into_iter().filter_map(reduce) {
        if flow.is_continue() {
            list_cycles(network.clone(), context, &mut |cycle| {
                let tour = quotient::unfold(question, map, &network, &cycle);
                flow = question.lists(tour).try_for_each(&mut *visit);
                flow
            })?;
        }
    }
    Ok(())
}

fn each_of_all(
    question: &Question<'_>,
    context: &Context<'_>,
    visit: Visitor<'_, Vec<u32>>,
) -> Result<(), Halt> {
    let free = question.free();
    match &question.shape {
        Shape::Impossible => Ok(()),
        Shape::Path(_) if free.len() == 1 => {
            let _ = question.lists(free).take(1).try_for_each(visit);
            Ok(())
        }
        Shape::Numbered(clues) => {
            let solver =
                Solver::new(&question.graph, question.problem.is_closed(), clues, context)?;
            Ok(solver.map_or(Ok(()), |solver| solver.list(context, visit))?)
        }
        Shape::Cycle | Shape::Path(_) => {
            let Some(network) = question.network(context.job)?.and_then(reduce) else {
                return Ok(());
            };
            list_cycles(network, context, &mut |cycle| {
                question.lists(cycle.among(&free)).try_for_each(&mut *visit)
            })
        }
    }
}

/// The one list of all those that stand for the image of a tour.
fn spelling(question: &Question<'_>, tour: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut tour: Vec<u32> = tour.collect();
    let is_round = question.shape == Shape::Cycle;
    if is_round {
        let least = tour.iter().position(|&vertex| vertex == 0).unwrap_or(0);
        tour.rotate_left(least);
    }
    let turning = &mut tour[usize::from(is_round)..];
    if !question.is_directed && turning.first() > turning.last() {
        turning.reverse();
    }
    tour
}

fn image(question: &Question<'_>, tour: &[u32], map: &Automorphism) -> Vec<u32> {
    spelling(question, tour.iter().map(|&vertex| map.images[vertex as usize]))
}

pub fn is_kept(question: &Question<'_>, tour: &[u32], map: &Automorphism) -> bool {
    image(question, tour, map) == spelling(question, tour.iter().copied())
}

/// Of the images of a tour that are listed, the one with the least hash stands for all. The least in
/// dictionary order would not do, as a search can dwell for ever on tours that begin alike.
fn stands_for_its_class(
    question: &Question<'_>,
    tour: &[u32],
    group: &[Automorphism],
    keeper: Option<&Automorphism>,
) -> bool {
    let rank = |map: &Automorphism| {
        let image = image(question, tour, map);
        (FxBuildHasher.hash_one(&image), image)
    };
    let own = rank(&group[0]);
    let is_listed = |image: &[u32]| keeper.is_none_or(|map| is_kept(question, image, map));
    group[1..].iter().map(rank).all(|other| own <= other || !is_listed(&other.1))
}

pub fn list_cycles(
    network: Network,
    context: &Context<'_>,
    visit: Visitor<'_, Cycle>,
) -> Result<(), Halt> {
    /// The round of the search after which a larger sweep is tried, and the keys that it may make.
    const LATE_ROUND: u32 = 48;
    const MOST_KEYS: u64 = 1 << 25;
    /// On more vertices, no round looks at each for its next edge.
    const MOST_SCANNED: usize = 20_000;
    let sweep = Order::best(&network).map(|order| Sweep { network: network.clone(), order });
    let Some(mut state) = State::new(&network) else { return Ok(()) };
    let root = state.mark();
    let mut patience = 20.0 * network.edges.len() as f64;
    for round in 0u32.. {
        let is_due =
            |sweep: &&Sweep| round == if sweep.order.peak <= FEW_KEYS { 0 } else { LATE_ROUND };
        match sweep.as_ref().filter(is_due).map(|sweep| trace(sweep, MOST_KEYS, context, visit)) {
            Some(Ok(())) => break,
            Some(Err(Failure::Stopped(reason))) => return Err(reason.into()),
            _ => {}
        }
        let seed = (round / 2).wrapping_mul(0x85eb_ca6b);
        let style = Style { follows: round % 2 == 0 || network.order() > MOST_SCANNED, seed };
        state.undo(root);
        state.most_work = state.work.saturating_add(patience as u64);
        let end = state.explore(style, context.job, |state| {
            state.most_work = u64::MAX;
            state.cycle().map_or(ControlFlow::Continue(()), &mut *visit)
        })?;
        if end != End::Spent {
            break;
        }
        patience *= 1.1;
    }
    Ok(())
}
