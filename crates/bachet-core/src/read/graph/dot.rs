//! Graphviz's DOT. An edge goes the way that its arrow is drawn, and a plain line goes both ways.

use graphviz_rust::dot_structures::{
    Attribute, EdgeTy, Graph as Document, GraphAttributes, Id, Stmt, Vertex,
};

use super::dot_tokens::{simplified, tokens};
use super::{Graph, Owner};
use crate::read::line::{lines, statements};
use crate::{Error, excerpt, past_limit, refuse};

/// The parser takes some dozens of bytes for each one that it reads.
const MOST_BYTES: usize = 1 << 24;

/// Whether the text opens as DOT does, past any comments.
pub(super) fn is_dot(text: &str) -> bool {
    let opens = |line: &str| {
        let first = line.split(|sign: char| !sign.is_alphanumeric()).next().unwrap_or_default();
        ["strict", "graph", "digraph"].iter().any(|keyword| keyword.eq_ignore_ascii_case(first))
    };
    let first = statements(text).map(|line| line.text.trim()).find(|line| !line.starts_with("//"));
    // `graph = {…}` is some program's.
    let has_bare_brace = || tokens(text).find(|token| ["{", "="].contains(token)) == Some("{");
    first.is_some_and(|line| opens(line) || line.starts_with("/*")) && has_bare_brace()
}

pub(super) fn read(text: &str, graph: &mut Graph) -> Result<(), Error> {
    if text.len() > MOST_BYTES {
        past_limit!(
            "it is past the limit of {} MiB for DOT: give lines of FROM TO",
            MOST_BYTES >> 20
        );
    }
    let document =
        graphviz_rust::parse(&simplified(text)?).map_err(|report| fault(text, &report))?;
    let (statements, direction) = match document {
        Document::DiGraph { stmts, .. } => (stmts, "forward"),
        Document::Graph { stmts, .. } => (stmts, "none"),
    };
    body(&statements, Look { direction: direction.into(), ..Look::default() }, graph).map(drop)
}

/// The parser's report starts ` --> LINE:COLUMN`.
fn fault(text: &str, report: &str) -> Error {
    let number = report.split(|sign: char| !sign.is_ascii_digit()).find_map(|run| run.parse().ok());
    match lines(text).find(|line| Some(line.number) == number) {
        Some(line) => line.refusal("is not read as DOT: write an edge as `a -> b` or `a -> {b c}`"),
        None => Error::new("this DOT ends too soon: close each { and each quote"),
    }
}

/// The attributes that bear on what an edge means.
#[derive(Clone, Default)]
struct Look {
    player: String,
    label: String,
    direction: String,
    is_hidden: bool,
}

impl Look {
    fn with(mut self, attributes: &[Attribute]) -> Self {
        for Attribute(name, value) in attributes {
            match &*written(name) {
                "player" => self.player = written(value),
                "label" => self.label = written(value),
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
    let Some(owner) = Owner::of_field(&look.player) else {
        refuse!("there is no player `{}`: write L, R or both", excerpt(&look.player));
    };
    if look.player.is_empty() && matches!(&*look.label, "L" | "R") {
        let advice = "add player=L or player=R if it is for one player, and else player=both";
        graph.doubt = Some(Error::new(format!("an edge has the label {}: {advice}", look.label)));
    }
    if look.direction != "back" {
        graph.add_edge([from, to], owner)?;
    }
    if look.direction != "forward" {
        graph.add_edge([to, from], owner)?;
    }
    Ok(())
}
