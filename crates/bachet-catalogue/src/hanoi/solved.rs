//! A solution between two positions, as evidence and in words.

use bachet_library::hanoi::workings::{Plan, letter};
use bachet_library::hanoi::{self, Method, Rule, Solution};

use super::setup::{Case, stacks};
use super::{explain, picture};
use crate::prelude::*;
use crate::steps::{MOST_STORED, first_moves, within};

/// A solution
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Moves {
    /// How many moves it has, unless only the remainder of that is known, or no solution is
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<String>,
    /// The two pegs of each move, unless there are too many
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<String>,
    /// In their place: `AB` is a move, and `5AB` the transfer of the five smallest discs
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stages: Option<String>,
    /// No solution is shorter. It is left out if this one is proved shortest
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<String>,
    /// The budget that ran out, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Printed<Stop>>,
}

pub(super) struct Solved {
    pub case: Case,
    pub solution: Solution,
}

impl Solved {
    pub fn new(case: Case, prove: bool, run: &Run) -> Result<Self, Error> {
        let solve = if prove { hanoi::prove } else { hanoi::solve };
        Ok(Self { solution: solve(case.puzzle, &case.from, &case.to, run)?, case })
    }

    pub fn plan(&self) -> Option<&Plan> {
        self.solution.0.outcome.best()
    }

    pub fn status(&self) -> Status {
        match self.solution.outcome() {
            Outcome::Proved(_) => Status::Proved,
            Outcome::Found { .. } => Status::Found,
            _ => Status::Stopped,
        }
    }

    pub fn evidence(&self) -> Moves {
        let Self { case, solution } = self;
        let mut evidence = Moves {
            length: solution.length().map(|length| length.to_string()),
            lower_bound: solution.outcome().bound().map(ToString::to_string),
            reason: solution.stop().map(Printed),
            ..Moves::default()
        };
        if let Some(plan) = self.plan() {
            let has_towers = case.puzzle.pegs() == 3 || case.puzzle.rule() == Rule::Classic;
            if within(plan.length(), MOST_STORED).is_some() || !has_towers {
                evidence.moves = Some(spaced(plan.moves()));
            } else if matches!(solution.method(), Method::Construction | Method::Search) {
                evidence.stages = Some(stages(plan));
            }
        }
        evidence
    }

    pub fn reply(self, job: &Job) -> Reply {
        let length = self.solution.length();
        let headline = length.map_or(Headline::None, |length| Headline::Count(length.0));
        let method = self.solution.method();
        let positions = self.solution.nodes();
        Reply::new(self.status(), headline, self.evidence(), self)
            .with_stat("positions", positions)
            .by(method, job)
    }
}

fn stages(plan: &Plan) -> String {
    spaced(plan.stages().iter().map(|stage| {
        let discs = if stage.discs > 1 { stage.discs.to_string() } else { String::new() };
        format!("{discs}{}{}", letter(stage.from), letter(stage.to))
    }))
}

impl Story for Solved {
    fn summary(&self) -> String {
        let what = self.case.describe();
        let least = grouped(self.solution.lower_bound());
        let stopped = self.solution.stop().map(|reason| format!("{}: ", reason.in_words()));
        let Some(moves) = self.plan().map(|plan| counted(plan.length(), "move")) else {
            let moves = counted(self.solution.lower_bound(), "move");
            return format!("{}{what} need at least {moves}", stopped.unwrap_or_default());
        };
        match stopped {
            Some(stopped) => format!("{stopped}{what} need at least {least}, and at most {moves}"),
            None if self.solution.is_shortest() => format!("{moves} for {what}, proved shortest"),
            None => format!("{moves} for {what}, not proved shortest: at least {least}"),
        }
    }

    fn details(&self) -> String {
        let Case { puzzle, from, to } = &self.case;
        let moves = self.plan().map(|plan| {
            first_moves("moves", plan.moves().map(|step| step.to_string()), plan.length())
        });
        stacks("start", *puzzle, from) + &stacks("goal", *puzzle, to) + &moves.unwrap_or_default()
    }

    fn explain(&self, _: &Run) -> String {
        paragraphs(explain::solution(&self.case, &self.solution.0))
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        picture::solution(&self.case, self.plan(), view, self.summary()).map(Some)
    }
}
