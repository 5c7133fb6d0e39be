//! Misère quotients: sums of heaps that can stand for each other in every sum are one element of a
//! commutative monoid, and a sum is a loss just when its element lies in the *P-portion*.
//!
//! Idea: take in one heap after another. If no element fits the new heap, find the least sum for which
//! the monoid is wrong, tell that sum apart, and try again. The map of heaps is periodic for ever once it
//! passes the test that Guy and Smith gave for Grundy values.
//! Invariant: a monoid is used only after it was verified for all sums of its heaps.
//! Cost: about the square of the order, for each try. Many quotients are infinite, so the work is rationed.
//! Paper: Plambeck and Siegel, Journal of Combinatorial Theory A 115 (2008).

mod builder;
mod monoid;
mod presentation;
mod refine;
mod verify;

use std::sync::Arc;

use bachet_core::exact::UBig;
use bachet_core::{Halt, Job, Stop};
pub use presentation::Presentation;

use self::builder::Builder;
use self::monoid::Monoid;
use super::Whole;
use crate::Moves;
use crate::heaps::{Heaps, Sequence, Sum};
use crate::kept::Kept;
use crate::numbers::at_most;

/// The steps that a quotient gets where a search could do instead, and where none could.
const BRIEF_STEPS: u64 = 1 << 28;
const FULL_STEPS: u64 = 1 << 34;

/// How long a quotient is sought.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Only what the run has already found serves.
    None,
    Brief,
    /// Some seconds, or the job's timeout if it has one.
    Full,
}

/// The quotient of all sums of some games' heaps, as far as its [`maps`](Self::maps) go.
#[derive(Clone, Debug)]
pub struct Quotient {
    monoid: Arc<Monoid>,
    maps: Vec<Map>,
}

/// The element of each heap of one game.
#[derive(Clone, Debug)]
pub struct Map {
    rules: Heaps,
    sequence: Sequence,
}

impl Map {
    /// The least preperiod and period, if they are proved.
    pub fn period(&self) -> Option<[usize; 2]> {
        self.sequence.period.map(|cycle| [cycle.start, cycle.length])
    }

    /// The numbers of the elements, from heap 0 to the end of the first period, or as far as is known.
    pub fn elements(&self) -> &[u16] {
        let values = &self.sequence.values;
        &values[..self.period().map_or(values.len(), |[start, length]| start + length)]
    }

    /// The largest heap that was taken in.
    pub fn last_heap(&self) -> usize {
        self.sequence.values.len() - 1
    }

    /// The number of a heap's element, if the map reaches it.
    pub fn element(&self, heap: &UBig) -> Option<u16> {
        self.sequence.reaches(at_most(heap, usize::MAX)).then(|| self.sequence.value_of(heap))
    }

    /// Its game.
    #[doc(hidden)]
    pub fn rules(&self) -> &Heaps {
        &self.rules
    }
}

/// What came of the search for a whole quotient.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sought {
    /// It is right for all sums of the heaps that its maps reach.
    pub quotient: Quotient,
    /// The budget that ran out, if one did.
    pub stopped: Option<Stop>,
}

/// A game, and its largest heap. None stands for all heaps.
pub(crate) type Need<'a> = (&'a Heaps, Option<&'a UBig>);

