//! Placements on a strip. A state says which of the last cells are occupied, as far as that still
//! matters, and how many pieces there are.

use super::Slices;
use super::automaton::{Rules, State};

const COUNT_BYTES: usize = 8;

pub struct Placements {
    /// For each cell of a slice, how far back the cells lie that attack it.
    behind: Vec<Vec<usize>>,
    /// For each cell of a slice, how far ahead the last cell lies that it attacks.
    reach: Vec<usize>,
    /// Unless any number will do.
    pieces: Option<u64>,
}

impl Placements {
    pub fn new(Slices { ahead }: &Slices, pieces: Option<u64>) -> Self {
        let mut behind = vec![Vec::new(); ahead.len()];
        for (cell, gaps) in ahead.iter().enumerate() {
            gaps.iter().for_each(|&gap| behind[(cell + gap) % ahead.len()].push(gap));
        }
        Self {
            behind,
            reach: ahead.iter().map(|gaps| gaps.last().copied().unwrap_or(0)).collect(),
            pieces,
        }
    }
}

/// The pieces so far, and how far back each one stands that attacks a cell to come.
fn parts(state: &[u8]) -> (u64, &[u8]) {
    let (placed, gaps) = state.split_first_chunk::<COUNT_BYTES>().expect("a state begins so");
    (u64::from_le_bytes(*placed), gaps)
}

impl Rules for Placements {
    fn cells(&self) -> usize {
        self.behind.len()
    }

    fn start(&self) -> State {
        [0; COUNT_BYTES].into()
    }

    fn follow(&self, cell: usize, state: &[u8], next: &mut Vec<State>) {
        let (placed, gaps) = parts(state);
        let cells = self.cells();
        let matters = |gap: &u8| {
            self.reach[(cell + cells - usize::from(*gap) % cells) % cells] > usize::from(*gap)
        };
        let after = |placed: u64, own: Option<u8>| {
            let gaps = own.iter().chain(gaps).copied().filter(matters).map(|gap| gap + 1);
            placed.to_le_bytes().into_iter().chain(gaps).collect()
        };
        next.push(after(placed, None));
        let is_attacked = gaps.iter().any(|&gap| self.behind[cell].contains(&gap.into()));
        if !is_attacked && self.pieces != Some(placed) {
            next.push(after(placed + u64::from(self.pieces.is_some()), Some(0)));
        }
    }

    fn accepts(&self, state: &[u8]) -> bool {
        self.pieces.is_none_or(|pieces| parts(state).0 == pieces)
    }
}
