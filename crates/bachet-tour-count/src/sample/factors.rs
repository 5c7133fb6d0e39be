//! The 2-factors of a network: the sets of edges that have two at each vertex. Cycles are among them.
//!
//! Idea: a sweep for these need not know which ends belong together, so it has far fewer states. A
//! state is the degrees at the frontier, two bits each. An edge adds a constant to it, which keeps
//! a sorted layer sorted, and so a step is a merge.
//! Cost: at most 3 to the width, for each edge.

use bachet_core::{Job, Random, Stop};

use crate::frontier::Order;
use crate::network::Network;

const SLOTS: u32 = u64::BITS / 2;
/// A wider frontier has too many states, and on more vertices too few 2-factors are cycles.
const WIDEST: usize = 23;
const MOST_VERTICES: usize = 100;
const MOST_STATES: usize = 1 << 27;
/// A layer is kept after so many edges. A draw tries their choices one by one.
const EDGES_A_LAYER: usize = 10;

/// States in order, each with the ways to come to it.
type Layer = Vec<(u64, u64)>;

/// The decision on one edge. Each mask has the low bit of some slots.
struct Choice {
    edge: u32,
    is_forced: bool,
    ends: u64,
    /// The ends that have no edge before this one, just one after it, and none after it.
    fresh: u64,
    tight: u64,
    finished: u64,
}

impl Choice {
    /// The next state, unless an end has too many edges or can't get enough.
    fn apply(&self, state: u64, is_taken: bool) -> Option<u64> {
        let is_allowed = if is_taken { state >> 1 & self.ends == 0 } else { !self.is_forced };
        let next = state.wrapping_add(if is_taken { self.ends } else { 0 });
        let is_viable = (next | next >> 1) & self.tight == self.tight
            && next >> 1 & self.finished == self.finished;
        (is_allowed && is_viable).then(|| next - 2 * self.finished)
    }

    /// The other way.
    fn undo(&self, next: u64, is_taken: bool) -> Option<u64> {
        (next & (3 * self.finished) == 0).then_some(())?;
        let next = next + 2 * self.finished;
        let state = match is_taken {
            true => ((next | next >> 1) & self.ends == self.ends).then(|| next - self.ends)?,
            false => (!self.is_forced).then_some(next)?,
        };
        (state & (3 * self.fresh) == 0).then_some(state)
    }
}

pub struct Factors {
    choices: Vec<Choice>,
    /// Those before each run of choices.
    layers: Vec<Layer>,
}

impl Factors {
    /// There are none if they are out of reach.
    pub fn new(network: &Network, order: &Order, job: &Job) -> Result<Option<Self>, Stop> {
        if order.width > WIDEST || network.order() > MOST_VERTICES {
            return Ok(None);
        }
        let choices = choices(network, order);
        let mut layers: Vec<Layer> = Vec::new();
        let mut layer = vec![(0, 1)];
        let mut spare = Layer::new();
        for (number, choice) in choices.iter().enumerate() {
            let kept: usize = layers.iter().map(Vec::len).sum();
            job.afford((kept + 5 * layer.len()) * size_of::<(u64, u64)>())?;
            if number % EDGES_A_LAYER == 0 {
                layers.push(layer.clone());
            }
            if !advance(&layer, choice, &mut spare, job)? || spare.len() > MOST_STATES {
                return Ok(None);
            }
            std::mem::swap(&mut layer, &mut spare);
            job.progress("weighing the circuits", number as u64, Some(choices.len() as u64));
        }
        Ok(Some(Self { choices, layers }))
    }

    /// The edges of one, unless there is none.
    pub fn draw(&self, random: &mut Random) -> Option<Vec<u32>> {
        let mut state = 0;
        let mut edges = Vec::new();
        for (choices, layer) in self.choices.chunks(EDGES_A_LAYER).zip(&self.layers).rev() {
            // Each way back, with a bit for each edge that it takes.
            let mut ways = vec![(state, 0u32)];
            for (place, choice) in choices.iter().enumerate().rev() {
                let back = |&(state, taken): &(u64, u32)| {
                    [0, 1].map(|bit| Some((choice.undo(state, bit == 1)?, taken | bit << place)))
                };
                ways = ways.iter().flat_map(back).flatten().collect();
            }
            let weighed = |way: (u64, u32)| {
                let place = layer.binary_search_by_key(&way.0, |entry| entry.0).ok()?;
                Some((way, layer[place].1.into()))
            };
            let options: Vec<_> = ways.into_iter().filter_map(weighed).collect();
            let (earlier, taken) = (!options.is_empty()).then(|| random.weighted(options))?;
            let chosen = choices.iter().enumerate().filter(|(place, _)| taken >> place & 1 == 1);
            edges.extend(chosen.map(|(_, choice)| choice.edge));
            state = earlier;
        }
        Some(edges)
    }
}

fn choices(network: &Network, order: &Order) -> Vec<Choice> {
    let mut left: Vec<usize> =
        (0..network.order() as u32).map(|it| network.incident(it).len()).collect();
    let mut slots = vec![0u64; network.order()];
    let mut spare: Vec<u64> = (0..SLOTS).map(|slot| 1 << (2 * slot)).collect();
    let mut is_decided = vec![false; network.edges.len()];
    let mut choices = Vec::new();
    for &edge in order.vertices.iter().flat_map(|&vertex| network.incident(vertex)) {
        if std::mem::replace(&mut is_decided[edge as usize], true) {
            continue;
        }
        let is_forced = network.edges[edge as usize].is_forced;
        let mut choice = Choice { edge, is_forced, ends: 0, fresh: 0, tight: 0, finished: 0 };
        let ends = network.edges[edge as usize].ends.map(|end| end as usize);
        for end in ends {
            if slots[end] == 0 {
                slots[end] = spare.pop().expect("the order is narrow");
                choice.fresh |= slots[end];
            }
            choice.ends |= slots[end];
            left[end] -= 1;
            match left[end] {
                0 => choice.finished |= slots[end],
                1 => choice.tight |= slots[end],
                _ => {}
            }
        }
        spare.extend(ends.into_iter().filter(|&end| left[end] == 0).map(|end| slots[end]));
        choices.push(choice);
    }
    choices
}

/// Merges the states without the edge and those with it. False means that a count has overflowed.
fn advance(layer: &Layer, choice: &Choice, next: &mut Layer, job: &Job) -> Result<bool, Stop> {
    let moved = |is_taken| {
        layer.iter().filter_map(move |&(state, ways)| Some((choice.apply(state, is_taken)?, ways)))
    };
    let mut with = moved(true).peekable();
    next.clear();
    for (number, (state, mut ways)) in moved(false).enumerate() {
        if number % (1 << 18) == 0 {
            job.check()?;
        }
        while let Some(other) = with.next_if(|other| other.0 <= state) {
            match ways.checked_add(other.1) {
                _ if other.0 < state => next.push(other),
                Some(sum) => ways = sum,
                None => return Ok(false),
            }
        }
        next.push((state, ways));
    }
    next.extend(with);
    Ok(true)
}
