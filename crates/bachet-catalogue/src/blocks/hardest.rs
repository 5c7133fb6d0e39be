//! `blocks hardest`

use bachet_library::blocks::{self, Puzzle, Search};

use super::picture;
use super::setup::Setup;
use super::solve::exhausted;
use super::words::{NO_GOAL_IN_REACH, alike, diagram, listed, rules};
use crate::chart::distances;
use crate::fewest::Refuted;
use crate::prelude::*;

/// Find the position in reach that needs the most moves
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Hardest {
    #[command(flatten)]
    #[serde(flatten)]
    setup: Setup,
}

impl Question for Hardest {
    type Evidence = (Farthest, Unfinished, Refuted);

    const ASK: &'static str = "blocks hardest";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        (
            "HAAI/HAAI/JBBK/JNOK/P..Q --goal ..../..../..../.AA./.AA.",
            "93 moves with Klotski's blocks",
        ),
        (
            "oBBoooooCoooAACoooooDoooooDooooooooo --explain",
            "the best puzzle of a Rush Hour cluster",
        ),
    ];
    const COUNTS: bool = true;

    fn is_listing(&self) -> bool {
        self.setup.is_listing()
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        self.setup.each(inquiry, |puzzle, job| {
            let search = blocks::hardest(&puzzle, job)?;
            let Search { outcome, method, nodes, .. } = search.clone();
            let story = Found { puzzle, search };
            let reply = match outcome {
                Outcome::Proved(hardest) => {
                    let length = hardest.moves.len();
                    let evidence = Farthest {
                        layout: hardest.layout.to_string(),
                        moves: spaced(&hardest.moves),
                        length,
                        counts: Names(hardest.counts.into()),
                    };
                    Reply::proved(Headline::Count(length.into()), evidence, story)
                }
                Outcome::Stopped { reason, bound, .. } => {
                    let evidence = Unfinished { lower_bound: bound, reason: Printed(reason) };
                    Reply::new(Status::Stopped, Headline::None, evidence, story)
                }
                _ => Reply::impossible(exhausted(), story),
            };
            Ok(reply.by(method, job).with_stat("nodes", nodes))
        })
    }
}

/// A hardest position
#[derive(Serialize, JsonSchema)]
pub(crate) struct Farthest {
    /// The position
    layout: String,
    /// A shortest solution of it, each move as a block and its path
    moves: String,
    /// How many moves that has
    length: usize,
    /// How many positions need 0, 1, 2… moves
    counts: Names<u64>,
}

/// How far the search came
#[derive(Serialize, JsonSchema)]
pub(crate) struct Unfinished {
    /// Some position needs this many moves, if any can be solved
    lower_bound: u64,
    /// The budget that ran out
    reason: Printed<Stop>,
}

struct Found {
    puzzle: Puzzle,
    search: Search<blocks::Hardest>,
}

impl Story for Found {
    fn summary(&self) -> String {
        match &self.search.outcome {
            Outcome::Proved(hardest) => format!(
                "{} for the hardest of {}, proved",
                counted(hardest.moves.len(), "move"),
                counted(hardest.counts.iter().sum::<u64>(), "position")
            ),
            Outcome::Stopped { reason, bound, .. } => {
                format!(
                    "{}: the hardest needs at least {}",
                    reason.in_words(),
                    counted(bound, "move")
                )
            }
            _ => format!("impossible, proved: {NO_GOAL_IN_REACH}"),
        }
    }

    fn details(&self) -> String {
        let puzzle = &self.puzzle;
        let hardest = self.search.outcome.best();
        let layouts = [
            ("given", Some(puzzle.layout())),
            ("hardest", hardest.map(|it| &it.layout)),
            ("goal", puzzle.goal()),
        ];
        let solution = hardest.map(|it| format!("Hardest: {}\n{}", it.layout, listed(&it.moves)));
        diagram(&layouts) + rules(puzzle) + "\n" + &solution.unwrap_or_default()
    }

    fn explain(&self, _: &Run) -> String {
        let search = "A first search lists every position that can be reached, and keeps the goals \
                      among them. Moves can be undone, so a second search from all those goals at \
                      once gives each position's fewest moves.";
        let counts = self.search.outcome.best().map(|hardest| distances(&hardest.counts));
        paragraphs([alike(&self.puzzle), search.into()].into_iter().chain(counts))
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let puzzle = &self.puzzle;
        Ok(Some(match (view, self.search.outcome.best()) {
            (View::Unsolved, Some(hardest)) => {
                picture::question(puzzle, &hardest.layout, "Reach the goal".into())
            }
            (_, Some(hardest)) => {
                picture::solution(puzzle, &hardest.layout, &hardest.moves, self.summary(), view)?
            }
            (_, None) => picture::question(puzzle, puzzle.layout(), self.summary()),
        }))
    }
}
