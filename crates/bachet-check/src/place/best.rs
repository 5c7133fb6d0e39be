//! `place most`, `fewest`, `cover` and `no-three`: a witness, a bound on every placement, and
//! perhaps a count of those that reach it.

use super::placement::Placement;
use super::question::{Question, Rule};
use super::{bounds, count, greedy, methods, obstacle, proof};
use crate::board::{Board, Cell};
use crate::budget::TOO_LARGE_TO_REPLAY;
use crate::context::lock;
use crate::envelope::{Answer, Status};
use crate::fields::Fields;
use crate::finding::{Exit, Finding, Verdict, fail, require};
use crate::recount::Recount;
use crate::shard;

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    let question = Question::read(answer.ask, answer.input, Board::read(answer.input)?)?;
    let list = answer.input.flag("list")?;
    let count = answer.input.flag("count")?;
    match answer.status {
        Status::Proved if list => listed(answer, &question),
        Status::Proved if count => counted(answer, &question),
        Status::Proved => {
            let best: u64 = answer.result.get("best")?;
            answer.result.expect("bound", best)?;
            answer.expect_value(&best.to_string())?;
            optimum(answer, &question)
        }
        Status::Impossible => {
            require!(list || !count, "a count of none is a proved 0, and not impossible");
            obstacle::examine(&question, answer)
        }
        Status::Stopped => stopped(answer, &question),
        _ => answer.without_evidence(),
    }
}

/// Examines the claim that `result.placement` scores `result.best`, and that none does better.
fn optimum(answer: &Answer, question: &Question) -> Result<Finding, Exit> {
    let Some(best) = replay(question, answer.result)? else {
        return Ok(Finding::unchecked(TOO_LARGE_TO_REPLAY));
    };
    let replayed = format!("the placement scores {best}");
    Ok(match reprove_bound(answer, question, best)? {
        Some(argument) => Finding::checked(format!("{replayed}, which is the best by {argument}")),
        None => Finding::partly(format!("{replayed}, but that it is the best was not re-proved")),
    })
}

fn replay(question: &Question, result: Fields) -> Result<Option<u64>, Exit> {
    let best: u64 = result.get("best")?;
    let score = Placement::read(question, result)?.score(question)?;
    if let Some(score) = score {
        require!(score == best, "result.best is {best}, but the placement scores {score}");
    }
    Ok(score)
}

/// The last bound that was sought, which each line of a listing claims again.
#[derive(Default)]
struct LastBound {
    question: String,
    argument: Option<&'static str>,
}

/// Gives the argument by which no placement betters this score, if one was found.
fn reprove_bound(answer: &Answer, question: &Question, score: u64) -> Result<Option<String>, Exit> {
    let bound = bounds::tightest(question, answer.result)?;
    let budget = &mut answer.budget();
    // A proof for a graph numbers its variables in the solver's order of the vertices.
    let proof = if question.board.is_graph() {
        None
    } else {
        proof::examine(question, answer.result, score, budget)?
    };
    let remark = match proof {
        Some(Ok(argument)) => return Ok(Some(argument.into())),
        Some(Err(remark)) => format!(" ({remark})"),
        None => String::new(),
    };
    let with_remark = |argument: &str| argument.to_owned() + &remark;
    if !question.rule.is_better(bound.score, score) {
        return Ok(Some(with_remark(bound.argument)));
    }
    let asked = format!("{} {} {score}", answer.ask, answer.line["input"]);
    let last = budget.context().kept::<LastBound>();
    let mut last = lock(&last);
    if last.question != asked || answer.line["input"]["list"] != true {
        let witness: Vec<Cell> = match answer.result.has("best") {
            true => Placement::read(question, answer.result)?.cells(),
            false => Vec::new(),
        };
        if question.symmetry.is_none()
            && let Ok(Some(greedy)) =
                greedy::score(question, &witness, &mut budget.for_cheap_test())
        {
            let is_better = question.rule.is_better(greedy, score);
            require!(
                !is_better,
                "a greedy placement scores {greedy}, which is better than {score}"
            );
        }
        let argument = match methods::any_better(question, score, budget) {
            Ok((true, method)) => fail!("{method} finds a placement that does better than {score}"),
            searched => searched.ok().map(|(_, method)| method),
        };
        *last = LastBound { question: asked, argument };
    }
    Ok(last.argument.map(with_remark))
}

/// The order of a listing is not fixed, so the index is a label and claims nothing.
fn listed(answer: &Answer, question: &Question) -> Result<Finding, Exit> {
    answer.index()?;
    answer.expect_text(&Placement::read(question, answer.result)?.headline())?;
    if answer.result.has("bound") {
        answer.result.expect("bound", answer.result.get("best")?)?;
    }
    optimum(answer, question)
}

fn counted(answer: &Answer, question: &Question) -> Result<Finding, Exit> {
    if answer.is_shard() {
        return match methods::best_score(question, &mut answer.budget()) {
            Ok(Some(best)) => count::judge(answer, question, best, true),
            Ok(None) => shard::judge_shard(answer, &shard::undivided, &|_, _| {
                Ok(Recount::exactly(0u8, "a search or a sweep"))
            }),
            Err(_) => Ok(Finding::unchecked(
                "the best score, which the shard counts, was not found again",
            )),
        };
    }
    let result = answer.result;
    let count = answer.count()?;
    if count.text() == "0" {
        require!(!result.has("best"), "result.count is 0, but there is a result.best");
        return obstacle::examine(question, answer);
    }
    let best = result.get("best")?;
    result.expect("bound", best)?;
    if !matches!(question.rule, Rule::Cover { .. }) {
        count::require_bounded(question, best, count)?;
    }
    let optimum = optimum(answer, question)?;
    if optimum.verdict != Verdict::Checked {
        return Ok(Finding { detail: format!("{}, nor the count", optimum.detail), ..optimum });
    }
    let recount = count::judge(answer, question, best, true)?;
    Ok(match recount.verdict {
        Verdict::Checked => Finding::checked(format!("{}, and {}", optimum.detail, recount.detail)),
        _ => Finding::partly(format!("{}; {}", optimum.detail, recount.detail)),
    })
}

fn stopped(answer: &Answer, question: &Question) -> Result<Finding, Exit> {
    answer.require_stop_reason()?;
    let result = answer.result;
    let has_witness = result.has("best") || !result.list::<Fields>("placement")?.is_empty();
    let best = if has_witness { replay(question, result)? } else { None };
    let mut established = Vec::from_iter(best.map(|best| format!("its placement scores {best}")));
    if let Some(bound) = result.optional("bound")? {
        let passed = best.is_some_and(|best| question.rule.is_better(best, bound));
        require!(!passed, "result.bound is {bound}, but the placement does better");
        match reprove_bound(answer, question, bound)? {
            Some(argument) => established.push(format!("its bound of {bound} holds by {argument}")),
            None if best.is_some() => established.push("its bound was not re-proved".into()),
            None => {
                return Ok(Finding::unchecked("the search was stopped, with an unproved bound"));
            }
        }
    }
    if established.is_empty() {
        return answer.without_evidence();
    }
    Ok(Finding::partly(format!("the search was stopped; {}", established.join(", and "))))
}
