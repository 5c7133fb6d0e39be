//! Graphviz's DOT. An edge goes the way that its arrow is drawn, and a plain line goes both ways.

use graphviz_rust::dot_structures::{
    Attribute, EdgeTy, Graph as Document, GraphAttributes, Id, Stmt, Vertex,
};

use super::Graph;
use crate::read::line::{lines, statements};
use crate::{Error, excerpt, refuse};

/// The parser takes some dozens of bytes for each one that it reads.
const MOST_BYTES: usize = 1 << 24;
/// The parser's time to find a fault doubles with each level.
const MOST_NESTING: usize = 12;
const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// Whether the text opens as DOT does, past any comments.
pub(super) fn is_dot(text: &str) -> bool {
    let opens = |line: &str| {
        let first = line.split(|sign: char| !sign.is_alphanumeric()).next().unwrap_or_default();
        KEYWORDS[..3].iter().any(|keyword| keyword.eq_ignore_ascii_case(first))
    };
    let first = statements(text).map(|line| line.text).find(|line| !line.starts_with("//"));
    let has_bare_brace = || tokens(text).any(|token| token == "{");
    first.is_some_and(|line| opens(line) || line.starts_with("/*")) && has_bare_brace()
}

pub(super) fn read(text: &str, graph: &mut Graph) -> Result<(), Error> {
    if text.len() > MOST_BYTES {
        refuse!("it is past the limit of {} MiB for DOT: give lines of FROM TO", MOST_BYTES >> 20);
    }
    let document =
        graphviz_rust::parse(&simplified(text)?).map_err(|report| fault(text, &report))?;
    let (statements, direction) = match document {
        Document::DiGraph { stmts, .. } => (stmts, "forward"),
        Document::Graph { stmts, .. } => (stmts, "none"),
    };
    body(&statements, Look { direction: direction.into(), is_hidden: false }, graph).map(drop)
}

/// The parser's report starts ` --> LINE:COLUMN`.
fn fault(text: &str, report: &str) -> Error {
    let number = report.split(|sign: char| !sign.is_ascii_digit()).find_map(|run| run.parse().ok());
    match lines(text).find(|line| Some(line.number) == number) {
        Some(line) => line.refusal("is not read as DOT: write an edge as `a -> b` or `a -> {b c}`"),
        None => Error::new("this DOT ends too soon: close each { and each quote"),
    }
}

/// The same document, line for line, in the part of the language that the parser knows: it lacks
/// bare braces, capital keywords, nested HTML, and bare names such as `007` or `été`.
fn simplified(text: &str) -> Result<String, Error> {
    let text: Vec<&str> =
        lines(text).map(|line| if line.text.starts_with("```") { "" } else { line.text }).collect();
    let text = text.join("\n");
    let mut simple = String::new();
    let mut depth = 0usize;
    // How many tokens ago `subgraph` stood.
    let mut since_subgraph = usize::MAX;
    for token in tokens(&text) {
        let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(token));
        match token {
            _ if token.trim().is_empty() || token.starts_with(['/', '#']) => {
                simple += token;
                continue;
            }
            "{" if depth == MOST_NESTING => {
                refuse!("the braces are past the limit of {MOST_NESTING} deep")
            }
            "{" if depth > 0 && since_subgraph > 1 => simple += "subgraph {",
            _ if token.starts_with('<') => {
                simple.extend(["\"\""].into_iter().chain(token.matches('\n')))
            }
            _ if keyword.is_none() && token.starts_with(is_in_name) => {
                simple.extend(["\"", token, "\""])
            }
            _ if token.len() > 1 && token.starts_with('-') && token.ends_with(is_in_name) => {
                simple.extend(["\"", token, "\""])
            }
            _ => simple += keyword.unwrap_or(token),
        }
        depth = (depth + usize::from(token == "{")).saturating_sub(usize::from(token == "}"));
        since_subgraph = match token {
            _ if keyword == Some("subgraph") => 0,
            "{" => usize::MAX,
            _ => since_subgraph.saturating_add(1),
        };
    }
    Ok(simple)
}

