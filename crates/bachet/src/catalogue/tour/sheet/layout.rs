//! Sets the rows of a tour's grid in a rectangle, whatever they leave out.

use bachet_board::Board;
use bachet_core::read::Line;
use bachet_core::read::grid::{self, Form, Row};
use bachet_core::{Error, excerpt, refuse};

use super::field::{Field, field};

/// A blank is as long as the numbers beside it, which seldom have more digits.
const LONGEST_FIELD: usize = 4;

type Fields<'a> = Vec<Vec<&'a str>>;

pub(super) struct Layout<'a> {
    /// Top row first, all of one length, with `""` where nothing was written.
    pub rows: Vec<(Line<'a>, Vec<&'a str>)>,
    pub width: usize,
    /// Whether an empty field is a cell, as in a spreadsheet without blanks, and not a hole.
    pub empties_are_cells: bool,
}

/// What a grid is expected to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbering {
    /// Some cells lack a number.
    Clues,
    /// Every cell has one, so empty fields round the grid are no cells.
    Tour,
}

impl<'a> Layout<'a> {
    pub fn of(mut rows: Vec<Row<'a>>, numbering: Numbering) -> Result<Self, Error> {
        let size_line = take_size_line(&mut rows)?;
        if rows.iter().all(Row::is_bare) {
            refuse!(
                "there is no grid in it: write rows of numbers, with . for a cell that has none, and \
                 spaces between them"
            );
        }
        // A word would spoil the columns too, and is the better thing to name.
        let is_word = |text: &&str| {
            field(text).is_none() && text.contains(char::is_alphabetic) && !is_signs(text)
        };
        if let Some((row, word)) =
            rows.iter().find_map(|row| Some((row, row.filled().find(is_word)?)))
        {
            return Err(unknown(row.line, word));
        }
        remove_column_numbers(&mut rows);
        let is_separated =
            rows.iter().any(|row| row.form != Form::Spaced && row.fields.contains(&""));
        let is_blank = |text: &str| field(text).is_some_and(|field| field.blank().is_some());
        let empties_are_cells = is_separated && !rows.iter().flat_map(Row::filled).any(is_blank);
        if is_separated {
            trim_padding(&mut rows, empties_are_cells, numbering)?;
        }
        let mut fields = if is_separated { as_written(&rows) } else { spaced(&rows)? };
        let width = fields.iter().map(Vec::len).max().unwrap_or(0);
        let height = fields.len();
        if let Some((line, _)) =
            size_line.filter(|(_, sides)| !grid::are_sides(sides, width, height))
        {
            return Err(line.refusal(format!(
                "may be a row or a size, and the grid below it is {width}x{height}: remove it, or \
                 write # for the holes beside it"
            )));
        }
        // Short rows are filled only once the board is known to be within its limit.
        Board::new(width, height)?;
        fields.iter_mut().for_each(|row| row.resize(width, ""));
        let rows = rows.iter().map(|row| row.line).zip(fields).collect();
        Ok(Self { rows, width, empties_are_cells })
    }

    /// In the order of a board's cells, from the bottom row up.
    pub fn fields(&self) -> Result<Vec<Field>, Error> {
        let read = |(line, row): &(Line<'_>, Vec<&str>)| -> Result<Vec<Field>, Error> {
            row.iter().map(|text| field(text).ok_or_else(|| unknown(*line, text))).collect()
        };
        let rows = self.rows.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        Ok(rows.into_iter().rev().flatten().collect())
    }
}

fn unknown(line: Line<'_>, text: &str) -> Error {
    let fault = "is not a number, . for a cell without one, or # for a hole. A title needs an \
                 empty line between it and the grid";
    Error::new(format!("line {}: `{}` {fault}", line.number, excerpt(text)))
}

/// Whether each sign of the text is a field by itself.
fn is_signs(text: &str) -> bool {
    text.split_inclusive(|_| true).all(|sign| field(sign).is_some())
}

fn indent(row: &Row<'_>) -> usize {
    row.line.text.len() - row.line.text.trim_start().len()
}

