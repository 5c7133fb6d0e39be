//! `queens random`

use std::sync::Arc;

use bachet_library::queens::{Obstacle, workings};

use super::case::Square;
use super::solution::{Origin, Refuted, Rows, refutation, solution};
use crate::draws::{self, Draws};
use crate::prelude::*;

/// Draw a solution with exactly equal chances
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Random {
    #[command(flatten)]
    #[serde(flatten)]
    square: Square,

    #[command(flatten)]
    #[serde(flatten)]
    draws: Draws,
}

impl Question for Random {
    type Evidence = (Rows, Refuted);

    const ASK: &'static str = "queens random";
    const EXAMPLES: &'static [(&'static str, &'static str)] =
        &[("8 --seed 1", "one of the 92"), ("12 --count 5 --seed 1", "five draws")];
    const COUNTS: bool = false;
    const ADVICE: &'static str = draws::ADVICE;

    fn is_listing(&self) -> bool {
        self.draws.count.is_some()
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let case = Arc::new(self.square.read(false, &inquiry.run)?);
        let (seed, draws) = self.draws.read(inquiry)?;
        inquiry.restate(&Self { square: case.square.clone(), draws });
        let job = inquiry.job();
        let origin = if draws.count.is_some() { Origin::Listing } else { Origin::Draw };
        draws.answer(inquiry, |send| {
            let obstacle = workings::sample(&case.queens, seed, &job, &mut |rows, method| {
                send(solution(Arc::clone(&case), rows, origin).by(method, &job))
            })?;
            Ok(refutation(case, obstacle.unwrap_or(Obstacle::Exhausted)))
        })
    }
}
