//! Polynomials with fractions for coefficients: through given values, and as algebra systems read them.

use crate::exact::{Gcd, IBig, UBig, factorial};

/// Whole coefficients over one denominator, in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial {
    /// The constant first, and no 0 at the end.
    pub numerators: Vec<IBig>,
    /// From 1 up.
    pub denominator: UBig,
}

impl Polynomial {
    /// Brings them to lowest terms.
    pub fn new(mut numerators: Vec<IBig>, denominator: UBig) -> Self {
        while numerators.pop_if(|last| last.is_zero()).is_some() {}
        let common =
            numerators.iter().fold(denominator.clone(), |common, it| IBig::from(common).gcd(it));
        numerators.iter_mut().for_each(|it| *it /= IBig::from(common.clone()));
        Self { numerators, denominator: denominator / common }
    }

    /// The one of least degree with these values at `first`, `first + step`…, by Newton's forward
    /// differences.
    pub fn through(first: u64, step: u64, mut values: Vec<IBig>) -> Self {
        let terms = values.len();
        let denominator = factorial(terms as u64) * UBig::from(step).pow(terms);
        let mut sum = vec![IBig::ZERO; terms];
        let mut basis = vec![IBig::from(denominator.clone())];
        for order in 0..terms as u64 {
            sum.iter_mut().zip(&basis).for_each(|(sum, term)| *sum += term * &values[0]);
            values = values.array_windows().map(|[low, high]| high - low).collect();
            let mut next = vec![IBig::ZERO; basis.len() + 1];
            for (power, term) in basis.iter().enumerate() {
                let term = term / ((order + 1) * step);
                next[power] -= &term * (first + order * step);
                next[power + 1] += term;
            }
            basis = next;
        }
        Self::new(sum, denominator)
    }

    /// Its value, where that is whole.
    pub fn at(&self, point: u64) -> IBig {
        self.numerator_at(point) / IBig::from(self.denominator.clone())
    }

    /// Its value times its denominator.
    pub fn numerator_at(&self, point: u64) -> IBig {
        self.numerators.iter().rev().fold(IBig::ZERO, |sum, it| sum * point + it)
    }
}

/// A sum of powers in the order given, as in `n^2 - 3*n + 2`. SymPy and PARI both read it.
pub fn written<'a>(terms: impl Iterator<Item = (usize, &'a IBig)>, variable: &str) -> String {
    let mut text = String::new();
    for (power, coefficient) in terms.filter(|term| !term.1.is_zero()) {
        let (sign, size) = coefficient.clone().into_parts();
        text += match (text.is_empty(), sign == IBig::NEG_ONE.sign()) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        let factor = if size.is_one() { String::new() } else { format!("{size}*") };
        text += &match power {
            0 => size.to_string(),
            1 => format!("{factor}{variable}"),
            _ => format!("{factor}{variable}^{power}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn triangular_numbers_from_every_third() {
        let values = [4, 7, 10, 13].map(|n| IBig::from(n * (n - 1) / 2));
        let fitted = Polynomial::through(4, 3, values.into());
        assert_eq!(written(fitted.numerators.iter().enumerate().rev(), "n"), "n^2 - n");
        assert_eq!((fitted.denominator.clone(), fitted.at(101)), (2u8.into(), 5050.into()));
        assert_eq!(
            written([(0, &IBig::from(-1)), (3, &12.into())].into_iter(), "x"),
            "-1 + 12*x^3"
        );
    }
}
