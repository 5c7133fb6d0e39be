//! A game under one kind of play, and what the replies about it share.

use std::fmt::{self, Display};

use bachet_library::Exact;
use bachet_library::game::workings::Heaps;
use bachet_library::game::{self, Method, Play, Player, Position, Rules, Solution};

use super::quotient::Presented;
use crate::prelude::*;

pub(super) const ADVICE: &str = "--timeout SECONDS or Ctrl-C stops it, and says how far it looked";

#[derive(Clone)]
pub(super) struct Case {
    pub rules: Rules,
    pub play: Play,
    /// Who is to move, if that matters.
    pub player: Player,
}

/// The work was stopped while it made a table of Grundy values
#[derive(Serialize, JsonSchema)]
pub(super) struct Unfinished {
    /// The budget that ran out
    reason: Printed<Stop>,
    /// How many heaps had been valued
    heaps: usize,
}

/// A number or a position, with the middle of a long one left out.
pub(super) fn brief(item: impl Display) -> String {
    const END: usize = 30;
    const SHORTEST_CUT: usize = 2 * END + 10;
    let mut letters: Vec<char> = item.to_string().chars().collect();
    if letters.len() >= SHORTEST_CUT {
        letters.splice(END..letters.len() - END, ['…']);
    }
    letters.into_iter().collect()
}

impl Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.play == Play::Misere {
            f.write_str("misère ")?;
        }
        match &self.rules {
            Rules::Sos { diagonals: false } => f.write_str("sos without diagonals"),
            Rules::Graph(graph) => {
                let nodes = counted(graph.nodes(), "node");
                write!(f, "graph of {nodes} and {}", counted(graph.edges(), "edge"))
            }
            Rules::Sum(games) => {
                let name = |game: &Rules| {
                    Self { rules: game.clone(), play: Play::Normal, ..*self }.to_string()
                };
                f.write_str(&abridged(games.iter().map(name), 6, " + "))
            }
            rules if rules.to_string() == "0.77" => f.write_str("kayles"),
            rules => f.write_str(&brief(rules)),
        }
    }
}

impl Case {
    /// The game and the position, to start a sentence with.
    pub fn at(&self, position: &Position) -> String {
        match position {
            Position::Hand(hand) if hand.last().is_none() => format!("{self} at the start"),
            _ => format!("{self} at {}", brief(position)),
        }
    }

    /// Reads one, with this case's player to move.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        Ok(self.rules.position(text)?.with_player(self.player))
    }

    /// The player to move, in words.
    pub fn mover(&self) -> String {
        if self.rules.is_partisan() {
            format!("{}, moving first,", self.player)
        } else {
            "the player to move".into()
        }
    }

    /// The quotient, if that was the method, by which a result on this position can be checked.
    pub fn certificate(&self, position: &Position, method: Method, run: &Run) -> Option<Presented> {
        let found =
            (method == Method::MisereQuotient).then(|| game::quotient_for(position, run))?;
        Some(Presented::of(&found.ok()?.proved()??))
    }

    pub fn heaps(&self) -> Option<&Heaps> {
        if let Rules::Heaps(heaps) = &self.rules { Some(heaps) } else { None }
    }

    /// For a story, which does without a solution that is past the budgets.
    pub fn solve(&self, position: &Position, run: &Run) -> Option<Solution> {
        game::solve(position, self.play, run).ok()?.proved()
    }

    /// The reply for what was proved, or one that says how far the work came.
    pub fn reply<T>(
        self,
        found: Exact<T>,
        job: &Job,
        proved: impl FnOnce(Self, T) -> Reply,
    ) -> Reply {
        match found {
            Exact::Proved(found) => proved(self, found),
            Exact::Stopped(reason) => self.stopped(reason, job),
        }
    }

    fn stopped(&self, reason: Stop, job: &Job) -> Reply {
        let tabled = self.heaps().filter(|heaps| heaps.has_values(self.play));
        let heaps = tabled.map_or(0, |heaps| heaps.valued(job));
        let how_far = match (heaps, &job.share().checkpoint) {
            (0, _) => return Reply::stopped(reason, "").by("a search", job),
            (_, None) => format!("{} of {self}, with no period proved", counted(heaps, "heap")),
            (_, Some(_)) => format!(
                "{} heaps, with no period proved: the same command goes on from the checkpoint",
                grouped(heaps)
            ),
        };
        let summary = format!("{} after {how_far}", reason.in_words());
        let evidence = Unfinished { reason: Printed(reason), heaps };
        Reply::new(Status::Stopped, Headline::None, evidence, summary).by(Method::GrundyTable, job)
    }
}
