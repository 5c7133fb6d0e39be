//! How wide a beam may be: a fixed width, or the one that ends its work on time.

use std::time::Duration;

use bachet_core::{Job, Stop};

/// A narrower beam is hardly quicker, since each level has a cost of its own.
pub(super) const LEAST_WIDTH: usize = 8;
/// The cost of a node is judged on about this much of the latest work.
const MEMORY_SECONDS: f64 = 0.05;
/// Work that runs past the levels expected may take this share of them more.
const OVERRUN: usize = 32;

pub(super) struct Pace<'a> {
    pub job: &'a Job,
    pub threads: usize,
    width: usize,
    /// Whether the width follows the clock, and the levels that the work is expected to take.
    expected_levels: Option<usize>,
    /// By the job's clock.
    deadline: Duration,
    pub levels: usize,
    pub nodes: u64,
    last_look: Duration,
    /// The latest work: older levels count less and less.
    recent_seconds: f64,
    recent_nodes: f64,
}

impl<'a> Pace<'a> {
    /// On one thread, so that its course is the same every time.
    pub fn fixed(width: usize, deadline: Duration, job: &'a Job) -> Self {
        Self {
            job,
            threads: 1,
            width,
            expected_levels: None,
            deadline,
            levels: 0,
            nodes: 0,
            last_look: job.elapsed(),
            recent_seconds: 0.0,
            recent_nodes: 0.0,
        }
    }

    /// On all threads. `node_seconds` is a first guess.
    pub fn timed(levels: usize, node_seconds: f64, deadline: Duration, job: &'a Job) -> Self {
        let recent_seconds = MEMORY_SECONDS / 100.0;
        let mut pace = Self {
            threads: job.threads(),
            expected_levels: Some(levels),
            recent_seconds,
            recent_nodes: recent_seconds / node_seconds,
            ..Self::fixed(LEAST_WIDTH, deadline, job)
        };
        pace.adjust();
        pace
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The time that a node has lately taken, with its share of all other work.
    pub fn node_seconds(&self) -> Option<f64> {
        (self.recent_nodes > 0.0).then(|| self.recent_seconds / self.recent_nodes)
    }

    /// Counts a level of so many nodes, and fails if the time is up.
    pub fn count(&mut self, nodes: usize) -> Result<(), Stop> {
        self.levels += 1;
        self.nodes += nodes as u64;
        let now = self.job.elapsed();
        let seconds = (now - std::mem::replace(&mut self.last_look, now)).as_secs_f64();
        let kept = MEMORY_SECONDS / (MEMORY_SECONDS + seconds);
        self.recent_seconds = kept * self.recent_seconds + seconds;
        self.recent_nodes = kept * self.recent_nodes + nodes as f64;
        self.adjust();
        if now > self.deadline { Err(Stop::Timeout) } else { Ok(()) }
    }

    fn adjust(&mut self) {
        let (Some(expected), Some(node_seconds)) = (self.expected_levels, self.node_seconds())
        else {
            return;
        };
        let levels_left = expected.saturating_sub(self.levels) + expected / OVERRUN + 1;
        let seconds_left = self.deadline.saturating_sub(self.last_look).as_secs_f64();
        self.width = ((seconds_left / levels_left as f64 / node_seconds) as usize).max(LEAST_WIDTH);
    }
}
