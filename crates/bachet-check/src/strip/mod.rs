//! Long and narrow boards: `place strip`, `tour strip`, and counts of a far length.
//!
//! Idea: number the states of the frontier afresh. The error of a stated recurrence is then a sum of
//! their counts, so it is 0 for ever once it is 0 for long enough.

mod automaton;
mod paths;
mod placements;
mod recurrence;

use dashu_int::IBig;

use self::automaton::Automaton;
pub use self::automaton::Rules;
pub use self::paths::{Ends, Paths};
pub use self::placements::Placements;
use self::recurrence::{Least, convolution, far_term, order_bound};
use crate::board::{Board, Frame, Joins, Piece, Point};
use crate::budget::{Budget, Spent};
use crate::decimal::Decimal;
use crate::envelope::{Answer, Status};
use crate::fields::Fields;
use crate::finding::{Exit, Finding, require};
use crate::lists::{sorted_set, spaced};
use crate::modular;
use crate::polynomial::{self, residue, written};
use crate::recount::TOO_MUCH_TO_COUNT;

/// No move may pass more cells than these, in their order.
const LONGEST_GAP: usize = 240;

/// The moves on a strip, whose cells are numbered slice after slice.
pub struct Slices {
    /// For each cell of a slice, how far ahead the cells lie that it attacks, in order.
    ahead: Vec<Vec<usize>>,
}

impl Slices {
    /// The strip runs along one axis of a frame.
    pub fn new(frame: Frame, axis: usize, piece: &str, budget: &mut Budget) -> Result<Self, Exit> {
        let mut sample = frame;
        sample.size[axis] = 1;
        let cells = sample.cells();
        if frame.joins.wraps[axis]
            || frame.joins.twisted
            || !(1..=LONGEST_GAP as u128).contains(&cells)
        {
            return Err(Spent.into());
        }
        sample.size[axis] = 2 * LONGEST_GAP as i64;
        let board = Board::whole(sample)?;
        let piece = Piece::read(piece, &board)?;
        // A longer move would be missed, since it leaves the sample.
        let is_long = |step: Point| step[axis].unsigned_abs() > LONGEST_GAP as u64;
        let number = |cell: usize| number(frame, axis, board.point(cell)) as usize;
        let mut ahead = vec![Vec::new(); cells as usize];
        for cell in (0..board.cells()).filter(|&cell| board.point(cell)[axis] == 0) {
            let attacked = piece.reach(&board, cell, budget)?.into_iter().map(number);
            ahead[number(cell)] =
                sorted_set(attacked.filter_map(|to| to.checked_sub(number(cell))));
        }
        if piece.moves.iter().any(|it| is_long(it.step))
            || ahead.iter().flatten().any(|&gap| gap > LONGEST_GAP)
        {
            return Err(Spent.into());
        }
        Ok(Self { ahead })
    }
}

/// How many cells come before a point, slice after slice.
pub fn number(frame: Frame, axis: usize, point: Point) -> i128 {
    let across = (0..3).filter(|&other| other != axis);
    across.fold(point[axis].into(), |before: i128, other| {
        before * i128::from(frame.size[other]) + i128::from(point[other])
    })
}

/// Of the longest sides, the last.
pub fn longest_axis(frame: Frame) -> usize {
    (0..3).max_by_key(|&axis| frame.size[axis]).expect("there are three")
}

/// The counts from length 0, for so many lengths past a recurrence's first as prove it.
fn require_holds(
    automaton: &Automaton,
    coefficients: &[u64],
    from: usize,
    modulus: u64,
    budget: &mut Budget,
) -> Result<Vec<u64>, Exit> {
    require!(from >= coefficients.len(), "the recurrence begins before it has terms enough");
    let end = from.saturating_add(order_bound(automaton, modulus, budget)?);
    let counts = automaton.counts(end as u64, modulus, budget)?;
    for length in from..end {
        budget.spend(8 * coefficients.len())?;
        let holds = convolution(coefficients, &counts[..length], modulus) == counts[length];
        require!(holds, "the recurrence fails at the length {length}");
    }
    Ok(counts)
}

