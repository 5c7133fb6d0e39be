//! The count by one sweep from end to end.
//!
//! Idea: keep, for each key of the frontier, the number of ways to come to it. A *link* says which
//! keys of one table lead to each key of the next. On a long board the same table meets the same step
//! again, and its link is used again. A short board needs no links, and its counts go straight
//! from table to table.
//! Cost: the keys of all the tables, times the length of the numbers.

mod link;
mod sample;
mod trace;

use std::sync::atomic::Ordering;

use bachet_core::exact::UBig;
use bachet_core::{Halt, Stop};
use bachet_search::transfer::Numbers;
pub use sample::Weighed;
pub use trace::trace;

use self::link::Links;
use crate::Method;
use crate::engine::{Context, Engine, Outline, total};
use crate::frontier::{Key, Order, Packed, Planner, Step};
use crate::network::Network;
use crate::table::{Setback, advance_far};

/// What a key takes at the height of a step, besides its number.
const BYTES_A_KEY: f64 = 100.0;
/// The estimate of the keys is seldom too high by more than this.
const SLACK: f64 = 64.0;
/// The guess at the bits of a count is high, so one below this is likely to fit in a word.
const MOST_SHORT_BITS: f64 = 80.0;

/// Why a sweep has no result.
pub enum Failure {
    Stopped(Stop),
    /// It came to need this many bytes.
    Full(u64),
    /// It made more keys than it was allowed.
    Spent,
}

impl From<Stop> for Failure {
    fn from(reason: Stop) -> Self {
        Self::Stopped(reason)
    }
}

pub struct Sweep {
    pub network: Network,
    pub order: Order,
}

impl Sweep {
    /// A guess at the bytes of the longest number.
    fn number_bytes(&self, context: &Context<'_>) -> f64 {
        let bits = (self.network.edges.len() as f64 / 4.0).max(1.0);
        if context.modulus.is_some() { 16.0 } else { 8.0 * (bits / 48.0).ceil() }
    }

    pub fn seconds(&self, context: &Context<'_>) -> f64 {
        let Order { width, peak, total, .. } = self.order;
        let made = if self.order.is_long() { total.min(8.0 * width as f64 * peak) } else { total };
        made * 1e-7 + total * (4e-9 + self.number_bytes(context) * 5e-11)
    }

    /// Whether its keys fit in two words.
    fn is_packed(&self) -> bool {
        self.order.width <= usize::from(Packed::SLOTS)
    }

    /// Gives up after making `most_keys` keys.
    pub fn run(&self, most_keys: u64, context: &Context<'_>) -> Result<UBig, Failure> {
        if self.is_packed() {
            self.run_with::<Packed>(most_keys, context)
        } else {
            self.run_with::<[u8; 64]>(most_keys, context)
        }
    }

    fn run_with<K: Key>(&self, most_keys: u64, context: &Context<'_>) -> Result<UBig, Failure> {
        if most_keys == u64::MAX && self.is_short() {
            match self.run_in_words::<K>(context) {
                Ok(count) => return Ok(count.into()),
                Err(Setback::Stopped(reason)) => return Err(reason.into()),
                Err(Setback::Full) => return Err(Failure::Full(context.room)),
                Err(Setback::Overflow) => {}
            }
        }
        let mut links = Links::<K>::new(&self.order, most_keys);
        // Links come and go, and leave gaps in the heap.
        let room = context.room / 4 * 3;
        let mut numbers = Numbers::new(context.modulus);
        let steps = self.order.vertices.len() as u64;
        let mut report = 0.1;
        for (done, (step, _)) in (0..).zip(self.steps()) {
            let link = links.advance(step, room.saturating_sub(numbers.bytes()), context)?;
            if link.to.is_empty() {
                return Ok(UBig::ZERO);
            }
            let needed = numbers.bytes_to_pass(&link.sources);
            links.make_room(&link, needed, room)?;
            numbers.pass(&link.sources, context.job)?;
            let now = context.job.elapsed().as_secs_f64();
            if now > report {
                report = now + 0.1;
                context.job.progress("sweeping", done.min(steps), Some(steps));
            }
        }
        Ok(self.finish(links.table()).map_or(UBig::ZERO, |state| numbers.get(state)))
    }

