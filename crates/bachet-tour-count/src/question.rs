//! What a problem comes to once its ends, its direction and its plainer clues are accounted for.
//!
//! Clues that only spell out how a tour begins or finishes leave a path with given ends on the other
//! cells. So does a closed tour with a given move.

use bachet_board::{Colour, Symmetric, Symmetry};
use bachet_core::{Error, Halt, Job, past_limit, sort};
use bachet_search::graph::{Components, Labelled};
use bachet_tour::{Pin, Problem, move_graph};

use crate::Counting;
use crate::engine::refuse_memory;
use crate::grid::{Grid, Track};
use crate::network::{Edge, Exits, Network, Point};

/// What is to be counted on the graph's vertices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Nothing can satisfy the problem.
    Impossible,
    Cycle,
    /// Paths over all but the `rest`, from the first end to the second where they are given.
    Path([Option<u32>; 2]),
    /// Lists with these vertices at these places.
    Numbered(Vec<(usize, u32)>),
}

pub struct Question<'a> {
    pub problem: &'a Problem,
    pub graph: Labelled,
    pub shape: Shape,
    /// A tour differs from its reverse.
    pub is_directed: bool,
    /// A tour's list is the path or cycle, then the `rest`, moved `shift` places on.
    pub rest: Vec<u32>,
    pub shift: usize,
    /// Where the list of a cycle begins before the shift.
    pub anchor: u32,
}

/// A symmetry of a question, with the image of each vertex.
pub struct Automorphism {
    pub symmetry: Symmetry,
    pub images: Vec<u32>,
}

impl Automorphism {
    pub fn is_identity(&self) -> bool {
        (0..).zip(&self.images).all(|(vertex, &image)| vertex == image)
    }
}

/// Whether the board's own colours rule out every tour. This needs no graph, so no board is too big.
pub fn is_ruled_out_by_colours(problem: &Problem) -> bool {
    let board = problem.board();
    let piece = problem.piece();
    let levels = board.sides()[2];
    if !board.is_chequered() {
        return false;
    }
    let dark = board.cells().filter(|&cell| Colour::of(cell) == Colour::Dark).count();
    let light = board.open().count() - dark;
    let changes = |step: &[i64; 3]| step.iter().sum::<i64>() % 2 != 0;
    let leaps = piece.leaps(levels);
    let rides = piece.rides(levels);
    if rides.is_empty() && leaps.iter().all(changes) {
        return dark.abs_diff(light) > usize::from(!problem.is_closed());
    }
    dark > 0 && light > 0 && !leaps.iter().chain(&rides).any(changes)
}

impl<'a> Question<'a> {
    pub fn new(problem: &'a Problem, how: Counting, job: &Job) -> Result<Self, Halt> {
        let graph = move_graph(problem.board(), problem.piece(), job)?;
        let ends = problem.ends().map(|end| graph.find(end?));
        let clue = |pin: Pin| (pin.place, graph.vertex(pin.index));
        let mut clues: Vec<_> = problem.given().iter().copied().map(clue).collect();
        if !clues.is_empty() {
            clues.extend(problem.end_pins().map(clue));
        }
        let cells = graph.order();
        let is_directed = how.directed || !clues.is_empty();
        let shape = Shape::Path(ends);
        let rest = Vec::new();
        let mut question = Self { problem, graph, shape, is_directed, rest, shift: 0, anchor: 0 };
        if problem.is_closed() && cells < 3 {
            question.shape = Shape::Impossible;
        } else if !clues.is_empty() {
            sort::by_key(&mut clues, |&item| item);
            clues.dedup();
            question.shape = question.read(clues);
        } else if problem.is_closed() {
            question.shape = match ends {
                [Some(from), Some(to)] if question.graph.joins(from, to) => Shape::Path(ends),
                [Some(_), Some(_)] => Shape::Impossible,
                [from, to] => {
                    question.anchor = from.or(to).unwrap_or(0);
                    question.shift = if to.is_some() { cells - 1 } else { 0 };
                    Shape::Cycle
                }
            };
        }
        Ok(question)
    }

