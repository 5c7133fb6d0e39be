//! Counts decks by meeting in the middle.
//!
//! Idea: fix the set of the last k cards. Each order in which the others can be hit is an opening,
//! which bars some places to the last k. Each circle of those k that comes out is an ending. A
//! winning deck is an opening and an ending that fit. To count decks by their hits, take all k!
//! circles as endings, and for games that stick earlier count the layouts that an opening allows.
//!
//! The split `last-cards-1` has a unit for each set of k cards, in increasing order of the sum of
//! 2^card. Its sum is the winning decks that hit those cards last. By hits, the sets of k + 1 up to
//! n − 1 cards follow in the same order, and sum i counts decks with at least n − i hits: a deck
//! is in the unit of the cards left after min(n − i, n − k) hits.
//!
//! Cost: about a step for every 512 pairs of an opening and an ending.

use bachet_core::exact::{UBig, factorial};
use bachet_core::simd::{Kernel, Lanes};
use bachet_core::units::{self, Split, Tally};
use bachet_core::{Error, Job, Stop, past_limit, refuse};

use super::deck::{next_hit, take};
use super::endings::{self, Ending, Endings};
use super::join;
use super::permanent::{self, Ways};
use super::sweep::{Games, Hit, MOST_CARDS, Sweep};
use crate::sets::{choose, first, members, unrank};

const MOST_CARDS_BY_HITS: usize = 20;
const MOST_OPENING_CARDS: usize = 14;
/// Orders of more cards than this are started one by one, so that their lists stay small.
const MOST_SWEPT: usize = 8;

/// The cards that must be hit first and second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    /// The first hit, if it matters.
    pub first: Option<u64>,
    /// The second hit, if it matters.
    pub second: Option<u64>,
}

impl Opening {
    /// How many hits it speaks of.
    pub fn hits(self) -> usize {
        if self.second.is_some() { 2 } else { self.first.is_some().into() }
    }

    pub(super) fn require_within(self, cards: u64) -> Result<(), Error> {
        if cards == 0 {
            refuse!("a deck needs at least one card");
        }
        match self.first.into_iter().chain(self.second).find(|card| !(1..=cards).contains(card)) {
            Some(card) => refuse!("{card} is not one of the cards 1 to {cards}"),
            None => Ok(()),
        }
    }
}

/// A count that is ready to be made.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    cards: usize,
    meet: usize,
    opening: Opening,
    by_hits: bool,
}

impl Search {
    /// A count of the winning decks, or of the decks with this opening by their number of hits. Its
    /// searches meet with `meet` cards left.
    pub fn new(
        cards: u64,
        meet: Option<usize>,
        opening: Opening,
        by_hits: bool,
    ) -> Result<Self, Error> {
        opening.require_within(cards)?;
        let most = if by_hits { MOST_CARDS_BY_HITS } else { MOST_CARDS };
        if cards > most as u64 {
            past_limit!(
                "{cards} cards are past the limit of {most} for this count; \
                 --first and --second alone take far more"
            );
        }
        let cards = cards as usize;
        let latest = endings::MOST_CARDS - usize::from(by_hits);
        let earliest = cards.saturating_sub(MOST_OPENING_CARDS);
        let meet = meet.unwrap_or(if by_hits { (cards - 1) / 2 } else { cards / 2 }.min(latest));
        if !(earliest..=latest).contains(&meet) {
            past_limit!(
                "--meet {meet} is past the limit: with {cards} cards give {earliest} to {latest}"
            );
        }
        let meet = meet.min(cards.saturating_sub(opening.hits().max(1)));
        Ok(Self { cards, meet, opening, by_hits })
    }

    /// How many cards are left where the searches meet.
    pub fn meet(&self) -> usize {
        self.meet
    }

    /// The sizes of the sets that are units.
    fn sizes(&self) -> std::ops::Range<usize> {
        self.meet..if self.by_hits { self.cards } else { self.meet + 1 }
    }

    /// How many work units there are.
    fn units(&self) -> u64 {
        self.sizes().map(|size| choose(self.cards, size)).sum()
    }

    fn last_cards(&self, mut unit: u64) -> u32 {
        let mut size = self.meet;
        while let Some(later) = unit.checked_sub(choose(self.cards, size)) {
            unit = later;
            size += 1;
        }
        unrank(size, unit)
    }

    /// Generous, for one thread.
    fn bytes(&self) -> u64 {
        let orders = |cards: usize| (1..=cards as u64).product::<u64>();
        let layouts = if self.by_hits { 32 << self.cards } else { 0 };
        300 * orders((self.cards - self.meet).min(MOST_SWEPT)) + 64 * orders(self.meet) + layouts
    }

    /// The winning decks alone, or the decks with 0, 1… n hits.
    pub fn count(&self, job: &Job) -> Result<Tally<Vec<UBig>>, Error> {
        let split = Split { name: "last-cards-1", units: self.units(), divisor: 1 };
        let fits = self.bytes() * split.units.min(job.threads() as u64) <= job.memory();
        let tally = units::add_up(split, job, Scratch::default, |scratch, unit| {
            if !fits {
                return Err(Stop::Memory.into());
            }
            let unit = Unit { search: self, last: self.last_cards(unit), scratch, job };
            Ok(job.simd().with_lanes(unit)?.into_iter().map(UBig::from).collect())
        })?;
        Ok(tally.map(|mut at_least| {
            at_least.resize(if self.by_hits { self.cards + 1 } else { 1 }, UBig::ZERO);
            if self.by_hits { self.exactly(at_least) } else { at_least }
        }))
    }

