//! An answer, and its headline as a Python value.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use bachet::{Count, Integer, Run, Stopper, Value, View};
use bachet_core::memory::STACK_BYTES;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt};

use crate::{PULSE, refusal};

#[pyclass(frozen)]
pub(crate) struct Answer {
    answer: Mutex<bachet::Answer>,
    #[pyo3(get)]
    status: &'static str,
    #[pyo3(get)]
    origin: Option<String>,
}

pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl From<bachet::Answer> for Answer {
    fn from(answer: bachet::Answer) -> Self {
        let status = answer.status().name();
        let origin = answer.origin().map(str::to_owned);
        Self { answer: Mutex::new(answer), status, origin }
    }
}

impl Answer {
    fn under(&self, stopper: Stopper) -> MutexGuard<'_, bachet::Answer> {
        let mut answer = locked(&self.answer);
        answer.set_stopper(stopper);
        answer
    }
}

#[pymethods]
impl Answer {
    fn line(&self, py: Python<'_>) -> String {
        py.detach(|| locked(&self.answer).to_json())
    }

    fn summary(&self, py: Python<'_>) -> String {
        py.detach(|| locked(&self.answer).summary())
    }

    fn has_panel(&self, py: Python<'_>) -> bool {
        py.detach(|| locked(&self.answer).has_panel())
    }

    fn details(&self, py: Python<'_>) -> String {
        py.detach(|| locked(&self.answer).details())
    }

    fn explain(&self, py: Python<'_>) -> PyResult<String> {
        interruptibly(py, |stopper| self.under(stopper).explain())
    }

    /// A picture past a limit is none, since a notebook asks for it unbidden.
    fn svg(&self, py: Python<'_>) -> PyResult<Option<String>> {
        interruptibly(py, |stopper| self.under(stopper).svg().ok().flatten())
    }

    fn value<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        // Bytes, since Python reads decimal digits slowly, and refuses many.
        let from_bytes = py.get_type::<PyInt>().getattr("from_bytes")?;
        let whole =
            |count: &Count| from_bytes.call1((PyBytes::new(py, &count.0.to_le_bytes()), "little"));
        match py.detach(|| locked(&self.answer).value()) {
            Value::Text(text) => text.into_bound_py_any(py),
            Value::Words(words) => words.into_bound_py_any(py),
            Value::Real(real) => real.into_bound_py_any(py),
            Value::Whole(count) => whole(&count),
            Value::Wholes(all) => {
                all.iter().map(whole).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
            }
            Value::Integers(all) => {
                let signed = |it: &Integer| {
                    py.get_type::<pyo3::types::PyInt>().call1((format!("{:x}", it.0), 16))
                };
                all.iter().map(signed).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
            }
            Value::Fraction(fraction) => {
                let terms = (whole(fraction.numerator())?, whole(fraction.denominator())?);
                py.import("fractions")?.call_method1("Fraction", terms)
            }
            _ => Ok(py.None().into_bound(py)),
        }
    }
}

#[pyfunction]
pub(crate) fn draw(
    py: Python<'_>,
    answers: Vec<Py<Answer>>,
    file: PathBuf,
    unsolved: bool,
) -> PyResult<()> {
    let view = if unsolved { View::Unsolved } else { View::Solved };
    let drawn = interruptibly(py, |stopper| {
        let mut sheet = bachet::Sheet::new(&file, view, &Run::new().with_stopper(stopper))?;
        answers.iter().try_for_each(|answer| sheet.add(&locked(&answer.get().answer)))?;
        sheet.write()
    });
    drawn?.map_err(refusal)
}

/// Does `work` on another thread, and stops it if a signal's handler raises an exception.
fn interruptibly<T: Send>(py: Python<'_>, work: impl FnOnce(Stopper) -> T + Send) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let stopper = Stopper::default();
            let (running, ended) = mpsc::channel::<()>();
            let handed = stopper.clone();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _running = running;
                    work(handed)
                })?;
            while ended.recv_timeout(PULSE) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals()).inspect_err(|_| stopper.stop())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
