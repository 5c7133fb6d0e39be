//! Counts a few independent pieces on a large board, by the cluster expansion.
//!
//! Idea: let I(x) count the placements by size. Up to xᵏ, log I(x) is a sum over the connected sets
//! of at most k cells, each of which adds a term that depends only on its own graph. Sets are found
//! from their first cell, and first cells with the same surroundings are taken once.
//!
//! Cost: the connected sets of k cells at each kind of cell.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

use super::question::Question;
use crate::board::{Cell, Point};
use crate::budget::{Budget, Spent};

pub const METHOD: &str = "the cluster expansion";
/// The graph of a set is kept in a word.
pub const MOST_PIECES: usize = 11;
const SET_COST: usize = 60;

/// Term j is j times the coefficient of xʲ in a logarithm.
pub type Terms = [i128; MOST_PIECES + 1];

struct Clusters<'a> {
    question: &'a Question<'a>,
    is_free: Vec<bool>,
    pieces: usize,
    /// By a set's size and its edges.
    terms: FxHashMap<(usize, u64), Terms>,
    near: FxHashMap<Cell, Vec<Cell>>,
}

pub fn count(question: &Question, pieces: u64, budget: &mut Budget) -> Result<UBig, Spent> {
    let board = &question.board;
    let kind = question.kind();
    let Some(pieces) = pieces.checked_sub(kind.fixed.len() as u64) else { return Ok(UBig::ZERO) };
    let pieces = usize::try_from(pieces).ok().filter(|&it| it <= MOST_PIECES).ok_or(Spent)?;
    budget.spend(50 * board.cells())?;
    let mut is_free = Vec::from_iter((0..board.cells()).map(|cell| board.is_open(cell)));
    for &cell in &kind.fixed {
        let attacked = kind.piece.reach(board, cell, budget)?;
        if attacked.iter().any(|other| kind.fixed.contains(other)) {
            return Ok(UBig::ZERO);
        }
        attacked.into_iter().chain([cell]).for_each(|other| is_free[other] = false);
    }
    let mut clusters =
        Clusters { question, is_free, pieces, terms: Default::default(), near: Default::default() };
    let mut sums = vec![IBig::ZERO; pieces + 1];
    for (first, alike) in clusters.kinds_of_cell(budget)? {
        let mut terms = Terms::default();
        clusters.near.clear();
        clusters.grow(&mut Vec::new(), 0, &[first], &mut terms, budget)?;
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += IBig::from(term) * alike);
    }
    Ok(last_count(&sums))
}

/// The count of the most pieces for which a logarithm has a term, by Newton's identities.
pub fn last_count(terms: &[IBig]) -> UBig {
    let mut counts = vec![IBig::ONE];
    for size in 1..terms.len() {
        counts.push((1..=size).map(|it| &terms[it] * &counts[size - it]).sum::<IBig>() / size);
    }
    counts.swap_remove(terms.len() - 1).into_parts().1
}

/// The bit for the edge between two members of a set.
pub fn edge(earlier: usize, later: usize) -> u64 {
    1 << (later * (later - 1) / 2 + earlier)
}

