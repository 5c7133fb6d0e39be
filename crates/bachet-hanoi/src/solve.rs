//! Picks the method for two positions, and says how much it proves.

use std::convert::Infallible;
use std::fmt;

use bachet_core::exact::UBig;
use bachet_core::modular::Ring;
use bachet_core::{Count, Error, Halt, Job, Outcome, Stop, past_limit};

use crate::packing::Packing;
use crate::search::{self, Search};
use crate::{Plan, Position, Puzzle, Rule, require_countable, stewart, three};

/// Unless a proof is asked for, a search is finished only with at most so many classes of
/// positions.
const USUAL_CLASSES: f64 = 1.1e9;
/// The same between towers, where it would only confirm a formula.
const USUAL_TOWER_CLASSES: f64 = 7e7;
/// Otherwise it sees about this many positions, for a lower bound or a short solution.
const BRIEF_SEARCH: u64 = 1_000_000;
const BRIEF_TOWER_SEARCH: u64 = 100_000;
/// A search of more classes may take hours.
const LONG_SEARCH_CLASSES: f64 = 1e11;
/// The most positions where nothing but a search gives a solution.
const MOST_POSITIONS: f64 = 1.1e12;

/// Where a solution and its lower bound come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The largest misplaced disc forces the rest, on three pegs.
    Recursion,
    /// Frame and Stewart's transfer, which Bousch proved shortest for four pegs.
    Bousch,
    /// The same with more pegs, and the bound from counting each disc's moves.
    Counting,
    /// The same, with the bound from a search of the first half.
    HalfSearch,
    /// A search from both ends.
    Search,
    /// Gathering and spreading a tower, with whatever bound there is.
    Construction,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Recursion => "recursion on the largest disc",
            Self::Bousch => "Frame-Stewart, proved by Bousch",
            Self::Counting => "Frame-Stewart, with a bound by counting",
            Self::HalfSearch => "Frame-Stewart, with a bound by search",
            Self::Search => "search from both ends",
            Self::Construction => "gathering and spreading a tower",
        })
    }
}

/// The best that is known between two positions.
#[derive(Clone, Debug)]
pub struct Solution {
    /// Any position can reach any other, so only a stop leaves no plan.
    pub outcome: Outcome<Plan, Infallible, UBig>,
    /// How it was found.
    pub method: Method,
    /// On three classic pegs, the length if the largest misplaced disc takes its other way.
    pub other_way: Option<UBig>,
    /// How many positions a search saw.
    pub positions: u64,
}

impl Solution {
    /// No solution is shorter.
    pub fn lower_bound(&self) -> &UBig {
        let length = || self.outcome.best().map(Plan::length);
        self.outcome.bound().or_else(length).expect("it is open or proved")
    }

    /// Whether the plan is known to be shortest.
    pub fn is_shortest(&self) -> bool {
        self.outcome.best().is_some_and(|plan| plan.length() == self.lower_bound())
    }
}

/// The moves for a tower from the first peg to the last, by formula, and whether that is known to
/// be the fewest. They are reduced by the modulus, if there is one.
pub fn tower_length(
    puzzle: Puzzle,
    discs: u64,
    modulus: Option<u64>,
) -> Result<(UBig, bool), Error> {
    let Puzzle { pegs, rule } = puzzle;
    let ring = Ring::new(modulus)?;
    if pegs > 3 && rule != Rule::Classic {
        return Err(too_many_to_search(puzzle, discs));
    }
    require_countable(discs, "discs", modulus)?;
    Ok(match rule {
        Rule::Classic => {
            let is_proved = pegs <= 4 || discs <= u64::from(pegs) * u64::from(pegs - 1) / 2;
            (stewart::length(discs, pegs, ring), is_proved)
        }
        _ => (three::far_length(discs, rule, ring), true),
    })
}

/// A lower bound for a tower. Before the largest disc moves, each other one moves twice, unless it
/// is the bottom disc of one of p − 2 pegs. The same holds after.
pub fn counting_bound(puzzle: Puzzle, discs: u64) -> u128 {
    let Some(smaller) = u128::from(discs).checked_sub(1) else { return 0 };
    2 * (2 * smaller - smaller.min(u128::from(puzzle.pegs) - 2)) + 1
}

