//! The searches for an exchange, or for any other goal.
//!
//! Idea: weighted A* settles roomy boards, and leaves crowded ones to the general engine. But where
//! the goal is the start with the colours changed, one search from the start is also the search
//! from the goal. Such an exchange is found when a position and its *negative* have both been met,
//! in sweeps that go breadth first to half the depth.
//! Invariant: every position in the table but the start is a move from one of a lower depth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use bachet_core::{Job, Random, Stop};
use bachet_search::breadth::Frontier;
use bachet_search::states::{Answer, Solver};
use bachet_search::tree;
use rustc_hash::FxHashMap;

use super::engine::Arrangements;
use super::positions::{Position, Positions};
use crate::Method;

/// The most positions that one best-first search holds, in its table and its queue together.
const MOST_BEST_FIRST: usize = 400_000;
/// The weights of the estimate, in halves of the weight of the moves made.
const WEIGHTS: [u32; 4] = [A_STAR, 3, 6, 20];
const A_STAR: u32 = 2;
/// No greedy walk begins after so many moves have been weighed.
const GREEDY_EFFORT: usize = 40_000;
/// A walk is cut off at this effort, or at this many times the bound in moves.
const MOST_GREEDY_EFFORT: usize = 4 * GREEDY_EFFORT;
const LONGEST_DETOUR: u32 = 16;
/// Sweeps that grow less than this many times over would repeat the same work often.
const LEAST_GROWTH: usize = 3;
const MOVES_PER_POLL: usize = 4096;
/// A position in the table and in a queue, while both grow.
const BYTES_PER_POSITION: u64 = 128;

pub(super) struct Search<'a> {
    positions: Positions<'a>,
    job: &'a Job,
    /// The lengths of any two exchanges differ by a multiple of this.
    stride: u32,
    depths: FxHashMap<Position, u32>,
    /// No exchange has fewer moves.
    pub bound: u32,
    pub best: Option<Vec<[u32; 2]>>,
    is_impossible: bool,
    pub nodes: u64,
    unpolled: usize,
}

fn negative([white, black]: Position) -> Position {
    [black, white]
}

impl<'a> Search<'a> {
    pub fn new(mut positions: Positions<'a>, stride: u32, job: &'a Job) -> Self {
        let bound = positions.estimate(positions.start);
        let depths = FxHashMap::default();
        let best = None;
        let is_impossible = false;
        Self { positions, job, stride, depths, bound, best, is_impossible, nodes: 0, unpolled: 0 }
    }

    fn best_moves(&self) -> u32 {
        self.best.as_ref().map_or(u32::MAX, |moves| moves.len() as u32)
    }

    fn is_settled(&self) -> bool {
        self.is_impossible || self.best_moves() <= self.bound
    }

    /// Gives the method that settled it.
    pub fn settle(&mut self) -> Result<Method, Stop> {
        if self.positions.start == self.positions.goal {
            self.best = Some(Vec::new());
            return Ok(Method::NoMove);
        }
        self.walk_greedily()?;
        for weight in WEIGHTS {
            self.best_first(weight)?;
            if self.is_settled() {
                return Ok(Method::BestFirst);
            }
        }
        if !self.positions.is_exchange() {
            return self.hand_over();
        }
        let mut margin = 0;
        let mut stored = 0;
        while !self.is_settled() {
            self.sweep((self.bound + margin).min(self.best_moves() - self.stride))?;
            if self.depths.len() < LEAST_GROWTH * stored {
                margin = 2 * margin + self.stride;
            }
            stored = self.depths.len();
        }
        Ok(Method::Bidirectional)
    }

    /// Leaves the rest to the general engine.
    fn hand_over(&mut self) -> Result<Method, Stop> {
        self.depths = FxHashMap::default();
        let Positions { start, goal, .. } = self.positions;
        let space = Arrangements::new(&self.positions);
        let mut solver = Solver::new(&space, self.job);
        solver.bound = self.bound.into();
        solver.enough = self.best.as_ref().map_or(u64::MAX, |moves| moves.len() as u64);
        let ended = solver.solve_guided(&start, &goal, &|_, _| Ok(Box::new(&space)));
        self.nodes += solver.nodes;
        self.bound = solver.bound.min(self.best_moves().into()) as u32;
        match ended? {
            Answer::Path(path) => self.best = Some(space.moves(&path)),
            Answer::Impossible => self.is_impossible = true,
            Answer::NoneShorter => {}
        }
        Ok(Method::States(solver.method))
    }

    fn begin(&mut self) {
        self.depths.clear();
        self.depths.insert(self.positions.start, 0);
    }

    fn has_room_for(&self, more: usize) -> bool {
        (self.depths.len() + more) as u64 * BYTES_PER_POSITION <= self.job.memory() / 8 * 7
    }

    fn expand(
        &mut self,
        from: Position,
        moves: &mut Vec<(Position, [u32; 2])>,
    ) -> Result<(), Stop> {
        self.positions.moves(from, moves);
        self.nodes += 1;
        self.unpolled += 1 + moves.len();
        if self.unpolled > MOVES_PER_POLL {
            self.unpolled = 0;
            tree::poll(self.job, "searching positions", self.nodes)?;
        }
        Ok(())
    }

