//! `game period` is proved again from its values, and `game count` is counted again.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dashu_int::UBig;

use super::heaps::{Heaps, Rules};
use super::numbers::Dynamic;
use super::quotient::Quotient;
use super::splits::Values;
use super::table::{BYTES_A_HEAP, Table};
use super::{clipped, number};
use crate::budget::{Budget, Spent};
use crate::decimal::{Decimal, small};
use crate::envelope::Answer;
use crate::finding::{Exit, Finding, fail, quoted, require};
use crate::recount::TOO_MUCH_TO_COUNT;
use crate::units;

/// No proof that needs more heaps than this is laid out.
const MOST_HEAPS: usize = 1 << 31;
const HEAPS_A_UNIT: usize = 4_096;
const MOST_OPTIONS: usize = 1_024;
const PROVING: &str = "which proves the least period";

pub fn period(answer: &Answer, rules: Rules, misere: bool) -> Result<Finding, Exit> {
    let [start, period] = ["preperiod", "period"].map(|name| answer.result.get::<Decimal>(name));
    let [start, period] = [number(start?.text())?, number(period?.text())?];
    answer.expect_text(&format!("{start} {period}"))?;
    require!(!matches!(rules, Rules::Nim), "nim has no period");
    require!(!(misere && rules.splits()), "no values prove a misère period where heaps split");
    require!(!period.is_zero(), "result.period must be at least 1");
    if let Some((least, most)) = rules.span() {
        let is_sum = start.is_zero() && period == least + most;
        require!(is_sum, "the period is the sum of the bounds, from heap 0");
        return Ok(Finding::checked(
            "the period is the sum of the least and the most that may be taken",
        ));
    }
    let table = Table::new(&rules, misere);
    let start = clipped(&start);
    let period = clipped(&period);
    let enough = table.enough_for(start, period);
    let budget = &mut answer.budget();
    if enough > MOST_HEAPS || budget.afford(enough.saturating_mul(2 * BYTES_A_HEAP)).is_err() {
        return Ok(Finding::unchecked("the proof is too long to lay out"));
    }
    let Some(text) = answer.result.optional::<&str>("values")? else {
        return by_table(table, [start, period], budget);
    };
    let Some(mut values) = text.split(' ').map(small).collect::<Option<Vec<u32>>>() else {
        fail!("result.values must be numbers with spaces between them");
    };
    require!(values.len() == start + period, "result.values must end with the first period");
    let is_least = start == 0 || values[start - 1] != values[start - 1 + period];
    require!(is_least, "the preperiod is not the least");
    let cycle = &values[start..];
    let repeats =
        |&shorter: &usize| period.is_multiple_of(shorter) && cycle.starts_with(&cycle[shorter..]);
    if let Some(shorter) = (1..period).find(repeats) {
        fail!("the period is not the least: the values also repeat every {shorter}");
    }
    (values.len()..enough).for_each(|heap| values.push(values[heap - period]));

    // A heap has an option of each lower value, and at most so many options for each of its
    // counters.
    let greatest = values.iter().max().copied().unwrap_or(0);
    require!(greatest as usize <= MOST_OPTIONS * enough, "no heap here has the value {greatest}");
    let mut stated = Values::new(rules.splits());
    budget.afford(200 * greatest as usize)?;
    values.into_iter().for_each(|value| stated.push(value));

    // A false period is likeliest to show at these places, so they come first.
    let telling = [start.saturating_sub(4), start + period - 1, enough.saturating_sub(8)];
    let heaps_of = |unit: u64| match telling.get(unit as usize) {
        Some(&first) => first..(first + 8).min(enough),
        None => {
            let first = (unit as usize - telling.len()) * HEAPS_A_UNIT;
            first..(first + HEAPS_A_UNIT).min(enough)
        }
    };
    let wrong_heap = AtomicUsize::new(usize::MAX);
    let work = |unit: u64, budget: &mut Budget| {
        for heap in heaps_of(unit) {
            if table.value_from(&stated, heap, budget)? != stated.values[heap] {
                wrong_heap.fetch_min(heap, Relaxed);
                return Err(Spent);
            }
        }
        Ok(Vec::new())
    };
    let units = (telling.len() + enough.div_ceil(HEAPS_A_UNIT)) as u64;
    let is_refuted = |_: &[UBig]| wrong_heap.load(Relaxed) < enough;
    let done = units::advance("heaps", units, &is_refuted, budget, &work).done();
    if let Some(value) = stated.values.get(wrong_heap.load(Relaxed)) {
        fail!("the options of heap {} do not give it the value {value}", wrong_heap.into_inner());
    }
    let sound = (done as usize).saturating_sub(telling.len()) * HEAPS_A_UNIT;
    Ok(match done == units {
        true => Finding::checked(format!(
            "{enough} heaps get these values from their options, {PROVING}"
        )),
        false => Finding::partly(format!(
            "the values repeat as stated, and about {sound} of the {enough} that prove it were found again"
        )),
    })
}

/// For a line that does not list the values.
fn by_table(mut table: Table, stated: [usize; 2], budget: &mut Budget) -> Result<Finding, Exit> {
    let enough = table.enough_for(stated[0], stated[1]);
    let Ok(found) = table.period_within(enough, budget) else {
        return Ok(Finding::unchecked("the values that would prove it were not found again"));
    };
    let Some((start, period)) = found else {
        fail!("the values of {enough} heaps prove no such period")
    };
    require!([start, period] == stated, "the values repeat every {period} from heap {start}");
    Ok(Finding::checked(format!("the heaps were valued again from their options, {PROVING}")))
}

pub fn count(
    answer: &Answer,
    rules: &str,
    misere: bool,
    quotient: Option<&Quotient>,
) -> Result<Finding, Exit> {
    let text = answer.count()?.text();
    let last = number(answer.input.get("n")?)?;
    let stated = number(text)?;
    require!(stated <= last, "result.count is more than the number of heaps");
    let losses = match rules.strip_prefix("dynamic:") {
        Some(factor) => Dynamic::read(factor, misere)?.count_losses(&last, answer.budget()),
        None => match quotient.and_then(|quotient| quotient.count_losses(rules, &last)) {
            None => Heaps::read(rules, misere, None)?.count_losses(&last, answer.budget()),
            losses => losses,
        },
    };
    let Some(losses) = losses else { return Ok(Finding::unchecked(TOO_MUCH_TO_COUNT)) };
    let wins = quoted(&(&last - &losses).to_string());
    require!(
        stated + losses == last,
        "result.count is {}, but a recount gives {wins}",
        quoted(text)
    );
    Ok(Finding::checked("counting the losing heaps again gives the same"))
}
