//! The independent checker, on a thread of its own so that Ctrl-C can end it.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};

use bachet::{Stopper, Verifier};
use pyo3::prelude::*;

use crate::asking::budgeted;
use crate::{PULSE, refusal};

#[pyfunction]
pub(crate) fn verify(
    py: Python<'_>,
    line: &str,
    full: bool,
    timeout: Option<f64>,
    threads: Option<usize>,
    memory: Option<&str>,
    checkpoint: Option<PathBuf>,
) -> PyResult<(String, String)> {
    let stopper = Stopper::default();
    let run = budgeted(timeout, threads, memory)?.with_stopper(stopper.clone());
    let mut verifier = if full { Verifier::new(&run).full() } else { Verifier::new(&run) };
    if let Some(path) = checkpoint {
        verifier = verifier.with_checkpoint(path).map_err(refusal)?;
    }
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, findings) = mpsc::channel();
            scope.spawn(move || sender.send(verifier.verify(line)));
            loop {
                match findings.recv_timeout(PULSE) {
                    Ok(finding) => return Ok((finding.verdict.to_string(), finding.detail)),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| stopper.stop())?;
                    }
                    Err(RecvTimeoutError::Disconnected) => unreachable!("the checker has panicked"),
                }
            }
        })
    })
}
