//! A lower bound for alike tiles: a sum over disjoint groups of kinds.
//!
//! Idea: a group is alone in the tray, and every other cell is blank. A table has its distances. A
//! kind that has too many arrangements for one is measured along each axis apart: across each cut,
//! as many of its tiles must pass as are in surplus on one side.

use bachet_core::{Job, Stop};
use bachet_search::states::{Guide, Packing, Table, UNREACHABLE};

use super::{Cell, Puzzle};
use crate::Metric;
use crate::arrangements::Arrangements;

/// Tables have the entries that are asked for on a tray of so many cells, and fewer on a larger.
const USUAL_CELLS: u64 = 16;
const BYTES_AN_ENTRY: u64 = 16;

pub(super) struct Groups {
    packing: Packing,
    /// The word and the lowest bit of each cell's field, and its place along each axis.
    cells: Vec<((usize, u32), [usize; 3])>,
    measures: Vec<Measure>,
    tables: Vec<Table>,
    /// For each kind that is measured by axes, and each line of each axis: minus the goal's tiles.
    shortfalls: Vec<i32>,
    /// Where the lines of each axis start among those of a kind, and where they end.
    axes: [usize; 4],
    longest_move: u32,
}

#[derive(Clone, Copy)]
enum Measure {
    None,
    Table(usize),
    /// From this place in the shortfalls.
    Axes(usize),
}

impl Groups {
    /// With tables of about so many entries each, in so many bytes.
    pub fn new(puzzle: &Puzzle, entries: u64, memory: u64, job: &Job) -> Result<Self, Stop> {
        let size = puzzle.size();
        let goal = puzzle.goal_kinds();
        let alone = Arrangements::new(&puzzle.tray(), puzzle.kinds.len(), Metric::Single);
        let packing = alone.packing.clone();
        let [width, height, depth] = size.sides();
        let mut guide = Self {
            cells: (0..size.cells()).map(|cell| (packing.place(cell), size.point(cell))).collect(),
            measures: vec![Measure::None; puzzle.kinds.len()],
            tables: Vec::new(),
            shortfalls: Vec::new(),
            axes: [0, width, width + height, width + height + depth],
            longest_move: puzzle.rules().longest_move() as u32,
            packing,
        };
        let words = guide.packing.words() as u64;
        let tables_that_fit = memory / (BYTES_AN_ENTRY * words) / (size.cells() as u64 / 3 + 1);
        let entries = (entries.saturating_mul(USUAL_CELLS) / (size.cells() as u64 * words))
            .min(tables_that_fit);
        for (group, arrangements) in groups(puzzle, &goal, entries as f64) {
            if arrangements > entries as f64 {
                guide.measure_by_axes(group[0], &goal);
                continue;
            }
            group.iter().for_each(|&kind| {
                guide.measures[kind as usize] = Measure::Table(guide.tables.len())
            });
            let theirs: Vec<u32> =
                goal.iter().map(|kind| if group.contains(kind) { *kind } else { 0 }).collect();
            let room = memory.saturating_sub(guide.bytes());
            guide.tables.push(Table::new(
                &alone,
                &guide.packing.packed(&theirs),
                entries,
                room,
                job,
            )?);
        }
        Ok(guide)
    }

    fn measure_by_axes(&mut self, kind: u32, goal: &[u32]) {
        let first = self.shortfalls.len();
        self.measures[kind as usize] = Measure::Axes(first);
        self.shortfalls.resize(first + self.axes[3], 0);
        for ((_, point), _) in self.cells.iter().zip(goal).filter(|(_, due)| **due == kind) {
            (0..3).for_each(|axis| self.shortfalls[first + self.axes[axis] + point[axis]] -= 1);
        }
    }
}

/// The kinds in the order of the goal, in runs that have at most so many arrangements if they can.
fn groups(puzzle: &Puzzle, goal: &[u32], most: f64) -> Vec<(Vec<u32>, f64)> {
    let open = puzzle.goal().cells.iter().filter(|&cell| *cell != Cell::Hole).count();
    let choices = |free: usize, tiles: usize| -> f64 {
        (0..tiles).map(|taken| (free - taken) as f64 / (taken + 1) as f64).product()
    };
    let mut groups: Vec<(Vec<u32>, f64)> = Vec::new();
    let mut free = open;
    for (cell, &kind) in goal.iter().enumerate() {
        if goal[..cell].contains(&kind) || !matches!(puzzle.kinds[kind as usize], Cell::Tile(_)) {
            continue;
        }
        let tiles = goal.iter().filter(|&&other| other == kind).count();
        match groups.last_mut() {
            Some((group, arrangements)) if *arrangements * choices(free, tiles) <= most => {
                group.push(kind);
                *arrangements *= choices(free, tiles);
            }
            _ => {
                free = open;
                groups.push((vec![kind], choices(open, tiles)));
            }
        }
        free -= tiles;
    }
    groups
}

impl Guide for Groups {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        let words = self.packing.words();
        let mask = self.packing.mask();
        let mut alone = vec![0; words * self.tables.len()];
        let mut surpluses = self.shortfalls.clone();
        for state in states.chunks_exact(words) {
            alone.fill(0);
            surpluses.copy_from_slice(&self.shortfalls);
            for &((word, shift), point) in &self.cells {
                let kind = state[word] >> shift & mask;
                match self.measures[kind as usize] {
                    Measure::None => {}
                    Measure::Table(table) => alone[table * words + word] |= kind << shift,
                    Measure::Axes(first) => {
                        (0..3)
                            .for_each(|axis| surpluses[first + self.axes[axis] + point[axis]] += 1);
                    }
                }
            }
            // The surpluses along an axis add up to nothing, so one running sum serves them all.
            let mut crossing = 0;
            let mut steps = 0u32;
            for surplus in &surpluses {
                crossing += surplus;
                steps += i32::unsigned_abs(crossing);
            }
            for (table, group) in self.tables.iter().zip(alone.chunks_exact(words)) {
                steps = steps.saturating_add(table.distance(group));
            }
            estimates.push(if steps == UNREACHABLE {
                steps
            } else {
                steps.div_ceil(self.longest_move)
            });
        }
    }

    fn bytes(&self) -> u64 {
        self.tables.iter().map(Table::bytes).sum()
    }
}
