//! The solvers against plain breadth-first search and published figures.

mod brute;
mod counts;
mod estimates;
mod short;
mod shortest;
mod solvability;
