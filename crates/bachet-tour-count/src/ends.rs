//! The count of paths with free ends, as a count for each pair of ends. Free ends multiply the keys of
//! a sweep, and given ones hardly do.

use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};

use bachet_core::Halt;
use bachet_core::exact::UBig;

use crate::Method;
use crate::choice::choose;
use crate::engine::{Context, Engine, Outline, combination, combinations, total};
use crate::network::Network;

/// `end-pairs-1`: a unit chooses the two edges of each terminal, and so both ends of the path.
pub struct EndPairs {
    network: Network,
    choices: Vec<Vec<[u32; 2]>>,
    seconds_a_pair: f64,
    /// One unit at a time has all the threads and all the room.
    turn: Mutex<()>,
}

impl EndPairs {
    pub fn new(network: Network, seconds_a_pair: f64) -> Self {
        let terminals = network.cells() as u32..network.order() as u32;
        let choices = terminals.map(|terminal| network.pairs(terminal)).collect();
        Self { network, choices, seconds_a_pair, turn: Mutex::default() }
    }

    /// One unit, for which the pairs are counted only if the quicker engine is refused.
    pub fn in_reserve_of(self, quicker: Box<dyn Engine>) -> Box<dyn Engine> {
        Box::new(PairsInReserve { quicker, pairs: self })
    }
}

impl Engine for EndPairs {
    fn outline(&self) -> Outline {
        let units = combinations(&self.choices);
        Outline::new("end-pairs-1", Method::EndPairs, units, self.seconds_a_pair * units as f64)
    }

    fn count(&self, unit: u64, context: &Context<'_>) -> Result<UBig, Halt> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let mut edges = self.network.edges.clone();
        for edge in combination(unit, &self.choices).flatten() {
            edges[edge as usize].is_forced = true;
        }
        let count =
            total(&*choose(self.network.clone().with_edges(edges), None, context)?, context)?;
        context.remove_snapshots();
        Ok(count)
    }
}

struct PairsInReserve {
    quicker: Box<dyn Engine>,
    pairs: EndPairs,
}

impl Engine for PairsInReserve {
    fn outline(&self) -> Outline {
        Outline { split: "whole-1", units: 1, ..self.quicker.outline() }
    }

    fn count(&self, _: u64, context: &Context<'_>) -> Result<UBig, Halt> {
        match total(&*self.quicker, context) {
            Err(Halt::Refused(_)) => {
                context.passes.fetch_max(self.pairs.outline().units, Ordering::Relaxed);
                total(&self.pairs, context)
            }
            counted => counted,
        }
    }
}
