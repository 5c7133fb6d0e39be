//! Which cells a piece attacks.
//!
//! Invariant: pawns aside, attack is mutual. No piece attacks its own cell, even round a torus.
//! Among pieces of one kind, blocking changes nothing: the blocker is attacked, and attacks on.

use crate::{Board, Ground, Piece, Step};

#[doc(hidden)]
impl Board {
    /// The place in the frame that lies one step away, whatever its ground.
    #[inline]
    pub fn step(&self, from: usize, step: Step) -> Option<usize> {
        self.step_on(from, step).map(|(to, _)| to)
    }

    /// The same, and the step that goes straight on from there: a twist turns it upside down.
    #[inline]
    fn step_on(&self, from: usize, mut step: Step) -> Option<(usize, Step)> {
        let sides = self.sides();
        let glue = self.glue();
        let mut point = self.point(from);
        let is_turned =
            glue.is_twisted() && (point[0] as i64 + step[0]).div_euclid(sides[0] as i64) % 2 != 0;
        if is_turned {
            point[1] = sides[1] - 1 - point[1];
            step[1] = -step[1];
        }
        for (axis, side) in sides.into_iter().enumerate() {
            let along = point[axis] as i64 + step[axis];
            let along = if glue.wraps(axis) { along.rem_euclid(side as i64) } else { along };
            point[axis] = usize::try_from(along).ok().filter(|&along| along < side)?;
        }
        Some((self.at(point), step))
    }

    /// The open cells on which a rider lands, nearest first, as far as an edge, a hole or its own cell.
    pub fn ray(&self, from: usize, step: Step) -> impl Iterator<Item = usize> {
        std::iter::successors(self.step_on(from, step), |&(index, step)| self.step_on(index, step))
            .map(|(index, _)| index)
            .take_while(move |&index| index != from && self.ground(index) != Ground::Hole)
            .filter(|&index| self.is_open(index))
    }

    /// Whether a ride divides the board into [`lines`](Self::lines). A twist bends a slanting one.
    pub fn has_lines(&self, ride: Step) -> bool {
        !self.glue().is_twisted() || ride[0] == 0 || ride[1] == 0
    }

    /// The open cells that a piece attacks on the empty board, in order.
    pub fn attacks(&self, piece: &Piece, from: usize) -> Vec<usize> {
        self.attacks_among(piece, from, |_| false)
    }

    /// The open cells that a piece attacks, in order. A ride ends on an occupied cell, attacking it.
    pub fn attacks_among(
        &self,
        piece: &Piece,
        from: usize,
        is_occupied: impl Fn(usize) -> bool,
    ) -> Vec<usize> {
        let levels = self.sides()[2];
        let leaps = piece.leaps(levels).into_iter().filter_map(|leap| self.step(from, leap));
        let leaps = leaps.chain(self.edges(from).iter().copied());
        let mut attacked: Vec<usize> = leaps.filter(|&to| to != from && self.is_open(to)).collect();
        for ride in piece.rides(levels) {
            for index in self.ray(from, ride) {
                attacked.push(index);
                if is_occupied(index) {
                    break;
                }
            }
        }
        attacked.sort_unstable();
        attacked.dedup();
        attacked
    }

    /// Divides the open cells into lines: the groups whose cells see each other along this ride.
    /// Each is in the order of the ride.
    pub fn lines(&self, ride: Step) -> Vec<Vec<usize>> {
        let mut is_lined = vec![false; self.area()];
        let mut lines = Vec::new();
        for index in self.open() {
            if !is_lined[index] {
                let first = self.ray(index, ride.map(|length| -length)).last().unwrap_or(index);
                let line: Vec<usize> = [first].into_iter().chain(self.ray(first, ride)).collect();
                line.iter().for_each(|&index| is_lined[index] = true);
                lines.push(line);
            }
        }
        lines
    }
}
