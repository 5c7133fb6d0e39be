//! The walking distance.
//!
//! Idea: along one axis, know of each tile only the line that it is in and the line that it belongs
//! in. A table has the fewest moves along that axis that sort them, and the axes add up.
//! Cost: a byte for each way to fill the lines: 24,964 on 4×4, and 65,650,495 on 5×5.
//! Paper: none; it is due to Ken'ichiro Takahashi.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use bachet_core::cache::Table;
use bachet_core::pages::Pages;
use bachet_core::{Error, Job, Stop, past_limit};

use crate::{Metric, Puzzle};

const MOST_ENTRIES: u64 = 1 << 28;
/// The most pairs of a line's contents with what is left for the lines from it on.
const MOST_OFFSETS: usize = 1 << 24;
/// Smaller tables are built faster than they are found.
const LEAST_CACHED_ENTRIES: usize = 1 << 12;
/// The table, and two levels of the search that builds it.
const BUILDING_BYTES_AN_ENTRY: u64 = 3;
const MOST_DISTANCE: usize = 216;
const UNSEEN: u8 = u8::MAX;

/// Some tiles, as a number with a digit for each home line, and a last one for the blank.
pub(super) type Contents = u32;

/// An axis: its lines, the cells in each, and the line where the blank belongs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    lines: usize,
    room: usize,
    blank_home: usize,
}

/// Numbers the ways to fill the lines, in the order of their contents.
struct Numbering {
    /// What one tile of each home line adds to a [`Contents`]; then the blank, and one past all.
    units: Vec<Contents>,
    /// All that one line can hold, in order, and the place of each among them.
    fillings: Vec<Contents>,
    places: Vec<u32>,
    /// By what is left and by a filling: how many ways begin with an earlier filling.
    offsets: Vec<u32>,
    count: usize,
}

pub(super) struct Axis {
    numbering: Numbering,
    distances: Table,
}

/// The tables that a run holds, for the puzzle that it had last.
#[derive(Default)]
struct Kept(Mutex<HashMap<(Shape, Metric), Arc<Axis>>>);

fn shapes(puzzle: &Puzzle) -> [Shape; 3] {
    let size = puzzle.size();
    let home = size.point(puzzle.goal.blank());
    [0, 1, 2].map(|axis| {
        let lines = size.sides()[axis];
        Shape { lines, room: size.cells() / lines, blank_home: home[axis] }
    })
}

pub(super) fn admit(puzzle: &Puzzle, job: &Job) -> Result<(), Error> {
    let size = puzzle.size();
    let kept = job.kept::<Kept>();
    let kept = kept.0.lock().unwrap_or_else(PoisonError::into_inner);
    let mut bytes = 0;
    for shape in
        shapes(puzzle).into_iter().filter(|&shape| !kept.contains_key(&(shape, puzzle.metric)))
    {
        let Some(numbering) = Numbering::new(shape) else {
            past_limit!(
                "walking-distance on {size} is past the limit of its tables, which allows 5x5"
            );
        };
        bytes = bytes.max(BUILDING_BYTES_AN_ENTRY * numbering.count as u64);
    }
    if job.afford(bytes as usize).is_err() {
        let allowed = job.memory() >> 20;
        past_limit!(
            "walking-distance needs about {} MiB, but --memory allows {allowed} MiB",
            bytes >> 20
        );
    }
    Ok(())
}

/// The tables of a puzzle that was admitted.
pub(super) fn axes(puzzle: &Puzzle, job: &Job) -> Result<Vec<Arc<Axis>>, Stop> {
    let keys = shapes(puzzle).map(|shape| (shape, puzzle.metric));
    let kept = job.kept::<Kept>();
    let mut kept = kept.0.lock().unwrap_or_else(PoisonError::into_inner);
    kept.retain(|key, _| keys.contains(key));
    for key @ (shape, metric) in keys {
        if let std::collections::hash_map::Entry::Vacant(place) = kept.entry(key) {
            place.insert(Arc::new(Axis::open(shape, metric, job)?));
        }
    }
    Ok(keys.iter().map(|key| Arc::clone(&kept[key])).collect())
}

impl Numbering {
    /// There is none past the limits.
    fn new(Shape { lines, room, blank_home }: Shape) -> Option<Self> {
        // No distance is much more than the cells times the lines.
        if lines > 1 && lines * lines * room > MOST_DISTANCE {
            return None;
        }
        let totals = (0..lines).map(|line| room - usize::from(line == blank_home)).chain([1]);
        let mut units: Vec<Contents> = vec![1];
        for total in totals {
            let next = (total + 1).checked_mul(units[units.len() - 1] as usize);
            units.push(next.filter(|&next| next <= MOST_OFFSETS)? as Contents);
        }
        let all = units[lines + 1];
        let digits =
            |contents: Contents| units.windows(2).map(move |pair| contents % pair[1] / pair[0]);
        let size = |contents: Contents| digits(contents).sum::<u32>() as usize;
        let fillings: Vec<Contents> = (0..all).filter(|&contents| size(contents) == room).collect();
        if fillings.len() * all as usize > MOST_OFFSETS {
            return None;
        }
        let mut places = vec![0; all as usize];
        (0..).zip(&fillings).for_each(|(place, &filling)| places[filling as usize] = place);
        let mut offsets = vec![0; fillings.len() * all as usize];
        let mut ways = vec![0u64; all as usize];
        ways[0] = 1;
        for left in (1..all).filter(|&left| size(left).is_multiple_of(room)) {
            for (place, &filling) in fillings.iter().enumerate() {
                offsets[left as usize * fillings.len() + place] = ways[left as usize] as u32;
                if digits(filling).zip(digits(left)).all(|(taken, there)| taken <= there) {
                    ways[left as usize] += ways[(left - filling) as usize];
                }
            }
            if ways[left as usize] > MOST_ENTRIES {
                return None;
            }
        }
        Some(Self { count: ways[all as usize - 1] as usize, units, fillings, places, offsets })
    }

