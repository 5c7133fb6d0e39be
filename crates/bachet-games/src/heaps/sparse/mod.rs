//! The values of a game that splits heaps, without looking at every split.
//!
//! Idea: heaps are valued a block at a time. If neither part of a split is *near*, which is small, both are
//! known a whole block earlier. So a [`Lookahead`] shows most options of a thousand heaps at once, on
//! any thread, and only the few values that it leaves in doubt are sought in each heap's splits. Where
//! the game has [`Classes`], a common value comes only from a split with a rare heap. The lookahead sees
//! all of those, so only the near splits are left to scan.
//!
//! Invariant: a value is called missing only when every split that could give it has been seen. The
//! choice of classes affects the time alone.
//!
//! Cost: a fraction of a step for each rare heap, for each heap. Without classes, a few vector scans.

mod classes;
mod common_splits;
mod far_splits;
mod lookahead;
mod marking;
mod near_splits;
mod rare_splits;

use bachet_core::simd::{Kernel, Lanes, WIDTH};
use bachet_core::{Job, Stop};

use self::classes::Classes;
use self::lookahead::{Doubts, End, Lookahead};
use self::marking::Marking;
use self::near_splits::NearSplits;
use super::code::{Code, LEAVES_ONE, LEAVES_TWO, MOST_DIGITS};

/// A bit for each heap of a block. A byte is kept spare, so that maps are read by bytes and shifted once.
type Marks = [u32; 2 * WIDTH];
pub(super) const BLOCK: usize = 8 * size_of::<Marks>() - 8;
/// The largest heap that is near. It is over two blocks.
const NEAR: usize = 2048;
/// From this heap on, each near heap is the smaller part of a split, whatever is taken.
const FIRST_HEAP: usize = 2 * NEAR + MOST_DIGITS + 2;
/// The heaps that are valued between two looks at the budgets.
const POLL: usize = 64;
/// Without classes, marking is quicker while the heaps are fewer than the square of the bound over this.
const MARKING_SHARE: usize = 256;

pub(super) struct Sparse {
    code: Code,
    /// The amounts whose taking may split, and those whose taking may leave one heap.
    takes: Vec<usize>,
    plain_takes: Vec<usize>,
    marking: Marking,
    plan: Option<(Lookahead, NearSplits)>,
    doubts: Doubts,
    next_plan: usize,
}

/// How far the values came: to a stop, or to one that is too large to store.
pub(super) enum Setback {
    Stopped(Stop),
    TooLarge,
}

impl Sparse {
    pub fn new(code: &Code) -> Self {
        Self {
            code: code.clone(),
            takes: code.takes(LEAVES_TWO).collect(),
            plain_takes: code.takes(LEAVES_ONE).collect(),
            marking: Marking::default(),
            plan: None,
            doubts: Doubts::default(),
            next_plan: FIRST_HEAP,
        }
    }

    pub fn bytes(&self) -> usize {
        self.plan.as_ref().map_or(0, |(lookahead, near)| lookahead.bytes() + near.bytes())
    }

    /// Adds the values of up to a block of heaps. With `has_helper`, this is one of the job's threads.
    /// New indexes are made to suit the `room`, in bytes.
    pub fn add_values(
        &mut self,
        values: &mut Vec<u16>,
        has_helper: bool,
        room: usize,
        job: &Job,
    ) -> Result<(), Setback> {
        if values.len() >= self.next_plan {
            self.make_plan(values, room);
        }
        let Some((lookahead, near)) = &mut self.plan else {
            return (0..POLL).try_for_each(|_| {
                let value = self.marking.next_value(&self.code, &self.takes, values);
                u16::try_from(value).map(|value| values.push(value)).map_err(|_| Setback::TooLarge)
            });
        };
        let start = values.len();
        if self.doubts.start != start {
            lookahead.work(start, End::First, job.simd());
            lookahead.collect(start, &mut self.doubts);
        }
        let shared = &*lookahead;
        let mut rare = Vec::new();
        let block = Block {
            code: &self.code,
            takes: &self.takes,
            plain_takes: &self.plain_takes,
            near,
            doubts: &self.doubts,
            lookahead: shared,
            values,
            rare: &mut rare,
            job,
        };
        let look_ahead = |end| shared.work(start + BLOCK, end, job.simd());
        let settle = || {
            let settled = job.simd().with_lanes(block);
            look_ahead(End::First);
            settled
        };
        let settled =
            if has_helper { rayon::join(settle, || look_ahead(End::Last)).0 } else { settle() };
        lookahead.rare.extend(rare);
        let late = lookahead.rare.len() - lookahead.covered;
        let is_outgrown =
            values[start..].iter().max().is_some_and(|&it| usize::from(it) >= lookahead.bound);
        if settled.is_err() || is_outgrown || late > POLL + lookahead.covered / 8 {
            self.next_plan = 0;
        } else {
            lookahead.collect(start + BLOCK, &mut self.doubts);
            lookahead.take_in(values);
        }
        settled
    }

