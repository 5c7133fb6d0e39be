//! The labels of a grid's columns and rows, as on a chess diagram or a data frame.

use super::{Row, number};

/// Removes the labels of the columns and of the rows, if the grid has both.
pub(super) fn remove_both(rows: &mut Vec<Row<'_>>) {
    let filled: Vec<usize> = (0..rows.len()).filter(|&at| !rows[at].is_bare()).collect();
    let [first, .., last] = filled[..] else { return };
    let is_header = |&at: &usize| has_empty_corner(&rows[at]) && labels_columns(&rows[at]);
    let headers: Vec<usize> = [first, last].into_iter().filter(is_header).collect();
    let Some(&header) = headers.first() else { return };
    let body: Vec<usize> = filled.into_iter().filter(|at| !headers.contains(at)).collect();
    let labels: Option<Vec<u32>> =
        body.iter().map(|&at| number(rows[at].filled().next()?)).collect();
    let width = rows[header].filled().count();
    let is_as_wide = body.iter().all(|&at| rows[at].filled().count() <= width + 1);
    // Numbers on both axes repeat, as cells do not, once there are two rows.
    let is_certain = body.len() > 1 || is_lettered(&rows[header]);
    if !(is_as_wide && is_certain && labels.is_some_and(counts_rows)) {
        return;
    }
    for at in body {
        let label = rows[at].fields.iter().position(|field| !field.is_empty()).unwrap_or(0);
        rows[at].fields.drain(..=label);
    }
    for &at in headers.iter().rev() {
        rows.remove(at);
    }
}

/// Removes a first or last row that letters the columns.
pub(super) fn remove_letters(rows: &mut Vec<Row<'_>>) {
    rows.pop_if(|row| is_lettered(row));
    if rows.first().is_some_and(is_lettered) {
        rows.remove(0);
    }
}

fn has_empty_corner(row: &Row<'_>) -> bool {
    row.fields[0].is_empty() || row.line.text.starts_with(char::is_whitespace)
}

fn labels_columns(row: &Row<'_>) -> bool {
    let numbers: Option<Vec<u32>> = row.filled().map(number).collect();
    is_lettered(row) || numbers.is_some_and(|numbers| numbers.len() > 1 && counts_up(&numbers))
}

/// `a b c`, with whatever follows `z`, or `V1 V2 V3`.
fn is_lettered(row: &Row<'_>) -> bool {
    let is_its_letter = |(field, letter): (&str, char)| {
        field.len() == 1 && field.starts_with([letter, letter.to_ascii_uppercase()])
    };
    let stem = row.filled().next().and_then(|first| first.strip_suffix('1'));
    let is_numbered = |stem: &str| {
        let is_next = |(number, field): (u32, &str)| field == format!("{stem}{number}");
        stem.ends_with(char::is_alphabetic) && (1..).zip(row.filled()).all(is_next)
    };
    let is_counted =
        row.filled().zip('a'..='z').all(is_its_letter) || stem.is_some_and(is_numbered);
    row.filled().nth(1).is_some() && is_counted
}

fn counts_up(numbers: &[u32]) -> bool {
    numbers.first().is_some_and(|&first| first <= 1 && (first..).zip(numbers).all(|(a, &b)| a == b))
}

fn counts_rows(mut labels: Vec<u32>) -> bool {
    if labels.first() > labels.last() {
        labels.reverse();
    }
    counts_up(&labels)
}