fn as_written<'a>(rows: &[Row<'a>]) -> Fields<'a> {
    rows.iter().map(|row| row.fields.clone()).collect()
}

/// A first line of one or two numbers above wider rows is the size, unless it is the tip of a shape.
fn take_size_line<'a>(rows: &mut Vec<Row<'a>>) -> Result<Option<(Line<'a>, Vec<usize>)>, Error> {
    let filled: Vec<Row<'a>> = rows.iter().filter(|row| !row.is_bare()).cloned().collect();
    let [first, second, ..] = &filled[..] else { return Ok(None) };
    let Some(sides) = grid::stated_sides(first).filter(|sides| !sides.contains(&0)) else {
        return Ok(None);
    };
    let below = &filled[1..];
    // A contest's input opens with the count of its cases.
    if sides == [1] && below.len() > 2 && second.fields.len() < below[1].fields.len() {
        let mut case = below.to_vec();
        let is_right = |(_, sides): &(_, Vec<usize>)| {
            grid::are_sides(sides, below[1].fields.len(), below.len() - 1)
        };
        if let Some(size_line) = take_size_line(&mut case)?.filter(is_right) {
            *rows = case;
            return Ok(Some(size_line));
        }
    }
    let is_solid = is_solid(below);
    let length = |row: &Row<'_>| if is_solid { grid::spread(row).len() } else { row.fields.len() };
    let width = below.iter().map(length).max().unwrap_or(0);
    let is_full_grid = below.iter().all(|row| length(row) == width);
    let is_borne_out = is_full_grid && grid::are_sides(&sides, width, below.len());
    let may_be_row = first.filled().all(|text| field(text).is_some());
    let has_blanks = below
        .iter()
        .flat_map(|row| &row.fields)
        .any(|text| field(text).and_then(Field::number).is_none());
    let is_as_wide = first.fields.len() == width && !first.fields[0].is_empty();
    if may_be_row && is_as_wide && is_borne_out && has_blanks && below.len() > 1 {
        return Err(first
            .line
            .refusal("may be a row or the size: remove it, or put the size above it, as WxH"));
    }
    let widens = length(second) == first.fields.len() + 1 && !is_full_grid;
    let is_tip = !is_borne_out && (indent(first) > 0 || widens);
    if may_be_row && (first.fields.len() >= width || is_tip) {
        return Ok(None);
    }
    rows.remove(rows.iter().take_while(|row| row.is_bare()).count());
    Ok(Some((first.line, sides)))
}

/// A data frame is saved with 0, 1, 2… above its columns. They are no cells if they come again.
fn remove_column_numbers(rows: &mut Vec<Row<'_>>) {
    let numbers = |row: &Row<'_>| row.filled().map(grid::number).collect::<Vec<_>>();
    let header = numbers(&rows[0]);
    let counts_up =
        header.len() > 2 && header.iter().copied().eq((0..header.len() as u32).map(Some));
    if counts_up && rows[1..].iter().any(|row| numbers(row).contains(&Some(1))) {
        rows.remove(0);
    }
}

/// Removes the empty rows and columns round the grid, unless they may be cells.
fn trim_padding(
    rows: &mut Vec<Row<'_>>,
    empties_are_cells: bool,
    numbering: Numbering,
) -> Result<(), Error> {
    if rows.iter().all(|row| row.is_framed && row.fields.len() == rows[0].fields.len()) {
        return Ok(());
    }
    let columns = grid::filled_columns(rows);
    let has_margin = columns.start > 0 || rows.iter().any(|row| row.fields.len() > columns.end);
    let mut outer: Vec<Row<'_>> =
        rows.drain(..rows.iter().take_while(|row| row.is_bare()).count()).collect();
    outer.extend(std::iter::from_fn(|| rows.pop_if(|row| row.is_bare())));
    if numbering == Numbering::Tour {
        rows.retain(|row| !row.is_bare());
    }
    let has_only_empties =
        |row: &Row<'_>| format!("line {} has only empty fields", row.line.number);
    let doubt = if !empties_are_cells {
        rows.iter().find(|row| row.is_bare()).map(has_only_empties)
    } else if numbering == Numbering::Tour {
        None
    } else if let Some(row) = rows.iter().find(|row| row.fields.len() < columns.end) {
        Some(format!("line {} is shorter than others", row.line.number))
    } else {
        let margin = has_margin.then(|| "an outer column has only empty fields".to_owned());
        outer.first().map(has_only_empties).or(margin)
    };
    if let Some(doubt) = doubt {
        refuse!(
            "{doubt}: remove it, or write . in every cell without a number and # in every hole"
        );
    }
    for row in rows {
        row.fields.truncate(columns.end);
        row.fields.drain(..columns.start);
    }
    Ok(())
}

