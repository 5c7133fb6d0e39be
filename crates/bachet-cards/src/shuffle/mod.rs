//! Shuffles. A shuffle is given by the pack that it leaves: the card in each place from the top.

mod file;
mod group;
mod landau;
mod notation;
pub mod orders;
mod route;

use std::collections::BTreeMap;

use bachet_core::exact::{IBig, UBig, lcm};
use bachet_core::permutation::cycles;
use bachet_core::{Count, Job, Stop};
use dashu_int::ops::RemEuclid;
pub use group::{Group, Orbit, Structure, group};
pub use landau::{Longest, longest};
pub use notation::Shuffles;
pub use route::{Route, Unreachable, route};

use crate::Pace;

/// The pack after one shuffle and then another.
pub fn compose(first: &[u32], second: &[u32]) -> Vec<u32> {
    second.iter().map(|&place| first[place as usize]).collect()
}

/// Looks at the budgets after each long cycle, and after a few of the short ones.
fn poll_after(cycle: &[u32], job: &Job) -> Result<(), Stop> {
    const LONG: usize = 100;
    if cycle.len() > LONG { job.check() } else { Pace::Word.poll(cycle[0].into(), job) }
}

/// The pack after `times` repeats, or after as many are undone. Each cycle only turns.
pub fn repeated(pack: &[u32], times: &IBig, job: &Job) -> Result<Vec<u32>, Stop> {
    let mut after = vec![0; pack.len()];
    let mut turns = BTreeMap::new();
    for cycle in cycles(pack) {
        poll_after(&cycle, job)?;
        let turn = *turns
            .entry(cycle.len())
            .or_insert_with(|| times.rem_euclid(IBig::from(cycle.len())) % cycle.len());
        for (&place, &card) in cycle.iter().zip(cycle[turn..].iter().chain(&cycle)) {
            after[place as usize] = card;
        }
    }
    Ok(after)
}

/// The cycles in which a shuffle moves the cards.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cycles {
    /// How many cycles there are of each length.
    pub lengths: BTreeMap<usize, usize>,
    /// The first cycles of each length, up to [`Self::MOST_KEPT`] places but at least one cycle.
    /// The card in each place, counted from 1, goes to the next.
    pub kept: Vec<Vec<u32>>,
}

impl Cycles {
    /// A pack of this size has all its cycles kept.
    pub const MOST_KEPT: usize = 10_000;

    #[doc(hidden)]
    pub fn of(pack: &[u32], job: &Job) -> Result<Self, Stop> {
        let mut lengths = BTreeMap::new();
        let mut kept = Vec::new();
        for mut cycle in cycles(pack) {
            poll_after(&cycle, job)?;
            let before = lengths.entry(cycle.len()).or_insert(0);
            *before += 1;
            if (*before - 1) * cycle.len() < Self::MOST_KEPT {
                cycle[1..].reverse();
                cycle.iter_mut().for_each(|place| *place += 1);
                kept.push(cycle);
            }
        }
        Ok(Self { lengths, kept })
    }

    /// The repeats that bring the pack back: the least common multiple of the lengths.
    pub fn order(&self) -> Count {
        Count(self.lengths.keys().fold(UBig::ONE, |order, &length| lcm(&order, &length.into())))
    }
}
