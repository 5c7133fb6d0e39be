//! Sums of different games, misère quotients, and players with different moves.

use bachet_library::game::workings::{Compound, Heap, Part, Sum, nim_sum};
use bachet_library::game::{self, Method, Outcome, Play, Position, Quotient, Solution};

use crate::game::case::{Case, brief};
use crate::prelude::*;

const MOST_LISTED: usize = 24;

const MEANING: &str = "Two sums of heaps are alike if either can stand for the other in every misère sum of \
    these heaps. The classes make a commutative monoid, the misère quotient. To decide a sum, multiply the \
    elements of its heaps: it is a loss for the player to move just when the product lies in the P-portion.";

fn with_rows(
    head: &[&str],
    rows: impl ExactSizeIterator<Item = Vec<String>>,
    last: Vec<String>,
) -> String {
    let more = (rows.len() > MOST_LISTED).then(|| vec!["…".into()]);
    let head = head.iter().map(|&heading| heading.into()).collect();
    table(
        &[head]
            .into_iter()
            .chain(rows.take(MOST_LISTED))
            .chain(more)
            .chain([last])
            .collect::<Vec<_>>(),
    )
}

pub(crate) fn quotient(quotient: &Quotient) -> String {
    let proof = "The quotient was grown heap by heap. Each time it was verified for all sums of the heaps so \
        far: no move leads from the P-portion to the P-portion, and every other sum that has a move has one \
        that leads there.";
    let reach = match quotient.is_whole() {
        true => {
            "The elements of the heaps then repeat for so long that every later heap has the same options as \
            the heap one period before it. So they repeat for ever, by Plambeck and Siegel's theorem."
        }
        false => {
            "No period showed. A later heap may tell more sums apart, and many quotients are infinite. So \
            this one decides only the sums of the heaps that it reaches, however many of them there are."
        }
    };
    paragraphs([MEANING, proof, reach].map(String::from))
}

/// The product of the heaps' elements.
pub(super) fn by_quotient(
    position: &Position,
    sums: &[&Sum],
    outcome: Outcome,
    run: &Run,
) -> Option<Vec<String>> {
    let quotient = game::quotient_for(position, run).ok()?.proved()??;
    let names = quotient.presentation().elements;
    let mut product = 0;
    let mut rows = Vec::new();
    for sum in sums {
        let map = quotient.maps().iter().find(|map| *map.rules() == sum.rules)?;
        for heap in &sum.heaps {
            let element = map.element(heap)?;
            product = quotient.times(product, element);
            rows.push(vec![brief(heap), names[usize::from(element)].clone()]);
        }
    }
    let product = names[usize::from(product)].clone();
    let verdict = format!(
        "This quotient has {}, and `game quotient` shows them. {product} {} in its P-portion, so the \
         position is {}.",
        counted(quotient.order(), "element"),
        if outcome == Outcome::Loss { "lies" } else { "does not lie" },
        if outcome == Outcome::Loss { "P" } else { "N" },
    );
    let rows = with_rows(&["heap", "element"], rows.into_iter(), vec!["product".into(), product]);
    Some(vec![MEANING.into(), rows, verdict])
}

pub(super) fn compound(case: &Case, sum: &Compound, solution: &Solution, run: &Run) -> Vec<String> {
    let job = Job::start(run);
    let outcome = solution.outcome;
    match solution.method {
        Method::MisereQuotient => {
            let sums: Vec<_> = sum.parts.iter().filter_map(Part::as_sum).collect();
            by_quotient(&Position::Compound(sum.clone()), &sums, outcome, run).unwrap_or_default()
        }
        Method::NimSum | Method::SmithValues => {
            by_values(case, sum, solution, &job).unwrap_or_default()
        }
        Method::MisereSearch => vec![format!(
            "Misère sums need not follow the nim sum, so the sums that play can reach were searched, and \
             this one is a {outcome}."
        )],
        _ => vec![format!(
            "No values add here, so every sum that play can reach was worked out, back from the ends. A sum \
             wins if some move leaves the opponent a loss, and loses if every move leaves a win; one that is \
             never settled is a draw. This one is a {outcome}."
        )],
    }
}

