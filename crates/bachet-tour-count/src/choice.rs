//! Picks the engine for a network. The choice depends on neither the memory nor the threads, so that
//! all shards of a count make the same one.

use bachet_core::Halt;

use crate::Method;
use crate::ends::EndPairs;
use crate::engine::{Context, Engine, Known};
use crate::frontier::Order;
use crate::grid::{Grid, Residues};
use crate::halves::Plan;
use crate::network::Network;
use crate::search::{Search, State};
use crate::sieve::Sieve;
use crate::sweep::{Failure, Sweep, Whole};

/// A sweep with no more keys than this in a table is not worth improving on.
pub const FEW_KEYS: f64 = 2e4;
/// With more keys than this, halves are quicker than a whole sweep.
const MANY_KEYS: f64 = 2e5;
/// With more keys than this, a whole sweep would fit in no common machine.
const VERY_MANY_KEYS: f64 = 2e9;
/// Any other method that takes fewer seconds than this is preferred to such a sweep.
const MONTH: f64 = 2.6e6;
/// A grid with fewer words than this is swept without a look at any other method.
const FEW_WORDS: f64 = 1e8;
/// What a search, and then a sweep, may spend on showing that the estimates are too high.
const TRIAL_WORK: u64 = 1 << 20;
const TRIAL_KEYS: u64 = 1 << 19;
/// A search's estimate is often too low by this much.
const SEARCH_HANDICAP: f64 = 30.0;
/// A count whose other methods take fewer seconds is not worth a trial of the sweep, nor is a sweep
/// that is estimated to take fewer.
const SLOW_RIVAL: f64 = 10.0;
const SLOW_SWEEP: f64 = 100.0;
/// A search that is estimated to take fewer seconds is preferred to a wide grid's words.
const QUICK_SEARCH: f64 = 1.0;
/// How much quicker than a whole sweep's estimate it is in fact, and with both ends given.
const SWEEP_SPEEDUP: f64 = 3.0;
const PAIR_SPEEDUP: f64 = 100.0;
/// With less room, free ends may have to go by pairs, which is far too slow past so many keys.
const LITTLE_ROOM: u64 = 1 << 28;
const MOST_KEYS_IN_RESERVE: f64 = 1e8;
/// A key costs about as much as so many words.
const WORDS_A_KEY: f64 = 20.0;
/// A grid that is longer and narrower than these has links that repeat.
const LONG_GRID: usize = 100;
const NARROW_GRID: usize = 13;

/// An engine, and the seconds by which it is compared with the others.
struct Bid {
    seconds: f64,
    engine: Box<dyn Engine>,
}

impl Bid {
    /// By its own estimate.
    fn of(engine: Box<dyn Engine>) -> Self {
        Self { seconds: engine.outline().seconds, engine }
    }
}

/// The network without the edges that are plainly in no cycle, unless there is plainly no cycle.
pub fn reduce(network: Network) -> Option<Network> {
    let mut state = State::new(&network)?;
    let edges = (!state.has_cut()).then(|| state.edges())?;
    Some(network.with_edges(edges))
}

/// Whether a grid is better swept as Motzkin words than in this order.
pub fn suits_words(grid: &Grid, order: Option<&Order>, context: &Context<'_>) -> bool {
    // Each modulus is a sweep of its own, where the general one repeats its links.
    let is_long =
        grid.height() > LONG_GRID && grid.width < NARROW_GRID && context.modulus.is_none();
    order.is_none_or(|order| {
        order.peak > FEW_KEYS && WORDS_A_KEY * order.peak > grid.words() && !is_long
    })
}

