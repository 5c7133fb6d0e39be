//! A puzzle's positions as the states of the general engine.

use bachet_core::Job;
use bachet_search::states::{Space, State};

use crate::Puzzle;
use crate::cars::Cars;
use crate::floor::Floor;
use crate::shapes::Shapes;

/// A state has a field for each block of the floor.
pub(crate) trait Model: Space {
    fn state(&self, anchors: &[u32]) -> State;

    fn anchors(&self, state: &[u64]) -> Vec<u32>;

    /// The word of a block's field, its bits there, and what they are with the block at this
    /// anchor, if it can ever be there.
    fn field(&self, block: usize, anchor: u32) -> Option<(usize, u64, u64)>;
}

pub(crate) fn model<'a>(floor: &'a Floor, puzzle: &Puzzle, job: &Job) -> Box<dyn Model + 'a> {
    match Cars::new(floor, puzzle, job.simd()) {
        Some(cars) => Box::new(cars),
        None => Box::new(Shapes::new(floor, puzzle.metric)),
    }
}

/// Whether a state has each block that the goal names where it must end.
pub(crate) fn goal_test(
    floor: &Floor,
    model: &dyn Model,
) -> impl Fn(&[u64]) -> bool + Sync + use<> {
    let named =
        floor.blocks.iter().enumerate().filter_map(|(index, block)| Some((index, block.goal?)));
    let fields: Option<Vec<_>> = named.map(|(index, anchor)| model.field(index, anchor)).collect();
    move |state| {
        let holds = |&(word, mask, value): &(usize, u64, u64)| state[word] & mask == value;
        fields.as_ref().is_some_and(|fields| fields.iter().all(holds))
    }
}
