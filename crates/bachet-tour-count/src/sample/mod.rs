//! Tours drawn with exactly equal chances.
//!
//! A narrow board's are drawn through its sweep, and a wider one's among its 2-factors. Failing
//! both, all the tours are listed.

mod factors;

use std::ops::ControlFlow;

use bachet_core::{Halt, Job, Random, Stop, past_limit};
use bachet_search::pool::Pool;
use bachet_tour::Problem;

use self::factors::Factors;
use crate::choice::reduce;
use crate::engine::Context;
use crate::frontier::Order;
use crate::network::Network;
use crate::question::{Question, Shape};
use crate::sweep::{Failure, Sweep, Weighed};
use crate::{Counting, Method, list};

/// A sweep is tried if it is estimated to have no more keys in a table, or is of a grid.
const MOST_ESTIMATED_KEYS: f64 = 2e7;
const MOST_KEYS: u64 = 1 << 25;
/// After so many 2-factors in a row that are no tour, the draw is refused.
const MOST_TRIES: u32 = 200_000;
const ADVICE: &str = "try a narrower board, or `tour find --seed`, whose chances are not equal";

enum Source {
    Sweep(Weighed, Network),
    Factors(Factors, Network),
    Pool(Pool),
}

/// Gives `visit` the board indices of tours, and the method, until it breaks. Draw i has stream i of
/// the seed. A tour and its reverse are equally likely. There must be a tour.
pub fn sample(
    problem: &Problem,
    seed: u64,
    job: &Job,
    visit: &mut dyn FnMut(&[usize], Method) -> ControlFlow<()>,
) -> Result<(), Halt> {
    let question = Question::new(problem, Counting { directed: true, ..Counting::default() }, job)?;
    let held = Network::bytes(question.graph.order(), question.graph.size() / 2);
    let source = Source::new(&question, &Context::new(job, None, held))?;
    for stream in 0.. {
        job.check()?;
        let Some(tour) = source.draw(&question, &mut Random::new(seed, stream), job)? else {
            break;
        };
        if visit(&tour, source.method()).is_break() {
            break;
        }
    }
    Ok(())
}

impl Source {
    fn new(question: &Question<'_>, context: &Context<'_>) -> Result<Self, Halt> {
        let job = context.job;
        let has_network =
            matches!(question.shape, Shape::Cycle | Shape::Path(_)) && question.free().len() > 1;
        let network = if has_network { question.network(job)?.and_then(reduce) } else { None };
        if let Some((order, network)) = network.and_then(|it| Some((Order::best(&it)?, it))) {
            let is_narrow = order.peak <= MOST_ESTIMATED_KEYS || question.grid(&network).is_some();
            let sweep = Sweep { network, order };
            match is_narrow.then(|| Weighed::new(&sweep, MOST_KEYS, context)) {
                Some(Ok(weighed)) => return Ok(Self::Sweep(weighed, sweep.network)),
                Some(Err(Failure::Stopped(reason))) => return Err(reason.into()),
                Some(Err(Failure::Full(_))) => return Err(Stop::Memory.into()),
                Some(Err(Failure::Spent)) | None => {}
            }
            let network = sweep.network.with_one_terminal();
            if let Some(order) = Order::best(&network)
                && let Some(factors) = Factors::new(&network, &order, job)?
            {
                return Ok(Self::Factors(factors, network));
            }
        }
        let list = |visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>| {
            list::each(question, None, context, &mut |tour| visit(&question.graph.labels(&tour)))
        };
        Pool::gather(ADVICE, job, list).map(Self::Pool)
    }

    fn method(&self) -> Method {
        match self {
            Self::Sweep(..) => Method::Sweep,
            Self::Factors(..) => Method::Factors,
            Self::Pool(_) => Method::Search,
        }
    }

    fn draw(
        &self,
        question: &Question<'_>,
        random: &mut Random,
        job: &Job,
    ) -> Result<Option<Vec<usize>>, Halt> {
        let cycle = match self {
            Self::Pool(pool) => return Ok(pool.draw(random)),
            Self::Sweep(weighed, network) => {
                weighed.draw(random).and_then(|edges| network.follow(edges.into_iter()))
            }
            Self::Factors(factors, network) => {
                let mut tries = 0;
                loop {
                    job.check()?;
                    let Some(edges) = factors.draw(random) else { break None };
                    if let cycle @ Some(_) = network.follow(edges.into_iter()) {
                        break cycle;
                    }
                    tries += 1;
                    if tries == MOST_TRIES {
                        past_limit!(
                            "a draw with exactly equal chances is past the limit here: {ADVICE}"
                        );
                    }
                }
            }
        };
        Ok(cycle.map(|cycle| {
            let lists: Vec<Vec<u32>> = question.lists(cycle.among(&question.free())).collect();
            question.graph.labels(&lists[random.below(lists.len())])
        }))
    }
}
