//! Shortens a solution between the passes of an exact search.
//!
//! Idea: with a shortest solution in hand the last pass is not needed, and a search that is stopped
//! has a good one to show. Beams get a slight share of the time when the proof is near, and most of
//! it when no proof can be hoped for.

use std::time::Duration;

use bachet_core::{Job, Stop};

use crate::shorten::Shortener;
use crate::{Metric, Moves, Position, Puzzle, fast};

/// On a tray with tables, no beam runs before a pass that is expected to take less than this.
const SLIGHT_PASS: Duration = Duration::from_millis(250);
/// The beams' time, as a share of what the search will have taken after the next pass.
const LEAST_SHARE: f64 = 0.015;
const MOST_SHARE: f64 = 3.0;
/// Without tables, a search is not expected to raise its bound so many times.
const HOPELESS_PASSES: usize = 20;
/// Any search without tables first has this long alone. A hopeless one then breaks off for the beams
/// whenever its time has doubled.
const FIRST_TURN: Duration = Duration::from_millis(100);
/// The beams' time is spent in slices that grow so, since each may show that less is needed.
const SLICE_GROWTH: u32 = 8;
const FIRST_SLICE: Duration = Duration::from_millis(100);

pub(crate) struct UpperBound<'a> {
    puzzle: &'a Puzzle,
    position: &'a Position,
    /// None until it is first needed.
    shortener: Option<Shortener<'a>>,
    spent: Duration,
}

/// How an exact search stands.
pub(super) struct Outlook {
    pub bound: usize,
    pub spent: Duration,
    /// How long the next pass should take, and how many times longer each is than the one before.
    pub expected: Duration,
    pub growth: f64,
}

impl<'a> UpperBound<'a> {
    pub fn new(puzzle: &'a Puzzle, position: &'a Position) -> Self {
        Self { puzzle, position, shortener: None, spent: Duration::ZERO }
    }

    /// The better of `spare` and a solution that takes a moment, even after a stop.
    pub fn finish(&mut self, spare: Option<Moves>, job: &Job) -> Option<Moves> {
        if self.shortener.is_some() {
            return spare;
        }
        let first = spare.or_else(|| fast::construct(self.puzzle, self.position, job).ok())?;
        if !Shortener::fits(self.puzzle, first.path.len(), job) {
            return Some(first);
        }
        Some(
            self.shortener
                .insert(Shortener::new(self.puzzle, self.position, first, job))
                .best
                .clone(),
        )
    }

    /// The positions that the beams have kept.
    pub fn nodes(&self) -> u64 {
        self.shortener.as_ref().map_or(0, |shortener| shortener.nodes)
    }

    /// Gives the beams their time, and keeps `spare` the best solution. Returns how long the next
    /// pass may run before it breaks off for them, if it should.
    pub(super) fn improve(
        &mut self,
        outlook: &Outlook,
        spare: &mut Option<Moves>,
        job: &Job,
    ) -> Result<Option<Duration>, Stop> {
        let has_tables = super::has_tables(self.puzzle);
        if has_tables && outlook.expected < SLIGHT_PASS {
            return Ok(None);
        }
        if !has_tables && outlook.spent < FIRST_TURN {
            return Ok(Some(FIRST_TURN));
        }
        if self.shortener.is_none() {
            let began = job.elapsed();
            *spare = self.finish(spare.take(), job);
            self.spent += job.elapsed() - began;
        }
        let Some(shortener) = &mut self.shortener else { return Ok(None) };
        if spare.as_ref().is_some_and(|spare| spare.length(self.puzzle.metric) < shortener.length())
        {
            shortener.offer(spare.clone());
        }
        let rise = if self.puzzle.metric == Metric::Single { 2 } else { 1 };
        loop {
            let passes_left = shortener.length().saturating_sub(outlook.bound) / rise;
            let turn = (!has_tables && passes_left >= HOPELESS_PASSES)
                .then(|| outlook.spent.max(FIRST_TURN));
            let next = turn.unwrap_or(outlook.expected);
            // The solution in hand may well be a pass too long, so the last is not counted on.
            let share =
                LEAST_SHARE * outlook.growth.powi(passes_left.min(HOPELESS_PASSES) as i32 - 2);
            let share =
                if turn.is_some() { MOST_SHARE } else { share.clamp(LEAST_SHARE, MOST_SHARE) };
            let due = (outlook.spent + next).mul_f64(share).saturating_sub(self.spent);
            let time_left = job.time_left().unwrap_or(Duration::MAX);
            let slice = match turn {
                _ if passes_left == 0 => return Ok(None),
                // The search can't get any further in the time that is left.
                Some(_) if time_left < SLICE_GROWTH * due => time_left,
                None if time_left < next / 2 => time_left,
                _ if due < self.spent => return Ok(turn),
                _ => due.min(FIRST_SLICE.max(SLICE_GROWTH * self.spent)).min(time_left),
            };
            let began = job.elapsed();
            let before = shortener.length();
            let ended = shortener.shorten(began + slice, outlook.bound, job);
            self.spent += slice.max(job.elapsed() - began);
            if shortener.length() < before {
                *spare = Some(shortener.best.clone());
            }
            if shortener.length() <= outlook.bound || !ended? {
                return Ok(None);
            }
            job.check()?;
        }
    }
}
