//! `--explain`: each game's argument, worked on the position.

mod boards;
mod heaps;
mod numbers;
mod sums;

use bachet_library::game::{Method, Outcome, Position, Solution};
pub(super) use heaps::{pattern, period};
pub(super) use numbers::openings;
pub(super) use sums::quotient;

use super::case::{Case, brief};
use crate::prelude::*;

const MOST_OPTIONS: usize = 20;

pub(super) fn position(case: &Case, position: &Position, solution: &Solution, run: &Run) -> String {
    let play = case.play;
    let job = Job::start(run);
    if position.any_move().is_none() {
        let result = match solution.outcome {
            Outcome::Draw => "The board is full without an SOS, which is a draw.",
            Outcome::Loss => "The player to move has no move, and the last to move wins.",
            Outcome::Win => "The player to move has no move, and the last to move loses.",
        };
        return paragraphs([result.into()]);
    }
    let mut parts = match position {
        Position::Sum(sum) if solution.method == Method::MisereQuotient => {
            sums::by_quotient(position, &[sum], solution.outcome, run).unwrap_or_default()
        }
        Position::Compound(sum) => sums::compound(case, sum, solution, run),
        Position::Heap(heap) => sums::partisan(heap, play, run),
        Position::Sum(sum) => heaps::sum(case, sum, solution, run),
        Position::Pile(pile) => numbers::dynamic(pile, play, &job),
        Position::Boxes(boxes) => numbers::empty_divide(boxes, play),
        Position::Pair(pair) => numbers::wythoff(pair, play),
        Position::Shape(shape) => boards::chomp(shape, solution, play),
        Position::Board(board) => boards::sos(board, solution, play),
        Position::Hand(hand) => {
            let total = format!(
                "The cards come to {}. With no end of cards, the totals 3, 10, 17, 24 and 31 would \
                 win in normal play, each answering a card with its difference from 7. But there \
                 are only four of each, and a player can use up the answer.",
                hand.total()
            );
            let options = hand.followers().into_iter().map(Position::Hand);
            [vec![total], induction(case, options, &job)].concat()
        }
        Position::Node(node) => induction(case, node.followers().map(Position::Node), &job),
    };
    parts.extend(solution.best_move.as_ref().map(|next| match solution.outcome {
        Outcome::Win => format!("The move to {} leaves the opponent a loss.", brief(next)),
        Outcome::Draw => format!("No move wins, and the move to {} holds the draw.", brief(next)),
        Outcome::Loss => "Every move leaves the opponent a win.".into(),
    }));
    paragraphs(parts)
}

fn induction(
    case: &Case,
    options: impl ExactSizeIterator<Item = Position>,
    run: &Run,
) -> Vec<String> {
    let rule = format!(
        "Work back from the ends. A position wins if some move leaves a loss, and loses if every \
         move leaves a win; one that is never settled is a draw. This one has {}:",
        counted(options.len(), "move")
    );
    let row = |next: Position| {
        let Solution { outcome, length, .. } = case.solve(&next, run)?;
        Some(vec![brief(next), outcome.to_string(), length.map_or("-".into(), |n| n.to_string())])
    };
    let head = ["leaves", "for the opponent", "moves left"].map(String::from).into();
    let more = (options.len() > MOST_OPTIONS).then(|| vec!["…".into()]);
    let rows = [head].into_iter().chain(options.take(MOST_OPTIONS).filter_map(row)).chain(more);
    vec![rule, table(&rows.collect::<Vec<_>>())]
}
