//! A rectangle or box, with joined edges, holes and reserved cells.

use std::str::FromStr;
use std::sync::Arc;

use bachet_core::{Error, past_limit, refuse};

use crate::graph::Vertices;
use crate::{Cell, Extent, Glue, Piece};

pub(crate) const MOST_CELLS: usize = 1 << 26;

/// What lies at a place in a board's frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    /// A cell.
    Open,
    /// No piece stands here and none need attack it, but lines pass through.
    Reserved,
    /// As reserved, but lines end here.
    Hole,
}

/// The colours of a chessboard. `a1` is dark, and the colours change from level to level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// That of `a1`.
    Dark,
    /// The other.
    Light,
}

impl Colour {
    /// The colour of a cell.
    #[inline]
    pub fn of(cell: Cell) -> Self {
        if (cell.column() ^ cell.row() ^ cell.level()) & 1 == 0 { Self::Dark } else { Self::Light }
    }
}

/// A rectangle or box of up to 2²⁶ cells, which may have holes and reserved cells, and whose
/// opposite edges may be joined. It is read from `8`, `6x5` or `4x4x3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    sides: [usize; 3],
    glue: Glue,
    /// If it is a graph.
    pub(crate) vertices: Option<Arc<Vertices>>,
    /// Shared, since a board may have millions and every floor keeps a copy.
    grounds: Arc<[Ground]>,
}

impl Board {
    /// A rectangle.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        Self::with_levels(width, height, 1)
    }

    /// A box.
    pub fn with_levels(width: usize, height: usize, levels: usize) -> Result<Self, Error> {
        let sides = [width, height, levels];
        match width.saturating_mul(height).saturating_mul(levels) {
            0 => refuse!("a board of {} has no cells: each side must be 1 or more", size(sides)),
            cells @ ..=MOST_CELLS => {
                let grounds = std::iter::repeat_n(Ground::Open, cells).collect();
                Ok(Self { sides, glue: Glue::Flat, vertices: None, grounds })
            }
            _ => past_limit!("a board of {} is past the limit of {MOST_CELLS} cells", size(sides)),
        }
    }

    /// Joins the opposite edges.
    #[must_use]
    pub fn torus(self) -> Self {
        self.glued(Glue::Torus)
    }

    /// Joins some of the edges. A graph has none to join.
    #[must_use]
    pub fn glued(self, glue: Glue) -> Self {
        Self { glue: if self.is_graph() { Glue::Flat } else { glue }, ..self }
    }

    /// The board without a cell, at which many sequences start. Its frame is one hole.
    pub fn empty() -> Self {
        Self { sides: [1; 3], glue: Glue::Flat, vertices: None, grounds: [Ground::Hole].into() }
    }

    /// Cuts holes. They can't be stood on, needn't be covered, and block riders.
    pub fn without(self, cells: &[Cell]) -> Result<Self, Error> {
        self.closing(cells, Ground::Hole)
    }

    /// Reserves cells. They can't be stood on and needn't be covered, but lines pass through.
    pub fn reserving(self, cells: &[Cell]) -> Result<Self, Error> {
        self.closing(cells, Ground::Reserved)
    }

    /// Keeps one colour, and reserves the cells of the other.
    #[must_use]
    pub fn keeping(mut self, colour: Colour) -> Self {
        for index in 0..self.area() {
            if Colour::of(self.cell(index)) != colour {
                self.close(index, Ground::Reserved);
            }
        }
        self
    }

    fn closing(mut self, cells: &[Cell], ground: Ground) -> Result<Self, Error> {
        for &cell in cells {
            self.close(self.index(cell)?, ground);
        }
        Ok(self)
    }

    pub(crate) fn close(&mut self, index: usize, ground: Ground) {
        Arc::make_mut(&mut self.grounds)[index] = self.grounds[index].max(ground);
    }

    /// The width, the height and the number of levels.
    #[inline]
    pub fn sides(&self) -> [usize; 3] {
        self.sides
    }

    /// Whether opposite edges are joined.
    #[inline]
    pub fn is_torus(&self) -> bool {
        self.glue == Glue::Torus
    }

    /// Which edges are joined.
    #[inline]
    pub fn glue(&self) -> Glue {
        self.glue
    }

    /// The cell at an index: column + width·(row + height·level).
    #[inline]
    pub fn cell(&self, index: usize) -> Cell {
        let [column, row, level] = self.point(index).map(|along| along as u32);
        Cell::new(column, row).on_level(level)
    }

    /// The cells on which a piece may stand, row by row from `a1`.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.open().map(|index| self.cell(index))
    }
}

