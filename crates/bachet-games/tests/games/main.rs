//! Each game's theory, against the general engine on plain rules and against published figures.

mod checkpoints;
mod far;
mod general;
mod heaps;
mod published;
mod quotients;
mod rules;
mod sieve;
mod sums;
mod theories;

use bachet_core::{Job, Run};
use bachet_games::{Play, Position, Rules};

const PLAYS: [Play; 2] = [Play::Normal, Play::Misere];

fn with_job<T>(work: impl FnOnce(&Job) -> T) -> T {
    work(&Job::start(&Run::new().with_memory(1 << 30)))
}

fn position(rules: &str, text: &str) -> Position {
    rules.parse::<Rules>().unwrap().position(text).unwrap()
}
