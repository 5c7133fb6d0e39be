//! A misère quotient is verified from its presentation, and then decides the sums of its heaps.
//!
//! It is right if no move leads from the P-portion to the P-portion, and each other sum that has a move
//! has one to it. For the second, each element x gets the set of those z beside which some sum of value x
//! has no such move. The sets grow a heap at a time, and none may come to hold the identity.
//! A map goes on periodically once it does so for as long as Guy and Smith's test asks.

use std::collections::{BTreeSet, HashSet};

use dashu_int::UBig;

use super::clipped;
use super::heaps::Rules;
use super::monoid::{Monoid, too_much};
use super::table::Table;
use crate::budget::Budget;
use crate::envelope::{Answer, Status};
use crate::fields::Fields;
use crate::finding::{Exit, Finding, fail, quoted, require};

/// A heap's element, and those of its options.
type Transition = (usize, BTreeSet<usize>);

struct Map {
    rules: String,
    elements: Vec<usize>,
    /// The preperiod. The period is the rest of the elements.
    start: Option<usize>,
}

impl Map {
    fn element(&self, heap: &UBig) -> Option<usize> {
        match self.start {
            Some(start) if clipped(heap) >= start => {
                Some(self.elements[start + (heap - start) % (self.elements.len() - start)])
            }
            _ => self.elements.get(clipped(heap)).copied(),
        }
    }
}

pub struct Quotient {
    pub monoid: Monoid,
    pub is_p: Vec<bool>,
    maps: Vec<Map>,
}

impl Quotient {
    /// The one that an answer gives as its evidence, if it does.
    pub fn of(answer: &Answer) -> Result<Option<Self>, Exit> {
        let fields = answer.result.optional::<Fields>("quotient")?;
        fields.map(|fields| Self::verified(fields, &mut answer.budget())).transpose()
    }

    fn verified(fields: Fields, budget: &mut Budget) -> Result<Self, Exit> {
        let monoid = Monoid::read(fields, budget)?;
        let mut is_p = vec![false; monoid.products.len()];
        for word in fields.get::<Vec<&str>>("p_portion")? {
            is_p[monoid.element(word)?] = true;
        }
        require!(!is_p[0], "the P-portion holds the empty game, which is a win");
        let maps = fields.get::<Vec<Fields>>("maps")?.into_iter().map(|map| read_map(map, &monoid));
        let quotient = Self { maps: maps.collect::<Result<_, _>>()?, monoid, is_p };
        let mut transitions = BTreeSet::new();
        for map in &quotient.maps {
            quotient.add_transitions(map, &mut transitions, budget)?;
        }
        quotient.require_right(&transitions, budget)?;
        Ok(quotient)
    }

    /// A heap's element, if a map of its game reaches it.
    pub fn element(&self, rules: &str, heap: &UBig) -> Option<usize> {
        self.maps.iter().find(|map| map.rules == rules)?.element(heap)
    }

    /// How many of a game's heaps from 1 to `last` are losses.
    pub fn count_losses(&self, rules: &str, last: &UBig) -> Option<UBig> {
        let map = self.maps.iter().find(|map| map.rules == rules)?;
        map.element(last)?;
        let start = map.start.unwrap_or(map.elements.len());
        let losses = (0..map.elements.len())
            .filter(|&heap| heap <= clipped(last) && self.is_p[map.elements[heap]]);
        let copies = |heap: usize| {
            if heap < start {
                UBig::ONE
            } else {
                (last - heap) / (map.elements.len() - start) + 1u8
            }
        };
        Some(losses.map(copies).sum())
    }

    /// Those of as many heaps as the map lists, or as prove its period.
    fn add_transitions(
        &self,
        map: &Map,
        all: &mut BTreeSet<Transition>,
        budget: &mut Budget,
    ) -> Result<(), Exit> {
        let rules = Rules::read(&map.rules)?;
        require!(map.start.is_none() || !matches!(rules, Rules::Nim), "nim has no period");
        let listed = map.elements.len();
        let heaps = map
            .start
            .map_or(listed, |start| Table::new(&rules, true).enough_for(start, listed - start) + 1);
        budget.foresee(100.0 * heaps as f64).and(budget.afford(8 * heaps)).map_err(too_much)?;
        let elements: Vec<usize> =
            (0..heaps).filter_map(|heap| map.element(&heap.into())).collect();
        for (heap, &element) in elements.iter().enumerate() {
            let mut is_option = vec![false; self.is_p.len()];
            let mut steps = 100 + is_option.len();
            rules.each_option(heap, |one, other| {
                is_option[self.monoid.times(elements[one], elements[other])] = true;
                steps += 4;
            });
            budget.spend(steps).map_err(too_much)?;
            let options: BTreeSet<usize> =
                (0..is_option.len()).filter(|&it| is_option[it]).collect();
            require!(
                element == 0 || !options.is_empty(),
                "heap {heap} has no move, and so must be the identity"
            );
            all.extend((!options.is_empty()).then_some((element, options)));
        }
        Ok(())
    }

