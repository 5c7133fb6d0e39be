//! Short solutions for any tray, which get shorter with more time.
//!
//! Idea: begin with a constructed solution, and try again from the start with ever wider beams, the
//! last of them as wide as the time allows. What time is left goes to stretches of the best.
//! Invariant: the solution in hand is valid, and never gets longer.

mod attempt;
mod descent;
#[cfg(feature = "fit")]
pub mod fit;
mod network;
mod pace;
mod region;
mod score;
mod stretches;
mod window;

use std::time::Duration;

use bachet_core::{Job, Random, Stop};

use crate::{Method, Moves, Position, Puzzle, fast};
use attempt::Attempt;
use pace::{LEAST_WIDTH, Pace};
use score::{Fitted, Score};
use stretches::Round;

/// The quickest setting takes a beam of so many states for each cell, within so many nodes.
const QUICK_WIDTH_A_CELL: usize = 24;
const QUICK_NODES: usize = 500_000;
const MOST_QUICK_CELLS: usize = 10_000;
/// About what construction takes, twice over.
const CONSTRUCTION_A_MOVE: Duration = Duration::from_nanos(80);
/// Each attempt has this many times as long as the one before, which only serves if it is stopped.
const GROWTH: u32 = 24;
/// An attempt is worth making with this many times the nodes of the last.
const LEAST_GROWTH: f64 = 1.5;
/// A first guess, until a beam has run.
const NODE_SECONDS: f64 = 4e-7;
/// The solution in hand, the one in the making and the rest of it, each in a growing vector.
const BYTES_A_MOVE: usize = 5;
const BYTES_A_CELL: usize = 64;

pub(crate) struct Shortener<'a> {
    puzzle: &'a Puzzle,
    position: &'a Position,
    score: Score<'static>,
    pub best: Moves,
    pub method: Method,
    pub nodes: u64,
    /// What an attempt that is late needs to construct the rest.
    construction_time: Duration,
    /// The levels of the last attempt, or a guess.
    levels: usize,
    /// The most nodes that an attempt has had.
    attempt_nodes: u64,
    node_seconds: f64,
    stretch_width: usize,
    random: Random,
}

impl<'a> Shortener<'a> {
    /// Gives a solution of `position` the quickest beam. That takes a moment even if the job is
    /// stopped, and gives the same moves every time.
    pub fn new(puzzle: &'a Puzzle, position: &'a Position, first: Moves, job: &Job) -> Self {
        let size = puzzle.size();
        let distance = |(cell, home): (usize, u32)| size.distance(cell, home as usize);
        let distances: usize =
            position.homes(&puzzle.goal).into_iter().enumerate().map(distance).sum();
        let levels = (2 * distances + size.cells()).min(first.path.len()).max(1);
        let mut shortener = Self {
            puzzle,
            position,
            score: Score::new(puzzle, Fitted::of(puzzle.metric)),
            method: fast::method(puzzle),
            nodes: 0,
            construction_time: CONSTRUCTION_A_MOVE.mul_f64(first.path.len() as f64),
            best: first,
            levels,
            attempt_nodes: 0,
            node_seconds: NODE_SECONDS,
            stretch_width: LEAST_WIDTH,
            random: Random::new(0, 0),
        };
        let width = (QUICK_WIDTH_A_CELL * size.cells()).min(QUICK_NODES / levels);
        if width >= LEAST_WIDTH && size.cells() <= MOST_QUICK_CELLS && shortener.length() > 0 {
            shortener.attempt(Pace::fixed(width, Duration::MAX, &Job::presenting(job)));
        }
        shortener
    }

    /// Whether the memory has room to shorten a solution of so many steps.
    pub fn fits(puzzle: &Puzzle, steps: usize, job: &Job) -> bool {
        // Half is left for the beams.
        job.afford(2 * (BYTES_A_MOVE * steps + BYTES_A_CELL * puzzle.size().cells())).is_ok()
    }

    pub fn length(&self) -> usize {
        self.best.length(self.puzzle.metric)
    }

    /// Takes a solution from elsewhere, if it is shorter.
    pub fn offer(&mut self, moves: Option<Moves>) {
        if let Some(moves) = moves.filter(|moves| moves.length(self.puzzle.metric) < self.length())
        {
            self.best = moves;
        }
    }

    /// Works until the job's clock shows `deadline`, or the solution has only `bound` moves.
    /// Returns whether the memory allowed any work.
    pub fn shorten(&mut self, deadline: Duration, bound: usize, job: &Job) -> Result<bool, Stop> {
        if !Self::fits(self.puzzle, self.best.path.len(), job) {
            return Ok(false);
        }
        job.in_parallel(|| {
            let mut may_attempt = true;
            while self.length() > bound && job.elapsed() < deadline {
                job.check()?;
                job.progress(&format!("shortening {} moves", self.length()), self.nodes, None);
                match self
                    .time_for_attempt(deadline - job.elapsed().min(deadline))
                    .filter(|_| may_attempt)
                {
                    Some(time) => {
                        let before = self.attempt_nodes;
                        self.attempt(Pace::timed(
                            self.levels,
                            self.node_seconds,
                            job.elapsed() + time,
                            job,
                        ));
                        // The memory, or the puzzle, allows no wider beam.
                        may_attempt = self.attempt_nodes as f64 > LEAST_GROWTH * before as f64;
                    }
                    None => self.shorten_stretches(deadline, job),
                }
            }
            Ok(true)
        })
    }

    /// All the time that is left, or the least of its shares that is worth an attempt.
    fn time_for_attempt(&self, time_left: Duration) -> Option<Duration> {
        let time_left = time_left.checked_sub(self.construction_time)?;
        let last = self.attempt_nodes as f64 * self.node_seconds;
        let narrowest = (LEAST_WIDTH * self.levels) as f64 * self.node_seconds;
        let shares = std::iter::successors(Some(time_left), |&time| Some(time / GROWTH));
        let worthy = |time: &Duration| time.as_secs_f64() > (2.0 * last).max(narrowest);
        let is_first = self.attempt_nodes == 0;
        shares.take_while(worthy).last().or(is_first.then_some(time_left))
    }

    fn attempt(&mut self, mut pace: Pace<'_>) {
        let mut attempt = Attempt { puzzle: self.puzzle, score: &self.score, pace: &mut pace };
        let most_moves = self.best.length(self.puzzle.metric);
        if let Some(moves) = attempt.solve(self.position, most_moves) {
            self.best = moves;
            self.method = Method::Beam;
        }
        self.nodes += pace.nodes;
        self.levels = pace.levels.max(1);
        self.attempt_nodes = self.attempt_nodes.max(pace.nodes).max(1);
        self.node_seconds = pace.node_seconds().unwrap_or(self.node_seconds);
    }

    /// One round, which is wider than the last unless that gained, if the time allows.
    fn shorten_stretches(&mut self, deadline: Duration, job: &Job) {
        const ROUNDS_IN_THE_TIME: f64 = 3.0;
        let seconds = deadline.saturating_sub(job.elapsed()).as_secs_f64();
        let affordable = seconds / ROUNDS_IN_THE_TIME / self.node_seconds / self.length() as f64;
        let width = self.stretch_width.min(affordable as usize).max(LEAST_WIDTH);
        let round = Round { puzzle: self.puzzle, width, deadline, job };
        let before = self.length();
        let (moves, nodes) = round.shorten(self.position.blank(), &self.best, &mut self.random);
        self.best = moves;
        self.nodes += nodes;
        self.stretch_width = 2 * width;
        if self.length() < before {
            self.method = Method::Beam;
        }
    }
}
