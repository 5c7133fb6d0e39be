//! Satisfiability: cardinality encodings, and CaDiCaL as a search that works in turns.
//!
//! Without the feature `sat` no [`Solver`] can be made, and the other searches work alone.

#[cfg_attr(not(feature = "sat"), path = "absent.rs")]
mod binding;
mod cardinality;
mod formula;
#[cfg(test)]
mod tests;

use bachet_core::{Job, Stop};

use self::binding::Cadical;
pub use self::binding::solve_traced;
pub use self::cardinality::Clauses;
pub use self::formula::Formula;
use crate::turns::{Meter, Turn, Work};

/// Whether this build has a solver.
pub const IS_BUILT: bool = cfg!(feature = "sat");
/// The method, as an answer names it.
pub const NAME: &str = "the SAT solver CaDiCaL";
/// The solver's memory can't be capped. It grows by about this much with each conflict.
pub const BYTES_PER_CONFLICT: u64 = 100;

const BYTES_PER_LITERAL: u64 = 64;
const MOST_LITERALS: u64 = 1 << 27;
/// What a conflict is reckoned at in a turn.
pub const WORK_PER_CONFLICT: Work = 10_000;
const MOST_CONFLICTS_A_TURN: u64 = 1 << 22;
const CLAUSES_PER_POLL: usize = 4096;

/// A variable's number from 1, or its negation.
pub type Literal = i32;

/// An incremental solver: it takes more [`Clauses`] between turns, and keeps what it has learnt.
pub struct Solver<'a> {
    cadical: Cadical<'a>,
    job: &'a Job,
    variables: Literal,
    literals: u64,
}

impl<'a> Solver<'a> {
    /// None if this build has no solver, or there is no room for about so many literals.
    pub fn new(literals: usize, job: &'a Job) -> Option<Self> {
        if literals as u64 > MOST_LITERALS.min(job.memory() / 2 / BYTES_PER_LITERAL) {
            return None;
        }
        Some(Self { cadical: Cadical::new(job)?, job, variables: 0, literals: 0 })
    }

    /// None if this build has no solver, or the formula has outgrown its room.
    pub fn of(formula: &Formula, job: &'a Job) -> Result<Option<Self>, Stop> {
        let solver = Self::new(0, job).filter(|_| !formula.is_too_large());
        let Some(mut solver) = solver else { return Ok(None) };
        solver.variables = formula.last_variable();
        solver.cadical.reserve(solver.variables);
        for (place, clause) in formula.clauses().enumerate() {
            if place % CLAUSES_PER_POLL == 0 {
                job.check()?;
            }
            solver.clause(clause.iter().copied());
        }
        Ok(Some(solver))
    }

    /// Goes on for up to so many conflicts.
    pub fn solve(&mut self, conflicts: u64) -> Result<Turn<()>, Stop> {
        Ok(match self.cadical.solve(conflicts.try_into().unwrap_or(i32::MAX)) {
            Some(true) => Turn::Found(()),
            Some(false) => Turn::Exhausted,
            None => self.job.check().map(|()| Turn::Paused)?,
        })
    }

    /// Goes on for about so much work. Once it may hold half the memory budget, it only pauses.
    pub fn turn(&mut self, work: Work, meter: &mut Meter<'_>) -> Result<Turn<()>, Stop> {
        let before = self.cadical.conflicts();
        let bytes = BYTES_PER_LITERAL * self.literals + BYTES_PER_CONFLICT * before;
        if bytes > self.job.memory() / 2 || self.literals > 2 * MOST_LITERALS {
            return Ok(Turn::Paused);
        }
        let turn = self.solve((work / WORK_PER_CONFLICT).clamp(1, MOST_CONFLICTS_A_TURN));
        let conflicts = self.cadical.conflicts() - before;
        meter.nodes += 1 + conflicts;
        meter.spend((conflicts * WORK_PER_CONFLICT + self.literals) as usize)?;
        turn
    }

    /// A variable's value in the model. Ask only between a find and the next clause.
    pub fn is_true(&self, variable: Literal) -> bool {
        self.cadical.is_true(variable)
    }
}

impl Clauses for Solver<'_> {
    fn variable(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.cadical.add(literals.into_iter().inspect(|_| self.literals += 1));
    }
}
