//! What a run has worked out for its latest games, so that a range of positions shares the work.

use std::sync::Mutex;

use bachet_core::{Halt, Job};
use bachet_search::tree::locked;

/// Enough for the games of one sum.
const MOST_KEPT: usize = 8;

struct Shelf<T>(Mutex<Vec<T>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

/// Something that is worth keeping.
pub(crate) trait Kept: Send + Sized + 'static {
    /// The memory that it holds.
    fn bytes(&self) -> usize;

    /// Lends `work` the one that `serves`, or a new one. Nothing is locked meanwhile: another thread
    /// makes its own.
    fn lend<T>(
        serves: impl Fn(&Self) -> bool,
        new: impl FnOnce() -> Result<Self, Halt>,
        job: &Job,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let shelf = job.kept::<Shelf<Self>>();
        let known = {
            let mut all = locked(&shelf.0);
            let known = all.iter().position(serves).map(|place| all.remove(place));
            // The others must leave nearly all the memory to this one, and let go of a checkpoint.
            let bytes: usize = all.iter().map(Self::bytes).sum();
            if all.len() >= MOST_KEPT || job.afford(16 * bytes).is_err() || job.share().is_stored()
            {
                all.clear();
            }
            known
        };
        let mut kept = known.map_or_else(new, Ok)?;
        let result = work(&mut kept);
        locked(&shelf.0).push(kept);
        result
    }

    /// What `look` finds in the latest one for which it finds anything.
    fn peek<T>(job: &Job, look: impl Fn(&Self) -> Option<T>) -> Option<T> {
        locked(&job.kept::<Shelf<Self>>().0).iter().rev().find_map(look)
    }
}
