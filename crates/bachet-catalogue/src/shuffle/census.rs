//! `shuffle census`

use bachet_library::shuffle::{self, Shuffles};

use super::pack::{Pack, describe, rules};
use crate::cards;
use crate::chart::{distances, histogram};
use crate::fewest::farthest;
use crate::prelude::*;

/// The most bars in a chart. Further distances share them.
const MOST_BARS: usize = 300;

/// How many orders of the pack need 0, 1, 2… shuffles
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Census {
    #[command(flatten)]
    #[serde(flatten)]
    pack: Pack,

    /// Each shuffle may also be undone, as one move
    #[arg(long)]
    #[serde(default)]
    inverses: bool,

    /// Count only out to this many shuffles
    #[arg(long, value_name = "D")]
    depth: Option<u64>,
}

impl Question for Census {
    type Evidence = (Distances,);

    const ASK: &'static str = "shuffle census";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("flip:2 flip:3 flip:4 flip:5 flip:6 --cards 6", "six pancakes need at most 7 flips"),
        ("faro-in faro-out --cards 12 --draw faros.svg", "as a chart"),
    ];
    const COUNTS: bool = true;
    const ADVICE: &'static str = cards::ADVICE;

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let (shuffles, pack) = self.pack.read(&inquiry.run)?;
        inquiry.restate(&Self { pack, ..*self });
        let job = inquiry.job();
        let census = shuffles.census(self.inverses, self.depth, &job)?.or_error()?;
        let evidence = Distances {
            counts: Names(census.counts[..].into()),
            total: Printed(census.counts.iter().sum()),
            complete: census.complete,
            farthest: census.farthest.iter().map(spaced).collect(),
            reason: census.stopped.map(Printed),
        };
        let status = if census.stopped.is_some() { Status::Stopped } else { Status::Proved };
        let headline = Headline::Sequence(census.counts.iter().map(|&n| n.into()).collect());
        let story = Counted { shuffles, inverses: self.inverses, census };
        inquiry.conclude(
            Reply::new(status, headline, evidence, story).by("breadth-first search", &job),
        )
    }
}

/// The orders by the fewest shuffles that make them
#[derive(Serialize, JsonSchema)]
pub(crate) struct Distances {
    /// How many need 0, 1, 2… shuffles. Each is exact, even if the list was stopped
    counts: Names<u64>,
    /// Their sum
    total: Printed<u64>,
    /// Whether no order lies farther
    complete: bool,
    /// Up to five of those at the last distance
    farthest: Vec<String>,
    /// The budget that ran out, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Printed<Stop>>,
}

struct Counted {
    shuffles: Shuffles,
    inverses: bool,
    census: shuffle::Census,
}

impl Counted {
    fn what(&self) -> String {
        describe(&self.shuffles, ", ") + if self.inverses { ", with their inverses" } else { "" }
    }
}

impl Story for Counted {
    fn summary(&self) -> String {
        let shuffle::Census { counts, stopped, complete, .. } = &self.census;
        let total = counted(counts.iter().sum::<u64>(), "order");
        let most = counted(counts.len() - 1, "shuffle");
        match stopped {
            Some(reason) => {
                format!("{}: {total} lie within {most} by {}", reason.in_words(), self.what())
            }
            None if *complete => {
                format!("{total} by {}, the farthest at {most}, proved", self.what())
            }
            None => format!("{total} within {most} by {}, proved", self.what()),
        }
    }

    fn details(&self) -> String {
        farthest(self.census.farthest.iter().map(spaced)) + &distances(&self.census.counts)
    }

    fn explain(&self, _: &Run) -> String {
        let mut search =
            "The orders that need d shuffles are those that one more shuffle makes of \
                          the orders that need d - 1, and that were not met before."
                .to_owned();
        if self.census.complete {
            search += " The counts add up to the size of the group that the shuffles make.";
        }
        paragraphs([rules(&self.shuffles), search])
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let counts = if view == View::Unsolved { &[1][..] } else { &self.census.counts };
        let shared = counts.len().div_ceil(MOST_BARS).next_power_of_two();
        let sums: Vec<UBig> =
            counts.chunks(shared).map(|bar| bar.iter().sum::<u64>().into()).collect();
        let unit =
            if shared == 1 { String::new() } else { format!(", in units of {}", grouped(shared)) };
        let heading =
            cards::heading(view, &format!("how far each order is by {}", self.what()), self);
        let bars = histogram(&sums, "orders", &format!("shuffles{unit}"));
        Ok(Some(Figure::still(bars, heading, Vec::new())))
    }
}
