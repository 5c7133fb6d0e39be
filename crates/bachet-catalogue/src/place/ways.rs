//! The replies about counts of pieces of which none attacks another.

use bachet_core::exact::binomial;
use bachet_library::Exact;
use bachet_library::place::workings::{self, Counted};

use super::case::Case;
use super::explain;
use crate::board::{ON_ORBITS, kinds_table};
use crate::chart::histogram;
use crate::counts::Counts;
use crate::prelude::*;
use crate::tally;

const METHOD: &str = "an exact count";

/// Counts the ways to place so many pieces.
pub(crate) fn ways(case: Case, number: usize, job: &Job) -> Result<Reply, Error> {
    Ok(tally::reply(workings::tally(&case.problem, Some(number), job)?, job, |found| {
        let headline = Headline::Count(found.count.clone());
        let total = Counts::of(&found.count, None).with_kinds(found.kinds.as_deref());
        Reply::proved(headline, total, Ways { case, number, found }).by(METHOD, job)
    }))
}

struct Ways {
    case: Case,
    number: usize,
    found: Counted,
}

impl Story for Ways {
    fn summary(&self) -> String {
        format!("{} of {}, proved", self.case.ways(&self.found.count), self.case.claim(self.number))
    }

    fn details(&self) -> String {
        kinds_table(self.found.kinds.as_deref())
    }

    fn explain(&self, _: &Run) -> String {
        let given = self.case.checked.fixed()[0].len();
        let cells = self.case.board().open().count() - given;
        let independent = self.found.kept.first().unwrap_or(&self.found.count);
        let mut parts = vec![match self.number.checked_sub(given) {
            _ if self.case.symmetry.is_some() => ON_ORBITS.into(),
            None => format!("{given} pieces are given, which is more than that."),
            Some(rest) if rest > cells => {
                format!(
                    "There are only {} for the pieces that are not given.",
                    counted(cells, "cell")
                )
            }
            Some(rest) => format!(
                "There are C({cells}, {rest}) = {} ways to choose cells for the pieces that are not \
                 given. In {} of them no piece attacks another. A piece that blocks a line is \
                 attacked along it, so blocking changes nothing.",
                grouped(binomial(cells as u64, rest as u64)),
                grouped(independent)
            ),
        }];
        if self.case.distinct {
            parts.extend(explain::burnside(&self.case, &self.found));
        }
        paragraphs(parts)
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        if view == View::Unsolved {
            let claim = self.case.claim(self.number);
            return self.case.unsolved(format!("Count the placements of {claim}"));
        }
        let size = (!self.found.count.is_zero()).then_some(self.number);
        self.case.example(size, "This is one of them.", view, self.summary(), run)
    }
}

/// A count for each number of pieces
#[derive(Serialize, JsonSchema)]
pub(crate) struct BySize {
    /// For 0, 1, 2… pieces
    counts: Names<UBig>,
}

/// The counts for each number of pieces, or with `is_total` their sum.
pub(super) fn by_size(case: Case, is_total: bool, job: &Job) -> Result<Reply, Error> {
    let reply = match bachet_library::place::count_by_size(&case.problem, job)? {
        Exact::Proved(counts) => {
            let counts: Vec<UBig> = counts.into_iter().map(|count| count.0).collect();
            let total: UBig = counts.iter().sum();
            let story = Polynomial { case, counts: counts.clone() };
            match is_total {
                true => {
                    Reply::proved(Headline::Count(total.clone()), Counts::of(&total, None), story)
                }
                false => {
                    let evidence = BySize { counts: Names(counts[..].into()) };
                    Reply::proved(Headline::Sequence(counts), evidence, story)
                }
            }
        }
        Exact::Stopped(reason) => Reply::stopped(reason, " before the counts were made"),
    };
    Ok(reply.by(METHOD, job))
}

struct Polynomial {
    case: Case,
    counts: Vec<UBig>,
}

impl Polynomial {
    fn noun(&self) -> &'static str {
        if self.case.distinct { "classes" } else { "placements" }
    }
}

impl Story for Polynomial {
    fn summary(&self) -> String {
        let total = self.case.ways(&self.counts.iter().sum());
        format!("{total} of up to {}, proved", self.case.claim(self.counts.len() - 1))
    }

    fn details(&self) -> String {
        let mut rows = vec![vec!["pieces".to_owned(), self.noun().into()]];
        rows.extend(
            self.counts.iter().enumerate().map(|(k, count)| vec![k.to_string(), grouped(count)]),
        );
        table(&rows)
    }

    fn explain(&self, _: &Run) -> String {
        let what = if self.case.distinct {
            "For each number of pieces, the classes are the mean number of placements that a \
             symmetry of the board keeps (Burnside's lemma)."
        } else {
            "Join two cells if a piece on one attacks the other. The placements are the sets of \
             cells with no two joined, so the counts are the coefficients of that graph's \
             independence polynomial."
        };
        let most = self.counts.len() - 1;
        paragraphs([format!(
            "{what} They end at {most}, because no {} pieces can be placed.",
            most + 1
        )])
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        if view == View::Unsolved {
            let heading = "Count the placements of each number of pieces, none attacking another";
            return self.case.unsolved(heading.into());
        }
        let chart = histogram(&self.counts, self.noun(), "pieces");
        Ok(Some(Figure::still(chart, self.summary(), Vec::new())))
    }
}