    fn all(&self) -> Contents {
        self.units[self.units.len() - 1] - 1
    }

    fn blank(&self) -> Contents {
        self.units[self.units.len() - 2]
    }

    fn offsets(&self, left: Contents) -> &[u32] {
        &self.offsets[left as usize * self.fillings.len()..][..self.fillings.len()]
    }

    fn rank(&self, lines: &[Contents]) -> usize {
        let mut left = self.all();
        let mut rank = 0;
        for &line in lines {
            rank += self.offsets(left)[self.places[line as usize] as usize] as usize;
            left -= line;
        }
        rank
    }

    fn unrank(&self, mut rank: u32, lines: &mut [Contents]) {
        let mut left = self.all();
        for line in lines {
            let offsets = self.offsets(left);
            let place = offsets.partition_point(|&offset| offset <= rank) - 1;
            rank -= offsets[place];
            *line = self.fillings[place];
            left -= *line;
        }
    }

    /// Moves a tile that belongs in the line `home` from one line to the blank's.
    fn shift(&self, lines: &mut [Contents], home: usize, from: usize, to: usize) {
        lines[from] = lines[from] - self.units[home] + self.blank();
        lines[to] = lines[to] + self.units[home] - self.blank();
    }
}

impl Axis {
    fn open(shape: Shape, metric: Metric, job: &Job) -> Result<Self, Stop> {
        let numbering = Numbering::new(shape).ok_or(Stop::Memory)?;
        let build = || build(&numbering, shape, metric, job);
        let distances = if numbering.count < LEAST_CACHED_ENTRIES {
            build()?.into()
        } else {
            let Shape { lines, room, blank_home } = shape;
            let metric = if metric == Metric::Single { "single" } else { "multi" };
            job.cache()
                .get(&format!("slide-walking-{lines}x{room}-{blank_home}-{metric}-v1"), build)?
        };
        Ok(Self { numbering, distances })
    }

    /// What a tile that belongs in this line adds to a line's contents, or else the blank.
    pub fn unit(&self, home: Option<usize>) -> Contents {
        home.map_or(self.numbering.blank(), |home| self.numbering.units[home])
    }

    pub fn shift(&self, lines: &mut [Contents], home: usize, from: usize, to: usize) {
        self.numbering.shift(lines, home, from, to);
    }

    pub fn distance(&self, lines: &[Contents]) -> usize {
        self.distances[self.numbering.rank(lines)].into()
    }
}

/// Breadth first from the goal.
fn build(numbering: &Numbering, shape: Shape, metric: Metric, job: &Job) -> Result<Pages, Stop> {
    const STATES_BETWEEN_POLLS: usize = 1 << 12;
    let units = &numbering.units;
    let mut lines: Vec<Contents> =
        (0..shape.lines).map(|line| shape.room as u32 * units[line]).collect();
    lines[shape.blank_home] = (shape.room as u32 - 1) * units[shape.blank_home] + numbering.blank();
    let mut distances = Pages::zeroed(numbering.count)?;
    distances.fill(UNSEEN);
    // For each state, a bit for each way in which a push has gone through it.
    let mut passed = Pages::zeroed(if metric == Metric::Multi { numbering.count } else { 1 })?;
    let mut level = vec![numbering.rank(&lines) as u32];
    distances[level[0] as usize] = 0;
    let mut reached = 0;
    let mut pushing = Vec::new();
    for distance in 1..UNSEEN {
        for start in std::mem::take(&mut level) {
            reached += 1;
            if reached % STATES_BETWEEN_POLLS == 0 {
                job.check()?;
                job.progress(
                    "building the walking distances",
                    reached as u64,
                    Some(numbering.count as u64),
                );
            }
            pushing.extend([(start, false), (start, true)]);
            while let Some((state, is_rising)) = pushing.pop() {
                numbering.unrank(state, &mut lines);
                let blank =
                    lines.iter().position(|&line| line >= numbering.blank()).expect("it has one");
                let next = if is_rising { blank + 1 } else { blank.wrapping_sub(1) };
                let Some(&contents) = lines.get(next) else { continue };
                for home in
                    (0..shape.lines).filter(|&home| contents % units[home + 1] >= units[home])
                {
                    numbering.shift(&mut lines, home, next, blank);
                    let rank = numbering.rank(&lines);
                    numbering.shift(&mut lines, home, blank, next);
                    if distances[rank] == UNSEEN {
                        distances[rank] = distance;
                        level.push(rank as u32);
                    }
                    let bit = 1 << u8::from(is_rising);
                    if metric == Metric::Multi && passed[rank] & bit == 0 {
                        passed[rank] |= bit;
                        pushing.push((rank as u32, is_rising));
                    }
                }
            }
        }
    }
    assert!(level.is_empty(), "within the limits, every distance fits a byte");
    Ok(distances)
}
