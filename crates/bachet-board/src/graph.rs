//! A user's own graph as a board: one row, with a cell for each vertex.
//!
//! Invariant: the order of the cells depends on the graph alone, and not on how its file is arranged.

use std::cmp::Ordering;
use std::sync::Arc;

use bachet_core::read::graph::{self, Graph};
use bachet_core::{Error, sort};

use crate::Board;

#[derive(Debug)]
pub(crate) struct Vertices {
    /// Its names are in their natural order, and a vertex's place there is its *rank*. Each edge is
    /// there once.
    graph: Graph,
    /// By index.
    ranks: Vec<usize>,
    /// By rank.
    indices: Vec<usize>,
    /// By index, and in order.
    neighbours: Vec<Vec<usize>>,
}

impl PartialEq for Vertices {
    fn eq(&self, other: &Self) -> bool {
        (&self.graph.names, &self.graph.edges) == (&other.graph.names, &other.graph.edges)
    }
}

impl Eq for Vertices {}

impl Board {
    /// Reads an undirected graph, in any form that a game's graph may have: a vertex is a cell, and
    /// [`Piece::along_edges`](crate::Piece::along_edges) moves on it. [`name`](Self::name) and
    /// [`cell_named`](Self::cell_named) go between the two.
    ///
    /// An edge has no direction, however it is written, and one from a vertex to itself is no move.
    pub fn from_graph(text: &str) -> Result<Self, Error> {
        let vertices = Vertices::new(Graph::read(text)?);
        let mut board = Self::new(vertices.ranks.len(), 1)?;
        board.vertices = Some(Arc::new(vertices));
        Ok(board)
    }

    /// Whether it is a graph.
    #[inline]
    pub fn is_graph(&self) -> bool {
        self.vertices.is_some()
    }

    /// On a graph, the indices that an edge joins to this one, in order.
    #[doc(hidden)]
    #[inline]
    pub fn edges(&self, from: usize) -> &[usize] {
        self.vertices.as_ref().map_or(&[], |vertices| &vertices.neighbours[from])
    }

    /// A graph as lines of edges, from which the same board is read again.
    #[doc(hidden)]
    pub fn edge_list(&self) -> Option<String> {
        let Graph { names, edges, .. } = &self.vertices.as_ref()?.graph;
        Some(graph::write(names, edges.iter().map(|&edge| (edge, None))))
    }
}

impl Vertices {
    fn new(mut graph: Graph) -> Self {
        let written = graph.names.clone();
        graph.names.sort_unstable_by(|one, other| naturally(one, other));
        let rank = |name| graph.names.get_index_of(name).expect("it is one of them") as u32;
        let ranks: Vec<u32> = written.iter().map(rank).collect();
        for edge in &mut graph.edges {
            *edge = edge.map(|vertex| ranks[vertex as usize]);
            edge.sort_unstable();
        }
        graph.edges.retain(|[one, other]| one != other);
        graph.edges.sort_unstable();
        graph.edges.dedup();

        let mut by_rank = vec![Vec::new(); graph.names.len()];
        for [one, other] in graph.edges.iter().map(|edge| edge.map(|rank| rank as usize)) {
            by_rank[one].push(other);
            by_rank[other].push(one);
        }
        let orders = [(0..by_rank.len()).collect(), breadth_first(&by_rank)];
        let ranks = orders.into_iter().min_by_key(|order| profile(order, &by_rank));
        let ranks = ranks.expect("there are two");
        let indices = places(&ranks);
        let neighbours = |&rank: &usize| {
            let mut near: Vec<usize> = by_rank[rank].iter().map(|&other| indices[other]).collect();
            near.sort_unstable();
            near
        };
        Self { neighbours: ranks.iter().map(neighbours).collect(), graph, ranks, indices }
    }

    pub fn rank(&self, index: usize) -> usize {
        self.ranks[index]
    }

    pub fn name(&self, index: usize) -> Option<&str> {
        Some(&self.graph.names[*self.ranks.get(index)?])
    }

    pub fn index(&self, written: &str) -> Option<usize> {
        Some(self.indices[self.graph.names.get_index_of(&*graph::name(written))?])
    }
}

/// `v2` comes before `v10`.
fn naturally(one: &str, other: &str) -> Ordering {
    let stem = |name: &str| name.trim_end_matches(|letter: char| letter.is_ascii_digit()).len();
    let by_stem = one[..stem(one)].cmp(&other[..stem(other)]);
    by_stem.then(one.len().cmp(&other.len())).then(one.cmp(other))
}

fn places(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &vertex)| places[vertex] = place);
    places
}

/// The sum of the frontiers of a sweep in this order.
fn profile(order: &[usize], neighbours: &[Vec<usize>]) -> usize {
    let places = places(order);
    let wait = |(vertex, near): (usize, &Vec<usize>)| {
        near.iter().map(|&other| places[vertex].saturating_sub(places[other])).max().unwrap_or(0)
    };
    neighbours.iter().enumerate().map(wait).sum()
}

/// The order of Cuthill and McKee, which keeps a sweep's frontier narrow.
fn breadth_first(neighbours: &[Vec<usize>]) -> Vec<usize> {
    let mut starts: Vec<usize> = (0..neighbours.len()).collect();
    sort::by_key(&mut starts, |&vertex| neighbours[vertex].len());
    let mut is_seen = vec![false; neighbours.len()];
    let mut is_new = |vertex: usize| !std::mem::replace(&mut is_seen[vertex], true);
    let mut order = Vec::new();
    for start in starts {
        let mut next = order.len();
        order.extend(is_new(start).then_some(start));
        while let Some(&vertex) = order.get(next) {
            let fresh = order.len();
            order.extend(neighbours[vertex].iter().filter(|&&other| is_new(other)));
            sort::by_key(&mut order[fresh..], |&other| neighbours[other].len());
            next += 1;
        }
    }
    order
}