/// The games of some needs, each once.
fn games_of(needs: &[Need<'_>]) -> Vec<Heaps> {
    let mut games: Vec<Heaps> = Vec::new();
    for (rules, _) in needs {
        if !games.contains(rules) {
            games.push((*rules).clone());
        }
    }
    games
}

impl Quotient {
    /// One that meets the needs, or else the partial one that was found.
    pub(crate) fn reaching(
        needs: &[Need<'_>],
        effort: Effort,
        job: &Job,
    ) -> Result<Result<Self, Self>, Halt> {
        let games = games_of(needs);
        let last_of = |game: &Heaps| {
            let mut lasts =
                needs.iter().filter(|need| need.0 == game).map(|need| at_most(need.1?, usize::MAX));
            lasts.try_fold(0, |most, last| Some(last?.max(most)))
        };
        let lasts: Vec<Option<usize>> = games.iter().map(last_of).collect();
        let most_work = match effort {
            Effort::None => 0,
            Effort::Brief => BRIEF_STEPS,
            Effort::Full if job.time_left().is_some() => u64::MAX,
            Effort::Full => FULL_STEPS,
        };
        Builder::lend(
            |it| it.games() == games,
            || Ok(Builder::new(games.clone())),
            job,
            |builder| {
                while let Some(game) = builder.behind(&lasts) {
                    if builder.is_stuck || builder.work >= most_work {
                        return Ok(Err(builder.quotient()));
                    }
                    match builder.advance(game, job) {
                        Err(Stop::Memory) if effort == Effort::Brief => {
                            return Ok(Err(builder.quotient()));
                        }
                        step => step?,
                    }
                }
                Ok(Ok(builder.quotient()))
            },
        )
    }

    /// The latest that the run has found for these games. It may be of no heap at all.
    fn known(games: &[&Heaps], job: &Job) -> Self {
        let games = games_of(&games.iter().map(|&rules| (rules, None)).collect::<Vec<_>>());
        let known = Builder::peek(job, |it| (it.games() == games).then(|| it.quotient()));
        known.unwrap_or_else(|| Builder::new(games).quotient())
    }

    /// Seeks that of all the heaps of some games.
    #[doc(hidden)]
    pub fn seek(games: &[&Heaps], job: &Job) -> Result<Sought, Halt> {
        let needs: Vec<Need<'_>> = games.iter().map(|&rules| (rules, None)).collect();
        match Self::reaching(&needs, Effort::Full, job) {
            Ok(Ok(quotient) | Err(quotient)) => Ok(Sought { quotient, stopped: None }),
            Err(Halt::Stopped(reason)) => {
                Ok(Sought { quotient: Self::known(games, job), stopped: Some(reason) })
            }
            Err(refusal) => Err(refusal),
        }
    }

    /// How many elements it has.
    pub fn order(&self) -> usize {
        self.monoid.order()
    }

    /// One for each different game.
    pub fn maps(&self) -> &[Map] {
        &self.maps
    }

    /// Whether it serves for heaps of every size.
    pub fn is_whole(&self) -> bool {
        self.maps.iter().all(|map| map.period().is_some())
    }

    /// The product of two elements, by their numbers. The identity is 0.
    pub fn times(&self, one: u16, other: u16) -> u16 {
        self.monoid.times(one, other)
    }

    fn sequence(&self, rules: &Heaps) -> &Sequence {
        &self
            .maps
            .iter()
            .find(|map| map.rules == *rules)
            .expect("it was sought for this game")
            .sequence
    }

    pub(super) fn count_losses(&self, last: &UBig) -> UBig {
        self.maps[0].sequence.count(|element| self.monoid.is_p(element), last)
    }

    pub(super) fn find_wins(
        &self,
        sums: &[&Sum],
        whole: Whole<'_>,
        wins: &mut Moves,
        job: &Job,
    ) -> Result<(), Halt> {
        let elements = sums
            .iter()
            .flat_map(|sum| sum.heaps.iter().map(|heap| self.sequence(&sum.rules).value_of(heap)));
        let mut elements: Vec<u16> = elements.collect();
        // For each heap, the product of the later ones. The last is on top.
        let mut later = vec![0];
        for &element in elements.iter().rev() {
            later.push(self.times(element, later[later.len() - 1]));
        }
        if later.pop().is_some_and(|all| self.monoid.is_p(all)) {
            return Ok(());
        }
        elements.reverse();
        let mut earlier = 0;
        for (part, sum) in sums.iter().enumerate() {
            for (index, (element, later)) in std::iter::from_fn(|| elements.pop().zip(later.pop()))
                .take(sum.heaps.len())
                .enumerate()
            {
                job.check()?;
                let rest = self.times(earlier, later);
                let is_wanted =
                    |one, other| self.monoid.is_p(self.times(rest, self.times(one, other)));
                let sequence = self.sequence(&sum.rules);
                let find =
                    |moves: &mut Moves| sum.add_moves(index, sequence, is_wanted, moves, job);
                wins.add_within(find, |next| whole(part, next))?;
                earlier = self.times(earlier, element);
            }
        }
        Ok(())
    }
}
