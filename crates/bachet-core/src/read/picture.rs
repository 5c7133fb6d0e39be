//! Pictures: grids whose cells are letters or names, such as `AAB/C.B` or `red 0 blue`.
//!
//! Any letter may be a cell, so unlike in a [grid](super::grid) none is the label of an axis, and
//! `#` starts no comment within a row. Rows are apart by `/`, line ends or brackets. Cells are
//! apart by spaces or by one of `,`, `;`, `|` and the tab, or else each sign is a cell.

use super::line::{Line, has_word, is_rule, lines, names_a_goal};
use crate::{Error, refuse};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const BRACKETS: [char; 4] = ['[', ']', '(', ')'];

/// The rows of one picture, all of one length. An empty field is `""`.
pub fn cells(text: &str) -> Result<Vec<Vec<&str>>, Error> {
    let data =
        lines(text).filter(|line| !line.text.trim_matches(' ').is_empty() && !is_rule(line.text));
    let mut rows: Vec<Vec<&str>> = data.flat_map(|line| rows_of(line.text)).collect();
    let is_packed = |row: &Vec<&str>| row.len() == 1;
    let is_column_of_numbers =
        rows.iter().all(|row| is_packed(row) && row[0].parse::<u32>().is_ok())
            && rows.iter().any(|row| row[0].len() != rows[0][0].len());
    if rows.iter().all(is_packed) && !is_column_of_numbers {
        rows.iter_mut().for_each(|row| *row = row[0].split_inclusive(|_| true).collect());
    }
    let Some(width) = rows.first().map(Vec::len).filter(|&width| width > 0) else {
        refuse!("it is empty");
    };
    if let Some(row) = rows.iter().position(|row| row.len() != width) {
        refuse!("row {} has {} cells, but row 1 has {width}", row + 1, rows[row].len());
    }
    let is_bare_row = |row: &Vec<&str>| row.iter().all(|cell| cell.is_empty());
    let is_bare_column = |column: usize| rows.iter().all(|row| row[column].is_empty());
    if [0, width - 1].into_iter().any(is_bare_column)
        || [0, rows.len() - 1].into_iter().any(|row| is_bare_row(&rows[row]))
    {
        refuse!("an outer row or column is bare, and may be padding: remove it, or write . in it");
    }
    Ok(rows)
}

fn rows_of(line: &str) -> impl Iterator<Item = Vec<&str>> {
    let is_listed = line.contains(BRACKETS);
    let is_wrapping = move |sign: char| sign == ' ' || is_listed && "[(,; ".contains(sign);
    let rows = line.split(['/', ']', ')']).map(move |row| row.trim_matches(is_wrapping));
    rows.filter(|row| !row.is_empty()).map(fields)
}

fn fields(row: &str) -> Vec<&str> {
    let is_frame = |sign: char| sign == '|' || sign == '│';
    let row = row.strip_prefix(is_frame).and_then(|row| row.strip_suffix(is_frame)).unwrap_or(row);
    let unquoted = |field| str::trim_matches(field, ['"', '\'', ' ']);
    match SEPARATORS.into_iter().find(|&separator| row.contains(separator)) {
        Some(separator) => row.split(separator).map(unquoted).collect(),
        None => row.split_whitespace().map(unquoted).collect(),
    }
}

/// One picture of a file.
#[derive(Clone, Debug)]
pub struct Item<'a> {
    /// The line on which it starts.
    pub line: Line<'a>,
    /// Its rows, for [`cells`].
    pub text: String,
    /// Whether its title or its label says that it is a goal.
    pub is_goal: bool,
}

