//! `queens count`: cheap tests, and then the solutions are met again.

use dashu_int::UBig;

use super::backtrack::{Order, Vacancies};
use super::puzzle::{self, Puzzle};
use super::rows::{Rows, WIDEST};
use super::{obstacle, splits, turned};
use crate::board::{Board, Symmetry};
use crate::branches::{self, Claim};
use crate::budget::{Budget, Spent};
use crate::decimal::Decimal;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, require};
use crate::place::question::Question;
use crate::recount::{Number, Recount, Tally};
use crate::{classes, place, shard, units};

pub const METHOD: &str = "a search line by line";
/// With no more queens to place than these, a count is not divided.
const FEW: usize = 10;

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    if !answer.input.list::<&str>("without")?.is_empty() {
        return with_holes(answer);
    }
    let puzzle = Puzzle::read(answer.input)?;
    let distinct = answer.input.flag("distinct")?;
    answer.require_status(&[Status::Proved])?;
    judge(answer, &puzzle, distinct)
}

/// Judges `result.count`, or the line's shard.
pub fn judge(answer: &Answer, puzzle: &Puzzle, distinct: bool) -> Result<Finding, Exit> {
    let is_plain = puzzle.symmetry.is_none() && puzzle.side > 0;
    if !answer.is_shard() && is_plain {
        require_plausible(puzzle, distinct, answer.count()?, &answer.budget())?;
    }
    let divide = |name: &str, _: u64| {
        if is_plain { splits::split(puzzle, distinct, name) } else { Ok(None) }
    };
    classes::judge(
        answer,
        &|| Ok(puzzle.group()),
        puzzle.symmetry.as_ref(),
        &|it, budget| kept(puzzle, it, budget),
        &|| {
            shard::judge(answer, &divide, &|expected, budget| {
                recount(puzzle, distinct, expected, budget)
            })
        },
    )
}

fn kept(puzzle: &Puzzle, subgroup: &[Symmetry], budget: &mut Budget) -> Result<u64, Spent> {
    Ok((turned::kept_by_all(puzzle, subgroup, budget)? % u128::from(budget.context().prime()))
        as u64)
}

/// A hole shields queens from each other, so a column may hold several or none.
fn with_holes(answer: &Answer) -> Result<Finding, Exit> {
    let side = puzzle::read_side(answer.input)? as i64;
    let board = Board::read_with_size(answer.input, [side, side, 1])?;
    let question = Question::independent("queen", answer.input, board)?;
    answer.require_status(&[Status::Proved])?;
    place::count::judge(answer, &question, side as u64, false)
}

fn require_plausible(
    puzzle: &Puzzle,
    distinct: bool,
    count: Decimal,
    budget: &Budget,
) -> Result<(), Exit> {
    /// The factorial of more is longer than any line.
    const MOST_ORDERED: usize = 100_000;
    let is_refuted = count.text() == "0" && obstacle::has_solution(puzzle, budget);
    require!(!is_refuted, "result.count is 0, but there is a solution");
    let vacant = puzzle.side.saturating_sub(puzzle.fixed.len());
    let orders: f64 = (1..=vacant.min(MOST_ORDERED)).map(|factor| (factor as f64).log10()).sum();
    let is_bounded = vacant > MOST_ORDERED || count.log10() <= orders + 1e-6;
    require!(is_bounded, "result.count is more than the orders of {vacant} rows");
    if distinct {
        return Ok(());
    }
    let is_odd = count.remainder(2) == 1;
    let is_paired = puzzle.pairs_its_solutions();
    require!(!(is_paired && is_odd), "result.count is odd, but a mirror pairs the solutions");
    let is_bare = puzzle.fixed.is_empty() && puzzle.reserved.is_empty();
    let side = puzzle.side as u64;
    let is_shifted = !(is_bare && puzzle.torus) || count.remainder(side) == 0;
    require!(is_shifted, "result.count is no multiple of {side}, the shifts of a solution");
    // A class of two has solutions that a quarter turn keeps. Each of their orbits can be reflected
    // alone.
    let is_fourfold = !(is_bare && side >= 8) || count.remainder(4) == 0;
    require!(is_fourfold, "result.count is no multiple of 4, as the symmetries demand");
    if let Ok(kept) = kept_by_turns(puzzle, &mut budget.for_cheap_test()) {
        let order = 1 + puzzle.symmetries().len() as u64;
        let is_whole = (count.remainder(order) + kept).is_multiple_of(order.into());
        require!(is_whole, "result.count gives no whole number of classes, by Burnside's lemma");
    }
    Ok(())
}

