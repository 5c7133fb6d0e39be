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

/// Reads `NODES EDGES` on one line or two, or `NODES` alone, if the lines below bear them out. A
/// count of one case may stand above them.
pub(super) fn read<'t>(
    lines: impl Iterator<Item = Line<'t>> + Clone,
    syntax: &Syntax<'_>,
) -> Result<Option<Counts>, Error> {
    let Some(first) = lines.clone().next() else { return Ok(None) };
    let top: Vec<Vec<usize>> = lines.clone().take(2).map_while(numbers).collect();
    let top: Vec<&[usize]> = top.iter().map(Vec::as_slice).collect();
    let borne_out = |taken: usize, nodes: usize, edges: Option<usize>| {
        let census = Census::of(lines.clone().skip(taken), syntax, [nodes, edges.unwrap_or(0)]);
        let is_edge_too = top[taken - 1].len() == 2;
        let line = lines.clone().nth(taken - 1).unwrap_or(first);
        match census.judge(nodes, edges, is_edge_too) {
            Verdict::Counts(nodes) => Ok(Some(Counts { lines: taken, nodes })),
            Verdict::Data => Ok(None),
            Verdict::Doubtful => Err(doubt(line)),
        }
    };
    match top[..] {
        [&[nodes], &[edges]] => borne_out(2, nodes, Some(edges)),
        [&[1], &[nodes, edges]] => borne_out(2, nodes, Some(edges)),
        [&[cases], &[nodes, edges]] if opens_a_case(lines.clone().skip(2), cases, nodes, edges) => {
            Err(first.refusal("may count several graphs: give one graph alone"))
        }
        // An edge and then its reverse open many lists.
        [&[nodes, edges], &[from, to]] if [to, from] == [nodes, edges] => {
            borne_out(1, nodes, Some(edges))?.map_or(Ok(None), |_| Err(doubt(first)))
        }
        [&[nodes, edges], ..] => borne_out(1, nodes, Some(edges)),
        [&[nodes], ..] => borne_out(1, nodes, None),
        _ => Ok(None),
    }
}

fn doubt(line: Line<'_>) -> Error {
    line.refusal(
        "may be an edge, or the counts of nodes and edges: remove it, or put the header `from to` \
         above it",
    )
}

/// The numbers on a line that has nothing else.
pub(super) fn numbers(line: Line<'_>) -> Option<Vec<usize>> {
    let fields = fields(line.text).into_iter().filter(|field| !field.is_empty());
    fields.map(|field| field.parse().ok()).collect()
}

/// Whether so many edges among so many nodes come first, and a node lies past the count of `cases`.
fn opens_a_case<'t>(
    lines: impl Iterator<Item = Line<'t>>,
    cases: usize,
    nodes: usize,
    edges: usize,
) -> bool {
    let rows: Vec<Vec<usize>> = lines.map_while(numbers).collect();
    let is_within = |row: &Vec<usize>| row.iter().all(|&node| node <= nodes);
    let is_no_count_of_nodes = nodes > cases || rows.iter().flatten().any(|&node| node > cases);
    is_no_count_of_nodes
        && rows.len() > edges
        && rows[..edges].iter().all(is_within)
        && cases != rows.len() + 1
}

enum Verdict {
    /// With the nodes that they say there are.
    Counts(Range<usize>),
    Data,
    Doubtful,
}

/// What the lines below the supposed counts hold.
struct Census {
    edges: usize,
    names: usize,
    /// The lowest and the highest, if every name is a number.
    numbers: Option<(usize, usize)>,
    /// Whether the supposed counts open a run of edges that start ever lower, and all lead down.
    counts_down: bool,
}

impl Census {
    fn of<'t>(
        lines: impl Iterator<Item = Line<'t>>,
        syntax: &Syntax<'_>,
        counts: [usize; 2],
    ) -> Self {
        let mut edges = 0;
        let mut names = HashSet::new();
        let mut ends = Some((usize::MAX, 0));
        let mut counts_down = counts[1] < counts[0];
        let mut source = counts[0];
        // A line that is no statement is refused when its turn comes.
        for statement in lines.filter_map(|line| syntax.statement(line).ok()) {
            edges += usize::from(!statement.edges.is_empty());
            let numbers: Option<Vec<usize>> =
                statement.names.iter().map(|name| name.parse().ok()).collect();
            ends = ends.zip(numbers.as_ref()).map(|(ends, numbers)| {
                numbers
                    .iter()
                    .fold(ends, |(low, high), &number| (low.min(number), high.max(number)))
            });
            if let Some(&[from, to]) = numbers.as_deref() {
                counts_down &= to < from && from <= source && [from, to] != counts;
                source = from;
            }
            // A node past the count settles it, as it does at once for most lists of numbers.
            if ends.is_some_and(|(_, highest)| highest > counts[0]) {
                break;
            }
            names.extend(statement.names);
        }
        Self { edges, names: names.len(), numbers: ends, counts_down }
    }

    fn judge(&self, nodes: usize, edges: Option<usize>, is_edge_too: bool) -> Verdict {
        let (lowest, highest) = match self.numbers {
            _ if self.edges == 0 => return Verdict::Data,
            None if self.names == nodes && edges.is_none_or(|edges| edges == self.edges) => {
                return Verdict::Counts(0..0);
            }
            Some((lowest, highest)) if highest <= nodes => (lowest, highest),
            _ => return Verdict::Data,
        };
        let range = if lowest == 0 { 0..nodes } else { 1..nodes.saturating_add(1) };
        let fits = range.contains(&highest) && edges.is_none_or(|edges| edges == self.edges);
        let is_too_sparse = range.len() > self.names + MOST_NODES_WITHOUT_EDGES;
        let Some(edges) = edges.filter(|_| is_edge_too) else {
            let is_near = edges.is_some() || range.len() <= 2 * self.names;
            return if fits && is_near && !is_too_sparse {
                Verdict::Counts(range)
            } else {
                Verdict::Data
            };
        };
        // The moves of a countdown, `3 2`, `2 1` and `1 0`, may fit their first line by chance.
        if self.counts_down {
            return if fits && lowest > 0 { Verdict::Doubtful } else { Verdict::Data };
        }
        let names_a_node_past_all = edges > nodes && self.edges > 1;
        let is_off_by_one =
            edges.abs_diff(self.edges) <= 1 && highest + 1 >= nodes && self.edges > 1;
        match fits {
            true if !is_too_sparse => Verdict::Counts(range),
            _ if fits || names_a_node_past_all || is_off_by_one => Verdict::Doubtful,
            _ => Verdict::Data,
        }
    }
}
