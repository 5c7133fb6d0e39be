//! Chooses among the methods that prove an optimum or a count again.
//!
//! Classes follow from Burnside's lemma: they are the mean, over the symmetries, of the placements
//! that each keeps.

use super::question::{Question, Rule};
use super::search::{self, Wanted};
use super::sweep::{self, Sizes, Sweep, Ways};
use super::{few, orbits, rooks};
use crate::board::Symmetry;
use crate::budget::{Budget, Method, Spent};
use crate::recount::{Number, Recount};
use crate::{classes, modular, queens};

const SYMMETRIC: &str = "a sweep or a search of the orbits";
/// With more placements than these, meeting them one by one is the worse method.
const MANY: u128 = 1_000_000;
/// On more cells than these, the cluster expansion comes first.
const LARGE: usize = 400;

/// A number of pieces, or of cells covered.
#[derive(Clone, Copy)]
pub struct Score {
    pub score: u64,
    /// It is known that none is better.
    pub is_best: bool,
}

/// Whether some placement has a better score than this, and the method that says so.
pub fn any_better(
    question: &Question,
    score: u64,
    budget: &mut Budget,
) -> Result<(bool, &'static str), Spent> {
    if !question.required().is_empty() {
        let best = best_symmetric(question, budget)?;
        return Ok((best.is_some_and(|best| question.rule.is_better(best, score)), SYMMETRIC));
    }
    let fixed = question.kind().fixed.len() as u64;
    let next = match question.rule {
        rule if rule.wants_least() => score.checked_sub(1),
        Rule::Cover { .. } => score.checked_add(1),
        // A larger placement can be thinned to the next size, but not below its fixed pieces.
        _ => score.checked_add(1).map(|next| next.max(fixed)),
    };
    let Some(next) = next else { return Ok((false, "counting")) };
    let by_search = |budget: &mut Budget| {
        Ok((search::count(question, next, Wanted::All, 0, budget)? > 0, search::METHOD))
    };
    let by_sweep = |budget: &mut Budget| {
        let best = swept(question, &[], Sizes::Best, budget)?;
        let is_better =
            !best.counts.is_empty() && question.rule.is_better(best.least as u64, score);
        Ok((is_better, sweep::METHOD))
    };
    match matches!(question.rule, Rule::Independent | Rule::Dominate { .. }) {
        true => budget.in_turns(&[&by_search, &by_sweep]),
        false => by_search(budget),
    }
}

/// The best score, for a line that does not state it. There is none if there is no placement.
pub fn best_score(question: &Question, budget: &mut Budget) -> Result<Option<u64>, Spent> {
    if !question.required().is_empty() {
        return best_symmetric(question, budget);
    } else if let Ok(best) = swept(question, &[], Sizes::Best, &mut budget.for_cheap_test()) {
        return Ok((!best.counts.is_empty()).then_some(best.least as u64));
    }
    let mut score = match question.rule {
        rule if rule.wants_least() => question.board.open_cells().count(),
        Rule::Cover { .. } => 0,
        _ => question.kind().fixed.len(),
    } as u64;
    if search::count(question, score, Wanted::All, 0, budget)? == 0 {
        return Ok(None);
    }
    while any_better(question, score, budget)?.0 {
        score = if question.rule.wants_least() { score - 1 } else { score + 1 };
    }
    Ok(Some(score))
}

fn best_symmetric(question: &Question, budget: &mut Budget) -> Result<Option<u64>, Spent> {
    let required = question.required();
    if matches!(question.rule, Rule::Cover { .. } | Rule::NoThree) {
        return orbits::best(question, &required, budget);
    }
    let by_best = |budget: &mut Budget| {
        let best = swept(question, &required, Sizes::Best, budget)?;
        Ok((!best.counts.is_empty()).then_some(best.least as u64))
    };
    // Where few pieces are enough, a limit on them keeps the sweep small.
    let by_sizes = |budget: &mut Budget| {
        for size in (0..=question.board.cells()).filter(|_| question.rule.wants_least()) {
            if swept(question, &required, Sizes::UpTo(size), budget)?.of(size as u64) > 0 {
                return Ok(Some(size as u64));
            }
        }
        Err(Spent)
    };
    budget.in_turns(&[&by_best, &by_sizes])
}

/// The placements with just this score that a subgroup keeps, modulo the line's prime.
pub fn kept_by_all(
    question: &Question,
    score: u64,
    subgroup: &[Symmetry],
    budget: &mut Budget,
) -> Result<u64, Spent> {
    let prime = budget.context().prime();
    if matches!(question.rule, Rule::Cover { .. } | Rule::NoThree) {
        return Ok(orbits::count(question, score, subgroup, budget)? % prime);
    }
    let up_to_score = Score { score, is_best: false }.sizes();
    let by_sizes =
        |budget: &mut Budget| Ok(swept(question, subgroup, up_to_score, budget)?.of(score));
    let by_best = |budget: &mut Budget| {
        let best = swept(question, subgroup, Sizes::Best, budget)?;
        let has_better =
            !best.counts.is_empty() && question.rule.is_better(best.least as u64, score);
        if has_better { Err(Spent) } else { Ok(best.of(score)) }
    };
    budget.in_turns(&[&by_sizes, &by_best])
}

/// The placements with the symmetry that is asked for, or the classes that have any of them.
fn count_symmetric(question: &Question, score: u64, budget: &mut Budget) -> Result<Recount, Spent> {
    let prime = budget.context().prime();
    let group = question.group(budget)?;
    let required = question.required();
    let residue = match question.symmetry.filter(|_| question.distinct) {
        None => kept_by_all(question, score, &required, budget)?,
        Some(within) => classes::count(
            &group,
            &within,
            &|it, budget| kept_by_all(question, score, it, budget),
            budget,
        )?,
    };
    Ok(Recount { number: Number::Modulo { residue, prime }, method: SYMMETRIC })
}

