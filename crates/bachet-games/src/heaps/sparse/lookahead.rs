//! What the splits with no near heap show of a block, before the block before it is valued.

use std::ops::Range;
use std::sync::{Mutex, PoisonError, RwLock};

use bachet_core::simd::{Kernel, Lanes, Simd, WIDTH};
use bachet_search::tree::locked;

use super::classes::Classes;
use super::common_splits::{CommonSplits, Effort};
use super::rare_splits::{GROUP, GROUPS, RareSplits};
use super::{BLOCK, Marks, NEAR};

/// Where the values in use are few, and where they are more than `MANY_VALUES`, and so each is scarce.
/// More maps would save scans, and miss the cache as often.
const SLIGHT: Effort = Effort { maps: 16, shifts: 1024, few: 12 };
const GREAT: Effort = Effort { maps: 128, shifts: 2048, few: 16 };
const MANY_VALUES: usize = 256;
/// Every other heap, from the first.
const EVEN: u32 = 0x5555_5555;

/// For each 32 heaps of a block, and each value below the reach: those that it was not shown for.
#[derive(Default)]
pub(super) struct Doubts {
    pub start: usize,
    pub words: Vec<u32>,
}

/// Some values that are shown together.
struct Task {
    groups: [usize; GROUPS],
    /// Each with its row among the groups'.
    values: Vec<(u16, usize)>,
    open: Mutex<Vec<Marks>>,
}

struct Indexes {
    planes: Option<RareSplits>,
    maps: CommonSplits,
    /// A block that is not yet in them. The first thread to come enters it.
    waiting: Option<[u16; BLOCK]>,
}

/// From which end a thread takes the tasks. So it has the same ones for each block, and their data in its cache.
#[derive(Clone, Copy)]
pub(super) enum End {
    First,
    Last,
}

pub(super) struct Lookahead {
    pub classes: Option<Classes>,
    /// A power of two above every value.
    pub bound: usize,
    /// Values from this one up have not come lately, and are not worth showing. It fills whole vectors.
    pub reach: usize,
    /// The rare heaps that are not near, in order, and how many of them are in the planes.
    pub rare: Vec<u32>,
    pub covered: usize,
    /// It serves for blocks that start below this heap.
    pub end: usize,
    takes: Vec<usize>,
    is_unequal: bool,
    indexes: RwLock<Indexes>,
    tasks: Vec<Task>,
    open_tasks: Mutex<Range<usize>>,
}

impl Lookahead {
    /// With little `room`, in bytes, it shows less.
    pub fn new(
        values: &[u16],
        classes: Option<Classes>,
        bound: usize,
        takes: &[usize],
        is_unequal: bool,
        room: usize,
    ) -> Self {
        let mut counts = vec![0; bound];
        values[values.len() - values.len() / 8..]
            .iter()
            .for_each(|&value| counts[usize::from(value)] += 1);
        let reach = counts
            .iter()
            .rposition(|&count| count > 0)
            .map_or(0, |largest| largest + 1)
            .next_multiple_of(WIDTH);
        let is_rare = |&heap: &usize| classes.is_some_and(|it| it.is_rare(values[heap], heap));
        let rare: Vec<u32> =
            (NEAR + 1..values.len()).filter(is_rare).map(|heap| heap as u32).collect();
        let is_wanted = |value| {
            classes.is_none_or(|it| it.is_rare(value as u16, 0) || it.is_rare(value as u16, 1))
        };
        let wanted: Vec<bool> = (0..reach).map(is_wanted).collect();
        let effort = if counts.iter().filter(|&&count| count > 0).count() > MANY_VALUES {
            GREAT
        } else {
            SLIGHT
        };
        // Once the rare heaps have died out, there is little to choose anew.
        let has_died_out =
            classes.is_some() && rare.last().is_none_or(|&last| (last as usize) < values.len() / 2);
        let end = values.len() + if has_died_out { values.len() } else { values.len() / 4 };
        let indexes = Indexes {
            planes: classes
                .filter(|_| !rare.is_empty())
                .map(|it| RareSplits::new(&rare, values, it, bound, takes)),
            maps: CommonSplits::new(values, &counts, &wanted, effort, end + BLOCK, room),
            waiting: None,
        };
        let tasks = tasks(classes, bound, reach);
        Self {
            indexes: indexes.into(),
            open_tasks: Mutex::new(0..tasks.len()),
            tasks,
            end,
            covered: rare.len(),
            takes: takes.to_vec(),
            is_unequal,
            classes,
            bound,
            reach,
            rare,
        }
    }

    pub fn bytes(&self) -> usize {
        let Indexes { planes, maps, .. } =
            &*self.indexes.read().unwrap_or_else(PoisonError::into_inner);
        maps.bytes() + planes.as_ref().map_or(0, RareSplits::bytes) + 4 * self.rare.capacity()
    }

