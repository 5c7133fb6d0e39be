//! Plain searches over states that are rows of small numbers, and what is made of their results.

use std::rc::Rc;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use crate::budget::{Budget, Spent};
use crate::decimal::Decimal;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, fail, quoted, require};

/// What looking a state up costs beyond its length, and what holding one takes.
const LOOKUP_COST: usize = 180;
const HELD_BYTES: usize = 130;
const DEEPEST: u64 = 1_000;

pub type Show<'a> = &'a mut dyn FnMut(&[u16]);
/// Shows each state that is one move from a state.
pub type Moves<'a> = &'a dyn Fn(&[u16], Show);

/// Every state within some distance of the sources.
pub struct Ball<'a> {
    moves: Moves<'a>,
    /// The distance of each, and its place in its layer.
    known: FxHashMap<Rc<[u16]>, (u32, u32)>,
    pub layer: Vec<Rc<[u16]>>,
    /// The shortest ways to each of the layer, if they are counted.
    ways: Option<Vec<UBig>>,
    pub depth: u64,
}

impl<'a> Ball<'a> {
    /// The sources must differ.
    pub fn new(moves: Moves<'a>, layer: Vec<Rc<[u16]>>) -> Self {
        let known = (0..).zip(&layer).map(|(place, state)| (state.clone(), (0, place))).collect();
        Self { moves, known, layer, ways: None, depth: 0 }
    }

    pub fn round(moves: Moves<'a>, centre: &[u16]) -> Self {
        Self::new(moves, vec![centre.into()])
    }

    pub fn distance(&self, state: &[u16]) -> Option<u64> {
        self.known.get(state).map(|known| known.0.into())
    }

    /// Goes on to the next layer, and says whether it has any state. `others` are held elsewhere.
    pub fn grow(&mut self, others: usize, budget: &mut Budget) -> Result<bool, Spent> {
        let depth = self.depth as u32 + 1;
        let mut next = Vec::new();
        let mut next_ways: Vec<UBig> = Vec::new();
        for (index, state) in self.layer.iter().enumerate() {
            let mut shown = 1;
            (self.moves)(state, &mut |neighbour| {
                shown += 1;
                let (its_depth, place) = self.known.get(neighbour).copied().unwrap_or_else(|| {
                    let fresh: Rc<[u16]> = neighbour.into();
                    self.known.insert(fresh.clone(), (depth, next.len() as u32));
                    next.push(fresh);
                    (depth, next.len() as u32 - 1)
                });
                if let Some(ways) = self.ways.as_ref().filter(|_| its_depth == depth) {
                    next_ways.resize(next.len(), UBig::ZERO);
                    next_ways[place as usize] += &ways[index];
                }
            });
            budget.spend(shown * (LOOKUP_COST + 2 * state.len()) + 20 * state.len())?;
            budget.afford((others + self.known.len()) * (HELD_BYTES + 2 * state.len()))?;
        }
        self.layer = next;
        self.ways = self.ways.take().map(|_| next_ways);
        self.depth += 1;
        Ok(!self.layer.is_empty())
    }
}

/// The distance, if it is `below` a number, and the shortest ways if they are to be counted.
/// The second moves lead backward.
pub fn meet(
    moves: [Moves; 2],
    ends: [&[u16]; 2],
    below: u64,
    counts: bool,
    budget: &mut Budget,
) -> Result<Option<(u64, UBig)>, Spent> {
    let ball = |end: usize| Ball {
        ways: counts.then(|| vec![UBig::ONE]),
        ..Ball::round(moves[end], ends[end])
    };
    let [mut near, mut far] = [0, 1].map(ball);
    while near.depth + far.depth < below {
        let ways = |ball: &Ball, place: usize| {
            ball.ways.as_ref().map_or(UBig::ONE, |it| it[place].clone())
        };
        let through = |(place, state): (usize, &Rc<[u16]>)| {
            Some(ways(&near, place) * ways(&far, far.known.get(state)?.1 as usize))
        };
        let all: UBig = near.layer.iter().enumerate().filter_map(through).sum();
        if all > UBig::ZERO {
            return Ok(Some((near.depth + far.depth, all)));
        }
        if near.layer.len() > far.layer.len() {
            std::mem::swap(&mut near, &mut far);
        }
        if near.depth + far.depth + 1 == below || !near.grow(far.known.len(), budget)? {
            break;
        }
    }
    Ok(None)
}

/// Tries every way that an estimate, which is a lower bound, does not rule out.
pub struct Descent<'a> {
    pub moves: Moves<'a>,
    pub goal: &'a [u16],
    pub estimate: &'a dyn Fn(&[u16]) -> u64,
}

impl Descent<'_> {
    /// Whether some way has fewer moves than `below`.
    pub fn finds_any(
        &self,
        state: &[u16],
        before: &[u16],
        below: u64,
        budget: &mut Budget,
    ) -> Result<bool, Spent> {
        budget.spend(20 + 6 * state.len())?;
        if (self.estimate)(state) >= below {
            return Ok(false);
        } else if state == self.goal {
            return Ok(true);
        } else if below > DEEPEST {
            return Err(Spent);
        }
        let mut found = Ok(false);
        (self.moves)(state, &mut |next| {
            if matches!(found, Ok(false)) && next != before {
                found = self.finds_any(next, state, below - 1, budget);
            }
        });
        found
    }
}

