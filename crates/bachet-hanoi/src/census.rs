//! How many positions lie at each distance from a tower on peg A.
//!
//! Idea: on three pegs, the positions with the largest disc on one peg are a copy of the smaller
//! puzzle, entered at one of its towers, so the counts are shifted sums. With more pegs, a
//! breadth-first search visits every position.
//!
//! Cost: linear in the answer on three pegs; otherwise in the positions, up to symmetry.

use bachet_core::modular::Ring;
use bachet_core::{Error, Job, Stop, past_limit};
use bachet_search::states::{Levels, Way};

use crate::packing::Packing;
use crate::{Position, Puzzle, Rule, three};

const MOST_CLASSES: f64 = 2e11;
/// Few enough that every sum of counts fits in a word.
const MOST_POSITIONS: u64 = 1 << 58;
/// With room for the answer that is made of the counts.
const BYTES_A_DISTANCE: u64 = 220;

/// The counts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Census {
    /// The positions at distance 0, 1, 2… Each is exact, even if the list was stopped.
    pub counts: Vec<u64>,
    /// The distance of the tower on the last peg, if it was reached.
    pub tower: Option<u64>,
    /// One of the positions at the last distance.
    pub farthest: Position,
    /// Why the list ended early.
    pub stop: Option<Stop>,
}

/// Counts the positions by their distance from the tower.
pub fn census(puzzle: Puzzle, discs: u64, job: &Job) -> Result<Census, Error> {
    let is_searchable = |discs: &usize| {
        let packing = Packing::new(puzzle, &[&vec![0; *discs]]);
        packing.classes() <= MOST_CLASSES && packing.positions() <= MOST_POSITIONS.into()
    };
    let most = match (puzzle.pegs, puzzle.rule) {
        // Some two million distances.
        (3, Rule::Classic) => 21,
        (3, Rule::Cyclic) => 14,
        (3, _) => 13,
        _ => (1..=Packing::most_discs(puzzle)).take_while(is_searchable).count(),
    };
    if discs > most as u64 {
        let Puzzle { pegs, rule } = puzzle;
        past_limit!(
            "{discs} discs are past the limit of {most} for a {rule} census on {pegs} pegs"
        );
    }
    if puzzle.pegs > 3 {
        return Ok(by_search(puzzle, discs as usize, job));
    }
    if three::far_length(discs, puzzle.rule, Ring::EXACT) * BYTES_A_DISTANCE > job.memory().into() {
        let farthest = Position::tower(discs, 0)?;
        return Ok(Census { counts: vec![1], tower: None, farthest, stop: Some(Stop::Memory) });
    }
    Ok(on_three(puzzle, discs))
}

/// What is known of the positions round a tower on one of three pegs.
#[derive(Default)]
struct Surroundings {
    counts: Vec<u64>,
    farthest: Vec<u8>,
    /// The moves to the tower on each peg.
    towers: [usize; 3],
}

fn on_three(puzzle: Puzzle, discs: u64) -> Census {
    let mut known = [0; 3].map(|_| Surroundings { counts: vec![1], ..Surroundings::default() });
    for _ in 0..discs {
        let moves = |from: u8, to: u8| known[usize::from(from)].towers[usize::from(to)];
        known = [0, 1, 2].map(|from| {
            let mut whole = Surroundings::default();
            for to in 0..3 {
                let (entered_after, smaller_on) = match (6 - from - to) % 3 {
                    _ if from == to => (0, from),
                    spare if puzzle.allows(from, to) => (moves(from, spare) + 1, spare),
                    _ => (moves(from, to) + moves(to, from) + 2, from),
                };
                let copy = &known[usize::from(smaller_on)];
                if entered_after + copy.counts.len() >= whole.counts.len() {
                    whole.counts.resize(entered_after + copy.counts.len(), 0);
                    whole.farthest = [&copy.farthest[..], &[to]].concat();
                }
                for (sum, count) in whole.counts[entered_after..].iter_mut().zip(&copy.counts) {
                    *sum += count;
                }
                whole.towers[usize::from(to)] = entered_after + moves(smaller_on, to);
            }
            whole
        });
    }
    let [Surroundings { counts, farthest, towers }, ..] = known;
    Census { counts, tower: Some(towers[2] as u64), farthest: Position(farthest), stop: None }
}

fn by_search(puzzle: Puzzle, discs: usize, job: &Job) -> Census {
    let start = vec![0; discs];
    let packing = Packing::new(puzzle, &[&start]);
    let farthest = Position(start);
    let mut census = Census { counts: vec![1], tower: None, farthest, stop: None };
    census.stop = count_levels(puzzle, &packing, &mut census, job).err();
    census
}

fn count_levels(
    puzzle: Puzzle,
    packing: &Packing,
    census: &mut Census,
    job: &Job,
) -> Result<(), Stop> {
    let space = packing.space(job.simd());
    let mut levels = Levels::new(&space, Way::Forward, &[0])?;
    let other_peg = if puzzle.rule == Rule::Classic { 1 } else { puzzle.pegs - 1 };
    let other_tower = [packing.pack(&vec![other_peg; census.farthest.0.len()])];
    // The positions of a batch, and the least of them.
    let survey = |batch: &[u64]| {
        let copies: u64 = batch.iter().map(|&packed| packing.copies(packed)).sum();
        (copies, batch.iter().copied().min().unwrap_or(u64::MAX))
    };
    loop {
        if census.tower.is_none() && !levels.known(&other_tower).is_empty() {
            census.tower = Some(levels.depth());
        }
        job.progress("counting positions", levels.visited(), Some(packing.classes() as u64));
        let share_left = packing.classes() / levels.visited() as f64 - 1.0;
        job.foresee(job.elapsed().as_secs_f64().floor() * share_left);
        if !levels.advance(job.memory(), job)? {
            return Ok(());
        }
        let batches = levels.scan(job, survey)?;
        census.counts.push(batches.iter().map(|batch| batch.0).sum());
        census.farthest = packing.unpack(batches.iter().map(|batch| batch.1).min().unwrap_or(0));
    }
}
