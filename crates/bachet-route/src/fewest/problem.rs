//! What can be said of a route over every cell before any search: obstacles, ends and a bound.

use bachet_board::Piece;
use bachet_search::graph::{Components, NONE};

use super::Rules;
use super::lines::Lines;
use crate::graph::MoveGraph;
use crate::track::Conflict;
use crate::{LowerBound, Obstacle};

pub(super) struct Problem<'a> {
    pub graph: &'a MoveGraph<'a>,
    pub conflict: Conflict,
    /// A leaper has none.
    pub lines: Option<Lines>,
    pub is_closed: bool,
    pub may_revisit: bool,
    may_retrace: bool,
    /// If there is a route, one as good starts on one of these.
    pub starts: Vec<u32>,
    /// Where an open route must end, or [`NONE`].
    pub end: u32,
    colours: Option<Vec<u8>>,
    /// How many cells have each colour.
    pub sizes: [u32; 2],
    longest: u32,
    /// For each cell, whether no ride goes straight through it, so that a move must end there.
    pub is_stop: Vec<bool>,
    /// How many such cells there are.
    pub stops: u32,
}

impl<'a> Problem<'a> {
    /// There are two cells or more, and the end is given only if the start is.
    pub fn new(
        graph: &'a MoveGraph<'a>,
        piece: &Piece,
        parts: Components,
        conflict: Conflict,
        Rules { is_closed, may_revisit, may_retrace, .. }: Rules,
        [from, to]: [Option<u32>; 2],
    ) -> Result<Self, Obstacle> {
        if let Some(cell) = parts.unreached() {
            return Err(Obstacle::between(graph.board, piece, [graph.name(0), graph.name(cell)]));
        }
        let tips = if may_retrace { Vec::new() } else { dead_ends(graph, is_closed, [from, to])? };
        let mut tips = tips.into_iter();
        let lines = graph.has_rides().then(|| Lines::new(graph));
        let ones = parts.colours.iter().flatten().map(|&colour| u32::from(colour)).sum::<u32>();
        let is_stop = |cell: u32| {
            let leads = |way: usize| graph.target(graph.link(cell, way)) != NONE;
            !graph.ride_axes().any(|way| leads(way) && leads(graph.reverses[way]))
        };
        let is_stop: Vec<bool> = graph.cells().map(is_stop).collect();
        let mut problem = Self {
            stops: is_stop.iter().map(|&is_stop| u32::from(is_stop)).sum(),
            is_stop,
            graph,
            may_revisit,
            may_retrace,
            conflict,
            longest: lines.as_ref().map_or(1, Lines::longest) as u32,
            lines,
            is_closed,
            starts: Vec::new(),
            end: NONE,
            colours: parts.colours,
            sizes: [graph.order() as u32 - ones, ones],
        };
        if !problem.colours_fit([from, to]) {
            let sizes = problem.sizes.map(|size| size as usize);
            return Err(Obstacle::Colours { sizes, cell: graph.name(0) });
        }
        let [from, to] = [from, to].map(|end| end.or_else(|| tips.next()));
        let mut starts = match from {
            Some(from) => vec![from],
            // No line runs through the first cell, so a closed route turns there.
            None if is_closed && !graph.board.is_torus() => vec![0],
            None => graph.orbit_leaders(),
        };
        starts.retain(|&start| problem.colours_fit([Some(start), to]));
        starts.sort_by_cached_key(|&start| graph.neighbours(start).count());
        problem.starts = starts;
        problem.end = to.unwrap_or(NONE);
        if problem.starts.is_empty() { Err(Obstacle::Exhausted) } else { Ok(problem) }
    }

    pub fn colour(&self, cell: u32) -> usize {
        self.colours.as_ref().map_or(0, |colours| colours[cell as usize].into())
    }

    /// Whether a route that changes colour at every link can have these ends.
    fn colours_fit(&self, ends: [Option<u32>; 2]) -> bool {
        let [first, last] = ends.map(|end| end.map(|cell| self.colour(cell)));
        let larger = usize::from(self.sizes[1] > self.sizes[0]);
        match self.sizes[0].abs_diff(self.sizes[1]) {
            _ if self.colours.is_none() || self.may_revisit => true,
            0 => self.is_closed || first.is_none() || first != last,
            1 => !self.is_closed && [first, last].iter().flatten().all(|&end| end == larger),
            _ => false,
        }
    }

    /// A bound on the moves from `head` over the cells that are left of each colour, to `end`.
    pub fn moves_needed(&self, head: u32, unvisited: [u32; 2], end: u32) -> u32 {
        if self.lines.is_some() || self.colours.is_none() {
            return (unvisited[0] + unvisited[1]).div_ceil(self.longest);
        }
        let own = self.colour(head);
        let moves = (2 * unvisited[own]).max((2 * unvisited[1 - own]).saturating_sub(1));
        moves + u32::from(end != NONE && (own + moves as usize) % 2 != self.colour(end))
    }

    /// No route has more moves than this.
    pub fn most_moves(&self) -> usize {
        match self.graph {
            // Twice along each link of a spanning tree.
            graph if self.may_retrace => 2 * (graph.order() - 1),
            graph if self.may_revisit => {
                graph.cells().flat_map(|c| graph.neighbours(c)).count() / 2
            }
            graph => graph.order() - usize::from(!self.is_closed),
        }
    }

    pub fn lower_bound(&self, piece: &Piece) -> LowerBound {
        let board = self.graph.board;
        let [width, height, _] = self.graph.board.sides();
        let by_cells =
            LowerBound::by_cells(self.graph.order(), self.is_closed, self.longest as usize);
        let by_ranks = 2 * width.min(height) - usize::from(!self.is_closed);
        match piece {
            _ if !board.is_plain() || width.min(height) < 2 => by_cells,
            _ if piece.is("rook") => LowerBound::Ranks(by_ranks),
            _ if piece.is("queen") => {
                let by_rim = LowerBound::Rim(by_ranks.min(width + height - 2));
                std::cmp::max_by_key(by_cells, by_rim, |bound| bound.moves())
            }
            _ => by_cells,
        }
    }
}

/// The cells with one neighbour that are not given as ends. Each must be an end all the same.
fn dead_ends(
    graph: &MoveGraph<'_>,
    is_closed: bool,
    ends: [Option<u32>; 2],
) -> Result<Vec<u32>, Obstacle> {
    let is_tip = |cell: u32| {
        let first = graph.neighbours(cell).next();
        graph.neighbours(cell).all(|other| Some(other) == first)
    };
    let free = if is_closed { 0 } else { ends.iter().filter(|end| end.is_none()).count() };
    let tips = graph.cells().filter(|&c| is_tip(c) && (is_closed || !ends.contains(&Some(c))));
    let tips: Vec<u32> = tips.take(free + 1).collect();
    if tips.len() > free {
        return Err(Obstacle::DeadEnds(tips.into_iter().map(|cell| graph.name(cell)).collect()));
    }
    Ok(tips)
}
