//! Directions, sequences of moves, and their text form.

use std::fmt::{self, Write};
use std::str::FromStr;

use bachet_core::read::list;
use bachet_core::{Error, excerpt, past_limit, refuse};

/// A way to slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// `U`, toward the first row.
    Up,
    /// `L`, toward the first column.
    Left,
    /// `R`, toward the last column.
    Right,
    /// `D`, toward the last row.
    Down,
    /// `F`, to a later level of a box.
    Forward,
    /// `B`, to an earlier level of a box.
    Back,
}

impl Direction {
    /// In the order in which searches try them, which is Korf's.
    pub(crate) const ALL: [Self; 6] =
        [Self::Up, Self::Left, Self::Right, Self::Down, Self::Forward, Self::Back];

    pub(crate) fn opposite(self) -> Self {
        [Self::Down, Self::Right, Self::Left, Self::Up, Self::Back, Self::Forward][self as usize]
    }

    /// 0 along a row, 1 along a column, 2 between levels.
    pub(crate) fn axis(self) -> usize {
        [1, 0, 0, 1, 2, 2][self as usize]
    }

    /// Whether it leads to a cell of a higher number.
    pub(crate) fn is_rising(self) -> bool {
        matches!(self, Self::Right | Self::Down | Self::Forward)
    }

    pub(crate) fn letter(self) -> char {
        ['U', 'L', 'R', 'D', 'F', 'B'][self as usize]
    }

    /// The direction that the text starts with, and what follows it.
    fn in_front_of(text: &str) -> Option<(Self, &str)> {
        const WORDS: [&str; 6] = ["up", "left", "right", "down", "forward", "back"];
        const ARROWS: [char; 4] = ['↑', '←', '→', '↓'];
        let first = text.chars().next()?;
        let is_named = |direction: &Self| {
            direction.letter().eq_ignore_ascii_case(&first)
                || ARROWS.get(*direction as usize) == Some(&first)
        };
        let direction = Self::ALL.into_iter().find(is_named)?;
        let word = WORDS[direction as usize];
        let is_word = text.get(..word.len()).is_some_and(|front| front.eq_ignore_ascii_case(word));
        Some((direction, &text[if is_word { word.len() } else { first.len_utf8() }..]))
    }
}

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// One tile slides by one cell.
    #[default]
    Single,
    /// Any number of tiles in a line are pushed by one cell.
    Multi,
}

/// Whose direction a letter names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The direction in which the tile goes.
    #[default]
    Tile,
    /// The direction in which the blank goes.
    Blank,
}

impl Notation {
    /// Turns the blank's direction into the written one, and back.
    pub(crate) fn convert(self, direction: Direction) -> Direction {
        match self {
            Self::Tile => direction.opposite(),
            Self::Blank => direction,
        }
    }
}

/// A sequence of moves. Its text form names the direction of each tile, with repeats: `R2U`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moves {
    /// The blank's path, a cell at a time.
    pub(crate) path: Vec<Direction>,
}