/// Judges a line with `result.lower_bound`, and a solution of this `length` that has been replayed.
/// `has_shorter` says whether some solution has fewer moves than a number.
pub fn judge_fewest(
    answer: &Answer,
    length: Option<u64>,
    has_shorter: impl FnOnce(u64) -> Result<bool, Spent>,
) -> Result<Finding, Exit> {
    let bound: u64 = answer.result.get("lower_bound")?;
    match length {
        Some(length) => {
            answer.result.expect("length", length)?;
            require!(bound <= length, "result.lower_bound is {bound}, above the length {length}");
            require!(
                answer.status != Status::Proved || bound == length,
                "result.lower_bound is not the length"
            );
        }
        None => require!(
            answer.status == Status::Stopped && !answer.result.has("length"),
            "the result has no solution"
        ),
    }
    let holds = if bound == 0 { Ok(true) } else { has_shorter(bound).map(|has| !has) };
    let bounded = match holds {
        Ok(false) => fail!("fewer moves than {bound} will do"),
        Ok(true) => format!("a search finds none with fewer than {bound} moves"),
        Err(Spent) => format!("the bound of {bound} was not re-proved"),
    };
    Ok(match (length, answer.status, holds.is_ok()) {
        (Some(_), Status::Proved | Status::Found, true) => {
            Finding::checked(format!("the solution replays, and {bounded}"))
        }
        (Some(_), ..) => Finding::partly(format!("the solution replays; {bounded}")),
        (None, _, true) => Finding::partly(format!("the search was stopped; {bounded}")),
        (None, _, false) => Finding::unchecked(format!("the search was stopped, and {bounded}")),
    })
}

/// Judges the claim that there is no solution, by whether a search has found one.
pub fn judge_none(finds_any: Result<bool, Spent>) -> Result<Finding, Exit> {
    match finds_any {
        Ok(true) => fail!("the status is impossible, but a search finds a solution"),
        Ok(false) => Ok(Finding::checked("a search of all that can be reached finds no solution")),
        Err(Spent) => {
            Ok(Finding::unchecked("that there is no solution is too much work to re-prove"))
        }
    }
}

/// Holds the layers of a ball against `counts`, shows each to `visit`, and gives how many agree.
pub fn recount(
    ball: &mut Ball,
    counts: &[Decimal],
    visit: &mut dyn FnMut(&Ball),
    budget: &mut Budget,
) -> Result<usize, Exit> {
    require!(counts.iter().all(|count| count.text() != "0"), "result.counts has a gap");
    for (distance, count) in counts.iter().enumerate() {
        if distance > 0 && ball.grow(0, budget).is_err() {
            return Ok(distance);
        }
        let found = ball.layer.len();
        let stated = quoted(count.text());
        require!(
            count.value() == Some(found as u128),
            "the count at distance {distance} is {stated}, but a recount gives {found}"
        );
        visit(ball);
    }
    Ok(counts.len())
}

/// Requires that nothing lies past the last layer, and says whether that could be seen.
pub fn require_last(ball: &mut Ball, budget: &mut Budget) -> Result<bool, Exit> {
    let grown = ball.grow(0, budget);
    require!(!matches!(grown, Ok(true)), "result.counts ends short of the farthest");
    Ok(grown.is_ok())
}

/// Judges a census with `counts`, `total` and `complete`, which names these `farthest` states.
/// `all` is the number of states in reach, if that is known.
pub fn judge_census(
    answer: &Answer,
    mut ball: Ball,
    farthest: &[Vec<u16>],
    all: Option<UBig>,
) -> Result<Finding, Exit> {
    let result = answer.result;
    let depth: Option<u64> = answer.input.optional("depth")?;
    let counts: Vec<Decimal> = result.get("counts")?;
    let is_complete: bool = result.get("complete")?;
    let is_stopped = answer.status == Status::Stopped;
    require!(!counts.is_empty(), "result.counts is empty");
    let last = counts.len() as u64 - 1;
    if !is_stopped {
        answer.expect_counts(&counts)?;
    }
    let sum: UBig = counts.iter().map(|count| count.big()).sum();
    require!(result.get::<UBig>("total")? == sum, "result.total is not the sum of the counts");
    let fits = |all: &UBig| sum <= *all && is_complete == (sum == *all);
    require!(
        all.as_ref().is_none_or(fits),
        "result.total does not fit the number of all there are"
    );
    require!(depth.is_none_or(|depth| last <= depth), "result.counts goes past input.depth");
    require!(
        is_stopped || is_complete || depth == Some(last),
        "result.counts ends short of what was asked"
    );

    let mut budget = answer.budget();
    let agreed = recount(&mut ball, &counts, &mut |_| {}, &mut budget)?;
    let detail = format!("a breadth-first search gives the same counts to distance {}", agreed - 1);
    if agreed < counts.len() {
        return Ok(Finding::partly(format!("{detail}, but the later ones were not made again")));
    }
    let are_farthest = farthest.iter().all(|state| ball.distance(state) == Some(last));
    require!(are_farthest, "one of result.farthest is not {last} moves away");
    Ok(if is_stopped {
        Finding::partly(format!("the census was stopped; {detail}"))
    } else if is_complete && all.is_none() && !require_last(&mut ball, &mut budget)? {
        Finding::partly(format!("{detail}, but did not show that it ends there"))
    } else {
        Finding::checked(detail)
    })
}
