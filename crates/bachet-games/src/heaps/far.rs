//! Subtraction games with some huge amounts beside small ones.
//!
//! Idea: while each huge amount reaches back into a periodic run of values, the next value depends only
//! on the last few and on the phases of those runs. That soon repeats, and the rest of the stretch is
//! one run too. The whole is periodic once as many values in a row as the largest amount come again.
//!
//! Cost: a few periods of the small amounts for each run, however long the runs are.

use std::fmt;
use std::sync::Arc;

use bachet_core::exact::{Gcd, UBig};
use bachet_core::{Count, Halt, Job, Stop};

use super::Period;
use super::runs::Runs;
use crate::Method;
use crate::kept::Kept;
use crate::numbers::joined;

const POLL: usize = 1 << 12;
/// More runs than this may be the start of hours.
const MANY_VALUES: usize = 1 << 22;

/// The amounts in order, and how many of them are small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Far {
    amounts: Arc<[u64]>,
    small: usize,
}

impl fmt::Display for Far {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |run: &[u64]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        f.write_str(&joined(self.amounts.chunk_by(|one, next| one + 1 == *next).map(run)))
    }
}

impl Far {
    /// The amounts are in order, and at least one is over `most_small`.
    pub fn new(amounts: Vec<u64>, most_small: u64) -> Self {
        let small = amounts.partition_point(|&amount| amount <= most_small);
        Self { amounts: amounts.into(), small }
    }

    /// All of them, in order.
    pub fn amounts(&self) -> &[u64] {
        &self.amounts
    }

    fn most_taken(&self) -> u128 {
        self.amounts[self.amounts.len() - 1].into()
    }

    /// Lends `work` the values, as far as this heap or else until their period is proved.
    fn with_values<T>(
        &self,
        last: Option<&UBig>,
        job: &Job,
        work: impl FnOnce(&Values) -> T,
    ) -> Result<T, Halt> {
        let last = last.and_then(|heap| u128::try_from(heap).ok()).unwrap_or(u128::MAX);
        let new = || Ok(Values::new(self));
        Values::lend(
            |it| it.rules == *self,
            new,
            job,
            |values| {
                while values.period.is_none() && values.runs.end <= last {
                    values.add_stretch(job)?;
                    values.look_for_a_period();
                }
                Ok(work(values))
            },
        )
    }

    pub(super) fn values(&self, heaps: &[UBig], job: &Job) -> Result<Vec<u16>, Halt> {
        let last = heaps.iter().max().cloned().unwrap_or_default();
        self.with_values(Some(&last), job, |it| heaps.iter().map(|heap| it.value(heap)).collect())
    }

    /// How many of the heaps from 1 to `last` have this value.
    pub(super) fn count(&self, value: u16, last: &UBig, job: &Job) -> Result<UBig, Halt> {
        self.with_values(Some(last), job, |values| {
            let before = |end| values.runs.count(value, end);
            let (periods, heap) = values.folded(last);
            let in_period =
                values.period.map_or(0, |[start, length]| before(start + length) - before(start));
            periods * in_period + before(heap + 1) - before(1)
        })
    }

    pub(super) fn period(&self, job: &Job) -> Result<Period, Halt> {
        let [start, length] = self.with_values(None, job, Values::least_period)?;
        Ok(Period {
            preperiod: Count(start.into()),
            period: Count(length.into()),
            values: Vec::new(),
            method: Method::PeriodicRuns,
        })
    }
}

struct Values {
    rules: Far,
    runs: Runs,
    /// A preperiod and a period, which need not be the least.
    period: Option<[u128; 2]>,
    /// Where a run started, with which later starts are compared, as in Brent's search for a cycle.
    landmark: u128,
}

impl Kept for Values {
    fn bytes(&self) -> usize {
        self.runs.bytes()
    }
}

impl Values {
    fn new(rules: &Far) -> Self {
        Self { rules: rules.clone(), runs: Runs::default(), period: None, landmark: 0 }
    }

