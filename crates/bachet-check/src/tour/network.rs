//! A puzzle's tours as the cycles of a network. A path is a cycle through one more vertex, the
//! *apex*.

use super::graph::Graph;
use super::puzzle::Puzzle;
use crate::board::{Board, Cell};
use crate::budget::{Budget, Spent};
use crate::cycles::{Bundle, Edge, Network};
use crate::lists::sorted_set;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Circuit,
    /// With the ends that are given.
    Path([Option<Cell>; 2]),
}

/// Some cells, at least three, and what is to pass through them all.
pub struct Tours<'a> {
    pub board: &'a Board,
    pub graph: &'a Graph,
    /// In order. A cell's vertex is its place here.
    pub cells: Vec<Cell>,
    pub shape: Shape,
}

impl<'a> Tours<'a> {
    /// There are none for a puzzle that asks more than ends, or whose ends are at odds.
    pub fn of(puzzle: &'a Puzzle, graph: &'a Graph) -> Option<Self> {
        let ends = [0, puzzle.cells - 1].map(|place| puzzle.pinned(place));
        let has_only_ends = puzzle.pins.len() == ends.iter().flatten().count();
        let shape = match ends {
            _ if puzzle.closed && puzzle.pins.len() <= 1 => Shape::Circuit,
            _ if !has_only_ends => return None,
            [Some(from), Some(to)] if from == to => return None,
            [Some(from), Some(to)] if puzzle.closed && !graph.near(from).contains(&to) => {
                return None;
            }
            _ => Shape::Path(ends),
        };
        let is_special = puzzle.symmetric || puzzle.half_board || puzzle.magic;
        let cells = puzzle.board.open_cells().collect();
        (!is_special && puzzle.cells > 2).then_some(Self {
            board: &puzzle.board,
            graph,
            cells,
            shape,
        })
    }

    pub fn vertex(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    pub fn moves(&self) -> Vec<Edge> {
        let later = |(from, &cell): (usize, &Cell)| {
            let near = self.graph.near(cell).iter().filter_map(|&to| self.vertex(to));
            near.filter(move |&to| to > from).map(move |to| [from, to])
        };
        self.cells.iter().enumerate().flat_map(later).collect()
    }

    pub fn network(&self, budget: &mut Budget) -> Result<Network, Spent> {
        self.kept_by(&[], &|_| true, budget)
    }

    /// The tours of allowed moves that a group of maps of the vertices keeps, in the narrowest order.
    pub fn kept_by(
        &self,
        maps: &[Vec<usize>],
        is_allowed: &dyn Fn(Edge) -> bool,
        budget: &mut Budget,
    ) -> Result<Network, Spent> {
        const BYTES_AN_EDGE: usize = 300;
        let edges =
            self.cells.iter().map(|&cell| 1 + self.graph.near(cell).len() / 2).sum::<usize>();
        budget.afford(BYTES_AN_EDGE * edges)?;
        budget.spend(2_000 * edges)?;
        let apex = self.cells.len();
        let mut free = self.moves();
        free.retain(|&edge| is_allowed(edge));
        let mut forced = Vec::new();
        if let Shape::Path(ends) = self.shape {
            let given: Vec<usize> = ends.iter().filter_map(|&end| self.vertex(end?)).collect();
            let others = (0..apex).filter(|end| given.len() < 2 && !given.contains(end));
            free.extend(others.map(|end| [end, apex]));
            forced.extend(given.into_iter().map(|end| [end, apex]));
        }
        let [forced, free] = [forced, free].map(|edges| bundles(edges, maps));
        let orders = [[0, 1, 2], [1, 0, 2], [2, 0, 1], [0, 2, 1], [1, 2, 0], [2, 1, 0]];
        let orders = &orders[..if self.board.size[2] > 1 { 6 } else { 2 }];
        let networks = orders.iter().map(|axes| {
            let mut order = Vec::from_iter(0..apex);
            order
                .sort_by_key(|&vertex| axes.map(|axis| self.board.point(self.cells[vertex])[axis]));
            let mut places = vec![apex; apex + usize::from(self.shape != Shape::Circuit)];
            order.into_iter().enumerate().for_each(|(place, vertex)| places[vertex] = place);
            Network::new(&places, forced.clone(), free.clone())
        });
        Ok(networks.min_by_key(Network::width).expect("there are orders"))
    }
}

/// Each edge with its images. The apex is its own.
fn bundles(edges: Vec<Edge>, maps: &[Vec<usize>]) -> Vec<Bundle> {
    let bundle = |first: Edge| {
        let image = |images: &Vec<usize>| {
            let [one, other] = first.map(|vertex| images.get(vertex).copied().unwrap_or(vertex));
            [one.min(other), one.max(other)]
        };
        let bundle = sorted_set(maps.iter().map(image).chain([first]));
        (bundle[0] == first).then_some(bundle)
    };
    edges.into_iter().filter_map(bundle).collect()
}