impl Clusters<'_> {
    /// A free cell of each kind, and how many there are. Two are alike if all cells within reach of
    /// both are free, and they are as far from each edge of the board that is within reach.
    fn kinds_of_cell(&self, budget: &mut Budget) -> Result<Vec<(Cell, u64)>, Spent> {
        let board = &self.question.board;
        let moves = &self.question.kind().piece.moves;
        let radius: Point = [0, 1, 2].map(|axis| {
            let side = board.size[axis];
            if !board.is_even() {
                return side;
            }
            let length = |along: i64| {
                if board.joins.wraps[axis] { along.min(side - along) } else { along.abs() }
            };
            let longest =
                moves.iter().map(|it| if it.rides { side } else { length(it.step[axis]) });
            (longest.max().unwrap_or(0) * self.pieces.saturating_sub(1) as i64).min(side)
        });
        let mut is_odd: Vec<bool> = self.is_free.iter().map(|is_free| !is_free).collect();
        for axis in (0..3).filter(|&axis| board.size[axis] > 1) {
            for cell in Vec::from_iter((0..board.cells()).filter(|&cell| is_odd[cell])) {
                budget.spend(20 * radius[axis] as usize)?;
                let mut point = board.point(cell);
                for along in point[axis] - radius[axis]..=point[axis] + radius[axis] {
                    point[axis] = along.rem_euclid(board.size[axis]);
                    is_odd[board.cell(point)] = true;
                }
            }
        }
        let mut kinds = BTreeMap::new();
        for cell in (0..board.cells()).filter(|&cell| self.is_free[cell]) {
            budget.spend(60)?;
            budget.afford_table(kinds.len(), 40)?;
            let point = board.point(cell);
            let margins = [0, 1, 2].map(|axis| {
                [point[axis], board.size[axis] - 1 - point[axis]]
                    .map(|it| it.min(radius[axis]) as u32)
            });
            kinds.entry((margins, is_odd[cell].then_some(cell))).or_insert((cell, 0)).1 += 1;
        }
        Ok(kinds.into_values().collect())
    }

    /// Adds the terms of each connected set that has these members and some of the `fringe`, but no
    /// other cell beside a member.
    fn grow(
        &mut self,
        members: &mut Vec<Cell>,
        edges: u64,
        fringe: &[Cell],
        sums: &mut Terms,
        budget: &mut Budget,
    ) -> Result<(), Spent> {
        let size = members.len();
        if size == self.pieces {
            return Ok(());
        }
        for (place, &cell) in fringe.iter().enumerate() {
            budget.spend(SET_COST + 15 * size)?;
            let is_beside = |member: usize, cell: Cell| {
                self.near[&members[member]].binary_search(&cell).is_ok()
            };
            let joined = (0..size).filter(|&member| is_beside(member, cell));
            let edges = joined.fold(edges, |edges, member| edges | edge(member, size));
            if size + 1 < self.pieces {
                let near = self.question.kind().piece.reach(&self.question.board, cell, budget)?;
                let first = members.first().copied().unwrap_or(cell);
                let is_new = |&to: &Cell| {
                    to > first && self.is_free[to] && !(0..size).any(|it| is_beside(it, to))
                };
                let later = fringe[place + 1..].iter().copied();
                let fringe: Vec<Cell> = later.chain(near.iter().copied().filter(is_new)).collect();
                self.near.insert(cell, near);
                members.push(cell);
                self.grow(members, edges, &fringe, sums, budget)?;
                members.pop();
                self.near.remove(&cell);
            }
            if !self.terms.contains_key(&(size + 1, edges)) {
                budget.spend((4 * self.pieces.pow(2)) << (size + 1))?;
                budget.afford_table(self.terms.len(), size_of::<Terms>())?;
                self.terms.insert((size + 1, edges), terms_of(size + 1, edges, self.pieces));
            }
            sums.iter_mut()
                .zip(&self.terms[&(size + 1, edges)])
                .for_each(|(sum, term)| *sum += term);
        }
        Ok(())
    }
}

/// What a graph adds to the logarithm beyond what its parts do, by inclusion and exclusion.
pub fn terms_of(size: usize, edges: u64, pieces: usize) -> Terms {
    let mut counts = vec![Terms::default(); 1 << size];
    counts[0][0] = 1;
    let mut terms = Terms::default();
    for set in 1..1usize << size {
        let last = set.ilog2() as usize;
        let rest = set ^ 1 << last;
        let apart: usize =
            (0..last).filter(|&it| edges & edge(it, last) == 0).map(|it| 1 << it).sum();
        counts[set] = counts[rest];
        (1..=pieces).for_each(|it| counts[set][it] += counts[rest & apart][it - 1]);
        let mut logarithm = Terms::default();
        for power in 1..=pieces {
            let earlier: i128 = (1..power).map(|it| logarithm[it] * counts[set][power - it]).sum();
            logarithm[power] = power as i128 * counts[set][power] - earlier;
            let is_odd = (size - set.count_ones() as usize) % 2 == 1;
            terms[power] += if is_odd { -logarithm[power] } else { logarithm[power] };
        }
    }
    terms
}
