//! Lower bounds on the moves that a route still needs to pass over every cell.
//!
//! Idea: a cell that no ride can pass straight through is the end of a move. A cell of which the
//! best move covers k bare ones takes 1/k of a move. And only the last cell can be a dead end.

use super::graph::MoveGraph;
use super::track::{Rule, Track};
use crate::board::Cell;
use crate::budget::{Budget, Spent};
use crate::lists::sorted_set;

/// On more cells than these, a look at them all costs a search more than it saves.
const MOST_CELLS: usize = 400;
/// Shares are rounded down to this fraction of a move, which can only weaken the bound.
const WHOLE_MOVE: usize = 720_720;

pub struct Bounds {
    cells: Vec<Cell>,
    neighbours: Vec<Vec<Cell>>,
    /// The open cells of each ride from edge to edge, in one of its two ways.
    lines: Vec<Vec<Cell>>,
    rule: Rule,
}

impl Bounds {
    /// There are none for a torus, whose lines have no edge.
    pub fn new(graph: &MoveGraph, rule: Rule, budget: &mut Budget) -> Result<Option<Self>, Spent> {
        let board = &graph.board;
        if board.torus || board.cells() > MOST_CELLS {
            return Ok(None);
        }
        budget.spend(100 * board.cells() * graph.steps.len())?;
        let mut lines = Vec::new();
        for way in graph.ways().filter(|&way| graph.rides(way) && graph.steps[way] > [0; 3]) {
            let back = graph.steps[way].map(|along| -along);
            let firsts =
                board.open_cells().filter(|&it| board.stops(it, back, true).next().is_none());
            lines.extend(
                firsts.map(|it| [it].into_iter().chain(graph.stops(it, way)).collect::<Vec<_>>()),
            );
        }
        lines.retain(|line| line.len() > 1);
        let neighbours = (0..board.cells()).map(|it| sorted_set(graph.neighbours(it))).collect();
        Ok(Some(Self { cells: board.open_cells().collect(), neighbours, lines, rule }))
    }

    /// What [`Self::allow`] costs a budget.
    pub fn cost(&self) -> usize {
        10 * self.cells.len() + 4 * self.lines.iter().map(Vec::len).sum::<usize>()
    }

    /// Whether so many more moves may be enough. `end` is where the route must end, if anywhere.
    pub fn allow(&self, track: &Track, end: Option<Cell>, moves: usize) -> bool {
        let is_once = !self.rule.allows_revisits();
        let is_bare = |cell: Cell| !track.has_visited(cell);
        // Whether the rest of the route may be on a cell.
        let is_usable =
            |cell: Cell| !is_once || is_bare(cell) || cell == track.head() || Some(cell) == end;
        let mut gains = [1; MOST_CELLS];
        let mut is_passable = [false; MOST_CELLS];
        for run in self.lines.iter().flat_map(|line| line.split(|&cell| !is_usable(cell))) {
            let gain = run.iter().filter(|&&cell| is_bare(cell)).count();
            run.iter().for_each(|&cell| gains[cell] = gains[cell].max(gain));
            run.iter()
                .take(run.len().saturating_sub(1))
                .skip(1)
                .for_each(|&it| is_passable[it] = true);
        }
        let mut turns = 0;
        let mut shares = 0;
        let mut dead_ends = usize::from(end.is_some());
        for cell in self.cells.iter().copied().filter(|&cell| is_bare(cell)) {
            turns += usize::from(!is_passable[cell]);
            shares += WHOLE_MOVE / gains[cell];
            if !is_passable[cell] && Some(cell) != end {
                let exits =
                    self.neighbours[cell].iter().filter(|&&it| is_usable(it)).take(2).count();
                dead_ends += usize::from(exits < 2);
            }
        }
        turns.max(shares.div_ceil(WHOLE_MOVE)) <= moves
            && (dead_ends <= 1 || self.rule == Rule::Free)
    }
}
