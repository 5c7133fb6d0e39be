//! The values of a subtraction game that has some huge amounts.
//!
//! A *stretch* of heaps ends wherever a huge amount would reach back into another stretch. Within it,
//! the last few values and the places in those earlier stretches decide all that follows, so its values
//! are written out only until these come again.

use std::collections::HashMap;

use dashu_int::UBig;

use super::mex;
use crate::budget::{Budget, Spent};

const MOST_SMALL: u128 = 4_096;
/// With no amount over this, a plain table does better.
const MOST_TABLED: u128 = 10_000_000;
const MOST_AMOUNTS: usize = 5_000;

struct Stretch {
    start: u128,
    end: u128,
    values: Vec<u32>,
    /// Where the values go on after their last.
    again: usize,
}

impl Stretch {
    fn place(&self, heap: u128) -> usize {
        match (heap - self.start).checked_sub(self.values.len() as u128) {
            None => (heap - self.start) as usize,
            Some(past) => self.again + (past % (self.values.len() - self.again) as u128) as usize,
        }
    }
}

pub struct Stretches {
    amounts: Vec<u128>,
    all: Vec<Stretch>,
    bytes: usize,
}

impl Stretches {
    /// There are none unless the amounts are few, and one is huge.
    pub fn new(runs: &[(UBig, UBig)]) -> Option<Self> {
        let mut amounts = Vec::new();
        for (least, most) in runs {
            let [least, most] = [u64::try_from(least).ok()?, most.try_into().ok()?];
            amounts.extend((least..=most).map(u128::from).take(MOST_AMOUNTS + 1));
            (amounts.len() <= MOST_AMOUNTS).then_some(())?;
        }
        (*amounts.last()? > MOST_TABLED).then_some(Self { amounts, all: Vec::new(), bytes: 0 })
    }

    fn holding(&self, heap: u128) -> &Stretch {
        &self.all[self.all.partition_point(|stretch| stretch.end <= heap)]
    }

    fn known(&self, heap: u128) -> u32 {
        let stretch = self.holding(heap);
        stretch.values[stretch.place(heap)]
    }

    pub fn value(&mut self, heap: &UBig, budget: &mut Budget) -> Result<u32, Spent> {
        let heap = u128::try_from(heap).map_err(|_| Spent)?;
        budget.foresee(1e3 * (heap / self.amounts[self.amounts.len() - 1]) as f64)?;
        while self.all.last().is_none_or(|last| last.end <= heap) {
            let stretch = self.next(budget)?;
            self.bytes += 200 + 8 * stretch.values.len();
            self.all.push(stretch);
        }
        Ok(self.known(heap))
    }

    fn next(&self, budget: &mut Budget) -> Result<Stretch, Spent> {
        let start = self.all.last().map_or(0, |last| last.end);
        let (small, huge) =
            self.amounts.split_at(self.amounts.partition_point(|&it| it <= MOST_SMALL));
        let end_by = |&amount: &u128| {
            amount + start.checked_sub(amount).map_or(0, |it| self.holding(it).end)
        };
        let end = huge.iter().map(end_by).min().ok_or(Spent)?;
        let reach = small.last().copied().unwrap_or(0);
        let mut values: Vec<u32> = Vec::new();
        let mut met = HashMap::new();
        for heap in start..end {
            let size = reach as usize + huge.len();
            budget.spend(300 + 30 * size)?;
            budget.afford(self.bytes + met.len() * (120 + 8 * size))?;
            let value = |heap: u128| {
                heap.checked_sub(start).map_or_else(|| self.known(heap), |it| values[it as usize])
            };
            let recent = (heap.saturating_sub(reach)..heap).map(|it| value(it) as usize);
            let places = huge
                .iter()
                .filter_map(|&it| heap.checked_sub(it))
                .map(|it| self.holding(it).place(it));
            if let Some(again) = met.insert(recent.chain(places).collect::<Vec<_>>(), values.len())
            {
                return Ok(Stretch { start, end, values, again });
            }
            let options: Vec<usize> = self
                .amounts
                .iter()
                .filter_map(|&it| heap.checked_sub(it))
                .map(|it| value(it) as usize)
                .collect();
            values.push(mex(options.into_iter()) as u32);
        }
        Ok(Stretch { start, end, values, again: 0 })
    }
}
