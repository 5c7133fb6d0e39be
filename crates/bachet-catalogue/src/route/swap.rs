//! `route swap`

use bachet_library::board::Cell;
use bachet_library::route::Solved;

use super::case::{Case, Mover};
use super::obstacle::{self, Refutation};
use super::report::{self, Best, Scored};
use crate::board::{Diagram, cells, describe, names, pieces};
use crate::prelude::*;

const LONGEST_SHOWN_RING: usize = 40;

/// Find the fewest moves, in any order of colours, that exchange or rearrange white and black men
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Swap {
    #[command(flatten)]
    #[serde(flatten)]
    mover: Mover,

    /// Where White's men start
    #[arg(long, value_name = "CELLS", required = true)]
    white: Vec<String>,

    /// Where Black's men start
    #[arg(long, value_name = "CELLS", required_unless_present = "to_white")]
    #[serde(default)]
    black: Vec<String>,

    /// Where White's men must end [default: where Black's start]
    #[arg(long, value_name = "CELLS")]
    #[serde(default)]
    to_white: Vec<String>,

    /// Where Black's men must end [default: where White's start]
    #[arg(long, value_name = "CELLS")]
    #[serde(default)]
    to_black: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Moves {
    /// For each move, the cell that a man leaves and that to which he goes
    moves: Vec<[Printed<Cell>; 2]>,
}

impl Question for Swap {
    type Evidence = (Best<Moves>, Refutation);

    const ASK: &'static str = "route swap";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("--piece knight --board 3 --white a3,c3 --black a1,c1 --explain", "Guarini's 16"),
        ("--piece knight --board 3x4 --white a4,b4,c4 --black a1,b1,c1", "three a side"),
        (
            "--piece knight --board 3 --white a3,c3 --black a1,c1 --to-white a1,a3 --to-black c1,c3",
            "a quarter turn",
        ),
    ];
    const COUNTS: bool = true;

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let (case, mover) = self.mover.read(&inquiry.run)?;
        let job = inquiry.job();
        let white = cells(&self.white).map_err(|error| error.at("--white"))?;
        let black = cells(&self.black).map_err(|error| error.at("--black"))?;
        let to_white = cells(&self.to_white).map_err(|error| error.at("--to-white"))?;
        let to_black = cells(&self.to_black).map_err(|error| error.at("--to-black"))?;
        let is_exchange = to_white.is_empty() && to_black.is_empty();
        if !is_exchange && (to_white.is_empty() || to_black.is_empty() && !black.is_empty()) {
            refuse!("give both --to-white and --to-black, or neither for an exchange");
        }
        inquiry.restate(&Self {
            mover,
            white: names(white.clone()),
            black: names(black.clone()),
            to_white: names(to_white.clone()),
            to_black: names(to_black.clone()),
        });
        let ends = if is_exchange { [&black[..], &white] } else { [&to_white[..], &to_black] };
        let solved = case.routes().rearrange([&white, &black], ends, &job)?;
        let scored = solved.outcome.best().map(|moves| {
            let written = moves.iter().map(|ends| ends.map(Printed)).collect();
            Scored::by_moves(moves.len(), Moves { moves: written })
        });
        let index = |cell: Cell| case.board.index(cell).expect("the solver has placed it");
        let homes = [white, black].map(|side| side.into_iter().map(index).collect());
        let goal = (!is_exchange)
            .then(|| [to_white, to_black].map(|side| side.into_iter().map(index).collect()));
        let solved = solved.map(|moves| moves.into_iter().map(|ends| ends.map(index)).collect());
        let bound = solved.outcome.bound().copied();
        let story = |solved| Exchange { case, homes, goal, solved };
        inquiry.conclude(report::reply(solved, scored, bound, story, &job))
    }
}

struct Exchange {
    case: Case,
    /// The indices of White and of Black.
    homes: [Vec<usize>; 2],
    /// Where they must end, unless they are to change places.
    goal: Option<[Vec<usize>; 2]>,
    solved: Solved<Vec<[usize; 2]>>,
}

impl Exchange {
    fn task(&self) -> String {
        let Case { board, piece } = &self.case;
        let men = self.homes[0].len();
        if self.goal.is_some() {
            let men = pieces(men + self.homes[1].len(), piece);
            return format!("to rearrange {men} on {}", describe(board));
        }
        format!("to exchange {} a side on {}", pieces(men, piece), describe(board))
    }

