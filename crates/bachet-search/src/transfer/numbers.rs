//! A number for each state of a sweep: exact and of any length, or a residue.
//!
//! An exact number has digits of 48 bits in words of 64. A step adds whole words and then carries
//! each by one place only, so no loop waits for a carry.

use bachet_core::exact::{BitTest, UBig};
use bachet_core::{Job, Stop};
use rayon::prelude::*;

use crate::graph::Lists;

/// More sources of one state than this could overflow the spare bits of a digit.
pub const MOST_SOURCES: usize = 1 << 15;
const DIGIT_BITS: usize = 48;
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
}

impl Numbers {
    /// The number 1.
    pub fn new(modulus: Option<u128>) -> Self {
        let words = modulus.map_or(vec![1], |modulus| vec![u64::from(modulus > 1), 0]);
        Self { modulus, length: words.len(), words, spare: Vec::new() }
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
        let next = self.spare.capacity().max(sources.len() * (self.length + 1));
        8 * (self.words.capacity() + next) as u64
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
        let length = sum.bit_len().div_ceil(bits);
        if length > self.length {
            let zeros = || std::iter::repeat_n(0, length - self.length);
            let numbers = self.words.chunks_exact(self.length);
            self.words = numbers.flat_map(|it| it.iter().copied().chain(zeros())).collect();
            self.length = length;
        }
        for digit in &mut self.words[state * self.length..][..self.length] {
            *digit = &sum & (u64::MAX >> (64 - bits));
            sum >>= bits;
        }
    }

    /// Makes each state's number the sum of its sources'. After a stop they are as they were.
    pub fn pass(&mut self, sources: &Lists, job: &Job) -> Result<(), Stop> {
        let is_high = |number: &[u64]| number[self.length - 1] >> (DIGIT_BITS - 16) != 0;
        let grows = self.modulus.is_none() && self.words.chunks_exact(self.length).any(is_high);
        let length = self.length + usize::from(grows);
        let mut next = std::mem::take(&mut self.spare);
        if next.capacity() < sources.len() * length {
            drop(next);
            next = vec![0; sources.len() * length];
        }
        next.resize(sources.len() * length, 0);
        let states = BATCH.div_ceil(length);
        let fill = |(batch, words): (usize, &mut [u64])| {
            job.simd().run(
                #[inline(always)]
                || self.gather(sources, batch * states, words, length),
            );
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
        self.length = length;
        Ok(())
    }

    #[inline(always)]
    fn gather(&self, sources: &Lists, first: usize, words: &mut [u64], length: usize) {
        let old = |place: &u32| &self.words[*place as usize * self.length..][..self.length];
        let mut sums = vec![0; length + 1];
        for (state, number) in (first..).zip(words.chunks_exact_mut(length)) {
            let terms = sources.get(state as u32).iter().map(old);
            if let Some(modulus) = self.modulus {
                let sum = terms.fold(0, |sum, term| {
                    let sum = sum + (u128::from(term[1]) << 64 | u128::from(term[0]));
                    if sum >= modulus { sum - modulus } else { sum }
                });
                number[0] = sum as u64;
                number[1] = (sum >> 64) as u64;
            } else if length == 1 {
                number[0] = terms.map(|term| term[0]).sum();
            } else {
                for term in terms {
                    sums[1..].iter_mut().zip(term).for_each(|(sum, word)| *sum += word);
                }
                for ((word, sum), lower) in number.iter_mut().zip(&sums[1..]).zip(&sums) {
                    *word = (sum & ((1 << DIGIT_BITS) - 1)) + (lower >> DIGIT_BITS);
                }
                sums.fill(0);
            }
        }
    }
}

fn value<Digit: Copy + Into<UBig>>(digits: &[Digit], bits: usize) -> UBig {
    if let &[digit] = digits {
        return digit.into();
    }
    let (low, high) = digits.split_at(digits.len() / 2);
    value(low, bits) + (value(high, bits) << (low.len() * bits))
}
