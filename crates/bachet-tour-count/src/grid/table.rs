//! The counts of all words, as residues: a block for each near half and class of far halves.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use bachet_core::{Job, Stop};
use rustc_hash::FxHashMap;

use super::blocks::{Block, Store, plus};
use super::hash::Half;
use super::word::{Tile, Word};

type Blocks = FxHashMap<(Word, u32), Block>;

pub(super) struct Table<'a> {
    far: &'a Half,
    blocks: Blocks,
    spare: Blocks,
    /// At most 2⁶³.
    modulus: u64,
}

impl<'a> Table<'a> {
    /// One way to a word whose far half is empty.
    pub fn new(word: Word, far: &'a Half, modulus: u64) -> Self {
        let (class, place) = far.places[&0];
        let mut block = vec![0; far.classes[class as usize].len()];
        block[place as usize] = 1 % modulus;
        Self {
            far,
            blocks: Blocks::from_iter([((word, class), block.into())]),
            spare: Blocks::default(),
            modulus,
        }
    }

    pub fn words(&self) -> usize {
        self.blocks.values().map(|block| block.len()).sum()
    }

    pub fn total(&self) -> u64 {
        let counts = self.blocks.values().flat_map(|block| block.iter());
        counts.fold(0, |total, &count| plus(total, count, self.modulus))
    }

    /// Passes a cell whose plugs are in the near half.
    #[inline(always)]
    pub fn advance(&mut self, tile: &Tile, job: &Job) -> Result<(), Stop> {
        let far = self.far;
        let modulus = self.modulus;
        // Where a bracket is renamed in the far half: the new place of each half of the class.
        let mut renamings: FxHashMap<(u32, Word), Vec<u32>> = FxHashMap::default();
        let mut store = Store::new(far.classes.iter().map(Vec::len));
        for (number, ((near, class), block)) in self.blocks.drain().enumerate() {
            if number % 256 == 0 {
                job.check()?;
            }
            let halves = &far.classes[class as usize];
            let (words, count) = tile.follow(near | halves[0]);
            // A plug that may go down or right gives two words the same sum: what they had, and that.
            let mut last_sum: Option<[Block; 2]> = None;
            for (way, &word) in words[..count].iter().enumerate() {
                if word & far.mask == halves[0] {
                    match self.spare.entry((word & !far.mask, class)) {
                        Entry::Vacant(slot) => _ = slot.insert(Rc::clone(&block)),
                        Entry::Occupied(mut slot) => match last_sum.take() {
                            Some([had, sum]) if Rc::ptr_eq(&had, slot.get()) => {
                                slot.insert(sum);
                                store.release(class, had);
                            }
                            _ if way + 1 < count && Rc::strong_count(slot.get()) > 1 => {
                                let had = Rc::clone(slot.get());
                                store.add(class, slot.get_mut(), &block, modulus);
                                last_sum = Some([had, Rc::clone(slot.get())]);
                            }
                            _ => store.add(class, slot.get_mut(), &block, modulus),
                        },
                    }
                    continue;
                }
                let places = renamings.entry((class, word & far.mask)).or_insert_with(|| {
                    let renamed = |half: &Word| tile.follow(near | half).0[way] & far.mask;
                    halves.iter().map(|half| far.places[&renamed(half)].1).collect()
                });
                let new = far.places[&(word & far.mask)].0;
                let empty = || store.make(new, |counts| counts.fill(0));
                let sums = self.spare.entry((word & !far.mask, new)).or_insert_with(empty);
                let sums = store.own(new, sums);
                for (&place, &term) in places.iter().zip(block.iter()) {
                    sums[place as usize] = plus(sums[place as usize], term, modulus);
                }
            }
            store.release(class, block);
        }
        std::mem::swap(&mut self.blocks, &mut self.spare);
        Ok(())
    }

    /// Makes the other half the far one, after moving the plugs `shift` places on. The blocks that
    /// differ only in the new far half are the rows of a matrix, and its columns are the new blocks.
    pub fn turn(&mut self, far: &'a Half, shift: usize, job: &Job) -> Result<(), Stop> {
        let mut matrices: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for ((near, old), block) in self.blocks.drain() {
            let near = near << (2 * shift);
            let (new, place) = far.places[&(near & far.mask)];
            matrices.entry((near & !far.mask, old, new)).or_default().push((place as usize, block));
        }
        let mut columns = Vec::new();
        for ((shared, old, new), mut rows) in matrices {
            rows.sort_unstable_by_key(|row| row.0);
            let length = far.classes[new as usize].len();
            for (batch, halves) in self.far.classes[old as usize].chunks(BATCH).enumerate() {
                job.check()?;
                columns.clear();
                columns.resize(length * halves.len(), 0);
                for (place, row) in &rows {
                    let pairs =
                        columns[*place..].iter_mut().step_by(length).zip(&row[batch * BATCH..]);
                    pairs.for_each(|(entry, &count)| *entry = count);
                }
                for (half, column) in halves.iter().zip(columns.chunks_exact(length)) {
                    if column.iter().any(|&count| count != 0) {
                        self.blocks.insert((shared | half << (2 * shift), new), column.into());
                    }
                }
            }
        }
        self.far = far;
        Ok(())
    }
}

/// The columns that are made together.
const BATCH: usize = 32;
