//! The solutions that a rotation keeps, found an orbit of queens at a time.
//!
//! No reflection keeps a solution beyond one cell: a queen would attack her image.

use super::puzzle::{Occupancy, Puzzle, at};
use crate::board::{Point, Symmetry};
use crate::budget::{Budget, Spent};
use crate::sets;

/// The search recurses for each orbit.
const MOST_VACANT: usize = 4_096;
const WIDEST: usize = u64::BITS as usize;

/// The half turn and a quarter turn, as far as they keep the puzzle, each with its number of kin.
pub fn turns(puzzle: &Puzzle) -> Vec<(Symmetry, u8)> {
    let last = puzzle.side.saturating_sub(1);
    let group = puzzle.symmetries();
    let taking_corners = |images: [Point; 2]| {
        group
            .iter()
            .copied()
            .find(|it| [at(0, 0), at(last, 0)].map(|corner| it.apply(corner)) == images)
    };
    let half = taking_corners([at(last, last), at(0, last)]).map(|turn| (turn, 1));
    let quarter = taking_corners([at(last, 0), at(last, last)]).map(|turn| (turn, 2));
    half.into_iter().chain(quarter).collect()
}

pub fn count(puzzle: &Puzzle, turn: &Symmetry, budget: &mut Budget) -> Result<u128, Spent> {
    if puzzle.side - puzzle.fixed.len().min(puzzle.side) > MOST_VACANT {
        return Err(Spent);
    }
    let (mut occupied, clash) = Occupancy::by_fixed(puzzle)?;
    if !clash && puzzle.side <= WIDEST {
        return by_words(puzzle, turn, &occupied, budget);
    }
    let lines = [0, 1].map(|axis| Vec::from_iter(occupied.vacant(axis)));
    if clash { Ok(0) } else { extend(puzzle, turn, &lines[0], &lines[1], &mut occupied, budget) }
}

/// The solutions that a subgroup keeps. It lacks the identity.
pub fn kept_by_all(
    puzzle: &Puzzle,
    subgroup: &[Symmetry],
    budget: &mut Budget,
) -> Result<u128, Spent> {
    match subgroup
        .iter()
        .find(|it| it.powers().len() == subgroup.len() && it.kind().ends_with("turn"))
    {
        Some(turn) if turn.kind() == "half-turn" || puzzle.side % 4 < 2 => {
            count(puzzle, turn, budget)
        }
        _ => Ok(0),
    }
}

/// For each column, a bit for each row.
type Cells = [u64; WIDEST];

/// The open cells are kept column by column, and the column with the fewest is filled next.
fn by_words(
    puzzle: &Puzzle,
    turn: &Symmetry,
    occupied: &Occupancy,
    budget: &mut Budget,
) -> Result<u128, Spent> {
    let side = puzzle.side;
    budget.spend(40 * side.pow(4))?;
    let attack = |one: Point, other: Point| {
        puzzle.lines(one).into_iter().zip(puzzle.lines(other)).any(|(a, b)| a == b)
    };
    let cells = |is_in: &dyn Fn(Point) -> bool| -> Cells {
        let rows = |column: usize| {
            (0..side)
                .filter(|&row| column < side && is_in(at(column, row)))
                .map(|row| 1 << row)
                .sum()
        };
        std::array::from_fn(rows)
    };
    let orbit = |first: Point| {
        Vec::from_iter(std::iter::successors(Some(first), |&it| {
            Some(turn.apply(it)).filter(|&image| image != first)
        }))
    };
    let open = cells(&|cell| {
        !occupied.attacks(cell)
            && !puzzle.is_reserved(cell)
            && orbit(cell)[1..].iter().all(|&it| !attack(cell, it))
    });
    // For each cell, the columns of its orbit, and the cells that this leaves open.
    let effect = |place: usize| {
        let queens = orbit(at(place / side, place % side));
        (
            queens.iter().fold(0, |all, it| all | 1 << it[0]),
            cells(&|cell| queens.iter().all(|&it| !attack(it, cell))),
        )
    };
    let effects = Vec::from_iter((0..side * side).map(effect));
    // A column is as full as its image under the half turn, so the left half stands for both.
    let vacant =
        occupied.vacant(0).filter(|column| 2 * column < side).map(|column| 1 << column).sum();
    fill(vacant, &open, &effects, side, budget)
}

fn fill(
    vacant: u64,
    open: &Cells,
    effects: &[(u64, Cells)],
    side: usize,
    budget: &mut Budget,
) -> Result<u128, Spent> {
    let Some(column) = sets::members(vacant).min_by_key(|&it| open[it].count_ones()) else {
        return Ok(1);
    };
    let mut count = 0;
    let mut next = [0; WIDEST];
    for row in sets::members(open[column]) {
        budget.spend(15 + 3 * vacant.count_ones() as usize)?;
        let (filled, left_open) = &effects[column * side + row];
        let has_room = sets::members(vacant & !filled).all(|other| {
            next[other] = open[other] & left_open[other];
            next[other] != 0
        });
        if has_room {
            count += fill(vacant & !filled, &next, effects, side, budget)?;
        }
    }
    Ok(count)
}

fn extend(
    puzzle: &Puzzle,
    turn: &Symmetry,
    columns: &[usize],
    rows: &[usize],
    occupied: &mut Occupancy,
    budget: &mut Budget,
) -> Result<u128, Spent> {
    let Some(place) = columns.iter().position(|&it| occupied.is_vacant(0, it)) else {
        return Ok(1);
    };
    budget.spend(40 + 8 * rows.len())?;
    let mut count = 0;
    for first in rows.iter().map(|&row| at(columns[place], row)) {
        if occupied.attacks(first) || puzzle.is_reserved(first) {
            continue;
        }
        let mut orbit = [first; 4];
        let mut placed = 0;
        let mut queen = first;
        while !occupied.attacks(queen) {
            occupied.set(queen, true);
            orbit[placed] = queen;
            placed += 1;
            queen = turn.apply(queen);
        }
        if queen == first {
            count += extend(puzzle, turn, &columns[place + 1..], rows, occupied, budget)?;
        }
        orbit[..placed].iter().for_each(|&queen| occupied.set(queen, false));
    }
    Ok(count)
}
