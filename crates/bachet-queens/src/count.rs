//! Counts and classes: the choice of a method, and the work units.
//!
//! Classes come from Burnside's lemma. No reflection keeps a solution of two or more queens, so
//! only the half turn and the quarter turns need counts of their own. Those are the last units.

use std::convert::Infallible;

use bachet_core::exact::UBig;
use bachet_core::symmetry::classes::{self, Kind, Subgroup};
use bachet_core::symmetry::{Isometry, Symmetry};
use bachet_core::units::{self, Split, Tally};
use bachet_core::{Error, Halt, Job, Stop, past_limit};

use crate::join::{self, Join};
use crate::problem::Point;
use crate::search::{Line, Search};
use crate::turned::{self, Turned};
use crate::{Method, Queens};

/// The join pays once a free line has this many open cells on average. Stored shards depend on it.
const ROOM_FOR_JOIN: usize = 9;
/// `first-columns-1` takes columns until it has this many units.
const ENOUGH_UNITS: u64 = 4096;
/// A search whose estimate is above this is refused.
const MOST_NODES: f64 = 1e20;

/// A count of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counted {
    /// The solutions, or their classes.
    pub count: UBig,
    /// The solutions.
    pub solutions: UBig,
    /// If classes were counted: the solutions that a half turn keeps, and those that a quarter turn
    /// keeps. Each is 0 if the board lacks that symmetry.
    pub turned: [UBig; 2],
    /// If classes were counted, how many have each kind of symmetry.
    pub kinds: Option<Vec<Kind>>,
    /// The method.
    pub method: Method,
}

fn kinds(queens: &Queens, solutions: &UBig, [half, quarter]: &[UBig; 2]) -> Option<Vec<Kind>> {
    let frame = [queens.n.max(1), queens.n.max(1), 1];
    let isometries = queens.symmetries();
    let group: Vec<Symmetry> = isometries.iter().map(|&it| Symmetry::new(it, frame)).collect();
    let within = isometries.iter().position(|&it| it == queens.turn)?;
    let Ok(kinds) = classes::kinds::<Infallible>(&group, within, &mut |subgroup| {
        let Subgroup::Cyclic(place) = subgroup else { return Ok(Some(UBig::ZERO)) };
        Ok(Some(match isometries[place] {
            Isometry::IDENTITY => solutions.clone(),
            Isometry::HALF_TURN => half.clone(),
            turn if turn.then(turn) == Isometry::HALF_TURN => quarter.clone(),
            _ => UBig::ZERO,
        }))
    });
    kinds
}

/// Counts the solutions, or their classes under the board's symmetries.
pub fn count(queens: &Queens, distinct: bool, job: &Job) -> Result<Tally<Counted>, Error> {
    let group = if distinct { queens.symmetries() } else { vec![Isometry::IDENTITY] };
    let divisor = group.len() as u64;
    let finish = |method: Method| {
        move |sums: Vec<UBig>| {
            let [sum, solutions, half, quarter] =
                std::array::from_fn(|index| sums.get(index).cloned().unwrap_or_default());
            let turned = [half, quarter];
            let kinds = distinct.then(|| kinds(queens, &solutions, &turned)).flatten();
            Counted { count: sum / divisor, solutions, turned, kinds, method }
        }
    };
    if queens.plain_obstacle().is_some() {
        let none = Split { name: "none-1", units: 0, divisor };
        let tally = units::add_up(none, job, || (), |(), _| Ok(Vec::new()))?;
        return Ok(tally.map(finish(Method::Argument)));
    }
    if queens.is_symmetric() {
        return Ok(count_symmetric(queens, &group, job)?.map(finish(Method::ExhaustiveSearch)));
    }
    if queens.is_bare() && queens.n > join::WIDEST {
        past_limit!("counting {} queens is past the limit of {}", queens.n, join::WIDEST);
    }
    let search = Search::new(queens)?;
    let plan = Plan::new(&search);
    plan.foresee(&search, job)?;
    let turns = [(Isometry::HALF_TURN, 1u8), (Isometry::QUARTER_TURN, 2)];
    let turns: Vec<_> = turns.into_iter().filter(|turn| group.contains(&turn.0)).collect();
    let (name, parts, method) = match &plan {
        Plan::Join(join) => (join.name(), join.units(), Method::Join),
        Plan::Search(choices) => ("first-columns-1", units_of(choices), Method::ExhaustiveSearch),
    };
    let work =
        |(search, scratch): &mut (Search<'_>, join::Scratch), unit: u64| -> Result<_, Halt> {
            if let Some(index) = unit.checked_sub(parts).map(|index| index as usize) {
                let (turn, alike) = turns[index];
                let kept = UBig::from(search.count(turn, job)?);
                let mut sums = vec![UBig::ZERO; index + 3];
                // The sums are Burnside's total, the solutions, and what each turn keeps.
                sums[0] = &kept * alike;
                sums[index + 2] = kept;
                return Ok(sums);
            }
            let solutions = match &plan {
                Plan::Join(join) => join.count(unit, scratch, job)?,
                Plan::Search(choices) => count_unit(search, choices, unit, job)?,
            };
            Ok(vec![solutions.into(); 2])
        };
    let split = Split { name, units: parts + turns.len() as u64, divisor };
    let scratch = || (search.clone(), join::Scratch::default());
    Ok(units::add_up(split, job, scratch, work)?.map(finish(method)))
}

