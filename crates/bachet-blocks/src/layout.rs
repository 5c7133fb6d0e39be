//! Pictures of blocks, as people type them.

use std::fmt;
use std::str::FromStr;

use bachet_core::read::picture;
use bachet_core::{Error, excerpt, past_limit, refuse};

const MOST_CELLS: usize = 4096;
const RUSH_HOUR_SIDE: usize = 6;

/// A letter for each block, `.` for an empty cell and `#` for a wall. Its text form is `AAB/.#B`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub(crate) width: usize,
    pub(crate) cells: Vec<char>,
    /// Whether it was written as in Rush Hour, which implies rails and a goal.
    pub(crate) is_rush_hour: bool,
}

/// Whether a word is a whole Rush Hour position.
pub(crate) fn is_rush_hour_string(word: &str) -> bool {
    word.len() == RUSH_HOUR_SIDE.pow(2)
        && word.chars().all(|sign| sign.is_ascii_alphabetic() || ".#".contains(sign))
}

impl Layout {
    /// An empty cell.
    pub const EMPTY: char = '.';
    /// A cell that no block may enter.
    pub const WALL: char = '#';

    /// Columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// The sign of each cell, in reading order.
    pub fn cells(&self) -> &[char] {
        &self.cells
    }

    /// The names of the blocks, in the order of their first cells.
    pub fn blocks(&self) -> Vec<char> {
        let mut names = Vec::new();
        for &sign in self.cells.iter().filter(|sign| ![Self::EMPTY, Self::WALL].contains(sign)) {
            if !names.contains(&sign) {
                names.push(sign);
            }
        }
        names
    }

    /// The cells of a block, in reading order.
    pub fn cells_of(&self, name: char) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == name).collect()
    }

    /// Where each cell of a block lies from its first, in columns and rows.
    pub(crate) fn shape_of(&self, name: char) -> Vec<[isize; 2]> {
        let point = |cell: usize| [cell % self.width, cell / self.width].map(|it| it as isize);
        let cells = self.cells_of(name);
        let offset = |&cell: &usize| [0, 1].map(|axis| point(cell)[axis] - point(cells[0])[axis]);
        cells.iter().map(offset).collect()
    }

    /// A cell in words, for a message.
    pub(crate) fn place(&self, cell: usize) -> String {
        format!("row {}, column {}", cell / self.width + 1, cell % self.width + 1)
    }

    /// A cell of a block that is not joined to its first.
    fn stray_cell(&self, name: char) -> Option<usize> {
        let mut rest = self.cells_of(name);
        let mut joined: Vec<usize> = rest.drain(..rest.len().min(1)).collect();
        while let Some(cell) = joined.pop() {
            let is_beside = |other: &mut usize| {
                let gap = cell.abs_diff(*other);
                gap == self.width || gap == 1 && cell / self.width == *other / self.width
            };
            joined.extend(rest.extract_if(.., is_beside));
        }
        rest.first().copied()
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim_matches([' ', '\r', '\n']);
        let rows = picture::cells(text)?;
        let is_string = is_rush_hour_string(text);
        let width = if is_string { RUSH_HOUR_SIDE } else { rows[0].len() };
        if rows.len() * rows[0].len() > MOST_CELLS {
            past_limit!(
                "a layout of {width}x{} is past the limit of {MOST_CELLS} cells",
                rows.len()
            );
        }
        let mut layout = Self { width, cells: Vec::new(), is_rush_hour: is_string };
        for field in rows.into_iter().flatten() {
            let sign = match (field, field.parse::<char>()) {
                ("" | "." | "_" | "·" | "-", _) => Self::EMPTY,
                (_, Ok(sign)) if sign == Self::WALL || sign.is_alphanumeric() => sign,
                _ => refuse!(
                    "`{}` at {} is no block: write a letter for each, . for empty and # for a wall",
                    excerpt(field),
                    layout.place(layout.cells.len())
                ),
            };
            layout.cells.push(sign);
        }
        // An `o` in several parts is no block, so this is a Rush Hour string in rows.
        let is_square = [width, layout.height()] == [RUSH_HOUR_SIDE; 2];
        let is_capital = |sign: &char| !sign.is_lowercase() || "ox".contains(*sign);
        layout.is_rush_hour |=
            is_square && layout.stray_cell('o').is_some() && layout.cells.iter().all(is_capital);
        for sign in layout.cells.iter_mut().filter(|_| layout.is_rush_hour) {
            *sign = match *sign {
                'o' => Self::EMPTY,
                'x' => Self::WALL,
                other => other,
            };
        }
        for name in layout.blocks() {
            if let Some(stray) = layout.stray_cell(name) {
                let hint = if "0oO".contains(name) { ", or write . for an empty cell" } else { "" };
                refuse!(
                    "block {name} is in two parts, at {} and at {}: give each part its own letter{hint}",
                    layout.place(layout.cells_of(name)[0]),
                    layout.place(stray)
                );
            }
        }
        Ok(layout)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<String> = self.cells.chunks(self.width).map(String::from_iter).collect();
        let text = rows.join("/");
        // One row of 36 would be read as Rush Hour.
        write!(f, "{text}{}", if is_rush_hour_string(&text) { "/" } else { "" })
    }
}
