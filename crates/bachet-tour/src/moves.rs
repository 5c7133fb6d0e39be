//! The moves of a piece, as a graph on the open cells.

use bachet_board::{Board, Piece, Step};
use bachet_core::{Halt, Job, past_limit};
use bachet_search::graph::{Graph, Labelled};

/// The most moves, each way counted.
const MOST_MOVES: usize = 1 << 29;
const SAMPLES: usize = 1000;
/// The size is checked after so many cells, or after one with so many moves.
const CHECK_EVERY: usize = 1024;

/// The graph whose vertices are the open cells, labelled by their indices. Each move has its
/// reverse; none is doubled, and none stays where it is. A graph past the limit is refused.
pub fn move_graph(board: &Board, piece: &Piece, job: &Job) -> Result<Labelled, Halt> {
    short_rides(board, piece, usize::MAX, job)
}

/// The graph in which a ride ends on one of the first `reach` cells where it could.
pub(crate) fn short_rides(
    board: &Board,
    piece: &Piece,
    reach: usize,
    job: &Job,
) -> Result<Labelled, Halt> {
    let moves = Moves::new(board, piece, reach);
    let order = board.open().count();
    let admit = |count: usize| -> Result<(), Halt> {
        if count > MOST_MOVES {
            past_limit!("the moves of {piece} on this board are past the limit of {MOST_MOVES}");
        }
        job.check()?;
        Ok(job.afford(4 * board.area() + 8 * order + 8 * count)?)
    };
    // A sample shows at once what is far too large. It is halved, for it may mislead.
    let stride = (order / SAMPLES) | 1;
    let mut near = Vec::new();
    let mut guess = 0;
    if order > SAMPLES {
        for from in board.open().step_by(stride) {
            moves.list(from, &mut near);
            guess += near.len() * stride;
            admit(guess / 2)?;
        }
    }
    let indices: Vec<u32> = board.open().map(|index| index as u32).collect();
    let mut vertices = vec![0; board.area()];
    (0..).zip(&indices).for_each(|(vertex, &index)| vertices[index as usize] = vertex);
    let mut graph = Graph::default();
    for from in board.open() {
        moves.list(from, &mut near);
        graph.push(near.iter().map(|&to| vertices[to]));
        if (graph.order() + 1).is_multiple_of(CHECK_EVERY) || near.len() > CHECK_EVERY {
            admit(graph.size())?;
        }
    }
    Ok(Labelled::new(graph, indices))
}

struct Moves<'a> {
    board: &'a Board,
    leaps: Vec<Step>,
    rides: Vec<Step>,
    reach: usize,
}

impl<'a> Moves<'a> {
    fn new(board: &'a Board, piece: &Piece, reach: usize) -> Self {
        let levels = board.sides()[2];
        let mut leaps = piece.leaps(levels);
        // In this order the landings need no sorting, unless they wrap.
        leaps.sort_unstable_by_key(|&[column, row, level]| [level, row, column]);
        Self { board, leaps, rides: piece.rides(levels), reach }
    }

    fn list(&self, from: usize, near: &mut Vec<usize>) {
        let board = self.board;
        let point = self.board.point(from);
        near.clear();
        for &leap in &self.leaps {
            let to = [0, 1, 2].map(|axis| point[axis].wrapping_add_signed(leap[axis] as isize));
            if (0..3).all(|axis| to[axis] < board.sides()[axis]) {
                near.push(board.at(to));
            } else {
                near.extend(board.step(from, leap));
            }
        }
        near.extend(board.edges(from));
        near.retain(|&to| to != from && board.is_open(to));
        near.extend(self.rides.iter().flat_map(|&ride| board.ray(from, ride).take(self.reach)));
        near.sort_unstable();
        near.dedup();
    }
}
