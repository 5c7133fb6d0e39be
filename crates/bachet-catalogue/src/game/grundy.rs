//! `game grundy`

use bachet_core::Visitor;
use bachet_library::Exact;
use bachet_library::game::{self, Play, Position};

use super::case::{ADVICE, Case, Unfinished, brief};
use super::{Start, explain, picture};
use crate::Context;
use crate::prelude::*;
use crate::range::Rest;

/// Give the Grundy value: the least number that is not the value of an option
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Grundy {
    #[command(flatten)]
    #[serde(flatten)]
    start: Start,
}

/// A Grundy value
#[derive(Serialize, JsonSchema)]
pub(super) struct Nimber {
    /// In decimal
    grundy: Printed<UBig>,
}

impl Question for Grundy {
    type Evidence = (Nimber, Unfinished);

    const ASK: &'static str = "game grundy";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("kayles 0..11 --bfile", "the first terms of A002186"),
        ("0.07 10^18,35 --explain", "a proved period reaches any heap"),
        ("0.6 5000 --draw officers.svg", "a plot of the values up to this heap"),
    ];
    const COUNTS: bool = true;
    const STREAMS: bool = true;
    const ADVICE: &'static str = ADVICE;

    fn is_divisible(&self) -> bool {
        true
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let job = inquiry.divisible_job();
        let (case, position, start) = self.start.read(inquiry)?;
        inquiry.restate(&Self { start });
        let found = game::grundy_with_method(&position, case.play, &job)?;
        inquiry.conclude(case.reply(found, &job, |case, (value, method)| {
            let headline = Headline::Count(value.0.clone());
            let evidence = Nimber { grundy: Printed(value.0.clone()) };
            let story = Valued { case, position, value: value.0 };
            Reply::proved(headline, evidence, story).by(method, &job)
        }))
    }

    fn stream(&self, rest: Rest, context: &Context, take: Visitor<'_, Vec<UBig>>) {
        const BATCH: usize = 1024;
        let Some(mut heaps) = rest.numbers_in_turn() else { return };
        let Ok((case, Position::Sum(sum), _)) = self.start.read(context) else { return };
        while sum.heaps.len() == 1 && !heaps.is_empty() {
            let batch: Vec<u64> = heaps.by_ref().take(BATCH).collect();
            let job = Job::start(&context.run).with_share(context.share.clone());
            let Ok(Exact::Proved(values)) = game::values(&case.rules, &batch, case.play, &job)
            else {
                return;
            };
            if take(values.into_iter().map(|value| value.0).collect()).is_break() {
                return;
            }
        }
    }
}

struct Valued {
    case: Case,
    position: Position,
    value: UBig,
}

impl Story for Valued {
    fn summary(&self) -> String {
        format!("{}: Grundy value {}, proved", self.case.at(&self.position), self.value)
    }

    fn explain(&self, run: &Run) -> String {
        let meaning = match self.case.play {
            Play::Normal => {
                "In any sum of games, this position can stand for a nim heap of that size."
            }
            Play::Misere => "In misère play an end has the value 1, and values need not add.",
        };
        let definition = format!(
            "The value of a position is the least number that is not the value of an option, here \
             {}. The player to move loses just when it is 0. {meaning}",
            brief(&self.value)
        );
        let solution = self.case.solve(&self.position, run);
        let rest =
            solution.map(|solution| explain::position(&self.case, &self.position, &solution, run));
        paragraphs([definition, rest.unwrap_or_default()])
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        picture::value(&self.case, &self.position, self.summary(), view, run)
    }
}
