//! A small number for each heap, as far as they are known or for ever.

use bachet_core::exact::UBig;

use super::Heaps;
use super::period::Cycle;
use crate::numbers::at_most;

#[derive(Clone, Debug, Default)]
pub(crate) struct Sequence {
    pub values: Vec<u16>,
    /// Once it is proved.
    pub period: Option<Cycle>,
}

impl Sequence {
    /// Whether the value of this heap is known. None stands for all heaps.
    pub fn reaches(&self, heap: Option<usize>) -> bool {
        self.period.is_some() || heap.is_some_and(|heap| heap < self.values.len())
    }

    /// The value of a heap that has been reached.
    pub fn value(&self, heap: usize) -> u16 {
        match self.period {
            Some(Cycle { start, length }) if heap >= self.values.len() => {
                self.values[start + (heap - start) % length]
            }
            _ => self.values[heap],
        }
    }

    /// The same for a heap of any size.
    pub fn value_of(&self, heap: &UBig) -> u16 {
        self.value(self.alike(heap, self.values.len()))
    }

    /// A heap of modest size with the same value, whose moves leave the same values.
    pub fn representative(&self, heap: &UBig, rules: &Heaps) -> usize {
        let settled = |it: Cycle| 2 * (it.start + it.length + 1) + rules.most_taken();
        self.alike(heap, self.period.map_or(0, settled))
    }

    /// The heap, less as many periods as leave it at least `settled`.
    fn alike(&self, heap: &UBig, settled: usize) -> usize {
        match self.period {
            Some(Cycle { length, .. }) => {
                at_most(heap, settled).unwrap_or_else(|| settled + (heap - settled) % length)
            }
            None => usize::try_from(heap).expect("the heap has been reached"),
        }
    }

    /// How many of the heaps from 1 to `last`, which has been reached, have a wanted value.
    pub fn count(&self, is_wanted: impl Fn(u16) -> bool, last: &UBig) -> UBig {
        let among = |values: &[u16]| values.iter().filter(|&&value| is_wanted(value)).count();
        match (at_most(last, self.values.len() - 1), self.period) {
            (None, Some(Cycle { start, length })) => {
                let repeating = last + 1u8 - start;
                let whole = &repeating / length * among(&self.values[start..][..length]);
                whole + among(&self.values[..start + repeating % length]) - among(&self.values[..1])
            }
            (last, _) => among(&self.values[1..=last.expect("the heap has been reached")]).into(),
        }
    }
}
