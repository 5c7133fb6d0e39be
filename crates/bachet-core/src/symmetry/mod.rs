//! The rotations and reflections of a box of cells, and the orbits of a group of permutations.
//!
//! An [`Isometry`] only permutes and reverses axes. A [`Symmetry`] is one at work on numbered cells.
//! The group that keeps a thing is a `filter` of either's list.
//! Invariant: the lists have one fixed order, with the identity first. Stored splits depend on it.

pub mod classes;

/// A rotation or reflection, of a box of any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Isometry {
    /// The axis from which each of the image's is read, and whether backwards.
    axes: [(usize, bool); 3],
}

impl Isometry {
    /// It moves nothing.
    pub const IDENTITY: Self = Self::reversing([false, false]);
    /// From left to right.
    pub const MIRROR: Self = Self::reversing([true, false]);
    /// From top to bottom.
    pub const FLIP: Self = Self::reversing([false, true]);
    /// Both of those.
    pub const HALF_TURN: Self = Self::reversing([true, true]);
    /// Anticlockwise, where rows count upwards.
    pub const QUARTER_TURN: Self = Self { axes: [(1, true), (0, false), (2, false)] };
    /// In the diagonal that keeps the first cell.
    pub const DIAGONAL: Self = Self { axes: [(1, false), (0, false), (2, false)] };

    /// The one that reverses the columns, the rows, both or neither.
    pub const fn reversing([columns, rows]: [bool; 2]) -> Self {
        Self { axes: [(0, columns), (1, rows), (2, false)] }
    }

    /// Those that take a box to itself. No two act alike.
    pub fn of_box(sides: [usize; 3]) -> impl Iterator<Item = Self> {
        const ORDERS: [[usize; 3]; 6] =
            [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
        let signed = |order: [usize; 3]| {
            (0..8).map(move |signs| [0, 1, 2].map(|axis| (order[axis], signs >> axis & 1 == 1)))
        };
        let fits = move |axes: &[(usize, bool); 3]| {
            (0..3).all(|axis| match sides[axis] {
                1 => axes[axis] == (axis, false),
                side => side == sides[axes[axis].0],
            })
        };
        ORDERS.into_iter().flat_map(signed).filter(fits).map(|axes| Self { axes })
    }

    /// Where it takes a point of a rectangle or a box.
    #[inline]
    pub fn apply<const N: usize>(self, sides: [usize; N], point: [usize; N]) -> [usize; N] {
        std::array::from_fn(|axis| match self.axes[axis] {
            (source, false) => point[source],
            (source, true) => sides[axis] - 1 - point[source],
        })
    }

    /// This one, and then the other.
    #[must_use]
    pub fn then(self, other: Self) -> Self {
        let through = |(middle, is_reversed): (usize, bool)| {
            let (source, was_reversed) = self.axes[middle];
            (source, is_reversed != was_reversed)
        };
        Self { axes: other.axes.map(through) }
    }
}

/// A rotation or reflection of cells that are numbered along rows, then up columns, then by level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    isometry: Isometry,
    frame: [usize; 3],
    /// The least point and the sides of the box within the frame that is turned.
    corner: [usize; 3],
    sides: [usize; 3],
}

impl Symmetry {
    /// An isometry of a whole frame, which it must take to itself.
    pub fn new(isometry: Isometry, frame: [usize; 3]) -> Self {
        Self { isometry, frame, corner: [0; 3], sides: frame }
    }

    /// All those of a frame.
    pub fn of_box(frame: [usize; 3]) -> impl Iterator<Item = Self> {
        Isometry::of_box(frame).map(move |isometry| Self::new(isometry, frame))
    }

    /// All those of the part of a frame between two points.
    pub fn of_part(
        frame: [usize; 3],
        least: [usize; 3],
        most: [usize; 3],
    ) -> impl Iterator<Item = Self> {
        let sides = [0, 1, 2].map(|axis| most[axis] - least[axis] + 1);
        Isometry::of_box(sides).map(move |isometry| Self { isometry, frame, corner: least, sides })
    }

    /// Another map of the same box, spelt as in [`of_part`](Self::of_part), if it fits that box.
    pub fn turned(&self, isometry: Isometry) -> Option<Self> {
        let fits = (0..3).all(|axis| self.sides[axis] == self.sides[isometry.axes[axis].0]);
        let axes = [0, 1, 2].map(|axis| match self.sides[axis] {
            1 => (axis, false),
            _ => isometry.axes[axis],
        });
        fits.then_some(Self { isometry: Isometry { axes }, ..*self })
    }

    /// Where it takes a cell of the box that it turns.
    #[inline]
    pub fn apply(&self, index: usize) -> usize {
        let [width, height, _] = self.frame;
        let point = [index % width, index / width % height, index / width / height];
        let within = [0, 1, 2].map(|axis| point[axis] - self.corner[axis]);
        let image = self.isometry.apply(self.sides, within);
        let [column, row, level] = [0, 1, 2].map(|axis| self.corner[axis] + image[axis]);
        column + width * (row + height * level)
    }

