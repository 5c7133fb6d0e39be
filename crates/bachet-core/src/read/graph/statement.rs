//! One line of a graph: `a b`, `a,b`, `a -> b <-> c`, `a: b c`, `(a, b)` or `move(a,b).`

use super::Owner;
use crate::Error;
use crate::read::line::{self, Line};

const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Forward,
    Backward,
    Both,
}

/// Longer ones come before those that they start with.
const ARROWS: [(&str, Link); 15] = [
    ("<-->", Link::Both),
    ("<->", Link::Both),
    ("<=>", Link::Both),
    ("↔", Link::Both),
    ("--->", Link::Forward),
    ("-->", Link::Forward),
    ("->", Link::Forward),
    ("==>", Link::Forward),
    ("=>", Link::Forward),
    ("→", Link::Forward),
    ("⇒", Link::Forward),
    ("<--", Link::Backward),
    ("<-", Link::Backward),
    ("←", Link::Backward),
    ("--", Link::Both),
];

/// The names on a line, and the edges between them by their places.
pub(super) struct Statement<'a> {
    pub names: Vec<&'a str>,
    pub edges: Vec<[usize; 2]>,
    /// The one player who may take them.
    pub owner: Option<Owner>,
    /// Something on the line may be meant for that, and was not read so.
    pub may_have_owner: bool,
}

impl<'a> Statement<'a> {
    pub fn new(names: Vec<&'a str>, edges: Vec<[usize; 2]>) -> Self {
        Self { names, edges, owner: None, may_have_owner: false }
    }
}

/// What only the whole text can tell of its lines.
pub(super) struct Syntax<'a> {
    /// Whether each line has one colon, which then needs no space after it.
    lists_neighbours: bool,
    /// The name before the bracket in the first fact. Facts by other names may be no edges.
    predicate: Option<&'a str>,
}

impl<'a> Syntax<'a> {
    pub fn of(text: &'a str) -> Self {
        let has_one_colon = |line: Line<'_>| unquoted(line.text, ':').count() == 1;
        let predicate = text
            .contains(").")
            .then(|| statements(text).find_map(|line| Some(fact(line.text)?.0)))
            .flatten();
        Self { lists_neighbours: statements(text).all(has_one_colon), predicate }
    }

    pub fn statement<'t>(&self, line: Line<'t>) -> Result<Statement<'t>, Error> {
        // Large graphs are written so, and need none of the searches below.
        if let Some((from, to)) = line.text.split_once([' ', ',', '\t'])
            && is_plain(from)
            && is_plain(to)
        {
            return Ok(Statement::new(vec![from, to], vec![[0, 1]]));
        }
        let text = line.text.trim_start().trim_end_matches([';', ',', ' ', '\t']);
        if let Some(statement) = owned_arrows(text).or_else(|| self.neighbours(text)) {
            return statement.ok_or_else(|| {
                line.refusal(
                    "needs one name before its arrow or colon: give each node's edges a line",
                )
            });
        }
        let names = match fact(text) {
            Some((predicate, _)) if Some(predicate) != self.predicate => {
                return Err(
                    line.refusal("is another kind of fact than the first: keep only the edges")
                );
            }
            Some((_, arguments)) => fields(arguments),
            None => fields(text),
        };
        let names: Vec<&str> = names.into_iter().filter(|name| !name.is_empty()).collect();
        if let [from, to, last] = names[..]
            && let owner @ Some(_) = Owner::read(last)
        {
            return Ok(Statement { owner, ..Statement::new(vec![from, to], vec![[0, 1]]) });
        }
        match names.len() {
            0 | 1 => Ok(Statement::new(names, Vec::new())),
            2 => Ok(Statement::new(names, vec![[0, 1]])),
            count => Err(line.refusal(format!(
                "has {count} names, and an edge is FROM TO: write `a: b c` for several edges, \
                 leave out weights, and put a name with a space in quotes"
            ))),
        }
    }

    /// Reads `a: b c`, if the line has that form. The inner `None` is a line without its first name.
    fn neighbours<'t>(&self, text: &'t str) -> Option<Option<Statement<'t>>> {
        let colon = unquoted(text, ':').next()?;
        let source = &text[..colon];
        let targets = &text[colon + 1..];
        let is_spaced = targets.is_empty() || targets.starts_with([' ', '\t', '[', '{']);
        if !is_spaced && !self.lists_neighbours {
            return None;
        }
        let targets = fields(targets).into_iter().filter(|name| !name.is_empty());
        let names: Vec<&str> = [bare(source)].into_iter().chain(targets).collect();
        let edges = (1..names.len()).map(|target| [0, target]).collect();
        Some((!names[0].is_empty()).then_some(Statement::new(names, edges)))
    }
}

/// Whether a name can be mistaken for nothing else.
pub(super) fn is_plain(name: &str) -> bool {
    let is_word = name.chars().all(|sign| sign.is_alphanumeric() || sign == '_');
    !name.is_empty() && is_word && !means_no_node(name)
}

/// What people and programs write where there is no move, and the bullet of a list.
pub(super) fn means_no_node(name: &str) -> bool {
    const MARKS: [&str; 8] = ["none", "(none)", "null", "nan", "na", "n/a", "-", "∅"];
    MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(name))
}