    /// Stores a position, and keeps the exchange through it if that is the best so far.
    fn store(&mut self, position: Position, depth: u32) {
        self.depths.insert(position, depth);
        let is_exchange = self.positions.is_exchange();
        let rest = match is_exchange {
            true => self.depths.get(&negative(position)).copied(),
            false => (position == self.positions.goal).then_some(0),
        };
        if rest.is_some_and(|rest| depth + rest < self.best_moves()) {
            let first_half = self.way_back(position).into_iter().rev();
            let mut moves: Vec<[u32; 2]> = first_half.map(|[from, to]| [to, from]).collect();
            if is_exchange {
                moves.extend(self.way_back(negative(position)));
            }
            self.best = Some(moves);
        }
    }

    /// The moves from a stored position to the start.
    fn way_back(&mut self, mut position: Position) -> Vec<[u32; 2]> {
        let mut way = Vec::new();
        let mut moves = Vec::new();
        while position != self.positions.start {
            self.positions.moves(position, &mut moves);
            let stored = moves.iter().filter_map(|it| Some((self.depths.get(&it.0)?, it)));
            let (_, &(before, cells)) =
                stored.min().expect("it was reached from a stored position");
            way.push(cells);
            position = before;
        }
        way
    }

    /// Greedy walks that step aside at random where they are stuck. They give a stop something to
    /// show where riders face each other, and A* is lost among positions of one estimate.
    fn walk_greedily(&mut self) -> Result<(), Stop> {
        let mut random = Random::new(0, 0);
        let mut moves = Vec::new();
        let mut weighed = 0;
        while weighed < GREEDY_EFFORT && !self.is_settled() {
            self.begin();
            let mut position = self.positions.start;
            for depth in 1..self.best_moves().min(LONGEST_DETOUR * self.bound) {
                self.expand(position, &mut moves)?;
                weighed += 16 + moves.len();
                moves.retain(|(next, _)| !self.depths.contains_key(next));
                random.shuffle(&mut moves);
                let nearest = moves
                    .iter()
                    .map(|it| (self.positions.estimate(it.0), it.0))
                    .min_by_key(|it| it.0);
                let Some((estimate, nearest)) = nearest else { break };
                if weighed > MOST_GREEDY_EFFORT
                    || depth + estimate >= self.best_moves()
                    || !self.has_room_for(1)
                {
                    break;
                }
                position =
                    if estimate < self.positions.estimate(position) { nearest } else { moves[0].0 };
                self.store(position, depth);
            }
        }
        Ok(())
    }

    /// Weighted A*. Only plain A* raises the bound.
    fn best_first(&mut self, weight: u32) -> Result<(), Stop> {
        self.begin();
        let mut queue = BinaryHeap::new();
        let mut moves = Vec::new();
        queue.push((Reverse(0), 0, self.positions.start));
        while let Some((Reverse(rank), depth, position)) = queue.pop() {
            if weight == A_STAR {
                self.bound = self.bound.max(rank / 2).min(self.best_moves());
            }
            if self.is_settled() || self.depths.len() + queue.len() > MOST_BEST_FIRST {
                return Ok(());
            }
            if self.depths[&position] < depth {
                continue;
            }
            self.expand(position, &mut moves)?;
            if !self.has_room_for(moves.len()) {
                return Ok(());
            }
            for &(next, _) in &moves {
                if self.depths.get(&next).is_none_or(|&known| known > depth + 1) {
                    let estimate = self.positions.estimate(next);
                    if depth + 1 + estimate < self.best_moves() {
                        self.store(next, depth + 1);
                        queue.push((Reverse(2 * (depth + 1) + weight * estimate), depth + 1, next));
                    }
                }
            }
        }
        // Every position that could lead to a better exchange has been seen at its true depth.
        match self.best {
            Some(_) => self.bound = self.best_moves(),
            None => self.is_impossible = true,
        }
        Ok(())
    }

    /// Finds the best exchange if it has at most `most` moves, and otherwise raises the bound past
    /// that.
    fn sweep(&mut self, most: u32) -> Result<(), Stop> {
        self.begin();
        let mut frontier = Frontier::new(self.positions.start);
        let mut moves = Vec::new();
        let mut has_pruned = false;
        for depth in 1..=most.div_ceil(2) {
            let level = frontier.advance(1, |parents, level| {
                self.expand(parents[0], &mut moves)?;
                if !self.has_room_for(moves.len()) {
                    return Err(Stop::Memory);
                }
                for &(next, _) in &moves {
                    if self.depths.contains_key(&next) {
                    } else if depth + self.positions.estimate(next) > most {
                        has_pruned = true;
                    } else {
                        self.store(next, depth);
                        level.push(next);
                    }
                }
                Ok(if self.is_settled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            })?;
            self.rule_out(most.min(2 * depth));
            if level.is_break() || self.is_settled() {
                return Ok(());
            }
        }
        self.is_impossible = frontier.states.is_empty() && !has_pruned;
        Ok(())
    }

    /// Notes that every exchange of up to so many moves has been seen.
    fn rule_out(&mut self, moves: u32) {
        while self.bound <= moves && !self.is_settled() {
            self.bound += self.stride;
        }
    }
}
