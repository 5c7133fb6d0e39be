//! The names of sets of tables: by the sizes of their patterns, or by the patterns' tiles.

use std::fmt;

use bachet_core::{Error, Job, excerpt, past_limit, permutation, refuse};

use super::plan::{MOST_SLOTS, MOST_VIEWS, Plan};
use crate::tables::grid::{Grid, MOST_CELLS};
use crate::tables::orders::MOST_SEARCHED_TILES;
use crate::tables::partitions::Partition;
use crate::{Metric, Position, Puzzle};

/// The sizes of the patterns, largest first, and how many partitions into them to take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Recipe {
    pub sizes: Vec<usize>,
    pub partitions: usize,
    /// The partitions themselves, unless they are left to the plan.
    pub given: Vec<Partition>,
    /// Whether the tables are also kept as edges, which are quicker to read.
    pub has_edges: bool,
}

/// For each partition, the tiles of each pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Named(Vec<Vec<Vec<u32>>>);

impl Recipe {
    pub fn read(name: &str) -> Option<Self> {
        let (sizes, partitions) = name.split_once('x').unwrap_or((name, "1"));
        let number = |text: &str, most| text.parse().ok().filter(|n| (1..=most).contains(n));
        let sizes = sizes.split('-').map(|size| number(size, MOST_SEARCHED_TILES));
        let mut sizes: Vec<usize> = sizes.collect::<Option<_>>()?;
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        Some(Self {
            sizes,
            partitions: number(partitions, MOST_VIEWS / 2)?,
            given: Vec::new(),
            has_edges: false,
        })
    }

    /// Patterns of `most` tiles, and one of what is left.
    pub fn greedy(tiles: usize, most: usize, partitions: usize) -> Self {
        let sizes = (0..tiles).step_by(most).map(|first| most.min(tiles - first));
        Self { sizes: sizes.collect(), partitions, given: Vec::new(), has_edges: false }
    }

    pub fn admit(&self, puzzle: &Puzzle, job: &Job) -> Result<(), Error> {
        admit_tray(puzzle)?;
        let size = puzzle.size();
        let tiles = size.cells() - 1;
        if self.sizes.iter().sum::<usize>() != tiles {
            let example = Self::greedy(tiles, 6, 1);
            refuse!(
                "tables:{self} must cover the {tiles} tiles of {size}, as tables:{example} does"
            );
        }
        if puzzle.metric == Metric::Multi && self.sizes.len() > MOST_VIEWS {
            past_limit!("tables:{self} is past the limit of {MOST_VIEWS} patterns in this metric");
        }
        self.admit_memory(self, puzzle, job)
    }

    fn admit_memory(
        &self,
        name: &dyn fmt::Display,
        puzzle: &Puzzle,
        job: &Job,
    ) -> Result<(), Error> {
        let plan =
            Plan::new(&Grid::new(&puzzle.tray), puzzle.goal.blank(), puzzle.metric, self.clone());
        if plan.peak_bytes() > job.memory() {
            let needed = plan.peak_bytes() >> 20;
            let allowed = job.memory() >> 20;
            past_limit!(
                "tables:{name} needs about {needed} MiB, but --memory allows {allowed} MiB"
            );
        }
        Ok(())
    }
}

fn admit_tray(puzzle: &Puzzle) -> Result<(), Error> {
    if !super::has_tables(puzzle) {
        let size = puzzle.size();
        refuse!("tables are for trays of 2 to {MOST_CELLS} cells: use linear-conflict on {size}");
    }
    Ok(())
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(&self.sizes, "-"))?;
        if self.partitions > 1 { write!(f, "x{}", self.partitions) } else { Ok(()) }
    }
}

impl Named {
    pub fn read(text: &str) -> Result<Self, Error> {
        let tile = |word: &str| match word.trim().parse() {
            Ok(tile) if tile > 0 => Ok(tile),
            _ => refuse!(
                "`{}` in the heuristic is no tile: number them from 1, with commas between, and / \
                 between patterns, as in tables:1,2,3,4/5,6,7,8",
                excerpt(word)
            ),
        };
        let pattern = |text: &str| text.split(',').map(tile).collect::<Result<Vec<u32>, Error>>();
        let partition = |text: &str| text.split('/').map(pattern).collect::<Result<_, _>>();
        Ok(Self(text.split('+').map(partition).collect::<Result<_, _>>()?))
    }

    pub fn admit(&self, puzzle: &Puzzle, job: &Job) -> Result<(), Error> {
        admit_tray(puzzle)?;
        let size = puzzle.size();
        for partition in &self.0 {
            let mut is_named = vec![false; size.cells()];
            for &tile in partition.iter().flatten() {
                match is_named.get_mut(tile as usize) {
                    None => refuse!("the heuristic names tile {tile}, which a {size} tray lacks"),
                    Some(true) => refuse!("the heuristic has tile {tile} twice in one partition"),
                    Some(is_named) => *is_named = true,
                }
            }
            let missing: Vec<usize> = (1..size.cells()).filter(|&tile| !is_named[tile]).collect();
            if !missing.is_empty() {
                let missing = joined(&missing, "/");
                refuse!(
                    "a partition must have every tile: add /{missing} to count those one by one"
                );
            }
            if partition.iter().any(|pattern| pattern.len() > MOST_SEARCHED_TILES) {
                past_limit!(
                    "a pattern of the heuristic is past the limit of {MOST_SEARCHED_TILES} tiles"
                );
            }
        }
        let patterns: usize = self.0.iter().map(Vec::len).sum();
        let most_patterns = if puzzle.metric == Metric::Multi { MOST_VIEWS } else { MOST_SLOTS };
        if patterns > most_patterns || self.0.len() > MOST_VIEWS {
            past_limit!(
                "the heuristic is past the limit of {most_patterns} patterns in {MOST_VIEWS} partitions"
            );
        }
        self.recipe(&puzzle.goal).admit_memory(self, puzzle, job)
    }

    /// The tiles must be the goal's.
    pub fn recipe(&self, goal: &Position) -> Recipe {
        let homes = permutation::inverse(goal.tiles());
        let cells = |tiles: &Vec<u32>| tiles.iter().map(|&tile| 1 << homes[tile as usize]).sum();
        let mut sizes: Vec<usize> = self.0[0].iter().map(Vec::len).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let given = self.0.iter().map(|partition| partition.iter().map(cells).collect()).collect();
        Recipe { sizes, partitions: self.0.len(), given, has_edges: false }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let partition =
            |patterns: &Vec<Vec<u32>>| joined(patterns.iter().map(|tiles| joined(tiles, ",")), "/");
        f.write_str(&joined(self.0.iter().map(partition), "+"))
    }
}

fn joined(items: impl IntoIterator<Item = impl ToString>, gap: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(gap)
}
