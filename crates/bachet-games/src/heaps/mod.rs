//! Games on heaps, of which a move changes one: nim, subtraction games, octal games and Grundy's.
//!
//! Idea (Sprague and Grundy): in normal play a heap is worth a nim heap, and a sum loses just when
//! the nim sum of the values is 0. The values come from a formula, or from a table that ends as
//! soon as a period is proved.

mod checkpoint;
mod code;
mod far;
pub(crate) mod period;
mod runs;
mod sequence;
mod span;
mod sparse;
pub(crate) mod subtraction;
mod sum;
mod table;

use std::fmt;

use bachet_core::exact::UBig;
use bachet_core::{Count, Error, Halt, Job, refuse};
pub use code::Code;
pub use far::Far;
pub(crate) use sequence::Sequence;
pub use span::Span;
pub use subtraction::Amounts;
pub use sum::Sum;
pub(crate) use sum::sizes;
use table::Table;

use crate::numbers::at_most;
use crate::{Method, Play, misere};

/// What may be done to one heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heaps {
    /// Take any number.
    Nim,
    /// Take any number between two bounds.
    Span(Span),
    /// Take a number from a set that has gaps.
    Amounts(Amounts),
    /// The same, where some are huge.
    Far(Far),
    /// Take and break.
    Octal(Code),
}

/// How the Grundy values of single heaps repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The first heap from which they repeat, counting from 0.
    pub preperiod: Count,
    /// The least period.
    pub period: Count,
    /// The values up to the end of the first period, unless a formula gives them.
    pub values: Vec<u16>,
    /// How it was proved.
    pub method: Method,
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nim => f.write_str("nim"),
            Self::Span(span) => write!(f, "take:{span}"),
            Self::Amounts(amounts) => write!(f, "take:{amounts}"),
            Self::Far(amounts) => write!(f, "take:{amounts}"),
            Self::Octal(code) => code.fmt(f),
        }
    }
}

impl Heaps {
    /// Reads an octal code. One of 0s and 3s alone is a subtraction game.
    pub(crate) fn octal(text: &str) -> Result<Self, Error> {
        let code: Code = text.parse()?;
        code.amounts().map_or(Ok(Self::Octal(code)), |amounts| subtraction::read(&amounts))
    }

    /// The play whose table serves this one. Ferguson proved that every subtraction game is tame:
    /// its two tables differ only by exchanging 0 and 1, and its misère sums go as in nim.
    pub fn valued_in(&self, play: Play) -> Play {
        if matches!(self, Self::Octal(_)) { play } else { Play::Normal }
    }

    /// Whether a move can leave two heaps.
    pub fn splits(&self) -> bool {
        matches!(self, Self::Octal(code) if code.splits())
    }

    /// What the moves that do not split leave of a heap.
    pub(crate) fn remainders(&self, heap: usize) -> Box<dyn Iterator<Item = usize> + '_> {
        let left = move |taken: usize| heap.checked_sub(taken);
        match self {
            Self::Nim => Box::new((0..heap).rev()),
            Self::Span(Span { least, most }) => {
                let most = at_most(most, heap).unwrap_or(heap);
                Box::new(
                    at_most(least, heap).into_iter().flat_map(move |it| it..=most).map_while(left),
                )
            }
            Self::Amounts(amounts) => Box::new(amounts.iter().map_while(left)),
            Self::Far(far) => {
                Box::new(far.amounts().iter().map_while(move |&it| left(it.try_into().ok()?)))
            }
            Self::Octal(code) => Box::new(code.remainders(heap)),
        }
    }

    /// The heaps that each move leaves, the smaller first, with 0 for none.
    pub(crate) fn options(&self, heap: usize) -> Box<dyn Iterator<Item = [usize; 2]> + '_> {
        match self {
            Self::Octal(code) => Box::new(code.options(heap)),
            _ => Box::new(self.remainders(heap).map(|left| [0, left])),
        }
    }

    /// The value of each heap alone. In misère play the game must not split heaps.
    pub fn values(
        &self,
        heaps: &[UBig],
        play: Play,
        job: &Job,
    ) -> Result<(Vec<UBig>, Method), Halt> {
        if self.valued_in(play) != play {
            let (values, method) = self.values(heaps, Play::Normal, job)?;
            let swapped = |value: UBig| if value <= UBig::ONE { value ^ 1u8 } else { value };
            return Ok((values.into_iter().map(swapped).collect(), method));
        }
        match self {
            Self::Nim => Ok((heaps.to_vec(), Method::Formula)),
            Self::Span(span) => {
                Ok((heaps.iter().map(|h| span.value(h)).collect(), Method::Formula))
            }
            Self::Far(far) => Ok((
                far.values(heaps, job)?.into_iter().map(UBig::from).collect(),
                Method::PeriodicRuns,
            )),
            _ => Table::with(self, play, job, |table| {
                table.reach(heaps.iter().max().unwrap_or(&UBig::ZERO), job)?;
                let values = heaps.iter().map(|heap| table.sequence.value_of(heap).into());
                Ok((values.collect(), table.method()))
            }),
        }
    }

    /// Whether [`values`](Self::values) serves this play.
    pub fn has_values(&self, play: Play) -> bool {
        play == Play::Normal || !self.splits()
    }

    /// The least preperiod and period. Nim has none, since each heap is its own value.
    pub fn period(&self, play: Play, job: &Job) -> Result<Option<Period>, Halt> {
        if !self.has_values(play) {
            refuse!(
                "{self} splits heaps, and misère values do not add, so no run of them proves a \
                 period: `game quotient` seeks that of its misère quotient"
            );
        }
        match self {
            Self::Nim => Ok(None),
            Self::Span(span) => Ok(Some(Period {
                preperiod: Count::default(),
                period: Count(span.period()),
                values: Vec::new(),
                method: Method::Formula,
            })),
            Self::Far(far) => far.period(job).map(Some),
            _ => Table::with(self, self.valued_in(play), job, |table| {
                let mut found = table.prove_period(job)?;
                if self.valued_in(play) != play {
                    found.values.iter_mut().filter(|value| **value <= 1).for_each(|v| *v ^= 1);
                }
                Ok(Some(found))
            }),
        }
    }

    /// How many heaps, from 0 up, have been valued so far under this job's run.
    pub fn valued(&self, job: &Job) -> usize {
        Table::length(self, job)
    }

    /// How many of the single heaps from 1 to `last` are wins.
    pub fn count_wins(&self, last: &UBig, play: Play, job: &Job) -> Result<(UBig, Method), Halt> {
        let (losses, method) = match self {
            Self::Nim => (last.min(&play.end_value().into()).clone(), Method::Formula),
            Self::Span(span) => (span.count_losses(last, play), Method::Formula),
            Self::Far(far) => (far.count(play.end_value(), last, job)?, Method::PeriodicRuns),
            _ if !self.has_values(play) => misere::count_losses(self, last, job)?,
            _ => Table::with(self, self.valued_in(play), job, |table| {
                table.reach(last, job)?;
                let loss = u16::from(self.valued_in(play) != play);
                Ok((table.sequence.count(|value| value == loss, last), table.method()))
            })?,
        };
        Ok((last - losses, method))
    }
}
