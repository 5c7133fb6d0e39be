//! Tours that fill one half of the board before they enter the other.
//!
//! Such a tour is a tour of each half, joined by one move or, if it is closed, by two. So the tours
//! of the halves are counted by their ends, and the products are added up.

use std::collections::HashMap;

use bachet_board::{Board, Cell};
use bachet_core::exact::UBig;
use bachet_core::{Halt, Job, refuse};
use bachet_tour::{Problem, move_graph};

use crate::Method;
use crate::{Counted, Counting, count};

/// One half, and its tours by their ends.
struct Half<'a> {
    board: Board,
    whole: &'a Problem,
    known: HashMap<(usize, Option<usize>), UBig>,
}

impl Half<'_> {
    fn tours(&mut self, from: usize, to: Option<usize>, job: &Job) -> Result<UBig, Halt> {
        let key = to.map_or((from, None), |to| (from.min(to), Some(from.max(to))));
        if !self.known.contains_key(&key) {
            let ends = [Some(from), to].map(|end| end.map(|index| self.board.cell(index)));
            let problem =
                Problem::new(self.board.clone(), self.whole.piece().clone(), false, ends, &[])?;
            let tours = count(&problem, Counting::default(), &job.aside())?.whole()?.count;
            self.known.insert(key, tours);
        }
        Ok(self.known[&key].clone())
    }
}

/// Counts the tours that take the lower half and the upper half each in one stretch.
pub fn count_half_board(problem: &Problem, how: Counting, job: &Job) -> Result<Counted, Halt> {
    let board = problem.board();
    if how.distinct || problem.ends() != [None; 2] || !problem.given().is_empty() {
        refuse!("--half-board counts all such tours: omit --distinct, the ends and the numbers");
    }
    let [_, height, levels] = board.sides();
    let is_upper = |index: usize| 2 * board.point(index)[1] >= height;
    let [lower, upper]: [Vec<Cell>; 2] = [false, true].map(|side| {
        board.open().filter(|&index| is_upper(index) == side).map(|it| board.cell(it)).collect()
    });
    if height % 2 == 1 || levels > 1 || lower.len() != upper.len() || lower.len() < 2 {
        refuse!("--half-board needs a flat board whose halves have as many cells, 2 or more");
    }
    let half = |other: &[Cell]| {
        let board = board.clone().reserving(other);
        board.map(|board| Half { board, whole: problem, known: HashMap::new() })
    };
    let mut below = half(&upper)?;
    let mut above = half(&lower)?;

    let graph = move_graph(board, problem.piece(), job)?;
    let mut bridges = Vec::new();
    for vertex in graph.vertices().filter(|&vertex| !is_upper(graph.label(vertex))) {
        let far = graph.neighbours(vertex).iter().map(|&far| graph.label(far));
        bridges.extend(far.filter(|&far| is_upper(far)).map(|far| (graph.label(vertex), far)));
    }
    let mut total = UBig::ZERO;
    for (done, &(low, high)) in bridges.iter().enumerate() {
        job.progress("joining the halves", done as u64, Some(bridges.len() as u64));
        if !problem.is_closed() {
            total += below.tours(low, None, job)? * above.tours(high, None, job)?;
            continue;
        }
        for &(back, from) in bridges[..done].iter().filter(|it| it.0 != low && it.1 != high) {
            job.check()?;
            total += below.tours(low, Some(back), job)? * above.tours(high, Some(from), job)?;
        }
    }
    Ok(Counted::by(Method::HalfBoard, total * (1 + u8::from(how.directed))))
}
