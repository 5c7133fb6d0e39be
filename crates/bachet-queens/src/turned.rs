//! Counts the solutions that a turn keeps, with a machine word for each kind of line.
//!
//! Idea: a queen is placed with all her images, so the search is half or a quarter as deep.

use bachet_core::symmetry::Isometry;
use bachet_core::{Job, Stop};

use crate::Queens;
use crate::problem::Point;

/// The name of the split. A unit's digits to the base n, lowest first, are the rows of the queens in
/// the first column that is free, and then in the first that is still free.
pub(crate) const SPLIT: &str = "turned-1";
const WIDEST: usize = 64;
const DIGITS: u32 = 2;
/// The job is polled while so many queens are still to place.
const POLLED_DEPTH: u32 = 14;

/// The lines that have a queen. A diagonal's bit is the row in which it meets the first column, for
/// a falling one, and the last column, for a rising one.
#[derive(Clone, Copy, Default)]
struct Taken {
    columns: u64,
    rows: u64,
    rising: u128,
    falling: u128,
}

pub(crate) struct Turned {
    n: usize,
    start: Taken,
    /// For each column, the rows where a queen attacks none of her images.
    open: Vec<u64>,
    /// For each cell, the lines of its whole orbit.
    orbits: Vec<Taken>,
}

impl Taken {
    fn of(queens: &Queens, [column, row]: Point) -> Self {
        let n = queens.n;
        let diagonal = |line: usize| match queens.is_torus {
            true => 1 << (line % n) | 1 << (line % n + n),
            false => 1 << line,
        };
        let (rising, falling) = (diagonal(row + n - 1 - column), diagonal(row + column));
        Self { columns: 1 << column, rows: 1 << row, rising, falling }
    }

    #[inline]
    fn with(self, other: &Self) -> Self {
        Self {
            columns: self.columns | other.columns,
            rows: self.rows | other.rows,
            rising: self.rising | other.rising,
            falling: self.falling | other.falling,
        }
    }

    fn meets(&self, other: &Self) -> bool {
        self.columns & other.columns != 0
            || self.rows & other.rows != 0
            || self.rising & other.rising != 0
            || self.falling & other.falling != 0
    }
}

impl Turned {
    /// There is none for a board that is too wide. The given queens must have the symmetry.
    pub fn new(queens: &Queens, turn: Isometry) -> Option<Self> {
        let n = Some(queens.n).filter(|n| (1..=WIDEST).contains(n))?;
        let start =
            queens.fixed.iter().fold(Taken::default(), |all, &it| all.with(&Taken::of(queens, it)));
        let mut open = vec![0; n];
        let mut orbits = vec![Taken::default(); n * n];
        for (place, orbit) in orbits.iter_mut().enumerate() {
            let first = [place / n, place % n];
            let next =
                |&cell: &Point| Some(turn.apply([n; 2], cell)).filter(|&image| image != first);
            let mut is_open = !queens.reserved.contains(&first);
            for lines in
                std::iter::successors(Some(first), next).map(|cell| Taken::of(queens, cell))
            {
                is_open &= !orbit.meets(&lines);
                *orbit = orbit.with(&lines);
            }
            open[first[0]] |= u64::from(is_open) << first[1];
        }
        Some(Self { n, start, open, orbits })
    }

    pub fn units(&self) -> u64 {
        (self.n as u64).pow(DIGITS)
    }

    /// The first free column and its open rows. The queens so far have the symmetry, so a cell that
    /// none attacks has no image that is attacked.
    #[inline]
    fn choices(&self, taken: &Taken) -> Option<(usize, u64)> {
        let column = taken.columns.trailing_ones() as usize;
        let open = self.open.get(column)?;
        let diagonals = (taken.rising >> (self.n - 1 - column) | taken.falling >> column) as u64;
        Some((column, open & !(taken.rows | diagonals)))
    }

    pub fn count(&self, unit: u64, job: &Job) -> Result<u128, Stop> {
        let mut taken = self.start;
        for row in (0..DIGITS).map(|place| (unit / (self.n as u64).pow(place)) as usize % self.n) {
            match self.choices(&taken) {
                None if row == 0 => {}
                Some((column, rows)) if rows >> row & 1 == 1 => {
                    taken = taken.with(&self.orbits[column * self.n + row]);
                }
                _ => return Ok(0),
            }
        }
        self.completions(&taken, job)
    }

    fn completions(&self, taken: &Taken, job: &Job) -> Result<u128, Stop> {
        let Some((column, mut rows)) = self.choices(taken) else { return Ok(1) };
        if rows != 0 && self.n as u32 - taken.columns.count_ones() > POLLED_DEPTH {
            job.check()?;
        }
        let mut total = 0;
        while rows != 0 {
            let orbit = &self.orbits[column * self.n + rows.trailing_zeros() as usize];
            total += self.completions(&taken.with(orbit), job)?;
            rows &= rows - 1;
        }
        Ok(total)
    }
}