    fn require_right(
        &self,
        transitions: &BTreeSet<Transition>,
        budget: &mut Budget,
    ) -> Result<(), Exit> {
        let Self { monoid, is_p, .. } = self;
        let order = is_p.len();
        // For each element, the kinds of heap that have it: beside which values each has no move to P.
        let mut kinds: BTreeSet<(usize, Vec<bool>)> = BTreeSet::new();
        for (element, options) in transitions {
            budget.spend(order * (2 + options.len())).map_err(too_much)?;
            let is_stuck: Vec<bool> = (0..order)
                .map(|rest| !options.iter().any(|&it| is_p[monoid.times(it, rest)]))
                .collect();
            let is_kept = |rest: usize| is_stuck[rest] || !is_p[monoid.times(*element, rest)];
            require!((0..order).all(is_kept), "a move leads from the P-portion to the P-portion");
            kinds.insert((*element, is_stuck));
        }
        let mut stuck_beside = vec![vec![false; order]; order];
        stuck_beside[0] = is_p.iter().map(|is_p| !is_p).collect();
        // The heaps of a sum may come in any order, so each kind is taken as often as it adds anything.
        for (element, is_stuck) in &kinds {
            let mut open: BTreeSet<usize> = (0..order).collect();
            while let Some(value) = open.pop_first() {
                budget.spend(50 + 2 * order).map_err(too_much)?;
                let next = monoid.times(value, *element);
                let rows = monoid.products[*element].iter().zip(&monoid.products[value]);
                for (beside, (&with_heap, &with_sum)) in rows.enumerate() {
                    if stuck_beside[value][usize::from(with_heap)]
                        && is_stuck[usize::from(with_sum)]
                    {
                        require!(
                            beside != 0,
                            "a sum outside the P-portion has moves, and none to it"
                        );
                        if !std::mem::replace(&mut stuck_beside[next][beside], true) {
                            open.insert(next);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Each element must be a sum of heaps, and differ from each other in some sum.
    fn require_least(&self) -> Result<(), Exit> {
        let heaps: BTreeSet<usize> =
            self.maps.iter().flat_map(|map| map.elements.iter().copied()).collect();
        let mut reached = HashSet::from([0]);
        let mut open = vec![0];
        while let Some(element) = open.pop() {
            open.extend(
                heaps
                    .iter()
                    .map(|&heap| self.monoid.times(element, heap))
                    .filter(|&it| reached.insert(it)),
            );
        }
        require!(reached.len() == self.is_p.len(), "some element is no sum of heaps");
        let outcomes =
            |row: &Vec<u16>| row.iter().map(|&it| self.is_p[usize::from(it)]).collect::<Vec<_>>();
        let kinds: HashSet<Vec<bool>> = self.monoid.products.iter().map(outcomes).collect();
        require!(kinds.len() == self.is_p.len(), "two elements are alike in every sum");
        Ok(())
    }
}

fn read_map(fields: Fields, monoid: &Monoid) -> Result<Map, Exit> {
    let words: Vec<&str> = fields.get("heaps")?;
    let elements = words.iter().map(|word| monoid.element(word)).collect::<Result<Vec<_>, _>>()?;
    require!(!elements.is_empty(), "a map has no heap");
    let start = match [fields.optional::<u64>("preperiod")?, fields.optional("period")?] {
        [None, None] => None,
        [Some(start), Some(period @ 1..)]
            if start.checked_add(period) == Some(elements.len() as u64) =>
        {
            Some(start as usize)
        }
        _ => fail!("a map's heaps must end with its first period"),
    };
    if let Some(start) = start {
        let (early, cycle) = elements.split_at(start);
        require!(early.last() != cycle.last(), "the preperiod is not the least");
        let repeats = |shorter: usize| {
            cycle.len().is_multiple_of(shorter) && cycle.starts_with(&cycle[shorter..])
        };
        require!(!(1..cycle.len()).any(repeats), "the period is not the least");
    }
    Ok(Map { rules: fields.get::<&str>("rules")?.into(), elements, start })
}

/// `game quotient`
pub fn examine(answer: &Answer, rules: &str) -> Result<Finding, Exit> {
    let games: BTreeSet<&str> = rules.split('+').collect();
    if answer.status == Status::Impossible {
        require!(games.contains("nim"), "only nim is known to have no finite quotient");
        return Ok(Finding::checked("no two nim heaps are alike in misère sums"));
    }
    answer.require_status(&[Status::Proved, Status::GaveUp, Status::Stopped])?;
    let quotient = Quotient::verified(answer.result, &mut answer.budget())?;
    let mapped: BTreeSet<&str> = quotient.maps.iter().map(|map| &*map.rules).collect();
    require!(
        mapped == games && games.len() == quotient.maps.len(),
        "result.maps must have one map for each game of {}",
        quoted(rules)
    );
    quotient.require_least()?;
    if answer.status != Status::Proved {
        return Ok(Finding::checked(
            "the partial quotient decides every sum of the heaps that it maps",
        ));
    }
    answer.expect_value(&quotient.is_p.len().to_string())?;
    require!(quotient.maps.iter().all(|map| map.start.is_some()), "a map has no period");
    Ok(Finding::checked(
        "the presentation decides every sum of heaps, the maps repeat for ever, and no smaller monoid would do",
    ))
}
