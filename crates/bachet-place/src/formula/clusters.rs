//! Up to five pieces of any kind, on every rectangle up to a size.
//!
//! Idea: the logarithm of the counts by size is a sum over the sets of cells that attacks connect.
//! Each is met once up to a shift, as Redelmeier lists polyominoes, and is tallied by its frame.
//! Cost: the side of the board, to the power of one less than the pieces.

use bachet_board::Piece;
use bachet_core::exact::{IBig, UBig};
use bachet_core::{Job, Stop};
use rayon::prelude::*;

use super::logarithm;

pub const MOST_PIECES: usize = 5;

type Terms = [i64; MOST_PIECES];
type Point = [i32; 2];

pub struct Clusters {
    sides: [usize; 2],
    pieces: usize,
    /// By the width and the height that the clusters span, from 0.
    by_frame: Vec<Terms>,
}

impl Clusters {
    /// About how many clusters there are.
    pub fn effort(piece: &Piece, pieces: usize, sides: [u64; 2]) -> f64 {
        let steps = |ride: &[i64; 3]| {
            let within = |axis: usize| sides[axis] as f64 / ride[axis].unsigned_abs() as f64;
            within(0).min(within(1))
        };
        let attacks = piece.leaps(1).len() as f64 + piece.rides(1).iter().map(steps).sum::<f64>();
        attacks.powi(pieces as i32 - 1) / 4.0 + 8.0 * sides[0] as f64 * sides[1] as f64
    }

    pub fn new(piece: &Piece, pieces: usize, sides: [usize; 2], job: &Job) -> Result<Self, Stop> {
        let frames = sides[0] * sides[1];
        job.afford(frames * (size_of::<Terms>() + 8) * (job.threads() + 1))?;
        let rules = Rules::new(piece, pieces, sides.map(|side| side as i32));
        let shares =
            (0..job.threads()).into_par_iter().map(|share| Growth::tally(&rules, share, job));
        let tallies: Vec<Vec<Terms>> = job.in_parallel(|| shares.collect::<Result<_, Stop>>())?;
        let mut by_frame = vec![Terms::default(); frames];
        by_frame[0] = rules.weights[0][0];
        for tally in tallies {
            let terms = by_frame.as_flattened_mut().iter_mut().zip(tally.as_flattened());
            terms.for_each(|(sum, term)| *sum += term);
        }
        Ok(Self { sides, pieces, by_frame })
    }

    /// For a board that is no larger than the one it was made for.
    pub fn count(&self, [width, height]: [usize; 2]) -> UBig {
        let mut sums = [0i128; MOST_PIECES];
        for (up, row) in self.by_frame.chunks(self.sides[0]).take(height).enumerate() {
            for (across, terms) in row[..width].iter().enumerate() {
                let shifts = ((width - across) * (height - up)) as i128;
                sums.iter_mut()
                    .zip(terms)
                    .for_each(|(sum, &term)| *sum += shifts * i128::from(term));
            }
        }
        logarithm::last_count(&sums.map(IBig::from)[..self.pieces])
    }
}

/// The bit of the attack between two cells of a cluster, by their places in it.
fn attack(earlier: usize, later: usize) -> usize {
    1 << (later * (later - 1) / 2 + earlier)
}

/// What a cluster adds to the logarithm beyond all its parts.
fn weight(cells: usize, attacks: usize) -> Terms {
    let is_quiet = |set: usize| {
        let members = || (0..cells).filter(|cell| set >> cell & 1 == 1);
        members().all(|later| {
            members().take_while(|&it| it < later).all(|it| attacks & attack(it, later) == 0)
        })
    };
    let mut weight = Terms::default();
    for part in 0..1usize << cells {
        let mut counts = vec![UBig::ZERO; MOST_PIECES + 1];
        (0..=part)
            .filter(|&set| set & part == set && is_quiet(set))
            .for_each(|set| counts[set.count_ones() as usize] += 1u8);
        let sign = if (cells as u32 - part.count_ones()).is_multiple_of(2) { 1 } else { -1 };
        for (sum, term) in weight.iter_mut().zip(logarithm::of_counts(&counts)) {
            *sum += sign * i64::try_from(term).expect("five cells have few placements");
        }
    }
    weight
}

struct Rules {
    pieces: usize,
    sides: Point,
    moves: Vec<Point>,
    /// By the difference of two cells.
    is_move: Vec<bool>,
    /// By the cells of a cluster, from 1, and by its attacks.
    weights: Vec<Vec<Terms>>,
}

