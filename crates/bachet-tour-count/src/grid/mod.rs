//! Counts on a flat grid, where paths can't cross: the wazir's tours and self-avoiding routes.
//!
//! Idea: sweep cell by cell, with the frontier as a Motzkin word. The counts are residues, one sweep
//! for each of some coprime moduli, and the Chinese remainder theorem gives the whole.
//! Cost: under 3ʷ additions for each cell and modulus, on a grid w cells wide.
//! Paper: Iwashita, Nakazawa, Kawahara, Uno and Minato, report TCS-TR-A-13-64 (2013).

mod blocks;
mod hash;
mod table;
mod word;

use bachet_core::exact::{Gcd, UBig};
use bachet_core::modular::Modulus;
use bachet_core::{Halt, Job, Stop, past_limit, sort};

use self::hash::Alphabet;
use self::table::Table;
use self::word::{CLOSE, Tile};
use crate::Method;
use crate::engine::{Context, Engine, Outline};
use crate::network::{Point, bounds};

/// A word must fit in 64 bits.
pub const WIDEST: usize = 30;
/// The widest grid for which a close bound on the count is worth its cost.
const WIDEST_FOR_BOUND: usize = 21;
/// Each modulus is above 2 to this power.
const MODULUS_BITS: f64 = 62.9;
const WORDS_WORTH_PROGRESS: f64 = 1e6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ground {
    Hole,
    Cell,
    End,
}

/// What is counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Track {
    Cycle,
    Path,
    /// From the first corner to the last, by any of the cells.
    Route,
}

/// The cells, in rows that are no longer than the columns.
pub struct Grid {
    pub width: usize,
    grounds: Vec<Ground>,
    track: Track,
}

impl Grid {
    /// There is none unless the points lie in one plane. `ends` are given ends of a path.
    pub fn new(points: &[Point], ends: &[Point], track: Track) -> Option<Self> {
        let [least, most] = bounds(points);
        let mut axes = [0, 1, 2];
        sort::by_key(&mut axes, |&axis| most[axis] - least[axis]);
        let [depth, width, height] = axes.map(|axis| (most[axis] - least[axis]) as usize + 1);
        if depth > 1 || !(2..=WIDEST).contains(&width) {
            return None;
        }
        let mut grounds = vec![Ground::Hole; width * height];
        for (points, ground) in [(points, Ground::Cell), (ends, Ground::End)] {
            for point in points {
                let [_, column, row] = axes.map(|axis| (point[axis] - least[axis]) as usize);
                grounds[row * width + column] = ground;
            }
        }
        Some(Self { width, grounds, track })
    }

    pub fn height(&self) -> usize {
        self.grounds.len() / self.width
    }

    fn alphabet(&self) -> Alphabet {
        Alphabet {
            stars: if self.track == Track::Path { 2 } else { 0 },
            is_route: self.track == Track::Route,
        }
    }

    /// About the most words that are in use at once.
    pub fn words(&self) -> f64 {
        self.alphabet().words(self.width + 1)
    }

    fn tiles(&self) -> impl Iterator<Item = Tile> {
        let is_cell =
            |at: usize| self.grounds.get(at).is_some_and(|&ground| ground != Ground::Hole);
        let last = (0..self.grounds.len()).rfind(|&at| is_cell(at));
        let mut ends_ahead =
            self.grounds.iter().filter(|&&ground| ground == Ground::End).count() as u32;
        self.grounds.iter().enumerate().map(move |(at, &ground)| {
            ends_ahead -= u32::from(ground == Ground::End);
            let place = at % self.width;
            let is_last = Some(at) == last;
            let is_route = self.track == Track::Route;
            Tile {
                place,
                may_be_empty: ground == Ground::Hole || is_route,
                may_pass: ground == Ground::Cell,
                most_stars: if self.track == Track::Path && is_cell(at) {
                    2 - ends_ahead
                } else {
                    0
                },
                has_down: is_cell(at + self.width) || (is_route && is_last),
                has_right: place + 1 < self.width && is_cell(at + 1),
                is_last,
            }
        })
    }

