//! The steps of the sweep on either side of a cut.

use std::cmp::Ordering;

use bachet_core::sort;

use super::cut::Cut;
use super::pairing::MOST_PATHS;
use crate::frontier::{Planner, Step};
use crate::network::{Network, sorted};

/// The most vertices of a cut.
const WIDEST_CUT: usize = 2 * MOST_PATHS;
const MOST_CELLS: usize = 160;
/// A side whose count is guessed to have more bits might overflow.
const MOST_BITS: f64 = 58.0;

/// With free ends, so many levels come first in the order in which the sweep finishes them.
const LEADING_LEVELS: usize = 3;

/// The sweep of one side: its cells, and then its share of the edges within the cut.
pub(super) struct Side {
    /// Those of the cells. Free ends in the cut are chosen among them.
    pub cells: Vec<Step>,
    pub levels: Vec<Level>,
    width: usize,
}

/// Some vertices of the cut, and the steps after which they have all their edges of one side. Their
/// degrees are then a key's *class* in the level.
pub(super) struct Level {
    pub steps: Vec<Step>,
    pub vertices: Vec<CutVertex>,
}

/// A vertex of the cut, as one side sees it.
pub(super) struct CutVertex {
    pub slot: u8,
    /// For each of its edges, the steps of cells that come before the one that decides it.
    turns: Vec<usize>,
}

impl CutVertex {
    /// Its slot, if it has one after so many cells.
    pub fn slot_after(&self, cells: usize) -> Option<u8> {
        (self.edges_after(cells) < self.turns.len()).then_some(self.slot)
    }

    /// Its edges that are undecided after so many cells.
    pub fn edges_after(&self, cells: usize) -> usize {
        self.turns.iter().filter(|&&turn| turn >= cells).count()
    }
}

/// The vertices of the cut come in *levels*, of one vertex or of two that are mirror images.
pub struct Plan {
    pub(super) sides: [Side; 2],
    /// The second side is the mirror image of the first, and has the very same steps.
    pub is_mirrored: bool,
    pub(super) has_free_ends: bool,
    /// The pairs of levels that a reflection along the cut exchanges.
    twins: Vec<[usize; 2]>,
}

impl Plan {
    /// There is none for a quotient, if every cut is wide, or if a side's counts might pass 2⁶⁴.
    pub fn new(network: &Network) -> Option<Self> {
        if network.copies > 1 || network.may_skip || network.cells() > MOST_CELLS {
            return None;
        }
        let cut = Cut::best(network).filter(|cut| cut.vertices.len() <= WIDEST_CUT)?;
        if cut.parts.iter().any(|part| network.bits(part.iter().copied()) > MOST_BITS) {
            return None;
        }
        let mirror = cut.mirror(network);
        let has_free_ends = network.has_free_ends();
        let flip = (mirror.is_some() || has_free_ends)
            .then(|| cut.flip(network, mirror.as_ref()))
            .flatten();
        let [image, twin] =
            [&mirror, &flip].map(|by| move |vertex| by.as_ref().map_or(vertex, |by| by.of(vertex)));
        let across = |vertex: u32| match network.is_terminal(vertex) {
            true => [u32::MAX, vertex, 0],
            false => [1, 2, 0].map(|turn| network.points(vertex)[0][(cut.axis + turn) % 3]),
        };
        let mut firsts: Vec<_> =
            cut.vertices.iter().copied().filter(|&at| at <= image(at)).collect();
        sort::by_key(&mut firsts, |&at| {
            (twin(at) == at, across(at).min(across(twin(at))), across(at))
        });
        if has_free_ends {
            // The base may not fit whole, and a unit should be a small part of what there is.
            let mut leading = firsts.clone();
            sort::by_key(&mut leading, |&at| across(at));
            leading.truncate(LEADING_LEVELS);
            firsts.retain(|at| !leading.contains(at));
            firsts.splice(..0, leading);
        }
        let with_twin = |(level, &at): (usize, &u32)| {
            Some([firsts[..level].iter().position(|&other| other == twin(at))?, level])
        };
        let twins = firsts.iter().enumerate().filter_map(with_twin).collect();
        let mut levels: Vec<_> = firsts.into_iter().map(|at| vec![at, image(at)]).collect();
        levels.iter_mut().for_each(Vec::dedup);
        // Of the edges within the cut, the first side has one of each mirrored pair, and its twin.
        // A free end goes to the side where its vertex has more moves, and so all degrees anyway.
        // Unless they are mirrored, the smaller side then has the moves, whatever the flip.
        // Otherwise a side that is much the smaller has them all, or each side has every other.
        let [below, above] = [0, 1].map(|part| cut.parts[part].len());
        let is_first = |edge: u32| {
            let least = |ends: [u32; 2]| sorted(ends).min(sorted(ends.map(twin)));
            let ends = network.edges[edge as usize].ends;
            let [vertex, other] = sorted(ends);
            let is_free_end = has_free_ends && network.is_terminal(other);
            let [down, up] = cut
                .parts
                .each_ref()
                .map(|part| network.neighbours(vertex).filter(|near| part.contains(near)).count());
            if is_free_end && down != up {
                down > up
            } else if mirror.is_some() {
                least(ends) < least(ends.map(image))
            } else if has_free_ends {
                (below <= above) != is_free_end
            } else if 3 * below.abs_diff(above) >= cut.vertices.len() {
                below < above
            } else {
                edge.is_multiple_of(2)
            }
        };
        let sides = [0, 1].map(|side| {
            let part = if mirror.is_some() { 0 } else { side };
            let mut cells = cut.parts[part].clone();
            sort::by_key(&mut cells, |&cell| {
                let along = network.points(cell)[0][cut.axis];
                (if part == 0 { along } else { !along }, across(cell))
            });
            let is_own = |edge: u32| {
                cut.holds(&network.edges[edge as usize]) && is_first(edge) == (part == 0)
            };
            Side::new(network, &cells, &levels, is_own)
        });
        let plan = Self { sides, is_mirrored: mirror.is_some(), has_free_ends, twins };
        (plan.width() < 32).then_some(plan)
    }

