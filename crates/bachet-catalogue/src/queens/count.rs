//! `queens count`

use bachet_library::place::workings::Goal;
use bachet_library::queens::workings::Counted;
use bachet_library::queens::{self, workings};

use super::case::{Case, Square, from_one};
use super::explain;
use crate::board::{ON_ORBITS, Setup, cells, kinds_table, names};
use crate::counts::Counts;
use crate::prelude::*;
use crate::{place, tally};

/// Count the ways to place N queens with none attacking another
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    square: Square,

    /// Holes, which block the queens' lines, so that a row may hold several
    #[arg(long, value_name = "CELLS")]
    #[serde(default)]
    without: Vec<String>,

    /// Count classes under the rotations and reflections that the board has
    #[arg(long)]
    #[serde(default)]
    distinct: bool,
}

impl Question for Count {
    type Evidence = (Counts,);

    const ASK: &'static str = "queens count";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("8 --explain", "92, by symmetry class and by Glaisher's types"),
        ("1..12 --distinct --bfile", "the first terms of A002562"),
        ("13 --torus --fixed a1", "on a torus, with a queen given"),
    ];
    const COUNTS: bool = true;
    const ADVICE: &'static str = tally::ADVICE;

    fn is_divisible(&self) -> bool {
        true
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let distinct = self.distinct;
        let case = self.square.read(distinct, &inquiry.run)?;
        let without = names(cells(&self.without)?);
        inquiry.restate(&Self { square: case.square.clone(), without: without.clone(), distinct });
        let job = inquiry.divisible_job();
        if !without.is_empty() {
            let Square { n, torus, reserved, symmetry, .. } = case.square;
            let board = Some(n.to_string());
            let (board, _) =
                Setup { board, torus, without, reserved, ..Setup::default() }.read(&job)?;
            let case =
                place::Case::new(board, Goal::Most("queen".parse()?), &[case.fixed], distinct)?
                    .symmetric(symmetry)?;
            return inquiry.conclude(place::ways(case, n, &job)?);
        }
        inquiry.conclude(tally::reply(workings::tally(&case.queens, &job)?, &job, |found| {
            let method = found.method;
            let headline = Headline::Count(found.count.clone());
            let total = Counts::of(&found.count, None).with_kinds(found.kinds.as_deref());
            Reply::proved(headline, total, Solutions { case, found, distinct }).by(method, &job)
        }))
    }
}

struct Solutions {
    case: Case,
    found: Counted,
    distinct: bool,
}

impl Story for Solutions {
    fn summary(&self) -> String {
        let Counted { count, solutions, .. } = &self.found;
        let all = counted(solutions, "solution");
        let what =
            if self.distinct { format!("{} of the {all}", counted(count, "class")) } else { all };
        format!("{what} for {}, proved", self.case.describe())
    }

    fn explain(&self, run: &Run) -> String {
        let case = &self.case;
        let job = Job::start(run);
        if self.found.solutions.is_zero()
            && let Ok(finding) = queens::complete(case.queens.clone(), None, &job)
            && let Some(obstacle) = finding.outcome.obstacle()
        {
            let determinant = if case.square.symmetry.is_some() {
                Vec::new()
            } else {
                explain::gunther(case, &job)
            };
            return paragraphs([explain::obstacle(case, obstacle)].into_iter().chain(determinant));
        }
        if case.square.symmetry.is_some() {
            return paragraphs([ON_ORBITS.into(), kinds_table(self.found.kinds.as_deref())]);
        } else if case.square.n == 0 {
            return paragraphs([explain::method(case, queens::Method::Argument)]);
        }
        let parts = [
            vec![explain::method(case, self.found.method)],
            explain::classes(case, &self.found, self.distinct, &job),
            explain::glaisher(case, &self.found.solutions, &job),
            explain::gunther(case, &job),
        ];
        paragraphs(parts.concat())
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        let example = queens::find(self.case.queens.clone(), run)?.proved().flatten();
        let example = example.as_deref().map(from_one);
        let mut figure =
            self.case.figure(self.case.diagram(example.as_deref())?, view, self.summary())?;
        if let Some(figure) = figure.as_mut().filter(|_| example.is_some()) {
            let note =
                if view == View::Unsolved { "In how many ways?" } else { "This is one of them." };
            figure.notes.insert(0, note.into());
        }
        Ok(figure)
    }
}
