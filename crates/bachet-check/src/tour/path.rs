//! Replays a list of cells.

use super::listed::spelling;
use super::puzzle::Puzzle;
use crate::board::{Cell, Lines};
use crate::budget::Budget;
use crate::envelope::Answer;
use crate::finding::{Exit, Finding, require};

pub fn examine(answer: &Answer, puzzle: &Puzzle) -> Result<Finding, Exit> {
    let board = &puzzle.board;
    let budget = &mut Budget::for_replay(puzzle.cells);
    let lines = Lines::new(board, &puzzle.piece, budget)?;
    let (tour, fault) = follow(answer.value.split(' '), puzzle, &lines);
    fault.map_or(Ok(()), Err)?;
    let is_closed = is_closed(&tour, &lines);
    require!(is_closed || !puzzle.closed, "the tour does not end a move from its start");
    for &(place, cell) in &puzzle.pins {
        require!(tour[place] == cell, "number {} is not on {}", place + 1, board.name(cell));
    }
    require!(!puzzle.symmetric || puzzle.is_symmetric(&tour), "the tour is not symmetric");
    require!(!puzzle.half_board || puzzle.is_half_board(&tour), "no half is filled first");
    require!(!puzzle.magic || puzzle.is_magic(&tour), "the tour is not magic");
    if let Some(symmetry) = puzzle.symmetry {
        let is_circuit = puzzle.closed && !puzzle.numbered && puzzle.ends.contains(&None);
        let is_directed = puzzle.numbered || answer.input.flag("directed")?;
        let image = tour.iter().map(|&cell| symmetry.image(board, cell)).collect();
        let [own, image] =
            [tour.clone(), image].map(|list| spelling(list, is_circuit, is_directed));
        require!(own == image, "the tour lacks the symmetry");
    }
    answer.result.expect("length", tour.len() as u64)?;
    answer.result.expect_flag("closed", is_closed)?;
    Ok(Finding::checked(format!("the {} cells make a tour of the kind asked for", tour.len())))
}

pub fn is_closed(tour: &[Cell], lines: &Lines) -> bool {
    tour.len() > 2 && lines.attack(tour[0], tour[tour.len() - 1])
}

/// The cells as far as they are a legal path, and the fault if they are not a whole tour.
pub fn follow<'a>(
    names: impl Iterator<Item = &'a str>,
    puzzle: &Puzzle,
    lines: &Lines,
) -> (Vec<Cell>, Option<Exit>) {
    let board = &puzzle.board;
    let mut path = Vec::new();
    let mut seen = vec![false; board.cells()];
    let walk = || {
        for name in names {
            let cell = board.open_cell(name)?;
            require!(!seen[cell], "{name} is visited twice");
            if let Some(&last) = path.last() {
                require!(lines.attack(last, cell), "{} to {name} is no move", board.name(last));
            }
            seen[cell] = true;
            path.push(cell);
        }
        let visited = path.len();
        require!(visited == puzzle.cells, "{visited} of {} cells are visited", puzzle.cells);
        Ok(())
    };
    let fault = walk().err();
    (path, fault)
}
