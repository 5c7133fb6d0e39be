//! Orders that leave nothing in its place.

mod bans;
mod count;
mod cycles;
mod obstacle;
mod order;

use crate::envelope::Answer;
use crate::finding::{Fault, Finding};

pub fn examine(answer: &Answer) -> Result<Finding, Fault> {
    match answer.ask {
        "derange chance" => count::chance(answer),
        "derange count" => count::count(answer),
        "derange list" | "derange random" => order::drawn(answer),
        "derange rank" => order::rank(answer),
        "derange unrank" => order::unrank(answer),
        "derange word" => count::word(answer),
        _ => crate::unknown(answer),
    }
}
