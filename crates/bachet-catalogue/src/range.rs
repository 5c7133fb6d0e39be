//! Integers written as inclusive ranges, anywhere in the arguments: `4..12`, `10..40:2`, `2..6x2..6`.

use bachet_core::{Error, excerpt, past_limit, refuse};
use bachet_library::board::Extent;

const MOST_VALUES: u64 = 1_000_000_000;

#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub first: u64,
    pub step: u64,
    /// How many values it has.
    pub length: u64,
}

impl Range {
    pub fn at(self, place: u64) -> u64 {
        self.first + place * self.step
    }

    pub fn last(self) -> u64 {
        self.at(self.length - 1)
    }
}

/// The values of a question's one range that are still to be answered.
#[derive(Clone, Copy)]
pub struct Rest {
    pub(crate) range: Range,
    pub(crate) next: u64,
    /// Whether the range is the whole of its text.
    pub(crate) is_bare: bool,
}

impl Rest {
    pub(crate) fn values(self) -> impl Iterator<Item = u64> {
        ((self.next - self.range.first) / self.range.step..self.range.length)
            .map(move |it| self.range.at(it))
    }

    /// The board for each value, if the range is the length of these first and last boards.
    pub(crate) fn boards(self, [first, last]: [Extent; 2]) -> Option<impl Fn(u64) -> Extent> {
        let axis = first.axis_towards(&last)?;
        let is_length =
            [first, last].map(|it| it.sides()[axis]) == [self.range.first, self.range.last()];
        is_length.then_some(move |length| first.with_side(axis, length))
    }

    /// The values, if they are a bare number's and follow each other.
    pub(crate) fn numbers_in_turn(self) -> Option<std::ops::RangeInclusive<u64>> {
        (self.is_bare && self.range.step == 1).then(|| self.next..=self.range.last())
    }
}

/// The ranges of a question, from left to right, and the texts that hold them, each with its key.
pub(crate) struct Ranges<K> {
    pub all: Vec<Range>,
    /// What stands before, between and after a text's ranges.
    texts: Vec<(K, Vec<String>)>,
}

impl<K> Ranges<K> {
    pub fn among<'a>(texts: impl Iterator<Item = (K, &'a str)>) -> Result<Self, Error> {
        let mut ranges = Self { all: Vec::new(), texts: Vec::new() };
        for (key, text) in texts {
            let mut gaps = Vec::new();
            let mut from = 0;
            while let Some((start, range, end)) = next_range(text, from)? {
                gaps.push(text[from..start].to_owned());
                ranges.all.push(range);
                from = end;
            }
            if !gaps.is_empty() {
                gaps.push(text[from..].to_owned());
                ranges.texts.push((key, gaps));
            }
        }
        if ranges.all.iter().map(|range| range.length).fold(1, u64::saturating_mul) > MOST_VALUES {
            past_limit!("the ranges together are past the limit of {MOST_VALUES} values");
        }
        Ok(ranges)
    }

    /// Whether there is one range, which is the whole of its text.
    pub fn is_bare(&self) -> bool {
        self.all.len() == 1 && self.texts[0].1.iter().all(String::is_empty)
    }

    pub fn firsts(&self) -> Vec<u64> {
        self.all.iter().map(|range| range.first).collect()
    }

    /// Each text, with these values in place of the ranges.
    pub fn texts_with(&self, values: &[u64]) -> impl Iterator<Item = (&K, String)> {
        let mut values = values.iter();
        self.texts.iter().map(move |(key, gaps)| {
            let rest =
                gaps[1..].iter().zip(values.by_ref()).map(|(gap, value)| format!("{value}{gap}"));
            (key, gaps[0].clone() + &rest.collect::<String>())
        })
    }
}

/// Every combination of values, the last range changing fastest.
pub(crate) fn combinations(ranges: Vec<Range>) -> impl Iterator<Item = Vec<u64>> {
    (0..ranges.iter().map(|range| range.length).product()).map(move |mut number: u64| {
        let mut values = vec![0; ranges.len()];
        for (value, range) in values.iter_mut().zip(&ranges).rev() {
            *value = range.at(number % range.length);
            number /= range.length;
        }
        values
    })
}

/// The pairs of values by antidiagonals, with the first rising along each, until one is missing.
pub(crate) fn antidiagonals([rows, columns]: [Range; 2]) -> impl Iterator<Item = Vec<u64>> {
    let places = (0..).flat_map(|sum| (0..=sum).map(move |row| [row, sum - row]));
    let places =
        places.take_while(move |&[row, column]| row < rows.length && column < columns.length);
    places.map(move |[row, column]| vec![rows.at(row), columns.at(column)])
}

