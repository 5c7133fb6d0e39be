//! The problem as a formula. CaDiCaL learns from its failures, which pays where few cells are open.

use bachet_core::{Job, Stop};
use bachet_search::sat::{Clauses, Formula, Literal, Solver, WORK_PER_CONFLICT};
use bachet_search::turns::{Meter, Turn};

use crate::Queens;
use crate::problem::Point;

/// With more open cells than this the formula is too large to be of use.
const MOST_CELLS: usize = 1 << 16;
const MOST_FREE_LINES: usize = 4096;
/// A line with no more cells has a clause for each pair of them.
const SHORT_LINE: usize = 12;
/// A conflict takes as long as so many steps of the other methods together, or far longer.
const STEPS_A_CONFLICT: u64 = 300;
/// If one in so many of the free cells is reserved, the solver is the likeliest to end first.
const MANY_RESERVED: usize = 4;
/// Otherwise it gets one part in so many of the time.
const HEDGE: u64 = 30;

pub(super) struct Sat<'a> {
    queens: &'a Queens,
    solver: Solver<'a>,
    /// The open cells, in order. Each one's variable is its place, from 1.
    cells: Vec<Point>,
    steps_a_conflict: u64,
    job: &'a Job,
}

impl<'a> Sat<'a> {
    /// There is none if the formula is too large, or this build has no solver.
    pub fn new(queens: &'a Queens, job: &'a Job) -> Result<Option<Self>, Stop> {
        let [columns, rows] = [0, 1].map(|axis| queens.free_lines(axis));
        if columns.len() > MOST_FREE_LINES {
            return Ok(None);
        }
        let cells: Vec<Point> = queens.open_cells().take(MOST_CELLS + 1).collect();
        if cells.len() > MOST_CELLS {
            return Ok(None);
        }
        let mut formula = Formula::new(job.memory() / 4);
        let stands = formula.variables(cells.len());
        let mut lines = [0; 4].map(|_| vec![Vec::new(); 2 * queens.n]);
        for (&cell, &stand) in cells.iter().zip(&stands) {
            for (family, line) in cell.into_iter().chain(queens.diagonals(cell)).enumerate() {
                lines[family][line].push(stand);
            }
            match cells.binary_search(&queens.turn.apply([queens.n; 2], cell)) {
                Ok(image) if stands[image] != stand => formula.clause([-stand, stands[image]]),
                _ => {}
            }
        }
        for (family, free) in [columns, rows].into_iter().enumerate() {
            free.into_iter().for_each(|line| formula.clause(lines[family][line].iter().copied()));
        }
        lines.iter().flatten().for_each(|line| at_most_one(&mut formula, line));
        let is_blocked = queens.reserved.len() * MANY_RESERVED >= queens.n * queens.n;
        let steps_a_conflict = STEPS_A_CONFLICT * if is_blocked { 1 } else { HEDGE };
        Ok(Solver::of(&formula, job)?.map(|solver| Self {
            queens,
            solver,
            cells,
            steps_a_conflict,
            job,
        }))
    }

    pub fn turn(&mut self, effort: u64) -> Result<Turn<Vec<u32>>, Stop> {
        let work = (effort / self.steps_a_conflict).saturating_mul(WORK_PER_CONFLICT);
        Ok(match self.solver.turn(work, &mut Meter::new(self.job))? {
            Turn::Found(()) => {
                let placed = self.cells.iter().zip(1..).filter(|it| self.solver.is_true(it.1));
                let mut rows = vec![0; self.queens.n];
                for &[column, row] in placed.map(|it| it.0).chain(&self.queens.fixed) {
                    rows[column] = row as u32;
                }
                Turn::Found(rows)
            }
            Turn::Exhausted => Turn::Exhausted,
            Turn::Paused => Turn::Paused,
        })
    }
}

fn at_most_one(formula: &mut Formula, line: &[Literal]) {
    if line.len() > SHORT_LINE {
        return formula.at_most(line, 1);
    }
    for (place, &later) in line.iter().enumerate() {
        line[..place].iter().for_each(|&earlier| formula.clause([-earlier, -later]));
    }
}
