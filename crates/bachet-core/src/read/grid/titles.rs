//! Tells the titles and labels of a text from its rows.
//!
//! A row with a slip in it must be named in a refusal, so a line is a title only if it has a word,
//! is not mostly cells, and would not fit the grid that it touches.

use super::splitter::{SEPARATORS, ends_word};
use super::{Contents, IsCell};
use crate::read::line::{Line, has_word, is_rule};

/// A grid that is written as one word, such as `283104765`, is longer than this.
const LONGEST_REMARK: usize = 8;

/// A title is held against this many rows. A grid of fewer is too small to hold a year.
const MOST_TELLING_ROWS: usize = 20;
const YEARS: std::ops::Range<u32> = 1800..2200;
/// Words that people write in a cell.
const CELL_WORDS: &str = "blank empty hole wall missing unknown zero one two three four five six \
    seven eight nine ten eleven twelve thirteen fourteen fifteen";
/// These stand in the cells of a board, but above the grid of a position.
const END_WORDS: &str = "start end finish goal first last";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Rule,
    Title,
    /// With a label of this many bytes in front. An empty line counts as data.
    Data {
        label: usize,
    },
}

pub(super) fn roles<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    is_cell: IsCell,
    contents: Contents,
) -> Vec<(Line<'a>, Role)> {
    let role = |text: &str| match label(text, is_cell, contents) {
        _ if is_rule(text) => Role::Rule,
        Some(label) => Role::Data { label },
        None if contents != Contents::Position && is_prose(text, is_cell) => Role::Title,
        None => Role::Data { label: 0 },
    };
    let mut roles: Vec<(Line<'a>, Role)> = lines.map(|line| (line, role(line.text))).collect();
    if roles.iter().all(|(_, role)| *role != Role::Title) {
        return roles;
    }
    let any_width = if contents == Contents::Board { ragged_width(&roles) } else { 0 };
    for at in 0..roles.len() {
        let (line, role) = roles[at];
        if role != Role::Title || line.text.trim_end().ends_with(':') {
            continue;
        }
        let prose = Prose::of(line.text, is_cell, contents);
        let above = touching(roles[..at].iter().rev());
        let below = touching(roles[at + 1..].iter());
        if prose.would_fit(&above, any_width) || prose.would_fit(&below, any_width) {
            roles[at].1 = Role::Data { label: 0 };
        }
    }
    roles
}

/// Whether the `#` that starts this line stands in a cell's place, and so starts no comment.
pub(super) fn is_row_from_hash(lines: &[Line<'_>], at: usize, is_cell: IsCell) -> bool {
    let text = lines[at].text.trim_start();
    let is_as_wide = |near: &usize| {
        let near = lines.get(*near).map_or("#", |line| line.text);
        let is_bare_row = !near.contains(['#', ':', '=']) && ordinal(near, is_cell).is_none();
        is_bare_row && words(near).count() == words(text).count()
    };
    let is_cells = || words(text).nth(1).is_some() && words(text).skip(1).all(is_cell);
    text.starts_with('#')
        && words(text).next() == Some("#")
        && is_cells()
        && [at.wrapping_sub(1), at + 1].iter().any(is_as_wide)
}

/// The rows from the nearest on, up to an empty line or a title.
fn touching<'a, 'b: 'a>(lines: impl Iterator<Item = &'a (Line<'b>, Role)>) -> Vec<&'b str> {
    let is_row = |(line, role): &&(Line<'_>, Role)| {
        *role == Role::Data { label: 0 } && words(line.text).next().is_some()
    };
    lines.take_while(is_row).take(MOST_TELLING_ROWS).map(|(line, _)| line.text).collect()
}

/// The length of the longest row if they differ, since any shorter row then fits, or else 0.
fn ragged_width(roles: &[(Line<'_>, Role)]) -> usize {
    let rows = roles.iter().filter(|(_, role)| matches!(role, Role::Data { .. }));
    let widths = rows.map(|(line, _)| words(line.text).count()).filter(|&width| width > 0);
    let most = widths.clone().max().unwrap_or(0);
    if widths.min() == Some(most) { 0 } else { most }
}

/// The words of a line. Slashes don't part them here, so that a date is one.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|sign| sign != '/' && ends_word(sign)).filter(|word| !word.is_empty())
}

/// How many words of a line are cells, and how many are not. A `#` in front may start a heading.
fn tally(line: &str, is_cell: IsCell) -> (usize, usize) {
    let line = line.trim_start().trim_start_matches('#');
    let cells = words(line).filter(|word| is_cell(word)).count();
    (cells, words(line).count() - cells)
}

fn is_prose(line: &str, is_cell: IsCell) -> bool {
    // In `..start..` the word stands in the place of cells.
    let is_among_cells = |word: &str| {
        let is_sign = |sign: &&str| !sign.contains(char::is_alphanumeric) && is_cell(sign);
        let signs = word.trim_start_matches('#').split_inclusive(|_| true).filter(is_sign);
        word.starts_with('.') || signs.count() > 1
    };
    if line.trim_end().ends_with(':') && line.contains(char::is_alphabetic) {
        return true;
    }
    let is_plain_word = |word: &str| has_word(word) && !is_cell(word) && !is_among_cells(word);
    if !words(line).any(is_plain_word) {
        return false;
    }
    let (cells, others) = tally(line, is_cell);
    cells <= others
}

/// A line that is a title unless it would fit a grid that it touches.
struct Prose<'a> {
    text: &'a str,
    /// Those of its words that are cells, but for a `#` in front.
    cells: Vec<&'a str>,
    /// Whether each of its other words is one that people write in a cell.
    names_cells: bool,
    /// Whether it has two words of some language and one cell at most, as `Korf instance 12` has.
    is_phrase: bool,
}

impl<'a> Prose<'a> {
    fn of(text: &'a str, is_cell: IsCell, contents: Contents) -> Self {
        let (cells, others): (Vec<&str>, Vec<&str>) =
            words(text.trim_start().trim_start_matches('#')).partition(|word| is_cell(word));
        let names_a_cell = |word: &&str| {
            let is_among = |known: &str| known.split(' ').any(|it| it.eq_ignore_ascii_case(word));
            is_among(CELL_WORDS) || contents == Contents::Board && is_among(END_WORDS)
        };
        let plain_words =
            others.iter().filter(|word| has_word(word) && !names_a_cell(word)).count();
        let is_phrase = plain_words > 1 && cells.len() < 2 && text.starts_with(char::is_uppercase);
        Self { text, cells, names_cells: others.iter().all(names_a_cell), is_phrase }
    }

    /// Rows of up to `any_width` fields fit too.
    fn would_fit(&self, rows: &[&str], any_width: usize) -> bool {
        let Some(row) = rows.first() else { return false };
        if !row.trim().contains(SEPARATORS) {
            let width = words(self.text).count();
            let is_as_wide = width <= any_width || width == words(row).count();
            let is_spaced = !self.text.trim().contains(SEPARATORS);
            // A sign such as `.` stands in no title, however short the row is.
            let has_sign = self.cells.iter().any(|cell| cell.starts_with(['.', '_', '·']));
            let may_be_cells = self.names_cells || !self.is_phrase && self.has_new_cell(rows);
            return is_spaced && (has_sign || is_as_wide && may_be_cells);
        }
        let fields = self.text.split(SEPARATORS);
        let is_as_wide = fields.clone().count() == row.split(SEPARATORS).count();
        let is_a_word_to_a_field = fields.clone().all(|field| words(field).count() <= 1);
        // A spreadsheet has its title in the first field that the row beside it fills.
        let indent = |line: &str| line.split(SEPARATORS).position(|it| !it.trim().is_empty());
        let is_astray = words(self.text).count() == 1 && indent(self.text) > indent(row);
        is_as_wide
            && is_a_word_to_a_field
            && (self.names_cells || is_astray || self.has_new_cell(rows))
    }

    /// No number but 0 stands twice in a grid, so the 8 of `The 8 puzzle` is no cell above an 8.
    fn has_new_cell(&self, rows: &[&str]) -> bool {
        let is_in_rows = |number: u32| {
            rows.iter().flat_map(|row| words(row)).any(|word| super::number(word) == Some(number))
        };
        let is_ruled_out = |cell: &&str| {
            super::number(cell).is_some_and(|it| {
                YEARS.contains(&it) && rows.len() < MOST_TELLING_ROWS || it > 0 && is_in_rows(it)
            })
        };
        !self.cells.iter().all(is_ruled_out)
    }
}

/// The length of a label such as `first:`, `3x3:` or `start = array(` in front of a grid.
fn label(line: &str, is_cell: IsCell, contents: Contents) -> Option<usize> {
    let call = line.find("([").filter(|&at| line[..at].ends_with(char::is_alphabetic));
    if let Some(length) = ordinal(line, is_cell).filter(|_| contents == Contents::Positions) {
        return Some(length);
    }
    // The program itself writes `Goal: spiral (1 2 3/8 0 4/7 6 5)`.
    let is_named = |&at: &usize| line[..at].split_once(':').is_some_and(|(_, name)| has_word(name));
    let end =
        call.or(line.find('(').filter(is_named)).or_else(|| Some(line.find([':', '='])? + 1))?;
    let (label, rest) = line.split_at(end);
    let is_listed = rest.trim_start().starts_with(['[', '(', '{']);
    let fields = || words(rest).flat_map(|word| word.split('/'));
    let cells = fields().filter(|field| is_cell(field)).count();
    let is_mostly_cells = 2 * cells >= fields().count();
    // One number after a colon is a remark, such as a count of moves, unless it is long.
    let is_remark =
        words(rest).count() < 2 && (rest.trim().len() <= LONGEST_REMARK || is_date(rest));
    let is_grid = is_listed || contents != Contents::Board && !is_remark;
    let is_name = label
        .trim_start_matches([' ', '\t', '[', '{', '"', '\'', '_'])
        .starts_with(char::is_alphanumeric);
    (is_name && is_grid && is_mostly_cells && tally(label, is_cell).0 < 3).then_some(end)
}

/// The length of `1.` or `1)` in front of a position. NumPy has a point after every number.
fn ordinal(line: &str, is_cell: IsCell) -> Option<usize> {
    let (first, rest) = line.trim_start().split_once(' ')?;
    first.strip_suffix(['.', ')'])?.parse::<u32>().ok()?;
    let is_position = words(rest).count() > 3 && words(rest).all(|word| !word.ends_with('.'));
    (is_position && words(rest).any(is_cell)).then(|| line.len() - rest.len())
}

fn is_date(text: &str) -> bool {
    let lengths: Vec<usize> = text.trim().split('/').map(str::len).collect();
    matches!(lengths[..], [1..=2, 1..=2, 4] | [4, 1..=2, 1..=2])
}
