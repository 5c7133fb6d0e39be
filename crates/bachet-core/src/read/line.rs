//! Lines, and those among them that hold no data: comments, rules and prose.

use std::fmt::Display;

use crate::{Error, excerpt};

/// What spreadsheets and programs write where a value is missing.
const PLACEHOLDERS: [&str; 8] = ["nan", "none", "null", "nil", "inf", "infinity", "true", "false"];

/// A line without its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// As it was written.
    pub text: &'a str,
}

impl Line<'_> {
    /// A refusal that quotes this line, followed by what is wrong with it.
    pub fn refusal(&self, fault: impl Display) -> Error {
        let text = excerpt(&self.text.trim().replace('\t', " "));
        Error::new(format!("line {}: `{text}` {fault}", self.number))
    }
}

/// The lines of a text, with the line ends of any system.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines = text.trim_start_matches('\u{feff}').lines();
    let lines = lines.flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines).map(|(number, text)| Line { number, text })
}

/// The lines that hold something besides a comment or a rule, cut down to that. A tab in front
/// stays, since it may follow an empty field.
pub fn statements(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let is_filled = |line: &Line<'_>| !line.text.chars().all(is_padding) && !is_rule(line.text);
    lines(text)
        .map(|line| Line {
            text: without_comment(line.text).trim_end().trim_start_matches(' '),
            ..line
        })
        .filter(is_filled)
}

/// What a spreadsheet writes for a row with nothing in it.
fn is_padding(sign: char) -> bool {
    sign.is_whitespace() || ",;\"".contains(sign)
}

/// A line up to its comment, which starts with a `#` that is neither within a word nor in quotes.
pub fn without_comment(line: &str) -> &str {
    if !line.contains('#') {
        return line;
    }
    let mut is_quoted = false;
    for (at, sign) in line.match_indices(['"', '#']) {
        if sign == "\"" {
            is_quoted = !is_quoted;
            continue;
        }
        let is_within_word = line[..at].ends_with(char::is_alphabetic)
            || line[..at].ends_with(char::is_numeric)
                && line[at + 1..].starts_with(char::is_numeric);
        if !is_quoted && !is_within_word && !is_spreadsheet_error(&line[at..]) {
            return &line[..at];
        }
    }
    line
}

/// Whether the text starts with the like of `#N/A` or `#DIV/0!`, which stands in a value's place.
pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    let Some(code) = text.strip_prefix('#') else { return false };
    let after = code.trim_start_matches(|sign: char| sign.is_ascii_uppercase());
    after.len() < code.len() && after.starts_with(['!', '?', '/'])
}

pub(super) fn is_box_sign(sign: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&sign)
}

/// Whether a line only frames the data: an unbroken rule, a code fence, or Excel's `sep=`.
pub fn is_rule(line: &str) -> bool {
    let line = line.trim();
    if let Some(separator) = line.trim_start_matches('"').strip_prefix("sep=") {
        return line == "sep=" || separator.starts_with([',', ';', '|', '\t']);
    }
    if line.starts_with("```") {
        return true;
    }
    if line.chars().all(is_box_sign) {
        // One that joins the sides and crosses no column is a bar within a tray.
        let is_bar = line.starts_with('├') && !line.contains('┼');
        return line.contains(['─', '━', '═']) && !is_bar;
    }
    let is_stroke = |part: &str| part.chars().all(|sign| "+-=:".contains(sign));
    let is_long = || ["---", "===", "+-", ":-", "-:"].iter().any(|mark| line.contains(mark));
    line.split('|').map(str::trim).all(is_stroke) && is_long()
}

/// Whether the text holds a word of some language, and not just signs, cells or placeholders.
pub fn has_word(text: &str) -> bool {
    let is_word = |run: &str| {
        let is_long = run.len() >= 3 && run.chars().nth(1).is_some();
        let is_varied = run.chars().any(|letter| !run.starts_with(letter));
        is_long && is_varied && !PLACEHOLDERS.iter().any(|known| known.eq_ignore_ascii_case(run))
    };
    !is_spreadsheet_error(text) && text.split(|sign: char| !sign.is_alphabetic()).any(is_word)
}

/// A text in lower case.
pub fn folded(text: &str) -> String {
    // Letter by letter, because a capital sigma would otherwise depend on where it stands.
    let lower = text.chars().flat_map(char::to_lowercase);
    lower.map(|letter| if letter == 'ς' { 'σ' } else { letter }).collect()
}

/// Whether a title or a heading says no more than that a goal follows.
pub fn names_a_goal(heading: &str) -> bool {
    const GOALS: [&str; 6] = ["goal", "target", "final", "end", "desired", "to"];
    const FILLERS: [&str; 8] =
        ["the", "is", "state", "position", "board", "configuration", "grid", "tiles"];
    let heading = folded(heading.split(':').next().unwrap_or_default());
    let words = heading.split(|sign: char| !sign.is_alphabetic()).filter(|word| !word.is_empty());
    let mut telling = words.filter(|word| !FILLERS.contains(word)).peekable();
    telling.peek().is_some() && telling.all(|word| GOALS.contains(&word))
}