/// `grid` is the same question, if it is one of a flat grid.
pub fn choose(
    network: Network,
    grid: Option<Grid>,
    context: &Context<'_>,
) -> Result<Box<dyn Engine>, Halt> {
    let job = context.job;
    let Some(network) = reduce(network) else { return Ok(Known::by_argument(0)) };
    job.check()?;
    // The sweep knows only whether a cycle's turns are odd.
    let order = network.rotation.is_power_of_two().then(|| Order::best(&network)).flatten();
    if let Some(order) = order.clone().filter(|order| order.peak <= FEW_KEYS) {
        return Ok(whole(Sweep { network, order }, None, context));
    }
    let Some(mut state) = State::new(&network) else { return Ok(Known::by_argument(0)) };
    let root = state.mark();
    state.most_work = state.work + TRIAL_WORK;
    if let Some(count) = state.count(job)? {
        return Ok(Box::new(Known { count: count.into(), method: Method::Search, width: 0 }));
    }
    state.undo(root);
    let grid = match grid.filter(|grid| suits_words(grid, order.as_ref(), context)) {
        Some(grid) if grid.words() < FEW_WORDS => {
            return Ok(Box::new(Residues::new(grid, context)?));
        }
        grid => grid,
    };
    let search_seconds = state.seconds(job)?;
    let search = Box::new(Search::new(network.clone(), search_seconds));
    let mut best = Bid { seconds: SEARCH_HANDICAP * search_seconds, engine: search };
    let quicker = |best: Bid, bid: Bid| if bid.seconds < best.seconds { bid } else { best };
    if let Some(sieve) = Sieve::new(&network) {
        best = quicker(best, Bid::of(Box::new(sieve)));
    }
    if let Some(order) = order {
        let bid = sweeping(Sweep { network, order }, best.seconds, context)?;
        best = quicker(best, bid);
    }
    match grid {
        Some(grid) if search_seconds > QUICK_SEARCH && best.seconds > 0.0 => {
            Ok(Box::new(Residues::new(grid, context)?))
        }
        _ => Ok(best.engine),
    }
}

/// The best of the engines that sweep. Another method takes `rival` seconds.
fn sweeping(sweep: Sweep, rival: f64, context: &Context<'_>) -> Result<Bid, Halt> {
    let Order { peak, width, .. } = sweep.order.clone();
    let seconds = sweep.seconds(context);
    let network = &sweep.network;
    let in_parts = in_parts(network, peak, seconds, context);
    if in_parts.is_none() && rival > SLOW_RIVAL && seconds > SLOW_SWEEP {
        match sweep.run(TRIAL_KEYS, context) {
            Ok(count) => {
                return Ok(Bid::of(Box::new(Known { count, method: Method::Sweep, width })));
            }
            Err(Failure::Stopped(reason)) => return Err(reason.into()),
            Err(Failure::Full(bytes)) if context.job.share().is_stored() => {
                return Err(context.lacks(bytes as f64));
            }
            Err(_) => {}
        }
    }
    Ok(match in_parts {
        Some((keys, engine)) if peak > keys => Bid::of(engine),
        None if peak > VERY_MANY_KEYS => {
            Bid { seconds: seconds.max(MONTH), engine: whole(sweep, None, context) }
        }
        in_parts => Bid {
            seconds: seconds / SWEEP_SPEEDUP,
            engine: whole(sweep, in_parts.map(|(_, engine)| engine), context),
        },
    })
}

/// The engine that divides a sweep of so many keys and seconds, and the keys from which it is the better.
fn in_parts(
    network: &Network,
    keys: f64,
    seconds: f64,
    context: &Context<'_>,
) -> Option<(f64, Box<dyn Engine>)> {
    if network.has_free_ends() && context.goes_by_every_pair {
        Plan::new(network)?;
        let pairs = EndPairs::new(network.clone(), seconds / PAIR_SPEEDUP);
        return Some((VERY_MANY_KEYS, Box::new(pairs)));
    }
    let halves = Plan::new(&network.with_one_terminal())?.engine(keys, seconds);
    let pairs = || EndPairs::new(network.clone(), seconds / PAIR_SPEEDUP);
    let is_cramped = context.room < LITTLE_ROOM && !context.job.share().is_stored();
    let engine = match network.has_free_ends() {
        true if is_cramped && keys <= MOST_KEYS_IN_RESERVE => pairs().in_reserve_of(halves),
        _ => halves,
    };
    Some((MANY_KEYS, engine))
}

pub fn whole(
    sweep: Sweep,
    reserve: Option<Box<dyn Engine>>,
    context: &Context<'_>,
) -> Box<dyn Engine> {
    Box::new(Whole { seconds: sweep.seconds(context), sweep, reserve })
}
