//! One beam in one window, for as long as it gains.

use bachet_core::Stop;
use bachet_search::beam::{self, Beam, Level, Space};

use super::pace::{LEAST_WIDTH, Pace};
use super::window::Window;
use crate::board::Board;

/// When a descent ends.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    /// What a move must take off the score, on average, to be worth making.
    pub price: f32,
    /// How many levels may pass without a gain.
    pub patience: usize,
    pub most_moves: usize,
}

impl Terms {
    /// For a window that holds the whole puzzle.
    pub fn to_goal(most_moves: usize) -> Self {
        Self { price: 0.0, patience: 40, most_moves }
    }
}

/// Why a descent ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Goal,
    Stuck,
    OutOfMoves,
}

/// Makes the moves to the goal, or else those that gain most, even if the beam is stopped.
pub(super) fn descend(
    board: &mut Board<'_>,
    window: &Window<'_>,
    terms: Terms,
    pace: &mut Pace<'_>,
) -> Result<End, Stop> {
    if window.goal_hash() == Some(0) {
        return Ok(End::Goal);
    }
    let start = window.start();
    let state_bytes = beam::bytes_a_state(start.len(), window.most_steps());
    let beams = pace.job.threads() / pace.threads;
    // Half is left for the solutions in hand, and for the tables of an exact search.
    let room = pace.job.memory() / 2 / (state_bytes * beams) as u64;
    let most_width = room.clamp(LEAST_WIDTH as u64, beam::MOST_WIDTH as u64) as usize;
    let mut beam = Beam::new(window, &start, pace.width().min(most_width));
    let mut best_gain = 0.0;
    let mut best_depth = 0;

    let mut deepen = || {
        for depth in 1..=terms.most_moves {
            match beam.advance(pace.width().min(most_width), pace.threads, pace.job)? {
                Level::Open if depth <= best_depth + terms.patience => {}
                Level::Open | Level::Empty => return Ok(End::Stuck),
                Level::Goal => {
                    beam.mark(0);
                    return Ok(End::Goal);
                }
            }
            let leader = beam.leader();
            let gain =
                -f64::from(beam.nodes()[leader].score) - f64::from(terms.price) * depth as f64;
            if gain > best_gain {
                beam.mark(leader);
                best_gain = gain;
                best_depth = depth;
            }
            pace.count(beam.nodes().len())?;
        }
        Ok(End::OutOfMoves)
    };
    let ended = deepen();
    window.play(beam.marked_path(), board);
    ended
}
