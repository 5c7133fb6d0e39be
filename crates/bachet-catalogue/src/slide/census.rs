//! `slide census`

use bachet_library::slide::{self, Metric, Puzzle};

use super::setup::Rules;
use super::{alike, alike_picture, case, explain, picture};
use crate::chart::{distances, histogram};
use crate::fewest::farthest;
use crate::prelude::*;
use crate::steps::{census_summary, census_total};

/// Count the positions at each distance from the goal
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Census {
    /// WxH or WxHxD, columns first
    size: String,

    /// Count only out to this distance; needed where the whole would not fit in memory
    #[arg(long, value_name = "D")]
    depth: Option<usize>,

    #[command(flatten)]
    #[serde(flatten)]
    rules: Rules,
}

impl Question for Census {
    type Evidence = (Distances,);

    const ASK: &'static str = "slide census";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("3x3", "all 181,440 positions"),
        ("4x4 --depth 12 --bfile", "the first terms of A089484"),
    ];
    const COUNTS: bool = true;

    fn is_divisible(&self) -> bool {
        true
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let size = self.size.parse()?;
        if let Some(puzzle) = self.rules.alike(Some(size))? {
            if inquiry.share.is_stored() {
                refuse!("a census of alike tiles has no shards and no checkpoint");
            }
            let rules = self.rules.normalised_alike(&puzzle);
            inquiry.restate(&Self { size: size.to_string(), depth: self.depth, rules });
            let job = inquiry.job();
            let census = slide::alike::census(&puzzle, self.depth, &job);
            let slide::alike::Census { counts, farthest, complete, stopped, .. } = census;
            let farthest = farthest.iter().map(ToString::to_string).collect();
            let method = "breadth-first search";
            let story =
                Counted { tray: Tray::Alike(puzzle), counts, farthest, complete, stopped, method };
            return inquiry.conclude(story.reply(&job));
        }
        let puzzle = self.rules.puzzle(size, None)?;
        let restate = |inquiry: &mut Inquiry<'_>| -> Result<(), Error> {
            case::afford(size, &inquiry.job())?;
            let rules = self.rules.normalised_within(&puzzle, &Job::presenting(&inquiry.run))?;
            inquiry.restate(&Self { size: size.to_string(), depth: self.depth, rules });
            Ok(())
        };
        // A checkpoint is known by the normal form. Otherwise that may wait for any refusal.
        if inquiry.share.is_stored() {
            restate(inquiry)?;
        }
        let job = inquiry.divisible_job();
        let slide::Census { counts, farthest, complete, stopped, method, .. } =
            slide::census(&puzzle, self.depth, &job)?;
        restate(inquiry)?;
        let farthest = farthest.iter().map(ToString::to_string).collect();
        let story =
            Counted { tray: Tray::Ordinary(puzzle), counts, farthest, complete, stopped, method };
        inquiry.conclude(story.reply(&job))
    }
}

/// The positions by their distance from the goal
#[derive(Serialize, JsonSchema)]
pub(crate) struct Distances {
    /// How many lie at 0, 1, 2… moves. Each is exact, even if the list was stopped
    counts: Names<u64>,
    /// Their sum
    total: Printed<u64>,
    /// Whether no position lies farther
    complete: bool,
    /// Up to five of the positions at the last distance
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    farthest: Vec<String>,
    /// The budget that ran out, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Printed<Stop>>,
}

enum Tray {
    Ordinary(Puzzle),
    Alike(slide::alike::Puzzle),
}

struct Counted {
    tray: Tray,
    counts: Vec<u64>,
    farthest: Vec<String>,
    complete: bool,
    stopped: Option<Stop>,
    method: &'static str,
}

impl Counted {
    fn reply(self, job: &Job) -> Reply {
        let evidence = Distances {
            counts: Names(self.counts[..].into()),
            total: Printed(self.counts.iter().sum()),
            complete: self.complete,
            farthest: self.farthest.clone(),
            reason: self.stopped.map(Printed),
        };
        let status = if self.stopped.is_some() { Status::Stopped } else { Status::Proved };
        let headline = Headline::Sequence(self.counts.iter().map(|&n| n.into()).collect());
        let method = self.method;
        Reply::new(status, headline, evidence, self).by(method, job)
    }

    /// What has the size, the bars and the metric.
    fn puzzle(&self) -> &Puzzle {
        match &self.tray {
            Tray::Ordinary(puzzle) => puzzle,
            Tray::Alike(puzzle) => puzzle.rules(),
        }
    }

    fn rules(&self) -> Vec<String> {
        match &self.tray {
            Tray::Ordinary(puzzle) => case::rules(puzzle),
            Tray::Alike(puzzle) => alike::rules(puzzle),
        }
    }
}

impl Story for Counted {
    fn summary(&self) -> String {
        census_summary(&self.puzzle().size().to_string(), &self.counts, self.stopped, self.complete)
    }

    fn details(&self) -> String {
        self.rules().join("\n") + "\n" + &farthest(&self.farthest) + &distances(&self.counts)
    }

    fn explain(&self, _: &Run) -> String {
        let mut text = format!(
            "Moves can be undone, so the positions d moves from the goal are those that one move \
             reaches from distance d - 1 and that were not met before. They were counted so, by {}.",
            self.method
        );
        if self.puzzle().metric() == Metric::Single {
            text += " Each move takes the blank to the other colour of a chessboard, so no move joins \
                     two positions at the same distance.";
        }
        if let (Tray::Ordinary(puzzle), true) = (&self.tray, self.complete) {
            let theory = format!("all there are: {}", explain::reachable(puzzle));
            text += &format!(" {}", census_total(&self.counts, &theory, "goal"));
        }
        wrapped(&text) + "\n"
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        if view == View::Unsolved {
            let goal = match &self.tray {
                Tray::Ordinary(puzzle) => picture::goal(puzzle)?,
                Tray::Alike(puzzle) => alike_picture::tray(puzzle, puzzle.goal(), None),
            };
            let heading = "How many positions lie at each distance from this?".into();
            return Ok(Some(Figure::still(goal, heading, self.rules())));
        }
        let counts: Vec<_> = self.counts.iter().map(|&count| count.into()).collect();
        let bars = histogram(&counts, "positions", "moves from the goal");
        Ok(Some(Figure::still(bars, self.summary(), self.rules())))
    }
}
