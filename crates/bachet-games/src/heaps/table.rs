//! The values of single heaps, as far as they are needed or until a period is proved.
//!
//! A run keeps its latest tables, so a range of heaps costs no more than its last one.

use bachet_core::exact::UBig;
use bachet_core::{Count, Halt, Job, Stop, heap, past_limit};

use super::checkpoint::Checkpoint;
use super::period::{self, Cycle};
use super::sparse::{BLOCK, Setback, Sparse};
use super::subtraction::Windows;
use super::{Code, Heaps, Period, Sequence};
use crate::kept::Kept;
use crate::numbers::at_most;
use crate::{Method, Play};

const MOST_HEAPS: usize = 4_000_000_000;
/// A value, in a list that may have just doubled, and the copy that a period takes.
const BYTES_PER_HEAP: usize = 4;
/// Indexes take so much however few the heaps are, which is part of the program's own size.
const FIXED_BYTES: usize = 1 << 20;
/// The most heaps between two saves.
const BATCH: usize = 4096;
/// So many heaps, and so many more to come, repay a second thread.
const SHARED_HEAPS: usize = 1 << 15;
const POLL: usize = 64;
/// A table that has taken so long, and must still grow so many times over, may take hours.
const LONG_SECONDS: u64 = 10;
const LONG_GROWTH: usize = 100;

enum Recurrence {
    Windows(Windows),
    Plain(Code, Vec<bool>),
    Sparse(Box<Sparse>),
}

pub(super) struct Table {
    rules: Heaps,
    play: Play,
    recurrence: Recurrence,
    pub sequence: Sequence,
    /// The length at which to look for a period again.
    next_look: usize,
    checkpoint: Option<Checkpoint>,
}

impl Kept for Table {
    fn bytes(&self) -> usize {
        let indexes =
            if let Recurrence::Sparse(sparse) = &self.recurrence { sparse.bytes() } else { 0 };
        self.sequence.values.len() * BYTES_PER_HEAP + indexes.saturating_sub(FIXED_BYTES)
    }
}

impl Table {
    /// Lends the run's table to `work`.
    pub fn with<T>(
        rules: &Heaps,
        play: Play,
        job: &Job,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let path = job.share().checkpoint.as_deref();
        let serves = |table: &Self| {
            let is_saved =
                path.is_none() || table.checkpoint.as_ref().map(Checkpoint::path) == path;
            table.rules == *rules && table.play == play && is_saved
        };
        Self::lend(serves, || Self::new(rules, play, job), job, work)
    }

    pub fn length(rules: &Heaps, job: &Job) -> usize {
        Self::peek(job, |it| (it.rules == *rules).then_some(it.sequence.values.len())).unwrap_or(0)
    }

    fn new(rules: &Heaps, play: Play, job: &Job) -> Result<Self, Halt> {
        let recurrence = match rules {
            Heaps::Amounts(amounts) => Recurrence::Windows(Windows::new(amounts)),
            Heaps::Octal(code) if code.splits() => Recurrence::Sparse(Box::new(Sparse::new(code))),
            Heaps::Octal(code) => Recurrence::Plain(code.clone(), Vec::new()),
            Heaps::Nim | Heaps::Span(_) | Heaps::Far(_) => unreachable!("it needs no table"),
        };
        let mut values = Vec::new();
        let open = |path| Checkpoint::open(path, rules, play, &mut values, job);
        let checkpoint = job.share().checkpoint.as_deref().map(open).transpose()?;
        let period = period::find(rules, &values);
        let rules = rules.clone();
        Ok(Self {
            rules,
            play,
            recurrence,
            sequence: Sequence { values, period },
            next_look: 0,
            checkpoint,
        })
    }

    /// Goes on until the value of this heap is known.
    pub fn reach(&mut self, heap: &UBig, job: &Job) -> Result<(), Halt> {
        self.extend(at_most(heap, MOST_HEAPS - 1), job)
    }

