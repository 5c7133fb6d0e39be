//! The work on one unit: from the bases, through the levels of the cut, to the joins.
//!
//! A *pass* has a class for each of the first levels, and keeps only the keys that can still come to
//! it. A pass that does not fit gives way to one for each class of the next level.

use std::mem::take;
use std::sync::atomic::Ordering;

use bachet_core::exact::UBig;
use bachet_core::heap;

use super::base::Base;
use super::join::Joiner;
use super::plan::Plan;
use crate::engine::Context;
use crate::frontier::{Bound, Key, Step, degree, joined};
use crate::table::{Entry, Index, Setback, Table, advance_through, bytes};

/// Passes repeat much of each other's work, so a unit is not divided into more than this many.
const MOST_PASSES: usize = 81;
/// The keys that are taken from a base between two looks at the clock.
const CHUNK: usize = 1 << 12;

/// A side's keys of each class of one level.
type Buckets<K> = [Table<K>; 9];

pub(super) struct Passes<'a, K> {
    plan: &'a Plan,
    bases: &'a [Base<K>],
    context: &'a Context<'a>,
    /// The first side's classes in this pass. The first `unit_levels` are the unit's own.
    classes: Vec<usize>,
    unit_levels: usize,
    /// The first side's classes on the way to the tables in hand.
    route: Vec<usize>,
    /// Each side's slots of the cut, so ordered that the same vertices meet.
    cuts: [Vec<u8>; 2],
    /// For each level, kept for their room.
    buckets: Vec<[Buckets<K>; 2]>,
    index: Index,
    joiner: Joiner,
}

impl<'a, K: Key> Passes<'a, K> {
    pub fn new(
        plan: &'a Plan,
        bases: &'a [Base<K>],
        classes: Vec<usize>,
        context: &'a Context<'a>,
    ) -> Self {
        let unit_levels = classes.len();
        let cuts = plan.cuts();
        let buckets = (0..plan.levels()).map(|_| Default::default()).collect();
        let route = Vec::new();
        let index = Index::default();
        let joiner = Joiner::default();
        Self { plan, bases, context, classes, unit_levels, route, cuts, buckets, index, joiner }
    }

    /// The cycles of the present classes, within `room` bytes.
    pub fn count(&mut self, room: u64) -> Result<UBig, Setback> {
        let plan = self.plan;
        let levels = self.classes.len();
        if plan.weight(&self.classes) == 0 {
            return Ok(UBig::ZERO);
        }
        match self.pass(room) {
            Err(Setback::Full) if levels < plan.levels() => {}
            result => return result,
        }
        let passes: usize = (self.unit_levels..=levels).map(|level| plan.classes(level)).product();
        if passes > MOST_PASSES {
            return Err(Setback::Full);
        }
        self.context.passes.fetch_max(passes as u64, Ordering::Relaxed);
        let mut total = UBig::ZERO;
        for class in 0..plan.classes(levels) {
            self.classes.push(class);
            total += self.count(room)?;
            self.classes.pop();
        }
        Ok(total)
    }

    fn pass(&mut self, room: u64) -> Result<UBig, Setback> {
        if self.groups(1).next().is_none() {
            return Ok(UBig::ZERO);
        }
        let first = self.sweep(0, room)?;
        if first.is_empty() {
            return Ok(UBig::ZERO);
        }
        let room = room.saturating_sub(bytes(&first));
        let second = self.sweep(1, room)?;
        self.route.clear();
        self.level([&first, &second], room.saturating_sub(bytes(&second)))
    }

    /// The class that this pass has in a level on one side, if it has one.
    fn wanted(&self, side: usize, level: usize) -> Option<usize> {
        let &class = self.classes.get(level)?;
        Some(if side == 0 { class } else { self.plan.facing(level, class) })
    }

    /// What a key must keep to after `done` steps, to come to this pass's classes in some levels.
    fn bounds(&self, side: usize, levels: usize, done: usize) -> Vec<Bound> {
        let mut bounds = Vec::new();
        for (number, level) in self.plan.sides[side].levels[..levels].iter().enumerate() {
            let mut class = self.wanted(side, number).unwrap_or_default();
            for vertex in level.vertices.iter().rev() {
                let most = (class % 3) as u8;
                let least = most.saturating_sub(vertex.edges_after(done).min(2) as u8);
                bounds.extend(vertex.slot_after(done).map(|slot| Bound { slot, least, most }));
                class /= 3;
            }
        }
        bounds
    }

    /// The groups of a side's base that this unit needs.
    fn groups(&self, side: usize) -> impl Iterator<Item = &[Entry<K>]> {
        let base = &self.bases[side % self.bases.len()];
        let bounds = self.bounds(side, self.unit_levels, base.done);
        base.groups.iter().filter(move |group| bounds.iter().all(|it| it.admits(group[0].key)))
    }

