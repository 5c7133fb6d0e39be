//! The longest track of a number of moves that never meets itself.
//!
//! Idea: branch and bound, long moves first. A rider may stop on its way, so any track will do that
//! has at most as many straight runs, and at least as many links, as there are moves.
//! Invariant: floats decide only between lengths that are far apart.
//! Cost: exponential in the moves.

mod beam;
mod bounds;
mod length;
mod search;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64};

use bachet_board::{Board, Cell, Piece};
use bachet_core::{Error, Halt, Job, Outcome, refuse};
use bachet_search::tree::{Team, locked};
use bounds::{Bounds, Stretch};
pub use length::Length;
use search::Search;

use crate::crossing::Crossings;
use crate::graph::MoveGraph;
use crate::track::{Conflict, Track};
use crate::{Method, Obstacle, Route, Solved};

/// What the threads share.
struct Shared<'a> {
    graph: &'a MoveGraph<'a>,
    conflict: Conflict,
    /// The most straight runs of a track.
    moves: usize,
    /// Its fewest links: the moves if their number is given, and else none.
    least_links: usize,
    starts: Vec<u32>,
    /// The length of each way's step.
    units: Vec<Length>,
    longest_move: Stretch,
    /// No track is longer.
    ceiling: Length,
    best: Mutex<Option<(Route, Length)>>,
    /// Whether a thread may still take on the beam searches.
    wants_beam: AtomicBool,
    nodes: AtomicU64,
}

impl Shared<'_> {
    fn total(&self, stretches: impl IntoIterator<Item = (usize, u64)>) -> Length {
        let mut total = Length::default();
        stretches.into_iter().for_each(|(way, steps)| total.add(&self.units[way], steps));
        total
    }

    /// Keeps a track of so many straight runs, if it is the longest so far.
    fn offer(&self, track: &Track<'_>, runs: usize, length: Length) {
        let mut best = locked(&self.best);
        if best.as_ref().is_none_or(|best| length > best.1) {
            *best = Some((track.route(self.least_links.saturating_sub(runs)), length));
        }
    }

    /// Works out the bounds that hold on the empty board.
    fn survey(&mut self, from: Option<u32>) {
        let graph = self.graph;
        let mut bounds = Bounds::new(self.graph);
        let mut track = Track::new(graph, &Conflict::Never);
        from.inspect(|&from| track.begin(from, true));
        let seeds = from.map_or_else(|| graph.cells().collect(), |from| vec![from]);
        let total =
            |bounds: &Bounds| self.total(bounds.stretches.iter().map(|it| (it.way, it.steps)));
        bounds.by_cells(&track, &seeds, self.moves);
        let mut ceiling = total(&bounds);
        if bounds.by_runs(&track, self.moves) {
            ceiling = ceiling.min(total(&bounds));
        }
        self.longest_move = bounds.stretches.iter().copied().max().unwrap_or_default();
        self.ceiling = ceiling;
    }
}

/// Finds the longest route of exactly so many moves or of any number, from a cell or from anywhere.
/// A search that was stopped before it began has no bound.
pub fn longest(
    board: &Board,
    piece: &Piece,
    from: Option<Cell>,
    moves: Option<usize>,
    job: &Job,
) -> Result<Solved<(Route, Length), Option<Length>>, Error> {
    board.require_unglued_or_torus("routes")?;
    let from = from.map(|cell| board.stand(cell)).transpose()?;
    let Some(first) = from.or(board.open().next()) else {
        refuse!("the board has no cell to stand on");
    };
    if moves == Some(0) {
        return Ok(standing(first));
    }
    Solved::or_stopped(search(board, piece, from, moves, job), None)
}

fn standing(index: usize) -> Solved<(Route, Length), Option<Length>> {
    Solved::new(Outcome::Proved((Route::standing(index), Length::default())), Method::NoMove, 0)
}

fn search(
    board: &Board,
    piece: &Piece,
    from: Option<usize>,
    moves: Option<usize>,
    job: &Job,
) -> Result<Solved<(Route, Length), Option<Length>>, Halt> {
    let graph = &MoveGraph::new(board, piece, job)?;
    let conflict = Conflict::Crossing(Crossings::new(graph, piece)?);
    let from = from.map(|index| graph.cell(index));
    let leaders = graph.components(job)?.leaders;
    let mut sizes = vec![0; graph.order()];
    leaders.iter().for_each(|&leader| sizes[leader as usize] += 1);
    let in_reach = |cell: &u32| sizes[leaders[*cell as usize] as usize];
    let mut starts = from.map_or_else(|| graph.orbit_leaders(), |from| vec![from]);
    let most = starts.iter().map(in_reach).max().unwrap_or(0);
    let least_links = moves.unwrap_or(0);
    if most <= least_links {
        return Ok(Solved::refuted(Obstacle::TooFewCells(piece.clone(), most)));
    }
    if most == 1 {
        return Ok(standing(graph.index(starts[0])));
    }
    starts.retain(|start| in_reach(start) > least_links);

    let team = Team::new(job, Track::bytes(graph), 1)?;
    let mut shared = Shared {
        graph,
        conflict,
        moves: moves.unwrap_or(most - 1),
        least_links,
        starts,
        units: graph.ways.iter().map(|way| Length::of(way.step, 1)).collect(),
        longest_move: Stretch::default(),
        ceiling: Length::default(),
        best: Mutex::new(None),
        wants_beam: AtomicBool::new(job.memory() >= 4 * beam::BYTES),
        nodes: AtomicU64::new(0),
    };
    shared.survey(from);
    let ended = team.run(job, || Search::new(&shared, &team, job).run());
    let outcome = match (locked(&shared.best).take(), ended) {
        (Some(best), _) if ended.is_ok() || best.1 == shared.ceiling => Outcome::Proved(best),
        (best, Err(reason)) => Outcome::Stopped { reason, best, bound: Some(shared.ceiling) },
        (_, Ok(())) => Outcome::Impossible(Obstacle::Exhausted),
    };
    Ok(Solved::new(outcome, Method::BranchAndBound, shared.nodes.into_inner()))
}
