//! `game moves`

use bachet_library::game::{self, Outcome, Position, Solution, Want, Wins};

use super::case::{ADVICE, Case, Unfinished};
use super::quotient::Presented;
use super::solve::marked_wins;
use super::{Start, boards, explain, picture};
use crate::prelude::*;

/// List the positions that the winning moves leave
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct WinningMoves {
    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    /// Say only how many there are
    #[arg(long)]
    #[serde(default)]
    count: bool,
}

/// The winning moves
#[derive(Serialize, JsonSchema)]
pub(super) struct Moves {
    /// How many there are
    count: Printed<UBig>,
    /// The positions that they leave, unless only the count was asked for
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<String>>,
    /// The misère quotient that gave them, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    quotient: Option<Presented>,
}

impl Question for WinningMoves {
    type Evidence = (Moves, Unfinished);

    const ASK: &'static str = "game moves";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("nim 3,4,5", "the one winning move"),
        ("chomp 10x8 --draw chomp.svg", "the smallest bar with two winning bites"),
        ("kayles 10^30 --count", "too many to list"),
    ];
    const COUNTS: bool = true;
    const ADVICE: &'static str = ADVICE;

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        if inquiry.modulus.is_some() && !self.count {
            refuse!("--mod is for counts: add --count");
        }
        let job = inquiry.job();
        let (case, position, start) = self.start.read(inquiry)?;
        inquiry.restate(&Self { start, ..*self });
        let want = if self.count { Want::Count } else { Want::All };
        let found = game::wins(&position, case.play, want, &job)?;
        inquiry.conclude(case.reply(found, &job, |case, wins| {
            let count = wins.count.0.clone();
            let moves =
                (!self.count).then(|| wins.listed.iter().map(Position::to_string).collect());
            let headline = moves.clone().map_or(Headline::Count(count.clone()), Headline::Words);
            let method = wins.method;
            let quotient = case.certificate(&position, method, &job);
            let evidence = Moves { count: Printed(count), moves, quotient };
            Reply::proved(headline, evidence, Listed { case, position, wins }).by(method, &job)
        }))
    }
}

struct Listed {
    case: Case,
    position: Position,
    wins: Wins,
}

impl Story for Listed {
    fn summary(&self) -> String {
        let count = counted(&self.wins.count, "winning move");
        let player =
            self.position.player().map_or(String::new(), |player| format!(" for {player}"));
        format!("{}: {count}{player}, proved", self.case.at(&self.position))
    }

    fn details(&self) -> String {
        const MOST_SHOWN: usize = 200;
        let listed = &self.wins.listed;
        if listed.is_empty() {
            return String::new();
        }
        let moves = abridged(listed.iter().map(Position::to_string), MOST_SHOWN, " ");
        boards::text_of(&self.position, listed) + &wrapped(&format!("Move to: {moves}")) + "\n"
    }

    fn explain(&self, run: &Run) -> String {
        let Self { case, position, wins } = self;
        let solution = match wins.listed.first() {
            Some(next) => Some(Solution::new(Outcome::Win, Some(next.clone()), wins.method)),
            None => case.solve(position, run),
        };
        solution
            .map(|solution| explain::position(case, position, &solution, run))
            .unwrap_or_default()
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        let Self { case, position, wins } = self;
        let is_only_counted = wins.listed.is_empty() && wins.count != 0;
        let listed = is_only_counted.then(|| marked_wins(case, position, view, run)).flatten();
        let listed = listed.as_ref().unwrap_or(&wins.listed);
        picture::position(case, position, listed, self.summary(), view, run)
    }
}
