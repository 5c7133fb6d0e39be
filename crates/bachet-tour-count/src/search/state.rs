//! Edges that are taken, banned or open, with what follows from each decision and a way back.
//!
//! Invariant: the taken edges form paths, no open edge closes one too early, and each vertex has
//! either two taken edges and no open one, or more open edges than it needs.

use bachet_search::graph::is_biconnected;

use crate::network::{Cycle, Edge, Network};

const MOST_SCANNED: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Open,
    Taken,
    Banned,
}

/// How to pick the next edge. It always leads to the neighbour with the fewest open edges.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Go on from the end of one path, and not from the vertex with the fewest choices.
    pub follows: bool,
    /// With 0, ties go to the neighbour that is furthest from the middle. Others scatter them.
    pub seed: u32,
}

impl Style {
    /// Looking at every vertex pays on all but large boards.
    pub fn for_counts(network: &Network) -> Self {
        Self { follows: network.order() > MOST_SCANNED, seed: 0 }
    }
}

/// A state to come back to.
#[derive(Clone, Copy)]
pub struct Mark {
    trail: usize,
    head: u32,
}

#[derive(Clone, Copy)]
struct Vertex {
    taken: u32,
    open: u32,
    /// The other end of its path if it is an end, and itself if it is bare.
    mate: u32,
}

pub struct State<'a> {
    pub network: &'a Network,
    statuses: Vec<Status>,
    vertices: Vec<Vertex>,
    taken: usize,
    /// The decided edges, each with the ends of the path that it made if it was taken.
    trail: Vec<(u32, [u32; 2])>,
    pending: Vec<u32>,
    /// The end of the path that is being followed.
    head: u32,
    /// Twice the middle of the board.
    middle: [u32; 3],
    /// A measure of time that is the same on every machine.
    pub work: u64,
    pub most_work: u64,
}

impl<'a> State<'a> {
    /// With the forced edges and all that follows from them, unless that is a contradiction.
    pub fn new(network: &'a Network) -> Option<Self> {
        let all = 0..network.order() as u32;
        let vertex = |mate| Vertex { taken: 0, open: network.incident(mate).len() as u32, mate };
        let [least, most] = network.bounds();
        let mut state = Self {
            network,
            statuses: vec![Status::Open; network.edges.len()],
            vertices: all.clone().map(vertex).collect(),
            taken: 0,
            trail: Vec::new(),
            pending: all.collect(),
            head: if network.terminals > 0 { network.cells() as u32 } else { 0 },
            middle: [0, 1, 2].map(|axis| least[axis] + most[axis]),
            work: 0,
            most_work: u64::MAX,
        };
        let mut forced = (0..).zip(&network.edges).filter(|pair| pair.1.is_forced);
        (forced.all(|(edge, _)| state.take(edge)) && state.propagate()).then_some(state)
    }

    /// The edges that are not banned, the taken ones being forced.
    pub fn edges(&self) -> Vec<Edge> {
        let left =
            self.network.edges.iter().zip(&self.statuses).filter(|pair| *pair.1 != Status::Banned);
        left.map(|(&edge, &status)| Edge { is_forced: status == Status::Taken, ..edge }).collect()
    }

    /// The finished cycle, if its turns count.
    pub fn cycle(&self) -> Option<Cycle> {
        let taken = (0..).zip(&self.statuses).filter(|pair| *pair.1 == Status::Taken);
        self.network.follow(taken.map(|pair| pair.0))
    }

    /// Whether the edges that are not banned fall apart, as they are or without some vertex. Then
    /// there is no cycle.
    pub fn has_cut(&mut self) -> bool {
        let network = self.network;
        self.work += network.edges.len() as u64;
        !is_biconnected(network.order(), |vertex, nth| {
            let edge = *network.incident(vertex).get(nth)? as usize;
            let is_banned = self.statuses[edge] == Status::Banned;
            Some(if is_banned { vertex } else { network.edges[edge].other(vertex) })
        })
    }

