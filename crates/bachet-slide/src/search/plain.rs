//! The search without tables: for any tray, and the plain twin of the tuned kernels.
//!
//! The estimate is the sum of the tiles' Manhattan distances, with or without linear conflicts:
//! tiles in their goal line but in the wrong order, some of which must step out and back. Or it is
//! the [`walking`] distance.
//! Paper: Hansson, Mayer and Yung, Information Sciences 63 (1992).

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bachet_core::{Job, Run, Stop};

use super::automaton::{Automaton, MOST_UNCACHED, State, UNDOING};
use super::heuristic::{Estimate, Heuristic, Kind};
use super::pass::{Deepening, Pass};
use super::walking::{self, Axis, Contents};
use crate::{Direction, Metric, Moves, Position, Puzzle, Size};

/// Threads share out the subtrees at this depth.
const SPLIT_DEPTH: usize = 12;
/// Each thread has a copy of the tray.
const COPY_BYTES_A_CELL: u64 = 64;

/// An estimate that needs no pattern tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Manhattan,
    LinearConflict,
    WalkingDistance,
}

/// The moves that the tiles' distances from their goal cells demand, whatever is in their way.
pub fn distance_bound(puzzle: &Puzzle, position: &Position) -> usize {
    let size = puzzle.size();
    let homes = position.homes(&puzzle.goal);
    let mut sums = [0; 3];
    let mut farthest = [0; 3];
    for (cell, &home) in homes.iter().enumerate().filter(|&(cell, _)| cell != position.blank()) {
        let from = size.point(cell);
        let to = size.point(home as usize);
        for axis in 0..3 {
            sums[axis] += from[axis].abs_diff(to[axis]);
            farthest[axis] = from[axis].abs_diff(to[axis]).max(farthest[axis]);
        }
    }
    match puzzle.metric {
        Metric::Single => sums.iter().sum(),
        Metric::Multi => (0..3).map(|axis| pushes(size, sums, axis).max(farthest[axis])).sum(),
    }
}

/// The fewest pushes along `axis` that can cover the tiles' distances along it.
fn pushes(size: Size, sums: [usize; 3], axis: usize) -> usize {
    sums[axis].div_ceil((size.sides()[axis] - 1).max(1))
}

/// A shortest solution on a tray so small that no budget is needed.
pub(crate) fn shortest_on_small_tray(position: &Position) -> Moves {
    let puzzle = Puzzle::new(position.size());
    let unlimited = Run::new().with_threads(1);
    if *position == puzzle.goal {
        return Moves::default();
    }
    let job = Job::start(&unlimited);
    let mut search = Deepening::new(&job, Metric::Single, 0);
    run(&puzzle, position, Bound::LinearConflict, false, &mut search).expect("nothing can stop it");
    search.solutions.listed.swap_remove(0)
}

pub(super) fn estimate(
    puzzle: &Puzzle,
    position: &Position,
    bound: Bound,
    job: &Job,
) -> Result<Estimate, Stop> {
    job.afford(COPY_BYTES_A_CELL as usize * puzzle.size().cells())?;
    let geometry = Geometry::new(puzzle, bound, &[], job)?;
    let start = Walker::new(&geometry, position.homes(&puzzle.goal), position.blank());
    let axes = if puzzle.size().depth() == 1 { 2 } else { 3 };
    Ok(Estimate {
        value: start.estimate(),
        axes: start.moves_by_axis()[..axes].to_vec(),
        conflicts: (bound == Bound::LinearConflict).then_some(start.distances.leavers),
        ..Estimate::default()
    })
}

pub(super) fn run(
    puzzle: &Puzzle,
    position: &Position,
    bound: Bound,
    prune_paths: bool,
    search: &mut Deepening<'_>,
) -> Result<(), Stop> {
    let prunes = prune_paths && !search.all && puzzle.metric == Metric::Single;
    let automaton =
        Automaton::new(&puzzle.tray, if prunes { MOST_UNCACHED } else { UNDOING }, search.job)?;
    let geometry = Geometry::new(puzzle, bound, automaton.table(), search.job)?;
    let start = Walker::new(&geometry, position.homes(&puzzle.goal), position.blank());
    search.estimate = Some(Heuristic(Kind::Plain(bound)));
    search.bound = search.bound.max(start.estimate());
    let copies = search.job.memory() / (COPY_BYTES_A_CELL * puzzle.size().cells() as u64);
    search.threads = search.threads.min(copies.max(1) as usize);
    while !search.is_done() {
        let tickets = AtomicU64::new(0);
        search.pass(u64::MAX, |pass| pass.on_threads(|| start.clone().walk(pass, &tickets)))?;
    }
    Ok(())
}