    /// Chooses the classes afresh.
    fn make_plan(&mut self, values: &[u16], room: usize) {
        let largest = usize::from(values.iter().copied().max().unwrap_or(0));
        let bound = (largest + 1).next_power_of_two().max(64);
        let classes = Classes::best(values, bound, &self.takes);
        self.plan = None;
        let plan = |classes: Option<Classes>| {
            (classes.is_some() || values.len() > bound * bound / MARKING_SHARE).then(|| {
                let is_unequal = self.code.is_unequal;
                let lookahead =
                    Lookahead::new(values, classes, bound, &self.takes, is_unequal, room);
                (lookahead, NearSplits::new(values, classes, bound, &self.takes))
            })
        };
        // The planes of the rare heaps cannot be cut down, so they are done without.
        self.plan = match plan(classes) {
            Some((lookahead, _)) if classes.is_some() && lookahead.bytes() > room => plan(None),
            fitting => fitting,
        };
        self.doubts.start = 0;
        self.next_plan = self.plan.as_ref().map_or(values.len() + values.len() / 4, |it| it.0.end);
    }
}

/// The work of valuing one block.
struct Block<'a> {
    code: &'a Code,
    takes: &'a [usize],
    plain_takes: &'a [usize],
    near: &'a mut NearSplits,
    doubts: &'a Doubts,
    lookahead: &'a Lookahead,
    values: &'a mut Vec<u16>,
    /// Its own rare heaps.
    rare: &'a mut Vec<u32>,
    job: &'a Job,
}

impl Kernel for Block<'_> {
    type Output = Result<(), Setback>;

    fn run<L: Lanes>(self) -> Self::Output {
        L::compiled(
            #[inline(always)]
            || {
                for lane in 0..BLOCK {
                    if lane % POLL == 0 && self.lookahead.classes.is_none() {
                        self.job.check().map_err(Setback::Stopped)?;
                    }
                    let heap = self.values.len();
                    self.near.advance(self.values, self.takes);
                    let value = self.least_missing::<L>(lane).ok_or(Setback::TooLarge)?;
                    self.values.push(value);
                    if self.lookahead.classes.is_some_and(|it| it.is_rare(value, heap)) {
                        self.rare.push(heap as u32);
                    }
                }
                Ok(())
            },
        )
    }
}

impl Block<'_> {
    #[allow(clippy::manual_find, reason = "a closure would not be compiled for the vector path")]
    #[inline(always)]
    fn least_missing<L: Lanes>(&self, lane: usize) -> Option<u16> {
        let reach = self.lookahead.reach;
        let words = self.doubts.words[lane / 32 * reach..][..reach].as_chunks().0;
        for (first, words) in (0..=u16::MAX).step_by(WIDTH).zip(words) {
            let mut doubts = (L::load(words) & L::splat(1 << (lane % 32))).nonzero();
            while doubts != 0 {
                let value = first + doubts.trailing_zeros() as u16;
                if !self.is_option(value, self.lookahead.covered) {
                    return Some(value);
                }
                doubts &= doubts - 1;
            }
        }
        for value in u16::try_from(reach).ok()?..=u16::MAX {
            if !self.is_option(value, 0) {
                return Some(value);
            }
        }
        None
    }

    /// For the next heap. So many of the rare heaps are known not to give the value, if it is common.
    #[inline(always)]
    fn is_option(&self, value: u16, covered: usize) -> bool {
        let values = &self.values[..];
        let heap = values.len();
        let is_rare = self.lookahead.classes.is_none_or(|classes| classes.is_rare(value, heap));
        if self.plain_takes.iter().any(|taken| values[heap - taken] == value)
            || self.near.give(values, self.takes, value, is_rare)
        {
            return true;
        }
        if is_rare {
            return far_splits::give(self.code, self.takes, values, value);
        }
        // Equal halves give 0, which is then rare.
        let gives = |&rare: &u32| {
            let others =
                self.takes.iter().filter_map(|taken| heap.checked_sub(taken + rare as usize));
            others
                .filter(|&other| other > 0)
                .any(|other| values[other] ^ values[rare as usize] == value)
        };
        let late = &self.lookahead.rare[covered..];
        !(late.is_empty() && self.rare.is_empty()) && late.iter().chain(&*self.rare).any(gives)
    }
}
