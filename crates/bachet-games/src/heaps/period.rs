//! Proves a period: if enough of the last values have come before, they go on in the same way.
//!
//! Where no move splits, "enough" is the most that a move takes, t. Otherwise it is Guy and Smith's
//! test: G(n + p) = G(n) for n₀ ≤ n < 2n₀ + p + t, with n₀ ≥ 1, which covers the last half of the
//! table. The nearest earlier copy gives the least period. A rolling hash finds it in linear time.

use super::Heaps;
use crate::numbers::at_most;

/// Stands for an amount that no table can reach.
const BEYOND: usize = usize::MAX / 4;

/// A least preperiod and period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub start: usize,
    pub length: usize,
}

impl Heaps {
    /// The most that a move takes, or else a number past any table.
    pub fn most_taken(&self) -> usize {
        match self {
            Self::Amounts(amounts) => amounts.most_taken(),
            Self::Octal(code) => code.most_taken(),
            Self::Span(span) => at_most(&span.most, BEYOND).unwrap_or(BEYOND),
            Self::Nim | Self::Far(_) => BEYOND,
        }
    }
}

pub(crate) fn find(rules: &Heaps, values: &[u16]) -> Option<Cycle> {
    let enough = match rules {
        // The halves of an even heap are no option, and to get round them takes one more period.
        Heaps::Octal(code) if code.is_unequal => (2 * values.len()).div_ceil(3),
        _ if rules.splits() => (values.len() + rules.most_taken()).div_ceil(2),
        _ => rules.most_taken().max(1),
    };
    by_window(values, enough)
}

/// The period, if the last values have come before, and so many are `enough` to decide the next.
pub(crate) fn by_window(values: &[u16], enough: usize) -> Option<Cycle> {
    // Heap 0 is unlike any other, since it is no heap.
    let length = nearest_copy(values.get(1..)?, enough)?;
    let last_break = values.iter().zip(&values[length..]).rposition(|(a, b)| a != b);
    Some(Cycle { start: last_break.map_or(0, |heap| heap + 1), length })
}

/// How far back the last `count` values come again.
fn nearest_copy(values: &[u16], count: usize) -> Option<usize> {
    const FEW: usize = 32;
    const BASE: u64 = 0x9e37_79b9_7f4a_7c15;
    let (before, tail) = values.split_at(values.len().checked_sub(count)?);
    // Far from any period, even a few values have not come before, and that is quickly seen.
    let few = &tail[..count.min(FEW)];
    values.windows(few.len()).take(before.len()).find(|it| it[0] == few[0] && *it == few)?;
    let prepend = |hash: u64, value: &u16| hash.wrapping_mul(BASE).wrapping_add((*value).into());
    let wanted = tail.iter().rfold(0, prepend);
    let top = BASE.wrapping_pow(count as u32);
    let mut hash = wanted;
    let start = (0..before.len()).rev().find(|&start| {
        let dropped = top.wrapping_mul(values[start + count].into());
        hash = prepend(hash, &values[start]).wrapping_sub(dropped);
        hash == wanted && values[start..][..count] == *tail
    })?;
    Some(before.len() - start)
}
