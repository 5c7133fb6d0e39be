//! Graphs: lists of edges or of neighbours, tables, JSON, and Graphviz's DOT.
//!
//! Time is linear in the text.

mod counts;
mod dot;
mod dot_tokens;
mod json;
mod opening;
mod owner;
mod statement;

use std::borrow::Cow;

use indexmap::IndexSet;
use opening::Opening;
pub use owner::Owner;
pub use statement::split;
use statement::{Statement, Syntax, is_plain, statements};

use super::line::Line;
use crate::{Error, excerpt, past_limit, refuse};

/// The most edges that a text may stand for, where one statement can name many.
const MOST_EDGES: usize = 1 << 27;

/// Named nodes and the directed edges between them. An undirected edge is there in both directions.
#[derive(Debug, Default)]
pub struct Graph {
    /// In the order in which they first appear. No name has a space or a quote in it.
    pub names: IndexSet<Box<str>>,
    /// In order, and each once.
    pub edges: Vec<[u32; 2]>,
    /// The same for those of a game that only one player may take. They are not among the `edges`.
    pub owned: Vec<([u32; 2], Owner)>,
    /// The names that were written with spaces.
    spaced: IndexSet<Box<str>>,
    /// The first thing that may have been meant to give an edge to one player, and was not read so.
    doubt: Option<Error>,
}

/// A name as a graph keeps it, with `_` for each run of spaces.
pub fn name(written: &str) -> String {
    written.split_whitespace().collect::<Vec<_>>().join("_")
}

impl Graph {
    /// Reads a graph in any of its forms.
    pub fn read(text: &str) -> Result<Self, Error> {
        let graph = Self::read_any(text)?;
        if !graph.owned.is_empty() {
            refuse!(
                "an edge is marked for Left or Right, and only a game has players: remove the marks"
            );
        }
        Ok(graph)
    }

    /// The same, where an edge may be for one player alone.
    pub fn read_game(text: &str) -> Result<Self, Error> {
        let mut graph = Self::read_any(text)?;
        if let Some(doubt) = graph.doubt.take() {
            return Err(doubt);
        }
        graph.owned.sort_unstable();
        graph.owned.dedup();
        let pairs = graph.owned.array_windows().filter(|[one, other]| one.0 == other.0);
        graph.edges.extend(pairs.map(|[one, _]| one.0));
        graph.edges.sort_unstable();
        graph.edges.dedup();
        graph.owned.retain(|(edge, _)| graph.edges.binary_search(edge).is_err());
        Ok(graph)
    }

    fn read_any(text: &str) -> Result<Self, Error> {
        let mut graph = Self::default();
        if dot::is_dot(text) {
            dot::read(text, &mut graph)?;
        } else if let Some(value) = json::parse(text) {
            json::read(&value, text, &mut graph)?;
        } else {
            graph.read_lines(text)?;
        }
        if graph.names.is_empty() {
            refuse!("the graph has no nodes: give a line FROM TO for each edge");
        }
        graph.edges.sort_unstable();
        graph.edges.dedup();
        Ok(graph)
    }

