//! Exactly equal chances among solutions that are few enough to be listed and kept.

use std::ops::ControlFlow;

use bachet_core::{Halt, Job, Random, past_limit};

use crate::graph::Lists;

/// The numbers of all the solutions together.
const MOST_ITEMS: usize = 1 << 26;

/// Every solution, each as a list of numbers.
pub struct Pool(Lists);

impl Pool {
    /// Keeps what a search lists. It is refused if that is too much; `advice` then ends the message.
    pub fn gather(
        advice: &str,
        job: &Job,
        list: impl FnOnce(&mut dyn FnMut(&[usize]) -> ControlFlow<()>) -> Result<(), Halt>,
    ) -> Result<Self, Halt> {
        let mut all = Lists::default();
        let size = |all: &Lists| all.items().len() + all.len();
        list(&mut |solution| {
            all.push(solution.iter().map(|&item| item as u32));
            let has_room = size(&all) <= MOST_ITEMS && job.afford(8 * size(&all)).is_ok();
            if has_room { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        job.afford(8 * size(&all))?;
        if size(&all) > MOST_ITEMS {
            past_limit!("a draw with exactly equal chances is past the limit here: {advice}");
        }
        Ok(Self(all))
    }

    /// There is none if there is no solution.
    pub fn draw(&self, random: &mut Random) -> Option<Vec<usize>> {
        let drawn = (!self.0.is_empty()).then(|| self.0.get(random.below(self.0.len()) as u32))?;
        Some(drawn.iter().map(|&item| item as usize).collect())
    }
}
