//! Best placements of the orthodox pieces on whole boards of any size, by construction.

use bachet_board::{Board, Piece};
use bachet_core::{Job, Stop};

use crate::{Certificate, Method, Solved};

/// Up to here, cliques are listed; and pieces that the quick bounds always settle are left to them.
const SHOWN_CELLS: usize = 1 << 20;

/// Places along the short and the long side.
type Points = Box<dyn Iterator<Item = (usize, usize)>>;

pub struct Pattern {
    pub size: usize,
    pub points: Points,
    method: Method,
    /// Whether each line along the long side has a piece, and can have no more.
    fills_lines: bool,
}

/// For a board with no pieces given.
pub fn best(board: &Board, piece: &Piece, job: &Job) -> Option<Result<Solved, Stop>> {
    let [width, height, 1] = board.sides() else { return None };
    let short = width.min(height);
    let long = width.max(height);
    let pattern = match board.is_torus() {
        true => on_torus(piece, short, long),
        false => on_rectangle(piece, short, long).filter(|_| board.is_unglued()),
    }
    .filter(|_| board.open().count() == board.area())?;
    if 8 * pattern.size as u64 > job.memory() {
        return Some(Err(Stop::Memory));
    }
    let index = |(a, b)| board.at(if width <= height { [a, b, 0] } else { [b, a, 0] });
    let mut cells = Vec::with_capacity(pattern.size);
    cells.extend(pattern.points.map(index));
    assert_eq!(cells.len(), pattern.size);
    let lines = (0..short).map(|a| (0..long).map(|b| index((a, b))).collect());
    let is_shown = pattern.fills_lines && board.area() <= SHOWN_CELLS;
    Some(Ok(Solved {
        certificate: is_shown.then(|| Certificate::Cliques(lines.collect())),
        ..Solved::of_cells(cells, pattern.size, None, pattern.method)
    }))
}

fn in_each_line(lines: usize, place: impl Fn(usize) -> usize + 'static) -> Pattern {
    let points = Box::new((0..lines).map(move |line| (line, place(line))));
    Pattern { size: lines, points, method: Method::PieceInEachLine, fills_lines: true }
}

fn on_rectangle(piece: &Piece, short: usize, long: usize) -> Option<Pattern> {
    if piece.is("rook") {
        return Some(in_each_line(short, |line| line));
    }
    if piece.is("queen") && short >= 4 {
        return Some(in_each_line(short, move |line| bachet_queens::staircase(short, line)));
    }
    if short * long <= SHOWN_CELLS { None } else { unshown(piece, short, long) }
}

/// The patterns whose bounds are theorems.
pub fn unshown(piece: &Piece, short: usize, long: usize) -> Option<Pattern> {
    let (size, points, method): (_, Points, _) = if piece.is("king") {
        let row = move |b| (0..short).step_by(2).map(move |a| (a, b));
        let points = Box::new((0..long).step_by(2).flat_map(row));
        (short.div_ceil(2) * long.div_ceil(2), points, Method::KingInEachBlock)
    } else if piece.is("wazir") || piece.is("knight") && short >= 3 {
        // On these boards the moves pair off all the cells, but for one if their number is odd.
        let row = move |b: usize| (b % 2..short).step_by(2).map(move |a| (a, b));
        ((short * long).div_ceil(2), Box::new((0..long).flat_map(row)), Method::OneColour)
    } else if piece.is("bishop") && short == long && short > 1 {
        // There are 2n - 1 diagonals one way, and the two that are corners attack each other.
        let points = (0..short).map(|a| (a, 0)).chain((1..short - 1).map(move |a| (a, long - 1)));
        (2 * short - 2, Box::new(points), Method::OppositeEdges)
    } else {
        return None;
    };
    Some(Pattern { size, points, method, fills_lines: false })
}

fn on_torus(piece: &Piece, short: usize, long: usize) -> Option<Pattern> {
    if piece.is("rook") {
        return Some(in_each_line(short, |line| line));
    }
    if piece.is("queen") && short == long && matches!(short % 6, 1 | 5) {
        return Some(in_each_line(short, move |line| 2 * line % short));
    }
    // With two even sides, blocks of 2x2 give a certificate.
    let has_blocks = short.is_multiple_of(2) && long.is_multiple_of(2);
    if !piece.is("king") || short < 2 || has_blocks && short * long <= SHOWN_CELLS {
        return None;
    }
    // Two neighbouring lines hold half a line of kings, rounded down, and a line is in two pairs.
    let size = (long * (short / 2) / 2).min(short * (long / 2) / 2);
    // Kings that are close in this order are far apart across the board, and the rest along it.
    let point = move |king: usize| (king * (long / 2) % size * short / size, king * long / size);
    let method = Method::Lattice;
    Some(Pattern { size, points: Box::new((0..size).map(point)), method, fills_lines: false })
}