impl Rules {
    fn new(piece: &Piece, pieces: usize, sides: Point) -> Self {
        let fits = |step: &[i64; 3]| (0..2).all(|axis| step[axis].abs() < sides[axis].into());
        let ridden =
            |ride: [i64; 3]| (1..).map(move |times| ride.map(|it| it * times)).take_while(fits);
        let leaps = piece.leaps(1).into_iter().filter(fits);
        let steps = leaps.chain(piece.rides(1).into_iter().flat_map(ridden));
        let mut moves: Vec<Point> = steps.map(|step| [step[0] as i32, step[1] as i32]).collect();
        moves.sort_unstable();
        moves.dedup();
        let of_size = |cells: usize| {
            (0..1 << (cells * (cells - 1) / 2)).map(|it| weight(cells, it)).collect()
        };
        let weights = (1..=pieces).map(of_size).collect();
        let is_move = vec![false; 4 * sides[0] as usize * sides[1] as usize];
        let mut rules = Self { pieces, sides, moves: Vec::new(), is_move, weights };
        for &step in &moves {
            let place = rules.place(step);
            rules.is_move[place] = true;
        }
        Self { moves, ..rules }
    }

    #[inline]
    fn place(&self, [across, up]: Point) -> usize {
        (across + self.sides[0]) as usize
            + 2 * self.sides[0] as usize * (up + self.sides[1]) as usize
    }
}

/// A cluster whose first cell, in reading order, is the origin.
#[derive(Clone, Copy)]
struct Cluster {
    cells: [Point; MOST_PIECES],
    size: usize,
    attacks: usize,
    left: i32,
    right: i32,
    top: i32,
}

struct Growth<'a> {
    rules: &'a Rules,
    /// The cells that the cluster attacks, in the order in which they were met.
    fringe: Vec<Point>,
    is_met: Vec<bool>,
    by_frame: Vec<Terms>,
    job: &'a Job,
}

impl<'a> Growth<'a> {
    /// One thread's share of the clusters of two cells or more.
    fn tally(rules: &'a Rules, share: usize, job: &'a Job) -> Result<Vec<Terms>, Stop> {
        let by_frame = vec![Terms::default(); rules.is_move.len() / 4];
        let is_met = vec![false; rules.is_move.len()];
        let mut growth = Self { rules, fringe: Vec::new(), is_met, by_frame, job };
        let origin =
            Cluster { cells: Default::default(), size: 1, attacks: 0, left: 0, right: 0, top: 0 };
        if rules.pieces > 1 {
            growth.meet_neighbours([0, 0]);
        }
        for next in (share..growth.fringe.len()).step_by(job.threads()) {
            growth.add(&origin, next)?;
        }
        Ok(growth.by_frame)
    }

    fn meet_neighbours(&mut self, [across, up]: Point) {
        let [width, height] = self.rules.sides;
        for cell in self.rules.moves.iter().map(|step| [across + step[0], up + step[1]]) {
            let is_later = (cell[1], cell[0]) > (0, 0) && cell[0].abs() < width && cell[1] < height;
            if is_later && !std::mem::replace(&mut self.is_met[self.rules.place(cell)], true) {
                self.fringe.push(cell);
            }
        }
    }

    /// Tallies the cluster with one more cell of its fringe, and returns it if it fits on the board.
    #[inline(always)]
    fn with(&mut self, cluster: &Cluster, next: usize) -> Option<Cluster> {
        let rules = self.rules;
        let cell = self.fringe[next];
        let mut grown = *cluster;
        grown.left = cluster.left.min(cell[0]);
        grown.right = cluster.right.max(cell[0]);
        grown.top = cluster.top.max(cell[1]);
        (grown.right - grown.left < rules.sides[0]).then_some(())?;
        for (earlier, other) in cluster.cells[..cluster.size].iter().enumerate() {
            let is_attack = rules.is_move[rules.place([cell[0] - other[0], cell[1] - other[1]])];
            grown.attacks |= usize::from(is_attack) * attack(earlier, cluster.size);
        }
        grown.cells[cluster.size] = cell;
        grown.size += 1;
        let frame =
            (grown.right - grown.left) as usize + rules.sides[0] as usize * grown.top as usize;
        let weight = &rules.weights[cluster.size][grown.attacks];
        self.by_frame[frame].iter_mut().zip(weight).for_each(|(sum, term)| *sum += term);
        Some(grown)
    }

    /// Tallies all that grows from a cluster by this cell of its fringe and later ones.
    fn add(&mut self, cluster: &Cluster, next: usize) -> Result<(), Stop> {
        let Some(grown) = self.with(cluster, next).filter(|it| it.size < self.rules.pieces) else {
            return Ok(());
        };
        self.job.check()?;
        let before = self.fringe.len();
        self.meet_neighbours(self.fringe[next]);
        for later in next + 1..self.fringe.len() {
            if grown.size + 1 == self.rules.pieces {
                self.with(&grown, later);
            } else {
                self.add(&grown, later)?;
            }
        }
        self.fringe.drain(before..).for_each(|cell| self.is_met[self.rules.place(cell)] = false);
        Ok(())
    }
}
