//! Small pieces of wording that every family uses.

use std::fmt::{self, Display, Write};

use bachet_core::Stop;
pub use bachet_core::words::{counted, grouped};

/// A span of time, roughly.
pub fn rough_time(seconds: f64) -> String {
    let units = [("year", 31_557_600.0), ("day", 86_400.0), ("hour", 3_600.0)];
    let (unit, length) =
        units.into_iter().find(|u| seconds > 2.0 * u.1).unwrap_or(("minute", 60.0));
    let number: f64 = format!("{:.1e}", seconds / length).parse().unwrap_or_default();
    counted(number.round(), unit)
}

/// Paragraphs for a terminal, with empty lines between them. One with line ends is left as it is.
pub(crate) fn paragraphs(texts: impl IntoIterator<Item = String>) -> String {
    let texts = texts.into_iter().filter(|text| !text.is_empty());
    let texts = texts.map(|text| if text.ends_with('\n') { text } else { wrapped(&text) + "\n" });
    texts.collect::<Vec<_>>().join("\n")
}

/// Indented columns: the first to the left, the others to the right.
pub fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let field = |(column, (text, &width)): (usize, (&String, &usize))| match column {
        0 => format!("  {text:<width$}"),
        _ => format!("  {text:>width$}"),
    };
    let line =
        |row: &Vec<String>| row.iter().zip(&widths).enumerate().map(field).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned() + "\n").collect()
}

pub(crate) fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for item in items {
        let _ = write!(text, "{item} ");
    }
    text.pop();
    text
}

pub(crate) fn write_spaced(f: &mut fmt::Formatter<'_>, items: &[impl Display]) -> fmt::Result {
    let mut gap = "";
    for item in items {
        f.write_str(gap)?;
        item.fmt(f)?;
        gap = " ";
    }
    Ok(())
}

/// The first `most` items, and how many more there are.
pub(crate) fn abridged(
    items: impl ExactSizeIterator<Item = String>,
    most: usize,
    separator: &str,
) -> String {
    let more = items.len().saturating_sub(most);
    let shown = items.take(most).collect::<Vec<_>>().join(separator);
    if more == 0 { shown } else { format!("{shown}{separator}and {} more", grouped(more)) }
}

pub(crate) fn odd_or_even(number: u64) -> &'static str {
    if number % 2 == 1 { "odd" } else { "even" }
}

pub(crate) fn stopped_by(reason: Stop) -> &'static str {
    reason.in_words()
}

/// In place of an explanation that does not fit the budgets.
pub(crate) fn unexplained(reason: Stop) -> String {
    format!("The explanation was {}.\n", stopped_by(reason))
}

/// Breaks a paragraph at spaces, for a terminal. Later lines keep the first one's indent.
pub fn wrapped(paragraph: &str) -> String {
    const WIDTH: usize = 80;
    if paragraph.chars().count() <= WIDTH {
        return paragraph.to_owned();
    }
    let indent = &paragraph[..paragraph.len() - paragraph.trim_start().len()];
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                *line += &format!(" {word}")
            }
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n")
}
