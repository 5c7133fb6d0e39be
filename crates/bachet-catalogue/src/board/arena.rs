//! The flags of the questions that take the user's own graph in place of a board and a piece.

use std::path::PathBuf;

use bachet_core::files::Input;
use bachet_library::board::{Board, Extent, Piece};
use clap::ValueHint;

use super::setup::{BOARD, Setup};
use crate::prelude::*;

#[derive(Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Arena {
    #[command(flatten)]
    #[serde(flatten)]
    pub setup: Setup,

    /// Your own undirected graph, in place of a board and a piece: a file of edges, as for a game
    #[arg(long, help_heading = BOARD, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[serde(default, skip_serializing)]
    graph: Option<PathBuf>,

    /// The text of a graph, in place of a file
    #[arg(skip)]
    edges: Option<String>,
}

impl From<Setup> for Arena {
    fn from(setup: Setup) -> Self {
        Self { setup, ..Self::default() }
    }
}

impl Arena {
    pub fn is_graph(&self) -> bool {
        self.graph.is_some() || self.edges.is_some()
    }

    /// If it is a board with only a size and joins: those, and the flags in their normal form.
    pub fn whole(&self) -> Result<Option<(Extent, Self)>, Error> {
        let whole = if self.is_graph() { None } else { self.setup.whole()? };
        Ok(whole.map(|(extent, setup)| (extent, setup.into())))
    }

    /// The board, which may be empty, and the flags in their normal form.
    pub fn read(&self, run: &Run) -> Result<(Board, Self), Error> {
        let Setup { board, shape, torus, glue, without, reserved, colour } = &self.setup;
        let is_drawn =
            board.is_some() || shape.is_some() || *torus || glue.is_some() || colour.is_some();
        let graph = match (&self.graph, &self.edges) {
            (None, None) => {
                return self.setup.read_or_empty(run).map(|(board, setup)| (board, setup.into()));
            }
            (Some(_), Some(_)) => {
                refuse!("give the graph as a file or as `edges`, and not as both")
            }
            _ if is_drawn => {
                refuse!("--graph stands for the board: leave out its size, shape, joins and colour")
            }
            (Some(path), None) => Input::open(path, run)?.parse(Board::from_graph)?,
            (None, Some(edges)) => Board::from_graph(edges)?,
        };
        let closed =
            graph.cells_named(&[&without[..], reserved].concat()).map_err(|e| e.at("--without"))?;
        let graph = graph.without(&closed)?;
        let holes: Vec<usize> = (0..graph.area()).filter(|&index| !graph.is_open(index)).collect();
        let without = graph.names(&holes).map(|name| name.to_string()).collect();
        let normal = Self {
            setup: Setup { without, ..Setup::default() },
            graph: None,
            edges: graph.edge_list(),
        };
        Ok((graph, normal))
    }

    /// The piece of this name, or that of a graph.
    pub fn piece(&self, name: Option<&str>) -> Result<Piece, Error> {
        match (name, self.is_graph()) {
            (Some(name), false) => name.parse(),
            (None, true) => Ok(Piece::along_edges()),
            (None, false) => refuse!("name a piece, such as queen, or give --graph FILE"),
            (Some(_), true) => refuse!(
                "--graph stands for the piece too, which moves along its edges: leave that out"
            ),
        }
    }

    /// A piece in the normal form of a question.
    pub fn spell(&self, piece: &Piece) -> Option<String> {
        (!self.is_graph()).then(|| piece.to_string())
    }
}
