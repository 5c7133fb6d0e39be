//! A piece is a set of steps, each taken once (a leap) or again and again (a ride).
//!
//! Invariant: but for the pawn's, the reverse of a step is a step too, so attacks are mutual.

use std::iter;

use super::{Board, Cell, Point};
use crate::budget::{Budget, Spent};
use crate::decimal;
use crate::fields::Fields;
use crate::finding::{Exit, fail, quoted, require};
use crate::lists::sorted_set;

/// What it costs a budget to follow a piece to one cell.
pub(crate) const LANDING_COST: usize = 10;

const ALONG_EDGES: &str = "piece";

/// Each part is up to 48 steps, so their number is limited.
const MOST_PARTS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub step: Point,
    pub rides: bool,
}

/// The moves of a piece on one board.
pub(crate) struct Piece<'a> {
    pub name: &'a str,
    pub moves: Vec<Move>,
}

impl<'a> Piece<'a> {
    /// The name of an input's piece. On a graph it has none to choose.
    pub fn name_in(input: Fields<'a>) -> Result<&'a str, Exit> {
        require!(!(input.has("edges") && input.has("piece")), "input has both a graph and a piece");
        if input.has("edges") { Ok(ALONG_EDGES) } else { input.get("piece") }
    }

    pub fn read(name: &'a str, board: &Board) -> Result<Self, Exit> {
        let piece = Self::read_allowing_pawn(name, board)?;
        require!(name.split('+').all(|part| part != "pawn"), "a pawn is not allowed here");
        Ok(piece)
    }

    pub fn read_allowing_pawn(name: &'a str, board: &Board) -> Result<Self, Exit> {
        let mut moves = Self::moves_named(name, board)?;
        moves.iter_mut().for_each(|it| it.step = board.normal_step(it.step));
        moves.retain(|it| it.step != [0; 3]);
        Ok(Self { name, moves: sorted_set(moves) })
    }

    /// The moves of a piece that has been read, in order, before a torus makes some alike.
    pub fn unwrapped(name: &str, board: &Board) -> Vec<Move> {
        sorted_set(Self::moves_named(name, board).unwrap_or_default())
    }

    fn moves_named(name: &str, board: &Board) -> Result<Vec<Move>, Exit> {
        if board.is_graph() {
            require!(name == ALONG_EDGES, "{} is not the piece of a graph", quoted(name));
            return Ok(Vec::new());
        }
        require!(name.split('+').count() <= MOST_PARTS, "a piece has at most {MOST_PARTS} parts");
        let mut moves = Vec::new();
        for part in name.split('+') {
            if part == "pawn" {
                moves.extend([-1, 1].map(|side| Move { step: [side, 1, 0], rides: false }));
                continue;
            }
            for basic in spelt_out(part).split('+') {
                let Some((lengths, rides)) = leaper_or_rider(basic) else {
                    fail!("{} is not a piece", quoted(part));
                };
                moves.extend(turned(lengths).map(|step| Move { step, rides }));
            }
        }
        moves.retain(|it| board.size[2] > 1 || it.step[2] == 0);
        Ok(moves)
    }

    /// The open cells that the piece attacks on the empty board, in order.
    pub fn reach(
        &self,
        board: &Board,
        from: Cell,
        budget: &mut Budget,
    ) -> Result<Vec<Cell>, Spent> {
        let mut cells = board.edges(from).to_vec();
        budget.spend(LANDING_COST * cells.len())?;
        for way in &self.moves {
            let before = cells.len();
            cells.extend(way.landings(board, from));
            budget.spend(3 * LANDING_COST * (1 + cells.len() - before))?;
        }
        cells.retain(|&cell| board.is_open(cell));
        Ok(sorted_set(cells))
    }
}

impl Board {
    /// The open cells on which a leap or a ride lands in turn.
    pub fn stops(&self, from: Cell, step: Point, rides: bool) -> impl Iterator<Item = Cell> {
        let way = Move { step: self.normal_step(step), rides };
        way.landings(self, from).filter(|&cell| self.is_open(cell))
    }
}

impl Move {
    /// The cells landed on in turn on the empty board, reserved ones included.
    pub fn landings(self, board: &Board, from: Cell) -> impl Iterator<Item = Cell> {
        let mut at = board.point(from);
        let mut step = self.step;
        iter::from_fn(move || {
            at = board.landing(at, &mut step)?;
            Some(board.cell(at))
        })
        .take_while(move |&cell| cell != from)
        .take(if self.rides { usize::MAX } else { 1 })
    }
}

/// Whether two names spell one piece, on every board.
pub(crate) fn are_alike(one: &str, other: &str) -> bool {
    one == other
        || strides(one).is_some_and(|strides_of_one| Some(strides_of_one) == strides(other))
}

/// The steps of a piece, each with its lengths in order. A ride includes its leap.
fn strides(name: &str) -> Option<Vec<Move>> {
    let mut strides = Vec::new();
    for basic in name.split('+').flat_map(|part| spelt_out(part).split('+')) {
        let (mut step, rides) = leaper_or_rider(basic)?;
        step.sort_unstable();
        strides.extend([Move { step, rides }, Move { step, rides: false }]);
    }
    Some(sorted_set(strides))
}

fn spelt_out(part: &str) -> &str {
    match part {
        "king" => "leaper:0,1+leaper:1,1",
        "queen" => "rider:0,1+rider:1,1",
        "rook" => "rider:0,1",
        "bishop" => "rider:1,1",
        "knight" => "leaper:1,2",
        "wazir" => "leaper:0,1",
        "ferz" => "leaper:1,1",
        "camel" => "leaper:1,3",
        "zebra" => "leaper:2,3",
        "giraffe" => "leaper:1,4",
        "nightrider" => "rider:1,2",
        "amazon" => "rider:0,1+rider:1,1+leaper:1,2",
        other => other,
    }
}

/// Gives the lengths of the step, and whether it is ridden.
fn leaper_or_rider(text: &str) -> Option<(Point, bool)> {
    let (sort, numbers) = text.split_once(':')?;
    let numbers: Option<Vec<_>> = numbers.splitn(4, ',').map(decimal::small).collect();
    let lengths = match numbers?[..] {
        [first, second] => [0, first, second],
        [first, second, third] => [first, second, third],
        _ => return None,
    };
    (matches!(sort, "leaper" | "rider") && lengths != [0; 3])
        .then(|| (lengths.map(i64::from), sort == "rider"))
}

/// The lengths along the axes in any order, with any signs.
fn turned(lengths: Point) -> impl Iterator<Item = Point> {
    super::symmetry::turns().map(move |(axes, reversed)| {
        [0, 1, 2].map(|axis| lengths[axes[axis]] * if reversed[axis] { -1 } else { 1 })
    })
}
