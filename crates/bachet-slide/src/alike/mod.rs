//! Trays whose tiles may be alike or be letters, with any number of blanks, and with holes.

mod arrangement;
mod guide;
mod numbered;
mod puzzle;
mod solve;

pub use arrangement::{Arrangement, Cell};
pub use puzzle::{Puzzle, Slide};
pub use solve::{Census, Obstacle, Search, census, solve};
