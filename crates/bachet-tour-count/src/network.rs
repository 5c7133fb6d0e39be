//! The one form of every question: the Hamiltonian cycles of a multigraph that use its forced edges.
//!
//! A path is a cycle through a *terminal*, an extra vertex that is joined to the cells where the
//! path may end. Terminals come after the cells.

use bachet_core::exact::Gcd;
use bachet_search::graph::Lists;

/// A column, a row and a level.
pub type Point = [u32; 3];

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub ends: [u32; 2],
    pub is_forced: bool,
    /// In a quotient by a rotation: the turns that it makes from its first end to its second.
    pub turns: u8,
    /// In any quotient: which copy of its second end it joins to the first copy of its first.
    pub shift: u8,
}

impl Edge {
    pub fn new(one: u32, other: u32) -> Self {
        Self { ends: [one, other], is_forced: false, turns: 0, shift: 0 }
    }

    pub fn other(&self, end: u32) -> u32 {
        self.ends[0] ^ self.ends[1] ^ end
    }
}

/// The ends of an edge, in order.
pub fn sorted([one, other]: [u32; 2]) -> [u32; 2] {
    [one.min(other), one.max(other)]
}

/// A Hamiltonian cycle, from the last vertex.
pub struct Cycle {
    pub vertices: Vec<u32>,
    /// In a quotient: the copy of each vertex to which the cycle has come, and then of the first again.
    pub copies: Vec<u8>,
}

impl Cycle {
    /// What its cells stand for. The terminals are side by side, and one of them is first.
    pub fn among(&self, cells: &[u32]) -> Vec<u32> {
        self.vertices.iter().filter_map(|&cell| cells.get(cell as usize).copied()).collect()
    }
}

/// Where a path may end.
pub enum Exits {
    /// Nowhere: it is a cycle.
    None,
    /// At all of the first cells, and otherwise at any of the second.
    Among(Vec<u32>, Vec<u32>),
    /// Once in each of the sets.
    Across([Vec<u32>; 2]),
}

#[derive(Clone, Debug)]
pub struct Network {
    /// For each cell, the `copies` points of the board that it stands for.
    points: Vec<Point>,
    pub copies: usize,
    pub terminals: usize,
    pub edges: Vec<Edge>,
    incident: Lists,
    /// A cycle counts only if its turns are coprime to this.
    pub rotation: u8,
    /// Cells may be left out. Only the sweep knows of this.
    pub may_skip: bool,
    /// The two edges of its one terminal have odd turns together, as it is known that they must. A
    /// sweep may drop the keys where they don't.
    pub has_odd_exits: bool,
}

impl Network {
    pub fn new(points: Vec<Point>, copies: usize, mut edges: Vec<Edge>, exits: Exits) -> Self {
        let first = (points.len() / copies) as u32;
        let mut join = |terminal: u32, cells: &[u32], is_forced: bool| {
            edges.extend(cells.iter().map(|&cell| Edge { is_forced, ..Edge::new(cell, terminal) }));
        };
        let terminals = match &exits {
            Exits::None => 0,
            Exits::Among(given, others) => {
                join(first, given, true);
                join(first, others, false);
                1
            }
            Exits::Across([one, other]) => {
                join(first, one, false);
                join(first + 1, other, false);
                join(first + 1, &[first], true);
                2
            }
        };
        let incident = incidence(first as usize + terminals, &edges);
        Self {
            points,
            copies,
            terminals,
            edges,
            incident,
            rotation: 1,
            may_skip: false,
            has_odd_exits: false,
        }
    }

    /// The same vertices with other edges.
    pub fn with_edges(self, edges: Vec<Edge>) -> Self {
        Self { incident: incidence(self.order(), &edges), edges, ..self }
    }

    /// For ends that are free in the two colours, of which there are as many: the same with one
    /// terminal. A reflection that exchanges the colours keeps that.
    pub fn with_one_terminal(&self) -> Self {
        let first = self.cells() as u32;
        if self.terminals != 2 || self.copies > 1 {
            return self.clone();
        }
        let merged = |edge: &Edge| Edge {
            ends: edge.ends.map(|end| end.min(first)),
            turns: u8::from(edge.ends.contains(&first)),
            ..*edge
        };
        let edges = self.edges.iter().map(merged).filter(|edge| edge.ends != [first; 2]).collect();
        Self { terminals: 1, has_odd_exits: true, ..self.clone() }.with_edges(edges)
    }

