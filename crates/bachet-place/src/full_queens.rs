//! n queens on n×n cells without holes, which have a crate of their own.

use bachet_board::{Cell, Ground, Symmetry};
use bachet_core::exact::UBig;
use bachet_core::units::Tally;
use bachet_core::{Error, Job};
use bachet_queens::Queens;

use crate::{Counted, Goal, Problem};

/// The problem of placing so many pieces, if it is that one.
pub(crate) fn recognise(problem: &Problem, number: usize) -> Option<Queens> {
    let board = &problem.board;
    let having = |ground| (0..board.area()).filter(move |&index| board.ground(index) == ground);
    let is_queens = matches!(&problem.goal, Goal::Most(piece) if piece.is("queen"));
    let is_queens =
        is_queens && (board.is_unglued() || board.is_torus()) && !problem.is_symmetric();
    (is_queens && board.sides() == [number, number, 1] && having(Ground::Hole).next().is_none())
        .then_some(())?;
    let reserved: Vec<Cell> = having(Ground::Reserved).map(|index| board.cell(index)).collect();
    let fixed: Vec<Cell> = problem.fixed[0].iter().map(|&index| board.cell(index)).collect();
    Queens::new(number, board.is_torus(), &fixed, &reserved).ok()
}

pub(crate) fn count(
    queens: &Queens,
    group: &[Symmetry],
    job: &Job,
) -> Result<Tally<Counted>, Error> {
    Ok(bachet_queens::count(queens, group.len() > 1, job)?.map(|found| {
        let kept = |symmetry: &Symmetry| match symmetry.axes() {
            _ if symmetry.is_identity() => found.solutions.clone(),
            [(0, true), (1, true), _] => found.turned[0].clone(),
            [(1, one), (0, other), _] if one != other => found.turned[1].clone(),
            _ => UBig::ZERO,
        };
        Counted { kept: group.iter().map(kept).collect(), count: found.count, kinds: found.kinds }
    }))
}
