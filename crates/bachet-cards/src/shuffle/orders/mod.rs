//! The fewest shuffles to an order of the pack, and how many orders lie at each distance.
//!
//! Idea: a member of the group is known by where it takes a few cards, its base, so a state holds
//! only their places. Whether an order can be reached at all is a question for the group.

mod cards;
mod guide;
mod narrow;
mod places;

use std::fmt;

use bachet_core::exact::UBig;
use bachet_core::permutation::{cycles, inverse};
use bachet_core::{Count, Error, Halt, Job, Outcome, Stop, past_limit};
use bachet_search::graph::DisjointSets;
use bachet_search::states::{self, Answer, Levels, Meeting, Solver, State};
pub use cards::Ends;
use guide::Patterns;
use places::Places;

use super::group::Chain;
use super::{Group, Structure, compose, group};

const MOST_CARDS: usize = 10_000;
/// The most orders in a census with no depth.
const MOST_ORDERS: u64 = 1 << 40;
/// No larger pack has its orders ranked, as its chain of stabilisers might take long.
const MOST_RANKED_CARDS: usize = 256;

/// One of the shuffles, done or undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// An index into the names.
    pub shuffle: usize,
    /// Whether it is the inverse.
    pub is_undone: bool,
}

/// Why no shuffles lead to an order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The cards that can come to this place, from 1, are not those that must end there and beside
    /// it.
    Orbit(u32),
    /// The order is not among the members of the group, which has so many.
    Group(Count),
    /// A search shows it, where cards are alike.
    Exhausted,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Orbit(place) => write!(
                f,
                "no shuffles bring the cards that are wanted to place {place} and its orbit"
            ),
            Self::Group(_) => f.write_str("that order is not in the group of the shuffles"),
            Self::Exhausted => f.write_str("a search of every order in reach does not meet it"),
        }
    }
}

/// All that came of a search for an order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search {
    /// How it ended. A stop comes with a number of shuffles that is needed.
    pub outcome: Outcome<Vec<Turn>, Obstacle, u64>,
    /// The method, in words.
    pub method: String,
    /// The orders that it met.
    pub nodes: u64,
}

/// The orders by the fewest shuffles that make them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How many need 0, 1, 2… shuffles. Each is exact, even if the list was stopped.
    pub counts: Vec<u64>,
    /// Up to five of those at the last distance, with cards from 1, unless the census was stopped.
    pub farthest: Vec<Vec<u32>>,
    /// Whether no order lies farther.
    pub complete: bool,
    /// The budget that ended it before the depth asked for, if any did.
    pub stopped: Option<Stop>,
}

/// The moves of a search: each shuffle, and perhaps its inverse, without repeats.
struct Turns {
    turns: Vec<Turn>,
    packs: Vec<Vec<u32>>,
}

impl Turns {
    fn new(packs: &[Vec<u32>], with_inverses: bool) -> Result<Self, Error> {
        let cards = packs[0].len();
        if cards > MOST_CARDS {
            past_limit!(
                "a pack of {cards} cards is past the limit of {MOST_CARDS} for a search of its orders"
            );
        }
        let mut all = Self { turns: Vec::new(), packs: Vec::new() };
        let mut seen = std::collections::HashSet::new();
        for is_undone in [false, true].into_iter().take(1 + usize::from(with_inverses)) {
            for (shuffle, pack) in packs.iter().enumerate() {
                let pack = if is_undone { inverse(pack) } else { pack.clone() };
                if seen.insert(pack.clone()) {
                    all.turns.push(Turn { shuffle, is_undone });
                    all.packs.push(pack);
                }
            }
        }
        Ok(all)
    }
}

fn whole_group(packs: &[Vec<u32>], job: &Job) -> Result<Group, Halt> {
    let group = group(packs, job)?;
    group.stop.map_or(Ok(group), |reason| Err(reason.into()))
}

/// The cards to follow, and the chain that ranks their places if the group is small enough.
fn base(packs: &[Vec<u32>], group: &Group, job: &Job) -> Result<(Vec<u32>, Option<Chain>), Stop> {
    let cards = packs[0].len();
    if group.size.0 <= UBig::from(MOST_ORDERS) && cards <= MOST_RANKED_CARDS {
        let chain = Chain::new(packs, job)?;
        return Ok((chain.base(), Some(chain)));
    }
    let base = match &group.structure {
        Structure::Chain(orbits) => orbits.iter().map(|orbit| orbit.place - 1).collect(),
        Structure::Cyclic => cycles(&packs[0]).map(|cycle| cycle[0]).collect(),
        Structure::Affine { .. } => vec![0, 1],
        Structure::Binary => {
            [0].into_iter().chain((0..cards.ilog2()).map(|digit| 1 << digit)).collect()
        }
        Structure::Giant { .. } => (0..cards as u32).collect(),
    };
    Ok((base, None))
}