    /// The shape that some clues, in the order of their places, leave.
    fn read(&mut self, mut clues: Vec<(usize, u32)>) -> Shape {
        let cells = self.graph.order();
        let is_closed = self.problem.is_closed();
        let mut used = vec![false; cells];
        if clues.array_windows().any(|[one, next]| one.0 == next.0)
            || clues.iter().any(|clue| std::mem::replace(&mut used[clue.1 as usize], true))
        {
            return Shape::Impossible;
        }
        let after = |at: usize| clues[(at + 1) % clues.len()];
        let mut gaps = Vec::new();
        for (at, &(place, vertex)) in clues.iter().enumerate() {
            if after(at).0 != (place + 1) % cells {
                gaps.push(at);
            } else if (is_closed || place + 1 < cells) && !self.graph.joins(vertex, after(at).1) {
                return Shape::Impossible;
            }
        }
        let has_start = is_closed || clues[0].0 == 0;
        let has_finish = is_closed || clues[clues.len() - 1].0 == cells - 1;
        if gaps.len() > 1 || !(has_start || has_finish) {
            return Shape::Numbered(clues);
        }
        // The clues are one run round the places. The path goes from its last back to its first.
        let first = gaps.first().map_or(0, |gap| gap + 1);
        clues.rotate_left(first);
        let from = if has_start { clues.pop() } else { None };
        let has_finish = has_finish && (is_closed || !gaps.is_empty());
        let to = (has_finish && !clues.is_empty()).then(|| clues.remove(0));
        self.rest = clues.iter().map(|clue| clue.1).collect();
        (self.shift, self.anchor) = from.unwrap_or_default();
        match to {
            None if is_closed => Shape::Cycle,
            _ => Shape::Path([from, to].map(|end| end.map(|clue| clue.1))),
        }
    }

    /// Whether each path or cycle of the network is two tours.
    pub fn goes_both_ways(&self) -> bool {
        let is_free = matches!(self.shape, Shape::Cycle | Shape::Path([None, None]));
        self.is_directed && is_free && self.graph.order() > 1
    }

    /// The one or two tours that a path or cycle stands for, with the givens where they were asked for.
    pub fn lists(&self, mut path: Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
        match self.shape {
            Shape::Path([from, to]) if from == path.last().copied() || to == Some(path[0]) => {
                path.reverse()
            }
            Shape::Cycle => {
                let anchor = path.iter().position(|&vertex| vertex == self.anchor).unwrap_or(0);
                path.rotate_left(anchor);
            }
            _ => {}
        }
        let reversed = self.goes_both_ways().then(|| {
            let mut reversed = path.clone();
            reversed[usize::from(self.shape == Shape::Cycle)..].reverse();
            reversed
        });
        reversed.into_iter().chain([path]).map(|mut tour| {
            tour.extend(&self.rest);
            tour.rotate_right(self.shift);
            tour
        })
    }

    /// The symmetries that keep the question, no two of which act alike. The identity is first.
    pub fn group(&self) -> Vec<Automorphism> {
        let problem = self.problem;
        let has_clues = !problem.given().is_empty();
        let has_ends = has_clues || self.shape != Shape::Cycle;
        let ends: Vec<_> = problem.ends().into_iter().flatten().filter(|_| has_ends).collect();
        let mut group: Vec<Automorphism> = Vec::new();
        for symmetry in problem.board().symmetries(&[]) {
            let stays = |index: usize| symmetry.apply(index) == index;
            let keeps = |&end: &usize| {
                stays(end) || !self.is_directed && ends.contains(&symmetry.apply(end))
            };
            if ends.iter().all(keeps) && problem.given().iter().all(|clue| stays(clue.index)) {
                let map = self.automorphism(symmetry);
                if group.iter().all(|known| known.images != map.images) {
                    group.push(map);
                }
            }
        }
        group
    }

    fn automorphism(&self, symmetry: Symmetry) -> Automorphism {
        let image = |vertex| self.graph.vertex(symmetry.apply(self.graph.label(vertex)));
        Automorphism { images: self.graph.vertices().map(image).collect(), symmetry }
    }

    /// The place in the question's `group` of the map that tours must be kept by.
    pub fn place_of(&self, wanted: Symmetric, group: &[Automorphism]) -> Result<usize, Error> {
        let images = self.automorphism(wanted.of(self.problem.board())?).images;
        let place = group.iter().position(|map| map.images == images);
        place.ok_or_else(|| wanted.refusal("given ends and numbers"))
    }

