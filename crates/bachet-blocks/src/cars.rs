//! Straight blocks on rails, on a board of up to 8×8: Rush Hour.
//!
//! Idea: a car keeps to its lane, so a state has three bits for each, and cars can't change places.
//! The board is two bitboards, by rows and by columns, in which a lane is a byte. A car's moves are
//! the clear bits on both sides of it, and are written out without a branch.

use bachet_core::simd::Simd;
use bachet_search::states::{Space, State, Way};

use crate::floor::{Block, Floor};
use crate::model::Model;
use crate::{Metric, Puzzle};

const SIDE: usize = 8;
const BITS: usize = 3;
const MOST_CARS: usize = 64 / BITS;

/// For each number of clear cells behind a car, its moves: first backward, and then ever farther
/// on.
const MOVES: [[i64; SIDE]; SIDE] = {
    let mut moves = [[0; SIDE]; SIDE];
    let mut entry = 0;
    while entry < SIDE * SIDE {
        let [behind, index] = [entry / SIDE, entry % SIDE];
        moves[behind][index] = index as i64 - behind as i64 + (index >= behind) as i64;
        entry += 1;
    }
    moves
};

/// The cells that are taken: by rows, and by columns.
type Boards = [u64; 2];

pub(crate) struct Cars {
    cars: Vec<Car>,
    walls: Boards,
    longest_move: u32,
    simd: Simd,
}

struct Car {
    /// 0 if it runs along a row.
    axis: usize,
    lane: usize,
    length: usize,
    /// What it covers at each offset.
    covers: [Boards; SIDE],
    /// Its anchor at offset 0, and how that changes with the offset.
    origin: u32,
    step: u32,
}

fn cell(axis: usize, lane: usize, along: usize) -> Boards {
    let mut boards = [1 << (SIDE * lane + along), 1 << (SIDE * along + lane)];
    boards.rotate_left(axis);
    boards
}

#[inline(always)]
fn union(one: Boards, other: Boards) -> Boards {
    [one[0] | other[0], one[1] | other[1]]
}

impl Car {
    fn new(block: &Block, stride: usize) -> Self {
        let axis = usize::from(block.spans[0] == 1);
        let point = [block.start as usize % stride - 1, block.start as usize / stride - 1];
        let lane = point[1 - axis];
        let length = block.spans[axis];
        let covers = std::array::from_fn(|offset| {
            (offset..SIDE.min(offset + length))
                .map(|along| cell(axis, lane, along))
                .fold([0; 2], union)
        });
        let step = [1, stride as u32][axis];
        Self { axis, lane, length, covers, origin: block.start - point[axis] as u32 * step, step }
    }

    fn offset_at(&self, anchor: u32) -> Option<u64> {
        (0..SIDE as u64).find(|&offset| self.origin + offset as u32 * self.step == anchor)
    }
}

impl Cars {
    /// None unless the puzzle is of this kind.
    pub fn new(floor: &Floor, puzzle: &Puzzle, simd: Simd) -> Option<Self> {
        let [width, height] = [puzzle.layout.width(), puzzle.layout.height()];
        let are_straight = floor.blocks.iter().all(|block| block.spans.contains(&1));
        if !puzzle.has_rails
            || !are_straight
            || width.max(height) > SIDE
            || floor.blocks.len() > MOST_CARS
        {
            return None;
        }
        let is_wall = |&(row, column): &(usize, usize)| {
            row >= height || column >= width || floor.walls[(row + 1) * floor.stride + column + 1]
        };
        let cells = (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column)));
        Some(Self {
            cars: floor.blocks.iter().map(|block| Car::new(block, floor.stride)).collect(),
            walls: cells
                .filter(is_wall)
                .map(|(row, column)| cell(0, row, column))
                .fold([0; 2], union),
            longest_move: if puzzle.metric == Metric::Step { 1 } else { SIDE as u32 - 1 },
            simd,
        })
    }

    /// Writes the states one move on, and gives their number.
    #[inline(always)]
    fn expand(&self, state: u64, found: &mut [u64; SIDE * (MOST_CARS + 1)]) -> usize {
        let offset_of = |index: usize| (state >> (BITS * index)) as usize % SIDE;
        let covered = self.cars.iter().enumerate().map(|(index, car)| car.covers[offset_of(index)]);
        let boards = covered.fold(self.walls, union);
        let mut count = 0;
        for (index, car) in self.cars.iter().enumerate() {
            let offset = offset_of(index);
            // The lane, with a wall past each of its ends.
            let lane = (boards[car.axis % 2] >> (SIDE * car.lane)) as u8;
            let lane = u32::from(lane) << 1 | 1 | 1 << (SIDE + 1);
            let ahead = (lane >> (offset + car.length + 1)).trailing_zeros().min(self.longest_move);
            let behind = (lane << (31 - offset)).leading_zeros().min(self.longest_move);
            let moves = MOVES[behind as usize % SIDE];
            let next = moves.map(|cells| state.wrapping_add_signed(cells << (BITS * index)));
            found[count..][..SIDE].copy_from_slice(&next);
            count += (ahead + behind) as usize;
        }
        count
    }
}

impl Space for Cars {
    fn words(&self) -> usize {
        1
    }

    fn is_reversible(&self) -> bool {
        true
    }

    fn neighbours(&self, states: &[u64], _: Way, found: &mut Vec<u64>) {
        let mut next = [0; SIDE * (MOST_CARS + 1)];
        self.simd.run(
            #[inline(always)]
            || {
                for &state in states {
                    let count = self.expand(state, &mut next);
                    found.extend_from_slice(&next[..count]);
                }
            },
        );
    }
}

impl Model for Cars {
    fn state(&self, anchors: &[u32]) -> State {
        let fields =
            anchors.iter().enumerate().filter_map(|(car, &anchor)| self.field(car, anchor));
        vec![fields.map(|(_, _, value)| value).sum()]
    }

    fn anchors(&self, state: &[u64]) -> Vec<u32> {
        let anchor = |(index, car): (usize, &Car)| {
            car.origin + (state[0] >> (BITS * index)) as u32 % SIDE as u32 * car.step
        };
        self.cars.iter().enumerate().map(anchor).collect()
    }

    fn field(&self, block: usize, anchor: u32) -> Option<(usize, u64, u64)> {
        let shift = BITS * block;
        Some((0, (SIDE as u64 - 1) << shift, self.cars[block].offset_at(anchor)? << shift))
    }
}
