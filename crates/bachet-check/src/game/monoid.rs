//! The monoid of a presentation.
//!
//! Idea: each relation lowers a word, so the words that none applies to are at least as many as the
//! elements. If the generators act on those words in any order, and the relations hold there, they are
//! the elements themselves.

use std::collections::HashMap;

use crate::budget::{Budget, Spent};
use crate::decimal::small;
use crate::fields::Fields;
use crate::finding::{Exit, fail, quoted, require};

const MOST_ORDER: usize = 1 << 14;

/// The power of each generator, the last first. Words compare as these lists do.
type Word = Vec<u32>;

/// Element 0 is the identity.
pub struct Monoid {
    generators: Vec<String>,
    numbers: HashMap<Word, usize>,
    pub products: Vec<Vec<u16>>,
}

pub fn too_much(_: Spent) -> Exit {
    Exit::Unchecked("the quotient is too much work to verify".into())
}

fn read_word(text: &str, generators: &[String]) -> Result<Word, Exit> {
    let mut word = vec![0u32; generators.len()];
    let mut rest = if text == "1" { "" } else { text };
    require!(!text.is_empty(), "a word is empty");
    while !rest.is_empty() {
        let letters =
            rest.bytes().position(|it| it.is_ascii_lowercase()).map_or(0, |last| last + 1);
        let (name, after) = rest.split_at(letters);
        let (digits, after) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        let power = if digits.is_empty() { Some(1) } else { small(digits) };
        match (generators.iter().rev().position(|it| it == name), power) {
            (Some(place), Some(power)) if word[place] == 0 && power as usize <= MOST_ORDER => {
                word[place] = power
            }
            _ => fail!("{} is no word in the generators", quoted(text)),
        }
        rest = after;
    }
    Ok(word)
}

fn reduced(mut word: Word, relations: &[[Word; 2]], budget: &mut Budget) -> Result<Word, Spent> {
    loop {
        budget.spend(20 + 4 * relations.len() + word.len())?;
        let divides =
            |[left, _]: &&[Word; 2]| left.iter().zip(&word).all(|(part, whole)| part <= whole);
        let Some([left, right]) = relations.iter().find(divides) else { return Ok(word) };
        for ((power, left), right) in word.iter_mut().zip(left).zip(right) {
            *power = (*power - left).saturating_add(*right);
        }
    }
}

impl Monoid {
    pub fn read(quotient: Fields, budget: &mut Budget) -> Result<Self, Exit> {
        let names: Vec<&str> = quotient.get("generators")?;
        let generators: Vec<String> = names.into_iter().map(String::from).collect();
        let mut relations = Vec::new();
        for text in quotient.get::<Vec<&str>>("relations")? {
            budget.spend(100 * generators.len()).map_err(too_much)?;
            budget.afford(8 * generators.len() * relations.len()).map_err(too_much)?;
            let (left, right) = text.split_once('=').unwrap_or((text, ""));
            let sides = [read_word(left, &generators)?, read_word(right, &generators)?];
            require!(sides[0] > sides[1], "the relation {} does not lower its word", quoted(text));
            relations.push(sides);
        }
        let order = quotient.get::<u64>("order")?;
        if order > MOST_ORDER as u64 {
            return Err(too_much(Spent));
        }
        let order = order as usize;
        budget.afford(4 * order * (order + 6 * generators.len())).map_err(too_much)?;
        let mut words = vec![vec![0; generators.len()]];
        let mut numbers = HashMap::from([(words[0].clone(), 0)]);
        // For each element: where each generator takes it, and an earlier one with a generator that leads to it.
        let mut steps: Vec<Vec<usize>> = Vec::new();
        let mut sources = Vec::new();
        while let Some(word) = words.get(steps.len()).cloned() {
            require!(words.len() <= order, "the relations leave more than {order} words");
            let mut row = Vec::new();
            for generator in 0..word.len() {
                let mut next = word.clone();
                next[generator] += 1;
                row.push(
                    *numbers
                        .entry(reduced(next, &relations, budget).map_err(too_much)?)
                        .or_insert_with_key(|new| {
                            words.push(new.clone());
                            sources.push((steps.len(), generator));
                            words.len() - 1
                        }),
                );
            }
            steps.push(row);
        }
        require!(words.len() == order, "the relations leave {} elements, not {order}", words.len());
        budget.spend(2 * order * (order + generators.len().pow(2))).map_err(too_much)?;
        let commutes = |row: &Vec<usize>| {
            (0..row.len()).all(|a| (0..a).all(|b| steps[row[a]][b] == steps[row[b]][a]))
        };
        let value = |word: &Word| {
            let letters = word
                .iter()
                .enumerate()
                .flat_map(|(letter, &power)| (0..power).map(move |_| letter));
            letters.fold(0, |element, letter| steps[element][letter])
        };
        let letters: usize =
            relations.iter().flatten().flatten().map(|&power| power as usize).sum();
        budget.spend(letters).map_err(too_much)?;
        let holds = relations.iter().all(|[left, right]| value(left) == value(right));
        require!(
            holds && steps.iter().all(commutes),
            "the relations make two of their least words equal"
        );
        let mut products: Vec<Vec<u16>> = vec![(0..order as u16).collect()];
        for (source, generator) in sources {
            products.push(
                products[source]
                    .iter()
                    .map(|&it| steps[usize::from(it)][generator] as u16)
                    .collect(),
            );
        }
        Ok(Self { generators, numbers, products })
    }

    pub fn times(&self, one: usize, other: usize) -> usize {
        self.products[one][other].into()
    }

    /// The element that goes by a word.
    pub fn element(&self, text: &str) -> Result<usize, Exit> {
        match self.numbers.get(&read_word(text, &self.generators)?) {
            Some(&element) => Ok(element),
            None => fail!("{} is not the least word of an element", quoted(text)),
        }
    }
}
