//! How many orders of the pack some shuffles can reach: the size of the group that they generate.
//!
//! The groups that shuffles usually make are recognised in near-linear time. Any other gets a
//! chain of stabilisers.

mod chain;
mod giant;

use std::fmt;

use bachet_core::exact::{Gcd, UBig};
use bachet_core::{Count, Halt, Job, Stop, past_limit};
pub(super) use chain::Chain;

use super::Cycles;
use crate::Pace;

const MOST_CARDS: usize = 1 << 20;

/// A group of shuffles.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Group {
    /// Its size, or a lower bound if the work was stopped.
    pub size: Count,
    /// Why the work ended early.
    pub stop: Option<Stop>,
    /// How many places some shuffle moves.
    pub moved: usize,
    /// Why it has that size.
    pub structure: Structure,
}

/// The argument for a group's size.
#[derive(Clone, Debug)]
pub enum Structure {
    /// The repeats of one shuffle.
    Cyclic,
    /// Every shuffle takes place x to ax + b, modulo the size of the pack.
    Affine {
        /// How many values of a there are in the group.
        multipliers: u64,
        /// How many values of b go with each.
        cuts: u64,
    },
    /// Every shuffle reorders the binary digits of a place, and reverses some of them.
    Binary,
    /// By Jordan's theorem it holds every even order of the moved places, or of their pairs.
    Giant {
        /// Whether the places pair off from the two ends, and the shuffles keep the pairs.
        is_paired: bool,
        /// The length of the witness's long cycle.
        prime: usize,
        /// How many times larger the group of all orders (that keep the pairs) is.
        index: u8,
    },
    /// The base of a chain of stabilisers, whose orbits multiply to the size.
    Chain(Vec<Orbit>),
}

/// A level of a chain of stabilisers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Orbit {
    /// Its place in the pack, from 1.
    pub place: u32,
    /// How many cards it can hold while the places before it keep theirs.
    pub size: usize,
}

/// The name of the method.
impl fmt::Display for Structure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cyclic => "cycles",
            Self::Affine { .. } => "affine maps",
            Self::Binary => "binary digits",
            Self::Giant { .. } => "Jordan's theorem",
            Self::Chain(_) => "Schreier–Sims",
        })
    }
}

/// The group of at least one shuffle, all of the same pack.
pub fn group(packs: &[Vec<u32>], job: &Job) -> Result<Group, Halt> {
    let n = packs[0].len();
    let is_moved = |&place: &u32| packs.iter().any(|pack| pack[place as usize] != place);
    let moved: Vec<u32> = (0..n as u32).filter(is_moved).collect();
    let proved =
        |(size, structure)| Group { size: Count(size), stop: None, moved: moved.len(), structure };
    if packs.iter().all(|pack| *pack == packs[0]) {
        return Ok(proved((Cycles::of(&packs[0], job)?.order().0, Structure::Cyclic)));
    }
    if n > MOST_CARDS {
        past_limit!("a pack of {n} cards is past the limit of {MOST_CARDS} for a group");
    }
    if let Some(found) = affine(packs, job)? {
        return Ok(proved(found));
    }
    let size = |orbits: &[Orbit]| orbits.iter().map(|orbit| UBig::from(orbit.size)).product();
    if let Some(generators) = packs.iter().map(|pack| on_digits(pack)).collect::<Option<Vec<_>>>() {
        let (orbits, stop) = chain::orbits(&generators, job)?;
        return Ok(Group { stop, ..proved((size(&orbits), Structure::Binary)) });
    }
    crate::afford(job, 4 * n * (3 * packs.len() + 8))?;
    let mut label = vec![0; n];
    (0..).zip(&moved).for_each(|(index, &place)| label[place as usize] = index);
    let on_moved =
        |pack: &Vec<u32>| moved.iter().map(|&place| label[pack[place as usize] as usize]).collect();
    let generators: Vec<Vec<u32>> = packs.iter().map(on_moved).collect();
    if let Some(found) = giant::recognise(&generators, job)? {
        return Ok(proved(found));
    }
    let (mut orbits, stop) = chain::orbits(&generators, job)?;
    orbits.iter_mut().for_each(|orbit| orbit.place = moved[orbit.place as usize - 1] + 1);
    Ok(Group { stop, ..proved((size(&orbits), Structure::Chain(orbits))) })
}

/// The faros of 2ᵏ cards turn the k binary digits of a place. Such a shuffle is known by what it
/// does to 2k points, each a digit with a value.
fn on_digits(pack: &[u32]) -> Option<Vec<u32>> {
    let changes: Vec<u32> =
        (0..pack.len().ilog2()).map(|digit| pack[1 << digit] ^ pack[0]).collect();
    let follows = |x: usize| pack[x] == pack[x & (x - 1)] ^ changes[x.trailing_zeros() as usize];
    let is_binary = pack.len().is_power_of_two()
        && changes.iter().all(|change| change.is_power_of_two())
        && (1..pack.len()).all(follows);
    let points = |change: &u32| {
        [0, 1].map(|value| 2 * change.ilog2() + (value ^ pack[0] >> change.ilog2() & 1))
    };
    is_binary.then(|| changes.iter().flat_map(points).collect())
}

/// Cuts, reversals and the faros of an odd pack are maps x → ax + b. One b is kept for each a that
/// is reached, and by Schreier's lemma the differences from it generate the group's cuts.
fn affine(packs: &[Vec<u32>], job: &Job) -> Result<Option<(UBig, Structure)>, Stop> {
    let n = packs[0].len() as u64;
    let as_map = |pack: &Vec<u32>| {
        let b = u64::from(pack[0]);
        let a = (u64::from(pack[1]) + n - b) % n;
        (0..).zip(pack).all(|(x, &card)| (a * x + b) % n == u64::from(card)).then_some((a, b))
    };
    let Some(maps) = packs.iter().map(as_map).collect::<Option<Vec<_>>>() else { return Ok(None) };
    let mut kept = vec![None; n as usize];
    let mut stack = vec![(1, 0)];
    kept[1] = Some(0);
    let mut multipliers = 0;
    let mut least_cut = n;
    while let Some((a, b)) = stack.pop() {
        Pace::Word.poll(multipliers, job)?;
        multipliers += 1;
        for (a, b) in maps.iter().map(|(c, d)| (c * a % n, (c * b + d) % n)) {
            match kept[a as usize] {
                Some(first) => least_cut = least_cut.gcd((b + n - first) % n),
                None => {
                    kept[a as usize] = Some(b);
                    stack.push((a, b));
                }
            }
        }
    }
    let cuts = n / least_cut;
    Ok(Some(((multipliers * cuts).into(), Structure::Affine { multipliers, cuts })))
}
