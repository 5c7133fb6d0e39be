use std::time::Duration;

use bachet_core::{Job, Outcome, Random, Run, Stop, Stopper};
use bachet_slide::{
    Draws, Method, Metric, Options, Position, Puzzle, Scramble, Search, Wanted, solve,
};

use crate::brute::{assert_solves, distances, position, puzzle, random_puzzle, run, sample};

fn scrambled(puzzle: &Puzzle, seed: u64) -> Position {
    let drawn = Draws::new(puzzle, Wanted::Solvable, seed, 0).unwrap().draw(&run());
    let Scramble::Drawn(start) = drawn else { panic!("{drawn:?}") };
    start
}

/// Requires a valid solution, and returns its length too.
fn solved(puzzle: &Puzzle, start: &Position, options: &Options, run: &Run) -> (usize, Search) {
    let search = solve(puzzle, start, options, &Job::start(run)).unwrap();
    let moves = search.outcome.best().unwrap_or_else(|| panic!("{puzzle:?}: {search:?}"));
    assert_solves(puzzle, start, moves);
    let length = moves.length(puzzle.metric());
    assert!(search.lower_bound <= length);
    assert!(search.lower_bound == length || !matches!(search.outcome, Outcome::Proved(_)));
    (length, search)
}

fn quick(puzzle: &Puzzle, seed: u64) -> usize {
    solved(puzzle, &scrambled(puzzle, seed), &Options::default().fast(), &run()).0
}

fn within(milliseconds: u64) -> Options {
    Options::default().shorten(Duration::from_millis(milliseconds))
}

#[test]
fn any_tray_goal_and_metric_is_solved_and_time_never_makes_it_longer() {
    let mut random = Random::new(7, 0);
    let sizes = [
        "1x1", "1x5", "2x2", "3x3", "7x2", "2x2x2", "1x3x4", "5x5", "3x3x3", "8x6", "2x30",
        "17x16", "7x7x6",
    ];
    for (round, size) in sizes.iter().cycle().take(3 * sizes.len()).enumerate() {
        let metric = if round % 2 == 0 { Metric::Single } else { Metric::Multi };
        let puzzle = random_puzzle(size, round % 3 * 12, &mut random).with_metric(metric);
        let start = scrambled(&puzzle, round as u64);
        let (first, _) = solved(&puzzle, &start, &Options::default().fast(), &run());
        let (later, _) = solved(&puzzle, &start, &within(100), &run().with_threads(1 + round % 3));
        assert!(later <= first, "{puzzle:?} from {start}");
    }
}

#[test]
fn the_quickest_setting_repeats_on_every_vector_path_and_any_threads() {
    let puzzle = puzzle("6x5");
    let start = scrambled(&puzzle, 1);
    let moves = |run: Run| solved(&puzzle, &start, &Options::default().fast(), &run).1.outcome;
    assert_eq!(moves(run().with_threads(1).without_vectors()), moves(run().with_threads(3)));
}

#[test]
fn the_quickest_setting_is_near_the_published_optima() {
    // Uniform positions need 52.6 moves on 4×4 (Korf and Schultze, 2005), and about 101 on 5×5.
    for (size, most) in [("4x4", 57), ("5x5", 110)] {
        let mean = (0..30).map(|seed| quick(&puzzle(size), seed)).sum::<usize>() / 30;
        assert!(mean <= most, "{size}: {mean}");
    }
}

#[test]
fn the_quickest_setting_beats_construction_on_large_and_thin_trays() {
    // Construction alone takes about 2,100, 17,400 and 3,850.
    for (size, most) in [("10x10", 1_250), ("20x20", 13_000), ("3x30", 3_000)] {
        let moves = quick(&puzzle(size), 1);
        assert!(moves <= most, "{size}: {moves}");
    }
}

#[test]
fn an_easy_position_is_proved_and_does_not_wait() {
    let mut random = Random::new(8, 0);
    for metric in [Metric::Single, Metric::Multi] {
        let puzzle = random_puzzle("4x2", 0, &mut random).with_metric(metric);
        for (tiles, distance, _) in sample(&distances(&puzzle, usize::MAX), 20, &mut random) {
            let (length, search) =
                solved(&puzzle, &position(&puzzle, &tiles), &within(1 << 40), &run());
            assert_eq!((length, search.lower_bound), (distance, distance));
        }
    }
}

#[test]
fn a_budget_ends_it_with_a_solution() {
    let puzzle = puzzle("7x7");
    let start = scrambled(&puzzle, 1);
    let stopper = Stopper::default();
    stopper.stop();
    let brief = run().with_timeout(Duration::from_millis(200));
    for (run, stop) in [(brief, Stop::Timeout), (run().with_stopper(stopper), Stop::Interrupt)] {
        for options in [within(1 << 40), Options::default()] {
            let (length, search) = solved(&puzzle, &start, &options, &run);
            assert_eq!(search.outcome.stop(), Some(stop));
            assert!(length <= quick(&puzzle, 1));
        }
    }
    let (_, search) = solved(&puzzle, &start, &within(200), &run().with_memory(1 << 20));
    assert!(matches!(search.outcome, Outcome::Found { .. }) && search.method == Method::Beam);
}

#[test]
fn loops_without_a_square() {
    for (width, height, corridor) in
        [(3, 5, 2), (5, 3, 2), (7, 4, 2), (7, 5, 3), (12, 9, 4), (80, 86, 40)]
    {
        // Only the rim and one column are open.
        let is_open = |x, y| x == 0 || x == corridor || x == width - 1 || y == 0 || y == height - 1;
        let mut puzzle = puzzle(&format!("{width}x{height}"));
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            for (u, v) in [(x + 1, y), (x, y + 1)] {
                if u < width && v < height && !(is_open(x, y) && is_open(u, v)) {
                    puzzle = puzzle.with_wall(y * width + x + 1, v * width + u + 1).unwrap();
                }
            }
        }
        let seeds = if width < 20 { 3 } else { 1 };
        assert!((0..seeds).map(|seed| quick(&puzzle, seed)).sum::<usize>() > 0);
    }
}

#[test]
fn a_hundred_square_takes_under_2_7_million_moves() {
    let moves = quick(&puzzle("100x100"), 1);
    assert!(moves < 2_700_000, "{moves}");
}

#[test]
fn a_solution_too_long_for_the_memory_is_not_begun() {
    let puzzle = puzzle("500x500");
    let job = Job::start(&run().with_memory(1 << 26));
    let outcome =
        solve(&puzzle, &scrambled(&puzzle, 1), &Options::default().fast(), &job).unwrap().outcome;
    assert!(matches!(outcome, Outcome::Stopped { reason: Stop::Memory, best: None, .. }));
}
