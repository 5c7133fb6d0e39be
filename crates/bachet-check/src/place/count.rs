//! `place count`: the ways to place pieces with none attacking another.

use super::methods::{self, Score};
use super::placement::Placement;
use super::question::Question;
use super::{obstacle, splits, whole};
use crate::board::{Board, Piece, Symmetry};
use crate::budget::{Budget, Spent};
use crate::decimal::Decimal;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, require};
use crate::recount::{self, Number, Recount, judge_none};
use crate::{classes, modular, queens, shard};

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    let input = answer.input;
    if let Some(finding) = whole::judge(answer)? {
        return Ok(finding);
    }
    let question = Question::independent(Piece::name_in(input)?, input, Board::read(input)?)?;
    if input.flag("list")? {
        if answer.status == Status::Proved {
            answer.index()?;
        }
        return one_placement(answer, &question, input.get("number")?);
    } else if answer.result.has("residue") {
        return Err(Spent.into());
    }
    let number = input.optional("number")?;
    answer.require_status(&[Status::Proved])?;
    if input.flag("total")? {
        require!(number.is_none(), "input has both total and number");
        return recount::judge(total(&question, &mut answer.budget()), answer.count()?);
    }
    let Some(number) = number else { return every_number(answer, &question) };
    if !answer.is_shard() {
        require_bounded(&question, number, answer.count()?)?;
    }
    judge(answer, &question, number, false)
}

/// `place random`. That the chances were equal can't be told from a draw.
pub fn examine_drawn(answer: &Answer) -> Result<Finding, Exit> {
    let input = answer.input;
    let question = Question::independent(Piece::name_in(input)?, input, Board::read(input)?)?;
    if answer.status == Status::Proved {
        answer.require_place_among_draws()?;
    }
    one_placement(answer, &question, input.get("number")?)
}

fn total(question: &Question, budget: &mut Budget) -> Result<Recount, Spent> {
    let prime = budget.context().prime();
    let (counts, method) = methods::count_every_size(question, &mut budget.for_first_method())
        .or_else(|_| {
            let count = |score| {
                Ok(methods::count(question, Score { score, is_best: false }, u128::MAX, budget)?
                    .residue(prime))
            };
            let counts = (0..=question.board.cells() as u64)
                .map(count)
                .collect::<Result<Vec<u64>, Spent>>()?;
            Ok::<_, Spent>((counts, "a count for each number of pieces"))
        })?;
    let residue = counts.into_iter().fold(0, |sum, count| modular::add(sum, count, prime));
    Ok(Recount { number: Number::Modulo { residue, prime }, method })
}

/// Judges `result.count`, or the line's shard, as the placements that have a score.
pub fn judge(
    answer: &Answer,
    question: &Question,
    score: u64,
    is_best: bool,
) -> Result<Finding, Exit> {
    if let Some(puzzle) = queens::Puzzle::of_placement(question, score) {
        return queens::count::judge(answer, &puzzle, question.distinct);
    }
    let kept = |subgroup: &[Symmetry], budget: &mut Budget| {
        methods::kept_by_all(question, score, subgroup, budget)
    };
    let score = Score { score, is_best };
    // The splits of the others rest on the solver's order of a graph's vertices, or are whole.
    let is_divided = !question.board.is_graph() && question.required().is_empty();
    let divide = |name: &str, _: u64| {
        if is_divided {
            splits::split(question, score, name, &mut answer.budget())
        } else {
            Ok(None)
        }
    };
    classes::judge(
        answer,
        &|| question.group(&mut answer.budget()),
        question.symmetry.as_ref(),
        &kept,
        &|| {
            shard::judge(answer, &divide, &|expected, budget| {
                methods::count(question, score, expected, budget)
            })
        },
    )
}

pub fn require_bounded(question: &Question, pieces: u64, count: Decimal) -> Result<(), Exit> {
    let cells = question.board.open_cells().count() as u64;
    let ratio = |taken: u64| (cells.saturating_sub(taken) as f64 / (taken + 1) as f64).log10();
    let choices: f64 = (0..pieces.min(cells + 1)).map(ratio).sum();
    let is_bounded = count.text() == "0" || count.log10() <= choices + 1e-6;
    require!(is_bounded, "result.count is more than the ways to choose {pieces} of {cells} cells");
    Ok(())
}

fn one_placement(answer: &Answer, question: &Question, number: u64) -> Result<Finding, Exit> {
    answer.require_stop_reason()?;
    match answer.status {
        Status::Proved => {
            let placement = Placement::read(question, answer.result)?;
            answer.expect_text(&placement.headline())?;
            let size = placement.score(question)?.ok_or(Spent)?;
            require!(size == number, "result.placement has {size} pieces, not {number}");
            Ok(Finding::checked(format!("none of the {size} pieces attacks another")))
        }
        Status::Impossible if answer.result.get::<&str>("reason")? == "exhausted" => {
            let score = Score { score: number, is_best: false };
            judge_none(methods::count(question, score, 0, &mut answer.budget()), "placement")
        }
        Status::Impossible => obstacle::examine(question, answer),
        _ => answer.without_evidence(),
    }
}

fn every_number(answer: &Answer, question: &Question) -> Result<Finding, Exit> {
    let counts: Vec<Decimal> = answer.result.get("counts")?;
    let texts: Vec<_> = counts.iter().map(|count| count.text()).collect();
    require!(!texts.is_empty(), "result.counts is empty");
    require!(texts == ["0"] || texts.last() != Some(&"0"), "result.counts ends with a 0");
    answer.expect_counts(&counts)?;

    let budget = &mut answer.budget();
    let prime = budget.context().prime();
    let field = |number: usize| format!("result.counts[{number}]");
    let stated = |number: usize| counts.get(number).copied().unwrap_or(Decimal::ZERO);
    let mut for_all = budget.for_first_method();
    if let Ok((residues, method)) = methods::count_every_size(question, &mut for_all) {
        let mut detail = String::new();
        for number in 0..counts.len().max(residues.len()) {
            let residue = residues.get(number).copied().unwrap_or(0);
            let recount = Recount { number: Number::Modulo { residue, prime }, method };
            detail = recount.confirm(&field(number), stated(number))?;
        }
        return Ok(Finding::checked(format!("for every number of pieces, {detail}")));
    }
    // If no orbit can be added to the largest placements, there are none larger still.
    let gap = question.required().len();
    for number in 0..=counts.len().max(question.kind().fixed.len()) + gap {
        let score = Score { score: number as u64, is_best: false };
        match methods::count(question, score, recount::expected(stated(number)), budget) {
            Ok(recount) => recount.confirm(&field(number), stated(number))?,
            Err(Spent) if number == 0 => {
                return Ok(Finding::unchecked("the counts were not made again"));
            }
            Err(Spent) => {
                return Ok(Finding::partly(format!(
                    "only the counts of under {number} pieces were made again"
                )));
            }
        };
    }
    Ok(Finding::checked(
        "for each number of pieces in turn, a search or a sweep gives the same count",
    ))
}
