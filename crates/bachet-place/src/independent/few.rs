//! Counts of a few pieces on a large board.
//!
//! Idea: let `I(G)` be the polynomial that counts a graph's placements by size. Then `I(G)` is the
//! product of `I(G from v) / I(G after v)` over its vertices, and up to `x^k` such a ratio depends
//! only on the cells within `k - 1` moves of `v`. So cells with the same surroundings share one.
//! Cost: exponential in `k`, for each kind of surroundings.
//! Paper: Weitz, Symposium on Theory of Computing (2006), for the recursion on ratios.

use bachet_board::{Board, Piece};
use bachet_core::exact::{IBig, UBig, binomial};
use bachet_core::{Job, Stop};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::graph::{Graph, Orbits, poll};

pub const MOST_PIECES: usize = 12;
/// With no more walks than this from a vertex, the terms of its ratio are far below 2¹²⁷.
const MOST_WALKS: f64 = 1e15;

type Series = [i128; MOST_PIECES + 1];

/// The placements of two pieces, for a graph whose lines cross only once.
pub fn pairs(graph: &Graph) -> UBig {
    let attacks: u64 = graph.vertices().map(|vertex| graph.degree(vertex) as u64).sum();
    binomial(graph.len() as u64, 2) - attacks / 2
}

pub struct Few<'a> {
    orbits: &'a Orbits<'a>,
    pieces: usize,
    /// An orbit with each kind of surroundings, and how many have that kind.
    kinds: Vec<(u32, u64)>,
    pub forecast: f64,
}

impl<'a> Few<'a> {
    /// There is none unless the pieces are few.
    pub fn new(
        orbits: &'a Orbits<'a>,
        board: &Board,
        piece: &Piece,
        pieces: usize,
    ) -> Option<Self> {
        let graph = orbits.graph;
        let degree = graph.vertices().map(|vertex| graph.degree(vertex)).max()? as f64;
        if !(1..=MOST_PIECES).contains(&pieces) || degree.powi(pieces as i32 - 1) > MOST_WALKS {
            return None;
        }
        let is_single = orbits.len() == graph.len();
        let kinds = if is_single && is_alike_within(board, piece) {
            let steps = piece.leaps(board.sides()[2]);
            let reach = steps.iter().flatten().map(|length| length.unsigned_abs()).max();
            kinds(graph, board, reach.unwrap_or(0) as usize * (pieces - 1))
        } else {
            (0..orbits.len() as u32).map(|orbit| (orbit, 1)).collect()
        };
        // About half the neighbours are gone at each step of a walk.
        let depth = if is_single { pieces } else { pieces.div_ceil(2) };
        let walks = degree * (degree / 2.0 + 0.5).powi(depth as i32 - 2).max(1.0);
        Some(Self { orbits, pieces, forecast: 10.0 * walks * kinds.len() as f64, kinds })
    }

    pub fn count(&self, job: &Job) -> Result<UBig, Stop> {
        let length = self.kinds.len().div_ceil(16 * job.threads()).clamp(1, 1 << 14);
        let factors = self.kinds.par_chunks(length).map(|kinds| self.factor(kinds, job));
        let product = || factors.try_reduce(|| self.one(), |a, b| Ok(times(&a, &b)));
        let count = job.in_parallel(product)?.swap_remove(self.pieces);
        Ok(count.try_into().expect("a count is not negative"))
    }

    fn one(&self) -> Vec<IBig> {
        (0..=self.pieces).map(|size| IBig::from(size == 0)).collect()
    }

    /// The product of the ratios of these kinds.
    fn factor(&self, kinds: &[(u32, u64)], job: &Job) -> Result<Vec<IBig>, Stop> {
        let orbits = self.orbits;
        let is_gone = vec![false; self.orbits.len()];
        let mut ratios = Ratios { orbits, first: 0, is_gone, trail: Vec::new(), calls: 0, job };
        let mut tally = FxHashMap::<Series, u64>::default();
        for &(orbit, number) in kinds {
            ratios.first = orbit;
            *tally.entry(ratios.of(orbit, self.pieces)?).or_default() += number;
        }
        let mut product = self.one();
        for (ratio, number) in tally {
            job.check()?;
            // The binomial theorem gives (1 + ratio)^number, since the ratio has no constant term.
            let ratio = ratio.map(IBig::from);
            let mut power = product.clone();
            for exponent in 1..=number.min(self.pieces as u64) {
                power = times(&power, &ratio);
                let ways = IBig::from(binomial(number, exponent));
                product.iter_mut().zip(&power).for_each(|(sum, term)| *sum += term * &ways);
            }
        }
        Ok(product)
    }
}

