//! The reasons why a queens puzzle has no solution.

use super::puzzle::{Occupancy, Puzzle, at};
use super::{count, repair, weights};
use crate::board::point;
use crate::budget::Budget;
use crate::fields::Fields;
use crate::finding::{Exit, Finding, Within, fail, quoted, require};
use crate::recount::judge_none;

/// Pólya's theorem: a torus has a solution exactly when its side is prime to 6.
pub(super) fn is_barren_torus(puzzle: &Puzzle) -> bool {
    puzzle.torus && (puzzle.side.is_multiple_of(2) || puzzle.side.is_multiple_of(3))
}

/// Whether a known construction gives a solution: off a torus, one does for all but 2 and 3.
pub(super) fn has_construction(puzzle: &Puzzle) -> bool {
    let unconstrained = puzzle.fixed.is_empty() && puzzle.reserved.is_empty();
    unconstrained && !is_barren_torus(puzzle) && !matches!(puzzle.side, 2 | 3)
}

/// False if no solution is quickly found.
pub(super) fn has_solution(puzzle: &Puzzle, budget: &Budget) -> bool {
    /// A search settles a smaller puzzle sooner.
    const FEWEST_REPAIRED: usize = 20;
    let is_large = puzzle.side >= puzzle.fixed.len() + FEWEST_REPAIRED;
    puzzle.symmetry.is_none()
        && (has_construction(puzzle)
            || is_large && repair::finds_one(puzzle, &mut budget.for_cheap_test()).unwrap_or(false))
}

pub(super) fn examine(
    puzzle: &Puzzle,
    result: Fields,
    budget: &mut Budget,
) -> Result<Finding, Exit> {
    result.optional::<&str>("message")?;
    let kind = puzzle.symmetry.map_or("none", |it| it.kind());
    let centre = at(puzzle.side / 2, puzzle.side / 2);
    let has_centre = puzzle.side % 2 == 1 && kind.ends_with("turn");
    let reason = result.get("reason")?;
    if reason == "centre" && has_centre {
        let is_shut = puzzle.is_reserved(centre)
            || !puzzle.fixed.contains(&centre) && Occupancy::by_fixed(puzzle)?.0.attacks(centre);
        require!(is_shut, "a queen may stand in the centre");
        return Ok(Finding::checked("the turn needs a queen in the centre, where none can stand"));
    }
    // A turn takes the middle column to a middle line, so its queen stands in the centre.
    let puzzle = &puzzle.with_queens((has_centre && !puzzle.is_reserved(centre)).then_some(centre));
    match reason {
        "mirror" if matches!(kind, "mirror" | "diagonal") => {
            Ok(Finding::checked("a queen attacks her mirror image"))
        }
        "fours" if kind == "quarter-turn" && puzzle.side % 4 > 1 => {
            Ok(Finding::checked("a quarter turn keeps 4k or 4k + 1 queens"))
        }
        "clash" => clash(puzzle, result),
        "empty-column" => empty_line(puzzle, 0, result.get("line")?),
        "empty-row" => empty_line(puzzle, 1, result.get("line")?),
        "torus-size" => {
            let barren = is_barren_torus(puzzle);
            require!(barren, "the board is not a torus whose side shares a factor with 6");
            Ok(Finding::checked("the side of the torus shares a factor with 6"))
        }
        "weights" => weights::examine(puzzle, result.get("weights")?).within("result.weights"),
        "exhausted" => {
            let has_one = has_solution(puzzle, budget);
            require!(!has_one, "the status is impossible, but there is a solution");
            judge_none(count::recount(puzzle, false, 0, budget), "solution")
        }
        unknown => fail!("result.reason is {}, which is unknown", quoted(unknown)),
    }
}

fn clash(puzzle: &Puzzle, result: Fields) -> Result<Finding, Exit> {
    let [one, other] = puzzle.points(result, "cells")?[..] else {
        fail!("result.cells must name two queens");
    };
    let names = format!("{} and {}", point::name(one), point::name(other));
    require!(one != other, "result.cells must name two queens");
    require!([one, other].iter().all(|it| puzzle.fixed.contains(it)), "{names} are not both fixed");
    let attack = puzzle.lines(one).into_iter().zip(puzzle.lines(other)).any(|(a, b)| a == b);
    require!(attack, "{names} do not attack each other");
    Ok(Finding::checked(format!("the fixed queens on {names} attack each other")))
}

fn empty_line(puzzle: &Puzzle, axis: usize, number: u64) -> Result<Finding, Exit> {
    let name = format!("{} {number}", ["column", "row"][axis]);
    require!((1..=puzzle.side as u64).contains(&number), "there is no {name}");
    let line = number as usize - 1;
    let (occupied, _) = Occupancy::by_fixed(puzzle)?;
    require!(occupied.vacant(axis).any(|vacant| vacant == line), "{name} has a fixed queen");
    let mut cells = (0..puzzle.side).map(|it| if axis == 0 { at(line, it) } else { at(it, line) });
    if let Some(cell) = cells.find(|&cell| !occupied.attacks(cell) && !puzzle.is_reserved(cell)) {
        fail!("{name} has room for a queen on {}", point::name(cell));
    }
    Ok(Finding::checked(format!("every cell of {name} is reserved or attacked")))
}