/// What does not change during a search.
struct Geometry<'a> {
    size: Size,
    metric: Metric,
    automaton: &'a [State],
    points: Vec<[u32; 3]>,
    /// For each cell, a bit for each direction that is open.
    open: Vec<u8>,
    offsets: [isize; 6],
    /// The axes whose lines are searched for conflicts.
    conflict_axes: Vec<usize>,
    /// For each axis, if the estimate is the walking distance.
    walking: Vec<Arc<Axis>>,
}

impl<'a> Geometry<'a> {
    fn new(puzzle: &Puzzle, bound: Bound, automaton: &'a [State], job: &Job) -> Result<Self, Stop> {
        let size = puzzle.size();
        let open = |cell| puzzle.tray.steps(cell).fold(0, |open, (way, _)| open | 1 << way as u8);
        let offset = |way: Direction| {
            size.strides()[way.axis()] as isize * if way.is_rising() { 1 } else { -1 }
        };
        let conflict_axes = match (bound == Bound::LinearConflict, size.depth()) {
            (false, _) => vec![],
            (true, 1) => vec![0, 1],
            // In a box, one step to another level and back can settle a conflict in a row and one
            // in a column at once, so the two can't be added.
            (true, _) => (0..3).max_by_key(|&axis| size.sides()[axis]).into_iter().collect(),
        };
        let is_walking = bound == Bound::WalkingDistance;
        Ok(Self {
            size,
            metric: puzzle.metric,
            automaton,
            points: (0..size.cells()).map(|cell| size.point(cell).map(|n| n as u32)).collect(),
            open: (0..size.cells()).map(open).collect(),
            offsets: Direction::ALL.map(offset),
            conflict_axes,
            walking: if is_walking { walking::axes(puzzle, job)? } else { Vec::new() },
        })
    }
}

#[derive(Clone)]
struct Walker<'a> {
    geometry: &'a Geometry<'a>,
    /// Tiles are named by their goal cells.
    tile_in: Vec<u32>,
    blank: usize,
    distances: Distances,
    /// Room for a longest increasing subsequence, by patience sorting.
    rising: Vec<u32>,
    /// For the walking distance: what each line of each axis holds.
    lines: Vec<Vec<Contents>>,
}

#[derive(Clone, Copy, Default)]
struct Distances {
    /// The tiles' distances along each axis, or its walking distance.
    sums: [usize; 3],
    /// How many tiles must leave their goal line.
    leavers: usize,
}

/// A node on the current path.
#[derive(Clone, Copy)]
struct Frame {
    way: Option<Direction>,
    distances: Distances,
    state: State,
    untried: u8,
    moves: usize,
}

impl<'a> Walker<'a> {
    fn new(geometry: &'a Geometry<'a>, tile_in: Vec<u32>, blank: usize) -> Self {
        let mut walker = Self {
            geometry,
            tile_in,
            blank,
            distances: Distances::default(),
            rising: Vec::new(),
            lines: Vec::new(),
        };
        for (cell, point) in geometry.points.iter().enumerate() {
            let home = geometry.points[walker.tile_in[cell] as usize];
            for axis in (0..3).filter(|_| cell != blank) {
                walker.distances.sums[axis] += point[axis].abs_diff(home[axis]) as usize;
            }
            for &axis in geometry.conflict_axes.iter().filter(|&&axis| point[axis] == 0) {
                walker.distances.leavers += walker.leavers(cell, axis);
            }
        }
        for (axis, table) in geometry.walking.iter().enumerate() {
            let mut lines = vec![0; geometry.size.sides()[axis]];
            for (cell, point) in geometry.points.iter().enumerate() {
                let home = geometry.points[walker.tile_in[cell] as usize][axis] as usize;
                lines[point[axis] as usize] += table.unit((cell != blank).then_some(home));
            }
            walker.distances.sums[axis] = table.distance(&lines);
            walker.lines.push(lines);
        }
        walker
    }

    #[inline]
    fn moves_by_axis(&self) -> [usize; 3] {
        let sums = self.distances.sums;
        match self.geometry.metric {
            Metric::Multi if self.lines.is_empty() => {
                [0, 1, 2].map(|axis| pushes(self.geometry.size, sums, axis))
            }
            _ => sums,
        }
    }

    #[inline]
    fn estimate(&self) -> usize {
        let [a, b, c] = self.moves_by_axis();
        match self.geometry.metric {
            Metric::Single => a + b + c + 2 * self.distances.leavers,
            // A push along another axis comes between any two along the same.
            Metric::Multi => (a + b + c).max((2 * a.max(b).max(c)).saturating_sub(1)),
        }
    }

    fn in_line(&self, a: usize, b: usize, axis: usize) -> bool {
        let a = self.geometry.points[a];
        let b = self.geometry.points[b];
        (0..3).all(|other| other == axis || a[other] == b[other])
    }

