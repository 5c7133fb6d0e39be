//! Several heaps side by side.

use std::fmt;

use bachet_core::exact::UBig;
use bachet_core::{Error, Halt, Job, excerpt, refuse};

use super::code::LEAVES_TWO;
use super::table::Table;
use super::{Heaps, Sequence};
use crate::numbers::{at_most, from_to, joined, list, nim_sum};
use crate::sums::Part;
use crate::theory::Options;
use crate::{Method, Moves, Play, Position, Theory, misere};

const POLL: usize = 1 << 16;

/// Heaps under one set of rules. A move keeps their order, and writes a heap that is gone as 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Sum {
    pub rules: Heaps,
    pub heaps: Vec<UBig>,
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(&self.heaps))
    }
}

/// Reads one or more heaps.
pub(crate) fn sizes(text: &str) -> Result<Vec<UBig>, Error> {
    let heaps = list(text)?;
    if heaps.is_empty() {
        refuse!("`{}` holds no heap: give their sizes, as in 3,4,5", excerpt(text));
    }
    Ok(heaps)
}

impl Sum {
    pub(crate) fn read(rules: &Heaps, text: &str) -> Result<Self, Error> {
        Ok(Self { rules: rules.clone(), heaps: sizes(text)? })
    }

    /// The position with one heap replaced. The smaller part may be 0, for none.
    pub fn with(&self, index: usize, [smaller, larger]: [UBig; 2]) -> Position {
        let mut next = self.clone();
        let parts = Some(smaller).filter(|part| !part.is_zero()).into_iter().chain([larger]);
        next.heaps.splice(index..=index, parts);
        Position::Sum(next)
    }

    /// It as the one part of a sum, if no rule gives the outcome in this play from single heaps.
    fn untamed(&self, play: Play) -> Option<[Part; 1]> {
        let Heaps::Octal(code) = &self.rules else { return None };
        let is_alone = self.heaps.iter().filter(|heap| !heap.is_zero()).count() <= 1;
        let part = || [Part { game: 0, position: Position::Sum(self.clone()) }];
        (play == Play::Misere && (code.splits() || !is_alone)).then(part)
    }

    /// Adds the moves that give each heap the value that it aims at, if it has another.
    fn add_aimed_moves(
        &self,
        values: &[UBig],
        aims: impl Iterator<Item = UBig>,
        play: Play,
        wins: &mut Moves,
        job: &Job,
    ) -> Result<(), Halt> {
        for (index, (value, aim)) in values.iter().zip(aims).enumerate() {
            job.check()?;
            if aim != *value && !wins.is_enough() {
                self.add_moves_to(index, &aim, play, wins, job)?;
            }
        }
        Ok(())
    }

    /// Adds the moves in one heap that leave it this value.
    pub(crate) fn add_moves_to(
        &self,
        index: usize,
        value: &UBig,
        play: Play,
        wins: &mut Moves,
        job: &Job,
    ) -> Result<(), Halt> {
        let heap = &self.heaps[index];
        let whole = |left: UBig| self.with(index, [UBig::ZERO, left]);
        match &self.rules {
            Heaps::Nim if value < heap => wins.add(|| whole(value.clone()))?,
            Heaps::Nim => {}
            Heaps::Span(span) => {
                for [first, count] in span.options_of_value(heap, value) {
                    wins.add_run(&count, |nth| whole(&first + nth))?;
                }
            }
            Heaps::Far(far) => {
                let lefts: Vec<UBig> = self.parts_of(heap).map(|[_, left]| left).collect();
                for (left, own) in lefts.iter().zip(far.values(&lefts, job)?) {
                    if *value == own.into() {
                        wins.add(|| whole(left.clone()))?;
                    }
                }
            }
            rules => Table::with(rules, play, job, |table| {
                table.reach(heap, job)?;
                let Ok(value) = u16::try_from(value) else { return Ok(()) };
                // A table of misère values has no splits, and gives the empty heap the value 1.
                let none = if play == Play::Misere { table.sequence.value(0) } else { 0 };
                self.add_moves(
                    index,
                    &table.sequence,
                    |one, other| one ^ other ^ none == value,
                    wins,
                    job,
                )
            })?,
        }
        Ok(())
    }

