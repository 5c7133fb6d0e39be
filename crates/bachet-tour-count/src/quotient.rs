//! The tours that a symmetry keeps, as tours of the board folded by it.
//!
//! A symmetry that keeps a tour either reverses it or, if it is closed, moves it round. A reversed
//! tour folds to a path whose ends are fixed cells, or moves between a cell and its image, or its own
//! ends. A tour that is moved round folds to a cycle whose turns generate the rotation.

use bachet_core::exact::Gcd;

use crate::network::{Cycle, Edge, Exits, Network};
use crate::question::{Automorphism, Question, Shape};

/// The tours that a symmetry keeps are `plain` and the cycles of the networks.
#[derive(Default)]
pub struct Kept {
    pub plain: u64,
    pub networks: Vec<Network>,
}

/// The orbits of the vertices under one symmetry.
struct Folding<'a> {
    question: &'a Question<'a>,
    images: &'a [u32],
    /// The least vertex of each orbit.
    leaders: Vec<u32>,
    /// Each vertex's orbit, and how many turns it is from the leader.
    places: Vec<(u32, u8)>,
    /// The length of the longest orbit.
    order: usize,
}

/// The symmetry is not the identity.
pub fn kept(question: &Question<'_>, map: &Automorphism) -> Kept {
    let mut kept = Kept::default();
    let ends = match question.shape {
        Shape::Cycle => None,
        Shape::Path(ends) if !question.is_directed => Some(ends),
        _ => return kept,
    };
    let folding = Folding::new(question, &map.images);
    if folding.order == 2 && !question.is_directed {
        kept.networks.extend(folding.exits(ends).map(|exits| folding.network(exits, 1)));
    }
    if ends.is_none() && folding.leaders.len() * folding.order == map.images.len() {
        if folding.leaders.len() > 1 {
            kept.networks.push(folding.network(Exits::None, folding.order as u8));
        } else {
            let turns = |&vertex: &u32| usize::from(folding.places[vertex as usize].1);
            let moves = question.graph.neighbours(0).iter().map(turns);
            kept.plain = moves.filter(|turns| turns.gcd(folding.order) == 1).count() as u64 / 2;
        }
    }
    kept
}

/// The vertices of the tour that a cycle of one of the [`kept`] networks stands for.
pub fn unfold(
    question: &Question<'_>,
    map: &Automorphism,
    network: &Network,
    cycle: &Cycle,
) -> Vec<u32> {
    let board = question.problem.board();
    let image = |vertex: u32| map.images[vertex as usize];
    let vertex = |(&cell, &copy): (&u32, &u8)| {
        let point = network.points(cell)[usize::from(copy)].map(|along| along as usize);
        question.graph.vertex(board.at(point))
    };
    let stops = cycle.vertices.iter().zip(&cycle.copies);
    let mut tour: Vec<u32> =
        stops.filter(|stop| !network.is_terminal(*stop.0)).map(vertex).collect();
    let part = tour.len();
    if network.terminals == 0 {
        let turns = cycle.copies[part];
        for place in 0..part * (network.copies - 1) {
            tour.push((0..turns).fold(tour[place], |vertex, _| image(vertex)));
        }
        return tour;
    }
    // The half must end where it meets its image: on a fixed cell, or beside the first terminal.
    let is_backwards = match network.terminals {
        1 => image(tour[0]) == tour[0],
        _ => network.is_terminal(cycle.vertices[1]),
    };
    if is_backwards {
        tour.reverse();
    }
    let back: Vec<u32> =
        tour.iter().rev().filter(|&&it| image(it) != it).map(|&it| image(it)).collect();
    [tour, back].concat()
}

impl<'a> Folding<'a> {
    fn new(question: &'a Question<'a>, images: &'a [u32]) -> Self {
        let mut leaders = Vec::new();
        let mut places = vec![None; images.len()];
        let mut order = 1;
        for leader in 0..images.len() {
            let mut vertex = leader;
            let mut turns = 0;
            while places[vertex].is_none() {
                places[vertex] = Some((leaders.len() as u32, turns));
                vertex = images[vertex] as usize;
                turns += 1;
            }
            leaders.extend((turns > 0).then_some(leader as u32));
            order = order.max(usize::from(turns));
        }
        Self { question, images, leaders, places: places.into_iter().flatten().collect(), order }
    }

    fn is_fixed(&self, vertex: u32) -> bool {
        self.images[vertex as usize] == vertex
    }

    fn orbits(&self, wanted: impl Fn(u32) -> bool) -> Vec<u32> {
        (0..).zip(&self.leaders).filter(|pair| wanted(*pair.1)).map(|pair| pair.0).collect()
    }

    /// Where half of a reversed tour ends. `ends` are those of an open tour.
    fn exits(&self, ends: Option<[Option<u32>; 2]>) -> Option<Exits> {
        let fixed = self.orbits(|vertex| self.is_fixed(vertex));
        let hinges =
            self.orbits(|vertex| self.question.graph.joins(vertex, self.images[vertex as usize]));
        let outer = match ends {
            None => return (fixed.len() <= 2).then_some(Exits::Among(fixed, hinges)),
            Some([None, None]) => self.orbits(|vertex| !self.is_fixed(vertex)),
            Some([Some(from), Some(to)]) if self.images[from as usize] == to => {
                vec![self.places[from as usize].0]
            }
            Some(_) => return None,
        };
        match fixed.len() {
            0 => Some(Exits::Across([hinges, outer])),
            1 => Some(Exits::Among(fixed, outer)),
            _ => None,
        }
    }

    /// One edge for each orbit of moves between two orbits of cells.
    fn network(&self, exits: Exits, rotation: u8) -> Network {
        let mut points = Vec::new();
        let mut edges = Vec::new();
        for (orbit, &leader) in (0..).zip(&self.leaders) {
            let copies = std::iter::successors(Some(leader), |&at| Some(self.images[at as usize]));
            points.extend(copies.take(self.order).map(|vertex| self.question.point(vertex)));
            for &vertex in self.question.graph.neighbours(leader) {
                let (other, turns) = self.places[vertex as usize];
                let is_idle = self.is_fixed(leader) && (turns > 0 || self.is_fixed(vertex));
                if other > orbit && !is_idle {
                    let edge = Edge::new(orbit, other);
                    edges.push(Edge { turns: turns % rotation, shift: turns, ..edge });
                }
            }
        }
        let mut network = Network::new(points, self.order, edges, exits);
        network.rotation = rotation;
        network
    }
}
