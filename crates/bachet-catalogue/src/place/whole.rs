//! The reply about a count on a board without holes, by a formula or along a strip.

use bachet_library::board::{Extent, Piece};
use bachet_library::place::Method;
use bachet_library::place::workings::{Goal, Whole};

use super::case::Case;
use crate::board::{describe_whole, pieces};
use crate::counts::{Counts, explain_strip};
use crate::prelude::*;

pub(super) const CLUSTERS: &str = "Take the counts for 0, 1, 2… pieces as the coefficients of a power series. Its logarithm is a sum over the \
     clusters of cells that attacks connect, and a cluster adds the same wherever it lies.";
pub(super) const LEAPERS: &str = "A leaper's clusters are small, so past their size the logarithm grows by the same amount with each row or \
     column. A few small boards were counted, and they give it for all.";
pub(super) const RIDERS: &str = "The placements are the lattice points of a cube that lie on none of the planes where two pieces attack. So \
     their number is a polynomial in n for each remainder of n by a period, which divides the denominators of the \
     points where those planes and the cube's faces meet (Chaiken, Hanusa and Zaslavsky). Enough boards were \
     counted to fix each polynomial.";

pub(super) struct OnWholeBoard {
    pub extent: Extent,
    pub piece: Piece,
    /// Unless any number will do.
    pub number: Option<usize>,
    pub found: Whole,
}

impl OnWholeBoard {
    pub fn reply(self, job: &Job) -> Reply {
        let Whole { count, modulus, method, strip } = &self.found;
        let evidence = Counts::of(count, *modulus).with_strip(strip.as_ref());
        let method = *method;
        Reply::proved(Headline::Count(count.clone()), evidence, self).by(method, job)
    }

    fn claim(&self) -> String {
        let men = match self.number {
            Some(number) => pieces(number, &self.piece),
            None => pieces(2, &self.piece).replacen('2', "any number of", 1),
        };
        format!("{men} on {}, none attacking another", describe_whole(&self.extent))
    }
}

impl Story for OnWholeBoard {
    fn summary(&self) -> String {
        match self.found.modulus {
            Some(_) => format!("the placements of {}, proved", self.claim()),
            None => {
                format!("{} of {}, proved", counted(&self.found.count, "placement"), self.claim())
            }
        }
    }

    fn explain(&self, _: &Run) -> String {
        paragraphs([match (&self.found.strip, self.found.method) {
            (Some(term), _) => explain_strip(term),
            (_, Method::Clusters) if self.piece.rides(1).is_empty() => {
                format!("{CLUSTERS} {LEAPERS}")
            }
            (_, Method::Clusters) => {
                format!("{CLUSTERS} So each was met once, and counted as often as it fits.")
            }
            (_, Method::QuasiPolynomial) => format!("{RIDERS} `place formula` prints them."),
            _ => "There are no two pieces to attack each other.".into(),
        }])
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        let case = Case::new(self.extent.board()?, Goal::Most(self.piece.clone()), &[], false)?;
        if view == View::Unsolved {
            return case.unsolved(format!("Count the placements of {}", self.claim()));
        }
        let size = self.number.filter(|_| !self.found.count.is_zero());
        case.example(size, "This is one of them.", view, self.summary(), run)
    }
}
