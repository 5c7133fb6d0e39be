//! Shuffles: their effects, orders and groups. A shuffle is the pack that it leaves.

pub mod effect;
pub mod group;
pub mod longest;
pub mod orders;
mod pack;
