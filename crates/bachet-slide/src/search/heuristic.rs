//! The estimates that a user can name, and their values.

use std::fmt;
use std::str::FromStr;

use bachet_core::{Error, Job, excerpt, permutation, refuse};

use super::plain::{self, Bound};
use super::recipe::{Named, Recipe};
use super::{ladder, walking};
use crate::{Metric, Position, Puzzle, solvability};

/// A fixed estimate of the moves left, for node counts that repeat.
///
/// Its text form is `manhattan`, `linear-conflict`, `walking-distance` or `tables:NAME`. The name
/// gives the sizes of the patterns, as in `tables:7-8`, and may add how many partitions to take:
/// `tables:6-6-6-6x4`. Or it gives their tiles, as in `tables:1,2,3,4/5,6,7,8`, with `+` between
/// partitions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heuristic(pub(super) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Plain(Bound),
    Tables(Recipe),
    Named(Named),
}

const PLAIN: [(&str, Bound); 3] = [
    ("manhattan", Bound::Manhattan),
    ("linear-conflict", Bound::LinearConflict),
    ("walking-distance", Bound::WalkingDistance),
];

/// A heuristic's value for one position, and what it is made of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimate {
    /// No solution has fewer moves.
    pub value: usize,
    /// Without tables: the moves that are needed along the rows, the columns, and between levels.
    pub axes: Vec<usize>,
    /// With linear conflicts: how many tiles must leave their own line, at two moves each.
    pub conflicts: Option<usize>,
    /// With tables: the patterns of each partition. The value is the greatest of their sums.
    pub partitions: Vec<Vec<PatternDistance>>,
}

/// The moves that some tiles need, if the others are alike.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PatternDistance {
    /// The pattern's tiles, in rising order.
    pub tiles: Vec<u32>,
    /// The fewest moves of those tiles, or the fewest pushes of any, that bring them and the blank
    /// home.
    pub distance: usize,
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_ascii_lowercase();
        if let Some(&(_, bound)) = PLAIN.iter().find(|(known, _)| *known == name) {
            return Ok(Self(Kind::Plain(bound)));
        }
        let tables = name.strip_prefix("tables:");
        if let Some(tiles) = tables.filter(|tables| tables.contains([',', '/'])) {
            return Ok(Self(Kind::Named(Named::read(tiles)?)));
        }
        match tables.and_then(Recipe::read) {
            Some(recipe) => Ok(Self(Kind::Tables(recipe))),
            None => refuse!(
                "`{}` is not a heuristic: use manhattan, linear-conflict, walking-distance or \
                 tables:NAME. NAME is the sizes of the patterns, each from 1 to 8, as in tables:7-8 \
                 or tables:6-6-6-6, with x2 to x6 after it for more partitions; or their tiles, as \
                 in tables:1,2,3,4/5,6,7,8",
                excerpt(text)
            ),
        }
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Plain(bound) => {
                f.write_str(PLAIN.iter().find(|known| known.1 == *bound).expect("each is named").0)
            }
            Kind::Tables(recipe) => write!(f, "tables:{recipe}"),
            Kind::Named(named) => write!(f, "tables:{named}"),
        }
    }
}

impl Default for Heuristic {
    /// The Manhattan distance.
    fn default() -> Self {
        Self(Kind::Plain(Bound::Manhattan))
    }
}

impl Heuristic {
    /// Refuses a puzzle that this estimate does not suit.
    pub(crate) fn admit(&self, puzzle: &Puzzle, job: &Job) -> Result<(), Error> {
        match &self.0 {
            Kind::Plain(Bound::LinearConflict) if puzzle.metric == Metric::Multi => refuse!(
                "linear-conflict overestimates in the multi-tile metric: use manhattan, \
                 walking-distance or tables"
            ),
            Kind::Plain(Bound::WalkingDistance) => walking::admit(puzzle, job),
            Kind::Plain(_) => Ok(()),
            Kind::Tables(recipe) => recipe.admit(puzzle, job),
            Kind::Named(named) => named.admit(puzzle, job),
        }
    }

    /// The tables of an estimate that was admitted, or else the bound that needs none.
    pub(super) fn recipe(&self, puzzle: &Puzzle) -> Result<Recipe, Bound> {
        match &self.0 {
            Kind::Plain(bound) => Err(*bound),
            Kind::Tables(recipe) => Ok(recipe.clone()),
            Kind::Named(named) => Ok(named.recipe(&puzzle.goal)),
        }
    }
}

/// The heuristic's value. It is an error if the position can't be solved.
pub fn estimate(
    puzzle: &Puzzle,
    position: &Position,
    heuristic: &Heuristic,
    job: &Job,
) -> Result<Estimate, Error> {
    heuristic.admit(puzzle, job)?;
    if let Some(obstacle) = solvability::obstacle(puzzle, position)? {
        refuse!("the position can't be solved, so there is nothing to estimate: {obstacle}");
    }
    let recipe = match heuristic.recipe(puzzle) {
        Ok(recipe) => recipe,
        Err(bound) => return Ok(plain::estimate(puzzle, position, bound, job)?),
    };
    let (equipment, _) = ladder::of(puzzle, Some(&recipe), job).equip(0, job)?;
    let cell_of = permutation::inverse(&position.homes(&puzzle.goal));
    let (slots, sums) = equipment.tables.look_up(&cell_of, position.blank());
    let mut slots = slots.into_iter();
    let mut partitions = Vec::new();
    for view in &equipment.tables.views {
        let mut patterns = Vec::new();
        for (part, slot) in view.iter().zip(&mut slots) {
            let mut tiles: Vec<u32> =
                part.tiles.iter().map(|&home| puzzle.goal.tiles()[home]).collect();
            tiles.sort_unstable();
            patterns.push(PatternDistance { tiles, distance: slot.distance.into() });
        }
        partitions.push(patterns);
    }
    Ok(Estimate { value: sums.into_iter().max().unwrap_or(0), partitions, ..Estimate::default() })
}
