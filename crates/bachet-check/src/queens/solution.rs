//! `queens find` and `queens list`: one solution, and in a listing its place in the order.

use serde_json::Value;

use super::backtrack::{Order, Vacancies};
use super::obstacle;
use super::puzzle::{self, Puzzle};
use crate::branches::Claim;
use crate::budget::{Budget, Spent};
use crate::context::lock;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, Within, require};
use crate::lists::spaced;
use crate::recount::Halt;

pub fn examine_found(answer: &Answer) -> Result<Finding, Exit> {
    let puzzle = Puzzle::read(answer.input)?;
    if answer.status != Status::Proved {
        return without_solution(answer, &puzzle);
    }
    replay(answer, &puzzle)?;
    if answer.ask == "queens random" {
        answer.require_place_among_draws()?;
    }
    Ok(Finding::checked(format!("none of the {} queens attacks another", puzzle.side)))
}

pub fn examine_listed(answer: &Answer) -> Result<Finding, Exit> {
    let puzzle = Puzzle::read(answer.input)?;
    let distinct = answer.input.flag("distinct")?;
    if answer.status != Status::Proved {
        return without_solution(answer, &puzzle);
    }
    let rows = replay(answer, &puzzle)?;
    let index = answer.index()?.into();
    let least = !distinct || puzzle::is_least(&rows, &puzzle.symmetries());
    require!(least, "result.rows is not the least solution of its class");
    let budget = &mut answer.budget();
    let Ok(place) = place_of(answer, &puzzle, &rows, index, budget) else {
        return Ok(Finding::partly("the solution holds, but those before it were not counted"));
    };
    require!(place <= index, "result.index is {index}, but the solution comes later");
    require!(place == index, "result.index is {index}, but should be {place}");
    Ok(Finding::checked(format!("the solution holds, and a search meets it as number {index}")))
}

/// The last solution of a listing whose place was found. The next line's search goes on from it.
#[derive(Default)]
struct LastListed {
    input: Value,
    rows: Vec<usize>,
    place: u128,
}

/// Its place among the solutions, or the least of each class. It is cut short if it passes
/// `expected`.
fn place_of(
    answer: &Answer,
    puzzle: &Puzzle,
    rows: &[usize],
    expected: u128,
    budget: &mut Budget,
) -> Result<u128, Spent> {
    let input = &answer.line["input"];
    let symmetries = if input["distinct"] == true { puzzle.symmetries() } else { Vec::new() };
    let vacancies = Vacancies::new(puzzle, budget)?.ok_or(Spent)?;
    let last = budget.context().kept::<LastListed>();
    let mut last = lock(&last);
    let from = (last.input == *input && *last.rows <= *rows).then_some(&last.rows[..]);
    let mut place = if from.is_some() { last.place - 1 } else { 0 };
    let mut is_met = false;
    let ended = vacancies.each(Order::From(from), &mut Claim::all(), budget, &mut |met, budget| {
        budget.spend(met.len() * (1 + 4 * symmetries.len()))?;
        place += u128::from(puzzle::is_least(met, &symmetries));
        is_met = met == rows;
        if is_met || place > expected { Err(Halt::TooMany) } else { Ok(()) }
    });
    if is_met {
        *last = LastListed { input: input.clone(), rows: rows.to_vec(), place };
    }
    if matches!(ended, Err(Halt::Spent)) { Err(Spent) } else { Ok(place) }
}

fn without_solution(answer: &Answer, puzzle: &Puzzle) -> Result<Finding, Exit> {
    answer.require_stop_reason()?;
    match answer.status {
        Status::Impossible => obstacle::examine(puzzle, answer.result, &mut answer.budget()),
        _ => answer.without_evidence(),
    }
}

fn replay(answer: &Answer, puzzle: &Puzzle) -> Result<Vec<usize>, Exit> {
    let stated: Vec<u64> = answer.result.get("rows")?;
    let rows = puzzle.solution(&stated).within("result.rows")?;
    answer.expect_names(&if stated.is_empty() { "none".into() } else { spaced(stated) })?;
    Ok(rows)
}
