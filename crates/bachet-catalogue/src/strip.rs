//! The reply about the recurrence of a strip, for tours and placements alike.

use bachet_core::exact::IBig;
use bachet_core::{Count, Integer};
use bachet_library::{Exact, Recurrence};

use crate::board::Surface;
use crate::chart::histogram;
use crate::prelude::*;

pub(crate) const ADVICE: &str =
    "--timeout SECONDS or Ctrl-C stops it; a narrower strip is far quicker";
const MOST_SHOWN_TERMS: usize = 60;
const LONGEST_SHOWN_FUNCTION: usize = 2000;

/// The least recurrence
#[derive(Serialize, JsonSchema)]
pub(crate) struct Recurrent {
    /// c1 to cd in a(n) = c1·a(n−1) + … + cd·a(n−d)
    coefficients: Vec<Printed<Integer>>,
    /// It holds from this n on
    from: usize,
    /// a(0), a(1) and so on, below that n
    first_terms: Vec<Printed<Count>>,
    /// The sum of all a(n)·x^n, as SymPy and PARI read it
    generating_function: String,
    /// The coefficients of its numerator, the constant first
    numerator: Vec<Printed<Integer>>,
}

/// `the 3xn board`
pub(crate) fn describe(width: u64, glue: Option<Surface>) -> String {
    format!("the {width}xn {}", Surface::glue(glue).noun())
}

/// `things` are what is counted, and where.
pub(crate) fn reply(found: Exact<Recurrence>, things: String, job: &Job) -> Reply {
    let recurrence = match found {
        Exact::Proved(recurrence) => recurrence,
        Exact::Stopped(reason) => return Reply::stopped(reason, " before a recurrence was proved"),
    };
    let printed = |numbers: &[Integer]| numbers.iter().cloned().map(Printed).collect();
    let evidence = Recurrent {
        coefficients: printed(&recurrence.coefficients),
        from: recurrence.first_terms.len(),
        first_terms: recurrence.first_terms.iter().cloned().map(Printed).collect(),
        generating_function: recurrence.generating_function(),
        numerator: printed(&recurrence.numerator),
    };
    let states = recurrence.states;
    let reply = Reply::proved(
        Headline::Integers(recurrence.coefficients.clone()),
        evidence,
        Strip { recurrence, things },
    );
    reply.by("the transfer-matrix method", job).with_stat("states", states)
}

struct Strip {
    recurrence: Recurrence,
    things: String,
}

impl Strip {
    /// `a(n) = 2*a(n-1) + a(n-2)`
    fn equation(&self) -> String {
        let coefficients = (1..).zip(&self.recurrence.coefficients).filter(|it| !it.1.0.is_zero());
        let term = |(back, Integer(coefficient)): (usize, &Integer)| {
            let (sign, size) = if *coefficient < IBig::ZERO {
                ('-', -coefficient)
            } else {
                ('+', coefficient.clone())
            };
            if size.is_one() {
                format!("{sign} a(n-{back})")
            } else {
                format!("{sign} {size}*a(n-{back})")
            }
        };
        let terms: Vec<String> = coefficients.map(term).collect();
        let sum = abridged(terms.into_iter(), MOST_SHOWN_TERMS, " ");
        format!("a(n) = {}", if sum.is_empty() { "0" } else { sum.trim_start_matches("+ ") })
    }

    /// The first terms and some more.
    fn terms(&self, number: usize) -> Vec<UBig> {
        let mut terms: Vec<IBig> =
            self.recurrence.first_terms.iter().take(number).map(|it| it.0.clone().into()).collect();
        while terms.len() < number {
            terms.push(
                self.recurrence
                    .coefficients
                    .iter()
                    .zip(terms.iter().rev())
                    .map(|(c, term)| &c.0 * term)
                    .sum(),
            );
        }
        terms.into_iter().filter_map(|term| term.try_into().ok()).collect()
    }
}

impl Story for Strip {
    fn summary(&self) -> String {
        let Recurrence { coefficients, first_terms, .. } = &self.recurrence;
        format!(
            "a recurrence of order {} from n = {} on, for {}, proved",
            coefficients.len(),
            first_terms.len(),
            self.things
        )
    }

    fn details(&self) -> String {
        let first_terms = &self.recurrence.first_terms;
        let mut function = self.recurrence.generating_function();
        if function.len() > LONGEST_SHOWN_FUNCTION {
            function = "it is long, and --json gives it, with every term".into();
        }
        let terms = abridged(first_terms.iter().map(Count::to_string), MOST_SHOWN_TERMS, ", ");
        let terms = (!first_terms.is_empty()).then(|| format!("from a(0): {terms}"));
        let lines = [self.equation()]
            .into_iter()
            .chain(terms)
            .chain([format!("generating function: {function}")]);
        lines.map(|line| wrapped(&line) + "\n").collect()
    }

    fn explain(&self, _: &Run) -> String {
        let Recurrence { states, degree, .. } = self.recurrence;
        paragraphs([
            format!(
                "The strip is crossed slice by slice, and all that matters of the part behind is the state of its \
                 frontier. Between two slices there can be {}, so each slice is one step by the same matrix M.",
                counted(states, "such state")
            ),
            format!(
                "A polynomial P of degree {degree} was guessed, and P(M) was then found to take the empty strip to 0, in \
                 whole numbers. So the counts obey P, and so does the error of any other recurrence. That of this one \
                 is 0 for {degree} lengths in a row, and therefore for all. The algorithm of Berlekamp and Massey \
                 shows that no shorter one fits."
            ),
        ])
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        const DRAWN_TERMS: usize = 25;
        if view == View::Unsolved {
            return Ok(None);
        }
        let chart = histogram(&self.terms(DRAWN_TERMS), "a(n)", "n");
        Ok(Some(Figure::still(chart, self.summary(), Vec::new())))
    }
}
