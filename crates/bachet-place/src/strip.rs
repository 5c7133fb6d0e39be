//! Placements on a whole board that is long and narrow, by the transfer-matrix method.

use bachet_board::{Extent, Piece, Strip};
use bachet_core::modular::Ring;
use bachet_core::{Halt, Job};
use bachet_search::transfer::{self, Proved, Rules, State, Term};

/// A state has a bit for each attacked cell ahead, and above those the pieces so far.
const SPAN: usize = 104;
const MOST_PIECES: usize = 1 << (128 - SPAN);

/// The boards of every length along one axis, with pieces of which none attacks another.
pub struct Strips {
    /// For each cell of a slice, those ahead that it attacks. The next cell is the lowest bit.
    attacks: Vec<u128>,
    /// How many pieces there are, unless any number will do.
    pieces: Option<usize>,
}

impl Strips {
    /// There are none unless the piece's attacks along the axis are short.
    pub fn new(extent: &Extent, axis: usize, piece: &Piece, pieces: Option<usize>) -> Option<Self> {
        let strip = Strip::new(extent, axis, piece).filter(|strip| strip.span() <= SPAN)?;
        let mask =
            |(cell, later): (usize, &Vec<usize>)| later.iter().map(|to| 1 << (to - cell - 1)).sum();
        let attacks = strip.forward.iter().enumerate().map(mask).collect();
        (!piece.is_pawn() && pieces < Some(MOST_PIECES)).then_some(Self { attacks, pieces })
    }

    /// The count for so many slices. The job keeps the sweep, for the next length of a range.
    pub fn count(&self, length: u64, ring: Ring, job: &Job) -> Result<Term, Halt> {
        transfer::term(self, length, ring, job)
    }

    /// The least recurrence of the counts.
    pub fn recurrence(&self, job: &Job) -> Result<Proved, Halt> {
        transfer::recurrence(self, job)
    }
}

fn parts([low, high]: State) -> (u128, usize) {
    let bits = u128::from(high) << 64 | u128::from(low);
    (bits & ((1 << SPAN) - 1), (bits >> SPAN) as usize)
}

fn state(attacked: u128, placed: usize) -> State {
    let bits = attacked | (placed as u128) << SPAN;
    [bits as u64, (bits >> 64) as u64]
}

impl Rules for Strips {
    fn name(&self) -> String {
        format!("placements-1 {:?} {:x?}", self.pieces, self.attacks)
    }

    fn phases(&self) -> usize {
        self.attacks.len()
    }

    fn follow(&self, phase: usize, before: State, next: &mut Vec<State>) {
        let (attacked, placed) = parts(before);
        next.push(state(attacked >> 1, placed));
        if attacked & 1 == 0 && self.pieces != Some(placed) {
            let placed = placed + usize::from(self.pieces.is_some());
            let is_last = self.pieces == Some(placed);
            next.push(state(if is_last { 0 } else { attacked >> 1 | self.attacks[phase] }, placed));
        }
    }

    fn accepts(&self, end: State) -> bool {
        self.pieces.is_none_or(|pieces| parts(end).1 == pieces)
    }
}
