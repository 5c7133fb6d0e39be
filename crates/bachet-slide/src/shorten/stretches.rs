//! Shortens a solution a stretch at a time.
//!
//! Idea: a stretch stirs only the box that the blank keeps to, so it is a small puzzle of its own,
//! with the stretch's end as its goal. A beam solves that again, from either end. Stretches don't
//! depend on each other, so each thread takes its own.

use std::ops::Range;
use std::time::Duration;

use bachet_core::{Job, Random};
use rayon::prelude::*;

use super::descent::{Terms, descend};
use super::pace::Pace;
use super::region::Region;
use super::score::{Fitted, Score};
use super::window::{MOST_CELLS, Window};
use crate::board::Board;
use crate::{Direction, Moves, Position, Puzzle};

/// A shorter stretch seldom has a short cut, and a beam seldom beats a longer one.
const FEWEST_STEPS: usize = 40;
const MOST_STEPS: usize = 200;

struct Stretch {
    steps: Range<usize>,
    /// The blank's cell before it.
    start: usize,
    region: Region,
    is_reversed: bool,
}

/// One round over a whole solution.
pub(super) struct Round<'a> {
    pub puzzle: &'a Puzzle,
    pub width: usize,
    pub deadline: Duration,
    pub job: &'a Job,
}

impl Round<'_> {
    /// A solution that is no longer than `moves`, and the nodes spent. Call it in parallel.
    pub fn shorten(&self, blank: usize, moves: &Moves, random: &mut Random) -> (Moves, u64) {
        let stretches = self.divide(blank, &moves.path, random);
        let solve = |stretch: &Stretch| {
            let mut pace = Pace::fixed(self.width, self.deadline, self.job);
            (self.solve_again(stretch, &moves.path[stretch.steps.clone()], &mut pace), pace.nodes)
        };
        let solved: Vec<(Option<Moves>, u64)> =
            stretches.par_iter().with_max_len(1).map(solve).collect();
        let mut joined = Moves::default();
        let mut kept_from = 0;
        for (stretch, (new, _)) in stretches.iter().zip(&solved) {
            if let Some(new) = new {
                let kept = &moves.path[kept_from..stretch.steps.start];
                kept.iter().chain(&new.path).for_each(|&way| joined.add(way));
                kept_from = stretch.steps.end;
            }
        }
        moves.path[kept_from..].iter().for_each(|&way| joined.add(way));
        (joined, solved.iter().map(|(_, nodes)| nodes).sum())
    }

    /// Stretches of random lengths, as many as the time could serve. None parts a push.
    fn divide(&self, mut blank: usize, path: &[Direction], random: &mut Random) -> Vec<Stretch> {
        let size = self.puzzle.size();
        let longest = (path.len() * 3 / 4).clamp(FEWEST_STEPS, MOST_STEPS);
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut wanted = 0;
        let mut step = 0;
        for push in path.chunk_by(|a, b| a == b) {
            let start = blank;
            for &way in push {
                blank = size.neighbour(blank, way).expect("the moves are legal");
            }
            let steps = step..step + push.len();
            step = steps.end;
            let end = size.point(blank);
            match stretches.last_mut() {
                Some(last)
                    if last.steps.len() < wanted
                        && last.region.with(end).size().cells() <= MOST_CELLS =>
                {
                    last.steps.end = step;
                    last.region = last.region.with(end);
                }
                _ if self.is_late() => break,
                _ => {
                    // The first may be short, so that the seams lie elsewhere in each round.
                    let shortest = if stretches.is_empty() { 0 } else { longest / 2 };
                    wanted = shortest + random.below(longest - shortest + 1);
                    let region = Region::at(size.point(start)).with(end);
                    stretches.push(Stretch {
                        steps,
                        start,
                        region,
                        is_reversed: random.below(2) == 0,
                    });
                }
            }
        }
        stretches.retain(|stretch| stretch.region.size().cells() <= MOST_CELLS);
        stretches
    }

    fn is_late(&self) -> bool {
        self.job.elapsed() > self.deadline || self.job.check().is_err()
    }

    /// Other steps with the same effect, and no more moves.
    fn solve_again(
        &self,
        stretch: &Stretch,
        steps: &[Direction],
        pace: &mut Pace<'_>,
    ) -> Option<Moves> {
        if self.is_late() {
            return None;
        }
        let tray = &self.puzzle.tray;
        let size = stretch.region.size();
        let cells: Vec<usize> = stretch.region.cells(tray.size).collect();
        let mut part = Puzzle::new(size).with_metric(self.puzzle.metric);
        for (number, &cell) in cells.iter().enumerate() {
            for way in Direction::ALL.into_iter().filter(|way| way.is_rising()) {
                let next = size.neighbour(number, way).filter(|_| tray.step(cell, way).is_none());
                part.tray.walls.extend(next.map(|next| (number, next)));
            }
        }
        let mut from = Position::blank_first(size);
        from.move_blank(stretch.region.number(tray.size.point(stretch.start)));
        part.goal = from.clone();
        for &way in steps {
            part.goal.move_blank(size.neighbour(part.goal.blank(), way)?);
        }
        if stretch.is_reversed {
            std::mem::swap(&mut from, &mut part.goal);
        }

        let most_moves = Moves { path: steps.to_vec() }.length(part.metric);
        let score = Score::new(&part, Fitted::of(part.metric));
        let mut board = Board::new(&part.tray, &from, &part.goal);
        let window =
            Window::new(&board, Region::whole(size), &score, part.metric, |_| true, |_, _| 0.0);
        descend(&mut board, &window, Terms::to_goal(most_moves), pace).ok()?;
        board
            .is_solved()
            .then(|| if stretch.is_reversed { board.moves.undone() } else { board.moves })
    }
}
