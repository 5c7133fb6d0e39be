//! Thirty-one: four cards each of 1 to 6, and whoever must pass 31 has no move.
//!
//! Only how many of each card are gone matters, so the general engine settles it at once.

use std::fmt;
use std::str::FromStr;

use bachet_core::exact::UBig;
use bachet_core::{Error, Halt, Job, excerpt, refuse};

use crate::engine::{Analysis, Game, analyse};
use crate::numbers::{at_most, joined, list};
use crate::theory::Options;
use crate::{Method, Moves, Play, Position, Solution, Theory};

const GOAL: usize = 31;
const COPIES: u8 = 4;

/// How many of each card have been played.
type Used = [u8; 6];

fn total(used: &Used) -> usize {
    (1..).zip(used).map(|(card, &copies)| card * usize::from(copies)).sum()
}

struct Table;

impl Game for Table {
    type Position = Used;

    fn moves(&self, used: &Used) -> impl IntoIterator<Item = Used> {
        let fits = |&card: &usize| used[card] < COPIES && total(used) + card < GOAL;
        (0..6).filter(fits).map(|card| std::array::from_fn(|at| used[at] + u8::from(at == card)))
    }
}

/// The cards played, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hand(Vec<usize>);

impl FromStr for Hand {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut hand = Self(Vec::new());
        for card in if text.eq_ignore_ascii_case("none") { Vec::new() } else { list(text)? } {
            let Some(card @ 1..) = at_most(&card, 6) else {
                refuse!(
                    "there is no card {}: give the cards played, each from 1 to 6, or none",
                    excerpt(&card.to_string())
                );
            };
            hand.0.push(card);
            if hand.used()[card - 1] > COPIES {
                refuse!("the card {card} is played five times, and there are only four");
            }
            if hand.total() > GOAL {
                refuse!("the cards {hand} come to {}, which passes {GOAL}", hand.total());
            }
        }
        Ok(hand)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { f.write_str("none") } else { f.write_str(&joined(&self.0)) }
    }
}

impl Hand {
    /// How many of each card, from 1 to 6, have been played.
    fn used(&self) -> Used {
        std::array::from_fn(|at| self.0.iter().filter(|&&card| card == at + 1).count() as u8)
    }

    /// Their sum.
    pub fn total(&self) -> usize {
        self.0.iter().sum()
    }

    /// The card played last.
    pub fn last(&self) -> Option<usize> {
        self.0.last().copied()
    }

    /// The hands that one more card makes.
    pub fn followers(&self) -> Vec<Self> {
        Table.moves(&self.used()).into_iter().map(|used| self.grown_to(&used)).collect()
    }

    fn grown_to(&self, used: &Used) -> Self {
        Self([&self.0[..], &[total(used) - self.total()]].concat())
    }

    fn analysis(&self, play: Play, job: &Job) -> Result<Analysis<Used>, Halt> {
        analyse(&Table, self.used(), play, job)
    }
}

impl Theory for Hand {
    fn find_wins(&self, play: Play, wins: &mut Moves, job: &Job) -> Result<Method, Halt> {
        for used in self.analysis(play, job)?.winning_moves(&self.used()) {
            wins.add(|| Position::Hand(self.grown_to(used)))?;
        }
        Ok(Method::BackwardInduction)
    }

    fn grundy(&self, play: Play, job: &Job) -> Result<(UBig, Method), Halt> {
        let value = self.analysis(play, job)?.start().grundy.expect("the total only grows");
        Ok((value.into(), Method::BackwardInduction))
    }

    fn options(&self) -> Options<'_> {
        Box::new(self.followers().into_iter().map(Position::Hand))
    }

    fn key(&self) -> String {
        joined(self.used())
    }

    fn leads_to(&self, next: &Position) -> bool {
        matches!(next, Position::Hand(next) if self.followers().contains(next))
    }

    fn solve(&self, play: Play, job: &Job) -> Result<Solution, Halt> {
        let analysis = self.analysis(play, job)?;
        let next = analysis.best_move(&self.used()).map(|used| Position::Hand(self.grown_to(used)));
        Ok(analysis.start().solution(next))
    }
}