    /// Turns the decks with at least n, n − 1… hits into those with exactly 0, 1…
    fn exactly(&self, mut at_least: Vec<UBig>) -> Vec<UBig> {
        at_least[self.cards] = factorial(self.cards as u64);
        at_least.reverse();
        at_least.push(UBig::ZERO);
        let exactly = |hits: usize| match hits < self.opening.hits() {
            true => UBig::ZERO,
            false => &at_least[hits] - &at_least[hits + 1],
        };
        (0..=self.cards).map(exactly).collect()
    }
}

#[derive(Default)]
struct Scratch {
    sweep: Sweep,
    ways: Ways,
    /// The endings that leave 0, 1… cards.
    classes: Vec<Vec<Ending>>,
    filed: Vec<Endings>,
}

struct Unit<'a> {
    search: &'a Search,
    last: u32,
    scratch: &'a mut Scratch,
    job: &'a Job,
}

impl Kernel for Unit<'_> {
    type Output = Result<Vec<u128>, Stop>;

    fn run<L: Lanes>(self) -> Self::Output {
        let Self { search, last, scratch: Scratch { sweep, ways, classes, filed }, job } = self;
        let cards: Vec<u8> = members(last).map(|card| card as u8).collect();
        let left = cards.len();
        let mut openings = Openings { search, last, sweep, job };
        let mut sums = vec![0; if search.by_hits { left + 1 } else { 1 }];
        if left > search.meet {
            openings.each::<L>(&mut |games| {
                sums[left] += permanent::of_games::<L>(games, left, ways, job)?;
                Ok(())
            })?;
            return Ok(sums);
        }
        classes.resize(sums.len(), Vec::new());
        classes.iter_mut().for_each(Vec::clear);
        if search.by_hits {
            let mut circle: Vec<u32> = cards.iter().map(|&card| u32::from(card) + 1).collect();
            every_ending(&mut circle, 0, last, search.cards, classes);
        } else {
            let won = openings.sweep.backwards::<L>(&cards);
            classes[0].resize(won.len, Ending::default());
            for column in 0..left {
                for (ending, mask) in classes[0].iter_mut().zip(won.column(column)) {
                    endings::lay(ending, left, column, mask.trailing_zeros());
                }
            }
        }
        filed.resize(sums.len(), Endings::default());
        filed.iter_mut().zip(&*classes).for_each(|(filed, class)| filed.file(class));
        openings.each::<L>(&mut |games| join::add_fits::<L>(games, left, filed, &mut sums, job))?;
        (1..sums.len()).for_each(|left| sums[left] += sums[left - 1]);
        Ok(sums)
    }
}

/// Plays every circle that keeps its first `settled` cards, and files it by the cards it leaves.
fn every_ending(
    circle: &mut [u32],
    settled: usize,
    set: u32,
    pack: usize,
    classes: &mut [Vec<Ending>],
) {
    for other in settled..circle.len() {
        circle.swap(settled, other);
        every_ending(circle, settled + 1, set, pack, classes);
        circle.swap(settled, other);
    }
    if settled == circle.len() {
        let mut ending = Ending::default();
        let mut left = circle.to_vec();
        for (place, &card) in (0..).zip(&*circle) {
            let column = (set & first(card as usize - 1)).count_ones() as usize;
            endings::lay(&mut ending, circle.len(), column, place);
        }
        while let Some(card) = next_hit(&left, pack) {
            take(&mut left, card);
        }
        classes[left.len()].push(ending);
    }
}

type Visit<'a> = &'a mut dyn FnMut(Games<'_>) -> Result<(), Stop>;

/// The ways to hit every card but the `last`.
struct Openings<'a> {
    search: &'a Search,
    last: u32,
    sweep: &'a mut Sweep,
    job: &'a Job,
}

impl Openings<'_> {
    fn each<L: Lanes>(&mut self, visit: Visit<'_>) -> Result<(), Stop> {
        self.go_on::<L>([0; MOST_CARDS], first(self.search.cards), visit)
    }

    fn go_on<L: Lanes>(
        &mut self,
        barred: [u32; MOST_CARDS],
        circle: u32,
        visit: Visit<'_>,
    ) -> Result<(), Stop> {
        self.job.check()?;
        let Search { cards, opening, .. } = *self.search;
        let early = circle ^ self.last;
        let made = cards - circle.count_ones() as usize;
        let to_make = early.count_ones() as usize;
        if made >= opening.hits() && to_make <= MOST_SWEPT {
            let (cards, start): (Vec<u8>, Vec<u32>) =
                members(early).chain(members(self.last)).map(|c| (c as u8, barred[c])).unzip();
            return visit(self.sweep.forwards::<L>(&cards, &start, to_make));
        }
        let wanted = [opening.first, opening.second].get(made).copied().flatten();
        let pack: [u8; MOST_CARDS] = std::array::from_fn(|card| card as u8);
        for card in members(early & wanted.map_or(!0, |card| 1 << (card - 1))) {
            if let Some(barred) = Hit::forwards(&pack, circle, card).on(barred) {
                self.go_on::<L>(barred, circle ^ 1 << card, visit)?;
            }
        }
        Ok(())
    }
}
