//! The exact search, for any size and any given queens.
//!
//! Idea: keep the number of open cells in each free row and column, and branch on the line that
//! has the fewest. Cost: a node takes time in proportion to the queens that are still to be placed.

use bachet_core::symmetry::Isometry;
use bachet_core::{Error, Job, Random, Stop, past_limit};

use crate::Queens;
use crate::problem::Point;

/// The most queens that the search is asked to place.
pub(crate) const DEEPEST: usize = 4096;
const STEPS_PER_POLL: u64 = 100_000;

/// A column (axis 0) or a row (axis 1).
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub axis: usize,
    pub number: usize,
}

/// A partial placement. Queens are lifted in the reverse order of their placing.
#[derive(Clone)]
pub(crate) struct Search<'a> {
    pub queens: &'a Queens,
    /// For each axis, the lines that were free at the start; the first `left` still are.
    lines: [Vec<usize>; 2],
    /// Where each line stands in `lines`, or past the end.
    places: [Vec<usize>; 2],
    /// How many open cells each free line has.
    room: [Vec<u32>; 2],
    taken: [Vec<bool>; 2],
    /// The row of each column's queen, where it has one.
    pub rows: Vec<u32>,
    pub left: usize,
    /// Lines looked at so far.
    pub steps: u64,
    next_poll: u64,
}

impl<'a> Search<'a> {
    /// The problem must have no plain obstacle.
    pub fn new(queens: &'a Queens) -> Result<Self, Error> {
        let n = queens.n;
        let left = queens.n - queens.fixed.len();
        if left > DEEPEST {
            past_limit!(
                "{left} queens to place are past the limit of {DEEPEST}: try `queens find`"
            );
        }
        let lines = [0, 1].map(|axis| queens.free_lines(axis));
        let taken = queens.taken_diagonals();
        let mut places = [0; 2].map(|_| vec![n; n]);
        let mut room = [0; 2].map(|_| vec![0; n]);
        for (place, (&column, &row)) in lines[0].iter().zip(&lines[1]).enumerate() {
            places[0][column] = place;
            places[1][row] = place;
            for &row in lines[1].iter().filter(|&&row| queens.is_open(&taken, [column, row])) {
                room[0][column] += 1;
                room[1][row] += 1;
            }
        }
        let mut rows = vec![0; n];
        queens.fixed.iter().for_each(|&[column, row]| rows[column] = row as u32);
        Ok(Self { queens, lines, places, room, taken, rows, left, steps: 0, next_poll: 0 })
    }

    pub fn free(&self, axis: usize) -> &[usize] {
        &self.lines[axis][..self.left]
    }

    #[inline]
    pub fn is_open(&self, point: Point) -> bool {
        self.places[0][point[0]] < self.left
            && self.places[1][point[1]] < self.left
            && self.queens.is_open(&self.taken, point)
    }

    /// The open cells of a free line.
    pub fn cells(&self, line: Line) -> impl Iterator<Item = Point> {
        (0..self.left).filter_map(move |place| self.crossing(line, place))
    }

    #[inline]
    fn crossing(&self, Line { axis, number }: Line, place: usize) -> Option<Point> {
        let other = self.lines[1 - axis][place];
        let point = if axis == 0 { [number, other] } else { [other, number] };
        self.queens.is_open(&self.taken, point).then_some(point)
    }

    /// The free line with the fewest open cells, and how many it has.
    pub fn tightest(&self) -> Option<(Line, u32)> {
        let key = |axis: usize, number: usize| {
            u64::from(self.room[axis][number]) << 32 | (number << 1 | axis) as u64
        };
        let pairs = self.free(0).iter().zip(self.free(1));
        let least = pairs.map(|(&column, &row)| key(0, column).min(key(1, row))).min()?;
        let line = Line { axis: (least & 1) as usize, number: least as u32 as usize >> 1 };
        Some((line, (least >> 32) as u32))
    }

    /// Places a queen on an open cell, does `work`, and lifts her again.
    #[inline]
    pub fn with_queen<T>(&mut self, queen: Point, work: impl FnOnce(&mut Self) -> T) -> T {
        self.left -= 1;
        let places = [0, 1].map(|axis| self.places[axis][queen[axis]]);
        self.swap_with_last(places);
        self.rows[queen[0]] = queen[1] as u32;
        self.change_room(queen, -1);
        let [rising, falling] = self.queens.diagonals(queen);
        self.taken[0][rising] = true;
        self.taken[1][falling] = true;
        let result = work(self);
        self.taken[0][rising] = false;
        self.taken[1][falling] = false;
        self.change_room(queen, 1);
        self.swap_with_last(places);
        self.left += 1;
        result
    }

