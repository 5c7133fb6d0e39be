//! The arguments behind the `slide` answers, worked on the position in hand.

use bachet_library::slide::workings::classic::{self, Argument, Part, WayOut};
use bachet_library::slide::workings::distance_bound;
use bachet_library::slide::{Method, Metric, Obstacle, Puzzle, Search, UsualGoal};

use super::case::Case;
use crate::prelude::*;

const MOST_SHOWN: usize = 30;
const MOST_SHOWN_CELLS: usize = 100;

pub(super) fn wrapped_lines(lines: &[String]) -> String {
    lines.iter().map(|line| wrapped(line) + "\n").collect()
}

/// Why the position can be solved, or why not and what would mend that.
pub(super) fn solvability(case: &Case, obstacle: Option<Obstacle>) -> String {
    let mut lines = Vec::new();
    let Some(argument) = classic::argument(&case.puzzle, &case.position) else {
        return "Bars part the blank from its goal cell, so no moves can make the goal.\n".into();
    };
    if argument.moves_to_settle > 0 {
        let shown = if case.puzzle.size().cells() <= MOST_SHOWN_CELLS {
            format!(", which gives {}", argument.settled)
        } else {
            String::new()
        };
        let moves = counted(argument.moves_to_settle, "move");
        lines.push(format!("First bring the blank to its goal cell, in {moves}{shown}."));
    }
    lines.push(
        "A trip that brings the blank back has an even number of moves, and each is one swap. \
         So the tiles can only change by an even number of swaps."
            .into(),
    );
    let swaps = cycles_and_inversions(&argument, &mut lines);
    lines.push(String::new());
    match classic::parts(&case.puzzle) {
        None if swaps.is_multiple_of(2) => {
            lines.push("Every even order can be reached on such a tray, so it is solvable.".into());
        }
        None => lines.push("An odd order can't be reached, so it is impossible.".into()),
        Some(parts) => {
            blocks(&parts, &mut lines);
            lines.push(match obstacle {
                None => "Each part holds its own tiles in such an order, so it is solvable.".into(),
                Some(Obstacle::Parity { .. }) => "The order is odd, so it is impossible.".into(),
                Some(obstacle) => format!("Here {obstacle}. So it is impossible."),
            });
        }
    }
    if obstacle.is_some() {
        ways_out(case, &mut lines);
    }
    wrapped_lines(&lines)
}

/// Returns the number of swaps.
fn cycles_and_inversions(argument: &Argument, lines: &mut Vec<String>) -> u64 {
    let cycle = |tiles: &Vec<u32>| {
        format!("({})", abridged(tiles.iter().map(u32::to_string), MOST_SHOWN, " "))
    };
    let swaps: u64 = argument.cycles.iter().map(|cycle| cycle.len() as u64 - 1).sum();
    let sum = |terms: Vec<String>| match terms.len() {
        2..=MOST_SHOWN => terms.join(" + ") + " = ",
        _ => String::new(),
    };
    lines.extend([
        String::new(),
        "Ball's cycles (each tile stands where the goal has the next):".into(),
    ]);
    lines.push(match argument.cycles.len() {
        0 => "  none: every tile is in place".into(),
        _ => format!("  {}", abridged(argument.cycles.iter().map(cycle), MOST_SHOWN, " ")),
    });
    lines.push(format!(
        "  A cycle of n tiles is n - 1 swaps: {}{}, which is {}.",
        sum(argument.cycles.iter().map(|cycle| (cycle.len() - 1).to_string()).collect()),
        counted(swaps, "swap"),
        odd_or_even(swaps)
    ));

    let led = |&(tile, later): &(u32, u32)| format!("{tile} before {}", counted(later, "tile"));
    let inversions: u64 = argument.inversions.iter().map(|led| u64::from(led.1)).sum();
    lines.extend([
        String::new(),
        "Loyd's inversions (a tile read before one that the goal puts earlier):".into(),
    ]);
    if inversions > 0 {
        lines
            .push(format!("  {}", abridged(argument.inversions.iter().map(led), MOST_SHOWN, ", ")));
    }
    lines.push(format!(
        "  That is {}{}, which is {} too.",
        sum(argument.inversions.iter().map(|led| led.1.to_string()).collect()),
        counted(inversions, "inversion"),
        odd_or_even(inversions)
    ));
    swaps
}

