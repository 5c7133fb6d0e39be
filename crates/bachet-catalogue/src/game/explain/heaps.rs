//! The P and N pattern, the nim sum, and the proof of a period.

use bachet_library::game::workings::{self, Heaps, Sum, at_most};
use bachet_library::game::{self, Method, Outcome, Period, Play, Position, Solution};
use bachet_library::{Count, Exact};

use crate::game::case::{Case, brief};
use crate::prelude::*;

const MOST_LISTED: usize = 24;
/// Enough memory for a table of some ten thousand heaps, in which to look for a period in passing.
const GLANCE_BYTES: u64 = 100_000;
/// Without a period, the losses are sought among so many heaps: in a table, or by search.
const MOST_TABLED: usize = 1_000;
const MOST_SEARCHED: usize = 30;

fn listed(numbers: Vec<usize>) -> String {
    abridged(numbers.iter().map(usize::to_string), MOST_LISTED, ", ")
}

/// Which single heaps lose, in words.
pub(crate) fn pattern(case: &Case, largest: &UBig, method: Method, run: &Run) -> String {
    let Some(rules) = case.heaps() else { return String::new() };
    let play = case.play;
    let lead = "A P-position is a loss for the player to move: every move from it leaves an \
                N-position, and from every N-position some move leaves a P-position.";
    let glance = run.clone().with_memory(GLANCE_BYTES);
    let found =
        game::period(&case.rules, play, if method == Method::Period { run } else { &glance });
    let words = match (rules, found) {
        (Heaps::Nim, _) => {
            format!("The only heap that is P alone is {}.", u8::from(play == Play::Misere))
        }
        (Heaps::Span(span), _) => {
            let first = if play == Play::Misere { span.least.clone() } else { UBig::ZERO };
            let last = &first + &span.least - 1u8;
            let remainder = match first == last {
                true => brief(first),
                false => format!("from {} to {}", brief(first), brief(last)),
            };
            let period = brief(span.period());
            format!(
                "A heap is P just when its remainder on division by {period} is {remainder}: each \
                 take can be answered so that the two come to {period}."
            )
        }
        (_, Ok(Exact::Proved(Some(found)))) if !found.values.is_empty() => repeating_losses(&found),
        _ => {
            let most = if rules.has_values(play) { MOST_TABLED } else { MOST_SEARCHED };
            let last = at_most(largest, most).unwrap_or(most);
            first_losses(case, rules, last, &Job::start(run)).unwrap_or_default()
        }
    };
    format!("{lead} {words}")
}

fn first_losses(case: &Case, rules: &Heaps, last: usize, run: &Run) -> Option<String> {
    let mut losses = Vec::new();
    for heap in 0..=last {
        let alone = Position::Sum(Sum { rules: rules.clone(), heaps: vec![heap.into()] });
        losses.extend((case.solve(&alone, run)?.outcome == Outcome::Loss).then_some(heap));
    }
    Some(match losses.is_empty() {
        true => format!("No heap up to {last} is P."),
        false => format!("P among the heaps up to {last}: {}.", listed(losses)),
    })
}

fn repeating_losses(found: &Period) -> String {
    let length = usize::try_from(&found.period.0).unwrap_or(1);
    let start = found.values.len() - length;
    let losses = (0..found.values.len()).filter(|&heap| found.values[heap] == 0);
    let (early, late): (Vec<usize>, Vec<usize>) = losses.partition(|&heap| heap < start);
    let mut remainders: Vec<usize> = late.iter().map(|heap| heap % length).collect();
    remainders.sort_unstable();
    let among = |numbers: Vec<usize>| match numbers[..] {
        [only] => only.to_string(),
        _ => format!("one of {}", listed(numbers)),
    };
    let rule = match remainders.is_empty() {
        true => "no heap is P".into(),
        false => format!(
            "a heap is P just when its remainder on division by {length} is {}",
            among(remainders)
        ),
    };
    let before = match (start, early.is_empty()) {
        (0, _) => return format!("By a proved period, {rule}."),
        (_, true) => format!("No heap below {start} is P."),
        (_, false) => format!("A heap below {start} is P just when it is {}.", among(early)),
    };
    format!("{before} From there on, by a proved period, {rule}.")
}

pub(super) fn sum(case: &Case, sum: &Sum, solution: &Solution, run: &Run) -> Vec<String> {
    let rules = &sum.rules;
    let play = case.play;
    let job = Job::start(run);
    let largest = sum.heaps.iter().max().cloned().unwrap_or_default();
    let mut parts = vec![pattern(case, &largest, solution.method, run)];
    if solution.method == Method::MisereSearch {
        parts.push(format!(
            "Misère sums of an octal game need not follow the nim sum, so the sums that play can \
             reach were searched, and this one is a {}.",
            solution.outcome
        ));
        return parts;
    }
    let valued_in = rules.valued_in(play);
    let Ok((values, _)) = rules.values(&sum.heaps, valued_in, &job) else { return parts };
    if let ([heap], [value]) = (&sum.heaps[..], &values[..]) {
        let side = if solution.outcome == Outcome::Loss { "P" } else { "N" };
        let remainder = match rules {
            Heaps::Span(span) => {
                format!(" leaves the remainder {}, and", brief(heap % span.period()))
            }
            _ if play == Play::Normal => format!(" has the Grundy value {}, and", brief(value)),
            _ => String::new(),
        };
        parts.push(format!("The heap {}{remainder} is {side}.", brief(heap)));
    } else if valued_in == Play::Normal {
        parts.extend(nim_sum(sum, &values, play));
    }
    parts
}

