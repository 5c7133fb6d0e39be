//! The flags that say what the board is, and the words for boards, cells and pieces.

use std::path::PathBuf;

use bachet_core::files::Input;
use bachet_library::board::workings::Ground;
use bachet_library::board::{Board, Cell, Colour, Extent, Glue, Piece};
use clap::ValueHint;

use crate::Context;
use crate::prelude::*;

pub(super) const BOARD: &str = "Board";

#[derive(Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Setup {
    /// N, WxH or WxHxD, columns first [default: 8]
    #[arg(long, help_heading = BOARD, value_name = "SIZE")]
    pub board: Option<String>,

    /// Read the board from a picture: . for a cell, * for a reserved one, # or a space for none
    #[arg(long, help_heading = BOARD, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[serde(default, skip_serializing)]
    pub shape: Option<PathBuf>,

    /// Join the opposite edges
    #[arg(long, help_heading = BOARD)]
    pub torus: bool,

    /// Join the left and right edges; with moebius and klein, upside down. torus and klein also join
    /// the top and the bottom
    #[arg(long, help_heading = BOARD, ignore_case = true, value_name = "SURFACE")]
    pub glue: Option<Surface>,

    /// Holes: they can't be stood on, needn't be covered, and block riders
    #[arg(long, help_heading = BOARD, value_name = "CELLS")]
    pub without: Vec<String>,

    /// Cells that are like holes, except that lines pass through
    #[arg(long, help_heading = BOARD, value_name = "CELLS")]
    pub reserved: Vec<String>,

    /// Keep only one colour, and reserve the other. a1 is dark
    #[arg(long, help_heading = BOARD, ignore_case = true, alias = "color")]
    pub colour: Option<Shade>,
}

#[derive(Clone, Copy, clap::ValueEnum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shade {
    #[value(alias = "black")]
    Dark,
    #[value(alias = "white")]
    Light,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Surface {
    Cylinder,
    Torus,
    #[value(aliases = ["mobius", "möbius"])]
    Moebius,
    Klein,
}

impl Surface {
    pub fn glue(surface: Option<Self>) -> Glue {
        match surface {
            None => Glue::Flat,
            Some(Self::Cylinder) => Glue::Cylinder,
            Some(Self::Torus) => Glue::Torus,
            Some(Self::Moebius) => Glue::Moebius,
            Some(Self::Klein) => Glue::Klein,
        }
    }
}

impl Setup {
    fn joins(&self) -> Result<Glue, Error> {
        match (self.torus, Surface::glue(self.glue)) {
            (true, Glue::Flat | Glue::Torus) => Ok(Glue::Torus),
            (true, _) => refuse!("give only one of --torus and --glue"),
            (false, glue) => Ok(glue),
        }
    }

    /// The normal form of a board of this size, with these joins and nothing else.
    fn bare(&self, size: String) -> Result<Self, Error> {
        let torus = self.joins()? == Glue::Torus;
        Ok(Self { board: Some(size), torus, glue: self.glue.filter(|_| !torus), ..Self::default() })
    }

    /// If the board has only a size and joins: those, and the flags in their normal form.
    pub fn whole(&self) -> Result<Option<(Extent, Self)>, Error> {
        let is_whole = self.shape.is_none()
            && self.without.is_empty()
            && self.reserved.is_empty()
            && self.colour.is_none();
        if !is_whole {
            return Ok(None);
        }
        let extent = self.board.as_deref().unwrap_or("8").parse::<Extent>()?.glued(self.joins()?);
        Ok(Some((extent, self.bare(extent.to_string())?)))
    }

    /// The first and the last board, if the size is a range.
    pub fn span(&self, context: &Context) -> Option<[Extent; 2]> {
        let read = |size: &str| Some(size.parse::<Extent>().ok()?.glued(self.joins().ok()?));
        let [first, last] = context.span_of("board")?.map(read);
        Some([first?, last?])
    }

    /// The same as [`read`](Self::read), for a count, which the empty board has too.
    pub fn read_or_empty(&self, run: &Run) -> Result<(Board, Self), Error> {
        match self.whole()? {
            Some((extent, normal)) => Ok((extent.board()?, normal)),
            None => self.read(run),
        }
    }

    /// The board, and the flags in their normal form.
    pub fn read(&self, run: &Run) -> Result<(Board, Self), Error> {
        let board = match (&self.shape, &self.board) {
            (Some(_), Some(_)) => refuse!("--shape sets the size: leave out --board"),
            (Some(path), None) => Input::open(path, run)?.parse(Board::from_picture)?,
            (None, size) => size.as_deref().unwrap_or("8").parse()?,
        };
        let board = board.without(&cells(&self.without)?).map_err(|e| e.at("--without"))?;
        let board = board.reserving(&cells(&self.reserved)?).map_err(|e| e.at("--reserved"))?;
        let board = board.glued(self.joins()?);
        let having = |ground| {
            let cells = board.in_naming_order(&board.having(ground));
            cells.map(|cell| cell.to_string()).collect()
        };
        let normal = Self {
            without: having(Ground::Hole),
            reserved: having(Ground::Reserved),
            colour: self.colour,
            ..self.bare(board.size())?
        };
        Ok(match self.colour {
            Some(Shade::Dark) => (board.keeping(Colour::Dark), normal),
            Some(Shade::Light) => (board.keeping(Colour::Light), normal),
            None => (board, normal),
        })
    }
}

/// The cells of a flag that may be given several times, each with a list.
pub(crate) fn cells(lists: &[String]) -> Result<Vec<Cell>, Error> {
    Ok(lists.iter().map(|list| Cell::list(list)).collect::<Result<Vec<_>, _>>()?.concat())
}

/// In order, and each once.
pub(crate) fn names(cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
    let mut cells: Vec<Cell> = cells.into_iter().collect();
    Cell::sort(&mut cells);
    cells.dedup();
    cells.iter().map(Cell::to_string).collect()
}

/// `the 8x8 board`, `the 5x5 torus with 2 holes`.
pub(crate) fn describe(board: &Board) -> String {
    if board.is_graph() {
        return format!(
            "the graph of {} {}",
            grouped(board.area()),
            if board.area() == 1 { "vertex" } else { "vertices" }
        );
    } else if *board == Board::empty() {
        return "the empty board".into();
    }
    let kind = kind(board.glue(), board.sides()[2] as u64);
    let closed =
        [(Ground::Hole, "hole"), (Ground::Reserved, "reserved cell")].map(|(ground, noun)| {
            let number = board.count_of(ground);
            (number > 0).then(|| counted(number, noun))
        });
    match closed.into_iter().flatten().collect::<Vec<_>>().join(" and ") {
        closed if closed.is_empty() => format!("the {} {kind}", board.size()),
        closed => format!("the {} {kind} with {closed}", board.size()),
    }
}

/// The same for a board without holes.
pub(crate) fn describe_whole(extent: &Extent) -> String {
    format!("the {extent} {}", kind(extent.glue(), extent.sides()[2]))
}

fn kind(glue: Glue, levels: u64) -> &'static str {
    if glue == Glue::Flat && levels > 1 { "box" } else { glue.noun() }
}

/// `5 queens`, `3 pieces (rook+knight)`.
pub(crate) fn pieces(number: usize, piece: &Piece) -> String {
    match piece.to_string() {
        name if name.contains([':', '+']) => format!("{} ({name})", counted(number, "piece")),
        name => counted(number, &name),
    }
}
