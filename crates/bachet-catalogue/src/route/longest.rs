//! `route longest`

use std::sync::Arc;

use bachet_library::board::Cell;
use bachet_library::route::{Length, Obstacle, Route, Solved};

use super::case::{Case, MOST_TABLED_MOVES, Mover};
use super::obstacle::{self, Refutation};
use super::report::{self, Best, Scored, Track};
use crate::board::describe;
use crate::prelude::*;

/// Find the longest track that never meets itself
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Longest {
    #[command(flatten)]
    #[serde(flatten)]
    mover: Mover,

    /// The start [default: any cell]
    #[arg(long, value_name = "CELL")]
    from: Option<String>,

    /// The number of moves [default: any]
    #[arg(long, value_name = "K")]
    moves: Option<usize>,
}

impl Question for Longest {
    type Evidence = (Best<Track, Vec<[u64; 2]>>, Refutation);

    const ASK: &'static str = "route longest";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("--piece queen --from d1 --moves 5 --explain", "Dudeney's 17 + 12√2"),
        ("--piece knight --board 5 --moves 10..11", "ten uncrossed leaps fit, and no more"),
        ("--piece knight --board 6", "with as many moves as there can be"),
    ];
    const COUNTS: bool = false;

    fn refuses_seed(&self) -> bool {
        true
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let (case, mover) = self.mover.read(&inquiry.run)?;
        let job = inquiry.job();
        let from = case.optional_cell("--from", self.from.as_deref())?;
        let moves = self.moves;
        inquiry.restate(&Self { mover, from: from.map(|cell| cell.to_string()), moves });
        let solved = case.routes().longest(from, moves, &job)?;
        let solved = solved.map(|(route, length)| (Arc::new(route), length));
        let scored = solved.outcome.best().map(|(route, length)| Scored {
            headline: Headline::Real(length.to_f64(), decimal(length)),
            witness: case.track(route),
            score: length.terms().to_vec(),
        });
        let bound = solved.outcome.bound().and_then(|bound| Some(bound.as_ref()?.terms().to_vec()));
        let story = |Solved { outcome, .. }| Journey { case, from, moves, outcome };
        inquiry.conclude(report::reply(solved, scored, bound, story, &job))
    }
}

/// A whole number, or one with six decimals.
fn decimal(length: &Length) -> String {
    match length.terms() {
        [] | [[_, 1]] => length.to_string(),
        _ => format!("{:.6}", length.to_f64()),
    }
}

/// `14`, `17 + 12√2 ≈ 33.970563`.
fn in_full(length: &Length) -> String {
    match (length.to_string(), decimal(length)) {
        (exact, rounded) if exact == rounded => exact,
        (exact, rounded) => format!("{exact} ≈ {rounded}"),
    }
}

struct Journey {
    case: Case,
    from: Option<Cell>,
    moves: Option<usize>,
    outcome: Outcome<(Arc<Route>, Length), Obstacle, Option<Length>>,
}

impl Journey {
    fn task(&self) -> String {
        let Case { board, piece } = &self.case;
        let from = self.from.map(|from| format!(" from {from}")).unwrap_or_default();
        let moves = self.moves.or(self.route().map(|route| route.moves()));
        let moves =
            moves.map_or("uncrossed moves".into(), |moves| counted(moves, "uncrossed move"));
        format!("{moves} of the {piece}{from} on {}", describe(board))
    }

    fn route(&self) -> Option<&Arc<Route>> {
        self.outcome.best().map(|best| &best.0)
    }

    fn lengths(&self) -> Option<String> {
        let (route, total) = self.outcome.best()?;
        let row = |(number, ends): (usize, &[usize; 2])| {
            let length = route.indexed.length(&self.case.board, number);
            vec![self.case.written(ends), length.to_string(), format!("{:.3}", length.to_f64())]
        };
        let rows = route.indexed.stops.array_windows().enumerate().map(row);
        let sum = vec!["In all".into(), total.to_string(), format!("{:.3}", total.to_f64())];
        (route.moves() <= MOST_TABLED_MOVES).then(|| table(&rows.chain([sum]).collect::<Vec<_>>()))
    }
}

impl Story for Journey {
    fn summary(&self) -> String {
        let task = self.task();
        let found = self.outcome.best().map_or("no track yet".into(), |best| in_full(&best.1));
        match &self.outcome {
            Outcome::Impossible(why) => format!("impossible to make {task}: {why}"),
            Outcome::Stopped { reason, bound, .. } => {
                let bound =
                    bound.as_ref().map(|it| format!("; the longest is at most {}", in_full(it)));
                format!(
                    "{}: found {found} in {task}{}",
                    reason.in_words(),
                    bound.unwrap_or_default()
                )
            }
            _ if self.moves.is_none() => {
                format!("{found} in {task}: the longest of any number, proved")
            }
            _ => format!("{found} in {task}: the longest, proved"),
        }
    }

    fn details(&self) -> String {
        self.case.details(self.route())
    }

    fn explain(&self, _: &Run) -> String {
        let how = match &self.outcome {
            Outcome::Impossible(why) => return paragraphs([obstacle::explain(why)]),
            Outcome::Proved(_) => {
                "A search tried every track, long moves first, and left each one as soon as the \
                 free lines and cells in its reach could not make it the longest. Sums of square \
                 roots were compared exactly."
            }
            _ => {
                "The search did not get to the end. The bound is the most that the lines and cells \
                 of the empty board allow."
            }
        };
        let unit = "Lengths are in cell widths, between the centres of cells.";
        paragraphs([unit.into()].into_iter().chain(self.lengths()).chain([how.into()]))
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let heading = match view {
            View::Unsolved => format!("How long can {} be?", self.task()),
            _ => self.summary(),
        };
        self.case.figure(view, heading, self.route(), self.from, &[])
    }
}