fn swept(
    question: &Question,
    subgroup: &[Symmetry],
    sizes: Sizes,
    budget: &mut Budget,
) -> Result<Ways, Spent> {
    Sweep::new(question, subgroup, budget)?.map_or(Ok(Ways::default()), |it| it.ways(sizes, budget))
}

impl Score {
    fn sizes(self) -> Sizes {
        if self.is_best {
            Sizes::Best
        } else {
            Sizes::UpTo(self.score.min(u32::MAX.into()) as usize)
        }
    }
}

/// Counts the placements with a score, or their classes if the question asks for that. The score
/// must be the best, unless the pieces need only be independent.
pub fn count(
    question: &Question,
    score: Score,
    expected: u128,
    budget: &mut Budget,
) -> Result<Recount, Spent> {
    if let Some(puzzle) = queens::Puzzle::of_placement(question, score.score) {
        return queens::count::recount(&puzzle, question.distinct, expected, budget);
    }
    if !question.required().is_empty() {
        return count_symmetric(question, score.score, budget);
    }
    let group = question.group(budget)?;
    if group.len() == 1 {
        return kept(question, score, None, expected, budget);
    }
    let by_search = |budget: &mut Budget| {
        let classes =
            search::count(question, score.score, Wanted::Least(&group), expected, budget)?;
        Ok(Recount::up_to(expected, classes, search::METHOD))
    };
    let by_lemma = |budget: &mut Budget| {
        let prime = budget.context().prime();
        let mut sum = kept(question, score, None, u128::MAX, budget)?.residue(prime);
        for symmetry in &group[1..] {
            let ways = swept(question, &symmetry.powers(), score.sizes(), budget)?;
            sum = modular::add(sum, ways.of(score.score), prime);
        }
        let residue = modular::divide(sum, group.len() as u64, prime);
        Ok(Recount {
            number: Number::Modulo { residue, prime },
            method: "Burnside's lemma, on sweeps,",
        })
    };
    match question.rule {
        Rule::Cover { .. } | Rule::NoThree => by_search(budget),
        _ if expected < MANY => budget.in_turns(&[&by_search, &by_lemma]),
        _ => budget.in_turns(&[&by_lemma, &by_search]),
    }
}

/// The placements that a symmetry keeps, or all.
pub fn kept(
    question: &Question,
    score: Score,
    symmetry: Option<&Symmetry>,
    expected: u128,
    budget: &mut Budget,
) -> Result<Recount, Spent> {
    let prime = budget.context().prime();
    let modulo =
        |residue: u64, method| Recount { number: Number::Modulo { residue, prime }, method };
    let by_search = |budget: &mut Budget| {
        let wanted = symmetry.map_or(Wanted::All, Wanted::KeptBy);
        let count = search::count(question, score.score, wanted, expected, budget)?;
        Ok(Recount::up_to(expected, count, search::METHOD))
    };
    let by_sweep = |budget: &mut Budget| {
        Ok(modulo(
            swept(question, &symmetry.map_or(Vec::new(), Symmetry::powers), score.sizes(), budget)?
                .of(score.score),
            sweep::METHOD,
        ))
    };
    let by_clusters = |budget: &mut Budget| {
        Ok(Recount::exactly(few::count(question, score.score, budget)?, few::METHOD))
    };
    let mut methods: Vec<Method<Recount>> = match question.rule {
        Rule::Cover { .. } | Rule::NoThree => vec![&by_search],
        _ if expected < MANY => vec![&by_search, &by_sweep],
        _ => vec![&by_sweep, &by_search],
    };
    if question.rule == Rule::Independent && symmetry.is_none() {
        if let Ok(counts) =
            rooks::counts(question, score.score.min(u32::MAX.into()) as usize, budget)
        {
            return Ok(modulo(Ways { least: 0, counts }.of(score.score), rooks::METHOD));
        }
        let place = if question.board.cells() > LARGE { 0 } else { methods.len() };
        methods.insert(place, &by_clusters);
    }
    budget.in_turns(&methods)
}

/// The ways to place 0, 1, 2… independent pieces, or their classes, modulo the line's prime.
pub fn count_every_size(
    question: &Question,
    budget: &mut Budget,
) -> Result<(Vec<u64>, &'static str), Spent> {
    let prime = budget.context().prime();
    let group = question.group(budget)?;
    let every_size = question.board.cells();
    match (&question.required()[..], question.distinct) {
        ([], _) => {}
        (required, false) => {
            return Ok((
                swept(question, required, Sizes::UpTo(every_size), budget)?.counts,
                sweep::METHOD,
            ));
        }
        _ => return Err(Spent),
    }
    let (mut sums, method) = match rooks::counts(question, every_size, budget) {
        Ok(counts) => (counts, rooks::METHOD),
        Err(Spent) => {
            (swept(question, &[], Sizes::UpTo(every_size), budget)?.counts, sweep::METHOD)
        }
    };
    for symmetry in &group[1..] {
        let ways = swept(question, &symmetry.powers(), Sizes::UpTo(every_size), budget)?;
        sums.iter_mut().zip(ways.counts).for_each(|(sum, it)| *sum = modular::add(*sum, it, prime));
    }
    let share = modular::divide(1, group.len() as u64, prime);
    Ok((sums.into_iter().map(|sum| modular::times(sum, share, prime)).collect(), method))
}
