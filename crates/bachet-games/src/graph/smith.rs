//! Smith's values, which add like Grundy values on a graph that has cycles.
//!
//! Idea: in round k, a node gets the value k if no option has it, and each option that has no finite
//! value can be answered by a move to one that has. A node that still lacks an option of value k
//! after the round is infinite.
//! Cost: linear in the edges, for each value.
//! Papers: Smith, Journal of Combinatorial Theory 1 (1966); Fraenkel and Yesha, the same, A 43 (1986).

use bachet_core::{Job, Stop};

use crate::engine::Arena;

#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    /// None is infinite.
    pub finite: Option<u32>,
    /// The order in which the finite values were given, by which a winner makes progress.
    pub counter: u32,
}

pub(super) fn values(arena: &Arena, job: &Job) -> Result<Vec<Value>, Stop> {
    let nodes = arena.positions().len();
    let reversed = arena.reversed();
    let mut values = vec![Value { finite: None, counter: nodes as u32 }; nodes];
    let mut is_open = vec![true; nodes];
    let mut counter = 0;
    for round in 0.. {
        job.check()?;
        let mut has_option = vec![false; nodes];
        let unvalued =
            |node| arena.moves(node).iter().filter(|&&to| values[to as usize].finite.is_none());
        let mut unanswered: Vec<usize> =
            arena.positions().map(|node| unvalued(node).count()).collect();
        let mut ready: Vec<u32> =
            arena.positions().filter(|&it| unanswered[it as usize] == 0).collect();
        while let Some(node) = ready.pop() {
            if has_option[node as usize] || !std::mem::take(&mut is_open[node as usize]) {
                continue;
            }
            values[node as usize] = Value { finite: Some(round), counter };
            counter += 1;
            for &source in reversed.get(node) {
                let is_new = !std::mem::replace(&mut has_option[source as usize], true);
                if is_new && values[source as usize].finite.is_none() {
                    for &earlier in reversed.get(source) {
                        unanswered[earlier as usize] -= 1;
                        ready.extend((unanswered[earlier as usize] == 0).then_some(earlier));
                    }
                }
            }
        }
        is_open.iter_mut().zip(has_option).for_each(|(is_open, has_option)| *is_open &= has_option);
        if !is_open.contains(&true) {
            break;
        }
    }
    Ok(values)
}
