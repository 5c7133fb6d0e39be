//! `slide solve`

use bachet_library::slide::{self, Heuristic, Options, Search};

use super::case::{Case, afford};
use super::check::{Unsolvable, impossible};
use super::setup::Start;
use super::{alike, explain, picture};
use crate::fewest::Refuted;
use crate::prelude::*;
use crate::question::json;
use crate::settings;

/// Find a shortest solution, or the reason why there is none
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    start: Start,

    /// Give a short solution at once, for any size, though seldom a shortest one
    #[arg(long)]
    #[serde(default)]
    fast: bool,

    /// Give the shortest solution that can be found in so many seconds, for any size
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    shorten: Option<f64>,

    /// Find and count every shortest solution
    #[arg(long)]
    #[serde(default)]
    all: bool,

    /// Fix the estimate and use one thread, for node counts that repeat: manhattan,
    /// linear-conflict, walking-distance, or pattern tables by their sizes, as in tables:7-8, or by
    /// their tiles, as in tables:1,2,3,4/5,6,7,8
    #[arg(long)]
    heuristic: Option<String>,
}

impl Question for Solve {
    type Evidence = (Solution, Unsolvable, alike::Slides, Refuted);

    const ASK: &'static str = "slide solve";
    const WORDED: &'static [&'static str] = &["position"];
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("\"15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2\"", "52 moves, proved shortest"),
        (
            "\"24 23 22 21 20/19 18 17 16 15/14 13 12 11 10/9 8 7 6 5/4 3 2 1 0\" --shorten 1",
            "a short solution of a hard position",
        ),
        ("\"8 6 7/2 5 4/3 0 1\" --all", "all 40 shortest solutions"),
        ("\"2 8 3/1 6 4/7 0 5\" --goal spiral --draw solution.gif", "an animation"),
        ("\"0 C B/A B B/0 0 C\" --goal \"B B 0/0 A C/B C 0\"", "letters, and three blanks"),
    ];
    const COUNTS: bool = true;
    const ADVICE: &'static str = "--fast gives a short solution at once, and --shorten SECONDS a \
                                  shorter; --timeout SECONDS or Ctrl-C stops with a solution and a \
                                  proved lower bound";

    fn is_listing(&self) -> bool {
        self.start.file.is_some()
    }

    fn read_words(&mut self) -> Result<(), Error> {
        self.start.read_words();
        Ok(())
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let heuristic: Option<Heuristic> = self.heuristic.as_deref().map(str::parse).transpose()?;
        let name = heuristic.as_ref().map(Heuristic::to_string);
        let options = heuristic.into_iter().fold(Options::default(), Options::with_heuristic);
        let options = if self.all { options.all() } else { options };
        let options = if self.fast { options.fast() } else { options };
        let time = self.shorten.map(|seconds| settings::seconds(&seconds.to_string()));
        let time = time.transpose().map_err(|fault| Error::new(fault).at("shorten"))?;
        let options = time.into_iter().fold(options, Options::shorten);
        options.validate()?;
        if let Some(puzzle) = self.start.rules.alike(self.start.size()?)? {
            return self.start.each_alike(&puzzle, inquiry, |inquiry, position, start| {
                inquiry.restate(&Self { start, heuristic: None, ..*self });
                alike::reply(
                    &puzzle,
                    position,
                    self.start.rules.notation(),
                    &options,
                    &inquiry.job(),
                )
            });
        }
        self.start.each(inquiry, |inquiry, case| {
            let job = inquiry.job();
            afford(case.puzzle.size(), &job)?;
            let search = slide::search(&case.puzzle, &case.position, &options, &job)?;
            let start = self.start.normalised(&case);
            inquiry.restate(&Self { start, heuristic: name.clone(), ..*self });
            let method = search.method.clone();
            let nodes = if search.passes.is_empty() { search.beam_nodes } else { search.nodes() };
            let pass =
                |&(bound, nodes): &(usize, u64)| json(&Pass { bound, nodes: Printed(nodes) });
            let passes: Vec<_> = search.passes.iter().map(pass).collect();
            Ok(reply(case, search)
                .by(method, &job)
                .with_stat("nodes", nodes.to_string())
                .with_stat("passes", passes)
                .with_stat("simd", job.simd().to_string()))
        })
    }
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    settings::seconds(text).map(|time| time.as_secs_f64())
}

