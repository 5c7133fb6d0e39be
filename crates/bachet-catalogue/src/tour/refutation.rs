//! Why there is no tour: as evidence, as an argument and as a picture.

use bachet_library::board::{Board, Cell};
use bachet_library::tour::{Clue, Obstacle, SpecialObstacle, Wanted};

use super::case::Case;
use super::found::{adjectives, how};
use crate::board::{Diagram, admit};
use crate::prelude::*;

const MOST_CELLS_NAMED: usize = 24;

/// Why there is no tour
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Refuted {
    /// too-few-cells, clash, unreached, too-far, colours, dead-cells, cut-set, forced, shortage,
    /// schwenk, exhausted or special
    reason: &'static str,
    /// The cells of the argument
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<String>>,
    /// How many cells each colour has
    #[serde(skip_serializing_if = "Option::is_none")]
    counts: Option<[usize; 2]>,
    /// The given ends and numbers that are at fault, as in c5=20
    #[serde(skip_serializing_if = "Option::is_none")]
    numbers: Option<Vec<String>>,
    /// The parts that are left without a cut set
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<usize>,
    /// The cell that forced moves leave short, or null if they close a circuit too soon
    #[serde(skip_serializing_if = "Option::is_none")]
    starved: Option<Option<String>>,
    /// The cells on which those of a shortage draw
    #[serde(skip_serializing_if = "Option::is_none")]
    shared: Option<Vec<String>>,
    /// The reason in words
    message: String,
}

pub(super) struct Refutation {
    pub case: Case,
    pub reason: Reason,
}

pub(super) enum Reason {
    /// There is no tour at all.
    General(Obstacle),
    Special(Wanted, SpecialObstacle),
}

impl Refutation {
    pub fn of(case: Case, obstacle: Obstacle) -> Self {
        Self { case, reason: Reason::General(obstacle) }
    }

    pub fn reply(self) -> Reply {
        let evidence = match &self.reason {
            Reason::General(obstacle) => evidence(obstacle, self.case.board()),
            Reason::Special(..) => Refuted { reason: "special", ..Refuted::default() },
        };
        Reply::impossible(Refuted { message: self.message(), ..evidence }, self)
    }

    fn message(&self) -> String {
        match &self.reason {
            Reason::General(obstacle) => obstacle.on(self.case.board()),
            Reason::Special(_, obstacle) => obstacle.to_string(),
        }
    }

    fn claim(&self) -> String {
        let kind = match self.reason {
            Reason::General(..) => String::new(),
            Reason::Special(wanted, _) => adjectives(wanted),
        };
        format!("no {kind}{} {}", self.case.noun(), self.case.setting())
    }

    /// The board with the cells of the argument marked, and what the marks mean.
    fn diagram(&self) -> (Diagram, Option<&'static str>) {
        let mut diagram = self.case.diagram();
        let Reason::General(obstacle) = &self.reason else { return (diagram, None) };
        let (cells, meaning) = match obstacle {
            Obstacle::Unreached { from, cell } => {
                (vec![*from, *cell], "two cells that no moves join")
            }
            Obstacle::DeadCells { cells } => (cells.clone(), "cells with fewer than two moves"),
            Obstacle::CutSet { cells, .. } => (cells.clone(), "the cells that are taken out"),
            Obstacle::Forced { cells, starved } => {
                (cells.iter().chain(starved).copied().collect(), "cells with no move to spare")
            }
            Obstacle::Shortage { needy, .. } => (needy.clone(), "the cells that go short"),
            _ => return (diagram, None),
        };
        diagram.free = self.case.indices(&cells);
        (diagram, Some(meaning))
    }
}

impl Story for Refutation {
    fn summary(&self) -> String {
        format!("impossible: there is {}: {}", self.claim(), self.message())
    }

    fn details(&self) -> String {
        if !Diagram::fits_text(self.case.board()) {
            return String::new();
        }
        match self.diagram() {
            (diagram, Some(meaning)) => format!("{}o marks {meaning}\n", diagram.text()),
            (diagram, None) if !diagram.labels.is_empty() => diagram.text(),
            _ => String::new(),
        }
    }

    fn explain(&self, _: &Run) -> String {
        paragraphs(match &self.reason {
            Reason::General(obstacle) => argument(&self.case, obstacle),
            Reason::Special(..) => vec![format!("There is {}: {}.", self.claim(), self.message())],
        })
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        admit(self.case.board().sides())?;
        if view == View::Unsolved {
            return self.case.figure(&[], view, self.case.task(), false).map(Some);
        }
        let (diagram, meaning) = self.diagram();
        let marks = meaning.map(|meaning| format!("Dots mark {meaning}."));
        let notes = [self.message()].into_iter().chain(marks).collect();
        Ok(Some(Figure::still(diagram.with_track(&[])?, self.claim(), notes)))
    }
}

