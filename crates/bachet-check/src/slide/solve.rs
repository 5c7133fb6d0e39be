//! `slide solve`: a solution, a bound on all solutions, and perhaps a list of the shortest.

use std::collections::HashSet;

use super::board::Board;
use super::distance::{self, Distance, Query};
use super::moves::Moves;
use super::puzzle::Puzzle;
use super::{alike, check, shortest, solvability};
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, Within, fail, quoted, require};
use crate::recount;

/// An answer lists no more solutions than this, however many there are.
const MOST_LISTED: u128 = 100_000;

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    if alike::is_meant(answer) {
        return alike::solve(answer);
    }
    let puzzle = Puzzle::read(answer.input)?;
    let mut start = puzzle.position(answer.input)?;
    let fast = answer.input.flag("fast")?;
    let shortens = answer.input.optional::<f64>("shorten")?.is_some();
    let all = answer.input.flag("all")?;
    match answer.status {
        Status::Proved => {
            require!(!fast, "the status is proved, but a fast solution is only ever found");
            let moves = puzzle.solution(answer.result, &mut start)?;
            let length = moves.length(puzzle.metric);
            answer.result.expect("lower_bound", length)?;
            if all {
                return every_shortest(answer, &puzzle, &mut start, &moves);
            }
            answer.expect_value(&length.to_string())?;
            shortest::examine(&mut start, &moves, puzzle.metric, &mut answer.budget())
        }
        Status::Found => {
            require!(
                fast || shortens,
                "the status is found, but a shortest solution was asked for"
            );
            let length = puzzle.solution(answer.result, &mut start)?.length(puzzle.metric);
            answer.expect_value(&length.to_string())?;
            let (holds, clause) = lower_bound(answer, &puzzle, &start, Some(length))?;
            let detail = format!("the solution of length {length} replays, {clause}");
            Ok(if holds { Finding::checked(detail) } else { Finding::partly(detail) })
        }
        Status::Stopped => stopped(answer, &puzzle, &mut start),
        Status::Impossible => check::impossible(answer.result, &puzzle, &start),
        Status::GaveUp | Status::Invalid => answer.without_evidence(),
    }
}

fn stopped(answer: &Answer, puzzle: &Puzzle, start: &mut Board) -> Result<Finding, Exit> {
    let result = answer.result;
    result.get::<&str>("reason")?;
    if result.has("moves") || result.has("length") {
        let length = puzzle.solution(result, start)?.length(puzzle.metric);
        let (_, clause) = lower_bound(answer, puzzle, start, Some(length))?;
        return Ok(Finding::partly(format!(
            "the search was stopped; its solution of length {length} replays, {clause}"
        )));
    }
    require!(solvability::is_solvable(start), "the status is stopped, but there is no solution");
    if !result.has("lower_bound") {
        return answer.without_evidence();
    }
    let (_, clause) = lower_bound(answer, puzzle, start, None)?;
    Ok(Finding::partly(format!("the search was stopped; the position is solvable, {clause}")))
}

/// Whether `result.lower_bound` was re-proved in full, and a clause that says how far it was.
fn lower_bound(
    answer: &Answer,
    puzzle: &Puzzle,
    start: &Board,
    solution_length: Option<u64>,
) -> Result<(bool, String), Exit> {
    let claimed = answer.result.get("lower_bound")?;
    if let Some(length) = solution_length {
        require!(claimed <= length, "result.lower_bound is {claimed}, above the length {length}");
    }
    let (proved, method) =
        shortest::reprove_bound(start, puzzle.metric, claimed, &mut answer.budget())?;
    Ok(if proved >= claimed {
        (true, format!("and the lower bound of {claimed} holds by {method}"))
    } else {
        (false, format!("but the lower bound of {claimed} was re-proved only as far as {proved}"))
    })
}

fn every_shortest(
    answer: &Answer,
    puzzle: &Puzzle,
    start: &mut Board,
    first: &Moves,
) -> Result<Finding, Exit> {
    let count = answer.count()?;
    let stated = recount::expected(count);
    let solutions: Vec<&str> = answer.result.get("solutions")?;
    let listed = solutions.len();
    let due = stated.min(MOST_LISTED);
    require!(stated > 0, "result.count is 0, but there is a solution");
    require!(listed as u128 == due, "result.solutions has length {listed}, but should have {due}");
    replay_list(&solutions, puzzle, start, first)?;

    let length = first.length(puzzle.metric);
    let query = Query { metric: puzzle.metric, below: length + 1, count: true };
    let (distance, method) = distance::measure(start, query, &mut answer.budget());
    shortest::require_none_shorter(distance, length)?;
    let replayed = format!("each listed solution of length {length} replays");
    match distance {
        Distance::Exactly { ways, all_counted: true, .. } if ways == stated => {
            Ok(Finding::checked(format!(
                "{replayed}, none is shorter, and {method} also finds {ways}"
            )))
        }
        Distance::Exactly { ways, all_counted, .. } if all_counted || ways > stated => {
            let qualifier = if all_counted { "" } else { "at least " };
            fail!("result.count is {}, but a recount gives {qualifier}{ways}", quoted(count.text()))
        }
        _ if distance.lower_bound() >= length => Ok(Finding::partly(format!(
            "{replayed} and none is shorter, but they were not recounted"
        ))),
        _ => Ok(Finding::partly(format!(
            "{replayed}, but they were not recounted, and only a lower bound of {} was re-proved",
            distance.lower_bound()
        ))),
    }
}

fn replay_list(
    solutions: &[&str],
    puzzle: &Puzzle,
    start: &mut Board,
    first: &Moves,
) -> Result<(), Exit> {
    let due = first.length(puzzle.metric);
    let mut seen = HashSet::new();
    let mut replay = |text| {
        let moves = Moves::parse(text, puzzle.notation)?;
        require!(!seen.is_empty() || moves == *first, "the moves differ from result.moves");
        moves.require_solution(start)?;
        let length = moves.length(puzzle.metric);
        require!(length == due, "the length is {length}, not {due}");
        shortest::require_no_waste(start, &moves)?;
        require!(seen.insert(moves), "the moves repeat an earlier solution");
        Ok(())
    };
    for (index, text) in solutions.iter().enumerate() {
        replay(text).within(&format!("result.solutions[{index}]"))?;
    }
    Ok(())
}
