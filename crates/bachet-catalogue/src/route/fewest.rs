//! `route fewest`

use std::sync::Arc;

use bachet_library::route::{LowerBound, Method, Route, Rules, Solved};

use super::case::{Case, MOST_TABLED_MOVES, Mover};
use super::obstacle::{self, Refutation};
use super::report::{self, Best, Track};
use crate::board::describe;
use crate::prelude::*;

/// Find the fewest moves that stop on or pass over every cell, each once
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Fewest {
    #[command(flatten)]
    #[serde(flatten)]
    mover: Mover,

    /// Come back to the start
    #[arg(long)]
    #[serde(default)]
    closed: bool,

    /// The start
    #[arg(long, value_name = "CELL")]
    from: Option<String>,

    /// The end
    #[arg(long, value_name = "CELL")]
    to: Option<String>,

    /// The track never meets itself, even at a corner of cells
    #[arg(long)]
    #[serde(default)]
    no_crossing: bool,

    /// Cells may repeat, but the steps between them may not
    #[arg(long)]
    #[serde(default)]
    revisit: bool,

    /// Cells and steps may both repeat
    #[arg(long)]
    #[serde(default)]
    retrace: bool,
}

impl Question for Fewest {
    type Evidence = (Best<Track>, Refutation);

    const ASK: &'static str = "route fewest";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("--piece rook --closed --explain", "16, and why no fewer"),
        ("--piece bishop --colour dark --revisit", "Dudeney's 17"),
        ("--piece queen --from c3 --to f6 --no-crossing", "Dudeney's 15"),
    ];
    const COUNTS: bool = true;

    fn refuses_seed(&self) -> bool {
        true
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let (case, mover) = self.mover.read(&inquiry.run)?;
        let job = inquiry.job();
        let rules = Rules {
            is_closed: self.closed,
            from: case.optional_cell("--from", self.from.as_deref())?,
            to: case.optional_cell("--to", self.to.as_deref())?,
            is_uncrossed: self.no_crossing,
            may_revisit: self.revisit || self.retrace,
            may_retrace: self.retrace,
        };
        let rules = rules.normal(&case.board)?;
        let [from, to] = [rules.from, rules.to].map(|end| end.map(|cell| cell.to_string()));
        inquiry.restate(&Self { mover, closed: rules.is_closed, from, to, ..*self });
        let solved = case.routes().fewest(rules, &job)?.map(Arc::new);
        let scored = solved.outcome.best().map(|route| case.scored(route));
        let bound = solved.outcome.bound().copied();
        let story = |solved| Covering { case, rules, solved };
        inquiry.conclude(report::reply(solved, scored, bound, story, &job))
    }
}

struct Covering {
    case: Case,
    rules: Rules,
    solved: Solved<Arc<Route>>,
}

impl Covering {
    fn task(&self) -> String {
        let Case { board, piece } = &self.case;
        let rules = self.rules;
        let terms = [
            rules.from.map(|from| format!(" from {from}")),
            rules.to.map(|to| format!(" to {to}")),
            rules.is_closed.then(|| " and return".into()),
            rules.is_uncrossed.then(|| ", never meeting its track".into()),
            (rules.may_revisit && !rules.may_retrace).then(|| ", making no step twice".into()),
            rules.may_retrace.then(|| ", free to retrace its steps".into()),
        ];
        let terms: String = terms.into_iter().flatten().collect();
        format!("for the {piece} to pass over every cell of {}{terms}", describe(board))
    }

    fn explain_lower_bound(&self) -> String {
        let board = &self.case.board;
        let is_closed = self.rules.is_closed;
        let [width, height, _] = board.sides();
        let lines = width.min(height);
        let turns = format!(
            "Between moves along two parallel lines there is another move, so {lines} such lines \
             take {}",
            counted(2 * lines - usize::from(!is_closed), "move")
        );
        match self.solved.lower_bound {
            Some(LowerBound::Cells { moves, longest }) => format!(
                "The route has {} to enter, and no move enters more than {}. So it takes at least {}.",
                counted(board.open().count() - usize::from(!is_closed), "cell"),
                grouped(longest),
                counted(moves, "move")
            ),
            Some(LowerBound::Ranks(_)) => format!(
                "If the rook left out a rank and a file, it would miss the cell where they meet. So \
                 it moves along every rank or along every file. {turns}."
            ),
            Some(LowerBound::Rim(moves)) => format!(
                "Say the queen moves along all but a ranks and all but b files. If a and b are 2 or \
                 more, the cells that these leave have a rim of 2a + 2b − 4, and a diagonal has at \
                 most two of them: that makes {width} + {height} − 2 moves. If a or b is 1, each \
                 cell that is left takes a diagonal, which makes more. Otherwise she moves along \
                 every rank or every file. {turns}. So she needs at least {moves}."
            ),
            _ => String::new(),
        }
    }

    /// Why the bound is above the first one.
    fn explain_search(&self, bound: usize) -> String {
        if self.solved.lower_bound.is_some_and(|first| bound <= first.moves()) {
            return String::new();
        }
        let how = match self.solved.method {
            Method::LineCovers => {
                " The lines of a route cover the board, so it listed the sets of lines that are \
                 few enough to do that, and tried to join each set into a route."
            }
            _ => "",
        };
        format!("A search showed that {} are not enough.{how}", counted(bound - 1, "move"))
    }

    fn gains(&self, route: &Route) -> String {
        if !(1..=MOST_TABLED_MOVES).contains(&route.moves()) {
            return String::new();
        }
        let entries = self.case.first_entries(&route.indexed);
        let covered = |moves: usize| entries.partition_point(|entry| entry.1 <= moves);
        let row = |(number, ends): (usize, &[usize; 2])| {
            let counts = [covered(number) - covered(number - 1), covered(number)];
            vec![self.case.written(ends), grouped(counts[0]), grouped(counts[1])]
        };
        let header = ["Move", "New cells", "So far"].map(String::from).to_vec();
        let rows = (1..).zip(route.indexed.stops.array_windows()).map(row);
        table(&[header].into_iter().chain(rows).collect::<Vec<_>>())
    }
}

impl Story for Covering {
    fn summary(&self) -> String {
        report::summary(&self.task(), &self.solved.outcome, |route| route.moves())
    }

    fn details(&self) -> String {
        self.case.details(self.solved.outcome.best())
    }

    fn explain(&self, _: &Run) -> String {
        let bound = match &self.solved.outcome {
            Outcome::Impossible(why) => return paragraphs([obstacle::explain(why)]),
            Outcome::Proved(route) if route.moves() == 0 => {
                return paragraphs(["The piece stands on the only cell.".into()]);
            }
            Outcome::Proved(route) => route.moves(),
            unproved => unproved.bound().copied().unwrap_or_default(),
        };
        let gains = self.solved.outcome.best().map(|route| self.gains(route));
        paragraphs(
            [self.explain_lower_bound(), self.explain_search(bound)].into_iter().chain(gains),
        )
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let marked = match &self.solved.outcome {
            Outcome::Impossible(why) if view != View::Unsolved => why.cells(),
            _ => self.rules.to.as_slice(),
        };
        let heading = report::heading(view, &self.task(), self);
        self.case.figure(view, heading, self.solved.outcome.best(), self.rules.from, marked)
    }
}
