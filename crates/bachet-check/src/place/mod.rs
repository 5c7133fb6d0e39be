//! Pieces placed on a board.
//!
//! The rules are in `question`, `placement`, `attacks` and `collinear`. `obstacle` replays the
//! reasons why there is no placement, `bounds` the certificates and plain bounds, and `proof` the
//! files of a SAT solver. `methods` chooses among `search`, `sweep`, `orbits`, `few` and `rooks`,
//! which prove optima and counts again. `whole` and `frames` count on boards of any size. The modules
//! `best`, `check`, `count` and `squares` examine the asks.

pub mod best;
pub mod check;
pub mod count;
pub mod methods;
pub mod question;
pub mod squares;

mod attacks;
mod bounds;
mod collinear;
mod few;
mod formula;
mod frames;
mod greedy;
mod obstacle;
mod orbits;
mod placement;
mod proof;
mod rooks;
mod search;
mod splits;
mod sweep;
mod whole;
