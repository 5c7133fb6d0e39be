//! Solves any tray, with bars or levels, a block at a time.
//!
//! Idea: a block is a cycle with paths, its ears, added one by one. Fill the ears last to first.
//! What remains is always 2-connected, so the blank can get round any tile and bring it anywhere.
//! A tile is pushed into an ear by sending the blank through from the far end. If the cycle has
//! four cells, parity leaves it needing only a turn; a longer one is left to [`theta`].
//! Cost: about one breadth-first search of the block for each tile.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use bachet_core::{Job, Stop};

use super::{Budget, retrace, theta};
use crate::blocks::{Block, Blocks};
use crate::board::Board;
use crate::routes::Router;
use crate::{Puzzle, Size};

/// A path through new cells, from one cell that is already there to another.
struct Ear {
    mouth: usize,
    cells: Vec<usize>,
    tail: usize,
}

/// The blank can't enter a cell of this rank, whatever the stage.
const OUTSIDE: u32 = u32::MAX;
/// In the block, but not yet in its cycle or an ear.
const UNRANKED: u32 = u32::MAX - 1;

/// Ears are filled in bands of so many rows, so that the work stays in one place for a while.
const BAND: usize = 5;

/// A cell that is to be filled next.
pub(crate) struct Due<'a> {
    pub cell: usize,
    /// Whether the blank may still go to a cell.
    pub is_free: &'a dyn Fn(usize) -> bool,
}

/// Makes any moves among the free cells, before a cell that is due is filled.
pub(crate) type Guide<'a> = &'a mut dyn FnMut(&mut Board<'_>, &Due<'_>) -> Result<(), Stop>;

struct Worker<'a, 'b, 'g> {
    board: &'a mut Board<'b>,
    guide: Option<Guide<'g>>,
    router: Router<'a>,
    /// 0 on the cycle, and i on the i-th ear.
    rank: Vec<u32>,
    budget: Budget<'a>,
}

pub(crate) fn solve(
    puzzle: &Puzzle,
    board: &mut Board<'_>,
    guide: Option<Guide<'_>>,
    job: &Job,
) -> Result<(), Stop> {
    let tray = &puzzle.tray;
    let home = puzzle.goal.blank();
    let rank = vec![OUTSIDE; tray.cells()];
    let mut worker =
        Worker { board, guide, router: Router::new(tray), rank, budget: Budget::new(job) };
    let blocks = Blocks::new(tray, home);
    if tray.is_roomy() {
        return worker.solve_block(&blocks.list[0]);
    }
    worker.go_anywhere(home);
    let misplaced =
        |block: &&Block| block.cells.iter().any(|&cell| worker.board.find(cell) != cell);
    for block in blocks.list.iter().filter(misplaced).collect::<Vec<_>>() {
        let way_there = worker.go_anywhere(block.gate);
        worker.solve_block(block)?;
        worker.board.follow(retrace(home, &way_there));
    }
    Ok(())
}

/// Orders the cells as a plough takes them that sets out from `first`, a band at a time.
fn furrow(size: Size, first: usize, cell: usize) -> [usize; 4] {
    let from = size.point(first);
    let to = size.point(cell);
    // First the one side of `first`, from near to far, and then the other.
    let outward = |axis: usize| match to[axis].checked_sub(from[axis]) {
        Some(gap) => gap,
        None => size.sides()[axis] - 1 - to[axis],
    };
    let band = outward(1) / BAND;
    let along = if band.is_multiple_of(2) { outward(0) } else { size.width() - outward(0) };
    [outward(2) / BAND, band, along, outward(1) + outward(2)]
}

