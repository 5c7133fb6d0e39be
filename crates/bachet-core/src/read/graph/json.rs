//! Graphs in JSON: a list of pairs, or an object that lists each node's neighbours.

use serde_json::Value;

use super::dot_tokens::tokens;
use super::{Graph, Owner};
use crate::{Error, excerpt, refuse};

/// The text as JSON, if it is an object or a list of lists. A lone `[1, 2]` is one edge of a list.
pub(super) fn parse(text: &str) -> Option<Value> {
    let value: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    (value.is_object() || value[0].is_array()).then_some(value)
}

pub(super) fn read(value: &Value, text: &str, graph: &mut Graph) -> Result<(), Error> {
    if let Some(nodes) = value.as_object() {
        let has = |name: &str| nodes.contains_key(name);
        if nodes.len() == 2 && (has("from") && has("to") || has("source") && has("target")) {
            refuse!("these may be two nodes or two columns: write a list of pairs");
        }
        // The parser keeps only the last of two equal keys.
        let is_flat = nodes
            .values()
            .all(|list| list.as_array().is_some_and(|list| !list.iter().any(Value::is_object)));
        if is_flat && tokens(text).filter(|&token| token == ":").count() != nodes.len() {
            refuse!("a node is listed twice: give each one list of neighbours");
        }
        if nodes.len() == 1 && value["edges"][0].is_array() {
            return read(&value["edges"], text, graph);
        }
    }
    for (name, neighbours) in value.as_object().into_iter().flatten() {
        let Some(neighbours) = neighbours.as_array() else {
            refuse!(
                "`{}` has no list of neighbours: write as in {{\"a\": [\"b\"]}}",
                excerpt(name)
            );
        };
        let from = graph.node(name)?;
        for neighbour in neighbours {
            let to = node(neighbour, graph)?;
            graph.add_edge([from, to], None)?;
        }
    }
    for edge in value.as_array().into_iter().flatten() {
        match edge.as_array().map(Vec::as_slice) {
            Some([alone]) => drop(node(alone, graph)?),
            Some([from, to]) => {
                let ends = [node(from, graph)?, node(to, graph)?];
                graph.add_edge(ends, None)?;
            }
            Some([from, to, Value::String(mark)]) if Owner::of_field(mark).is_some() => {
                let ends = [node(from, graph)?, node(to, graph)?];
                graph.add_edge(ends, Owner::read(mark))?;
            }
            _ => {
                refuse!("`{}` is no edge: write a pair, with no weight", excerpt(&edge.to_string()))
            }
        }
    }
    Ok(())
}

fn node(name: &Value, graph: &mut Graph) -> Result<u32, Error> {
    match name {
        Value::String(name) => graph.node(name),
        number if number.is_u64() || number.is_i64() => graph.node(&number.to_string()),
        other => refuse!("`{}` is no name of a node: write a text", excerpt(&other.to_string())),
    }
}
