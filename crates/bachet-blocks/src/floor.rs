//! The board with a wall all round it, and the blocks sorted into kinds.
//!
//! A block's *anchor* is its first cell in reading order. Blocks of one shape that the goal does
//! not name are of one *kind*, and a position does not tell them apart.

use std::ops::Range;

use bachet_core::permutation::sorted_by;
use bachet_search::breadth::Tree;

use crate::puzzle::spans;
use crate::{Direction, Layout, Move, Puzzle};

pub(crate) struct Floor {
    /// The cells of a row, with the wall at both its ends.
    pub stride: usize,
    pub walls: Vec<bool>,
    /// Those of a kind stand together, in reading order.
    pub blocks: Vec<Block>,
}

pub(crate) struct Block {
    pub name: char,
    pub start: u32,
    pub goal: Option<u32>,
    /// The blocks of its kind.
    pub kind: Range<usize>,
    /// The columns and the rows that it spans.
    pub spans: [usize; 2],
    /// Its cells, from its anchor.
    pub cells: Vec<usize>,
    pub slides: Vec<Slide>,
}

/// A way in which a block may go.
pub(crate) struct Slide {
    way: Direction,
    pub step: isize,
    /// The cells that a step newly covers, from the anchor.
    leading_edge: Vec<isize>,
}

impl Slide {
    #[inline(always)]
    pub fn is_free(&self, anchor: u32, taken: &[bool]) -> bool {
        self.leading_edge.iter().all(|&cell| !taken[(anchor as isize + cell) as usize])
    }
}

impl Block {
    #[inline(always)]
    pub fn mark(&self, anchor: u32, taken: &mut [bool], is_there: bool) {
        self.cells.iter().for_each(|cell| taken[anchor as usize + cell] = is_there);
    }
}

impl Floor {
    pub fn new(puzzle: &Puzzle) -> Self {
        let layout = &puzzle.layout;
        let stride = layout.width + 2;
        let on_floor = |cell: usize| (cell / layout.width + 1) * stride + cell % layout.width + 1;
        let mut walls = vec![true; stride * (layout.height() + 2)];
        for (cell, &sign) in layout.cells.iter().enumerate() {
            walls[on_floor(cell)] = sign == Layout::WALL;
        }
        let anchor = |layout: &Layout, name: char| {
            layout.cells.iter().position(|&sign| sign == name).map(|cell| on_floor(cell) as u32)
        };
        let along = |[columns, rows]: [isize; 2]| rows * stride as isize + columns;
        let block = |name: char| {
            let shape = layout.shape_of(name);
            let spans = spans(&shape);
            let cells: Vec<isize> = shape.into_iter().map(along).collect();
            let runs = |way: &Direction| {
                !puzzle.has_rails || (way.step()[0] != 0) == (spans[0] > spans[1])
            };
            let slide = |way: Direction| {
                let step = along(way.step());
                let moved = cells.iter().map(|cell| cell + step);
                let leading_edge =
                    moved.filter(|cell| cells.binary_search(cell).is_err()).collect();
                Slide { way, step, leading_edge }
            };
            Block {
                name,
                start: anchor(layout, name).expect("it is one of the layout's"),
                goal: puzzle.goal.as_ref().and_then(|goal| anchor(goal, name)),
                kind: 0..0,
                spans,
                slides: Direction::ALL.into_iter().filter(runs).map(slide).collect(),
                cells: cells.iter().map(|&cell| cell as usize).collect(),
            }
        };
        let blocks = into_kinds(layout.blocks().into_iter().map(block).collect());
        Self { stride, walls, blocks }
    }

    pub fn start(&self) -> Vec<u32> {
        self.blocks.iter().map(|block| block.start).collect()
    }

    /// The walls and the blocks.
    pub fn taken(&self, anchors: &[u32]) -> Vec<bool> {
        let mut taken = self.walls.clone();
        self.blocks.iter().zip(anchors).for_each(|(block, &at)| block.mark(at, &mut taken, true));
        taken
    }

    pub fn layout(&self, anchors: &[u32]) -> Layout {
        let sign = |&is_wall: &bool| if is_wall { Layout::WALL } else { Layout::EMPTY };
        let mut signs: Vec<char> = self.walls.iter().map(sign).collect();
        for (block, &anchor) in self.blocks.iter().zip(anchors) {
            block.cells.iter().for_each(|cell| signs[anchor as usize + cell] = block.name);
        }
        let rows = signs[self.stride..signs.len() - self.stride].chunks(self.stride);
        let cells = rows.flat_map(|row| &row[1..self.stride - 1]).copied().collect();
        Layout { width: self.stride - 2, cells, is_rush_hour: false }
    }

    /// The moves through some positions. The blocks have their names by the first of them.
    pub fn moves(&self, positions: &[Vec<u32>]) -> Vec<Move> {
        let mut anchors = positions[0].clone();
        let mut tree = Tree::new(self.walls.len());
        let one_move = |next: &Vec<u32>| {
            let kind_of = |index: usize| self.blocks[index].kind.clone();
            let has_left = |&index: &usize| !next[kind_of(index)].contains(&anchors[index]);
            let index = (0..anchors.len()).find(has_left).expect("a move changes the position");
            let arrival =
                next[kind_of(index)].iter().find(|at| !anchors[kind_of(index)].contains(at));
            let arrival = *arrival.expect("the block is somewhere");
            let steps =
                self.route(&self.blocks[index], [anchors[index], arrival], &anchors, &mut tree);
            anchors[index] = arrival;
            Move { block: self.blocks[index].name, steps }
        };
        positions[1..].iter().map(one_move).collect()
    }

    /// A shortest path of one block among the others.
    fn route(
        &self,
        block: &Block,
        [from, to]: [u32; 2],
        anchors: &[u32],
        tree: &mut Tree,
    ) -> Vec<Direction> {
        let mut taken = self.taken(anchors);
        block.mark(from, &mut taken, false);
        let taken = &taken;
        let steps = |at: usize| {
            let free = block.slides.iter().filter(move |slide| slide.is_free(at as u32, taken));
            free.map(move |slide| at.wrapping_add_signed(slide.step))
        };
        let path = tree.path(from as usize, steps, |at| at == to as usize).expect("it went there");
        let way = |(before, after): (&usize, &usize)| {
            let step = *after as isize - *before as isize;
            block.slides.iter().find(|slide| slide.step == step).expect("it is a step").way
        };
        [from as usize].iter().chain(&path).zip(&path).map(way).collect()
    }
}

fn into_kinds(blocks: Vec<Block>) -> Vec<Block> {
    let first_alike = |index: usize| {
        let block = &blocks[index];
        let is_alike =
            |other: &Block| block.goal.or(other.goal).is_none() && other.cells == block.cells;
        blocks.iter().position(is_alike).unwrap_or(index)
    };
    let leaders: Vec<usize> = (0..blocks.len()).map(first_alike).collect();
    let with_kind = |(leader, block): (usize, Block)| {
        let first = leaders.iter().filter(|&&other| other < leader).count();
        Block { kind: first..leaders.iter().filter(|&&other| other <= leader).count(), ..block }
    };
    sorted_by(leaders.iter().copied().zip(blocks), |pair| pair.0)
        .into_iter()
        .map(with_kind)
        .collect()
}