/// The first range at or after a place in a text, between its start and its end.
fn next_range(text: &str, from: usize) -> Result<Option<(usize, Range, usize)>, Error> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let past_digits = |at: usize| text.len() - text[at..].trim_start_matches(is_digit).len();
    let between_digits =
        |&at: &usize| text[..at].ends_with(is_digit) && text[at + 2..].starts_with(is_digit);
    let Some(dots) = text[from..].match_indices("..").map(|(at, _)| from + at).find(between_digits)
    else {
        return Ok(None);
    };
    let start = text[..dots].trim_end_matches(is_digit).len();
    if start < from {
        refuse!("`{}` runs two ranges together", excerpt(text));
    }
    let last_end = past_digits(dots + 2);
    let has_step =
        text[last_end..].strip_prefix(':').is_some_and(|rest| rest.starts_with(is_digit))
            && !ends_in_column(&text[..start]);
    let end = if has_step { past_digits(last_end + 1) } else { last_end };
    let after = &text[end..];
    let is_exponent = after.strip_prefix(['e', 'E']).is_some_and(|rest| rest.starts_with(is_digit));
    if is_exponent || after.starts_with('^') || after.starts_with("**") {
        refuse!(
            "the range in `{}` may end at a power, or be raised to it: write its ends in digits",
            excerpt(text)
        );
    }
    let step = if has_step { &text[last_end + 1..end] } else { "1" };
    match [&text[start..dots], &text[dots + 2..last_end], step].map(|it| it.parse::<u64>().ok()) {
        [Some(first), Some(last), _] if first > last => {
            refuse!("the range {first}..{last} is empty: write {last}..{first}")
        }
        [_, _, Some(0)] => refuse!("the step in `{}` must be 1 or more", excerpt(text)),
        [Some(first), Some(last), Some(step)] if (last - first) / step < MOST_VALUES => {
            Ok(Some((start, Range { first, step, length: (last - first) / step + 1 }, end)))
        }
        _ => past_limit!(
            "the range {} is past the limit of {MOST_VALUES} values",
            excerpt(&text[start..end])
        ),
    }
}

/// After a cell's row, as in `a1..3:2`, a colon brings its level.
fn ends_in_column(text: &str) -> bool {
    let before = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    before.len() < text.len() && !before.ends_with(|letter: char| letter.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expand(texts: &[&str]) -> Result<Vec<String>, Error> {
        let ranges = Ranges::among(texts.iter().copied().enumerate())?;
        let joined = |values: Vec<u64>| {
            ranges.texts_with(&values).map(|it| it.1).collect::<Vec<_>>().join(" ")
        };
        Ok(combinations(ranges.all.clone()).map(joined).collect())
    }

    #[test]
    fn integers_may_be_ranges() {
        assert_eq!(expand(&["a", "6x9..10x2"]).unwrap(), ["6x9x2", "6x10x2"]);
        assert_eq!(expand(&["2^3..4"]).unwrap(), ["2^3", "2^4"]);
        assert_eq!(expand(&["3x10..15:2"]).unwrap(), ["3x10", "3x12", "3x14"]);
        assert_eq!(expand(&["a1..2:3"]).unwrap(), ["a1:3", "a2:3"]);
        assert_eq!(expand(&["1..2x3..7:4"]).unwrap(), ["1x3", "1x7", "2x3", "2x7"]);
        assert_eq!(expand(&["1..2", "k", "3..3"]).unwrap(), ["1 3", "2 3"]);
        assert_eq!(expand(&["../1", "1 .. 2", "S../.O."]).unwrap(), [""]);
        for bad in [
            "1..10^3",
            "0..1e6",
            "9..4",
            "1..2..3",
            "1..9:0",
            "0..99999999999999999999",
            "1..99999x1..99999",
        ] {
            assert!(expand(&[bad]).is_err(), "{bad}");
        }
    }

    #[test]
    fn antidiagonals_end_before_a_gap() {
        let [rows, columns] = [2, 3].map(|length| Range { first: 1, step: 1, length });
        let pairs: Vec<Vec<u64>> = antidiagonals([rows, columns]).collect();
        assert_eq!(pairs, [[1, 1], [1, 2], [2, 1], [1, 3], [2, 2]]);
    }
}
