//! Bounds on the best score that need no search: plain ones, and those from certificates.

use super::question::{Question, Rule};
use crate::board::{Board, Cell, Lines, are_alike};
use crate::budget::{Budget, Spent};
use crate::fields::Fields;
use crate::finding::{Exit, Within, fail, require};

/// A score that no placement betters.
pub(super) struct Bound {
    pub score: u64,
    /// Words to follow "by".
    pub argument: &'static str,
}

/// The tightest bound at hand. A certificate is examined even if it is not needed.
pub(super) fn tightest(question: &Question, result: Fields) -> Result<Bound, Exit> {
    let certified = match question.rule {
        Rule::Independent if result.has("cliques") => {
            by_cliques(question, result.get("cliques")?).within("result.cliques")?
        }
        Rule::Dominate { .. } if result.has("weights") => {
            by_weights(question, result.get("weights")?).within("result.weights")?
        }
        _ => None,
    };
    let plain = plain(question);
    Ok(certified.filter(|it| !question.rule.is_better(it.score, plain.score)).unwrap_or(plain))
}

fn plain(question: &Question) -> Bound {
    let Question { board, kinds, .. } = question;
    let bound = |score: usize, argument| Bound { score: score as u64, argument };
    let open = bound(board.open_cells().count(), "the number of open cells");
    match question.rule {
        Rule::Independent => Lines::new(board, &question.kind().piece, &mut Budget::for_replay(0))
            .ok()
            .and_then(|lines| lines.fewest_parallel())
            .map_or(open, |lines| bound(lines, "the limit of one piece to a line")),
        Rule::NoThree => {
            let most = two_to_a_line(board, 0).min(two_to_a_line(board, 1));
            bound(most, "the limit of two points to a line")
        }
        Rule::Cover { least: false } => open,
        Rule::Cover { least: true } => {
            let pieces: u64 = kinds.iter().filter_map(|kind| kind.number).sum();
            bound(pieces as usize, "the number of pieces")
        }
        Rule::Dominate { .. } => {
            let [width, height, levels] = board.size.map(|side| side as usize);
            let is_bare = levels == 1 && board.is_flat() && open.score == board.cells() as u64;
            let is = |name: &str| is_bare && are_alike(question.kind().piece.name, name);
            let fixed = question.kind().fixed.len();
            if is("rook") && width.min(height) > fixed {
                bound(width.min(height), "the crossing of an empty row and an empty column")
            } else if is("bishop") && width == height && width > fixed {
                bound(width, "the Yagloms' theorem")
            } else if is("wazir")
                && width.min(height) >= 16
                && (width + 2) * (height + 2) / 5 - 4 > fixed
            {
                bound(
                    (width + 2) * (height + 2) / 5 - 4,
                    "the theorem of Gonçalves, Pinlou, Rao and Thomassé",
                )
            } else {
                bound(fixed, "the number of fixed pieces")
            }
        }
    }
}

fn two_to_a_line(board: &Board, axis: usize) -> usize {
    let mut points = vec![0u8; board.cells()];
    for cell in board.open_cells() {
        let mut start = board.point(cell);
        start[axis] = 0;
        let line = &mut points[board.cell(start)];
        *line = (*line + 1).min(2);
    }
    points.into_iter().map(usize::from).sum()
}

/// A group of cells that all attack each other holds one piece at most.
fn by_cliques(question: &Question, named: Vec<Vec<&str>>) -> Result<Option<Bound>, Exit> {
    let board = &question.board;
    let cliques: Vec<_> =
        named.iter().map(|names| board.open_cells_named(names)).collect::<Result<_, _>>()?;
    let mut grouped = vec![false; board.cells()];
    cliques.iter().flatten().for_each(|&cell| grouped[cell] = true);
    if let Some(cell) = board.open_cells().find(|&cell| !grouped[cell]) {
        fail!("{} is in no group", board.name(cell));
    }
    match find_peaceful_pair(question, &cliques) {
        Ok(Some([one, other])) => {
            fail!("{} and {} do not attack each other", board.name(one), board.name(other))
        }
        Ok(None) => Ok(Some(Bound { score: cliques.len() as u64, argument: "the cliques" })),
        Err(Spent) => Ok(None),
    }
}

fn find_peaceful_pair(
    question: &Question,
    cliques: &[Vec<Cell>],
) -> Result<Option<[Cell; 2]>, Spent> {
    let mut budget = Budget::for_replay(cliques.iter().map(Vec::len).sum());
    let lines = Lines::new(&question.board, &question.kind().piece, &mut budget)?;
    for clique in cliques {
        budget.spend(lines.test_cost() * clique.len())?;
        if lines.share_a_line(clique) {
            continue;
        }
        for (index, &one) in clique.iter().enumerate() {
            budget.spend(lines.test_cost() * index)?;
            if let Some(&other) = clique[..index].iter().find(|&&it| !lines.attack(one, it)) {
                return Ok(Some([other, one]));
            }
        }
    }
    Ok(None)
}

/// All the weight must be covered, and no piece covers more than `most` of it.
fn by_weights(question: &Question, certificate: Fields) -> Result<Option<Bound>, Exit> {
    let board = &question.board;
    let cells = board.open_cells_named(&certificate.list("cells")?)?;
    let weights: Vec<u64> = certificate.list("weights")?;
    let most: u64 = certificate.get("most")?;
    require!(cells.len() == weights.len(), "cells and weights differ in length");

    // Attacks are mutual, so a cell's weight goes to each cell that it attacks.
    let mut budget = Budget::for_replay(cells.len());
    let mut covered = vec![0u64; board.cells()];
    for (&cell, &weight) in cells.iter().zip(&weights) {
        let Ok(mut coverers) = question.kind().piece.reach(board, cell, &mut budget) else {
            return Ok(None);
        };
        coverers.extend((!question.rule.protects()).then_some(cell));
        for coverer in coverers {
            match covered[coverer].checked_add(weight) {
                Some(sum) if sum <= most => covered[coverer] = sum,
                _ => fail!("a piece on {} covers more weight than {most}", board.name(coverer)),
            }
        }
    }
    let total: u128 = weights.iter().copied().map(u128::from).sum();
    // The fixed pieces may cover less than `most` each, which leaves more for the others.
    let fixed = &question.kind().fixed;
    let left = total.saturating_sub(fixed.iter().map(|&cell| u128::from(covered[cell])).sum());
    let pieces = fixed.len() as u128 + left.div_ceil(most.max(1).into());
    let score = u64::try_from(pieces).unwrap_or(u64::MAX);
    Ok(Some(Bound { score, argument: "the weights" }))
}