/// Judges the count or the residue of a line, which is `factor` times what some rules accept.
pub fn judge_count(
    answer: &Answer,
    rules: &dyn Rules,
    length: u64,
    factor: u64,
) -> Result<Finding, Exit> {
    answer.require_status(&[Status::Proved])?;
    let budget = &mut answer.budget();
    let (stated, modulus) = answer.count_or_residue()?;
    let modulus = modulus.unwrap_or(budget.context().prime());
    let mut again = || -> Result<(u64, &str), Exit> {
        let automaton = Automaton::new(rules, budget)?;
        let Some(recurrence) = answer.result.optional::<Fields>("recurrence")? else {
            return Ok((
                automaton.counts(length + 1, modulus, budget)?[length as usize],
                "a sweep along the strip",
            ));
        };
        let coefficients = Vec::from_iter(
            polynomial::read(recurrence, "coefficients")?.iter().map(|it| residue(it, modulus)),
        );
        let from = recurrence.get::<u64>("from")? as usize;
        let counts = require_holds(&automaton, &coefficients, from, modulus, budget)?;
        let first = from - coefficients.len();
        let count = match counts.get(length as usize) {
            Some(&count) => count,
            None => far_term(
                &coefficients,
                &counts[first..from],
                length - first as u64,
                modulus,
                budget,
            )?,
        };
        Ok((count, "the recurrence is proved again, and it"))
    };
    let (count, method) = match again() {
        Err(Exit::Unchecked(_)) => return Ok(Finding::unchecked(TOO_MUCH_TO_COUNT)),
        again => again?,
    };
    let count = modular::times(count, factor, modulus);
    require!(
        stated.remainder(modulus) == count.into(),
        "the count is wrong: {method} gives {count} modulo {modulus}"
    );
    Ok(Finding::checked(format!("{method} gives the same count modulo {modulus}")))
}

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    answer.require_status(&[Status::Proved])?;
    let Answer { input, result, .. } = *answer;
    let coefficients = polynomial::read(result, "coefficients")?;
    require!(
        coefficients.last().is_none_or(|last| !last.is_zero()),
        "result.coefficients end with a 0"
    );
    answer.expect_text(&if coefficients.is_empty() {
        "none".into()
    } else {
        spaced(&coefficients)
    })?;
    let first_terms: Vec<Decimal> = result.get("first_terms")?;
    let from = first_terms.len();
    result.expect("from", from as u64)?;

    let budget = &mut answer.budget();
    let prime = budget.context().prime();
    let reduced = |numbers: &[IBig]| Vec::from_iter(numbers.iter().map(|it| residue(it, prime)));
    let first_terms = Vec::from_iter(first_terms.iter().map(|it| it.remainder(prime) as u64));
    let denominator =
        Vec::from_iter([IBig::ONE].into_iter().chain(coefficients.iter().map(|it| -it)));
    require_function(result, &denominator, &first_terms, budget)?;

    let width = input.get::<u64>("width")?.min(u32::MAX.into()) as i64;
    let slices = Slices::new(
        Frame { size: [width, 1, 1], joins: Joins::read(input)? },
        1,
        input.get("piece")?,
        budget,
    )?;
    let automaton = match answer.ask {
        "place strip" => Automaton::new(&Placements::new(&slices, None), budget)?,
        _ => {
            let ends = Ends { free: if input.flag("closed")? { 0 } else { 2 }, ..Ends::default() };
            Automaton::new(&Paths { slices: &slices, ends, may_skip: false }, budget)?
        }
    };
    let coefficients = reduced(&coefficients);
    let mut counts = require_holds(&automaton, &coefficients, from, prime, budget)?;
    require!(counts[..from] == first_terms, "result.first_terms are not the first counts");
    let mut least = Least::new(prime);
    for length in 0..2 * from {
        if length == counts.len() {
            counts.push(convolution(&coefficients, &counts, prime));
        }
        least.take(counts[length], budget)?;
    }
    require!(least.from == from, "a shorter recurrence, or an earlier one, gives the counts");
    Ok(Finding::checked(format!(
        "a sweep of {} states proves the recurrence, and that it is the least, modulo the random prime {prime}",
        automaton.states()
    )))
}

/// The numerator is the denominator times the series, which ends with the first terms.
fn require_function(
    result: Fields,
    denominator: &[IBig],
    first_terms: &[u64],
    budget: &mut Budget,
) -> Result<(), Exit> {
    let prime = budget.context().prime();
    let numerator = polynomial::read(result, "numerator")?;
    let factors = Vec::from_iter(denominator.iter().map(|it| residue(it, prime)));
    for power in 0..first_terms.len().max(numerator.len()) {
        budget.spend(8 * factors.len())?;
        let due = first_terms.get(..=power).map_or(0, |terms| convolution(&factors, terms, prime));
        require!(
            numerator.get(power).map_or(0, |it| residue(it, prime)) == due,
            "result.numerator is wrong at x^{power}"
        );
    }
    let [above, below] =
        [&numerator[..], denominator].map(|terms| written(terms.iter().enumerate(), "x"));
    let due = if denominator.len() == 1 { above } else { format!("({above})/({below})") };
    require!(
        result.get::<&str>("generating_function")? == due,
        "result.generating_function is not that of the recurrence"
    );
    Ok(())
}
