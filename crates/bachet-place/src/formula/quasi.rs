//! Quasi-polynomials: a polynomial for each remainder of n.

use std::fmt;

use bachet_core::Count;
use bachet_core::exact::{IBig, UBig};
use bachet_core::polynomial::{Polynomial, written};

use crate::Method;

/// The count of so many pieces on n×n. It is displayed as SymPy and PARI read it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formula {
    /// For each remainder of n by the least period.
    #[doc(hidden)]
    pub polynomials: Vec<Polynomial>,
    /// It holds from this n on, and not for the one before.
    pub from: u64,
    /// The method. Any but [`Method::Fit`] is a proof.
    pub method: Method,
}

impl Formula {
    /// The one with this period through the counts for n = `from`, `from` + 1…, of which there are
    /// as many for each remainder.
    pub(super) fn through(from: u64, period: usize, counts: &[UBig], method: Method) -> Self {
        let polynomial = |offset: usize| {
            let values = counts[offset..].iter().step_by(period).cloned().map(IBig::from);
            Polynomial::through(from + offset as u64, period as u64, values.collect())
        };
        let mut polynomials: Vec<Polynomial> = (0..period).map(polynomial).collect();
        polynomials.rotate_right(from as usize % period);
        let repeats = |&least: &usize| {
            (0..period).all(|it| polynomials[it] == polynomials[(it + least) % period])
        };
        let least = (1..period).find(repeats).unwrap_or(period);
        polynomials.truncate(least);
        Self { polynomials, from, method }
    }

    /// Whether it is proved for every n from its first on, and not only fitted.
    pub fn is_proved(&self) -> bool {
        self.method != Method::Fit
    }

    /// Its value, where it holds.
    pub fn at(&self, n: u64) -> Option<Count> {
        self.polynomial(n).at(n).try_into().ok().filter(|_| n >= self.from).map(Count)
    }

    pub(super) fn gives(&self, n: u64, count: &UBig) -> bool {
        let polynomial = self.polynomial(n);
        polynomial.numerator_at(n) == IBig::from(count * &polynomial.denominator)
    }

    fn polynomial(&self, n: u64) -> &Polynomial {
        &self.polynomials[(n % self.polynomials.len() as u64) as usize]
    }

    /// Its polynomial for each remainder of n by the least period.
    pub fn by_remainder(&self) -> Vec<String> {
        self.polynomials.iter().map(fraction).collect()
    }
}

fn fraction(polynomial: &Polynomial) -> String {
    let above = written(polynomial.numerators.iter().enumerate().rev(), "n");
    if polynomial.denominator.is_one() {
        above
    } else {
        format!("({above})/{}", polynomial.denominator)
    }
}

fn difference(one: &Polynomial, other: &Polynomial) -> Polynomial {
    let term = |of: &Polynomial, power: usize, times: &UBig| {
        of.numerators.get(power).map_or(IBig::ZERO, |it| it * IBig::from(times.clone()))
    };
    let powers = 0..one.numerators.len().max(other.numerators.len());
    let terms =
        powers.map(|it| term(one, it, &other.denominator) - term(other, it, &one.denominator));
    Polynomial::new(terms.collect(), &one.denominator * &other.denominator)
}

/// What a remainder r of p adds has the factor `0^((n - r)%p)`, which is 1 for it and else 0.
impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let period = self.polynomials.len();
        f.write_str(&fraction(&self.polynomials[0]))?;
        for (remainder, polynomial) in self.polynomials.iter().enumerate() {
            let more = difference(polynomial, &self.polynomials[0]);
            if !more.numerators.is_empty() {
                let more = if more.denominator.is_one() {
                    format!("({})", fraction(&more))
                } else {
                    fraction(&more)
                };
                write!(f, " + 0^((n - {remainder})%{period})*{more}")?;
            }
        }
        Ok(())
    }
}
