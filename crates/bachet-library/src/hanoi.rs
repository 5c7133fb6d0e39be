//! The Tower of Hanoi, between any two positions.
//!
//! ```
//! use bachet::hanoi::{self, Puzzle, Rule};
//!
//! let (puzzle, run) = (Puzzle::new(3, Rule::Classic)?, bachet::Run::new());
//! let solution = hanoi::solve(puzzle, &"BBA".parse()?, &"AAB".parse()?, &run)?;
//! assert!(solution.is_shortest());
//! let moves: Vec<String> = solution.moves().map(|step| step.to_string()).collect();
//! assert_eq!(moves, ["AC", "BC", "BA", "CA", "CB"]);
//! # Ok::<(), bachet::Error>(())
//! ```

use std::convert::Infallible;

use bachet_core::exact::working_bytes;
use bachet_core::{Halt, Job};
pub use bachet_hanoi::{Census, Method, Move, Position, Puzzle, Rule, Shortest};
use bachet_hanoi::{MOST_COUNTED, Plan};

use crate::{Count, Error, Exact, Outcome, Run, Stop};

#[doc(hidden)]
pub mod workings {
    pub use bachet_hanoi::{
        MOST_DIGITS, Plan, Solution, Stage, Written, counting_bound, letter, tower_length,
    };
}

/// The best that is known between two positions.
#[derive(Clone, Debug)]
pub struct Solution(#[doc(hidden)] pub workings::Solution);

impl Solution {
    /// How the work ended, with the solution's length. Any position can reach any other.
    pub fn outcome(&self) -> Outcome<Count, Infallible, Count> {
        let bound = self.lower_bound();
        match (self.stop(), self.length()) {
            (Some(reason), best) => Outcome::Stopped { reason, best, bound },
            (None, Some(best)) if best > bound => Outcome::Found { best, bound },
            (None, _) => Outcome::Proved(bound),
        }
    }

    /// Where the solution and its lower bound come from.
    pub fn method(&self) -> Method {
        self.0.method
    }

    /// How many positions a search saw.
    pub fn nodes(&self) -> u64 {
        self.0.positions
    }

    /// How many moves it has. There is no solution only if a budget ended the work.
    pub fn length(&self) -> Option<Count> {
        self.0.outcome.best().map(|plan| Count(plan.length().clone()))
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> Count {
        Count(self.0.lower_bound().clone())
    }

    /// Whether a theorem or a search has proved it shortest.
    pub fn is_shortest(&self) -> bool {
        self.0.is_shortest()
    }

    /// The budget that ended the work, if one did.
    pub fn stop(&self) -> Option<Stop> {
        self.0.outcome.stop()
    }

    /// The moves, in memory that does not grow with their number.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.0.outcome.best().map(Plan::moves).into_iter().flatten()
    }

    /// The position after so many moves, found without making them.
    ///
    /// ```
    /// use bachet::hanoi::{self, Position, Puzzle, Rule};
    ///
    /// let (puzzle, run) = (Puzzle::new(3, Rule::Classic)?, bachet::Run::new());
    /// let solution = hanoi::solve(puzzle, &Position::tower(8, 0)?, &Position::tower(8, 2)?, &run)?;
    /// let position = solution.position_after(&100.into(), &run)?.proved().unwrap();
    /// assert_eq!(position.to_string(), "CCBAABBA");
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn position_after(&self, moves: &Count, run: &Run) -> Result<Exact<Position>, Error> {
        Exact::of(|| match self.0.outcome.best() {
            Some(plan) => plan.position_after(&moves.0, &Job::start(run)),
            None => Err(self.stop().expect("only a stop leaves no plan").into()),
        })
    }
}

/// Finds a solution, and proves it shortest if a theorem or a modest search can.
pub fn solve(puzzle: Puzzle, from: &Position, to: &Position, run: &Run) -> Result<Solution, Error> {
    bachet_hanoi::solve(puzzle, from, to, false, &Job::start(run)).map(Solution)
}

/// As [`solve`], but a search goes on for as long as the budgets allow.
pub fn prove(puzzle: Puzzle, from: &Position, to: &Position, run: &Run) -> Result<Solution, Error> {
    bachet_hanoi::solve(puzzle, from, to, true, &Job::start(run)).map(Solution)
}

/// Counts the shortest solutions.
///
/// ```
/// use bachet::hanoi::{self, Position, Puzzle, Rule};
///
/// let [from, to] = [Position::tower(4, 0)?, Position::tower(4, 3)?];
/// let shortest = hanoi::count(Puzzle::new(4, Rule::Classic)?, &from, &to, &bachet::Run::new())?;
/// assert_eq!(shortest.or_error()?.count, 22);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count(
    puzzle: Puzzle,
    from: &Position,
    to: &Position,
    run: &Run,
) -> Result<Exact<Shortest>, Error> {
    Exact::of(|| bachet_hanoi::count(puzzle, from, to, &Job::start(run)))
}