fn is_in_name(sign: char) -> bool {
    sign.is_ascii_alphanumeric() || "_.".contains(sign) || !sign.is_ascii() && !sign.is_whitespace()
}

/// Names, quoted texts, HTML, comments, arrows and single signs, which together are the whole text.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let rest = &text[first.len_utf8()..];
        let (mut is_escaped, mut depth) = (false, 1);
        let more = match first {
            '"' => rest
                .find(|sign| {
                    let ends = sign == '"' && !is_escaped;
                    is_escaped = sign == '\\' && !is_escaped;
                    ends
                })
                .map(|at| at + 1),
            '<' => rest
                .find(|sign| {
                    depth += i32::from(sign == '<') - i32::from(sign == '>');
                    depth == 0
                })
                .map(|at| at + 1),
            '/' if rest.starts_with('*') => rest[1..].find("*/").map(|at| at + 3),
            '/' | '#' => rest.find('\n'),
            '-' if rest.starts_with(['-', '>']) => Some(1),
            _ if first == '-' || is_in_name(first) => rest.find(|sign| !is_in_name(sign)),
            _ => Some(0),
        };
        let token;
        (token, text) = text.split_at(first.len_utf8() + more.unwrap_or(rest.len()));
        Some(token)
    })
}

/// The attributes that bear on what an edge means.
#[derive(Clone)]
struct Look {
    direction: String,
    is_hidden: bool,
}

impl Look {
    fn with(mut self, attributes: &[Attribute]) -> Self {
        for Attribute(name, value) in attributes {
            match &*written(name) {
                "dir" => self.direction = written(value),
                "style" => self.is_hidden = written(value).contains("invis"),
                _ => {}
            }
        }
        self
    }
}

fn written(id: &Id) -> String {
    let (Id::Escaped(text) | Id::Plain(text) | Id::Html(text) | Id::Anonymous(text)) = id;
    let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(text).replace("\\\n", "")
}

/// Adds the statements to the graph, and returns the nodes that they name.
fn body(statements: &[Stmt], mut look: Look, graph: &mut Graph) -> Result<Vec<u32>, Error> {
    let mut named = Vec::new();
    for statement in statements {
        match statement {
            Stmt::Node(node) => named.push(graph.node(&written(&node.id.0))?),
            Stmt::Subgraph(inner) => named.extend(body(&inner.stmts, look.clone(), graph)?),
            Stmt::GAttribute(GraphAttributes::Edge(attributes)) => look = look.with(attributes),
            Stmt::GAttribute(_) | Stmt::Attribute(_) => {}
            Stmt::Edge(edge) => {
                let vertices = match &edge.ty {
                    EdgeTy::Pair(from, to) => vec![from, to],
                    EdgeTy::Chain(chain) => chain.iter().collect(),
                };
                let nodes = |vertex: &Vertex| match vertex {
                    Vertex::N(node) => Ok(vec![graph.node(&written(&node.0))?]),
                    Vertex::S(inner) => body(&inner.stmts, look.clone(), graph),
                };
                let groups = vertices.into_iter().map(nodes).collect::<Result<Vec<_>, Error>>()?;
                let look = look.clone().with(&edge.attributes);
                for [sources, targets] in groups.array_windows() {
                    for &from in sources {
                        targets.iter().try_for_each(|&to| add(from, to, &look, graph))?;
                    }
                }
                named.extend(groups.concat());
            }
        }
    }
    Ok(named)
}

fn add(from: u32, to: u32, look: &Look, graph: &mut Graph) -> Result<(), Error> {
    if look.is_hidden {
        let [from, to] = [from, to].map(|node| excerpt(&graph.names[node as usize]));
        refuse!(
            "the edge from `{from}` to `{to}` is invisible: remove it, or its style if it counts"
        );
    }
    if look.direction != "back" {
        graph.add_edge(from, to)?;
    }
    if look.direction != "forward" {
        graph.add_edge(to, from)?;
    }
    Ok(())
}
