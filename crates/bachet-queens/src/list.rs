//! Every solution, in lexicographic order.

use std::ops::ControlFlow;

use bachet_core::symmetry::Isometry;
use bachet_core::{Halt, Job, Random, Stop};

use crate::Queens;
use crate::find::is_solvable;
use crate::search::{Line, Search};

/// With more queens than this to place, a branch is entered only if it is known to have a solution:
/// the search that may take the lines in any order settles that far sooner.
const SHALLOW: usize = 16;
/// Its steps for each free cell, before stronger methods are called.
const SHORT_SEARCH: u64 = 32;

/// Visits the row of each column's queen, from 0. A class is shown by its least member.
pub fn list(
    queens: &Queens,
    distinct: bool,
    job: &Job,
    visit: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<(), Halt> {
    if queens.plain_obstacle().is_some() {
        return Ok(());
    }
    let mut search = Search::new(queens)?;
    let others = if distinct { queens.symmetries().split_off(1) } else { Vec::new() };
    let mut image = vec![0; queens.n];
    let mut visit = |rows: &[u32]| {
        let is_least = others.iter().all(|&symmetry| {
            turn(rows, symmetry, &mut image);
            *rows <= *image
        });
        if is_least { visit(rows) } else { ControlFlow::Continue(()) }
    };
    let mut walk = Walk { visit: &mut visit, random: Random::new(0, 0), job };
    Ok(walk.descend(&mut search).map(drop)?)
}

fn turn(rows: &[u32], symmetry: Isometry, image: &mut [u32]) {
    for (column, &row) in rows.iter().enumerate() {
        let [column, row] = symmetry.apply([rows.len(); 2], [column, row as usize]);
        image[column] = row as u32;
    }
}

struct Walk<'a> {
    visit: &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>,
    random: Random,
    job: &'a Job,
}

impl Walk<'_> {
    fn descend(&mut self, search: &mut Search<'_>) -> Result<ControlFlow<()>, Stop> {
        search.poll(self.job)?;
        let line = match search.tightest() {
            None => return Ok((self.visit)(&search.rows)),
            // A forced queen does not disturb the order.
            Some((line, ..=1)) => line,
            Some(_) if search.left > SHALLOW && !self.completes(search)? => {
                return Ok(ControlFlow::Continue(()));
            }
            Some(_) => Line { axis: 0, number: search.free(0).iter().copied().min().unwrap_or(0) },
        };
        let mut cells: Vec<_> = search.cells(line).collect();
        cells.sort_unstable();
        for cell in cells {
            let below = search.with_images(cell, |search| self.descend(search)).transpose()?;
            if below.is_some_and(|flow| flow.is_break()) {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn completes(&mut self, search: &mut Search<'_>) -> Result<bool, Stop> {
        let effort = (search.left as u64).pow(2) * SHORT_SEARCH;
        let last_step = search.steps.saturating_add(effort);
        match search.completes(last_step, &mut self.random, self.job)? {
            Some(settled) => Ok(settled),
            None => is_solvable(search, self.job),
        }
    }
}
