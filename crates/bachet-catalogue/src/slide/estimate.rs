//! `slide estimate`

use bachet_library::slide::{self, Heuristic, Metric};

use super::case::{Case, afford};
use super::check::{Unsolvable, impossible};
use super::explain::wrapped_lines;
use super::picture;
use super::setup::Start;
use crate::prelude::*;

/// Give a heuristic's value: a number of moves that every solution needs
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Estimate {
    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    /// manhattan (the default), linear-conflict, walking-distance, or pattern tables by their
    /// sizes, as in tables:7-8, or by their tiles, as in tables:1,2,3,4/5,6,7,8
    #[arg(long)]
    heuristic: Option<String>,
}

impl Question for Estimate {
    type Evidence = (Estimated, Unsolvable);

    const ASK: &'static str = "slide estimate";
    const WORDED: &'static [&'static str] = &["position"];
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("\"8 6 7/2 5 4/3 0 1\"", "the Manhattan distance"),
        ("\"8 6 7/2 5 4/3 0 1\" --heuristic walking-distance --explain", "a stronger bound"),
        ("\"8 6 7/2 5 4/3 0 1\" --heuristic tables:1,2,3,4/5,6,7,8", "patterns of your own"),
    ];
    const COUNTS: bool = true;

    fn is_listing(&self) -> bool {
        self.start.file.is_some()
    }

    fn read_words(&mut self) -> Result<(), Error> {
        self.start.read_words();
        Ok(())
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let named: Option<Heuristic> = self.heuristic.as_deref().map(str::parse).transpose()?;
        let heuristic = named.unwrap_or_default();
        self.start.each(inquiry, |inquiry, case| {
            let job = inquiry.job();
            afford(case.puzzle.size(), &job)?;
            let name = heuristic.to_string();
            let start = self.start.normalised(&case);
            inquiry.restate(&Self { start, heuristic: Some(name.clone()) });
            if let Some(obstacle) = slide::check(&case.puzzle, &case.position)? {
                return Ok(impossible(case, obstacle));
            }
            let estimate = slide::estimate(&case.puzzle, &case.position, &heuristic, &job)?;
            let headline = Headline::Count((estimate.value as u64).into());
            let evidence = Estimated::of(&estimate);
            let story = Terms { case, name: name.clone(), estimate };
            Ok(Reply::proved(headline, evidence, story).by(name, &job))
        })
    }
}

/// A heuristic's value, and what it is made of
#[derive(Serialize, JsonSchema)]
pub(crate) struct Estimated {
    /// No solution has fewer moves
    estimate: usize,
    /// Without tables: the moves needed along the rows, the columns and, in a box, between levels
    #[serde(skip_serializing_if = "Option::is_none")]
    axes: Option<Vec<usize>>,
    /// With linear-conflict: how many tiles must leave their own line
    #[serde(skip_serializing_if = "Option::is_none")]
    conflicts: Option<usize>,
    /// With tables: the patterns of each partition. The estimate is the greatest of their sums
    #[serde(skip_serializing_if = "Option::is_none")]
    partitions: Option<Vec<Vec<Pattern>>>,
}

#[derive(Serialize, JsonSchema)]
struct Pattern {
    tiles: Vec<u32>,
    /// The fewest moves of these tiles that bring them and the blank home
    distance: usize,
}

impl Estimated {
    fn of(estimate: &slide::Estimate) -> Self {
        let pattern = |it: &slide::PatternDistance| Pattern {
            tiles: it.tiles.clone(),
            distance: it.distance,
        };
        let partitions =
            estimate.partitions.iter().map(|patterns| patterns.iter().map(pattern).collect());
        let has_tables = !estimate.partitions.is_empty();
        Self {
            estimate: estimate.value,
            axes: (!has_tables).then(|| estimate.axes.clone()),
            conflicts: estimate.conflicts,
            partitions: has_tables.then(|| partitions.collect()),
        }
    }
}

struct Terms {
    case: Case,
    name: String,
    estimate: slide::Estimate,
}

impl Terms {
    fn lines(&self) -> Vec<String> {
        const AXES: [&str; 3] = ["Along the rows", "Along the columns", "Between levels"];
        let estimate = &self.estimate;
        let axis = |(name, &moves): (&str, &usize)| format!("{name}: {}", counted(moves, "move"));
        let mut lines: Vec<String> = AXES.into_iter().zip(&estimate.axes).map(axis).collect();
        lines.extend(
            estimate
                .conflicts
                .map(|tiles| format!("Tiles that must leave their own line: {tiles}")),
        );
        for patterns in &estimate.partitions {
            let term = |it: &slide::PatternDistance| {
                format!("{} (tiles {})", it.distance, spaced(&it.tiles))
            };
            let terms: Vec<String> = patterns.iter().map(term).collect();
            let sum: usize = patterns.iter().map(|pattern| pattern.distance).sum();
            let total = if terms.len() > 1 { format!("{sum} = ") } else { String::new() };
            lines.push(total + &terms.join(" + "));
        }
        lines
    }
}

impl Story for Terms {
    fn summary(&self) -> String {
        format!("at least {}, by {}", counted(self.estimate.value, "move"), self.name)
    }

    fn details(&self) -> String {
        self.case.describe() + &wrapped_lines(&self.lines())
    }

    fn explain(&self, _: &Run) -> String {
        let in_pushes = self.case.puzzle.metric() == Metric::Multi;
        let idea = match (&*self.name, in_pushes) {
            ("manhattan", false) => {
                "A move takes one tile one cell along one axis, so the tiles' distances from their \
                 goal cells add up."
            }
            ("manhattan", true) => {
                "A push takes a line of tiles one cell along one axis, so that axis needs at least \
                 the tiles' distances along it, divided by the most tiles in a push."
            }
            ("linear-conflict", _) => {
                "The tiles' distances from their goal cells add up. Tiles that are in their own line \
                 but in the wrong order can't pass, so some must step out and back, at two moves each."
            }
            ("walking-distance", _) => {
                "For one axis, forget where in its line each tile is. Any tile of the next line may \
                 then change places with the blank. The fewest such moves that bring each tile to \
                 its own line are needed along that axis, and the axes add up."
            }
            (_, false) => {
                "For one pattern, make the other tiles alike and let them move for free. The \
                 patterns of a partition share no tile, so their fewest moves add up. The estimate \
                 is the greatest such sum."
            }
            (_, true) => {
                "For one pattern, make the other tiles alike, and count every push. One push may \
                 serve several patterns, so the estimate is the greatest of them, and no sum."
            }
        };
        let turns = (in_pushes && self.estimate.partitions.is_empty()).then_some(
            "The axes add up; and since a push along another axis comes between any two along the \
             same, no solution is shorter than twice the greatest, less one.",
        );
        let end =
            format!("So no solution has fewer than {}.", counted(self.estimate.value, "move"));
        paragraphs([idea].into_iter().chain(turns).map(String::from).chain([end]))
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        if view == View::Unsolved {
            return picture::question(&self.case, "How many moves are needed, at the least?")
                .map(Some);
        }
        let mut figure = picture::question(&self.case, &self.summary())?;
        figure.notes.extend(self.lines());
        Ok(Some(figure))
    }
}
