//! A route, step by step, under a rule of what it may not do twice.

use std::collections::HashSet;

use super::graph::MoveGraph;
use crate::board::point::{cross, dot, norm};
use crate::board::{Cell, LANDING_COST, Point, point};
use crate::budget::{Budget, Spent};

const NO_WAY: u16 = u16::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    CellsOnce,
    /// It does not go between the same two open cells twice, either way.
    StepsOnce,
    /// Cells and steps may repeat.
    Free,
    /// As a line through the centres of cells, it never meets itself.
    Uncrossed,
}

impl Rule {
    pub fn allows_revisits(self) -> bool {
        matches!(self, Self::StepsOnce | Self::Free)
    }
}

#[derive(Clone, Copy)]
struct Landing {
    cell: Cell,
    /// The last open cell so far.
    last_open: Cell,
    length: f64,
}

pub struct Track<'a> {
    graph: &'a MoveGraph<'a>,
    rule: Rule,
    /// Whether it may come back to its start, once it has covered every cell.
    may_close: bool,
    landings: Vec<Landing>,
    visits: Vec<u32>,
    /// The open cells that it has been on.
    pub covered: usize,
    steps: HashSet<[Cell; 2]>,
    /// The way by which an uncrossed track left each cell.
    exits: Vec<u16>,
    /// The longest step along each axis.
    reach: Point,
}

impl<'a> Track<'a> {
    pub fn new(graph: &'a MoveGraph<'a>, rule: Rule, may_close: bool, start: Cell) -> Self {
        let mut visits = vec![0; graph.board.cells()];
        visits[start] = 1;
        let longest = |axis: usize| graph.steps.iter().map(|step| step[axis].abs()).max();
        Self {
            graph,
            rule,
            may_close,
            landings: vec![Landing { cell: start, last_open: start, length: 0.0 }],
            exits: vec![NO_WAY; visits.len()],
            visits,
            covered: 1,
            steps: HashSet::new(),
            reach: [0, 1, 2].map(|axis| longest(axis).unwrap_or(0)),
        }
    }

    pub fn start(&self) -> Cell {
        self.landings[0].cell
    }

    pub fn head(&self) -> Cell {
        self.landings[self.steps()].cell
    }

    pub fn steps(&self) -> usize {
        self.landings.len() - 1
    }

    pub fn length(&self) -> f64 {
        self.landings[self.steps()].length
    }

    pub fn has_visited(&self, cell: Cell) -> bool {
        self.visits[cell] > 0
    }

    /// Makes one step to `cell`, or gives the rule's objection, to go before the cell's name.
    pub fn enter(
        &mut self,
        way: usize,
        cell: Cell,
        budget: &mut Budget,
    ) -> Result<Option<&'static str>, Spent> {
        budget.spend(3 * LANDING_COST)?;
        let graph = self.graph;
        let last = self.landings[self.steps()];
        let is_open = graph.board.is_open(cell);
        if self.rule == Rule::StepsOnce {
            budget.spend(5 * LANDING_COST)?;
            if is_open && !self.steps.insert(pair(last.last_open, cell)) {
                return Ok(Some("repeats a step on its way to"));
            }
        } else if self.rule != Rule::Free {
            let closes = self.may_close && cell == self.start() && self.covered == graph.cells;
            let counts = is_open || self.rule == Rule::Uncrossed;
            if self.visits[self.start()] > 1 || counts && self.has_visited(cell) && !closes {
                return Ok(Some("comes a second time to"));
            }
        }
        if self.rule == Rule::Uncrossed {
            if self.would_cross(graph.steps[way], budget)? {
                return Ok(Some("meets the track on its way to"));
            }
            self.exits[last.cell] = way as u16;
        }
        self.covered += usize::from(is_open && !self.has_visited(cell));
        self.visits[cell] += 1;
        let last_open = if is_open { cell } else { last.last_open };
        let length = last.length + norm(graph.steps[way]);
        self.landings.push(Landing { cell, last_open, length });
        Ok(None)
    }

    /// Takes steps back until so many are left.
    pub fn shorten(&mut self, steps: usize) {
        while self.steps() > steps {
            let cell = self.head();
            self.landings.pop();
            let last = self.landings[self.steps()];
            self.visits[cell] -= 1;
            self.exits[last.cell] = NO_WAY;
            if self.graph.board.is_open(cell) {
                self.covered -= usize::from(!self.has_visited(cell));
                self.steps.remove(&pair(last.last_open, cell));
            }
        }
    }

    /// Tests a step from the head against each step that starts near enough to meet it.
    fn would_cross(&self, step: Point, budget: &mut Budget) -> Result<bool, Spent> {
        let board = &self.graph.board;
        let head = self.graph.board.point(self.head());
        let [columns, rows, levels] = [0, 1, 2].map(|axis| {
            let low = step[axis].min(0) - self.reach[axis];
            let high = step[axis].max(0) + self.reach[axis] + 1;
            match board.torus {
                true => low..high,
                false => low.max(-head[axis])..high.min(board.size[axis] - head[axis]),
            }
        });
        for (z, y) in levels.flat_map(|z| rows.clone().map(move |y| (z, y))) {
            budget.spend(2 * LANDING_COST * (columns.end - columns.start) as usize)?;
            for near in columns.clone().map(|x| [x, y, z]) {
                let on_board = |axis: usize| (head[axis] + near[axis]).rem_euclid(board.size[axis]);
                let way = self.exits[board.cell([0, 1, 2].map(on_board))];
                let Some(other) = self.graph.steps.get(usize::from(way)) else { continue };
                let far = [0, 1, 2].map(|axis| near[axis] + other[axis]);
                if meet([[0; 3], step], [near, far]) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

fn pair(one: Cell, other: Cell) -> [Cell; 2] {
    [one.min(other), one.max(other)]
}

/// Whether an end of one segment lies inside the other, or each has its ends on both sides of the
/// other.
fn meet(one: [Point; 2], other: [Point; 2]) -> bool {
    let relate = |[from, to]: [Point; 2], ends: [Point; 2]| {
        let offsets = ends.map(|end| point::difference(from, end));
        let sides = offsets.map(|offset| cross(point::difference(from, to), offset));
        let is_inside = |end: usize| {
            sides[end] == [0; 3] && dot(offsets[end], point::difference(to, ends[end])) < 0
        };
        let straddles = dot(sides[0], sides[1]) < 0 && dot(sides[0], offsets[1]) == 0;
        (is_inside(0) || is_inside(1), straddles)
    };
    let first = relate(one, other);
    let second = relate(other, one);
    first.0 || second.0 || first.1 && second.1
}
