//! Octal codes. Digit t says what taking t counters may leave: 1 nothing, 2 a heap, 4 two heaps.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use bachet_core::{Error, excerpt, past_limit, refuse};

use crate::Play;
use crate::numbers::joined;

pub(super) const MOST_DIGITS: usize = 200;

pub(super) const LEAVES_NONE: u8 = 1;
pub(super) const LEAVES_ONE: u8 = 2;
pub(super) const LEAVES_TWO: u8 = 4;

/// An octal game, or Grundy's game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// From the digit before the point, with no zeros at the end.
    pub digits: Arc<[u8]>,
    /// Whether two heaps that are left must differ.
    pub is_unequal: bool,
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let shown = excerpt(text);
        let Some((whole, part)) = text.split_once(['.', '·']) else {
            refuse!(
                "`{shown}` has no point: an octal code is written as 0.137, and amounts as take:2,5,7"
            );
        };
        if let Some(bad) = whole.chars().chain(part.chars()).find(|digit| !digit.is_digit(8)) {
            refuse!("the octal code {shown} holds `{}`: use 0 to 7", excerpt(&bad.to_string()));
        }
        let first = match whole {
            "" if part.is_empty() => refuse!("the octal code has no digits: write one as 0.137"),
            "" | "0" => 0,
            "4" => LEAVES_TWO,
            _ => refuse!(
                "the octal code {shown} must start with 0. or 4.: a move that takes nothing can \
                 only split a heap"
            ),
        };
        let part = part.trim_end_matches('0');
        if part.len() > MOST_DIGITS {
            past_limit!("the octal code {shown} is past the limit of {MOST_DIGITS} digits");
        }
        let digits = [first].into_iter().chain(part.bytes().map(|digit| digit - b'0')).collect();
        Ok(Self { digits, is_unequal: false })
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part: String = self.digits[1..].iter().map(u8::to_string).collect();
        if self.is_unequal {
            f.write_str("grundy")
        } else {
            write!(f, "{}.{part:0<1}", self.digits[0])
        }
    }
}

impl Code {
    pub(crate) fn grundy() -> Self {
        Self { digits: [LEAVES_TWO].into(), is_unequal: true }
    }

    /// The most that a move takes.
    pub fn most_taken(&self) -> usize {
        self.digits.len() - 1
    }

    /// The amounts whose digits have this bit.
    pub(super) fn takes(&self, leaving: u8) -> impl Iterator<Item = usize> + Clone {
        (0..self.digits.len()).filter(move |&taken| self.digits[taken] & leaving != 0)
    }

    pub(super) fn splits(&self) -> bool {
        self.takes(LEAVES_TWO).next().is_some()
    }

    /// The amounts, if this is a subtraction game.
    pub(super) fn amounts(&self) -> Option<String> {
        let is_plain = self.digits.iter().all(|&digit| digit == 0 || digit == 3);
        (is_plain && self.most_taken() > 0).then(|| joined(self.takes(LEAVES_ONE)))
    }

    /// The most that the smaller of two heaps may hold, out of `total`.
    pub(super) fn half(&self, total: usize) -> usize {
        total.saturating_sub(self.is_unequal.into()) / 2
    }

    /// What the moves that do not split leave of a heap.
    pub(super) fn remainders(&self, heap: usize) -> impl Iterator<Item = usize> {
        let allows = move |&taken: &usize| {
            self.digits[taken] & if taken == heap { LEAVES_NONE } else { LEAVES_ONE } != 0
        };
        (1..=self.most_taken().min(heap)).filter(allows).map(move |taken| heap - taken)
    }

    /// The heaps that each move leaves, the smaller first, with 0 for none.
    pub fn options(&self, heap: usize) -> impl Iterator<Item = [usize; 2]> {
        let totals = self.takes(LEAVES_TWO).filter_map(move |taken| heap.checked_sub(taken));
        let splits = totals.flat_map(|total| (1..=self.half(total)).map(move |a| [a, total - a]));
        self.remainders(heap).map(|left| [0, left]).chain(splits)
    }

    /// The value of the next heap, in a game that never splits.
    pub(super) fn next_value(&self, values: &[u16], play: Play, seen: &mut Vec<bool>) -> usize {
        seen.clear();
        for value in self.remainders(values.len()).map(|left| usize::from(values[left])) {
            seen.resize(seen.len().max(value + 1), false);
            seen[value] = true;
        }
        match seen.len() {
            0 => play.end_value().into(),
            _ => seen.iter().take_while(|&&seen| seen).count(),
        }
    }
}