/// The pictures of a file: grids with empty lines or titles between them, and lines that
/// `are_whole`.
pub fn items<'a>(text: &'a str, are_whole: &dyn Fn(&str) -> bool) -> Vec<Item<'a>> {
    let lines: Vec<Line<'_>> = lines(text).collect();
    let mut items: Vec<Item<'_>> = Vec::new();
    let mut is_open = false;
    let mut is_goal = false;
    for (at, &line) in lines.iter().enumerate() {
        let (label, rest) = line.text.split_once(':').unwrap_or(("", line.text));
        let is_whole = rest.contains('/') && !is_title(rest, None) || are_whole(rest);
        let is_bare = rest.chars().all(|sign| sign.is_whitespace() || SEPARATORS.contains(&sign));
        is_goal |= names_a_goal(label);
        if is_bare && is_open && label.is_empty() && rest.contains(SEPARATORS) {
            // It may be a row of empty cells.
        } else if is_bare {
            is_open = false;
            continue;
        } else if is_rule(rest) {
            continue;
        } else if !is_whole && is_title(line.text, Some(&lines[at.saturating_sub(1)..])) {
            is_goal |= names_a_goal(line.text);
            is_open = false;
            continue;
        }
        match items.last_mut().filter(|_| is_open && !is_whole && label.is_empty()) {
            Some(item) => item.text += &format!("\n{rest}"),
            None => items.push(Item { line, text: rest.into(), is_goal }),
        }
        is_open = !is_whole;
        is_goal = false;
    }
    items
}

/// Prose is a title, unless it is as wide as a row beside it. `around` starts a line above it.
fn is_title(text: &str, around: Option<&[Line<'_>]>) -> bool {
    let first_row = text.split('/').next().unwrap_or_default();
    let words: Vec<&str> = fields(first_row).into_iter().filter(|word| !word.is_empty()).collect();
    let is_prose =
        |word: &&str| has_word(word) && word.chars().skip(1).all(|sign| !sign.is_uppercase());
    let is_wordy = match words[..] {
        [word] => is_prose(&word) && word.starts_with(char::is_uppercase) || names_a_goal(word),
        _ => words.iter().any(is_prose),
    };
    let shape = |text: &str| match fields(text)[..] {
        [word] => (1, word.chars().count()),
        ref several => (several.iter().filter(|field| !field.is_empty()).count(), 0),
    };
    let Some(around) = around else { return is_wordy && words.len() > 1 && !has_rows_alike(text) };
    let is_like_it = |line: &Line<'_>| {
        line.text != text
            && !line.text.contains('/')
            && shape(line.text) == shape(text)
            && fields(line.text).iter().all(|field| field.chars().count() < 16)
    };
    is_wordy && (names_a_goal(text) || !around.iter().take(3).any(is_like_it))
}

fn has_rows_alike(text: &str) -> bool {
    cells(text).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        let rows = cells(text).unwrap();
        rows.iter().map(|row| row.join("")).collect::<Vec<_>>().join("/")
    }

    #[test]
    fn every_spelling_is_the_same_picture() {
        for text in [
            "ABC/#.C",
            " A B C / # . C /",
            "ABC\r\n#.C\r\n",
            "A;B;C\n#;.;C",
            "A\tB\tC\n#\t.\tC",
            "[['A', 'B', 'C'], ['#', '.', 'C']]",
            "+---+\n|ABC|\n|#.C|\n+---+",
            "┌───────┐\n│ A B C │\n│ # . C │\n└───────┘",
        ] {
            assert_eq!(shown(text), "ABC/#.C", "{text}");
        }
        for (text, words) in [("AB/C", "row 2"), ("A,B,\nC,D,", "padding"), (" ", "empty")] {
            assert!(cells(text).unwrap_err().to_string().contains(words), "{text}");
        }
    }

    #[test]
    fn a_file_has_titles_labels_and_goals() {
        let text =
            "# my puzzles, saved 1/2/2024\nKlotski\nAB\n#.\n\nGoal\n.A\n..\nsecond: A./B.\nBA\n.#";
        let read: Vec<_> = items(text, &|_| false)
            .iter()
            .map(|it| (it.line.number, shown(&it.text), it.is_goal))
            .collect();
        let expected =
            [(3, "AB/#.", false), (7, ".A/..", true), (9, "A./B.", false), (10, "BA/.#", false)];
        assert_eq!(read, expected.map(|(line, text, is_goal)| (line, text.to_owned(), is_goal)));
    }
}