    /// The same with her images under the symmetry that is asked for, unless they can't all stand.
    #[inline]
    pub fn with_images<T>(
        &mut self,
        queen: Point,
        mut work: impl FnMut(&mut Self) -> T,
    ) -> Option<T> {
        match self.queens.is_symmetric() {
            true => self.with_orbit(queen, queen, self.queens.turn, &mut work),
            false => Some(self.with_queen(queen, work)),
        }
    }

    fn with_orbit<T>(
        &mut self,
        first: Point,
        cell: Point,
        turn: Isometry,
        work: &mut dyn FnMut(&mut Self) -> T,
    ) -> Option<T> {
        self.with_queen(cell, |search| match turn.apply([search.queens.n; 2], cell) {
            image if image == first => Some(work(search)),
            image if search.is_open(image) => search.with_orbit(first, image, turn, work),
            _ => None,
        })
    }

    /// The problem in which the queens so far are given.
    pub fn as_problem(&self) -> Queens {
        let taken = (0..self.queens.n).filter(|&column| self.places[0][column] >= self.left);
        let fixed = taken.map(|column| [column, self.rows[column] as usize]).collect();
        Queens { fixed, ..self.queens.clone() }
    }

    fn swap_with_last(&mut self, places: [usize; 2]) {
        for (axis, place) in places.into_iter().enumerate() {
            self.lines[axis].swap(place, self.left);
            self.places[axis][self.lines[axis][place]] = place;
            self.places[axis][self.lines[axis][self.left]] = self.left;
        }
    }

    /// Counts the cells that a queen attacks into or out of the other lines' room.
    fn change_room(&mut self, [column, row]: Point, change: i32) {
        let n = self.queens.n;
        let is_torus = self.queens.is_torus;
        self.steps += self.left as u64 + 1;
        for place in 0..self.left {
            let other_column = self.lines[0][place];
            let other_row = self.lines[1][place];
            let mut count = |axis: usize, line: usize, point: Point| {
                let change = i32::from(self.queens.is_open(&self.taken, point)) * change;
                self.room[axis][line] = self.room[axis][line].wrapping_add_signed(change);
            };
            count(0, other_column, [other_column, row]);
            count(1, other_row, [column, other_row]);
            for shifted in [n + column + other_row - row, n + column + row - other_row] {
                let hit = if is_torus { shifted % n } else { shifted.wrapping_sub(n) };
                if hit < n && self.places[0][hit] < self.left {
                    count(0, hit, [hit, other_row]);
                    count(1, other_row, [hit, other_row]);
                }
            }
        }
    }

    pub fn poll(&mut self, job: &Job) -> Result<(), Stop> {
        if self.steps < self.next_poll {
            return Ok(());
        }
        self.next_poll = self.steps + STEPS_PER_POLL;
        job.check()
    }

    /// Counts the completions that a turn keeps. The queens so far must be kept by it too.
    pub fn count(&mut self, turn: Isometry, job: &Job) -> Result<u128, Stop> {
        self.poll(job)?;
        let Some((line, _)) = self.tightest() else { return Ok(1) };
        let mut total = 0;
        for place in 0..self.left {
            if let Some(cell) = self.crossing(line, place) {
                total += self
                    .with_orbit(cell, cell, turn, &mut |it| it.count(turn, job))
                    .unwrap_or(Ok(0))?;
            }
        }
        Ok(total)
    }

    /// Whether there is a completion, which is then in `rows`. It gives up once `steps` reaches
    /// `last_step`. Each line is tried from a random cell on.
    pub fn completes(
        &mut self,
        last_step: u64,
        random: &mut Random,
        job: &Job,
    ) -> Result<Option<bool>, Stop> {
        self.poll(job)?;
        let Some((line, room)) = self.tightest() else { return Ok(Some(true)) };
        if self.steps >= last_step {
            return Ok(None);
        }
        let first = if room > 1 { random.below(self.left) } else { 0 };
        for place in (first..self.left).chain(0..first) {
            let Some(cell) = self.crossing(line, place) else { continue };
            let below = self.with_images(cell, |search| search.completes(last_step, random, job));
            match below.unwrap_or(Ok(Some(false)))? {
                Some(false) => {}
                settled => return Ok(settled),
            }
        }
        Ok(Some(false))
    }

    /// Estimates the nodes of a count from random paths (Knuth, Mathematics of Computation 29, 1975).
    pub fn estimate_nodes(&mut self) -> f64 {
        let paths = (4_000_000 / (self.left * self.left + 1)).clamp(1, 300);
        let mut random = Random::new(0, 0);
        (0..paths).map(|_| self.nodes_by_path(&mut random)).sum::<f64>() / paths as f64
    }

    fn nodes_by_path(&mut self, random: &mut Random) -> f64 {
        let Some((line, room @ 1..)) = self.tightest() else { return 1.0 };
        let cell = self.cells(line).nth(random.below(room as usize));
        let below = cell.map(|cell| self.with_queen(cell, |search| search.nodes_by_path(random)));
        1.0 + f64::from(room) * below.unwrap_or(0.0)
    }
}
