//! Sums of heaps: nim, subtraction games, octal games and Grundy's game.

use std::rc::Rc;

use dashu_int::UBig;

use super::quotient::Quotient;
use super::search::{Game, LOSS, Search, Worth, loss_if, pay};
use super::stretches::Stretches;
use super::table::Table;
use super::{clipped, list, number};
use crate::budget::{Budget, Spent};
use crate::finding::{Exit, fail, quoted, require};

pub enum Rules {
    Nim,
    /// Runs of amounts, in order.
    Take(Vec<(UBig, UBig)>),
    /// The digits, and whether the parts of a split must differ.
    Octal(Vec<u8>, bool),
}

impl Rules {
    pub fn read(text: &str) -> Result<Self, Exit> {
        if let Some(amounts) = text.strip_prefix("take:") {
            let mut runs: Vec<(UBig, UBig)> = Vec::new();
            for run in amounts.split(',') {
                let (least, most) = run.split_once('-').unwrap_or((run, run));
                let least = number(least)?;
                let most = number(most)?;
                let floor = runs.last().map_or(UBig::ZERO, |before| before.1.clone());
                let is_rising = floor < least && least <= most;
                require!(is_rising, "the amounts in input.rules must rise from 1");
                runs.push((least, most));
            }
            return Ok(Self::Take(runs));
        }
        Ok(match text.as_bytes() {
            b"nim" => Self::Nim,
            b"grundy" => Self::Octal(vec![4], true),
            [first @ (b'0' | b'4'), b'.', rest @ ..]
                if rest.iter().all(|d| (b'0'..b'8').contains(d)) =>
            {
                let digits = [first].into_iter().chain(rest).map(|digit| digit - b'0');
                Self::Octal(digits.collect(), false)
            }
            _ => fail!("input.rules, {}, is no game for this question", quoted(text)),
        })
    }

    pub fn splits(&self) -> bool {
        matches!(self, Self::Octal(digits, _) if digits.iter().any(|digit| digit & 4 != 0))
    }

    /// The bounds, if the amounts are one run.
    pub fn span(&self) -> Option<&(UBig, UBig)> {
        match self {
            Self::Take(runs) if runs.len() == 1 => runs.first(),
            _ => None,
        }
    }

    /// Shows `visit` the two heaps that each move leaves of a small one, with 0 for none.
    pub fn each_option(&self, heap: usize, mut visit: impl FnMut(usize, usize)) {
        match self {
            Self::Nim => (0..heap).for_each(|left| visit(0, left)),
            Self::Take(runs) => {
                let amounts =
                    runs.iter().flat_map(|run| clipped(&run.0)..=clipped(&run.1).min(heap));
                amounts.for_each(|taken| visit(0, heap - taken));
            }
            Self::Octal(digits, unequal) => {
                for (left, digit) in (0..=heap).rev().zip(digits) {
                    if digit & if left == 0 { 1 } else { 2 } != 0 {
                        visit(0, left);
                    }
                    let half =
                        if digit & 4 == 0 { 0 } else { left.saturating_sub((*unequal).into()) / 2 };
                    (1..=half).for_each(|part| visit(part, left - part));
                }
            }
        }
    }

    /// Whether a move can turn the heap into these parts. A heap that is gone is one part, 0.
    fn allows(&self, heap: &UBig, parts: &[UBig]) -> bool {
        let left: UBig = parts.iter().sum();
        if left > *heap {
            return false;
        }
        let taken = heap - left;
        match (self, parts) {
            (Self::Nim, [_]) => !taken.is_zero(),
            (Self::Take(runs), [_]) => runs.iter().any(|run| run.0 <= taken && taken <= run.1),
            (Self::Octal(digits, unequal), _) => {
                let digit = digits.get(clipped(&taken)).unwrap_or(&0);
                match parts {
                    [left] => digit & if left.is_zero() { 1 } else { 2 } != 0,
                    [a, b] => digit & 4 != 0 && !a.is_zero() && (a < b || (a == b && !unequal)),
                    _ => false,
                }
            }
            _ => false,
        }
    }

