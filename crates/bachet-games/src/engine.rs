//! The general engine: backward induction on every position that play can reach.
//!
//! Idea: number the positions, reverse the moves, and work back from the ends. A position wins
//! once one move is known to leave a loss, and loses once all are known to leave wins. What is
//! never settled is a draw.
//!
//! Invariant: positions are settled in order of length, so that a win gets the shortest and a loss
//! the longest.
//!
//! Cost: linear in positions and moves, with nothing on the call stack.

use std::hash::Hash;

use bachet_core::{Halt, Job, Stop, refuse};
use bachet_search::graph::Lists;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::{Method, Outcome, Play, Position, Solution};

/// Moves handled between two looks at the budgets.
const POLL: usize = 1 << 14;
/// So that positions, and twice as many moves, can be numbered in 32 bits with room to spare.
const MOST_POSITIONS: usize = 2_000_000_000;

/// A game of two players who move in turn. If their moves differ, a position says whose turn it is.
pub trait Game {
    /// All that decides the rest of the game.
    type Position: Eq + Hash;

    /// The positions that one move can leave. The game ends where there is none.
    fn moves(&self, position: &Self::Position) -> impl IntoIterator<Item = Self::Position>;

    /// Whether a position that has no moves is a draw, such as a full board.
    fn ends_in_a_draw(&self, _: &Self::Position) -> bool {
        false
    }
}

/// For each numbered position, those that its moves leave.
#[derive(Debug)]
pub(crate) struct Arena(pub Lists);

impl Arena {
    pub fn positions(&self) -> std::ops::Range<u32> {
        0..self.0.len() as u32
    }

    pub fn moves(&self, from: u32) -> &[u32] {
        self.0.get(from)
    }

    pub fn all_moves(&self) -> impl Iterator<Item = [u32; 2]> + Clone {
        self.positions().flat_map(|from| self.moves(from).iter().map(move |&to| [from, to]))
    }

    /// For each position, those from which a move leaves it.
    pub fn reversed(&self) -> Lists {
        Lists::from_pairs(self.0.len(), self.all_moves().map(|[from, to]| [to, from]))
    }

    /// Labels each position. `drawn` lists, in order, the ends that are draws.
    pub fn label(&self, play: Play, drawn: &[u32], job: &Job) -> Result<Vec<Label>, Stop> {
        let size = self.positions().len();
        let reversed = self.reversed();
        let is_end = |&at: &u32| self.moves(at).is_empty() && drawn.binary_search(&at).is_err();
        let ends: Vec<u32> = self.positions().filter(is_end).collect();
        let mut labels = vec![Label { outcome: Outcome::Draw, length: None, grundy: None }; size];
        for &end in &ends {
            let grundy = Some(play.end_value().into());
            labels[end as usize] = Label { outcome: play.at_the_end(), length: Some(0), grundy };
        }

        self.work_back(&reversed, &ends, job, |from, to, is_last| {
            let next = labels[to as usize];
            let label = &mut labels[from as usize];
            let settles = label.length.is_none() && (is_last || next.outcome == Outcome::Loss);
            if settles {
                label.outcome = next.outcome.opposite();
                label.length = next.length.map(|n| n + 1);
            }
            settles
        })?;

        let mut seen = Vec::new();
        self.work_back(&reversed, &ends, job, |from, _, is_last| {
            if is_last {
                let moves = self.moves(from);
                seen.clear();
                seen.resize(moves.len() + 1, false);
                for value in moves.iter().filter_map(|&to| labels[to as usize].grundy) {
                    seen.get_mut(value as usize).into_iter().for_each(|seen| *seen = true);
                }
                labels[from as usize].grundy = seen.iter().position(|seen| !seen).map(|v| v as u32);
            }
            is_last
        })?;
        Ok(labels)
    }

    /// Shows `settles` each move into a settled position, and whether it is the last of its kind.
    fn work_back(
        &self,
        reversed: &Lists,
        ends: &[u32],
        job: &Job,
        mut settles: impl FnMut(u32, u32, bool) -> bool,
    ) -> Result<(), Stop> {
        let mut open: Vec<u32> = self.positions().map(|at| self.moves(at).len() as u32).collect();
        let mut queue = ends.to_vec();
        let mut next = 0;
        while let Some(&to) = queue.get(next) {
            if next % POLL == 0 {
                job.check()?;
            }
            next += 1;
            for &from in reversed.get(to) {
                open[from as usize] -= 1;
                if settles(from, to, open[from as usize] == 0) {
                    queue.push(from);
                }
            }
        }
        Ok(())
    }

