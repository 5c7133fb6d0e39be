//! Long counts, as lists of work units. Threads, checkpoints and shards all consume the same list.
//!
//! A solver names a [`Split`] of its question into numbered units, each of which gives a list of
//! sums. A released split must stay resumable, so define its units by the mathematics and not by a
//! kernel's insides, and give a changed split a new name.

mod checkpoint;
mod ledger;
mod shard;
mod snapshot;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use checkpoint::Checkpoint;
pub use ledger::{Ledger, checksum};
use serde_json::Value;
pub use shard::Shard;
pub use snapshot::Snapshot;

use crate::exact::UBig;
use crate::memory::STACK_BYTES;
use crate::{Error, Halt, Job, Stop};

/// Which part of a count a job does, and where it keeps its progress.
#[derive(Clone, Debug, Default)]
pub struct Share {
    /// Whether the question is one of a range.
    pub is_range: bool,
    /// The ask and its normalised input, by which a foreign file is known.
    pub question: Value,
    /// The part to do, if not all.
    pub shard: Option<Shard>,
    /// The file to resume from and save to.
    pub checkpoint: Option<PathBuf>,
    /// The sum of all the shards, which leaves no unit to do.
    pub merged: Option<Ledger>,
    /// What a finished count leaves for `stats.shards`.
    pub listed: OnceLock<Option<Value>>,
}

impl Share {
    /// Whether anything is stored, so that the work must follow a named split.
    pub fn is_stored(&self) -> bool {
        self.shard.is_some() || self.checkpoint.is_some() || self.merged.is_some()
    }

    /// Refuses a checkpoint for a range of counts that don't share their work.
    pub fn require_one_count(&self) -> Result<(), Error> {
        if self.is_range && self.checkpoint.is_some() {
            crate::refuse!(
                "a checkpoint holds one count, or the lengths of one strip: give one question, without a range"
            );
        }
        Ok(())
    }

    /// The split of the work that is stored already. A count that has a choice must keep to it.
    pub fn stored_split(&self) -> Option<String> {
        let merged = self.merged.as_ref().map(|ledger| ledger.split().to_owned());
        merged.or_else(|| checkpoint::split_in(self.checkpoint.as_deref()?))
    }
}

/// A division of a question into units.
#[derive(Clone, Copy, Debug)]
pub struct Split<'a> {
    /// With a version, as in `column-sets-1`.
    pub name: &'a str,
    /// How many there are.
    pub units: u64,
    /// The answer is the first sum divided by this: the order of the group, where classes are
    /// counted.
    pub divisor: u64,
}

/// What a count came to.
#[derive(Clone, Debug)]
pub enum Tally<T> {
    /// All of it.
    Whole(T),
    /// All of the job's shard.
    Shard(Box<Ledger>),
    /// Not all. A checkpoint has what was done.
    Stopped {
        /// Why.
        reason: Stop,
        /// The units that are done, and all of the job's.
        units: [u64; 2],
        /// How many of them this job did.
        gained: u64,
    },
}

impl<T> Tally<T> {
    /// A count that was stopped before its units began.
    pub fn unbegun(reason: Stop) -> Self {
        Self::Stopped { reason, units: [0, 1], gained: 0 }
    }

    /// A count that takes no shard or checkpoint.
    pub fn of_one(count: Result<T, Halt>) -> Result<Self, Error> {
        match count {
            Ok(count) => Ok(Self::Whole(count)),
            Err(Halt::Stopped(reason)) => Ok(Self::unbegun(reason)),
            Err(Halt::Refused(error)) => Err(error),
        }
    }

    /// Works on with a whole count.
    pub fn map<U>(self, finish: impl FnOnce(T) -> U) -> Tally<U> {
        match self {
            Self::Whole(whole) => Tally::Whole(finish(whole)),
            Self::Shard(ledger) => Tally::Shard(ledger),
            Self::Stopped { reason, units, gained } => Tally::Stopped { reason, units, gained },
        }
    }

    /// The count of a job that has no shard.
    pub fn whole(self) -> Result<T, Halt> {
        match self {
            Self::Whole(whole) => Ok(whole),
            Self::Shard(_) => Err(Error::new("this count has no shards").into()),
            Self::Stopped { reason, .. } => Err(reason.into()),
        }
    }
}

