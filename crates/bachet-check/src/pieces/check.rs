//! `pieces check`: the chance that a king is in check, by trying every place for the pieces.

use dashu_int::UBig;

use super::chance::Chance;
use crate::board::{Board, Cell, LANDING_COST, Piece, Point, are_alike, point};
use crate::budget::{Budget, Spent};
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, fail, require};
use crate::lists::sorted_set;
use crate::recount::Recount;
use crate::shard::{self, Shard, Split};
use crate::units;

const METHOD: &str = "trying every place for the pieces";
/// A unit of `kings-1` has the king on one of so many cells in a row.
const KINGS_IN_A_UNIT: usize = 64;

struct Attackers<'a> {
    board: &'a Board,
    pieces: Vec<Piece<'a>>,
    /// Present if a check counts only when the king can't take the piece that gives it.
    king: Option<Piece<'a>>,
    opposite_colours: bool,
}

pub fn examine(answer: &Answer) -> Result<Finding, Exit> {
    let input = answer.input;
    let board = &Board::read_flat_or_torus(input)?;
    let names: Vec<&str> = input.get("pieces")?;
    require!(matches!(names.len(), 1 | 2), "input.pieces must name one piece or two");
    let attackers = Attackers {
        board,
        pieces: names.iter().map(|name| Piece::read(name, board)).collect::<Result<_, _>>()?,
        king: input.flag("safe")?.then(|| Piece::read("king", board)).transpose()?,
        opposite_colours: names.len() == 2 && names.iter().all(|name| are_alike(name, "bishop")),
    };
    answer.require_status(&[Status::Proved])?;
    if answer.is_shard() {
        let units = board.cells().div_ceil(KINGS_IN_A_UNIT) as u64;
        let add_up = |shard: &Shard, budget: &mut Budget| {
            let mut is_own = vec![false; units as usize];
            shard.units().for_each(|unit| is_own[unit as usize] = true);
            Ok(vec![attackers.favourable(
                &shard.name(),
                &|king| is_own[king / KINGS_IN_A_UNIT],
                budget,
            )?])
        };
        let divide = |name: &str, _: u64| {
            let add_up = Box::new(add_up);
            let split =
                Split { units, divisor: 1, method: METHOD, prime: None, is_thrifty: false, add_up };
            Ok((name == "kings-1").then_some(split))
        };
        return shard::judge_shard(answer, &divide, &|_, budget| attackers.recount(budget));
    }
    let cases = attackers.cases();
    let Some(chance) = Chance::read(answer)?.filter(|it| it.cases == UBig::from(cases)) else {
        fail!("result.cases should be {cases}");
    };
    chance.judge(attackers.recount(&mut answer.budget()))
}

impl Attackers<'_> {
    fn cases(&self) -> u128 {
        let open = self.board.open_cells().count() as u128;
        let stands = match self.pieces.len() {
            1 => open,
            _ if self.opposite_colours => {
                let dark = self.board.open_cells().filter(|&cell| self.board.parity(cell) == 0);
                let dark = dark.count() as u128;
                2 * dark * (open - dark)
            }
            _ => open * open.saturating_sub(1),
        };
        stands * open.saturating_sub(self.pieces.len() as u128)
    }

    fn recount(&self, budget: &mut Budget) -> Result<Recount, Spent> {
        if let Some(checks) = self.by_displacement(budget)? {
            return Ok(Recount::exactly(checks, "counting the places for each displacement"));
        }
        Ok(Recount::exactly(self.favourable("checks", &|_| true, budget)?, METHOD))
    }

    /// For one piece on a bare rectangle or box.
    fn by_displacement(&self, budget: &mut Budget) -> Result<Option<u128>, Spent> {
        let board = self.board;
        let is_bare = !board.torus && board.open_cells().count() == board.cells();
        let ([piece], true) = (&self.pieces[..], is_bare) else { return Ok(None) };
        let mut displacements = Vec::new();
        for way in &piece.moves {
            let multiples = (1..).map(|times| way.step.map(|along| times * along));
            let fitting = multiples.take_while(|it| point::is_within(it.map(i64::abs), board.size));
            displacements.extend(fitting.take(if way.rides { usize::MAX } else { 1 }));
            budget.spend(displacements.len())?;
            budget.afford_table(displacements.len(), 12)?;
        }
        let is_beside =
            |step: &Point| self.king.iter().flat_map(|it| &it.moves).any(|it| it.step == *step);
        let places = |step: Point| {
            (0..3).map(|axis| (board.size[axis] - step[axis].abs()) as u128).product::<u128>()
        };
        Ok(Some(
            sorted_set(displacements).into_iter().filter(|it| !is_beside(it)).map(places).sum(),
        ))
    }

    /// The checks in which the king is on one of some cells. A unit has some places of the first
    /// piece.
    fn favourable(
        &self,
        task: &str,
        is_wanted: &(dyn Fn(Cell) -> bool + Sync),
        budget: &mut Budget,
    ) -> Result<UBig, Spent> {
        const UNITS: usize = 64;
        let board = self.board;
        let work = |unit: u64, budget: &mut Budget| {
            budget.afford(board.cells())?;
            budget.spend(board.cells() / 8)?;
            let is_checked = &mut vec![false; board.cells()];
            let mut favourable = 0u128;
            let mut add = |stands: &[Cell], budget: &mut Budget| {
                let checked = self.checked(stands, is_checked, budget)?;
                favourable += checked.into_iter().filter(|&king| is_wanted(king)).count() as u128;
                Ok(())
            };
            for first in
                (unit as usize..board.cells()).step_by(UNITS).filter(|&it| board.is_open(it))
            {
                if self.pieces.len() == 1 {
                    add(&[first], budget)?;
                    continue;
                }
                budget.spend(LANDING_COST * board.cells())?;
                for second in board.open_cells().filter(|&second| second != first) {
                    if !self.opposite_colours || board.parity(first) != board.parity(second) {
                        add(&[first, second], budget)?;
                    }
                }
            }
            Ok(vec![favourable.into()])
        };
        Ok(units::nth(&units::add_up(task, UNITS as u64, budget, &work)?, 0))
    }

    /// Where the king is in check from pieces that stand on these cells. `is_checked` is left all
    /// false.
    fn checked(
        &self,
        stands: &[Cell],
        is_checked: &mut [bool],
        budget: &mut Budget,
    ) -> Result<Vec<Cell>, Spent> {
        let board = self.board;
        let mut checked = Vec::with_capacity(64);
        for (piece, &from) in self.pieces.iter().zip(stands) {
            budget.spend(LANDING_COST * (3 + piece.moves.len()))?;
            let beside = match &self.king {
                Some(king) => king.reach(board, from, budget)?,
                None => Vec::new(),
            };
            for way in &piece.moves {
                for cell in way.landings(board, from).take_while(|cell| !stands.contains(cell)) {
                    budget.spend(LANDING_COST)?;
                    if board.is_open(cell) && !beside.contains(&cell) && !is_checked[cell] {
                        is_checked[cell] = true;
                        checked.push(cell);
                    }
                }
            }
        }
        checked.iter().for_each(|&cell| is_checked[cell] = false);
        Ok(checked)
    }
}
