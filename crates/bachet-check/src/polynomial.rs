//! Polynomials with whole coefficients, the constant first, as answers write them.

use dashu_int::IBig;
use dashu_int::ops::{RemEuclid, UnsignedAbs};

use crate::decimal::Decimal;
use crate::fields::Fields;
use crate::finding::{Exit, fail};

/// A list of integers in strings.
pub fn read(object: Fields, field: &str) -> Result<Vec<IBig>, Exit> {
    let integer = |text: &str| match text.strip_prefix('-') {
        Some(size) => Decimal::new(size).map(|it| -IBig::from(it.big())),
        None => Decimal::new(text).map(|it| it.big().into()),
    };
    match object.get::<Vec<&str>>(field)?.into_iter().map(integer).collect() {
        Some(integers) => Ok(integers),
        None => fail!("{} must be a list of integers in strings", object.path(field)),
    }
}

pub fn residue(number: &IBig, modulus: u64) -> u64 {
    number.rem_euclid(IBig::from(modulus)).try_into().expect("it is below the modulus")
}

/// `n^2 - 3*n + 2`
pub fn written<'a>(terms: impl Iterator<Item = (usize, &'a IBig)>, variable: &str) -> String {
    let term = |(power, coefficient): (usize, &IBig)| {
        let size = coefficient.unsigned_abs();
        let factors = [
            (power == 0 || !size.is_one()).then(|| size.to_string()),
            (power > 0)
                .then(|| if power > 1 { format!("{variable}^{power}") } else { variable.into() }),
        ];
        let sign = if *coefficient < IBig::ZERO { '-' } else { '+' };
        format!(" {sign} {}", Vec::from_iter(factors.into_iter().flatten()).join("*"))
    };
    let sum: String = terms.filter(|term| !term.1.is_zero()).map(term).collect();
    match sum.split_at_checked(3) {
        Some((" - ", rest)) => format!("-{rest}"),
        Some((_, rest)) => rest.into(),
        None => "0".into(),
    }
}
