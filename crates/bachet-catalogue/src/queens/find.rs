//! `queens find` and `queens list`

use std::sync::Arc;

use bachet_library::queens::{self, Finding, Obstacle, workings};

use super::case::Square;
use super::solution::{Origin, Refuted, Rows, refutation, solution};
use crate::prelude::*;

/// Place N queens with none attacking another, or prove that the given ones allow no solution
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Find {
    #[command(flatten)]
    #[serde(flatten)]
    square: Square,

    /// Varies the solution
    #[arg(skip)]
    seed: Option<u64>,
}

impl Question for Find {
    type Evidence = (Rows, Refuted);

    const ASK: &'static str = "queens find";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("8 --fixed b4,d5", "Nauck's puzzle of 1850"),
        ("1000 --fixed a500,c7 --value", "the row of each column's queen"),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str = "--timeout SECONDS or Ctrl-C stops it";

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let case = Arc::new(self.square.read(false, &inquiry.run)?);
        let seed = self.seed.or(inquiry.seed);
        inquiry.restate(&Self { square: case.square.clone(), seed });
        let job = inquiry.job();
        let Finding { outcome, method, .. } = queens::complete(case.queens.clone(), seed, &job)?;
        inquiry.conclude(match outcome {
            Outcome::Proved(rows) => solution(case, &rows, Origin::Search(method)).by(method, &job),
            Outcome::Impossible(obstacle) => refutation(case, obstacle).by(method, &job),
            Outcome::Stopped { reason, .. } => {
                Reply::stopped(reason, ", with no solution found or ruled out")
            }
            _ => unreachable!("any solution is a best one, and the methods don't give up"),
        })
    }
}

/// List the solutions in lexicographic order: the row of each column's queen
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct List {
    #[command(flatten)]
    #[serde(flatten)]
    square: Square,

    /// List only the least solution of each class
    #[arg(long)]
    #[serde(default)]
    distinct: bool,

    /// List at most this many
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
}

impl Question for List {
    type Evidence = (Rows, Refuted);

    const ASK: &'static str = "queens list";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("8 --distinct --draw twelve.svg", "the twelve fundamental solutions, on one sheet"),
        ("20 --limit 3", "the first three"),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str = "`queens find` gives some solution at once";

    fn is_listing(&self) -> bool {
        true
    }

    fn refuses_seed(&self) -> bool {
        true
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let case = Arc::new(self.square.read(self.distinct, &inquiry.run)?);
        inquiry.restate(&Self { square: case.square.clone(), ..*self });
        let job = inquiry.job();
        let mut listing = inquiry.listing(self.limit)?;
        let mut visit =
            |rows: &[u32]| listing.send(solution(Arc::clone(&case), rows, Origin::Listing));
        let mut obstacle = None;
        let ended = workings::list(&case.queens, &job, &mut visit).map(|why| obstacle = why);
        listing.end(ended, || refutation(case, obstacle.unwrap_or(Obstacle::Exhausted)))
    }
}
