//! Partial tours, seen from the frontier.
//!
//! Idea: decide the edges vertex by vertex. The *frontier* is the vertices that have both decided and
//! undecided edges, each in a *slot*. What is decided is a set of paths, and all that matters for the
//! rest is a *key*: which slots are bare, which are inside a path, and which pairs are a path's ends.
//! Invariant: a vertex leaves the frontier with two edges, and a cycle closes only over all of them.
//! Paper: Kawahara, Inoue, Iwashita and Minato, IEICE Transactions on Fundamentals E100-A (2017).

mod key;
mod order;
mod planner;

pub use key::{BARE, FIRST_MATE, INNER, Key, Packed, degree, joined};
pub use order::Order;
pub use planner::Planner;

/// An edge from a step's own slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arm {
    slot: u8,
    is_odd: bool,
}

/// The degrees that a slot may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub slot: u8,
    pub least: u8,
    pub most: u8,
}

impl Bound {
    #[inline(always)]
    pub fn admits<K: Key>(self, key: K) -> bool {
        (self.least..=self.most).contains(&degree(key.get(self.slot)))
    }
}

/// The decision on some edges at one vertex.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Step {
    slot: u8,
    /// The `forced` ones are first.
    arms: Vec<Arm>,
    forced: usize,
    /// As for slots that have so few edges left that they need some by now.
    bounds: Vec<Bound>,
    /// Once this slot has both its edges, the turns must be odd.
    odd_exits: Option<u8>,
    /// The vertex leaves the frontier.
    retires: bool,
    may_skip: bool,
    /// All the slots in use, once every vertex has had one.
    closing: Option<Vec<u8>>,
    /// The new number of each slot in use, if they are numbered afresh after the step.
    renumbering: Vec<Option<u8>>,
}

/// The arms that a step takes besides the forced ones.
pub type Chosen = [Option<usize>; 2];

impl Step {
    pub fn forced(&self) -> usize {
        self.forced
    }

    /// The slots of its edge, if it has just one and that is neither forced nor odd.
    pub fn lone_edge(&self) -> Option<[u8; 2]> {
        (self.arms.len() == 1 && self.forced == 0 && !self.arms[0].is_odd)
            .then(|| [self.slot, self.arms[0].slot])
    }

    /// Whether the step can change the degree in a slot.
    pub fn touches(&self, slot: u8) -> bool {
        self.slot == slot || self.arms.iter().any(|arm| arm.slot == slot)
    }

    /// The same step, for keys that kept to some bounds before it and must still do so.
    pub fn within(&self, bounds: &[Bound]) -> Self {
        let mut step = self.clone();
        step.bounds.extend(bounds.iter().filter(|bound| self.touches(bound.slot)));
        step
    }

    /// Gives each key that can follow `key`, before any renumbering.
    #[inline(always)]
    pub fn follow<K: Key>(&self, mut key: K, mut emit: impl FnMut(K, Chosen)) {
        for &arm in &self.arms[..self.forced] {
            let Some(joined) = self.join(key, arm) else { return };
            key = joined;
        }
        let had = degree(key.get(self.slot));
        if had == 2 || !self.retires || (self.may_skip && had == 0) {
            self.finish(key, [None, None], &mut emit);
        }
        if had == 2 {
            return;
        }
        for first in self.forced..self.arms.len() {
            let Some(one) = self.join(key, self.arms[first]) else { continue };
            if had == 1 || !self.retires {
                self.finish(one, [Some(first), None], &mut emit);
            }
            for second in self.forced..if had == 0 { first } else { 0 } {
                if let Some(two) = self.join(one, self.arms[second]) {
                    self.finish(two, [Some(first), Some(second)], &mut emit);
                }
            }
        }
    }

    #[inline(always)]
    fn finish<K: Key>(&self, mut key: K, chosen: Chosen, emit: &mut impl FnMut(K, Chosen)) {
        let is_even = |slot: u8| key.get(slot) == INNER && key.get(K::SLOTS) == 0;
        if !self.odd_exits.is_some_and(is_even) && self.bounds.iter().all(|bound| bound.admits(key))
        {
            if self.retires {
                key.set(self.slot, BARE);
            }
            emit(key, chosen);
        }
    }

    #[inline(always)]
    fn join<K: Key>(&self, mut key: K, arm: Arm) -> Option<K> {
        if arm.is_odd {
            key.set(K::SLOTS, key.get(K::SLOTS) ^ 1);
        }
        if let Some(slots) = &self.closing
            && key.get(self.slot) == arm.slot + FIRST_MATE
        {
            key.set(self.slot, INNER);
            key.set(arm.slot, INNER);
            return slots.iter().all(|&slot| key.get(slot) == INNER).then_some(key);
        }
        joined(key, [self.slot, arm.slot])
    }

    pub fn renumber<K: Key>(&self, key: K) -> K {
        if self.renumbering.is_empty() {
            return key;
        }
        let mut renumbered = K::EMPTY;
        renumbered.set(K::SLOTS, key.get(K::SLOTS));
        for (old, new) in (0..).zip(&self.renumbering) {
            let Some(new) = *new else { continue };
            let mark = key.get(old);
            let mate =
                mark.checked_sub(FIRST_MATE).and_then(|mate| self.renumbering[usize::from(mate)]);
            renumbered.set(new, mate.map_or(mark, |mate| mate + FIRST_MATE));
        }
        renumbered
    }
}
