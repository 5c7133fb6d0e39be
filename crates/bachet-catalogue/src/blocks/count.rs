//! `blocks count`

use bachet_library::blocks::{self, Puzzle, Reach};

use super::picture;
use super::setup::Setup;
use super::words::{alike, diagram, rules};
use crate::chart::{distances, histogram};
use crate::prelude::*;

/// Count the positions that can be reached, those past the goal too
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    setup: Setup,
}

impl Question for Count {
    type Evidence = (Reached,);

    const ASK: &'static str = "blocks count";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("HAAI/HAAI/JBBK/JNOK/P..Q", "Klotski's 25,955"),
        ("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM --explain", "a cluster of Rush Hour"),
    ];
    const COUNTS: bool = true;

    fn is_listing(&self) -> bool {
        self.setup.is_listing()
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        self.setup.each(inquiry, |puzzle, job| {
            let reach = blocks::count(&puzzle, job);
            let positions = reach.positions();
            let evidence = Reached {
                count: reach.stopped.is_none().then_some(Printed(positions)),
                counts: Names(reach.counts[..].into()),
                fewest: reach.fewest,
                reason: reach.stopped.map(Printed),
            };
            let (status, headline) = match reach.stopped {
                None => (Status::Proved, Headline::Count(positions.into())),
                Some(_) => (Status::Stopped, Headline::None),
            };
            let reply = Reply::new(status, headline, evidence, Counted { puzzle, reach });
            Ok(reply.by("breadth-first search", job).with_stat("nodes", positions))
        })
    }
}

/// The positions in reach
#[derive(Serialize, JsonSchema)]
pub(crate) struct Reached {
    /// How many there are, unless the count was stopped
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Printed<u64>>,
    /// How many lie at 0, 1, 2… moves from the layout. Each is exact, even if the list was stopped
    counts: Names<u64>,
    /// The moves to the nearest goal, if one of them is a goal
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest: Option<u64>,
    /// The budget that ran out, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Printed<Stop>>,
}

struct Counted {
    puzzle: Puzzle,
    reach: Reach,
}

impl Story for Counted {
    fn summary(&self) -> String {
        let positions = counted(self.reach.positions(), "position");
        match (self.reach.stopped, self.reach.fewest) {
            (Some(reason), _) => {
                format!("{}: at least {positions} can be reached", reason.in_words())
            }
            (None, Some(moves)) => {
                format!(
                    "{positions} can be reached, and the goal in {}, proved",
                    counted(moves, "move")
                )
            }
            (None, None) if self.puzzle.goal().is_some() => {
                format!("{positions} can be reached, and no goal, proved")
            }
            (None, None) => format!("{positions} can be reached, proved"),
        }
    }

    fn details(&self) -> String {
        diagram(&[("start", Some(self.puzzle.layout())), ("goal", self.puzzle.goal())])
    }

    fn explain(&self, _: &Run) -> String {
        let search = format!(
            "{} The positions d moves away are those that one move reaches from distance d - 1 and \
             that were not met before:",
            rules(&self.puzzle)
        );
        paragraphs([alike(&self.puzzle), search, distances(&self.reach.counts)])
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let puzzle = &self.puzzle;
        if view == View::Unsolved || self.reach.counts.is_empty() {
            let heading = "How many positions can be reached?".into();
            return Ok(Some(picture::question(puzzle, puzzle.layout(), heading)));
        }
        let counts: Vec<UBig> = self.reach.counts.iter().map(|&count| count.into()).collect();
        let bars = histogram(&counts, "positions", "moves from the layout");
        Ok(Some(Figure::still(bars, self.summary(), vec![rules(puzzle).into()])))
    }
}
