//! `hanoi solve`

use std::sync::Arc;

use bachet_library::hanoi::workings::letter;
use bachet_library::hanoi::{self, Move, Position, Puzzle};

use super::setup::{Ends, Rules, describe};
use super::solved::{Moves, Solved};
use super::{count, explain, picture};
use crate::prelude::*;
use crate::steps::{self, MOST_SET_OUT};

/// A listed move names its position up to this many discs.
const MOST_LISTED_DISCS: usize = 1_000;

/// Find the fewest moves for a tower, or between any two positions
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    ends: Ends,

    #[command(flatten)]
    #[serde(flatten)]
    rules: Rules,

    /// With four or more pegs, search until the shortest is proved, however long it takes
    #[arg(long)]
    #[serde(default)]
    prove: bool,

    /// Count the shortest solutions
    #[arg(long)]
    #[serde(default)]
    count: bool,

    /// List the moves, an answer for each
    #[arg(long)]
    #[serde(default)]
    list: bool,

    /// With --list, list at most this many
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
}

impl Question for Solve {
    type Evidence = (Moves, Moved, count::Shortest);

    const ASK: &'static str = "hanoi solve";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("--from BBA --to AAB --explain", "5 moves, in which the largest disc moves twice"),
        ("1..20 --pegs 4 --bfile", "the first terms of A007664"),
        ("4 --pegs 4 --count", "22 shortest solutions"),
        ("64 --list --limit 5", "the first of 2^64 - 1 moves"),
        ("3 --rule cyclic --draw moves.gif", "an animation"),
    ];
    const COUNTS: bool = true;

    fn is_listing(&self) -> bool {
        self.list
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        if self.limit.is_some() && !self.list {
            refuse!("--limit goes with --list");
        }
        if self.count && self.list {
            refuse!(
                "--count counts the solutions, and --list lists the moves of one: ask for one of the two"
            );
        }
        let (puzzle, rules) = self.rules.read_for(&self.ends)?;
        let job = inquiry.job();
        if self.count {
            let (case, ends) = self.ends.read(puzzle)?;
            inquiry.restate(&Self { ends, rules, ..*self });
            return inquiry.conclude(count::reply(case, &job)?);
        }
        if let Some(discs) = self.ends.tower().filter(|&discs| discs > MOST_SET_OUT && !self.list) {
            inquiry.restate(&Self { ends: self.ends.clone(), rules, ..*self });
            return inquiry.conclude(self.by_formula(puzzle, discs, inquiry.modulus, &job)?);
        }
        let (case, ends) = self.ends.read(puzzle)?;
        inquiry.restate(&Self { ends, rules, ..*self });
        let solved = Solved::new(case, self.prove, &job)?;
        let status = solved.status();
        if !self.list || status == Status::Stopped {
            return inquiry.conclude(solved.reply(&job));
        }
        let mut position = Arc::new(solved.case.from.clone());
        let moves = (1..).zip(solved.solution.moves()).map(|(number, step)| {
            Arc::make_mut(&mut position).make(step);
            Listed { puzzle, position: Arc::clone(&position), step, number, status }.reply()
        });
        steps::list(inquiry, self.limit, &job, moves, || solved.reply(&job))
    }
}

impl Solve {
    fn by_formula(
        &self,
        puzzle: Puzzle,
        discs: u64,
        modulus: Option<u64>,
        job: &Job,
    ) -> Result<Reply, Error> {
        let transfer = hanoi::transfer(puzzle, discs, modulus, job)?.or_error()?;
        let lower_bound = transfer.lower_bound.map(|bound| bound.to_string());
        let is_proved = lower_bound.is_none();
        if self.prove && !is_proved {
            past_limit!("{} are past the limit of --prove", describe(puzzle, discs));
        }
        let status = if is_proved { Status::Proved } else { Status::Found };
        let (headline, digits) = steps::long_length(transfer.length.0, modulus, job)?;
        let evidence = Moves { length: digits.clone(), lower_bound, ..Moves::default() };
        let story = Tower { puzzle, discs, digits, is_proved };
        Ok(Reply::new(status, headline, evidence, story).by("formula", job))
    }
}

/// A tower too tall to set out.
struct Tower {
    puzzle: Puzzle,
    discs: u64,
    /// Its moves, unless only their remainder is known.
    digits: Option<String>,
    is_proved: bool,
}

impl Story for Tower {
    fn summary(&self) -> String {
        let moves = self.digits.as_ref().map_or("the moves".into(), |n| counted(n, "move"));
        let sure = if self.is_proved { "proved" } else { "not proved" };
        format!("{moves} for {}, {sure} shortest", describe(self.puzzle, self.discs))
    }

    fn explain(&self, _: &Run) -> String {
        paragraphs(explain::tower(self.puzzle, self.discs))
    }

    fn figure(&self, _: View, _: &Run) -> Result<Option<Figure>, Error> {
        steps::require_drawable(self.discs, "discs").map(|()| None)
    }
}

struct Listed {
    puzzle: Puzzle,
    /// After the move.
    position: Arc<Position>,
    step: Move,
    number: u64,
    status: Status,
}

/// One move of a list
#[derive(Serialize, JsonSchema)]
pub(crate) struct Moved {
    /// The disc, from 1 for the smallest
    disc: usize,
    /// The position after the move, unless the discs are too many
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
}

impl Listed {
    fn reply(self) -> Reply {
        let is_short = self.position.pegs().len() <= MOST_LISTED_DISCS;
        let position = is_short.then(|| self.position.to_string());
        let evidence = Moved { disc: self.step.disc, position };
        Reply::new(self.status, Headline::Text(self.step.to_string()), evidence, self)
    }
}

impl Story for Listed {
    fn summary(&self) -> String {
        let Move { disc, from, to, .. } = self.step;
        let is_doubted = self.number == 1 && self.status == Status::Found;
        let doubt = if is_doubted { ", in a solution that is not proved shortest" } else { "" };
        format!("{}. disc {disc} from {} to {}{doubt}", self.number, letter(from), letter(to))
    }

    fn figure(&self, _: View, _: &Run) -> Result<Option<Figure>, Error> {
        let scene = picture::position(self.puzzle, &self.position, Some(self.step))?;
        Ok(Some(Figure::still(scene, self.summary(), Vec::new())))
    }
}
