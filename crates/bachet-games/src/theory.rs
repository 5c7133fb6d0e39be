//! What every named game can say of a position.

use std::fmt;

use bachet_core::exact::UBig;
use bachet_core::{Halt, Job};

use crate::{Method, Moves, Position, Want};

/// How a game ends for the player to move, if both play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// Every move loses: a P-position.
    Loss,
    /// Neither player can force a win.
    Draw,
    /// Some move wins: an N-position.
    Win,
}

impl Outcome {
    /// The same result, for the other player.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// What the last move earns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Play {
    /// The last to move wins.
    Normal,
    /// The last to move loses.
    Misere,
}

impl Play {
    /// The outcome for a player who has no move.
    #[doc(hidden)]
    pub fn at_the_end(self) -> Outcome {
        if self == Self::Normal { Outcome::Loss } else { Outcome::Win }
    }

    /// The Grundy value of a position that has no move.
    pub(crate) fn end_value(self) -> u16 {
        u16::from(self == Self::Misere)
    }
}

/// Who wins, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// For the player to move.
    pub outcome: Outcome,
    /// What a best move leaves. A loss has one only where the longest resistance is known, and a
    /// win by a general argument may have none.
    pub best_move: Option<Position>,
    /// The moves to the end, if the winner hurries and the loser delays. Only backward induction
    /// gives it.
    pub length: Option<u32>,
    /// How it was found.
    pub method: Method,
}

impl Solution {
    /// One whose length is not known.
    #[doc(hidden)]
    pub fn new(outcome: Outcome, best_move: Option<Position>, method: Method) -> Self {
        Self { outcome, best_move, length: None, method }
    }
}

/// Positions that moves leave, made as they are asked for.
pub type Options<'a> = Box<dyn Iterator<Item = Position> + 'a>;

/// A position with its rules. It prints as the text from which it is read.
pub trait Theory: fmt::Display {
    /// Adds the moves that leave a loss, until there are enough.
    fn find_wins(&self, play: Play, wins: &mut Moves, job: &Job) -> Result<Method, Halt>;

    /// The least number that is not the value of an option. In misère play an end has the value 1.
    fn grundy(&self, play: Play, job: &Job) -> Result<(UBig, Method), Halt>;

    /// What each move leaves. They may be far too many to go through.
    fn options(&self) -> Options<'_>;

    /// A modest move, unless the game is over.
    fn any_move(&self) -> Option<Position> {
        self.options().next()
    }

    /// Adds the moves that leave this Grundy value in normal play, until there are enough.
    fn find_moves_to(&self, value: &UBig, moves: &mut Moves, job: &Job) -> Result<(), Halt> {
        if value.is_zero() {
            return self.find_wins(Play::Normal, moves, job).map(drop);
        }
        for next in self.options() {
            job.check()?;
            if moves.is_enough() {
                break;
            } else if next.grundy(Play::Normal, job)?.0 == *value {
                moves.add(|| next.clone())?;
            }
        }
        Ok(())
    }

    /// A text that it shares only with positions of its game that play alike.
    fn key(&self) -> String {
        self.to_string()
    }

    /// Whether one move leaves `next`.
    fn leads_to(&self, next: &Position) -> bool;

    /// The numbers by which a list of moves is sorted.
    fn order(&self) -> Vec<UBig> {
        Vec::new()
    }

    /// The outcome and a best move.
    fn solve(&self, play: Play, job: &Job) -> Result<Solution, Halt> {
        solve_by_first_win(self, play, job)
    }

    /// The winning moves.
    fn wins(&self, play: Play, want: Want, job: &Job) -> Result<(Moves, Method), Halt> {
        let mut wins = Moves::new(want);
        let method = self.find_wins(play, &mut wins, job)?;
        wins.listed.sort_by_cached_key(|position| position.order());
        Ok((wins, method))
    }
}

/// Solves a game that has no draws.
pub(crate) fn solve_by_first_win(
    position: &(impl Theory + ?Sized),
    play: Play,
    job: &Job,
) -> Result<Solution, Halt> {
    let (mut wins, method) = position.wins(play, Want::First, job)?;
    let next = wins.listed.pop();
    let outcome = match next {
        Some(_) => Outcome::Win,
        None if position.any_move().is_some() => Outcome::Loss,
        None => play.at_the_end(),
    };
    Ok(Solution::new(outcome, next, method))
}
