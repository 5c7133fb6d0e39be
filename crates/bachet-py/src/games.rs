//! A game whose moves are a Python function. Python numbers the positions, the starts first.

use bachet::Exact;
use bachet::game::{self, Game, Play};
use pyo3::prelude::*;

use crate::refusal;
use crate::states::Callbacks;

/// A position's number. It is boxed so that the budget allows for what Python holds of it.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Number(Box<u64>);

impl Game for Callbacks {
    type Position = Number;

    fn moves(&self, Number(position): &Number) -> impl IntoIterator<Item = Number> {
        self.numbers_after(**position).into_iter().map(|next| Number(next.into()))
    }
}

/// A position's outcome, its Grundy value, the moves to the end, and what a best move leaves.
type Label = (String, Option<u32>, Option<u32>, Option<u64>);

/// The labels in the order of the numbers, or else the budget that ran out.
#[pyfunction]
pub(crate) fn analyse_game(
    moves: Py<PyAny>,
    starts: u64,
    misere: bool,
    timeout: Option<f64>,
    memory: Option<&str>,
) -> PyResult<(Vec<Label>, Option<String>)> {
    let game = Callbacks::new(moves, None);
    let play = if misere { Play::Misere } else { Play::Normal };
    let starts = (0..starts).map(|start| Number(start.into()));
    let found = game::analyse_all(&game, starts, play, &game.run(timeout, memory)?);
    Ok(match game.finish(found)?.map_err(refusal)? {
        Exact::Stopped(reason) => (Vec::new(), Some(reason.to_string())),
        Exact::Proved(analysis) => {
            let labels = analysis.positions().map(|(position, label)| {
                let best = analysis.best_move(position).map(|next| *next.0);
                (label.outcome.to_string(), label.grundy, label.length, best)
            });
            (labels.collect(), None)
        }
    })
}
