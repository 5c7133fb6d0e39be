//! What the methods of counting have in common.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use bachet_core::exact::UBig;
use bachet_core::units::{self, Split, Tally};
use bachet_core::{Error, Halt, Job};

use crate::table::Snapshot;
use crate::{Method, halves};

/// Work that is estimated to take one thread longer than this, about 30 years, is refused.
pub const MOST_SECONDS: f64 = 1e9;

/// A count, divided into units.
pub trait Engine: Sync {
    fn outline(&self) -> Outline;

    /// What a unit adds. With a modulus in the context, anything congruent to that.
    fn count(&self, unit: u64, context: &Context<'_>) -> Result<UBig, Halt>;

    /// The count, from the sum of all the units.
    fn finish(&self, sum: UBig) -> UBig {
        sum
    }
}

/// Not generic, so that the threads' code is compiled once.
pub fn add_up(
    split: Split<'_>,
    job: &Job,
    work: &(dyn Fn(u64) -> Result<Vec<UBig>, Halt> + Sync),
) -> Result<Tally<Vec<UBig>>, Error> {
    units::add_up(split, job, || (), |(), unit| work(unit))
}

/// The whole count of an engine that does the work of one unit of another.
pub fn total(engine: &dyn Engine, context: &Context<'_>) -> Result<UBig, Halt> {
    let Outline { split: name, units, .. } = engine.outline();
    let work = |unit| Ok(vec![engine.count(unit, context)?]);
    let sums = add_up(Split { name, units, divisor: 1 }, &context.job.aside(), &work)?;
    Ok(engine.finish(sums.whole()?.pop().unwrap_or_default()))
}

#[derive(Clone, Copy, Debug)]
pub struct Outline {
    /// The name of the division into units, with its version.
    pub split: &'static str,
    pub method: Method,
    pub units: u64,
    /// The most cells on a frontier, or 0 if there is none.
    pub width: usize,
    /// A rough estimate for one thread, where it is not likely to be far too high.
    pub seconds: f64,
}

impl Outline {
    /// Of a method that has no frontier.
    pub fn new(split: &'static str, method: Method, units: u64, seconds: f64) -> Self {
        Self { split, method, units, width: 0, seconds }
    }
}

/// A count that was made while a method was being chosen.
pub struct Known {
    pub count: UBig,
    pub method: Method,
    pub width: usize,
}

impl Known {
    pub fn by_argument(count: u64) -> Box<dyn Engine> {
        Box::new(Self { count: count.into(), method: Method::Argument, width: 0 })
    }
}

impl Engine for Known {
    fn outline(&self) -> Outline {
        Outline { split: "whole-1", method: self.method, units: 1, width: self.width, seconds: 0.0 }
    }

    fn count(&self, _: u64, _: &Context<'_>) -> Result<UBig, Halt> {
        Ok(self.count.clone())
    }
}

/// The surroundings of the units of one count.
pub struct Context<'a> {
    pub job: &'a Job,
    pub modulus: Option<u128>,
    /// The bytes for tables.
    pub room: u64,
    /// Stored work on a path with free ends was begun whole, or for each pair of ends.
    pub goes_by_every_pair: bool,
    pub most_states: AtomicU64,
    pub passes: AtomicU64,
    reserved: Mutex<u64>,
    released: Condvar,
    /// Those of the sweeps that were begun.
    snapshots: Mutex<Vec<Snapshot>>,
}

/// Bytes that no other unit will use until this is dropped.
pub struct Reservation<'a>(&'a Context<'a>, u64);

impl<'a> Context<'a> {
    /// `held` bytes are taken by the question itself.
    pub fn new(job: &'a Job, modulus: Option<u128>, held: u64) -> Self {
        let room = job.memory().saturating_sub(held) / 8 * 7;
        Self {
            job,
            modulus,
            room,
            goes_by_every_pair: job
                .share()
                .stored_split()
                .is_some_and(|it| !it.starts_with(halves::SPLITS)),
            most_states: AtomicU64::new(0),
            passes: AtomicU64::new(1),
            reserved: Mutex::new(0),
            released: Condvar::new(),
            snapshots: Mutex::default(),
        }
    }

    /// Waits until other units leave so many bytes, or all the room if that is less.
    pub fn reserve(&self, bytes: u64) -> Reservation<'_> {
        let bytes = bytes.min(self.room);
        let reserved = self.reserved.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.released.wait_while(reserved, |reserved| bytes > self.room - *reserved);
        *waited.unwrap_or_else(PoisonError::into_inner) += bytes;
        Reservation(self, bytes)
    }

    pub fn note_states(&self, states: usize) {
        self.most_states.fetch_max(states as u64, Ordering::Relaxed);
    }

    pub fn note_snapshot(&self, snapshot: &Snapshot) {
        self.snapshots.lock().unwrap_or_else(PoisonError::into_inner).push(snapshot.clone());
    }

    /// Frees the disk of the sweeps so far, once no later run can need them.
    pub fn remove_snapshots(&self) {
        let mut snapshots = self.snapshots.lock().unwrap_or_else(PoisonError::into_inner);
        snapshots.drain(..).for_each(|snapshot| snapshot.remove(self.job));
    }

    /// The refusal of a count whose tables would take so many bytes.
    pub fn lacks(&self, bytes: f64) -> Halt {
        let besides = (self.job.memory() as f64 - self.room as f64 / 7.0 * 8.0).max(0.0);
        refuse_memory(bytes / 7.0 * 8.0 + besides, self.job)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        *self.0.reserved.lock().unwrap_or_else(PoisonError::into_inner) -= self.1;
        self.0.released.notify_all();
    }
}

pub fn refuse_memory(bytes: f64, job: &Job) -> Halt {
    let needed = size(bytes);
    let allowed = size(job.memory() as f64);
    let advice = "allow more memory, or try a smaller board";
    let cause = format!("this count needs about {needed}, past the memory limit of {allowed}");
    Error::past_limit(format!("{cause}: {advice}")).into()
}

fn size(bytes: f64) -> String {
    const UNITS: [&str; 6] = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = (bytes.max(1.0).log2() as usize / 10).clamp(1, UNITS.len());
    format!("{:.1} {}", bytes / 1024f64.powi(power as i32), UNITS[power - 1])
}

/// How many units there are, if each takes one option of every choice.
pub fn combinations<T>(choices: &[Vec<T>]) -> u64 {
    choices.iter().map(|options| options.len() as u64).product()
}

/// The options that a unit takes.
pub fn combination<T: Copy>(unit: u64, choices: &[Vec<T>]) -> impl Iterator<Item = T> {
    digits(unit, choices.iter().map(Vec::len)).zip(choices).map(|(digit, options)| options[digit])
}

/// The digit of `number` in each of the `bases`, the lowest first.
pub fn digits(mut number: u64, bases: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    bases.map(move |base| {
        let digit = number % base as u64;
        number /= base as u64;
        digit as usize
    })
}
