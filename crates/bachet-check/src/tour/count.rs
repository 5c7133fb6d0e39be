//! `tour count`: cheap tests, and then a sweep and a search in turns.
//!
//! Classes follow from Burnside's lemma: they are the mean, over the symmetries, of the tours that
//! each keeps.

use dashu_int::UBig;

use super::graph::Graph;
use super::network::{Shape, Tours};
use super::puzzle::Puzzle;
use super::{cut_degrees, half_board, listed, obstacle, rotations};
use crate::board::{Cell, Symmetry};
use crate::budget::{Budget, SECOND, Spent};
use crate::cycles::{Edge, Network, SWEEP, search, sweep};
use crate::decimal::Decimal;
use crate::envelope::{Answer, Status};
use crate::finding::{Exit, Finding, require};
use crate::lists::spaced;
use crate::recount::{Number, Recount};
use crate::shard::{self, Shard, Split};
use crate::{classes, modular, residues};

const SEARCH: &str = "a search over the moves";
const BURNSIDE: &str = "Burnside's lemma, on sweeps and searches,";
/// More tours than these are not met one by one.
const MOST_MET: u128 = 1_000_000_000;
/// A sweep that is no wider than this is likely to be quicker than a search.
const NARROW: usize = 18;

pub struct Question<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub graph: &'a Graph,
    pub directed: bool,
    pub distinct: bool,
}

pub fn examine(answer: &Answer, puzzle: &Puzzle) -> Result<Finding, Exit> {
    answer.require_status(&[Status::Proved])?;
    let directed = answer.input.flag("directed")? || puzzle.numbered;
    let distinct = answer.input.flag("distinct")?;
    let budget = &mut answer.budget();
    let graph = &Graph::new(puzzle, budget)?;
    let question = Question { puzzle, graph, directed, distinct };
    let whole = |expected: u128, budget: &mut Budget| question.count(expected, budget);
    let divide = |name: &str, units: u64| Ok(question.split(name, units, &answer.budget()));
    if answer.is_shard() {
        return shard::judge_shard(answer, &divide, &whole);
    }
    match answer.count_or_residue()? {
        (residue, Some(modulus)) => residues::judge(
            residue,
            modulus,
            &|it, budget| question.modulo(it, budget),
            &whole,
            budget,
        ),
        (count, None) => {
            question.require_plausible(count, budget)?;
            let prime = budget.context().prime();
            let kept = |subgroup: &[Symmetry], budget: &mut Budget| {
                question.kept_by_all(subgroup, prime, budget)
            };
            let of_count = || shard::judge_whole(answer, count, &divide, &whole);
            classes::judge(
                answer,
                &|| question.faithful_group(&mut answer.budget()),
                puzzle.symmetry.as_ref(),
                &kept,
                &of_count,
            )
        }
    }
}

