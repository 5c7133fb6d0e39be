//! `route swap`: the moves are played, and positions searched breadth first from both ends.

use std::collections::HashMap;

use super::graph::MoveGraph;
use super::least::{self, Proof};
use crate::board::{Cell, LANDING_COST};
use crate::breadth_first::UNREACHED;
use crate::budget::{Budget, Spent};
use crate::envelope::{Answer, Status};
use crate::fields::Fields;
use crate::finding::{Exit, Finding, fail, require};
use crate::states::{self, Show};

const POSITION_COST: usize = 400;
const MOST_MATCHED: usize = 16;

/// The cells of White and of Black, each in order.
type Position = [Vec<Cell>; 2];

struct Question<'a> {
    graph: &'a MoveGraph<'a>,
    start: Position,
    goal: Position,
}

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    let graph = &MoveGraph::read(answer)?;
    let men = |names: [&str; 2]| -> Result<Position, Exit> {
        let side = |name| {
            let is_absent = answer.input.list::<&str>(name)?.is_empty();
            if is_absent { Ok(Vec::new()) } else { graph.cells_in(answer.input, name) }
        };
        let mut men = [side(names[0])?, side(names[1])?];
        graph.board.require_different(&men.concat())?;
        men.iter_mut().for_each(|side| side.sort_unstable());
        Ok(men)
    };
    let start = men(["white", "black"])?;
    let goal = Some(men(["to_white", "to_black"])?).filter(|goal| !goal.concat().is_empty());
    let goal = goal.unwrap_or_else(|| negative(&start));
    let keeps_men = start.iter().zip(&goal).all(|(before, after)| before.len() == after.len());
    require!(keeps_men, "each colour must have as many men at the end as at the start");
    let question = Question { graph, start, goal };
    if answer.status == Status::Impossible {
        return least::judge_impossible(answer, |reason| question.refute(reason, answer));
    }
    let moves = least::has_witness(answer, "moves").then(|| question.replay(answer.result));
    least::judge(answer, moves.transpose()?, |bound| {
        let mut budget = answer.budget();
        match question.unhindered(&mut budget.half_ration()) {
            Ok(moves) if moves >= bound as u64 => Ok(Some("adding up distances")),
            _ => least::by_search(question.has_way_within(bound - 1, &mut budget)),
        }
    })
}

fn negative([white, black]: &Position) -> Position {
    [black.clone(), white.clone()]
}

fn moved(position: &Position, from: Cell, to: Cell) -> Position {
    position.clone().map(|mut side| {
        if let Ok(man) = side.binary_search(&from) {
            side[man] = to;
            side.sort_unstable();
        }
        side
    })
}

