//! The count by sweeping two halves of the board towards a cut, and joining their tables.
//!
//! Idea: a vertex of the cut has two edges in all, so its degree on one side fixes that on the other.
//! The cells of each side are swept once for all units. A unit then decides the edges within the cut,
//! vertex by vertex, and follows only the parts of the two tables whose degrees match. If one side
//! mirrors the other, one table serves for both, and each pair of parts stands for its images too.
//! Cost: the keys of one half, times the ways to add the edges within the cut.

mod base;
mod cut;
mod join;
mod pairing;
mod pass;
mod plan;

use std::sync::OnceLock;

use bachet_core::exact::UBig;
use bachet_core::{Error, Halt};
pub use join::Joiner;
pub use pairing::MOST_PATHS;
pub use plan::Plan;

use self::base::Base;
use self::pass::Passes;
use crate::Method;
use crate::engine::{Context, Engine, Outline, digits};
use crate::frontier::{Key, Packed};
use crate::table::Setback;

/// How the names of the splits begin.
pub const SPLITS: &str = "cut-degrees-";
/// The units fix the degrees of at least this many vertices of the cut, if it has them.
const UNIT_VERTICES: usize = 6;
/// A unit waits for this much room rather than make more passes.
const AMPLE_BYTES: u64 = 1 << 28;
/// What a thread's heap may hold beyond its tables. Larger blocks go back to the system.
const LOOSE_BYTES: u64 = 1 << 26;
/// For each key of a whole sweep's estimate: about the bytes that are enough, and so few that the
/// count is refused without a try.
const ENOUGH_BYTES_A_KEY: f64 = 3.0;
const TOO_FEW_BYTES_A_KEY: f64 = 0.25;
/// How much quicker than a whole sweep it is, and if one table serves for both halves.
const SPEEDUP: f64 = 6.0;
const MIRRORED_SPEEDUP: f64 = 30.0;
/// The estimates are so many times higher with free ends, for tables of the same size.
const FREE_ENDS_EXCESS: f64 = 4.0;

/// `cut-degrees-1`: a unit fixes the degrees, on the first side, of the vertices of the cut's first
/// levels. The first level is its lowest digit. Of degrees that a reflection exchanges, one set counts
/// for all, as [`Plan::weight`] says. `cut-degrees-2` is the same with free ends, whose levels come in
/// another order.
struct Halves<K> {
    plan: Plan,
    unit_levels: usize,
    /// One for each side that is not a mirror image.
    bases: OnceLock<Result<Vec<Base<K>>, Setback>>,
    keys: f64,
    seconds: f64,
}

impl Plan {
    /// `keys` and `seconds` are the estimates for a whole sweep.
    pub fn engine(self, keys: f64, seconds: f64) -> Box<dyn Engine> {
        let excess = if self.has_free_ends { FREE_ENDS_EXCESS } else { 1.0 };
        let keys = keys / excess;
        let seconds = seconds / excess / if self.is_mirrored { MIRRORED_SPEEDUP } else { SPEEDUP };
        if self.width() <= usize::from(Packed::SLOTS) {
            Box::new(Halves::<Packed>::new(self, keys, seconds))
        } else {
            Box::new(Halves::<[u8; 32]>::new(self, keys, seconds))
        }
    }
}

impl<K: Key> Halves<K> {
    fn new(plan: Plan, keys: f64, seconds: f64) -> Self {
        let is_enough = |&levels: &usize| plan.sides[0].vertices(levels).count() >= UNIT_VERTICES;
        let unit_levels = (0..plan.levels()).find(is_enough).unwrap_or(plan.levels());
        Self { plan, unit_levels, bases: OnceLock::new(), keys, seconds }
    }

    fn bases(&self, context: &Context<'_>) -> Result<Vec<Base<K>>, Setback> {
        if TOO_FEW_BYTES_A_KEY * self.keys > context.room as f64 {
            return Err(Setback::Full);
        }
        let _all = context.reserve(context.room);
        let sides = &self.plan.sides[..if self.plan.is_mirrored { 1 } else { 2 }];
        let room = context.room / sides.len() as u64;
        sides.iter().map(|side| Base::new(side, self.unit_levels, room, context)).collect()
    }

    fn count_unit(&self, unit: u64, context: &Context<'_>) -> Result<UBig, Setback> {
        let bases = self.bases.get_or_init(|| self.bases(context)).as_ref().map_err(|&why| why)?;
        let held: u64 = bases.iter().map(|base| base.bytes).sum();
        let free = context.room.saturating_sub(held);
        let ample = AMPLE_BYTES.min((self.keys * 4.0) as u64);
        let shares = (free / ample.max(1)).clamp(1, context.job.threads() as u64);
        let _turn = context.reserve(context.room / shares);
        let own = free / shares;
        let classes = digits(unit, (0..self.unit_levels).map(|level| self.plan.classes(level)));
        Passes::new(&self.plan, bases, classes.collect(), context)
            .count(own - (own / 2).min(LOOSE_BYTES))
    }
}

impl<K: Key> Engine for Halves<K> {
    fn outline(&self) -> Outline {
        let plan = &self.plan;
        let seconds = self.seconds;
        let units = (0..self.unit_levels).map(|level| plan.classes(level) as u64).product();
        let method = if plan.is_mirrored { Method::MirroredHalves } else { Method::Halves };
        let width = plan.sides[0].vertices(plan.levels()).count();
        let split = if plan.has_free_ends { "cut-degrees-2" } else { "cut-degrees-1" };
        Outline { split, method, units, width, seconds }
    }

    fn count(&self, unit: u64, context: &Context<'_>) -> Result<UBig, Halt> {
        self.count_unit(unit, context).map_err(|setback| match setback {
            Setback::Stopped(reason) => reason.into(),
            Setback::Full => {
                context.lacks((ENOUGH_BYTES_A_KEY * self.keys).max(2.0 * context.room as f64))
            }
            Setback::Overflow => {
                Error::past_limit("the ways to fill half of this board are past the limit of 2^64")
                    .into()
            }
        })
    }
}