/// Does the job's share of the units, on all its threads, and adds up their sums.
///
/// Each thread has its own `scratch`. A unit may leave out sums at the end, which count as 0, and
/// so may the total. `work` polls the job if a unit can take long.
pub fn add_up<S>(
    split: Split<'_>,
    job: &Job,
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, u64) -> Result<Vec<UBig>, Halt> + Sync,
) -> Result<Tally<Vec<UBig>>, Error> {
    let work = &work;
    share_out(split, job, &|| {
        let mut scratch = scratch();
        Box::new(move |unit| work(&mut scratch, unit))
    })
}

/// What one thread does with a unit. It is boxed so that the rest is compiled only once.
type Worker<'a> = Box<dyn FnMut(u64) -> Result<Vec<UBig>, Halt> + 'a>;

fn share_out<'a>(
    split: Split<'_>,
    job: &Job,
    new_worker: &(dyn Fn() -> Worker<'a> + Sync),
) -> Result<Tally<Vec<UBig>>, Error> {
    let (mut checkpoint, ledger) = resume(split, job)?;
    let dispatcher = Mutex::new(Dispatcher::new(ledger, job));
    let lock = || dispatcher.lock().unwrap_or_else(PoisonError::into_inner);
    let halted = AtomicBool::new(false);
    let worker = || {
        let mut work = new_worker();
        let mut finished = None;
        loop {
            let mut dispatcher = lock();
            match finished {
                Some((turn, Ok(sums))) => dispatcher.enter(turn, sums),
                Some((_, Err(halt))) => {
                    dispatcher.halt.get_or_insert(halt);
                    halted.store(true, Ordering::Relaxed);
                }
                None => {}
            }
            let Some(turn) = dispatcher.take().filter(|_| !halted.load(Ordering::Relaxed)) else {
                break;
            };
            let unit = dispatcher.ledger.unit(turn);
            drop(dispatcher);
            let sums = job.check().map_err(Halt::from).and_then(|()| work(unit));
            finished = Some((turn, sums));
        }
    };
    let left = lock().left();
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel();
        if let Some(checkpoint) = &mut checkpoint {
            let saver = move || keep_saving(checkpoint, || lock().ledger.clone(), &ended, job);
            let started = std::thread::Builder::new().spawn_scoped(scope, saver);
            started.map_err(|error| Error::of_system(format!("can't start a thread: {error}")))?;
        }
        std::thread::scope(|scope| {
            for _ in 1..left.min(job.threads() as u64) {
                // A thread that the system refuses costs only time.
                let _ =
                    std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
            }
            worker();
        });
        Ok::<_, Error>(())
    })?;
    dispatcher.into_inner().unwrap_or_else(PoisonError::into_inner).close()
}

/// A count that is one unit of work, such as a formula.
pub fn at_once(
    job: &Job,
    count: impl Fn() -> Result<UBig, Halt> + Sync,
) -> Result<Tally<UBig>, Error> {
    let split = Split { name: "whole-1", units: 1, divisor: 1 };
    let tally = add_up(split, job, || (), |(), _| Ok(vec![count()?]))?;
    Ok(tally.map(|sums| sums.into_iter().sum()))
}

/// The units that are done already, and the file that keeps them.
fn resume(split: Split<'_>, job: &Job) -> Result<(Option<Checkpoint>, Ledger), Error> {
    let share = job.share();
    let fresh = Ledger::new(&share.question, split, share.shard.unwrap_or(Shard::WHOLE));
    match (&share.merged, &share.checkpoint) {
        (Some(merged), _) => Ok((None, fresh.resume(merged.clone())?)),
        (None, Some(path)) => Checkpoint::open(path, fresh).map(|(file, done)| (Some(file), done)),
        (None, None) => Ok((None, fresh)),
    }
}

/// How long a checkpoint may go unsaved.
pub fn pause_between_saves(job: &Job) -> Duration {
    /// A crash loses at most this share of the time spent, within the bounds that follow.
    const ONE_IN: u32 = 50;
    const LEAST_PAUSE: Duration = Duration::from_millis(200);
    /// It leaves a slow disk time to keep the promise of 30 seconds.
    const MOST_PAUSE: Duration = Duration::from_secs(20);
    (job.elapsed() / ONE_IN).clamp(LEAST_PAUSE, MOST_PAUSE)
}