    fn read_lines(&mut self, text: &str) -> Result<(), Error> {
        let syntax = Syntax::of(text);
        let opening = Opening::of(text, &syntax)?;
        let mut lone: Vec<(Line<'_>, &str)> = Vec::new();
        let mut odd: Vec<(Line<'_>, &str)> = Vec::new();
        for line in statements(text).skip(opening.lines) {
            let Statement { names, edges, owner, may_have_owner } =
                opening.statement(line, &syntax)?;
            if may_have_owner && self.doubt.is_none() {
                self.doubt = Some(line.refusal(
                    "may give its edge to one player: write that as `a b L` or in a column `player`. \
                     Otherwise put the name in quotes, or remove the column",
                ));
            }
            if let Some(name) = names.iter().find(|name| !opening.admits(name, line)) {
                return Err(line.refusal(format!(
                    "has `{}`, which may be no name: leave out weights, labels and \
                     placeholders, or put the name in quotes",
                    excerpt(name)
                )));
            }
            let nodes: Result<Vec<u32>, Error> = names.iter().map(|name| self.node(name)).collect();
            let nodes = nodes.map_err(|error| error.at(format!("line {}", line.number)))?;
            for [from, to] in edges {
                self.add_edge([nodes[from], nodes[to]], owner)?;
            }
            if let [name] = names[..] {
                lone.push((line, name));
            }
            let is_odd = |name: &&str| !is_plain(name) && !line.text.contains('"');
            odd.extend(names.into_iter().filter(is_odd).map(|name| (line, name)));
        }
        for number in opening.nodes {
            self.node(&number.to_string())?;
        }
        self.refuse_hidden_edges(&lone, &odd)
    }

    /// Refuses a name that is more likely an edge, as `a-b` alone on its line is, or a node with
    /// something after it, as `b 3`, `2.0` and `b[Label]` are.
    fn refuse_hidden_edges(
        &self,
        lone: &[(Line<'_>, &str)],
        odd: &[(Line<'_>, &str)],
    ) -> Result<(), Error> {
        let mut is_linked = vec![false; self.names.len()];
        let edges = self.edges.iter().chain(self.owned.iter().map(|owned| &owned.0));
        edges.flatten().for_each(|&node| is_linked[node as usize] = true);
        for &(line, name) in lone {
            let mut parts = name.split(['-', '–', '>', '<', '=', ':', '/', '(', ')']);
            let is_alone = self.names.get_index_of(name).is_some_and(|node| !is_linked[node]);
            let is_joined = parts.clone().filter(|part| !part.is_empty()).count() > 1;
            let is_quoted = line.text.starts_with('"');
            if is_alone
                && is_joined
                && !is_quoted
                && (self.edges.is_empty() || parts.any(|part| self.names.contains(part)))
            {
                return Err(line.refusal(
                    "may be one node or an edge: write an edge as `a -> b` or `a <-> b`, and put \
                     such a name in quotes",
                ));
            }
        }
        for &(line, name) in odd {
            let bare = name.strip_suffix(".0").unwrap_or(name).trim_end_matches('.');
            let bare = bare.split(['[', '(', '{']).next().unwrap_or(bare);
            let is_node = |part: &&str| *part != name && self.names.contains(*part);
            if let Some(part) = bare.split_whitespace().find(is_node) {
                return Err(line.refusal(format!(
                    "has `{}` as one name, though `{}` is a node: write a node alike everywhere, \
                     with no weight or label, or put the name in quotes",
                    excerpt(name),
                    excerpt(part)
                )));
            }
        }
        Ok(())
    }

    fn node(&mut self, written: &str) -> Result<u32, Error> {
        let has_space = written.contains(char::is_whitespace);
        let joined = has_space.then(|| name(written));
        let name = joined.as_deref().unwrap_or(written);
        if let Some(node) = self.names.get_index_of(name) {
            if has_space != self.spaced.contains(name) {
                refuse!("`{}` is written both with spaces and with _: choose one", excerpt(name));
            }
            return Ok(node as u32);
        }
        if name.trim_matches([',', ';']).is_empty() || name.contains('"') {
            refuse!("`{}` is no name: it must have a letter, and no quote", excerpt(written));
        }
        if name.contains(|sign: char| sign.is_control() || sign == char::REPLACEMENT_CHARACTER) {
            refuse!("`{}` has a damaged letter: save the file as UTF-8 text", excerpt(written));
        }
        if has_space {
            self.spaced.insert(name.into());
        }
        Ok(self.names.insert_full(name.into()).0 as u32)
    }

    fn add_edge(&mut self, edge: [u32; 2], owner: Option<Owner>) -> Result<(), Error> {
        if self.edges.len() + self.owned.len() == MOST_EDGES {
            past_limit!("the graph is past the limit of {MOST_EDGES} edges");
        }
        match owner {
            Some(owner) => self.owned.push((edge, owner)),
            None => self.edges.push(edge),
        }
        Ok(())
    }
}

/// Lines of `FROM TO`, with `L` or `R` for an owner, and then the nodes without edges, from which the same graph is read again.
pub fn write(
    names: &IndexSet<Box<str>>,
    edges: impl Iterator<Item = ([u32; 2], Option<Owner>)>,
) -> String {
    let written = |node: usize| quoted(&names[node]);
    let mut text = String::new();
    let mut is_linked = vec![false; names.len()];
    for (edge, owner) in edges {
        let [from, to] = edge.map(|node| node as usize);
        text.extend([&*written(from), " ", &written(to), owner.map_or("", Owner::mark), "\n"]);
        is_linked[from] = true;
        is_linked[to] = true;
    }
    for node in (0..names.len()).filter(|&node| !is_linked[node]) {
        text.extend([&*written(node), "\n"]);
    }
    // A first edge may look like a header or like the counts. After a header, it can't.
    let is_misread = Opening::of(&text, &Syntax::of(&text)).map_or(true, |found| found.lines > 0);
    if is_misread { format!("{}\n{text}", opening::PLAIN_HEADER) } else { text }
}

/// The graph of an answer line, in a form in which no line can pass for a header, a count or a list
/// of neighbours. `None` if the text has quotes or separators, and so is read rightly as it is.
pub fn literally(edges: &str) -> Option<String> {
    let has_separators = edges.contains(['"', ',', ';', '|', '→', '\t']) || edges.contains("->");
    if has_separators || edges.lines().any(|line| line.split(' ').count() > 2) {
        return None;
    }
    let line = |line: &str| line.split(' ').map(quoted).collect::<Vec<_>>().join(" ") + "\n";
    Some(format!("{}\n{}", opening::PLAIN_HEADER, edges.lines().map(line).collect::<String>()))
}

fn quoted(name: &str) -> Cow<'_, str> {
    if is_plain(name) { name.into() } else { format!("\"{name}\"").into() }
}
