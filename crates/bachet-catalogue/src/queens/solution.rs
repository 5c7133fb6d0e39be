//! The replies about one solution, and about why there is none.

use std::sync::Arc;

use bachet_library::board::Cell;
use bachet_library::queens::{Method, Obstacle, Weights};

use super::case::{Case, from_one};
use super::explain;
use crate::prelude::*;

const MOST_LISTED_ROWS: usize = 200;

/// A solution
#[derive(Serialize, JsonSchema)]
pub(crate) struct Rows {
    /// The row of each column's queen, from 1
    rows: Items<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Search(Method),
    Listing,
    /// It was drawn at random, alone.
    Draw,
}

pub(super) fn solution(case: Arc<Case>, rows: &[u32], origin: Origin) -> Reply {
    let rows = from_one(rows);
    let evidence = Rows { rows: Items(Arc::clone(&rows)) };
    Reply::proved(Headline::Numbers(Arc::clone(&rows)), evidence, Solution { case, rows, origin })
}

struct Solution {
    case: Arc<Case>,
    rows: Arc<[u32]>,
    origin: Origin,
}

impl Story for Solution {
    fn summary(&self) -> String {
        match self.origin {
            Origin::Search(method) => format!("{}, placed by {method}", self.case.describe()),
            Origin::Draw => format!("{}, drawn with equal chances", self.case.describe()),
            Origin::Listing => spaced(self.rows.iter()),
        }
    }

    fn details(&self) -> String {
        if self.origin == Origin::Listing {
            return String::new();
        }
        let diagram = self.case.diagram(Some(&self.rows)).map(|diagram| diagram.text());
        let rows = self.rows.iter().map(u32::to_string);
        let all = if self.rows.len() > MOST_LISTED_ROWS { " (--value gives all)" } else { "" };
        let rows = abridged(rows, MOST_LISTED_ROWS, " ");
        let rows = wrapped(&format!("rows, column by column: {rows}{all}"));
        diagram.unwrap_or_default() + &rows + "\n"
    }

    fn explain(&self, _: &Run) -> String {
        let method = match self.origin {
            Origin::Search(method) => Some(explain::method(&self.case, method)),
            _ => None,
        };
        paragraphs(method.into_iter().chain(explain::solution(&self.case, &self.rows)))
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        self.case.figure(self.case.diagram(Some(&self.rows))?, view, self.summary())
    }
}

/// Why there is no solution
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Refuted {
    /// `clash`, `empty-column`, `empty-row`, `torus-size`, `mirror`, `fours`, `centre`, `weights` or
    /// `exhausted`
    reason: &'static str,
    /// The given queens that attack each other
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<[Printed<Cell>; 2]>,
    /// The column or row where no queen can stand, from 1
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    /// Weights that add up to less than 0, and to 0 or more through each open cell
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<LineWeights>,
    /// The reason in words
    message: String,
}

#[derive(Serialize, JsonSchema)]
struct LineWeights {
    /// From the left
    columns: Vec<i64>,
    /// From the bottom
    rows: Vec<i64>,
    /// By n - 1 - row + column, each from 0
    rising: Vec<i64>,
    /// By row + column
    falling: Vec<i64>,
}

pub(super) fn refutation(case: Arc<Case>, obstacle: Obstacle) -> Reply {
    let by = |reason| Refuted { reason, message: obstacle.to_string(), ..Refuted::default() };
    let evidence = match obstacle.clone() {
        Obstacle::Clash(cells) => Refuted { cells: Some(cells.map(Printed)), ..by("clash") },
        Obstacle::EmptyColumn(line) => Refuted { line: Some(line + 1), ..by("empty-column") },
        Obstacle::EmptyRow(line) => Refuted { line: Some(line + 1), ..by("empty-row") },
        Obstacle::TorusSize => by("torus-size"),
        Obstacle::Mirror => by("mirror"),
        Obstacle::Fours => by("fours"),
        Obstacle::Centre => by("centre"),
        Obstacle::Weights(Weights([columns, rows, rising, falling])) => {
            let weights = Some(LineWeights { columns, rows, rising, falling });
            Refuted { weights, ..by("weights") }
        }
        _ => by("exhausted"),
    };
    Reply::impossible(evidence, Refutation { case, obstacle })
}

struct Refutation {
    case: Arc<Case>,
    obstacle: Obstacle,
}

impl Story for Refutation {
    fn summary(&self) -> String {
        format!("impossible for {}: {}", self.case.describe(), self.obstacle)
    }

    fn details(&self) -> String {
        let diagram = self.case.diagram(None).ok().filter(|_| !self.case.is_bare());
        diagram.map(|diagram| diagram.text()).unwrap_or_default()
    }

    fn explain(&self, _: &Run) -> String {
        paragraphs([explain::obstacle(&self.case, &self.obstacle)])
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let mut diagram = self.case.diagram(None)?;
        let n = self.case.square.n;
        diagram.conflicts.extend(match self.obstacle {
            Obstacle::Clash([one, other]) => {
                Some([diagram.board.index(one)?, diagram.board.index(other)?])
            }
            Obstacle::EmptyColumn(column) => Some([column, column + n * (n - 1)]),
            Obstacle::EmptyRow(row) => Some([n * row, n * row + n - 1]),
            _ => None,
        });
        self.case.figure(diagram, view, self.summary())
    }
}
