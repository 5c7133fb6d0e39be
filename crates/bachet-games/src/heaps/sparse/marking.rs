//! The values of a game that splits heaps, by marking every split. It serves while the heaps are small
//! beside the square of their values.

use crate::heaps::Code;

/// For each recent total, in a ring: the values that its splits leave.
#[derive(Default)]
pub(super) struct Marking {
    rows: Vec<Vec<u8>>,
    next_total: usize,
    /// A power of two above the values of so many heaps.
    bound: usize,
    bounded: usize,
    is_option: Vec<u8>,
}

impl Marking {
    /// The value of the heap after these.
    pub fn next_value(&mut self, code: &Code, takes: &[usize], values: &[u16]) -> usize {
        let heap = values.len();
        let largest = values[self.bounded..].iter().max().map_or(0, |&it| usize::from(it));
        self.bound = self.bound.max((largest + 1).next_power_of_two());
        self.bounded = heap;
        let ring = code.digits.len();
        self.rows.resize(ring, Vec::new());
        self.next_total = self.next_total.max(heap.saturating_sub(code.most_taken()));
        while self.next_total + takes[0] <= heap {
            let total = self.next_total;
            let row = &mut self.rows[total % ring];
            row.clear();
            row.resize(self.bound, 0);
            let parts = values[..total].iter().skip(1);
            let pairs = parts.clone().take(code.half(total)).zip(parts.rev());
            pairs.for_each(|(one, other)| row[usize::from(one ^ other)] = 1);
            self.next_total += 1;
        }
        self.is_option.clear();
        self.is_option.resize(self.bound, 0);
        for total in takes.iter().filter_map(|&taken| heap.checked_sub(taken)) {
            self.is_option
                .iter_mut()
                .zip(&self.rows[total % ring])
                .for_each(|(any, own)| *any |= own);
        }
        code.remainders(heap).for_each(|left| self.is_option[usize::from(values[left])] = 1);
        self.is_option.iter().take_while(|&&is_option| is_option == 1).count()
    }
}
