//! Splits the lines of a grid into rows of fields.

use super::{Contents, Form, Gap, Row};
use crate::read::line::Line;

/// Signs that can have an empty field between them, as spaces can't. The first of them that a line
/// has is its separator.
pub(super) const SEPARATORS: [char; 5] = [';', '|', '│', ',', '\t'];
const BARS: [char; 4] = ['|', '│', '┃', '║'];
const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

pub(super) fn ends_word(sign: char) -> bool {
    !sign.is_ascii_alphanumeric()
        && (sign.is_whitespace()
            || matches!(sign, '/' | '"' | '\'')
            || [&SEPARATORS[..], &BARS, &OPENING, &CLOSING]
                .iter()
                .any(|signs| signs.contains(&sign)))
}

fn word_count(text: &str) -> usize {
    text.split(ends_word).filter(|word| !word.is_empty()).take(2).count()
}

/// What a sign does on its line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sign {
    /// It is a part of a word.
    Letter,
    Space,
    EndsField,
    EndsRow,
    Opens,
    Closes,
    /// It is a field by itself, which no family knows.
    Stray,
}

/// How one line uses its separators.
struct Punctuation {
    separator: Option<char>,
    /// Whether the separator stands between groups of fields.
    parts_rows: bool,
    /// Whether bars stand between some fields only, as the walls in a tray do.
    has_walls: bool,
    has_decimal_commas: bool,
}

impl Punctuation {
    fn of(text: &str, is_framed: bool, is_ruled_table: bool) -> Self {
        let separator = SEPARATORS.into_iter().find(|&sign| text.contains(sign));
        let parts = || text.split(separator.unwrap_or('\n'));
        let is_decimal = |part: &str| {
            part.trim_matches([' ', '"'])
                .split_once(',')
                .is_none_or(|(_, zeros)| ["0", "00"].contains(&zeros))
        };
        let has_decimal_commas =
            separator == Some(';') && text.contains(',') && parts().all(is_decimal);
        let sizes = || parts().map(word_count).filter(|&size| size > 0);
        let has_groups = separator.is_some() && !has_decimal_commas && sizes().any(|size| size > 1);
        let is_bar = separator.is_some_and(|sign| BARS.contains(&sign));
        let has_walls =
            is_framed && is_bar && (has_groups || separator != Some('|') && !is_ruled_table);
        let parts_rows = has_groups && sizes().count() > 1 && sizes().all(|size| size > 1);
        // Beside spaces, a tab is one more space.
        let is_tab_a_space =
            has_groups && !parts_rows || text.starts_with(' ') && !text.trim().contains('\t');
        let separator = separator.filter(|&sign| sign != '\t' || !is_tab_a_space);
        Self { separator, parts_rows, has_walls, has_decimal_commas }
    }

    fn sign(&self, text: &str, at: usize, sign: char) -> Sign {
        let is_letter = |letter: char| letter.is_alphabetic() && !letter.eq_ignore_ascii_case(&'x');
        match sign {
            _ if !ends_word(sign) => Sign::Letter,
            _ if self.has_walls && BARS.contains(&sign) => Sign::Stray,
            _ if Some(sign) == self.separator && self.parts_rows => Sign::EndsRow,
            ',' if self.has_decimal_commas => Sign::Letter,
            '\t' if self.separator != Some('\t') => Sign::Space,
            _ if SEPARATORS.contains(&sign) || BARS.contains(&sign) => Sign::EndsField,
            // As in `n/a` and `#DIV/0!`.
            '/' if text[..at].ends_with(is_letter) && text[at + 1..].starts_with(is_letter)
                || text[..at].ends_with("#DIV") =>
            {
                Sign::Letter
            }
            '/' => Sign::EndsRow,
            _ if OPENING.contains(&sign) => Sign::Opens,
            _ if CLOSING.contains(&sign) => Sign::Closes,
            _ => Sign::Space,
        }
    }
}

pub(super) struct Splitter<'a> {
    contents: Contents,
    /// Whether drawn rules cross, so that drawn bars part the fields.
    is_ruled_table: bool,
    rows: Vec<Row<'a>>,
    /// The row that is being read.
    fields: Vec<&'a str>,
    start: Option<Line<'a>>,
    gap: Gap,
    heading: Option<Line<'a>>,
    /// Whether a word has come since the last separator.
    is_field_filled: bool,
    open_brackets: usize,
}

impl<'a> Splitter<'a> {
    pub fn new(text: &str, contents: Contents) -> Self {
        Self {
            contents,
            is_ruled_table: text.contains(['┼', '╋', '╬']),
            rows: Vec::new(),
            fields: Vec::new(),
            start: None,
            gap: Gap::None,
            heading: None,
            is_field_filled: false,
            open_brackets: 0,
        }
    }

