//! Counts on a board without holes, which may be too large to hold: by a formula, or along a strip.

use bachet_board::{Extent, Piece};
use bachet_core::exact::UBig;
use bachet_core::modular::Ring;
use bachet_core::{Halt, Job, Stop, refuse};
use bachet_search::transfer::Term;

use crate::formula::count_on_whole_board;
use crate::{Method, Strips};

/// A count of pieces of which none attacks another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whole {
    /// The placements.
    pub count: UBig,
    /// If this is set, the count is only a residue modulo it.
    pub modulus: Option<u64>,
    /// The method.
    pub method: Method,
    /// If the board was taken for a strip, what its automaton gave.
    pub strip: Option<Term>,
}

/// The placements of so many pieces or of any number, unless the methods for any board are the
/// better. `range` has the first and the last of the boards that are asked for with this one.
pub fn count_whole(
    extent: &Extent,
    piece: &Piece,
    pieces: Option<usize>,
    modulus: Option<u64>,
    range: Option<[Extent; 2]>,
    job: &Job,
) -> Result<Option<Whole>, Halt> {
    let exactly = |(count, method)| Some(Whole { count, modulus: None, method, strip: None });
    let (axis, longest) = extent.strip_axis(range);
    let share = job.share();
    let has_choice = !extent.is_huge()
        && !(share.checkpoint.is_some() && (longest.is_some() || pieces.is_none()));
    if share.is_stored() && has_choice {
        return Ok(None);
    } else if share.shard.is_some() {
        refuse!("so large a board is not counted in shards: leave out --shard");
    } else if extent.is_empty() {
        return Ok(exactly((UBig::from(pieces.unwrap_or(0) == 0), Method::Inspection)));
    }
    if let Some(pieces) = pieces.filter(|_| longest.is_none() || !share.is_stored())
        && let Some(counted) = count_on_whole_board(extent, piece, pieces, job)?
    {
        return Ok(exactly(counted));
    }
    let is_wanted =
        !has_choice || pieces.is_none() || longest.is_some_and(|it| is_long(extent, axis, it));
    let Some(strips) = Strips::new(extent, axis, piece, pieces).filter(|_| is_wanted) else {
        return Ok(None);
    };
    let length = extent.sides()[axis];
    match strips.count(length, Ring::new(modulus)?, job) {
        Err(Halt::Stopped(Stop::Memory)) if has_choice => Ok(None),
        term => {
            let term = term?;
            let method =
                if term.recurrence.is_some() { Method::Recurrence } else { Method::Transfer };
            Ok(Some(Whole { count: term.count.clone(), modulus, method, strip: Some(term) }))
        }
    }
}

/// Whether one sweep without bounds is likely to cost less than a bounded one for each length.
fn is_long(extent: &Extent, axis: usize, longest: u64) -> bool {
    longest > extent.with_side(axis, 1).area().saturating_mul(4)
}
