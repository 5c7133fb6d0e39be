//! `tour stuck`: every run of Warnsdorff's rule is made again, one by one.

use super::graph::Graph;
use super::puzzle::Puzzle;
use crate::board::Cell;
use crate::budget::Budget;
use crate::envelope::Answer;
use crate::finding::{Fault, Finding};
use crate::recount::{self, Halt, Tally};

/// The runs recurse once for each cell.
const MOST_CELLS: usize = 2_000;

pub fn examine(answer: &Answer, puzzle: &Puzzle) -> Result<Finding, Fault> {
    if let Some(finding) = answer.without_whole_count()? {
        return Ok(finding);
    }
    let count = answer.count()?;
    if answer.input.has("tie_break") || puzzle.cells > MOST_CELLS {
        return Ok(Finding::unchecked("only a small count over all ties is made again"));
    }
    let (mut tally, budget) =
        (Tally::expecting(recount::expected(count)), &mut Budget::for_search());
    let mut runs = || -> Result<(), Halt> {
        let (graph, mut seen) = (Graph::new(puzzle, budget)?, vec![false; puzzle.board.cells()]);
        let mut starts =
            puzzle.board.open_cells().filter(|&it| puzzle.ends[0].is_none_or(|from| from == it));
        starts.try_for_each(|start| {
            run(&graph, start, puzzle.cells - 1, &mut seen, &mut tally, budget)
        })
    };
    let ended = runs();
    tally.conclude(ended).judge(count)
}

fn run(
    graph: &Graph,
    cell: Cell,
    left: usize,
    seen: &mut [bool],
    stuck: &mut Tally,
    budget: &mut Budget,
) -> Result<(), Halt> {
    budget.spend(50 + 2 * graph.near(cell).len().pow(2))?;
    seen[cell] = true;
    let onward = |from: Cell| graph.near(from).iter().copied().filter(|&to| !seen[to]);
    let choices: Vec<(usize, Cell)> = onward(cell).map(|to| (onward(to).count(), to)).collect();
    match choices.iter().min() {
        None if left > 0 => stuck.add_one()?,
        fewest => {
            for choice in choices.iter().filter(|it| Some(it.0) == fewest.map(|least| least.0)) {
                run(graph, choice.1, left - 1, seen, stuck, budget)?;
            }
        }
    }
    seen[cell] = false;
    Ok(())
}