/// For solvers, a place in the frame is an *index*: column + width·(row + height·level).
#[doc(hidden)]
impl Board {
    /// `WxH` or `WxHxD`.
    pub fn size(&self) -> String {
        size(self.sides)
    }

    /// How many indices there are, holes included.
    #[inline]
    pub fn area(&self) -> usize {
        self.grounds.len()
    }

    #[inline]
    pub fn ground(&self, index: usize) -> Ground {
        self.grounds[index]
    }

    #[inline]
    pub fn is_open(&self, index: usize) -> bool {
        self.grounds[index] == Ground::Open
    }

    /// The indices at which a piece may stand, in order.
    pub fn open(&self) -> impl Iterator<Item = usize> {
        (0..self.area()).filter(|&index| self.is_open(index))
    }

    /// Its size and its joins, if that is all there is to it.
    pub fn extent(&self) -> Option<Extent> {
        let [width, height, levels] = self.sides.map(|side| side as u64);
        let is_whole = !self.is_graph() && self.grounds.iter().all(|&it| it == Ground::Open);
        Extent::with_levels(width, height, levels)
            .ok()
            .filter(|_| is_whole)
            .map(|it| it.glued(self.glue))
    }

    /// Whether it is a flat rectangle with every cell open and no edges joined.
    pub fn is_plain(&self) -> bool {
        self.sides[2] == 1 && self.is_unglued() && self.open().count() == self.area()
    }

    /// Whether it is a rectangle or box with no edges joined.
    pub fn is_unglued(&self) -> bool {
        self.glue == Glue::Flat && !self.is_graph()
    }

    /// Refuses any other kind of board, for which there are no such `things`.
    pub fn require_unglued_or_torus(&self, things: &str) -> Result<(), Error> {
        if !self.is_unglued() && !self.is_torus() {
            let kind = if self.is_graph() { "graph" } else { self.glue.noun() };
            refuse!("{things} are for a board or a torus, and not for a {kind}");
        }
        Ok(())
    }

    /// Refuses a piece of the chessboard on a graph, and the other way round.
    pub fn admit(&self, piece: &Piece) -> Result<(), Error> {
        if self.is_graph() != (*piece == Piece::along_edges()) {
            refuse!("a graph takes the piece that moves along edges, and a board any other");
        }
        Ok(())
    }

    /// Whether a step changes the colour just when its lengths have an odd sum, across any join too.
    pub fn is_chequered(&self) -> bool {
        let has_odd_seam = |axis: usize| self.glue.wraps(axis) && self.sides[axis] % 2 == 1;
        let axes = if self.sides[2] > 1 { 3 } else { 2 };
        !self.is_graph() && !self.glue.is_twisted() && !(0..axes).any(has_odd_seam)
    }

    #[inline]
    pub fn point(&self, index: usize) -> [usize; 3] {
        let [width, height, _] = self.sides;
        [index % width, index / width % height, index / width / height]
    }

    #[inline]
    pub fn at(&self, [column, row, level]: [usize; 3]) -> usize {
        column + self.sides[0] * (row + self.sides[1] * level)
    }

    pub fn index(&self, cell: Cell) -> Result<usize, Error> {
        let point = [cell.column(), cell.row(), cell.level()].map(|along| along as usize);
        if point.iter().zip(self.sides).any(|(&along, side)| along >= side) {
            let last = self.cell(self.area() - 1);
            refuse!("{cell} is off the {} board, whose last cell is {last}", self.size());
        }
        Ok(self.at(point))
    }

    /// The index of a cell on which a piece is to stand.
    pub fn stand(&self, cell: Cell) -> Result<usize, Error> {
        let index = self.index(cell)?;
        let cell = self.name(cell);
        match self.ground(index) {
            Ground::Open => Ok(index),
            Ground::Reserved => refuse!("no piece can stand on {cell}: it is reserved"),
            Ground::Hole => refuse!("no piece can stand on {cell}: it is a hole"),
        }
    }
}

fn size([width, height, levels]: [usize; 3]) -> String {
    if levels == 1 { format!("{width}x{height}") } else { format!("{width}x{height}x{levels}") }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let sides = text.parse::<Extent>()?.sides();
        let [width, height, levels] = sides.map(|side| side.try_into().unwrap_or(usize::MAX));
        Self::with_levels(width, height, levels)
    }
}
