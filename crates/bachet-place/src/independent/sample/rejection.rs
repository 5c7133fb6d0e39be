//! Draws pieces at random, and starts afresh as soon as one attacks another.
//!
//! Invariant: every placement is proposed with the same chance, so those that survive are uniform.

use bachet_core::permutation::sorted_by;
use bachet_core::{Job, Random, Stop};
use bachet_search::graph::NONE;

use crate::independent::graph::Graph;

const MOST_CROSSINGS: usize = 1 << 24;
const STEPS_PER_POLL: u64 = 1 << 16;
/// So many tries must come to a depth for their share to be trusted.
const ENOUGH_TRIES: u64 = 30;

/// Two rides whose lines cross once at most. No two pieces are proposed on one of those lines.
struct Crossings {
    /// The lines of each ride. Those of the pieces so far come first.
    lines: [Vec<u32>; 2],
    vertices: Vec<u32>,
}

impl Crossings {
    /// There are none unless they make fewer proposals than single cells do.
    fn new(graph: &Graph, pieces: usize) -> Option<Self> {
        let [first, second, ..] = sorted_by(&graph.rides, |ride| ride.lines.len())[..] else {
            return None;
        };
        let lines = [first.lines.len(), second.lines.len()];
        (pieces <= lines[0] && lines[0] * lines[1] <= MOST_CROSSINGS).then_some(())?;
        let gain =
            |placed| (graph.len() as f64 / ((lines[0] - placed) * (lines[1] - placed)) as f64).ln();
        ((0..pieces).map(gain).sum::<f64>() > 0.0).then_some(())?;
        let mut vertices = vec![NONE; lines[0] * lines[1]];
        for (vertex, (&one, &other)) in (0..).zip(first.line_of.iter().zip(&second.line_of)) {
            let crossing = &mut vertices[one as usize * lines[1] + other as usize];
            (std::mem::replace(crossing, vertex) == NONE).then_some(())?;
        }
        Some(Self { lines: lines.map(|lines| (0..lines as u32).collect()), vertices })
    }

    #[inline]
    fn propose(&mut self, placed: usize, random: &mut Random) -> u32 {
        let [ones, others] = self.lines.each_ref().map(|lines| lines.len() - placed);
        let drawn = random.below(ones * others) as u32;
        self.lines[0].swap(placed, placed + (drawn / others as u32) as usize);
        self.lines[1].swap(placed, placed + (drawn % others as u32) as usize);
        self.vertices
            [self.lines[0][placed] as usize * self.lines[1].len() + self.lines[1][placed] as usize]
    }
}

pub struct Rejection<'a> {
    graph: &'a Graph,
    pieces: usize,
    crossings: Option<Crossings>,
    /// The last try that had a piece on each line of each ride, and on each vertex.
    on_line: Vec<Vec<u64>>,
    on_vertex: Vec<u64>,
    /// How many tries placed 0, 1, 2… pieces or more.
    reached: Vec<u64>,
}

impl<'a> Rejection<'a> {
    pub fn new(graph: &'a Graph, pieces: usize) -> Self {
        Self {
            graph,
            pieces,
            crossings: Crossings::new(graph, pieces),
            on_line: graph.rides.iter().map(|ride| vec![0; ride.lines.len()]).collect(),
            on_vertex: vec![0; graph.len()],
            reached: vec![0; pieces + 1],
        }
    }

    /// The vertices of a placement, if one comes within about so many steps.
    pub fn draw(
        &mut self,
        most_steps: u64,
        random: &mut Random,
        job: &Job,
    ) -> Result<Option<Vec<u32>>, Stop> {
        self.crossings
            .iter_mut()
            .flat_map(|it| &mut it.lines)
            .for_each(|lines| lines.sort_unstable());
        let mut placed = Vec::new();
        let mut steps = 0;
        let mut next_poll = 0;
        while steps < most_steps {
            if steps >= next_poll {
                next_poll = steps + STEPS_PER_POLL;
                job.check()?;
            }
            placed.clear();
            self.reached[0] += 1;
            while placed.len() < self.pieces && self.place_one(&mut placed, random) {}
            if placed.len() == self.pieces {
                return Ok(Some(placed));
            }
            steps += placed.len() as u64 + 1;
        }
        Ok(None)
    }

    #[inline]
    fn place_one(&mut self, placed: &mut Vec<u32>, random: &mut Random) -> bool {
        let now = self.reached[0];
        let vertex = match &mut self.crossings {
            Some(crossings) => crossings.propose(placed.len(), random),
            None => random.below(self.graph.len()) as u32,
        };
        if vertex == NONE {
            return false;
        }
        let near = self.graph.leaps.get(vertex).iter().chain([&vertex]);
        let mut is_attacked = near.into_iter().any(|&other| self.on_vertex[other as usize] == now);
        self.on_vertex[vertex as usize] = now;
        for (ride, on_line) in self.graph.rides.iter().zip(&mut self.on_line) {
            is_attacked |=
                std::mem::replace(&mut on_line[ride.line_of[vertex as usize] as usize], now) == now;
        }
        if !is_attacked {
            placed.push(vertex);
            self.reached[placed.len()] += 1;
        }
        !is_attacked
    }

    /// The steps of one draw, by the tries so far, if later pieces fare no worse than the last seen.
    pub fn hoped_steps(&self) -> f64 {
        let reached = &self.reached;
        let depth = reached.iter().rposition(|&tries| tries >= ENOUGH_TRIES).unwrap_or(0).max(1);
        let survival = reached[depth] as f64 / reached[depth - 1] as f64;
        let successes = reached[depth] as f64 * survival.powi((self.pieces - depth) as i32);
        reached.iter().sum::<u64>() as f64 / successes
    }
}