    fn parts(
        &self,
        heap: &UBig,
        heaps: usize,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<UBig>>, Spent> {
        let runs = match self {
            Self::Nim => vec![(UBig::ONE, heap.clone())],
            Self::Take(runs) => runs.clone(),
            Self::Octal(digits, _) => vec![(UBig::ZERO, (digits.len() - 1).into())],
        };
        let mut found = Vec::new();
        for (least, most) in runs.iter().filter(|run| run.0 <= *heap && run.0 <= run.1) {
            let amounts = clipped(&(most.min(heap) - least)) + 1;
            pay(budget, amounts, heaps + heap.as_words().len())?;
            for left in (0..amounts).map(|more| heap - least - more) {
                let halves = if self.splits() { clipped(&left) / 2 } else { 0 };
                pay(budget, halves, heaps)?;
                found.extend((1..=halves).map(|part| vec![part.into(), &left - part]));
                found.push(vec![left]);
            }
        }
        found.retain(|parts| !matches!(self, Self::Octal(..)) || self.allows(heap, parts));
        Ok(found)
    }
}

pub struct Heaps {
    rules: Rules,
    misere: bool,
    /// Of misère values only where those of normal play say nothing.
    table: Table,
    /// In place of the table, where an amount is huge.
    stretches: Option<Stretches>,
    /// A verified one, and the name of this game in it.
    quotient: Option<(Rc<Quotient>, String)>,
}

fn replaced(heaps: &[UBig], index: usize, parts: &[UBig]) -> Vec<UBig> {
    [&heaps[..index], parts, &heaps[index + 1..]].concat()
}

impl Heaps {
    pub fn read(text: &str, misere: bool, quotient: Option<Rc<Quotient>>) -> Result<Self, Exit> {
        let rules = Rules::read(text)?;
        let table = Table::new(&rules, misere && matches!(rules, Rules::Octal(..)));
        let stretches = if let Rules::Take(runs) = &rules { Stretches::new(runs) } else { None };
        Ok(Self { rules, misere, table, stretches, quotient: quotient.map(|it| (it, text.into())) })
    }

    /// The product of the heaps' elements.
    fn element(&self, heaps: &[UBig]) -> Option<usize> {
        let (quotient, name) = self.quotient.as_ref()?;
        heaps.iter().try_fold(0, |all, heap| {
            Some(quotient.monoid.times(all, quotient.element(name, heap)?))
        })
    }

    fn value_of(&mut self, heap: &UBig, budget: &mut Budget) -> Option<UBig> {
        match (&self.rules, self.rules.span()) {
            (Rules::Nim, _) => Some(heap.clone()),
            (_, Some((least, most))) => Some(heap % (least + most) / least),
            _ => match &mut self.stretches {
                Some(stretches) => stretches.value(heap, budget).ok().map(UBig::from),
                None => self.table.value(heap, budget).ok().map(UBig::from),
            },
        }
    }

    /// Among the single heaps from 1 to `last`.
    pub fn count_losses(mut self, last: &UBig, mut budget: Budget) -> Option<UBig> {
        let is_octal = matches!(self.rules, Rules::Octal(..));
        let losing = u32::from(self.misere && !is_octal);
        if let Rules::Nim = self.rules {
            return Some(last.clone().min(losing.into()));
        } else if let Some((least, most)) = self.rules.span() {
            // The losses come in blocks of `least`, a period apart.
            let heaps = (last + 1u8).max(least * losing) - least * losing;
            let blocks = &heaps / (least + most);
            let rest = heaps % (least + most);
            return Some(blocks * least + rest.min(least.clone()) + losing - 1u8);
        } else if !(self.misere && self.rules.splits()) {
            return self.table.count(losing, last, &mut budget).ok();
        }
        pay(&mut budget, clipped(last), 1).ok()?;
        let mut search = Search::new(&mut self, true, budget);
        let is_loss = |heap: usize| Some(UBig::from(search.outcome(&vec![heap.into()])? == LOSS));
        (1..=clipped(last)).map(is_loss).sum()
    }
}

impl Game for Heaps {
    type Position = Vec<UBig>;

