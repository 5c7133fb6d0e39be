//! A finite commutative monoid with its P-portion, and the least word for each element.
//!
//! A *word* is a list of letters from the highest down. Words are ordered as lists are, so by how often
//! they have the highest letter first. That order is kept when the same word is added to both.

use bachet_core::{Job, Stop};
use rustc_hash::FxHashMap;

pub(super) type Word = Vec<u32>;

/// The least word of a state, as the word of an earlier one and a letter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spelling {
    pub state: u32,
    pub parent: u32,
    pub letter: u32,
}

/// The states that some letters lead to from state 0, in the order of their least words.
#[derive(Clone, Debug)]
pub(super) struct Spellings(pub Vec<Spelling>);

impl Spellings {
    /// The letters come in order, and all states are below `bound`.
    pub fn new(
        letters: impl Iterator<Item = u32>,
        bound: usize,
        step: impl Fn(u32, u32) -> u32,
    ) -> Self {
        let mut is_seen = vec![false; bound];
        is_seen[0] = true;
        let mut all = vec![Spelling { state: 0, parent: 0, letter: 0 }];
        for letter in letters {
            let mut parent = 0;
            while let Some(&Spelling { state, .. }) = all.get(parent as usize) {
                let state = step(state, letter);
                if !std::mem::replace(&mut is_seen[state as usize], true) {
                    all.push(Spelling { state, parent, letter });
                }
                parent += 1;
            }
        }
        Self(all)
    }

    pub fn word(&self, mut place: usize) -> Word {
        let mut word = Word::new();
        while place > 0 {
            word.push(self.0[place].letter);
            place = self.0[place].parent as usize;
        }
        word
    }
}

/// A set of elements, a bit for each.
pub(super) type Bits = Vec<u64>;

pub(super) fn has(bits: &[u64], element: usize) -> bool {
    bits[element / 64] >> (element % 64) & 1 == 1
}

/// Element 0 is the identity. The elements are in the order of their least words.
#[derive(Debug)]
pub(super) struct Monoid {
    products: Vec<u16>,
    /// For each element: those with which it makes a P-position.
    partners: Vec<Bits>,
    pub spellings: Spellings,
}

/// States that letters act on in any order, numbered by their least words.
pub(super) struct Automaton {
    pub spellings: Spellings,
    /// The letters that are in use, and where each leads from each state.
    pub steps: FxHashMap<u32, Vec<u32>>,
    pub is_p: Vec<bool>,
}

impl Automaton {
    /// For each state, the number of its class, in the order of the classes' first states. Two are
    /// alike if every word leads both to the P-portion or neither.
    pub fn classes(&self, job: &Job) -> Result<(Vec<u32>, usize), Stop> {
        let mut classes: Vec<u32> = self.is_p.iter().map(|&is_p| is_p.into()).collect();
        let mut count = 0;
        let mut numbers = FxHashMap::default();
        loop {
            let before = count;
            for steps in self.steps.values() {
                job.check()?;
                numbers.clear();
                let split = classes.iter().zip(steps).map(|(&class, &next)| {
                    let fresh = numbers.len() as u32;
                    *numbers.entry((class, classes[next as usize])).or_insert(fresh)
                });
                classes = split.collect();
                count = numbers.len();
            }
            if count == before {
                return Ok((classes, count));
            }
        }
    }
}

impl Monoid {
    /// That of the empty game alone, which is a win.
    pub fn trivial() -> Self {
        let spellings = Spellings::new(std::iter::empty(), 1, |state, _| state);
        Self { products: vec![0], partners: vec![vec![0]], spellings }
    }

    /// That of the classes of an automaton.
    pub fn of(automaton: &Automaton, classes: &[u32], order: usize) -> Self {
        let mut firsts = Vec::with_capacity(order);
        for (state, &class) in classes.iter().enumerate() {
            firsts.extend((class as usize == firsts.len()).then_some(state));
        }
        let spell = |(state, &first): (u32, &usize)| {
            let Spelling { parent, letter, .. } = automaton.spellings.0[first];
            Spelling { state, parent: classes[parent as usize], letter }
        };
        let spellings = Spellings((0..).zip(&firsts).map(spell).collect());
        let mut products: Vec<u16> = (0..order as u16).collect();
        for &Spelling { parent, letter, .. } in &spellings.0[1..] {
            let steps = &automaton.steps[&letter];
            for place in (0..order).map(|column| parent as usize * order + column) {
                products.push(classes[steps[firsts[usize::from(products[place])]] as usize] as u16);
            }
        }
        let is_p: Vec<bool> = firsts.iter().map(|&first| automaton.is_p[first]).collect();
        let word = |products: &[u16]| {
            products.iter().rfold(0, |bits, &it| bits << 1 | u64::from(is_p[usize::from(it)]))
        };
        let partners = products.chunks(order).map(|row| row.chunks(64).map(word).collect());
        Self { partners: partners.collect(), products, spellings }
    }

    pub fn order(&self) -> usize {
        self.partners.len()
    }

    /// An element's product with each.
    pub fn row(&self, element: u16) -> &[u16] {
        &self.products[usize::from(element) * self.order()..][..self.order()]
    }

    pub fn times(&self, one: u16, other: u16) -> u16 {
        self.row(one)[usize::from(other)]
    }

    pub fn is_p(&self, element: u16) -> bool {
        has(&self.partners[0], element.into())
    }

    pub fn partners(&self, element: u16) -> &[u64] {
        &self.partners[usize::from(element)]
    }

    /// The elements with which one of these makes a P-position.
    pub fn partners_of_any(&self, elements: &[u16]) -> Bits {
        let mut all = vec![0; self.partners[0].len()];
        for &element in elements {
            all.iter_mut().zip(self.partners(element)).for_each(|(all, bits)| *all |= bits);
        }
        all
    }
}
