//! One solution from the start, by beams.
//!
//! Idea: a small tray is one window, and a beam mostly takes it all the way. A large one, or one on
//! which the beam got stuck, is swept by overlapping windows, again and again, at a falling price
//! for a move. What is then left is filled in order, as by [`ears`], but a beam has the first try
//! at each tile that is due, and settles its neighbours with it. So the work always ends.

use std::collections::{HashSet, VecDeque};

use bachet_core::Stop;

use super::descent::{End, Terms, descend};
use super::pace::Pace;
use super::region::Region;
use super::score::{Score, Spot, UNIT};
use super::window::{MOST_CELLS, Window};
use crate::board::Board;
use crate::fast::{self, ears};
use crate::routes::Router;
use crate::{Moves, Position, Puzzle, Size};

/// The windows of a large tray have up to so many cells. Larger ones are slower, and no better.
const WINDOW_CELLS: usize = 128;
/// The longest side of a window, on a large tray and on a small one. The blank needs to be led
/// from one part of the tray to another, and only a change of window does that.
const WINDOW_SIDE: usize = 11;
const SMALL_WINDOW_SIDE: usize = 9;

/// A sweep prices a move at a share of what the tiles cost for each step from home. The share
/// falls, from the first to the last, whenever a sweep spends too many moves between windows.
const FIRST_SHARE: f32 = 0.7;
const LAST_SHARE: f32 = 0.2;
const SHARE_FALL: f32 = 0.8;
const LEAST_MOVES_AN_IDLE_ONE: usize = 8;
const SWEEP_PATIENCE: usize = 24;

/// When a cell is due, its tile pays this for each step from home. Those that belong near it pay
/// less, and nothing from so far away. The blank pays for each step from the cell.
const URGENCY: f32 = UNIT;
const URGENT_RADIUS: f32 = 6.0;
const GUIDING: Terms = Terms { price: 0.1 * UNIT, patience: 40, most_moves: usize::MAX };

pub(super) struct Attempt<'a, 'p> {
    pub puzzle: &'a Puzzle,
    pub score: &'a Score<'a>,
    pub pace: &'a mut Pace<'p>,
}

impl<'a> Attempt<'a, '_> {
    /// A solution, unless it would have more than `most_moves`. If the time runs out, the rest of
    /// it is constructed.
    pub fn solve(&mut self, position: &Position, most_moves: usize) -> Option<Moves> {
        let mut board = Board::new(&self.puzzle.tray, position, &self.puzzle.goal);
        let metric = self.puzzle.metric;
        let ended = self.approach(&mut board, most_moves);
        if board.moves.length(metric) > most_moves {
            return None;
        }
        let mut best = self.completed(&board)?;
        if ended == Ok(End::Stuck) {
            let Self { puzzle, pace: &mut Pace { job, .. }, .. } = *self;
            let guide = &mut |board: &mut Board<'_>, due: &ears::Due<'_>| self.guide(board, due);
            // Moves that a stop cuts short are completed like any others.
            let _ = ears::solve(puzzle, &mut board, Some(guide), job);
            best = self
                .completed(&board)
                .filter(|guided| guided.length(metric) < best.length(metric))
                .unwrap_or(best);
        }
        (best.length(metric) <= most_moves).then_some(best)
    }

    /// The board's moves, and then constructed ones to the goal.
    fn completed(&self, board: &Board<'_>) -> Option<Moves> {
        let rest =
            fast::construct(self.puzzle, &board.position(&self.puzzle.goal), self.pace.job).ok()?;
        let mut moves = board.moves.clone();
        rest.path.into_iter().for_each(|way| moves.add(way));
        Some(moves)
    }

    /// Brings all the tiles near home, or home.
    fn approach(&mut self, board: &mut Board<'_>, most_moves: usize) -> Result<End, Stop> {
        let size = self.puzzle.size();
        if size.cells() > MOST_CELLS {
            return self.sweep(board, WINDOW_SIDE).map(|()| End::Stuck);
        }
        let moves_left =
            |board: &Board<'_>| most_moves.saturating_sub(board.moves.length(self.puzzle.metric));
        let window = self.open_window(board, Region::whole(size));
        let end = descend(board, &window, Terms::to_goal(most_moves), self.pace)?;
        if end != End::Stuck {
            return Ok(end);
        }
        self.sweep(board, SMALL_WINDOW_SIDE)?;
        let window = self.open_window(board, Region::whole(size));
        descend(board, &window, Terms::to_goal(moves_left(board)), self.pace)
    }

    fn sweep(&mut self, board: &mut Board<'_>, longest_side: usize) -> Result<(), Stop> {
        let size = self.puzzle.size();
        let mut router = Router::new(board.tray);
        let mut regions = overlapping_regions(size, longest_side);
        let mut share = FIRST_SHARE;
        let mut least_cost = f64::INFINITY;
        while share > LAST_SHARE {
            let (cost, steps) = self.cost_and_steps(board);
            let price = share * (cost / steps.max(1) as f64).max(0.0) as f32;
            let terms = Terms { price, patience: SWEEP_PATIENCE, most_moves: usize::MAX };
            let before = board.moves.path.len();
            let mut idle_moves = 0;
            for &region in &regions {
                if is_settled(board, region) {
                    continue;
                }
                let inside = |cell: usize| region.holds(size.point(cell));
                let Some(way_in) = router.route(board.blank, |_, _| true, inside) else { continue };
                idle_moves += way_in.len();
                board.follow(way_in);
                let window = self.open_window(board, region);
                descend(board, &window, terms, self.pace)?;
            }
            let is_idle = board.moves.path.len() <= before + LEAST_MOVES_AN_IDLE_ONE * idle_moves;
            if is_idle || cost >= least_cost {
                share *= SHARE_FALL;
            }
            least_cost = least_cost.min(cost);
            regions.reverse();
        }
        Ok(())
    }

    /// What the tiles cost for being away from home, and their steps from it.
    fn cost_and_steps(&self, board: &Board<'_>) -> (f64, usize) {
        let mut cost = 0.0;
        let mut steps = 0;
        for (cell, &home) in board.tile_in.iter().enumerate() {
            let [cell, home] = [cell, home as usize].map(|cell| self.score.spot(cell));
            cost += f64::from(self.score.cost(&cell, &home) - self.score.cost(&home, &home));
            steps += self.score.distance(&cell, &home);
        }
        (cost, steps)
    }

    /// Lets a beam settle the cells round one that is due.
    fn guide(&mut self, board: &mut Board<'_>, due: &ears::Due<'_>) -> Result<(), Stop> {
        let Self { puzzle, score, .. } = *self;
        let region = region_round(board, due);
        if !region.holds(puzzle.size().point(board.blank)) {
            return Ok(());
        }
        let focus = score.spot(due.cell);
        let urgency = |cell: &Spot, home: &Spot| {
            if home.cell == puzzle.goal.blank() {
                return URGENCY * score.distance(cell, &focus) as f32;
            }
            let nearness = 1.0 - score.distance(home, &focus) as f32 / URGENT_RADIUS;
            URGENCY * nearness.max(0.0) * score.distance(cell, home) as f32
        };
        let window = Window::new(board, region, score, puzzle.metric, due.is_free, urgency);
        descend(board, &window, GUIDING, self.pace).map(|_| ())
    }

    fn open_window(&self, board: &Board<'_>, region: Region) -> Window<'a> {
        Window::new(board, region, self.score, self.puzzle.metric, |_| true, |_, _| 0.0)
    }
}

