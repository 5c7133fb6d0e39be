//! The fewest moves that pass over every cell.
//!
//! Idea: choose the lines first and the route after. The lines of a route cover the board, and few
//! covers are small enough. Within one of them a route has few moves to spare, so its search is
//! short.
//! Invariant: the bound rises only when every cover has failed.
//! Cost: exponential, but for leapers that have a tour and for routes that meet a [`LowerBound`].

mod covers;
mod lines;
mod probe;
mod problem;
mod pruning;
mod search;
mod tour;
mod walk;

use bachet_board::{Board, Cell, Piece};
use bachet_core::{Error, Halt, Job, Outcome, refuse};
use problem::Problem;
use search::Search;

use crate::crossing::Crossings;
use crate::graph::MoveGraph;
use crate::track::Conflict;
use crate::{LowerBound, Method, Obstacle, Route, Solved};

/// In the graph, and in the lines of a rider.
const BYTES_A_LINK: usize = 16;

/// What a route over every cell must satisfy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    #[doc(hidden)]
    pub is_closed: bool,
    #[doc(hidden)]
    pub from: Option<Cell>,
    #[doc(hidden)]
    pub to: Option<Cell>,
    #[doc(hidden)]
    pub is_uncrossed: bool,
    #[doc(hidden)]
    pub may_revisit: bool,
    #[doc(hidden)]
    pub may_retrace: bool,
}

impl Rules {
    /// It enters each cell once, and starts and ends anywhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// It comes back to its start.
    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    /// Sets the start.
    pub fn with_start(self, cell: Cell) -> Self {
        Self { from: Some(cell), ..self }
    }

    /// Sets the end.
    pub fn with_end(self, cell: Cell) -> Self {
        Self { to: Some(cell), ..self }
    }

    /// Its track, between the centres of cells, never meets itself, even at a corner of cells.
    pub fn uncrossed(self) -> Self {
        Self { is_uncrossed: true, ..self }
    }

    /// Cells may repeat, but no step between two cells is made twice, either way.
    pub fn revisiting(self) -> Self {
        Self { may_revisit: true, ..self }
    }

    /// Cells and steps may both repeat.
    pub fn retracing(self) -> Self {
        Self { may_revisit: true, may_retrace: true, ..self }
    }

    /// The same rules, in which a closed route has no `to` and an open one has different ends.
    #[doc(hidden)]
    pub fn normal(self, board: &Board) -> Result<Self, Error> {
        for cell in [self.from, self.to].into_iter().flatten() {
            board.stand(cell)?;
        }
        if self.is_uncrossed && self.may_revisit {
            refuse!("a track that never meets itself can't revisit a cell: ask for one of the two");
        }
        match (self.from, self.to) {
            (Some(from), Some(to)) if from != to && self.is_closed => {
                refuse!("a closed route from {from} ends on {from}, not on {to}: leave out one end")
            }
            (from, to) if self.is_closed || from.is_some() && from == to => {
                Ok(Self { is_closed: true, from: from.or(to), to: None, ..self })
            }
            _ => Ok(self),
        }
    }
}

/// Finds the best route.
pub fn fewest(
    board: &Board,
    piece: &Piece,
    rules: Rules,
    job: &Job,
) -> Result<Solved<Route>, Error> {
    board.require_unglued_or_torus("routes")?;
    let rules = rules.normal(board)?;
    let cells = board.open().count();
    let Some(first) = board.open().next() else { refuse!("the board has no cell to stand on") };
    let is_leaper = piece.rides(board.sides()[2]).is_empty();
    let longest = if is_leaper { 1 } else { cells };
    let lower_bound = LowerBound::by_cells(cells, rules.is_closed, longest);
    let mut case = Case { board, piece, rules, job, lower_bound };
    let solved = match cells {
        1 => Solved::new(Outcome::Proved(Route::standing(first)), Method::NoMove, 0),
        2 if rules.is_closed && !rules.may_retrace => {
            Solved::refuted(Obstacle::TooFewCells(piece.clone(), cells))
        }
        _ => {
            let solved = case.solve(is_leaper);
            Solved::or_stopped(solved, case.lower_bound.moves())?
        }
    };
    Ok(Solved { lower_bound: Some(case.lower_bound), ..solved })
}

