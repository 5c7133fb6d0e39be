//! Beam search: breadth first, keeping at each depth only the states that score lowest.
//!
//! Idea: the cut is set from a sample of the children, so that nothing is sorted and threads share
//! every pass. Children of a common label pay a toll, which keeps the beam varied. A table of
//! recent hashes drops most states that were met before. Only lines that are still alive are kept.
//! Cost: the width times the depth; memory linear in the width.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bachet_core::simd::prefetch;
use bachet_core::{Job, Stop};
use rayon::prelude::*;

/// A parent's number has 24 bits, and a level may come out a little wider than was asked.
pub const MOST_WIDTH: usize = 12_000_000;
/// How many children the cut is set from.
const FEWEST_SAMPLES: usize = 200;
const MOST_SAMPLES: usize = 2_000;
/// How many states a thread takes at a time.
const SMALLEST_SHARE: usize = 96;
const LARGEST_SHARE: usize = 2_048;
const HASHES_A_STATE: usize = 8;
const LEVELS_BETWEEN_PRUNINGS: usize = 16;

/// States of one length in bytes, and the steps between them.
pub trait Space: Sync {
    /// Visits each step that is worth taking from `state`. Mark it `#[inline(always)]`.
    fn expand(&self, state: &[u8], visit: impl FnMut(Step));

    /// Takes the step of this label.
    fn apply(&self, state: &mut [u8], label: u8);

    /// The most steps from any state.
    fn most_steps(&self) -> usize;

    /// What the steps to the goal add to the hash, if there is a goal.
    fn goal_hash(&self) -> Option<u64>;

    /// What a child's score rises by, each time that the children with its label double.
    fn toll(&self) -> i32;
}

/// A step from a state to its child.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Tells it from the state's other steps.
    pub label: u8,
    /// What it adds to the score.
    pub score: i32,
    /// What it adds to the hash, modulo 2⁶⁴.
    pub hash: u64,
}

/// A state of the newest level.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    hash: u64,
    /// Less the start's.
    pub score: i32,
    /// How it was reached.
    pub link: Link,
}

/// A parent's number in its level, and the label of the step from it.
#[derive(Clone, Copy, Debug)]
pub struct Link(u32);

impl Link {
    #[inline]
    fn new(parent: usize, label: u8) -> Self {
        Self((parent as u32) << 8 | u32::from(label))
    }

    /// The parent's number.
    #[inline]
    pub fn parent(self) -> usize {
        self.0 as usize >> 8
    }

    /// The step's label.
    #[inline]
    pub fn label(self) -> u8 {
        self.0 as u8
    }
}

/// What a new level holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Only the goal, as far as its hash can tell.
    Goal,
    /// States to go on from.
    Open,
    /// Nothing new.
    Empty,
}

/// A search under way. On one thread its course is the same every time.
pub struct Beam<'a, S> {
    space: &'a S,
    state_bytes: usize,
    nodes: Vec<Node>,
    /// The states of the level before `nodes`, or at first the start.
    parents: Vec<u8>,
    states: Vec<u8>,
    /// The children of each share of a level.
    broods: Vec<Vec<Node>>,
    sample: Vec<i64>,
    seen: Vec<AtomicU32>,
    /// The links of each level after the start.
    history: Vec<Vec<Link>>,
    /// The depth and number of a node whose path is not yet in `marked_path`.
    mark: Option<(usize, usize)>,
    marked_path: Vec<u8>,
}

/// About the bytes that each state of a beam's width takes.
pub fn bytes_a_state(state_bytes: usize, most_steps: usize) -> usize {
    let history = 3 * LEVELS_BETWEEN_PRUNINGS * size_of::<Link>();
    let hashes = 2 * HASHES_A_STATE * size_of::<u32>();
    // A vector that has grown may be twice its length.
    2 * (2 * state_bytes + (1 + most_steps) * size_of::<Node>()) + history + hashes
}

impl<'a, S: Space> Beam<'a, S> {
    /// A beam that holds only `start`, and is expected to grow to about `width`.
    pub fn new(space: &'a S, start: &[u8], width: usize) -> Self {
        let hashes = (HASHES_A_STATE * width.max(FEWEST_SAMPLES)).next_power_of_two();
        Self {
            space,
            state_bytes: start.len(),
            nodes: vec![Node { hash: 0, score: 0, link: Link(0) }],
            parents: start.to_vec(),
            states: Vec::new(),
            broods: Vec::new(),
            sample: Vec::new(),
            seen: std::iter::repeat_with(AtomicU32::default).take(hashes).collect(),
            history: Vec::new(),
            mark: None,
            marked_path: Vec::new(),
        }
    }

    /// The newest level.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The number of the node that scores lowest.
    pub fn leader(&self) -> usize {
        (0..self.nodes.len()).min_by_key(|&index| self.nodes[index].score).unwrap_or(0)
    }

