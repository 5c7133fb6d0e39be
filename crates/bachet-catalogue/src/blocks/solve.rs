//! `blocks solve`

use bachet_library::blocks::{self, Move, Puzzle, Search};

use super::picture;
use super::setup::Setup;
use super::words::{NO_GOAL_IN_REACH, alike, diagram, listed, rules};
use crate::fewest::{self, Refuted};
use crate::prelude::*;

/// Find the fewest moves that bring some blocks to their places
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    setup: Setup,
}

impl Question for Solve {
    type Evidence = (Solution, Refuted);

    const ASK: &'static str = "blocks solve";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("HAAI/HAAI/JBBK/JNOK/P..Q --goal ..../..../..../.AA./.AA.", "Klotski's 81 moves"),
        ("IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM", "the hardest Rush Hour with a wall"),
        ("BBCC/E.AA/E.D. --goal ..../..../AA.. --metric line --draw moves.gif", "an animation"),
    ];
    const COUNTS: bool = true;

    fn is_listing(&self) -> bool {
        self.setup.is_listing()
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        self.setup.each(inquiry, |puzzle, job| {
            let search = blocks::solve(&puzzle, job)?;
            let Search { outcome, method, nodes, .. } = search.clone();
            let story = Solved { puzzle, search };
            let (status, headline) = fewest::verdict(&outcome);
            let length = outcome.best().map(Vec::len);
            let evidence = Solution {
                moves: outcome.best().map(spaced),
                length,
                lower_bound: outcome.bound().copied().unwrap_or(length.unwrap_or(0) as u64),
                reason: outcome.stop().map(Printed),
            };
            let reply = match status {
                Status::Impossible => Reply::impossible(exhausted(), story),
                _ => Reply::new(status, headline, evidence, story),
            };
            Ok(reply.by(method, job).with_stat("nodes", nodes))
        })
    }
}

pub(super) fn exhausted() -> Refuted {
    Refuted { reason: "exhausted", message: NO_GOAL_IN_REACH.into() }
}

/// A shortest solution, or how far the search came
#[derive(Serialize, JsonSchema)]
pub(crate) struct Solution {
    /// Each move as a block and its path, as in `A:R2D`
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    /// How many there are
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    /// No solution has fewer moves
    lower_bound: u64,
    /// The budget that ran out, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Printed<Stop>>,
}

struct Solved {
    puzzle: Puzzle,
    search: Search<Vec<Move>>,
}

impl Story for Solved {
    fn summary(&self) -> String {
        fewest::summary(&self.search.outcome, "move", NO_GOAL_IN_REACH)
    }

    fn details(&self) -> String {
        let puzzle = &self.puzzle;
        let moves = self.search.outcome.best().map(|moves| listed(moves)).unwrap_or_default();
        diagram(&[("start", Some(puzzle.layout())), ("goal", puzzle.goal())])
            + rules(puzzle)
            + "\n"
            + &moves
    }

    fn explain(&self, _: &Run) -> String {
        let Search { outcome, method, nodes, .. } = &self.search;
        paragraphs([alike(&self.puzzle), fewest::argument(outcome, method, *nodes, "position")])
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let puzzle = &self.puzzle;
        let start = puzzle.layout();
        Ok(Some(match (view, self.search.outcome.best()) {
            (View::Unsolved, _) => {
                picture::question(puzzle, start, "Reach the goal, if you can".into())
            }
            (_, Some(moves)) => picture::solution(puzzle, start, moves, self.summary(), view)?,
            (_, None) => picture::question(puzzle, start, self.summary()),
        }))
    }
}
