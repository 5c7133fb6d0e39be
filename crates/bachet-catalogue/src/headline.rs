//! The one value that an answer comes to. It keeps its type until it is printed.

use std::fmt::{self, Display};
use std::sync::Arc;

use bachet_core::exact::UBig;
use bachet_core::{Count, Fraction, Integer};
use bachet_library::board::Cell;

use crate::words::write_spaced;

/// Counts take `--mod` and `--bfile`. An empty list prints as `none`.
pub enum Headline {
    /// Nothing beyond the status.
    None,
    Text(String),
    Count(UBig),
    /// A count that is already in decimal, which saves two conversions if it is long.
    Digits(String),
    /// Counts for 0, 1, 2… Each is exact, even where the list was stopped short.
    Sequence(Vec<UBig>),
    Chance(Fraction),
    /// A number that is no count.
    Number(Fraction),
    /// A measure, and its rounded digits.
    Real(f64, String),
    /// Cards, rows or places, as they are printed.
    Numbers(Arc<[u32]>),
    /// The same, where they are few and may be large.
    Wholes(Vec<UBig>),
    /// The same, where they may be below 0.
    Integers(Vec<Integer>),
    Cells(Arc<[Cell]>),
    Words(Vec<String>),
}

/// An answer's headline, as a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// There is only the status, such as `impossible` or `stopped`.
    None,
    /// A notation or a verdict.
    Text(String),
    /// A count, a length or a rank.
    Whole(Count),
    /// A chance.
    Fraction(Fraction),
    /// A measure.
    Real(f64),
    /// Counts, cards or rows.
    Wholes(Vec<Count>),
    /// Coefficients.
    Integers(Vec<Integer>),
    /// Cells or positions.
    Words(Vec<String>),
}

impl Headline {
    /// Its counts, reduced by the modulus.
    pub(crate) fn counts(&self, modulus: Option<u64>) -> Vec<UBig> {
        let reduced = |count: &UBig| modulus.map_or_else(|| count.clone(), |m| (count % m).into());
        match self {
            Self::Count(count) => vec![reduced(count)],
            Self::Digits(digits) => digits.parse().iter().map(reduced).collect(),
            Self::Sequence(counts) => counts.iter().map(reduced).collect(),
            Self::Chance(chance) => {
                modulus.and_then(|m| chance.modulo(m)).map(UBig::from).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn value(&self, modulus: Option<u64>) -> Value {
        let counts = || self.counts(modulus).into_iter().map(Count);
        match self {
            Self::None => Value::None,
            Self::Text(text) => Value::Text(text.clone()),
            Self::Chance(chance) if modulus.is_none() => Value::Fraction(chance.clone()),
            Self::Count(_) | Self::Digits(_) | Self::Chance(_) => {
                counts().next().map_or(Value::None, Value::Whole)
            }
            Self::Sequence(_) => Value::Wholes(counts().collect()),
            Self::Number(whole) if *whole.denominator() == 1 => {
                Value::Whole(whole.numerator().clone())
            }
            Self::Number(fraction) => Value::Fraction(fraction.clone()),
            // No more digits are vouched for than are printed.
            Self::Real(real, digits) => Value::Real(digits.parse().unwrap_or(*real)),
            Self::Numbers(all) => Value::Wholes(all.iter().map(|&it| Count(it.into())).collect()),
            Self::Wholes(all) => Value::Wholes(all.iter().cloned().map(Count).collect()),
            Self::Integers(all) => Value::Integers(all.clone()),
            Self::Cells(cells) => Value::Words(cells.iter().map(Cell::to_string).collect()),
            Self::Words(words) => Value::Words(words.clone()),
        }
    }

    pub(crate) fn write(&self, f: &mut fmt::Formatter<'_>, modulus: Option<u64>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Text(text) | Self::Real(_, text) => f.write_str(text),
            Self::Digits(digits) if modulus.is_none() => f.write_str(digits),
            Self::Chance(chance) if modulus.is_none() => chance.fmt(f),
            Self::Count(_) | Self::Digits(_) | Self::Sequence(_) | Self::Chance(_) => {
                write_spaced(f, &self.counts(modulus))
            }
            Self::Number(number) => number.fmt(f),
            Self::Numbers(numbers) => write_list(f, numbers),
            Self::Wholes(numbers) => write_list(f, numbers),
            Self::Integers(numbers) => write_list(f, numbers),
            Self::Cells(cells) => write_list(f, cells),
            Self::Words(words) => write_list(f, words),
        }
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, items: &[impl Display]) -> fmt::Result {
    if items.is_empty() { f.write_str("none") } else { write_spaced(f, items) }
}
