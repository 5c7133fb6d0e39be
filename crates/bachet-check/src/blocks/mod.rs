//! `blocks solve`, `blocks count` and `blocks hardest`: moves are replayed, and searches made
//! again.

mod rules;

use dashu_int::UBig;
use rules::{Picture, Rules};

use crate::budget::{Budget, Spent};
use crate::decimal::Decimal;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, Within, require};
use crate::states::{self, Ball, Show};

/// Whether a goal is fewer moves than `below` from the layout.
fn has_goal_within(
    rules: &Rules,
    start: &[u16],
    below: u64,
    budget: &mut Budget,
) -> Result<bool, Spent> {
    let moves = &|state: &[u16], show: Show| rules.moves(state, show);
    let mut ball = Ball::round(moves, start);
    while !ball.layer.iter().any(|state| rules.is_goal(state)) {
        if ball.depth + 1 >= below || !ball.grow(0, budget)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn read(answer: &Answer) -> Result<(Rules, Vec<u16>), Exit> {
    let rules = Rules::read(answer.input)?;
    require!(rules.has_goal() || answer.ask == "blocks count", "input.goal is missing");
    let start = rules.state(&rules.layout)?;
    Ok((rules, start))
}

fn impossible(answer: &Answer, rules: &Rules, start: &[u16]) -> Result<Finding, Exit> {
    require!(answer.result.get::<&str>("reason")? == "exhausted", "result.reason is unknown");
    states::judge_none(has_goal_within(rules, start, u64::MAX, &mut answer.budget()))
}

pub fn solve(answer: &Answer) -> Result<Finding, Exit> {
    let (rules, start) = &read(answer)?;
    answer.require_status(&[Status::Proved, Status::Impossible, Status::Stopped])?;
    if answer.status == Status::Impossible {
        return impossible(answer, rules, start);
    }
    let length = answer.result.has("moves").then(|| rules.replay(&rules.layout, answer.result));
    let length = length.transpose()?;
    if answer.status == Status::Proved {
        answer.expect_value(&length.unwrap_or(0).to_string())?;
    }
    states::judge_fewest(answer, length, |bound| {
        has_goal_within(rules, start, bound, &mut answer.budget())
    })
}

pub fn count(answer: &Answer) -> Result<Finding, Exit> {
    let (rules, start) = &read(answer)?;
    answer.require_status(&[Status::Proved])?;
    let counts: Vec<Decimal> = answer.result.get("counts")?;
    let sum: UBig = counts.iter().map(|count| count.big()).sum();
    require!(
        !counts.is_empty() && answer.count()?.big() == sum,
        "result.count is not the sum of result.counts"
    );
    let stated: Option<u64> = answer.result.optional("fewest")?;

    let moves = &|state: &[u16], show: Show| rules.moves(state, show);
    let mut ball = Ball::round(moves, start);
    let mut budget = answer.budget();
    let mut fewest = None;
    let visit = &mut |ball: &Ball| {
        fewest =
            fewest.or_else(|| ball.layer.iter().any(|it| rules.is_goal(it)).then_some(ball.depth));
    };
    let agreed = states::recount(&mut ball, &counts, visit, &mut budget)?;
    let is_open = agreed < counts.len() && stated.is_none_or(|stated| stated >= agreed as u64);
    require!(fewest == stated || fewest.is_none() && is_open, "result.fewest is wrong");
    Ok(if agreed == counts.len() && states::require_last(&mut ball, &mut budget)? {
        Finding::checked("a breadth-first search gives the same count at every distance")
    } else {
        Finding::partly(format!("a breadth-first search agrees up to distance {}", agreed - 1))
    })
}

pub fn hardest(answer: &Answer) -> Result<Finding, Exit> {
    let (rules, start) = &read(answer)?;
    answer.require_status(&[Status::Proved, Status::Impossible])?;
    if answer.status == Status::Impossible {
        return impossible(answer, rules, start);
    }
    let result = answer.result;
    let picture = Picture::read(result, "layout")?;
    let hardest = rules.state(&picture).within("result.layout")?;
    let length = rules.replay(&picture, result)?;
    result.expect("length", length)?;
    answer.expect_value(&length.to_string())?;
    let counts: Vec<Decimal> = result.get("counts")?;
    require!(counts.len() as u64 == length + 1, "result.counts does not end at result.length");

    let unfinished =
        Finding::partly("the solution replays, but the positions were not all measured again");
    let moves = &|state: &[u16], show: Show| rules.moves(state, show);
    let mut budget = answer.budget();
    let mut ball = Ball::round(moves, start);
    let mut goals = Vec::new();
    while !ball.layer.is_empty() {
        goals.extend(ball.layer.iter().filter(|state| rules.is_goal(state)).cloned());
        if ball.grow(0, &mut budget).is_err() {
            return Ok(unfinished);
        }
    }
    ball = Ball::new(moves, goals);
    if states::recount(&mut ball, &counts, &mut |_| {}, &mut budget)? < counts.len() {
        return Ok(unfinished);
    }
    require!(
        ball.distance(&hardest) == Some(length),
        "result.layout is not in reach, or needs fewer moves"
    );
    Ok(match states::require_last(&mut ball, &mut budget)? {
        true => Finding::checked(
            "the solution replays, and a search from every goal finds no position harder",
        ),
        false => unfinished,
    })
}
