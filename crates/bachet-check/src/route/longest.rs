//! `route longest`: the track is replayed and measured exactly. Rivals are measured in floats.

use std::collections::BTreeMap;

use super::graph::MoveGraph;
use super::least;
use super::search::{Decision, Search};
use super::track::{Rule, Track};
use super::witness::Witness;

use crate::board::Cell;
use crate::board::point::{dot, norm};
use crate::breadth_first::UNREACHED;
use crate::budget::{Budget, Spent};
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, fail, quoted, require};

/// A rival counts as longer if it is so by this part.
const MARGIN: f64 = 1e-11;
/// A headline has six decimals.
const ROUNDING: f64 = 6e-7;

/// Each `[a, b]` is a·√b, with the b square-free and ascending.
type Terms = Vec<Vec<u64>>;

struct Question<'a> {
    graph: &'a MoveGraph<'a>,
    from: Option<Cell>,
    /// The number of moves, or if any will do, the most that there can be.
    moves: usize,
    is_any_number: bool,
}

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    let graph = &MoveGraph::read(answer)?;
    let result = answer.result;
    let moves = answer.input.optional::<u64>("moves")?;
    let is_any_number = moves.is_none();
    let moves = moves.unwrap_or(graph.cells.saturating_sub(1) as u64);
    let from = graph.cell(answer.input, "from")?;
    let question =
        Question { graph, from, moves: moves.try_into().unwrap_or(usize::MAX), is_any_number };
    let budget = &mut answer.budget();
    match answer.status {
        Status::Impossible if !is_any_number => {
            return least::judge_impossible(answer, |reason| {
                Ok(match reason {
                    "too-few-cells" => Some(least::by_search(question.has_cells_enough(budget))),
                    "exhausted" => Some(least::by_search(question.has_longer_than(-1.0, budget))),
                    _ => None,
                })
            });
        }
        Status::Proved => {}
        Status::Stopped if result.has("bound") || result.has("route") => {}
        _ => return answer.without_evidence(),
    }
    let bound: Terms = result.get("bound")?;
    let Some(ceiling) = value(&bound) else { fail!("each term of result.bound must be a pair") };
    let mut replayed = "";
    if least::has_witness(answer, "route") {
        let route = Witness::read(graph, result)?;
        route.require_ends(graph, [from, None])?;
        let made = route.moves.len();
        require!(
            is_any_number || made == question.moves,
            "the route has {made} moves, and not {moves}"
        );
        route.follow(graph, Rule::Uncrossed, false)?;
        let terms = measure(graph, &route);
        require!(result.get::<Terms>("best")? == terms, "result.best should be {terms:?}");
        let length = value(&terms).unwrap_or_default();
        let is_bounded = length <= ceiling * (1.0 + MARGIN);
        require!(is_bounded, "the route is longer than result.bound");
        if answer.status == Status::Proved {
            require!(bound == terms, "result.bound should be {terms:?}");
            let is_near = answer.value.parse().is_ok_and(|it: f64| (it - length).abs() < ROUNDING);
            require!(is_near, "value is {}, but the length is {length:.6}", quoted(answer.value));
        }
        replayed = "the track replays; ";
    }
    let bounded = format!("{replayed}a search finds none longer than {ceiling:.6}");
    Ok(match question.has_longer_than(ceiling * (1.0 + MARGIN), budget) {
        Ok(true) => fail!("a search finds a track that is longer than {ceiling:.6}"),
        Ok(false) if answer.status == Status::Proved => Finding::checked(bounded),
        Ok(false) => Finding::partly(format!("the search was stopped; {bounded}")),
        Err(Spent) if replayed.is_empty() => Finding::unchecked("the bound was not re-proved"),
        Err(Spent) => Finding::partly(format!("{replayed}the bound was not re-proved")),
    })
}

fn value(terms: &Terms) -> Option<f64> {
    terms.iter().try_fold(0.0, |sum, term| match term[..] {
        [times, root] => Some(sum + times as f64 * (root as f64).sqrt()),
        _ => None,
    })
}

fn measure(graph: &MoveGraph, route: &Witness) -> Terms {
    let mut by_square = BTreeMap::<u64, u64>::new();
    for &(way, steps) in &route.moves {
        let step = graph.steps[way];
        *by_square.entry(dot(step, step) as u64).or_default() += steps as u64;
    }
    let mut by_root = BTreeMap::<u64, u64>::new();
    for (square, steps) in by_square {
        let whole = (1..=square.isqrt()).rfind(|it| square.is_multiple_of(it * it)).unwrap_or(1);
        *by_root.entry(square / (whole * whole)).or_default() += whole * steps;
    }
    by_root.into_iter().map(|(root, times)| vec![times, root]).collect()
}

impl Question<'_> {
    /// Whether some start has a cell in reach for each move.
    fn has_cells_enough(&self, budget: &mut Budget) -> Result<bool, Spent> {
        let board = &self.graph.board;
        if self.graph.cells <= self.moves {
            return Ok(false);
        }
        let mut is_seen = vec![false; board.cells()];
        for start in board.starts(self.from) {
            if !is_seen[start] {
                let flood = self.graph.flood(start, budget)?;
                let reached = (0..board.cells()).filter(|&cell| flood[cell] != UNREACHED);
                if reached.map(|cell| is_seen[cell] = true).count() > self.moves {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn has_longer_than(&self, length: f64, budget: &mut Budget) -> Result<bool, Spent> {
        let graph = self.graph;
        let moves = graph.ways().map(|way| graph.most_steps(way) as f64 * norm(graph.steps[way]));
        let longest = moves.fold(0.0, f64::max);
        let judge = &|track: &Track, moves: usize| match self.moves - moves {
            _ if self.is_any_number && track.length() > length => Decision::Accept,
            left if track.length() + left as f64 * longest <= length => Decision::Reject,
            0 => Decision::Accept,
            _ => Decision::Extend,
        };
        let search = Search {
            graph,
            rule: Rule::Uncrossed,
            may_close: false,
            may_linger: !self.is_any_number,
            judge,
            judge_cost: 0,
        };
        Ok(self.moves as f64 * longest > length && search.finds_any(self.from, budget)?)
    }
}
