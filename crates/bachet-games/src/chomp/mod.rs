//! Chomp: bite a cell with all that lies above it and to its right. The corner is poisoned.
//!
//! Nobody takes the corner, so the game ends when it alone is left. Hooks are nim, and two rows and
//! squares have formulas. A rectangle is a win by strategy stealing. Other shapes are sieved.

mod bits;
mod ranks;
mod shape;
mod sieve;

use bachet_core::exact::UBig;
use bachet_core::{Halt, Job};
pub use ranks::Ranks;
pub use shape::Shape;

use crate::heaps::{Heaps, Sum};
use crate::numbers::from_to;
use crate::theory::{Options, solve_by_first_win};
use crate::{Method, Moves, Outcome, Play, Position, Solution, Theory, Want};

/// A rectangle with more shapes inside is solved without naming a move.
const QUICK_SHAPES: u64 = 12_000_000;

/// A row and a column.
type Bite = [UBig; 2];

impl Shape {
    /// The arms of a hook, as nim heaps.
    fn arms(&self) -> Option<Sum> {
        let arms = vec![self.width() - 1u8, self.height() - 1u8];
        (self.row(&UBig::ONE) <= UBig::ONE).then_some(Sum { rules: Heaps::Nim, heaps: arms })
    }

    /// Each winning bite, where a formula gives them.
    fn bites_by_formula(
        &self,
        play: Play,
        want: Want,
        job: &Job,
    ) -> Result<Option<(Vec<Bite>, Method)>, Halt> {
        let width = self.width();
        let height = self.height();
        Ok(Some(if let Some(arms) = self.arms() {
            let bite = |left: &Position| match &left.order()[..] {
                [across, _] if *across < arms.heaps[0] => [UBig::ZERO, across + 1u8],
                left => [&left[1] + 1u8, UBig::ZERO],
            };
            (arms.wins(play, Want::All, job)?.0.listed.iter().map(bite).collect(), Method::Hook)
        } else if play == Play::Misere {
            return Ok(None);
        } else if height == 2u8.into() {
            let short = self.row(&UBig::ONE);
            let bite = match &short + 1u8 {
                longer if longer == width => None,
                longer if longer < width => Some([UBig::ZERO, longer]),
                _ => Some([UBig::ONE, short - 1u8]),
            };
            (bite.into_iter().collect(), Method::TwoRows)
        } else if width == 2u8.into() {
            let mut found = self.transposed().bites_by_formula(play, want, job)?;
            found.iter_mut().flat_map(|(bites, _)| bites).for_each(|bite| bite.reverse());
            return Ok(found);
        } else if width == height && (self.is_rectangle() || want == Want::First) {
            (vec![[UBig::ONE, UBig::ONE]], Method::Mirror)
        } else {
            return Ok(None);
        }))
    }

    /// The shape, or its mirror image if that has fewer rows, and whether it is the image.
    fn ranks(&self) -> Result<(Ranks, bool), Halt> {
        let is_tall = self.height() > self.width();
        Ok((Ranks::within(&if is_tall { self.transposed() } else { self.clone() })?, is_tall))
    }
}

impl Theory for Shape {
    fn find_wins(&self, play: Play, wins: &mut Moves, job: &Job) -> Result<Method, Halt> {
        let (bites, method) = match self.bites_by_formula(play, wins.want, job)? {
            Some(found) => found,
            None => {
                let (ranks, is_tall) = self.ranks()?;
                let cell = |[row, column]: [usize; 2]| {
                    if is_tall { [column, row] } else { [row, column] }.map(UBig::from)
                };
                (
                    ranks.sieve(play, sieve::LARGE, job)?.into_iter().map(cell).collect(),
                    Method::Sieve,
                )
            }
        };
        for [row, column] in bites {
            wins.add(|| Position::Shape(self.bitten(&row, &column)))?;
        }
        Ok(method)
    }

    fn grundy(&self, play: Play, job: &Job) -> Result<(UBig, Method), Halt> {
        if let Some(arms) = self.arms() {
            return Ok((arms.grundy(play, job)?.0, Method::Hook));
        }
        match self.bites_by_formula(play, Want::All, job)? {
            Some((bites, method)) if bites.is_empty() => Ok((UBig::ZERO, method)),
            _ => Ok((self.ranks()?.0.grundy(play, job)?.into(), Method::ShapeTable)),
        }
    }

    fn options(&self) -> Options<'_> {
        Box::new(from_to(UBig::ZERO, self.height() - 1u8).flat_map(move |row| {
            let columns = from_to(UBig::ZERO, self.row(&row) - 1u8);
            columns.filter_map(move |column| self.after_bite(&row, &column).map(Position::Shape))
        }))
    }

    fn any_move(&self) -> Option<Position> {
        let top = self.height() - 1u8;
        self.after_bite(&top, &(self.row(&top) - 1u8)).map(Position::Shape)
    }

    fn leads_to(&self, next: &Position) -> bool {
        matches!(next, Position::Shape(next) if self.bite_to(next).is_some())
    }

    fn order(&self) -> Vec<UBig> {
        self.runs.iter().flat_map(|run| [run.length.clone(), run.rows.clone()]).collect()
    }

    fn solve(&self, play: Play, job: &Job) -> Result<Solution, Halt> {
        if self.is_rectangle()
            && self.bites_by_formula(play, Want::First, job)?.is_none()
            && !self.ranks().is_ok_and(|(ranks, _)| ranks.shapes() <= QUICK_SHAPES)
        {
            return Ok(Solution::new(Outcome::Win, None, Method::StrategyStealing));
        }
        solve_by_first_win(self, play, job)
    }
}