    pub fn heading(&mut self, line: Line<'a>, gap: Gap) {
        self.heading = Some(line);
        self.mark(gap);
    }

    /// Keeps a line that is all comment, unless the next row has a title.
    pub fn comment(&mut self, line: Line<'a>) {
        if line.text.contains('#') {
            self.heading.get_or_insert(line);
        }
    }

    pub fn rule(&mut self, line: Line<'a>) {
        // Markdown needs a header, which a grid leaves empty.
        if line.text.trim_start().starts_with('|') && self.rows.len() == 1 {
            self.rows.pop_if(|row| row.is_bare());
        }
        if line.text.trim_start().starts_with(['┌', '╭', '┏', '╔']) {
            self.mark(Gap::Certain);
        }
    }

    pub fn take(&mut self, line: Line<'a>) {
        let inside = line.text.trim().strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
        let line = Line { text: inside.unwrap_or(line.text), ..line };
        let punctuation = Punctuation::of(line.text, inside.is_some(), self.is_ruled_table);
        let rows_before = self.rows.len();
        let was_open = self.open_brackets > 0;
        let has_row_ends = self.read_signs(line, &punctuation);

        if was_open || has_row_ends {
            // A board is never a flat list, so each line within its one bracket is a row.
            let holds_row = self.contents == Contents::Board && self.open_brackets == 1;
            if self.open_brackets == 0 || holds_row {
                self.end_row();
            }
            if self.rows.len() > rows_before + 1 && !was_open && self.open_brackets == 0 {
                self.rows[rows_before].gap = Gap::Certain;
                self.mark(Gap::Certain);
            }
        } else if punctuation.separator.is_some() {
            self.end_field();
            self.push(line, Form::Separated, inside.is_some());
        } else if !self.fields.is_empty() {
            self.push(line, Form::Spaced, inside.is_some());
        } else {
            self.mark(Gap::EmptyLine);
        }
    }

    pub fn finish(mut self) -> Vec<Row<'a>> {
        self.end_row();
        self.rows
    }

    /// Returns whether the line has a bracket, or a sign that ends a row.
    fn read_signs(&mut self, line: Line<'a>, punctuation: &Punctuation) -> bool {
        let mut has_row_ends = false;
        let mut word_start = 0;
        for (at, letter) in line.text.char_indices() {
            let sign = punctuation.sign(line.text, at, letter);
            if sign == Sign::Letter {
                continue;
            }
            self.word(&line.text[word_start..at], line);
            word_start = at + letter.len_utf8();
            has_row_ends |= matches!(sign, Sign::EndsRow | Sign::Opens | Sign::Closes);
            match sign {
                Sign::Letter | Sign::Space => {}
                Sign::Stray => self.word(&line.text[at..word_start], line),
                Sign::EndsField => self.end_field(),
                Sign::EndsRow => drop(self.end_row()),
                Sign::Opens => {
                    self.end_row();
                    self.open_brackets += 1;
                }
                Sign::Closes => {
                    self.open_brackets = self.open_brackets.saturating_sub(1);
                    if !self.end_row() {
                        self.mark(Gap::Certain);
                    }
                }
            }
        }
        self.word(&line.text[word_start..], line);
        has_row_ends
    }

    fn word(&mut self, word: &'a str, line: Line<'a>) {
        if !word.is_empty() {
            self.start.get_or_insert(line);
            self.fields.push(word);
            self.is_field_filled = true;
        }
    }

    /// Sets the next row apart.
    fn mark(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    fn end_field(&mut self) {
        if !std::mem::take(&mut self.is_field_filled) {
            self.fields.push("");
        }
    }

    /// Ends a listed row, and returns whether there was anything in it.
    fn end_row(&mut self) -> bool {
        self.end_field();
        let Some(line) = self.start else {
            self.fields.clear();
            return false;
        };
        self.push(line, Form::Listed, false);
        true
    }

    fn push(&mut self, line: Line<'a>, form: Form, is_framed: bool) {
        let is_bare = self.start.take().is_none();
        let fields = std::mem::take(&mut self.fields);
        // A title belongs to the next row that has something in it.
        let heading = if is_bare { None } else { self.heading.take() };
        let gap = if is_bare { self.gap } else { std::mem::take(&mut self.gap) };
        self.rows.push(Row { line, fields, form, is_framed, gap, heading });
        self.is_field_filled = false;
        if is_bare {
            self.mark(Gap::EmptyLine);
        }
    }
}