/// Finds the fewest shuffles that turn one order into another.
pub fn solve(
    packs: &[Vec<u32>],
    ends: &Ends,
    with_inverses: bool,
    job: &Job,
) -> Result<Search, Error> {
    let turns = Turns::new(packs, with_inverses)?;
    let settled = |outcome| Search { outcome, method: "the group".into(), nodes: 0 };
    match search(packs, &turns, ends, job) {
        Ok(search) => Ok(search.unwrap_or_else(|why| settled(Outcome::Impossible(why)))),
        Err(Halt::Stopped(reason)) => {
            Ok(settled(Outcome::Stopped { reason, best: None, bound: 0 }))
        }
        Err(Halt::Refused(error)) => Err(error),
    }
}

fn search(
    packs: &[Vec<u32>],
    turns: &Turns,
    ends: &Ends,
    job: &Job,
) -> Result<Result<Search, Obstacle>, Halt> {
    if let Some(place) = unbalanced_orbit(packs, ends) {
        return Ok(Err(Obstacle::Orbit(place + 1)));
    }
    let mut kinds = ends.kinds();
    let mut chain = None;
    if kinds.len() == packs[0].len() {
        let group = whole_group(packs, job)?;
        if whole_group(&[packs, &[ends.as_shuffle()]].concat(), job)?.size != group.size {
            return Ok(Err(Obstacle::Group(group.size)));
        }
        let (followed, ranking) = base(packs, &group, job)?;
        kinds = followed.iter().map(|&place| kinds[place as usize].clone()).collect();
        chain = ranking;
    } else {
        // The places of the commonest kind are those that the others leave.
        let commonest = (0..kinds.len()).max_by_key(|&kind| kinds[kind][0].len()).unwrap_or(0);
        kinds.remove(commonest);
    }
    let space = Places::new(&turns.packs, &kinds, chain, job.simd());
    let [start, goal] = [0, 1].map(|end| space.state(&kinds, end));
    let mut solver = Solver::new(&space, job);
    let guides = |entries, memory| -> Result<Box<dyn states::Guide>, Stop> {
        Ok(Box::new(Patterns::new(&turns.packs, &kinds, &space, entries, memory, job)?))
    };
    let outcome = match solver.solve_guided(&start, &goal, &guides) {
        Ok(Answer::Path(path)) => {
            Outcome::Proved(space.turns(&path).map(|turn| turns.turns[turn]).collect())
        }
        Ok(_) => Outcome::Impossible(Obstacle::Exhausted),
        Err(reason) => Outcome::Stopped { reason, best: None, bound: solver.bound },
    };
    Ok(Ok(Search { outcome, method: solver.method.to_string(), nodes: solver.nodes }))
}

/// A place whose orbit holds other cards at the end than at the start.
fn unbalanced_orbit(packs: &[Vec<u32>], ends: &Ends) -> Option<u32> {
    let places = 0..packs[0].len() as u32;
    let mut orbits = DisjointSets::new(places.len());
    for pack in packs {
        places.clone().for_each(|place| orbits.union(place, pack[place as usize]));
    }
    let leaders: Vec<u32> = places.map(|place| orbits.find(place)).collect();
    let [before, after] = [&ends.from, &ends.to].map(|order| {
        let mut held: Vec<(u32, u32)> =
            leaders.iter().copied().zip(order.iter().copied()).collect();
        held.sort_unstable();
        held
    });
    before.iter().zip(&after).find(|(before, after)| before != after).map(|(before, _)| before.0)
}

/// Counts the orders out to `depth`, or to the farthest.
pub fn census(
    packs: &[Vec<u32>],
    with_inverses: bool,
    depth: Option<u64>,
    job: &Job,
) -> Result<Census, Halt> {
    let turns = Turns::new(packs, with_inverses)?;
    let group = whole_group(packs, job)?;
    let total = u64::try_from(&group.size.0).ok();
    if depth.is_none() && total.is_none_or(|total| total > MOST_ORDERS) {
        past_limit!(
            "a full census of {} orders is past the limit of {MOST_ORDERS}: give --depth D to count the nearest",
            bachet_core::excerpt(&group.size.to_string())
        );
    }
    let (base, chain) = base(packs, &group, job)?;
    let kinds: Vec<cards::Kind> =
        base.into_iter().map(|place| [vec![place], vec![place]]).collect();
    let space = Places::new(&turns.packs, &kinds, chain, job.simd());
    let start = space.state(&kinds, 0);
    let goes_on = |levels: &Levels<'_>| Some(levels.depth()) != depth;
    let census = states::Census::take(&space, &start, total, &goes_on, job);
    let order_of = |state: &State| -> Result<Vec<u32>, Stop> {
        let pack = match space.member(state) {
            Some(places) => inverse(&places),
            None => {
                let path = Meeting::between(&space, &start, state, job)?;
                let in_order = (0..packs[0].len() as u32).collect();
                space
                    .turns(&path)
                    .fold(in_order, |pack: Vec<u32>, turn| compose(&pack, &turns.packs[turn]))
            }
        };
        Ok(pack.into_iter().map(|card| card + 1).collect())
    };
    let named = census.farthest.iter().filter(|_| census.stop.is_none());
    Ok(Census {
        farthest: named.map_while(|state| order_of(state).ok()).collect(),
        counts: census.counts,
        complete: census.is_complete,
        stopped: census.stop,
    })
}