/// The lines that hold something, without the comments of DOT and of Prolog either.
pub(super) fn statements(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    line::statements(text)
        .filter(|line| !line.text.starts_with("//") && !line.text.starts_with("% "))
}

/// The same as [`arrows`], where the line may end in a player, as `a -> b L` and `a -> b [R]` do.
fn owned_arrows(text: &str) -> Option<Option<Statement<'_>>> {
    if let Some((rest, last)) = text.rsplit_once([' ', '\t'])
        && let owner @ Some(_) = Owner::read(last.trim_matches(['[', ']', '(', ')']))
        && !rest.trim_end().ends_with([',', ';'])
        && let Some(Some(statement)) = arrows(rest.trim_end_matches([' ', '\t', ':']))
    {
        return Some(Some(Statement { owner, ..statement }));
    }
    let doubted = |statement: &Statement<'_>| {
        matches!(statement.names[..], [_, _, "L" | "R"])
            && text.contains(',')
            && !text.ends_with('"')
    };
    Some(arrows(text)?.map(|it| Statement { may_have_owner: doubted(&it), ..it }))
}

/// Reads `a -> b -> c` or `a -> b, c`, if the line has an arrow. The inner `None` is an arrow without a name.
fn arrows(text: &str) -> Option<Option<Statement<'_>>> {
    let mut parts = Vec::new();
    let mut links = Vec::new();
    let mut start = 0;
    for at in outside_quotes(text).filter(|(_, sign)| !sign.is_alphanumeric()).map(|found| found.0)
    {
        let arrow = ARROWS.iter().find(|arrow| at >= start && text[at..].starts_with(arrow.0));
        if let Some(&(arrow, link)) = arrow {
            parts.push(&text[start..at]);
            links.push(link);
            start = at + arrow.len();
        }
    }
    if links.is_empty() {
        return None;
    }
    parts.push(&text[start..]);

    let mut statement = Statement::new(Vec::new(), Vec::new());
    let mut groups = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let first = statement.names.len();
        // Round brackets may as well hold one position as several names.
        let part = if part.contains('(') { part } else { unbracketed(part) };
        let names = split(part, |sign| sign == ',' || sign == ';');
        statement.names.extend(names.into_iter().map(bare).filter(|name| !name.is_empty()));
        let group = first..statement.names.len();
        // Several names between two arrows may as well be the ends of two statements.
        let is_last = index == links.len();
        if group.len() != 1 && !(is_last && links.len() == 1) {
            return Some(None);
        }
        groups.push(group);
    }
    for ([left, right], link) in groups.array_windows().zip(links) {
        for target in right.clone() {
            if link != Link::Backward {
                statement.edges.push([left.start, target]);
            }
            if link != Link::Forward {
                statement.edges.push([target, left.start]);
            }
        }
    }
    Some(Some(statement))
}

/// The predicate and the arguments of `move(a,b).`
fn fact(text: &str) -> Option<(&str, &str)> {
    let (predicate, rest) = text.strip_suffix(").")?.split_once('(')?;
    let is_name = predicate.chars().all(|sign| sign.is_alphanumeric() || sign == '_');
    (is_name && !rest.contains(['(', ')'])).then_some((predicate, rest))
}

/// The fields between a line's separators, or between its spaces if it has none.
pub(super) fn fields(text: &str) -> Vec<&str> {
    // NetworkX ends an edge with its attributes, even if it has none.
    let text = unbracketed(text.strip_suffix(" {}").unwrap_or(text));
    let fields = match SEPARATORS
        .into_iter()
        .find(|&sign| unquoted(text.trim(), sign).next().is_some())
    {
        Some(separator) => split(text, |sign| sign == separator),
        None => split(text, char::is_whitespace).into_iter().filter(|it| !it.is_empty()).collect(),
    };
    fields.into_iter().map(bare).collect()
}

/// Without the one pair of brackets, or the bars, that stand round all of it.
fn unbracketed(text: &str) -> &str {
    let text = text.trim_matches(' ');
    let inside = |[open, close]: [char; 2]| {
        let inside = text.strip_prefix(open)?.strip_suffix(close)?;
        (open == close || !inside.contains([open, close])).then_some(inside)
    };
    [['(', ')'], ['[', ']'], ['{', '}'], ['|', '|']].into_iter().find_map(inside).unwrap_or(text)
}

/// A name without the spaces and quotes round it.
fn bare(name: &str) -> &str {
    let name = name.trim();
    let inside = |quote: char| name.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(name).trim()
}

/// The parts of a text between the separators that stand outside quotes.
pub fn split(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, sign) in outside_quotes(text).filter(|&(_, sign)| is_separator(sign)) {
        parts.push(&text[start..at]);
        start = at + sign.len_utf8();
    }
    parts.push(&text[start..]);
    parts
}

fn unquoted(text: &str, wanted: char) -> impl Iterator<Item = usize> {
    outside_quotes(text).filter(move |&(_, sign)| sign == wanted).map(|(at, _)| at)
}

fn outside_quotes(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_quoted = false;
    text.char_indices().filter(move |&(_, sign)| {
        is_quoted ^= sign == '"';
        !is_quoted
    })
}
