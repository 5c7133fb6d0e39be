//! The states of a strip's frontier, numbered, and the steps between them.

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Spent};
use crate::modular;

pub type State = Box<[u8]>;

/// What is counted: the series of steps, one for each cell, that end in an accepted state.
pub trait Rules {
    /// The cells of a slice.
    fn cells(&self) -> usize;
    fn start(&self) -> State;
    fn follow(&self, cell: usize, state: &[u8], next: &mut Vec<State>);
    fn accepts(&self, state: &[u8]) -> bool;
}

/// The start is the first state between two slices.
pub struct Automaton {
    /// For each cell of a slice, the states before it, and the steps that can still lead to an end.
    layers: Vec<(usize, Vec<[u32; 2]>)>,
    accepted: Vec<usize>,
}

impl Automaton {
    pub fn new(rules: &dyn Rules, budget: &mut Budget) -> Result<Self, Spent> {
        let cells = rules.cells();
        let mut numbers = vec![FxHashMap::<State, u32>::default(); cells];
        let mut steps = vec![Vec::new(); cells];
        numbers[0].insert(rules.start(), 0);
        let mut pending = vec![(0, 0, rules.start())];
        let mut next = Vec::new();
        let mut bytes = 0;
        while let Some((cell, from, state)) = pending.pop() {
            rules.follow(cell, &state, &mut next);
            budget.spend((1 + next.len()) * (250 + 4 * state.len()))?;
            bytes += 100 + state.len() + 16 * next.len();
            budget.afford(bytes)?;
            let later = (cell + 1) % cells;
            for state in next.drain(..) {
                let fresh = numbers[later].len() as u32;
                let to = *numbers[later].entry(state).or_insert_with_key(|state| {
                    pending.push((later, fresh, state.clone()));
                    fresh
                });
                steps[cell].push([from, to]);
            }
        }
        let accepted =
            numbers[0].iter().filter(|it| rules.accepts(it.0)).map(|it| *it.1 as usize).collect();
        let layers = numbers.iter().map(FxHashMap::len).zip(steps).collect();
        Self { layers, accepted }.without_dead_ends(budget)
    }

    fn without_dead_ends(mut self, budget: &mut Budget) -> Result<Self, Spent> {
        let cells = self.layers.len();
        let mut is_live = Vec::from_iter(self.layers.iter().map(|layer| vec![false; layer.0]));
        self.accepted.iter().for_each(|&state| is_live[0][state] = true);
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            budget.spend(self.cost())?;
            for (cell, (_, steps)) in self.layers.iter().enumerate().rev() {
                for &[from, to] in steps {
                    if is_live[(cell + 1) % cells][to as usize] {
                        has_grown |= !std::mem::replace(&mut is_live[cell][from as usize], true);
                    }
                }
            }
        }
        is_live[0][0] = true;
        let ranks = |is_live: &Vec<bool>| {
            Vec::from_iter(
                is_live
                    .iter()
                    .scan(0, |rank, &it| Some(std::mem::replace(rank, *rank + u32::from(it)))),
            )
        };
        let ranks = Vec::from_iter(is_live.iter().map(ranks));
        for (cell, (states, steps)) in self.layers.iter_mut().enumerate() {
            let later = (cell + 1) % cells;
            steps.retain(|&[from, to]| is_live[cell][from as usize] && is_live[later][to as usize]);
            steps.iter_mut().for_each(|step| {
                *step = [ranks[cell][step[0] as usize], ranks[later][step[1] as usize]]
            });
            *states = is_live[cell].iter().filter(|&&it| it).count();
        }
        self.accepted.iter_mut().for_each(|state| *state = ranks[0][*state] as usize);
        Ok(self)
    }

    /// Between two slices.
    pub fn states(&self) -> usize {
        self.layers[0].0
    }

    /// What a slice costs a budget.
    pub fn cost(&self) -> usize {
        self.layers.iter().map(|(states, steps)| 50 + states + 3 * steps.len()).sum()
    }

    /// The ways to come to each state of the empty strip.
    pub fn start(&self, modulus: u64) -> Vec<u64> {
        (0..self.states()).map(|state| u64::from(state == 0) % modulus).collect()
    }

    /// The same, one slice further.
    pub fn cross(
        &self,
        mut ways: Vec<u64>,
        modulus: u64,
        budget: &mut Budget,
    ) -> Result<Vec<u64>, Spent> {
        budget.spend(self.cost())?;
        for (cell, (_, steps)) in self.layers.iter().enumerate() {
            let mut next = vec![0; self.layers[(cell + 1) % self.layers.len()].0];
            for &[from, to] in steps {
                next[to as usize] = modular::add(next[to as usize], ways[from as usize], modulus);
            }
            ways = next;
        }
        Ok(ways)
    }

    pub fn count(&self, ways: &[u64], modulus: u64) -> u64 {
        self.accepted.iter().fold(0, |sum, &state| modular::add(sum, ways[state], modulus))
    }

    /// The counts for the lengths below `end`.
    pub fn counts(&self, end: u64, modulus: u64, budget: &mut Budget) -> Result<Vec<u64>, Spent> {
        budget.foresee(end as f64 * self.cost() as f64)?;
        budget.afford(end.saturating_mul(8) as usize)?;
        let mut ways = self.start(modulus);
        let mut counts = Vec::new();
        for _ in 0..end {
            counts.push(self.count(&ways, modulus));
            ways = self.cross(ways, modulus, budget)?;
        }
        Ok(counts)
    }
}
