//! Dynamic subtraction: take at most K times what was taken last.
//!
//! Idea (Schwenk): the openings that lose are 1 and then each one plus the least of them that is at
//! least a K-th of it. Every heap is one sum of these in which each term is more than K times the
//! next, and the player to move wins just when the least term may be taken. For K = 2 this is
//! Zeckendorf's sum of Fibonacci numbers. Misère play is normal play on all but the last counter.
//!
//! Cost: about K·ln(N/K²) steps, since terms with equal gaps are kept as one run.

use std::fmt;
use std::str::FromStr;

use bachet_core::exact::{Gcd, UBig};
use bachet_core::{Error, Halt, Job, Stop, excerpt, past_limit, refuse};
use dashu_int::ops::BitTest;

use crate::numbers::{at_most, from_to, list, number};
use crate::theory::Options;
use crate::{Method, Moves, Outcome, Play, Position, Theory};

const MOST_RUNS: usize = 10_000_000;
/// Runs between two looks at the budgets.
const POLL: usize = 4096;
const MOST_TABULATED: usize = 100_000;

/// K, a fraction from 1 up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Factor {
    above: UBig,
    below: UBig,
}

impl FromStr for Factor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.is_empty() {
            refuse!("dynamic needs its factor, as in dynamic:2");
        }
        let parts = || -> Result<(UBig, UBig), Error> {
            Ok(match (text.split_once('/'), text.split_once('.')) {
                (Some((above, below)), _) => (number(above)?, number(below)?),
                (_, Some((whole, part))) if part.bytes().all(|byte| byte.is_ascii_digit()) => {
                    (number(&format!("{whole}{part}"))?, UBig::from(10u8).pow(part.len()))
                }
                _ => (number(text)?, UBig::ONE),
            })
        };
        let (above, below) = parts().map_err(|error| error.at("the factor of dynamic"))?;
        if below.is_zero() || above < below {
            refuse!("the factor of dynamic is {}, and must be 1 or more", excerpt(text));
        }
        let common = (&above).gcd(&below);
        Ok(Self { above: above / &common, below: below / common })
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.above)?;
        if self.below.is_one() { Ok(()) } else { write!(f, "/{}", self.below) }
    }
}

/// Losing openings that are `gap` apart, from the end of the run before up to `last`.
struct Run {
    gap: UBig,
    last: UBig,
}

impl Factor {
    /// The most that may be taken after `taken`.
    pub fn times(&self, taken: &UBig) -> UBig {
        taken * &self.above / &self.below
    }

    /// The losing openings, as far as `heap` or beyond.
    fn runs(&self, heap: &UBig, job: &Job) -> Result<Vec<Run>, Halt> {
        let too_many = || {
            past_limit!(
                "the losing heaps of dynamic:{} up to this one are past the limit of {MOST_RUNS} \
                 runs: use a smaller factor or heap",
                excerpt(&self.to_string())
            )
        };
        // It takes at least K runs to double a heap that is past K².
        let whole = self.times(&UBig::ONE);
        if heap.bit_len().saturating_sub(2 * whole.bit_len() + 2) * &whole > (2 * MOST_RUNS).into()
        {
            return too_many();
        }
        let mut runs = vec![Run { gap: UBig::ONE, last: whole + 1u8 }];
        // The gap is itself a losing opening, and lies in the run `source`.
        let mut gap = UBig::ONE;
        let mut source = 0;
        let mut bytes = 0;
        while let Some(Run { last, .. }) = runs.last().filter(|run| run.last < *heap) {
            source += usize::from(gap == runs[source].last);
            gap += &runs[source].gap;
            let reach = self.times(&gap);
            if *last <= reach {
                let last = last + ((reach - last) / &gap + 1u8) * &gap;
                bytes += 3 * size_of::<Run>() + last.bit_len() / 3;
                runs.push(Run { gap: gap.clone(), last });
            }
            if runs.len().is_multiple_of(POLL) {
                job.check()?;
                if runs.len() > MOST_RUNS {
                    return too_many();
                } else if bytes as u64 > job.memory() {
                    return Err(Stop::Memory.into());
                }
            }
        }
        Ok(runs)
    }

    /// The heap as a sum of losing openings, the largest first.
    pub fn terms(&self, heap: &UBig, job: &Job) -> Result<Vec<UBig>, Halt> {
        let runs = self.runs(heap, job)?;
        let mut left = heap.clone();
        let mut terms = Vec::new();
        while !left.is_zero() {
            let Run { gap, last } = &runs[runs.partition_point(|run| run.last < left)];
            let term = last - (last - &left + gap - 1u8) / gap * gap;
            left -= &term;
            terms.push(term);
        }
        Ok(terms)
    }

    /// How many of the openings from 1 to `last` are wins.
    pub fn count_wins(&self, last: &UBig, play: Play, job: &Job) -> Result<(UBig, Method), Halt> {
        if play == Play::Misere {
            return Ok((last.clone(), Method::AllButOne));
        }
        let mut wins = last.clone();
        let mut before = UBig::ZERO;
        for run in self.runs(last, job)? {
            wins -= (last.min(&run.last) - before) / run.gap;
            before = run.last;
        }
        Ok((wins, Method::Schwenk))
    }
}

/// A heap, and the most that may be taken from it now.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Pile {
    pub factor: Factor,
    pub heap: UBig,
    pub limit: UBig,
}

impl Pile {
    pub(crate) fn read(factor: &Factor, text: &str) -> Result<Self, Error> {
        let (heap, limit) = match &list(text)?[..] {
            [heap] => return Ok(Self::opening(factor, heap.clone())),
            [heap, limit] => (heap.clone(), limit.clone()),
            _ => refuse!("`{}` is neither N nor N,LIMIT: dynamic has one heap", excerpt(text)),
        };
        Ok(Self { factor: factor.clone(), heap, limit })
    }