impl Moves {
    /// Reads letters, words or arrows, in either case and each with an optional count: `R2U`,
    /// `right, right, up` or `→→↑`.
    pub fn read(text: &str, notation: Notation) -> Result<Self, Error> {
        // Counts may not blow a short text up into gigabytes.
        let most_steps = text.len().saturating_mul(16).max(1 << 26);
        // On a cube `R'` undoes `R`, so an apostrophe is passed over only round a move.
        let has_quotes = text.trim_start_matches(['[', '(', ' ']).starts_with('\'');
        // Between letters or words, an arrow only leads on.
        let links = if text.contains(char::is_alphabetic) { "->→" } else { "" };
        let is_gap =
            |sign: char| links.contains(sign) || list::is_gap(sign) && (has_quotes || sign != '\'');
        let mut path = Vec::new();
        let mut rest = text.trim_start_matches(is_gap);
        while let Some(letter) = rest.chars().next() {
            let before = &text[..text.len() - rest.len()];
            let place = fmt::from_fn(|f| write!(f, "{}", before.chars().count() + 1));
            let Some((direction, after)) = Direction::in_front_of(rest) else {
                refuse!(
                    "character {place} of the moves, `{}`, is not a move: use U, D, L, R (in a box \
                     also F, B) or their words, each with an optional count, as in R2U",
                    excerpt(&letter.to_string())
                );
            };
            rest = after.trim_start_matches(|sign: char| sign.is_ascii_digit());
            let digits = &after[..after.len() - rest.len()];
            let count = (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX));
            rest = rest.trim_start_matches(is_gap);
            match count.unwrap_or(1) {
                0 => refuse!("the move at character {place} has a count of 0: leave it out"),
                count if count > most_steps - path.len() => {
                    past_limit!(
                        "the count at character {place} is past the limit of {most_steps} moves"
                    )
                }
                count => path.resize(path.len() + count, notation.convert(direction)),
            }
        }
        Ok(Self { path })
    }

    /// The text form, in either notation.
    pub fn write(&self, notation: Notation) -> String {
        let mut text = String::new();
        for push in self.pushes() {
            text.push(notation.convert(push[0]).letter());
            if push.len() > 1 {
                let _ = write!(text, "{}", push.len());
            }
        }
        text
    }

    /// The number of moves. `R2U` is three single moves, or two in the multi-tile metric.
    pub fn length(&self, metric: Metric) -> usize {
        match metric {
            Metric::Single => self.path.len(),
            Metric::Multi => self.pushes().count(),
        }
    }

    /// The direction in which each tile goes, one tile at a time.
    pub fn directions(&self) -> impl Iterator<Item = Direction> {
        self.path.iter().map(|step| step.opposite())
    }

    fn pushes(&self) -> impl Iterator<Item = &[Direction]> {
        self.path.chunk_by(|a, b| a == b)
    }

    /// The moves that lead back.
    pub(crate) fn undone(&self) -> Self {
        Self { path: self.path.iter().rev().map(|step| step.opposite()).collect() }
    }

    /// Adds a step of the blank, or takes the last one back if this undoes it.
    #[inline]
    pub(crate) fn add(&mut self, step: Direction) {
        if self.path.last() == Some(&step.opposite()) {
            self.path.pop();
        } else {
            self.path.push(step);
        }
    }
}

impl FromIterator<Direction> for Moves {
    /// Collects the directions in which tiles go.
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self { path: directions.into_iter().map(Direction::opposite).collect() }
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text, Notation::Tile)
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write(Notation::Tile))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_round_trips_in_both_notations() {
        let moves: Moves = "r, R u12 f".parse().unwrap();
        assert_eq!(moves.to_string(), "R2U12F");
        assert_eq!(moves.write(Notation::Blank), "L2D12B");
        assert_eq!(Moves::read("L2D12B", Notation::Blank).unwrap(), moves);
        assert_eq!((moves.length(Metric::Single), moves.length(Metric::Multi)), (15, 3));
        assert_eq!(moves.directions().collect::<Moves>(), moves);
    }

    #[test]
    fn moves_may_be_words_or_arrows() {
        for text in
            ["right, right, down", "RIGHT2 Down", "['Right', 'Right', 'Down']", "R -> R → D", "→→↓"]
        {
            assert_eq!(text.parse::<Moves>().unwrap().to_string(), "R2D", "{text}");
        }
    }

    #[test]
    fn faults_name_their_place() {
        for (text, words) in [
            ("RUx", "character 3"),
            ("R U'", "character 4"),
            ("rigth", "character 2"),
            ("2R", "character 1"),
            ("UR0", "0"),
            ("R99999999999999999999", "limit"),
        ] {
            let message = text.parse::<Moves>().unwrap_err().to_string();
            assert!(message.contains(words), "{text}: {message}");
        }
    }
}
