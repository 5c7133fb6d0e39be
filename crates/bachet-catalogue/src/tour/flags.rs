//! The flags that say which tours are meant.

use std::path::PathBuf;

use bachet_core::files::Input;
use bachet_core::read::list;
use bachet_library::board::workings::Ground;
use bachet_library::board::{Board, Cell, Extent, Piece};
use bachet_library::tour::Tours;
use clap::ValueHint;

use super::sheet::{self, Grid};
use crate::board::{Arena, names};
use crate::prelude::*;

/// The piece and the board.
#[derive(Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Setting {
    /// knight, king, wazir, camel, rook, leaper:A,B and so on, joined with + [default: knight]
    #[arg(long)]
    pub piece: Option<String>,

    #[command(flatten)]
    #[serde(flatten)]
    pub arena: Arena,
}

impl Setting {
    /// The board and the piece, and the flags in their normal form.
    pub fn read(&self, run: &Run) -> Result<(Board, Piece, Self), Error> {
        let piece = self.piece()?;
        let (board, arena) = self.arena.read(run)?;
        Ok((board, piece.clone(), Self { piece: arena.spell(&piece), arena }))
    }

    fn piece(&self) -> Result<Piece, Error> {
        self.arena.piece(self.piece.as_deref().or((!self.arena.is_graph()).then_some("knight")))
    }

    /// The same flags, on the board of a grid.
    pub fn on(&self, grid: &Board, run: &Run) -> Result<Self, Error> {
        if self.arena.is_graph() {
            refuse!("a graph has no grid: name its vertices, as in --numbers a=1,b=5");
        }
        let mut setup = self.arena.setup.clone();
        if setup.board.is_none() && setup.shape.is_none() {
            setup.board = Some(grid.size());
        } else {
            let (board, normal) = setup.read(run)?;
            if board.sides() != grid.sides() {
                refuse!("the grid is {}, but the board is {}", grid.size(), board.size());
            }
            setup = normal;
        }
        let having = |ground| names(grid.having(ground).into_iter().map(|index| grid.cell(index)));
        setup.without.extend(having(Ground::Hole));
        setup.reserved.extend(having(Ground::Reserved));
        Ok(Self { piece: self.piece.clone(), arena: setup.into() })
    }
}

/// What a tour must satisfy.
#[derive(Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Terms {
    #[command(flatten)]
    #[serde(flatten)]
    pub setting: Setting,

    /// End a move from the start
    #[arg(long)]
    pub closed: bool,

    /// The first cell
    #[arg(long, value_name = "CELL")]
    pub from: Option<String>,

    /// The last cell
    #[arg(long, value_name = "CELL")]
    pub to: Option<String>,

    /// A grid with some move numbers, . for the other cells and # for holes. It sets the board
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[serde(default, skip_serializing)]
    pub given: Option<PathBuf>,

    /// Move numbers that are given, as in a1=1,c5=20
    #[arg(long, value_name = "CELL=N")]
    pub numbers: Vec<String>,
}

impl Terms {
    /// The tours, and the flags in their normal form.
    pub fn read(&self, run: &Run) -> Result<(Tours, Self), Error> {
        let mut setting = self.setting.clone();
        let mut given = Vec::new();
        if let Some(path) = &self.given {
            let Grid { board, numbers } = Input::open(path, run)?.parse(sheet::clues)?;
            setting = setting.on(&board, run)?;
            given.extend(numbers);
        }
        let (board, piece, setting) = setting.read(run)?;
        given.extend(numbers(&self.numbers, &board)?);
        given.sort_unstable();
        given.dedup();
        let ends = [end(&self.from, "--from", &board)?, end(&self.to, "--to", &board)?];
        let [from, to] = ends.map(|end| end.map(|cell| board.name(cell).to_string()));
        let numbers = spell_numbers(&given, &board);
        let normal = Self { setting, closed: self.closed, from, to, given: None, numbers };
        Ok((self.with_ends(Tours::new(board, piece).with_numbers(&given), ends), normal))
    }

    /// The same with the board's size, if it has no holes or given numbers. It need not fit in memory.
    pub fn read_whole(&self) -> Result<Option<(Tours, Extent, Self)>, Error> {
        let is_plain = self.given.is_none() && self.numbers.is_empty();
        let Some((extent, arena)) = self.setting.arena.whole()?.filter(|_| is_plain) else {
            return Ok(None);
        };
        let piece = self.setting.piece()?;
        let read = |name: &Option<String>, flag: &str| {
            name.as_deref().map(str::parse::<Cell>).transpose().map_err(|error| error.at(flag))
        };
        let ends = [read(&self.from, "--from")?, read(&self.to, "--to")?];
        let [from, to] = ends.map(|end| end.map(|cell| cell.to_string()));
        let setting = Setting { piece: arena.spell(&piece), arena };
        let normal = Self { setting, closed: self.closed, from, to, ..Self::default() };
        Ok(Some((self.with_ends(Tours::on_whole_board(extent, piece), ends), extent, normal)))
    }

    fn with_ends(&self, tours: Tours, [from, to]: [Option<Cell>; 2]) -> Tours {
        let tours = from.into_iter().fold(tours, Tours::starting_on);
        let tours = to.into_iter().fold(tours, Tours::ending_on);
        if self.closed { tours.closed() } else { tours }
    }
}

fn end(name: &Option<String>, flag: &str, board: &Board) -> Result<Option<Cell>, Error> {
    let read =
        |name: &String| board.cell_named(name).and_then(|cell| board.stand(cell).map(|_| cell));
    name.as_ref().map(read).transpose().map_err(|error| error.at(flag))
}

/// Reads lists such as `a1=1,c5=20`, with the names that cells have on a board.
pub(super) fn numbers(lists: &[String], board: &Board) -> Result<Vec<(usize, Cell)>, Error> {
    let is_one = |text: &str| {
        board.is_graph() && text.rsplit_once('=').is_some_and(|it| board.cell_named(it.0).is_ok())
    };
    let items = lists.iter().flat_map(|text| {
        if is_one(text) { vec![text.as_str()] } else { list::items(text).collect() }
    });
    let read = |item: &str| match item
        .rsplit_once('=')
        .map(|(cell, number)| (cell, number.parse::<u32>()))
    {
        Some((cell, Ok(number))) => Ok((number as usize, board.cell_named(cell)?)),
        _ => refuse!("`{}` is no cell with its number: write c5=20", excerpt(item)),
    };
    items.map(read).collect()
}

/// The other way: `a1=1`, `c5=20`.
pub(super) fn spell_numbers(numbers: &[(usize, Cell)], board: &Board) -> Vec<String> {
    numbers.iter().map(|(number, cell)| format!("{}={number}", board.name(*cell))).collect()
}
