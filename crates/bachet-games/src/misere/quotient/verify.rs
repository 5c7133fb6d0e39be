//! Whether a monoid gives every sum of some heaps its outcome, and the least sum for which it does not.
//!
//! It does if no move leads from P to P, and every N-position that has a move has one to P. The second
//! is a search over pairs (x, z): some sum has the value x, and no move in it wins beside the value z.
//! It fails if z = 1 can be reached from x = 1 with z outside the P-portion, by moving heaps across.
//!
//! Cost: at most the square of the order, for each heap that is unlike the earlier ones.

use bachet_search::graph::Lists;

use super::monoid::{Bits, Monoid, Word, has};

/// A heap that has a move, as the monoid sees it.
#[derive(Clone)]
pub(super) struct Generator {
    pub letter: u32,
    pub value: u16,
    /// The values beside which it has a move to the P-portion.
    pub wins: Bits,
}

impl Generator {
    /// The least P-position in which it has a move to another.
    pub fn least_false_loss(&self, monoid: &Monoid) -> Option<Word> {
        let shared =
            self.wins.iter().zip(monoid.partners(self.value)).map(|(one, other)| one & other);
        let (place, bits) = shared.enumerate().find(|pair| pair.1 != 0)?;
        let mut word = monoid.spellings.word(64 * place + bits.trailing_zeros() as usize);
        word.insert(word.partition_point(|&letter| letter > self.letter), self.letter);
        Some(word)
    }
}

#[derive(Clone, Copy)]
struct Pair {
    value: u16,
    beside: u16,
    /// The pair that it came from, by moving this heap across. A first pair has no heap.
    from: u32,
    letter: u32,
}

/// The pairs that the heaps so far can reach, in the order of their least sums.
#[derive(Clone)]
pub(super) struct Reached {
    pairs: Vec<Pair>,
    is_seen: Vec<bool>,
    generators: Vec<Generator>,
}

impl Reached {
    pub fn new(monoid: &Monoid) -> Self {
        let order = monoid.order();
        let wins = (0..order as u16).filter(|&element| !monoid.is_p(element));
        let pairs: Vec<_> =
            wins.map(|beside| Pair { value: 0, beside, from: 0, letter: 0 }).collect();
        let mut is_seen = vec![false; order * order];
        pairs.iter().for_each(|pair| is_seen[usize::from(pair.beside)] = true);
        Self { pairs, is_seen, generators: Vec::new() }
    }

    /// Whether a heap of this value, beside some sum of the earlier heaps, has plainly no winning move.
    pub fn plainly_refutes(&self, monoid: &Monoid, value: u16, wins: &[u64]) -> bool {
        let order = monoid.order();
        (0..order)
            .any(|other| self.is_seen[other * order + usize::from(value)] && !has(wins, other))
    }

    /// Takes in a heap that is later than all so far. If some N-position then has moves, but none to
    /// the P-portion, the heap is left out, and this gives the least such sum. `work` counts the steps.
    pub fn add(
        &mut self,
        monoid: &Monoid,
        generator: Generator,
        work: &mut u64,
    ) -> Result<(), Word> {
        let Generator { letter, value, ref wins } = generator;
        let is_weaker = |old: &Generator| {
            old.value == value && old.wins.iter().zip(wins).all(|(old, new)| old & !new == 0)
        };
        if self.generators.iter().any(is_weaker) {
            return Ok(());
        }
        let order = monoid.order();
        let products = monoid.row(value);
        let quotients = Lists::from_pairs(
            order,
            (0..).zip(products).map(|(it, &product)| [product.into(), it]),
        );
        let known = self.pairs.len();
        let mut from = 0;
        while let Some(&old) = self.pairs.get(from as usize) {
            let row = monoid.row(old.value);
            let value = products[usize::from(old.value)];
            let besides = quotients.get(old.beside.into());
            *work += 2 + besides.len() as u64;
            for &beside in besides.iter().filter(|&&it| !has(wins, row[it as usize].into())) {
                let pair = Pair { value, beside: beside as u16, from, letter };
                if beside == 0 {
                    let word = self.word(pair);
                    for pair in self.pairs.drain(known..) {
                        self.is_seen[usize::from(pair.value) * order + usize::from(pair.beside)] =
                            false;
                    }
                    return Err(word);
                }
                if !std::mem::replace(
                    &mut self.is_seen[usize::from(value) * order + beside as usize],
                    true,
                ) {
                    self.pairs.push(pair);
                }
            }
            from += 1;
        }
        self.generators.push(generator);
        Ok(())
    }

    fn word(&self, last: Pair) -> Word {
        let pairs = std::iter::successors(Some(last), |pair| Some(self.pairs[pair.from as usize]));
        pairs.map(|pair| pair.letter).take_while(|&letter| letter != 0).collect()
    }
}
