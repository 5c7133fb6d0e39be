//! A sum in normal play, by the values of its parts.
//!
//! Idea (Sprague and Grundy): it loses just when their nim sum is 0. A token that can come to a cycle
//! has Smith's value, which may be infinite. The sum is then a draw, unless that token is the only one
//! of its kind, and can move to the nim sum of the others.

use bachet_core::exact::UBig;
use bachet_core::{Halt, Job};

use super::Compound;
use crate::graph::Node;
use crate::numbers::nim_sum;
use crate::{Method, Moves, Outcome, Play, Position, Solution, Want};

pub(super) struct Values<'a> {
    sum: &'a Compound,
    /// None is infinite.
    values: Vec<Option<UBig>>,
    /// The nim sum of the finite ones.
    total: UBig,
    infinite: usize,
    /// Play need not end.
    is_loopy: bool,
}

impl<'a> Values<'a> {
    pub fn new(sum: &'a Compound, job: &Job) -> Result<Self, Halt> {
        let mut values = Vec::new();
        let mut is_loopy = false;
        for part in &sum.parts {
            values.push(match &part.position {
                Position::Node(node) => {
                    is_loopy |= node.can_reach_a_cycle(job)?;
                    node.value(job)?.map(UBig::from)
                }
                position => Some(position.grundy(Play::Normal, job)?.0),
            });
        }
        let total = nim_sum(values.iter().flatten());
        let infinite = values.iter().filter(|value| value.is_none()).count();
        Ok(Self { sum, values, total, infinite, is_loopy })
    }

    pub fn method(&self) -> Method {
        if self.is_loopy { Method::SmithValues } else { Method::NimSum }
    }

    /// Each part that might move so as to leave this nim sum and nothing infinite, with the value that
    /// it needs. Those that would lower their value surely can, and come first.
    fn aims(&self, total: &UBig) -> Vec<(usize, UBig)> {
        let aim = |(index, value): (usize, &Option<UBig>)| match (value, self.infinite) {
            (Some(value), 0) if self.total != *total => Some((index, &self.total ^ total ^ value)),
            (None, 1) => Some((index, &self.total ^ total)),
            _ => None,
        };
        let mut aims: Vec<_> = self.values.iter().enumerate().filter_map(aim).collect();
        aims.sort_by_key(|(index, aim)| self.values[*index].as_ref().is_some_and(|it| aim > it));
        aims
    }

    fn add_moves(
        &self,
        index: usize,
        value: &UBig,
        all: &mut Moves,
        job: &Job,
    ) -> Result<(), Halt> {
        let part = &self.sum.parts[index].position;
        all.add_within(
            |moves| part.find_moves_to(value, moves, job),
            |next| self.sum.with(index, next),
        )
    }

    pub fn find_moves_to(&self, total: &UBig, moves: &mut Moves, job: &Job) -> Result<(), Halt> {
        for (index, value) in self.aims(total) {
            self.add_moves(index, &value, moves, job)?;
        }
        Ok(())
    }

    pub fn solve(&self, job: &Job) -> Result<Solution, Halt> {
        let mut wins = Moves::new(Want::First);
        self.find_moves_to(&UBig::ZERO, &mut wins, job)?;
        let (outcome, next) = match wins.listed.pop() {
            Some(next) if self.is_loopy => {
                (Outcome::Win, Some(self.win_with_progress(job)?.unwrap_or(next)))
            }
            Some(next) => (Outcome::Win, Some(next)),
            None if self.infinite == 0 => (Outcome::Loss, None),
            None => (Outcome::Draw, self.drawing_move(job)?),
        };
        Ok(Solution::new(outcome, next, self.method()))
    }

    fn token(&self, index: usize) -> Option<&Node> {
        if let Position::Node(node) = &self.sum.parts[index].position { Some(node) } else { None }
    }

    /// Some winning moves only go round in a cycle. The one that most lowers the tokens' counters never
    /// does, as Fraenkel and Yesha showed.
    fn win_with_progress(&self, job: &Job) -> Result<Option<Position>, Halt> {
        let mut wins = Vec::new();
        for (index, value) in self.aims(&UBig::ZERO) {
            let Some(node) = self.token(index) else {
                let mut moves = Moves::new(Want::First);
                if self.values[index].as_ref().is_some_and(|own| value < *own) {
                    self.add_moves(index, &value, &mut moves, job)?;
                }
                wins.extend(moves.listed.pop().map(|next| (0, next)));
                continue;
            };
            for next in node.followers() {
                if next.value(job)?.is_some_and(|it| value == it.into()) {
                    let rise = i64::from(next.counter(job)?) - i64::from(node.counter(job)?);
                    wins.push((rise, self.sum.with(index, Position::Node(next))));
                }
            }
        }
        Ok(wins.into_iter().min_by_key(|win| win.0).map(|win| win.1))
    }

    fn drawing_move(&self, job: &Job) -> Result<Option<Position>, Halt> {
        let finite_options = |node: &Node| -> Result<Vec<UBig>, Halt> {
            let values = node.followers().filter_map(|next| next.value(job).transpose());
            Ok(values.map(|value| value.map(UBig::from)).collect::<Result<_, _>>()?)
        };
        let mut lacked = UBig::ZERO;
        for index in (0..self.values.len()).filter(|&index| self.values[index].is_none()) {
            let Some(node) = self.token(index) else { continue };
            for next in node.followers() {
                if next.value(job)?.is_none()
                    && (self.infinite > 1 || !finite_options(&next)?.contains(&self.total))
                {
                    return Ok(Some(self.sum.with(index, Position::Node(next))));
                }
            }
            let options = finite_options(node)?;
            while options.contains(&lacked) {
                lacked += 1u8;
            }
        }
        // Then the others come to more than the least value that the token lacks, and can move to that.
        let mut moves = Moves::new(Want::First);
        for (index, value) in self.values.iter().enumerate() {
            let Some(value) = value else { continue };
            let aim = &self.total ^ &lacked ^ value;
            if aim < *value {
                self.add_moves(index, &aim, &mut moves, job)?;
            }
        }
        Ok(moves.listed.pop())
    }
}