/// The product of two series, to as many terms as the first has.
fn times(a: &[IBig], b: &[IBig]) -> Vec<IBig> {
    (0..a.len()).map(|size| (0..=size).map(|k| &a[k] * &b[size - k]).sum()).collect()
}

/// Whether cells differ only by what is near them.
fn is_alike_within(board: &Board, piece: &Piece) -> bool {
    piece.rides(board.sides()[2]).is_empty() && !board.is_graph() && !board.glue().is_twisted()
}

/// Cells are alike if all within `radius` is free, and they are as near to each edge that close.
fn kinds(graph: &Graph, board: &Board, radius: usize) -> Vec<(u32, u64)> {
    let sides = board.sides();
    let mut is_marred = vec![true; board.area()];
    graph.cells.iter().for_each(|&cell| is_marred[cell as usize] = false);
    for (axis, stride) in [1, sides[0], sides[0] * sides[1]].into_iter().enumerate() {
        let side = sides[axis];
        let before = is_marred.clone();
        for start in (0..board.area()).filter(|index| index / stride % side == 0) {
            for is_backwards in [false, true] {
                let mut left = 0;
                for along in 0..side * (1 + usize::from(board.glue().wraps(axis))) {
                    let along = if along < side { along } else { along - side };
                    let index =
                        start + stride * if is_backwards { side - 1 - along } else { along };
                    left = if before[index] { radius + 1 } else { usize::saturating_sub(left, 1) };
                    is_marred[index] |= left > 0;
                }
            }
        }
    }
    let mut kinds = Vec::<(u32, u64)>::new();
    let mut kind_at = FxHashMap::default();
    for vertex in graph.vertices() {
        let point = board.point(graph.cell(vertex));
        let is_inner = |axis: usize| point[axis] >= radius && point[axis] + radius < sides[axis];
        let like =
            board.at([0, 1, 2].map(|axis| if is_inner(axis) { radius } else { point[axis] }));
        let kind = match is_marred[graph.cell(vertex)] {
            true => kinds.len(),
            false => *kind_at.entry(like).or_insert(kinds.len()),
        };
        match kinds.get_mut(kind) {
            Some(kind) => kind.1 += 1,
            None => kinds.push((vertex, 1)),
        }
    }
    kinds
}

struct Ratios<'a> {
    orbits: &'a Orbits<'a>,
    /// The orbits before this one are gone too.
    first: u32,
    is_gone: Vec<bool>,
    trail: Vec<u32>,
    calls: usize,
    job: &'a Job,
}

impl Ratios<'_> {
    /// The placements with this orbit over those without it, up to `x^order`. That is its own
    /// power of `x`, divided by one plus the ratio of each neighbour as they are removed in turn.
    fn of(&mut self, orbit: u32, order: usize) -> Result<Series, Stop> {
        let orbits = self.orbits;
        let mut series = Series::default();
        let weight = orbits.weight(orbit);
        if weight > order {
            return Ok(series);
        }
        series[weight] = 1;
        if weight == order {
            return Ok(series);
        }
        self.calls += 1;
        poll(self.job, self.calls)?;
        let start = self.trail.len();
        let rest = order - weight;
        let mut outcome = Ok(());
        self.remove(orbit);
        orbits.each_neighbour(orbit, |other| {
            if other < self.first || self.is_gone[other as usize] || outcome.is_err() {
                return;
            }
            if rest == 1 {
                series[order] -= i128::from(orbits.weight(other) == 1);
            } else {
                outcome = self.of(other, rest).map(|ratio| {
                    for size in weight + 1..=order {
                        let terms = (weight..size).map(|k| series[k] * ratio[size - k]);
                        series[size] -= terms.sum::<i128>();
                    }
                });
            }
            self.remove(other);
        });
        self.trail.drain(start..).for_each(|back| self.is_gone[back as usize] = false);
        outcome.map(|()| series)
    }

    fn remove(&mut self, orbit: u32) {
        self.is_gone[orbit as usize] = true;
        self.trail.push(orbit);
    }
}
