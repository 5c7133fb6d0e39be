//! `shuffle group`: by Jordan's theorem where it applies, and otherwise by Sims's table.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

use super::pack::{self, Pack, is_prime};
use crate::breadth_first::UNREACHED;
use crate::budget::{Budget, Spent};
use crate::cards::recount;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding};
use crate::lists::sorted_set;
use crate::permutation::{compose, cycles_of, inverse};

/// The random elements that are tried for the cycle of Jordan's theorem.
const MOST_TRIALS: usize = 2_000;

enum Size {
    /// The number of elements.
    Exactly(IBig),
    /// All orders of so many points, each of which has one side or two, over an index.
    Nearly { points: u64, sides: u64, index: u64 },
}

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    answer.require_status(&[Status::Proved])?;
    let packs = &pack::read(answer.input)?;
    let size = size(packs, &mut answer.budget()).ok();
    let method =
        if let Some(Size::Nearly { .. }) = size { "Jordan's theorem" } else { "Sims's table" };
    recount(answer, method, &|calculator| match *size.as_ref().ok_or(Spent)? {
        Size::Exactly(ref size) => Ok([size.clone(), IBig::ONE]),
        Size::Nearly { points, sides, index } => {
            let all = (1..=points).try_fold(IBig::ONE, |all, n| calculator.times(&all, n * sides));
            Ok([all?, index.into()])
        }
    })
}

/// The number of members, for a pack of some thousands of cards at most.
pub fn members(packs: &[Pack], budget: &mut Budget) -> Result<UBig, Spent> {
    Ok(match size(packs, budget)? {
        Size::Exactly(size) => size.into_parts().1,
        Size::Nearly { points, sides, index } => {
            budget.spend((points * points) as usize)?;
            (1..=points).map(|n| UBig::from(n * sides)).product::<UBig>() / index
        }
    })
}

fn size(packs: &[Pack], budget: &mut Budget) -> Result<Size, Spent> {
    if packs.iter().all(|pack| *pack == packs[0]) {
        return Ok(Size::Exactly(pack::order_of(&packs[0]).into()));
    }
    budget.spend(50 * packs.len() * packs[0].len())?;
    let is_moved = |&place: &u64| packs.iter().any(|pack| pack[place as usize] != place);
    let moved: Vec<u64> = (0..packs[0].len() as u64).filter(is_moved).collect();
    let renamed = |card: &u64| moved.partition_point(|place| place < card) as u64;
    let packs: Vec<Pack> =
        packs.iter().map(|pack| compose(pack, &moved).iter().map(renamed).collect()).collect();
    match by_jordan(&packs, &mut budget.half_ration()) {
        Ok(Some(size)) => Ok(size),
        _ => by_table(packs, budget).map(Size::Exactly),
    }
}

/// A transitive group with a cycle of prime length p, where m/2 < p < m − 2, has every even order
/// of its m points. If those are pairs, and some but not all can be turned over where they lie,
/// then any two can be. The rest is a matter of signs.
fn by_jordan(packs: &[Pack], budget: &mut Budget) -> Result<Option<Size>, Spent> {
    let n = packs[0].len();
    let last = n as u64 - 1;
    let is_mirrored = |pack: &Pack| (0..n).all(|at| pack[at] + pack[n - 1 - at] == last);
    let sides = if n.is_multiple_of(2) && packs.iter().all(is_mirrored) { 2 } else { 1 };
    let points = n / sides;
    let point = |&card: &u64| if sides == 2 { card.min(last - card) } else { card };
    let on_points = |pack: &Pack| Vec::from_iter(pack[..points].iter().map(point));

    if pack::distances(packs, 0).contains(&UNREACHED) {
        return Ok(None);
    }
    let mut has_cycle = false;
    let mut has_turn = sides == 1;
    let mut pool = [packs, packs, packs].concat();
    let mut random = 1u64;
    for _ in 0..MOST_TRIALS {
        budget.spend(30 * n + 1_000)?;
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let [one, other] = [32, 48].map(|shift| (random >> shift) as u16 as usize % pool.len());
        if one != other {
            pool[one] = compose(&pool[one], &pool[other]);
        }
        let rounds = cycles_of(&on_points(&pool[one]));
        let is_jordan = |length| 2 * length > points && length + 2 < points && is_prime(length);
        has_cycle |= rounds.iter().map(Vec::len).any(is_jordan);
        if !has_turn {
            // The first power that brings every pair home turns those cards that are not yet home.
            let twos = |cycle: &Vec<u64>| cycle.len().trailing_zeros();
            let most = rounds.iter().map(twos).max();
            let turned = cycles_of(&pool[one]).into_iter().filter(|cycle| Some(twos(cycle)) > most);
            has_turn = (1..n).contains(&turned.map(|cycle| cycle.len()).sum());
        }
        if has_cycle && has_turn {
            let parity = |pack: &Pack| (pack.len() - cycles_of(pack).len()) % 2;
            let mut signs = vec![0];
            for sign in packs.iter().map(|pack| parity(pack) + 2 * parity(&on_points(pack))) {
                signs = sorted_set(signs.iter().flat_map(|&other| [other, other ^ sign]));
            }
            let [points, sides, index] = [points, sides, 2 * sides / signs.len()].map(|n| n as u64);
            return Ok(Some(Size::Nearly { points, sides, index }));
        }
    }
    Ok(None)
}

/// Files one element for each first place that it changes and each card that it brings there,
/// until all products of two of them are products of the table's.
fn by_table(mut fresh: Vec<Pack>, budget: &mut Budget) -> Result<IBig, Spent> {
    let n = fresh[0].len();
    let mut table = vec![BTreeMap::<u64, Pack>::new(); n];
    let mut filed = Vec::<Pack>::new();
    let mut pairs = (0usize..).flat_map(|i| (0..=i).flat_map(move |j| [(i, j), (j, i)])).peekable();
    loop {
        let product = |(i, j): (usize, usize)| compose(&filed[i], &filed[j]);
        let next =
            fresh.pop().or_else(|| pairs.next_if(|&(i, j)| i.max(j) < filed.len()).map(product));
        let Some(mut pack) = next else {
            return Ok(table.iter().map(|row| IBig::from(row.len() + 1)).product());
        };
        budget.spend(3 * n + 40)?;
        for (place, row) in table.iter_mut().enumerate() {
            if pack[place] == place as u64 {
                continue;
            }
            budget.spend(n + 40)?;
            let Some(back) = row.get(&pack[place]) else {
                budget.spend(10 * n)?;
                budget.afford(filed.len() * (16 * n + 200))?;
                row.insert(pack[place], inverse(&pack));
                filed.push(pack);
                break;
            };
            pack = compose(back, &pack);
        }
    }
}
