//! The fewest moves between two cells.
//!
//! Idea: breadth first. A ride ends at a cell that is no farther from the start than the rider's
//! own, because that cell's rides cover the rest of the line.
//! Cost: each cell is passed at most twice in each way, so time is linear in the board.

use bachet_board::{Board, Cell, Ground, Piece};
use bachet_core::{Error, Job, Outcome, Stop};
use bachet_search::graph::NONE;

use crate::route::Way;
use crate::{Method, Obstacle, Route, Solved};

const STEPS_PER_POLL: usize = 1 << 18;
/// Its stop and its step, in lists that double as they grow.
const BYTES_A_MOVE: usize = 64;

/// Finds a route of the fewest moves.
pub fn shortest(
    board: &Board,
    piece: &Piece,
    ends: [Cell; 2],
    job: &Job,
) -> Result<Solved<Route>, Error> {
    board.require_unglued_or_torus("routes")?;
    let from = board.stand(ends[0])?;
    let to = board.stand(ends[1])?;
    let mut search = Search::new(board, piece);
    let outcome = match search.run(from, Some(to), job) {
        Err(reason) => {
            let bound = search.radius as usize + usize::from(from != to);
            Outcome::Stopped { reason, best: None, bound }
        }
        Ok(()) if search.distances[to] == NONE => {
            Outcome::Impossible(Obstacle::between(board, piece, ends))
        }
        Ok(()) => {
            let moves = search.distances[to] as usize;
            match job.afford(5 * board.area() + BYTES_A_MOVE * moves) {
                Ok(()) => Outcome::Proved(search.route_to(to)),
                Err(reason) => Outcome::Stopped { reason, best: None, bound: moves },
            }
        }
    };
    Ok(Solved::new(outcome, Method::BreadthFirst, search.reached))
}

/// The fewest moves from an open index to each index, or `u32::MAX` where none lead.
pub fn distances(board: &Board, piece: &Piece, from: usize, job: &Job) -> Result<Vec<u32>, Stop> {
    let mut search = Search::new(board, piece);
    search.run(from, None, job)?;
    Ok(search.distances)
}

struct Search<'a> {
    board: &'a Board,
    ways: Vec<Way>,
    distances: Vec<u32>,
    /// Every cell at this distance has been found.
    radius: u32,
    reached: u64,
}

impl<'a> Search<'a> {
    fn new(board: &'a Board, piece: &Piece) -> Self {
        Self { board, ways: Way::all(board, piece), distances: vec![], radius: 0, reached: 0 }
    }

    fn run(&mut self, from: usize, to: Option<usize>, job: &Job) -> Result<(), Stop> {
        let board = self.board;
        if 9 * board.area() as u64 > job.memory() {
            return Err(Stop::Memory);
        }
        self.distances = vec![NONE; board.area()];
        self.distances[from] = 0;
        self.reached = 1;
        let mut layer = vec![from as u32];
        let mut next = Vec::new();
        let mut unpolled = 0;
        while !layer.is_empty() {
            for &index in &layer {
                if to.is_some_and(|to| self.distances[to] != NONE) {
                    return Ok(());
                }
                let point = board.point(index as usize);
                for &way in &self.ways {
                    unpolled += 1;
                    for index in landings(board, point, way) {
                        let distance = &mut self.distances[index];
                        if *distance <= self.radius {
                            break;
                        }
                        unpolled += 1;
                        if *distance == NONE {
                            *distance = self.radius + 1;
                            self.reached += 1;
                            next.push(index as u32);
                        }
                    }
                }
                if unpolled > STEPS_PER_POLL {
                    unpolled = 0;
                    job.check()?;
                }
            }
            layer = std::mem::replace(&mut next, layer);
            next.clear();
            self.radius += 1;
        }
        Ok(())
    }

    fn route_to(&self, mut index: usize) -> Route {
        let mut route = Route::standing(index);
        while let Some(nearer) = self.distances[index].checked_sub(1) {
            let point = self.board.point(index);
            let back = self.ways.iter().find_map(|&way| {
                let mut line = landings(self.board, point, way).take_while(|&to| to != index);
                Some((way.step, line.find(|&to| self.distances[to] == nearer)?))
            });
            let (step, before) = back.expect("every cell was reached from a nearer one");
            route.push(step, before);
            index = before;
        }
        route.reverse(self.board);
        route
    }
}

/// The open indices that a move may end on, without a division. Round a torus it is endless.
fn landings(board: &Board, mut point: [usize; 3], way: Way) -> impl Iterator<Item = usize> {
    let sides = board.sides();
    let mut may_step = true;
    std::iter::from_fn(move || {
        while std::mem::replace(&mut may_step, way.rides) {
            for axis in 0..3 {
                let along = point[axis].wrapping_add_signed(way.step[axis] as isize);
                point[axis] = match way.step[axis] {
                    _ if along < sides[axis] => along,
                    _ if !board.is_torus() => return None,
                    ..0 => along.wrapping_add(sides[axis]),
                    _ => along - sides[axis],
                };
            }
            match board.ground(board.at(point)) {
                Ground::Open => return Some(board.at(point)),
                Ground::Reserved => {}
                Ground::Hole => return None,
            }
        }
        None
    })
}
