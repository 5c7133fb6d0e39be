//! So many pieces on n×n, as a function of n: `place formula`, and a count for a far n.
//!
//! Idea: from some n on, the count is a polynomial of degree 2K for each remainder of n by a period.
//! So it is known from 2K + 1 boards for each.

use dashu_int::IBig;
use dashu_int::ops::Gcd;

use super::frames::Frames;
use super::methods::{self, Score};
use super::question::Question;
use crate::board::{Board, Frame, Joins, Piece, are_alike};
use crate::budget::{Budget, Spent};
use crate::envelope::{Answer, Status};
use crate::fields::Fields;
use crate::finding::{Exit, Finding, Within, require};
use crate::modular::{add, divide, times};
use crate::polynomial::{self, residue, written};

/// No larger board is counted.
const LONGEST_SIDE: u64 = 4096;

pub struct Squares<'a> {
    pub piece: &'a str,
    pub pieces: u64,
    pub joins: Joins,
}

/// A period, and the n from which it is known to hold.
#[derive(Clone, Copy)]
struct Theorem {
    period: u64,
    from: u64,
}

impl Squares<'_> {
    fn frame(&self, n: u64) -> Frame {
        Frame { size: [n as i64, n as i64, 1], joins: self.joins }
    }

    /// The periods of riders are those of Chaiken, Hanusa and Zaslavsky's "A q-queens problem".
    fn theorem(&self) -> Result<Option<Theorem>, Exit> {
        let moves = Piece::read(
            self.piece,
            &Board::whole(Frame { size: [1; 3], joins: Joins::default() })?,
        )?
        .moves;
        let lengths =
            || moves.iter().map(|it| it.step[0].unsigned_abs().max(it.step[1].unsigned_abs()));
        if moves.iter().all(|it| !it.rides) {
            // No cluster of so many leapers reaches across such a board, or round it.
            let from = lengths().max().unwrap_or(0).saturating_mul(self.pieces).saturating_add(1);
            return Ok((!self.joins.twisted).then_some(Theorem { period: 1, from }));
        }
        let has_whole_lines = moves
            .iter()
            .all(|it| it.rides && it.step[0].unsigned_abs().gcd(it.step[1].unsigned_abs()) == 1);
        let is = |name: &str| are_alike(self.piece, name);
        let period = match self.pieces {
            _ if !self.joins.are_none() => None,
            _ if self.pieces < 2 || is("rook") => Some(1),
            2 if has_whole_lines => {
                lengths().try_fold(1, |all: u64, it| all.checked_mul(it / all.gcd(it)))
            }
            _ if is("bishop") => Some(2),
            3 if is("queen") => Some(2),
            4 if is("queen") => Some(6),
            _ => None,
        };
        Ok(period.map(|period| Theorem { period, from: 0 }))
    }

    /// The counts for n = 0, 1, 2… below `end`, modulo the line's prime.
    fn counts(&self, end: u64, budget: &mut Budget) -> Result<Vec<u64>, Exit> {
        if end > LONGEST_SIDE {
            return Err(Spent.into());
        }
        let prime = budget.context().prime();
        let is_rooklike = are_alike(self.piece, "rook") || are_alike(self.piece, "bishop");
        if self.joins.are_none()
            && !is_rooklike
            && let Ok(frames) = Frames::new(
                self.frame(end - 1),
                self.piece,
                self.pieces,
                &mut budget.for_first_method(),
            )
        {
            let sizes = Vec::from_iter((0..end).map(|n| self.frame(n).size));
            return Ok(frames.counts(&sizes, budget)?.iter().map(|count| count % prime).collect());
        }
        let count = |n: u64| {
            let question = Question::plain(self.piece, Board::whole(self.frame(n))?)?;
            let score = Score { score: self.pieces, is_best: false };
            Ok(methods::kept(&question, score, None, u128::MAX, budget)?.residue(prime))
        };
        (0..end).map(count).collect()
    }

    /// The count for one n modulo the line's prime, by Lagrange's formula.
    pub fn far_count(&self, n: u64, budget: &mut Budget) -> Result<u64, Exit> {
        let Theorem { period, from } = self.theorem()?.ok_or(Spent)?;
        let end = period
            .saturating_mul(self.pieces.saturating_mul(2).saturating_add(1))
            .saturating_add(from);
        let counts = self.counts(end.min(n + 1), budget)?;
        if n < end {
            return Ok(counts[n as usize]);
        }
        let prime = budget.context().prime();
        let known = Vec::from_iter((from..end).filter(|it| it % period == n % period));
        let minus = |one: u64, other: u64| add(one, (prime - other) % prime, prime);
        budget.spend(30 * known.len().pow(2))?;
        Ok(known.iter().fold(0, |sum, &own| {
            let product = |point| {
                known
                    .iter()
                    .filter(|&&it| it != own)
                    .fold(1, |all, &it| times(all, minus(point, it), prime))
            };
            add(
                sum,
                times(counts[own as usize], divide(product(n), product(own), prime), prime),
                prime,
            )
        }))
    }
}

