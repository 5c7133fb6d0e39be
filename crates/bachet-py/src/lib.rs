//! `bachet._native`: hands the catalogue to Python. All work is done with the GIL released.

mod answer;
mod asking;
mod games;
mod grammar;
mod states;
mod verify;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use bachet_core::files::Files;
use bachet_core::heap::Allocator;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// How often a wait looks for Ctrl-C.
const PULSE: Duration = Duration::from_millis(50);

fn refusal(error: bachet::Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[pyfunction]
fn save_shard(py: Python<'_>, file: PathBuf, line: &str) -> PyResult<()> {
    let written = py.detach(|| Files::default().write(&file, "a shard", line.as_bytes()));
    written.map_err(|error| PyOSError::new_err(error.to_string()))
}

#[pyfunction]
fn command_line(py: Python<'_>, launcher: Vec<OsString>, words: Vec<OsString>) -> u8 {
    py.detach(|| bachet_command::command_line(launcher, words))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::answer::{Answer, draw};
    #[pymodule_export]
    use super::games::analyse_game;
    #[pymodule_export]
    use super::states::{census_of_states, solve_states};
    #[pymodule_export]
    use super::{asking::Asking, command_line, grammar::grammar, save_shard, verify::verify};

    #[pymodule_export]
    const MOST_PANELS: usize = bachet_catalogue::Panels::MOST;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
