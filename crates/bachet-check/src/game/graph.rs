//! A game on a graph, labelled round by round from its ends. A position is a node's number.

use std::collections::HashMap;

use dashu_int::UBig;

use super::mex;
use super::search::{DRAW, Game, LOSS, WIN};
use crate::board::edges_of;
use crate::budget::{Budget, Spent};
use crate::fields::Fields;
use crate::finding::{Exit, fail, quoted};
use crate::lists::sorted_set;

pub struct Graph<'a> {
    numbers: HashMap<&'a str, usize>,
    options: Vec<Vec<usize>>,
    sources: Vec<Vec<usize>>,
    misere: bool,
    /// The outcome of each node that is no draw, and the round in which it was settled.
    settled: Vec<Option<(i64, u64)>>,
}

impl<'a> Graph<'a> {
    pub fn read(input: Fields<'a>, misere: bool) -> Result<Self, Exit> {
        let mut numbers = HashMap::new();
        let mut edges = Vec::new();
        for (from, to) in edges_of(input.get("edges")?)? {
            let mut number = |name| {
                let next = numbers.len();
                *numbers.entry(name).or_insert(next)
            };
            let from = number(from);
            edges.extend(to.map(|to| (from, number(to))));
        }
        let mut options = vec![Vec::new(); numbers.len()];
        let mut sources = vec![Vec::new(); numbers.len()];
        for (from, to) in sorted_set(edges) {
            options[from].push(to);
            sources[to].push(from);
        }
        let mut graph =
            Self { settled: vec![None; numbers.len()], numbers, options, sources, misere };
        graph.settle();
        Ok(graph)
    }

    fn ends(&self) -> Vec<usize> {
        (0..self.options.len()).filter(|&node| self.options[node].is_empty()).collect()
    }

    fn settle(&mut self) {
        let mut latest = self.ends();
        let mut round = 0;
        let at_end = if self.misere { WIN } else { LOSS };
        latest.iter().for_each(|&end| self.settled[end] = Some((at_end, 0)));
        let mut wins_met = vec![0; self.options.len()];
        while !latest.is_empty() {
            round += 1;
            for node in std::mem::take(&mut latest) {
                let outcome = self.settled[node].map_or(DRAW, |label| label.0);
                for &source in &self.sources[node] {
                    wins_met[source] += usize::from(outcome == WIN);
                    let is_decided =
                        outcome == LOSS || wins_met[source] == self.options[source].len();
                    if is_decided && self.settled[source].is_none() {
                        self.settled[source] = Some((-outcome, round));
                        latest.push(source);
                    }
                }
            }
        }
    }
}

impl Game for Graph<'_> {
    type Position = usize;

    fn read(&self, text: &str) -> Result<Option<usize>, Exit> {
        let Some(&node) = self.numbers.get(text) else { fail!("{} is no node", quoted(text)) };
        Ok(Some(node))
    }

    fn options(&self, &node: &usize, budget: &mut Budget) -> Result<Vec<usize>, Spent> {
        budget.spend(100 + 10 * self.options[node].len()).map(|()| self.options[node].clone())
    }

    fn is_move(&self, &from: &usize, to: &usize) -> bool {
        self.options[from].binary_search(to).is_ok()
    }

    fn outcome(&mut self, &node: &usize, _: &mut Budget) -> Option<i64> {
        Some(self.settled[node].map_or(DRAW, |label| label.0))
    }

    fn value(&mut self, &start: &usize, _: &mut Budget) -> Result<Option<UBig>, Exit> {
        let mut ready = self.ends();
        let mut values = vec![0; self.options.len()];
        let mut options_valued = vec![0; self.options.len()];
        while let Some(node) = ready.pop() {
            let options = self.options[node].iter().map(|&to| values[to]);
            values[node] = if options.len() == 0 { self.misere.into() } else { mex(options) };
            if node == start {
                return Ok(Some(values[node].into()));
            }
            for &source in &self.sources[node] {
                options_valued[source] += 1;
                if options_valued[source] == self.options[source].len() {
                    ready.push(source);
                }
            }
        }
        fail!("play can run into a cycle, so the position has no Grundy value")
    }

    fn length(&self, &node: &usize) -> Option<u64> {
        self.settled[node].map(|label| label.1)
    }
}
