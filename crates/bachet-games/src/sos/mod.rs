//! SOS: write S or O in an empty cell. The first SOS in a line ends the game, and a full board
//! without one is a draw.
//!
//! A board whose lines all run one way has a theory of [`stretches`]. Others are searched.

mod board;
mod search;
mod stretches;

use bachet_core::exact::UBig;
use bachet_core::{Halt, Job, refuse};
pub use board::{Board, Letter};
use search::Search;
use stretches::Stretches;

use crate::theory::Options;
use crate::{Method, Moves, Outcome, Play, Position, Solution, Theory};

/// Finds outcomes by the cheapest method, and remembers what it learns.
struct Evaluator<'a> {
    play: Play,
    stretches: Stretches<'a>,
    search: Option<Search<'a>>,
    method: Method,
    job: &'a Job,
}

impl<'a> Evaluator<'a> {
    fn new(play: Play, job: &'a Job) -> Self {
        Self { play, stretches: Stretches::new(job), search: None, method: Method::Lines, job }
    }

    /// Whether the player to move can get this outcome, or a better one.
    fn reaches(&mut self, board: &Board, goal: Outcome) -> Result<bool, Halt> {
        self.job.check()?;
        if let Some(outcome) = board.plain_outcome(self.play) {
            return Ok(outcome >= goal);
        }
        if let Some(rows) = board.separate_rows() {
            self.method = Method::Traps;
            // No cell of a row completes SOS with both letters, so nobody can be forced to.
            if self.play == Play::Misere {
                return Ok(Outcome::Draw >= goal);
            }
            // Traps hold two cells each, so whoever faces an odd number is never caught in one.
            match (board.blanks() % 2 == 1, goal) {
                (true, Outcome::Draw) => return Ok(true),
                (false, Outcome::Win) => return Ok(false),
                _ => {}
            }
            if let Some(is_trapped) = self.stretches.ends_in_a_trap(&rows, goal == Outcome::Win)? {
                return Ok(is_trapped == (goal == Outcome::Win));
            }
        }
        self.method = Method::AlphaBeta;
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(Search::new(board, self.play, self.job)?),
        };
        Ok(search.reaches(board, goal)?)
    }

    /// Whether a move that leaves this board gets its maker a win or a draw, as asked.
    fn rewards(&mut self, next: &Board, goal: Outcome) -> Result<bool, Halt> {
        let denied = if goal == Outcome::Win { Outcome::Draw } else { Outcome::Win };
        Ok(!self.reaches(next, denied)?)
    }
}

impl Theory for Board {
    fn find_wins(&self, play: Play, wins: &mut Moves, job: &Job) -> Result<Method, Halt> {
        let mut evaluator = Evaluator::new(play, job);
        if evaluator.reaches(self, Outcome::Win)? {
            for (cell, letter) in self.moves() {
                let next = self.with(cell, letter);
                if !wins.is_enough() && evaluator.rewards(&next, Outcome::Win)? {
                    wins.add(|| Position::Board(next.clone()))?;
                }
            }
        }
        Ok(evaluator.method)
    }

    fn grundy(&self, _: Play, _: &Job) -> Result<(UBig, Method), Halt> {
        refuse!(
            "sos can end in a draw, and a game with draws has no Grundy value: use `game solve`"
        )
    }

    fn options(&self) -> Options<'_> {
        Box::new(
            self.moves().into_iter().map(|(cell, letter)| Position::Board(self.with(cell, letter))),
        )
    }

    fn any_move(&self) -> Option<Position> {
        let moves = self.moves();
        let is_quiet = |&&(cell, letter): &&(usize, Letter)| self.is_quiet(cell, letter);
        let &(cell, letter) = moves.iter().find(is_quiet).or(moves.first())?;
        Some(Position::Board(self.with(cell, letter)))
    }

    fn leads_to(&self, next: &Position) -> bool {
        matches!(next, Position::Board(next) if self.move_to(next).is_some())
    }

    fn solve(&self, play: Play, job: &Job) -> Result<Solution, Halt> {
        let mut evaluator = Evaluator::new(play, job);
        for goal in [Outcome::Win, Outcome::Draw] {
            if !evaluator.reaches(self, goal)? {
                continue;
            }
            for (cell, letter) in self.promising_moves(play) {
                let next = self.with(cell, letter);
                if evaluator.rewards(&next, goal)? {
                    return Ok(Solution::new(goal, Some(Position::Board(next)), evaluator.method));
                }
            }
            return Ok(Solution::new(goal, None, evaluator.method));
        }
        Ok(Solution::new(Outcome::Loss, None, evaluator.method))
    }
}
