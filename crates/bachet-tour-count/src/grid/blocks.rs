//! The counts of a class of far halves, which several words share until one of them changes.

use std::rc::Rc;

/// So many blocks of a class are kept for their room, which is likely to be in the cache.
/// More would cost more in misses than they save in allocation.
const MOST_SPARE: usize = 8;

pub(super) type Block = Rc<[u64]>;

#[inline(always)]
pub(super) fn plus(one: u64, other: u64, modulus: u64) -> u64 {
    let plain = one + other;
    plain.min(plain.wrapping_sub(modulus))
}

/// For each class, the length of its blocks, and some that are not in use.
pub(super) struct Store(Vec<(usize, Vec<Block>)>);

impl Store {
    pub fn new(lengths: impl Iterator<Item = usize>) -> Self {
        Self(lengths.map(|length| (length, Vec::new())).collect())
    }

    /// A block whose counts are all written by `fill`.
    #[inline(always)]
    pub fn make(&mut self, class: u32, fill: impl FnOnce(&mut [u64])) -> Block {
        let (length, spare) = &mut self.0[class as usize];
        let mut block = spare.pop().unwrap_or_else(|| std::iter::repeat_n(0, *length).collect());
        fill(Rc::get_mut(&mut block).expect("no other has a spare block"));
        block
    }

    #[inline(always)]
    pub fn release(&mut self, class: u32, block: Block) {
        let spare = &mut self.0[class as usize].1;
        if Rc::strong_count(&block) == 1 && spare.len() < MOST_SPARE {
            spare.push(block);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, class: u32, sums: &mut Block, terms: &[u64], modulus: u64) {
        if let Some(sums) = Rc::get_mut(sums) {
            return sums
                .iter_mut()
                .zip(terms)
                .for_each(|(sum, &term)| *sum = plus(*sum, term, modulus));
        }
        let pairs = sums.iter().zip(terms);
        *sums = self.make(
            class,
            #[inline(always)]
            |new| {
                new.iter_mut()
                    .zip(pairs)
                    .for_each(|(new, (&sum, &term))| *new = plus(sum, term, modulus))
            },
        );
    }

    /// The counts of a block, which no longer shares them.
    #[inline(always)]
    pub fn own<'b>(&mut self, class: u32, block: &'b mut Block) -> &'b mut [u64] {
        if Rc::strong_count(block) > 1 {
            *block = self.make(class, |new| new.copy_from_slice(block));
        }
        Rc::get_mut(block).expect("it has just been copied")
    }
}
