//! Counts tours by meeting each as a list of cells, and each class by its least spelling.

use std::collections::HashSet;

use super::count::Question;
use super::search;
use crate::board::{Cell, Symmetry};
use crate::branches::{self, Claim};
use crate::budget::{Budget, Spent};
use crate::recount::{Recount, Tally};

const METHOD: &str = "a search from cell to cell";

pub fn count(question: &Question, expected: u128, budget: &mut Budget) -> Result<Recount, Spent> {
    let required = Vec::from_iter(question.puzzle.symmetry);
    Ok(Recount::up_to(expected, count_kept(question, &required, expected, budget)?, METHOD))
}

pub fn kept_by_all(
    question: &Question,
    subgroup: &[Symmetry],
    budget: &mut Budget,
) -> Result<u128, Spent> {
    count_kept(&Question { distinct: false, ..*question }, subgroup, u128::MAX, budget)
}

fn count_kept(
    question: &Question,
    required: &[Symmetry],
    expected: u128,
    budget: &mut Budget,
) -> Result<u128, Spent> {
    let &Question { puzzle, graph, directed, distinct } = question;
    let board = &puzzle.board;
    let is_circuit = question.is_circuit();
    let group = question.group(budget)?;
    let walk = |claim: &mut Claim, tally: &mut Tally, budget: &mut Budget| {
        let mut classes = HashSet::new();
        search::tours(puzzle, graph, claim, budget, &mut |tour, budget| {
            budget.spend(4 * tour.len() * (1 + 2 * group.len()))?;
            // A circuit is met from the start of each half.
            if is_circuit && puzzle.half_board && puzzle.is_upper(tour[0]) {
                return Ok(());
            }
            let image = |it: &Symmetry| {
                spelling(
                    tour.iter().map(|&cell| it.image(board, cell)).collect(),
                    is_circuit,
                    directed,
                )
            };
            if required.iter().any(|it| image(it) != spelling(tour.to_vec(), is_circuit, directed))
            {
                return Ok(());
            }
            let is_new = if distinct {
                budget.afford_table(classes.len(), 8 + 2 * tour.len())?;
                classes.insert(group.iter().map(image).min())
            } else if directed || !is_circuit && !puzzle.pins.is_empty() {
                true
            } else {
                // Both directions are met, and the lesser is counted.
                let list = spelling(tour.to_vec(), is_circuit, true);
                list == spelling(list.clone(), is_circuit, false)
            };
            tally.add(usize::from(is_new))
        })
    };
    let task = required
        .iter()
        .fold("tours as lists".to_owned(), |task, it| format!("{task}, kept by {}", it.name()));
    match distinct {
        true => branches::count_alone(expected, &walk, budget),
        false => branches::count(&task, expected, &walk, budget),
    }
}

/// The least list that stands for the same tour.
pub fn spelling(mut tour: Vec<Cell>, is_circuit: bool, directed: bool) -> Vec<Cell> {
    if is_circuit {
        let least = (0..tour.len()).min_by_key(|&at| tour[at]).unwrap_or(0);
        tour.rotate_left(least);
    }
    let turning = &mut tour[usize::from(is_circuit)..];
    if !directed && turning.first() > turning.last() {
        turning.reverse();
    }
    tour
}