    /// The state of a node.
    pub fn state(&self, index: usize) -> Vec<u8> {
        let link = self.nodes[index].link;
        let mut state =
            self.parents[link.parent() * self.state_bytes..][..self.state_bytes].to_vec();
        if !self.history.is_empty() {
            self.space.apply(&mut state, link.label());
        }
        state
    }

    /// Remembers a node, in place of the one before.
    pub fn mark(&mut self, index: usize) {
        self.mark = Some((self.history.len(), index));
    }

    /// The labels of the steps to the marked node.
    pub fn marked_path(&mut self) -> &[u8] {
        if let Some((depth, mut index)) = self.mark.take() {
            self.marked_path.resize(depth, 0);
            for (label, links) in self.marked_path.iter_mut().zip(&self.history[..depth]).rev() {
                *label = links[index].label();
                index = links[index].parent();
            }
        }
        &self.marked_path
    }

    /// Goes one step deeper, and keeps about `width` states. For more than one of `threads`, call
    /// it within [`Job::in_parallel`].
    pub fn advance(&mut self, width: usize, threads: usize, job: &Job) -> Result<Level, Stop> {
        let width = width.clamp(1, MOST_WIDTH);
        let is_shared = threads > 1 && self.nodes.len() >= 2 * SMALLEST_SHARE;
        let share = if is_shared { self.nodes.len().div_ceil(2 * threads) } else { LARGEST_SHARE };
        let goal = self.expand(share.clamp(SMALLEST_SHARE, LARGEST_SHARE), is_shared, job)?;
        std::mem::swap(&mut self.parents, &mut self.states);
        self.nodes.clear();
        match goal {
            Some(goal) => self.nodes.push(goal),
            None => self.select(width, is_shared),
        }
        self.history.push(self.nodes.iter().map(|node| node.link).collect());
        if self.history.len().is_multiple_of(LEVELS_BETWEEN_PRUNINGS) {
            self.prune_history();
        }
        Ok(match goal {
            Some(_) => Level::Goal,
            None if self.nodes.is_empty() => Level::Empty,
            None => Level::Open,
        })
    }

    /// Writes out each node's state, and lists its children. Returns the goal if it is among them.
    fn expand(&mut self, share: usize, is_shared: bool, job: &Job) -> Result<Option<Node>, Stop> {
        let Self { space, state_bytes, ref nodes, ref parents, .. } = *self;
        let is_start = self.history.is_empty();
        let goal_hash = space.goal_hash();
        self.states.resize(nodes.len() * state_bytes, 0);
        self.broods.resize_with(nodes.len().div_ceil(share), Vec::new);
        let expand_share = |(number, (states, brood)): (usize, (&mut [u8], &mut Vec<Node>))| {
            job.check()?;
            // A vector's length is written all the time, so it must not lie beside another's.
            let mut children = std::mem::take(brood);
            children.clear();
            job.simd().run(
                #[inline(always)]
                || {
                    for (index, state) in (number * share..).zip(states.chunks_mut(state_bytes)) {
                        let link = nodes[index].link;
                        state.copy_from_slice(
                            &parents[link.parent() * state_bytes..][..state_bytes],
                        );
                        if !is_start {
                            space.apply(state, link.label());
                        }
                    }
                    for (index, state) in (number * share..).zip(states.chunks(state_bytes)) {
                        let Node { hash, score, .. } = nodes[index];
                        space.expand(
                            state,
                            #[inline(always)]
                            |step| {
                                children.push(Node {
                                    hash: hash.wrapping_add(step.hash),
                                    score: score.saturating_add(step.score),
                                    link: Link::new(index, step.label),
                                });
                            },
                        );
                    }
                },
            );
            *brood = children;
            Ok(brood.iter().find(|child| Some(child.hash) == goal_hash).copied())
        };
        let either = |one: Option<Node>, other: Option<Node>| Ok(one.or(other));
        if is_shared {
            let shares = self.states.par_chunks_mut(share * state_bytes).zip(&mut self.broods);
            shares.enumerate().map(expand_share).try_reduce(|| None, either)
        } else {
            let shares = self.states.chunks_mut(share * state_bytes).zip(&mut self.broods);
            shares.enumerate().try_fold(None, |goal, share| either(goal, expand_share(share)?))
        }
    }