fn evidence(obstacle: &Obstacle, board: &Board) -> Refuted {
    let name = |cell: Cell| board.name(cell).to_string();
    let named = |cells: &[Cell]| Some(cells.iter().copied().map(name).collect());
    let spelt = |clue: &Clue| format!("{}={}", name(clue.cell), clue.number);
    let given = |clues: &[Clue]| Some(clues.iter().map(spelt).collect());
    let bare = |reason| Refuted { reason, ..Refuted::default() };
    let of = |reason, cells: &[Cell]| Refuted { cells: named(cells), ..bare(reason) };
    match obstacle {
        Obstacle::TooFewCells => bare("too-few-cells"),
        Obstacle::Clash { clues } => Refuted { numbers: given(clues), ..bare("clash") },
        Obstacle::Unreached { from, cell } => of("unreached", &[*from, *cell]),
        Obstacle::TooFar { clues, .. } => Refuted { numbers: given(clues), ..bare("too-far") },
        Obstacle::Colours { counts, clues, .. } => {
            Refuted { counts: Some(*counts), numbers: given(clues), ..bare("colours") }
        }
        Obstacle::DeadCells { cells } => of("dead-cells", cells),
        Obstacle::CutSet { cells, parts, .. } => {
            Refuted { parts: Some(*parts), ..of("cut-set", cells) }
        }
        Obstacle::Forced { cells, starved } => {
            Refuted { starved: Some(starved.map(name)), ..of("forced", cells) }
        }
        Obstacle::Shortage { needy, shared, .. } => {
            Refuted { shared: named(shared), ..of("shortage", needy) }
        }
        Obstacle::Schwenk => bare("schwenk"),
        Obstacle::Exhausted(_) => bare("exhausted"),
    }
}

fn argument(case: &Case, obstacle: &Obstacle) -> Vec<String> {
    const TWO: &str = "A tour comes to each cell and leaves it, so every cell but an end needs two \
                       moves.";
    let fact = obstacle.on(case.board());
    let listed = |cells: &[Cell]| {
        abridged(
            cells.iter().map(|&cell| case.board().name(cell).to_string()),
            MOST_CELLS_NAMED,
            ", ",
        )
    };
    let text = match obstacle {
        Obstacle::TooFewCells | Obstacle::Clash { .. } | Obstacle::TooFar { .. } => format!(
            "Each cell has one number, and each number is a move from the one before. But {fact}."
        ),
        Obstacle::Unreached { .. } => {
            format!("A tour joins every cell to every other, but {fact}.")
        }
        Obstacle::Colours { is_chequered, counts, clues } => {
            return colours(case, *is_chequered, *counts, clues);
        }
        Obstacle::DeadCells { cells } => {
            let ends = match cells.len() - 1 {
                0 => "no end is",
                1 => "only one end is",
                _ => "only two ends are",
            };
            format!("{TWO} Here {fact}, and {ends} free to lie there.")
        }
        Obstacle::CutSet { cells, parts, most } => format!(
            "Take out {}. What is left falls into {} with no move between them. A tour gets from \
             one part to another only over a cell that was taken out, and uses each of those once. \
             So a tour of the kind asked for visits at most {}.",
            listed(cells),
            counted(parts, "part"),
            counted(most, "part"),
        ),
        Obstacle::Forced { cells, .. } => format!(
            "{TWO} A cell with none to spare must make them all, and a cell that has both its \
             moves is closed to the others. Take in turn {}. These {fact}.",
            listed(cells),
        ),
        Obstacle::Shortage { needy, shared, need, supply } => format!(
            "{TWO} So {} need {} in all. They draw on {}, each of which has only two to give. \
             With all their other moves, that makes {}.",
            listed(needy),
            grouped(need),
            listed(shared),
            grouped(supply),
        ),
        Obstacle::Schwenk => format!(
            "Schwenk proved in 1991 that a knight has a closed tour of an m×n board, m ≤ n, unless \
             m and n are both odd, or m is 1, 2 or 4, or m is 3 and n is 4, 6 or 8. This board is \
             {}.",
            case.board().size()
        ),
        Obstacle::Exhausted(method) => {
            let none = "No short argument was found, so every way was tried, and none is a tour.";
            return vec![none.into(), how(*method).into()];
        }
    };
    vec![text]
}

fn colours(case: &Case, is_chequered: bool, counts: [usize; 2], clues: &[Clue]) -> Vec<String> {
    let [one, other] = counts.map(grouped);
    let setting = if is_chequered {
        format!("Every move changes colour, and there are {one} dark cells and {other} light ones.")
    } else {
        format!(
            "The cells can be painted in two colours so that every move changes colour: by whether \
             they are an even or an odd number of moves from the first cell. That gives {one} and \
             {other} cells."
        )
    };
    let fault = match *clues {
        [] if case.problem.is_closed() => "A closed tour has as many of each.".into(),
        [] => "A tour has at most one cell more of either.".into(),
        [clue] => format!(
            "So the colour with more cells takes the odd numbers, both ends among them, and the \
             other the even ones. That does not allow {}.",
            clue.named(case.board().naming())
        ),
        [first, second, ..] => {
            let moves = first.number.abs_diff(second.number);
            let [first, second] = [first, second].map(|clue| clue.named(case.board().naming()));
            let (must, are) =
                if moves % 2 == 0 { ("the same", "differ") } else { ("the other", "are alike") };
            format!(
                "From {first} to {second} is {}, which must end on {must} colour. But these cells \
                 {are} in colour.",
                counted(moves, "move"),
            )
        }
    };
    vec![format!("{setting} {fault}")]
}
