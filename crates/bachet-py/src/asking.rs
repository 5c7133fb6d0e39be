//! A question while it is being answered, with news of how the work goes.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::task::Poll;
use std::time::Duration;

use bachet::{Answers, Event, Question, Run, Stopper};
use bachet_catalogue::settings;
use bachet_catalogue::words::rough_time;
use bachet_core::Job;
use pyo3::exceptions::{PyStopIteration, PyValueError};
use pyo3::prelude::*;
use serde_json::{Map, Value};

use crate::answer::{Answer, locked};
use crate::{PULSE, refusal};

#[derive(Clone, Default, IntoPyObject)]
struct News(
    /// The task, the steps done, and the steps in all.
    Option<(String, u64, Option<u64>)>,
    /// The latest word on how long it may take.
    Option<String>,
    /// The warnings that are not yet handed over.
    Vec<String>,
);

/// Dropping it ends the work.
#[pyclass(frozen)]
pub(crate) struct Asking {
    answers: Mutex<Answers>,
    news: Arc<Mutex<News>>,
    stopper: Stopper,
    #[pyo3(get)]
    is_range: bool,
    #[pyo3(get)]
    is_listing: bool,
}

#[pymethods]
impl Asking {
    /// The question is an `ask`, or else a `text` to parse, or else the sum of `shards`.
    #[new]
    #[pyo3(signature = (fields, *, ask=None, text=None, shards=Vec::new(), contents=BTreeMap::new(), plain=false))]
    fn new(
        py: Python<'_>,
        fields: &str,
        ask: Option<&str>,
        text: Option<&str>,
        shards: Vec<PathBuf>,
        contents: BTreeMap<String, String>,
        plain: bool,
    ) -> PyResult<Self> {
        let fields: Map<String, Value> = serde_json::from_str(fields)
            .map_err(|error| PyValueError::new_err(format!("a text is not Unicode: {error}")))?;
        let mut question = match (ask, text) {
            (Some(ask), _) => Question::new(ask),
            (None, Some(text)) => text.parse().map_err(refusal)?,
            (None, None) => Question::merge(shards),
        };
        for (name, value) in fields {
            question = question.with(&name, value);
        }
        for (file, text) in contents {
            question = question.with_contents(file, text);
        }
        let stopper = Stopper::default();
        let news = Arc::default();
        let run = reporting(lasting_run().with_stopper(stopper.clone()), Arc::clone(&news));
        let run = if plain { run.without_vectors() } else { run };
        let answers = py.detach(|| question.answers(&run)).map_err(refusal)?;
        let Answers { is_range, is_listing, .. } = answers;
        Ok(Self { answers: Mutex::new(answers), news, stopper, is_range, is_listing })
    }

    /// The next answer, or `None` if it is not ready within a pulse.
    fn wait(&self, py: Python<'_>) -> PyResult<Option<Answer>> {
        match py.detach(|| locked(&self.answers).next_within(PULSE)) {
            Poll::Ready(Some(answer)) => Ok(Some(answer.map_err(refusal)?.into())),
            Poll::Ready(None) => Err(PyStopIteration::new_err(())),
            Poll::Pending => Ok(None),
        }
    }

    /// Each warning comes once.
    fn news(&self) -> News {
        let News(progress, outlook, warnings) = &mut *locked(&self.news);
        News(progress.clone(), outlook.clone(), std::mem::take(warnings))
    }

    /// Makes the answers end soon.
    fn stop(&self) {
        self.stopper.stop();
    }
}

/// A run that has the tables of the earlier calls open, but shares no threads with them.
fn lasting_run() -> Run {
    type Setting = (u32, Option<OsString>);
    static LAST: Mutex<Option<(Setting, Run)>> = Mutex::new(None);
    // A forked process must not wait for a lock that a thread of its parent held.
    let setting = (std::process::id(), std::env::var_os("BACHET_CACHE"));
    let Ok(mut last) = LAST.try_lock() else { return Run::new() };
    last.take_if(|(earlier, _)| *earlier != setting);
    let (_, run) = last.get_or_insert_with(|| (setting, Run::new()));
    run.clone().with_threads(Job::start(run).threads())
}

/// Such a run, under the budgets that a function was given.
pub(crate) fn budgeted(
    timeout: Option<f64>,
    threads: Option<usize>,
    memory: Option<&str>,
) -> PyResult<Run> {
    let mut run = lasting_run();
    if let Some(seconds) = timeout {
        let refused = |_| PyValueError::new_err("timeout must be seconds, from 0 up");
        run = run.with_timeout(Duration::try_from_secs_f64(seconds).map_err(refused)?);
    }
    run = threads.into_iter().fold(run, bachet::Run::with_threads);
    if let Some(size) = memory {
        run = run.with_memory(settings::bytes(size).map_err(PyValueError::new_err)?);
    }
    Ok(run)
}

fn reporting(run: Run, news: Arc<Mutex<News>>) -> Run {
    run.with_observer(move |event| {
        let News(progress, outlook, warnings) = &mut *locked(&news);
        match *event {
            Event::Progress { task, done, total, .. } => {
                *progress = Some((task.into(), done, total))
            }
            Event::LongSearch => *outlook = Some("this search may take hours".into()),
            Event::Estimate { seconds, .. } => {
                *outlook = Some(format!("this may take about {}", rough_time(seconds)));
            }
            Event::Warning { message, .. } => warnings.push(message.to_owned()),
            _ => {}
        }
    })
}
