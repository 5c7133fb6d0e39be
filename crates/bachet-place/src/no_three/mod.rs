//! Points of a board with no three in a straight line of any slope.

mod most;
mod points;

use std::sync::OnceLock;

use bachet_board::{Board, Symmetry};
use bachet_core::exact::UBig;
use bachet_core::{Error, Halt, Job, past_limit};
use bachet_search::tree::Resources;
use points::{Points, slope};
use rustc_hash::FxHashMap;

use crate::choices::{self, Root, Walk};
use crate::first_pieces::{self, Parts};
use crate::fold;
use crate::independent::count;
use crate::solver::{Solver, once};
use crate::{Method, Obstacle, Problem, Solved, Visitor};

const MOST_CELLS: usize = 1024;

pub(crate) struct NoThree<'a> {
    problem: &'a Problem,
    board: &'a Board,
    fixed: &'a [usize],
    clash: Option<Obstacle>,
    parts: OnceLock<Result<Parts<Points>, Halt>>,
}

fn three_in_line(board: &Board, cells: &[usize]) -> Option<[usize; 3]> {
    cells.iter().enumerate().find_map(|(at, &first)| {
        let mut seen = FxHashMap::default();
        cells[at + 1..].iter().find_map(|&third| {
            seen.insert(slope(board, first, third), third).map(|second| [first, second, third])
        })
    })
}

/// The orbits of the open cells, in the order of their first cells.
fn orbits(board: &Board, symmetry: &Symmetry) -> Vec<Vec<usize>> {
    let orbits = board.open().map(|first| symmetry.orbit(first).collect::<Vec<usize>>());
    orbits.filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0])).collect()
}

impl<'a> NoThree<'a> {
    pub fn new(problem: &'a Problem) -> Result<Self, Error> {
        let board = &problem.board;
        let fixed = &problem.fixed[0][..];
        let cells = board.open().count();
        if cells > MOST_CELLS {
            past_limit!(
                "{cells} cells are past the limit of {MOST_CELLS} (32x32) for no three in line"
            );
        }
        let clash =
            three_in_line(board, fixed).map(|line| Obstacle::InLine(line.map(|at| board.cell(at))));
        Ok(Self { problem, board, fixed, clash, parts: OnceLock::new() })
    }

    /// The points to place besides the given ones, unless no placement has this score.
    fn need(&self, score: usize) -> Option<usize> {
        score.checked_sub(self.fixed.len()).filter(|_| self.clash.is_none())
    }

    fn single_points(&self, job: &Job) -> Result<Points, Halt> {
        let sets = self.board.open().map(|cell| vec![cell]).collect();
        Ok(Points::new(self.board, sets, self.fixed, job)?)
    }
}

impl Solver for NoThree<'_> {
    fn best(&self, job: &Job) -> Result<Solved, Error> {
        let Some(clash) = self.clash.clone() else { return Ok(most::best(self, job)) };
        Ok(Solved::impossible(clash, Method::GivenPoints))
    }

    fn count(&self, score: usize, symmetry: &Symmetry, with: Resources<'_>) -> Result<UBig, Halt> {
        let job = with.job;
        let Some(need) = self.need(score) else { return Ok(UBig::ZERO) };
        let points = Points::new(self.board, orbits(self.board, symmetry), self.fixed, job)?;
        let roots = if symmetry.is_identity() {
            let group = self.problem.symmetries();
            fold::roots(&points, points.root(need), &points.sets.concat(), &group)
        } else {
            vec![Root::plain(points.root(need))]
        };
        let walk = Walk::counting(&points, roots, 1, job.threads());
        Ok(count::finish(walk, job)?.swap_remove(0))
    }

    fn quick_bound(&self, job: &Job) -> Result<Result<usize, Obstacle>, Halt> {
        match self.clash.clone() {
            Some(clash) => Ok(Err(clash)),
            None => Ok(Ok(self.fixed.len() + self.single_points(job)?.room())),
        }
    }

    fn each(
        &self,
        score: usize,
        symmetry: &Symmetry,
        job: &Job,
        visit: Visitor<'_>,
    ) -> Result<(), Halt> {
        let Some(need) = self.need(score) else { return Ok(()) };
        let points = Points::new(self.board, orbits(self.board, symmetry), self.fixed, job)?;
        Ok(choices::each(&points, points.root(need), job, |chosen| {
            visit(&vec![points.cells(chosen)])
        })?)
    }

    fn split(&self, _: usize) -> Option<(&'static str, u64)> {
        Some((first_pieces::NAME, first_pieces::UNITS))
    }

    fn count_part(&self, score: usize, part: u64, job: &Job) -> Result<UBig, Halt> {
        let Some(need) = self.need(score) else { return Ok(UBig::ZERO) };
        let parts = once(&self.parts, || {
            let points = self.single_points(job)?;
            let root = points.root(need);
            let choices = points.open();
            Parts::new(points, root, choices, job)
        })?;
        parts.count(part, job)
    }
}
