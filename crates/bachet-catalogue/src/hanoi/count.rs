//! `hanoi solve --count`

use bachet_library::hanoi::{self, Rule};

use super::picture;
use super::setup::{Case, stacks};
use crate::prelude::*;

/// The shortest solutions
#[derive(Serialize, JsonSchema)]
pub(crate) struct Shortest {
    /// How many there are
    count: String,
    /// The moves of each
    length: String,
}

pub(super) fn reply(case: Case, job: &Job) -> Result<Reply, Error> {
    let shortest = hanoi::count(case.puzzle, &case.from, &case.to, job)?.or_error()?;
    let evidence =
        Shortest { count: shortest.count.to_string(), length: shortest.length.to_string() };
    let headline = Headline::Count(shortest.count.0.clone());
    let story = Counted { case, shortest };
    let method =
        if story.is_forced() { "recursion on the largest disc" } else { "search from both ends" };
    Ok(Reply::proved(headline, evidence, story).by(method, job))
}

struct Counted {
    case: Case,
    shortest: hanoi::Shortest,
}

impl Counted {
    fn is_forced(&self) -> bool {
        self.case.puzzle.pegs() == 3 && self.case.puzzle.rule() == Rule::Classic
    }
}

impl Story for Counted {
    fn summary(&self) -> String {
        let solutions = counted(&self.shortest.count, "shortest solution");
        let moves = counted(&self.shortest.length, "move");
        format!("{solutions} of {moves} for {}, proved", self.case.describe())
    }

    fn details(&self) -> String {
        let Case { puzzle, from, to } = &self.case;
        stacks("start", *puzzle, from) + &stacks("goal", *puzzle, to)
    }

    fn explain(&self, _: &Run) -> String {
        paragraphs([if self.is_forced() {
            "The largest misplaced disc goes straight to its peg, or by way of the third. Either \
             choice forces all the other moves, so there are two solutions only if those tie."
        } else {
            "Searches go from both ends until they meet. The shortest ways to a position are the sum \
             of those to its neighbours that are a move nearer. Each shortest solution passes \
             through one position of the meeting, so the products of the two counts there add up \
             to the answer."
        }
        .into()])
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let view = if view == View::Animated { View::Solved } else { view };
        picture::solution(&self.case, None, view, self.summary()).map(Some)
    }
}
