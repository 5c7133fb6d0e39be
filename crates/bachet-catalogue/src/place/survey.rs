//! The reply about what given pieces occupy or attack.

use bachet_library::board::{Board, Cell, Piece};
use bachet_library::place::Survey;
use bachet_library::place::workings::Placement;

use crate::board::{CellNames, Diagram, Witness, admit, describe};
use crate::prelude::*;

const MOST_EXPLAINED: usize = 64;
const MOST_LISTED_CELLS: usize = 60;

pub(crate) struct Surveyed {
    board: Board,
    kinds: Vec<Piece>,
    placement: Placement,
    survey: Survey,
}

/// What the pieces occupy or attack
#[derive(Serialize, JsonSchema)]
pub(crate) struct Coverage<'a> {
    /// How many cells
    covered: usize,
    /// The other cells
    free: CellNames<'a>,
    /// Whether no piece is attacked
    independent: bool,
    /// Whether every piece is
    protected: bool,
}

impl Witness for Surveyed {
    type Evidence<'a> = Coverage<'a>;

    fn evidence(&self) -> Coverage<'_> {
        Coverage {
            covered: self.survey.covered,
            free: CellNames(&self.board, &self.survey.free),
            independent: self.survey.is_independent,
            protected: self.survey.is_protected,
        }
    }
}

impl Surveyed {
    pub fn new(board: Board, men: Vec<(Piece, Vec<Cell>)>, survey: Survey) -> Self {
        let indices = |cells: Vec<Cell>| cells.iter().flat_map(|&it| board.index(it)).collect();
        let (kinds, placement) = men.into_iter().map(|(kind, at)| (kind, indices(at))).unzip();
        Self { board, kinds, placement, survey }
    }

    fn diagram(&self) -> Result<Diagram, Error> {
        admit(self.board.sides())?;
        let mut diagram =
            Diagram { free: self.survey.free.clone(), ..Diagram::new(self.board.clone()) };
        for (letter, indices) in Diagram::letters(&self.kinds).into_iter().zip(&self.placement) {
            diagram.add(letter, indices, &[]);
        }
        Ok(diagram)
    }
}

impl Story for Surveyed {
    fn summary(&self) -> String {
        let covered = self.survey.covered;
        let board = describe(&self.board);
        let all = grouped(covered + self.survey.free.len());
        format!("{} of the {all} cells of {board} are occupied or attacked", grouped(covered))
    }

    fn details(&self) -> String {
        let free = self
            .survey
            .free
            .iter()
            .map(|&index| self.board.name(self.board.cell(index)).to_string());
        let free = if self.survey.free.is_empty() {
            "none".into()
        } else {
            abridged(free, MOST_LISTED_CELLS, " ")
        };
        let among = match (self.survey.is_independent, self.survey.is_protected) {
            (true, _) => "no piece is attacked",
            (_, true) => "every piece is protected",
            _ => "some pieces are attacked, and some are not",
        };
        let diagram = Diagram::fits_text(&self.board).then(|| self.diagram().ok()).flatten();
        let diagram = diagram.map(|diagram| diagram.text()).unwrap_or_default();
        format!("{diagram}{}\n{among}\n", wrapped(&format!("free: {free}")))
    }

    fn explain(&self, _: &Run) -> String {
        let board = &self.board;
        let mut seen = vec![false; self.board.area()];
        self.placement.iter().flatten().for_each(|&index| seen[index] = true);
        let occupied = seen.clone();
        let men = self.placement.concat().len();
        let mut rows = vec![["piece", "attacks", "new"].map(String::from).to_vec()];
        let groups = self.kinds.iter().zip(&self.placement);
        let each = groups.flat_map(|(kind, at)| at.iter().map(move |&index| (kind, index)));
        for (kind, from) in each.take(MOST_EXPLAINED) {
            let attacked = board.attacks_among(kind, from, |index| occupied[index]);
            let new = attacked.iter().filter(|&&index| !std::mem::replace(&mut seen[index], true));
            rows.push(vec![
                format!("{kind} {}", board.name(board.cell(from))),
                grouped(attacked.len()),
                grouped(new.count()),
            ]);
        }
        let some = if men > MOST_EXPLAINED { " These are the first:" } else { "" };
        let text = format!(
            "The pieces occupy {men} cells, and attack {} more. A ride ends at the first piece or hole. \
             Each piece adds the empty cells that none before it attacks.{some}",
            self.survey.covered - men
        );
        paragraphs([text, table(&rows)])
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let mut diagram = self.diagram()?;
        let mut notes = Vec::from_iter(Diagram::legend(&self.kinds));
        if view == View::Unsolved {
            diagram.free.clear();
            let heading = "How many cells are occupied or attacked?".into();
            return diagram.figure(View::Solved, heading, notes).map(Some);
        }
        if !diagram.free.is_empty() {
            notes.insert(0, "Red dots mark the cells that are left free.".into());
        }
        diagram.figure(view, self.summary(), notes).map(Some)
    }
}
