//! The tables of keys, and the links between them.

use std::collections::VecDeque;
use std::rc::Rc;

use bachet_search::graph::Lists;
use bachet_search::transfer::MOST_SOURCES;
use rayon::slice::ParallelSliceMut;

use super::Failure;
use crate::engine::Context;
use crate::frontier::{Key, Order, Step};

/// Sorting is not interrupted, so it is done in parts of about this many moves.
const PART: usize = 1 << 20;

/// One step from one table. Tables are in a fixed order, so equal sets of keys are equal lists.
pub(super) struct Link<K> {
    pub step: Step,
    pub from: Rc<Vec<K>>,
    pub to: Rc<Vec<K>>,
    /// For each key, the places in `from` of the keys that lead to it, once for each way.
    pub sources: Lists,
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Move<K> {
    key: K,
    source: u32,
}

impl<K: Key> Link<K> {
    fn new(
        from: Rc<Vec<K>>,
        step: Step,
        room: u64,
        most_keys: u64,
        context: &Context<'_>,
    ) -> Result<Self, Failure> {
        let job = context.job;
        let bits = (2 * from.len() / PART).next_power_of_two().ilog2();
        let mut parts = vec![Vec::new(); 1 << bits];
        let bytes = |moves: usize, keys: usize| {
            let keys = (from.len() + keys) * (size_of::<K>() + 4);
            (moves * (size_of::<Move<K>>() + 4) + keys) as u64
        };
        let mut moves = 0;
        for (source, &key) in (0..).zip(from.iter()) {
            step.follow(key, |next, _| {
                let key = step.renumber(next);
                parts[(key.scatter() >> 32 >> (32 - bits)) as usize].push(Move { key, source });
                moves += 1;
            });
            if source % 256 == 0 {
                job.check()?;
                if moves as u64 / 2 > most_keys {
                    return Err(Failure::Spent);
                }
                if bytes(moves, moves / 2) > room || moves > 1 << 31 {
                    let whole = bytes(moves, moves / 2) as f64 / f64::from(source + 1);
                    return Err(Failure::Full((whole * from.len() as f64) as u64));
                }
            }
        }
        let mut to = Vec::new();
        let mut starts = Vec::new();
        let mut places = Vec::with_capacity(moves);
        for mut part in parts {
            job.check()?;
            let by_key = |one: &Move<K>, other: &Move<K>| ({ one.key }).cmp(&{ other.key });
            if part.len() > 1 << 15 && job.threads() > 1 {
                job.in_parallel(|| part.par_sort_unstable_by(by_key));
            } else {
                part.sort_unstable_by(by_key);
            }
            for alike in part.chunk_by(|one, other| by_key(one, other).is_eq()) {
                if alike.len() > MOST_SOURCES {
                    return Err(Failure::Spent);
                }
                to.push(alike[0].key);
                starts.push(places.len() as u32);
                places.extend(alike.iter().map(|way| way.source));
            }
        }
        starts.push(places.len() as u32);
        to.shrink_to_fit();
        context.note_states(to.len());
        Ok(Self { step, from, to: Rc::new(to), sources: Lists::from_parts(starts, places) })
    }

    pub fn bytes(&self) -> u64 {
        (self.to.len() * (size_of::<K>() + 4) + self.sources.items().len() * 4 + 512) as u64
    }
}

/// The latest table, and the latest links in case they are needed again.
pub(super) struct Links<K> {
    table: Rc<Vec<K>>,
    kept: VecDeque<Rc<Link<K>>>,
    most_kept: usize,
    kept_bytes: u64,
    keys_left: u64,
    /// The bytes of all the links that were ever made.
    pub made_bytes: u64,
}

impl<K: Key> Links<K> {
    pub fn new(order: &Order, most_keys: u64) -> Self {
        let most_kept = if order.is_long() { 8 * order.width } else { 0 };
        let table = Rc::new(vec![K::EMPTY]);
        let kept = VecDeque::new();
        Self { table, kept, most_kept, kept_bytes: 0, keys_left: most_keys, made_bytes: 0 }
    }

    pub fn table(&self) -> &[K] {
        &self.table
    }

    /// Takes a step, with `room` bytes for all the links.
    pub fn advance(
        &mut self,
        step: Step,
        room: u64,
        context: &Context<'_>,
    ) -> Result<Rc<Link<K>>, Failure> {
        context.job.check()?;
        let table = &self.table;
        let fits = |link: &&Rc<Link<K>>| {
            link.from.len() == table.len()
                && link.step == step
                && (Rc::ptr_eq(&link.from, table) || link.from == *table)
        };
        let link = match self.kept.iter().rfind(fits) {
            Some(link) => Rc::clone(link),
            None => self.make(step, room, context)?,
        };
        self.table = Rc::clone(&link.to);
        Ok(link)
    }

    fn make(
        &mut self,
        step: Step,
        room: u64,
        context: &Context<'_>,
    ) -> Result<Rc<Link<K>>, Failure> {
        self.forget(room / 2);
        let build = |links: &Self| {
            let from = Rc::clone(&links.table);
            let room = room - links.kept_bytes;
            Link::new(from, step.clone(), room, links.keys_left, context)
        };
        let link = Rc::new(match build(self) {
            Err(Failure::Full(_)) if !self.kept.is_empty() => {
                self.forget(0);
                build(self)?
            }
            link => link?,
        });
        self.keys_left = self.keys_left.checked_sub(link.to.len() as u64).ok_or(Failure::Spent)?;
        self.made_bytes += link.bytes();
        self.kept_bytes += link.bytes();
        self.kept.push_back(Rc::clone(&link));
        self.forget(room / 2);
        Ok(link)
    }

    /// Forgets links until `needed` more bytes fit beside the latest one.
    pub fn make_room(&mut self, latest: &Link<K>, needed: u64, room: u64) -> Result<(), Failure> {
        let needed = needed + latest.bytes() + (latest.from.len() * size_of::<K>()) as u64;
        self.forget(room.checked_sub(needed).ok_or(Failure::Full(needed))?);
        Ok(())
    }

    fn forget(&mut self, most_bytes: u64) {
        while self.kept.len() > self.most_kept || self.kept_bytes > most_bytes {
            self.kept_bytes -= self.kept.pop_front().map_or(0, |link| link.bytes());
        }
    }
}
