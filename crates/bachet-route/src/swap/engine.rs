//! The positions of the men, as the states of the general engine.

use std::sync::Mutex;

use bachet_search::states::{Guide, Space, State, Way};
use bachet_search::tree::locked;

use super::positions::Positions;

pub(super) struct Arrangements<'a> {
    original: Positions<'a>,
    /// The copies that no thread is using.
    idle: Mutex<Vec<Positions<'a>>>,
}

impl<'a> Arrangements<'a> {
    pub fn new(positions: &Positions<'a>) -> Self {
        Self { original: positions.clone(), idle: Mutex::default() }
    }

    fn with_copy<T>(&self, work: impl FnOnce(&mut Positions<'a>) -> T) -> T {
        let idle = locked(&self.idle).pop();
        let mut copy = idle.unwrap_or_else(|| self.original.clone());
        let done = work(&mut copy);
        locked(&self.idle).push(copy);
        done
    }

    /// The two cells of each move of a path.
    pub fn moves(&self, path: &[State]) -> Vec<[u32; 2]> {
        let mut moves = Vec::new();
        let cells = |pair: &[State]| {
            self.with_copy(|copy| copy.moves([pair[0][0], pair[0][1]], &mut moves));
            moves.iter().find(|(next, _)| next[..] == pair[1]).expect("a move led there").1
        };
        path.windows(2).map(cells).collect()
    }
}

impl Space for Arrangements<'_> {
    fn words(&self) -> usize {
        2
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn neighbours(&self, states: &[u64], _: Way, found: &mut Vec<u64>) {
        let mut moves = Vec::new();
        self.with_copy(|copy| {
            for &position in states.as_chunks().0 {
                copy.moves(position, &mut moves);
                found.extend(moves.iter().flat_map(|(next, _)| next));
            }
        });
    }
}

impl Guide for &Arrangements<'_> {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        let positions = states.as_chunks().0.iter();
        self.with_copy(|copy| estimates.extend(positions.map(|&position| copy.estimate(position))));
    }

    fn bytes(&self) -> u64 {
        0
    }
}
