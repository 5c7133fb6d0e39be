//! Cayley's Mousetrap.
//!
//! Cards 1 to n lie in a circle. The player counts 1, 2, 3… round it, takes up a card that shows
//! the number just called, and counts afresh from the next. A count that passes n loses.

mod count;
mod deck;
mod endings;
mod join;
mod order;
mod permanent;
mod reformed;
mod steen;
mod sweep;

pub use count::{Opening, Search};
pub use deck::{Deck, read_cards, take};
pub use order::{Clash, Pattern};
pub use reformed::count_reformed;
pub use steen::{by_formula, rook_numbers};
