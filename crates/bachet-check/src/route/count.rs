//! `route count`: the routes are counted again, one step or one line of the grid at a time.

use dashu_int::UBig;

use super::multinomial;
use crate::board::{Frame, Joins};
use crate::budget::{Budget, Spent};
use crate::cycles::{Network, SWEEP, sweep};
use crate::decimal::{self, Decimal};
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, fail, quoted, require};
use crate::recount::{Number, Recount, TOO_MUCH_TO_COUNT};
use crate::strip::{self, Ends, Paths, Slices};
use crate::{modular, residues, shard};

const SIDE_LIMIT: u128 = 1 << 60;
const PRODUCT: &str = "putting in one step after another";
/// Of a grid for self-avoiding routes.
const MOST_POINTS: usize = 1 << 24;
const BYTES_A_POINT: usize = 500;

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    let text: &str = answer.input.get("size")?;
    let side = |side: &str| Some(Decimal::new(side)?.value().filter(|&it| it < SIDE_LIMIT)? as u64);
    let Some(mut sides) = decimal::sides(text, 0, side) else {
        fail!("input.size is {}, but must be WxH or WxHxD", quoted(text));
    };
    sides.sort_unstable();
    answer.require_status(&[Status::Proved])?;
    let is_self_avoiding = answer.input.flag("self_avoiding")?;
    if is_self_avoiding && answer.result.has("recurrence") {
        return along_strip(answer, sides);
    }
    let whole = |_: u128, budget: &mut Budget| {
        let prime = budget.context().prime();
        let (residue, method) = if is_self_avoiding {
            (self_avoiding(sides, prime, budget)?, SWEEP)
        } else if let Ok(count) = forward(sides, &mut budget.for_cheap_test()) {
            return Ok(Recount::exactly(count, PRODUCT));
        } else {
            let [above, below] = forward_modulo(sides, prime, budget)?;
            (modular::divide(above, below, prime), PRODUCT)
        };
        Ok(Recount { number: Number::Modulo { residue, prime }, method })
    };
    let by_sweep = |modulus: u64, budget: &mut Budget| self_avoiding(sides, modulus, budget);
    let divide = |name: &str, units: u64| {
        Ok(residues::split(units, 1, by_sweep)
            .filter(|_| is_self_avoiding && name == residues::SPLIT))
    };
    if answer.is_shard() {
        return shard::judge_shard(answer, &divide, &whole);
    }
    let budget = &mut answer.budget();
    match answer.count_or_residue()? {
        (count, None) => shard::judge_whole(answer, count, &divide, &whole),
        (residue, Some(modulus)) if is_self_avoiding => {
            residues::judge(residue, modulus, &by_sweep, &|_, _| Err(Spent), budget)
        }
        (stated, Some(modulus)) => {
            let Ok(residue) = multinomial::modulo(sides, modulus, budget) else {
                return Ok(Finding::unchecked(TOO_MUCH_TO_COUNT));
            };
            let agrees = stated.value() == Some(residue.into());
            require!(
                agrees,
                "result.residue is {}, but the formula gives {residue}",
                stated.text()
            );
            Ok(Finding::checked("the factorials, prime power by prime power, give this remainder"))
        }
    }
}

/// The sides are in order.
fn along_strip(answer: &Answer, sides: [u64; 3]) -> Result<Finding, Exit> {
    let frame = Frame { size: sides.map(|side| side as i64 + 1), joins: Joins::default() };
    let slices = Slices::new(frame, 2, "wazir", &mut answer.budget())?;
    let ends =
        Ends { near: vec![0], far: Some((frame.size[0] * frame.size[1]) as usize - 1), free: 0 };
    strip::judge_count(answer, &Paths { slices: &slices, ends, may_skip: true }, sides[2] + 1, 1)
}

/// The steps along the shorter sides are put among the others one by one. Each multiplies the
/// count by the first number, and divides it by the second.
pub fn ratios([least, middle, longest]: [u64; 3]) -> impl Iterator<Item = (u64, u64)> {
    (longest + 1..).zip((1..=middle).chain(1..=least))
}

fn forward(sides: [u64; 3], budget: &mut Budget) -> Result<UBig, Spent> {
    ratios(sides).try_fold(UBig::ONE, |count, (above, below)| {
        budget.spend(30 + 8 * count.as_words().len())?;
        Ok(count * above / below)
    })
}

/// The remainders of all that multiplies the count, and of all that divides it.
fn forward_modulo(sides: [u64; 3], prime: u64, budget: &mut Budget) -> Result<[u64; 2], Spent> {
    budget.foresee(25.0 * (sides[0] + sides[1]) as f64)?;
    ratios(sides).try_fold([1; 2], |[above, below], (up, down)| {
        budget.spend(25)?;
        Ok([modular::times(above, up, prime), modular::times(below, down, prime)])
    })
}

/// A route is a cycle with one more edge, from the last corner to the first.
fn self_avoiding(sides: [u64; 3], modulus: u64, budget: &mut Budget) -> Result<u64, Spent> {
    if sides[1] == 0 {
        return Ok(1 % modulus);
    }
    let [depth, width, height] = sides.map(|side| side.min(MOST_POINTS as u64) as usize + 1);
    let points = depth.saturating_mul(width).saturating_mul(height);
    if points > MOST_POINTS {
        return Err(Spent);
    }
    budget.afford(BYTES_A_POINT * points)?;
    budget.spend(1_000 * points)?;
    let axes = [(1, depth), (depth, width), (depth * width, height)];
    let onward = |at: usize| {
        let open = axes.into_iter().filter(move |&(stride, side)| at / stride % side + 1 < side);
        open.map(move |(stride, _)| vec![[at, at + stride]])
    };
    let lines = (0..points).flat_map(onward).collect();
    let network = Network::new(&Vec::from_iter(0..points), vec![vec![[0, points - 1]]], lines);
    sweep::count(&Network { may_skip: true, ..network }, None, modulus, budget)
}
