//! Shuffles: their effects, orders and groups. A shuffle is the pack that it leaves.

mod effect;
mod group;
mod longest;
mod pack;

use crate::cards::unless;
use crate::envelope::{Answer, Status};
use crate::finding::{Fault, Finding};

type Examine = fn(&Answer, &[pack::Pack]) -> Result<Finding, Fault>;

pub fn examine(answer: &Answer) -> Result<Finding, Fault> {
    let (examine, statuses): (Examine, &[Status]) = match answer.ask {
        "shuffle apply" => (effect::apply, &[Status::Proved]),
        "shuffle group" => (group::examine, &[Status::Proved]),
        "shuffle order" => (effect::order, &[Status::Proved]),
        "shuffle route" => (effect::route, &[Status::Proved, Status::Impossible]),
        "shuffle longest" => return longest::examine(answer),
        _ => return crate::unknown(answer),
    };
    if let Some(finding) = unless(answer, statuses)? {
        return Ok(finding);
    }
    match pack::read(answer.input)? {
        Some(packs) => examine(answer, &packs),
        None => Ok(Finding::unchecked("the shuffles are too large to make again")),
    }
}