#[derive(Serialize)]
struct Pass {
    bound: usize,
    nodes: Printed<u64>,
}

/// The best that is known of a position that can be solved
#[derive(Serialize, JsonSchema)]
pub(crate) struct Solution {
    /// A solution, as letters with repeats
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    /// How many moves it has
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    /// No solution has fewer moves
    lower_bound: usize,
    /// With --all, how many shortest solutions there are
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Printed<u64>>,
    /// Those solutions: the first 100,000 if there are more
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<String>>,
    /// The budget that ran out, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Printed<Stop>>,
}

pub(super) fn reply(case: Case, search: Search) -> Reply {
    let best = search.outcome.best();
    let length = best.map(|moves| moves.length(case.puzzle.metric()));
    let count = Headline::Count(search.count.unwrap_or(length.unwrap_or(0) as u64).into());
    let (status, headline) = match search.outcome {
        Outcome::Proved(_) => (Status::Proved, count),
        Outcome::Found { .. } => (Status::Found, count),
        Outcome::Impossible(obstacle) => return impossible(case, obstacle),
        Outcome::Stopped { .. } => (Status::Stopped, Headline::None),
        Outcome::GaveUp { .. } => (Status::GaveUp, Headline::None),
    };
    let all = search.all.iter().map(|moves| moves.write(case.notation));
    let evidence = Solution {
        moves: best.map(|moves| moves.write(case.notation)),
        length,
        lower_bound: search.lower_bound,
        count: search.count.map(Printed),
        solutions: search.count.map(|_| all.collect()),
        reason: search.outcome.stop().map(Printed),
    };
    Reply::new(status, headline, evidence, Solved { case, search })
}

/// A solvable position, and what came of solving it.
struct Solved {
    case: Case,
    search: Search,
}

impl Story for Solved {
    fn summary(&self) -> String {
        let Self { case, search } = self;
        let bound = format!("no solution has fewer than {}", grouped(search.lower_bound as u64));
        match (&search.outcome, search.count) {
            (Outcome::Proved(moves), None) => format!("{}, proved shortest", case.length(moves)),
            (Outcome::Proved(moves), Some(count)) => {
                format!("{} of {}, proved", counted(count, "shortest solution"), case.length(moves))
            }
            (Outcome::Found { best: moves, .. }, _) => {
                format!("{}, not proved shortest: {bound}", case.length(moves))
            }
            (Outcome::Stopped { reason, best: Some(moves), .. }, _) => {
                format!(
                    "{}: the best found has {}, and {bound}",
                    reason.in_words(),
                    case.length(moves)
                )
            }
            (Outcome::Stopped { reason, .. }, _) => {
                format!("{}: it can be solved, but {bound} moves", reason.in_words())
            }
            _ => format!("it can be solved, but {bound} moves"),
        }
    }

    fn details(&self) -> String {
        const MOST_SHOWN: usize = 200;
        let Self { case, search } = self;
        let mut text = case.describe();
        if search.all.len() > 1 {
            let each = search.all.iter().map(|moves| moves.write(case.notation));
            text += &format!("{}:\n  {}", case.moves_label(), abridged(each, MOST_SHOWN, "\n  "));
            text += if search.all.len() > MOST_SHOWN { " listed by --json\n" } else { "\n" };
        } else if let Some(moves) =
            search.outcome.best().filter(|moves| moves.directions().next().is_some())
        {
            text += &format!("{}: {}\n", case.moves_label(), moves.write(case.notation));
            text.extend(case.tiles_to_push(moves).map(|tiles| wrapped(&tiles) + "\n"));
        }
        text
    }

    fn explain(&self, _: &Run) -> String {
        explain::solvability(&self.case, None) + "\n" + &explain::length(&self.case, &self.search)
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        match (view, self.search.outcome.best()) {
            (View::Unsolved, _) => picture::question(&self.case, picture::TASK),
            (_, Some(moves)) => picture::solution(&self.case, moves, &self.summary(), view),
            (_, None) => picture::question(&self.case, &self.summary()),
        }
        .map(Some)
    }
}