impl Worker<'_, '_, '_> {
    fn go_anywhere(&mut self, cell: usize) -> Vec<usize> {
        let route = self.router.between(self.board.blank, cell).expect("the position is solvable");
        self.board.follow(route.iter().copied());
        route
    }

    /// Starts with the blank in the block, and ends with it on the gate.
    fn solve_block(&mut self, block: &Block) -> Result<(), Stop> {
        let members: Vec<usize> = [block.gate].into_iter().chain(block.cells.clone()).collect();
        for &cell in &members {
            self.rank[cell] = UNRANKED;
        }
        let mut cycle = if block.is_ring { members.clone() } else { self.short_cycle(&members)? };
        let ears = self.ears(&cycle)?;
        if let Some(first) = ears.first() {
            let tail =
                cycle.iter().position(|&cell| cell == first.tail).expect("it is on the cycle");
            cycle.rotate_left(tail);
        }

        // Aim for the goal with its blank taken to the cycle's first cell.
        let rank = &self.rank;
        let detour = self.router.route(block.gate, |_, to| rank[to] != OUTSIDE, |c| c == cycle[0]);
        let detour = detour.expect("a block is connected");
        let befores = [block.gate].into_iter().chain(detour.iter().copied());
        let displaced: HashMap<usize, usize> = befores.zip(detour.clone()).collect();
        let wanted = |cell: usize| displaced.get(&cell).copied().unwrap_or(cell);

        let needs_theta = cycle.len() > 4 && !ears.is_empty();
        for (stage, ear) in ears.iter().enumerate().skip(usize::from(needs_theta)).rev() {
            let is_filled =
                ear.cells.iter().all(|&cell| self.board.tile_in[cell] as usize == wanted(cell));
            if let (Some(guide), false) = (&mut self.guide, is_filled) {
                let is_free = |cell: usize| self.rank[cell] <= stage as u32 + 1;
                guide(self.board, &Due { cell: ear.cells[0], is_free: &is_free })?;
            }
            self.fill(ear, stage as u32, &wanted)?;
            let done = (ears.len() - stage) as u64;
            self.budget.job.progress("placing tiles", done, Some(ears.len() as u64));
        }
        self.walk(cycle[0], u32::from(needs_theta), None);
        if needs_theta {
            let mouth = cycle.iter().position(|&cell| cell == ears[0].mouth).expect("as the tail");
            let through_ear = ears[0].cells.iter().rev().chain(cycle[1..=mouth].iter().rev());
            let loops = [cycle[1..].to_vec(), through_ear.copied().collect()];
            theta::solve(self.board, &loops, &wanted, &self.budget)?;
        } else {
            self.turn(&cycle, wanted(cycle[1]))?;
        }
        self.board.follow(retrace(block.gate, &detour));
        for cell in members {
            self.rank[cell] = OUTSIDE;
        }
        Ok(())
    }

    /// A cycle of four cells if there is one, and else a shortest.
    fn short_cycle(&mut self, members: &[usize]) -> Result<Vec<usize>, Stop> {
        let tray = self.board.tray;
        let rank = &self.rank;
        let inside = |cell: usize| tray.neighbours(cell).filter(|&next| rank[next] != OUTSIDE);
        for &a in members {
            for (b, d) in inside(a).flat_map(|b| inside(a).map(move |d| (b, d))) {
                if let Some(c) = inside(b).find(|&c| b < d && c != a && inside(d).any(|n| n == c)) {
                    return Ok(vec![a, b, c, d]);
                }
            }
        }
        let mut best = members.to_vec();
        for &a in members.iter().filter(|&&cell| inside(cell).count() > 2) {
            self.budget.check(0)?;
            for b in inside(a) {
                let allowed = |from, to| rank[to] != OUTSIDE && (from, to) != (a, b);
                let mut cycle = self.router.route(a, allowed, |c| c == b).expect("it is a block");
                cycle.push(a);
                if cycle.len() < best.len() {
                    best = cycle;
                }
            }
        }
        Ok(best)
    }

    /// Ranks the cells of the block, adding short ears outward from `cycle`.
    fn ears(&mut self, cycle: &[usize]) -> Result<Vec<Ear>, Stop> {
        for &cell in cycle {
            self.rank[cell] = 0;
        }
        let tray = self.board.tray;
        let exits = |&mouth: &usize| {
            let exit = move |first| Reverse((furrow(tray.size, cycle[0], first), first, mouth));
            tray.neighbours(mouth).map(exit)
        };
        let mut waiting: BinaryHeap<_> = cycle.iter().flat_map(exits).collect();
        let mut ears = Vec::new();
        while let Some(Reverse((_, first, mouth))) = waiting.pop() {
            self.budget.check(0)?;
            let rank = &self.rank;
            if rank[first] != UNRANKED {
                continue;
            }
            let allowed = |_, to| to != mouth && rank[to] != OUTSIDE;
            let route = self.router.route(first, allowed, |cell| rank[cell] < UNRANKED);
            let mut cells = [vec![first], route.expect("a block has no cut cell")].concat();
            let tail = cells.pop().expect("the route is not empty");
            for &cell in &cells {
                self.rank[cell] = ears.len() as u32 + 1;
            }
            waiting.extend(cells.iter().flat_map(exits));
            ears.push(Ear { mouth, cells, tail });
        }
        Ok(ears)
    }

    /// Puts an ear's tiles in, working in the cells of rank up to `stage`.
    fn fill(
        &mut self,
        ear: &Ear,
        stage: u32,
        wanted: &impl Fn(usize) -> usize,
    ) -> Result<(), Stop> {
        if let Some(at) = ear.cells.iter().position(|&cell| cell == self.board.blank) {
            self.board.follow(ear.cells[at + 1..].iter().copied().chain([ear.tail]));
        }
        if ear.cells.iter().all(|&cell| self.board.find(wanted(cell)) == cell) {
            return Ok(());
        }
        for tile in ear.cells.iter().rev().map(|&cell| wanted(cell)) {
            if let Some(at) = ear.cells.iter().position(|&cell| cell == self.board.find(tile)) {
                // Push it out at the tail, stand it aside, and draw the others back.
                let pushes = ear.cells.len() - at;
                (0..pushes).for_each(|_| self.push_in(ear, stage, None));
                let rank = &self.rank;
                let is_aside = |cell| cell != ear.mouth && cell != ear.tail;
                let aside = self.router.route(ear.tail, |_, to| rank[to] <= stage, is_aside);
                self.carry(tile, &aside.expect("a cycle has four cells"), stage);
                for _ in 0..pushes {
                    self.walk(ear.mouth, stage, Some(tile));
                    self.board.follow(ear.cells.iter().copied().chain([ear.tail]));
                }
            }
            let route = self.route(self.board.find(tile), ear.mouth, stage, None);
            self.carry(tile, &route, stage);
            self.push_in(ear, stage, Some(tile));
            self.budget.check(self.board.moves.path.len())?;
        }
        Ok(())
    }

    fn push_in(&mut self, ear: &Ear, stage: u32, tile: Option<usize>) {
        self.walk(ear.tail, stage, tile);
        self.board.follow(ear.cells.iter().rev().copied().chain([ear.mouth]));
    }

    fn carry(&mut self, tile: usize, route: &[usize], stage: u32) {
        for &cell in route {
            self.walk(cell, stage, Some(tile));
            self.board.follow([self.board.find(tile)]);
        }
    }

    /// Takes the blank to `cell` without moving the `spared` tile.
    fn walk(&mut self, cell: usize, stage: u32, spared: Option<usize>) {
        let avoided = spared.map(|tile| self.board.find(tile));
        let route = self.route(self.board.blank, cell, stage, avoided);
        self.board.follow(route);
    }

    fn route(&mut self, from: usize, to: usize, stage: u32, avoided: Option<usize>) -> Vec<usize> {
        let allowed = |_, next| self.rank[next] <= stage && Some(next) != avoided;
        self.router.route(from, allowed, |cell| cell == to).expect("what is left is 2-connected")
    }

    /// With the blank on the cycle's first cell, turns it until `tile` is on the second.
    fn turn(&mut self, cycle: &[usize], tile: usize) -> Result<(), Stop> {
        let mut lap = cycle[1..].to_vec();
        let at = lap.iter().position(|&cell| cell == self.board.find(tile)).expect("it stayed");
        let laps = at.min(lap.len() - at);
        if laps != at {
            lap.reverse();
        }
        lap.push(cycle[0]);
        for _ in 0..laps {
            self.board.follow(lap.iter().copied());
            self.budget.check(self.board.moves.path.len())?;
        }
        Ok(())
    }
}
