//! A problem of placement, with its given pieces, and the names of its cells.

use bachet_library::board::workings::Fen;
use bachet_library::board::{Board, Cell, Piece};
use bachet_library::place::Problem;
use bachet_library::place::workings::{Checked, Goal, Placement};

use crate::board::{CellNames, Map};
use crate::prelude::*;

pub(crate) struct Case {
    pub problem: Problem,
    pub checked: Checked,
    /// Points have none.
    pub kinds: Vec<Piece>,
    pub distinct: bool,
    pub symmetry: Option<Map>,
}

/// The pieces of one kind
#[derive(Serialize, JsonSchema)]
pub(crate) struct Group<'a> {
    /// Its name, or `point`
    piece: String,
    /// Where they stand, given ones included
    cells: CellNames<'a>,
}

impl Case {
    pub fn new(
        board: Board,
        goal: Goal,
        fixed: &[Vec<Cell>],
        distinct: bool,
    ) -> Result<Self, Error> {
        let kinds = goal.kinds();
        let problem = Problem::new(board, goal).with_fixed(fixed);
        let problem = if distinct { problem.distinct() } else { problem };
        Ok(Self { checked: problem.checked()?, problem, kinds, distinct, symmetry: None })
    }

    pub fn symmetric(self, symmetry: Option<Map>) -> Result<Self, Error> {
        let Some(map) = symmetry else { return Ok(self) };
        let problem = self.problem.symmetric(map.into());
        Ok(Self { checked: problem.checked()?, problem, symmetry, ..self })
    }

    /// Cells in `fixed` belong to the first kind, unless they follow `PIECE=` or are in a FEN.
    pub fn read(board: Board, goal: Goal, fixed: &[String], distinct: bool) -> Result<Self, Error> {
        if board.is_graph() {
            let given = [board.cells_named(fixed)?];
            return Self::new(board, goal, &given, distinct);
        }
        let kinds = goal.kinds();
        let mut given = vec![Vec::new(); kinds.len().max(1)];
        for list in fixed {
            if let Some(fen) = Fen::read(list)? {
                let men = fen.cells_of(&kinds, board.sides())?;
                given.iter_mut().zip(men).for_each(|(given, cells)| given.extend(cells));
                continue;
            }
            let mut kind = 0;
            let mut rest = list.as_str();
            while let Some((before, after)) = rest.split_once('=') {
                let name = last_name(before);
                given[kind].extend(Cell::list(&before[..before.len() - name.len()])?);
                let piece: Piece = name.parse()?;
                let Some(named) = kinds.iter().position(|kind| *kind == piece) else {
                    refuse!("--fixed names `{}`, which is not to be placed", excerpt(name));
                };
                kind = named;
                rest = after;
            }
            given[kind].extend(Cell::list(rest)?);
        }
        Self::new(board, goal, &given, distinct)
    }

    pub fn board(&self) -> &Board {
        self.problem.board()
    }

    pub fn name(&self, kind: usize) -> String {
        self.kinds.get(kind).map_or("point".into(), Piece::to_string)
    }

    /// `--fixed` in its normal form.
    pub fn fixed(&self) -> Vec<String> {
        let kinds = self.checked.fixed().iter().enumerate().flat_map(|(kind, indices)| {
            let prefix = if kind == 0 { String::new() } else { self.name(kind) + "=" };
            self.board().names(indices).map(move |cell| format!("{prefix}{cell}"))
        });
        kinds.collect()
    }

    pub fn groups<'a>(&'a self, placement: &'a Placement) -> Vec<Group<'a>> {
        let group = |(kind, indices): (usize, &'a Vec<usize>)| Group {
            piece: self.name(kind),
            cells: CellNames(self.board(), indices),
        };
        placement.iter().enumerate().map(group).collect()
    }

    /// The cells, each kind's after its name if there are several: as `place check` takes them.
    pub fn words(&self, placement: &Placement) -> impl ExactSizeIterator<Item = String> {
        let is_mixed = placement.len() > 1;
        let mut words = placement.iter().enumerate().flat_map(move |(kind, indices)| {
            let cells = self.board().names(indices).map(|cell| cell.to_string());
            is_mixed.then(|| self.name(kind)).into_iter().chain(cells)
        });
        let count: usize = placement.iter().map(|at| at.len() + usize::from(is_mixed)).sum();
        (0..count.max(1)).map(move |_| words.next().unwrap_or_else(|| "none".into()))
    }
}

/// The name of a piece at the end of a list of cells. It may have commas of its own.
fn last_name(text: &str) -> &str {
    let is_gap = |letter: char| letter.is_whitespace() || ",;".contains(letter);
    let cells = text.split_inclusive(is_gap).take_while(|word| Cell::list(word).is_ok());
    &text[cells.map(str::len).sum()..]
}