    fn read(&self, text: &str) -> Result<Option<Self::Position>, Exit> {
        list(text).map(Some)
    }

    fn options(
        &self,
        heaps: &Self::Position,
        budget: &mut Budget,
    ) -> Result<Vec<Self::Position>, Spent> {
        let mut options = Vec::new();
        for (index, heap) in heaps.iter().enumerate() {
            let parts = self.rules.parts(heap, heaps.len(), budget)?;
            options.extend(parts.iter().map(|parts| replaced(heaps, index, parts)));
        }
        Ok(options)
    }

    fn is_move(&self, from: &Self::Position, to: &Self::Position) -> bool {
        let Some(more @ (0 | 1)) = to.len().checked_sub(from.len()) else { return false };
        from.iter().zip(to).position(|(a, b)| a != b).is_some_and(|index| {
            let (parts, rest) = to[index..].split_at(more + 1);
            self.rules.allows(&from[index], parts) && *rest == from[index + 1..]
        })
    }

    /// A loss in nim has a nim sum of 0 or 1.
    fn candidates(
        &self,
        heaps: &Self::Position,
        budget: &mut Budget,
    ) -> Result<Vec<Self::Position>, Spent> {
        let Rules::Nim = self.rules else { return self.options(heaps, budget) };
        pay(budget, 2 * heaps.len(), heaps.len())?;
        let total = heaps.iter().fold(UBig::ZERO, |total, heap| total ^ heap);
        let lefts =
            (0..heaps.len()).flat_map(|at| [0u8, 1].map(|sum| (at, &total ^ &heaps[at] ^ sum)));
        Ok(lefts
            .filter(|(at, left)| *left < heaps[*at])
            .map(|(at, left)| replaced(heaps, at, &[left]))
            .collect())
    }

    fn canonical(&self, mut heaps: Self::Position) -> Self::Position {
        heaps.retain(|heap| !heap.is_zero());
        heaps.sort_unstable();
        heaps
    }

    fn outcome(&mut self, heaps: &Self::Position, budget: &mut Budget) -> Option<i64> {
        match self.quotient.as_ref().zip(self.element(heaps)).filter(|_| self.misere) {
            Some(((quotient, _), element)) => loss_if(quotient.is_p[element]),
            None => loss_if(self.value(heaps, budget).ok()??.is_zero()),
        }
    }

    fn worth(&mut self, heaps: &Self::Position, budget: &mut Budget) -> Option<Worth> {
        let is_tame = !matches!(self.rules, Rules::Octal(..)) && self.quotient.is_none();
        let are_small = || {
            heaps
                .iter()
                .try_fold(true, |all, heap| Some(all && self.value_of(heap, budget)? <= UBig::ONE))
        };
        Some(Worth { is_small: is_tame.then(are_small).flatten(), element: self.element(heaps) })
    }

    fn lone_heap(&self, heaps: &Self::Position) -> Option<UBig> {
        if let [heap] = &heaps[..] { Some(heap.clone()) } else { None }
    }

    fn value(&mut self, heaps: &Self::Position, budget: &mut Budget) -> Result<Option<UBig>, Exit> {
        if self.misere && matches!(self.rules, Rules::Octal(..)) {
            let [heap] = &heaps[..] else { return Ok(None) };
            return Ok(if self.rules.splits() { None } else { self.value_of(heap, budget) });
        }
        let values: Option<Vec<UBig>> =
            heaps.iter().map(|heap| self.value_of(heap, budget)).collect();
        // Misère sums of a subtraction game differ only where no value passes 1 (Ferguson).
        Ok(values.map(|values| {
            let is_reversed = self.misere && values.iter().all(|value| *value <= UBig::ONE);
            values.iter().fold(UBig::from(is_reversed), |total, value| total ^ value)
        }))
    }
}
