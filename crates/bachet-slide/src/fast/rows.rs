//! Solves a flat tray without bars, a line at a time.
//!
//! Idea: finish the outermost row or column, whichever is shorter, and go on with the rest. A tile
//! travels in zigzags, at three moves a step, and straight, at five. Where the blank has a choice
//! of ways it takes the one that carries other tiles homeward. The last corner is solved exactly.
//! Cost: time proportional to the moves, which are about 2.6 n³ on an n×n tray.
//! Paper: Parberry, Information Processing Letters 56 (1995).

use bachet_core::Stop;
use bachet_search::breadth::Tree;

use super::{Budget, retrace};
use crate::board::Board;
use crate::routes::Router;
use crate::search::plain;
use crate::{Direction, Moves, Position, Puzzle, Size};

/// A cell of the unfinished rectangle: along the line being filled, and away from it.
type Spot = [isize; 2];

/// The moves that take a tile one cell on, when it goes in zigzags.
const FEWEST_MOVES_A_STEP: usize = 3;
/// The last corner has no more cells than this.
const CORNER_CELLS: isize = 9;

/// The eight cells round a tile, in order.
const RING: [Spot; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

pub(super) fn solve(
    puzzle: &Puzzle,
    position: &Position,
    budget: &Budget<'_>,
) -> Result<Moves, Stop> {
    let size = puzzle.size();
    let homes =
        (0..).zip(position.homes(&puzzle.goal)).filter(|&(cell, _)| cell != position.blank());
    let manhattan: usize = homes.map(|(cell, home)| size.distance(cell, home as usize)).sum();
    // No solution by this method is shorter than this, so a hopeless one is not begun.
    budget.check(FEWEST_MOVES_A_STEP * manhattan)?;

    // Aim for the goal with its blank taken to the nearest corner, and work toward that corner.
    let [x, y, _] = size.point(puzzle.goal.blank());
    let rightwards = 2 * x + 1 >= size.width();
    let downwards = 2 * y + 1 >= size.height();
    let far = |forwards: bool, side: usize| if forwards { side - 1 } else { 0 };
    let corner = size.cell([far(rightwards, size.width()), far(downwards, size.height()), 0]);
    let detour = Router::new(&puzzle.tray).between(puzzle.goal.blank(), corner).unwrap_or_default();
    let mut goal = puzzle.goal.clone();
    for &cell in &detour {
        goal.move_blank(cell);
    }

    let mut filler = Filler {
        board: Board::new(&puzzle.tray, position, &goal),
        origin: (size.cells() - 1 - corner) as isize,
        ways: [
            if rightwards { Direction::Right } else { Direction::Left },
            if downwards { Direction::Down } else { Direction::Up },
        ],
        sides: [size.width() as isize, size.height() as isize],
        filled: 0,
        blank: [0, 0],
    };
    while filler.sides[0] * filler.sides[1] > CORNER_CELLS {
        if filler.sides[0] > filler.sides[1] {
            filler.ways.reverse();
            filler.sides.reverse();
        }
        filler.fill_line(budget)?;
        let left = (filler.sides[0] * filler.sides[1]) as u64;
        budget.job.progress("placing tiles", size.cells() as u64 - left, Some(size.cells() as u64));
    }
    filler.finish_corner();
    filler.board.follow(retrace(puzzle.goal.blank(), &detour));
    Ok(filler.board.moves)
}

struct Filler<'a> {
    board: Board<'a>,
    /// The tray's cell at spot (0, 0).
    origin: isize,
    /// The tray's directions in which a spot's two numbers rise.
    ways: [Direction; 2],
    sides: [isize; 2],
    /// How many tiles of the line are in place.
    filled: isize,
    blank: Spot,
}

