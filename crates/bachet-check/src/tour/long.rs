//! `tour count` on a board that need not be stored: the empty one, or a long strip.

use crate::board::{Frame, Piece, point};
use crate::budget::Spent;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, require};
use crate::strip::{self, Ends, Paths, Slices};

/// A board that is so many times as long as its slices are large is taken for a strip.
const OBLONG: u128 = 50;
/// So many cells may come before a given end.
const NEAR: i128 = 4096;

/// There is no finding for any other line.
pub fn judge(answer: &Answer) -> Result<Option<Finding>, Exit> {
    let input = answer.input;
    let Some(frame) = Frame::of_whole_board(input)? else { return Ok(None) };
    let is_count = answer.ask == "tour count" && !input.flag("list")?;
    if frame.cells() == 0 {
        answer.require_status(&[if is_count { Status::Proved } else { Status::Impossible }])?;
        require!(
            !is_count || answer.count_or_residue()?.0.text() == "0",
            "the empty board has no tour"
        );
        return Ok(Some(Finding::checked("the empty board has no tour")));
    }
    let axis = strip::longest_axis(frame);
    let length = frame.size[axis];
    let is_long = answer.result.has("recurrence")
        || length as u128 >= (frame.cells() / length as u128).saturating_mul(OBLONG);
    let is_plain = input.list::<&str>("numbers")?.is_empty()
        && !(input.flag("distinct")?
            || input.flag("half_board")?
            || input.has("symmetry")
            || answer.is_shard());
    if !(is_count && is_long && is_plain) {
        return Ok(None);
    }
    let is_closed = input.flag("closed")?;
    let end = |name| input.optional(name)?.map(|cell| point::read(cell, frame.size)).transpose();
    let mut given = Vec::from_iter([end("from")?, end("to")?].into_iter().flatten());
    if given.len() == 2 && (is_closed || given[0] == given[1]) {
        return Ok(None);
    }
    given.retain(|_| !is_closed);
    let Ok(slices) = Slices::new(frame, axis, Piece::name_in(input)?, &mut answer.budget()) else {
        return Ok(None);
    };
    if given.iter().all(|end| 2 * end[axis] > length) {
        given.iter_mut().for_each(|end| end[axis] = length - 1 - end[axis]);
    }
    let mut ends =
        Ends { free: if is_closed { 0 } else { 2 - given.len() as u8 }, ..Ends::default() };
    for mut end in given.iter().copied() {
        match strip::number(frame, axis, end) {
            before @ ..NEAR => ends.near.push(before as usize),
            _ if end[axis] == length - 1 => {
                end[axis] = 0;
                ends.far = Some(strip::number(frame, axis, end) as usize);
            }
            _ if answer.result.has("recurrence") => return Err(Spent.into()),
            _ => return Ok(None),
        }
    }
    let factor = 1 + u64::from(input.flag("directed")? && given.is_empty());
    strip::judge_count(
        answer,
        &Paths { slices: &slices, ends, may_skip: false },
        length as u64,
        factor,
    )
    .map(Some)
}
