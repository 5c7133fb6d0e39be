//! A number for each state of a sweep: exact and of any length, or a residue.
//!
//! An exact number has digits of 48 bits in words of 64. A step adds whole words and then carries
//! each by one place only, so no loop waits for a carry. It takes the digits in blocks that fit in
//! the registers, and asks for each source well before it is due, as they lie anywhere.

use std::sync::atomic::{AtomicBool, Ordering};

use bachet_core::exact::{BitTest, UBig};
use bachet_core::simd::prefetch;
use bachet_core::{Job, Stop};
use rayon::prelude::*;

use crate::graph::Lists;

/// More sources of one state than this could overflow the spare bits of a digit.
pub const MOST_SOURCES: usize = 1 << 15;
const DIGIT_BITS: usize = 48;
/// The highest digit is kept so short, which leaves it room for a step.
const TOP_BITS: usize = 32;
/// Long numbers come in blocks of so many digits, and very long ones in larger blocks.
const BLOCK: usize = 4;
const LARGE_BLOCK: usize = 32;
/// How many sources ahead the memory is asked, and the words of each that it is asked for.
const AHEAD: usize = 24;
const LINE: usize = 8;
/// The words between two looks at the clock.
const BATCH: usize = 1 << 16;

/// The ways to come to each state.
pub struct Numbers {
    /// A residue is two words, the low one first.
    modulus: Option<u128>,
    /// The words of each number.
    pub(super) length: usize,
    pub(super) words: Vec<u64>,
    spare: Vec<u64>,
    /// Some highest digit may be past [`TOP_BITS`], so the next step makes the numbers longer.
    pub(super) is_high: bool,
}

impl Numbers {
    /// The number 1.
    pub fn new(modulus: Option<u128>) -> Self {
        let words = modulus.map_or(vec![1], |modulus| vec![u64::from(modulus > 1), 0]);
        Self { modulus, length: words.len(), words, spare: Vec::new(), is_high: false }
    }

    /// So many zeros.
    pub fn zeros(states: usize, modulus: Option<u128>) -> Self {
        let mut zeros = Self::new(modulus);
        zeros.words = vec![0; states * zeros.length];
        zeros
    }

    /// The numbers alone, without the room for the next.
    #[must_use]
    pub fn copied(&self) -> Self {
        Self { words: self.words.clone(), spare: Vec::new(), ..*self }
    }

    /// Those in use.
    pub fn bytes(&self) -> u64 {
        8 * (self.words.capacity() + self.spare.capacity()) as u64
    }

    /// The most bytes in use while the numbers are passed on.
    pub fn bytes_to_pass(&self, sources: &Lists) -> u64 {
        let next = self.spare.capacity().max(sources.len() * self.next_length());
        8 * (self.words.capacity() + next) as u64
    }

    fn next_length(&self) -> usize {
        if self.is_high { in_blocks(self.length + 1) } else { self.length }
    }

    fn digit_bits(&self) -> usize {
        if self.modulus.is_some() { 64 } else { DIGIT_BITS }
    }

    fn digits(&self, state: usize) -> &[u64] {
        &self.words[state * self.length..][..self.length]
    }

    fn reduced(&self, number: UBig) -> UBig {
        match self.modulus {
            Some(modulus) => (number % modulus).into(),
            None => number,
        }
    }

    /// One state's number.
    pub fn get(&self, state: usize) -> UBig {
        value(self.digits(state), self.digit_bits())
    }

    /// The sum of some states' numbers, each times its weight.
    pub fn sum(&self, weighted: impl Iterator<Item = (u32, u32)>) -> UBig {
        let mut sums = vec![0u128; self.length];
        for (state, weight) in weighted {
            for (sum, &digit) in sums.iter_mut().zip(self.digits(state as usize)) {
                *sum += u128::from(digit) * u128::from(weight);
            }
        }
        self.reduced(value(&sums, self.digit_bits()))
    }

    /// Adds to one state's number.
    pub fn add(&mut self, state: usize, more: &UBig) {
        let mut sum = self.reduced(self.get(state) + more);
        let bits = self.digit_bits();
        let length = in_blocks(sum.bit_len().div_ceil(bits));
        if length > self.length {
            self.lengthen(length);
        }
        self.is_high |=
            self.modulus.is_none() && sum.bit_len() > (self.length - 1) * bits + TOP_BITS;
        for digit in &mut self.words[state * self.length..][..self.length] {
            *digit = &sum & (u64::MAX >> (64 - bits));
            sum >>= bits;
        }
    }

    fn lengthen(&mut self, length: usize) {
        let states = self.words.len() / self.length;
        self.spare = Vec::new();
        let mut words = vec![0; states * length];
        for (new, old) in words.chunks_exact_mut(length).zip(self.words.chunks_exact(self.length)) {
            new[..self.length].copy_from_slice(old);
        }
        self.words = words;
        self.length = length;
        self.is_high = false;
    }

