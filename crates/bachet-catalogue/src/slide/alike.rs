//! `slide solve`, where tiles are alike or are letters, or there are holes or several blanks.

use bachet_library::slide::alike::{self, Arrangement, Cell, Obstacle, Puzzle, Search, Slide};
use bachet_library::slide::{Notation, Options};

use super::{alike_picture, case};
use crate::fewest::{self, Refuted};
use crate::prelude::*;

const MOST_SHOWN_MOVES: usize = 1_000;
const MOST_SHOWN_COLUMNS: usize = 32;

/// The best that is known of a position whose tiles are not just 1, 2, 3… and one blank
#[derive(Serialize, JsonSchema)]
pub(crate) struct Slides {
    /// For each move, the cell that it leaves blank and the blank that it fills, as in `5-6`
    #[serde(skip_serializing_if = "Option::is_none")]
    slides: Option<String>,
    /// The same as letters with repeats, if there is one blank
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    /// How many moves it has
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    /// No solution has fewer moves
    lower_bound: usize,
    /// With --all, how many shortest solutions there are
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<String>,
    /// The budget that ran out, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Printed<Stop>>,
}

pub(super) fn reply(
    puzzle: &Puzzle,
    position: Arrangement,
    notation: Notation,
    options: &Options,
    job: &Job,
) -> Result<Reply, Error> {
    let search = alike::solve(puzzle, &position, options, job)?;
    let Search { outcome, count, method, nodes, .. } = search.clone();
    let story = Solved { puzzle: puzzle.clone(), position, notation, search };
    let reply = if let Some(obstacle) = outcome.obstacle() {
        let reason = if *obstacle == Obstacle::Theorem { "theorem" } else { "exhausted" };
        Reply::impossible(Refuted { reason, message: obstacle.to_string() }, story)
    } else {
        let (status, headline) = fewest::verdict(&outcome);
        let length = outcome.best().map(Vec::len);
        let evidence = Slides {
            slides: outcome.best().map(spaced),
            moves: story.letters(),
            length,
            lower_bound: outcome.bound().copied().or(length).unwrap_or(0),
            count: count.as_ref().map(ToString::to_string),
            reason: outcome.stop().map(Printed),
        };
        let headline = count.map_or(headline, |count| Headline::Count(count.0));
        Reply::new(status, headline, evidence, story)
    };
    Ok(reply.by(method, job).with_stat("nodes", nodes.to_string()))
}

/// The goal, and then whatever else is unusual.
pub(super) fn rules(puzzle: &Puzzle) -> Vec<String> {
    let mut lines = case::rules(puzzle.rules());
    lines[0] = format!("Goal: {}", puzzle.goal());
    lines
}

struct Solved {
    puzzle: Puzzle,
    position: Arrangement,
    notation: Notation,
    search: Search,
}

impl Solved {
    fn letters(&self) -> Option<String> {
        Some(self.puzzle.moves(self.search.outcome.best()?)?.write(self.notation))
    }

    /// Each move by the tile to push, with its cell, since its name may not tell which it is.
    fn in_words(&self, slides: &[Slide]) -> String {
        let mut position = self.position.clone();
        let words = slides.iter().map(|&slide| {
            let tile: &Cell = &position.cells()[slide.from - 1];
            let words = format!("{tile}({slide})");
            position = self.puzzle.after(&position, slide);
            words
        });
        format!(
            "Tiles to push, with their cells in reading order: {}",
            abridged(words, MOST_SHOWN_MOVES, " ")
        )
    }
}

impl Story for Solved {
    fn summary(&self) -> String {
        let outcome = &self.search.outcome;
        let obstacle = outcome.obstacle().map(Obstacle::to_string).unwrap_or_default();
        match (&self.search.count, outcome) {
            (Some(count), Outcome::Proved(slides)) => {
                format!(
                    "{} of {}, proved",
                    counted(count, "shortest solution"),
                    counted(slides.len(), "move")
                )
            }
            _ => fewest::summary(outcome, "move", &obstacle),
        }
    }

    fn details(&self) -> String {
        let size = self.puzzle.size();
        let fits = size.width() * size.depth() <= MOST_SHOWN_COLUMNS;
        let tray = fits
            .then(|| bachet_draw::text(&alike_picture::tray(&self.puzzle, &self.position, None)));
        let mut lines = rules(&self.puzzle);
        if let Some(slides) = self.search.outcome.best().filter(|slides| !slides.is_empty()) {
            let whose = if self.notation == Notation::Blank { "blank" } else { "tiles" };
            lines.extend(self.letters().map(|letters| format!("Moves of the {whose}: {letters}")));
            lines.push(wrapped(&self.in_words(slides)));
        }
        tray.unwrap_or_default() + &lines.join("\n") + "\n"
    }

    fn explain(&self, _: &Run) -> String {
        let Search { outcome, method, nodes, .. } = &self.search;
        let alike = "Tiles of one name are alike, so any of them may end in any of their cells.";
        paragraphs(match outcome.obstacle() {
            Some(Obstacle::Theorem) => vec![
                "No two tiles are alike and there is one blank, so this is an ordinary tray, with \
                 bars round any holes. Each move is one exchange and changes the colour of the \
                 blank's cell, and a tile can't leave its part of the tray. This position breaks \
                 one of those rules, as `slide check --explain` shows for the tiles numbered."
                    .into(),
            ],
            _ => vec![alike.into(), fewest::argument(outcome, method, *nodes, "position")],
        })
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let Self { puzzle, position, .. } = self;
        let slides = self.search.outcome.best().filter(|_| view != View::Unsolved);
        let heading =
            if view == View::Unsolved { super::picture::TASK.into() } else { self.summary() };
        let mut figure = alike_picture::question(puzzle, position, heading);
        match slides {
            Some(slides) if view == View::Animated => {
                return alike_picture::animated(puzzle, position, slides, figure).map(Some);
            }
            Some(slides) if !slides.is_empty() => figure.notes.push(self.in_words(slides)),
            _ => {}
        }
        Ok(Some(figure))
    }
}
