//! Constructs a solution without search, for a tray of any size. It is valid, but seldom short.

pub(crate) mod ears;
mod rows;
mod theta;

use std::time::Duration;

use bachet_core::clock::Instant;
use bachet_core::{Job, Stop};

use crate::board::Board;
use crate::{Method, Moves, Position, Puzzle};

/// A stopped search owes its caller a solution, so building one may outlast a stop by this much.
const GRACE: Duration = Duration::from_millis(300);
/// A move is held as a step, as text, and in the line that is printed.
const BYTES_PER_MOVE: u64 = 4;

pub(crate) fn method(puzzle: &Puzzle) -> Method {
    let is_flat_and_open = puzzle.tray.is_roomy() && puzzle.size().depth() == 1;
    if is_flat_and_open { Method::RowsAndColumns } else { Method::EarDecomposition }
}

/// Builds a solution of a solvable position.
pub(crate) fn construct(puzzle: &Puzzle, position: &Position, job: &Job) -> Result<Moves, Stop> {
    if *position == puzzle.goal {
        Ok(Moves::default())
    } else if method(puzzle) == Method::RowsAndColumns {
        rows::solve(puzzle, position, &Budget::new(job))
    } else {
        let mut board = Board::new(&puzzle.tray, position, &puzzle.goal);
        ears::solve(puzzle, &mut board, None, job)?;
        Ok(board.moves)
    }
}

struct Budget<'a> {
    job: &'a Job,
    since: Instant,
}

impl<'a> Budget<'a> {
    fn new(job: &'a Job) -> Self {
        Self { job, since: Instant::now() }
    }

    /// Fails if a budget is spent, or would be by that many moves.
    fn check(&self, moves: usize) -> Result<(), Stop> {
        const ALWAYS_AFFORDABLE: usize = 1 << 20;
        if moves > ALWAYS_AFFORDABLE && moves as u64 * BYTES_PER_MOVE > self.job.memory() {
            return Err(Stop::Memory);
        }
        if self.since.elapsed() > GRACE { self.job.check() } else { Ok(()) }
    }
}

/// The way back along `route`, which set out from `start`.
fn retrace(start: usize, route: &[usize]) -> Vec<usize> {
    route.iter().copied().rev().chain([start]).skip(1).collect()
}

#[cfg(test)]
mod tests {
    use bachet_core::{Random, Run};

    use super::*;
    use crate::{Draws, Notation, Scramble, Size, Wanted, apply};

    /// Each side is barred with that chance in a hundred, and the blank may belong anywhere.
    fn assert_constructs(size: Size, percent: usize, random: &mut Random) {
        let mut puzzle = Puzzle::new(size);
        puzzle.goal.move_blank(random.below(size.cells()));
        let open = puzzle.tray.clone();
        let sides =
            (0..size.cells()).flat_map(|cell| open.neighbours(cell).map(move |next| (cell, next)));
        puzzle
            .tray
            .walls
            .extend(sides.filter(|&(cell, next)| cell < next && random.below(100) < percent));
        let job = Job::start(&Run::new());
        let seed = random.below(1 << 30) as u64;
        let drawn = Draws::new(&puzzle, Wanted::Solvable, seed, 0).unwrap().draw(&job);
        let Scramble::Drawn(start) = drawn else { panic!("{drawn:?}") };
        let moves = construct(&puzzle, &start, &job).unwrap();
        assert_eq!(
            apply(&puzzle, &start, &moves, Notation::Tile),
            Ok(puzzle.goal.clone()),
            "{start}"
        );
    }

    #[test]
    fn every_small_size_with_any_goal() {
        let mut random = Random::new(6, 0);
        let small = (1..=9).flat_map(|width| (1..=9).flat_map(move |height| [(width, height); 30]));
        for (width, height) in small.chain([(2, 300), (200, 3)]) {
            assert_constructs(Size::new(width, height).unwrap(), 0, &mut random);
        }
    }

    #[test]
    fn bars_and_boxes() {
        let mut random = Random::new(7, 0);
        let sizes = ["3x3", "4x3", "5x5", "2x2x2", "3x2x2", "3x3x3", "7x2", "1x3x4", "8x8"];
        for round in 0..6000 {
            assert_constructs(sizes[round % 9].parse().unwrap(), round % 5 * 10, &mut random);
        }
        assert_constructs("30x30".parse().unwrap(), 20, &mut random);
        assert_constructs("8x8x8".parse().unwrap(), 0, &mut random);
    }
}
