//! The independent checker of bachet's answers.
//!
//! Idea: read one answer line, replay its evidence under rules written afresh, and prove optima and
//! counts again by a second method. No code is shared with the solvers, so a mistake has to be made
//! twice to pass.
//!
//! Cost: replays and cheap tests come first, at any size. Searches get what the [`Effort`] allows.
//!
//! A new question gets a function in its family's folder, and a row in the table of `asks`.

mod asks;
mod bits;
mod blocks;
mod board;
mod branches;
mod breadth_first;
mod budget;
mod bulgarian;
mod cards;
mod classes;
mod context;
mod cycles;
mod decimal;
mod derange;
mod drat;
mod effort;
mod envelope;
mod fields;
mod finding;
mod game;
mod hanoi;
mod large;
mod lists;
mod mechanics;
mod modular;
mod mousetrap;
mod permanent;
mod permutation;
mod pieces;
mod place;
mod polynomial;
mod queens;
mod recount;
mod residues;
mod rings;
mod route;
mod sets;
mod shard;
mod shuffle;
mod slide;
mod states;
mod strip;
mod tour;
mod treize;
mod trick;
mod units;

use std::sync::Arc;

use budget::Budget;
use context::{Context, Kept};
pub use effort::{Allowance, Effort, Host, Shortfall};
use envelope::Answer;
use fields::Reads;
use finding::Exit;
pub use finding::{Finding, Verdict};

/// Checks one answer line. Any JSON is accepted; what is not an answer is [`Verdict::Invalid`].
///
/// ```
/// use bachet_check::{Verdict, check};
///
/// let mut answer = serde_json::json!({
///     "format": 1,
///     "ask": "slide solve",
///     "input": {"size": "3x3", "position": "1 2 3/0 5 6/4 7 8", "goal": "1 2 3/4 5 6/7 8 0"},
///     "status": "proved",
///     "value": "3",
///     "result": {"moves": "UL2", "length": 3, "lower_bound": 3},
/// });
/// assert_eq!(check(&answer).verdict, Verdict::Checked);
///
/// answer["result"]["moves"] = "L2U".into();
/// assert_eq!(check(&answer).verdict, Verdict::Invalid);
/// ```
pub fn check(answer: &serde_json::Value) -> Finding {
    Checker::default().check(answer, Effort::default())
}

/// Checks one line after another, and keeps the tables that they share.
#[derive(Default)]
pub struct Checker {
    kept: Arc<Kept>,
}

impl Checker {
    /// As [`check`], with budgets of the caller's choice.
    pub fn check(&self, answer: &serde_json::Value, effort: Effort) -> Finding {
        let is_rationed = effort.allowance == Allowance::Ration;
        let budget = Budget::for_line(Context::new(effort, Arc::clone(&self.kept)));
        let finding = examine(answer, &budget).unwrap_or_else(|exit| match exit {
            Exit::Invalid(detail) => Finding { verdict: Verdict::Invalid, detail },
            Exit::Unchecked(detail) => Finding::unchecked(detail),
        });
        match budget.context().shortfall() {
            Some(shortfall) => finding.cut_short_by(shortfall, is_rationed),
            None => finding,
        }
    }
}

fn examine(line: &serde_json::Value, budget: &Budget) -> Result<Finding, Exit> {
    let reads = Reads::default();
    let Some(answer) = Answer::read(line, &reads, budget)? else {
        return Ok(Finding::unchecked("the line reports an error, so there is nothing to check"));
    };
    shard::require_consistent(&answer, line)?;
    let finding = match asks::examine(&answer) {
        // A budget may end any question, even before its file is read into its input.
        Err(Exit::Invalid(_)) if is_bare_stop(line) => {
            return Ok(Finding::unchecked("the work was stopped, and the line claims nothing"));
        }
        Err(Exit::Unchecked(detail)) => Finding::unchecked(detail),
        finding => finding?,
    };
    asks::require_known(answer.ask, &line["input"], &reads.borrow())?;
    Ok(finding)
}

fn is_bare_stop(line: &serde_json::Value) -> bool {
    let is_only = |reason| line["result"] == serde_json::json!({ "reason": reason });
    line["status"] == "stopped" && ["timeout", "memory", "interrupt"].into_iter().any(is_only)
}
