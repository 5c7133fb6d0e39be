//! Random positions: solvable, impossible, or at an exact distance from the goal.
//!
//! Every choice rests on the seed and on exact distances alone, never on which solution a search
//! happened to find, so a seed gives the same position on any machine and under any budget.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bachet_core::{Error, Job, Random, Run, Stop, past_limit, permutation};

use crate::blocks::Blocks;
use crate::census::levels::{self, Levels};
use crate::census::{reachable, whole};
use crate::routes::Router;
use crate::size::SMALL_TRAY;
use crate::tables::orders::MOST_TILES;
use crate::{Direction, Metric, Position, Puzzle, distance_bound, solvability};

/// The kind of position to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// Any solvable one, all equally likely.
    Solvable,
    /// Any impossible one, all equally likely.
    Impossible,
    /// One whose shortest solution has exactly this many moves.
    Distance(usize),
}

/// What came of a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scramble {
    /// A position of the kind asked for.
    Drawn(Position),
    /// No position is that far from the goal.
    #[non_exhaustive]
    TooFar {
        /// The distance of the farthest.
        farthest: usize,
    },
    /// No position of this tray is impossible.
    AllSolvable,
    /// None was met at that distance, which does not show that there is none.
    GaveUp,
    /// A budget ended the work.
    Stopped(Stop),
}

/// The most moves that can be asked for on any tray.
const MOST_DISTANCE: usize = 100_000;
/// The published diameter of 4×4. No search here could reach it, let alone go beyond it.
const FIFTEEN_DIAMETER: usize = 80;
/// A larger level is not deepened. It is fixed, so that a seed gives one scramble under any budget.
const MOST_LISTED_BYTES: usize = 2 << 20;
/// The factorial of no more cells than this fits in a word.
const MOST_ARRANGED_CELLS: u64 = 20;
/// Where their number is not known, so many repeats in a row show that there are no others.
const MOST_REPEATS: u64 = 100;

/// A seed's draws in turn, without the repeats, and each under its own budgets.
pub struct Draws<'a> {
    puzzle: &'a Puzzle,
    wanted: Wanted,
    seed: u64,
    next_index: u64,
    /// The hashes of the positions given out.
    seen: HashSet<u64>,
    source: Option<Source<'a>>,
    population: Option<u64>,
}

/// Where positions at one distance come from.
enum Source<'a> {
    Listed(Box<dyn Levels + 'a>),
    Swept(Box<whole::Level>),
    /// There are none: the farthest are at this distance.
    Beyond(usize),
    /// There are too many to hold, so each is found by a walk.
    Walks,
}

impl<'a> Source<'a> {
    fn new(puzzle: &'a Puzzle, distance: usize, job: &Job) -> Result<Self, Stop> {
        // Long pushes make many children, each with many changes.
        let growth = puzzle.longest_move().saturating_pow(2).div_ceil(16);
        let mut levels = levels::start(puzzle);
        for depth in 0..distance {
            if levels.bytes().saturating_mul(growth) > MOST_LISTED_BYTES {
                drop(levels);
                return Self::unlisted(puzzle, distance, job);
            }
            if levels.deepen(u64::MAX, job)? == 0 {
                return Ok(Self::Beyond(depth));
            }
        }
        Ok(Self::Listed(levels))
    }

    fn unlisted(puzzle: &Puzzle, distance: usize, job: &Job) -> Result<Self, Stop> {
        if puzzle.size().cells() > MOST_TILES + 1 {
            return Ok(Self::Walks);
        }
        if !whole::fits(puzzle, job) {
            return Err(Stop::Memory);
        }
        let level = whole::Level::at(puzzle, distance, job)?;
        Ok(level.map_or_else(Self::Beyond, |level| Self::Swept(Box::new(level))))
    }
}

impl<'a> Draws<'a> {
    /// Starts at the seed's draw of that `index`, from 0.
    pub fn new(puzzle: &'a Puzzle, wanted: Wanted, seed: u64, index: u64) -> Result<Self, Error> {
        if let Wanted::Distance(distance) = wanted {
            let is_fifteen = puzzle.tray.is_roomy() && puzzle.size().sides() == [4, 4, 1];
            let most = if is_fifteen { FIFTEEN_DIAMETER } else { MOST_DISTANCE };
            if distance > most {
                past_limit!(
                    "--length {distance} is past the limit of {most} on a {} tray",
                    puzzle.size()
                );
            }
        }
        let seen = HashSet::new();
        Ok(Self { puzzle, wanted, seed, next_index: index, seen, source: None, population: None })
    }