    /// The most slots in use.
    pub(super) fn width(&self) -> usize {
        self.sides[0].width.max(self.sides[1].width)
    }

    pub(super) fn levels(&self) -> usize {
        self.sides[0].levels.len()
    }

    /// How many classes a level has.
    pub(super) fn classes(&self, level: usize) -> usize {
        if self.sides[0].levels[level].vertices.len() == 1 { 3 } else { 9 }
    }

    /// The class of the second side that completes a class of the first.
    pub(super) fn facing(&self, level: usize, class: usize) -> usize {
        if self.classes(level) == 3 { 2 - class } else { 8 - (class % 3 * 3 + class / 3) }
    }

    /// For how many images the cycles with these classes in the first levels stand. It is 0 if an
    /// image with lower classes stands for them.
    pub(super) fn weight(&self, classes: &[usize]) -> u8 {
        let weigh = |order: Ordering| (1 - order as i8) as u8;
        let facing = |level: usize| self.facing(level, classes[level]);
        let by_mirror = classes.iter().copied().cmp((0..classes.len()).map(facing));
        // The flip goes by what the mirror leaves alone, so that the two choices are independent.
        let kind = |level: usize| {
            if self.is_mirrored { classes[level].min(facing(level)) } else { classes[level] }
        };
        let known = self.twins.iter().take_while(|twins| twins[1] < classes.len());
        let by_flip =
            known.clone().map(|twins| kind(twins[0])).cmp(known.map(|twins| kind(twins[1])));
        weigh(by_flip) * if self.is_mirrored { weigh(by_mirror) } else { 1 }
    }

    /// Each side's slots of the cut, so ordered that the same vertices meet.
    pub(super) fn cuts(&self) -> [Vec<u8>; 2] {
        let first = self.sides[0].vertices(self.levels());
        let second = self.sides[1].levels.iter().flat_map(|level| level.vertices.iter().rev());
        [first.map(|vertex| vertex.slot).collect(), second.map(|vertex| vertex.slot).collect()]
    }
}

impl Side {
    fn new(
        network: &Network,
        cells: &[u32],
        levels: &[Vec<u32>],
        is_own: impl Fn(u32) -> bool,
    ) -> Self {
        let mut planner = Planner::new(network);
        let is_free_end = |edge: u32| {
            let ends = network.edges[edge as usize].ends;
            network.has_free_ends() && ends.iter().any(|&at| network.is_terminal(at))
        };
        let mut moves = Vec::new();
        for &cell in cells {
            let near = network.neighbours(cell).filter(|&near| !network.is_terminal(near));
            for vertex in near {
                let is_due = |edge: u32| is_free_end(edge) && is_own(edge);
                if network.incident(vertex).iter().any(|&edge| is_due(edge)) {
                    let (step, edges) = planner.decide(vertex, is_due);
                    moves.extend((!edges.is_empty()).then_some((step, edges)));
                }
            }
            moves.push(planner.retire(cell));
        }
        let (steps, decided): (Vec<_>, Vec<_>) = moves.into_iter().unzip();
        let turn = |edge: u32| {
            let step = decided.iter().position(|edges| edges.contains(&edge));
            step.or(is_own(edge).then_some(decided.len()))
        };
        let mut level = |vertices: &Vec<u32>| {
            let mut steps = Vec::new();
            let mut cut = Vec::new();
            for &vertex in vertices {
                let (step, edges) = planner.decide(vertex, &is_own);
                steps.extend((!edges.is_empty()).then_some(step));
                let turns = network.incident(vertex).iter().filter_map(|&edge| turn(edge));
                cut.push(CutVertex { slot: planner.slot(vertex), turns: turns.collect() });
            }
            Level { steps, vertices: cut }
        };
        let levels = levels.iter().map(&mut level).collect();
        Self { cells: steps, levels, width: planner.width }
    }

    /// The vertices of the first levels.
    pub fn vertices(&self, levels: usize) -> impl Iterator<Item = &CutVertex> {
        self.levels[..levels].iter().flat_map(|level| &level.vertices)
    }
}
