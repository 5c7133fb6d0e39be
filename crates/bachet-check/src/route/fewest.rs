//! `route fewest`: a route over every cell, and a bound by counting or by a search.

use super::bounds::Bounds;
use super::graph::MoveGraph;
use super::least::{self, Proof};
use super::search::{Decision, Search};
use super::track::{Rule, Track};
use super::witness::Witness;

use crate::board::{Cell, Piece};
use crate::breadth_first::UNREACHED;
use crate::budget::{Budget, Spent};
use crate::envelope::{Answer, Status};
use crate::fields::Fields;
use crate::finding::{Exit, Finding, fail, require};

struct Question<'a> {
    graph: &'a MoveGraph<'a>,
    rule: Rule,
    is_closed: bool,
    ends: [Option<Cell>; 2],
}

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    let graph = &MoveGraph::read(answer)?;
    let question = Question::read(answer.input, graph)?;
    if answer.status == Status::Impossible {
        return least::judge_impossible(answer, |reason| question.refute(reason, answer));
    }
    let moves = least::has_witness(answer, "route").then(|| question.replay(answer.result));
    least::judge(answer, moves.transpose()?, |bound| match question.floor() {
        (floor, argument) if floor >= bound => Ok(Some(argument)),
        _ => least::by_search(question.has_route_within(bound - 1, &mut answer.budget())),
    })
}

impl<'a> Question<'a> {
    fn read(input: Fields, graph: &'a MoveGraph<'a>) -> Result<Self, Exit> {
        let retraces = input.flag("retrace")?;
        let rule = match (input.flag("no_crossing")?, input.flag("revisit")? || retraces) {
            (true, true) => fail!("input.no_crossing and input.revisit exclude each other"),
            (true, false) => Rule::Uncrossed,
            (false, true) if retraces => Rule::Free,
            (false, true) => Rule::StepsOnce,
            (false, false) => Rule::CellsOnce,
        };
        let is_closed = input.flag("closed")?;
        let ends = [graph.cell(input, "from")?, graph.cell(input, "to")?];
        require!(graph.cells > 0, "the board has no cell to stand on");
        let is_normal = ends[1].is_none() || !is_closed && ends[0] != ends[1];
        require!(is_normal, "a route back to its start has input.closed, and no input.to");
        Ok(Self { graph, rule, is_closed, ends })
    }

    /// Gives the number of moves.
    fn replay(&self, result: Fields) -> Result<usize, Exit> {
        let graph = self.graph;
        let route = Witness::read(graph, result)?;
        route.require_ends(graph, self.ends)?;
        route.require_ends(graph, [None, self.is_closed.then_some(route.stops[0])])?;
        require!(!self.is_too_small(), "a closed route can't have just two cells");
        let track = route.follow(graph, self.rule, self.is_closed)?;
        match graph.board.open_cells().find(|&cell| !track.has_visited(cell)) {
            Some(missed) => fail!("the route misses {}", graph.board.name(missed)),
            None => Ok(route.moves.len()),
        }
    }

    fn is_too_small(&self) -> bool {
        self.is_closed && self.graph.cells == 2 && self.rule != Rule::Free
    }

    fn most_steps(&self) -> usize {
        self.graph.ways().map(|way| self.graph.most_steps(way)).max().unwrap_or(1)
    }

    /// Moves that every route needs, and why.
    fn floor(&self) -> (usize, &'static str) {
        let graph = self.graph;
        let board = &self.graph.board;
        let entered = graph.cells - usize::from(!self.is_closed || graph.cells == 1);
        let by_cells = (entered.div_ceil(self.most_steps()), "counting cells");
        let [width, height, levels] = board.size.map(|side| side as usize);
        if board.torus || levels > 1 || graph.cells < board.cells() || width.min(height) < 2 {
            return by_cells;
        }
        let is = |name| Piece::read(name, board).is_ok_and(|it| it.moves == graph.piece.moves);
        // To run along every rank, or every file, takes a move between each two.
        let by_ranks = 2 * width.min(height) - usize::from(!self.is_closed);
        if is("rook") {
            return (by_ranks, "counting ranks and files");
        }
        // Otherwise cells on neither are left, and a diagonal has at most two of their rim.
        let by_lines = (by_ranks.min(width + height - 2), "counting lines");
        if is("queen") { by_cells.max(by_lines) } else { by_cells }
    }