    pub fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), head: self.head }
    }

    pub fn undo(&mut self, mark: Mark) {
        for (edge, far) in self.trail.drain(mark.trail..).rev() {
            let was = std::mem::replace(&mut self.statuses[edge as usize], Status::Open);
            for (end, far) in self.network.edges[edge as usize].ends.into_iter().zip(far) {
                self.vertices[end as usize].open += 1;
                if was == Status::Taken {
                    self.vertices[end as usize].taken -= 1;
                    self.vertices[far as usize].mate = end;
                }
            }
            self.taken -= usize::from(was == Status::Taken);
        }
        self.head = mark.head;
    }

    /// Takes an edge, or bans an open one. False means a contradiction, which must be undone.
    pub fn decide(&mut self, edge: u32, takes: bool) -> bool {
        self.pending.clear();
        if !takes {
            self.close(edge, Status::Banned, [0; 2]);
        }
        (!takes || self.take(edge)) && self.propagate()
    }

    fn close(&mut self, edge: u32, status: Status, far: [u32; 2]) {
        self.statuses[edge as usize] = status;
        self.trail.push((edge, far));
        self.work += 2;
        for end in self.network.edges[edge as usize].ends {
            self.vertices[end as usize].open -= 1;
            self.pending.push(end);
        }
    }

    fn take(&mut self, edge: u32) -> bool {
        let network = self.network;
        if self.statuses[edge as usize] != Status::Open {
            return self.statuses[edge as usize] == Status::Taken;
        }
        let ends = network.edges[edge as usize].ends;
        let [one, other] = ends.map(|end| self.vertices[end as usize]);
        let is_early = one.mate == ends[1] && self.taken + 1 < self.vertices.len();
        if one.taken == 2 || other.taken == 2 || is_early {
            return false;
        }
        let far = [one.mate, other.mate];
        self.close(edge, Status::Taken, far);
        self.taken += 1;
        if let Some(side) = ends.iter().position(|&end| end == self.head) {
            self.head = far[1 - side];
        }
        for side in 0..2 {
            self.vertices[ends[side] as usize].taken += 1;
            self.vertices[far[side] as usize].mate = far[1 - side];
        }
        if self.taken + 1 < self.vertices.len() {
            let side = usize::from(network.incident(far[0]).len() > network.incident(far[1]).len());
            for &short in network.incident(far[side]) {
                if self.is_open(short)
                    && network.edges[short as usize].other(far[side]) == far[1 - side]
                {
                    self.close(short, Status::Banned, [0; 2]);
                }
            }
        }
        true
    }

    fn is_open(&self, edge: u32) -> bool {
        self.statuses[edge as usize] == Status::Open
    }

    fn propagate(&mut self) -> bool {
        while let Some(at) = self.pending.pop() {
            let Vertex { taken, open, .. } = self.vertices[at as usize];
            if taken + open < 2 {
                return false;
            }
            if open == 0 || (taken < 2 && taken + open > 2) {
                continue;
            }
            for &edge in self.network.incident(at) {
                if !self.is_open(edge) {
                    continue;
                }
                if taken == 2 {
                    self.close(edge, Status::Banned, [0; 2]);
                } else if !self.take(edge) {
                    return false;
                }
            }
        }
        true
    }

    /// An open edge to decide next, unless the cycle is finished.
    pub(super) fn pick(&mut self, style: Style) -> Option<u32> {
        let network = self.network;
        if self.taken == self.vertices.len() {
            return None;
        }
        let choices = |vertex: Vertex| match vertex.taken {
            0 => u64::from(vertex.open) * u64::from(vertex.open - 1) / 2 + 1,
            1 => u64::from(vertex.open),
            _ => u64::MAX,
        };
        let mut from = self.head;
        if !style.follows || self.vertices[from as usize].taken == 2 {
            self.work += self.vertices.len() as u64 / 8;
            from = (0..).zip(&self.vertices).min_by_key(|pair| choices(*pair.1))?.0;
        }
        let rank = |&edge: &u32| {
            let to = network.edges[edge as usize].other(from);
            let vertex = self.vertices[to as usize];
            let tie = if style.seed != 0 {
                u64::from(
                    (edge ^ style.seed).wrapping_mul(style.seed | 1).wrapping_mul(0x9e37_79b9),
                )
            } else if network.is_terminal(to) {
                u64::MAX
            } else {
                let point = network.points(to)[0];
                let off = |axis: usize| u64::from((2 * point[axis]).abs_diff(self.middle[axis]));
                !(0..3).map(|axis| off(axis).pow(2)).sum::<u64>()
            };
            (vertex.open + vertex.taken, tie)
        };
        network.incident(from).iter().copied().filter(|&edge| self.is_open(edge)).min_by_key(rank)
    }
}
