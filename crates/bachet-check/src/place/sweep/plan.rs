//! The turns of a sweep, and the bits of its flags.

use std::iter;

use rustc_hash::FxHashMap;

use super::{Sweep, Turn};
use crate::board::{Cell, Symmetry};
use crate::budget::{Budget, Spent};
use crate::lists::sorted_set;
use crate::place::question::{Question, Rule};

impl Sweep {
    /// For the placements that a subgroup keeps, in the narrowest order. There is none if the fixed
    /// pieces clash or a cell has no coverer.
    pub fn new(
        question: &Question,
        subgroup: &[Symmetry],
        budget: &mut Budget,
    ) -> Result<Option<Self>, Spent> {
        let size = question.board.size;
        let mut axes = [2, 1, 0];
        axes.sort_by_key(|&axis| -size[axis]);
        let Question { board, rule, .. } = question;
        let is_dominating = matches!(rule, Rule::Dominate { .. });
        if !is_dominating && *rule != Rule::Independent {
            return Err(Spent);
        }
        budget.spend(200 * board.cells())?;
        budget.afford(400 * board.cells())?;
        let piece = &question.kind().piece;
        let fixed = &question.kind().fixed;
        let covers = |cell: Cell, attacked: &[Cell]| {
            Vec::from_iter(attacked.iter().copied().chain((!rule.protects()).then_some(cell)))
        };
        let mut is_free = Vec::from_iter((0..board.cells()).map(|cell| board.is_open(cell)));
        let mut is_needy = if is_dominating { is_free.clone() } else { vec![false; board.cells()] };
        for &cell in fixed {
            let attacked = piece.reach(board, cell, budget)?;
            if rule.is_independent() {
                if attacked.iter().any(|other| fixed.contains(other)) {
                    return Ok(None);
                }
                attacked.iter().for_each(|&other| is_free[other] = false);
            }
            is_free[cell] = false;
            covers(cell, &attacked).into_iter().for_each(|other| is_needy[other] = false);
        }
        let mut order: Vec<Cell> = (0..board.cells()).filter(|&cell| is_free[cell]).collect();
        order.sort_by_key(|&cell| axes.map(|axis| board.point(cell)[axis]));

        // Flag 2c says that the orbit led by cell c is barred, and 2c + 1 that cell c is covered.
        let mut leaders = vec![None; board.cells()];
        let mut orbits = Vec::new();
        for first in order {
            if leaders[first].is_none() {
                let images =
                    subgroup.iter().map(|it| it.image(board, first)).filter(|&it| it != first);
                let orbit = Vec::from_iter(iter::once(first).chain(sorted_set(images)));
                orbit.iter().for_each(|&cell| leaders[cell] = Some((orbits.len(), first)));
                orbits.push(orbit);
            }
        }
        let mut flags = Vec::new();
        let mut last_coverers = vec![None; board.cells()];
        let mut bytes = 0;
        for (turn, orbit) in orbits.iter().enumerate() {
            let mut own = Vec::new();
            let mut is_sound = true;
            for &cell in orbit {
                let attacked = piece.reach(board, cell, budget)?;
                for (other, leader) in attacked.iter().filter_map(|&it| leaders[it]) {
                    is_sound &= !rule.is_independent() || other != turn;
                    own.extend((rule.is_independent() && other > turn).then_some(2 * leader));
                }
                own.extend(
                    covers(cell, &attacked).iter().filter(|&&it| is_needy[it]).map(|it| 2 * it + 1),
                );
            }
            let own = is_sound.then(|| sorted_set(own));
            own.iter()
                .flatten()
                .filter(|&flag| flag % 2 == 1)
                .for_each(|it| last_coverers[it / 2] = Some(turn));
            bytes += 32 * own.as_ref().map_or(0, Vec::len);
            budget.afford(bytes)?;
            flags.push(own);
        }
        if (0..board.cells()).any(|cell| is_needy[cell] && last_coverers[cell].is_none()) {
            return Ok(None);
        }
        let mut sweep =
            Self { turns: Vec::new(), bits: 0, fixed: fixed.len(), wants_least: is_dominating };
        sweep.give_bits(orbits, &flags, &last_coverers);
        Ok(Some(sweep))
    }

    /// An orbit whose own pieces clash has no list of flags.
    fn give_bits(
        &mut self,
        orbits: Vec<Vec<Cell>>,
        flags: &[Option<Vec<usize>>],
        last_coverers: &[Option<usize>],
    ) {
        let mut bits = FxHashMap::default();
        let mut spare = Vec::new();
        for (number, (orbit, flags)) in orbits.into_iter().zip(flags).enumerate() {
            let mut turn = Turn { barred: bits.remove(&(2 * orbit[0])), ..Turn::default() };
            for &flag in flags.iter().flatten() {
                let bit = *bits.entry(flag).or_insert_with(|| {
                    spare.pop().unwrap_or_else(|| {
                        self.bits += 1;
                        self.bits - 1
                    })
                });
                turn.sets.push(bit);
                if flag % 2 == 1 && last_coverers[flag / 2] == Some(number) {
                    turn.due.extend(bits.remove(&flag));
                }
            }
            spare.extend(turn.due.iter().chain(&turn.barred));
            turn.pieces = if flags.is_some() { orbit.len() } else { 0 };
            self.turns.push(turn);
        }
    }
}