    fn has_route_within(&self, most: usize, budget: &mut Budget) -> Result<bool, Spent> {
        let graph = self.graph;
        let most_steps = self.most_steps();
        let [from, to] = self.ends;
        let bounds = Bounds::new(graph, self.rule, budget)?;
        let judge = &|track: &Track, moves: usize| {
            let end = if self.is_closed { Some(track.start()) } else { to };
            match graph.cells - track.covered {
                0 if end.is_none_or(|end| end == track.head()) => Decision::Accept,
                left if left.max(1).div_ceil(most_steps) > most - moves => Decision::Reject,
                _ if bounds.as_ref().is_some_and(|it| !it.allow(track, end, most - moves)) => {
                    Decision::Reject
                }
                _ => Decision::Extend,
            }
        };
        // The first cell is in the middle of no line, so every closed route stops there.
        let first =
            graph.board.open_cells().next().filter(|_| self.is_closed && !graph.board.torus);
        let search = Search {
            graph,
            rule: self.rule,
            may_close: self.is_closed,
            may_linger: false,
            judge,
            judge_cost: bounds.as_ref().map_or(0, Bounds::cost),
        };
        Ok(!self.is_too_small() && search.finds_any(from.or(first), budget)?)
    }

    fn refute(&self, reason: &str, answer: &Answer) -> Result<Option<Proof>, Exit> {
        let result = answer.result;
        let graph = self.graph;
        let mut budget = answer.budget();
        Ok(Some(match reason {
            // A piece that may retrace its steps goes wherever it can reach.
            _ if self.rule == Rule::Free && reason != "unreachable" => Ok(None),
            "too-few-cells" => Ok(self.is_too_small().then_some("counting cells")),
            "unreachable" => {
                let [from, to] = graph.cells_in(result, "cells")?[..] else {
                    fail!("result.cells must be two cells");
                };
                least::by_search(graph.flood(from, &mut budget).map(|it| it[to] != UNREACHED))
            }
            "dead-ends" => {
                let are_too_many = self.are_too_many_ends(&graph.cells_in(result, "cells")?);
                Ok(are_too_many.then_some("counting ends"))
            }
            "colours" => {
                let [cell] = graph.cells_in(result, "cells")?[..] else {
                    fail!("result.cells must be one cell");
                };
                let counts: Vec<u64> = result.get("counts")?;
                let flood = graph.flood(cell, &mut budget);
                flood.map(|it| self.colours_forbid(&it, &counts).then_some("counting colours"))
            }
            "no-tour" | "exhausted" => {
                least::by_search(self.has_route_within(usize::MAX, &mut budget))
            }
            _ => return Ok(None),
        }))
    }

    /// Whether these cells have one neighbour each, and outnumber the ends that are not given.
    fn are_too_many_ends(&self, cells: &[Cell]) -> bool {
        let is_dead = |&cell: &Cell| {
            let neighbours = || self.graph.neighbours(cell);
            neighbours().min() == neighbours().max()
                && (self.is_closed || !self.ends.contains(&Some(cell)))
        };
        let free = self.ends.iter().filter(|end| end.is_none() && !self.is_closed).count();
        self.graph.cells > 1 && cells.len() > free && cells.iter().all(is_dead)
    }

    /// Whether neighbours always differ in the parity of `flood`, and no route can alternate so.
    fn colours_forbid(&self, flood: &[u32], counts: &[u64]) -> bool {
        let graph = self.graph;
        let colour = |cell: Cell| flood[cell] as usize % 2;
        let mut sizes = [0u64; 2];
        for cell in graph.board.open_cells() {
            if flood[cell] == UNREACHED
                || graph.neighbours(cell).any(|it| colour(it) == colour(cell))
            {
                return false;
            }
            sizes[colour(cell)] += 1;
        }
        let may_start_on = |first: usize| {
            let last = (first + graph.cells - 1) % 2;
            let fits = |end: Option<Cell>, own| end.is_none_or(|cell| colour(cell) == own);
            sizes[first] == graph.cells.div_ceil(2) as u64
                && !(self.is_closed && first == last)
                && fits(self.ends[0], first)
                && fits(self.ends[1], last)
        };
        !self.rule.allows_revisits()
            && graph.cells > 1
            && counts == sizes
            && !(0..2).any(may_start_on)
    }
}
