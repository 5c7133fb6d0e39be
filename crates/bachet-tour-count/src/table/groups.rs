//! Many steps on a large table.
//!
//! Idea: a step changes no degree in a slot that it does not touch. So the table is grouped by the
//! degrees in slots that the next few steps leave alone, and each group takes those steps by itself,
//! within the processor's cache and on any thread.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use bachet_core::{Job, Stop, heap, sort};
use rayon::prelude::*;

use super::{Entry, Index, Setback, Snapshot, Table, bytes, class};
use crate::engine::Context;
use crate::frontier::{Key, Step, degree};

/// The keys that a group should have, and the most slots by which to group.
const GROUP_KEYS: f64 = 2000.0;
const MOST_SLOTS: usize = 9;

/// A step takes the room of this many tables: the old one, the new, and the groups in hand.
const COPIES: u64 = 3;
/// A table is small if it takes less than one part in so many of the memory.
pub const SMALL_PART: u64 = 16;

/// A table in the order of the classes in some slots.
pub struct Groups<K> {
    entries: Table<K>,
    starts: Vec<usize>,
}

impl<K: Key> Groups<K> {
    pub fn new(parts: Vec<Table<K>>, slots: &[u8], job: &Job) -> Result<Self, Stop> {
        let batches = || parts.iter().flat_map(|part| part.chunks(1 << 16));
        let mut starts = vec![0; 3usize.pow(slots.len() as u32) + 2];
        for batch in batches() {
            job.check()?;
            batch.iter().for_each(|entry| starts[class(entry.key, slots) + 2] += 1);
        }
        (1..starts.len()).for_each(|class| starts[class] += starts[class - 1]);
        let keys = starts[starts.len() - 1];
        let mut entries = heap::with_huge_pages(keys);
        entries.resize(keys, Entry { key: K::EMPTY, ways: 0 });
        for batch in batches() {
            job.check()?;
            for &entry in batch {
                let next = &mut starts[class(entry.key, slots) + 1];
                entries[*next] = entry;
                *next += 1;
            }
        }
        starts.dedup();
        drop(parts);
        // To take pages anew is slow, so small tables don't give theirs back.
        if bytes(&entries) > job.memory() / SMALL_PART {
            heap::give_back();
        }
        Ok(Self { entries, starts })
    }

    pub fn bytes(&self) -> u64 {
        bytes(&self.entries)
    }

    /// None is empty.
    pub fn iter(&self) -> impl Iterator<Item = &[Entry<K>]> {
        self.starts.array_windows().map(|&[start, end]| &self.entries[start..end])
    }

    /// Each group after the steps. The groups in hand take no more `room` than the finished ones may.
    fn advance(
        &self,
        steps: &[Step],
        room: u64,
        threads: usize,
        job: &Job,
    ) -> Result<Vec<Table<K>>, Setback> {
        let groups: Vec<_> = self.iter().collect();
        let made = AtomicU64::new(0);
        let threads = threads.min(groups.len()).max(1);
        let tables: Vec<_> = groups.iter().map(|_| OnceLock::new()).collect();
        for_each_group(groups.len(), threads, job, &|index, number| {
            job.check()?;
            let own = room / threads as u64;
            let mut table = index.advance(groups[number], &steps[0], own, job)?;
            for step in &steps[1..] {
                table = index.advance(&table, step, own / 2, job)?;
            }
            table.shrink_to_fit();
            let made = made.fetch_add(bytes(&table), Ordering::Relaxed) + bytes(&table);
            tables[number].get_or_init(|| table);
            if made > room { Err(Setback::Full) } else { Ok(()) }
        })?;
        Ok(tables.into_iter().filter_map(OnceLock::into_inner).collect())
    }
}

/// Not generic, so that the threads' code is compiled once for all keys.
fn for_each_group(
    groups: usize,
    threads: usize,
    job: &Job,
    work: &(dyn Fn(&mut Index, usize) -> Result<(), Setback> + Sync),
) -> Result<(), Setback> {
    if threads > 1 {
        return job
            .in_parallel(|| (0..groups).into_par_iter().try_for_each_init(Index::default, work));
    }
    let mut index = Index::default();
    (0..groups).try_for_each(|group| work(&mut index, group))
}

