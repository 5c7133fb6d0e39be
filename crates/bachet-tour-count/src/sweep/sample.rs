//! Draws cycles with equal chances, by walking back through a sweep and weighing each way by its count.

use std::rc::Rc;

use bachet_core::Random;
use bachet_search::transfer::Numbers;

use super::link::{Link, Links};
use super::trace::ways;
use super::{Failure, Sweep};
use crate::engine::Context;
use crate::frontier::Packed;

const BYTES_A_STEP: u64 = 400;

struct Stage {
    link: Rc<Link<Packed>>,
    /// The edge of each arm.
    edges: Vec<u32>,
    /// The ways to each key before the link.
    before: Numbers,
}

/// A sweep with all its counts.
pub struct Weighed {
    stages: Vec<Stage>,
    /// The place of the finished cycles in the last table.
    last: Option<usize>,
}

impl Weighed {
    /// Gives up after making `most_keys` keys.
    pub fn new(sweep: &Sweep, most_keys: u64, context: &Context<'_>) -> Result<Self, Failure> {
        if !sweep.is_packed() {
            return Err(Failure::Spent);
        }
        let mut links = Links::<Packed>::new(&sweep.order, most_keys);
        let mut numbers = Numbers::new(None);
        let mut stages = Vec::new();
        let mut kept_bytes = 0;
        for (step, edges) in sweep.steps() {
            let before = numbers.copied();
            kept_bytes += before.bytes() + BYTES_A_STEP;
            let held = links.made_bytes + kept_bytes + 2 * numbers.bytes();
            let room = context.room.checked_sub(held).ok_or(Failure::Full(held))?;
            let link = links.advance(step, room, context)?;
            numbers.pass(&link.sources, context.job)?;
            stages.push(Stage { link, edges, before });
        }
        Ok(Self { stages, last: sweep.finish(links.table()) })
    }

    /// The edges of a cycle, unless there is none.
    pub fn draw(&self, random: &mut Random) -> Option<Vec<u32>> {
        let mut state = self.last?;
        let mut cycle = Vec::new();
        for Stage { link, edges, before } in self.stages.iter().rev() {
            let options = ways(link, state).into_iter().map(|way| (way, before.get(way.0)));
            let (source, chosen) = random.weighted(options.collect());
            let arms = (0..link.step.forced()).chain(chosen.into_iter().flatten());
            cycle.extend(arms.map(|arm| edges[arm]));
            state = source;
        }
        Some(cycle)
    }
}