impl Filler<'_> {
    fn fill_line(&mut self, budget: &Budget<'_>) -> Result<(), Stop> {
        self.blank = self.spot(self.board.blank);
        let last = self.sides[0] - 1;
        for along in 0..last {
            self.fetch(self.cell([along, 0]), [along, 0], |spot| spot == [along, 0]);
            self.filled += 1;
            budget.check(self.board.moves.path.len())?;
        }
        let tile = self.cell([last, 0]);
        if self.board.find(tile) != tile || self.board.blank == tile {
            let is_near = |[along, away]: Spot| along >= last - 1 && away <= 2;
            let spot = self.fetch(tile, [last, 1], is_near);
            self.approach(spot, spot);
            self.close_line(spot);
        }
        self.origin += self.stride(1);
        self.sides[1] -= 1;
        self.filled = 0;
        Ok(())
    }

    /// Moves `tile` toward `target` until it has `arrived`, and returns where it is.
    fn fetch(&mut self, tile: usize, target: Spot, arrived: impl Fn(Spot) -> bool) -> Spot {
        let mut spot = self.spot(self.board.find(tile));
        let gap = |spot: Spot, axis: usize| target[axis] - spot[axis];
        let mut axis = usize::from(gap(spot, 1).abs() > gap(spot, 0).abs());
        while !arrived(spot) {
            let ahead = |axis: usize| shifted(spot, axis, gap(spot, axis).signum());
            if gap(spot, axis) == 0 || !self.is_free(ahead(axis)) {
                axis = 1 - axis;
            }
            let next = ahead(axis);
            self.approach(spot, next);
            self.circle(spot, next);
            self.step(spot);
            spot = next;
            axis = 1 - axis;
        }
        spot
    }

    /// Takes the blank toward `aim` until it touches the tile at `tile`, at a side or a corner.
    fn approach(&mut self, tile: Spot, aim: Spot) {
        while (0..2).any(|axis| (self.blank[axis] - tile[axis]).abs() > 1) {
            let toward = |axis| shifted(self.blank, axis, (aim[axis] - self.blank[axis]).signum());
            let useful = |&next: &Spot| next != self.blank && self.is_free(next);
            let best = [toward(0), toward(1)]
                .into_iter()
                .filter(useful)
                .max_by_key(|&next| self.gain(self.blank, next));
            self.step(best.unwrap_or(shifted(self.blank, 1, 1)));
        }
    }

    /// Takes the blank round the tile at `tile` to `aim`, the shorter way.
    fn circle(&mut self, tile: Spot, aim: Spot) {
        let on_ring = |index: usize| [0, 1].map(|axis| tile[axis] + RING[index % 8][axis]);
        let index_of = |spot| (0..8).find(|&index| on_ring(index) == spot).expect("it is adjacent");
        let from = index_of(self.blank);
        let to = index_of(aim);
        let steps = |turn: usize| (to + 8 - from) * turn % 8;
        let arc = |turn: usize| (0..=steps(turn)).map(move |step| on_ring(from + step * turn));
        let is_open = |turn| arc(turn).all(|spot| self.is_free(spot));
        let gain =
            |turn| arc(turn).zip(arc(turn).skip(1)).map(|(a, b)| self.gain(a, b)).sum::<isize>();
        let (short, long) = if steps(1) <= 4 { (1, 7) } else { (7, 1) };
        let go_long =
            !is_open(short) || (steps(1) == 4 && is_open(long) && gain(long) > gain(short));
        for spot in arc(if go_long { long } else { short }).skip(1) {
            self.step(spot);
        }
    }

    /// 1 if a step of the blank would bring the tile that it meets nearer home, and -1 if not.
    fn gain(&self, from: Spot, to: Spot) -> isize {
        let home = self.spot(self.board.tile_in[self.cell(to)] as usize);
        let axis = usize::from(from[0] == to[0]);
        (home[axis] - to[axis]).abs() - (home[axis] - from[axis]).abs()
    }

    /// Puts the line's last tile in, from `tile` nearby. That needs the tile before it to make way,
    /// so search over the places of those two and the blank.
    fn close_line(&mut self, tile: Spot) {
        /// The three keep within three columns of four cells.
        const WINDOW: usize = 12;
        let last = self.sides[0] - 1;
        let inside = |[along, away]: Spot| {
            let in_rectangle = (0..=last).contains(&along) && (0..self.sides[1]).contains(&away);
            in_rectangle && away <= 3 && along >= last - if away == 0 { 1 } else { 2 }
        };
        let code = |spots: [Spot; 3]| {
            let digit = |[along, away]: Spot| ((last - along) * 4 + away) as usize;
            spots.into_iter().fold(0, |code, spot| code * WINDOW + digit(spot))
        };
        let spots = |code: usize| {
            let digits = [code / WINDOW / WINDOW, code / WINDOW % WINDOW, code % WINDOW];
            digits.map(|digit| [last - digit as isize / 4, digit as isize % 4])
        };
        let moves = |state: usize| {
            let state = spots(state);
            let blanks =
                [(0, -1), (0, 1), (1, -1), (1, 1)].map(|(axis, by)| shifted(state[0], axis, by));
            blanks.into_iter().filter(|&blank| inside(blank)).map(move |blank| {
                let [_, before, tile] =
                    state.map(|spot| if spot == blank { state[0] } else { spot });
                code([blank, before, tile])
            })
        };
        let start = code([self.blank, [last - 1, 0], tile]);
        let is_closed = |state| spots(state)[1..] == [[last - 1, 0], [last, 0]];
        let route = Tree::new(WINDOW.pow(3)).path(start, moves, is_closed);
        for state in route.expect("two columns of three cells leave room enough") {
            self.step(spots(state)[0]);
        }
    }

    fn finish_corner(&mut self) {
        let [width, height] = self.sides;
        let size = Size::new(width as usize, height as usize).expect("at most nine cells");
        let spots: Vec<Spot> = (0..height).flat_map(|y| (0..width).map(move |x| [x, y])).collect();
        let number = |cell: usize| {
            let [along, away] = self.spot(cell);
            (away * width + along + 1) as u32 % size.cells() as u32
        };
        let tiles = spots.iter().map(|&spot| number(self.board.tile_in[self.cell(spot)] as usize));
        let corner = Position::from_valid(size, tiles.collect());
        self.blank = spots[corner.blank()];
        for way in plain::shortest_on_small_tray(&corner).path {
            self.step(shifted(self.blank, way.axis(), if way.is_rising() { 1 } else { -1 }));
        }
    }

    fn is_free(&self, [along, away]: Spot) -> bool {
        let first = if away == 0 { self.filled } else { 0 };
        (first..self.sides[0]).contains(&along) && (0..self.sides[1]).contains(&away)
    }

    #[inline]
    fn step(&mut self, next: Spot) {
        let axis = usize::from(next[0] == self.blank[0]);
        let way = self.ways[axis];
        let way = if next[axis] > self.blank[axis] { way } else { way.opposite() };
        self.board.step(self.cell(next), way);
        self.blank = next;
    }

    fn stride(&self, axis: usize) -> isize {
        let way = self.ways[axis];
        let stride = self.board.tray.size.strides()[way.axis()] as isize;
        if way.is_rising() { stride } else { -stride }
    }

    fn cell(&self, [along, away]: Spot) -> usize {
        (self.origin + along * self.stride(0) + away * self.stride(1)) as usize
    }

    fn spot(&self, cell: usize) -> Spot {
        let width = self.board.tray.size.width() as u32;
        let [from, to] = [self.origin as u32, cell as u32].map(|cell| [cell % width, cell / width]);
        self.ways.map(|way| from[way.axis()].abs_diff(to[way.axis()]) as isize)
    }
}

fn shifted(mut spot: Spot, axis: usize, by: isize) -> Spot {
    spot[axis] += by;
    spot
}