    /// The index of the last draw, from which it can be drawn again.
    pub fn index(&self) -> u64 {
        self.next_index.wrapping_sub(1)
    }

    /// The next draw that is no repeat, for as long as there are others.
    pub fn draw(&mut self, run: &Run) -> Scramble {
        let job = Job::start(run);
        let mut repeats = 0;
        loop {
            let draw = self.draw_any(&job).unwrap_or_else(Scramble::Stopped);
            let Scramble::Drawn(position) = &draw else { return draw };
            if !self.seen.is_empty() && self.is_used_up(repeats) {
                self.seen.clear();
            }
            if self.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(position)) {
                return draw;
            }
            repeats += 1;
        }
    }

    fn is_used_up(&mut self, repeats: u64) -> bool {
        match *self.population.insert(self.population.unwrap_or_else(|| self.count())) {
            u64::MAX => repeats == MOST_REPEATS,
            population => self.seen.len() as u64 >= population,
        }
    }

    /// How many positions there are to draw from, or `u64::MAX` if they are many or uncounted.
    fn count(&self) -> u64 {
        let cells = self.puzzle.size().cells() as u64;
        match (&self.source, self.wanted) {
            (Some(Source::Listed(levels)), _) => levels.count() as u64,
            (Some(Source::Swept(level)), _) => level.count() as u64,
            (_, Wanted::Solvable) => reachable(self.puzzle),
            (_, Wanted::Impossible) if cells <= MOST_ARRANGED_CELLS => {
                (1..=cells).product::<u64>() - reachable(self.puzzle)
            }
            _ => u64::MAX,
        }
    }

    fn draw_any(&mut self, job: &Job) -> Result<Scramble, Stop> {
        let mut random = Random::new(self.seed, self.next_index);
        self.next_index = self.next_index.wrapping_add(1);
        let bytes = self.puzzle.working_bytes();
        match self.wanted {
            Wanted::Solvable => job.in_bulk(bytes, self.puzzle, move |puzzle, _| {
                Scramble::Drawn(solvable(puzzle, &mut random))
            }),
            Wanted::Impossible => {
                job.in_bulk(bytes, self.puzzle, move |puzzle, _| impossible(puzzle, &mut random))
            }
            Wanted::Distance(moves) => {
                job.afford(bytes).and_then(|()| self.at(moves, &mut random, job))
            }
        }
    }

    fn at(&mut self, distance: usize, random: &mut Random, job: &Job) -> Result<Scramble, Stop> {
        let puzzle = self.puzzle;
        let source = match &mut self.source {
            Some(source) => source,
            unknown => unknown.insert(Source::new(puzzle, distance, job)?),
        };
        Ok(match source {
            Source::Listed(levels) => {
                Scramble::Drawn(levels.position(random.below(levels.count()), &puzzle.goal))
            }
            Source::Beyond(farthest) => Scramble::TooFar { farthest: *farthest },
            Source::Walks => climb(puzzle, distance, random, job)?,
            Source::Swept(level) => Scramble::Drawn(level.draw(random)),
        })
    }
}

/// Stirs each block with the blank at home, and then takes the blank anywhere that it can go.
fn solvable(puzzle: &Puzzle, random: &mut Random) -> Position {
    if puzzle.tray.is_roomy() {
        return with_parity(puzzle, random, true);
    }
    let goal = puzzle.goal.tiles();
    let home = puzzle.goal.blank();
    let mut tiles = goal.to_vec();
    for block in Blocks::new(&puzzle.tray, home).list {
        let mut order: Vec<u32> = (0..block.cells.len() as u32).collect();
        if block.is_ring {
            order.rotate_left(random.below(block.cells.len()));
        } else {
            random.shuffle(&mut order);
            if permutation::swaps(&order) % 2 == 1 {
                order.swap(0, 1);
            }
        }
        for (&cell, from) in block.cells.iter().zip(order) {
            tiles[cell] = goal[block.cells[from as usize]];
        }
    }
    let mut router = Router::new(&puzzle.tray);
    let reached = router.reach(home);
    let blank = reached[random.below(reached.len())] as usize;
    let mut position = Position::from_valid(puzzle.size(), tiles);
    router.between(home, blank).into_iter().flatten().for_each(|cell| position.move_blank(cell));
    position
}