fn by_values(case: &Case, sum: &Compound, solution: &Solution, job: &Job) -> Option<Vec<String>> {
    let value = |part: &Part| match &part.position {
        Position::Node(node) => node.value(job).ok().map(|value| value.map(UBig::from)),
        position => position.grundy(Play::Normal, job).ok().map(|found| Some(found.0)),
    };
    let values: Vec<Option<UBig>> = sum.parts.iter().map(value).collect::<Option<_>>()?;
    let total = nim_sum(values.iter().flatten());
    let row = |(part, value): (&Part, &Option<UBig>)| {
        let game =
            Case { rules: case.rules.games()[part.game].clone(), play: Play::Normal, ..*case };
        let is_token = matches!(part.position, Position::Node(_));
        let name = if is_token {
            format!("token on {}", brief(&part.position))
        } else {
            game.at(&part.position)
        };
        vec![name, value.as_ref().map_or("∞".into(), brief)]
    };
    let rows = with_rows(
        &["part", "value"],
        sum.parts.iter().zip(&values).map(row),
        vec!["nim sum".into(), brief(&total)],
    );
    let worth = match (case.play, solution.method) {
        (Play::Misere, _) => {
            "Nim and subtraction games are tame, by Ferguson's theorem: each heap can stand for a \
            nim heap of its value in normal play, in misère sums too."
        }
        (_, Method::SmithValues) => {
            "A token that can come to a cycle has Smith's value, which adds as a Grundy \
            value does. It is infinite where no nim heap can stand for the token."
        }
        _ => {
            "Each part is worth a nim heap: the least number that is not the value of an option. Add the values \
            in binary, without carrying."
        }
    };
    let rule = match (values.iter().filter(|it| it.is_none()).count(), solution.outcome) {
        (0, _) if case.play == Play::Misere => {
            "As in misère nim, the position is P just when the nim sum is 0 and \
            some heap has a value above 1, or when it is 1 and none has."
        }
        (0, Outcome::Loss) => "The nim sum is 0, and no move keeps that, so the position is P.",
        (0, _) => {
            "The nim sum is not 0, so the position is N: some part can move so as to make it 0."
        }
        (1, Outcome::Win) => {
            "The infinite token can move to the nim sum of the others, which leaves 0."
        }
        (1, _) => {
            "The infinite token can't move to the nim sum of the others, so neither player can force an end."
        }
        _ => "Two tokens are infinite, so neither player can force an end.",
    };
    Some(vec![worth.into(), rows, rule.into()])
}

pub(super) fn partisan(heap: &Heap, play: Play, run: &Run) -> Vec<String> {
    /// Enough for some ten thousand heaps, in which to look for a period in passing.
    const GLANCE_BYTES: u64 = 100_000;
    const MOST_LETTERS: usize = 200;
    let rule = "A player wins a heap just when an amount of theirs leaves the other a loss. So a heap is L if Left \
        wins whoever begins, R if Right does, N if the one who begins wins, and P if the other does.";
    let glance = Job::start(&run.clone().with_memory(GLANCE_BYTES));
    let Ok(pattern) = heap.rules.pattern(play, &glance) else { return vec![rule.into()] };
    let letters = |wins: &[[bool; 2]]| {
        let letter = |&[left, right]: &[bool; 2]| {
            ["P", "R", "L", "N"][2 * usize::from(left) + usize::from(right)].to_owned()
        };
        abridged(wins.iter().map(letter), MOST_LETTERS, " ")
    };
    let (early, cycle) = pattern.wins.split_at(pattern.wins.len() - pattern.period);
    let before = if early.is_empty() {
        String::new()
    } else {
        format!("From heap 0 they are {}. ", letters(early))
    };
    let repeats = format!(
        "{before}From heap {} on, by a proved period of {}, they repeat: {}.",
        grouped(early.len()),
        grouped(pattern.period),
        letters(cycle)
    );
    vec![rule.into(), repeats]
}