/// The moves that take a tower from the first peg to the last.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transfer {
    /// How many there are, or the remainder of that.
    pub length: Count,
    /// No transfer is shorter. It is given where the formula is not known to give the fewest.
    pub lower_bound: Option<Count>,
}

/// Counts those moves by formula. With a modulus it takes any number of discs.
///
/// ```
/// use bachet::hanoi::{self, Puzzle, Rule};
///
/// let puzzle = Puzzle::new(3, Rule::Classic)?;
/// let transfer = hanoi::transfer(puzzle, 64, None, &bachet::Run::new())?.or_error()?;
/// assert_eq!(transfer.length, u64::MAX);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn transfer(
    puzzle: Puzzle,
    discs: u64,
    modulus: Option<u64>,
    run: &Run,
) -> Result<Exact<Transfer>, Error> {
    // With more pegs the length is short.
    let doublings = if puzzle.pegs() == 3 { discs } else { 0 };
    by_formula(doublings, modulus, run, move || {
        let (length, is_proved) = bachet_hanoi::tower_length(puzzle, discs, modulus)?;
        let bound = || Count(bachet_hanoi::counting_bound(puzzle, discs).into());
        Ok(Transfer { length: Count(length), lower_bound: (!is_proved).then(bound) })
    })
}

/// Runs a `formula` that gives up to two bits for each of so many `pieces`, or else a remainder.
pub(crate) fn by_formula<T: Send + 'static>(
    pieces: u64,
    modulus: Option<u64>,
    run: &Run,
    formula: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<Exact<T>, Error> {
    let bits = if modulus.is_none() && pieces <= MOST_COUNTED { 2 * pieces as usize } else { 0 };
    let job = Job::start(run);
    Exact::of(|| job.in_bulk(working_bytes(bits), &(), |(), _| formula())?.map_err(Halt::from))
}

/// Moves the top disc of one peg to another, or says that the rules forbid it. Peg 0 is A.
///
/// ```
/// use bachet::hanoi::{self, Position, Puzzle, Rule};
///
/// let puzzle = Puzzle::new(3, Rule::Classic)?;
/// let mut position: Position = "AAA".parse()?;
/// hanoi::play(puzzle, &mut position, 0, 2)?;
/// assert_eq!(position.to_string(), "CAA");
/// assert!(hanoi::play(puzzle, &mut position, 0, 2).is_err());
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn play(puzzle: Puzzle, position: &mut Position, from: u8, to: u8) -> Result<Move, Error> {
    puzzle.play(position, from, to)
}

/// Counts the positions at each distance from a tower on the first peg.
///
/// ```
/// use bachet::hanoi::{self, Puzzle, Rule};
///
/// let census = hanoi::census(Puzzle::new(3, Rule::Classic)?, 2, &bachet::Run::new())?;
/// assert_eq!(census.counts, [1, 2, 2, 4]);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn census(puzzle: Puzzle, discs: u64, run: &Run) -> Result<Census, Error> {
    bachet_hanoi::census(puzzle, discs, &Job::start(run))
}
