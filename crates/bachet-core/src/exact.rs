//! Whole numbers and fractions of any size.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

pub use dashu_int::ops::{BitTest, Gcd};
pub use dashu_int::{IBig, UBig};

use crate::modular::Modulus;
use crate::read::number;
use crate::{Error, Job, Stop};

/// A whole number of any size. It parses from digits, or from a power such as `2^64-1`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(#[doc(hidden)] pub UBig);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }

    /// The remainder on division by `modulus`, unless that is 0.
    pub fn modulo(&self, modulus: u64) -> Option<u64> {
        (modulus != 0).then(|| &self.0 % modulus)
    }
}

impl From<u64> for Count {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, number: &u64) -> bool {
        self.0 == UBig::from(*number)
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // Digits that are written out have no limit. A power has one, since it is short to write.
        const MOST_DIGITS_OF_POWER: usize = 1_000_000;
        let unsigned = text.strip_prefix('+').unwrap_or(text);
        number::whole(unsigned, MOST_DIGITS_OF_POWER.max(text.len())).map(Self)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A whole number of any size, which may be below 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Integer(#[doc(hidden)] pub IBig);

impl Integer {
    /// The number, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        i128::try_from(&self.0).ok()
    }
}

impl PartialEq<i64> for Integer {
    fn eq(&self, number: &i64) -> bool {
        self.0 == IBig::from(*number)
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A fraction from 0 up, in lowest terms. It prints as `a/b`, or as `a` if it is whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: Count,
    denominator: Count,
}

impl Fraction {
    /// The denominator must not be 0.
    #[doc(hidden)]
    pub fn new(numerator: impl Into<UBig>, denominator: impl Into<UBig>) -> Self {
        let numerator = numerator.into();
        let denominator = denominator.into();
        let common = (&numerator).gcd(&denominator);
        Self { numerator: Count(numerator / &common), denominator: Count(denominator / common) }
    }

    /// The number above the line.
    pub fn numerator(&self) -> &Count {
        &self.numerator
    }

    /// The number below the line.
    pub fn denominator(&self) -> &Count {
        &self.denominator
    }

    /// The value, rounded.
    pub fn to_f64(&self) -> f64 {
        let [above, below] = [&self.numerator.0, &self.denominator.0].map(|number| {
            let dropped = number.bit_len().saturating_sub(64);
            ((number >> dropped).to_f64().value(), dropped as f64)
        });
        above.0 / below.0 * (above.1 - below.1).exp2()
    }

    /// p·q⁻¹ modulo `modulus`, unless q has no inverse there.
    pub fn modulo(&self, modulus: u64) -> Option<u64> {
        let residues = Modulus::new(modulus).ok()?;
        residues.divide(&self.numerator.0 % modulus, &self.denominator.0 % modulus)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.denominator == 1 {
            self.numerator.fmt(f)
        } else {
            f.pad(&format!("{}/{}", self.numerator, self.denominator))
        }
    }
}

/// About the bytes that arithmetic on numbers of so many bits takes: with the transforms of a
/// product, or the digits and the powers of ten of a conversion.
pub fn working_bytes(bits: usize) -> usize {
    bits.saturating_mul(2)
}

/// A number's digits, within the job's budgets. Millions of them take seconds.
pub fn decimal(number: &UBig, job: &Job) -> Result<String, Stop> {
    job.in_bulk(working_bytes(number.bit_len()), number, |number, _| number.to_string())
}

/// An exponent in raised digits.
pub fn superscript(power: usize) -> String {
    let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'));
    power.to_string().bytes().filter_map(raised).collect()
}

/// The ways to choose `chosen` of `among` things.
pub fn binomial(among: u64, chosen: u64) -> UBig {
    if chosen > among {
        return UBig::ZERO;
    }
    let chosen = chosen.min(among - chosen);
    falling_factorial(among, chosen) / factorial(chosen)
}

/// 1·2·…·n.
pub fn factorial(n: u64) -> UBig {
    falling_factorial(n, n)
}

/// The product of the `count` numbers from `top` down.
pub fn falling_factorial(top: u64, count: u64) -> UBig {
    product_tree(0..count, &|below| top - below)
}

/// The product of many words.
pub fn product(factors: &[u64]) -> UBig {
    product_tree(0..factors.len() as u64, &|at| factors[at as usize])
}

/// Multiplies in halves, so that factors are alike in size.
fn product_tree(range: Range<u64>, factor: &impl Fn(u64) -> u64) -> UBig {
    const LEAF: u64 = 16;
    if range.end - range.start <= LEAF {
        return range.map(|at| UBig::from(factor(at))).product();
    }
    let middle = range.start.midpoint(range.end);
    product_tree(range.start..middle, factor) * product_tree(middle..range.end, factor)
}

/// The least common multiple of two numbers from 1 up.
pub fn lcm(a: &UBig, b: &UBig) -> UBig {
    a * (b / a.gcd(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_are_in_lowest_terms() {
        let chance = Fraction::new(364u32, 64u32 * 63);
        assert_eq!(chance.to_string(), "13/144");
        assert_eq!([7, 6, 1].map(|modulus| chance.modulo(modulus)), [Some(5), None, Some(0)]);
        assert_eq!(Fraction::new(0u8, 9u8).to_string(), "0");
        let tiny = Fraction::new(factorial(300) + 1u8, factorial(302));
        assert!((tiny.to_f64() * 301.0 * 302.0 - 1.0).abs() < 1e-12);
    }

    #[test]
    fn a_count_reads_as_any_number_does() {
        for text in ["1000", "+1000", "001_000_", "1,000", "10^3", "2^10-24"] {
            assert_eq!(text.parse(), Ok(Count::from(1000)), "{text}");
        }
        for text in ["", "+", "_", "++1", "-1", "9^9999999"] {
            assert!(text.parse::<Count>().is_err(), "{text}");
        }
    }

    #[test]
    fn binomials() {
        assert_eq!(binomial(64, 8), UBig::from(4_426_165_368u64));
        assert_eq!([binomial(3, 4), binomial(0, 0)], [UBig::ZERO, UBig::ONE]);
    }
}
