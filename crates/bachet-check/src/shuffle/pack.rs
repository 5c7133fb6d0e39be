//! Shuffles, done as hands do them.

use std::collections::VecDeque;

use dashu_int::UBig;

use crate::breadth_first::{BreadthFirst, UNREACHED};
use crate::cards::one_of;
use crate::decimal::small;
use crate::fields::Fields;
use crate::finding::{Exit, Within, fail, quoted, require};
use crate::lists::{all_differ, sorted_set};
use crate::permutation::{compose, cycles_of, lcm};

/// The most cards times shuffles.
const MOST_PLACES: u64 = 60_000_000;

/// The card in each place from the top.
pub type Pack = Vec<u64>;

/// The pack that each shuffle of the question leaves.
pub fn read(input: Fields) -> Result<Vec<Pack>, Exit> {
    let names: Vec<&str> = input.get("shuffles")?;
    let cards: u64 = input.get("cards")?;
    require!(cards > 0 && !names.is_empty(), "input needs a card and a shuffle");
    let steps = names.iter().flat_map(|name| name.split('+')).count() as u64;
    if cards.saturating_mul(steps) > MOST_PLACES {
        return Err(Exit::Unchecked("the shuffles are too large to make again".into()));
    }
    let pack = |name: &&str| name.split('+').try_fold((0..cards).collect(), shuffled);
    names.iter().map(pack).collect::<Result<_, _>>().within("input.shuffles")
}

fn shuffled(mut pack: Pack, name: &str) -> Result<Pack, Exit> {
    let n = pack.len();
    let woven =
        |first: &[u64], second: &[u64]| (0..n).map(|at| [first, second][at % 2][at / 2]).collect();
    let places = |text: &str| {
        text.split(',').map(|place| one_of(place, n as u64)).collect::<Result<Vec<_>, _>>()
    };
    match name {
        "monge" => {
            let mut hand = VecDeque::new();
            for (at, card) in pack.into_iter().enumerate() {
                if at % 2 == 0 { hand.push_back(card) } else { hand.push_front(card) }
            }
            return Ok(hand.into());
        }
        "faro-out" => return Ok(woven(&pack[..n.div_ceil(2)], &pack[n.div_ceil(2)..])),
        "faro-in" => return Ok(woven(&pack[n / 2..], &pack[..n / 2])),
        "reverse" => pack.reverse(),
        _ if name.starts_with("cut:") => match small(&name[4..]) {
            Some(cut) if cut as usize <= n => pack.rotate_left(cut as usize),
            _ => fail!("{} is no cut of {n} cards", quoted(name)),
        },
        _ if name.starts_with("flip:") => match small(&name[5..]) {
            Some(top) if top as usize <= n => pack[..top as usize].reverse(),
            _ => fail!("{} is no flip of {n} cards", quoted(name)),
        },
        _ if name.starts_with('(') => {
            let cycles = name.trim_matches(['(', ')']).split(")(").map(places);
            let cycles = cycles.collect::<Result<Vec<_>, _>>()?;
            require!(all_differ(&cycles.concat()), "the cycles {} share a place", quoted(name));
            for cycle in cycles {
                cycle[1..].iter().for_each(|&place| pack.swap(cycle[0] as usize, place as usize));
            }
        }
        _ => {
            let after = places(name)?;
            require!(after.len() == n && all_differ(&after), "{} is no pack of {n}", quoted(name));
            return Ok(compose(&pack, &after));
        }
    }
    Ok(pack)
}

pub fn product(packs: &[Pack]) -> Pack {
    packs[1..].iter().fold(packs[0].clone(), |pack, next| compose(&pack, next))
}

pub fn is_prime(number: usize) -> bool {
    number > 1 && (2..=number.isqrt()).all(|divisor| !number.is_multiple_of(divisor))
}

/// How often a shuffle must be done to leave the pack as it was.
pub fn order_of(pack: &[u64]) -> UBig {
    lcm(&sorted_set(cycles_of(pack).iter().map(|cycle| cycle.len() as u64)))
}

/// The fewest of these maps that take one place to each.
pub fn distances(maps: &[Pack], from: usize) -> Vec<u32> {
    let search = BreadthFirst::new(vec![UNREACHED; maps[0].len()], from);
    search.run(|place| maps.iter().map(move |map| map[place] as usize))
}