/// The table, in parts, after as many of the steps as can be taken within `room` bytes, and the number
/// of those steps.
pub fn advance_far<K: Key>(
    steps: &[Step],
    room: u64,
    context: &Context<'_>,
) -> Result<(Vec<Table<K>>, usize), Setback> {
    let job = context.job;
    let room = room / COPIES;
    let mut parts = vec![vec![Entry { key: K::EMPTY, ways: 1 }]];
    let mut done = 0;
    let mut snapshot =
        job.share().checkpoint.is_some().then(|| Snapshot::of::<K>(steps, room, job));
    if let Some(snapshot) = &mut snapshot {
        context.note_snapshot(snapshot);
        if let Some((table, taken)) = snapshot.load(job) {
            parts = vec![table];
            done = taken;
        }
    }
    let mut longest = steps.len();
    while done < steps.len() && longest > 0 {
        let (run, slots) = next_run(&parts, &steps[done..steps.len().min(done + longest)]);
        if !slots.is_empty() {
            job.progress("sweeping", done as u64, Some(steps.len() as u64));
        }
        let groups = Groups::new(std::mem::take(&mut parts), &slots, job)?;
        match groups.advance(run, room, job.threads(), job) {
            Ok(next) => (parts, done) = (next, done + run.len()),
            Err(Setback::Full) => {
                heap::give_back();
                (parts, longest) = (vec![groups.entries], run.len() / 2);
            }
            Err(setback) => return Err(setback),
        }
        context.note_states(parts.iter().map(Vec::len).sum());
        if let Some(snapshot) = &mut snapshot {
            snapshot.offer(&parts, done, done == steps.len() || longest == 0, job);
        }
    }
    Ok((parts, done))
}

/// The table, in parts, after all the steps. They are taken on this thread, within `room` bytes.
pub fn advance_through<K: Key>(
    table: Table<K>,
    mut steps: &[Step],
    room: u64,
    job: &Job,
) -> Result<Vec<Table<K>>, Setback> {
    let mut parts = vec![table];
    while !steps.is_empty() {
        let (run, slots) = next_run(&parts, steps);
        let groups = Groups::new(std::mem::take(&mut parts), &slots, job)?;
        parts = groups.advance(run, room / COPIES, 1, job)?;
        steps = &steps[run.len()..];
    }
    Ok(parts)
}

/// The first steps, as many as leave enough slots alone, and those slots.
fn next_run<'a, K: Key>(parts: &[Table<K>], steps: &'a [Step]) -> (&'a [Step], Vec<u8>) {
    let keys: usize = parts.iter().map(Vec::len).sum();
    let wanted = ((keys as f64 / GROUP_KEYS).log(2.5).ceil() as usize).min(MOST_SLOTS);
    if wanted == 0 {
        return (&steps[..1], Vec::new());
    }
    let sample: Vec<K> = parts.iter().flatten().step_by(keys / 256 + 1).map(|at| at.key).collect();
    let commonest = |&slot: &u8| {
        let having = |wanted| sample.iter().filter(|key| degree(key.get(slot)) == wanted).count();
        (0..3).map(having).max()
    };
    let is_free = |slot: &u8| !steps[0].touches(*slot) && commonest(slot) < Some(sample.len());
    let mut slots: Vec<u8> = (0..K::SLOTS).filter(is_free).collect();
    let mut length = 1;
    while let Some(step) = steps.get(length) {
        if slots.iter().filter(|&&slot| !step.touches(slot)).count() < wanted {
            break;
        }
        slots.retain(|&slot| !step.touches(slot));
        length += 1;
    }
    sort::by_key(&mut slots, commonest);
    slots.truncate(wanted + usize::from(length > 2 && wanted < MOST_SLOTS));
    (&steps[..length], slots)
}
