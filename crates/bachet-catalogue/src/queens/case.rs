//! The flags that the `queens` questions share, and the board that they describe.

use std::path::PathBuf;
use std::sync::Arc;

use bachet_core::files::Input;
use bachet_library::board::workings::Fen;
use bachet_library::board::{Board, Cell};
use bachet_library::queens::Queens;
use clap::ValueHint;

use crate::board::{Diagram, Map, admit, cells, names};
use crate::prelude::*;

#[derive(Clone, clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Square {
    /// The number of queens, and the side of the board
    pub n: usize,

    /// Join the opposite edges
    #[arg(long)]
    #[serde(default)]
    pub torus: bool,

    /// Queens that are given, as in a1,c5, or a position in FEN
    #[arg(long, value_name = "CELLS")]
    #[serde(default)]
    pub fixed: Vec<String>,

    /// Cells on which no queen may stand. Lines pass through them
    #[arg(long, value_name = "CELLS")]
    #[serde(default)]
    pub reserved: Vec<String>,

    /// Read such cells from a picture of the board: . for an open cell, and * or # for a reserved one
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[serde(default, skip_serializing)]
    pub shape: Option<PathBuf>,

    /// Only what this map leaves unchanged
    #[arg(long, ignore_case = true, value_name = "MAP")]
    #[serde(default)]
    pub symmetry: Option<Map>,
}

pub(super) struct Case {
    pub queens: Queens,
    /// In its normal form.
    pub square: Square,
    pub fixed: Vec<Cell>,
    pub reserved: Vec<Cell>,
}

impl Square {
    pub(super) fn read(&self, distinct: bool, run: &Run) -> Result<Case, Error> {
        let mut fixed = Vec::new();
        for list in &self.fixed {
            fixed.extend(match Fen::read(list)? {
                Some(fen) => fen.cells_of(&["queen".parse()?], [self.n, self.n, 1])?.concat(),
                None => Cell::list(list)?,
            });
        }
        let mut reserved = cells(&self.reserved)?;
        if let Some(path) = &self.shape {
            let picture = Input::open(path, run)?.parse(Board::from_picture)?;
            if picture.sides() != [self.n, self.n, 1] {
                refuse!(
                    "the picture in {} is {}, and not {2}x{2}",
                    path.display(),
                    picture.size(),
                    self.n
                );
            }
            reserved.extend(
                (0..picture.area()).filter(|&it| !picture.is_open(it)).map(|it| picture.cell(it)),
            );
        }
        let queens = Queens::new(self.n).with_fixed(&fixed).with_reserved(&reserved);
        let queens = if self.torus { queens.torus() } else { queens };
        let queens = if distinct { queens.distinct() } else { queens };
        let queens =
            self.symmetry.into_iter().fold(queens, |queens, map| queens.symmetric(map.into()));
        queens.checked()?;
        let square = Self {
            fixed: names(fixed.clone()),
            reserved: names(reserved.clone()),
            shape: None,
            ..*self
        };
        Ok(Case { queens, square, fixed, reserved })
    }
}

/// The rows of a solution as answers give them.
pub(super) fn from_one(rows: &[u32]) -> Arc<[u32]> {
    rows.iter().map(|row| row + 1).collect()
}

impl Case {
    pub fn is_bare(&self) -> bool {
        self.fixed.is_empty() && self.reserved.is_empty() && self.square.symmetry.is_none()
    }

    /// `8 queens on the 8x8 board, with 2 given`.
    pub fn describe(&self) -> String {
        let Square { n, torus, fixed, reserved, symmetry, .. } = &self.square;
        let kind = if *torus { "torus" } else { "board" };
        let given = (!fixed.is_empty()).then(|| format!("{} given", fixed.len()));
        let reserved = (!reserved.is_empty()).then(|| counted(reserved.len(), "reserved cell"));
        let with = given.into_iter().chain(reserved).collect::<Vec<_>>().join(" and ");
        let with = if with.is_empty() { with } else { format!(" with {with}") };
        format!("{} on the {n}x{n} {kind}{with}{}", counted(n, "queen"), Map::clause(*symmetry))
    }

    /// With the queens of a solution, whose rows count from 1, or else with those that are given.
    pub fn diagram(&self, rows: Option<&[u32]>) -> Result<Diagram, Error> {
        let n = self.square.n;
        admit([n, n, 1])?;
        let board =
            if n == 0 { Board::empty() } else { Board::new(n, n)?.reserving(&self.reserved)? };
        let index = |cell: &Cell| cell.column() as usize + n * cell.row() as usize;
        let mut given: Vec<usize> = self.fixed.iter().map(index).collect();
        given.sort_unstable();
        let all: Option<Vec<usize>> = rows
            .map(|rows| (0..n).map(|column| column + n * (rows[column] as usize - 1)).collect());
        let mut diagram = Diagram::new(if self.square.torus { board.torus() } else { board });
        diagram.add('Q', all.as_ref().unwrap_or(&given), &given);
        Ok(diagram)
    }

    pub fn figure(
        &self,
        diagram: Diagram,
        view: View,
        summary: String,
    ) -> Result<Option<Figure>, Error> {
        let heading = match view {
            View::Unsolved => format!("Place {}, none attacking another", self.describe()),
            _ => summary,
        };
        let notes = (!self.fixed.is_empty()).then(|| "The light queens are given.".to_owned());
        diagram.figure(view, heading, notes.into_iter().collect()).map(Some)
    }
}
