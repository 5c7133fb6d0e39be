//! A game on a graph, labelled round by round from its ends. A position is a node's number.

use std::collections::HashMap;

use dashu_int::UBig;

use super::mex;
use super::search::{DRAW, Game, LOSS, WIN};
use crate::board::{edge_lines, edge_of};
use crate::budget::{Budget, Spent};
use crate::finding::{Exit, fail, quoted};
use crate::lists::sorted_set;

/// Numbered nodes, and what is known of each.
pub struct Rounds {
    options: Vec<Vec<usize>>,
    /// The outcome of each node that is no draw, and the round in which it was settled.
    settled: Vec<Option<(i64, u64)>>,
    /// The Grundy value of each node from which play can't run into a cycle.
    values: Vec<Option<usize>>,
}

impl Rounds {
    pub fn new(nodes: usize, edges: Vec<(usize, usize)>, misere: bool) -> Self {
        let mut options = vec![Vec::new(); nodes];
        let mut sources = vec![Vec::new(); nodes];
        for (from, to) in sorted_set(edges) {
            options[from].push(to);
            sources[to].push(from);
        }
        let mut rounds = Self { options, settled: vec![None; nodes], values: vec![None; nodes] };
        rounds.settle(&sources, misere);
        rounds.value(&sources, misere);
        rounds
    }

    fn ends(&self) -> Vec<usize> {
        (0..self.options.len()).filter(|&node| self.options[node].is_empty()).collect()
    }

    fn settle(&mut self, sources: &[Vec<usize>], misere: bool) {
        let mut latest = self.ends();
        let mut round = 0;
        let at_end = if misere { WIN } else { LOSS };
        latest.iter().for_each(|&end| self.settled[end] = Some((at_end, 0)));
        let mut wins_met = vec![0; self.options.len()];
        while !latest.is_empty() {
            round += 1;
            for node in std::mem::take(&mut latest) {
                let outcome = self.outcome(node);
                for &source in &sources[node] {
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

    fn value(&mut self, sources: &[Vec<usize>], misere: bool) {
        let mut ready = self.ends();
        let mut options_valued = vec![0; self.options.len()];
        while let Some(node) = ready.pop() {
            let options = self.options[node].iter().map(|&to| self.values[to].unwrap_or(0));
            self.values[node] = Some(if options.len() == 0 { misere.into() } else { mex(options) });
            for &source in &sources[node] {
                options_valued[source] += 1;
                if options_valued[source] == self.options[source].len() {
                    ready.push(source);
                }
            }
        }
    }

    pub fn outcome(&self, node: usize) -> i64 {
        self.settled[node].map_or(DRAW, |label| label.0)
    }

    pub fn length(&self, node: usize) -> Option<u64> {
        self.settled[node].map(|label| label.1)
    }
}

pub struct Graph<'a> {
    numbers: HashMap<&'a str, usize>,
    rounds: Rounds,
}

/// A line without the mark of its player, and that mark.
fn unmarked(line: &str) -> (&str, &str) {
    let is_marked = line.split(' ').count() == 3 && (line.ends_with(" L") || line.ends_with(" R"));
    line.split_at(line.len() - if is_marked { " L".len() } else { 0 })
}

/// Whether some edge is for one player alone.
pub fn is_partisan(text: &str) -> bool {
    edge_lines(text).any(|line| !unmarked(line).1.is_empty())
}

impl<'a> Graph<'a> {
    /// With the edges that have no mark, or this one.
    pub fn read(text: &'a str, mark: &str, misere: bool) -> Result<Self, Exit> {
        let mut numbers = HashMap::new();
        let mut edges = Vec::new();
        for (line, own) in edge_lines(text).map(unmarked) {
            let (from, to) = edge_of(line)?;
            let mut number = |name| {
                let next = numbers.len();
                *numbers.entry(name).or_insert(next)
            };
            let from = number(from);
            edges.extend(to.map(|to| (from, number(to))).filter(|_| own.is_empty() || own == mark));
        }
        Ok(Self { rounds: Rounds::new(numbers.len(), edges, misere), numbers })
    }

    pub fn nodes(&self) -> usize {
        self.numbers.len()
    }
}

impl Game for Graph<'_> {
    type Position = usize;

    fn read(&self, text: &str) -> Result<Option<usize>, Exit> {
        let Some(&node) = self.numbers.get(text) else { fail!("{} is no node", quoted(text)) };
        Ok(Some(node))
    }

    fn options(&self, &node: &usize, budget: &mut Budget) -> Result<Vec<usize>, Spent> {
        let options = &self.rounds.options[node];
        budget.spend(100 + 10 * options.len()).map(|()| options.clone())
    }

    fn is_move(&self, &from: &usize, to: &usize) -> bool {
        self.rounds.options[from].binary_search(to).is_ok()
    }

    fn may_cycle(&self, &node: &usize) -> bool {
        self.rounds.values[node].is_none()
    }

    fn outcome(&mut self, &node: &usize, _: &mut Budget) -> Option<i64> {
        Some(self.rounds.outcome(node))
    }

    fn value(&mut self, &node: &usize, _: &mut Budget) -> Result<Option<UBig>, Exit> {
        match self.rounds.values[node] {
            Some(value) => Ok(Some(value.into())),
            None => fail!("play can run into a cycle, so the position has no Grundy value"),
        }
    }

    fn length(&self, &node: &usize) -> Option<u64> {
        self.rounds.length(node)
    }
}
