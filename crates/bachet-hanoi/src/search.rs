//! Breadth-first searches for four or more pegs.
//!
//! Idea: searches go from both ends until they meet. Where they meet is the middle of a shortest
//! solution, and the two halves are found in the same way, so no paths are stored. Between two
//! towers one search is enough: the largest disc waits until the others have cleared two pegs, and
//! the second half mirrors the first.
//!
//! Cost: the positions within half the distance of the ends.

use bachet_core::exact::UBig;
use bachet_core::{Job, Stop};
use bachet_search::states::{Goal, Levels, Meeting, Progress, Way};

use crate::packing::Packing;
use crate::{Puzzle, Stage};

/// A search that may be cut short, and what it has learnt.
pub(crate) struct Search<'a> {
    pub puzzle: Puzzle,
    pub job: &'a Job,
    /// It ends on showing that this many moves are needed.
    pub enough: u64,
    /// It ends when it has seen this many positions.
    pub effort: u64,
    pub lower_bound: u64,
    pub positions: u64,
}

impl Search<'_> {
    fn goes_on(&mut self, needed: u64, positions: u64) -> bool {
        self.lower_bound = self.lower_bound.max(needed);
        self.positions = positions;
        self.job.progress("searching", positions, None);
        self.lower_bound < self.enough && positions < self.effort
    }

    /// The moves of a shortest solution between two different positions, if the search gets so far.
    pub fn between(&mut self, from: &[u8], to: &[u8]) -> Result<Option<Vec<Stage>>, Stop> {
        let Some(middle) = self.middle(from, to)? else { return Ok(None) };
        let mut stages = Vec::new();
        for (from, to) in [(from, &middle[..]), (&middle, to)] {
            let Some(largest) = (0..from.len()).rfind(|&disc| from[disc] != to[disc]) else {
                continue;
            };
            if self.lower_bound <= 2 {
                stages.push(Stage::single(self.puzzle, largest, from[largest], to[largest]));
            } else {
                let mut half = Self { enough: u64::MAX, effort: u64::MAX, lower_bound: 0, ..*self };
                stages
                    .extend(half.between(&from[..=largest], &to[..=largest])?.unwrap_or_default());
            }
        }
        Ok(Some(stages))
    }

    /// When there is one, the lower bound is the distance.
    fn middle(&mut self, from: &[u8], to: &[u8]) -> Result<Option<Vec<u8>>, Stop> {
        let packing = Packing::new(self.puzzle, &[from, to]);
        let space = packing.space(self.job.simd());
        let [from, to] = [from, to].map(|end| [packing.pack(end)]);
        let mut meeting = Meeting::new(&space, &from, Goal::State(&to))?;
        let progress = meeting.go_on(self.enough, self.effort, self.job);
        self.goes_on(meeting.bound(), meeting.visited());
        Ok((progress? == Progress::Met).then(|| packing.unpack(meeting.middle()[0]).0))
    }

    /// Raises the bound for the transfer of a tower under the classic rule. Gives whether it is the
    /// true distance and yet less than `enough`.
    pub fn bound_tower(&mut self, discs: usize) -> Result<bool, Stop> {
        let smaller = vec![0; discs - 1];
        let packing = Packing::new(self.puzzle, &[&smaller]);
        let last = self.puzzle.pegs - 1;
        let space = packing.space(self.job.simd());
        let mut half = Levels::new(&space, Way::Forward, &[0])?;
        let is_clear = |state: &[u64]| packing.on(state[0], 0) | packing.on(state[0], last) == 0;
        while self.goes_on(2 * half.depth() + 3, half.visited()) {
            half.advance(self.job.memory(), self.job)?;
            if !half.select(is_clear, self.job)?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The moves of the shortest solutions between two positions, and how many there are.
pub(crate) fn count(puzzle: Puzzle, ends: [&[u8]; 2], job: &Job) -> Result<(u64, UBig), Stop> {
    let packing = Packing::new(puzzle, &ends);
    let space = packing.space(job.simd());
    let [from, to] = ends.map(|end| [packing.pack(end)]);
    let mut meeting = Meeting::new(&space, &from, Goal::State(&to))?.counting();
    meeting.go_on(u64::MAX, u64::MAX, job)?;
    Ok((meeting.bound(), meeting.count(&|state| packing.copies(state[0]), job)?))
}