/// The sums of [`count`], for the solutions that a turn keeps. Every symmetry of the board takes
/// these to themselves, so Burnside's lemma holds among them.
fn count_symmetric(
    queens: &Queens,
    group: &[Isometry],
    job: &Job,
) -> Result<Tally<Vec<UBig>>, Error> {
    /// A board with more orbits than this to place would take centuries.
    const MOST_ORBITS: usize = 22;
    let is_quarter = queens.turn == Isometry::QUARTER_TURN;
    let search = Search::new(queens)?;
    if queens.reserved.is_empty()
        && queens.fixed.len() < 2
        && search.left > MOST_ORBITS * if is_quarter { 3 } else { 2 }
    {
        past_limit!(
            "counting {} queens with this symmetry is past the limit: it would take centuries",
            queens.n
        );
    }
    let has = |turn| u8::from(group.contains(&turn));
    // A turn that is counted, and how its count goes into each sum.
    let mut turns = vec![match is_quarter {
        true => (queens.turn, [1 + 3 * has(queens.turn), 1, has(queens.turn), has(queens.turn)]),
        false => (queens.turn, [1 + has(queens.turn), 1, has(queens.turn), 0]),
    }];
    if !is_quarter && group.contains(&Isometry::QUARTER_TURN) {
        turns.push((Isometry::QUARTER_TURN, [2, 0, 0, 1]));
    }
    let counters: Option<Vec<Turned>> =
        turns.iter().map(|turn| Turned::new(queens, turn.0)).collect();
    let (name, parts) =
        counters.as_ref().map_or(("whole-1", 1), |it| (turned::SPLIT, it[0].units()));
    let work = |(): &mut (), unit: u64| -> Result<_, Halt> {
        let place = (unit / parts) as usize;
        let (turn, shares) = turns[place];
        let kept = UBig::from(match &counters {
            Some(counters) => counters[place].count(unit % parts, job)?,
            None => search.clone().count(turn, job)?,
        });
        Ok(shares.into_iter().map(|share| &kept * share).collect())
    };
    let split = Split { name, units: parts * turns.len() as u64, divisor: group.len() as u64 };
    units::add_up(split, job, || (), work)
}

/// The solutions that a half turn keeps, and those that a quarter turn keeps, as in [`Counted`].
pub fn count_turned(queens: &Queens, job: &Job) -> Result<[UBig; 2], Halt> {
    let group = queens.symmetries();
    let mut kept = [UBig::ZERO; 2];
    for (kept, turn) in kept.iter_mut().zip([Isometry::HALF_TURN, Isometry::QUARTER_TURN]) {
        if group.contains(&turn) && queens.plain_obstacle().is_none() {
            *kept = Search::new(queens)?.count(turn, job)?.into();
        }
    }
    Ok(kept)
}

enum Plan {
    Join(Join),
    /// The open cells of the first free columns. A unit is a choice of one from each, the first
    /// column being the lowest digit of its number.
    Search(Vec<Vec<Point>>),
}

impl Plan {
    fn new(search: &Search<'_>) -> Self {
        let columns = search.free(0).iter().map(|&number| search.cells(Line { axis: 0, number }));
        if search.queens.n <= join::WIDEST
            && columns.clone().flatten().count() >= ROOM_FOR_JOIN * search.left.max(1)
        {
            return Self::Join(Join::new(search.queens));
        }
        let mut choices = Vec::new();
        for cells in columns {
            if units_of(&choices) >= ENOUGH_UNITS {
                break;
            }
            choices.push(cells.collect());
        }
        Self::Search(choices)
    }

    /// Gives an estimate before the start where even the first units would be long in coming.
    fn foresee(&self, search: &Search<'_>, job: &Job) -> Result<(), Error> {
        /// With no more queens to place than these, a count is soon over.
        const QUICK_JOIN: usize = 25;
        const QUICK_SEARCH: usize = 16;
        const SECONDS_A_JOINED_NODE: f64 = 2e-10;
        const SECONDS_A_SEARCHED_NODE: f64 = 1e-7;
        let (quick, seconds_a_node) = match self {
            Self::Join(_) => (QUICK_JOIN, SECONDS_A_JOINED_NODE),
            Self::Search(_) => (QUICK_SEARCH, SECONDS_A_SEARCHED_NODE),
        };
        if search.left <= quick || job.share().merged.is_some() {
            return Ok(());
        }
        let nodes = search.clone().estimate_nodes();
        if matches!(self, Self::Search(_)) && nodes > MOST_NODES {
            past_limit!(
                "with {} queens to place, this count is past the limit of an estimated 10^20 \
                 steps: fix more queens, or try `queens find`",
                search.left
            );
        }
        let shards = job.share().shard.map_or(1, |shard| shard.parts());
        job.foresee(nodes * seconds_a_node / job.threads() as f64 / shards as f64);
        Ok(())
    }
}

fn units_of(choices: &[Vec<Point>]) -> u64 {
    choices.iter().map(|cells| cells.len() as u64).product()
}

fn count_unit(
    search: &mut Search<'_>,
    choices: &[Vec<Point>],
    unit: u64,
    job: &Job,
) -> Result<u128, Stop> {
    let Some((cells, rest)) = choices.split_first() else {
        return search.count(Isometry::IDENTITY, job);
    };
    let cell = cells[(unit % cells.len() as u64) as usize];
    let unit = unit / cells.len() as u64;
    if !search.is_open(cell) {
        return Ok(0);
    }
    search.with_queen(cell, |search| count_unit(search, rest, unit, job))
}
