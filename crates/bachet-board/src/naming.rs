//! The names of a board's cells, and the order in which answers give them: by level, then column,
//! then row. A graph's are those of its vertices, in their natural order.

use std::fmt::{self, Display};

use bachet_core::read::list;
use bachet_core::{Error, excerpt, refuse};

use crate::graph::Vertices;
use crate::{Board, Cell, Ground};

/// How cells are named. By default, as on a chessboard.
#[derive(Clone, Copy, Default)]
pub struct Naming<'a>(Option<&'a Vertices>);

impl<'a> Naming<'a> {
    /// The name of a cell.
    pub fn of(self, cell: Cell) -> impl Display + use<'a> {
        fmt::from_fn(move |f| match self.0.and_then(|it| it.name(cell.column() as usize)) {
            Some(name) => f.write_str(name),
            None => cell.fmt(f),
        })
    }
}

impl Board {
    /// A cell's name, as in `c5`, or on a graph that of its vertex.
    pub fn name(&self, cell: Cell) -> impl Display + use<'_> {
        self.naming().of(cell)
    }

    /// The other way.
    pub fn cell_named(&self, name: &str) -> Result<Cell, Error> {
        let Some(vertices) = &self.vertices else { return name.parse() };
        match vertices.index(name) {
            Some(index) => Ok(self.cell(index)),
            None => refuse!("the graph has no vertex `{}`", excerpt(name)),
        }
    }
}

#[doc(hidden)]
impl Board {
    pub fn naming(&self) -> Naming<'_> {
        Naming(self.vertices.as_deref())
    }

    /// The cells in some lists. A vertex's name may have commas of its own.
    pub fn cells_named(&self, lists: &[String]) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::new();
        for text in lists {
            match self.cell_named(text).ok().filter(|_| self.is_graph()) {
                Some(cell) => cells.push(cell),
                None => {
                    for name in list::items(text) {
                        cells.push(self.cell_named(name)?);
                    }
                }
            }
        }
        Ok(cells)
    }

    /// The names of the cells at these indices, which differ, in order.
    pub fn names(
        &self,
        indices: &[usize],
    ) -> impl Iterator<Item = impl Display + use<'_>> + use<'_> {
        self.in_naming_order(indices).map(|cell| self.name(cell))
    }

    /// The cells at these indices, which differ, in order.
    pub fn in_naming_order(&self, indices: &[usize]) -> Box<dyn Iterator<Item = Cell> + '_> {
        /// A walk over the board is quicker than a sort, if it meets a cell in every so many.
        const SPARSEST_WALK: usize = 32;
        if let Some(vertices) = &self.vertices {
            let mut indices = indices.to_vec();
            indices.sort_unstable_by_key(|&index| vertices.rank(index));
            return Box::new(indices.into_iter().map(|index| self.cell(index)));
        }
        if indices.len() < self.area() / SPARSEST_WALK {
            let mut cells: Vec<Cell> = indices.iter().map(|&index| self.cell(index)).collect();
            Cell::sort(&mut cells);
            return Box::new(cells.into_iter());
        }
        let mut is_named = vec![false; self.area()];
        indices.iter().for_each(|&index| is_named[index] = true);
        let [width, height, levels] = self.sides();
        let columns = (0..levels).flat_map(move |level| (0..width).map(move |at| (at, level)));
        let all = columns.flat_map(move |(column, level)| {
            (0..height).map(move |row| self.at([column, row, level]))
        });
        Box::new(all.filter(move |&index| is_named[index]).map(|index| self.cell(index)))
    }

    /// The indices that have this ground.
    pub fn having(&self, ground: Ground) -> Vec<usize> {
        (0..self.area()).filter(|&index| self.ground(index) == ground).collect()
    }

    /// How many indices have this ground.
    pub fn count_of(&self, ground: Ground) -> usize {
        (0..self.area()).filter(|&index| self.ground(index) == ground).count()
    }
}
