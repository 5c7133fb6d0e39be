//! Games in which the two players have different moves, and subtraction games of that kind.
//!
//! Idea: a player wins a heap just when an amount of theirs leaves the other a loss. So the two
//! outcomes of a heap depend on a window of earlier ones, and are periodic once a window repeats.
//! Paper: Fraenkel and Kotzig, International Journal of Game Theory 16 (1987).

use std::fmt;
use std::str::FromStr;

use bachet_core::exact::UBig;
use bachet_core::{Error, Halt, Job, excerpt, refuse};

use crate::heaps::{Amounts, Sequence, period};
use crate::kept::Kept;
use crate::numbers::at_most;
use crate::theory::Options;
use crate::{Method, Moves, Outcome, Play, Position, Theory};

const BATCH: usize = 1 << 10;

/// One of the two, where their moves differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Player {
    /// The one to move, unless the other is named.
    #[default]
    Left,
    /// The other.
    Right,
}

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The other one.
    #[must_use]
    pub fn opponent(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(match &*text.trim().to_lowercase() {
            "left" | "l" => Self::Left,
            "right" | "r" => Self::Right,
            _ => refuse!("there is no player `{}`: use left or right", excerpt(text)),
        })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Left { "Left" } else { "Right" })
    }
}

pub(crate) fn no_grundy_value<T>() -> Result<T, Halt> {
    refuse!("the players have different moves, so there is no Grundy value: use `game solve`")
}

/// What Left may take, and what Right may.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Takes(pub(crate) [Amounts; 2]);

impl fmt::Display for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "take:{}/{}", self.0[0], self.0[1])
    }
}

/// Who wins the single heaps.
pub struct Pattern {
    /// For the heaps to the end of the first period: whether Left wins if Left begins, and the same
    /// for Right.
    pub wins: Vec<[bool; 2]>,
    /// The least period.
    pub period: usize,
}

impl Takes {
    /// Lends `work` the outcomes, as far as this heap or else until their period is proved.
    fn with_outcomes<T>(
        &self,
        last: Option<&UBig>,
        play: Play,
        job: &Job,
        work: impl FnOnce(&Sequence) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let last = last.and_then(|heap| at_most(heap, usize::MAX));
        let serves = |it: &Outcomes| it.rules == *self && it.play == play;
        Outcomes::lend(
            serves,
            || Ok(Outcomes::new(self, play)),
            job,
            |outcomes| {
                while !outcomes.sequence.reaches(last) {
                    job.check()?;
                    job.afford(outcomes.bytes())?;
                    outcomes.extend();
                }
                work(&outcomes.sequence)
            },
        )
    }

    /// Proves how the outcomes repeat.
    pub fn pattern(&self, play: Play, job: &Job) -> Result<Pattern, Halt> {
        self.with_outcomes(None, play, job, |sequence| {
            let cycle = sequence.period.expect("only a period ends the work");
            let values = sequence.values[..cycle.start + cycle.length].iter();
            let wins = values.map(|&value| Player::BOTH.map(|player| wins(value, player)));
            Ok(Pattern { wins: wins.collect(), period: cycle.length })
        })
    }
}

fn wins(value: u16, player: Player) -> bool {
    value >> player as u16 & 1 == 1
}

/// A heap's value has a bit for each player who wins it by beginning.
struct Outcomes {
    rules: Takes,
    play: Play,
    sequence: Sequence,
    /// For each player and run of amounts: how many of its options are losses for the other.
    losses: [Vec<usize>; 2],
    next_look: usize,
}

impl Kept for Outcomes {
    fn bytes(&self) -> usize {
        4 * self.sequence.values.len()
    }
}

impl Outcomes {
    fn new(rules: &Takes, play: Play) -> Self {
        let losses = rules.0.each_ref().map(|amounts| vec![0; amounts.runs().len()]);
        Self { rules: rules.clone(), play, sequence: Sequence::default(), losses, next_look: 0 }
    }

    fn extend(&mut self) {
        for _ in 0..BATCH {
            let [left, right] = Player::BOTH.map(|player| u16::from(self.wins_next(player)));
            self.sequence.values.push(left | right << 1);
        }
        let values = &self.sequence.values;
        if values.len() >= self.next_look {
            let reach = self.rules.0[0].most_taken().max(self.rules.0[1].most_taken());
            self.sequence.period = period::by_window(values, reach);
            self.next_look = values.len() + values.len() / 8;
        }
    }

    fn wins_next(&mut self, player: Player) -> bool {
        let values = &self.sequence.values;
        let amounts = &self.rules.0[player as usize];
        let losses = &mut self.losses[player as usize];
        let loss_after = |taken: usize| {
            let left = values.len().checked_sub(taken);
            usize::from(left.is_some_and(|left| !wins(values[left], player.opponent())))
        };
        for (losses, run) in losses.iter_mut().zip(amounts.runs()) {
            *losses = *losses + loss_after(*run.start()) - loss_after(run.end() + 1);
        }
        match values.len() < amounts.least_taken() {
            true => self.play.at_the_end() == Outcome::Win,
            false => losses.iter().any(|&losses| losses > 0),
        }
    }
}

/// One heap, and who is to take from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Heap {
    pub rules: Takes,
    pub size: UBig,
    pub player: Player,
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.size.fmt(f)
    }
}

impl Heap {
    fn amounts(&self) -> impl Iterator<Item = usize> {
        let most = at_most(&self.size, usize::MAX).unwrap_or(usize::MAX);
        self.rules.0[self.player as usize].iter().take_while(move |&taken| taken <= most)
    }

    fn after(&self, taken: usize) -> Position {
        let player = self.player.opponent();
        Position::Heap(Self { rules: self.rules.clone(), size: &self.size - taken, player })
    }
}

impl Theory for Heap {
    fn find_wins(&self, play: Play, found: &mut Moves, job: &Job) -> Result<Method, Halt> {
        self.rules.with_outcomes(Some(&self.size), play, job, |sequence| {
            let is_win = wins(sequence.value_of(&self.size), self.player);
            for taken in self.amounts().take_while(|_| is_win) {
                if !wins(sequence.value_of(&(&self.size - taken)), self.player.opponent()) {
                    found.add(|| self.after(taken))?;
                }
                if found.is_enough() {
                    break;
                }
            }
            Ok(if sequence.period.is_some() { Method::Period } else { Method::Table })
        })
    }

    fn grundy(&self, _: Play, _: &Job) -> Result<(UBig, Method), Halt> {
        no_grundy_value()
    }

    fn options(&self) -> Options<'_> {
        Box::new(self.amounts().map(|taken| self.after(taken)))
    }

    fn leads_to(&self, next: &Position) -> bool {
        matches!(next, Position::Heap(next) if next.size < self.size
            && self.rules.0[self.player as usize].contains(&(&self.size - &next.size)))
    }

    fn order(&self) -> Vec<UBig> {
        vec![self.size.clone()]
    }
}