    /// A cell, and its further images until it comes back.
    #[inline]
    pub fn orbit(&self, first: usize) -> impl Iterator<Item = usize> {
        let next = move |&last: &usize| Some(self.apply(last)).filter(|&image| image != first);
        std::iter::successors(Some(first), next)
    }

    /// Whether it moves nothing.
    pub fn is_identity(&self) -> bool {
        self.isometry == Isometry::IDENTITY
    }

    /// The axis from which each of an image's column, row and level is read, and whether backwards.
    pub fn axes(&self) -> [(usize, bool); 3] {
        self.isometry.axes
    }

    /// What it is called on a flat board.
    pub fn name(&self) -> &'static str {
        match self.axes() {
            _ if self.is_identity() => "the identity",
            _ if self.frame[2] > 1 => "a rotation or reflection of the box",
            [(0, true), (1, false), _] => "the mirror from left to right",
            [(0, false), (1, true), _] => "the mirror from top to bottom",
            [(0, true), (1, true), _] => "the half turn",
            [(1, false), (0, false), _] => "the mirror in the rising diagonal",
            [(1, true), (0, true), _] => "the mirror in the falling diagonal",
            [(1, false), (0, true), _] => "the clockwise quarter turn",
            _ => "the anticlockwise quarter turn",
        }
    }
}

/// A group of up to 64 permutations of some items, each as the image of every item. The identity
/// is implied.
///
/// A search for one solution may ban an item's whole orbit once it has tried the item. Below the
/// item, only its stabiliser remains.
/// Paper: Ostrowski, Linderoth, Rossi and Smriglio, "Orbital branching" (2011).
#[derive(Clone, Debug, Default)]
pub struct Group(pub Vec<Vec<u32>>);

/// Some of a [`Group`]'s permutations, a bit for each.
pub type Subgroup = u64;

impl Group {
    /// All of them.
    pub fn whole(&self) -> Subgroup {
        (0..self.0.len()).map(|place| 1 << place).sum()
    }

    /// The item and its images, perhaps with repeats.
    #[inline]
    pub fn orbit(&self, within: Subgroup, item: usize) -> impl Iterator<Item = usize> {
        members(within).map(move |place| self.0[place][item] as usize).chain([item])
    }

    /// Those that leave the item where it is.
    #[inline]
    pub fn stabiliser(&self, within: Subgroup, item: usize) -> Subgroup {
        let fixes = |&place: &usize| self.0[place][item] as usize == item;
        members(within).filter(fixes).map(|place| 1 << place).sum()
    }
}

#[inline]
fn members(mut subgroup: Subgroup) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (subgroup != 0).then_some(subgroup.trailing_zeros())?;
        subgroup ^= 1 << place;
        Some(place as usize)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn images(symmetry: &Symmetry) -> Vec<u32> {
        (0..symmetry.frame.iter().product()).map(|cell| symmetry.apply(cell) as u32).collect()
    }

    #[test]
    fn the_symmetries_of_a_box_differ_and_make_a_group() {
        let boxes = [[1, 1, 1], [1, 5, 1], [3, 4, 1], [4, 4, 1], [3, 1, 3], [3, 3, 2], [3, 3, 3]];
        for (sides, order) in boxes.into_iter().zip([1, 2, 4, 8, 8, 16, 48]) {
            let maps: Vec<_> = Symmetry::of_box(sides).map(|it| images(&it)).collect();
            assert!(maps[0].is_sorted());
            assert_eq!([maps.len(), BTreeSet::from_iter(&maps).len()], [order; 2]);
            for (one, first) in Isometry::of_box(sides).zip(&maps) {
                for (other, second) in Isometry::of_box(sides).zip(&maps) {
                    let both: Vec<u32> = first.iter().map(|&at| second[at as usize]).collect();
                    assert!(maps.contains(&both));
                    assert_eq!(images(&Symmetry::new(one.then(other), sides)), both);
                }
            }
        }
    }

    #[test]
    fn a_part_turns_within_its_frame() {
        let images = Symmetry::of_part([4, 3, 1], [2, 1, 0], [3, 2, 0]).map(|it| it.apply(6));
        assert_eq!(Vec::from_iter(images), [6, 7, 10, 11, 6, 7, 10, 11]);
    }

    #[test]
    fn an_orbit_times_its_stabiliser_is_the_group() {
        let group = Group(Symmetry::of_box([5, 5, 1]).skip(1).map(|it| images(&it)).collect());
        for cell in 0..25 {
            let orbit = BTreeSet::from_iter(group.orbit(group.whole(), cell));
            let stabiliser = group.stabiliser(group.whole(), cell).count_ones() as usize + 1;
            assert_eq!(orbit.len() * stabiliser, 8);
        }
    }
}