    pub fn point(&self, vertex: u32) -> Point {
        self.problem.board().point(self.graph.label(vertex)).map(|along| along as u32)
    }

    /// The vertices that the path or cycle visits, in order: the cells of the network.
    pub fn free(&self) -> Vec<u32> {
        let mut is_free = vec![true; self.graph.order()];
        self.rest.iter().for_each(|&vertex| is_free[vertex as usize] = false);
        (0..).zip(is_free).filter(|pair| pair.1).map(|pair| pair.0).collect()
    }

    /// The network of a cycle, or of a path of two cells or more. There is none if the cells fall
    /// apart, or have two colours in the wrong numbers.
    pub fn network(&self, job: &Job) -> Result<Option<Network>, Halt> {
        let graph = &self.graph;
        let free = self.free();
        let mut cells = vec![None; graph.order()];
        (0..).zip(&free).for_each(|(cell, &vertex)| cells[vertex as usize] = Some(cell));
        let near = |cell: u32| {
            let vertices = graph.neighbours(free[cell as usize]);
            vertices.iter().filter_map(|&vertex| cells[vertex as usize])
        };
        let components = Components::new(free.len(), |_| true, near, job)?;
        job.check()?;
        if components.count > 1 {
            return Ok(None);
        }
        let ends = match self.shape {
            Shape::Path(ends) => {
                Some(ends.iter().flatten().filter_map(|&end| cells[end as usize]).collect())
            }
            _ => None,
        };
        let Some(exits) = exits(ends, free.len(), components.colours) else { return Ok(None) };
        let moves: usize = (0..free.len() as u32).map(|cell| near(cell).count()).sum();
        let bytes = Network::bytes(free.len(), moves / 2 + free.len());
        if bytes > job.memory() {
            return Err(refuse_memory(bytes as f64, job));
        }
        if moves > MOST_MOVES {
            past_limit!("a count on a board with {moves} moves is past the limit of {MOST_MOVES}");
        }
        let forward =
            |cell| near(cell).filter(move |&to| to > cell).map(move |to| Edge::new(cell, to));
        let edges = (0..free.len() as u32).flat_map(forward).collect();
        let points = free.iter().map(|&vertex| self.point(vertex)).collect();
        Ok(Some(Network::new(points, 1, edges, exits)))
    }

    /// The same as its `network`, if it is about the wazir on a flat board.
    pub fn grid(&self, network: &Network) -> Option<Grid> {
        if !self.problem.piece().is("wazir") || !self.problem.board().is_unglued() {
            return None;
        }
        let (track, ends) = match self.shape {
            Shape::Path(ends) => (Track::Path, ends),
            _ => (Track::Cycle, [None; 2]),
        };
        let cells = 0..network.cells() as u32;
        let points: Vec<_> = cells.map(|cell| network.points(cell)[0]).collect();
        let ends: Vec<_> = ends.into_iter().flatten().map(|end| self.point(end)).collect();
        Grid::new(&points, &ends, track)
    }
}

/// The most moves, each way counted, of a board that may have tours.
const MOST_MOVES: usize = 1 << 24;

/// Where a path with some `given` ends may end, as far as the colours allow.
fn exits(given: Option<Vec<u32>>, cells: usize, colours: Option<Vec<u8>>) -> Option<Exits> {
    let all = 0..cells as u32;
    let colour = |cell: u32| colours.as_ref().is_some_and(|colours| colours[cell as usize] == 1);
    let of = |wanted: bool| all.clone().filter(move |&cell| colour(cell) == wanted);
    let [first, second] = [false, true].map(|colour| of(colour).count());
    let Some(given) = given else {
        return (colours.is_none() || first == second).then_some(Exits::None);
    };
    let mut others: Vec<u32> = match given.first() {
        _ if colours.is_none() => all.clone().collect(),
        _ if first.abs_diff(second) > 1 => return None,
        Some(&end) if first != second && colour(end) != (second > first) => return None,
        _ if first != second => of(second > first).collect(),
        Some(&end) => of(!colour(end)).collect(),
        None => return Some(Exits::Across([false, true].map(|colour| of(colour).collect()))),
    };
    if let Some(end) = given.get(1) {
        return others.contains(end).then(|| Exits::Among(given, Vec::new()));
    }
    others.retain(|cell| !given.contains(cell));
    Some(Exits::Among(given, others))
}
