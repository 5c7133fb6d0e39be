//! Meets the covers, or the points with no three in line, that a subgroup keeps: an orbit at a time.

use super::attacks::Attacks;
use super::collinear::in_line;
use super::question::{Question, Rule};
use crate::board::{Cell, Point, Symmetry};
use crate::budget::{Budget, Spent};
use crate::lists::sorted_set;

/// The search recurses for each orbit that it takes.
const MOST_ORBITS: usize = 2000;

struct Search<'a> {
    question: &'a Question<'a>,
    /// Those of the cells without a fixed piece, in the order of their first cells.
    orbits: Vec<Vec<Cell>>,
    placed: Vec<Vec<Cell>>,
    /// How many pieces of each kind there are to be.
    numbers: Vec<usize>,
    /// Takes the score of each placement.
    visit: &'a mut dyn FnMut(u64),
}

/// The placements with just this score.
pub fn count(
    question: &Question,
    score: u64,
    subgroup: &[Symmetry],
    budget: &mut Budget,
) -> Result<u64, Spent> {
    let mut count = 0;
    each(question, score, subgroup, budget, &mut |met| count += u64::from(met == score))?;
    Ok(count)
}

/// There is none if there is no placement.
pub fn best(
    question: &Question,
    subgroup: &[Symmetry],
    budget: &mut Budget,
) -> Result<Option<u64>, Spent> {
    let [width, height, _] = question.board.size;
    let mut best = None;
    let most_points = if question.rule == Rule::NoThree { 2 * width.min(height) as u64 } else { 0 };
    for points in (0..=most_points).rev() {
        each(question, points, subgroup, budget, &mut |score| {
            if best.is_none_or(|best| question.rule.is_better(score, best)) {
                best = Some(score);
            }
        })?;
        if best.is_some() {
            break;
        }
    }
    Ok(best)
}

/// `points` is their number, and plays no part in a cover.
fn each(
    question: &Question,
    points: u64,
    subgroup: &[Symmetry],
    budget: &mut Budget,
    visit: &mut dyn FnMut(u64),
) -> Result<(), Spent> {
    let Question { board, kinds, .. } = question;
    budget.spend(200 * board.cells())?;
    let is_vacant = |cell: &Cell| kinds.iter().all(|kind| !kind.fixed.contains(cell));
    let orbit =
        |cell: Cell| sorted_set(subgroup.iter().map(|it| it.image(board, cell)).chain([cell]));
    let orbits = sorted_set(board.open_cells().filter(is_vacant).map(orbit));
    let numbers = Vec::from_iter(kinds.iter().map(|kind| kind.number.unwrap_or(points) as usize));
    if orbits.len() > MOST_ORBITS || board.size[2] > 1 && question.rule == Rule::NoThree {
        return Err(Spent);
    }
    let mut search =
        Search { question, orbits, placed: vec![Vec::new(); kinds.len()], numbers, visit };
    for (kind, given) in kinds.iter().enumerate() {
        if !search.add(kind, &given.fixed, budget)? {
            return Ok(());
        }
    }
    search.extend(0, budget)
}

impl Search<'_> {
    /// Whether pieces may stand on these cells too. They are added either way.
    fn add(&mut self, kind: usize, cells: &[Cell], budget: &mut Budget) -> Result<bool, Spent> {
        let before = self.placed[kind].len();
        self.placed[kind].extend(cells);
        let placed = &self.placed[kind];
        if placed.len() > self.numbers[kind] || self.question.rule != Rule::NoThree {
            return Ok(placed.len() <= self.numbers[kind]);
        }
        budget.spend(50 + 2 * placed.len().pow(2))?;
        let points: Vec<Point> =
            placed.iter().map(|&cell| self.question.board.point(cell)).collect();
        let ends_a_line = |last: usize| {
            (0..last)
                .any(|one| (0..one).any(|other| in_line(points[last], points[one], points[other])))
        };
        // The others of an orbit lie as its last cell does, but the given points need not be one orbit.
        let first = if before == 0 { 0 } else { points.len() - 1 };
        Ok(!(first..points.len()).any(ends_a_line))
    }

    /// Whether the rows from this cell's on have room for the points that are missing.
    fn has_room(&self, cell: Cell) -> bool {
        let board = &self.question.board;
        let row = board.point(cell)[1];
        let below = self.placed[0].iter().filter(|&&it| board.point(it)[1] < row).count();
        self.question.rule != Rule::NoThree
            || below + 2 * (board.size[1] - row) as usize >= self.numbers[0]
    }

    fn extend(&mut self, first: usize, budget: &mut Budget) -> Result<(), Spent> {
        let Question { board, kinds, rule, .. } = self.question;
        if self.placed.iter().map(Vec::len).eq(self.numbers.iter().copied()) {
            budget.spend(500 + 60 * board.cells())?;
            let groups = Vec::from_iter(
                kinds.iter().map(|kind| &kind.piece).zip(self.placed.iter().map(Vec::as_slice)),
            );
            let score = if *rule == Rule::NoThree {
                self.numbers[0] as u64
            } else {
                Attacks::new(board, &groups)?.covered(board)
            };
            (self.visit)(score);
            return Ok(());
        }
        for place in first..self.orbits.len() {
            let orbit = self.orbits[place].clone();
            budget.spend(60 + 5 * self.placed[0].len())?;
            if !self.has_room(orbit[0]) {
                break;
            }
            for kind in 0..kinds.len() {
                let before = self.placed[kind].len();
                if self.add(kind, &orbit, budget)? {
                    self.extend(place + 1, budget)?;
                }
                self.placed[kind].truncate(before);
            }
        }
        Ok(())
    }
}
