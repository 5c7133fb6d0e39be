//! A board of SOS and its lines. Cells are numbered in reading order.

use std::fmt;

use bachet_core::read::lines;
use bachet_core::{Error, excerpt, past_limit, refuse};

use crate::numbers::{at_most, size};
use crate::{Outcome, Play};

const MOST_CELLS: usize = 1_000_000;

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Letter {
    Blank,
    S,
    O,
}

pub(super) const WORD: [Letter; 3] = [Letter::S, Letter::O, Letter::S];

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str([".", "S", "O"][*self as usize])
    }
}

/// A rectangle of cells, some of them written in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Board {
    pub width: usize,
    pub cells: Vec<Letter>,
    pub diagonals: bool,
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.blanks() == self.cells.len() {
            return write!(f, "{}x{}", self.width, self.height());
        }
        let row = |row: &[Letter]| row.iter().map(Letter::to_string).collect::<String>();
        f.write_str(&self.cells.chunks(self.width).map(row).collect::<Vec<_>>().join("/"))
    }
}

impl Board {
    pub(crate) fn read(text: &str, diagonals: bool) -> Result<Self, Error> {
        let too_large = || past_limit!("the board is past the limit of {MOST_CELLS} cells");
        if let Some([width, height]) = size(text)? {
            let sizes = [&width * height, width].map(|size| at_most(&size, MOST_CELLS));
            let [Some(cells), Some(width)] = sizes else { return too_large() };
            return Ok(Self { width, cells: vec![Letter::Blank; cells], diagonals });
        }
        let mut board = Self { width: 0, cells: Vec::new(), diagonals };
        let rows =
            lines(text).flat_map(|line| line.text.split('/')).filter(|row| !row.trim().is_empty());
        for (number, row) in (1..).zip(rows) {
            for sign in row.chars().filter(|&sign| !sign.is_whitespace() && sign != ',') {
                board.cells.push(match sign {
                    'S' | 's' => Letter::S,
                    'O' | 'o' => Letter::O,
                    '.' | '_' | '-' => Letter::Blank,
                    _ => refuse!(
                        "row {number} holds `{}`: use S, O and a dot, or give an empty board as WxH",
                        excerpt(&sign.to_string())
                    ),
                });
            }
            if number == 1 {
                board.width = board.cells.len();
            } else if board.cells.len() != number * board.width {
                refuse!("row {number}, `{}`, is not as long as the first", excerpt(row));
            }
        }
        if board.cells.is_empty() {
            refuse!("`{}` has no cells: give WxH or rows, as in S../.O./...", excerpt(text));
        } else if board.cells.len() > MOST_CELLS {
            return too_large();
        }
        let words = board.words();
        let is_in_all = |cell: &usize| words.iter().all(|word| word.contains(cell));
        if words.first().is_some_and(|first| !first.iter().any(is_in_all)) {
            refuse!("no one letter made every SOS on this board, and the first SOS ends the game");
        }
        Ok(board)
    }

    /// How many rows there are.
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// How many cells are empty.
    pub fn blanks(&self) -> usize {
        self.cells.iter().filter(|&&letter| letter == Letter::Blank).count()
    }

    /// The lines of three that have this cell at this place, from 0 to 2.
    fn lines_at(&self, cell: usize, place: isize) -> impl Iterator<Item = [usize; 3]> {
        let steps = &[[1, 0], [0, 1], [1, 1], [-1, 1]][..if self.diagonals { 4 } else { 2 }];
        let column = cell % self.width;
        let row = cell / self.width;
        let height = self.height();
        steps.iter().filter_map(move |&[across, down]| {
            let at = |index: isize| {
                let column = column.checked_add_signed((index - place) * across)?;
                let row = row.checked_add_signed((index - place) * down)?;
                (column < self.width && row < height).then_some(row * self.width + column)
            };
            Some([at(0)?, at(1)?, at(2)?])
        })
    }

