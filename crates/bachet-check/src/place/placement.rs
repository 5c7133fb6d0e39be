//! A placement offered as a witness, and its replay under the rule of the question.

use super::attacks::Attacks;
use super::collinear;
use super::question::{Question, Rule};
use crate::board::{Board, Cell, Symmetry};
use crate::fields::Fields;
use crate::finding::{Exit, Within, fail, quoted, require};

/// One entry of a list of pieces: `{"piece": …, "cells": […]}`.
pub(super) struct Group<'a> {
    pub piece: &'a str,
    pub cells: Vec<Cell>,
    names: Vec<&'a str>,
}

/// Reads groups that stand on different open cells.
pub(super) fn read_groups<'a>(
    object: Fields<'a>,
    field: &str,
    board: &Board,
) -> Result<Vec<Group<'a>>, Exit> {
    let read = |entries: Vec<Fields<'a>>| {
        let mut groups = Vec::new();
        for entry in entries {
            let names: Vec<&str> = entry.list("cells")?;
            let cells = names.iter().map(|name| board.open_cell(name)).collect::<Result<_, _>>()?;
            groups.push(Group { piece: entry.get("piece")?, cells, names });
        }
        board.require_different(&Vec::from_iter(groups.iter().flat_map(|it| it.cells.clone())))?;
        Ok(groups)
    };
    read(object.list(field)?).within(&object.path(field))
}

/// Pieces of the right kinds and numbers, the fixed ones among them.
pub(super) struct Placement<'a> {
    groups: Vec<Group<'a>>,
    /// Sorted cells, for each kind of the question.
    by_kind: Vec<Vec<Cell>>,
}

impl<'a> Placement<'a> {
    pub fn read(question: &Question, result: Fields<'a>) -> Result<Self, Exit> {
        let groups = read_groups(result, "placement", &question.board)?;
        let mut by_kind = vec![Vec::<Cell>::new(); question.kinds.len()];
        for group in &groups {
            by_kind[question.kind_named(group.piece).within("result.placement")?]
                .extend(&group.cells);
        }
        for (kind, cells) in question.kinds.iter().zip(&mut by_kind) {
            cells.sort_unstable();
            let name = quoted(kind.piece.name);
            let placed = cells.len() as u64;
            if let Some(&cell) = kind.fixed.iter().find(|cell| cells.binary_search(cell).is_err()) {
                fail!("result.placement lacks the fixed {name} on {}", question.board.name(cell));
            }
            let is_kept = |it: &Symmetry| {
                cells
                    .iter()
                    .all(|&cell| cells.binary_search(&it.image(&question.board, cell)).is_ok())
            };
            require!(
                question.symmetry.as_ref().is_none_or(is_kept),
                "result.placement lacks the symmetry"
            );
            let due = kind.number.unwrap_or(placed);
            require!(placed == due, "result.placement has {placed} of {name}, not {due}");
        }
        Ok(Self { groups, by_kind })
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.by_kind.concat()
    }

    /// The value of the line that lists this placement.
    pub fn headline(&self) -> String {
        let mut words = Vec::new();
        for group in self.groups.iter().filter(|group| !group.names.is_empty()) {
            words.extend((self.by_kind.len() > 1).then_some(group.piece));
            words.extend(&group.names);
        }
        if words.is_empty() { "none".into() } else { words.join(" ") }
    }

    /// Requires the rule to be kept, and gives the score, or `None` if that is too much work.
    pub fn score(&self, question: &Question) -> Result<Option<u64>, Exit> {
        let Question { board, rule, kinds, .. } = question;
        let size = self.by_kind[0].len() as u64;
        if *rule == Rule::NoThree {
            let Ok(three) = collinear::find_three(board, &self.by_kind[0]) else { return Ok(None) };
            if let Some([first, second, third]) = three.map(|it| it.map(|cell| board.name(cell))) {
                fail!("in result.placement, {first}, {second} and {third} are in line");
            }
            return Ok(Some(size));
        }
        let pieces = kinds.iter().map(|kind| &kind.piece);
        let groups: Vec<_> = pieces.zip(self.by_kind.iter().map(Vec::as_slice)).collect();
        let Ok(attacks) = Attacks::new(board, &groups) else { return Ok(None) };
        let forbid = |applies: bool, cell: Option<Cell>, complaint| match cell {
            Some(cell) if applies => {
                fail!("in result.placement, {} is {complaint}", board.name(cell))
            }
            _ => Ok(()),
        };
        let free = board.open_cells().find(|&cell| !attacks.is_covered(cell));
        forbid(rule.is_independent(), attacks.attacked_piece(), "attacked")?;
        forbid(matches!(rule, Rule::Dominate { .. }), free, "neither occupied nor attacked")?;
        forbid(rule.protects(), attacks.unprotected_piece(), "not protected")?;
        Ok(Some(if matches!(rule, Rule::Cover { .. }) { attacks.covered(board) } else { size }))
    }
}
