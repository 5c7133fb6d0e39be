//! Kings, rooks, bishops and wazirs on plain boards, by theorem and construction.
//!
//! Kings: no king covers two of the cells whose coordinates are multiples of three.
//! Rooks: with fewer than the shorter side, a row and a column are empty, and so is their crossing.
//! Bishops: an n×n board takes n, and a middle column does it (Yaglom and Yaglom).

use bachet_board::{Piece, Symmetry};
use bachet_core::exact::UBig;

use super::grid;
use crate::independent::rooks;
use crate::{Certificate, Guard, Method, Problem, Solved};

#[derive(PartialEq, Eq)]
enum Kind {
    King,
    Rook,
    Bishop,
    /// With its cells.
    Wazir(Vec<usize>),
}

pub struct Classic {
    kind: Kind,
    guard: Guard,
    width: usize,
    height: usize,
}

impl Classic {
    pub fn of(problem: &Problem, piece: &Piece, guard: Guard) -> Option<Self> {
        let board = &problem.board;
        let [width, height, levels] = problem.board.sides();
        let is_whole = levels == 1 && board.open().count() == board.area();
        let kind = match guard {
            _ if !problem.fixed[0].is_empty() || !is_whole || problem.is_symmetric() => {
                return None;
            }
            _ if board.is_graph() || board.glue().is_twisted() => return None,
            // A torus gives a rook no cell that it did not have.
            _ if piece.is("rook") && width.min(height) > 1 => Kind::Rook,
            _ if !board.is_unglued() => return None,
            Guard::Protected => return None,
            _ if piece.is("king") => Kind::King,
            _ if piece.is("bishop") && width == height => Kind::Bishop,
            Guard::Free if piece.is("wazir") => Kind::Wazir(grid::least_cover(width, height)?),
            _ => return None,
        };
        Some(Self { kind, guard, width, height })
    }

    pub fn best(&self) -> Solved {
        let Self { width, height, .. } = *self;
        let every_third = |shift: usize| {
            let along =
                move |side: usize| (0..side).step_by(3).map(move |at| (at + shift).min(side - 1));
            along(height).flat_map(move |row| along(width).map(move |column| column + width * row))
        };
        let column = |column: usize| (0..height).map(|row| column + width * row).collect();
        let (cells, method): (Vec<usize>, _) = match &self.kind {
            Kind::Wazir(cells) => (cells.clone(), Method::GridTheorem),
            Kind::King => (every_third(1).collect(), Method::Blocks),
            Kind::Bishop => (column(width / 2), Method::Yaglom),
            Kind::Rook => {
                let cells = match self.guard {
                    Guard::Protected if width <= height => (0..width).collect(),
                    Guard::Protected => column(0),
                    _ => (0..width.min(height)).map(|along| along * (width + 1)).collect(),
                };
                (cells, Method::EmptyLines)
            }
        };
        let certificate = (self.kind == Kind::King).then(|| Certificate::Weights {
            weights: every_third(0).map(|cell| (cell, 1)).collect(),
            most: 1,
        });
        let bound = cells.len();
        Solved { certificate, ..Solved::of_cells(cells, bound, None, method) }
    }

    /// Whether [`count`](Self::count) has a formula for all the placements.
    pub fn is_counted(&self) -> bool {
        self.kind == Kind::Rook
    }

    /// The best placements that a symmetry keeps, if there is a formula. The best rooks are one in
    /// each column, or one in each row, whichever are fewer.
    pub fn count(&self, symmetry: &Symmetry) -> Option<UBig> {
        let Self { width, height, guard, .. } = *self;
        let [(source, flips_columns), (_, flips_rows), _] = symmetry.axes();
        if !self.is_counted() {
            return None;
        }
        let sides = [width as u64, height as u64];
        let independent = || rooks::on_rectangle(sides, width.min(height) as u64, symmetry);
        if source == 1 {
            // Rows and columns change places, so each has one rook, and none is attacked.
            return Some(if guard == Guard::Protected { UBig::ZERO } else { independent() });
        }
        let columns = (width, flips_columns);
        let rows = (height, flips_rows);
        let (lines, places) = if width <= height { (columns, rows) } else { (rows, columns) };
        Some(match guard {
            Guard::Independent => independent(),
            Guard::Free if width != height => one_in_each(lines, places),
            Guard::Free => one_in_each(lines, places) + one_in_each(places, lines) - independent(),
            Guard::Protected if width != height => protected(lines, places),
            Guard::Protected => protected(lines, places) + protected(places, lines),
        })
    }
}

/// How many lines there are, and whether the symmetry reverses their order.
type Lines = (usize, bool);

fn one_in_each((lines, flips_lines): Lines, (places, flips_places): Lines) -> UBig {
    let unmoved = UBig::from(if flips_places { places % 2 } else { places });
    if flips_lines {
        UBig::from(places).pow(lines / 2) * unmoved.pow(lines % 2)
    } else {
        unmoved.pow(lines)
    }
}

/// As [`one_in_each`], with none alone at its place. There are at least two lines.
fn protected((lines, flips_lines): Lines, (places, flips_places): Lines) -> UBig {
    let pairs = lines / 2;
    let has_middle = lines % 2 == 1;
    let anywhere = |places: usize| UBig::from(places).pow(pairs);
    match (flips_lines, flips_places) {
        (false, false) => none_alone(lines, places, 1),
        (false, true) => UBig::from(places % 2),
        // The rook of a middle line needs one of the pairs at its place.
        (true, false) if has_middle => (anywhere(places) - anywhere(places - 1)) * places,
        (true, false) => anywhere(places),
        (true, true) if !has_middle => none_alone(pairs, places, 2),
        (true, true) if places % 2 == 0 => UBig::ZERO,
        (true, true) => none_alone(pairs, places, 2) - none_alone(pairs, places - 1, 2),
    }
}

/// The ways to give each line a place so that no set of `size` places is chosen just once, by
/// inclusion and exclusion. A place that is left over is in no set.
fn none_alone(lines: usize, places: usize, size: usize) -> UBig {
    let mut sums = [UBig::ZERO, UBig::ZERO];
    let sets = places / size;
    let mut loners = UBig::ONE;
    for alone in 0..=lines.min(sets) {
        sums[alone % 2] += &loners * UBig::from(places - size * alone).pow(lines - alone);
        loners = loners * (lines - alone) * (size * (sets - alone)) / (alone + 1);
    }
    &sums[0] - &sums[1]
}