    /// A heap that may not be taken all at once.
    pub(crate) fn opening(factor: &Factor, heap: UBig) -> Self {
        Self { factor: factor.clone(), limit: (&heap).max(&UBig::ONE) - 1u8, heap }
    }

    /// Whether all but one counter may be taken, as at the start.
    pub fn is_opening(&self) -> bool {
        *self == Self::opening(&self.factor, self.heap.clone())
    }

    /// What is left after `taken`, if that is a move.
    pub fn after(&self, taken: &UBig) -> Option<Self> {
        (!taken.is_zero() && taken <= (&self.heap).min(&self.limit)).then(|| Self {
            factor: self.factor.clone(),
            heap: &self.heap - taken,
            limit: self.factor.times(taken),
        })
    }

    /// The value of any heap up to this one, with any limit. For each heap in turn it notes the limits
    /// at which the value rises, as the options only grow with them.
    fn tabulate(&self, play: Play, job: &Job) -> Result<impl Fn(&UBig, &UBig) -> usize, Halt> {
        let Some(heap) = at_most(&self.heap, MOST_TABULATED) else {
            past_limit!(
                "the heap is past the limit of {MOST_TABULATED} for a Grundy value of dynamic: \
                 `game solve` and `game moves` take any size of it alone"
            );
        };
        let clipped = move |limit: &UBig| at_most(limit, heap).unwrap_or(heap);
        let limits: Vec<usize> =
            (0..=heap).map(|n| clipped(&self.factor.times(&n.into()))).collect();
        let mut rises: Vec<Vec<(usize, usize)>> = Vec::new();
        let value = |rises: &[(usize, usize)], limit: usize| {
            rises[rises.partition_point(|rise| rise.0 <= limit) - 1].1
        };
        for size in 0..=heap {
            job.check()?;
            job.progress("tabulating", (size as u64).pow(2), Some((heap as u64).pow(2)));
            let mut own = vec![(0, play.end_value().into())];
            let mut seen = vec![false; size + 2];
            let mut least = 0;
            for taken in 1..=size {
                seen[value(&rises[size - taken], limits[taken])] = true;
                if taken == 1 || seen[least] {
                    least += seen[least..].iter().take_while(|&&seen| seen).count();
                    own.push((taken, least));
                }
            }
            rises.push(own);
        }
        Ok(move |heap: &UBig, limit: &UBig| value(&rises[clipped(heap)], clipped(limit)))
    }

    /// The values in normal play of the openings up to this one, or else of all lower heaps and limits.
    pub(crate) fn values_within(&self, job: &Job) -> Result<Vec<usize>, Halt> {
        let value = self.tabulate(Play::Normal, job)?;
        let mut values = Vec::new();
        for heap in from_to(UBig::ZERO, self.heap.clone()) {
            match self.is_opening() {
                true => values.push(value(&heap, &Self::opening(&self.factor, heap.clone()).limit)),
                false => values
                    .extend(from_to(UBig::ZERO, self.limit.clone()).map(|it| value(&heap, &it))),
            }
        }
        Ok(values)
    }

    fn followers(&self) -> impl Iterator<Item = Self> {
        from_to(UBig::ONE, self.heap.clone()).map_while(|taken| self.after(&taken))
    }
}

impl fmt::Display for Pile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.heap, self.limit)
    }
}

impl Theory for Pile {
    fn find_wins(&self, play: Play, wins: &mut Moves, job: &Job) -> Result<Method, Halt> {
        if self.heap.is_zero() {
            return Ok(Method::Schwenk);
        }
        let terms = self.factor.terms(&(&self.heap - play.end_value()), job)?;
        let mut taken = UBig::ZERO;
        for (index, term) in terms.iter().enumerate().rev() {
            taken += term;
            let Some(next) = self.after(&taken).filter(|_| !wins.is_enough()) else { break };
            if index == 0 || terms[index - 1] > next.limit {
                wins.add(|| Position::Pile(next.clone()))?;
            }
        }
        Ok(Method::Schwenk)
    }

    fn grundy(&self, play: Play, job: &Job) -> Result<(UBig, Method), Halt> {
        if self.solve(play, job)?.outcome == Outcome::Loss {
            return Ok((UBig::ZERO, Method::Schwenk));
        }
        Ok((self.tabulate(play, job)?(&self.heap, &self.limit).into(), Method::Table))
    }

    fn find_moves_to(&self, wanted: &UBig, moves: &mut Moves, job: &Job) -> Result<(), Halt> {
        if wanted.is_zero() {
            return self.find_wins(Play::Normal, moves, job).map(drop);
        }
        let value = self.tabulate(Play::Normal, job)?;
        let mut found =
            self.followers().filter(|next| *wanted == value(&next.heap, &next.limit).into());
        Ok(found.try_for_each(|next| moves.add(|| Position::Pile(next.clone())))?)
    }

    fn options(&self) -> Options<'_> {
        Box::new(self.followers().map(Position::Pile))
    }

    fn key(&self) -> String {
        format!("{},{}", self.heap, (&self.limit).min(&self.heap))
    }

    fn leads_to(&self, next: &Position) -> bool {
        let Position::Pile(next) = next else { return false };
        next.heap < self.heap && self.after(&(&self.heap - &next.heap)).as_ref() == Some(next)
    }

    fn order(&self) -> Vec<UBig> {
        vec![self.heap.clone()]
    }
}
