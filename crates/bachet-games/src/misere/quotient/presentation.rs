//! A quotient as generators and relations.
//!
//! Each element goes by its least word in the generators, where a later generator outweighs any number
//! of earlier ones. A relation rewrites a word that is not least, though each part of it is. So any word
//! comes to its least form by relations applied from left to right, in any order.

use rustc_hash::FxHashSet;

use super::Quotient;
use super::monoid::{Spellings, Word};

/// A quotient in words such as `ab2c`, for a·b²·c. The identity is `1`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Presentation {
    /// `a` to `z`, and then `Aa` to `Az`, `Ba` and so on.
    pub generators: Vec<String>,
    /// Each word, and the lesser one that it equals.
    pub relations: Vec<[String; 2]>,
    /// The elements that are losses for the player to move.
    pub p_portion: Vec<String>,
    /// Every element, by its number in the quotient.
    pub elements: Vec<String>,
}

fn name(generator: u32) -> String {
    const LETTERS: u32 = 26;
    let mut name = vec![b'a' + (generator % LETTERS) as u8];
    let mut rest = generator / LETTERS;
    while rest > 0 {
        name.insert(0, b'A' + ((rest - 1) % LETTERS) as u8);
        rest = (rest - 1) / LETTERS;
    }
    name.into_iter().map(char::from).collect()
}

fn written(word: &Word) -> String {
    let power = |run: &[u32]| match run.len() {
        1 => name(run[0]),
        power => format!("{}{power}", name(run[0])),
    };
    if word.is_empty() { "1".into() } else { word.chunk_by(u32::eq).rev().map(power).collect() }
}

impl Quotient {
    fn spelt_in(&self, generators: &[u16]) -> Spellings {
        let step =
            |element, letter| self.monoid.times(generators[letter as usize], element as u16).into();
        Spellings::new(0..generators.len() as u32, self.order(), step)
    }

    /// Values of heaps, of which none is a product of the others.
    fn generators(&self) -> Vec<u16> {
        let singles = self.monoid.spellings.0[1..].iter().filter(|it| it.parent == 0);
        let mut generators: Vec<u16> = singles.map(|it| it.state as u16).collect();
        for place in (0..generators.len()).rev() {
            let generator = generators.remove(place);
            if self.spelt_in(&generators).0.len() < self.order() {
                generators.insert(place, generator);
            }
        }
        generators
    }

    /// Its generators, relations and P-portion.
    pub fn presentation(&self) -> Presentation {
        let generators = self.generators();
        let spellings = self.spelt_in(&generators);
        let mut words = vec![Word::new(); self.order()];
        for (place, spelling) in spellings.0.iter().enumerate() {
            words[spelling.state as usize] = spellings.word(place);
        }
        let least: FxHashSet<&Word> = words.iter().collect();
        let mut relations = Vec::new();
        for (element, word) in (0..).zip(&words) {
            for letter in word.first().copied().unwrap_or(0)..generators.len() as u32 {
                let longer = [&[letter], &word[..]].concat();
                let part = |place: usize| [&longer[..place], &longer[place + 1..]].concat();
                if !least.contains(&longer) && (0..longer.len()).all(|it| least.contains(&part(it)))
                {
                    relations
                        .push((longer, self.monoid.times(element, generators[letter as usize])));
                }
            }
        }
        relations.sort_unstable();
        let elements: Vec<String> = words.iter().map(written).collect();
        let named = |element: u16| elements[usize::from(element)].clone();
        let in_order = spellings.0.iter().map(|it| it.state as u16);
        Presentation {
            generators: (0..generators.len() as u32).map(name).collect(),
            relations: relations.iter().map(|(word, it)| [written(word), named(*it)]).collect(),
            p_portion: in_order.filter(|&it| self.monoid.is_p(it)).map(named).collect(),
            elements,
        }
    }
}
