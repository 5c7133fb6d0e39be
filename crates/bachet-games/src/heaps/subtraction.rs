//! Subtraction games: take an amount from a finite set.
//!
//! Idea: the options of a heap are windows on the earlier values, one for each run of amounts. From
//! one heap to the next, each window gains a value and loses one.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use bachet_core::exact::UBig;
use bachet_core::read::list::summands;
use bachet_core::{Error, excerpt, past_limit, refuse};

use super::{Far, Heaps, Span};
use crate::numbers::{at_most, joined, number};

/// The most that a table reaches back.
const MOST_TAKEN: usize = 10_000_000;
/// A set with a larger amount may have so many over `MOST_SMALL`, and none over `MOST_HUGE`.
const MOST_HUGE_AMOUNTS: usize = 64;
const MOST_SMALL: u64 = 4_096;
const MOST_HUGE: u64 = 10u64.pow(18);

/// Runs of amounts, in order and apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amounts(Arc<[RangeInclusive<usize>]>);

/// Reads amounts and runs of them, as in `2,5-7`.
fn spans(text: &str) -> Result<Vec<Span>, Error> {
    let mut spans = Vec::new();
    for item in summands(&text.replace('–', "-").replace(" - ", "-"))? {
        let ends = item.split_once('-').filter(|(least, _)| !least.is_empty());
        // `2^10-1` is one amount, since as a run it would go backwards.
        let ends = ends.filter(|_| number(item).is_err());
        let (least, most) = ends.unwrap_or((item, item));
        let amount = |text| number(text).map_err(|error| error.at("the amounts of take"));
        let span = Span { least: amount(least)?, most: amount(most)? };
        if span.least.is_zero() {
            refuse!("take allows 0, and a game in which a player may pass never ends: start at 1");
        } else if span.least > span.most {
            refuse!("the amounts {} run backwards: write the smaller first", excerpt(item));
        }
        spans.push(span);
    }
    spans.sort_by(|a, b| a.least.cmp(&b.least));
    spans.dedup_by(|next, kept| {
        let touches = next.least <= &kept.most + 1u8;
        if touches && next.most > kept.most {
            kept.most = next.most.clone();
        }
        touches
    });
    if spans.is_empty() {
        refuse!(
            "take needs its amounts, as in take:1-3 or take:2,5,7, or take:1,2/1,3 for two players"
        );
    }
    Ok(spans)
}

fn tabled(spans: &[Span]) -> Option<Amounts> {
    let run =
        |span: &Span| Some(at_most(&span.least, MOST_TAKEN)?..=at_most(&span.most, MOST_TAKEN)?);
    spans.iter().map(run).collect::<Option<_>>().map(Amounts)
}

fn far(spans: &[Span]) -> Option<Far> {
    let mut amounts = Vec::new();
    for Span { least, most } in spans {
        let most = u64::try_from(most).ok().filter(|&most| most <= MOST_HUGE)?;
        amounts.extend((least.try_into().ok()?..=most).take(2 * MOST_SMALL as usize));
        (amounts.len() - amounts.partition_point(|&it| it <= MOST_SMALL) <= MOST_HUGE_AMOUNTS)
            .then_some(())?;
    }
    Some(Far::new(amounts, MOST_SMALL))
}

/// Reads the amounts of both players.
pub(crate) fn read(text: &str) -> Result<Heaps, Error> {
    let spans = spans(text)?;
    if let [span] = &spans[..] {
        return Ok(Heaps::Span(span.clone()));
    }
    let Some(heaps) = tabled(&spans).map(Heaps::Amounts).or_else(|| far(&spans).map(Heaps::Far))
    else {
        past_limit!(
            "the amounts of take are past the limit: a set with gaps that has one over {MOST_TAKEN} \
             may have {MOST_HUGE_AMOUNTS} over {MOST_SMALL}, up to 10^18. One run, as in \
             take:5-10^30, may have any size"
        );
    };
    Ok(heaps)
}

/// Reads Left's amounts and then Right's, as in `1,2/1,3`.
pub(crate) fn read_for_two(text: &str) -> Result<[Amounts; 2], Error> {
    let [left, right] = text.split(['/', '|']).collect::<Vec<_>>()[..] else {
        refuse!(
            "`{}` has more than two sets of amounts: give Left's, a / and Right's",
            excerpt(text)
        );
    };
    match [tabled(&spans(left)?), tabled(&spans(right)?)] {
        [Some(left), Some(right)] => Ok([left, right]),
        _ => past_limit!("an amount for one player is past the limit of {MOST_TAKEN}"),
    }
}

impl fmt::Display for Amounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = |run: &RangeInclusive<usize>| Span {
            least: (*run.start()).into(),
            most: (*run.end()).into(),
        };
        f.write_str(&joined(self.0.iter().map(span)))
    }
}

impl Amounts {
    /// Each of them, in order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().cloned().flatten()
    }

    pub(crate) fn runs(&self) -> &[RangeInclusive<usize>] {
        &self.0
    }

    /// The least that a move takes.
    pub fn least_taken(&self) -> usize {
        *self.0[0].start()
    }

    /// The most that a move takes.
    pub fn most_taken(&self) -> usize {
        *self.0[self.0.len() - 1].end()
    }

    pub(crate) fn contains(&self, taken: &UBig) -> bool {
        at_most(taken, MOST_TAKEN)
            .is_some_and(|taken| self.0.iter().any(|run| run.contains(&taken)))
    }
}

/// The values of the options of one heap.
pub(super) struct Windows {
    amounts: Amounts,
    heap: usize,
    times: Vec<u32>,
    /// A bit for each value that is there at all.
    present: Vec<u64>,
}

impl Windows {
    pub fn new(amounts: &Amounts) -> Self {
        Self { amounts: amounts.clone(), heap: 0, times: vec![0; 1 << 16], present: vec![0; 1025] }
    }

    pub fn next_value(&mut self, values: &[u16]) -> usize {
        while self.heap < values.len() {
            self.heap += 1;
            for run in self.amounts.0.iter() {
                for (back, change) in [(*run.start(), 1), (run.end() + 1, -1)] {
                    let Some(option) = self.heap.checked_sub(back) else { continue };
                    let value = usize::from(values[option]);
                    self.times[value] = self.times[value].wrapping_add_signed(change);
                    self.present[value / 64] &= !(1 << (value % 64));
                    self.present[value / 64] |= u64::from(self.times[value] > 0) << (value % 64);
                }
            }
        }
        let full = self.present.iter().take_while(|&&word| word == !0).count();
        64 * full + self.present[full].trailing_ones() as usize
    }
}
