//! Lists the cycles by walking back through all the links of a sweep. Every key came from the
//! start, so the walk meets no dead end.

use std::rc::Rc;

use bachet_core::Visitor;

use super::link::{Link, Links};
use super::{Failure, Sweep};
use crate::engine::Context;
use crate::frontier::{Chosen, Key, Packed};
use crate::network::Cycle;

/// Visits each cycle. It can fail for want of room or keys only before the first cycle.
pub fn trace(
    sweep: &Sweep,
    most_keys: u64,
    context: &Context<'_>,
    visit: Visitor<'_, Cycle>,
) -> Result<(), Failure> {
    if sweep.is_packed() {
        trace_with::<Packed>(sweep, most_keys, context, visit)
    } else {
        trace_with::<[u8; 64]>(sweep, most_keys, context, visit)
    }
}

fn trace_with<K: Key>(
    sweep: &Sweep,
    most_keys: u64,
    context: &Context<'_>,
    visit: Visitor<'_, Cycle>,
) -> Result<(), Failure> {
    const BYTES_A_STEP: u64 = 320;
    let mut links = Links::<K>::new(&sweep.order, most_keys);
    let mut chain: Vec<(Rc<Link<K>>, Vec<u32>)> = Vec::new();
    for (step, edges) in sweep.steps() {
        let held = links.made_bytes + BYTES_A_STEP * chain.len() as u64;
        let room = context.room.checked_sub(held).ok_or(Failure::Full(held))?;
        chain.push((links.advance(step, room, context)?, edges));
    }
    let Some(last) = sweep.finish(links.table()) else { return Ok(()) };
    chain.reverse();
    // For each link from the last, the ways that are left. The one in use is on top.
    let mut stack = vec![ways(&chain[0].0, last)];
    while let Some(top) = stack.last() {
        match (top.last(), chain.get(stack.len())) {
            (Some(&(state, _)), Some((link, _))) => {
                stack.push(ways(link, state));
                continue;
            }
            (Some(_), None) => {
                context.job.check()?;
                let cycle = stack.iter().zip(&chain).flat_map(|(ways, (link, edges))| {
                    let chosen = ways[ways.len() - 1].1.into_iter().flatten();
                    (0..link.step.forced()).chain(chosen).map(|arm| edges[arm])
                });
                if sweep.network.follow(cycle).is_some_and(|cycle| visit(cycle).is_break()) {
                    break;
                }
            }
            (None, _) => drop(stack.pop()),
        }
        stack.last_mut().and_then(Vec::pop);
    }
    Ok(())
}

/// The ways to a key: the place of the key before, and the arms taken.
pub(super) fn ways<K: Key>(link: &Link<K>, state: usize) -> Vec<(usize, Chosen)> {
    let mut sources = link.sources.get(state as u32).to_vec();
    sources.sort_unstable();
    sources.dedup();
    let mut ways = Vec::new();
    for source in sources.into_iter().map(|source| source as usize) {
        link.step.follow(link.from[source], |key, chosen| {
            if link.step.renumber(key) == link.to[state] {
                ways.push((source, chosen));
            }
        });
    }
    ways
}
