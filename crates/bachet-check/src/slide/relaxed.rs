//! Distances in the easier puzzles that heuristics are made of, for one position at a time.
//!
//! Idea: single moves are searched by A*, on the tiles' distances. Pushes have no such guide, and
//! are searched breadth first from both ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::board::Board;
use super::moves::Metric;
use crate::budget::{Budget, Spent};

const STATE_COST: usize = 250;
const STATE_BYTES: usize = 150;

type State = Vec<u32>;
/// Hears of a state one move away, and of what the move costs.
type Visit<'a> = &'a mut dyn FnMut(&State, u64);

/// The fewest moves of the tiles with these homes that bring them and the blank home. Other tiles
/// move for free, but every push counts.
pub fn pattern(
    board: &Board,
    homes: &[usize],
    metric: Metric,
    budget: &mut Budget,
) -> Result<u64, Spent> {
    let tray = board.tray();
    // A state is the cell of each tile, and then the blank's.
    let goal: State = homes.iter().chain([&board.blank_home()]).map(|&home| home as u32).collect();
    budget.spend(goal.len() * tray.cells())?;
    let cell_of =
        |home| board.homes().iter().position(|tile| tile == home).expect("it is a tile") as u32;
    let start: State = goal.iter().map(cell_of).collect();
    let blank = homes.len();
    let moves = |state: &State, visit: Visit| {
        for direction in tray.exits(state[blank] as usize) {
            let mut next = state.clone();
            loop {
                let from = tray.beside(next[blank] as usize, direction) as u32;
                let moved = next.iter().position(|&cell| cell == from);
                if let Some(tile) = moved {
                    next[tile] = next[blank];
                }
                next[blank] = from;
                visit(&next, u64::from(moved.is_some()));
                if metric == Metric::Single || !tray.exits(from as usize).has(direction) {
                    break;
                }
            }
        }
    };
    let gap = |(&cell, &home): (&u32, &usize)| tray.gaps(cell as usize, home).iter().sum::<u64>();
    match metric {
        Metric::Single => {
            guided(start, &goal, &moves, &|state| state.iter().zip(homes).map(gap).sum(), budget)
        }
        Metric::Multi => from_both_ends(start, goal, &moves, budget),
    }
}

/// The fewest moves along an axis that bring each tile to its own line, if a tile may be anywhere
/// in the line that it is in.
pub fn walking(
    board: &Board,
    axis: usize,
    metric: Metric,
    budget: &mut Budget,
) -> Result<u64, Spent> {
    let tray = board.tray();
    let lines = tray.size.sides[axis] as usize;
    budget.afford(STATE_BYTES.saturating_mul(lines * lines))?;
    // A state is how many tiles of each home line each line has, and then the blank's line.
    let blank = lines * lines;
    let line = |cell: usize| tray.coordinate(cell, axis) as usize;
    let mut start = vec![0; blank + 1];
    let mut goal = vec![0; blank + 1];
    for (cell, &home) in board.homes().iter().enumerate().filter(|it| it.0 != board.blank()) {
        start[line(cell) * lines + line(home as usize)] += 1;
        goal[line(home as usize) * (lines + 1)] += 1;
    }
    start[blank] = line(board.blank()) as u32;
    goal[blank] = line(board.blank_home()) as u32;
    let moves = |state: &State, visit: Visit| {
        for way in [-1, 1] {
            let mut pushing = vec![state.clone()];
            while let Some(state) = pushing.pop() {
                let to = state[blank] as usize;
                let Some(from) = to.checked_add_signed(way).filter(|&from| from < lines) else {
                    continue;
                };
                for home in (0..lines).filter(|home| state[from * lines + home] > 0) {
                    let mut next = state.clone();
                    next[from * lines + home] -= 1;
                    next[to * lines + home] += 1;
                    next[blank] = from as u32;
                    visit(&next, 1);
                    pushing.extend((metric == Metric::Multi).then_some(next));
                }
            }
        }
    };
    let gaps = |(index, &tiles): (usize, &u32)| {
        u64::from(tiles) * (index / lines).abs_diff(index % lines) as u64
    };
    match metric {
        Metric::Single => guided(
            start,
            &goal,
            &moves,
            &|state| state[..blank].iter().enumerate().map(gaps).sum(),
            budget,
        ),
        // One push has a choice in every line, so there are too many on a long axis.
        Metric::Multi if lines > 6 => Err(Spent),
        Metric::Multi => from_both_ends(start, goal, &moves, budget),
    }
}

/// `bound` must not fall by more than a move costs.
fn guided(
    start: State,
    goal: &State,
    moves: &dyn Fn(&State, Visit),
    bound: &dyn Fn(&State) -> u64,
    budget: &mut Budget,
) -> Result<u64, Spent> {
    let mut costs = FxHashMap::from_iter([(start.clone(), 0)]);
    // Of equal totals, the one that has come farthest is first.
    let mut waiting = BinaryHeap::from([(Reverse(bound(&start)), 0, start)]);
    while let Some((_, cost, state)) = waiting.pop() {
        if state == *goal {
            return Ok(cost);
        } else if costs[&state] < cost {
            continue;
        }
        let mut met = 0;
        moves(&state, &mut |next, price| {
            met += 1;
            if costs.get(next).is_none_or(|&known| cost + price < known) {
                costs.insert(next.clone(), cost + price);
                waiting.push((Reverse(cost + price + bound(next)), cost + price, next.clone()));
            }
        });
        budget.spend(met * (STATE_COST + state.len()))?;
        budget.afford(costs.len() * (STATE_BYTES + 8 * state.len()))?;
    }
    Err(Spent)
}

/// Every move counts one, and can be undone.
fn from_both_ends(
    start: State,
    goal: State,
    moves: &dyn Fn(&State, Visit),
    budget: &mut Budget,
) -> Result<u64, Spent> {
    if start == goal {
        return Ok(0);
    }
    let mut sides = FxHashMap::from_iter([(start.clone(), 0), (goal.clone(), 1)]);
    let mut levels = [vec![start], vec![goal]];
    for distance in 1.. {
        let side = usize::from(levels[1].len() < levels[0].len());
        let mut has_met = false;
        for state in std::mem::take(&mut levels[side]) {
            let mut met = 0;
            moves(&state, &mut |next, _| {
                met += 1;
                match sides.get(next) {
                    Some(&owner) => has_met |= owner != side,
                    None => {
                        sides.insert(next.clone(), side);
                        levels[side].push(next.clone());
                    }
                }
            });
            if has_met {
                return Ok(distance);
            }
            budget.spend(met * (STATE_COST + state.len()))?;
            budget.afford(sides.len() * (STATE_BYTES + 8 * state.len()))?;
        }
        if levels[side].is_empty() {
            break;
        }
    }
    Err(Spent)
}
