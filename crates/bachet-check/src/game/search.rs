//! What the checker needs to know of a game, and plain minimax over that.

use std::collections::HashMap;
use std::hash::Hash;

use dashu_int::UBig;

use super::mex;
use crate::budget::{Budget, Spent};
use crate::finding::Exit;

/// The steps to make, hash and look up one small position.
const OPTION: usize = 400;
/// What a position is taken to hold, in a table that may have just doubled.
const POSITION_BYTES: usize = 400;
/// The score of a win in no moves.
const SOONEST: i64 = 1 << 40;

/// For the player to move.
pub const LOSS: i64 = -1;
pub const DRAW: i64 = 0;
pub const WIN: i64 = 1;

pub fn loss_if(is_loss: bool) -> Option<i64> {
    Some(if is_loss { LOSS } else { WIN })
}

/// Pays for making this many positions of this many parts.
pub fn pay(budget: &mut Budget, options: usize, parts: usize) -> Result<(), Spent> {
    budget.afford(options.saturating_mul(64 + 32 * parts))?;
    budget.spend(options.saturating_mul(OPTION + 30 * parts))
}

/// A position that can be remembered.
pub trait Key: Clone + Eq + Hash {}

impl<P: Clone + Eq + Hash> Key for P {}

/// What some heaps are worth in a misère sum.
pub struct Worth {
    /// If they are tame: whether none has a value above 1.
    pub is_small: Option<bool>,
    /// Their element, if there is a quotient that reaches them.
    pub element: Option<usize>,
}

/// The scores that minimax has found, of each kind.
pub type Memory<P> = [HashMap<P, i64>; 3];

pub trait Game {
    type Position;

    /// None if the position is too large to hold.
    fn read(&self, text: &str) -> Result<Option<Self::Position>, Exit>;

    /// The same position as it was read, but with the other player to move.
    fn after_a_move(&self, at: Self::Position) -> Self::Position {
        at
    }

    /// Each position that a move can leave, once.
    fn options(
        &self,
        at: &Self::Position,
        budget: &mut Budget,
    ) -> Result<Vec<Self::Position>, Spent>;

    fn is_move(&self, from: &Self::Position, to: &Self::Position) -> bool;

    /// The options, less any that are plainly no loss.
    fn candidates(
        &self,
        at: &Self::Position,
        budget: &mut Budget,
    ) -> Result<Vec<Self::Position>, Spent> {
        self.options(at, budget)
    }

    /// The same game, in the one form in which it is remembered.
    fn canonical(&self, at: Self::Position) -> Self::Position {
        at
    }

    /// Whether play might go round for ever, so that minimax is of no use.
    fn may_cycle(&self, _: &Self::Position) -> bool {
        false
    }

    /// Notes a position that will be asked about, with its options.
    fn expect(&mut self, _: &Self::Position) {}

    fn worth(&mut self, _: &Self::Position, _: &mut Budget) -> Option<Worth> {
        None
    }

    /// The size of a position that is one heap.
    fn lone_heap(&self, _: &Self::Position) -> Option<UBig> {
        None
    }

    /// Sets up a method for all that can be reached from a position, and names it.
    fn prepare(&mut self, _: &Self::Position, _: &mut Budget) -> Option<&'static str> {
        None
    }

    /// The outcome, where a short rule gives it.
    fn outcome(&mut self, _: &Self::Position, _: &mut Budget) -> Option<i64> {
        None
    }

    /// The Grundy value, where a short rule gives it. It is a fault if there is none.
    fn value(&mut self, _: &Self::Position, _: &mut Budget) -> Result<Option<UBig>, Exit> {
        Ok(None)
    }

    /// The moves to the end under best play, where they are known without a search.
    fn length(&self, _: &Self::Position) -> Option<u64> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Score {
    Outcome,
    Value,
    /// Positive for a win, and the nearer to 0 the longer the game.
    Remoteness,
}

/// A position, its options that are still open, and the scores of the others.
type Frame<P> = (P, Vec<P>, Vec<i64>);