    /// Goes on up to the `last` heap, or without end, until a period is proved.
    fn extend(&mut self, last: Option<usize>, job: &Job) -> Result<(), Halt> {
        let alone = self.sequence.values.len() + SHARED_HEAPS;
        if job.threads() == 1 || !self.rules.splits() || last.is_some_and(|last| last < alone) {
            return self.extend_with(last, false, job);
        }
        self.extend_with(Some(SHARED_HEAPS), false, job)?;
        if self.sequence.reaches(last) {
            Ok(())
        } else {
            job.in_parallel(|| self.extend_with(last, true, job))
        }
    }

    fn extend_with(
        &mut self,
        last: Option<usize>,
        has_helper: bool,
        job: &Job,
    ) -> Result<(), Halt> {
        while !self.sequence.reaches(last) {
            let known = self.sequence.values.len();
            let end = known + (known / 16 + POLL).min(BATCH - BLOCK);
            let fits = known < MOST_HEAPS
                && (self.bytes() + BYTES_PER_HEAP * (end - known)) as u64 <= job.memory();
            if !fits || heap::refusable(|| self.sequence.values.try_reserve(BATCH)).is_err() {
                return Err(Stop::Memory.into());
            }
            let ended = self.add_batch(end, has_helper, job);
            if let Some(checkpoint) = &mut self.checkpoint {
                checkpoint.save(&self.sequence.values, job);
            }
            ended?;
            if self.sequence.values.len() >= self.next_look {
                self.sequence.period = period::find(&self.rules, &self.sequence.values);
                self.next_look = known + known / 8;
            }
            job.progress("valuing heaps", known as u64, last.map(|last| last as u64));
            let is_far = last.is_none_or(|last| last / LONG_GROWTH > known);
            if is_far && job.elapsed().as_secs() >= LONG_SECONDS {
                job.warn_of_long_search();
            }
        }
        Ok(())
    }

    /// Goes on to this many heaps, or up to a block more.
    fn add_batch(&mut self, end: usize, has_helper: bool, job: &Job) -> Result<(), Halt> {
        while self.sequence.values.len() < end {
            job.check()?;
            if let Some(checkpoint) = self.checkpoint.as_mut().filter(|it| it.is_due()) {
                checkpoint.save(&self.sequence.values, job);
            }
            match self.add_values(has_helper, job) {
                Ok(()) => {}
                Err(Setback::Stopped(reason)) => return Err(reason.into()),
                Err(Setback::TooLarge) => past_limit!(
                    "the value of heap {} in {} is past the limit of {}",
                    self.sequence.values.len(),
                    bachet_core::excerpt(&self.rules.to_string()),
                    u16::MAX
                ),
            }
        }
        Ok(())
    }

    fn add_values(&mut self, has_helper: bool, job: &Job) -> Result<(), Setback> {
        let values = &mut self.sequence.values;
        for _ in 0..POLL {
            let value = match &mut self.recurrence {
                Recurrence::Windows(windows) => windows.next_value(values),
                Recurrence::Plain(code, seen) => code.next_value(values, self.play, seen),
                Recurrence::Sparse(sparse) => {
                    // The heaps may double before the indexes are made again.
                    let memory = usize::try_from(job.memory()).unwrap_or(usize::MAX);
                    let spare = memory.saturating_sub(2 * values.len() * BYTES_PER_HEAP);
                    return sparse.add_values(
                        values,
                        has_helper,
                        spare.saturating_add(FIXED_BYTES),
                        job,
                    );
                }
            };
            values.push(value.try_into().map_err(|_| Setback::TooLarge)?);
        }
        Ok(())
    }

    pub fn method(&self) -> Method {
        if self.sequence.period.is_some() { Method::Period } else { Method::GrundyTable }
    }

    pub fn prove_period(&mut self, job: &Job) -> Result<Period, Halt> {
        self.extend(None, job)?;
        let Cycle { start, length } = self.sequence.period.expect("only a period ends the work");
        Ok(Period {
            preperiod: Count(start.into()),
            period: Count(length.into()),
            values: self.sequence.values[..start + length].to_vec(),
            method: if self.rules.splits() { Method::GuySmith } else { Method::RepeatedWindow },
        })
    }
}
