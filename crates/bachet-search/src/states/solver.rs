//! Finds a shortest path by whichever method suits the puzzle.
//!
//! Idea: nothing tells beforehand whether searching from both ends or by a guide is the quicker, so
//! they take turns of growing effort, and each turn's guide has larger tables. When the ends no
//! longer fit in memory the guide has it all, and when its levels don't either, it goes depth
//! first.
//! Invariant: the bound is proved, whenever the work stops.

use std::fmt;

use bachet_core::{Job, Stop};

use super::guided::{Pass, Passed};
use super::{Goal, Guide, Meeting, Progress, Space, State, UNREACHABLE};

/// The states of the first turn, and how many times more each later one has.
const FIRST_EFFORT: u64 = 1 << 15;
const GROWTH: u64 = 4;
/// A guide's tables have one part in so many of the memory that is free.
const GUIDE_SHARE: u64 = 2;

/// Makes a guide whose tables have about so many entries, within so many bytes.
pub type Guides<'a> = &'a dyn Fn(u64, u64) -> Result<Box<dyn Guide + 'a>, Stop>;

/// What a search that ends has shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The states of a shortest path, with both its ends.
    Path(Vec<State>),
    /// There is no path.
    Impossible,
    /// None has fewer moves than are `enough`.
    NoneShorter,
}

/// The search that was at work last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// From the start alone.
    BreadthFirst,
    /// From the start and from the goal.
    BothEnds,
    /// Breadth first, cut off by a guide.
    Guided,
    /// Depth first, cut off by a guide.
    IdaStar,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BreadthFirst => "breadth-first search",
            Self::BothEnds => "breadth-first search from both ends",
            Self::Guided => "breadth-first search with a lower bound",
            Self::IdaStar => "IDA*",
        })
    }
}

/// One search, and what it has learnt.
pub struct Solver<'a> {
    space: &'a dyn Space,
    job: &'a Job,
    /// No path has fewer moves. The caller may raise it beforehand.
    pub bound: u64,
    /// The moves of a path that the caller has, if it has one.
    pub enough: u64,
    /// How many states were met.
    pub nodes: u64,
    /// The search that ended it.
    pub method: Method,
}

impl<'a> Solver<'a> {
    /// Nothing is known yet.
    pub fn new(space: &'a dyn Space, job: &'a Job) -> Self {
        Self { space, job, bound: 0, enough: u64::MAX, nodes: 0, method: Method::BothEnds }
    }

    /// By breadth-first search alone.
    pub fn solve(&mut self, start: &[u64], goal: Goal<'_>) -> Result<Answer, Stop> {
        let mut meeting = Meeting::new(self.space, start, goal)?;
        if let Goal::Test(_) = goal {
            self.method = Method::BreadthFirst;
        }
        let progress = self.meet(&mut meeting, u64::MAX)?;
        self.conclude(meeting, progress)
    }

    /// The same, and how many shortest paths there are.
    pub fn count(
        &mut self,
        start: &[u64],
        goal: Goal<'_>,
    ) -> Result<(Answer, bachet_core::exact::UBig), Stop> {
        let mut meeting = Meeting::new(self.space, start, goal)?.counting();
        let progress = self.meet(&mut meeting, u64::MAX)?;
        let paths =
            if progress == Progress::Met { meeting.count(&|_| 1, self.job)? } else { 0u8.into() };
        Ok((self.conclude(meeting, progress)?, paths))
    }

    /// From both ends, and by guides.
    pub fn solve_guided(
        &mut self,
        start: &[u64],
        goal: &[u64],
        guides: Guides<'_>,
    ) -> Result<Answer, Stop> {
        let mut meeting = Meeting::new(self.space, start, Goal::State(goal))?;
        let mut effort = FIRST_EFFORT;
        loop {
            self.method = Method::BothEnds;
            match self.meet(&mut meeting, effort) {
                Ok(Progress::Open) if self.bound < self.enough => {}
                Ok(progress) => return self.conclude(meeting, progress),
                Err(Stop::Memory) => break,
                Err(reason) => return Err(reason),
            }
            let memory = self.job.memory().saturating_sub(meeting.bytes());
            let turn = guides(effort, memory / GUIDE_SHARE)
                .and_then(|guide| self.deepen([start, goal], &*guide, Some(effort), memory));
            match turn {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) | Err(Stop::Memory) => effort = effort.saturating_mul(GROWTH),
                Err(reason) => return Err(reason),
            }
        }
        drop(meeting);
        self.job.warn_of_long_search();
        let memory = self.job.memory();
        let guide = guides(effort, memory / GUIDE_SHARE)?;
        let ended = match self.deepen([start, goal], &*guide, Some(u64::MAX), memory) {
            Err(Stop::Memory) => self.deepen([start, goal], &*guide, None, memory),
            ended => ended,
        };
        Ok(ended?.expect("the effort has no limit"))
    }

    fn meet(&mut self, meeting: &mut Meeting<'_>, effort: u64) -> Result<Progress, Stop> {
        let before = meeting.visited();
        let progress = meeting.go_on(self.enough, effort, self.job);
        self.nodes += meeting.visited() - before;
        self.bound = self.bound.max(meeting.bound());
        progress
    }

    fn conclude(&self, meeting: Meeting<'_>, progress: Progress) -> Result<Answer, Stop> {
        Ok(match progress {
            Progress::Met => Answer::Path(meeting.into_path(self.job)?),
            Progress::Exhausted => Answer::Impossible,
            Progress::Open => Answer::NoneShorter,
        })
    }

    /// Raises the bound pass by pass: breadth first for an `effort`, or without one depth first.
    fn deepen(
        &mut self,
        [start, goal]: [&[u64]; 2],
        guide: &dyn Guide,
        effort: Option<u64>,
        memory: u64,
    ) -> Result<Option<Answer>, Stop> {
        self.method = if effort.is_some() { Method::Guided } else { Method::IdaStar };
        let mut estimates = Vec::new();
        guide.estimate(start, &mut estimates);
        if estimates[0] == UNREACHABLE {
            return Ok(Some(Answer::Impossible));
        }
        self.bound = self.bound.max(estimates[0].into());
        let most_nodes = effort.map(|effort| self.nodes.saturating_add(effort));
        let memory = memory.saturating_sub(guide.bytes());
        while self.bound < self.enough {
            let Self { space, job, bound, .. } = *self;
            let pass = Pass { space, guide, start, goal, bound, job };
            let passed = match most_nodes {
                Some(most_nodes) => pass.breadth_first(&mut self.nodes, most_nodes, memory)?,
                None => pass.depth_first(&mut self.nodes, memory)?,
            };
            match passed {
                Passed::Path(path) => return Ok(Some(Answer::Path(path))),
                Passed::Raised(u64::MAX) => return Ok(Some(Answer::Impossible)),
                Passed::Raised(bound) => self.bound = bound,
                Passed::Unfinished => return Ok(None),
            }
        }
        Ok(Some(Answer::NoneShorter))
    }
}
