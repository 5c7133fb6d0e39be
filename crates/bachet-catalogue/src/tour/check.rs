//! `tour check`

use std::path::PathBuf;

use bachet_core::files::Input;
use bachet_library::board::{Board, Cell};
use bachet_library::tour::{self, Tours};
use clap::ValueHint;

use super::case::Case;
use super::checked::{Checked, Invalid, Valid};
use super::flags::{self, Setting};
use super::sheet;
use crate::prelude::*;

/// The number and the cell, and then its name in the normal form of the question.
const BYTES_A_CELL: usize = 200;

/// Check a tour: name its first bad step, or tell its symmetry and its sums
#[derive(Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Check {
    /// The cells in order, or a numbered grid. Without --board, the board is the least that fits
    #[arg(value_hint = ValueHint::FilePath)]
    #[serde(default, skip_serializing)]
    file: Option<PathBuf>,

    /// The cells in order, in place of a file
    #[arg(long, value_name = "CELLS")]
    cells: Vec<String>,

    /// The cells with their move numbers, as in a1=1,b3=2, in place of a file
    #[arg(long, value_name = "CELL=N")]
    numbers: Vec<String>,

    #[command(flatten)]
    #[serde(flatten)]
    setting: Setting,
}

impl Question for Check {
    type Evidence = (Valid, Invalid);

    const ASK: &'static str = "tour check";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("--cells a1,b3,c1,a2,c3,b1,a3,c2 --without b2", "a closed tour of a ring"),
        ("--cells a1,a2,b2,b1 --piece wazir --explain", "with its symmetry and its sums"),
    ];
    const COUNTS: bool = false;

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let job = inquiry.job();
        let (setting, mut numbers) = self.read(&inquiry.run)?;
        job.afford(BYTES_A_CELL * numbers.len())?;
        let (board, piece, setting) = setting.read(&inquiry.run)?;
        numbers.sort_unstable();
        let mut normal = Self { setting, ..Self::default() };
        if numbers.iter().map(|&(number, _)| number).eq(1..=numbers.len()) {
            normal.cells = numbers.iter().map(|&(_, cell)| board.name(cell).to_string()).collect();
        } else {
            normal.numbers = flags::spell_numbers(&numbers, &board);
        }
        inquiry.restate(&normal);

        let inspection = tour::inspect(&board, &piece, &numbers)?;
        let tours = Tours::new(board, piece);
        let case = Case::of(&if inspection.is_closed { tours.closed() } else { tours })?;
        let checked = Checked { case, path: inspection.path, verdict: inspection.verdict };
        inquiry.conclude(checked.reply().by("replay", &job))
    }
}

impl Check {
    /// The flags with the board settled, and the numbered cells.
    fn read(&self, run: &Run) -> Result<(Setting, Vec<(usize, Cell)>), Error> {
        let in_order = |cells: Vec<Cell>| (1..).zip(cells).collect::<Vec<_>>();
        let is_graph = self.setting.arena.is_graph();
        // Any board reads the names of cells, but a graph has its own.
        let names = if is_graph { self.setting.read(run)?.0 } else { Board::empty() };
        let (grid, numbers) = match (&self.file, &self.cells[..], &self.numbers[..]) {
            (Some(path), [], []) if is_graph => {
                let vertices = move |text: &str| {
                    names.cells_named(&Vec::from_iter(text.lines().map(str::to_owned)))
                };
                (None, in_order(Input::open(path, run)?.parse(vertices)?))
            }
            (Some(path), [], []) => Input::open(path, run)?.parse(sheet::tour)?,
            (None, [_, ..], []) => (None, in_order(names.cells_named(&self.cells)?)),
            (None, [], [_, ..]) => (None, flags::numbers(&self.numbers, &names)?),
            _ => refuse!("give the tour in one way: as a FILE, or with --cells, or with --numbers"),
        };
        if numbers.is_empty() {
            refuse!("the tour has no cells");
        }
        let mut setting =
            grid.map_or(Ok(self.setting.clone()), |grid| self.setting.on(&grid, run))?;
        if !is_graph && setting.arena.setup.board.is_none() && setting.arena.setup.shape.is_none() {
            let side = |along: fn(Cell) -> u32| {
                numbers.iter().map(|number| along(number.1) as usize + 1).max().unwrap_or(1)
            };
            let frame = Board::with_levels(side(Cell::column), side(Cell::row), side(Cell::level))?;
            setting.arena.setup.board = Some(frame.size());
        }
        Ok((setting, numbers))
    }
}
