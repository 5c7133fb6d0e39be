//! The splits of the next heap that have a near part. Their other part has only just been valued.
//!
//! They are marked for each total if that is quicker than a scan for each value that is in doubt.

use super::NEAR;
use super::classes::Classes;

/// For each amount that may split: so many rare heaps are marked as quickly as the scans take.
const MARKS_A_TAKE: usize = 200;

/// The splits that are marked.
enum Marked {
    None,
    /// Those of these heaps, with their values. They give every common value.
    Rare(Vec<(usize, u16)>),
    All,
}

pub(super) struct NearSplits {
    /// The values of the near heaps, from the last down.
    values: Box<[u16; NEAR]>,
    marked: Marked,
    /// A ring with a row for each recent total: the last total for which each value was marked.
    rows: Vec<u32>,
    ring: usize,
    bound: usize,
    next_total: usize,
}

impl NearSplits {
    pub fn new(values: &[u16], classes: Option<Classes>, bound: usize, takes: &[usize]) -> Self {
        let rare = |classes: Classes| {
            let near = (1..=NEAR).map(|heap| (heap, values[heap]));
            near.filter(|&(heap, value)| classes.is_rare(value, heap)).collect::<Vec<_>>()
        };
        let marked = match classes.map(rare) {
            Some(rare) if rare.len() <= MARKS_A_TAKE * takes.len() => Marked::Rare(rare),
            Some(_) => Marked::None,
            None => Marked::All,
        };
        let most_taken = takes[takes.len() - 1];
        let ring = (most_taken - takes[0] + 1).next_power_of_two();
        Self {
            values: Box::new(std::array::from_fn(|place| values[NEAR - place])),
            marked,
            rows: vec![0; ring * bound],
            ring,
            bound,
            next_total: values.len() - most_taken,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
    }

    /// Marks the totals that the next heap can be taken down to. A value past the bound is not marked.
    #[inline(always)]
    pub fn advance(&mut self, values: &[u16], takes: &[usize]) {
        while self.next_total + takes[0] <= values.len() {
            let total = self.next_total;
            let others = others(values, total);
            let row = &mut self.rows[(total & (self.ring - 1)) * self.bound..][..self.bound];
            let mut mark = |value: u16| {
                if let Some(mark) = row.get_mut(usize::from(value)) {
                    *mark = total as u32;
                }
            };
            match &self.marked {
                Marked::None => {}
                Marked::Rare(rare) => {
                    rare.iter()
                        .for_each(|&(heap, value)| mark(others[(NEAR - heap) % NEAR] ^ value));
                }
                Marked::All => {
                    self.values.iter().zip(others).for_each(|(one, other)| mark(one ^ other))
                }
            }
            self.next_total += 1;
        }
    }

    /// Whether one of them gives the next heap this option.
    #[inline(always)]
    pub fn give(&self, values: &[u16], takes: &[usize], value: u16, is_rare: bool) -> bool {
        let is_marked = usize::from(value) < self.bound
            && match self.marked {
                Marked::None => false,
                Marked::Rare(_) => !is_rare,
                Marked::All => true,
            };
        for taken in takes {
            let total = values.len() - taken;
            let gives = match is_marked {
                true => {
                    self.rows[(total & (self.ring - 1)) * self.bound + usize::from(value)]
                        == total as u32
                }
                false => have_pair(&self.values, others(values, total), value),
            };
            if gives {
                return true;
            }
        }
        false
    }
}

/// The values of the other parts of a total's splits, in order.
#[inline(always)]
fn others(values: &[u16], total: usize) -> &[u16; NEAR] {
    values[..total].last_chunk().expect("the heap is past the first")
}

/// Whether two values in the same place add to `wanted`.
#[inline(always)]
fn have_pair(ones: &[u16; NEAR], others: &[u16; NEAR], wanted: u16) -> bool {
    const STRETCH: usize = 512;
    for (ones, others) in ones.as_chunks::<STRETCH>().0.iter().zip(others.as_chunks::<STRETCH>().0)
    {
        let mut least = u16::MAX;
        for lane in 0..STRETCH {
            least = least.min(ones[lane] ^ others[lane] ^ wanted);
        }
        if least == 0 {
            return true;
        }
    }
    false
}
