//! The tours of a long and narrow board, for every length at once.

use bachet_core::units::Tally;
use bachet_core::{Job, past_limit, refuse};
use bachet_tour_count::{Counted, Course};

use super::{Floor, Obstacle, Tours, refute};
use crate::board::{Extent, Glue, Piece};
use crate::{Error, Exact, Recurrence, Run};

impl Tours {
    /// There is no count unless the board is a strip, and is best counted as one.
    #[doc(hidden)]
    pub fn count_along_strip(
        &self,
        modulus: Option<u64>,
        job: &Job,
    ) -> Result<Option<Tally<Counted>>, Error> {
        let extent = match &self.floor {
            Floor::Cells(board) => board.extent(),
            Floor::Whole(extent) => Some(*extent),
        };
        if extent.is_some_and(|it| it.is_empty())
            && self.ends == [None; 2]
            && self.numbers.is_empty()
        {
            return bachet_tour_count::count_on_empty_board(job).map(Some);
        }
        let is_plain = !self.is_distinct && self.symmetry.is_none() && self.numbers.is_empty();
        let Some(extent) = extent.filter(|_| is_plain) else { return Ok(None) };
        if let Some(cell) = self.ends.into_iter().flatten().find(|&cell| !extent.has(cell)) {
            refuse!("{cell} is off the {extent} board");
        }
        let (axis, longest) = extent.strip_axis(self.range);
        let are_ends_alike = self.ends[0].is_some() && self.ends[0] == self.ends[1];
        let course = Course::of_tours(
            &extent,
            axis,
            &self.piece,
            self.is_closed,
            self.ends,
            self.is_directed,
        );
        let Some(course) = course.filter(|_| !are_ends_alike && !self.piece.is_pawn()) else {
            return Ok(None);
        };
        // The colours may settle a lone board at once.
        if longest.is_none()
            && !extent.is_huge()
            && course.suits(extent.sides()[axis], None)
            && let Exact::Proved(Some(Obstacle::Colours { .. })) = refute(self, job)?
        {
            return Ok(None);
        }
        course.count(&extent, longest, modulus, job)
    }
}

/// The least recurrence of the tours of `width`×n, with its proof. The strip may be a cylinder.
///
/// ```
/// use bachet::board::Glue;
///
/// let cycles = bachet::tour::recurrence(4, Glue::Flat, &"wazir".parse()?, true, &bachet::Run::new())?;
/// assert_eq!(cycles.or_error()?.coefficients, [2, 2, -2, 1]);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn recurrence(
    width: u64,
    glue: Glue,
    piece: &Piece,
    is_closed: bool,
    run: &Run,
) -> Result<Exact<Recurrence>, Error> {
    let slice = Extent::slice_of_strip(width, glue, piece)?;
    let Some(course) = Course::of_tours(&slice, 1, piece, is_closed, [None; 2], false) else {
        past_limit!("a strip of width {width} is past the limit for a {piece}: try a narrower one")
    };
    let job = Job::start(run);
    Exact::of(|| Recurrence::of(course.recurrence(&job)?, &job))
}
