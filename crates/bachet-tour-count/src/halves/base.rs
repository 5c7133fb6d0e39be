//! The sweep of one side's cells, which all units share.

use super::plan::Side;
use crate::engine::Context;
use crate::frontier::Key;
use crate::table::{Groups, SMALL_PART, Setback, advance_far};

/// A side's table after as many of its cells as there is room for.
pub(super) struct Base<K> {
    /// The keys of a group have the same degrees in the levels that the base was made for.
    pub groups: Groups<K>,
    pub done: usize,
    /// With the freed parts, which the allocator may still hold.
    pub bytes: u64,
}

impl<K: Key> Base<K> {
    pub fn new(
        side: &Side,
        levels: usize,
        room: u64,
        context: &Context<'_>,
    ) -> Result<Self, Setback> {
        let (parts, done) = advance_far(&side.cells, room, context)?;
        let slots: Vec<_> =
            side.vertices(levels).filter_map(|vertex| vertex.slot_after(done)).collect();
        let groups = Groups::new(parts, &slots, context.job)?;
        let freed = 2 * groups.bytes().min(context.job.memory() / SMALL_PART);
        Ok(Self { bytes: groups.bytes() + freed, groups, done })
    }
}
