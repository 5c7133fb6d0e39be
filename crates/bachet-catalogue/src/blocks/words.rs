//! The words that the `blocks` questions share.

use bachet_library::blocks::{Layout, Metric, Move, Puzzle};

use crate::prelude::*;

const MOST_SHOWN_MOVES: usize = 1_000;

pub(super) const NO_GOAL_IN_REACH: &str = "no position that can be reached is a goal";

/// Layouts side by side, each under its title.
pub(super) fn diagram(layouts: &[(&str, Option<&Layout>)]) -> String {
    let lines = |(title, layout): (&str, &Layout)| -> Vec<String> {
        let rows = layout.cells().chunks(layout.width()).map(spaced);
        [title.to_owned()].into_iter().chain(rows).collect()
    };
    let present = layouts.iter().filter_map(|&(title, layout)| Some((title, layout?)));
    let columns: Vec<Vec<String>> = present.map(lines).collect();
    let width = columns.iter().flatten().map(|line| line.chars().count()).max().unwrap_or(0) + 4;
    let line = |row: usize| {
        let parts = columns.iter().map(|column| format!("{:width$}", column[row]));
        parts.collect::<String>().trim_end().to_owned() + "\n"
    };
    (0..columns[0].len()).map(line).collect()
}

/// What a move is.
pub(super) fn rules(puzzle: &Puzzle) -> &'static str {
    match (puzzle.metric(), puzzle.has_rails()) {
        (Metric::Step, false) => "A move slides one block by one cell.",
        (Metric::Step, true) => "A move slides one block by one cell, along its length.",
        (_, true) => "A move slides one block any distance along its length.",
        (Metric::Line, false) => "A move slides one block any distance in a straight line.",
        _ => "A move takes one block along any path.",
    }
}

/// Which blocks a position does not tell apart.
pub(super) fn alike(puzzle: &Puzzle) -> String {
    let named = if puzzle.goal().is_some() { " that the goal does not name" } else { "" };
    format!("Blocks of one shape{named} are alike, so exchanging them makes no new position.")
}

/// `B right 2, down`
pub(super) fn in_words(step: &Move) -> String {
    let leg = |(way, cells): (bachet_library::blocks::Direction, usize)| match cells {
        1 => way.word().to_owned(),
        _ => format!("{} {cells}", way.word()),
    };
    format!("{} {}", step.block, step.legs().map(leg).collect::<Vec<_>>().join(", "))
}

/// The moves, numbered, down as many columns as fit.
pub(super) fn listed(moves: &[Move]) -> String {
    const PAGE: usize = 80;
    let digits = moves.len().min(MOST_SHOWN_MOVES).to_string().len();
    let numbered = (1..).zip(moves).take(MOST_SHOWN_MOVES);
    let items: Vec<String> =
        numbered.map(|(number, step)| format!("{number:digits$}. {}", in_words(step))).collect();
    let width = items.iter().map(|item| item.chars().count()).max().unwrap_or(0) + 3;
    let rows = items.len().div_ceil((PAGE / width).max(1)).max(items.len().min(10));
    let line = |row: usize| {
        let parts = items.iter().skip(row).step_by(rows).map(|item| format!("{item:width$}"));
        parts.collect::<String>().trim_end().to_owned() + "\n"
    };
    let more = if moves.len() > MOST_SHOWN_MOVES { "…  (--json gives all)\n" } else { "" };
    (0..rows).map(line).collect::<String>() + more
}
