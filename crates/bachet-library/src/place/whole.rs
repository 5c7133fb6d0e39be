//! Pieces of which none attacks another, on boards without holes: formulas, strips, and any size.

use bachet_core::exact::UBig;
use bachet_core::modular::Modulus;
use bachet_core::{Halt, Job, past_limit};
use bachet_place::Strips;

use super::{Formula, Problem, count_by_size, workings};
use crate::board::{Extent, Glue, Piece};
use crate::{Count, Error, Exact, Recurrence, Run};

/// Counts the placements of so many pieces, or of any number. A formula or a recurrence serves where
/// there is one, so the board may be far too large to hold.
///
/// ```
/// let (board, queen) = ("1000003".parse()?, "queen".parse()?);
/// let count = bachet::place::count_on_whole_board(&board, &queen, Some(2), &bachet::Run::new())?;
/// assert_eq!(count.or_error()?.to_string(), "500004333346833351000008");
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn count_on_whole_board(
    extent: &Extent,
    piece: &Piece,
    size: Option<usize>,
    run: &Run,
) -> Result<Exact<Count>, Error> {
    Exact::of(|| count(extent, piece, size, None, &Job::start(run)).map(Count))
}

/// The remainder of [`count_on_whole_board`], for which a strip may be 10¹⁸ long.
pub fn count_on_whole_board_modulo(
    extent: &Extent,
    piece: &Piece,
    size: Option<usize>,
    modulus: u64,
    run: &Run,
) -> Result<Exact<u64>, Error> {
    let modulus = Modulus::new(modulus)?.get();
    Exact::of(|| Ok(count(extent, piece, size, Some(modulus), &Job::start(run))? % modulus))
}

fn count(
    extent: &Extent,
    piece: &Piece,
    size: Option<usize>,
    modulus: Option<u64>,
    job: &Job,
) -> Result<UBig, Halt> {
    if let Some(whole) = bachet_place::count_whole(extent, piece, size, modulus, None, job)? {
        return Ok(whole.count);
    }
    let problem = Problem::most(extent.board()?, piece.clone());
    Ok(match size {
        Some(_) => workings::tally(&problem, size, job)?.whole()?.count,
        None => count_by_size(&problem, job)?.or_error()?.into_iter().map(|count| count.0).sum(),
    })
}

/// Derives the count of so many pieces on n×n as a polynomial in n, or one for each remainder of n.
///
/// ```
/// use bachet::board::Glue;
///
/// let kings = bachet::place::formula(&"king".parse()?, 2, Glue::Flat, &bachet::Run::new())?;
/// assert_eq!(kings.or_error()?.to_string(), "(n^4 - 9*n^2 + 12*n - 4)/2");
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn formula(piece: &Piece, size: usize, glue: Glue, run: &Run) -> Result<Exact<Formula>, Error> {
    Exact::of(|| bachet_place::formula(piece, size, glue, &Job::start(run)))
}

/// The least recurrence of all placements on `width`×n, with its proof. The strip may be a cylinder.
///
/// ```
/// use bachet::board::Glue;
///
/// let wazirs = bachet::place::recurrence(2, Glue::Flat, &"wazir".parse()?, &bachet::Run::new())?;
/// assert_eq!(wazirs.or_error()?.generating_function(), "(1 + x)/(1 - 2*x - x^2)");
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn recurrence(
    width: u64,
    glue: Glue,
    piece: &Piece,
    run: &Run,
) -> Result<Exact<Recurrence>, Error> {
    let Some(strips) = Strips::new(&Extent::slice_of_strip(width, glue, piece)?, 1, piece, None)
    else {
        past_limit!("a strip of width {width} is past the limit for a {piece}: try a narrower one")
    };
    let job = Job::start(run);
    Exact::of(|| Recurrence::of(strips.recurrence(&job)?, &job))
}
