//! Berlekamp's sparse space: the parity of some bits of a value, and perhaps of the heap, sorts heaps
//! into a *common* class and a *rare* one. Two common heaps add to a rare value.

/// Classes pay when at most one heap in this many is rare.
const RARITY: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Classes {
    mask: u16,
    /// If the heap's parity counts: that of the amounts that split, which must all be alike.
    shift: Option<usize>,
}

impl Classes {
    #[inline(always)]
    pub fn is_rare(self, value: u16, heap: usize) -> bool {
        let by_heap = self.shift.map_or(0, |shift| heap + shift);
        ((value & self.mask).count_ones() as usize + by_heap).is_multiple_of(2)
    }

    /// A value's place in an order that keeps the values of one parity together, and each of those
    /// in their own order. The place of a nim sum is the nim sum of the places.
    pub fn place(self, value: usize, bound: usize) -> usize {
        if self.mask == 0 {
            return value;
        }
        let below = (1 << self.mask.trailing_zeros()) - 1;
        let parity = (value & usize::from(self.mask)).count_ones() as usize % 2;
        value & below | value >> 1 & !below | (parity * bound / 2)
    }

    /// The classes with the fewest rare heaps, by a Walsh–Hadamard transform, if they are few.
    pub fn best(values: &[u16], bound: usize, takes: &[usize]) -> Option<Self> {
        let mut counts = vec![0i64; 2 * bound];
        for (heap, &value) in values.iter().enumerate() {
            counts[usize::from(value) + (heap + takes[0]) % 2 * bound] += 1;
        }
        for half in (0..=bound.ilog2()).map(|bit| 1 << bit) {
            for low in (0..2 * bound).filter(|low| low & half == 0) {
                let a = counts[low];
                let b = counts[low + half];
                (counts[low], counts[low + half]) = (a + b, a - b);
            }
        }
        let is_alike = takes.iter().all(|taken| (taken + takes[0]).is_multiple_of(2));
        let best = (0..bound << usize::from(is_alike)).min_by_key(|&mask| counts[mask])?;
        let rare = (values.len() as i64 + counts[best]) as usize / 2;
        let shift = (best >= bound).then_some(takes[0]);
        (rare * RARITY <= values.len()).then_some(Self { mask: (best % bound) as u16, shift })
    }
}
