//! `game period` and `game count`: questions about all the single heaps.

use bachet_library::game::workings::{at_most, number};
use bachet_library::game::{self, Method, Rules};

use super::case::{ADVICE, Case, Unfinished, brief};
use super::quotient::Presented;
use super::setup::{Setup, text_or_numbers};
use super::{explain, picture, plot};
use crate::prelude::*;

/// An answer line holds no more values than this.
const MOST_VALUES: usize = 1 << 25;

/// Prove the least preperiod and period of the Grundy values, heap 0 included
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Period {
    #[command(flatten)]
    #[serde(flatten)]
    setup: Setup,
}

/// How the Grundy values repeat
#[derive(Serialize, JsonSchema)]
pub(super) struct Cycle {
    /// The first heap from which they repeat
    preperiod: Printed<UBig>,
    /// The least period
    period: Printed<UBig>,
    /// The values to the end of the first period, with spaces, unless a formula gives them or they are too many
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<String>,
}

/// There is no period
#[derive(Serialize, JsonSchema)]
pub(super) struct Aperiodic {
    /// `unbounded`
    reason: &'static str,
    /// The reason in words
    message: &'static str,
}

impl Question for Period {
    type Evidence = (Cycle, Aperiodic, Unfinished);

    const ASK: &'static str = "game period";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("take:2,5,7", "the values repeat every 22 heaps"),
        ("kayles --explain", "Guy and Smith's proof"),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str = ADVICE;

    fn is_divisible(&self) -> bool {
        true
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let job = inquiry.divisible_job();
        let (case, setup) = self.setup.read(None, inquiry)?;
        inquiry.restate(&Self { setup });
        let found = game::period(&case.rules, case.play, &job)?;
        inquiry.conclude(case.reply(found, &job, |case, found| {
            let Some(found) = found else {
                let message = "nim has no period: from 2 up, each heap is its own value";
                let evidence = Aperiodic { reason: "unbounded", message };
                return Reply::impossible(evidence, message.to_owned());
            };
            let numbers = [found.preperiod.0.clone(), found.period.0.clone()];
            let [preperiod, period] = numbers.clone().map(Printed);
            let are_shown = (1..=MOST_VALUES).contains(&found.values.len());
            let values = are_shown.then(|| in_one_text(&found.values));
            let evidence = Cycle { preperiod, period, values };
            let method = found.method;
            let story = Periodic { case, found };
            Reply::proved(Headline::Wholes(numbers.into()), evidence, story).by(method, &job)
        }))
    }
}

/// Millions of numbers, without a string for each.
fn in_one_text(values: &[u16]) -> String {
    let largest = values.iter().copied().max().unwrap_or(0);
    let words: Vec<String> = (0..=largest).map(|value| format!("{value} ")).collect();
    let mut text: String = values.iter().map(|&value| &*words[usize::from(value)]).collect();
    text.pop();
    text
}

struct Periodic {
    case: Case,
    found: game::Period,
}

impl Story for Periodic {
    fn summary(&self) -> String {
        let [start, length] = [&self.found.preperiod, &self.found.period].map(grouped);
        format!("{}: the values have period {length} from heap {start} on, proved", self.case)
    }

    fn explain(&self, run: &Run) -> String {
        explain::period(&self.case, &self.found, run)
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        let [preperiod, period] = [&self.found.preperiod.0, &self.found.period.0];
        let last = preperiod + (period * 3u8).max(preperiod / 4u8);
        let repeat = at_most(preperiod, usize::MAX).zip(at_most(period, usize::MAX));
        Ok(plot::values(&self.case, &last, repeat, self.summary(), view, run))
    }
}

/// Count the single heaps from 1 to N that are wins for the player to move
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    setup: Setup,

    /// The last heap
    #[arg(allow_negative_numbers = true)]
    #[serde(deserialize_with = "text_or_numbers")]
    n: String,
}

/// How many heaps are wins
#[derive(Serialize, JsonSchema)]
pub(super) struct Wins {
    /// In decimal
    count: Printed<UBig>,
    /// The misère quotient that gave it, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    quotient: Option<Presented>,
}

impl Question for Count {
    type Evidence = (Wins, Unfinished);

    const ASK: &'static str = "game count";
    const EXAMPLES: &'static [(&'static str, &'static str)] =
        &[("0.07 50", "Dawson's Kayles"), ("take:2,5,7 10^30 --mod 1000000007", "by the period")];
    const COUNTS: bool = true;
    const ADVICE: &'static str = ADVICE;

    fn is_divisible(&self) -> bool {
        true
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let job = inquiry.divisible_job();
        let (case, setup) = self.setup.read(None, inquiry)?;
        let last = bachet_core::Count(number(&self.n)?);
        inquiry.restate(&Self { setup, n: last.to_string() });
        let found = game::count_wins_with_method(&case.rules, &last, case.play, &job)?;
        inquiry.conclude(case.reply(found, &job, |case, (wins, method)| {
            let heap = case.position(&last.to_string()).ok();
            let quotient = heap.and_then(|heap| case.certificate(&heap, method, &job));
            let evidence = Wins { count: Printed(wins.0.clone()), quotient };
            let story = Counted { case, last: last.0, wins: wins.0.clone(), method };
            Reply::proved(Headline::Count(wins.0), evidence, story).by(method, &job)
        }))
    }
}

struct Counted {
    case: Case,
    last: UBig,
    wins: UBig,
    method: Method,
}

impl Story for Counted {
    fn summary(&self) -> String {
        let [wins, last] = [&self.wins, &self.last].map(grouped);
        format!("{}: wins among the heaps from 1 to {last}: {wins}, proved", self.case)
    }

    fn explain(&self, run: &Run) -> String {
        let pattern = match &self.case.rules {
            Rules::Dynamic(factor) => explain::openings(factor, self.case.play, run),
            _ => explain::pattern(&self.case, &self.last, self.method, run),
        };
        let [last, losses, wins] = [&self.last, &(&self.last - &self.wins), &self.wins].map(brief);
        paragraphs([
            pattern,
            format!("Losses among the heaps from 1 to {last}: {losses}. That leaves {wins}."),
        ])
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        let position = self.case.rules.position(&self.last.to_string())?;
        picture::position(&self.case, &position, &[], self.summary(), view, run)
    }
}
