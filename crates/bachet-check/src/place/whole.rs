//! `place count` on a large board without holes, which need never be stored.

use dashu_int::UBig;

use super::frames::Frames;
use super::squares::Squares;
use crate::board::{Frame, Piece};
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, Verdict};
use crate::recount::{Number, Recount};
use crate::strip::{self, Placements, Slices};

/// The methods for any board are as quick on one of no more cells.
const SMALL: u128 = 400;

/// There is no finding unless the line is such a count, and one of these methods settles it.
pub fn judge(answer: &Answer) -> Result<Option<Finding>, Exit> {
    let input = answer.input;
    let number: Option<u64> = input.optional("number")?;
    let is_plain = (number.is_some() || input.flag("total")?)
        && input.list::<&str>("fixed")?.is_empty()
        && !(input.flag("list")?
            || input.flag("distinct")?
            || input.has("symmetry")
            || answer.is_shard());
    let Some(frame) =
        Frame::of_whole_board(input)?.filter(|_| is_plain && answer.status == Status::Proved)
    else {
        return Ok(None);
    };
    let piece = Piece::name_in(input)?;
    let is_of_strip = answer.result.has("recurrence") || answer.result.has("residue");
    if let Some(pieces) = number.filter(|_| !is_of_strip && frame.cells() > SMALL)
        && let Some(recount) = unless_spent(by_expansion(answer, frame, piece, pieces))?
    {
        return Ok(Some(Finding::checked(recount.confirm("result.count", answer.count()?)?)));
    }
    if !is_of_strip && (number.is_some() || frame.cells() <= SMALL) {
        return Ok(None);
    }
    let axis = (0..3)
        .filter(|&axis| !frame.joins.wraps[axis])
        .max_by_key(|&axis| frame.size[axis])
        .unwrap_or(0);
    let Some(slices) = unless_spent(Slices::new(frame, axis, piece, &mut answer.budget()))? else {
        return Ok(None);
    };
    let finding =
        strip::judge_count(answer, &Placements::new(&slices, number), frame.size[axis] as u64, 1)?;
    Ok(Some(finding).filter(|it| is_of_strip || it.verdict == Verdict::Checked))
}

fn unless_spent<T>(result: Result<T, Exit>) -> Result<Option<T>, Exit> {
    match result {
        Err(Exit::Unchecked(_)) => Ok(None),
        result => result.map(Some),
    }
}

fn by_expansion(answer: &Answer, frame: Frame, piece: &str, pieces: u64) -> Result<Recount, Exit> {
    let budget = &mut answer.budget().for_first_method();
    if pieces < 2 {
        let cells: UBig = frame.size.into_iter().map(|side| UBig::from(side as u64)).product();
        return Ok(Recount::exactly(cells.pow(pieces as usize), "counting"));
    }
    let [width, height, levels] = frame.size;
    let squares = Squares { piece, pieces, joins: frame.joins };
    let by_frames = |budget: &mut _| {
        let count = Frames::new(frame, piece, pieces, budget)?
            .counts(&[frame.size], budget)?
            .swap_remove(0);
        Ok(Recount::exactly(count, "the cluster expansion"))
    };
    if let Some(recount) = unless_spent(by_frames(&mut budget.for_cheap_test()))? {
        return Ok(recount);
    }
    if width == height
        && levels == 1
        && let Some(residue) = unless_spent(squares.far_count(width as u64, budget))?
    {
        let number = Number::Modulo { residue, prime: budget.context().prime() };
        return Ok(Recount { number, method: "a polynomial through the counts of small boards" });
    }
    by_frames(budget)
}
