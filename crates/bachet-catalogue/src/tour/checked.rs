//! The verdict on a tour that was offered, as evidence and as a person takes it in.

use bachet_library::tour::{Flaw, Tour, Traits};

use super::case::Case;
use super::found::{ends, notable};
use crate::prelude::*;

/// Of sums, and of the cells that the piece can go to.
const MOST_LISTED: usize = 16;

/// A valid tour
#[derive(Serialize, JsonSchema)]
pub(crate) struct Valid {
    /// How many cells it has
    length: usize,
    /// Whether it ends a move from its start
    closed: bool,
    /// Whether its second half is the first, turned through 180°
    symmetric: bool,
    /// Whether it fills the lower or the upper half of the board first
    half_board: bool,
    /// Whether all rows have one sum, and all columns have one sum
    magic: bool,
    /// The rotations and reflections that keep its line
    symmetries: Vec<&'static str>,
    /// The sum of the move numbers in each row, from the bottom. A box has none
    rows: Vec<u64>,
    /// The same for each column, from the left
    columns: Vec<u64>,
    /// The same for the rising and the falling diagonal of a square
    diagonals: Vec<u64>,
}

/// What is no tour
#[derive(Serialize, JsonSchema)]
pub(crate) struct Invalid {
    /// Its first flaw
    message: String,
    /// How many of its cells make a legal path
    legal: usize,
}

pub(super) struct Checked {
    pub case: Case,
    /// As far as it is legal.
    pub path: Tour,
    pub verdict: Result<Traits, Flaw>,
}

impl Checked {
    fn kind(&self) -> &'static str {
        if self.case.problem.is_closed() { "closed" } else { "open" }
    }

    pub fn reply(self) -> Reply {
        let length = self.path.cells().len();
        let traits = match self.verdict.clone() {
            Ok(traits) => traits,
            Err(flaw) => {
                let evidence = Invalid { message: flaw.on(self.case.board()), legal: length };
                return Reply::new(Status::Invalid, Headline::None, evidence, self);
            }
        };
        let evidence = Valid {
            length,
            closed: self.case.problem.is_closed(),
            symmetric: traits.is_symmetric,
            half_board: traits.is_half_board,
            magic: traits.is_magic(),
            symmetries: traits.symmetries,
            rows: traits.rows,
            columns: traits.columns,
            diagonals: traits.diagonals,
        };
        Reply::proved(Headline::Text(self.kind().into()), evidence, self)
    }
}

impl Story for Checked {
    fn summary(&self) -> String {
        let setting = self.case.setting();
        match &self.verdict {
            Ok(_) => format!("{}: a valid tour {setting}", self.kind()),
            Err(flaw) => format!("invalid as a tour {setting}: {}", flaw.on(self.case.board())),
        }
    }

    fn details(&self) -> String {
        let mut text = self.case.grid(self.path.indices());
        let Ok(traits) = &self.verdict else { return text };
        let mut lines = notable(traits);
        if traits.symmetries.is_empty() && !self.case.board().is_graph() {
            lines.insert(0, "It has no symmetry.".into());
        }
        if !traits.is_magic() && !traits.rows.is_empty() {
            let sums = |sums: &[u64]| abridged(sums.iter().map(u64::to_string), MOST_LISTED, " ");
            let rows = sums(&traits.rows);
            let columns = sums(&traits.columns);
            lines.push(format!("It is not magic: rows sum to {rows}, and columns to {columns}."));
        }
        text.extend(lines.iter().map(|line| wrapped(line) + "\n"));
        text
    }

    fn explain(&self, _: &Run) -> String {
        let board = self.case.board();
        let problem = &self.case.problem;
        let Err(flaw) = &self.verdict else {
            return paragraphs([ends(&self.path, board)]);
        };
        let flaw = flaw.on(board);
        let Some(&last) = self.path.indices().last() else {
            return paragraphs([format!("At once, {flaw}.")]);
        };
        let mut exits = board.attacks(problem.piece(), last);
        let mut is_seen = vec![false; board.area()];
        self.path.indices().iter().for_each(|&index| is_seen[index] = true);
        exits.retain(|&index| !is_seen[index]);
        let onward = match exits.iter().map(|&index| self.case.name(index)) {
            _ if exits.is_empty() => "no new cell".into(),
            names => abridged(names, MOST_LISTED, ", "),
        };
        paragraphs([format!(
            "The path is legal for {}, as far as {}. From there the {} can go to {onward}. But \
             {flaw}.",
            counted(self.path.cells().len(), "cell"),
            self.case.name(last),
            problem.piece(),
        )])
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let Err(Flaw::NoMove { from, to, .. }) = self.verdict else {
            return self.case.figure(self.path.indices(), view, self.summary(), false).map(Some);
        };
        let mut diagram = self.case.diagram();
        diagram.conflicts.push([diagram.board.index(from)?, diagram.board.index(to)?]);
        Ok(Some(Figure::still(
            diagram.with_track(self.path.indices())?,
            self.summary(),
            Vec::new(),
        )))
    }
}