    /// Whether no link would be used twice, and the counts are likely to fit in a word.
    fn is_short(&self) -> bool {
        !self.order.is_long() && self.network.bits(0..self.network.cells() as u32) < MOST_SHORT_BITS
    }

    fn run_in_words<K: Key>(&self, context: &Context<'_>) -> Result<u64, Setback> {
        let steps: Vec<_> = self.steps().map(|(step, _)| step).collect();
        let (parts, done) = advance_far::<K>(&steps, context.room, context)?;
        if done < steps.len() {
            return Err(Setback::Full);
        }
        let mut entries = parts.iter().flatten();
        Ok(entries.find(|entry| self.is_finished(entry.key)).map_or(0, |entry| entry.ways))
    }

    /// Whether a key of the last table is that of the cycles which count.
    fn is_finished<K: Key>(&self, key: K) -> bool {
        key.get(K::SLOTS) == u8::from(self.network.rotation > 1)
    }

    /// The place of the finished cycles in the last table.
    fn finish<K: Key>(&self, table: &[K]) -> Option<usize> {
        table.iter().position(|&key| self.is_finished(key))
    }

    /// Each step with the edges of its arms. The terminals' forced edges are first, unless the path
    /// may skip cells: then its cycle must close in the very last step.
    fn steps(&self) -> impl Iterator<Item = (Step, Vec<u32>)> {
        let Self { network, order } = self;
        let mut planner = Planner::new(network);
        let mut ranks = vec![0; network.order()];
        (0..).zip(&order.vertices).for_each(|(rank, &vertex)| ranks[vertex as usize] = rank);
        let terminals = order.vertices[network.cells()..].iter().filter(|_| !network.may_skip);
        let turns = terminals.map(|&vertex| (vertex, false));
        turns.chain(order.vertices.iter().map(|&vertex| (vertex, true))).map(
            move |(vertex, retires)| {
                let (mut step, edges) = match retires {
                    true => planner.retire(vertex),
                    false => planner.decide(vertex, |edge| network.edges[edge as usize].is_forced),
                };
                if order.is_long() {
                    planner.renumber(&mut step, &ranks);
                }
                (step, edges)
            },
        )
    }
}

/// A sweep as one unit. If it does not fit, another engine may do the work in less memory.
pub struct Whole {
    pub sweep: Sweep,
    pub seconds: f64,
    pub reserve: Option<Box<dyn Engine>>,
}

impl Engine for Whole {
    fn outline(&self) -> Outline {
        let width = self.sweep.order.width;
        let seconds = self.seconds / SLACK;
        Outline { split: "whole-1", method: Method::Sweep, units: 1, width, seconds }
    }

    fn count(&self, _: u64, context: &Context<'_>) -> Result<UBig, Halt> {
        let sweep = &self.sweep;
        let mut bytes = sweep.order.peak * (BYTES_A_KEY + 2.0 * sweep.number_bytes(context));
        if bytes <= SLACK * context.room as f64 {
            let _all = context.reserve(context.room);
            match sweep.run(u64::MAX, context) {
                Ok(count) => return Ok(count),
                Err(Failure::Stopped(reason)) => return Err(reason.into()),
                Err(Failure::Full(needed)) => bytes = bytes.max(2.0 * needed as f64),
                Err(Failure::Spent) => {}
            }
        }
        let Some(engine) = &self.reserve else { return Err(context.lacks(bytes)) };
        context.passes.fetch_max(engine.outline().units, Ordering::Relaxed);
        total(&**engine, context)
    }
}
