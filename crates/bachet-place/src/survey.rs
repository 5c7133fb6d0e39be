//! What given pieces attack. Each ride ends at the next piece, so the cost is linear in the board.

use bachet_board::{Board, Cell, Piece};
use bachet_core::{Halt, Job, refuse};

/// Its ground, whether it is occupied and whether attacked, and its index if it is free.
const BYTES_A_CELL: usize = 11;

/// The cells that some pieces occupy or attack.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Survey {
    /// How many open cells are occupied or attacked.
    pub covered: usize,
    /// The indices of the others, in order. [`Board::cell`] names them.
    pub free: Vec<usize>,
    /// Whether no piece is attacked.
    pub is_independent: bool,
    /// Whether every piece is.
    pub is_protected: bool,
}

/// Two pieces on one cell are refused.
pub fn survey(board: &Board, men: &[(Piece, Vec<Cell>)], job: &Job) -> Result<Survey, Halt> {
    let indices = |(_, cells): &(_, Vec<Cell>)| cells.iter().map(|&it| board.stand(it)).collect();
    let placement = men.iter().map(indices).collect::<Result<Vec<Vec<usize>>, _>>()?;
    job.afford(BYTES_A_CELL * board.area())?;
    let mut occupied = vec![false; board.area()];
    let mut attacked = vec![false; board.area()];
    for &index in placement.iter().flatten() {
        if std::mem::replace(&mut occupied[index], true) {
            refuse!("two pieces are given on {}", board.name(board.cell(index)));
        }
    }
    for ((kind, _), indices) in men.iter().zip(&placement) {
        board.admit(kind)?;
        let leaps = kind.leaps(board.sides()[2]);
        let rides = kind.rides(board.sides()[2]);
        for &from in indices {
            let landings = leaps.iter().filter_map(|&leap| board.step(from, leap));
            let landings = landings.chain(board.edges(from).iter().copied());
            landings.filter(|&to| to != from).for_each(|to| attacked[to] = true);
            for &ride in &rides {
                board.ray(from, ride).find(|&to| {
                    attacked[to] = true;
                    occupied[to]
                });
            }
        }
    }
    let free: Vec<usize> = board.open().filter(|&at| !occupied[at] && !attacked[at]).collect();
    let men = || placement.iter().flatten().map(|&index| attacked[index]);
    Ok(Survey {
        covered: board.open().count() - free.len(),
        free,
        is_independent: !men().any(|is_attacked| is_attacked),
        is_protected: men().all(|is_attacked| is_attacked),
    })
}