    /// Fills `nodes` with about `width` of the children: the lowest of those not met before.
    fn select(&mut self, width: usize, is_shared: bool) {
        let children: usize = self.broods.iter().map(Vec::len).sum();
        // An odd gap does not fall in step with families of two.
        let gap = (children / (children / 16).clamp(FEWEST_SAMPLES, MOST_SAMPLES)) | 1;
        let sampled = || self.broods.iter().flat_map(|brood| brood.iter().step_by(gap));
        let mut counts = [1u16; 256];
        sampled().for_each(|child| counts[usize::from(child.link.label())] += 1);
        let toll = i64::from(self.space.toll());
        let rank = |child: &Node| {
            // The bits of a float rise by 2²³ each time that it doubles, and evenly in between.
            let doublings = f32::from(counts[usize::from(child.link.label())]).to_bits();
            let score = i64::from(child.score) + ((toll * i64::from(doublings)) >> 23);
            // The hash breaks ties.
            score << 16 | (child.hash >> 48) as i64
        };
        self.sample.clear();
        self.sample.extend(sampled().map(rank));
        let place = (self.sample.len() * width).div_ceil(children.max(1));
        let cut = match place < self.sample.len() {
            true => *self.sample.select_nth_unstable(place).1,
            false => i64::MAX,
        };

        let seen = &self.seen[..];
        let slot = |child: &Node| &seen[(child.hash >> 36) as usize & (seen.len() - 1)];
        let sift = |brood: &mut Vec<Node>| {
            keep(brood, |child| rank(child) < cut);
            brood.iter().for_each(|child| prefetch(slot(child)));
            keep(brood, |child| {
                let check = (child.hash >> 4) as u32;
                let is_new = slot(child).load(Relaxed) != check;
                slot(child).store(check, Relaxed);
                is_new
            });
        };
        if is_shared {
            self.broods.par_iter_mut().for_each(sift);
        } else {
            self.broods.iter_mut().for_each(sift);
        }
        self.broods.iter().for_each(|brood| self.nodes.extend_from_slice(brood));
        self.nodes.truncate(width + width / 4);
    }

    /// Drops the links from which no node of the newest level descends.
    fn prune_history(&mut self) {
        self.marked_path();
        for depth in (1..self.history.len()).rev() {
            let [parents, children] = &mut self.history[depth - 1..=depth] else { unreachable!() };
            // Children are in the order of their parents, so a parent only moves forward.
            let mut kept = 0;
            let mut last = usize::MAX;
            for child in children {
                kept += usize::from(child.parent() != last);
                last = child.parent();
                parents[kept - 1] = parents[last];
                *child = Link::new(kept - 1, child.label());
            }
            let is_old = depth + LEVELS_BETWEEN_PRUNINGS < self.history.len();
            let parents = &mut self.history[depth - 1];
            if is_old && kept == parents.len() {
                break;
            }
            parents.truncate(kept);
            parents.shrink_to_fit();
        }
    }
}

/// As `retain`, with no branch to mispredict.
#[inline]
fn keep(nodes: &mut Vec<Node>, mut is_kept: impl FnMut(&Node) -> bool) {
    let mut kept = 0;
    for index in 0..nodes.len() {
        let node = nodes[index];
        nodes[kept] = node;
        kept += usize::from(is_kept(&node));
    }
    nodes.truncate(kept);
}

#[cfg(test)]
mod tests {
    use bachet_core::Run;

    use super::*;

    /// Reverses the top of a stack. The score counts the gaps between neighbours.
    struct Pancakes {
        goal_hash: u64,
    }

    const PANCAKES: u8 = 40;

    fn gaps(stack: &[u8]) -> i32 {
        let below = stack[1..].iter().chain(&[PANCAKES]);
        stack.iter().zip(below).filter(|(one, other)| one.abs_diff(**other) > 1).count() as i32
    }

    fn hash(stack: &[u8]) -> u64 {
        bachet_core::cache::fingerprint(stack)
    }

    impl Space for Pancakes {
        fn expand(&self, state: &[u8], mut visit: impl FnMut(Step)) {
            for label in 2..=PANCAKES {
                let mut child = state.to_vec();
                self.apply(&mut child, label);
                let score = gaps(&child) - gaps(state);
                visit(Step { label, score, hash: hash(&child).wrapping_sub(hash(state)) });
            }
        }

        fn apply(&self, state: &mut [u8], label: u8) {
            state[..usize::from(label)].reverse();
        }

        fn most_steps(&self) -> usize {
            PANCAKES.into()
        }

        fn goal_hash(&self) -> Option<u64> {
            Some(self.goal_hash)
        }

        fn toll(&self) -> i32 {
            0
        }
    }

    #[test]
    fn pancakes_are_sorted_in_hardly_more_flips_than_they_have_gaps() {
        let sorted: Vec<u8> = (0..PANCAKES).collect();
        for threads in [1, 3] {
            let mut stack = sorted.clone();
            bachet_core::Random::new(1, threads as u64).shuffle(&mut stack);
            let space = Pancakes { goal_hash: hash(&sorted).wrapping_sub(hash(&stack)) };
            let job = Job::start(&Run::new().with_threads(threads));
            let mut beam = Beam::new(&space, &stack, 400);
            job.in_parallel(|| {
                while beam.advance(400, threads, &job).unwrap() == Level::Open {
                    assert!(beam.nodes().len() <= 500);
                }
            });
            assert_eq!(beam.state(0), sorted);
            beam.mark(0);
            assert!(beam.marked_path().len() as i32 <= gaps(&stack) + 2);
            beam.marked_path().iter().for_each(|&label| space.apply(&mut stack, label));
            assert_eq!(stack, sorted);
        }
    }
}
