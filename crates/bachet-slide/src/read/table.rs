//! A table whose header names a column of positions, and perhaps `goal` and `size`.

use bachet_core::read::table::{self, Record, heading};
use bachet_core::read::{has_word, names_a_goal};
use bachet_core::{Error, excerpt, refuse};

use super::file::Listed;
use crate::{Position, Size};

const POSITIONS: [&str; 5] = ["tiles", "position", "state", "start", "scramble"];
const IDS: [&str; 3] = ["id", "name", "instance"];

/// Reads the text as a table, if it has such a header, with nothing but titles above it.
pub(super) fn read(text: &str, size: Option<Size>) -> Result<Option<Vec<Listed>>, Error> {
    let is_heading = |cell: &str| {
        // `start: 1,2,3,0` has a label, and no heading.
        !cell.contains([':', '=', '['])
            && has_word(cell)
            && POSITIONS.contains(&heading(cell).as_str())
    };
    if table::header_separator(text, is_heading).is_none() {
        return Ok(None);
    }
    let records = table::records(text, is_heading)?;
    let is_header =
        |record: &Record| record.filled().count() > 1 && record.column(&POSITIONS).is_some();
    let Some(at) = records.iter().position(is_header) else { return Ok(None) };
    let is_title = |record: &Record| {
        let holds_position = record
            .filled()
            .any(|cell| Position::read(cell, size).is_ok_and(|it| it.size().cells() > 1));
        record.filled().any(has_word) && !holds_position
    };
    if let Some(record) = records[..at].iter().find(|record| !is_title(record)) {
        return Err(record.refusal("stands above the header, and is no title"));
    }
    let header = &records[at];
    let goal = header.cells.iter().position(|cell| names_a_goal(cell));
    let item = |record: &Record| Listed {
        line: record.line,
        position: position(header, record, size).and_then(|it| alone(it, header, record, goal)),
        goal: goal.and_then(|goal| record.cell(goal)).map(str::to_owned),
        id: header.column(&IDS).map(|id| record.cell(id).unwrap_or_default().to_owned()),
    };
    Ok(Some(records[at + 1..].iter().map(item).collect()))
}

/// A second position in a column that is not read may be the goal.
fn alone(
    start: Position,
    header: &Record,
    record: &Record,
    goal: Option<usize>,
) -> Result<Position, Error> {
    let known = [header.column(&POSITIONS), goal];
    let is_position =
        |cell: &str| cell.len() > 3 && Position::read(cell, Some(start.size())).is_ok();
    let mut unread = (0..record.cells.len()).filter(|&column| !known.contains(&Some(column)));
    match unread.find(|&column| goal.is_none() && is_position(&record.cells[column])) {
        Some(column) => refuse!(
            "the column `{}` holds a position too: head it `goal`, or remove it",
            excerpt(&header.cells[column])
        ),
        None => Ok(start),
    }
}

fn cell<'a>(header: &Record, record: &'a Record, headings: &[&str]) -> Option<&'a str> {
    record.cell(header.column(headings)?)
}

fn position(header: &Record, record: &Record, size: Option<Size>) -> Result<Position, Error> {
    if record.cells.len() > header.cells.len() {
        refuse!(
            "this row has {} fields, but the header has {}: put quotes round the tiles",
            record.cells.len(),
            header.cells.len()
        );
    }
    let width = cell(header, record, &["width", "columns", "cols"]);
    let height = cell(header, record, &["height", "rows"]);
    let size = match (size, cell(header, record, &["size"]), width.zip(height)) {
        (None, Some(stated), _) => Some(stated.parse()?),
        (None, None, Some((width, height))) => Some(format!("{width}x{height}").parse()?),
        _ => size,
    };
    Position::read(cell(header, record, &POSITIONS).unwrap_or_default(), size)
}
