//! The `place` questions, with their explanations and pictures.

mod best;
mod case;
mod check;
mod count;
mod explain;
mod formula;
mod goals;
mod picture;
mod random;
mod report;
mod strip;
mod survey;
mod ways;
mod whole;

pub(super) use case::Case;
pub(super) use ways::ways;

use crate::prelude::*;

pub(super) const FAMILY: Family = Family {
    name: "place",
    about: "Any pieces on any board: the most, the fewest, the best cover",
    entries: &[
        entry::<goals::Most>(),
        entry::<goals::Fewest>(),
        entry::<goals::Cover>(),
        entry::<goals::NoThree>(),
        entry::<count::Count>(),
        entry::<formula::Formula>(),
        entry::<strip::Strip>(),
        entry::<random::Random>(),
        entry::<check::Check>(),
    ],
};
