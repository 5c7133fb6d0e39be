//! The `queens` questions, with their explanations and pictures.

mod case;
mod count;
mod explain;
mod find;
mod random;
mod solution;
mod superpose;

use crate::prelude::*;

pub(super) const FAMILY: Family = Family {
    name: "queens",
    about: "The problem of n queens on a board of n by n",
    entries: &[
        entry::<count::Count>(),
        entry::<find::Find>(),
        entry::<find::List>(),
        entry::<random::Random>(),
        entry::<superpose::Superpose>(),
    ],
};
