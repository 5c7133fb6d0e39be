//! What is left of a bar, of any size: rows that never grow away from the corner.

use std::fmt;
use std::str::FromStr;

use bachet_core::exact::UBig;
use bachet_core::read::list::summands;
use bachet_core::{Error, excerpt, refuse};

use crate::numbers::{at_most, joined, number, size};

/// More equal rows than this are written `LENGTH*ROWS`.
const MOST_SPELT_OUT: usize = 10_000;

/// Equal rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Run {
    pub length: UBig,
    pub rows: UBig,
}

/// A bar that still has its corner. Rows and columns count from 0 at the corner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Never empty, and each shorter than the one before.
    pub(super) runs: Vec<Run>,
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some([length, rows]) = size(text)? {
            return Ok(Self { runs: vec![Run { length, rows }] });
        }
        let mut runs: Vec<Run> = Vec::new();
        for item in summands(&text.replace('/', ","))? {
            let (length, rows) = item.split_once('*').unwrap_or((item, "1"));
            let run = Run { length: number(length)?, rows: number(rows)? };
            if let Some(before) = runs.last().filter(|before| before.length < run.length) {
                refuse!(
                    "a row of {} follows one of {}: list the rows from the corner's, so that none \
                     is longer than the one before, or give a rectangle as WxH",
                    excerpt(length),
                    excerpt(&before.length.to_string())
                );
            }
            runs.push(run);
        }
        let shape = Self::of(runs);
        if shape.runs.is_empty() {
            refuse!("`{}` has no cells, and a bar of chomp always keeps its corner", excerpt(text));
        }
        Ok(shape)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_rectangle() && self.height() > 2u8.into() {
            return write!(f, "{}x{}", self.width(), self.height());
        }
        let text = |Run { length, rows }: &Run| match at_most(rows, MOST_SPELT_OUT) {
            Some(rows) => vec![length.to_string(); rows].join(","),
            None => format!("{length}*{rows}"),
        };
        f.write_str(&joined(self.runs.iter().map(text)))
    }
}

impl Shape {
    fn of(mut runs: Vec<Run>) -> Self {
        runs.retain(|run| !run.length.is_zero() && !run.rows.is_zero());
        runs.dedup_by(|next, kept| {
            let is_alike = next.length == kept.length;
            if is_alike {
                kept.rows += &next.rows;
            }
            is_alike
        });
        Self { runs }
    }

    /// The length of the corner's row.
    pub fn width(&self) -> UBig {
        self.runs[0].length.clone()
    }

    /// How many rows there are.
    pub fn height(&self) -> UBig {
        self.runs.iter().map(|run| &run.rows).sum()
    }

    /// Whether all rows are alike.
    pub fn is_rectangle(&self) -> bool {
        self.runs.len() == 1
    }

    /// Each run, after the number of its first row.
    fn placed(&self) -> impl Iterator<Item = (UBig, &Run)> {
        self.runs
            .iter()
            .scan(UBig::ZERO, |next, run| Some((std::mem::replace(next, &*next + &run.rows), run)))
    }

    /// The length of a row, which is 0 above the top.
    pub fn row(&self, row: &UBig) -> UBig {
        let found = self.placed().find(|(first, run)| *row < first + &run.rows);
        found.map_or(UBig::ZERO, |(_, run)| run.length.clone())
    }

    /// The length of each row, unless there are more than `most` cells.
    pub fn rows(&self, most: usize) -> Option<Vec<usize>> {
        at_most(&self.runs.iter().map(|run| &run.length * &run.rows).sum(), most)?;
        let small = |number: &UBig| usize::try_from(number).unwrap_or(0);
        Some(self.runs.iter().flat_map(|run| vec![small(&run.length); small(&run.rows)]).collect())
    }

    pub(super) fn transposed(&self) -> Self {
        let shorter = self.runs[1..].iter().map(|run| run.length.clone()).chain([UBig::ZERO]);
        let turned = |((first, run), shorter): ((UBig, &Run), UBig)| Run {
            length: first + &run.rows,
            rows: &run.length - shorter,
        };
        let runs: Vec<Run> = self.placed().zip(shorter).map(turned).collect();
        Self { runs: runs.into_iter().rev().collect() }
    }

    pub(super) fn bitten(&self, row: &UBig, column: &UBig) -> Self {
        let parts = self.placed().flat_map(|(first, Run { length, rows })| {
            let below = (row.max(&first) - &first).min(rows.clone());
            let above = Run { length: length.min(column).clone(), rows: rows - &below };
            [Run { length: length.clone(), rows: below }, above]
        });
        Self::of(parts.collect())
    }

    /// What a bite leaves, if the cell is there and is not the corner.
    pub fn after_bite(&self, row: &UBig, column: &UBig) -> Option<Self> {
        let is_corner = row.is_zero() && column.is_zero();
        (!is_corner && *column < self.row(row)).then(|| self.bitten(row, column))
    }

    /// The row and column of the bite that leaves `next`, if one does.
    pub fn bite_to(&self, next: &Self) -> Option<[UBig; 2]> {
        let same = self.runs.iter().zip(&next.runs).take_while(|(a, b)| a == b).count();
        let mut row: UBig = self.runs[..same].iter().map(|run| &run.rows).sum();
        if let Some(run) = next.runs.get(same).filter(|run| run.length == self.row(&row)) {
            row += &run.rows;
        }
        let column = next.row(&row);
        (self.after_bite(&row, &column)? == *next).then_some([row, column])
    }
}