    /// Adds the moves in one heap that leave two wanted values. That of heap 0 stands for no heap.
    pub(crate) fn add_moves(
        &self,
        index: usize,
        values: &Sequence,
        are_wanted: impl Fn(u16, u16) -> bool,
        wins: &mut Moves,
        job: &Job,
    ) -> Result<(), Halt> {
        let heap = &self.heaps[index];
        let size = values.representative(heap, &self.rules);
        for left in self.rules.remainders(size) {
            if are_wanted(values.value(0), values.value(left)) {
                wins.add(|| self.with(index, [UBig::ZERO, heap - (size - left)]))?;
            }
        }
        let Heaps::Octal(code) = &self.rules else { return Ok(()) };
        // Once the smaller part is past the preperiod, a split stands for a run, a period apart.
        let (start, step) = values.period.map_or((size + 1, 1), |p| (p.start.max(1), p.length));
        for taken in code.takes(LEAVES_TWO).filter(|&taken| taken < size) {
            let total = heap - taken;
            let half = (&total - u8::from(code.is_unequal)) / 2u8;
            for smaller in 1..=code.half(size - taken).min(start + step - 1) {
                if smaller % POLL == 0 {
                    job.check()?;
                }
                if are_wanted(values.value(smaller), values.value(size - taken - smaller)) {
                    let more = if smaller < start { UBig::ZERO } else { (&half - smaller) / step };
                    wins.add_run(&(more + 1u8), |nth| {
                        let smaller = UBig::from(nth) * step + smaller;
                        self.with(index, [smaller.clone(), &total - smaller])
                    })?;
                    if wins.is_enough() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// What each move leaves of a heap of any size: the smaller part, which may be 0, and the larger.
    fn parts_of<'a>(&'a self, heap: &'a UBig) -> Box<dyn Iterator<Item = [UBig; 2]> + 'a> {
        let whole = move |taken: UBig| (taken <= *heap).then(|| [UBig::ZERO, heap - taken]);
        match &self.rules {
            Heaps::Nim => Box::new(from_to(UBig::ONE, heap.clone()).map_while(whole)),
            Heaps::Span(it) => {
                Box::new(from_to(it.least.clone(), it.most.clone()).map_while(whole))
            }
            Heaps::Amounts(amounts) => Box::new(amounts.iter().map(UBig::from).map_while(whole)),
            Heaps::Far(far) => Box::new(far.amounts().iter().map(|&it| it.into()).map_while(whole)),
            Heaps::Octal(code) => {
                // All heaps from this size up have the same first moves, which are all that anyone sees.
                let size = at_most(heap, usize::MAX / 2).unwrap_or(usize::MAX / 2);
                Box::new(
                    code.options(size)
                        .map(move |[smaller, larger]| [smaller.into(), heap - (size - larger)]),
                )
            }
        }
    }

    /// Whether a move can leave these parts of a heap. The smaller may be 0.
    fn allows(&self, heap: &UBig, [smaller, larger]: [&UBig; 2]) -> bool {
        if smaller + larger > *heap {
            return false;
        }
        let taken = heap - smaller - larger;
        match &self.rules {
            Heaps::Octal(code) => {
                let digit = at_most(&taken, code.most_taken()).map_or(0, |at| code.digits[at]);
                let parts = [smaller, larger].iter().filter(|part| !part.is_zero()).count();
                digit >> parts & 1 == 1 && !(code.is_unequal && smaller == larger)
            }
            _ if !smaller.is_zero() => false,
            Heaps::Nim => !taken.is_zero(),
            Heaps::Span(span) => span.least <= taken && taken <= span.most,
            Heaps::Amounts(amounts) => amounts.contains(&taken),
            Heaps::Far(far) => far.amounts().iter().any(|&amount| taken == amount.into()),
        }
    }
}

impl Theory for Sum {
    fn find_wins(&self, play: Play, wins: &mut Moves, job: &Job) -> Result<Method, Halt> {
        if let Some(parts) = self.untamed(play) {
            return misere::find_wins(&parts, &|_, next| next, wins, job);
        }
        let valued_in = self.rules.valued_in(play);
        let (values, method) = self.rules.values(&self.heaps, valued_in, job)?;
        let total = nim_sum(&values);
        let aims: Vec<UBig> = match (play, valued_in) {
            (_, Play::Misere) => vec![UBig::ZERO; values.len()],
            (Play::Misere, _) => misere::nim_aims(&values).collect(),
            _ => values.iter().map(|value| &total ^ value).collect(),
        };
        self.add_aimed_moves(&values, aims.into_iter(), valued_in, wins, job)?;
        Ok(method)
    }

    fn find_moves_to(&self, value: &UBig, moves: &mut Moves, job: &Job) -> Result<(), Halt> {
        let values = self.rules.values(&self.heaps, Play::Normal, job)?.0;
        let change = nim_sum(&values) ^ value;
        self.add_aimed_moves(
            &values,
            values.iter().map(|it| it ^ &change),
            Play::Normal,
            moves,
            job,
        )
    }

    fn grundy(&self, play: Play, job: &Job) -> Result<(UBig, Method), Halt> {
        if let Some(parts) = self.untamed(play) {
            return Ok((misere::grundy(&parts, job)?.into(), Method::MisereSearch));
        }
        if self.rules.valued_in(play) == Play::Misere {
            let heap = self.heaps.iter().max().cloned().unwrap_or_default();
            let (mut values, method) = self.rules.values(&[heap], play, job)?;
            return Ok((values.remove(0), method));
        }
        let (values, method) = self.rules.values(&self.heaps, Play::Normal, job)?;
        Ok((
            if play == Play::Misere { misere::nim_value(&values) } else { nim_sum(&values) },
            method,
        ))
    }

    fn options(&self) -> Options<'_> {
        let heaps = self.heaps.iter().enumerate();
        Box::new(
            heaps.flat_map(move |(index, heap)| {
                self.parts_of(heap).map(move |it| self.with(index, it))
            }),
        )
    }

    /// The order of the heaps does not matter here, and nor do those that are 0.
    fn leads_to(&self, next: &Position) -> bool {
        let Position::Sum(next) = next else { return false };
        let mut changes = std::collections::BTreeMap::<&UBig, isize>::new();
        for (sum, change) in [(self, -1), (next, 1)] {
            let heaps = sum.heaps.iter().filter(|heap| !heap.is_zero());
            heaps.for_each(|heap| *changes.entry(heap).or_default() += change);
        }
        let [gone, new] = [-1, 1].map(|sign| -> Vec<&UBig> {
            let copies = changes.iter().map(|(&heap, change)| (heap, (change * sign).max(0)));
            copies.flat_map(|(heap, copies)| std::iter::repeat_n(heap, copies as usize)).collect()
        });
        match (&gone[..], &new[..]) {
            ([heap], []) => self.allows(heap, [&UBig::ZERO; 2]),
            ([heap], [left]) => self.allows(heap, [&UBig::ZERO, left]),
            ([heap], [smaller, larger]) => self.allows(heap, [smaller, larger]),
            _ => false,
        }
    }

    fn order(&self) -> Vec<UBig> {
        self.heaps.clone()
    }
}
