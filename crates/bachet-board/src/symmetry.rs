//! The rotations and reflections that a board really has.
//!
//! They turn the least box round everything that is not a hole, so a margin of holes hides none.
//! A board with joined edges is turned in its frame, and is not shifted. A graph is not turned.

use std::fmt;

use bachet_core::symmetry::{Isometry, Symmetry};
use bachet_core::{Error, refuse};

use crate::{Board, Ground};

/// A map that a solution may be asked to be unchanged by. In a box it turns each level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetric {
    /// Through 180°.
    HalfTurn,
    /// Through 90°.
    QuarterTurn,
    /// It exchanges left and right.
    Mirror,
    /// The reflection that keeps a1.
    Diagonal,
}

#[doc(hidden)]
impl Symmetric {
    pub fn isometry(self) -> Isometry {
        match self {
            Self::HalfTurn => Isometry::HALF_TURN,
            Self::QuarterTurn => Isometry::QUARTER_TURN,
            Self::Mirror => Isometry::MIRROR,
            Self::Diagonal => Isometry::DIAGONAL,
        }
    }

    /// This map of a board, which it must take to itself.
    pub fn of(self, board: &Board) -> Result<Symmetry, Error> {
        board.require_turns()?;
        let group = board.symmetries(&[]);
        match group[0].turned(self.isometry()).filter(|symmetry| group.contains(symmetry)) {
            Some(symmetry) => Ok(symmetry),
            None => refuse!("{self} does not take this board to itself"),
        }
    }

    /// For a question whose board has this symmetry, but whose `givens` lack it.
    pub fn refusal(self, givens: &str) -> Error {
        Error::new(format!(
            "{self} does not take the {givens} to themselves: give their images too"
        ))
    }
}

impl fmt::Display for Symmetric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::HalfTurn => "the half turn",
            Self::QuarterTurn => "the quarter turn",
            Self::Mirror => "the mirror from left to right",
            Self::Diagonal => "the mirror in the rising diagonal",
        })
    }
}

#[doc(hidden)]
impl Board {
    /// Refuses a graph, whose own symmetries are not looked for.
    pub fn require_turns(&self) -> Result<(), Error> {
        if self.is_graph() {
            refuse!("a graph has no rotations or reflections: leave out --distinct and --symmetry");
        }
        Ok(())
    }

    /// The group that keeps the ground everywhere, and takes each `marked` set of open cells to
    /// itself. The identity is first. Stored shards depend on the order.
    pub fn symmetries(&self, marked: &[Vec<usize>]) -> Vec<Symmetry> {
        let sides = self.sides();
        let solid = || (0..self.area()).filter(|&index| self.ground(index) != Ground::Hole);
        let mut least = [0; 3];
        let mut most = sides.map(|side| side - 1);
        let has_holes = self.count_of(Ground::Hole) > 0;
        if self.is_unglued() && has_holes && solid().next().is_some() {
            std::mem::swap(&mut least, &mut most);
            for point in solid().map(|index| self.point(index)) {
                least = [0, 1, 2].map(|axis| least[axis].min(point[axis]));
                most = [0, 1, 2].map(|axis| most[axis].max(point[axis]));
            }
        }
        let mut marks = vec![0u8; self.area()];
        for (mark, set) in (1..=u8::MAX).zip(marked) {
            set.iter().for_each(|&index| marks[index] = mark);
        }
        // A map of the frame that keeps these keeps the plain cells too.
        let is_special = |&index: &usize| {
            let is_within =
                |axis: usize| (least[axis]..=most[axis]).contains(&self.point(index)[axis]);
            (!self.is_open(index) || marks[index] > 0) && (0..3).all(is_within)
        };
        let special = || (0..self.area()).filter(is_special);
        let keeps_all = |symmetry: &Symmetry| {
            special().all(|index| {
                let image = symmetry.apply(index);
                (self.ground(image), marks[image]) == (self.ground(index), marks[index])
            })
        };
        let glue = self.glue();
        let keeps_joins = |symmetry: &Symmetry| match self.is_graph() {
            true => symmetry.is_identity(),
            false => (0..3).zip(symmetry.axes()).all(|(axis, (source, _))| {
                axis == source || glue.wraps(axis) == glue.wraps(source) && !glue.is_twisted()
            }),
        };
        Symmetry::of_part(sides, least, most).filter(keeps_joins).filter(keeps_all).collect()
    }
}
