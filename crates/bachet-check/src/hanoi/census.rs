//! `hanoi census`: the positions are counted again, or at least added up.

use dashu_int::UBig;

use super::breadth::{Wave, pack};
use super::rules::Puzzle;
use super::three;
use crate::budget::Budget;
use crate::decimal::{self, Decimal};
use crate::envelope::{Answer, Status};
use crate::finding::{Fault, Finding, require};

pub fn examine(answer: &Answer) -> Result<Finding, Fault> {
    let (puzzle, discs): (_, u64) = (Puzzle::read(answer.input)?, answer.input.get("discs")?);
    require!(discs <= 32, "input.discs is past the limit of 32");
    answer.require_stop_reason()?;
    let is_whole = match answer.status {
        Status::Proved => true,
        Status::Stopped => false,
        _ => return answer.without_evidence(),
    };
    let counts: Vec<Decimal> = answer.result.get("counts")?;
    let farthest = puzzle.position(answer.result.get("farthest")?, discs as usize)?;
    let tower: Option<u64> = answer.result.optional("tower")?;
    require!(
        !counts.is_empty() && counts.iter().all(|n| n.text() != "0"),
        "result.counts has a gap"
    );
    if is_whole {
        answer.expect_value(&counts.iter().map(|n| n.text()).collect::<Vec<_>>().join(" "))?;
        let all = UBig::from(puzzle.pegs).pow(discs as usize).to_string();
        require!(decimal::sum(&counts) == all, "result.counts does not add up to {all}");
    }
    let [start, goal] = [0, puzzle.pegs - 1].map(|peg| vec![peg; discs as usize]);
    let (mut budget, last) = (Budget::for_search(), counts.len() as u64 - 1);
    if puzzle.pegs == 3 && is_whole {
        let mut distance = |to| three::distance(puzzle, &start, to, &mut budget).ok();
        require!(
            distance(&farthest) == Some(last.into()),
            "result.farthest is not {last} moves away"
        );
        require!(distance(&goal) == tower.map(UBig::from), "result.tower is wrong");
    }
    let Ok(mut wave) = Wave::new(puzzle, &start, false) else {
        return Ok(Finding::unchecked("there are too many discs to count again"));
    };
    for (distance, count) in (0..).zip(counts) {
        if distance > 0 && wave.advance(&mut budget).is_err() {
            return Ok(Finding::partly(format!(
                "a recount agrees up to distance {}",
                distance - 1
            )));
        }
        let found = wave.front.len() as u128;
        require!(count.value() == Some(found), "a recount finds {found} at distance {distance}");
        require!(
            wave.front.contains(&pack(&goal)) == (tower == Some(distance)),
            "result.tower is wrong"
        );
    }
    require!(wave.front.contains(&pack(&farthest)), "result.farthest is not {last} moves away");
    require!(tower.is_none_or(|tower| tower <= last), "result.tower is past the last distance");
    Ok(Finding::checked("a recount agrees at every distance"))
}