    /// The most that a network of this size takes, with the graph and a search or sweep's plan.
    pub fn bytes(vertices: usize, edges: usize) -> u64 {
        120 * vertices as u64 + 56 * edges as u64
    }

    pub fn cells(&self) -> usize {
        self.points.len() / self.copies
    }

    /// The cells and the terminals.
    pub fn order(&self) -> usize {
        self.cells() + self.terminals
    }

    pub fn is_terminal(&self, vertex: u32) -> bool {
        vertex as usize * self.copies >= self.points.len()
    }

    pub fn points(&self, cell: u32) -> &[Point] {
        &self.points[cell as usize * self.copies..][..self.copies]
    }

    /// The least and the greatest corner of the box round the cells.
    pub fn bounds(&self) -> [Point; 2] {
        bounds(&self.points)
    }

    /// The numbers of the edges at a vertex, in order.
    pub fn incident(&self, vertex: u32) -> &[u32] {
        self.incident.get(vertex)
    }

    /// The other end of each edge at a vertex.
    pub fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> + Clone {
        self.incident(vertex).iter().map(move |&edge| self.edges[edge as usize].other(vertex))
    }

    /// The pairs of edges at a vertex that hold its forced edges.
    pub fn pairs(&self, vertex: u32) -> Vec<[u32; 2]> {
        let edges = self.incident(vertex);
        let is_forced = |edge: &&u32| self.edges[**edge as usize].is_forced;
        let forced: Vec<_> = edges.iter().filter(is_forced).collect();
        let pairs = (0..edges.len()).flat_map(|to| (0..to).map(move |at| [edges[at], edges[to]]));
        pairs.filter(|pair| forced.iter().all(|edge| pair.contains(edge))).collect()
    }

    /// Whether it is about paths that have a choice of ends.
    pub fn has_free_ends(&self) -> bool {
        (self.cells()..self.order()).any(|terminal| self.incident(terminal as u32).len() > 2)
    }

    /// A guess at the binary logarithm of the ways to fill some cells.
    pub fn bits(&self, cells: impl Iterator<Item = u32>) -> f64 {
        let moves = |cell| self.neighbours(cell).filter(|&other| !self.is_terminal(other)).count();
        cells.map(|cell| (moves(cell) as f64 / 2.5).log2().max(0.0)).sum()
    }

    /// Follows two edges at each vertex, if they make one cycle and its turns count.
    pub fn follow(&self, cycle: impl Iterator<Item = u32>) -> Option<Cycle> {
        let start = self.order() as u32 - 1;
        let mut both = vec![0; self.order()];
        let mut next = 0;
        for number in cycle {
            let ends = self.edges[number as usize].ends;
            ends.iter().for_each(|&end| both[end as usize] ^= number);
            if ends.contains(&start) {
                next = number;
            }
        }
        let mut vertices = Vec::with_capacity(self.order());
        let mut copies = Vec::from_iter((self.copies > 1).then_some(0));
        let mut at = start;
        let mut turns = 0;
        while vertices.is_empty() || at != start {
            vertices.push(at);
            let edge = self.edges[next as usize];
            let is_forward = edge.ends[0] == at;
            turns += u64::from(if is_forward { edge.turns } else { self.rotation - edge.turns });
            if let Some(&copy) = copies.last() {
                let shift = if is_forward { edge.shift } else { self.copies as u8 - edge.shift };
                copies.push((copy + shift) % self.copies as u8);
            }
            at = edge.other(at);
            next ^= both[at as usize];
        }
        let counts = vertices.len() == self.order() && turns.gcd(u64::from(self.rotation)) == 1;
        counts.then_some(Cycle { vertices, copies })
    }
}

fn incidence(order: usize, edges: &[Edge]) -> Lists {
    let ends = (0..).zip(edges).flat_map(|(number, edge)| edge.ends.map(|end| [end, number]));
    Lists::from_pairs(order, ends)
}

/// The least and the greatest corner of the box round some points.
pub fn bounds(points: &[Point]) -> [Point; 2] {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    [
        [0, 1, 2].map(|axis| along(axis).min().unwrap_or(0)),
        [0, 1, 2].map(|axis| along(axis).max().unwrap_or(0)),
    ]
}
