//! `game solve`

use bachet_library::game::{self, Method, Outcome, Position, Solution};

use super::case::{ADVICE, Case, Unfinished, brief};
use super::quotient::Presented;
use super::{Start, boards, explain, picture};
use crate::prelude::*;

/// Say whether the player to move wins, loses or draws, and give a best move
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    start: Start,
}

/// Who wins, and how
#[derive(Serialize, JsonSchema)]
pub(super) struct Verdict {
    /// `win`, `loss` or `draw`, for the player to move
    outcome: Printed<Outcome>,
    /// The position that a best move leaves, if one is known
    r#move: Option<Printed<Position>>,
    /// The moves to the end under best play, if backward induction found them
    length: Option<u32>,
    /// The misère quotient that gave it, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    quotient: Option<Presented>,
}

impl Question for Solve {
    type Evidence = (Verdict, Unfinished);

    const ASK: &'static str = "game solve";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("take:1-3 30 --explain", "take one to three of thirty counters"),
        ("nim 1,1,1 --misere", "whoever takes the last counter loses"),
        ("dynamic:2 10^30 --explain", "Fibonacci nim, by Zeckendorf's sum"),
        ("nim+kayles 3,4+7", "a sum of different games"),
        ("take:1,2/1,3 20 --player right", "Left and Right take different amounts"),
        ("sos 5..9x1 --value", "rows of five to nine cells"),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str = ADVICE;

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let job = inquiry.job();
        let (case, position, start) = self.start.read(inquiry)?;
        inquiry.restate(&Self { start });
        let found = game::solve(&position, case.play, &job)?;
        inquiry.conclude(case.reply(found, &job, |case, solution| {
            let Solution { outcome, length, method, .. } = solution;
            let r#move = solution.best_move.clone().map(Printed);
            let quotient = case.certificate(&position, method, &job);
            let evidence = Verdict { outcome: Printed(outcome), r#move, length, quotient };
            let story = Solved { case, position, solution };
            Reply::proved(Headline::Text(outcome.to_string()), evidence, story).by(method, &job)
        }))
    }
}

/// Every winning move, if they can be marked on the picture of a board.
pub(super) fn marked_wins(
    case: &Case,
    position: &Position,
    view: View,
    run: &Run,
) -> Option<Vec<Position>> {
    let are_shown = boards::is_board(position) && view != View::Unsolved;
    are_shown.then(|| game::winning_moves(position, case.play, run).ok()?.proved())?
}

struct Solved {
    case: Case,
    position: Position,
    solution: Solution,
}

impl Story for Solved {
    fn summary(&self) -> String {
        let Solution { outcome, best_move, length, .. } = &self.solution;
        let length = length
            .filter(|&moves| moves > 0)
            .map_or(String::new(), |moves| format!(" in {}", counted(moves, "move")));
        let advice = match (best_move, outcome) {
            (Some(next), Outcome::Loss) => format!("; {} holds out longest", brief(next)),
            (Some(next), _) => format!("; move to {}", brief(next)),
            (None, _) if self.position.any_move().is_none() => "; the game is over".into(),
            (None, Outcome::Win) => " by strategy stealing, which names no move".into(),
            (None, _) => String::new(),
        };
        let at = self.case.at(&self.position);
        let mover = self.case.mover();
        format!(
            "{at}: a {outcome} for {}, proved{advice}",
            format!("{mover}{length}").trim_end_matches(',')
        )
    }

    fn details(&self) -> String {
        let next = self.solution.best_move.as_ref();
        let is_cut = |next: &&Position| brief(next) != next.to_string();
        let in_full = next.filter(is_cut).map(|next| format!("The move in full: {next}\n"));
        boards::text_of(&self.position, self.solution.best_move.as_slice())
            + &in_full.unwrap_or_default()
    }

    fn explain(&self, run: &Run) -> String {
        explain::position(&self.case, &self.position, &self.solution, run)
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        let Solution { outcome, best_move, method, .. } = &self.solution;
        let wins = match (outcome, method) {
            (Outcome::Loss | Outcome::Draw, _) | (_, Method::StrategyStealing) => Vec::new(),
            _ => marked_wins(&self.case, &self.position, view, run)
                .unwrap_or_else(|| best_move.iter().cloned().collect()),
        };
        picture::position(&self.case, &self.position, &wins, self.summary(), view, run)
    }
}
