//! `hanoi solve --count`: the shortest solutions are counted again, with no use of symmetry.

use dashu_int::UBig;

use super::rules::{Puzzle, Rule};
use super::three;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, require};
use crate::states::{self, Show};

/// A search on three classic pegs of more discs than these would not end.
const MOST_SEARCHED_ON_THREE: usize = 16;

fn moves(puzzle: Puzzle, is_backward: bool) -> impl Fn(&[u16], Show) {
    move |pegs, show| {
        let mut moved = pegs.to_vec();
        // The pegs that hold a smaller disc.
        let mut covered = 0u32;
        for (disc, &peg) in pegs.iter().enumerate() {
            let is_top = covered >> peg & 1 == 0;
            covered |= 1 << peg;
            for other in (0..puzzle.pegs).filter(|other| is_top && covered >> other & 1 == 0) {
                let [from, to] = if is_backward { [other, peg as u8] } else { [peg as u8, other] };
                if puzzle.joins(from, to) {
                    moved[disc] = other.into();
                    show(&moved);
                }
            }
            moved[disc] = peg;
        }
    }
}

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    answer.require_status(&[Status::Proved])?;
    let puzzle = Puzzle::read(answer.input)?;
    let [from, to] = &puzzle.ends(answer.input)?;
    let count = answer.count()?.big();
    let length: UBig = answer.result.get("length")?;
    let discs = super::moving(from, to);
    let mut budget = answer.budget();
    if puzzle.pegs == 3 && puzzle.rule == Rule::Classic && discs > MOST_SEARCHED_ON_THREE {
        require!(
            three::distance(puzzle, from, to, &mut budget)? == length,
            "result.length is wrong"
        );
        let is_tower = |end: &[u8]| end[..discs].iter().all(|&peg| peg == end[0]);
        let most = if is_tower(from) || is_tower(to) { 1u8 } else { 2 };
        require!(
            count > UBig::ZERO && count <= most.into(),
            "result.count is not from 1 to {most}"
        );
        return Ok(match most {
            1 => Finding::checked("the length holds, and the way to a tower is forced"),
            _ => Finding::partly("the length holds, but the solutions were not counted again"),
        });
    }
    let [from, to] =
        [from, to].map(|end| Vec::from_iter(end[..discs].iter().map(|&peg| u16::from(peg))));
    let ways = [&moves(puzzle, false) as states::Moves, &moves(puzzle, true)];
    let (distance, recount) =
        states::meet(ways, [&from, &to], u64::MAX, true, &mut budget)?.unwrap_or_default();
    require!(length == distance.into(), "result.length is not the distance, {distance}");
    require!(count == recount, "result.count differs from a recount, which gives {recount}");
    Ok(Finding::checked("a search from both ends gives the same length and count"))
}
