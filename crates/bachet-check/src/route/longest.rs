//! `route longest`: the track is replayed and measured exactly. Rivals are measured in floats.

use std::collections::BTreeMap;

use super::rover::UNREACHED;
use super::search::{Outlook, Search};
use super::track::{Rule, Track, dot, norm};
use super::{Rover, least, witness::Witness};
use crate::board::{self, Cell};
use crate::budget::{Budget, Spent};
use crate::envelope::{Answer, Status};
use crate::finding::{Fault, Finding, fail, quoted, require};

/// A rival counts as longer if it is so by this part.
const MARGIN: f64 = 1e-11;

/// Each `[a, b]` is a·√b, with the b square-free and ascending.
type Terms = Vec<Vec<u64>>;

struct Question<'a> {
    rover: &'a Rover<'a>,
    from: Option<Cell>,
    moves: usize,
}

pub fn examine(answer: &Answer, rover: &Rover) -> Result<Finding, Fault> {
    let (result, moves) = (answer.result, answer.input.get::<u64>("moves")?);
    let from = rover.cell(answer.input, "from")?;
    let question = Question { rover, from, moves: moves.try_into().unwrap_or(usize::MAX) };
    match answer.status {
        Status::Impossible => {
            return least::judge_impossible(answer, |reason| {
                Ok(match reason {
                    "too-few-cells" => Some(least::by_search(question.has_cells_enough())),
                    "exhausted" => Some(least::by_search(question.has_longer_than(-1.0))),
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
        let Some(route) = Witness::read(rover, result)? else { return Ok(board::too_large()) };
        route.require_ends(rover, [from, None])?;
        let made = route.moves.len();
        require!(made == question.moves, "the route has {made} moves, and not {moves}");
        if route.follow(rover, Rule::Uncrossed, false)?.is_none() {
            return Ok(board::too_large());
        }
        let terms = measure(rover, &route);
        require!(result.get::<Terms>("best")? == terms, "result.best should be {terms:?}");
        let length = value(&terms).unwrap_or_default();
        let is_bounded = length <= ceiling * (1.0 + MARGIN);
        require!(is_bounded, "the route is longer than result.bound");
        if answer.status == Status::Proved {
            require!(bound == terms, "result.bound should be {terms:?}");
            let is_near = answer.value.parse().is_ok_and(|it: f64| (it - length).abs() < 6e-7);
            require!(is_near, "value is {}, but the length is {length:.6}", quoted(answer.value));
        }
        replayed = "the track replays; ";
    }
    let bounded = format!("{replayed}a search finds none longer than {ceiling:.6}");
    Ok(match question.has_longer_than(ceiling * (1.0 + MARGIN)) {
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

fn measure(rover: &Rover, route: &Witness) -> Terms {
    let mut by_square = BTreeMap::<u64, u64>::new();
    for &(way, steps) in &route.moves {
        let step = rover.steps[way];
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
    fn has_cells_enough(&self) -> Result<bool, Spent> {
        let (board, mut budget) = (&self.rover.board, Budget::for_search());
        if self.rover.cells <= self.moves {
            return Ok(false);
        }
        let mut is_seen = vec![false; board.cells()];
        for start in board.open_cells().filter(|&cell| self.from.is_none_or(|from| from == cell)) {
            if !is_seen[start] {
                let flood = self.rover.flood(start, &mut budget)?;
                let reached = (0..board.cells()).filter(|&cell| flood[cell] != UNREACHED);
                if reached.map(|cell| is_seen[cell] = true).count() > self.moves {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn has_longer_than(&self, length: f64) -> Result<bool, Spent> {
        let rover = self.rover;
        let moves = rover.ways().map(|way| rover.most_steps(way) as f64 * norm(rover.steps[way]));
        let longest = moves.fold(0.0, f64::max);
        let judge = |track: &Track, moves: usize| match self.moves - moves {
            left if track.length() + left as f64 * longest <= length => Outlook::Hopeless,
            0 => Outlook::Wanted,
            _ => Outlook::Open,
        };
        let search =
            Search { rover, rule: Rule::Uncrossed, may_close: false, may_linger: true, judge };
        Ok(self.moves as f64 * longest > length
            && search.finds_any(self.from, &mut Budget::for_search())?)
    }
}
