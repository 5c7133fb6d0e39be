//! Tells the titles and labels of a text from its rows.
//!
//! A row with a slip in it must be named in a refusal, so a line is a title only if it has a word,
//! is not mostly cells, and would not fit the grid that it touches.

use super::splitter::{SEPARATORS, ends_word};
use super::{Contents, IsCell};
use crate::read::line::{Line, has_word, is_rule};

/// A grid that is written as one word, such as `283104765`, is longer than this.
const LONGEST_REMARK: usize = 8;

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
    let data = roles.iter().filter(|(_, role)| matches!(role, Role::Data { .. }));
    let widths = data.map(|(line, _)| words(line.text).count()).filter(|&width| width > 0);
    // A board whose rows differ in length has room for any shorter row.
    let widths = match contents {
        Contents::Board => {
            widths.clone().min().zip(widths.max()).filter(|(least, most)| least < most)
        }
        _ => None,
    };
    let any_width = widths.map_or(0, |(_, most)| most);
    for at in 0..roles.len() {
        let (line, role) = roles[at];
        let fits = |near: &usize| match roles.get(*near) {
            Some((row, Role::Data { label: 0 })) => {
                would_fit(line.text, row.text, any_width, is_cell)
            }
            _ => false,
        };
        if role == Role::Title && [at.wrapping_sub(1), at + 1].iter().any(fits) {
            roles[at].1 = Role::Data { label: 0 };
        }
    }
    roles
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
    if !has_word(line)
        || !words(line).any(|word| has_word(word) && !is_cell(word) && !is_among_cells(word))
    {
        return false;
    }
    let (cells, others) = tally(line, is_cell);
    cells <= others || line.trim_end().ends_with(':')
}

/// Whether prose could be a row of the grid to which `row` belongs, in which rows of up to
/// `any_width` fields may stand.
fn would_fit(prose: &str, row: &str, any_width: usize, is_cell: IsCell) -> bool {
    let (cells, others) = tally(prose, is_cell);
    if prose.trim_end().ends_with(':') {
        return false;
    }
    if !row.trim().contains(SEPARATORS) {
        let is_row = words(row).next().is_some();
        let width = words(prose).count();
        return is_row && cells > 0 && (width <= any_width || width == words(row).count());
    }
    // A spreadsheet has its title in the first field that the row below it fills.
    let indent = |line: &str| line.split(SEPARATORS).position(|field| !field.trim().is_empty());
    let fields = prose.split(SEPARATORS);
    let is_a_word_to_a_field = fields.clone().all(|field| words(field).count() <= 1);
    let is_like_a_title = cells == 0 && (others > 1 || indent(prose) <= indent(row));
    let is_as_wide = fields.count() == row.split(SEPARATORS).count();
    indent(row).is_some() && is_as_wide && is_a_word_to_a_field && !is_like_a_title
}

/// The length of a label such as `first:`, `3x3:` or `start = array(` in front of a grid.
fn label(line: &str, is_cell: IsCell, contents: Contents) -> Option<usize> {
    let call = line.find("([").filter(|&at| line[..at].ends_with(char::is_alphabetic));
    let end = call.or_else(|| Some(line.find([':', '='])? + 1))?;
    let (label, rest) = line.split_at(end);
    let is_listed = rest.trim_start().starts_with(['[', '(', '{']);
    let fields = || words(rest).flat_map(|word| word.split('/'));
    let cells = fields().filter(|field| is_cell(field)).count();
    let is_mostly_cells = 2 * cells >= fields().count();
    // One number after a colon is a remark, such as a count of moves, unless it is long.
    let is_remark =
        words(rest).count() < 2 && (rest.trim().len() <= LONGEST_REMARK || is_date(rest));
    let is_grid = is_listed || contents != Contents::Board && !is_remark;
    (is_grid && is_mostly_cells && tally(label, is_cell).0 < 3).then_some(end)
}

fn is_date(text: &str) -> bool {
    let lengths: Vec<usize> = text.trim().split('/').map(str::len).collect();
    matches!(lengths[..], [1..=2, 1..=2, 4] | [4, 1..=2, 1..=2])
}