fn impossible(puzzle: &Puzzle, random: &mut Random) -> Scramble {
    let cells = puzzle.size().cells();
    if puzzle.tray.is_roomy() {
        return Scramble::Drawn(with_parity(puzzle, random, false));
    }
    if cells <= 2 && puzzle.tray.walls.is_empty() {
        return Scramble::AllSolvable;
    }
    // At least half of all positions are impossible.
    loop {
        let position = shuffled(puzzle, random);
        if solvability::find(puzzle, &position).is_some() {
            return Scramble::Drawn(position);
        }
    }
}

fn shuffled(puzzle: &Puzzle, random: &mut Random) -> Position {
    let mut tiles = puzzle.goal.tiles().to_vec();
    random.shuffle(&mut tiles);
    Position::from_valid(puzzle.size(), tiles)
}

/// Where parity alone decides, one swap pairs the solvable positions off with the impossible.
fn with_parity(puzzle: &Puzzle, random: &mut Random, solvable: bool) -> Position {
    let mut position = shuffled(puzzle, random);
    if solvability::find(puzzle, &position).is_none() != solvable {
        let first = if position.blank() < 2 { 2 } else { 0 };
        position.swap(first, first + 1);
    }
    position
}

/// Walks away from the goal by as many moves as are still wanted, and measures. That can never
/// overshoot. A walk that lost ground is mostly dropped, and now and then kept, to leave a peak.
fn climb(
    puzzle: &Puzzle,
    distance: usize,
    random: &mut Random,
    job: &Job,
) -> Result<Scramble, Stop> {
    const PATIENCE: usize = 2_000;
    let mut position = puzzle.goal.clone();
    let mut reached = 0;
    let mut best = 0;
    let mut stale = 0;
    while reached < distance {
        job.progress("walking away from the goal", reached as u64, Some(distance as u64));
        let next = walk(puzzle, &position, distance - reached, random, job)?;
        // Beyond the tiles' distances, only a search can tell.
        let length = if distance_bound(puzzle, &next) == distance {
            distance
        } else {
            crate::solve::distance(puzzle, &next, job)?
        };
        // Each move lost halves the chance that the walk is kept. Seeds depend on these numbers.
        if length >= reached || random.below(8 << (reached - length).min(16)) < 8 {
            position = next;
            reached = length;
        }
        stale = if reached > best { 0 } else { stale + 1 };
        best = best.max(reached);
        if stale == PATIENCE {
            return Ok(Scramble::GaveUp);
        }
    }
    Ok(Scramble::Drawn(position))
}

/// Makes `moves` moves, never straight back.
///
/// It leans toward carrying tiles away from home: slightly on a small tray, where any position is
/// soon measured, and hard on a large one, where only those near their tiles' distances are.
fn walk(
    puzzle: &Puzzle,
    from: &Position,
    moves: usize,
    random: &mut Random,
    job: &Job,
) -> Result<Position, Stop> {
    const SLIGHT_LEAN: usize = 2;
    const HARD_LEAN: usize = 1_000;
    let size = puzzle.size();
    let mut position = from.clone();
    let home = permutation::inverse(puzzle.goal.tiles());
    let carries_away = |position: &Position, next: usize| {
        let home = home[position.tiles()[next] as usize] as usize;
        size.distance(position.blank(), home) > size.distance(next, home)
    };
    let lean = if size.cells() <= SMALL_TRAY { SLIGHT_LEAN } else { HARD_LEAN };
    let mut last: Option<Direction> = None;
    for _ in 0..moves {
        job.check()?;
        let turns = |&(way, _): &(Direction, usize)| match puzzle.metric {
            Metric::Single => last != Some(way.opposite()),
            Metric::Multi => last.map(Direction::axis) != Some(way.axis()),
        };
        let ways: Vec<(Direction, usize)> =
            puzzle.tray.steps(position.blank()).filter(turns).collect();
        let weight = |next| if carries_away(&position, next) { lean } else { 1 };
        let total: usize = ways.iter().map(|way| weight(way.1)).sum();
        let mut lot = random.below(total.max(1));
        let drawn = ways
            .into_iter()
            .find(|way| lot.checked_sub(weight(way.1)).map(|rest| lot = rest).is_none());
        last = drawn.map(|way| way.0);
        let Some(way) = last else { continue };
        let ray: Vec<usize> = puzzle.ray(position.blank(), way).collect();
        ray[..=random.below(ray.len())].iter().for_each(|&cell| position.move_blank(cell));
    }
    Ok(position)
}
