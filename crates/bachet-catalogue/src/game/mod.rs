//! The `game` questions, with their explanations and pictures.

mod boards;
mod case;
mod explain;
mod grundy;
mod moves;
mod notation;
mod picture;
pub(crate) mod play;
mod plot;
mod quotient;
mod sequence;
mod setup;
mod solve;
mod table;

pub(crate) use setup::BETWEEN_GRAPHS;
pub use setup::{LastGraph, Start};

use crate::prelude::*;

pub(super) const FAMILY: Family = Family {
    name: "game",
    about: "Games of two players: who wins, with which move, and why",
    entries: &[
        entry::<solve::Solve>(),
        entry::<moves::WinningMoves>(),
        entry::<grundy::Grundy>(),
        entry::<table::Table>(),
        entry::<quotient::Quotient>(),
        entry::<sequence::Period>(),
        entry::<sequence::Count>(),
    ],
};
