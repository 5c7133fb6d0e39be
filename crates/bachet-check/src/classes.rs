//! `result.classes`: the classes of solutions, by the symmetries that their members have.
//!
//! Idea: the stated classes say how many solutions each subgroup keeps, by Burnside's table of marks,
//! and no other classes would say the same. So those numbers are counted again.

use crate::board::Symmetry;
use crate::budget::{Budget, Spent};
use crate::decimal::Decimal;
use crate::envelope::Answer;
use crate::finding::{Exit, Finding, Verdict, fail, quoted, require};
use crate::modular;

/// Counts, modulo the line's prime, the solutions that a subgroup keeps. It lacks the identity.
pub type Kept<'a> = &'a dyn Fn(&[Symmetry], &mut Budget) -> Result<u64, Spent>;

/// Some members of a group, a bit for each.
type Members = usize;

struct Group<'a>(&'a [Symmetry]);

impl Group<'_> {
    fn members(&self, set: Members) -> impl Iterator<Item = usize> + Clone + use<> {
        (0..self.0.len()).filter(move |member| set >> member & 1 == 1)
    }

    fn product(&self, first: usize, second: usize) -> usize {
        self.0
            .iter()
            .position(|it| it.is_product(&self.0[first], &self.0[second]))
            .expect("it is a group")
    }

    fn subgroups(&self) -> Vec<Members> {
        let is_closed = |&set: &Members| {
            self.members(set).all(|a| self.members(set).all(|b| set >> self.product(a, b) & 1 == 1))
        };
        (1..1 << self.0.len()).step_by(2).filter(is_closed).collect()
    }

    /// The symmetries of the image of a solution that has these.
    fn conjugate(&self, set: Members, by: usize) -> Members {
        let is_in = |&other: &usize| {
            self.members(set).any(|it| self.product(it, by) == self.product(by, other))
        };
        (0..self.0.len()).filter(is_in).map(|member| 1 << member).sum()
    }

    fn name(&self, set: Members) -> &'static str {
        let kinds = Vec::from_iter(self.members(set).map(|member| self.0[member].kind()));
        match kinds.len() {
            1 | 2 => kinds[kinds.len() - 1],
            4 if kinds.contains(&"quarter-turn") => "quarter-turn",
            4 if kinds.contains(&"mirror") => "both-mirrors",
            4 => "both-diagonals",
            _ => "all",
        }
    }
}

/// Whether the classes were established, and with them their sum, if they are those with a member
/// that `within` keeps. Otherwise the classes without symmetry rest on the stated count.
pub fn confirm(
    answer: &Answer,
    group: &[Symmetry],
    within: Option<&Symmetry>,
    kept: Kept,
) -> Result<bool, Exit> {
    let Some(stated) = answer.line["result"]["classes"].as_object().filter(|_| group.len() <= 8)
    else {
        fail!("result.classes must be an object, and is for a flat board");
    };
    let budget = &mut answer.budget();
    let prime = budget.context().prime();
    let table = Group(group);
    let subgroups = table.subgroups();
    let required =
        within.and_then(|it| group.iter().position(|other| other.acts_as(it))).unwrap_or(0);
    let conjugates =
        |set: Members| Vec::from_iter((0..group.len()).map(|by| table.conjugate(set, by)));
    let mut kinds = Vec::new();
    let mut sum = dashu_int::UBig::ZERO;
    for (name, classes) in stated {
        let set =
            subgroups.iter().find(|&&set| table.name(set) == name).map(|&set| conjugates(set));
        let (Some(sets), Some(classes)) = (set, classes.as_str().and_then(Decimal::new)) else {
            fail!("in result.classes, {} is no kind of this question, with a count", quoted(name));
        };
        require!(
            sets.iter().any(|set| set >> required & 1 == 1),
            "in result.classes, {name} lacks the symmetry"
        );
        sum += classes.big();
        kinds.push((sets, classes.remainder(prime) as u64));
    }
    require!(
        sum == answer.result.get::<Decimal>("count")?.big(),
        "result.classes do not add up to result.count"
    );
    for &set in subgroups.iter().filter(|&&set| set > 1 && set >> required & 1 == 1) {
        if conjugates(set).iter().any(|&other| other < set && other >> required & 1 == 1) {
            continue;
        }
        let members = Vec::from_iter(table.members(set).skip(1).map(|member| group[member]));
        let Ok(found) = kept(&members, budget) else { return Ok(false) };
        let due = kinds.iter().fold(0, |due, (sets, classes)| {
            let marks = sets.iter().filter(|&&theirs| theirs & set == set).count()
                / sets[0].count_ones() as usize;
            modular::add(due, modular::times(*classes, marks as u64, prime), prime)
        });
        require!(
            found == due,
            "result.classes are at odds with the solutions of the kind {}",
            table.name(set)
        );
    }
    Ok(true)
}

/// Judges a count with any classes that come with it. `of_count` judges the count alone.
pub fn judge(
    answer: &Answer,
    group: &dyn Fn() -> Result<Vec<Symmetry>, Spent>,
    within: Option<&Symmetry>,
    kept: Kept,
    of_count: &dyn Fn() -> Result<Finding, Exit>,
) -> Result<Finding, Exit> {
    if !answer.result.has("classes") {
        return of_count();
    }
    require!(answer.input.flag("distinct")?, "result.classes go with input.distinct");
    if answer.count()?.text() == "0" && answer.line["result"]["classes"] == serde_json::json!({}) {
        return of_count();
    }
    let are_confirmed = || group().map_or(Ok(false), |group| confirm(answer, &group, within, kept));
    let is_symmetric = within.is_some_and(|it| !it.powers().is_empty());
    if is_symmetric && are_confirmed()? {
        return Ok(Finding::checked("what each subgroup keeps gives the same classes"));
    }
    let finding = of_count()?;
    Ok(match !is_symmetric && are_confirmed()? {
        _ if finding.verdict != Verdict::Checked => finding,
        true => Finding::checked(format!("{}, and the classes by symmetry hold", finding.detail)),
        false => Finding::partly(format!(
            "{}, but the classes by symmetry were not counted",
            finding.detail
        )),
    })
}

/// The classes with a member that `within` keeps, modulo the line's prime. The solutions with just a
/// subgroup's symmetries are those that it keeps, less those of each larger subgroup.
pub fn count(
    group: &[Symmetry],
    within: &Symmetry,
    kept: Kept,
    budget: &mut Budget,
) -> Result<u64, Spent> {
    let prime = budget.context().prime();
    let table = Group(group);
    let required =
        group.iter().position(|it| it.acts_as(within)).filter(|_| group.len() <= 8).ok_or(Spent)?;
    let mut exactly: Vec<(Members, u64)> = Vec::new();
    let mut classes = 0;
    for set in table.subgroups().into_iter().rev().filter(|set| set >> required & 1 == 1) {
        let members = Vec::from_iter(table.members(set).skip(1).map(|member| group[member]));
        let larger = exactly.iter().filter(|larger| larger.0 & set == set);
        let own = larger.fold(kept(&members, budget)?, |own, it| {
            modular::add(own, (prime - it.1) % prime, prime)
        });
        exactly.push((set, own));
        let met =
            (0..group.len()).filter(|&by| table.conjugate(set, by) >> required & 1 == 1).count();
        let share = modular::divide(own, (met / set.count_ones() as usize) as u64, prime);
        classes = modular::add(classes, share, prime);
    }
    Ok(classes)
}