    /// How many letters of SOS a line has, unless it has a wrong one.
    fn progress(&self, line: [usize; 3]) -> Option<usize> {
        let written = line.into_iter().zip(WORD).filter(|&(at, _)| self.cells[at] != Letter::Blank);
        written.map(|(at, letter)| (self.cells[at] == letter).then_some(1)).sum()
    }

    /// The lines that have `letters` of SOS, and no wrong one.
    fn lines_with(&self, letters: usize) -> impl Iterator<Item = [usize; 3]> {
        // Two letters or more include an S.
        let ends = (0..self.cells.len()).filter(|&cell| self.cells[cell] == Letter::S);
        let lines = ends.flat_map(|cell| self.lines_at(cell, 0).chain(self.lines_at(cell, 2)));
        lines.filter(move |&line| self.progress(line) == Some(letters))
    }

    /// The lines that spell SOS, each once or twice.
    pub fn words(&self) -> Vec<[usize; 3]> {
        self.lines_with(3).collect()
    }

    /// The most letters of SOS that writing this one gives a line.
    pub fn gain(&self, cell: usize, letter: Letter) -> usize {
        let places = (0..3).filter(|&place| WORD[place as usize] == letter);
        let lines = places.flat_map(|place| self.lines_at(cell, place));
        lines.filter_map(|line| Some(self.progress(line)? + 1)).max().unwrap_or(0)
    }

    /// Whether this letter neither completes SOS nor lets the next player do so.
    pub fn is_quiet(&self, cell: usize, letter: Letter) -> bool {
        self.gain(cell, letter) < 2
    }

    /// Each cell and letter that may be played.
    pub fn moves(&self) -> Vec<(usize, Letter)> {
        let is_open = self.lines_with(3).next().is_none();
        let blanks = (0..self.cells.len()).filter(|&at| is_open && self.cells[at] == Letter::Blank);
        blanks.flat_map(|cell| [(cell, Letter::S), (cell, Letter::O)]).collect()
    }

    /// The moves that do not lose at once, with those that win at once first.
    pub(super) fn promising_moves(&self, play: Play) -> Vec<(usize, Letter)> {
        let mut moves = self.moves();
        let losing = if play == Play::Normal { 2 } else { 3 };
        moves.retain(|&(cell, letter)| self.gain(cell, letter) != losing);
        moves.sort_by_cached_key(|&(cell, letter)| self.gain(cell, letter) != 3);
        moves
    }

    /// The board with one more letter.
    #[must_use]
    pub fn with(&self, cell: usize, letter: Letter) -> Self {
        let mut next = self.clone();
        next.cells[cell] = letter;
        next
    }

    /// The move that leaves `next`, if one does.
    pub fn move_to(&self, next: &Self) -> Option<(usize, Letter)> {
        let cell = self.cells.iter().zip(&next.cells).position(|(a, b)| a != b)?;
        let is_legal = self.cells[cell] == Letter::Blank && self.lines_with(3).next().is_none();
        (is_legal && self.with(cell, next.cells[cell]) == *next).then_some((cell, next.cells[cell]))
    }

    /// The outcome, if the game is over or is won by the next letter.
    pub(crate) fn plain_outcome(&self, play: Play) -> Option<Outcome> {
        if self.lines_with(3).next().is_some() {
            Some(play.at_the_end())
        } else if play == Play::Normal && self.lines_with(2).next().is_some() {
            Some(Outcome::Win)
        } else {
            (!self.cells.contains(&Letter::Blank)).then_some(Outcome::Draw)
        }
    }

    /// The rows or the columns, if the board is too thin for any other line.
    pub fn separate_rows(&self) -> Option<Vec<Vec<Letter>>> {
        let column =
            |first: usize| self.cells.iter().skip(first).step_by(self.width).copied().collect();
        match (self.height(), self.width) {
            (..=2, _) => Some(self.cells.chunks(self.width).map(<[_]>::to_vec).collect()),
            (_, ..=2) => Some((0..self.width).map(column).collect()),
            _ => None,
        }
    }
}
