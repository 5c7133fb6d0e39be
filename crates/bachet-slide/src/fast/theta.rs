//! Solves two loops that share a path, when neither is a square of four cells.
//!
//! Idea: a lap of either loop is a permutation. Find a run of laps that moves just three tiles.
//! Any three can be brought to those cells by other laps, and taken back afterwards, and such
//! 3-cycles sort every even order.
//! Cost: a breadth-first search over pairs of cells, and about the cube of the cells in moves.

use bachet_core::{Random, Stop, permutation};

use super::Budget;
use crate::board::Board;

/// Laps are numbered: the first loop, its reverse, the second loop, its reverse.
type Lap = u8;

/// Sorts the tiles on two `loops`, each given as the cells of a lap from and to the blank.
pub(super) fn solve(
    board: &mut Board<'_>,
    loops: &[Vec<usize>; 2],
    wanted: &impl Fn(usize) -> usize,
    budget: &Budget<'_>,
) -> Result<(), Stop> {
    let mut cells = loops.concat();
    cells.sort_unstable();
    cells.dedup();
    if cells.iter().all(|&cell| board.find(wanted(cell)) == cell) {
        return Ok(());
    }
    let point = |cell: usize| cells.partition_point(|&other| other < cell);
    let routes: [Vec<usize>; 4] = std::array::from_fn(|lap| match lap % 2 {
        0 => loops[lap / 2].clone(),
        _ => loops[lap / 2].iter().rev().copied().collect(),
    });
    // A lap takes each tile to the cell that the blank left to reach it.
    let images = routes.each_ref().map(|route| {
        let mut images: Vec<u32> = (0..cells.len() as u32).collect();
        for (index, &cell) in route.iter().enumerate() {
            images[point(cell)] = point(route[(index + route.len() - 1) % route.len()]) as u32;
        }
        images
    });
    let (word, triple) = three_cycle(&images, budget)?;
    let setups = Setups::new(&images, triple, budget)?;

    for target in 0..cells.len() {
        let source = point(board.find(wanted(cells[target])));
        if source == target {
            continue;
        }
        let spare = (target + 1..cells.len()).find(|&other| other != source);
        let mut three = [source, target, spare.expect("an even order can't end in one swap")];
        let mut setup = Vec::new();
        while three != triple {
            let lap = setups.lap(three);
            three = three.map(|point| images[usize::from(lap)][point] as usize);
            setup.push(lap);
        }
        for lap in [&setup[..], &word, &undone(&setup)].concat() {
            board.follow(routes[usize::from(lap)].iter().copied().chain([board.blank]));
        }
        budget.check(board.moves.path.len())?;
    }
    Ok(())
}

fn undone(word: &[Lap]) -> Vec<Lap> {
    word.iter().rev().map(|lap| lap ^ 1).collect()
}

/// A short run of laps that takes one point to a second, that to a third and that to the first.
///
/// A commutator of the two laps moves at most four points. Multiply a few shifted copies, and if
/// just one cycle has a length divisible by 3, and that is 3, some power keeps only that cycle.
fn three_cycle(
    images: &[Vec<u32>; 4],
    budget: &Budget<'_>,
) -> Result<(Vec<Lap>, [usize; 3]), Stop> {
    const TRIES: usize = 300;
    let mut random = Random::new(0, 0);
    let mut best: Option<(Vec<Lap>, [usize; 3])> = None;
    for attempt in 0.. {
        budget.check(0)?;
        if attempt >= TRIES && best.is_some() {
            break;
        }
        let mut word = Vec::new();
        for _ in 0..=random.below(3) {
            let shift: Vec<Lap> = (0..random.below(5)).map(|_| random.below(4) as Lap).collect();
            let first = random.below(2) as Lap;
            let second = 2 + random.below(2) as Lap;
            word.extend(
                [&shift[..], &[first, second, first ^ 1, second ^ 1], &undone(&shift)].concat(),
            );
        }
        let image =
            |point| word.iter().fold(point, |at, &lap| images[usize::from(lap)][at as usize]);
        let effect: Vec<u32> = (0..images[0].len() as u32).map(image).collect();
        let (threes, others): (Vec<_>, Vec<_>) =
            permutation::cycles(&effect).partition(|cycle| cycle.len() % 3 == 0);
        let clears = |power: &usize| {
            !power.is_multiple_of(3) && others.iter().all(|cycle| power.is_multiple_of(cycle.len()))
        };
        if let ([three], Some(power)) = (&threes[..], (1..=20).find(clears))
            && three.len() == 3
            && best.as_ref().is_none_or(|best| word.len() * power < best.0.len())
        {
            let triple = std::array::from_fn(|index| three[index * power % 3] as usize);
            best = Some((word.repeat(power), triple));
        }
    }
    Ok(best.expect("the search goes on until it has one"))
}

