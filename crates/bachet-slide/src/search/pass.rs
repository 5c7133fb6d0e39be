//! What a deepening search knows so far, and what the threads of one pass share.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use bachet_core::{Job, Stop};

use super::upper_bound::{Outlook, UpperBound};
use crate::solve::MOST_LISTED;
use crate::{Heuristic, Metric, Moves};

/// A pass is shared among threads once the one before it had this many nodes.
const FEWEST_SHARED_NODES: u64 = 4_000;
/// A position that looks hard is called so only after this many nodes have not solved it.
const DOUBT_NODES: u64 = 200_000;
/// The first passes grow by fits, so no more than this is expected of the next.
const MOST_GROWTH: f64 = 10.0;
/// Any search is called long after this.
const LONG: Duration = Duration::from_secs(20);

pub(crate) struct Deepening<'a> {
    pub job: &'a Job,
    pub metric: Metric,
    /// Whether every shortest solution is wanted.
    pub all: bool,
    pub threads: usize,
    pub looks_hard: bool,
    /// Whether a pass may be left out when a solution of its length is in hand.
    pub takes_short_cuts: bool,
    /// The best solution in hand that no pass has proved shortest.
    pub spare: Option<Moves>,
    /// What shortens that solution between the passes.
    pub upper_bound: Option<UpperBound<'a>>,
    /// The time of all passes, and of the last.
    spent: Duration,
    last_time: Duration,
    /// No solution is shorter.
    pub bound: usize,
    pub solutions: Solutions,
    /// The bound of each pass, and the nodes that it generated.
    pub passes: Vec<(usize, u64)>,
    /// The estimate in use.
    pub estimate: Option<Heuristic>,
}

#[derive(Debug, Default)]
pub(crate) struct Solutions {
    pub count: u64,
    /// The first [`MOST_LISTED`] in order, once tidied.
    pub listed: Vec<Moves>,
}

impl Solutions {
    fn tidy(&mut self) {
        self.listed.sort_unstable();
        self.listed.truncate(MOST_LISTED);
    }
}

/// One depth-first search to a bound.
pub(super) struct Pass<'a> {
    pub job: &'a Job,
    pub bound: usize,
    pub threads: usize,
    all: bool,
    looks_hard: bool,
    allowance: u64,
    /// When it breaks off, by the job's clock.
    deadline: Duration,
    expected: Option<u64>,
    task: String,
    nodes: AtomicU64,
    over: AtomicBool,
    stop: OnceLock<Stop>,
    solutions: Mutex<Solutions>,
    scouts: bool,
    scouted: OnceLock<Moves>,
    metric: Metric,
}

impl<'a> Deepening<'a> {
    pub fn new(job: &'a Job, metric: Metric, bound: usize) -> Self {
        Self {
            job,
            metric,
            all: false,
            threads: job.threads(),
            looks_hard: false,
            takes_short_cuts: true,
            spare: None,
            upper_bound: None,
            spent: Duration::ZERO,
            last_time: Duration::ZERO,
            bound,
            solutions: Solutions::default(),
            passes: Vec::new(),
            estimate: None,
        }
    }

    pub fn is_done(&self) -> bool {
        let is_enough = |spare: &Moves| spare.length(self.metric) <= self.bound;
        self.solutions.count > 0
            || self.takes_short_cuts && self.spare.as_ref().is_some_and(is_enough)
    }

    /// The nodes that the next pass should have, if the last two show it.
    pub(super) fn expected_nodes(&self) -> Option<u64> {
        let &(_, last) = self.passes.iter().rfind(|pass| pass.0 < self.bound)?;
        Some((last as f64 * self.growth()?) as u64)
    }

    /// How many times more nodes a pass has than the one before. A change of tables hides that for
    /// one pass, so it is the most of the last few.
    fn growth(&self) -> Option<f64> {
        let pairs =
            self.passes.windows(2).filter(|pair| pair[0].0 < pair[1].0 && pair[1].0 < self.bound);
        let growths = pairs.rev().take(2).map(|pair| pair[1].1 as f64 / pair[0].1.max(1) as f64);
        Some(growths.reduce(f64::max)?.clamp(1.0, MOST_GROWTH))
    }

