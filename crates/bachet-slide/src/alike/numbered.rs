//! An ordinary puzzle whose solutions also solve one with alike tiles and several blanks.
//!
//! Idea: give each tile a goal cell of its own, near it. All blanks but one become tiles too, whose
//! moves are left out afterwards. Where the numbering can't be solved, two alike ones change goals.

use bachet_core::Job;

use super::{Cell, Puzzle, Slide};
use crate::{Metric, Moves, Position, solvability};

/// So many exchanges of goals are tried for a numbering that can be solved.
const MOST_TRIES: usize = 500;
const IMPROVING_ROUNDS: usize = 3;

pub(super) struct Numbered {
    pub puzzle: crate::Puzzle,
    pub position: Position,
}

impl Numbered {
    /// Whether there is only one numbering, so that the two puzzles are the same.
    pub fn is_the_same(puzzle: &Puzzle) -> bool {
        let is_open = |cell: &&Cell| **cell != Cell::Hole;
        puzzle.goal().cells.iter().filter(is_open).count()
            == puzzle.kinds.iter().filter(is_open).count()
    }

    /// A numbering that can be solved if one is soon found, or else some other.
    pub fn new(puzzle: &Puzzle, start: &[u32], job: &Job) -> Self {
        let size = puzzle.size();
        let goal = puzzle.goal_kinds();
        let cells = size.cells();
        let blank = goal.iter().rposition(|&kind| kind == 0).expect("a goal has a blank");
        let numbered = |homes: &[usize]| {
            let tiles = homes.iter().map(|home| ((home + cells - blank) % cells) as u32);
            Position::from_valid(size, tiles.collect())
        };
        let in_place = numbered(&Vec::from_iter(0..cells));
        let ordinary =
            crate::Puzzle { tray: puzzle.tray(), goal: in_place, metric: puzzle.metric() };

        let is_tile = |cell: usize| puzzle.kinds[start[cell] as usize] != Cell::Hole;
        let pairs = || {
            let all = (0..cells).flat_map(|one| (0..one).map(move |other| [one, other]));
            all.filter(|&[one, other]| start[one] == start[other] && is_tile(one))
        };
        let mut homes = in_reading_order(start, &goal);
        // Squares, since two middling journeys are easier than a long one and a short one.
        let cost = |cell: usize, home: usize| size.distance(cell, home).pow(2);
        for [one, other] in (0..IMPROVING_ROUNDS).flat_map(|_| pairs()) {
            let kept = cost(one, homes[one]) + cost(other, homes[other]);
            if cost(one, homes[other]) + cost(other, homes[one]) < kept {
                homes.swap(one, other);
            }
        }
        let neighbours = pairs().filter(|&[one, other]| size.distance(one, other) <= 2);
        let exchanges = [[0, 0]].into_iter().chain(neighbours).chain(pairs()).take(MOST_TRIES);
        let mut tries = exchanges.take_while(|_| job.check().is_ok()).map(|[one, other]| {
            let mut homes = homes.clone();
            homes.swap(one, other);
            numbered(&homes)
        });
        let solvable = tries.find(|position| solvability::find(&ordinary, position).is_none());
        Self { position: solvable.unwrap_or_else(|| numbered(&homes)), puzzle: ordinary }
    }

    /// The slides of the real tiles in a solution.
    pub fn slides(&self, start: &[u32], moves: &Moves) -> Vec<Slide> {
        let tray = &self.puzzle.tray;
        let mut kinds = start.to_vec();
        let mut blank = self.position.blank();
        let mut slides: Vec<Slide> = Vec::new();
        let mut last_step = None;
        for &step in &moves.path {
            let next = tray.step(blank, step).expect("the solution is legal");
            let is_real = kinds[next] != 0;
            let pushes_on = self.puzzle.metric == Metric::Multi && last_step == Some(step);
            match slides.last_mut() {
                _ if !is_real => {}
                Some(slide) if pushes_on => slide.from = next + 1,
                _ => slides.push(Slide { from: next + 1, to: blank + 1 }),
            }
            last_step = is_real.then_some(step);
            kinds.swap(blank, next);
            blank = next;
        }
        slides
    }
}

/// The goal cell of the tile in each cell, if those of a kind keep their order.
fn in_reading_order(start: &[u32], goal: &[u32]) -> Vec<usize> {
    let by_kind = |kinds: &[u32]| {
        bachet_core::permutation::sorted_by(0..kinds.len(), |&cell| kinds[cell] as usize)
    };
    let mut homes = vec![0; start.len()];
    by_kind(start).into_iter().zip(by_kind(goal)).for_each(|(cell, home)| homes[cell] = home);
    homes
}
