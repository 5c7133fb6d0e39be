//! A census by a sweep, and its checkpoint.

use bachet_core::units::Snapshot;
use bachet_core::{Error, Halt, Job, Run};
use serde_json::{Value, json};

use super::Census;
use super::sweep::{Mark, Sweep};
use crate::Puzzle;

/// A bitmap for each cell, as `sweep` and `shift` lay them out.
const LAYOUT: &str =
    if cfg!(target_endian = "little") { "slide-census-1" } else { "slide-census-1-big-endian" };

struct Swept<'a> {
    sweep: Sweep<'a>,
    counts: Vec<u64>,
    farthest: Vec<Mark>,
    snapshot: Option<Snapshot>,
}

/// Counts out to `depth`, or until there are `total` positions.
pub(super) fn census(
    puzzle: &Puzzle,
    depth: usize,
    total: u64,
    job: &Job,
) -> Result<Census, Error> {
    let sweep = Sweep::new(puzzle)?;
    let farthest = vec![sweep.goal()];
    let mut swept =
        Swept { sweep, counts: vec![1], farthest, snapshot: Snapshot::open(LAYOUT, job)? };
    swept.resume()?;
    let stopped = match swept.count(depth, total, job) {
        Ok(()) => None,
        Err(Halt::Stopped(reason)) => Some(reason),
        Err(Halt::Refused(error)) => return Err(error),
    };
    Ok(Census {
        complete: swept.counts.iter().sum::<u64>() == total,
        farthest: swept.farthest.iter().map(|&mark| swept.sweep.position(mark)).collect(),
        counts: swept.counts,
        stopped,
        method: "breadth-first search on bitmaps",
    })
}

impl Swept<'_> {
    fn resume(&mut self) -> Result<(), Error> {
        let Some(snapshot) = &self.snapshot else { return Ok(()) };
        let mut blocks: Vec<&mut [u8]> = self.sweep.seen.iter_mut().map(|it| &mut it[..]).collect();
        if let Some(progress) = snapshot.load(&mut blocks)? {
            let bits = 8 * blocks[0].len();
            let cells = blocks.len();
            let is_mark = |&[cell, bit]: &Mark| cell < cells && bit < bits && bit % 64 < 60;
            (self.counts, self.farthest) =
                serde_json::from_value::<(Vec<u64>, Vec<Mark>)>(progress)
                    .ok()
                    .filter(|(counts, marks)| !counts.is_empty() && marks.iter().all(is_mark))
                    .ok_or_else(|| Error::new("the checkpoint is damaged; name another file"))?;
        }
        Ok(())
    }

    fn count(&mut self, depth: usize, total: u64, job: &Job) -> Result<(), Halt> {
        // Only a whole distance can be saved, so with a checkpoint a stop waits for the end of one.
        let patient = self
            .snapshot
            .as_ref()
            .map(|_| Job::start(&Run::new().with_threads(job.threads())).with_simd(job.simd()));
        let mut saved = self.counts.len();
        while self.counts.len() <= depth && self.counts.iter().sum::<u64>() < total {
            let stop = job.check();
            let is_due = stop.is_err() || self.snapshot.as_ref().is_some_and(|it| it.is_due(job));
            if is_due && saved < self.counts.len() {
                self.save(true, job)?;
                saved = self.counts.len();
            }
            stop?;
            let gain = self.sweep.advance(self.counts.len(), patient.as_ref().unwrap_or(job))?;
            if gain.count == 0 {
                break;
            }
            self.counts.push(gain.count);
            self.farthest = gain.marks;
            let task = format!("counting positions at distance {}", self.counts.len());
            job.progress(&task, self.counts.iter().sum(), (depth == usize::MAX).then_some(total));
        }
        Ok(self.save(false, job)?)
    }

    /// A census that is finished has no more need of its bitmaps.
    fn save(&mut self, with_bitmaps: bool, job: &Job) -> Result<(), Error> {
        let Some(snapshot) = &mut self.snapshot else { return Ok(()) };
        let bitmaps = self.sweep.seen.iter().filter(|_| with_bitmaps).map(|bitmap| &bitmap[..]);
        let progress: Value = json!([self.counts, self.farthest]);
        snapshot.save(progress, &bitmaps.collect::<Vec<_>>(), job)
    }
}
