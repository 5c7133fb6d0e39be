//! What the replies of the general engine share: a number of moves, proved or not, and its words.

use crate::prelude::*;

/// A search shows that there is no solution
#[derive(Serialize, JsonSchema)]
pub(crate) struct Refuted {
    /// The kind of proof
    pub reason: &'static str,
    /// The same in words
    pub message: String,
}

/// The first line of an answer whose search ended so. Its moves are counted in `units`.
pub(crate) fn summary<T>(
    outcome: &Outcome<Vec<T>, impl Sized, impl Copy + std::fmt::Display>,
    units: &str,
    obstacle: &str,
) -> String {
    let least = |bound| format!("no solution has fewer than {}", counted(bound, units));
    match outcome {
        Outcome::Proved(moves) => format!("{}, proved fewest", counted(moves.len(), units)),
        Outcome::Found { best, bound } => {
            format!("{}, not proved fewest: {}", counted(best.len(), units), least(*bound))
        }
        Outcome::Impossible(_) => format!("impossible, proved: {obstacle}"),
        Outcome::Stopped { reason, best: Some(best), bound } => {
            let found = counted(best.len(), units);
            format!("{}: the best found has {found}, and {}", reason.in_words(), least(*bound))
        }
        Outcome::Stopped { reason, bound, .. } => {
            format!("{}: {}", reason.in_words(), least(*bound))
        }
        Outcome::GaveUp { bound } => least(*bound),
    }
}

/// The status and the headline of such a search.
pub(crate) fn verdict<T>(outcome: &Outcome<Vec<T>, impl Sized, impl Sized>) -> (Status, Headline) {
    match outcome {
        Outcome::Proved(moves) => (Status::Proved, Headline::Count(moves.len().into())),
        Outcome::Found { best, .. } => (Status::Found, Headline::Count(best.len().into())),
        Outcome::Impossible(_) => (Status::Impossible, Headline::None),
        Outcome::Stopped { .. } => (Status::Stopped, Headline::None),
        Outcome::GaveUp { .. } => (Status::GaveUp, Headline::None),
    }
}

/// Why a search that met so many `things` leaves no shorter solution.
pub(crate) fn argument<T>(
    outcome: &Outcome<Vec<T>, impl Sized, impl Copy + std::fmt::Display>,
    method: &str,
    nodes: u64,
    thing: &str,
) -> String {
    let search = format!("The method was {method}, and it met {}.", counted(nodes, thing));
    match (outcome, outcome.bound()) {
        (Outcome::Proved(moves), _) if moves.is_empty() => "It is at the goal already.".into(),
        (Outcome::Proved(moves), _) => {
            format!(
                "{search} No way of {} or fewer reaches the goal.",
                counted(moves.len() - 1, "move")
            )
        }
        (_, Some(&bound)) => format!("{search} What is proved is that {bound} or more are needed."),
        _ => {
            format!("{search} No move leads out of what it ruled out, so the goal is beyond reach.")
        }
    }
}

/// The line of a census that names some of its farthest positions.
pub(crate) fn farthest(positions: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    const LONGEST: usize = 400;
    let named = positions.into_iter().map(|position| format!("  {position}\n"));
    let named: String = named.filter(|line| line.len() <= LONGEST).collect();
    if named.is_empty() { named } else { format!("Among the farthest:\n{named}") }
}