    fn diagram(&self, men: &[Vec<usize>; 2], letters: [char; 2]) -> Diagram {
        let mut diagram = Diagram::new(self.case.board.clone());
        let mut white = men[0].clone();
        white.sort_unstable();
        diagram.add(letters[0], &white, &white);
        diagram.add(letters[1], &men[1], &[]);
        diagram
    }

    /// Dudeney's buttons and strings, where they open out into one ring with every man on it.
    fn ring(&self) -> Option<String> {
        let Case { board, piece } = &self.case;
        let first = self.homes[0][0];
        let mut ring = vec![first];
        loop {
            let last = ring[ring.len() - 1];
            let before = ring[ring.len().saturating_sub(2)];
            let [one, other] = board.attacks(piece, last)[..] else { return None };
            match if one == before { other } else { one } {
                next if next == first => break,
                _ if ring.len() == LONGEST_SHOWN_RING => return None,
                next => ring.push(next),
            }
        }
        let button = |index: &usize| match self.homes.iter().position(|it| it.contains(index)) {
            Some(side) => format!("{} ({})", self.case.name(*index), ["white", "black"][side]),
            None => self.case.name(*index),
        };
        self.homes.concat().iter().all(|home| ring.contains(home)).then(|| {
            format!(
                "Take the cells as buttons and the moves as strings. They open out into a ring: {}. \
                 No man can pass another on it, so they keep their order and can only go round.",
                ring.iter().map(button).collect::<Vec<_>>().join(", ")
            )
        })
    }
}

impl Story for Exchange {
    fn summary(&self) -> String {
        report::summary(&self.task(), &self.solved.outcome, Vec::len)
    }

    fn details(&self) -> String {
        let written = |moves: &Vec<_>| spaced(moves.iter().map(|ends| self.case.written(ends)));
        let moves = self.solved.outcome.best().map(|moves| wrapped(&written(moves)) + "\n");
        let text = |men| self.diagram(men, ['W', 'B']).text();
        let goal = self.goal.as_ref().map(|men| format!("Goal:\n{}", text(men)));
        moves.unwrap_or_default() + &text(&self.homes) + &goal.unwrap_or_default()
    }

    fn explain(&self, _: &Run) -> String {
        let bound = match &self.solved.outcome {
            Outcome::Impossible(why) => {
                return paragraphs([obstacle::explain(why)].into_iter().chain(self.ring()));
            }
            Outcome::Proved(moves) => moves.len(),
            unproved => unproved.bound().copied().unwrap_or_default(),
        };
        let unhindered = self.solved.lower_bound.map(|first| first.moves());
        let free = unhindered.map_or("Every man that is not in place must move.".into(), |moves| {
            format!(
                "If no man were ever in another's way, the best pairing of men and places would \
                 take {}. No way is shorter.",
                counted(moves, "move")
            )
        });
        let mirror = match self.goal {
            None => {
                " The goal is the start with the colours changed, so one search serves for both ends."
            }
            Some(_) => "",
        };
        let searched = unhindered.filter(|&moves| moves < bound).map(|_| {
            format!(
                "A search that went on from {} showed that fewer than {bound} are not enough.{mirror}",
                counted(self.solved.nodes, "position")
            )
        });
        paragraphs(self.ring().into_iter().chain([free]).chain(searched))
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        let diagram = self.diagram(&self.homes, [self.case.letter(); 2]);
        let heading = report::heading(view, &self.task(), self);
        let named = |side: &Vec<usize>| spaced(side.iter().map(|&index| self.case.name(index)));
        let goal = self.goal.as_ref().map(|[white, black]| {
            let black = if black.is_empty() {
                String::new()
            } else {
                format!(", and Black on {}", named(black))
            };
            format!("White ends on {}{black}.", named(white))
        });
        let notes = self.case.legend().into_iter().chain(goal).collect();
        let start = Figure::still(diagram.with_track(&[])?, heading, notes);
        Ok(Some(match (view, self.solved.outcome.best()) {
            (View::Solved, Some(moves)) => {
                Figure::still(diagram.positions(moves)?, start.heading, start.notes)
            }
            (View::Animated, Some(moves)) => diagram.moving(moves.clone(), start)?,
            _ => start,
        }))
    }
}
