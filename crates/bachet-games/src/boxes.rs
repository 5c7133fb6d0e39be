//! Empty and Divide: empty one box, and share the other between the two, leaving neither empty.
//!
//! Idea: a move depends on one box alone, so a position loses just when both boxes are *barren*:
//! neither can be divided into a loss. In normal play the barren sizes are the odd ones. In misère
//! play they are 1 and those of the form 3k + 2, and the end 1,1 is a win.
//!
//! The Grundy value is the place of the lowest 0 bit of (m − 1) or (n − 1).

use std::fmt;
use std::str::FromStr;

use bachet_core::exact::UBig;
use bachet_core::{Error, Halt, Job, past_limit, refuse};

use crate::numbers::{at_most, from_to, pair};
use crate::{Method, Moves, Outcome, Play, Position, Theory, theory};

const MOST_TABULATED: usize = 200_000;

/// The coins in the two boxes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Boxes(pub [UBig; 2]);

impl FromStr for Boxes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let boxes = pair(text)?;
        if boxes.contains(&UBig::ZERO) {
            refuse!("a box holds 0 coins, and in empty-divide neither box is ever empty");
        }
        Ok(Self(boxes))
    }
}

impl fmt::Display for Boxes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0[0], self.0[1])
    }
}

fn divided(coins: &UBig, smaller: usize) -> Position {
    Position::Boxes(Boxes([smaller.into(), coins - smaller]))
}

/// The values of the ways to divide one box. They run up to about a twentieth of its size, with
/// few gaps, so the set is kept by what it lacks.
struct Options {
    /// The values below 64, as bits.
    low: u64,
    /// The values from 64 up to `end` that are absent, in order.
    gaps: Box<[u32]>,
    /// No value is this large. It is at least 64.
    end: u32,
}

impl Options {
    fn new(is_present: &[bool]) -> Self {
        let has = |value: u32| is_present.get(value as usize) == Some(&true);
        let low = (0..u64::BITS).filter(|&value| has(value)).map(|value| 1 << value).sum();
        let end = (is_present.len() as u32).max(u64::BITS);
        Self { low, gaps: (u64::BITS..end).filter(|&value| !has(value)).collect(), end }
    }

    /// The value of the two boxes together: the least that neither has, or 1 at the end.
    fn value_with(&self, other: &Self) -> u32 {
        match self.low | other.low {
            0 if self.end.max(other.end) == u64::BITS => 1,
            u64::MAX => {
                let [short, long] =
                    if self.end < other.end { [self, other] } else { [other, self] };
                let is_shared = |gap: &u32| *gap >= short.end || short.gaps.contains(gap);
                long.gaps.iter().copied().find(is_shared).unwrap_or(long.end)
            }
            low => low.trailing_ones(),
        }
    }
}

/// Builds each size's options from the smaller sizes, in quadratic time.
fn misere_value(sizes: [usize; 2], job: &Job) -> Result<u32, Halt> {
    let largest = sizes[0].max(sizes[1]);
    let mut options: Vec<Options> = Vec::with_capacity(largest + 1);
    for size in 0..=largest {
        job.check()?;
        job.progress("sizes", size as u64, Some(largest as u64));
        let mut is_present = Vec::new();
        for part in 1..=size / 2 {
            let value = options[part].value_with(&options[size - part]) as usize;
            if value >= is_present.len() {
                is_present.resize(value + 1, false);
            }
            is_present[value] = true;
        }
        options.push(Options::new(&is_present));
    }
    Ok(options[sizes[0]].value_with(&options[sizes[1]]))
}

impl Theory for Boxes {
    fn find_wins(&self, play: Play, wins: &mut Moves, _: &Job) -> Result<Method, Halt> {
        let [one, other] = &self.0;
        for coins in [one, other].into_iter().take(if one == other { 1 } else { 2 }) {
            match (play, coins % 2u8, coins % 3u8) {
                (Play::Normal, 0, _) => {
                    wins.add_run(&((coins + 2u8) / 4u8), |nth| divided(coins, 1 + 2 * nth))?
                }
                (Play::Misere, _, 0) => wins.add(|| divided(coins, 1))?,
                (Play::Misere, _, 1) => {
                    wins.add_run(&((coins + 2u8) / 6u8), |nth| divided(coins, 2 + 3 * nth))?
                }
                _ => {}
            }
        }
        Ok(Method::Remainders)
    }

    fn grundy(&self, play: Play, job: &Job) -> Result<(UBig, Method), Halt> {
        let [one, other] = &self.0;
        if play == Play::Normal {
            let place = ((one - 1u8) | (other - 1u8)).trailing_ones().unwrap_or(0);
            return Ok((place.into(), Method::Formula));
        }
        if self.solve(play, job)?.outcome == Outcome::Loss {
            return Ok((UBig::ZERO, Method::Remainders));
        }
        let [Some(one), Some(other)] = [one, other].map(|coins| at_most(coins, MOST_TABULATED))
        else {
            past_limit!(
                "a box is past the limit of {MOST_TABULATED} coins for a misère Grundy value: \
                 `game solve` takes any size"
            );
        };
        Ok((misere_value([one, other], job)?.into(), Method::Table))
    }

    fn options(&self) -> theory::Options<'_> {
        let [one, other] = &self.0;
        let boxes =
            [one.max(other), one.min(other)].into_iter().take(if one == other { 1 } else { 2 });
        Box::new(boxes.flat_map(|coins| {
            let parts = move |smaller: UBig| Self([smaller.clone(), coins - smaller]);
            from_to(UBig::ONE, coins / 2u8).map(parts).map(Position::Boxes)
        }))
    }

    fn leads_to(&self, next: &Position) -> bool {
        matches!(next, Position::Boxes(Self([one, other])) if self.0.contains(&(one + other)))
    }

    fn order(&self) -> Vec<UBig> {
        self.0.to_vec()
    }
}