impl Question<'_> {
    /// Whether a tour's list may begin anywhere.
    pub fn is_circuit(&self) -> bool {
        self.puzzle.closed && !self.puzzle.numbered && self.puzzle.ends.contains(&None)
    }

    /// The symmetries by which tours are alike.
    pub fn group(&self, budget: &mut Budget) -> Result<Vec<Symmetry>, Spent> {
        let board = &self.puzzle.board;
        let mut group = if self.distinct { Symmetry::of_board(board, budget)? } else { vec![] };
        group.retain(|symmetry| {
            let keeps = |&(_, cell): &(usize, Cell)| {
                let image = symmetry.image(board, cell);
                image == cell || !self.directed && self.puzzle.ends.contains(&Some(image))
            };
            self.is_circuit() || self.puzzle.pins.iter().all(keeps)
        });
        Ok(group)
    }

    /// The same, unless two of them move the open cells alike, and so could have either's name.
    fn faithful_group(&self, budget: &mut Budget) -> Result<Vec<Symmetry>, Spent> {
        let board = &self.puzzle.board;
        let group = self.group(budget)?;
        let moves_any =
            |it: &Symmetry| board.open_cells().any(|cell| it.image(board, cell) != cell);
        if group[1..].iter().all(moves_any) { Ok(group) } else { Err(Spent) }
    }

    /// The tours that each cycle of their network stands for: 2 if it may be followed either way.
    fn factor(&self) -> u64 {
        let Puzzle { cells, closed, ref pins, .. } = *self.puzzle;
        1 + u64::from(self.directed && cells > 1 && pins.len() <= usize::from(closed))
    }

    fn require_plausible(&self, count: Decimal, budget: &Budget) -> Result<(), Exit> {
        let Self { puzzle, graph, .. } = *self;
        let tours = Tours::of(puzzle, graph);
        if count.text() == "0" && puzzle.symmetry.is_none() {
            let is_found = |it: &Tours| rotations::finds_one(it, &mut budget.part(SECOND / 50));
            let has_one =
                obstacle::has_tour_by_theorem(puzzle) || tours.as_ref().is_some_and(is_found);
            require!(!has_one, "result.count is 0, but there is a tour");
        }
        let is_paired = !self.distinct && tours.is_some() && self.factor() == 2;
        let is_odd = count.remainder(2) == 1;
        require!(!(is_paired && is_odd), "result.count is odd, but each tour has a reverse");
        // Past its start, a tour leaves each cell by a move other than the one that it came by.
        let choices = |cell| graph.near(cell).len().saturating_sub(1).max(1) as f64;
        let starts = (2 * puzzle.cells) as f64;
        let most =
            starts.log10() + puzzle.board.open_cells().map(|it| choices(it).log10()).sum::<f64>();
        let is_bounded = count.log10() <= most + 1e-6;
        require!(is_bounded, "result.count is more than the paths that never turn straight back");
        Ok(())
    }

    /// Stops at the first tour, if it searches.
    pub fn any(&self, budget: &mut Budget) -> Result<Recount, Spent> {
        self.count(0, budget)
    }

    fn count(&self, expected: u128, budget: &mut Budget) -> Result<Recount, Spent> {
        if obstacle::colours_forbid(self.puzzle, self.graph) {
            return Ok(Recount::exactly(0u8, "the colouring of the cells"));
        }
        let prime = budget.context().prime();
        let by_residue = |method: &'static str| {
            move |budget: &mut Budget| {
                let residue = self.modulo(prime, budget)?;
                Ok(Recount { number: Number::Modulo { residue, prime }, method })
            }
        };
        let by_lists = |budget: &mut Budget| listed::count(self, expected, budget);
        let tours = Tours::of(self.puzzle, self.graph)
            .filter(|_| !self.distinct && self.puzzle.symmetry.is_none());
        let Some(tours) = tours else {
            let method = if self.distinct { BURNSIDE } else { SWEEP };
            return match expected > MOST_MET {
                true => by_residue(method)(budget).or_else(|_| by_lists(budget)),
                false => budget.in_turns(&[&by_residue(method), &by_lists]),
            };
        };
        let network = tours.network(budget)?;
        let by_search = |budget: &mut Budget| {
            let factor = u128::from(self.factor());
            let cycles = search::count(&network, "cycles", expected / factor, budget)?;
            Ok(Recount::up_to(expected, UBig::from(cycles) * factor, SEARCH))
        };
        let by_sweep = by_residue(SWEEP);
        match (expected > MOST_MET, network.width() <= NARROW) {
            (true, true) => by_sweep(budget),
            (_, true) => budget.in_turns(&[&by_sweep, &by_search]),
            (_, false) => budget.in_turns(&[&by_search, &by_sweep]),
        }
    }

    /// The count, or that of the classes, modulo any number.
    fn modulo(&self, modulus: u64, budget: &mut Budget) -> Result<u64, Spent> {
        let Self { puzzle, graph, .. } = *self;
        match puzzle.symmetry {
            Some(within) if self.distinct && modulus == budget.context().prime() => {
                let kept = |subgroup: &[Symmetry], budget: &mut Budget| {
                    self.kept_by_all(subgroup, modulus, budget)
                };
                return classes::count(&self.faithful_group(budget)?, &within, &kept, budget);
            }
            Some(_) if self.distinct => return Err(Spent),
            Some(within) => return self.kept_by_all(&within.powers(), modulus, budget),
            None => {}
        }
        if puzzle.half_board && puzzle.pins.is_empty() && !self.distinct {
            let count = half_board::count(puzzle, graph, modulus, budget)?;
            return Ok(modular::times(count, 1 + u64::from(self.directed), modulus));
        }
        let group = self.group(budget)?;
        let order = group.len().max(1) as u64;
        // The sum is a multiple of the order. A prime can divide by that, and another modulus needs
        // room.
        let is_prime = modulus > order && modular::is_prime(modulus);
        let finer = if is_prime { modulus } else { modulus.checked_mul(order).ok_or(Spent)? };
        let network = Tours::of(puzzle, graph).ok_or(Spent)?.network(budget)?;
        let mut sum =
            modular::times(sweep::count(&network, None, finer, budget)?, self.factor(), finer);
        for symmetry in group.iter().skip(1) {
            sum = modular::add(sum, self.kept_by_all(&symmetry.powers(), finer, budget)?, finer);
        }
        Ok(if is_prime { modular::divide(sum, order, modulus) } else { sum / order })
    }

    /// The tours that a subgroup keeps, modulo any number.
    ///
    /// A map that fixes a cell or reverses a move reverses the tour, and any map reverses a path.
    fn kept_by_all(
        &self,
        subgroup: &[Symmetry],
        modulus: u64,
        budget: &mut Budget,
    ) -> Result<u64, Spent> {
        let Some(tours) = Tours::of(self.puzzle, self.graph) else {
            return Ok((listed::kept_by_all(self, subgroup, budget)? % u128::from(modulus)) as u64);
        };
        let map = |symmetry: &Symmetry| {
            Vec::from_iter(
                tours
                    .cells
                    .iter()
                    .filter_map(|&cell| tours.vertex(symmetry.image(tours.board, cell))),
            )
        };
        let mut maps = Vec::from_iter(subgroup.iter().map(map));
        maps.retain(|images| !images.is_sorted());
        let may_be_kept = |images: &Vec<usize>| {
            let fixed = (0..images.len()).filter(|&vertex| images[vertex] == vertex).count();
            match (tours.shape, self.directed) {
                (Shape::Circuit, true) => fixed == 0,
                (Shape::Circuit, false) => fixed <= 2,
                (Shape::Path(_), true) => false,
                (Shape::Path(_), false) => fixed == images.len() % 2,
            }
        };
        if !maps.iter().all(may_be_kept) {
            return Ok(0);
        }
        let is_allowed = |[one, other]: Edge| {
            !self.directed || maps.iter().all(|it| [it[one], it[other]] != [other, one])
        };
        let task = format!("kept by {}", spaced(subgroup.iter().map(Symmetry::name)));
        let kept = cycles(&tours.kept_by(&maps, &is_allowed, budget)?, &task, modulus, budget)?;
        Ok(modular::times(kept, self.factor(), modulus))
    }

    fn split(&self, name: &str, units: u64, budget: &Budget) -> Option<Split<'_>> {
        if self.puzzle.symmetry.is_some() {
            return None;
        } else if name == shard::WHOLE && !self.distinct {
            let prime = budget.context().prime();
            let work = move |shard: &Shard, budget: &mut Budget| {
                let count = if shard.turns() == 0 {
                    0
                } else {
                    self.count(u128::MAX, budget)?.residue(prime)
                };
                Ok(vec![count.into(), modular::divide(count, self.factor(), prime).into()])
            };
            let method = "a sweep or a search";
            return Some(Split {
                units: 1,
                divisor: 1,
                method,
                prime: Some(prime),
                is_thrifty: false,
                add_up: Box::new(work),
            });
        }
        let tours = Tours::of(self.puzzle, self.graph).filter(|_| !self.distinct)?;
        let factor = self.factor();
        match name {
            "cut-degrees-1" if !self.puzzle.numbered && !self.puzzle.board.is_graph() => {
                cut_degrees::split(&tours, factor, budget.context().prime())
                    .filter(|split| split.units == units)
            }
            residues::SPLIT => residues::split(units, factor, move |modulus, budget| {
                sweep::count(&tours.network(budget)?, None, modulus, budget)
            }),
            _ => None,
        }
    }
}

/// For the tours that a symmetry keeps, which are few, on a network that is twice as wide.
fn cycles(network: &Network, task: &str, modulus: u64, budget: &mut Budget) -> Result<u64, Spent> {
    let by_sweep = |budget: &mut Budget| sweep::count(network, None, modulus, budget);
    let by_search = |budget: &mut Budget| {
        Ok((search::count(network, task, u128::MAX, budget)? % u128::from(modulus)) as u64)
    };
    match network.width() <= NARROW {
        true => budget.in_turns(&[&by_sweep, &by_search]),
        false => budget.in_turns(&[&by_search, &by_sweep]),
    }
}
