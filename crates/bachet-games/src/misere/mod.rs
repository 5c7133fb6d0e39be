//! Misère sums, which no nim sum decides in general.
//!
//! Nim and subtraction games are tame, and go as misère nim. Other heaps are looked up in their
//! [`quotient`], if one is found that reaches them. Whatever is left is searched.

pub mod quotient;
mod search;

use bachet_core::exact::UBig;
use bachet_core::{Halt, Job, past_limit};

use self::quotient::{Effort, Need, Quotient};
use self::search::Search;
pub(crate) use self::search::grundy;
use crate::heaps::{Heaps, Sum};
use crate::numbers::{from_to, joined, nim_sum};
use crate::sums::Part;
use crate::sums::atoms::{MOST_COUNTERS, are_small};
use crate::{Method, Moves, Play, Position};

/// A search gets so many steps before a quotient is sought.
const QUICK_STEPS: u64 = 1 << 18;

/// The whole position, once one part has become another.
pub(crate) type Whole<'a> = &'a dyn Fn(usize, Position) -> Position;

fn sums(parts: &[Part]) -> Option<Vec<&Sum>> {
    parts.iter().map(Part::as_sum).collect()
}

/// The values in normal play of each part's heaps, if all are tame.
fn tame_values(parts: &[Part], job: &Job) -> Result<Option<Vec<Vec<UBig>>>, Halt> {
    let is_tame = |sum: &&Sum| !matches!(sum.rules, Heaps::Octal(_));
    let Some(sums) = sums(parts).filter(|sums| sums.iter().all(is_tame)) else { return Ok(None) };
    let values = sums.iter().map(|sum| Ok(sum.rules.values(&sum.heaps, Play::Normal, job)?.0));
    values.collect::<Result<_, _>>().map(Some)
}

/// The misère Grundy value, if all parts are tame.
pub(crate) fn tame_value(parts: &[Part], job: &Job) -> Result<Option<UBig>, Halt> {
    Ok(tame_values(parts, job)?.map(|values| nim_value(&values.concat())))
}

/// That of nim heaps of these sizes.
pub(crate) fn nim_value(values: &[UBig]) -> UBig {
    let is_swapped = values.iter().all(|value| *value <= UBig::ONE);
    nim_sum(values) ^ u8::from(is_swapped)
}

/// For each of some nim heaps, the size at which it would leave a loss.
pub(crate) fn nim_aims(values: &[UBig]) -> impl Iterator<Item = UBig> {
    let total = nim_sum(values);
    let is_large = |value: &UBig| *value > UBig::ONE;
    let large = values.iter().filter(|value| is_large(value)).count();
    // With no other value above 1, misère play leaves an odd number of 1s.
    values.iter().map(move |value| &total ^ value ^ u8::from(large == usize::from(is_large(value))))
}

/// No part may reach a cycle.
pub(crate) fn find_wins(
    parts: &[Part],
    whole: Whole<'_>,
    wins: &mut Moves,
    job: &Job,
) -> Result<Method, Halt> {
    let sums = sums(parts);
    if let Some((sums, values)) = sums.as_ref().zip(tame_values(parts, job)?) {
        let values = values.concat();
        let mut aims = nim_aims(&values).zip(&values);
        for (part, sum) in sums.iter().enumerate() {
            for (index, (aim, value)) in aims.by_ref().take(sum.heaps.len()).enumerate() {
                job.check()?;
                if aim != *value {
                    let find =
                        |moves: &mut Moves| sum.add_moves_to(index, &aim, Play::Normal, moves, job);
                    wins.add_within(find, |next| whole(part, next))?;
                }
            }
        }
        return Ok(Method::NimSum);
    }
    let mut search = None;
    if let Some(sums) = &sums {
        let needs = needs(sums);
        let is_small = are_small(parts);
        let mut quotient = Quotient::reaching(&needs, Effort::None, job)?;
        if is_small && quotient.is_err() {
            let search = search.insert(Search::new(parts, job)?);
            if search.find_wins(whole, wins, QUICK_STEPS)? {
                return Ok(Method::MisereSearch);
            }
        }
        if quotient.is_err() {
            quotient = Quotient::reaching(
                &needs,
                if is_small { Effort::Brief } else { Effort::Full },
                job,
            )?;
        }
        match quotient {
            Ok(quotient) => {
                quotient.find_wins(sums, whole, wins, job)?;
                return Ok(Method::MisereQuotient);
            }
            Err(partial) if !is_small => return beyond(&partial),
            Err(_) => {}
        }
    }
    search.map_or_else(|| Search::new(parts, job), Ok)?.find_wins(whole, wins, u64::MAX)?;
    Ok(Method::MisereSearch)
}

/// A quotient that reaches all the heaps of a position, if it has nothing else and one is found.
pub fn quotient_for(position: &Position, job: &Job) -> Result<Option<Quotient>, Halt> {
    let sums = match position {
        Position::Sum(sum) => Some(vec![sum]),
        Position::Compound(sum) => sums(&sum.parts),
        _ => None,
    };
    let Some(sums) = sums else { return Ok(None) };
    Ok(Quotient::reaching(&needs(&sums), Effort::Full, job)?.ok())
}

fn needs<'a>(sums: &[&'a Sum]) -> Vec<Need<'a>> {
    sums.iter().map(|sum| (&sum.rules, sum.heaps.iter().max())).collect()
}

fn beyond<T>(partial: &Quotient) -> Result<T, Halt> {
    past_limit!(
        "no misère quotient was found past heap {}, and a search is past the limit of \
         {MOST_COUNTERS} counters",
        joined(partial.maps().iter().map(|map| map.last_heap()))
    )
}

/// Among the single heaps from 1 to `last`.
pub(crate) fn count_losses(rules: &Heaps, last: &UBig, job: &Job) -> Result<(UBig, Method), Halt> {
    let alone = |heap: UBig| Position::Sum(Sum { rules: rules.clone(), heaps: vec![heap] });
    let parts = [Part { game: 0, position: alone(last.clone()) }];
    let is_small = are_small(&parts);
    let effort = if is_small { Effort::Brief } else { Effort::Full };
    match Quotient::reaching(&[(rules, Some(last))], effort, job)? {
        Ok(quotient) => Ok((quotient.count_losses(last), Method::MisereQuotient)),
        Err(partial) if !is_small => beyond(&partial),
        Err(_) => {
            let mut search = Search::new(&parts, job)?;
            let mut losses = UBig::ZERO;
            for heap in from_to(UBig::ONE, last.clone()) {
                losses += u8::from(search.is_win_after(0, &alone(heap), u64::MAX)? == Some(false));
            }
            Ok((losses, Method::MisereSearch))
        }
    }
}
