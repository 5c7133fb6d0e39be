//! Meets the solutions of a board of any size that lacks few queens, a vacant column at a time.

use super::obstacle;
use super::puzzle::{Occupancy, Puzzle, at};
use crate::board::Point;
use crate::branches::Claim;
use crate::budget::{Budget, Spent};
use crate::recount::Halt;
use crate::sets;

/// The vacant rows are kept in one word.
const MOST_VACANT: usize = u64::BITS as usize;

pub type Visit<'a> = &'a mut dyn FnMut(&[usize], &mut Budget) -> Result<(), Halt>;

#[derive(Clone, Copy)]
pub enum Order<'a> {
    /// The column with the least room comes first.
    Tightest,
    /// Lexicographic, from this solution on if one is given.
    From(Option<&'a [usize]>),
}

/// Columns and rows go by their ranks among the vacant ones.
pub struct Vacancies {
    columns: Vec<usize>,
    rows: Vec<usize>,
    /// For each column, the rows that are open.
    open: Vec<u64>,
    /// By a queen's column and row, the rows that she attacks in each column.
    attacks: Vec<Vec<Vec<u64>>>,
    /// Each column's row, as far as it is given.
    given: Vec<usize>,
}

struct Search<'a> {
    vacancies: &'a Vacancies,
    solution: Vec<usize>,
    claim: &'a mut Claim,
    budget: &'a mut Budget,
    visit: Visit<'a>,
}

impl Vacancies {
    /// There are none if the puzzle plainly has no solution.
    pub fn new(puzzle: &Puzzle, budget: &mut Budget) -> Result<Option<Self>, Spent> {
        budget.spend(10 * puzzle.side.min(1 << 24))?;
        let (occupied, clash) = Occupancy::by_fixed(puzzle)?;
        if clash || obstacle::is_barren_torus(puzzle) {
            return Ok(None);
        }
        if puzzle.side - puzzle.fixed.len() > MOST_VACANT {
            return Err(Spent);
        }
        let [columns, rows] = [0, 1].map(|axis| Vec::from_iter(occupied.vacant(axis)));
        budget.spend(30 * columns.len().pow(3))?;
        let required = puzzle.symmetry.map_or(Vec::new(), |it| it.powers());
        let open_in = |&column: &usize| {
            let is_alone = |cell: Point| {
                required.iter().map(|it| it.apply(cell)).all(|it| it == cell || it[0] != cell[0])
            };
            let is_open =
                |cell| !occupied.attacks(cell) && !puzzle.is_reserved(cell) && is_alone(cell);
            (0..rows.len()).filter(|&it| is_open(at(column, rows[it]))).map(|it| 1 << it).sum()
        };
        let side = puzzle.side as i64;
        let bit = |row: i64| {
            let row = if puzzle.torus { row.rem_euclid(side) } else { row };
            rows.binary_search(&(row as usize)).map_or(0, |rank| 1u64 << rank)
        };
        let attacked = |column: usize, row: usize| {
            let gaps = columns.iter().map(|&other| other as i64 - column as i64);
            let mut barred: Vec<u64> = gaps
                .map(|gap| bit(row as i64) | bit(row as i64 + gap) | bit(row as i64 - gap))
                .collect();
            // Her images must have the other queens of their columns.
            for [column, row, _] in required.iter().map(|it| it.apply(at(column, row))) {
                if let Ok(rank) = columns.binary_search(&(column as usize)) {
                    barred[rank] |= !bit(row);
                }
            }
            barred
        };
        let attacks = columns.iter().map(|&it| rows.iter().map(|&row| attacked(it, row)).collect());
        let mut given = vec![0; puzzle.side];
        puzzle.fixed.iter().for_each(|&[column, row, _]| given[column as usize] = row as usize);
        let attacks = attacks.collect();
        let open = columns.iter().map(open_in).collect();
        Ok(Some(Self { columns, rows, open, attacks, given }))
    }

    pub fn each(
        &self,
        order: Order,
        claim: &mut Claim,
        budget: &mut Budget,
        visit: Visit,
    ) -> Result<(), Halt> {
        budget.spend(self.given.len())?;
        let mut open = [0; MOST_VACANT];
        open[..self.open.len()].copy_from_slice(&self.open);
        let mut search =
            Search { vacancies: self, solution: self.given.clone(), claim, budget, visit };
        search.extend(sets::all(self.columns.len()), &open, order)
    }
}

impl Search<'_> {
    fn extend(&mut self, left: u64, open: &[u64; MOST_VACANT], order: Order) -> Result<(), Halt> {
        let Vacancies { columns, rows, attacks, .. } = self.vacancies;
        let depth = columns.len() - left.count_ones() as usize;
        if !self.claim.enters(depth) {
            return Ok(());
        }
        let column = match order {
            Order::Tightest => sets::members(left).min_by_key(|&it| open[it].count_ones()),
            Order::From(_) => sets::members(left).next(),
        };
        let Some(column) = column else {
            let owns = self.claim.owns(depth);
            return if owns { (self.visit)(&self.solution, self.budget) } else { Ok(()) };
        };
        let left = left ^ 1 << column;
        let mut next = [0; MOST_VACANT];
        for rank in sets::members(open[column]) {
            self.budget.spend(25 + 4 * (columns.len() - depth))?;
            let order = match order {
                Order::From(Some(first)) if rows[rank] < first[columns[column]] => continue,
                Order::From(Some(first)) if rows[rank] > first[columns[column]] => {
                    Order::From(None)
                }
                order => order,
            };
            let has_room = sets::members(left).all(|other| {
                next[other] = open[other] & !attacks[column][rank][other];
                next[other] != 0
            });
            if has_room {
                self.solution[columns[column]] = rows[rank];
                self.extend(left, &next, order)?;
            }
        }
        Ok(())
    }
}
