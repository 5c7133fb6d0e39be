//! A game against the program: at a terminal, or step by step on the page.

use std::time::Duration;

use bachet_library::game::{self, Outcome, Position, Want};

use super::case::Case;
use super::{Start, boards, notation};
use crate::Context;
use crate::play::Step;
use crate::prelude::*;

/// How long the program thinks about a move, unless it is told otherwise.
pub const PATIENCE: Duration = Duration::from_secs(5);

/// A game in progress.
pub struct Match {
    case: Case,
    pub position: Position,
}

/// A move of the program's choosing.
pub struct Choice {
    pub next: Position,
    /// For the player who makes it, unless it is a guess.
    pub outcome: Option<Outcome>,
}

impl Match {
    pub fn new(start: &Start, run: &Run) -> Result<Self, Error> {
        let (case, position, _) = start.read(&Context::new(run.clone()))?;
        Ok(Self { case, position })
    }

    /// The game's name, and how to type a move.
    pub fn introduction(&self) -> String {
        let first =
            self.position.player().map_or(String::new(), |player| format!(" {player} begins."));
        format!("This is {}.{first} Type {}", self.case, notation::form(&self.position))
    }

    /// The board, if the game has one and it is small.
    pub fn diagram(&self) -> String {
        boards::text_of(&self.position, &[])
    }

    pub fn is_over(&self) -> bool {
        self.position.any_move().is_none()
    }

    /// What a typed move would leave.
    pub fn after(&self, line: &str) -> Result<Position, Error> {
        notation::read(&self.case.rules, &self.position, line)
    }

    pub fn outcome(&self, position: &Position, run: &Run) -> Result<Outcome, Error> {
        Ok(game::solve(position, self.case.play, run)?.or_error()?.outcome)
    }

    /// A best move if one is found in time, or else any. After an interrupt there is none.
    pub fn choose(&self, run: &Run) -> Option<Choice> {
        let (next, outcome) = match self.best_move(&Job::start(run)) {
            Ok((next, outcome)) => (next, Some(outcome)),
            Err(error) if error.stop() == Some(Stop::Interrupt) => return None,
            Err(_) => (None, None),
        };
        Some(Choice { next: next.or_else(|| self.position.any_move())?, outcome })
    }

    fn best_move(&self, run: &Run) -> Result<(Option<Position>, Outcome), Error> {
        let play = self.case.play;
        let mut solution = game::solve(&self.position, play, run)?.or_error()?;
        if solution.outcome == Outcome::Win && solution.best_move.is_none() {
            let mut wins = game::wins(&self.position, play, Want::First, run)?.or_error()?;
            solution.best_move = wins.listed.pop();
        }
        Ok((solution.best_move, solution.outcome))
    }
}

/// Which of these moves are legal, and with `marks` how each leaves the opponent.
#[derive(Deserialize)]
pub(crate) struct Options {
    game: Start,
    moves: Vec<String>,
    #[serde(default)]
    marks: bool,
}

#[derive(Serialize)]
pub(crate) struct Marked {
    position: Printed<Position>,
    /// For the player to move, if the game is over.
    ending: Option<Printed<Outcome>>,
    legal: Vec<bool>,
    outcomes: Vec<Option<Printed<Outcome>>>,
}

impl Step for Options {
    type Taken = Marked;

    fn take(self, run: &Run) -> Result<Marked, Error> {
        let job = Job::start(run);
        let game = Match::new(&self.game, &job)?;
        let outcome = |position: &Position| game.outcome(position, &job).map(Printed);
        let nexts: Vec<_> = self.moves.iter().map(|text| game.after(text).ok()).collect();
        let marked = nexts.iter().map(|next| next.as_ref().filter(|_| self.marks));
        Ok(Marked {
            ending: game.is_over().then(|| outcome(&game.position)).transpose()?,
            legal: nexts.iter().map(Option::is_some).collect(),
            outcomes: marked.map(|next| next.map(outcome).transpose()).collect::<Result<_, _>>()?,
            position: Printed(game.position),
        })
    }
}

/// The user's move, if there is one, and the reply.
#[derive(Deserialize)]
pub(crate) struct Turn {
    game: Start,
    r#move: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Played {
    position: Printed<Position>,
    reply: Option<Printed<Position>>,
    is_guess: bool,
}

impl Step for Turn {
    type Taken = Played;

    fn take(self, run: &Run) -> Result<Played, Error> {
        let mut game = Match::new(&self.game, run)?;
        if let Some(text) = self.r#move {
            game.position = game.after(&text)?;
        }
        let choice = game.choose(&run.clone().with_timeout(PATIENCE));
        Ok(Played {
            position: Printed(game.position),
            is_guess: choice.as_ref().is_some_and(|choice| choice.outcome.is_none()),
            reply: choice.map(|choice| Printed(choice.next)),
        })
    }
}
