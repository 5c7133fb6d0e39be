//! Tables: a record to a line, as a spreadsheet saves it or as Markdown draws it.

use super::line::{Line, folded, is_rule, is_spreadsheet_error, lines};
use crate::Error;

/// In the order in which a tie is settled: names and lists hold commas oftener than the others.
const SEPARATORS: [char; 4] = ['\t', '|', ';', ','];

/// A header is looked for among this many lines.
pub const MOST_OPENING_LINES: usize = 50;

/// A row with something in it.
#[derive(Clone, Debug)]
pub struct Record {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Without their quotes and the spaces round them, up to the last that is filled.
    pub cells: Vec<String>,
    /// Whether an empty row or a rule stands above it.
    pub is_set_apart: bool,
}

impl Record {
    /// The cell in this column, unless it is empty.
    pub fn cell(&self, column: usize) -> Option<&str> {
        self.cells.get(column).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// The cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// As a header, the column of the first of these [`heading`]s that it has.
    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        let own: Vec<String> = self.cells.iter().map(|cell| heading(cell)).collect();
        headings.iter().find_map(|wanted| own.iter().position(|heading| heading == wanted))
    }

    /// A refusal that quotes this record, followed by what is wrong with it.
    pub fn refusal(&self, fault: &str) -> Error {
        Line { number: self.line, text: &self.filled().collect::<Vec<_>>().join(", ") }
            .refusal(fault)
    }
}

/// What the spellings of one heading share: `First_Name:` and `first name` are both `firstname`.
pub fn heading(cell: &str) -> String {
    folded(cell).chars().filter(|sign| sign.is_alphanumeric()).collect()
}

/// Reads the records. The separator is that of the first line with a cell that `is_heading`, or
/// else the one that most lines have. A line that starts with `#` is a comment.
pub fn records(text: &str, is_heading: impl Fn(&str) -> bool) -> Result<Vec<Record>, Error> {
    let separator = separator(text, is_heading);
    // Comments go first: a stray quote in one would swallow the rows after it.
    let kept = lines(text).map(|line| match line.text {
        text if is_comment(text) || is_rule(text) => "",
        text if text.trim_start_matches(' ').starts_with('"') => text.trim_start_matches(' '),
        text => unframed(text),
    });
    let body = kept.collect::<Vec<_>>().join("\n");
    let body = body.replace(&format!("{separator} \""), &format!("{separator}\""));
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(separator as u8);
    let mut reader = format.from_reader(body.as_bytes());

    let is_empty_line: Vec<bool> =
        lines(text).map(|line| is_bare(line.text) || is_rule(line.text)).collect();
    let mut records = Vec::new();
    let mut fields = csv::StringRecord::new();
    loop {
        let start = reader.position().clone();
        if !reader.read_record(&mut fields).map_err(|error| Error::new(error.to_string()))? {
            return Ok(records);
        }
        // The reader's place is before any empty lines that lead up to the record.
        let passed = &body[start.byte() as usize..reader.position().byte() as usize];
        let written = passed.trim_start_matches('\n');
        let line = start.line() as usize + passed.len() - written.len();
        if written.trim_end().contains('\n') && written.matches('"').count() % 2 == 1 {
            let text = written.lines().next().unwrap_or_default();
            return Err(Line { number: line, text }.refusal("has a quote that is never closed"));
        }
        let mut cells: Vec<String> = fields.iter().map(|cell| cell.trim().to_owned()).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        if !cells.is_empty() {
            let is_set_apart = line > 1 && is_empty_line[line - 2];
            records.push(Record { line, cells, is_set_apart });
        }
    }
}

/// The separator of the first line with several cells, of which one `is_heading`.
pub fn header_separator(text: &str, is_heading: impl Fn(&str) -> bool) -> Option<char> {
    let mut lines = lines(text)
        .filter(|line| !is_comment(line.text) && !is_bare(line.text))
        .take(MOST_OPENING_LINES);
    lines.find_map(|line| {
        let parts_a_heading =
            |&sign: &char| line.text.contains(sign) && line.text.split(sign).any(&is_heading);
        SEPARATORS.into_iter().find(parts_a_heading)
    })
}

fn separator(text: &str, is_heading: impl Fn(&str) -> bool) -> char {
    let uses = |&sign: &char| {
        lines(text).filter(|line| line.text.contains(sign) && !is_comment(line.text)).count()
    };
    let commonest = || SEPARATORS.into_iter().rev().max_by_key(uses);
    header_separator(text, is_heading).or_else(commonest).unwrap_or(',')
}

/// `#` alone heads a column of numbers, and `#1` may stand in one.
fn is_comment(line: &str) -> bool {
    let Some(rest) = line.trim_start().strip_prefix('#') else { return false };
    let is_first_cell = rest.trim_start_matches(char::is_numeric).starts_with(SEPARATORS);
    !is_first_cell && !is_spreadsheet_error(line.trim_start())
}

fn is_bare(line: &str) -> bool {
    line.chars().all(|sign| sign.is_whitespace() || sign == '"' || SEPARATORS.contains(&sign))
}

/// Without the outer bars of a row of Markdown.
fn unframed(line: &str) -> &str {
    let inside = line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    inside.unwrap_or(line)
}
