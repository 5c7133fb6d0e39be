//! So many leapers on a whole board of any size.
//!
//! Idea: the logarithm of the counts by size is a sum over clusters, each as often as it can be
//! shifted about the board. A cluster of k pieces spans at most k − 1 moves, so past that length the
//! logarithm is linear in each side. Two small boards along each axis then give it for all.
//! Paper: Scott and Sokal, Journal of Statistical Physics 118 (2005), for the expansion.

use bachet_board::{Extent, Piece};
use bachet_core::exact::{IBig, UBig};
use bachet_core::{Halt, Job};

use super::{logarithm, remembered};
use crate::independent::count_up_to;

pub struct Leapers<'a> {
    piece: &'a Piece,
    pieces: usize,
    /// For each axis, the side from which the logarithm is linear.
    pub linear_from: [u64; 3],
}

impl<'a> Leapers<'a> {
    /// For the boards with the joins of this one, and several levels if it has.
    pub fn new(extent: &Extent, piece: &'a Piece, pieces: usize) -> Option<Self> {
        let levels = extent.sides()[2].min(2) as usize;
        (piece.rides(levels).is_empty() && !extent.glue().is_twisted()).then_some(())?;
        let reach = piece.leaps(levels).into_iter().flatten().map(i64::unsigned_abs).max()?;
        let span = |moves: usize| reach.saturating_mul(moves as u64);
        let linear_from = [0, 1, 2].map(|axis| match extent.glue().wraps(axis) {
            // No ring of attacks may go round the board.
            true => span(pieces).saturating_add(1),
            // A box keeps two levels, since a piece has other moves on one.
            false => span(pieces.saturating_sub(1)).max(if axis == 2 { 2 } else { 1 }),
        });
        Some(Self { piece, pieces, linear_from })
    }

    /// The largest of the boards that are counted in place of this one.
    pub fn largest_sample(&self, extent: &Extent) -> Extent {
        (0..3).fold(*extent, |sample, axis| {
            sample
                .with_side(axis, extent.sides()[axis].min(self.linear_from[axis].saturating_add(1)))
        })
    }

    pub fn count(&self, extent: &Extent, job: &Job) -> Result<UBig, Halt> {
        Ok(logarithm::last_count(&self.logarithm(extent, job)?))
    }

    fn logarithm(&self, extent: &Extent, job: &Job) -> Result<Vec<IBig>, Halt> {
        let sides = extent.sides();
        let Some(axis) =
            (0..3).find(|&axis| sides[axis].saturating_sub(1) > self.linear_from[axis])
        else {
            let name = format!("{} {} {extent:?}", self.pieces, self.piece);
            let count = || {
                Ok(logarithm::of_counts(&count_up_to(
                    extent.board()?,
                    self.piece,
                    self.pieces,
                    job,
                )?))
            };
            return Ok(remembered(name, job, count)?.to_vec());
        };
        let from = self.linear_from[axis];
        let low = self.logarithm(&extent.with_side(axis, from), job)?;
        let high = self.logarithm(&extent.with_side(axis, from + 1), job)?;
        Ok(low
            .iter()
            .zip(high)
            .map(|(low, high)| (high - low) * (sides[axis] - from) + low)
            .collect())
    }
}
