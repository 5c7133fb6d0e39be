//! `tour count`

use bachet_core::Visitor;
use bachet_library::board::Extent;
use bachet_library::tour::workings::{Counted, list_or_refute, tally, tally_half_board};
use bachet_library::tour::{Method, Obstacle, Tours};

use super::case::Case;
use super::counted::{self, CountStory};
use super::flags::Terms;
use super::found::{Found, Origin, Path};
use super::refutation::{Refutation, Refuted};
use crate::board::{Map, describe_whole};
use crate::counts::{Counts, Unseen, explain_strip, stream_counts};
use crate::prelude::*;
use crate::range::Rest;
use crate::{Context, tally};

/// Count the tours. A tour and its reverse are one, and --from asks for an end there
#[derive(Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    terms: Terms,

    /// Count a tour and its reverse as two, so that --from is the start
    #[arg(long)]
    directed: bool,

    /// Count classes under the rotations and reflections that the problem has
    #[arg(long)]
    distinct: bool,

    /// Only the tours whose line this map leaves unchanged
    #[arg(long, ignore_case = true, value_name = "MAP")]
    symmetry: Option<Map>,

    /// Count only the tours that fill the lower or the upper half of the board first
    #[arg(long)]
    half_board: bool,

    /// List the tours themselves
    #[arg(long)]
    list: bool,

    /// List at most this many
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
}

impl Question for Count {
    type Evidence = (Counts, Found, Refuted);

    const ASK: &'static str = "tour count";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("--board 6 --closed --distinct --explain", "1,245 classes of the 9,862"),
        ("--board 3x4..14 --bfile", "open tours of a narrow board"),
        ("--piece wazir --board 10 --closed", "the Hamiltonian cycles of a grid"),
        ("--board 5x6 --closed --list --draw all.svg", "all eight, on one sheet"),
        ("--board 3x10^18 --closed --mod 1000000007", "a far term, by a proved recurrence"),
    ];
    const COUNTS: bool = true;
    const ADVICE: &'static str = tally::ADVICE;
    const STREAMS: bool = true;

    fn is_listing(&self) -> bool {
        self.list
    }

    fn is_divisible(&self) -> bool {
        !self.list && !self.half_board
    }

    fn refuses_seed(&self) -> bool {
        Question::is_listing(self)
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        if self.limit.is_some() && !self.list {
            refuse!("--limit goes with --list");
        }
        if inquiry.modulus.is_some() && self.list {
            refuse!("--mod is for counts, and --list gives none");
        }
        if self.half_board && self.list {
            refuse!("--half-board is counted, and not listed: `tour find --half-board` gives one");
        }
        let span = self.terms.setting.arena.setup.span(inquiry);
        if let Some((tours, extent, terms)) = self.terms.read_whole()?
            && (extent.is_huge() || extent.is_empty())
            && !self.list
            && !self.half_board
        {
            inquiry.restate(&Self { terms: terms.clone(), ..*self });
            let job = inquiry.job_along("board");
            let count = tally(&self.told_apart(tours).among(span), inquiry.modulus, &job)?;
            return inquiry.conclude(tally::reply(count, &job, |found| {
                self.unseen(&terms, &extent, &found, &job)
            }));
        }
        let (tours, terms) = self.terms.read(&inquiry.run)?;
        let tours = self.told_apart(tours).among(span);
        let case = Case { symmetry: self.symmetry, ..Case::of(&tours)? };
        inquiry.restate(&Self { terms, ..*self });
        let job = inquiry.job_along("board");
        if self.list {
            return self.list(&tours, case, inquiry, &job);
        }
        let count = match self.half_board {
            false => tally(&tours, inquiry.modulus, &job)?,
            true => tally_half_board(&tours, &job)?,
        };
        let Self { directed, distinct, half_board, .. } = *self;
        inquiry.conclude(tally::reply(count, &job, |found| {
            CountStory { tours, case, found, directed, distinct, half_board }.reply(&job)
        }))
    }

    fn stream(&self, rest: Rest, context: &Context, take: Visitor<'_, Vec<UBig>>) {
        let span =
            self.terms.setting.arena.setup.span(context).filter(|_| !context.share.is_stored());
        let board_at =
            span.and_then(|span| rest.boards(span)).filter(|_| Question::is_divisible(self));
        let (Some(board_at), Ok(Some((tours, ..)))) = (board_at, self.terms.read_whole()) else {
            return;
        };
        let tours = self.told_apart(tours).among(span);
        stream_counts(rest.values(), take, &mut |length| {
            let tours = tours.clone().moved_to(board_at(length));
            let count = tours.count_along_strip(context.modulus, &Job::start(&context.run));
            Some(count.ok()??.whole().ok()?.count)
        });
    }
}

impl Count {
    fn told_apart(&self, tours: Tours) -> Tours {
        let tours = if self.directed { tours.directed() } else { tours };
        let tours = if self.distinct { tours.distinct() } else { tours };
        self.symmetry.into_iter().fold(tours, |tours, map| tours.symmetric(map.into()))
    }

    /// The reply for a board that is too large to hold. `terms` are in their normal form.
    fn unseen(&self, terms: &Terms, extent: &Extent, found: &Counted, job: &Job) -> Reply {
        let directed = if self.directed { "directed " } else { "" };
        let noun = format!("{directed}{}tour", if terms.closed { "closed " } else { "" });
        let what = if found.modulus.is_some() {
            format!("the {noun}s")
        } else {
            counted(&found.count, &noun)
        };
        let ends = [("from", &terms.from), ("to", &terms.to)].into_iter();
        let ends: String =
            ends.filter_map(|(word, end)| Some(format!(" {word} {}", end.as_ref()?))).collect();
        let piece = terms.setting.piece.as_deref().unwrap_or_default();
        let summary = format!("{what} of the {piece} on {}{ends}, proved", describe_whole(extent));
        counted::reply(
            found,
            Unseen {
                summary,
                explanation: found
                    .strip
                    .as_ref()
                    .map_or("A tour needs a cell to stand on.".into(), explain_strip),
            },
            job,
        )
    }

    fn list(
        &self,
        tours: &Tours,
        case: Case,
        inquiry: &mut Inquiry<'_>,
        job: &Job,
    ) -> Result<(), Error> {
        let mut listing = inquiry.listing(self.limit)?;
        let ended = list_or_refute(tours, job, &mut |tour| {
            listing.send(Path::new(case.clone(), tour, Origin::Listing).reply(job))
        });
        let obstacle = ended.clone().ok().flatten().unwrap_or(Obstacle::Exhausted(Method::Search));
        listing.end(ended.map(drop), || Refutation::of(case, obstacle).reply())
    }
}
