//! Grids in which spaces stand for cells, so that the place of a field on its line gives its column.

use std::ops::Range;

use super::{Form, Row};

/// No board has more cells. One long line above many short ones must not fill the memory.
const MOST_PLACES: usize = 1 << 26;

/// Each field of a spaced row, with the characters that it takes on its line.
fn spans<'a>(row: &Row<'a>) -> impl Iterator<Item = (Range<usize>, &'a str)> {
    let text = row.line.text;
    let mut passed_bytes = 0;
    let mut passed_signs = 0;
    row.filled().map(move |field| {
        let offset = field.as_ptr().addr() - text.as_ptr().addr();
        let start = passed_signs + text[passed_bytes..offset].chars().count();
        passed_bytes = offset + field.len();
        passed_signs = start + field.chars().count();
        (start..passed_signs, field)
    })
}

/// The rows with `""` wherever a column has only spaces, if all the fields stand in even columns.
pub fn aligned<'a>(rows: &[Row<'a>]) -> Option<Vec<Vec<&'a str>>> {
    if rows.iter().any(|row| row.form != Form::Spaced || row.line.text.trim_end().contains('\t')) {
        return None;
    }
    let longest = rows.iter().map(|row| row.line.text.len()).max()?;
    let mut is_inked = vec![false; longest];
    rows.iter().flat_map(spans).for_each(|(span, _)| is_inked[span].fill(true));
    let mut inked: Vec<Range<usize>> = Vec::new();
    for at in (0..longest).filter(|&at| is_inked[at]) {
        match inked.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => inked.push(at..at + 1),
        }
    }
    let columns = columns(&inked);
    let width = columns.last()? + 1;
    if width.checked_mul(rows.len())? > MOST_PLACES {
        return None;
    }
    let placed = |row: &Row<'a>| {
        let mut fields = vec![""; width];
        for (span, field) in spans(row) {
            let column = columns[inked.partition_point(|run| run.end <= span.start)];
            let is_taken = !std::mem::replace(&mut fields[column], field).is_empty();
            if is_taken {
                return None;
            }
        }
        Some(fields)
    };
    rows.iter().map(placed).collect()
}

/// The column of each run of ink. Where the runs keep to one pitch, a column may have none.
fn columns(inked: &[Range<usize>]) -> Vec<usize> {
    let by_pitch = |edge: fn(&Range<usize>) -> usize| {
        let pitch = inked.array_windows().map(|[a, b]| edge(b) - edge(a)).min()?;
        let column = |run| Some(edge(run) - edge(&inked[0])).filter(|offset| offset % pitch == 0);
        inked.iter().map(|run| Some(column(run)? / pitch)).collect::<Option<Vec<usize>>>()
    };
    let even = by_pitch(|run| run.end).or_else(|| by_pitch(|run| run.start));
    even.unwrap_or_else(|| (0..inked.len()).collect())
}

/// From the first column in which some row has a field that is not empty, to the last.
pub fn filled_columns(rows: &[Row<'_>]) -> Range<usize> {
    let is_filled = |field: &&str| !field.is_empty();
    let first = rows.iter().filter_map(|row| row.fields.iter().position(is_filled)).min();
    let last = rows.iter().filter_map(|row| row.fields.iter().rposition(is_filled)).max();
    first.unwrap_or(0)..last.map_or(0, |last| last + 1)
}

/// A row that has a sign for each cell and nothing between them, with `""` for each space.
pub fn spread<'a>(row: &Row<'a>) -> Vec<&'a str> {
    let signs = |field: &'a str| field.split_inclusive(|_| true);
    if row.form != Form::Spaced {
        return row.filled().flat_map(signs).collect();
    }
    let mut fields = Vec::new();
    for (span, field) in spans(row) {
        fields.resize(span.start, "");
        fields.extend(signs(field));
    }
    fields
}
