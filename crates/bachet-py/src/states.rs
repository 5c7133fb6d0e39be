//! A puzzle whose moves are Python functions. Python numbers the states, from 0 for the start.

use std::sync::OnceLock;

use bachet::states::{self, Puzzle};
use bachet::{Outcome, Run, Stopper};
use pyo3::prelude::*;

use crate::asking::budgeted;

/// What Python holds for a state of the usual size.
const STATE_BYTES: usize = 250;

pub(crate) struct Callbacks {
    moves: Py<PyAny>,
    is_goal: Option<Py<PyAny>>,
    /// The first exception, which ends the search.
    raised: OnceLock<PyErr>,
    stopper: Stopper,
}

impl Callbacks {
    pub fn new(moves: Py<PyAny>, is_goal: Option<Py<PyAny>>) -> Self {
        Self { moves, is_goal, raised: OnceLock::new(), stopper: Stopper::default() }
    }

    fn call<T: Default>(&self, work: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
        if self.raised.get().is_some() {
            return T::default();
        }
        Python::attach(work).unwrap_or_else(|error| {
            self.raised.get_or_init(|| error);
            self.stopper.stop();
            T::default()
        })
    }

    pub fn numbers_after(&self, number: u64) -> Vec<u64> {
        self.call(|py| self.moves.call1(py, (number,))?.extract(py))
    }

    pub fn run(&self, timeout: Option<f64>, memory: Option<&str>) -> PyResult<Run> {
        Ok(budgeted(timeout, None, memory)?.with_stopper(self.stopper.clone()))
    }

    pub fn finish<T>(self, result: T) -> PyResult<T> {
        self.raised.into_inner().map_or(Ok(result), Err)
    }
}

impl Puzzle for Callbacks {
    type State = u64;

    fn moves(&self, &state: &u64) -> impl IntoIterator<Item = u64> {
        self.numbers_after(state)
    }

    fn is_goal(&self, &state: &u64) -> bool {
        let test = |test: &Py<PyAny>| self.call(|py| test.call1(py, (state,))?.is_truthy(py));
        self.is_goal.as_ref().is_some_and(test)
    }

    fn heap_bytes(&self, _: &u64) -> usize {
        STATE_BYTES
    }
}

/// The status, the states of a solution, the lower bound, and the budget that ran out.
type Solution = (&'static str, Option<Vec<u64>>, u64, Option<String>);

#[pyfunction]
pub(crate) fn solve_states(
    moves: Py<PyAny>,
    is_goal: Py<PyAny>,
    timeout: Option<f64>,
    memory: Option<&str>,
) -> PyResult<Solution> {
    let puzzle = Callbacks::new(moves, Some(is_goal));
    let solution = match states::solve(&puzzle, 0, &puzzle.run(timeout, memory)?) {
        Outcome::Proved(path) => {
            let moves = path.len() as u64 - 1;
            ("proved", Some(path), moves, None)
        }
        Outcome::Stopped { reason, bound, .. } => {
            ("stopped", None, bound, Some(reason.to_string()))
        }
        _ => ("impossible", None, 0, None),
    };
    puzzle.finish(solution)
}

/// The counts, some of the farthest states, whether those are the last, and the budget that ran
/// out.
type Census = (Vec<u64>, Vec<u64>, bool, Option<String>);

#[pyfunction]
pub(crate) fn census_of_states(
    moves: Py<PyAny>,
    depth: Option<u64>,
    timeout: Option<f64>,
    memory: Option<&str>,
) -> PyResult<Census> {
    let puzzle = Callbacks::new(moves, None);
    let census = states::census(&puzzle, 0, depth, &puzzle.run(timeout, memory)?);
    let reason = census.stopped.map(|reason| reason.to_string());
    puzzle.finish((census.counts, census.farthest, census.complete, reason))
}
