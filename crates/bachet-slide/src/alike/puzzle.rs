//! The rules: a goal with its holes, the bars, and what counts as a move.

use std::fmt;

use bachet_core::{Error, refuse};

use super::{Arrangement, Cell};
use crate::tray::{Tray, side};
use crate::{Direction, Metric, Moves, Size};

/// One move: the tile on a cell goes toward a blank, and pushes any between them. Cells are
/// numbered from 1 in reading order, and its text form is `5-6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The cell that it leaves blank.
    pub from: usize,
    /// The blank that is filled.
    pub to: usize,
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

/// A goal, the bars of its tray, and what counts as a move.
#[derive(Clone, Debug)]
pub struct Puzzle {
    goal: Arrangement,
    /// The bars and the metric.
    rules: crate::Puzzle,
    /// The different cells in order, the blank first. A kind is a place in this list.
    pub(super) kinds: Vec<Cell>,
}

impl Puzzle {
    /// No bars, and single moves.
    pub fn new(goal: Arrangement) -> Self {
        let mut kinds = goal.cells.clone();
        kinds.sort_unstable();
        kinds.dedup();
        Self { rules: crate::Puzzle::new(goal.size), goal, kinds }
    }

    /// Takes the bars and the metric of an ordinary puzzle of the same size.
    pub fn with_rules_of(self, rules: crate::Puzzle) -> Result<Self, Error> {
        if rules.size() != self.size() {
            refuse!("the goal is {}, but the tray is {}", self.size(), rules.size());
        }
        Ok(Self { rules, ..self })
    }

    /// An ordinary puzzle with its bars and its metric.
    pub fn rules(&self) -> &crate::Puzzle {
        &self.rules
    }

    /// The size of the tray.
    pub fn size(&self) -> Size {
        self.goal.size
    }

    /// The arrangement to reach.
    pub fn goal(&self) -> &Arrangement {
        &self.goal
    }

    pub(super) fn metric(&self) -> Metric {
        self.rules.metric
    }

    /// Reads a position, which must have just the goal's tiles, blanks and holes. Letter case
    /// counts only where the goal tells tiles apart by it.
    pub fn position(&self, text: &str) -> Result<Arrangement, Error> {
        let mut position = Arrangement::read(text, Some(self.size()))?;
        for cell in position.cells.iter_mut().filter(|cell| !self.kinds.contains(cell)) {
            let name = cell.to_string().to_lowercase();
            let mut alike =
                self.kinds.iter().filter(|kind| kind.to_string().to_lowercase() == name);
            if let (Some(kind), None) = (alike.next(), alike.next()) {
                *cell = kind.clone();
            }
        }
        self.kinds_of(&position).map(|_| position)
    }

    /// The kind in each cell, if the position has just the goal's.
    pub(super) fn kinds_of(&self, position: &Arrangement) -> Result<Vec<u32>, Error> {
        let size = self.size();
        if position.size != size {
            refuse!("the position is {}, but the goal is {size}", position.size);
        }
        let count = |cells: &[Cell], kind: &Cell| cells.iter().filter(|&cell| cell == kind).count();
        let mut kinds = Vec::new();
        for (index, (cell, due)) in position.cells.iter().zip(&self.goal.cells).enumerate() {
            if (*cell == Cell::Hole) != (*due == Cell::Hole) {
                refuse!(
                    "only one of the position and the goal has a hole at {}",
                    size.place(index)
                );
            }
            let wanted = count(&self.goal.cells, cell);
            if count(&position.cells[..=index], cell) > wanted {
                refuse!(
                    "`{cell}` at {} is one too many, for the goal has {wanted}: a position and its \
                     goal must have just the same tiles",
                    size.place(index)
                );
            }
            kinds.push(self.kinds.partition_point(|kind| kind < cell) as u32);
        }
        Ok(kinds)
    }

    pub(super) fn goal_kinds(&self) -> Vec<u32> {
        let kind = |cell: &Cell| self.kinds.partition_point(|kind| kind < cell) as u32;
        self.goal.cells.iter().map(kind).collect()
    }

    pub(super) fn arrangement(&self, kinds: &[u32]) -> Arrangement {
        let cells = kinds.iter().map(|&kind| self.kinds[kind as usize].clone()).collect();
        Arrangement { size: self.size(), cells }
    }

    /// The tray, with bars round each hole.
    pub(super) fn tray(&self) -> Tray {
        let mut tray = self.rules.tray.clone();
        for hole in (0..tray.cells()).filter(|&cell| self.goal.cells[cell] == Cell::Hole) {
            tray.walls.extend(self.rules.tray.neighbours(hole).map(|other| side(hole, other)));
        }
        tray
    }

    /// The way that a slide's tiles go, and its cells from 0, starting at the blank. It must be
    /// legal.
    #[doc(hidden)]
    pub fn line_of(&self, slide: Slide) -> (Direction, Vec<usize>) {
        let size = self.size();
        let [from, to] = [slide.from - 1, slide.to - 1];
        let is_nearer = |&way: &Direction| {
            let next = size.neighbour(to, way);
            next.is_some_and(|next| size.distance(next, from) < size.distance(to, from))
        };
        let way = Direction::ALL.into_iter().find(is_nearer).expect("it has two cells");
        let cells = std::iter::successors(Some(to), |&cell| size.neighbour(cell, way));
        (way.opposite(), cells.take(size.distance(from, to) + 1).collect())
    }

    /// The position after a slide of one of this puzzle's solutions.
    #[doc(hidden)]
    pub fn after(&self, position: &Arrangement, slide: Slide) -> Arrangement {
        let mut after = position.clone();
        self.line_of(slide).1.windows(2).for_each(|pair| after.cells.swap(pair[0], pair[1]));
        after
    }

    /// The slides of one of its solutions as directions, if there is just one blank.
    pub fn moves(&self, slides: &[Slide]) -> Option<Moves> {
        let blanks = self.goal.cells.iter().filter(|&cell| *cell == Cell::Blank).count();
        let steps = |&slide: &Slide| {
            let (way, cells) = self.line_of(slide);
            std::iter::repeat_n(way, cells.len() - 1)
        };
        (blanks == 1).then(|| slides.iter().flat_map(steps).collect())
    }
}