struct Case<'a> {
    board: &'a Board,
    piece: &'a Piece,
    rules: Rules,
    job: &'a Job,
    lower_bound: LowerBound,
}

impl Case<'_> {
    fn tour(&self) -> Result<Solved<Route>, Halt> {
        tour::by_steps(self.board, self.piece, self.rules, self.job)
    }

    fn solve(&mut self, is_leaper: bool) -> Result<Solved<Route>, Halt> {
        let board = self.board;
        let rules = self.rules;
        if is_leaper && !rules.is_uncrossed && !MoveGraph::admits(board) {
            let toured = self.tour()?;
            if !rules.may_revisit || toured.outcome.best().is_some() {
                return Ok(toured);
            }
        }
        let graph = MoveGraph::new(board, self.piece, self.job)?;
        if !is_leaper {
            self.job.afford(BYTES_A_LINK * graph.link_numbers())?;
        }
        let conflict = match rules {
            Rules { is_uncrossed: true, .. } => {
                Conflict::Crossing(Crossings::new(&graph, self.piece)?)
            }
            Rules { may_revisit: true, may_retrace: false, .. } => Conflict::SameCells,
            _ => Conflict::Never,
        };
        let tours_serve = (0..graph.link_numbers() as u32).all(|link| graph.span(link) <= 1)
            && !(rules.is_closed && graph.order() == 2)
            && !matches!(&conflict, Conflict::Crossing(crossings) if !crossings.are_none());

        let cell = |end: Option<Cell>| end.map(|end| Ok::<_, Error>(graph.cell(board.stand(end)?)));
        let mut ends = [cell(rules.from).transpose()?, cell(rules.to).transpose()?];
        let is_backward = rules.from.is_none() && rules.to.is_some();
        ends.rotate_left(is_backward.into());
        let facing = |mut route: Route| {
            if is_backward {
                route.reverse(board);
            }
            route
        };
        let parts = graph.components(self.job)?;
        let problem = match Problem::new(&graph, self.piece, parts, conflict, rules, ends) {
            Ok(problem) => problem,
            Err(obstacle) => return Ok(Solved::refuted(obstacle)),
        };
        self.lower_bound = problem.lower_bound(self.piece);
        let mut bound = self.lower_bound.moves();
        if is_leaper && tours_serve {
            let toured = self.tour()?;
            if !rules.may_revisit || toured.outcome.best().is_some() {
                return Ok(toured);
            }
            bound += 1;
        }

        let mut search = Search::new(&problem, bound, self.job)?;
        let mut ended = search.probe_first();
        if ended.is_ok() && !is_leaper && tours_serve && !search.has_route() && !search.is_settled()
        {
            let toured = self.tour()?;
            match toured.outcome {
                Outcome::Proved(route) => search.offer(facing(route)),
                _ if rules.may_revisit => {}
                _ => return Ok(toured),
            }
        }
        let method = match &problem.lines {
            _ if search.is_settled() => Method::DepthFirst,
            Some(_) => Method::LineCovers,
            None => Method::IterativeDeepening,
        };
        ended = ended.and_then(|()| search.settle());
        let bound = search.bound as usize;
        let is_settled = search.is_settled();
        let (best, nodes) = search.finish();
        let outcome = match (best.map(facing), ended) {
            (best, Err(reason)) if !is_settled => Outcome::Stopped { reason, best, bound },
            (Some(route), _) => Outcome::Proved(route),
            (None, _) => Outcome::Impossible(Obstacle::Exhausted),
        };
        Ok(Solved::new(outcome, method, nodes))
    }
}
