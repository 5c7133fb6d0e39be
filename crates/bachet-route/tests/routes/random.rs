//! Random small boards, with holes and reserved cells, against the brute force.

use bachet_board::{Board, Cell, Piece};
use bachet_core::{Job, Random, Run};
use bachet_route::{Rules, fewest, longest, shortest, swap};

use crate::brute::{self, Brute};
use crate::{setting, settled};

const PIECES: [&str; 9] = [
    "rook",
    "queen",
    "king",
    "wazir",
    "knight",
    "bishop+wazir",
    "rook+knight",
    "rook+ferz",
    "nightrider+wazir",
];

/// Each has at least two cells, which come shuffled. One run in four has two threads.
fn for_cases(
    cases: u64,
    sizes: &[&str],
    mut test: impl FnMut(&Board, &Piece, &[Cell], &mut Random, &Job),
) {
    let runs = [1, 1, 1, 2].map(|threads| Run::new().with_threads(threads));
    for seed in 0..cases {
        let mut random = Random::new(seed, 0);
        let (board, piece) =
            setting(sizes[random.below(sizes.len())], PIECES[random.below(PIECES.len())]);
        let mut cells: Vec<Cell> = board.cells().collect();
        random.shuffle(&mut cells);
        let [holes, reserved] =
            [3, 2].map(|most| cells.split_off(cells.len() - random.below(most)));
        let board = board.without(&holes).unwrap().reserving(&reserved).unwrap();
        test(&board, &piece, &cells, &mut random, &Job::start(&runs[seed as usize % 4]));
    }
}

#[test]
fn fewest_moves() {
    for_cases(500, &["3x2", "4x2", "3x3", "6x1"], |board, piece, cells, random, job| {
        let (kind, is_closed) = (random.below(3), random.below(3) == 0);
        let rules = Rules {
            is_closed,
            from: Some(cells[0]).filter(|_| random.below(2) == 0),
            to: Some(cells[1]).filter(|_| !is_closed && random.below(2) == 0),
            is_uncrossed: kind == 1,
            may_revisit: kind == 2,
            may_retrace: false,
        };
        let solved = fewest(board, piece, rules, job).unwrap();
        let least = solved.lower_bound.unwrap().moves();
        let moves = settled(solved.outcome).map(|route| route.moves());
        assert_eq!(moves, Brute { board, piece, rules }.fewest(), "{piece} {board:?} {rules:?}");
        assert!(moves.is_none_or(|moves| moves >= least));
    });
}

#[test]
fn longest_tracks() {
    for_cases(200, &["3x3", "4x3", "5x2", "4x4"], |board, piece, cells, random, job| {
        let (from, moves) = (Some(cells[0]).filter(|_| random.below(4) > 0), random.below(5));
        let rules = Rules { from, is_uncrossed: true, ..Rules::default() };
        let found = settled(longest(board, piece, from, Some(moves), job).unwrap().outcome);
        assert!(found.as_ref().is_none_or(|(route, _)| route.moves() == moves));
        let lengths = [found.map(|it| it.1.to_f64()), Brute { board, piece, rules }.longest(moves)];
        let [found, best] = lengths.map(|length| length.unwrap_or(-1.0));
        assert!((found - best).abs() < 1e-9, "{found} {best} {piece} {board:?} {from:?} {moves}");
    });
}

#[test]
fn longest_tracks_of_any_number_of_moves() {
    for_cases(60, &["3x3", "4x2", "3x2"], |board, piece, cells, random, job| {
        let from = Some(cells[0]).filter(|_| random.below(2) > 0);
        let length = |moves| {
            settled(longest(board, piece, from, moves, job).unwrap().outcome)
                .map(|it| it.1.to_f64())
        };
        let best = (0..board.area()).filter_map(|moves| length(Some(moves))).fold(0.0, f64::max);
        assert!((length(None).unwrap() - best).abs() < 1e-9, "{piece} {board:?} {from:?}");
    });
}

#[test]
fn shortest_routes_and_exchanges() {
    for_cases(400, &["3x3", "4x3", "7x1", "2x2x2"], |board, piece, cells, random, job| {
        let board = &if random.below(4) == 0 { board.clone().torus() } else { board.clone() };
        let sorted =
            |side: &[Cell]| board.open().filter(|&at| side.contains(&board.cell(at))).collect();

        let ends = [0, 1].map(|end| [sorted(&cells[end..=end]), Vec::new()]);
        let route = settled(shortest(board, piece, [cells[0], cells[1]], job).unwrap().outcome);
        assert_eq!(route.map(|it| it.moves()), brute::distance(board, piece, ends), "{board:?}");

        let men = (1 + random.below(2)).min(cells.len() / 2);
        let (white, black) = (&cells[..men], &cells[men..2 * men]);
        let ends = [[white, black], [black, white]].map(|sides| sides.map(sorted));
        let moves =
            settled(swap(board, piece, [[white, black], [black, white]], job).unwrap().outcome);
        assert_eq!(moves.map(|it| it.len()), brute::distance(board, piece, ends), "{board:?}");
    });
}
