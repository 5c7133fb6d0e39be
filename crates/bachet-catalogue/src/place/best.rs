//! The best placement for any goal, and the count or list of all that are as good.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bachet_core::units::Tally;
use bachet_library::Exact;
use bachet_library::board::Board;
use bachet_library::place::workings::{self, Goal};
use bachet_library::place::{self, Proof, Solved};
use clap::ValueHint;

use super::case::Case;
use super::report::{Item, Origin, Report};
use crate::board::{Borrowed, Map};
use crate::prelude::*;
use crate::tally;

#[derive(Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Optima {
    /// Pieces that are given, as in a1,c5; of another kind than the first, knight=c5
    #[arg(long, value_name = "CELLS")]
    fixed: Vec<String>,

    /// Count the placements that reach the best
    #[arg(long)]
    pub count: bool,

    /// List the placements that reach the best
    #[arg(long)]
    pub list: bool,

    /// Count or list classes under the rotations and reflections that the board has
    #[arg(long)]
    distinct: bool,

    /// Only what this map leaves unchanged
    #[arg(long, ignore_case = true, value_name = "MAP")]
    #[serde(default)]
    symmetry: Option<Map>,

    /// List at most this many
    #[arg(long, value_name = "K")]
    limit: Option<u64>,

    /// Write a CNF that asks for a better placement, and its DRAT refutation, into this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[serde(default, skip_serializing)]
    proof: Option<PathBuf>,
}

impl Optima {
    /// The case, and the flags in their normal form.
    pub(super) fn read(&self, board: Board, goal: Goal) -> Result<(Case, Self), Error> {
        if self.count && self.list {
            refuse!("give only one of --count and --list");
        }
        if self.distinct && !self.count && !self.list {
            refuse!("--distinct goes with --count or --list");
        }
        if self.limit.is_some() && !self.list {
            refuse!("--limit goes with --list");
        }
        if self.symmetry.is_some() && self.proof.is_some() {
            refuse!("--proof is for all placements: leave it out, or --symmetry");
        }
        let case = Case::read(board, goal, &self.fixed, self.distinct)?.symmetric(self.symmetry)?;
        let fixed = case.fixed();
        Ok((case, Self { fixed, proof: None, ..*self }))
    }

    pub(super) fn answer(&self, case: Case, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let job = inquiry.divisible_job();
        if let Some(folder) = &self.proof {
            job.files().create_folder(folder)?;
        }
        let case = Arc::new(case);
        let best = case.problem.solve(&job)?;
        let proof = self.proof.as_ref().and_then(|folder| prove(&case, &best, folder, &job));
        let score = best.score();
        let is_settled = score.is_some() || best.outcome.obstacle().is_some();
        if !is_settled && job.share().checkpoint.is_some() {
            job.warn(tally::IN_VAIN);
        }
        let mut report = Report { case: Arc::clone(&case), best, proof, ways: None };
        if let (true, Some(score)) = (self.list, score) {
            let mut listing = inquiry.listing(self.limit)?;
            let ended = workings::list(&case.problem, score, &job, &mut |found| {
                listing.send(
                    Item { case: Arc::clone(&case), found, origin: Origin::ListOfBest }
                        .into_reply(),
                )
            });
            return listing.end(ended, || report.into_reply(&job));
        }
        if !self.count || !is_settled {
            return inquiry.conclude(report.into_reply(&job));
        }
        let count = workings::tally(&case.problem, score, &job)?;
        inquiry.conclude(if let Tally::Stopped { reason, .. } = count {
            // The best placement stands, though its count does not.
            report.ways = Some(Err(reason));
            let mut reply = tally::reply(count, &job, |_| unreachable!("it was stopped"));
            reply.evidence = Box::new(Borrowed(Arc::new(report)));
            reply
        } else {
            tally::reply(count, &job, |ways| {
                Report { ways: Some(Ok(ways)), ..report }.into_reply(&job)
            })
        })
    }
}

/// A proof of the bound. The answer stands without it.
fn prove(case: &Case, best: &Solved, folder: &Path, job: &Job) -> Option<Proof> {
    let why = match best.bound().map(|bound| place::write_proof(&case.problem, bound, folder, job))
    {
        Some(Ok(Exact::Proved(Some(proof)))) => return Some(proof),
        Some(Ok(_)) => "the SAT solver did not refute the bound within its budget".into(),
        Some(Err(error)) => error.to_string(),
        None => "there is no placement, and the answer says why".into(),
    };
    job.warn(&format!("no proof was written: {why}"));
    None
}
