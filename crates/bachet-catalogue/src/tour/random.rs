//! `tour random`

use bachet_library::tour::workings::sample;
use bachet_library::tour::{Method, Obstacle};

use super::case::Case;
use super::flags::Terms;
use super::found::{Found, Origin, Path};
use super::refutation::{Refutation, Refuted};
use crate::draws::{self, Draws};
use crate::prelude::*;

/// Draw a tour with exactly equal chances
#[derive(Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Random {
    #[command(flatten)]
    #[serde(flatten)]
    terms: Terms,

    #[command(flatten)]
    #[serde(flatten)]
    draws: Draws,
}

impl Question for Random {
    type Evidence = (Found, Refuted);

    const ASK: &'static str = "tour random";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("--board 6 --closed --seed 1", "one of the 9,862"),
        (
            "--piece wazir --board 8 --closed --count 6 --seed 1 --draw mazes.svg",
            "six cycles of a grid",
        ),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str = draws::ADVICE;

    fn is_listing(&self) -> bool {
        self.draws.count.is_some()
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let (tours, terms) = self.terms.read(&inquiry.run)?;
        let case = Case::of(&tours)?;
        let (seed, draws) = self.draws.read(inquiry)?;
        inquiry.restate(&Self { terms, draws });
        let job = inquiry.job();
        draws.answer(inquiry, |send| {
            let obstacle = sample(&tours, seed, &job, &mut |tour, method| {
                let origin = if draws.count.is_some() { Origin::Listing } else { Origin::Draw };
                send(Path::new(case.clone(), tour, origin).reply(&job).by(method, &job))
            })?;
            Ok(Refutation::of(case, obstacle.unwrap_or(Obstacle::Exhausted(Method::Search)))
                .reply())
        })
    }
}
