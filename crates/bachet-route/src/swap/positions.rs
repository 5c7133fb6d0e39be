//! Positions of the white and black men, their moves, and an estimate of the moves to come.

use std::sync::Arc;

use bachet_board::Piece;
use bachet_core::{Halt, Job, past_limit};
use bachet_search::graph::NONE;
use rustc_hash::FxHashMap;

use super::assignment;
use crate::graph::MoveGraph;

/// The memory in the budget for each estimate that is kept, so that they take a small part of it.
const BYTES_PER_ESTIMATE: u64 = 1 << 10;
const MOST_ESTIMATES: u64 = 1 << 22;

/// The cells of White and of Black: a bit for each cell of a small board, or else a sorted list.
pub(super) type Position = [u64; 2];

/// A clone shares the distances, and has a memory of estimates of its own.
#[derive(Clone)]
pub(super) struct Positions<'a> {
    graph: &'a MoveGraph<'a>,
    /// The men of each colour.
    numbers: [usize; 2],
    /// The bits of an entry in a list, or 0 where there is a bit for each cell.
    width: u32,
    pub start: Position,
    pub goal: Position,
    /// For each colour and each cell that it must reach, the distance from every index.
    distances: Arc<[Vec<Vec<u32>>; 2]>,
    estimates: [FxHashMap<u64, u32>; 2],
    most_estimates: usize,
    is_taken: Vec<bool>,
}

impl<'a> Positions<'a> {
    pub fn new(
        graph: &'a MoveGraph<'a>,
        piece: &Piece,
        [from, to]: &[[Vec<u32>; 2]; 2],
        job: &Job,
    ) -> Result<Self, Halt> {
        let numbers = from.each_ref().map(Vec::len);
        let number = numbers[0].max(numbers[1]);
        let cells = graph.order();
        let width = if cells <= 64 { 0 } else { (cells - 1).ilog2() + 1 };
        let most = 64u32.checked_div(width).map_or(assignment::MOST, |most| most as usize);
        if number > most {
            past_limit!(
                "{number} men a side are past the limit of {most} on a board of {cells} cells"
            );
        }
        let from_each = |goals: &[u32]| {
            let from = |&goal: &u32| crate::distances(graph.board, piece, graph.index(goal), job);
            goals.iter().map(from).collect::<Result<Vec<_>, _>>()
        };
        let share = job.memory() / BYTES_PER_ESTIMATE / job.threads() as u64;
        let mut positions = Self {
            graph,
            numbers,
            width,
            start: [0; 2],
            goal: [0; 2],
            distances: Arc::new([from_each(&to[0])?, from_each(&to[1])?]),
            estimates: Default::default(),
            most_estimates: share.min(MOST_ESTIMATES) as usize,
            is_taken: vec![false; cells],
        };
        positions.start = from.clone().map(|mut cells| positions.pack(&mut cells));
        positions.goal = to.clone().map(|mut cells| positions.pack(&mut cells));
        Ok(positions)
    }

    /// Whether the goal is the start with the colours changed.
    pub fn is_exchange(&self) -> bool {
        self.numbers[0] == self.numbers[1] && self.goal == [self.start[1], self.start[0]]
    }

    fn pack(&self, cells: &mut [u32]) -> u64 {
        if self.width == 0 {
            return cells.iter().map(|cell| 1 << cell).sum();
        }
        cells.sort_unstable();
        cells.iter().fold(0, |list, &cell| list << self.width | u64::from(cell))
    }

    fn unpack(&self, colour: usize, mut side: u64) -> [u32; assignment::MOST] {
        let mut cells = [0; assignment::MOST];
        for cell in &mut cells[..self.numbers[colour]] {
            (*cell, side) = match self.width {
                0 => (side.trailing_zeros(), side & (side - 1)),
                width => ((side % (1 << width)) as u32, side >> width),
            };
        }
        cells
    }

    /// Lists every move: the position that it leaves, and its two cells.
    pub fn moves(&mut self, position: Position, moves: &mut Vec<(Position, [u32; 2])>) {
        let graph = self.graph;
        let numbers = self.numbers;
        let sides = [0, 1].map(|colour| self.unpack(colour, position[colour]));
        let all = || sides.iter().zip(numbers).flat_map(|(cells, number)| &cells[..number]);
        all().for_each(|&cell| self.is_taken[cell as usize] = true);
        moves.clear();
        for (colour, cells) in sides.iter().enumerate() {
            let number = numbers[colour];
            for (man, &from) in cells[..number].iter().enumerate() {
                for first in graph.links(from) {
                    let mut link = Some(first);
                    while let Some(to) = link.map(|link| graph.target(link))
                        && to != NONE
                        && !self.is_taken[to as usize]
                    {
                        let mut next = position;
                        next[colour] = if self.width == 0 {
                            position[colour] ^ 1 << from ^ 1 << to
                        } else {
                            let mut cells = *cells;
                            cells[man] = to;
                            self.pack(&mut cells[..number])
                        };
                        moves.push((next, [from, to]));
                        link = link.and_then(|link| graph.onward(link));
                    }
                }
            }
        }
        all().for_each(|&cell| self.is_taken[cell as usize] = false);
    }

    /// The moves that would be needed if no man were ever in another's way.
    pub fn estimate(&mut self, position: Position) -> u32 {
        self.estimate_side(0, position[0]) + self.estimate_side(1, position[1])
    }

    fn estimate_side(&mut self, colour: usize, side: u64) -> u32 {
        if let Some(&known) = self.estimates[colour].get(&side) {
            return known;
        }
        let cells = self.unpack(colour, side);
        let distances = &self.distances[colour];
        let cost = |man: usize, goal: usize| distances[goal][self.graph.index(cells[man])].into();
        let estimate = assignment::cheapest(self.numbers[colour], cost) as u32;
        if self.estimates[colour].len() >= self.most_estimates {
            self.estimates[colour].clear();
        }
        self.estimates[colour].insert(side, estimate);
        estimate
    }
}
