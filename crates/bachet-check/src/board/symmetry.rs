//! Rotations and reflections of a box.

use super::{Board, Cell, Joins, Point};
use crate::budget::{Budget, Spent};
use crate::fields::Fields;
use crate::finding::{Exit, fail, quoted};

/// Every order of the axes, with every choice of axes to reverse.
pub(super) fn turns() -> impl Iterator<Item = ([usize; 3], [bool; 3])> {
    let orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];
    orders
        .into_iter()
        .flat_map(|axes| (0..8).map(move |bits| (axes, [1, 2, 4].map(|bit| bits & bit != 0))))
}

#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    axes: [usize; 3],
    reversed: [bool; 3],
    low: Point,
    high: Point,
}

impl Symmetry {
    /// The group of the box between two corners, each way of moving its cells given once.
    pub fn of_box(low: Point, high: Point) -> impl Iterator<Item = Self> {
        let span = super::point::difference(low, high);
        turns().map(move |(axes, reversed)| Self { axes, reversed, low, high }).filter(move |it| {
            (0..3).all(|axis| match span[axis] {
                0 => it.axes[axis] == axis && !it.reversed[axis],
                length => span[it.axes[axis]] == length,
            })
        })
    }

    /// The group of the least box round all but the holes (with joined edges, of the frame), less what
    /// changes the ground of a cell.
    pub fn of_board(board: &Board, budget: &mut Budget) -> Result<Vec<Self>, Spent> {
        budget.spend(10 * board.cells())?;
        let cells = || (0..board.cells()).filter(|&cell| !board.is_flat() || !board.is_hole(cell));
        let corner = |pick: fn(i64, i64) -> i64| {
            let both =
                |one: Point, other: Point| [0, 1, 2].map(|axis| pick(one[axis], other[axis]));
            cells().map(|cell| board.point(cell)).reduce(both).unwrap_or_default()
        };
        let mut group = Vec::new();
        let Joins { wraps, twisted } = board.joins;
        let keeps_joins = |it: &Self| {
            (0..3).all(|axis| {
                it.axes[axis] == axis || !twisted && wraps[it.axes[axis]] == wraps[axis]
            })
        };
        let turns = Self::of_box(corner(i64::min), corner(i64::max)).filter(keeps_joins);
        for symmetry in turns.take(if board.is_graph() { 1 } else { usize::MAX }) {
            budget.spend(10 * board.cells())?;
            if cells().all(|cell| board.ground[symmetry.image(board, cell)] == board.ground[cell]) {
                group.push(symmetry);
            }
        }
        Ok(group)
    }

    /// The member of a group that `input.symmetry` names, if it names any.
    pub fn asked(
        input: Fields,
        group: &dyn Fn() -> Result<Vec<Self>, Spent>,
    ) -> Result<Option<Self>, Exit> {
        let Some(name) = input.optional("symmetry")? else { return Ok(None) };
        let (axes, reversed) = match name {
            "half-turn" => ([0, 1, 2], [true, true, false]),
            "quarter-turn" => ([1, 0, 2], [true, false, false]),
            "mirror" => ([0, 1, 2], [true, false, false]),
            "diagonal" => ([1, 0, 2], [false; 3]),
            _ => fail!("input.symmetry is {}, which is unknown", quoted(name)),
        };
        let group = group()?;
        match group.iter().find(|it| it.acts_as(&Self { axes, reversed, ..**it })) {
            Some(&symmetry) if !input.has("edges") => Ok(Some(symmetry)),
            _ => fail!("the question lacks the symmetry {name}"),
        }
    }

    /// The corners of the box, whose images tell its symmetries apart.
    fn corners(&self) -> [Point; 8] {
        std::array::from_fn(|bits| {
            [0, 1, 2]
                .map(|axis| if bits >> axis & 1 == 1 { self.high[axis] } else { self.low[axis] })
        })
    }

    pub fn acts_as(&self, other: &Self) -> bool {
        self.corners().into_iter().all(|corner| self.apply(corner) == other.apply(corner))
    }

    /// Whether it does what one does and then another.
    pub fn is_product(&self, first: &Self, second: &Self) -> bool {
        self.corners()
            .into_iter()
            .all(|corner| self.apply(corner) == second.apply(first.apply(corner)))
    }

    /// Itself, twice itself and so on, short of the identity.
    pub fn powers(&self) -> Vec<Self> {
        let next = |last: &Self| {
            Self::of_box(self.low, self.high).skip(1).find(|it| it.is_product(last, self))
        };
        let is_identity = self.corners().map(|corner| self.apply(corner)) == self.corners();
        std::iter::successors((!is_identity).then_some(*self), next).collect()
    }

    /// What it is called on a flat board. The two quarter turns have one name.
    pub fn kind(&self) -> &'static str {
        match (self.axes[0], self.reversed) {
            (0, [false, false, _]) => "none",
            (0, [true, true, _]) => "half-turn",
            (0, [true, false, _]) => "mirror",
            (0, _) => "flip",
            (_, [false, false, _]) => "diagonal",
            (_, [true, true, _]) => "antidiagonal",
            _ => "quarter-turn",
        }
    }

    /// Tells it from the others of its box.
    pub fn name(&self) -> String {
        format!("{:?} {:?}", self.axes, self.reversed)
    }

    /// The image of a point of the box.
    pub fn apply(&self, point: Point) -> Point {
        [0, 1, 2].map(|axis| {
            let offset = point[self.axes[axis]] - self.low[self.axes[axis]];
            if self.reversed[axis] { self.high[axis] - offset } else { self.low[axis] + offset }
        })
    }

    pub fn image(&self, board: &Board, cell: Cell) -> Cell {
        board.cell(self.apply(board.point(cell)))
    }

    /// Whether a sorted set of points of the box is taken to itself.
    pub fn keeps(&self, sorted: &[Point]) -> bool {
        sorted.iter().all(|&point| sorted.binary_search(&self.apply(point)).is_ok())
    }
}