fn kept_by_turns(puzzle: &Puzzle, budget: &mut Budget) -> Result<u128, Spent> {
    let turns = turned::turns(puzzle);
    turns
        .iter()
        .map(|(turn, kin)| Ok(turned::count(puzzle, turn, budget)? * u128::from(*kin)))
        .sum()
}

pub fn recount(
    puzzle: &Puzzle,
    distinct: bool,
    expected: u128,
    budget: &mut Budget,
) -> Result<Recount, Spent> {
    match puzzle.symmetry {
        _ if puzzle.side == 0 => return Ok(Recount::exactly(1u8, "a look at the empty board")),
        Some(within) if distinct => {
            let residue = classes::count(
                &puzzle.group(),
                &within,
                &|it, budget| kept(puzzle, it, budget),
                budget,
            )?;
            return Ok(Recount {
                number: Number::Modulo { residue, prime: budget.context().prime() },
                method: METHOD,
            });
        }
        Some(within) => {
            return Ok(Recount::exactly(
                turned::kept_by_all(puzzle, &within.powers(), budget)?,
                METHOD,
            ));
        }
        None => {}
    }
    let order = if distinct { 1 + puzzle.symmetries().len() as u128 } else { 1 };
    let most = expected.saturating_mul(order);
    let mut sum = solutions(puzzle, most, budget)?;
    if distinct && (1..=most).contains(&sum) {
        sum += kept_by_turns(puzzle, budget)?;
    }
    Ok(Recount::up_to(expected, sum.div_ceil(order), METHOD))
}

/// The count is cut short if it passes `expected`.
pub(super) fn solutions(
    puzzle: &Puzzle,
    expected: u128,
    budget: &mut Budget,
) -> Result<u128, Spent> {
    if obstacle::is_barren_torus(puzzle) {
        return Ok(0);
    }
    let is_roomy = 4 * puzzle.fixed.len() < puzzle.side
        && 4 * puzzle.reserved.len() < puzzle.side.saturating_pow(2);
    if puzzle.side <= WIDEST && (is_roomy && expected > 0 || puzzle.side <= FEW) {
        return by_rows(puzzle, expected, budget);
    }
    let Some(vacancies) = Vacancies::new(puzzle, budget)? else { return Ok(0) };
    let walk = |claim: &mut Claim, tally: &mut Tally, budget: &mut Budget| {
        vacancies.each(Order::Tightest, claim, budget, &mut |_, _| tally.add(1))
    };
    branches::count("tightest columns", expected, &walk, budget)
}

/// A unit places the queens of the first rows. Of two that are mirror images, one stands for both.
fn by_rows(puzzle: &Puzzle, expected: u128, budget: &mut Budget) -> Result<u128, Spent> {
    let side = puzzle.side;
    let mut rows = Rows::new(puzzle)?;
    if side <= FEW {
        return rows.count(budget);
    }
    let is_bare_torus = puzzle.torus && puzzle.fixed.is_empty() && puzzle.reserved.is_empty();
    let shifts = if is_bare_torus { side as u128 } else { 1 };
    if is_bare_torus {
        rows.confine(&[0], 1);
    }
    let is_mirrored = rows.open.iter().all(|row| row.reverse_bits() >> (WIDEST - side) == *row);
    let first_rows = (side as u32 / 5).min(5);
    let units = (side as u64).pow(first_rows);
    let work = |unit: u64, budget: &mut Budget| {
        let image = units - 1 - unit;
        let weight =
            if is_mirrored { u128::from(unit <= image) + u128::from(unit < image) } else { 1 };
        if weight == 0 {
            return Ok(Vec::new());
        }
        let mut confined = rows.clone();
        for row in 0..first_rows {
            confined.confine(&[row as usize], 1 << (unit / (side as u64).pow(row) % side as u64));
        }
        Ok(vec![(weight * shifts * confined.count(budget)?).into()])
    };
    let is_too_many = |sums: &[UBig]| units::nth(sums, 0) > expected.into();
    let sums = units::add_up_until(
        &format!("first rows, up to {expected}"),
        units,
        &is_too_many,
        budget,
        &work,
    )?;
    Ok(units::nth(&sums, 0).try_into().unwrap_or(u128::MAX))
}