fn too_many_to_search(Puzzle { pegs, rule }: Puzzle, discs: u64) -> Error {
    Error::past_limit(format!(
        "{discs} discs are past the limit of {} for the {rule} rule on {pegs} pegs, \
         which only a search can solve",
        most_searched(pegs)
    ))
}

fn most_searched(pegs: u8) -> usize {
    MOST_POSITIONS.log(pegs.into()) as usize
}

/// Solves the puzzle. With `prove`, a search goes on for as long as the budgets allow.
pub fn solve(
    puzzle: Puzzle,
    from: &Position,
    to: &Position,
    prove: bool,
    job: &Job,
) -> Result<Solution, Error> {
    puzzle.require_ends(from, to)?;
    let discs = moving_discs(from, to);
    let mut task = Task {
        puzzle,
        ends: [from, to],
        discs,
        prove,
        job,
        plan: None,
        bound: UBig::ZERO,
        method: Method::Search,
        other_way: None,
        positions: 0,
    };
    let most = Packing::most_discs(puzzle);
    let ended = match (puzzle.pegs, puzzle.rule) {
        _ if discs == 0 => {
            task.settle(Plan::of_moves(puzzle, from, Vec::new()));
            Ok(())
        }
        (3, _) => task.on_three(),
        (_, Rule::Classic) => task
            .construct()
            .and_then(|()| if discs > most || task.is_settled() { Ok(()) } else { task.search() }),
        (pegs, _) if discs > most_searched(pegs) => {
            return Err(too_many_to_search(puzzle, discs as u64));
        }
        _ => task.search(),
    };
    let Task { plan, bound, method, other_way, positions, .. } = task;
    let outcome = match (ended, plan) {
        (Err(reason), best) => Outcome::Stopped { reason, best, bound },
        (Ok(()), Some(best)) if *best.length() == bound => Outcome::Proved(best),
        (Ok(()), Some(best)) if !prove => Outcome::Found { best, bound },
        (Ok(()), _) => past_limit!(
            "{discs} discs are past the limit of {most} for --prove on {} pegs",
            puzzle.pegs
        ),
    };
    Ok(Solution { outcome, method, other_way, positions })
}

/// The shortest solutions between two positions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortest {
    /// The moves of each.
    pub length: Count,
    /// How many there are.
    pub count: Count,
}

/// Counts the shortest solutions: by a search, unless there are three classic pegs.
pub fn count(puzzle: Puzzle, from: &Position, to: &Position, job: &Job) -> Result<Shortest, Halt> {
    puzzle.require_ends(from, to)?;
    let discs = moving_discs(from, to);
    if discs == 0 || (puzzle.pegs, puzzle.rule) == (3, Rule::Classic) {
        let solution = solve(puzzle, from, to, false, job)?;
        if let Some(reason) = solution.outcome.stop() {
            return Err(reason.into());
        }
        // Each way of the largest disc forces all the other moves.
        let length = solution.lower_bound().clone();
        let ways = 1 + u64::from(solution.other_way.as_ref() == Some(&length));
        return Ok(Shortest { length: Count(length), count: ways.into() });
    }
    let most = most_searched(puzzle.pegs).min(Packing::most_discs(puzzle));
    if discs > most {
        let pegs = puzzle.pegs;
        past_limit!("{discs} discs are past the limit of {most} for --count on {pegs} pegs");
    }
    let (length, count) = search::count(puzzle, [&from.0[..discs], &to.0[..discs]], job)?;
    Ok(Shortest { length: length.into(), count: Count(count) })
}

/// Larger discs are in place, and moving them would only add to any solution.
fn moving_discs(from: &Position, to: &Position) -> usize {
    let largest = from.0.iter().zip(&to.0).rposition(|(here, there)| here != there);
    largest.map_or(0, |largest| largest + 1)
}

/// Two positions, and what is known of them so far.
struct Task<'a> {
    puzzle: Puzzle,
    ends: [&'a Position; 2],
    /// The discs up to the largest that is misplaced.
    discs: usize,
    prove: bool,
    job: &'a Job,
    plan: Option<Plan>,
    bound: UBig,
    method: Method,
    other_way: Option<UBig>,
    positions: u64,
}

