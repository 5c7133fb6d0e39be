//! Gives vertices their slots, and turns them into steps.

use super::{Arm, Bound, Step};
use crate::network::Network;

pub struct Planner<'a> {
    network: &'a Network,
    is_decided: Vec<bool>,
    /// How many undecided edges each vertex has.
    left: Vec<u32>,
    /// The vertex in each slot.
    occupants: Vec<Option<u32>>,
    /// How many vertices have not had a slot.
    untouched: usize,
    /// The most slots that were in use at once.
    pub width: usize,
}

impl<'a> Planner<'a> {
    pub fn new(network: &'a Network) -> Self {
        let untouched = network.order();
        let left =
            (0..untouched as u32).map(|vertex| network.incident(vertex).len() as u32).collect();
        let is_decided = vec![false; network.edges.len()];
        Self { network, is_decided, left, occupants: Vec::new(), untouched, width: 0 }
    }

    /// The slot of a vertex that has not retired. A new vertex gets the lowest that is free.
    pub fn slot(&mut self, vertex: u32) -> u8 {
        let find = |occupant| self.occupants.iter().position(|&other| other == occupant);
        if let Some(slot) = find(Some(vertex)) {
            return slot as u8;
        }
        let slot = find(None).unwrap_or(self.occupants.len());
        self.occupants.resize(self.occupants.len().max(slot + 1), None);
        self.occupants[slot] = Some(vertex);
        self.untouched -= 1;
        self.width = self.width.max(slot + 1);
        slot as u8
    }

    /// Decides all the undecided edges of a vertex, which then leaves. Gives the edge of each arm too.
    pub fn retire(&mut self, vertex: u32) -> (Step, Vec<u32>) {
        let (mut step, edges) = self.decide(vertex, |_| true);
        step.retires = true;
        step.bounds.retain(|bound| bound.slot != step.slot);
        self.occupants[usize::from(step.slot)] = None;
        (step, edges)
    }

    /// Decides the `wanted` ones among the undecided edges of a vertex, which stays.
    pub fn decide(&mut self, vertex: u32, wanted: impl Fn(u32) -> bool) -> (Step, Vec<u32>) {
        let network = self.network;
        let is_due = |&edge: &u32| !self.is_decided[edge as usize] && wanted(edge);
        let due = network.incident(vertex).iter().copied().filter(is_due);
        let (mut edges, free): (Vec<_>, Vec<_>) =
            due.partition(|&edge| network.edges[edge as usize].is_forced);
        edges.extend(free);
        let mut step =
            Step { slot: self.slot(vertex), may_skip: network.may_skip, ..Step::default() };
        let mut touched = vec![(step.slot, vertex)];
        for &number in &edges {
            let edge = network.edges[number as usize];
            self.is_decided[number as usize] = true;
            edge.ends.iter().for_each(|&end| self.left[end as usize] -= 1);
            let slot = self.slot(edge.other(vertex));
            step.forced += usize::from(edge.is_forced);
            step.arms.push(Arm { slot, is_odd: edge.turns % 2 == 1 });
            touched.push((slot, edge.other(vertex)));
        }
        for (slot, vertex) in touched {
            if network.has_odd_exits && network.is_terminal(vertex) {
                step.odd_exits = Some(slot);
            }
            let left = self.left[vertex as usize];
            if left < 2 && !network.may_skip {
                step.bounds.push(Bound { slot, least: 2 - left as u8, most: 2 });
            }
        }
        if self.untouched == 0 {
            let used = (0..).zip(&self.occupants).filter(|pair| pair.1.is_some());
            step.closing = Some(used.map(|pair| pair.0).collect());
        }
        (step, edges)
    }

    /// Makes the latest step leave the slots in the order of their vertices' `ranks`, so that like
    /// parts of a long board have equal steps and keys.
    pub fn renumber(&mut self, step: &mut Step, ranks: &[u32]) {
        let mut sorted: Vec<_> = self.occupants.iter().copied().filter(Option::is_some).collect();
        sorted.sort_unstable_by_key(|occupant| occupant.map(|vertex| ranks[vertex as usize]));
        let new =
            |occupant| sorted.iter().position(|other| other == occupant).map(|slot| slot as u8);
        step.renumbering = self.occupants.iter().map(new).collect();
        self.occupants = sorted;
    }
}
