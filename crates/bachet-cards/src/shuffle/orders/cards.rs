//! The order that a pack starts in and the order that is wanted, by numbers or by names.

use bachet_core::read::{folded, list};
use bachet_core::{Error, excerpt, refuse};

/// The places of the cards of one name: at the start, and at the end.
pub(super) type Kind = [Vec<u32>; 2];

/// Two orders of the same cards. Those of one name are alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ends {
    /// The different names, in the order of the start.
    names: Vec<String>,
    /// The card in each place, as an index into the names.
    pub(super) from: Vec<u32>,
    pub(super) to: Vec<u32>,
}

/// A lone word has a card for each sign.
fn names_in(text: &str) -> Vec<&str> {
    match list::items(text).collect::<Vec<_>>()[..] {
        [word] => word.split_inclusive(|_| true).collect(),
        ref names => names.to_vec(),
    }
}

impl Ends {
    /// From 1, 2, 3… to an order of those numbers, as in `3,1,2`.
    pub fn numbered(to: &str) -> Result<Self, Error> {
        if to.contains(char::is_alphabetic) {
            refuse!(
                "`{}` has names of cards: give their first order too, with --from",
                excerpt(to)
            );
        }
        let to = list::permutation(to)?;
        if to.is_empty() {
            refuse!("the order is empty: write it as in 3,1,2");
        }
        let names = (1..=to.len()).map(|card| card.to_string()).collect();
        Ok(Self { names, from: (0..to.len() as u32).collect(), to })
    }

    /// Between two lists of the same names, as in `A K Q` and `Q A K`. Letter case counts only
    /// where the first list tells cards apart by it.
    pub fn named(from: &str, to: &str) -> Result<Self, Error> {
        let [from, to] = [from, to].map(names_in);
        if from.len() != to.len() || from.is_empty() {
            refuse!(
                "--from has {} cards and --to has {}: they must have just the same",
                from.len(),
                to.len()
            );
        }
        let mut ends = Self { names: Vec::new(), from: Vec::new(), to: Vec::new() };
        let mut known = std::collections::HashMap::new();
        let mut unplaced: Vec<usize> = Vec::new();
        for name in from {
            let card = *known.entry(name).or_insert(ends.names.len());
            if card == ends.names.len() {
                ends.names.push(name.into());
                unplaced.push(0);
            }
            unplaced[card] += 1;
            ends.from.push(card as u32);
        }
        for (place, name) in (1usize..).zip(to) {
            let in_other_case = || {
                let mut alike =
                    (0..ends.names.len()).filter(|&card| folded(&ends.names[card]) == folded(name));
                alike.next().filter(|_| alike.next().is_none())
            };
            let Some(card) =
                known.get(name).copied().or_else(in_other_case).filter(|&card| unplaced[card] > 0)
            else {
                refuse!(
                    "`{}`, at place {place} of --to, is a card more than --from has",
                    excerpt(name)
                );
            };
            unplaced[card] -= 1;
            ends.to.push(card as u32);
        }
        Ok(ends)
    }

    /// The size of the pack.
    pub fn cards(&self) -> usize {
        self.from.len()
    }

    /// The names from the top, at the start and at the end.
    pub fn orders(&self) -> [Vec<&str>; 2] {
        [&self.from, &self.to]
            .map(|order| order.iter().map(|&card| &*self.names[card as usize]).collect())
    }

    pub(super) fn kinds(&self) -> Vec<Kind> {
        let mut kinds = vec![Kind::default(); self.names.len()];
        for (end, order) in [&self.from, &self.to].into_iter().enumerate() {
            (0..).zip(order).for_each(|(place, &card)| kinds[card as usize][end].push(place));
        }
        kinds
    }

    /// The one shuffle that does it, if all the cards differ.
    pub(super) fn as_shuffle(&self) -> Vec<u32> {
        self.to.clone()
    }
}