#[derive(PartialEq)]
struct Fraction {
    above: Vec<IBig>,
    below: IBig,
}

impl Fraction {
    fn read(entry: Fields) -> Result<Self, Exit> {
        let below: dashu_int::UBig = entry.get("denominator")?;
        require!(!below.is_zero(), "a denominator is 0");
        let fraction = Self { above: polynomial::read(entry, "numerators")?, below: below.into() };
        require!(
            entry.get::<&str>("text")? == fraction.text(),
            "a text is not that of its coefficients"
        );
        Ok(fraction)
    }

    fn text(&self) -> String {
        let above = written(self.above.iter().enumerate().rev(), "n");
        if self.below.is_one() { above } else { format!("({above})/{}", self.below) }
    }

    /// In lowest terms.
    fn minus(&self, other: &Self) -> Self {
        let term = |of: &Self, power: usize| of.above.get(power).cloned().unwrap_or_default();
        let powers = 0..self.above.len().max(other.above.len());
        let above = Vec::from_iter(
            powers.map(|it| term(self, it) * &other.below - term(other, it) * &self.below),
        );
        let below = &self.below * &other.below;
        let common = above.iter().fold(below.clone(), |common, it| common.gcd(it).into());
        Self { above: above.iter().map(|it| it / &common).collect(), below: below / common }
    }

    fn gives(&self, n: u64, count: u64, prime: u64) -> bool {
        let above = self
            .above
            .iter()
            .rev()
            .fold(0, |sum, it| add(times(sum, n, prime), residue(it, prime), prime));
        above == times(count, residue(&self.below, prime), prime)
    }
}

fn headline(fractions: &[Fraction]) -> String {
    let period = fractions.len();
    let more = fractions.iter().map(|it| it.minus(&fractions[0])).enumerate();
    let more =
        more.filter(|it| it.1.above.iter().any(|term| !term.is_zero())).map(|(remainder, more)| {
            let text = if more.below.is_one() { format!("({})", more.text()) } else { more.text() };
            format!(" + 0^((n - {remainder})%{period})*{text}")
        });
    fractions[0].text() + &more.collect::<String>()
}

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    answer.require_status(&[Status::Proved, Status::Found])?;
    let Answer { input, result, .. } = *answer;
    let squares = Squares {
        piece: input.get("piece")?,
        pieces: input.get("number")?,
        joins: Joins::read(input)?,
    };
    let entries: Vec<Fields> = result.get("polynomials")?;
    let fractions = entries
        .into_iter()
        .map(Fraction::read)
        .collect::<Result<Vec<_>, _>>()
        .within("result.polynomials")?;
    let period = fractions.len() as u64;
    require!(period > 0, "result.polynomials is empty");
    result.expect("period", period)?;
    answer.expect_text(&headline(&fractions))?;
    let values = squares.pieces.saturating_mul(2).saturating_add(1);
    require!(
        fractions.iter().all(|it| it.above.len() as u64 <= values),
        "a polynomial's degree is above twice the pieces"
    );
    let repeats = |shift: usize| {
        (0..fractions.len()).all(|it| fractions[it] == fractions[(it + shift) % fractions.len()])
    };
    require!(!(1..fractions.len()).any(repeats), "result.period is not the least");

    let from: u64 = result.get("from")?;
    let theorem = squares.theorem()?;
    let Theorem { period: known, from: known_from } = theorem.unwrap_or(Theorem { period, from });
    require!(known.is_multiple_of(period), "result.period does not divide {known}");
    let end = known
        .saturating_mul(values)
        .saturating_add(from.max(known_from))
        .saturating_add(if theorem.is_some() { 0 } else { period });
    let budget = &mut answer.budget();
    let prime = budget.context().prime();
    let counts = squares.counts(end, budget)?;
    let gives = |n: u64| fractions[(n % period) as usize].gives(n, counts[n as usize], prime);
    let wrong = (from..end).find(|&n| !gives(n));
    require!(wrong.is_none(), "the formula fails at n = {}", wrong.unwrap_or_default());
    require!(from == 0 || !gives(from - 1), "the formula holds before result.from");
    let agrees = format!(
        "the formula gives the counts up to n = {}, modulo the random prime {prime}",
        end - 1
    );
    Ok(match (theorem, answer.status) {
        (Some(_), _) => {
            Finding::checked(format!("{agrees}, and its degree and its period then prove it"))
        }
        (None, Status::Found) => Finding::checked(format!("{agrees}, and it claims no proof")),
        (None, _) => Finding::partly(format!("{agrees}, but its period was not proved again")),
    })
}
