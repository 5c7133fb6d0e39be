//! What may stand above the edges of a graph: titles, a header, and the counts of nodes and edges.

use std::ops::Range;

use super::Owner;
use super::counts::{self, Counts};
use super::statement::{Statement, Syntax, fields, is_plain, means_no_node, statements};
use crate::Error;
use crate::read::line::{Line, has_word};
use crate::read::table::heading;

/// As the first line, this is always a header.
pub(super) const PLAIN_HEADER: &str = "FROM -> TO";
/// The headings of the two ends, in the order in which they are preferred.
const SOURCES: &str =
    "from source src tail start origin parent current before position state node1";
const TARGETS: &str =
    "to target dst dest head end destination child next after successor option node2";
/// Columns that change what an edge means, and so can't be passed over.
const MEANINGFUL: [&str; 4] = ["direction", "dir", "directed", "bidirectional"];
/// Signs that stand between the ends of an edge, where spaces don't.
const LINKING: [char; 8] = ['>', '<', '→', ',', ';', '\t', '|', ':'];
/// A header is looked for among this many lines.
const MOST_OPENING_LINES: usize = 8;

#[derive(Default)]
pub(super) struct Opening {
    /// How many statements it takes.
    pub lines: usize,
    /// The nodes that the counts say there are.
    pub nodes: Range<usize>,
    columns: Option<Columns>,
}

#[derive(Clone, Copy)]
struct Columns {
    from: usize,
    to: usize,
    player: Option<usize>,
    count: usize,
}

impl Columns {
    /// Whether they are as in a list without a header.
    fn is_plain(self) -> bool {
        [self.from, self.to, self.count] == [0, 1, 2]
    }
}

impl Opening {
    pub fn of(text: &str, syntax: &Syntax<'_>) -> Result<Self, Error> {
        let top: Vec<Line<'_>> = statements(text).take(MOST_OPENING_LINES).collect();
        if top.first().is_some_and(|line| line.text.eq_ignore_ascii_case(PLAIN_HEADER)) {
            return Ok(Self { lines: 1, ..Self::default() });
        }
        if let Some((at, columns)) = (0..top.len()).find_map(|at| Some((at, header(top[at])?))) {
            let body = statements(text).skip(at + 1);
            let headings = fields(top[at].text);
            let is_heading = |name: &str| !name.is_empty() && headings.contains(&name);
            let names_headings = |line: Line<'_>| fields(line.text).into_iter().any(is_heading);
            let is_linked_edge =
                |&line: &Line<'_>| fields(line.text).len() == 2 && names_headings(line);
            let is_title = |line: &Line<'_>| has_word(line.text) && is_aside(*line, body.clone());
            let is_edge = body.clone().next().is_none() || body.clone().any(names_headings);
            match top[..at].iter().find(|line| !is_title(line)) {
                _ if top[..at].iter().any(is_linked_edge) => {}
                None if !is_edge => return Self::headed(top[at], at + 1, columns),
                // Read as an edge or as a header, it leaves the other edges as they are.
                _ if columns.is_plain() => {}
                _ => {
                    return Err(top[at].refusal(
                        "may be a header or an edge: put a header first, with headings that are \
                         not nodes",
                    ));
                }
            }
        }
        let is_unused = |at: usize| is_aside(top[at], statements(text).skip(at + 1));
        let wordy = top.iter().take_while(|&&line| counts::numbers(line).is_none()).count();
        // Whatever stands above the counts is no edge.
        if (1..top.len()).contains(&wordy)
            && (0..wordy).all(is_unused)
            && let Some(counted) = counts::read(statements(text).skip(wordy), syntax)?
        {
            return Ok(Self::counted(wordy, counted));
        }
        let is_title = |&at: &usize| {
            top.get(at + 1).is_some_and(|&next| is_prose(top[at], next, syntax)) && is_unused(at)
        };
        let titles = (0..top.len()).take_while(is_title).count();
        let counted = counts::read(statements(text).skip(titles), syntax)?;
        Ok(Self::counted(titles, counted.unwrap_or_default()))
    }

    fn counted(titles: usize, counts: Counts) -> Self {
        Self { lines: titles + counts.lines, nodes: counts.nodes, columns: None }
    }

    fn headed(header: Line<'_>, lines: usize, columns: Columns) -> Result<Self, Error> {
        let headings: Vec<String> = fields(header.text).into_iter().map(heading).collect();
        let is_second_end = |name: &str| {
            let is_an_end = [columns.from, columns.to].iter().any(|&end| headings[end] == name);
            is_an_end && headings.iter().filter(|&other| other == name).count() > 1
        };
        let is_meaningful = |name: &&str| {
            MEANINGFUL.contains(&heading(name).as_str()) || is_second_end(&heading(name))
        };
        match fields(header.text).into_iter().find(is_meaningful) {
            Some(name) => {
                Err(header.refusal(format!("has a column `{name}`, which is not read: remove it")))
            }
            None => Ok(Self { lines, columns: Some(columns), ..Self::default() }),
        }
    }