/// For each triple of points, a lap that takes it nearer to one given triple.
///
/// Triples are too many to list. So the first two points are brought near their places, and only
/// triples that begin with such a pair are searched.
struct Setups {
    points: usize,
    /// For each pair, its number in the order of a breadth-first search.
    numbers: Vec<u32>,
    /// By that number.
    pairs: Vec<[u16; 2]>,
    pair_laps: Vec<Lap>,
    /// By the number of a near pair, and the third point.
    triple_laps: Vec<Lap>,
}

const UNSEEN: Lap = Lap::MAX;

impl Setups {
    fn new(images: &[Vec<u32>; 4], triple: [usize; 3], budget: &Budget<'_>) -> Result<Self, Stop> {
        /// More triples make for shorter setups, and so many are searched in a moment.
        const AMPLE_TRIPLES: usize = 1 << 21;
        /// As much as this many moves is held for each pair.
        const MOVES_A_PAIR: usize = 3;
        let points = images[0].len();
        budget.check(MOVES_A_PAIR * points * points)?;
        let [a, b] = [0, 1].map(|index| u16::try_from(triple[index]).map_err(|_| Stop::Memory));
        u16::try_from(points).map_err(|_| Stop::Memory)?;
        let mut setups = Self {
            points,
            numbers: vec![u32::MAX; points * points],
            pairs: vec![[a?, b?]],
            pair_laps: vec![UNSEEN],
            triple_laps: Vec::new(),
        };
        setups.search_pairs(images, budget)?;
        let mut near = AMPLE_TRIPLES / points;
        loop {
            near = near.min(setups.pairs.len());
            let reached = setups.search_triples(images, near, triple[2], budget)?;
            if reached == near * (points - 2) || near == setups.pairs.len() {
                return Ok(setups);
            }
            near *= 2;
        }
    }

    fn search_pairs(&mut self, images: &[Vec<u32>; 4], budget: &Budget<'_>) -> Result<(), Stop> {
        let code = |[a, b]: [u16; 2]| usize::from(a) * self.points + usize::from(b);
        self.numbers[code(self.pairs[0])] = 0;
        let mut done = 0;
        while let Some(&pair) = self.pairs.get(done) {
            if done.is_multiple_of(self.points) {
                budget.check(0)?;
            }
            done += 1;
            for (lap, images) in (0..).zip(images) {
                let next = pair.map(|point| images[usize::from(point)] as u16);
                if self.numbers[code(next)] == u32::MAX {
                    self.numbers[code(next)] = self.pairs.len() as u32;
                    self.pairs.push(next);
                    self.pair_laps.push(lap ^ 1);
                }
            }
        }
        Ok(())
    }

    /// Searches the triples that begin with one of the `near` first pairs, and counts those met.
    fn search_triples(
        &mut self,
        images: &[Vec<u32>; 4],
        near: usize,
        third: usize,
        budget: &Budget<'_>,
    ) -> Result<usize, Stop> {
        let points = self.points;
        budget.check(near * points)?;
        self.triple_laps = vec![UNSEEN; near * points];
        self.triple_laps[third] = 0;
        let mut queue = vec![third];
        let mut done = 0;
        while let Some(&code) = queue.get(done) {
            if done.is_multiple_of(points) {
                budget.check(0)?;
            }
            done += 1;
            let [a, b] = self.pairs[code / points].map(usize::from);
            for (lap, images) in (0..).zip(images) {
                let next = self.code([a, b, code % points].map(|point| images[point] as usize));
                if self.triple_laps.get(next) == Some(&UNSEEN) {
                    self.triple_laps[next] = lap ^ 1;
                    queue.push(next);
                }
            }
        }
        Ok(queue.len())
    }

    fn code(&self, [a, b, c]: [usize; 3]) -> usize {
        self.numbers[a * self.points + b] as usize * self.points + c
    }

    fn lap(&self, three: [usize; 3]) -> Lap {
        let code = self.code(three);
        self.triple_laps.get(code).copied().unwrap_or(self.pair_laps[code / self.points])
    }
}