    /// The fewest tiles that must leave the line through `cell` for the rest to be in order.
    fn leavers(&mut self, cell: usize, axis: usize) -> usize {
        let size = self.geometry.size;
        let mut at_home = 0;
        let first = cell - self.geometry.points[cell][axis] as usize * size.strides()[axis];
        self.rising.clear();
        for cell in (first..).step_by(size.strides()[axis]).take(size.sides()[axis]) {
            let tile = self.tile_in[cell];
            if cell != self.blank && self.in_line(cell, tile as usize, axis) {
                at_home += 1;
                let place = self.rising.partition_point(|&other| other < tile);
                match self.rising.get_mut(place) {
                    Some(other) => *other = tile,
                    None => self.rising.push(tile),
                }
            }
        }
        at_home - self.rising.len()
    }

    #[inline]
    fn slide(&mut self, way: Direction) {
        let next = self.blank.wrapping_add_signed(self.geometry.offsets[way as usize]);
        if let Some(table) = self.geometry.walking.get(way.axis()) {
            let line = |cell: usize| self.geometry.points[cell][way.axis()] as usize;
            let [home, from, to] = [self.tile_in[next] as usize, next, self.blank].map(line);
            table.shift(&mut self.lines[way.axis()], home, from, to);
        }
        self.tile_in[self.blank] = self.tile_in[next];
        self.blank = next;
    }

    /// Slides, and brings the distances up to date.
    #[inline]
    fn step(&mut self, way: Direction) {
        let geometry = self.geometry;
        let to = self.blank;
        let axis = way.axis();
        if let Some(table) = geometry.walking.get(axis) {
            self.slide(way);
            self.distances.sums[axis] = table.distance(&self.lines[axis]);
            return;
        }
        let from = to.wrapping_add_signed(geometry.offsets[way as usize]);
        let home = self.tile_in[from] as usize;
        let gap = |cell: usize| {
            geometry.points[cell][axis].abs_diff(geometry.points[home][axis]) as usize
        };
        self.distances.sums[axis] = self.distances.sums[axis] + gap(to) - gap(from);
        // Only a goal line that the tile enters or leaves can change.
        let crossed = |&line: &usize| {
            line != axis && (self.in_line(from, home, line) || self.in_line(to, home, line))
        };
        let Some(line) = geometry.conflict_axes.iter().copied().find(crossed) else {
            return self.slide(way);
        };
        self.distances.leavers -= self.leavers(home, line);
        self.slide(way);
        self.distances.leavers += self.leavers(home, line);
    }

    fn walk(mut self, pass: &Pass<'_>, tickets: &AtomicU64) {
        let geometry = self.geometry;
        let in_pushes = geometry.metric == Metric::Multi;
        // A step may cost a walk along a line.
        let longest_side = geometry.size.sides().into_iter().max().unwrap_or(1) as u64;
        let nodes_between_polls = (1 << 18) / longest_side.min(1 << 12);
        let mut nodes = 0;
        let mut subtrees = 0;
        let mut ticket = None;
        let state = Automaton::START;
        let untried = geometry.open[self.blank];
        let mut path =
            vec![Frame { way: None, distances: self.distances, state, untried, moves: 0 }];
        while let Some(frame) = path.last_mut() {
            if frame.untried == 0 {
                if let Some(way) = frame.way {
                    self.slide(way.opposite());
                }
                path.pop();
                continue;
            }
            let way = Direction::ALL[frame.untried.trailing_zeros() as usize];
            frame.untried &= frame.untried - 1;
            let Frame { distances, state, moves, way: last_way, .. } = *frame;
            self.distances = distances;
            let goes_on = in_pushes && last_way == Some(way);
            if in_pushes && !goes_on && moves + self.estimate() > pass.bound {
                continue;
            }
            if nodes == nodes_between_polls {
                pass.poll(std::mem::take(&mut nodes));
                if pass.is_over() {
                    break;
                }
            }
            nodes += 1;
            self.step(way);
            let moves = moves + usize::from(!goes_on);
            let estimate = self.estimate();
            // The push under way may yet do the work of one.
            let mut kept = moves + estimate.saturating_sub(usize::from(in_pushes)) <= pass.bound;
            // Every thread walks the top of the tree, and each subtree or goal there goes to one.
            if kept && (path.len() == SPLIT_DEPTH || (estimate == 0 && path.len() < SPLIT_DEPTH)) {
                kept = *ticket.get_or_insert_with(|| tickets.fetch_add(1, Relaxed)) == subtrees;
                ticket.take_if(|_| kept);
                subtrees += 1;
            }
            if kept && estimate == 0 {
                let ways = path.iter().filter_map(|frame| frame.way);
                pass.found(Moves { path: ways.chain([way]).collect() });
                if pass.is_over() {
                    break;
                }
            }
            if kept && estimate > 0 {
                let state = geometry.automaton[(state >> 8) as usize + way as usize];
                let untried = state as u8 & geometry.open[self.blank];
                path.push(Frame {
                    way: Some(way),
                    distances: self.distances,
                    state,
                    untried,
                    moves,
                });
            } else {
                self.slide(way.opposite());
            }
        }
        pass.count(nodes);
    }
}
