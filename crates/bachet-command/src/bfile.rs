//! `--bfile`: numbers the terms. A b-file has no gaps, and a term never gets another's n.

use std::fmt::{Display, Write as _};

use bachet_core::exact::IBig;
use bachet_core::{Error, refuse};
use serde_json::Value;

use bachet_catalogue::{Answer, Headline};

/// The input fields that say how large a question is. The first that it has is its n.
const SIZES: [&str; 11] = [
    "position", "n", "discs", "rings", "cards", "coins", "piles", "plies", "ranks", "board", "size",
];

pub(super) struct Numbering {
    /// With `--offset`, the terms are numbered in turn whatever their questions.
    is_given: bool,
    /// The n of the next term, once it is settled.
    next: Option<IBig>,
    /// The number of the last row, if the terms are the rows of a triangle and it had one.
    last_row: Option<IBig>,
    is_triangle: bool,
}

/// The number that a question has: how many things, or the side of a square or a cube.
fn number_in(input: &Value) -> Option<IBig> {
    match SIZES.iter().map(|&name| &input[name]).find(|field| !field.is_null())? {
        Value::String(text) => {
            let mut sides = text.split('x');
            let first = sides.next()?;
            // A board of SOS, or a bar of Chomp, is a position and no size.
            let is_size = input["position"].is_null();
            let is_number = first.bytes().all(|byte| byte.is_ascii_digit());
            (is_number && sides.all(|side| is_size && side == first)).then(|| first.parse().ok())?
        }
        number => number.as_u64().map(IBig::from),
    }
}

impl Numbering {
    pub fn new(offset: Option<i64>) -> Self {
        let next = offset.map(IBig::from);
        Self { is_given: offset.is_some(), next, last_row: None, is_triangle: false }
    }

    /// Settles where an answer's terms go, or refuses them.
    pub fn place(&mut self, answer: &Answer) -> Result<(), Error> {
        if self.is_given {
            return Ok(());
        }
        let number = answer
            .range_values
            .first()
            .map(|&value| IBig::from(value))
            .or_else(|| number_in(&answer.input));
        let is_row = matches!(answer.reply.headline, Headline::Sequence(_));
        let due = match &self.next {
            None if is_row => None,
            _ if is_row && self.is_triangle => self.last_row.as_ref().map(|row| row + 1),
            _ if is_row || self.is_triangle => refuse!("rows and single counts are mixed"),
            _ if number.is_none() => refuse!("its question has no one number to serve as n"),
            next => next.clone(),
        };
        if let Some((due, number)) = due.zip(number.as_ref()).filter(|(due, it)| due != *it) {
            refuse!("its n is {number}, where {due} is due");
        }
        if is_row {
            self.is_triangle = true;
            self.last_row = number;
        } else {
            self.next = number;
        }
        Ok(())
    }

    /// The lines of the terms that come next.
    pub fn lines(&mut self, terms: impl IntoIterator<Item = impl Display>) -> String {
        let next = self.next.get_or_insert_default();
        let mut text = String::new();
        for term in terms {
            let _ = writeln!(text, "{next} {term}");
            *next += 1;
        }
        text
    }
}
