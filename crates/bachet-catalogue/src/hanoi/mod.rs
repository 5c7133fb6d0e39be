//! The `hanoi` questions, with their explanations and pictures.

mod at;
mod census;
mod count;
mod explain;
mod picture;
mod play;
mod setup;
mod solve;
mod solved;

pub(crate) use play::DiscsStep;

use crate::prelude::*;

pub(super) const FAMILY: Family = Family {
    name: "hanoi",
    about: "The Tower of Hanoi, between any two positions",
    entries: &[entry::<solve::Solve>(), entry::<at::At>(), entry::<census::Census>()],
};
