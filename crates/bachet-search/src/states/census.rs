//! How many states lie at each distance from a start.

use bachet_core::{Job, Stop};

use super::{Levels, Space, State, Way};

/// With room for the answer that is made of the counts.
const BYTES_A_DISTANCE: usize = 220;

/// The states by their distance.
#[derive(Clone, Debug)]
pub struct Census {
    /// The exact counts at distance 0, 1, 2… None of them is 0.
    pub counts: Vec<u64>,
    /// Some of those at the last distance.
    pub farthest: Vec<State>,
    /// Whether no state lies farther.
    pub is_complete: bool,
    /// The budget that ended it, if one did.
    pub stop: Option<Stop>,
}

impl Census {
    /// How many of the farthest states are named.
    pub const MOST_NAMED: usize = 5;

    /// Counts for as long as it `goes_on`. If the `total` is known, the last level is not expanded.
    pub fn take(
        space: &dyn Space,
        start: &[u64],
        total: Option<u64>,
        goes_on: &dyn Fn(&Levels<'_>) -> bool,
        job: &Job,
    ) -> Self {
        let farthest = vec![start.into()];
        let mut census = Self { counts: vec![1], farthest, is_complete: false, stop: None };
        let ended = Levels::new(space, Way::Forward, start).and_then(|mut levels| {
            let ended = census.count(&mut levels, total, goes_on, job);
            census.farthest = levels.examples(Self::MOST_NAMED);
            ended
        });
        Self { stop: ended.err(), ..census }
    }

    fn count(
        &mut self,
        levels: &mut Levels<'_>,
        total: Option<u64>,
        goes_on: &dyn Fn(&Levels<'_>) -> bool,
        job: &Job,
    ) -> Result<(), Stop> {
        while Some(levels.visited()) != total {
            if !goes_on(levels) {
                return Ok(());
            }
            let answer = (BYTES_A_DISTANCE * self.counts.len()) as u64;
            if !levels.advance(job.memory().saturating_sub(answer), job)? {
                break;
            }
            self.counts.push(levels.size());
            job.progress("counting positions", levels.visited(), total);
        }
        self.is_complete = true;
        Ok(())
    }
}