fn blocks(parts: &[Part], lines: &mut Vec<String>) {
    lines.push(
        "On this tray an even order is not enough. Tiles pass each other only where the blank can \
         go round, and with the blank home each stays in its own part (Wilson's theorem):"
            .into(),
    );
    for Part { cells, is_ring } in parts.iter().take(MOST_SHOWN) {
        let cells = abridged(cells.iter().map(usize::to_string), MOST_SHOWN, " ");
        let freedom =
            if *is_ring { "a ring, whose tiles can only go round" } else { "any even order" };
        lines.push(format!("  cells {cells}: {freedom}"));
    }
    if parts.len() > MOST_SHOWN {
        lines.push(format!("  and {}", counted(parts.len() - MOST_SHOWN, "more part")));
    }
    lines
        .push(format!("  any {}cell keeps its tile", if parts.is_empty() { "" } else { "other " }));
}

fn ways_out(case: &Case, lines: &mut Vec<String>) {
    let ways = classic::ways_out(&case.puzzle, &case.position);
    if !ways.is_empty() {
        lines.extend([String::new(), "The classic ways out, each tried on this position:".into()]);
    }
    for (way, works) in ways {
        let change = match way {
            WayOut::Goal(UsualGoal::BlankLast) => {
                "another goal, with the blank last (--goal blank-last)"
            }
            WayOut::Goal(UsualGoal::BlankFirst) => {
                "another goal, with the blank first (--goal blank-first)"
            }
            WayOut::Goal(UsualGoal::Spiral) => "another goal, the spiral (--goal spiral)",
            WayOut::QuarterTurn => "a quarter turn of the tray, clockwise",
            WayOut::QuarterTurnBack => "a quarter turn of the tray, anticlockwise",
            WayOut::SixAndNine => "the 6 and the 9 turned over",
        };
        lines.push(format!("  {change}: {}", if works { "works" } else { "does not work" }));
    }
}

/// Where the solution and its lower bound come from.
pub(super) fn length(case: &Case, search: &Search) -> String {
    let distances = counted(distance_bound(&case.puzzle, &case.position), "move");
    let mut lines = vec![match case.puzzle.metric() {
        Metric::Single => format!(
            "The tiles' distances from their goal cells add up to {distances}, so no solution is shorter."
        ),
        _ => format!(
            "A push moves one line by one cell, so the tiles' distances need at least {distances}."
        ),
    }];
    if !search.passes.is_empty() {
        lines.push(format!(
            "The search ({}) tried every path up to each length in turn, and dropped a path only \
             when its moves and an estimate that is never too high came to more:",
            search.method
        ));
        // A pass that was begun again on better tables counts as one.
        for passes in search.passes.chunk_by(|a, b| a.0 == b.0) {
            let bound = passes[0].0;
            let nodes = passes.iter().map(|pass| pass.1).sum::<u64>();
            let end = match search.outcome {
                _ if bound < search.lower_bound => "no solution",
                Outcome::Proved(_) => "solved",
                _ => "not finished",
            };
            lines.push(format!("  up to {bound} moves: {end} ({})", counted(nodes, "position")));
        }
        let is_settled = |pass: &(usize, u64)| pass.0 < search.lower_bound;
        if let (Outcome::Proved(moves), true) =
            (&search.outcome, search.passes.iter().all(is_settled))
        {
            lines.push(format!("  a solution of {} was met on the way", case.length(moves)));
        }
        if case.puzzle.metric() == Metric::Single {
            lines.push("All solutions have the parity of those distances, so every other length is skipped.".into());
        }
    }
    lines.extend(match &search.outcome {
        Outcome::Proved(moves) => {
            Some(format!("So the shortest solution has {}.", case.length(moves)))
        }
        Outcome::Found { best: moves, .. } if search.method == Method::Beam => Some(format!(
            "This solution of {} comes from a beam search, which makes every move from the \
             positions in hand, and keeps those that look easiest: {} in all. It may have dropped \
             the way to a shorter one.",
            case.length(moves),
            grouped(search.beam_nodes)
        )),
        Outcome::Found { best: moves, .. } => Some(format!(
            "This solution of {} was built without search, by {}: tiles are put in place from the \
             outside in, and then left alone.",
            case.length(moves),
            search.method
        )),
        _ => Some(format!(
            "So no solution has fewer than {} moves.",
            grouped(search.lower_bound as u64)
        )),
    });
    wrapped_lines(&lines)
}

/// How many positions can be reached, as the theory gives it.
pub(super) fn reachable(puzzle: &Puzzle) -> String {
    let Some(parts) = classic::parts(puzzle) else {
        return format!("half of the {}! arrangements", puzzle.size().cells());
    };
    let orders = parts.iter().map(|Part { cells, is_ring }| match is_ring {
        true => format!("times {} turns of a ring", cells.len()),
        false => format!("times {}!/2 even orders of a part", cells.len()),
    });
    spaced(["the cells that the blank can reach".to_owned()].into_iter().chain(orders))
}
