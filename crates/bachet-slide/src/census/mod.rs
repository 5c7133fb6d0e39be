//! How many positions lie at each distance from the goal.
//!
//! A tray of up to sixteen cells is swept whole, a bit for each position, if the census reaches a
//! fair part of them. Otherwise the general engine searches outward from the goal. On a large tray
//! its states would be too wide, and only the cells that have changed are kept.

pub(crate) mod levels;
mod shift;
mod sweep;
mod swept;
pub(crate) mod whole;

use bachet_core::{Error, Job, Stop, past_limit, refuse};
use bachet_search::states::{self, Levels};

use crate::arrangements::Arrangements;
use crate::blocks::Blocks;
use crate::{Position, Puzzle};

/// The most positions in a census with no depth, unless they can be swept.
const MOST_POSITIONS: u64 = 250_000_000;
/// A sweep is the quicker if the census has a position for every so many of its bytes.
const SWEPT_BYTES_A_POSITION: u64 = 8;
/// Fewer positions than this are listed sooner than a sweep is set up.
const FEWEST_SWEPT: u64 = 20_000;
const MOST_PACKED_CELLS: usize = 100;
/// No positions of a larger tray are named.
const MOST_NAMED_CELLS: usize = 10_000;
/// On a tray without bars, more cells have more positions than a word can count.
const MOST_COUNTED_CELLS: usize = 21;

/// The positions at each distance from the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The exact counts at distance 0, 1, 2… None of them is 0.
    pub counts: Vec<u64>,
    /// Up to five of the positions at the last distance, on a tray of up to 10,000 cells.
    pub farthest: Vec<Position>,
    /// Whether no position lies farther.
    pub complete: bool,
    /// The budget that ended it before the depth asked for, if any did.
    pub stopped: Option<Stop>,
    /// The method, in words.
    pub method: &'static str,
}

/// How many positions can reach the goal, at most `u64::MAX`.
pub(crate) fn reachable(puzzle: &Puzzle) -> u64 {
    if puzzle.tray.is_roomy() && puzzle.size().cells() > MOST_COUNTED_CELLS {
        return u64::MAX;
    }
    Blocks::new(&puzzle.tray, puzzle.goal.blank()).positions()
}

/// Counts positions out to `depth`, or to the farthest.
pub fn census(puzzle: &Puzzle, depth: Option<usize>, job: &Job) -> Result<Census, Error> {
    let total = match puzzle.tray.is_roomy() {
        true => Ok(reachable(puzzle)),
        false => job.in_bulk(puzzle.working_bytes(), puzzle, |puzzle, _| reachable(puzzle)),
    };
    let total = match total {
        Ok(total) => total,
        Err(reason) => return Ok(Census::of_goal("a look at the tray", Some(reason))),
    };
    let bytes = sweep::bytes(puzzle);
    let fitting = bytes.filter(|&bytes| bytes <= job.memory());
    let size = puzzle.size();
    if depth.is_none() && total > MOST_POSITIONS && fitting.is_none() {
        let advice = "give --depth D to count the nearest";
        match bytes {
            Some(bytes) => past_limit!(
                "a full census of {size} needs {:.1} GB, which is past the limit of --memory: {advice}",
                bytes as f64 / 1e9
            ),
            None => past_limit!(
                "a full census of {size} is past the limit of 16 cells or {MOST_POSITIONS} \
                 positions: {advice}"
            ),
        }
    }
    if job.share().shard.is_some() {
        refuse!("a census has no shards: leave out --shard");
    }
    let most_depth = depth.unwrap_or(usize::MAX);
    if job.share().checkpoint.is_some() {
        return match (bytes, fitting) {
            (None, _) => refuse!("--checkpoint is for the census of a tray of 6 to 16 cells"),
            (_, None) => Err(Stop::Memory.into()),
            _ => swept::census(puzzle, most_depth, total, job),
        };
    }
    if size.cells() > MOST_PACKED_CELLS {
        return Ok(by_changes(puzzle, most_depth, total, job));
    }
    let most_listed =
        fitting.map_or(u64::MAX, |bytes| FEWEST_SWEPT.max(bytes / SWEPT_BYTES_A_POSITION));
    if depth.is_some() || total <= most_listed {
        let listed = by_engine(puzzle, most_depth, total, most_listed, job);
        if listed.complete || listed.stopped.is_some() || listed.counts.len() > most_depth {
            return Ok(listed);
        }
    }
    swept::census(puzzle, most_depth, total, job)
}

impl Census {
    fn of_goal(method: &'static str, stopped: Option<Stop>) -> Self {
        Self { counts: vec![1], farthest: Vec::new(), complete: false, stopped, method }
    }
}

/// It ends early once it has met more than `most_listed` positions.
fn by_engine(puzzle: &Puzzle, depth: usize, total: u64, most_listed: u64, job: &Job) -> Census {
    let space = Arrangements::new(&puzzle.tray, puzzle.size().cells(), puzzle.metric);
    let goes_on =
        |levels: &Levels<'_>| levels.depth() < depth as u64 && levels.visited() <= most_listed;
    let goal = space.packing.packed(puzzle.goal.tiles());
    let census = states::Census::take(&space, &goal, Some(total), &goes_on, job);
    let position =
        |state: &states::State| Position::from_valid(puzzle.size(), space.packing.unpacked(state));
    Census {
        farthest: census.farthest.iter().map(position).collect(),
        counts: census.counts,
        complete: census.is_complete,
        stopped: census.stop,
        method: "breadth-first search",
    }
}

fn by_changes(puzzle: &Puzzle, depth: usize, total: u64, job: &Job) -> Census {
    let mut census = Census::of_goal("breadth-first search on sorted levels", None);
    let mut levels = levels::start(puzzle);
    let mut reached = 1;
    while census.counts.len() <= depth && reached < total && census.stopped.is_none() {
        match levels.deepen(job.memory(), job) {
            Ok(0) => break,
            Ok(count) => {
                reached += count;
                census.counts.push(count);
                job.progress("counting positions", reached, (depth == usize::MAX).then_some(total));
            }
            Err(reason) => census.stopped = Some(reason),
        }
    }
    if puzzle.size().cells() <= MOST_NAMED_CELLS {
        let named = 0..levels.count().min(states::Census::MOST_NAMED);
        census.farthest = named.map(|index| levels.position(index, &puzzle.goal)).collect();
    }
    Census { complete: reached == total, ..census }
}
