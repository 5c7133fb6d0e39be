//! The `shuffle` questions, with their explanations and pictures.

mod apply;
mod census;
mod group;
mod longest;
mod order;
mod pack;
mod picture;
mod route;
mod solve;

use crate::prelude::*;

pub(super) const FAMILY: Family = Family {
    name: "shuffle",
    about: "Shuffles: their effects, orders and groups",
    entries: &[
        entry::<apply::Apply>(),
        entry::<order::Order>(),
        entry::<group::Group>(),
        entry::<route::Route>(),
        entry::<solve::Solve>(),
        entry::<census::Census>(),
        entry::<longest::Longest>(),
    ],
};