    /// Whether this is surely a name. Only a table's may have spaces and no quotes.
    pub fn admits(&self, name: &str, line: Line<'_>) -> bool {
        if is_plain(name) {
            return true;
        }
        let is_quoted =
            ['"', '\''].iter().any(|quote| line.text.contains(&format!("{quote}{name}{quote}")));
        let is_unbalanced =
            |[open, close]: [char; 2]| name.matches(open).count() != name.matches(close).count();
        let is_markup = [['(', ')'], ['[', ']'], ['{', '}']].into_iter().any(is_unbalanced)
            || name.contains('|');
        let has_bare_space = name.contains(char::is_whitespace) && self.columns.is_none();
        is_quoted || !(is_markup || means_no_node(name) || has_bare_space)
    }

    /// Reads a line below the opening.
    pub fn statement<'t>(
        &self,
        line: Line<'t>,
        syntax: &Syntax<'_>,
    ) -> Result<Statement<'t>, Error> {
        let Some(Columns { from, to, player, count }) = self.columns.filter(|it| !it.is_plain())
        else {
            return syntax.statement(line);
        };
        let fields = fields(line.text);
        if fields.iter().skip(count).any(|field| !field.is_empty()) {
            return Err(line.refusal(format!("has more fields than the header's {count}")));
        }
        if fields.iter().any(|field| field.eq_ignore_ascii_case("undirected")) {
            return Err(line.refusal("is an undirected edge: write it as `a <-> b`, or both ways"));
        }
        let ends = [from, to].into_iter().filter_map(|column| fields.get(column).copied());
        let names: Vec<&str> = ends.filter(|name| !name.is_empty()).collect();
        let mark = player.and_then(|column| fields.get(column)).copied().unwrap_or_default();
        let Some(owner) = Owner::of_field(mark) else {
            return Err(line.refusal("has no player: write L, R, or nothing for both"));
        };
        let is_passed_over =
            |column: &usize| ![Some(from), Some(to), player].contains(&Some(*column));
        let may_have_owner = player.is_none()
            && (0..fields.len()).filter(is_passed_over).any(|it| matches!(fields[it], "L" | "R"));
        match names.len() {
            0 => Err(line.refusal("names no node")),
            1 if fields.len() <= from.max(to) && fields.len() > 1 => {
                Err(line.refusal(format!("has fewer fields than the header's {count}")))
            }
            1 => Ok(Statement::new(names, Vec::new())),
            _ => Ok(Statement { names, edges: vec![[0, 1]], owner, may_have_owner }),
        }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|sign: char| !sign.is_alphanumeric() && sign != '_').filter(|word| !word.is_empty())
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// A line can't be data if the lines below it never use the words that would be its nodes.
fn is_aside<'t>(line: Line<'_>, below: impl Iterator<Item = Line<'t>>) -> bool {
    let own: Vec<&str> = words(line.text).take(2).filter(|word| !is_number(word)).collect();
    !below.flat_map(|line| words(line.text)).any(|word| own.contains(&word))
}

/// Whether a line is words that make no statement, or none of the kind that the `next` line has.
fn is_prose(line: Line<'_>, next: Line<'_>, syntax: &Syntax<'_>) -> bool {
    let text = line.text.trim_end_matches([',', ';', '\t', ' ']);
    let numbers = words(text).filter(|word| is_number(word)).count();
    let starts_with_word = words(text).next().is_some_and(|word| !is_number(word));
    if !has_word(text) || !starts_with_word || 2 * numbers > words(text).count() {
        return false;
    }
    // A title such as `Moves for Left` is told from an edge by what follows it.
    let has_owner = |line| syntax.statement(line).is_ok_and(|it| it.owner.is_some());
    let is_spelt_out = !text.contains(LINKING) && words(text).last().is_some_and(|it| it.len() > 1);
    if syntax.statement(line).is_err() || has_owner(line) && is_spelt_out && !has_owner(next) {
        // With an arrow or a separator in it, it is data however long its names are.
        let has_close_comma = text.split(',').skip(1).any(|part| !part.starts_with(' '));
        return !has_close_comma && !text.contains(['>', '→', '\t', ';']);
    }
    let is_unlike_next = match text.contains(':') {
        true => !next.text.contains(':'),
        false => !text.contains(LINKING) && next.text.contains(LINKING),
    };
    let is_above_numbers = !text.contains(['>', '→']) && counts::numbers(next).is_some();
    numbers == 0 && (text.contains(' ') && is_unlike_next || is_above_numbers)
}

/// `from_state` and `fromNodeId` are both `from`.
fn stem(name: &str) -> String {
    let mut stem = heading(name);
    for ending in ["id", "name", "node", "vertex", "state", "position", "pos"] {
        let length = stem.strip_suffix(ending).filter(|rest| !rest.is_empty()).map(str::len);
        stem.truncate(length.unwrap_or(stem.len()));
    }
    stem
}

fn header(line: Line<'_>) -> Option<Columns> {
    let mut names: Vec<String> = fields(line.text).into_iter().map(stem).collect();
    while names.pop_if(|name| name.is_empty()).is_some() {}
    let column = |known: &str| {
        known.split(' ').find_map(|known| names.iter().position(|name| name == known))
    };
    Some(Columns {
        from: column(SOURCES)?,
        to: column(TARGETS)?,
        player: column("player"),
        count: names.len(),
    })
}
