//! The routes of Ball and Dudeney, and searches that are stopped.

use std::time::Duration;

use bachet_board::{Cell, Colour};
use bachet_core::{Job, Outcome, Run, Stop};
use bachet_route::{Rules, fewest, longest, swap};

use crate::{cell, setting, settled};

fn fewest_moves(piece: &str, rules: Rules) -> Option<usize> {
    let (board, piece) = setting("8", piece);
    let board = if piece.is("bishop") { board.keeping(Colour::Dark) } else { board };
    let solved = fewest(&board, &piece, rules, &Job::start(&Run::new())).unwrap();
    settled(solved.outcome).map(|route| route.moves())
}

#[test]
fn the_rook_takes_16_moves_from_every_cell_or_15_if_it_need_not_return() {
    for from in setting("4", "rook").0.cells().map(Some) {
        for (is_closed, moves) in [(true, 16), (false, 15)] {
            let rules = Rules { from, is_closed, ..Rules::default() };
            assert_eq!(fewest_moves("rook", rules), Some(moves), "{from:?}");
        }
    }
}

#[test]
fn dudeneys_bishop_takes_17_moves() {
    assert_eq!(fewest_moves("bishop", Rules { may_revisit: true, ..Rules::default() }), Some(17));
    assert_eq!(fewest_moves("bishop", Rules::new().retracing()), Some(16));
}

#[test]
fn dudeneys_queen_takes_15_moves_and_loyds_14() {
    let rules = Rules { from: cell("c3"), to: cell("f6"), is_uncrossed: true, ..Rules::default() };
    assert_eq!(fewest_moves("queen", rules), Some(15));
    let rules = Rules { is_closed: true, may_revisit: true, ..Rules::default() };
    assert_eq!(fewest_moves("queen", rules), Some(14));
}

#[test]
fn the_queens_longest_five_moves() {
    let ((board, queen), run) = (setting("8", "queen"), Run::new());
    let solved = longest(&board, &queen, cell("d1"), Some(5), &Job::start(&run)).unwrap();
    let (route, length) = settled(solved.outcome).unwrap();
    let stops: Vec<Cell> = route.stops.iter().map(|&stop| board.cell(stop)).collect();
    assert_eq!(stops, Cell::list("d1 h1 a8 h8 h2 c7").unwrap());
    assert_eq!(length.terms(), [[17, 1], [12, 2]]);
}

/// OEIS A003192.
#[test]
fn uncrossed_knights_paths() {
    let run = Run::new();
    for (side, most) in [("3", 2), ("4", 5), ("5", 10), ("6", 17)] {
        let (board, knight) = setting(side, "knight");
        let fits = |moves| {
            let solved = longest(&board, &knight, None, moves, &Job::start(&run)).unwrap();
            settled(solved.outcome).is_some()
        };
        assert!(fits(Some(most)) && !fits(Some(most + 1)), "{side}");
    }
}

#[test]
fn guarinis_knights_and_three_a_side() {
    for (size, white, black) in [("3", "a3 c3", "a1 c1"), ("3x4", "a4 b4 c4", "a1 b1 c1")] {
        let ((board, knight), run) = (setting(size, "knight"), Run::new());
        let [white, black] = [white, black].map(|side| Cell::list(side).unwrap());
        let solved =
            swap(&board, &knight, [[&white, &black], [&black, &white]], &Job::start(&run)).unwrap();
        assert_eq!(settled(solved.outcome).map(|moves| moves.len()), Some(16), "{size}");
    }
}

#[test]
fn a_spent_budget_leaves_a_true_bound() {
    let (board, queen) = setting("8", "queen");
    let runs = [Run::new().with_timeout(Duration::ZERO), Run::new().with_memory(1_000)];
    for (run, expected) in runs.iter().zip([Stop::Timeout, Stop::Memory]) {
        let solved = fewest(&board, &queen, Rules::default(), &Job::start(run)).unwrap();
        let Outcome::Stopped { reason, bound, .. } = solved.outcome else { panic!("{solved:?}") };
        assert!(reason == expected && (1..=15).contains(&bound), "{reason} {bound}");
    }
}