    /// The count is below 2 to this power.
    fn bits(&self, job: &Job) -> Result<f64, Stop> {
        // Tracks with the same ends differ by the borders of some squares.
        let cells = self.grounds.len() as f64;
        let squares = ((self.width - 1) * (self.height() - 1)) as f64;
        // Stored work on routes has a unit for each modulus that this first bound needs.
        if self.track == Track::Route && job.share().is_stored() || self.width > WIDEST_FOR_BOUND {
            return Ok(squares
                + 1.0
                + if self.track == Track::Path { 2.0 * cells.log2() } else { 0.0 });
        }
        // Forget which plugs are joined. A free end has a small weight, so that few have more than two.
        let mut counts = vec![0.0f64; 2 << self.width];
        let mut bits = 1.0;
        let weight = 2.0 / cells;
        counts[usize::from(self.track == Track::Route)] = 1.0;
        for tile in self.tiles() {
            job.check()?;
            let [empty, pass, down, right] =
                [tile.may_be_empty, tile.may_pass, tile.has_down, tile.has_right].map(f64::from);
            let end = if tile.most_stars > 0 { weight } else { 0.0 };
            for group in counts.chunks_exact_mut(4 << tile.place) {
                let (low, high) = group.split_at_mut(2 << tile.place);
                let [(none, first), (second, both)] =
                    [low, high].map(|half| half.split_at_mut(1 << tile.place));
                for (((none, first), second), both) in
                    none.iter_mut().zip(first).zip(second).zip(both)
                {
                    let one = pass * (*first + *second) + end * *none;
                    let closed = pass * *both + end * (*first + *second) + empty * *none;
                    *both = pass * down * right * *none;
                    *none = closed;
                    *first = down * one;
                    *second = right * one;
                }
            }
            if tile.place + 1 == self.width {
                let most = counts.iter().copied().fold(1e-50, f64::max);
                bits += most.log2();
                for word in (0..1 << self.width).rev() {
                    // Rounding tiny counts up keeps the bound true.
                    let count = std::mem::take(&mut counts[word]) / most;
                    counts[2 * word] = if count > 0.0 { count.max(1e-100) } else { 0.0 };
                }
            }
        }
        // A route leaves by the last plug.
        Ok(bits + counts[if self.track == Track::Route { 1 << self.width } else { 0 }].log2()
            - if self.track == Track::Path { 2.0 * weight.log2() } else { 0.0 })
    }

    fn residue(&self, modulus: u64, reports: bool, context: &Context<'_>) -> Result<u64, Halt> {
        let job = context.job;
        let middle = self.width / 2;
        let halves =
            [middle + 1..self.width + 1, 0..middle].map(|places| self.alphabet().half(places));
        let start = if self.track == Track::Route { CLOSE } else { 0 };
        let mut table = Table::new(start, &halves[0], modulus);
        for (done, tile) in (0..).zip(self.tiles()) {
            if tile.place == middle {
                context.note_states(table.words());
                table.turn(&halves[1], 0, job)?;
            } else if tile.place == 0 && done > 0 {
                table.turn(&halves[0], 1, job)?;
            }
            job.simd().run(
                #[inline(always)]
                || table.advance(&tile, job),
            )?;
            if reports {
                job.progress("sweeping", done, Some(self.grounds.len() as u64));
            }
        }
        Ok(table.total())
    }
}

/// `grid-residues-1`: unit i is the count modulo the i-th of the numbers from 2⁶³ down that are coprime
/// to those before. It adds the number that has this residue, and 0 modulo the other moduli.
pub struct Residues {
    grid: Grid,
    moduli: Vec<u64>,
    product: UBig,
    words: f64,
}

impl Residues {
    pub fn new(grid: Grid, context: &Context<'_>) -> Result<Self, Halt> {
        const MOST_MODULI: f64 = 10_000.0;
        let mut residues =
            Self { words: grid.words(), grid, moduli: Vec::new(), product: UBig::ONE };
        if residues.bytes() > context.room as f64 && context.job.share().merged.is_none() {
            return Err(context.lacks(residues.bytes()));
        }
        if let Some(modulus) = context.modulus.filter(|&modulus| modulus <= 1 << 63) {
            residues.moduli.push(modulus as u64);
            residues.product = modulus.into();
            return Ok(residues);
        }
        let needed = (residues.grid.bits(context.job)? / MODULUS_BITS).ceil().max(1.0);
        if needed > MOST_MODULI {
            past_limit!("the digits of this count are past the limit: ask for it modulo a number");
        }
        for modulus in (0..=1u64 << 63).rev() {
            context.job.check()?;
            if modulus.gcd(&residues.product % modulus) == 1 {
                residues.moduli.push(modulus);
                residues.product *= modulus;
            }
            if residues.moduli.len() == needed as usize {
                break;
            }
        }
        Ok(residues)
    }

    /// For one modulus: the blocks at the height of a step, and what finds them.
    fn bytes(&self) -> f64 {
        14.0 * self.words + 1500.0 * self.words.powf(0.55)
    }
}

impl Engine for Residues {
    fn outline(&self) -> Outline {
        let units = self.moduli.len() as u64;
        let width = self.grid.width;
        let seconds = self.words * self.grid.grounds.len() as f64 * units as f64 * 1.5e-9;
        Outline { split: "grid-residues-1", method: Method::Motzkin, units, width, seconds }
    }

    fn count(&self, unit: u64, context: &Context<'_>) -> Result<UBig, Halt> {
        let _own = context.reserve(self.bytes() as u64);
        let modulus = self.moduli[unit as usize];
        let reports = unit == 0 && self.words > WORDS_WORTH_PROGRESS;
        let residue = self.grid.residue(modulus, reports, context)?;
        context.passes.fetch_max(self.moduli.len() as u64, std::sync::atomic::Ordering::Relaxed);
        Ok(Modulus::new(modulus)?.chinese_term(residue, &self.product))
    }

    fn finish(&self, sum: UBig) -> UBig {
        sum % &self.product
    }
}
