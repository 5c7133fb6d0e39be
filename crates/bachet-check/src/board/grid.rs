//! A frame of cells, each open, reserved or a hole, with edges that may be joined.

use super::graph::Graph;
use super::point::{self, Point};
use super::{Frame, Joins};
use crate::budget::Spent;
use crate::fields::Fields;
use crate::finding::{Exit, Within, fail, quoted, require};
use crate::lists::repeated;

/// A board is stored cell by cell, so a larger one is not examined.
const MOST_CELLS: u128 = 1 << 24;

/// A cell's number, along the rows from `a1` and then level by level.
pub(crate) type Cell = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    Open,
    Reserved,
    Hole,
}

pub(crate) struct Board {
    pub size: Point,
    pub torus: bool,
    pub joins: Joins,
    /// If it is a graph, whose vertices are then the cells of one row.
    graph: Option<Graph>,
    pub(super) ground: Vec<Ground>,
}

impl Board {
    /// Reads the board fields of an input. A board that is too large ends the check.
    pub fn read(input: Fields) -> Result<Self, Exit> {
        let Some(edges) = input.optional("edges")? else {
            return Self::read_in(input, Frame::read(input)?, None);
        };
        let graph = Graph::read(edges)?;
        let frame = Frame { size: [graph.names.len() as i64, 1, 1], joins: Joins::read(input)? };
        require!(
            frame.joins.are_none() && frame.cells() > 0,
            "input.edges must be a graph, with nothing to join"
        );
        Self::read_in(input, frame, Some(graph))
    }

    /// The same, for the questions that know only boards and tori.
    pub fn read_flat_or_torus(input: Fields) -> Result<Self, Exit> {
        require!(
            !input.has("edges") && !input.has("glue"),
            "this question takes no graph and no glue"
        );
        Self::read(input)
    }

    /// As [`Self::read`], for an input that gives the size in its own way.
    pub fn read_with_size(input: Fields, size: Point) -> Result<Self, Exit> {
        Self::read_in(input, Frame { size, joins: Joins::read(input)? }, None)
    }

    /// With every cell open. The empty board is one hole.
    pub fn whole(frame: Frame) -> Result<Self, Spent> {
        let Frame { size, joins } = frame;
        let (size, ground) = match frame.cells() {
            0 => ([1; 3], vec![Ground::Hole]),
            cells @ ..=MOST_CELLS => (size, vec![Ground::Open; cells as usize]),
            _ => return Err(Spent),
        };
        Ok(Self { size, torus: joins.wraps == [true; 3], joins, graph: None, ground })
    }

    fn read_in(input: Fields, frame: Frame, graph: Option<Graph>) -> Result<Self, Exit> {
        let kept_parity = match input.optional("colour")? {
            None => None,
            Some("dark") => Some(0),
            Some("light") => Some(1),
            Some(other) => fail!("input.colour is {}, but must be dark or light", quoted(other)),
        };
        input.note("reserved");
        input.note("without");
        let mut board = Self { graph, ..Self::whole(frame)? };
        if let Some(kept) = kept_parity {
            for cell in 0..board.cells() {
                if board.parity(cell) != kept {
                    board.ground[cell] = Ground::Reserved;
                }
            }
        }
        for (field, ground) in [("reserved", Ground::Reserved), ("without", Ground::Hole)] {
            for name in input.list(field)? {
                let cell = board.cell_named(name).within(&input.path(field))?;
                board.ground[cell] = ground;
            }
        }
        Ok(board)
    }

