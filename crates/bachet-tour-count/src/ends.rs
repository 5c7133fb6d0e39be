//! The count of paths with free ends, as a count for each pair of ends. Free ends multiply the keys of
//! a sweep, and given ones hardly do.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};

use bachet_core::Halt;
use bachet_core::exact::UBig;
use bachet_core::symmetry::Isometry;
use rustc_hash::FxHashMap;

use crate::Method;
use crate::choice::choose;
use crate::engine::{Context, Engine, Outline, combination, combinations, total};
use crate::network::{Edge, Network, sorted};

/// A unit chooses the two edges of each terminal, and so both ends of the path.
const EVERY_PAIR: &str = "end-pairs-1";
/// The same, but of the choices that symmetries exchange only the first is a unit, and counts for all.
pub const SPLIT: &str = "end-pairs-2";

pub struct EndPairs {
    network: Network,
    split: &'static str,
    units: Vec<Pair>,
    seconds_a_pair: f64,
    /// One unit at a time has all the threads and all the room.
    turn: Mutex<()>,
}

struct Pair {
    /// The edges of the terminals.
    edges: Vec<u32>,
    /// How many pairs it stands for.
    weight: u64,
}

impl EndPairs {
    pub fn every(network: Network, seconds_a_pair: f64) -> Self {
        let terminals = network.cells() as u32..network.order() as u32;
        let choices: Vec<_> = terminals.map(|terminal| network.pairs(terminal)).collect();
        let pair =
            |unit| Pair { edges: combination(unit, &choices).flatten().collect(), weight: 1 };
        let units = (0..combinations(&choices)).map(pair).collect();
        Self { network, split: EVERY_PAIR, units, seconds_a_pair, turn: Mutex::default() }
    }

    pub fn up_to_symmetry(network: Network, seconds_a_pair: f64) -> Self {
        let every = Self::every(network, seconds_a_pair);
        let network = &every.network;
        let symmetries = symmetries_of_cells(network);
        let mut units: Vec<Pair> = Vec::new();
        let mut places = FxHashMap::default();
        for pair in every.units {
            let ends = pair.edges.iter().flat_map(|&edge| network.edges[edge as usize].ends);
            let cells: Vec<u32> = ends.filter(|&end| !network.is_terminal(end)).collect();
            let image = |map: &Vec<u32>| sorted([0, 1].map(|end| map[cells[end] as usize]));
            let place = *places.entry(symmetries.iter().map(image).min()).or_insert(units.len());
            match units.get_mut(place) {
                Some(first) => first.weight += 1,
                None => units.push(pair),
            }
        }
        Self { split: SPLIT, units, ..every }
    }

    /// One unit, for which the pairs are counted only if the quicker engine is refused.
    pub fn in_reserve_of(self, quicker: Box<dyn Engine>) -> Box<dyn Engine> {
        Box::new(PairsInReserve { quicker, pairs: self })
    }
}

impl Engine for EndPairs {
    fn outline(&self) -> Outline {
        let units = self.units.len() as u64;
        Outline::new(self.split, Method::EndPairs, units, self.seconds_a_pair * units as f64)
    }

    fn count(&self, unit: u64, context: &Context<'_>) -> Result<UBig, Halt> {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let mut edges = self.network.edges.clone();
        let pair = &self.units[unit as usize];
        for &edge in &pair.edges {
            edges[edge as usize].is_forced = true;
        }
        let count =
            total(&*choose(self.network.clone().with_edges(edges), None, context)?, context)?;
        context.remove_snapshots();
        Ok(count * pair.weight)
    }
}

/// Each cell's image, by each rotation or reflection that keeps the moves. It need not keep the terminals.
fn symmetries_of_cells(network: &Network) -> Vec<Vec<u32>> {
    let [least, most] = network.bounds();
    let sides = [0, 1, 2].map(|axis| (most[axis] - least[axis]) as usize + 1);
    let cells = 0..network.cells() as u32;
    let point = |cell| [0, 1, 2].map(|axis| (network.points(cell)[0][axis] - least[axis]) as usize);
    let at: FxHashMap<_, _> = cells.clone().map(|cell| (point(cell), cell)).collect();
    let is_move = |edge: &&Edge| edge.ends.iter().all(|&end| !network.is_terminal(end));
    let moves_by = |map: &[u32]| -> BTreeSet<_> {
        let image = |edge: &Edge| (sorted(edge.ends.map(|end| map[end as usize])), edge.is_forced);
        network.edges.iter().filter(is_move).map(image).collect()
    };
    let identity: Vec<u32> = cells.clone().collect();
    let moves = moves_by(&identity);
    let map = |isometry: Isometry| -> Option<Vec<u32>> {
        cells.clone().map(|cell| at.get(&isometry.apply(sides, point(cell))).copied()).collect()
    };
    let maps = Isometry::of_box(sides).filter_map(map).filter(|map| moves_by(map) == moves);
    maps.chain([identity]).collect()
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