/// Saves by the clock, however long the units in hand take, and once more when they have `ended`.
fn keep_saving(
    checkpoint: &mut Checkpoint,
    latest: impl Fn() -> Ledger,
    ended: &Receiver<()>,
    job: &Job,
) {
    let mut is_working = true;
    while is_working {
        is_working = ended.recv_timeout(pause_between_saves(job)) == Err(RecvTimeoutError::Timeout);
        // A file that can no longer be written is no reason to throw the work away.
        if let Err(error) = checkpoint.save(&latest()) {
            job.warn(&error.to_string());
        }
    }
}

/// Hands out turns, and keeps the ledger and the progress bar up to date.
struct Dispatcher<'a> {
    job: &'a Job,
    ledger: Ledger,
    next_turn: u64,
    halt: Option<Halt>,
    /// When this job began on the units, and how many were done then.
    start: (Duration, u64),
    next_report: Duration,
}

impl<'a> Dispatcher<'a> {
    fn new(ledger: Ledger, job: &'a Job) -> Self {
        let now = job.elapsed();
        let start = (now, ledger.turns_done());
        Self { job, ledger, next_turn: 0, halt: None, start, next_report: now }
    }

    fn left(&self) -> u64 {
        self.ledger.turns() - self.ledger.turns_done()
    }

    fn take(&mut self) -> Option<u64> {
        let turn = self.ledger.first_open_turn(self.next_turn)?;
        self.next_turn = turn + 1;
        Some(turn)
    }

    fn enter(&mut self, turn: u64, sums: Vec<UBig>) {
        self.ledger.enter(turn, sums);
        let now = self.job.elapsed();
        if now < self.next_report {
            return;
        }
        self.next_report = now + Duration::from_millis(50);
        let done = self.ledger.turns_done();
        let spent = now - self.start.0;
        self.job.progress("counting", done, Some(self.ledger.turns()));
        // Units are taken in a scattered order, so those done are a fair sample.
        if spent > Duration::from_secs(5) && done - self.start.1 >= 20 {
            let pace = spent.as_secs_f64() / (done - self.start.1) as f64;
            self.job.foresee(pace * self.left() as f64);
        }
    }

    /// Leaves the sums of equal shards for `verify`: the longer the count, the more.
    fn list_shards(&self) {
        const SECONDS_A_SHARD: f64 = 0.005;
        /// A count with work for fewer is soon checked whole.
        const FEWEST_SHARDS: usize = 32;
        let seconds = (self.job.elapsed() - self.start.0).as_secs_f64() * self.job.threads() as f64;
        let wanted = match self.start.1 {
            0 => (seconds / SECONDS_A_SHARD) as usize,
            _ => usize::MAX,
        };
        if wanted >= FEWEST_SHARDS {
            self.job.share().listed.get_or_init(|| self.ledger.shards(wanted));
        }
    }

    fn close(self) -> Result<Tally<Vec<UBig>>, Error> {
        let units = [self.ledger.turns_done(), self.ledger.turns()];
        let gained = self.ledger.turns_done() - self.start.1;
        if self.halt.is_none() {
            self.list_shards();
        }
        Ok(match self.halt {
            Some(Halt::Refused(error)) => return Err(error),
            Some(Halt::Stopped(reason)) => Tally::Stopped { reason, units, gained },
            None if self.job.share().shard.is_some() => Tally::Shard(Box::new(self.ledger)),
            None => Tally::Whole(self.ledger.into_sums()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Run;

    #[test]
    fn finished_units_are_saved_while_another_runs_on() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        let run = Run::new().with_threads(1).with_timeout(Duration::from_secs(30));
        let share = Share { checkpoint: Some(path.clone()), ..Share::default() };
        let job = Job::start(&run).with_share(share);
        let turns_saved = || {
            let record = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
            Ledger::from_json(&record).unwrap().turns_done()
        };
        // The last unit ends only when the file has all the others.
        let work = |begun: &mut u64, _| {
            *begun += 1;
            while *begun == 5 && turns_saved() < 4 {
                job.check()?;
                std::thread::sleep(Duration::from_millis(10));
            }
            Ok(vec![UBig::ONE])
        };
        let tally = add_up(Split { name: "test-1", units: 5, divisor: 1 }, &job, || 0, work);
        assert_eq!(tally.unwrap().whole(), Ok(vec![5u8.into()]));
        assert_eq!(turns_saved(), 5);
    }
}