impl Question<'_> {
    fn targets(&self, position: &Position, from: Cell) -> impl Iterator<Item = Cell> {
        let is_empty = |cell: &Cell| position.iter().all(|side| side.binary_search(cell).is_err());
        self.graph.ways().flat_map(move |way| self.graph.stops(from, way).take_while(is_empty))
    }

    fn replay(&self, result: Fields) -> Result<usize, Exit> {
        let board = &self.graph.board;
        let moves = result.get::<Vec<Vec<&str>>>("moves")?;
        let mut position = self.start.clone();
        for (number, names) in (1..).zip(&moves) {
            let [one, other] = names[..] else { fail!("move {number} must be two cells") };
            let [from, to] = [board.open_cell(one)?, board.open_cell(other)?];
            let has_man = position.iter().any(|side| side.contains(&from));
            require!(has_man, "move {number} starts on {one}, which is empty");
            let is_legal = self.targets(&position, from).any(|cell| cell == to);
            require!(is_legal, "move {number}, from {one} to {other}, can't be made");
            position = moved(&position, from, to);
        }
        require!(position == self.goal, "the moves don't bring the men to their places");
        Ok(moves.len())
    }

    /// The moves needed if no man were in another's way.
    fn unhindered(&self, budget: &mut Budget) -> Result<u64, Spent> {
        Ok(self.cheapest_pairing(0, budget)? + self.cheapest_pairing(1, budget)?)
    }

    fn cheapest_pairing(&self, colour: usize, budget: &mut Budget) -> Result<u64, Spent> {
        let men = &self.start[colour];
        let places = &self.goal[colour];
        if men.len() > MOST_MATCHED {
            return Err(Spent);
        }
        let mut costs = Vec::new();
        for &from in men {
            let distances = self.graph.distances(from, None, usize::MAX, budget)?;
            costs.push(places.iter().map(|&to| u64::from(distances[to])).collect::<Vec<_>>());
        }
        // For each set of places, the cheapest way to fill it with the first men.
        let mut cheapest = vec![0];
        for set in 1..1usize << men.len() {
            let own = &costs[set.count_ones() as usize - 1];
            let last = (0..men.len()).filter(|last| set >> last & 1 == 1);
            cheapest
                .push(last.map(|last| cheapest[set ^ 1 << last] + own[last]).min().unwrap_or(0));
        }
        Ok(cheapest[cheapest.len() - 1])
    }

    fn has_way_within(&self, most: usize, budget: &mut Budget) -> Result<bool, Spent> {
        if self.goal == negative(&self.start) && self.goal != self.start {
            return self.has_exchange_within(most, budget);
        }
        // A cell is two numbers of a state, White's first.
        let state = |position: &Position| -> Vec<u16> {
            position.iter().flatten().flat_map(|&cell| [(cell >> 16) as u16, cell as u16]).collect()
        };
        let moves = &|packed: &[u16], show: Show| {
            let mut white: Vec<Cell> =
                packed.chunks(2).map(|it| (it[0] as Cell) << 16 | it[1] as Cell).collect();
            let black = white.split_off(self.start[0].len());
            let position = [white, black];
            for &from in position.iter().flatten() {
                self.targets(&position, from)
                    .for_each(|to| show(&state(&moved(&position, from, to))));
            }
        };
        let [start, goal] = [&self.start, &self.goal].map(state);
        let below = (most as u64).saturating_add(1);
        Ok(states::meet([moves, moves], [&start, &goal], below, false, budget)?.is_some())
    }

    /// In an exchange, a position is as far from the goal as its negative is from the start.
    fn has_exchange_within(&self, most: usize, budget: &mut Budget) -> Result<bool, Spent> {
        let mut depths = HashMap::from([(self.start.clone(), 0)]);
        let mut layer = vec![self.start.clone()];
        let mut depth = 0;
        let cost = POSITION_COST + 4 * LANDING_COST * self.start[0].len();
        while !layer.is_empty() && depth < most.div_ceil(2) {
            depth += 1;
            for position in std::mem::take(&mut layer) {
                for &from in position.iter().flatten() {
                    budget.spend(2 * LANDING_COST * self.graph.steps.len())?;
                    for to in self.targets(&position, from) {
                        budget.spend(cost)?;
                        budget.afford(depths.len() * (400 + 32 * position[0].len()))?;
                        let next = moved(&position, from, to);
                        if depths.contains_key(&next) {
                            continue;
                        }
                        if depths.get(&negative(&next)).is_some_and(|rest| depth + rest <= most) {
                            return Ok(true);
                        }
                        depths.insert(next.clone(), depth);
                        layer.push(next);
                    }
                }
            }
        }
        Ok(false)
    }

    fn refute(&self, reason: &str, answer: &Answer) -> Result<Option<Proof>, Exit> {
        let result = answer.result;
        let mut budget = answer.budget();
        Ok(Some(match reason {
            "unbalanced" | "stranded" => {
                let [cell] = self.graph.cells_in(result, "cells")?[..] else {
                    fail!("result.cells must be one cell");
                };
                let counts: Vec<u64> = result.get("counts")?;
                self.graph.flood(cell, &mut budget).map(|flood| {
                    let near = |side: &Vec<Cell>| {
                        side.iter().filter(|&&man| flood[man] != UNREACHED).count() as u64
                    };
                    let men = self.start.each_ref().map(near);
                    (counts == men && men != self.goal.each_ref().map(near))
                        .then_some("counting the men in reach")
                })
            }
            "exhausted" => least::by_search(self.has_way_within(usize::MAX, &mut budget)),
            _ => return Ok(None),
        }))
    }
}