fn spaced<'a>(rows: &[Row<'a>]) -> Result<Fields<'a>, Error> {
    if is_solid(rows) {
        return solid(rows);
    }
    let width = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
    let short: Vec<&Row<'_>> = rows.iter().filter(|row| row.fields.len() < width).collect();
    let is_flush = |row: &Row<'_>| {
        let has_wide_gap = row.line.text.trim().contains("  ");
        row.form != Form::Spaced || indent(row) == indent(&rows[0]) && !has_wide_gap
    };
    match (grid::aligned(rows), &short[..]) {
        (Some(aligned), []) if has_lost_first_indent(&aligned) => Err(rows[0]
            .line
            .refusal("stands left of the other rows: line it up, or write # for holes")),
        (Some(aligned), _) => Ok(aligned),
        (None, []) => Ok(as_written(rows)),
        // Several rows that end early are a shape, where one alone may have lost any of its fields.
        (None, [_, _, ..]) if rows.iter().all(is_flush) => Ok(as_written(rows)),
        (None, [row, ..]) => refuse!(
            "line {} has {} fields, but another has {width}, and the columns are not lined up: \
             write . for a cell without a number and # for a hole",
            row.line.number,
            row.fields.len()
        ),
    }
}

/// As text that is pasted often has.
fn has_lost_first_indent(rows: &Fields<'_>) -> bool {
    let starts: Vec<_> = rows.iter().map(|row| row.iter().position(|it| !it.is_empty())).collect();
    let [first, second, rest @ ..] = &starts[..] else { return false };
    first < second && !rest.is_empty() && rest.iter().all(|start| start == second)
}

/// Whether the rows have a sign for each cell with nothing between them, as `1..` and `..6` do.
fn is_solid(rows: &[Row<'_>]) -> bool {
    let is_run = |text: &str| {
        text.chars().nth(1).is_some()
            && is_signs(text)
            && !text.bytes().all(|sign| sign.is_ascii_digit())
    };
    let fields = || rows.iter().flat_map(Row::filled).filter(|text| grid::number(text).is_none());
    if rows.iter().all(|row| row.fields.len() == 1) {
        return fields().any(is_run);
    }
    // With spaces for holes. A shorter run may be a slip in a row that has spaces between its cells.
    let is_long_run = |text: &str| is_run(text) && text.len() > LONGEST_FIELD;
    rows.iter().all(|row| row.form == Form::Spaced)
        && fields().filter(|text| is_long_run(text)).count() > 1
}

fn solid<'a>(rows: &[Row<'a>]) -> Result<Fields<'a>, Error> {
    let mut spread: Fields<'a> = rows.iter().map(grid::spread).collect();
    let are_digits = |pair: &[&str]| pair.iter().all(|sign| grid::number(sign).is_some());
    if let Some(at) = spread.iter().position(|signs| signs.windows(2).any(are_digits)) {
        let fault = "has digits that may be one number or two: put spaces between the cells";
        return Err(rows[at].line.refusal(fault));
    }
    let spaces = |signs: &Vec<&str>| signs.iter().take_while(|sign| sign.is_empty()).count();
    let margin = spread.iter().map(spaces).min().unwrap_or(0);
    spread.iter_mut().for_each(|signs| drop(signs.drain(..margin)));
    Ok(spread)
}
