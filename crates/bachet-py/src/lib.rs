//! `bachet._native`: hands the catalogue to Python. All work is done with the GIL released.

mod told;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use bachet::embed::{self, Question};
use pyo3::exceptions::{PyOSError, PyStopIteration, PyValueError};
use pyo3::prelude::*;
use told::{Told, interruptibly};

#[global_allocator]
static ALLOCATOR: embed::Allocator = embed::Allocator;

/// How often a wait looks for Ctrl-C.
const PULSE: Duration = Duration::from_millis(50);

fn refusal(error: bachet::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

type Progress = Option<(String, u64, Option<u64>)>;

#[pyclass(frozen)]
struct Asking(embed::Asking);

#[pymethods]
impl Asking {
    #[new]
    #[pyo3(signature = (words, line=None, shards=None, plain=false))]
    fn new(
        py: Python<'_>,
        words: Vec<OsString>,
        line: Option<String>,
        shards: Option<Vec<PathBuf>>,
        plain: bool,
    ) -> PyResult<Self> {
        let question =
            line.map(Question::Line).or(shards.map(Question::Merge)).unwrap_or(Question::Words);
        py.detach(|| embed::Asking::start(question, words, plain)).map(Self).map_err(refusal)
    }

    #[getter]
    fn is_range(&self) -> bool {
        self.0.is_range
    }

    #[getter]
    fn is_listing(&self) -> bool {
        self.0.is_listing
    }

    /// The next answer, or `None` if it is not ready within a pulse.
    fn wait(&self, py: Python<'_>) -> PyResult<Option<Told>> {
        match py.detach(|| self.0.wait(PULSE)) {
            Ok(told) => Ok(Some(Told(told))),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(PyStopIteration::new_err(())),
        }
    }

    fn news(&self) -> (Progress, Option<String>, Vec<String>) {
        let news = self.0.news();
        (news.progress, news.outlook, news.warnings)
    }

    fn stop(&self) {
        self.0.stop();
    }
}

#[pyfunction]
fn grammar() -> String {
    embed::grammar()
}

#[pyfunction]
fn verify(py: Python<'_>, line: &str) -> (String, String) {
    py.detach(|| embed::verify(line))
}

#[pyfunction]
fn draw(py: Python<'_>, answers: Vec<Py<Told>>, file: PathBuf, unsolved: bool) -> PyResult<()> {
    let answers: Vec<&embed::Told> = answers.iter().map(|told| &told.get().0).collect();
    interruptibly(py, |stopper| embed::draw(&answers, &file, unsolved, stopper))?.map_err(refusal)
}

#[pyfunction]
fn save_shard(py: Python<'_>, file: PathBuf, line: &str) -> PyResult<()> {
    let written = py.detach(|| embed::write(&file, "a shard", line.as_bytes()));
    written.map_err(|error| PyOSError::new_err(error.to_string()))
}

#[pyfunction]
fn command_line(py: Python<'_>, launcher: Vec<OsString>, words: Vec<OsString>) -> u8 {
    py.detach(|| embed::command_line_within(launcher, words))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Asking, Told, command_line, draw, grammar, save_shard, verify};

    #[pymodule_export]
    const MOST_PANELS: usize = bachet::embed::MOST_PANELS;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
