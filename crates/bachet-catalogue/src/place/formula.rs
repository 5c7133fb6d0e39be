//! `place formula`

use bachet_core::exact::IBig;
use bachet_library::board::Piece;
use bachet_library::place::{self, Method};

use super::whole::{CLUSTERS, LEAPERS, RIDERS};
use crate::board::{Surface, pieces};
use crate::chart::histogram;
use crate::prelude::*;

/// Derive the ways to place K pieces on n by n, none attacking another, as a formula in n
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Formula {
    /// A piece, as for `place most`
    piece: String,

    /// How many pieces. Of one that rides, but for rooks and bishops, there may be 4
    #[arg(value_name = "K")]
    number: usize,

    /// For leapers: join the edges into a cylinder or a torus
    #[arg(long, ignore_case = true, value_name = "SURFACE")]
    #[serde(default)]
    glue: Option<Surface>,
}

/// A polynomial in n for each remainder of n by a period
#[derive(Serialize, JsonSchema)]
pub(crate) struct Derived {
    /// It holds from this n on
    from: u64,
    /// The least period
    period: usize,
    /// For the remainders 0, 1, 2…
    polynomials: Vec<Polynomial>,
}

#[derive(Serialize, JsonSchema)]
struct Polynomial {
    /// As SymPy and PARI read it
    text: String,
    /// The coefficients over the denominator, the constant first
    numerators: Vec<Printed<IBig>>,
    denominator: Printed<UBig>,
}

impl Question for Formula {
    type Evidence = (Derived,);

    const ASK: &'static str = "place formula";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("knight 3", "a polynomial, from n = 4 on"),
        ("queen 3 --value", "as SymPy and PARI read it"),
        ("king 2 --glue torus --explain", "on a torus"),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str =
        "--timeout SECONDS or Ctrl-C stops it; fewer pieces are far quicker";

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let piece: Piece = self.piece.parse()?;
        inquiry.restate(&Self { piece: piece.to_string(), ..*self });
        let job = inquiry.job();
        let glue = Surface::glue(self.glue);
        let formula = place::formula(&piece, self.number, glue, &job)?.or_error()?;
        let texts = formula.by_remainder().into_iter();
        let polynomials = texts.zip(&formula.polynomials).map(|(text, polynomial)| Polynomial {
            text,
            numerators: polynomial.numerators.iter().cloned().map(Printed).collect(),
            denominator: Printed(polynomial.denominator.clone()),
        });
        let evidence = Derived {
            from: formula.from,
            period: formula.polynomials.len(),
            polynomials: polynomials.collect(),
        };
        let status = if formula.is_proved() { Status::Proved } else { Status::Found };
        let headline = Headline::Text(formula.to_string());
        let method = formula.method;
        let things = format!(
            "{} on the nxn {}, none attacking another",
            pieces(self.number, &piece),
            glue.noun()
        );
        inquiry.conclude(
            Reply::new(status, headline, evidence, Derivation { formula, things }).by(method, &job),
        )
    }
}

struct Derivation {
    formula: place::Formula,
    things: String,
}

impl Story for Derivation {
    fn summary(&self) -> String {
        let kind = match self.formula.polynomials.len() {
            1 => "a polynomial".into(),
            period => format!("a quasi-polynomial of period {period}"),
        };
        let sure = if self.formula.is_proved() { "proved" } else { "fitted, and not proved" };
        format!("{kind} from n = {} on, for {}, {sure}", self.formula.from, self.things)
    }

    fn details(&self) -> String {
        const MOST_SHOWN: usize = 12;
        let texts = self.formula.by_remainder();
        let period = texts.len();
        let line = |(remainder, text): (usize, String)| match period {
            1 => wrapped(&text),
            _ => format!("if n mod {period} = {remainder}:\n{}", wrapped(&format!("  {text}"))),
        };
        abridged(texts.into_iter().enumerate().map(line), MOST_SHOWN, "\n") + "\n"
    }

    fn explain(&self, _: &Run) -> String {
        paragraphs([match self.formula.method {
            Method::Clusters => format!("{CLUSTERS} {LEAPERS} Smaller boards were then counted, until one disagreed."),
            Method::QuasiPolynomial => RIDERS.into(),
            _ => "The theorem on periods is for pieces that attack whole lines and nothing else. So this formula was \
                  fitted to the counts of some boards, and gives those of the smaller ones from its first n on. \
                  That is no proof."
                .into(),
        }])
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        const DRAWN_TERMS: u64 = 16;
        let formula = &self.formula;
        let counts: Vec<UBig> =
            (0..formula.from + DRAWN_TERMS).map(|n| formula.at(n).unwrap_or_default().0).collect();
        let notes =
            (formula.from > 0).then(|| format!("Boards below n = {} are left out.", formula.from));
        let figure = || {
            Figure::still(
                histogram(&counts, "placements", "n"),
                self.summary(),
                notes.into_iter().collect(),
            )
        };
        Ok((view != View::Unsolved).then(figure))
    }
}
