//! Games of two players: who wins, with which move, and why.
//!
//! Each game has plain rules here, behind the trait in `search`. `position` judges the answers
//! about one position or a table of them, by a game's own short rule or else by minimax, and `sequence` those about
//! all single heaps.

mod chomp;
mod chomp_table;
mod coverage;
mod graph;
mod heaps;
mod monoid;
mod numbers;
mod partisan;
mod parts;
mod position;
mod quotient;
mod search;
mod sequence;
mod sos;
mod sos_search;
mod splits;
mod stretches;
mod sums;
mod table;

use std::rc::Rc;

use dashu_int::UBig;

use self::quotient::Quotient;
use self::search::Game;
use crate::decimal::Decimal;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, fail, quoted, require};

/// Far above what is ever asked, and low enough to keep arithmetic quick.
const MOST_DIGITS: usize = 100_000;

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    let verb = answer.ask.trim_start_matches("game ");
    let rules: &str = answer.input.get("rules")?;
    let misere = answer.input.flag("misere")?;
    if (verb, answer.status) == ("period", Status::Impossible) {
        require!(rules == "nim", "only nim is known to have no period");
        return Ok(Finding::checked("the values of nim grow without end"));
    }
    if verb == "quotient" {
        return quotient::examine(answer, rules);
    }
    answer.require_status(&[Status::Proved])?;
    let quotient = Quotient::of(answer)?.filter(|_| misere).map(Rc::new);
    let as_sum =
        || position::examine(answer, &mut sums::Sum::read(answer.input, misere, quotient.clone())?);
    match (verb, rules, rules.strip_prefix("dynamic:")) {
        ("period", ..) => sequence::period(answer, heaps::Rules::read(rules)?, misere),
        ("count", ..) => sequence::count(answer, rules, misere, quotient.as_deref()),
        _ if rules.contains('+') || rules.starts_with("take:") && rules.contains('/') => as_sum(),
        (_, _, Some(factor)) => {
            position::examine(answer, &mut numbers::Dynamic::read(factor, misere)?)
        }
        (_, "thirty-one", _) => position::examine(answer, &mut numbers::ThirtyOne),
        (_, "empty-divide", _) => position::examine(answer, &mut numbers::EmptyDivide { misere }),
        (_, "wythoff", _) => position::examine(answer, &mut numbers::Wythoff { misere }),
        (_, "chomp", _) => position::examine(answer, &mut chomp::Chomp::new(misere)),
        (_, "sos", _) => position::examine(answer, &mut sos::Sos::read(answer.input, misere)?),
        (_, "graph", _) => {
            let edges = answer.input.get("edges")?;
            if graph::is_partisan(edges) {
                return as_sum();
            }
            let mut graph = graph::Graph::read(edges, "", misere)?;
            match answer.input.optional(if verb == "table" { "limit" } else { "position" })? {
                Some(text) if !str::is_empty(text) && graph.read(text).is_err() => as_sum(),
                _ => position::examine(answer, &mut graph),
            }
        }
        _ => position::examine(answer, &mut heaps::Heaps::read(rules, misere, quotient.clone())?),
    }
}

fn number(text: &str) -> Result<UBig, Exit> {
    match Decimal::new(text).filter(|_| text.len() <= MOST_DIGITS) {
        Some(number) => Ok(number.big()),
        _ => fail!("{} is not a whole number", quoted(text)),
    }
}

fn list(text: &str) -> Result<Vec<UBig>, Exit> {
    text.split(',').map(number).collect()
}

/// The number, or one so large that no budget covers it.
fn clipped(number: &UBig) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX).min(u32::MAX as usize)
}

/// The least number that is not among these.
fn mex(numbers: impl ExactSizeIterator<Item = usize>) -> usize {
    let count = numbers.len();
    let mut seen = vec![false; count + 1];
    numbers.for_each(|number| seen[number.min(count)] = true);
    seen[..count].iter().take_while(|&&seen| seen).count()
}
