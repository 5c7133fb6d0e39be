//! What stands in each cell, and how that is written.

use std::fmt;
use std::str::FromStr;

use bachet_core::read::{grid, picture};
use bachet_core::{Error, excerpt, past_limit, refuse};

use crate::{Position, Size};

const MOST_CELLS: usize = 1024;
const LONGEST_NAME: usize = 12;

/// What a cell holds.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell {
    /// Nothing, so a tile may slide there.
    Blank,
    /// Nothing ever: it is no part of the tray.
    Hole,
    /// A tile, by its number, letter or name. Those of one name are alike.
    Tile(String),
}

impl Cell {
    fn read(field: &str) -> Option<Self> {
        let is_name =
            field.chars().all(char::is_alphanumeric) && field.chars().count() <= LONGEST_NAME;
        match (field, grid::number(field)) {
            ("" | "_" | "__" | "." | "·" | "*" | "-" | "-1", _) | (_, Some(0)) => {
                Some(Self::Blank)
            }
            ("#", _) => Some(Self::Hole),
            (_, Some(number)) => Some(Self::Tile(number.to_string())),
            _ => is_name.then(|| Self::Tile(field.into())),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Blank => "0",
            Self::Hole => "#",
            Self::Tile(name) => name,
        })
    }
}

/// The cells of a tray, in reading order. Its text form is like `A A 0/B # 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arrangement {
    pub(super) size: Size,
    pub(super) cells: Vec<Cell>,
}

impl Arrangement {
    /// Reads rows of names. A flat list is a square, unless it is given a size.
    pub fn read(text: &str, size: Option<Size>) -> Result<Self, Error> {
        let rows = picture::cells(text)?;
        let width = rows[0].len();
        let count = width * rows.len();
        if count > MOST_CELLS {
            past_limit!(
                "{count} cells are past the limit of {MOST_CELLS} for tiles that are not 1, 2, 3…"
            );
        }
        let size = match size {
            Some(size) if size.cells() == count && (rows.len() == 1 || size.width() == width) => {
                size
            }
            Some(size) => refuse!(
                "it has {width} columns and {} rows, but the tray is {size} (columns first)",
                rows.len()
            ),
            None if rows.len() > 1 || text.contains('/') => Size::new(width, rows.len())?,
            None if width.isqrt().pow(2) == width => Size::new(width.isqrt(), width.isqrt())?,
            None => refuse!("a flat list of {width} cells is not a square: put / between rows"),
        };
        let cell = |(cell, field): (usize, &str)| {
            Cell::read(field).ok_or_else(|| {
                let place = size.place(cell);
                Error::new(format!("`{}` at {place} is no tile, blank or hole", excerpt(field)))
            })
        };
        let mut cells =
            rows.into_iter().flatten().enumerate().map(cell).collect::<Result<Vec<_>, _>>()?;
        if !cells.contains(&Cell::Blank) {
            let is_cross = |cell: &&mut Cell| matches!(cell, Cell::Tile(name) if name.eq_ignore_ascii_case("x"));
            cells.iter_mut().filter(is_cross).for_each(|cell| *cell = Cell::Blank);
        }
        if !cells.contains(&Cell::Blank) {
            refuse!("it has no blank: write 0 for each");
        }
        Ok(Self { size, cells })
    }

    /// The same, unless the text is a [`Position`] of the ordinary kind, or is neither.
    pub fn read_unusual(text: &str, size: Option<Size>) -> Option<Self> {
        let arrangement = Self::read(text, size).ok()?;
        let Ok(position) = Position::read(text, size) else { return Some(arrangement) };
        // A position's reader takes `#` for a comment, and a row of letters for labels.
        let has_lost_cells = position.size().cells() < arrangement.cells.len();
        let is_meant = text.contains('/') || arrangement.cells.contains(&Cell::Hole);
        (has_lost_cells && is_meant && picture::cells(text).ok()?.len() > 1).then_some(arrangement)
    }

    /// The size of the tray.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl FromStr for Arrangement {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, None)
    }
}

impl fmt::Display for Arrangement {
    /// A box is flat, and so is a single column, whose names could be taken for rows of letters.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_flat = self.size.depth() > 1 || self.size.width() == 1;
        for (index, cell) in self.cells.iter().enumerate() {
            let gap = if is_flat || index % self.size.width() > 0 { " " } else { "/" };
            write!(f, "{}{cell}", if index == 0 { "" } else { gap })?;
        }
        Ok(())
    }
}
