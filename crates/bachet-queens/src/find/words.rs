//! The exact search for the last queens of a list, on all threads, with a machine word for the open rows of each column.

use std::sync::atomic::{AtomicBool, Ordering};

use bachet_core::{Job, Stop};
use rayon::prelude::*;

use crate::search::{Line, Search};

const WIDEST: usize = u64::BITS as usize;
const MOST_QUEENS: usize = 28;
/// The search is divided into at least so many branches.
const BRANCHES: usize = 200;
/// With no more queens than these to place, it is not divided further.
const FEW: usize = 12;
const NODES_PER_POLL: u64 = 1 << 16;

/// The columns that are still free come first.
#[derive(Clone, Copy, Default)]
struct Node {
    columns: [u8; MOST_QUEENS],
    open: [u64; MOST_QUEENS],
    /// The place of the column that is being filled, and its rows that are still to be tried.
    chosen: usize,
    untried: u64,
}

impl Node {
    /// Places a queen in the chosen column of the node before, which had `left` free ones. False
    /// means that some line has no room.
    #[inline(always)]
    fn follow(&mut self, before: &Self, queen: u64, left: usize) -> bool {
        let column = before.columns[before.chosen];
        self.columns = before.columns;
        self.columns[before.chosen] = before.columns[left - 1];
        let [mut once, mut twice] = [0u64; 2];
        let mut tightest = u32::MAX;
        for place in 0..left - 1 {
            let open = before.open[if place == before.chosen { left - 1 } else { place }];
            let gap = u32::from(self.columns[place].abs_diff(column));
            let open = open & !(queen | queen.wrapping_shl(gap) | queen.wrapping_shr(gap));
            self.open[place] = open;
            twice |= once & open;
            once |= open;
            tightest = tightest.min(open.count_ones() << 8 | place as u32);
        }
        if tightest >> 8 == 0 || (once.count_ones() as usize) < left - 1 {
            return false;
        }
        self.chosen = tightest as usize % 256;
        self.untried = self.open[self.chosen];
        // A row with one open cell forces a queen too.
        let lone = once & !twice;
        if lone != 0 && tightest >> 8 > 1 {
            self.untried = lone & lone.wrapping_neg();
            self.chosen = self.open.iter().position(|open| open & self.untried != 0).unwrap_or(0);
        }
        true
    }
}

pub(super) fn suits(search: &Search<'_>) -> bool {
    let queens = search.queens;
    queens.n <= WIDEST
        && (FEW..=MOST_QUEENS).contains(&search.left)
        && !queens.is_torus
        && !queens.is_symmetric()
}

/// Whether there is a completion.
pub(super) fn completes(search: &Search<'_>, job: &Job) -> Result<bool, Stop> {
    let mut left = search.left;
    let mut root = Node::default();
    for (place, &number) in search.free(0).iter().enumerate() {
        root.columns[place] = number as u8;
        root.open[place] = search.cells(Line { axis: 0, number }).map(|[_, row]| 1 << row).sum();
    }
    root.chosen = (0..left).min_by_key(|&place| root.open[place].count_ones()).unwrap_or(0);
    root.untried = root.open[root.chosen];
    let mut branches = vec![root];
    while branches.len() < BRANCHES && left > FEW {
        let child = |node: &Node, row: usize| {
            let mut child = Node::default();
            (node.untried >> row & 1 == 1 && child.follow(node, 1 << row, left)).then_some(child)
        };
        branches = branches
            .iter()
            .flat_map(|node| (0..WIDEST).filter_map(move |row| child(node, row)))
            .collect();
        left -= 1;
    }
    let is_found = AtomicBool::new(false);
    let exhaust = |branch: Node| {
        let mut nodes = vec![branch; left];
        let mut depth = 0;
        while !is_found.load(Ordering::Relaxed) {
            match job.simd().run(
                #[inline(always)]
                || descend(&mut nodes, &mut depth),
            ) {
                Some(true) => is_found.store(true, Ordering::Relaxed),
                Some(false) => break,
                None => job.check()?,
            }
        }
        Ok::<_, Stop>(())
    };
    job.in_parallel(|| branches.into_par_iter().try_for_each(exhaust))?;
    Ok(is_found.into_inner())
}

/// Goes on for a while from a depth, and says whether there is a completion, once that is known.
#[inline(always)]
fn descend(nodes: &mut [Node], depth: &mut usize) -> Option<bool> {
    let all = nodes.len();
    for _ in 0..NODES_PER_POLL {
        while nodes[*depth].untried == 0 {
            let Some(above) = depth.checked_sub(1) else { return Some(false) };
            *depth = above;
        }
        let [node, next, ..] = &mut nodes[*depth..] else { return Some(true) };
        let queen = node.untried & node.untried.wrapping_neg();
        node.untried ^= queen;
        *depth += usize::from(next.follow(node, queen, all - *depth));
    }
    None
}
