//! Winning moves as they are found. They may be far too many to list, and so come in runs.

use bachet_core::exact::UBig;
use bachet_core::{Error, Halt, past_limit};

use crate::Position;

const MOST_MOVES: usize = 1_000_000;
const MOST_LETTERS: usize = 1 << 25;

/// How much of the winning moves is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Want {
    /// Any one move.
    First,
    /// How many there are.
    Count,
    /// Each of them.
    All,
}

/// The moves found so far.
#[derive(Clone, Debug)]
pub struct Moves {
    pub(crate) want: Want,
    letters: usize,
    /// How many there are.
    pub count: UBig,
    /// The positions that they leave, as far as those were wanted.
    pub listed: Vec<Position>,
}

impl Moves {
    pub(crate) fn new(want: Want) -> Self {
        Self { want, letters: 0, count: UBig::ZERO, listed: Vec::new() }
    }

    pub(crate) fn is_enough(&self) -> bool {
        self.want == Want::First && !self.listed.is_empty()
    }

    pub(crate) fn add(&mut self, position: impl Fn() -> Position) -> Result<(), Error> {
        self.add_run(&UBig::ONE, |_| position())
    }

    /// Adds the moves that `find` finds in a part, each with the `whole` that it leaves.
    pub(crate) fn add_within(
        &mut self,
        find: impl FnOnce(&mut Self) -> Result<(), Halt>,
        whole: impl Fn(Position) -> Position,
    ) -> Result<(), Halt> {
        let mut own = Self::new(self.want);
        if !self.is_enough() {
            find(&mut own)?;
        }
        Ok(self.add_run(&own.count, |nth| whole(own.listed[nth].clone()))?)
    }

    /// Adds `count` moves, which `nth` numbers from 0.
    pub(crate) fn add_run(
        &mut self,
        count: &UBig,
        nth: impl Fn(usize) -> Position,
    ) -> Result<(), Error> {
        self.count += count;
        let too_many = || {
            past_limit!(
                "the list of winning moves is past the limit of {MOST_MOVES} moves or {} MiB: \
                 --count says how many there are, and `game solve` gives one",
                MOST_LETTERS >> 20
            )
        };
        match self.want {
            Want::First if self.listed.is_empty() && !count.is_zero() => self.listed.push(nth(0)),
            Want::First | Want::Count => {}
            Want::All if self.count > MOST_MOVES.into() => return too_many(),
            Want::All => {
                for position in (0..usize::try_from(count).unwrap_or(0)).map(nth) {
                    self.letters += position.to_string().len();
                    if self.letters > MOST_LETTERS {
                        return too_many();
                    }
                    self.listed.push(position);
                }
            }
        }
        Ok(())
    }
}
