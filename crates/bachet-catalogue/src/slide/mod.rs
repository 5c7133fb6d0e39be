//! The `slide` questions, with their explanations and pictures.

mod alike;
mod alike_picture;
mod apply;
mod case;
mod census;
mod check;
mod drawn;
mod estimate;
mod explain;
mod picture;
mod scramble;
mod setup;
mod solve;

use crate::prelude::*;

pub(super) const FAMILY: Family = Family {
    name: "slide",
    about: "Sliding puzzles: the Fifteen puzzle and its kin",
    entries: &[
        entry::<solve::Solve>(),
        entry::<check::Check>(),
        entry::<estimate::Estimate>(),
        entry::<apply::Apply>(),
        entry::<census::Census>(),
        entry::<scramble::Scramble>(),
    ],
};