    /// How many cells the frame has, holes included.
    pub fn cells(&self) -> usize {
        self.ground.len()
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.cells()).filter(|&cell| self.is_open(cell))
    }

    /// The open cells from which to start: the one that is given, or else all.
    pub fn starts(&self, from: Option<Cell>) -> impl Iterator<Item = Cell> {
        self.open_cells().filter(move |&cell| from.is_none_or(|from| from == cell))
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.ground[cell] == Ground::Open
    }

    pub fn is_hole(&self, cell: Cell) -> bool {
        self.ground[cell] == Ground::Hole
    }

    /// 0 for a dark cell and 1 for a light one.
    pub fn parity(&self, cell: Cell) -> usize {
        self.point(cell).iter().sum::<i64>() as usize % 2
    }

    pub fn cell(&self, [column, row, level]: Point) -> Cell {
        (column + self.size[0] * (row + self.size[1] * level)) as Cell
    }

    pub fn point(&self, cell: Cell) -> Point {
        let cell = cell as u32;
        let width = self.size[0] as u32;
        let height = self.size[1] as u32;
        [cell % width, cell / width % height, cell / width / height].map(i64::from)
    }

    pub fn name(&self, cell: Cell) -> String {
        self.graph
            .as_ref()
            .map_or_else(|| point::name(self.point(cell)), |it| it.names[cell].clone())
    }

    fn cell_named(&self, name: &str) -> Result<Cell, Exit> {
        match self.graph.as_ref().map(|graph| graph.cells.get(name)) {
            None => Ok(self.cell(point::read(name, self.size)?)),
            Some(Some(&cell)) => Ok(cell),
            Some(None) => fail!("{} is no vertex of the graph", quoted(name)),
        }
    }

    pub fn is_graph(&self) -> bool {
        self.graph.is_some()
    }

    /// Whether it is a rectangle or a box with no edges joined.
    pub fn is_flat(&self) -> bool {
        self.joins.are_none() && !self.is_graph()
    }

    /// Whether the moves from two cells differ only by a shift.
    pub fn is_even(&self) -> bool {
        !self.joins.twisted && !self.is_graph()
    }

    /// On a graph, the cells that an edge joins to this one, in order.
    pub fn edges(&self, cell: Cell) -> &[Cell] {
        self.graph.as_ref().map_or(&[], |graph| &graph.near[cell])
    }

    /// Reads the name of a cell on which a piece may stand.
    pub fn open_cell(&self, name: &str) -> Result<Cell, Exit> {
        let cell = self.cell_named(name)?;
        require!(!self.is_hole(cell), "{name} is a hole");
        require!(self.is_open(cell), "{name} is reserved");
        Ok(cell)
    }

    /// Reads a list of open cells, none of them twice.
    pub fn open_cells_named(&self, names: &[&str]) -> Result<Vec<Cell>, Exit> {
        let cells = names.iter().map(|name| self.open_cell(name)).collect::<Result<Vec<_>, _>>()?;
        self.require_different(&cells)?;
        Ok(cells)
    }

    pub fn require_different(&self, cells: &[Cell]) -> Result<(), Exit> {
        match repeated(cells) {
            Some(cell) => fail!("{} is named twice", self.name(cell)),
            None => Ok(()),
        }
    }

    /// The one spelling of a step: those that differ by whole turns round the board are the same.
    pub(super) fn normal_step(&self, step: Point) -> Point {
        let goes_round = |axis: usize| self.joins.wraps[axis] && !self.joins.twisted;
        [0, 1, 2].map(|axis| {
            if goes_round(axis) { step[axis].rem_euclid(self.size[axis]) } else { step[axis] }
        })
    }

    /// Where a step lands, unless that is off the board or a hole. A twist turns the step over.
    pub(super) fn landing(&self, from: Point, step: &mut Point) -> Option<Point> {
        let mut to = [0, 1, 2].map(|axis| from[axis] + step[axis]);
        if self.joins.twisted && to[0].div_euclid(self.size[0]) % 2 != 0 {
            to[1] = self.size[1] - 1 - to[1];
            step[1] = -step[1];
        }
        for ((along, side), wraps) in to.iter_mut().zip(self.size).zip(self.joins.wraps) {
            if wraps && !(0..side).contains(along) {
                *along = along.rem_euclid(side);
            }
        }
        (point::is_within(to, self.size) && !self.is_hole(self.cell(to))).then_some(to)
    }
}
