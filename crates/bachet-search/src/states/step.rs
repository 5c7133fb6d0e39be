//! What the stores of a search share as they make a level: the moves, the threads and the memory.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bachet_core::{Job, Stop, heap};
use rayon::prelude::*;

use super::{Space, Way};

/// Removes from a batch the states that are not worth keeping.
pub(super) type Filter<'a> = &'a (dyn Fn(&mut Vec<u64>) + Sync);

/// The way from one level to the next.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub space: &'a dyn Space,
    pub way: Way,
    pub filter: Option<Filter<'a>>,
    pub job: &'a Job,
}

impl Step<'_> {
    /// Replaces `found` with the neighbours that are worth keeping.
    pub fn expand(&self, parents: &[u64], found: &mut Vec<u64>) {
        found.clear();
        self.space.neighbours(parents, self.way, found);
        if let Some(filter) = self.filter {
            filter(found);
        }
    }
}

/// Works on each item, on all threads, and gives the results in order.
pub(super) fn for_each<I: Send, T: Send>(
    items: Vec<I>,
    job: &Job,
    work: impl Fn(I) -> Result<T, Stop> + Sync,
) -> Result<Vec<T>, Stop> {
    if job.threads() == 1 || items.len() <= 1 {
        return items.into_iter().map(work).collect();
    }
    job.in_parallel(|| items.into_par_iter().map(&work).collect())
}

/// The bytes that threads may still take.
pub(super) struct Allowance(AtomicU64);

impl Allowance {
    pub fn new(bytes: u64) -> Self {
        Self(bytes.into())
    }

    pub fn take(&self, bytes: usize) -> Result<(), Stop> {
        let taken = self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(bytes as u64));
        taken.map(drop).map_err(|_| Stop::Memory)
    }

    /// Makes room in a list for so many more words. A long list grows by little, as it may be
    /// most of the budget.
    pub fn reserve(&self, list: &mut Vec<u64>, more: usize) -> Result<(), Stop> {
        const SHORT: usize = 1 << 14;
        if list.capacity() - list.len() >= more {
            return Ok(());
        }
        let more = more.max(if list.len() < SHORT { list.len() } else { list.len() / 8 });
        self.take(size_of::<u64>() * (list.len() + more - list.capacity()))?;
        heap::refusable(|| list.try_reserve_exact(more))
    }
}