pub struct Search<'a, P> {
    pub game: &'a mut dyn Game<Position = P>,
    pub budget: Budget,
    /// How outcomes were found, in words to follow "by".
    pub method: &'static str,
    is_prepared: bool,
    misere: bool,
    pub known: Memory<P>,
}

impl<'a, P: Key> Search<'a, P> {
    pub fn new(game: &'a mut dyn Game<Position = P>, misere: bool, budget: Budget) -> Self {
        Self {
            game,
            budget,
            method: "the game's own rule or table",
            is_prepared: false,
            misere,
            known: Default::default(),
        }
    }

    /// Sets up the game's own method from the position that is asked about, unless a short rule
    /// gives the outcomes of these.
    pub fn prepare(&mut self, at: &P, wanted: &[&P]) {
        let is_known = |it: &&P| self.game.outcome(it, &mut self.budget).is_some();
        if !self.is_prepared && !wanted.iter().all(is_known) {
            self.is_prepared = true;
            self.method = self.game.prepare(at, &mut self.budget).unwrap_or(self.method);
        }
    }

    pub fn outcome(&mut self, at: &P) -> Option<i64> {
        self.score(at, Score::Outcome).ok()
    }

    pub fn value(&mut self, at: &P) -> Result<Option<UBig>, Exit> {
        Ok(match self.game.value(at, &mut self.budget)? {
            None if self.game.outcome(at, &mut self.budget) == Some(LOSS) => Some(UBig::ZERO),
            None => self.score(at, Score::Value).ok().map(|value| value.unsigned_abs().into()),
            value => value,
        })
    }

    pub fn length(&mut self, at: &P) -> Option<u64> {
        let searched = |search: &mut Self| search.score(at, Score::Remoteness).ok();
        self.game.length(at).or_else(|| Some((SOONEST - searched(self)?.abs()).unsigned_abs()))
    }

    fn without_search(&mut self, at: &P, kind: Score) -> Option<i64> {
        let by_rule = (kind == Score::Outcome).then(|| self.game.outcome(at, &mut self.budget));
        by_rule.flatten().or_else(|| self.known[kind as usize].get(at).copied())
    }

    fn score(&mut self, start: &P, kind: Score) -> Result<i64, Spent> {
        let mut stack: Vec<Frame<P>> = Vec::new();
        let mut next = self.game.canonical(start.clone());
        loop {
            let mut score = self.without_search(&next, kind);
            if score.is_none() {
                if self.game.may_cycle(&next) {
                    return Err(Spent);
                }
                let options = self.game.options(&next, &mut self.budget)?;
                let waiting = stack.len() * options.len();
                let known: usize = self.known.iter().map(HashMap::len).sum();
                self.budget.afford(POSITION_BYTES * (known + waiting))?;
                self.method = "minimax";
                stack.push((next, options, Vec::new()));
            }
            next = loop {
                let Some((_, open, scores)) = stack.last_mut() else { return score.ok_or(Spent) };
                scores.extend(score);
                let is_won = kind == Score::Outcome && score == Some(LOSS);
                if let Some(option) = open.pop().filter(|_| !is_won) {
                    break self.game.canonical(option);
                }
                let (at, _, scores) = stack.pop().ok_or(Spent)?;
                let own = self.combined(&scores, kind);
                self.known[kind as usize].insert(at, own);
                score = Some(own);
            };
        }
    }

    fn combined(&self, scores: &[i64], kind: Score) -> i64 {
        let end = if self.misere { WIN } else { LOSS };
        match (kind, scores.iter().min()) {
            (Score::Outcome, least) => least.map_or(end, |least| -least),
            (Score::Remoteness, least) => {
                least.map_or(end * SOONEST, |least| least.signum() - least)
            }
            (Score::Value, None) => self.misere.into(),
            (Score::Value, _) => mex(scores.iter().map(|&value| value as usize)) as i64,
        }
    }
}