impl<'a> Task<'a> {
    fn moving(&self) -> [&'a [u8]; 2] {
        self.ends.map(|end| &end.0[..self.discs])
    }

    fn is_transfer(&self) -> bool {
        self.moving().iter().all(|pegs| pegs.iter().all(|&peg| peg == pegs[0]))
    }

    fn is_settled(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| *plan.length() == self.bound)
    }

    fn bound_by(&mut self, bound: UBig, method: Method) {
        self.bound = bound;
        self.method = method;
    }

    /// Takes a plan that recursion on the largest disc shows to be shortest.
    fn settle(&mut self, plan: Plan) {
        self.bound_by(plan.length().clone(), Method::Recursion);
        self.plan = Some(plan);
    }

    /// With `twice`, the largest disc goes by way of a third peg.
    fn build(&self, twice: bool) -> Result<Plan, Stop> {
        match self.is_transfer() {
            true => {
                Plan::transfer(self.puzzle, self.ends[0], self.discs, self.ends[1].0[0], self.job)
            }
            false => Plan::build(self.puzzle, self.ends, self.discs - 1, twice, self.job),
        }
    }

    fn on_three(&mut self) -> Result<(), Stop> {
        let mut plans = vec![self.build(false)?];
        if self.puzzle.rule == Rule::Classic && !self.is_transfer() {
            plans.push(self.build(true)?);
            plans.sort_by(|a, b| a.length().cmp(b.length()));
            self.other_way = Some(plans[1].length().clone());
        }
        self.settle(plans.swap_remove(0));
        Ok(())
    }

    fn construct(&mut self) -> Result<(), Stop> {
        let [from, to] = self.moving();
        let plan = self.build(false)?;
        let misplaced = from.iter().zip(to).filter(|(here, there)| here != there).count();
        match (self.is_transfer(), self.puzzle.pegs) {
            (false, _) => self.bound_by(misplaced.into(), Method::Construction),
            (true, 4) => self.bound_by(plan.length().clone(), Method::Bousch),
            (true, _) => {
                let bound = counting_bound(self.puzzle, self.discs as u64);
                self.bound_by(bound.into(), Method::Counting);
            }
        }
        self.plan = Some(plan);
        Ok(())
    }

    fn search(&mut self) -> Result<(), Stop> {
        let [from, to] = self.moving();
        let Self { puzzle, job, .. } = *self;
        let is_transfer = self.method == Method::Counting;
        let (packing, usual_classes, brief) = match is_transfer {
            true => (Packing::new(puzzle, &[&from[1..]]), USUAL_TOWER_CLASSES, BRIEF_TOWER_SEARCH),
            false => (Packing::new(puzzle, &[from, to]), USUAL_CLASSES, BRIEF_SEARCH),
        };
        let classes = packing.classes();
        let goes_to_the_end = classes <= usual_classes || self.prove || self.plan.is_none();
        if goes_to_the_end && classes > LONG_SEARCH_CLASSES {
            job.warn_of_long_search();
        }
        let enough = self.plan.as_ref().and_then(|plan| plan.length().try_into().ok());
        let enough = enough.unwrap_or(u64::MAX);
        let effort = if goes_to_the_end { u64::MAX } else { brief };
        let mut search = Search { puzzle, job, enough, effort, lower_bound: 0, positions: 0 };
        let found = match is_transfer.then(|| search.bound_tower(self.discs)) {
            None | Some(Ok(true)) => search.between(from, to),
            Some(ended) => ended.map(|_| None),
        };
        self.positions = search.positions;
        if self.bound < search.lower_bound.into() {
            let method = if is_transfer { Method::HalfSearch } else { self.method };
            self.bound_by(search.lower_bound.into(), method);
        }
        if let Some(stages) = found? {
            self.plan = Some(Plan::of_moves(puzzle, self.ends[0], stages));
            self.method = Method::Search;
        } else if !is_transfer && self.is_settled() {
            self.method = Method::Search;
        }
        Ok(())
    }
}
