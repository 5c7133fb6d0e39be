//! The counts of nodes and edges with which contests and textbooks open a graph.

use std::collections::HashSet;
use std::ops::Range;

use super::statement::{Syntax, fields};
use crate::Error;
use crate::read::line::Line;

/// A short text must not stand for a graph that fills the memory.
const MOST_NODES_WITHOUT_EDGES: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Counts {
    /// How many lines they take.
    pub lines: usize,
    /// The nodes that they say there are.
    pub nodes: Range<usize>,
}

/// Reads `NODES EDGES` on one line or two, or `NODES` alone, if the lines below bear them out.
pub(super) fn read<'t>(
    lines: impl Iterator<Item = Line<'t>> + Clone,
    syntax: &Syntax<'_>,
) -> Result<Option<Counts>, Error> {
    let numbers = |line: Line<'_>| -> Option<Vec<usize>> {
        let fields = fields(line.text).into_iter().filter(|field| !field.is_empty());
        fields.map(|field| field.parse().ok()).collect()
    };
    let top: Vec<Vec<usize>> = lines.clone().take(2).map_while(numbers).collect();
    let (taken, nodes, edges) = match top.iter().map(Vec::as_slice).collect::<Vec<_>>()[..] {
        [&[nodes], &[edges]] => (2, nodes, Some(edges)),
        [&[nodes, edges], ..] => (1, nodes, Some(edges)),
        [&[nodes], ..] => (1, nodes, None),
        _ => return Ok(None),
    };
    let Some(first) = lines.clone().next() else { return Ok(None) };
    // Most lists of numbers open with an edge, which a count of the lines shows soonest.
    if edges.is_some_and(|edges| edges <= nodes && edges + taken != lines.clone().count()) {
        return Ok(None);
    }
    let below = Census::of(lines.skip(taken), syntax, nodes);
    let is_edge_too = taken == 1 && edges.is_some();
    let range = match below.numbers {
        _ if below.lines == 0 => return Ok(None),
        Some((0, highest)) if highest < nodes => 0..nodes,
        Some((1.., highest)) if highest <= nodes => 1..nodes.saturating_add(1),
        None if below.names == nodes => 0..0,
        _ => return Ok(None),
    };
    let doubt = || {
        first.refusal(
            "may be an edge, or the counts of nodes and edges: remove it, or put the header \
             `from to` above it",
        )
    };
    match edges {
        Some(edges) if edges == below.lines => {}
        // Nothing else could name so high a node.
        Some(edges) if is_edge_too && edges > nodes && below.lines > 1 => return Err(doubt()),
        Some(_) => return Ok(None),
        None if range.len() > 2 * below.names => return Ok(None),
        None => {}
    }
    // The moves of a countdown, `3 2`, `2 1` and `1 0`, fit their first line by chance.
    if is_edge_too && below.counts_down && below.numbers.is_some_and(|(_, highest)| highest < nodes)
    {
        return if range.start == 0 { Ok(None) } else { Err(doubt()) };
    }
    if range.len() > below.names + MOST_NODES_WITHOUT_EDGES {
        return Err(doubt());
    }
    Ok(Some(Counts { lines: taken, nodes: range }))
}

/// What the lines below a pair of numbers hold.
struct Census {
    lines: usize,
    names: usize,
    /// The lowest and the highest, if every name is a number.
    numbers: Option<(usize, usize)>,
    /// Whether the edges start at ever lower nodes, and each leads to a lower one.
    counts_down: bool,
}

impl Census {
    fn of<'t>(lines: impl Iterator<Item = Line<'t>>, syntax: &Syntax<'_>, top: usize) -> Self {
        let mut census =
            Self { lines: 0, names: 0, numbers: Some((usize::MAX, 0)), counts_down: true };
        let mut names = HashSet::new();
        let mut source = top;
        // A line that is no statement is refused when its turn comes.
        for statement in lines.filter_map(|line| syntax.statement(line).ok()) {
            census.lines += 1;
            let numbers: Option<Vec<usize>> =
                statement.names.iter().map(|name| name.parse().ok()).collect();
            census.numbers = census.numbers.zip(numbers.as_ref()).map(|(ends, numbers)| {
                numbers
                    .iter()
                    .fold(ends, |(low, high), &number| (low.min(number), high.max(number)))
            });
            if let Some(&[from, to]) = numbers.as_deref() {
                census.counts_down &= to < from && from <= source;
                source = from;
            }
            names.extend(statement.names);
        }
        Self { names: names.len(), ..census }
    }
}