    /// The heap as some periods and a heap that has been reached.
    fn folded(&self, heap: &UBig) -> (UBig, u128) {
        match self.period {
            Some([start, length]) if *heap >= start.into() => {
                ((heap - start) / length, start + (heap - start) % length)
            }
            _ => (UBig::ZERO, heap.try_into().expect("the heap has been reached")),
        }
    }

    fn value(&self, heap: &UBig) -> u16 {
        self.runs.value(self.folded(heap).1)
    }

    /// Goes on until some huge amount reaches into another run.
    fn add_stretch(&mut self, job: &Job) -> Result<(), Stop> {
        let first = self.runs.end;
        let (small, huge) = self.rules.amounts.split_at(self.rules.small);
        let huge = huge.iter().map(|&amount| u128::from(amount));
        let back = huge.clone().filter_map(|amount| first.checked_sub(amount));
        let sources: Vec<_> = back.map(|heap| self.runs.stretch(heap)).collect();
        let ahead = huge.filter(|&amount| amount > first).map(|amount| amount - first);
        let length = ahead.chain(sources.iter().map(|it| it.length)).min().unwrap_or(1);
        let round = sources
            .iter()
            .map(|it| it.period())
            .fold(1usize, |all, period| (all / all.gcd(period)).saturating_mul(period));
        let reach = small.last().map_or(0, |&amount| amount as usize);
        let earlier = first.saturating_sub(reach as u128)..first;
        let mut values: Vec<u16> = earlier.map(|heap| self.runs.value(heap)).collect();
        let known = values.len();
        let mut seen_by = vec![usize::MAX; self.rules.amounts.len() + 2];
        let mut mark = reach;
        let mut repeats = false;
        while !repeats && ((values.len() - known) as u128) < length {
            let place = values.len();
            if (place - known).is_multiple_of(POLL) {
                job.check()?;
                job.afford(self.runs.bytes() + 8 * place)?;
            }
            let near = small.iter().map_while(|&amount| place.checked_sub(amount as usize));
            let far = sources.iter().map(|source| source.value(place - known));
            near.map(|at| values[at]).chain(far).for_each(|it| seen_by[usize::from(it)] = place);
            values.push(seen_by.iter().take_while(|&&by| by == place).count() as u16);
            let gone = values.len().saturating_sub(mark);
            if gone > 0 && gone.is_multiple_of(round) {
                repeats = values.ends_with(&values[mark - reach..mark]);
                if !repeats && gone > mark - reach {
                    mark = values.len();
                }
            }
        }
        let (passing, cycle) =
            values[known..].split_at(if repeats { mark } else { values.len() } - known);
        passing.iter().for_each(|&value| self.runs.push(&[value], 1));
        if repeats {
            let is_period =
                |&it: &usize| cycle.len().is_multiple_of(it) && cycle.starts_with(&cycle[it..]);
            let period = (1..cycle.len()).find(is_period).unwrap_or(cycle.len());
            self.runs.push(&cycle[..period], length - passing.len() as u128);
        }
        if self.runs.stored > MANY_VALUES {
            job.warn_of_long_search();
        }
        Ok(())
    }

    fn look_for_a_period(&mut self) {
        let reach = self.rules.most_taken();
        let Some((start, period)) = self.runs.last() else { return };
        let landmark = self.landmark;
        if self.runs.end - start >= reach + period as u128 {
            self.period = Some([start, period as u128]);
        } else if (reach..start).contains(&landmark)
            && self.runs.repeats(landmark - reach..landmark, start - landmark)
        {
            self.period = Some([landmark - reach, start - landmark]);
        } else if start > 2 * landmark {
            self.landmark = start;
        }
    }

    fn least_period(&self) -> [u128; 2] {
        let [start, mut length] = self.period.expect("only a period ends the work");
        // With any shorter period, some run would be so long that its cycle went on for ever.
        for factor in 2..=2 * self.runs.stored as u128 {
            while length.is_multiple_of(factor)
                && self.runs.repeats(start..start + length - length / factor, length / factor)
            {
                length /= factor;
            }
        }
        let [mut low, mut high] = [0, start];
        while low < high {
            let middle = low.midpoint(high);
            if self.runs.repeats(middle..high, length) { high = middle } else { low = middle + 1 }
        }
        [low, length]
    }
}
