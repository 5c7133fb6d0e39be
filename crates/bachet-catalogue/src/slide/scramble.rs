//! `slide scramble`

use std::sync::Arc;

use bachet_core::Text;
use bachet_library::slide::{self, Draws, Options, Position, Puzzle, Wanted};

use super::case::{self, Case};
use super::drawn::Drawn;
use super::setup::Rules;
use crate::prelude::*;

const MOST_COUNT: u64 = 10_000_000;

/// Draw random positions, and print them as a sheet with its key
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Scramble {
    /// WxH or WxHxD, columns first
    size: String,

    /// Put it exactly this many moves from the goal
    #[arg(long, value_name = "L")]
    length: Option<usize>,

    /// How many to draw. They differ, for as long as there are others to be had
    #[arg(long, value_name = "K", default_value_t = 1)]
    #[serde(default = "one")]
    count: u64,

    /// Draw a position that can't be solved
    #[arg(long)]
    #[serde(default)]
    impossible: bool,

    /// The same seed gives the same positions on every machine
    #[arg(skip)]
    seed: Option<u64>,

    /// Which of the seed's draws to start from
    #[arg(skip)]
    #[serde(default)]
    index: u64,

    #[command(flatten)]
    #[serde(flatten)]
    rules: Rules,
}

fn one() -> u64 {
    1
}

impl Question for Scramble {
    type Evidence = (Scrambled, NoSuchPosition, GaveUp);

    const ASK: &'static str = "slide scramble";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("4x4", "any solvable position"),
        ("3x3 --length 10 --count 12 --seed 1 --draw sheet.png --unsolved", "a sheet of puzzles"),
        ("3x3 --length 10 --count 12 --seed 1 --draw key.png", "its key"),
    ];
    const COUNTS: bool = false;

    fn is_listing(&self) -> bool {
        self.count > 1
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let wanted = match (self.length, self.impossible) {
            (Some(_), true) => {
                refuse!("an impossible position has no --length: give one or the other")
            }
            (Some(length), false) => Wanted::Distance(length),
            (None, true) => Wanted::Impossible,
            (None, false) => Wanted::Solvable,
        };
        if !(1..=MOST_COUNT).contains(&self.count) {
            let fault = format!("--count must be from 1 to the limit of {MOST_COUNT}");
            return Err(if self.count == 0 { Error::new(fault) } else { Error::past_limit(fault) });
        }
        let size = self.size.parse()?;
        case::afford(size, &inquiry.job())?;
        let puzzle = self.rules.puzzle(size, None)?;
        let seed = self.seed.unwrap_or_else(|| inquiry.seed());
        let mut draws = Draws::new(&puzzle, wanted, seed, self.index)?;
        for _ in 0..self.count {
            inquiry.begin_item(Vec::new());
            let job = inquiry.job();
            let draw = draws.draw(&job);
            let rules = self.rules.normalised_within(&puzzle, &job)?;
            let size = size.to_string();
            let index = draws.index();
            inquiry.restate(&Self { size, count: 1, seed: Some(seed), index, rules, ..*self });
            let reply = match draw {
                slide::Scramble::Drawn(position) => self.drawn(&puzzle, position, seed, &job)?,
                failure => undrawn(&failure),
            };
            let is_last = reply.status == Status::Impossible;
            if inquiry.send(reply).is_break() || is_last {
                break;
            }
        }
        Ok(())
    }
}

/// A random position
#[derive(Serialize, JsonSchema)]
pub(crate) struct Scrambled {
    /// Its tiles
    position: Printed<Arc<Position>>,
    /// Whether it can be solved
    solvable: bool,
    /// With --length, a shortest solution
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    /// How many moves that has
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
}

/// There is no position of the kind asked for
#[derive(Serialize, JsonSchema)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub(crate) enum NoSuchPosition {
    /// The farthest positions are nearer than --length: at this distance
    TooFar { farthest: usize },
    /// Every position of this tray can be solved
    AllSolvable,
}

/// No position that far was met, which does not show that there is none
#[derive(Serialize, JsonSchema)]
pub(crate) struct GaveUp {}

impl Scramble {
    fn drawn(
        &self,
        puzzle: &Puzzle,
        position: Position,
        seed: u64,
        job: &Job,
    ) -> Result<Reply, Error> {
        let solve = |_| slide::search(puzzle, &position, &Options::default(), job);
        let search = self.length.map(solve).transpose()?;
        let stop = search.as_ref().and_then(|search| search.outcome.stop());
        let text = match stop.map_or_else(|| Text::of(&position, job), Err) {
            Ok(text) => text,
            Err(reason) => return Ok(Reply::stopped(reason, "")),
        };
        let notation = self.rules.notation();
        let case = Case { puzzle: puzzle.clone(), position: position.into(), notation };
        let drawn = Drawn { case, seed, impossible: self.impossible, search };
        let evidence = Scrambled {
            position: Printed(Arc::clone(&drawn.case.position)),
            solvable: !self.impossible,
            moves: drawn.moves().map(|moves| moves.write(notation)),
            length: drawn.moves().map(|moves| moves.length(puzzle.metric())),
        };
        Ok(Reply::proved(Headline::Text(text), evidence, drawn))
    }
}

fn undrawn(failure: &slide::Scramble) -> Reply {
    match *failure {
        slide::Scramble::TooFar { farthest, .. } => {
            let moves = counted(farthest, "move");
            let summary = format!("impossible: no position is more than {moves} from the goal");
            Reply::impossible(NoSuchPosition::TooFar { farthest }, summary)
        }
        slide::Scramble::AllSolvable => {
            let summary = "impossible: every position of this tray can be solved";
            Reply::impossible(NoSuchPosition::AllSolvable, summary.to_owned())
        }
        slide::Scramble::Stopped(reason) => Reply::stopped(reason, ""),
        _ => {
            let summary = "gave up: no position that far was met; try a smaller --length";
            Reply::new(Status::GaveUp, Headline::None, GaveUp {}, summary.to_owned())
        }
    }
}