    /// Hands over the latest block, whose values are below the bound.
    pub fn take_in(&mut self, values: &[u16]) {
        self.indexes.get_mut().unwrap_or_else(PoisonError::into_inner).waiting =
            values.last_chunk().copied();
    }

    /// Does tasks for the block from `start`, until none is left. A thread may work at each end.
    pub fn work(&self, start: usize, end: End, simd: Simd) {
        let read = || self.indexes.read().unwrap_or_else(PoisonError::into_inner);
        if read().waiting.is_some() {
            let indexes = &mut *self.indexes.write().unwrap_or_else(PoisonError::into_inner);
            if let Some(block) = indexes.waiting.take() {
                indexes.maps.index(&block);
                indexes.planes.iter_mut().for_each(|planes| planes.index(&block));
            }
        }
        let next = || match end {
            End::First => locked(&self.open_tasks).next(),
            End::Last => locked(&self.open_tasks).next_back(),
        };
        let indexes = &*read();
        for task in std::iter::from_fn(next) {
            simd.with_lanes(Showing { lookahead: self, indexes, task: &self.tasks[task], start });
        }
    }

    /// Collects what the tasks have found, and makes them ready for the next block.
    pub fn collect(&mut self, start: usize, doubts: &mut Doubts) {
        self.open_tasks = Mutex::new(0..self.tasks.len());
        doubts.start = start;
        doubts.words.resize(Marks::default().len() * self.reach, 0);
        for task in &self.tasks {
            for (&(value, _), open) in task.values.iter().zip(&*locked(&task.open)) {
                let words = doubts.words[usize::from(value)..].iter_mut().step_by(self.reach);
                words.zip(open).for_each(|(word, open)| *word = *open);
            }
        }
    }
}

/// The values below the reach, by the groups of their places.
fn tasks(classes: Option<Classes>, bound: usize, reach: usize) -> Vec<Task> {
    let place = |value: usize| classes.map_or(value, |classes| classes.place(value, bound));
    let mut values: Vec<usize> = (0..reach).collect();
    values.sort_by_key(|&value| std::cmp::Reverse(place(value)));
    let mut tasks = Vec::new();
    for half in values.chunk_by(|&one, &next| 2 * place(one) / bound == 2 * place(next) / bound) {
        let groups: Vec<&[usize]> =
            half.chunk_by(|&one, &next| place(one) / GROUP == place(next) / GROUP).collect();
        for groups in groups.chunks(GROUPS) {
            let row =
                |group: usize, value: usize| (value as u16, group * GROUP + place(value) % GROUP);
            let values = groups
                .iter()
                .enumerate()
                .flat_map(|(group, all)| all.iter().map(move |&it| row(group, it)));
            let values = values.collect();
            let groups =
                std::array::from_fn(|group| place(groups[group % groups.len()][0]) / GROUP);
            tasks.push(Task { groups, values, open: Mutex::default() });
        }
    }
    tasks
}

struct Showing<'a> {
    lookahead: &'a Lookahead,
    indexes: &'a Indexes,
    task: &'a Task,
    start: usize,
}

impl Kernel for Showing<'_> {
    type Output = ();

    fn run<L: Lanes>(self) {
        let Self { lookahead, indexes: Indexes { planes, maps, .. }, task, start } = self;
        let Lookahead { classes, takes, .. } = lookahead;
        // The heaps for which a value is rare, and so is an option by common heaps too.
        let rare_for = |value: u16| {
            let lanes = |lane: usize| {
                u32::from(classes.is_none_or(|it| it.is_rare(value, start + lane))) << lane
            };
            EVEN * (lanes(0) | lanes(1))
        };
        let has_common = task.values.iter().any(|&(value, _)| rare_for(value) != !0);
        let mut all_open = locked(&task.open);
        all_open.clear();
        L::compiled(
            #[inline(always)]
            || {
                let shown = match planes {
                    Some(planes) if has_common => Some(planes.shown::<L>(task.groups, start)),
                    _ => None,
                };
                for &(value, row) in &task.values {
                    // Two equal halves are no option there, and would show 0.
                    let shown = shown.as_ref().filter(|_| value > 0 || !lookahead.is_unequal);
                    let mut open =
                        shown.map_or([!0; _], |shown| shown.as_flattened()[row].map(|word| !word));
                    open[open.len() - 1] &= !0 >> (32 - BLOCK % 32);
                    let lanes = rare_for(value);
                    if lanes != 0 {
                        let mut rare = open.map(|word| word & lanes);
                        maps.show::<L>(value, &mut rare, start, takes);
                        open.iter_mut().zip(rare).for_each(|(open, rare)| *open &= rare | !lanes);
                    }
                    all_open.push(open);
                }
            },
        );
    }
}
