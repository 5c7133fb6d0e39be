//! A move as it is typed.

use bachet_library::board::Cell;
use bachet_library::game::workings::{Heap, Letter, number};
use bachet_library::game::{Position, Rules};

use super::boards::cell_of_sos;
use crate::prelude::*;

/// How to type a move.
pub(super) fn form(position: &Position) -> &'static str {
    match position {
        Position::Sum(_) => "the heaps that you leave, or `take N` or `take N from HEAP`",
        Position::Pile(_) | Position::Heap(_) => "`take N`",
        Position::Compound(_) => "the whole position that you leave",
        Position::Hand(_) => "a card",
        Position::Boxes(_) | Position::Pair(_) => "the two numbers that you leave",
        Position::Shape(_) => "the cell to bite, as in b2",
        Position::Board(_) => "a letter and a cell, as in `S b1`",
        Position::Node(_) => "the node to move to",
    }
}

/// What a short form of a move would leave.
fn by_short_form(position: &Position, words: &[&str]) -> Option<Position> {
    match (position, words) {
        (Position::Sum(sum), ["take", taken, rest @ ..]) => {
            let mut heaps = sum.heaps.iter().filter(|heap| !heap.is_zero());
            let heap = match rest {
                ["from", heap] => number(heap).ok()?,
                [] => heaps.next().filter(|_| heaps.next().is_none())?.clone(),
                _ => return None,
            };
            let index = sum.heaps.iter().position(|h| *h == heap)?;
            let taken = number(taken).ok()?;
            (taken <= heap).then(|| sum.with(index, [UBig::ZERO, heap - taken]))
        }
        (Position::Pile(pile), ["take", taken]) => {
            pile.after(&number(taken).ok()?).map(Position::Pile)
        }
        (Position::Heap(heap), ["take", taken]) => {
            let taken = number(taken).ok().filter(|taken| *taken <= heap.size)?;
            Some(Position::Heap(Heap { size: &heap.size - taken, ..heap.clone() }))
        }
        (Position::Hand(hand), [card]) => hand
            .followers()
            .into_iter()
            .find(|next| next.last() == card.parse().ok())
            .map(Position::Hand),
        (Position::Shape(shape), [cell]) if cell.starts_with(char::is_alphabetic) => {
            let cell: Cell = cell.parse().ok()?;
            shape.after_bite(&cell.row().into(), &cell.column().into()).map(Position::Shape)
        }
        (Position::Board(board), [letter @ ("s" | "o"), cell] | [cell, letter @ ("s" | "o")]) => {
            let cell: Cell = cell.parse().ok()?;
            let cell = (0..board.cells.len()).find(|&at| cell_of_sos(board, at) == cell)?;
            let letter = if *letter == "s" { Letter::S } else { Letter::O };
            Some(Position::Board(board.with(cell, letter)))
        }
        _ => None,
    }
}

pub(super) fn read(rules: &Rules, position: &Position, line: &str) -> Result<Position, Error> {
    let lowered = line.to_lowercase();
    let short = by_short_form(position, &lowered.split_whitespace().collect::<Vec<_>>());
    match short.or_else(|| rules.position(line).ok()) {
        Some(next) if position.leads_to(&next) => {
            Ok(next.with_player(position.player().unwrap_or_default().opponent()))
        }
        _ => refuse!("`{}` is no move here. Type {}.", excerpt(line), form(position)),
    }
}