    /// This pass's keys after all the cells of a side. Equal ones are not always merged.
    fn sweep(&self, side: usize, room: u64) -> Result<Table<K>, Setback> {
        let job = self.context.job;
        let base = &self.bases[side % self.bases.len()];
        let levels = self.classes.len();
        let bounds = self.bounds(side, levels, base.done);
        let is_in_pass = |entry: &&Entry<K>| bounds.iter().all(|bound| bound.admits(entry.key));
        let steps: Vec<Step> = (1..)
            .zip(&self.plan.sides[side].cells)
            .skip(base.done)
            .map(|(done, step)| step.within(&self.bounds(side, levels, done)))
            .collect();
        let most = room as usize / 3 / size_of::<Entry<K>>();
        // What the base has left to do is done for a part of it at a time.
        let most_in_hand = if steps.is_empty() { most } else { most / 2 };
        let mut left: usize = self.groups(side).map(<[_]>::len).sum();
        let mut chunks = self.groups(side).flat_map(|group| group.chunks(CHUNK));
        let mut parts: Vec<Table<K>> = Vec::new();
        while left > 0 {
            let mut table = heap::with_huge_pages((most_in_hand + CHUNK).min(left));
            while table.len() <= most_in_hand
                && let Some(chunk) = chunks.next()
            {
                job.check()?;
                left -= chunk.len();
                if levels == self.unit_levels {
                    table.extend_from_slice(chunk);
                } else {
                    table.extend(chunk.iter().filter(is_in_pass));
                }
            }
            let held: u64 = parts.iter().map(|part| bytes(part)).sum();
            parts.extend(advance_through(table, &steps, room - held, job)?);
            if parts.iter().map(Vec::len).sum::<usize>() > most {
                return Err(Setback::Full);
            }
        }
        if parts.len() == 1 {
            return Ok(parts.swap_remove(0));
        }
        let mut table = heap::with_huge_pages(parts.iter().map(Vec::len).sum());
        parts.into_iter().for_each(|part| table.extend(part));
        Ok(table)
    }

    /// The cycles from two tables whose degrees match in the levels of the route.
    fn level(&mut self, tables: [&[Entry<K>]; 2], mut room: u64) -> Result<UBig, Setback> {
        let plan = self.plan;
        let level = self.route.len();
        if tables.iter().any(|table| table.is_empty()) {
            return Ok(UBig::ZERO);
        }
        let weight = plan.weight(&self.route);
        if weight == 0 {
            return Ok(UBig::ZERO);
        }
        if level == plan.levels() {
            let cuts = [&self.cuts[0][..], &self.cuts[1]];
            return Ok(self.joiner.join(tables, cuts, self.context.job)? * weight);
        }
        let mut buckets = take(&mut self.buckets[level]);
        let most_kept = room / 32;
        for side in 0..2 {
            self.distribute(tables[side], side, level, &mut buckets[side], room)?;
            room = room.saturating_sub(buckets[side].iter().map(|bucket| bytes(bucket)).sum());
        }
        let mut total = UBig::ZERO;
        for own in 0..plan.classes(level) {
            self.route.push(own);
            total += self.level([&buckets[0][own], &buckets[1][plan.facing(level, own)]], room)?;
            self.route.pop();
        }
        let capacity: usize = buckets.as_flattened().iter().map(Vec::capacity).sum();
        if (capacity * size_of::<Entry<K>>()) as u64 <= most_kept {
            self.buckets[level] = buckets;
        }
        Ok(total)
    }

    /// Takes a level's steps, and sorts the keys by their class in it.
    fn distribute(
        &mut self,
        table: &[Entry<K>],
        side: usize,
        level: usize,
        buckets: &mut Buckets<K>,
        room: u64,
    ) -> Result<(), Setback> {
        let job = self.context.job;
        let wanted = self.wanted(side, level);
        let level = &self.plan.sides[side].levels[level];
        // A lone edge seldom makes equal keys, and the join merges those.
        let edge = level.steps.last().and_then(|step| step.lone_edge());
        let mut merged: Option<Table<K>> = None;
        for step in &level.steps[..level.steps.len() - usize::from(edge.is_some())] {
            let from = merged.as_deref().unwrap_or(table);
            merged = Some(self.index.advance(from, step, room / 2, job)?);
        }
        buckets.iter_mut().for_each(Vec::clear);
        let slots = [0, level.vertices.len() - 1].map(|vertex| level.vertices[vertex].slot);
        for (number, batch) in merged.as_deref().unwrap_or(table).chunks(1 << 10).enumerate() {
            if number % 16 == 1 {
                job.check()?;
            }
            job.simd().run(
                #[inline(always)]
                || sort(batch, edge, slots, wanted, buckets),
            );
            if buckets.iter().map(|bucket| bytes(bucket)).sum::<u64>() > room / 3 {
                return Err(Setback::Full);
            }
        }
        Ok(())
    }
}

/// Files each key as it is, and with an `edge`. A level of one vertex has its slot twice.
#[inline(always)]
fn sort<K: Key>(
    table: &[Entry<K>],
    edge: Option<[u8; 2]>,
    slots: [u8; 2],
    wanted: Option<usize>,
    buckets: &mut Buckets<K>,
) {
    let radix = if slots[0] == slots[1] { 0 } else { 3 };
    let class_of =
        |key: K| usize::from(radix * degree(key.get(slots[0])) + degree(key.get(slots[1])));
    let is_wanted = |class: usize| wanted.is_none_or(|wanted| wanted == class);
    let has = |slot: u8| u8::from(edge.is_some_and(|edge| edge.contains(&slot)));
    let rise = usize::from(radix * has(slots[0]) + has(slots[1]));
    for &Entry { key, ways } in table {
        let class = class_of(key);
        if is_wanted(class) {
            buckets[class].push(Entry { key, ways });
        }
        if let Some(edge) = edge
            && is_wanted(class + rise)
            && let Some(key) = joined(key, edge)
        {
            buckets[class + rise].push(Entry { key, ways });
        }
    }
}