fn nim_sum(sum: &Sum, values: &[UBig], play: Play) -> [String; 3] {
    let total = workings::nim_sum(values);
    let width = values.iter().map(|value| format!("{value:b}").len()).max().unwrap_or(1);
    let row =
        |name: String, value: &UBig| vec![name, brief(value), brief(format!("{value:0width$b}"))];
    let mut rows = vec![["heap", "value", "in binary"].map(String::from).into()];
    rows.extend(
        sum.heaps.iter().zip(values).take(MOST_LISTED).map(|(heap, v)| row(brief(heap), v)),
    );
    rows.extend((values.len() > MOST_LISTED).then(|| vec!["…".into()]));
    rows.push(row("nim sum".into(), &total));
    let worth = match sum.rules {
        Heaps::Nim => "The value of a nim heap is its size.",
        _ => "Each heap is worth a nim heap: the least number that is not the value of an option.",
    };
    let are_small = values.iter().all(|value| *value <= UBig::ONE);
    let rule = match (play, are_small, total.is_zero()) {
        (Play::Misere, true, _) => {
            "No value is above 1, so the misère rule is the reverse of the normal one: the position \
             is P just when the nim sum is 1."
        }
        (_, _, true) => "The nim sum is 0, and any move changes it, so the position is P.",
        (Play::Misere, false, false) => {
            "The nim sum is not 0, so the position is N. Move to a nim sum of 0, unless that would \
             leave no value above 1: then leave an odd number of 1s."
        }
        (Play::Normal, _, false) => {
            "The nim sum is not 0, so the position is N: a heap whose value has the sum's highest \
             bit can be moved to the value that makes the sum 0."
        }
    };
    let tame = match (play, &sum.rules) {
        (Play::Misere, Heaps::Span(_) | Heaps::Amounts(_) | Heaps::Far(_)) => {
            " Misère sums of a subtraction game go as in misère nim, by Ferguson's theorem."
        }
        _ => "",
    };
    [
        format!("{worth} Add the values in binary, without carrying.{tame}"),
        table(&rows),
        rule.into(),
    ]
}

pub(crate) fn period(case: &Case, found: &Period, run: &Run) -> String {
    let Period { preperiod: Count(preperiod), period: Count(period), values, .. } = found;
    let proof = match case.heaps() {
        Some(Heaps::Span(span)) => format!(
            "The values come in blocks of {least}: 0s, then 1s, and so on, until after {period} heaps \
             no move reaches the 0s any more, and they start again.{}",
            if case.play == Play::Misere { " Misère play exchanges 0 and 1." } else { "" },
            least = brief(&span.least),
            period = brief(period),
        ),
        Some(Heaps::Far(_)) => format!(
            "Between the reaches of the huge amounts the values run in short cycles, and were worked out a \
             run at a time. As many of them in a row as the largest amount come again after a shift of {}, \
             and so all later ones do too.",
            brief(period)
        ),
        Some(rules) if rules.splits() => {
            let start = preperiod.max(&UBig::ONE).clone();
            let most = rules.most_taken();
            format!(
                "Guy and Smith's test: G(n + {period}) = G(n) for every n from {start} to {}, and no \
                 move takes more than {most}. A larger heap splits only so that its larger part \
                 lies in the repeating stretch, and adding {period} to that part matches its \
                 moves with those of the heap {period} above. So the values repeat for ever.",
                &start * 2u8 + period + most - 1u8,
            )
        }
        rules => format!(
            "A value depends only on the {} before it. So many values in a row come again after \
             a shift of {period}, and so all later ones do too.",
            rules.map_or(0, Heaps::most_taken),
        ),
    };
    let least = match at_most(preperiod, values.len()).filter(|&start| start > 0) {
        Some(start) => format!(
            "No shorter period fits, and heap {} is the last exception: it has the value {}, and \
             heap {} has {}.",
            grouped(start - 1),
            values[start - 1],
            grouped(values.len() - 1),
            values[values.len() - 1]
        ),
        None if !preperiod.is_zero() => {
            format!("No shorter period fits, and heap {} is the last exception.", preperiod - 1u8)
        }
        None => "No shorter period fits, and there is no exception.".into(),
    };
    let cycle = at_most(preperiod, values.len()).filter(|_| !values.is_empty()).map(|start| {
        let cycle = abridged(values[start..].iter().map(u16::to_string), 100, " ");
        format!("From heap {} the values repeat: {cycle}", grouped(start))
    });
    paragraphs([
        proof,
        least,
        cycle.unwrap_or_default(),
        pattern(case, preperiod, Method::Period, run),
    ])
}