/// Whether its tiles are less than half a step from home, on average, and so not worth a visit.
fn is_settled(board: &Board<'_>, region: Region) -> bool {
    let size = board.tray.size;
    let distance = |cell: usize| size.distance(cell, board.tile_in[cell] as usize);
    2 * region.cells(size).map(distance).sum::<usize>() < region.size().cells()
}

/// Boxes that each overlap the next by about half, in the order of a plough.
fn overlapping_regions(size: Size, longest_side: usize) -> Vec<Region> {
    let tray = size.sides();
    let mut sides = [1; 3];
    while let Some(axis) = (0..3)
        .filter(|&axis| sides[axis] < tray[axis].min(longest_side))
        .min_by_key(|&axis| sides[axis])
        .filter(|&axis| {
            sides.iter().product::<usize>() / sides[axis] * (sides[axis] + 1) <= WINDOW_CELLS
        })
    {
        sides[axis] += 1;
    }
    let starts = |axis: usize| {
        let slack = tray[axis] - sides[axis];
        let hops = slack.div_ceil(sides[axis].div_ceil(2));
        (0..=hops).map(|hop| hop * slack / hops.max(1)).collect::<Vec<usize>>()
    };
    let [mut lefts, mut tops, fronts] = [0, 1, 2].map(starts);
    let mut regions = Vec::new();
    for front in fronts {
        for &top in &tops {
            for &left in &lefts {
                let least = [left, top, front];
                regions.push(Region {
                    least,
                    most: [0, 1, 2].map(|axis| least[axis] + sides[axis] - 1),
                });
            }
            lefts.reverse();
        }
        tops.reverse();
    }
    regions
}

/// A box of the free cells that are nearest to the one that is due.
fn region_round(board: &Board<'_>, due: &ears::Due<'_>) -> Region {
    let size = board.tray.size;
    let most_cells = if size.cells() <= MOST_CELLS { MOST_CELLS } else { WINDOW_CELLS };
    let mut region = Region::at(size.point(due.cell));
    let mut seen = HashSet::from([due.cell]);
    let mut queue = VecDeque::from([due.cell]);
    while let Some(cell) = queue.pop_front() {
        for next in board.tray.neighbours(cell).filter(|&next| (due.is_free)(next)) {
            let wider = region.with(size.point(next));
            if wider.size().cells() <= most_cells && seen.insert(next) {
                region = wider;
                queue.push_back(next);
            }
        }
    }
    region
}