    /// The quickest win, the slowest loss, or a move that holds the draw.
    pub fn best_move(&self, labels: &[Label], from: u32) -> Option<u32> {
        let own = labels[from as usize];
        self.moves(from).iter().copied().find(|&to| own.is_kept_by(labels[to as usize]))
    }
}

/// What is known of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// For the player to move.
    pub outcome: Outcome,
    /// The moves to the end, if the winner hurries and the loser delays. A draw has none.
    pub length: Option<u32>,
    /// The Grundy value, unless play from here can come to a cycle or a drawn end. In misère play
    /// an end has the value 1.
    pub grundy: Option<u32>,
}

impl Label {
    /// Whether a move that leaves `next` is a best one.
    pub(crate) fn is_kept_by(self, next: Self) -> bool {
        (next.outcome.opposite(), next.length.map(|n| n + 1)) == (self.outcome, self.length)
    }

    pub(crate) fn solution(self, best_move: Option<Position>) -> Solution {
        let Self { outcome, length, .. } = self;
        Solution { outcome, best_move, length, method: Method::BackwardInduction }
    }
}

/// A game, solved from its starts.
#[derive(Debug)]
pub struct Analysis<P> {
    positions: IndexSet<P, FxBuildHasher>,
    arena: Arena,
    labels: Vec<Label>,
}

/// Solves every position that can be reached from `start`.
pub fn analyse<G: Game>(
    game: &G,
    start: G::Position,
    play: Play,
    job: &Job,
) -> Result<Analysis<G::Position>, Halt> {
    analyse_all(game, [start], play, job)
}

/// The same for one or more starts.
pub fn analyse_all<G: Game>(
    game: &G,
    starts: impl IntoIterator<Item = G::Position>,
    play: Play,
    job: &Job,
) -> Result<Analysis<G::Position>, Halt> {
    let mut positions: IndexSet<_, FxBuildHasher> = starts.into_iter().collect();
    if positions.is_empty() {
        refuse!("a game needs a position to start from");
    }
    let mut arena = Arena(Lists::default());
    let mut drawn = Vec::new();
    let mut steps = 0;
    let mut poll = |positions: usize, moves: usize| {
        steps += 1;
        if steps % POLL != 0 {
            return Ok(());
        }
        job.progress("listing positions", positions as u64, None);
        // A list that grows is copied, and what a position owns elsewhere can only be guessed.
        let owned = if std::mem::needs_drop::<G::Position>() { 64 } else { 0 };
        let bytes = positions * (2 * size_of::<G::Position>() + owned + 80) + 12 * moves;
        let fits = bytes as u64 <= job.memory() && positions.max(moves / 2) < MOST_POSITIONS;
        if fits { job.check() } else { Err(Stop::Memory) }
    };
    while let Some(position) = positions.get_index(arena.positions().len()) {
        let mut options = Vec::new();
        for option in game.moves(position) {
            options.push(option);
            poll(positions.len() + options.len(), arena.0.items().len() + options.len())?;
        }
        if options.is_empty() && game.ends_in_a_draw(position) {
            drawn.push(arena.positions().end);
        }
        let numbers = options.into_iter().map(|option| positions.insert_full(option).0 as u32);
        let mut numbers: Vec<u32> = numbers.collect();
        numbers.sort_unstable();
        numbers.dedup();
        arena.0.push(numbers);
        poll(positions.len(), arena.0.items().len())?;
    }
    let labels = arena.label(play, &drawn, job)?;
    Ok(Analysis { positions, arena, labels })
}

impl<P: Eq + Hash> Analysis<P> {
    /// What is known of the first start.
    pub fn start(&self) -> Label {
        self.labels[0]
    }

    /// What is known of a position, if play can reach it.
    pub fn of(&self, position: &P) -> Option<Label> {
        Some(self.labels[self.positions.get_index_of(position)?])
    }

    /// Every position that play can reach, the starts first.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (&P, Label)> {
        self.positions.iter().zip(self.labels.iter().copied())
    }

    /// The positions that the winning moves leave.
    pub fn winning_moves(&self, position: &P) -> Vec<&P> {
        let moves = self.positions.get_index_of(position).map(|at| self.arena.moves(at as u32));
        let moves = moves.unwrap_or_default().iter().map(|&to| to as usize);
        moves
            .filter(|&to| self.labels[to].outcome == Outcome::Loss)
            .map(|to| &self.positions[to])
            .collect()
    }

    /// What the quickest win leaves, or the slowest loss, or a move that holds the draw.
    pub fn best_move(&self, position: &P) -> Option<&P> {
        let from = self.positions.get_index_of(position)? as u32;
        self.positions.get_index(self.arena.best_move(&self.labels, from)? as usize)
    }
}