    /// Runs one pass by `walk`, and gives it up after `allowance` nodes. Returns the nodes spent.
    pub(super) fn pass(
        &mut self,
        allowance: u64,
        walk: impl FnOnce(&Pass<'_>),
    ) -> Result<u64, Stop> {
        self.job.check()?;
        let expected = self.expected_nodes();
        let last = self.passes.last().map_or(0, |pass| pass.1);
        let growth = self.growth().unwrap_or(1.0);
        let outlook = Outlook {
            bound: self.bound,
            spent: self.spent,
            expected: self.last_time.mul_f64(growth),
            growth,
        };
        let improve =
            |upper: &mut UpperBound<'_>| upper.improve(&outlook, &mut self.spare, self.job);
        let turn = self.upper_bound.as_mut().map(improve).transpose()?.flatten();
        if self.is_done() {
            return Ok(0);
        }
        let began = self.job.elapsed();
        let is_next = |spare: &Moves| spare.length(self.metric) <= self.bound + 2;
        let spare_would_do = self.spare.as_ref().is_some_and(is_next);
        let pass = Pass {
            job: self.job,
            bound: self.bound,
            threads: if last < FEWEST_SHARED_NODES { 1 } else { self.threads },
            all: self.all,
            looks_hard: self.looks_hard,
            allowance,
            deadline: turn.map_or(Duration::MAX, |turn| began + turn),
            expected,
            task: format!("searching to {} moves", self.bound),
            nodes: AtomicU64::new(0),
            over: AtomicBool::new(false),
            stop: OnceLock::new(),
            solutions: Mutex::default(),
            scouts: self.takes_short_cuts && !spare_would_do,
            scouted: OnceLock::new(),
            metric: self.metric,
        };
        walk(&pass);
        let time = self.job.elapsed() - began;
        self.spent += time;
        self.spare = pass.scouted.into_inner().or(self.spare.take());
        let nodes = pass.nodes.into_inner();
        let cut_short = pass.over.into_inner();
        // The start counts as a node, as in the literature.
        self.passes.push((self.bound, nodes + u64::from(self.passes.is_empty())));
        let mut solutions = pass.solutions.into_inner().unwrap_or_else(PoisonError::into_inner);
        solutions.tidy();
        if solutions.count > 0 && !(self.all && cut_short) {
            self.solutions = solutions;
        } else if let Some(stop) = pass.stop.into_inner() {
            // The count is unfinished, but any solution that it met is a shortest one.
            self.solutions = Solutions { count: 0, ..solutions };
            return Err(stop);
        } else if !cut_short {
            self.last_time = time;
            // In single moves all solutions have the same parity, which every estimate shares.
            self.bound += if self.metric == Metric::Single { 2 } else { 1 };
        }
        Ok(nodes)
    }
}

impl Pass<'_> {
    /// How many moves a node has left when it sends out a scout, if scouts are wanted.
    pub fn scouting_range(&self) -> Option<u16> {
        // Most of a tree lies in the first half of its depth, so scouts from there on are cheap.
        (self.scouts && self.scouted.get().is_none()).then_some((self.bound / 2 + 3) as u16)
    }

    pub fn found(&self, moves: Moves) {
        if moves.length(self.metric) > self.bound {
            self.scouted.get_or_init(|| moves);
            return;
        }
        let mut solutions = self.solutions.lock().unwrap_or_else(PoisonError::into_inner);
        solutions.count += 1;
        solutions.listed.push(moves);
        if solutions.listed.len() >= 2 * MOST_LISTED {
            solutions.tidy();
        }
        if !self.all {
            self.over.store(true, Relaxed);
        }
    }

    pub fn is_over(&self) -> bool {
        self.over.load(Relaxed)
    }

    /// Adds the last nodes of a walk that has ended.
    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Adds nodes, and ends the pass if a budget is spent. Call it about every millisecond.
    pub fn poll(&self, nodes: u64) {
        let nodes = self.nodes.fetch_add(nodes, Relaxed) + nodes;
        if let Err(stop) = self.job.check() {
            self.stop.get_or_init(|| stop);
        }
        if nodes > self.allowance || self.job.elapsed() > self.deadline || self.stop.get().is_some()
        {
            self.over.store(true, Relaxed);
        }
        if (self.looks_hard && (nodes > DOUBT_NODES || self.is_over() && self.stop.get().is_some()))
            || self.job.elapsed() > LONG
        {
            self.job.warn_of_long_search();
        }
        self.job.progress(&self.task, nodes, self.expected.filter(|&expected| expected > nodes));
    }

    /// Runs `work` on each of the pass's threads, or on as many as the system will start.
    pub fn on_threads(&self, work: impl Fn() + Sync) {
        std::thread::scope(|scope| {
            for _ in 1..self.threads {
                let _ = std::thread::Builder::new().spawn_scoped(scope, &work);
            }
            work();
        });
    }
}