    /// Makes each state's number the sum of its sources'. After a stop they are as they were.
    pub fn pass(&mut self, sources: &Lists, job: &Job) -> Result<(), Stop> {
        if self.is_high {
            self.lengthen(self.next_length());
        }
        let length = self.length;
        let mut next = std::mem::take(&mut self.spare);
        if next.capacity() < sources.len() * length {
            drop(next);
            next = vec![0; sources.len() * length];
        }
        next.resize(sources.len() * length, 0);
        let states = BATCH.div_ceil(length);
        let is_high = AtomicBool::new(false);
        let fill = |(batch, words): (usize, &mut [u64])| {
            let tops = job.simd().run(
                #[inline(always)]
                || self.gather(sources, batch * states, words),
            );
            is_high.fetch_or(tops >> TOP_BITS != 0, Ordering::Relaxed);
            job.check()
        };
        if next.len() > 2 * BATCH && job.threads() > 1 {
            job.in_parallel(|| {
                next.par_chunks_mut(states * length).enumerate().try_for_each(fill)
            })?;
        } else {
            next.chunks_mut(states * length).enumerate().try_for_each(fill)?;
        }
        self.spare = std::mem::replace(&mut self.words, next);
        self.is_high = is_high.into_inner();
        Ok(())
    }

    /// Fills in the next numbers, from the `first` state on. Gives the bits of all highest digits.
    #[inline(always)]
    fn gather(&self, sources: &Lists, first: usize, words: &mut [u64]) -> u64 {
        if let Some(modulus) = self.modulus {
            self.gather_residues(modulus, sources, first, words);
            return 0;
        }
        match self.length {
            1 => self.gather_digits::<1>(1, sources, first, words),
            2 => self.gather_digits::<2>(2, sources, first, words),
            4 => self.gather_digits::<4>(4, sources, first, words),
            8 => self.gather_digits::<8>(8, sources, first, words),
            12 => self.gather_digits::<12>(12, sources, first, words),
            length if length.is_multiple_of(LARGE_BLOCK) => {
                self.gather_digits::<LARGE_BLOCK>(length, sources, first, words)
            }
            length => self.gather_digits::<BLOCK>(length, sources, first, words),
        }
    }

    /// Asks for the start of a source that is due some way after this place in the lists.
    #[inline(always)]
    fn ask_ahead(&self, sources: &Lists, place: usize, length: usize) {
        if let Some(&source) = sources.items().get(place + AHEAD) {
            let number = self.words.as_ptr().wrapping_add(source as usize * length);
            prefetch(number);
            if length > 2 {
                prefetch(number.wrapping_add(length.min(2 * LINE) - 1));
            }
        }
    }

    #[inline(always)]
    fn gather_residues(&self, modulus: u128, sources: &Lists, first: usize, words: &mut [u64]) {
        let old = self.words.as_chunks::<2>().0;
        for (state, number) in (first as u32..).zip(words.as_chunks_mut().0) {
            let mut sum = 0;
            for place in sources.span(state) {
                self.ask_ahead(sources, place, 2);
                let [low, high] = old[sources.items()[place] as usize];
                sum += u128::from(high) << 64 | u128::from(low);
                sum = if sum >= modulus { sum - modulus } else { sum };
            }
            *number = [sum as u64, (sum >> 64) as u64];
        }
    }

    #[inline(always)]
    fn gather_digits<const DIGITS: usize>(
        &self,
        length: usize,
        sources: &Lists,
        first: usize,
        words: &mut [u64],
    ) -> u64 {
        let old = self.words.as_chunks::<DIGITS>().0;
        let blocks = length / DIGITS;
        let mut tops = 0;
        let numbers = words.as_chunks_mut::<DIGITS>().0.chunks_exact_mut(blocks);
        for (state, number) in (first as u32..).zip(numbers) {
            let mut below = 0;
            for (block, digits) in number.iter_mut().enumerate() {
                let mut sums = [0; DIGITS];
                for place in sources.span(state) {
                    if block == 0 {
                        self.ask_ahead(sources, place, length);
                    }
                    let term = &old[sources.items()[place] as usize * blocks + block];
                    sums = std::array::from_fn(|digit| sums[digit] + term[digit]);
                }
                *digits = std::array::from_fn(|digit| {
                    let lower = if digit == 0 { below } else { sums[digit - 1] };
                    (sums[digit] & ((1 << DIGIT_BITS) - 1)) + (lower >> DIGIT_BITS)
                });
                below = sums[DIGITS - 1];
            }
            tops |= number[blocks - 1][DIGITS - 1];
        }
        tops
    }
}

/// The least length of so many digits or more that is made of whole blocks.
fn in_blocks(digits: usize) -> usize {
    match digits {
        ..=2 => digits,
        _ if digits <= 4 * LARGE_BLOCK => digits.next_multiple_of(BLOCK),
        _ => digits.next_multiple_of(LARGE_BLOCK),
    }
}

fn value<Digit: Copy + Into<UBig>>(digits: &[Digit], bits: usize) -> UBig {
    if let &[digit] = digits {
        return digit.into();
    }
    let (low, high) = digits.split_at(digits.len() / 2);
    value(low, bits) + (value(high, bits) << (low.len() * bits))
}
