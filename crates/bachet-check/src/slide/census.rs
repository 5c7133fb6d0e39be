//! `slide census`: the counts are made again as deep as the budget allows, and their total is
//! held against the number of positions that the blocks allow.

use dashu_int::UBig;

use super::blocks::Blocks;
use super::distance::{self, Distance, Query};
use super::puzzle::Puzzle;
use super::{alike, breadth, solvability};
use crate::budget::Budget;
use crate::decimal::Decimal;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, Within, fail, quoted, require};

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    if alike::is_meant(answer) {
        return alike::census(answer);
    }
    let puzzle = Puzzle::read(answer.input)?;
    let depth: Option<u64> = answer.input.optional("depth")?;
    let result = answer.result;
    let stopped = match answer.status {
        Status::Proved => false,
        Status::Stopped if result.has("counts") || result.has("total") => true,
        _ => return answer.without_evidence(),
    };
    let counts: Vec<Decimal> = result.get("counts")?;
    let complete: bool = result.get("complete")?;
    if stopped {
        result.get::<&str>("reason")?;
    } else {
        answer.expect_counts(&counts)?;
    }
    require_total(&puzzle, &counts, result.get("total")?, complete)?;

    let Some(last) = (counts.len() as u64).checked_sub(1) else {
        require!(stopped, "result.counts is empty");
        return answer.without_evidence();
    };
    require!(depth.is_none_or(|depth| last <= depth), "result.counts goes past input.depth");
    require!(
        stopped || complete || depth == Some(last),
        "result.counts ends at distance {last}, short of what was asked, yet is not complete"
    );
    let are_placed = place_farthest(answer, &puzzle, last)?;
    let recounted = recount(&puzzle, &counts, &mut answer.budget())?;

    let mut detail =
        format!("a breadth-first search gives the same counts to distance {recounted}");
    if complete {
        detail += " and the total fits the number of solvable positions";
    }
    Ok(if recounted < last {
        Finding::partly(format!(
            "{detail}, but the later counts to distance {last} were not made again"
        ))
    } else if !are_placed {
        Finding::partly(format!("{detail}, but its farthest positions were not measured again"))
    } else if stopped {
        Finding::partly(format!("the census was stopped; {detail}"))
    } else {
        Finding::checked(detail)
    })
}

/// Requires each of `result.farthest` to be at this distance, and says whether all were measured.
fn place_farthest(answer: &Answer, puzzle: &Puzzle, last: u64) -> Result<bool, Exit> {
    let mut budget = answer.budget().for_first_method();
    let mut are_placed = true;
    for text in answer.result.list("farthest")? {
        let board = puzzle.board(text).within("result.farthest")?;
        require!(solvability::is_solvable(&board), "one of result.farthest can't be solved");
        let query = Query { metric: puzzle.metric, below: last + 1, count: false };
        let is_wrong = match distance::measure(&board, query, &mut budget).0 {
            Distance::Exactly { length, .. } => length != last,
            open => {
                are_placed = false;
                open.lower_bound() > last
            }
        };
        require!(!is_wrong, "one of result.farthest is not {last} moves away");
    }
    Ok(are_placed)
}

/// Once every count is known to be right, a total that passes here proves `complete`.
fn require_total(
    puzzle: &Puzzle,
    counts: &[Decimal],
    total: Decimal,
    complete: bool,
) -> Result<(), Exit> {
    let stated = quoted(total.text());
    let sum = counts.iter().map(|count| count.big()).sum::<UBig>().to_string();
    require!(total.text() == sum, "result.total is {stated}, but the sum is {}", quoted(&sum));
    let solvable = Blocks::new(&puzzle.tray, puzzle.blank_home()).solvable_positions();
    // `None` stands for a number past 128 bits, on either side.
    let fits = match (total.value(), solvable) {
        (total, solvable) if complete => total == solvable,
        (total, Some(solvable)) => total.is_some_and(|total| total <= solvable),
        (_, None) => true,
    };
    let solvable = solvable.map_or("at least 2^128".into(), |count| count.to_string());
    require!(fits, "result.total is {stated}, but the number of solvable positions is {solvable}");
    Ok(())
}

/// Gives the greatest distance whose count was confirmed. `counts` must not be empty.
fn recount(puzzle: &Puzzle, counts: &[Decimal], budget: &mut Budget) -> Result<u64, Exit> {
    if let Some(distance) = counts.iter().position(|count| count.text() == "0") {
        fail!("result.counts has a 0 at distance {distance}");
    }
    let last = counts.len() as u64 - 1;
    let census = breadth::census(&puzzle.tray, puzzle.blank_home(), puzzle.metric, last, budget);
    for (distance, (stated, &actual)) in counts.iter().zip(&census.counts).enumerate() {
        require!(
            stated.value() == Some(actual.into()),
            "the count at distance {distance} is {}, but a recount gives {actual}",
            quoted(stated.text())
        );
    }
    let recounted = census.counts.len() as u64 - 1;
    require!(!census.exhausted, "result.counts goes past the greatest distance, {recounted}");
    Ok(recounted)
}
