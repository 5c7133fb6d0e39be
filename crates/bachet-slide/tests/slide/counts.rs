//! Censuses and scrambles.

use std::collections::{HashMap, HashSet};

use bachet_core::simd::Simd;
use bachet_core::{Job, Random, Stop};
use bachet_slide::{
    Draws, Metric, Options, Position, Puzzle, Scramble, Wanted, census, obstacle, solve,
};

use crate::brute::{distances, puzzle, random_puzzle, run};

fn brute_census(puzzle: &Puzzle, depth: usize) -> Vec<u64> {
    let mut counts = Vec::new();
    for &(distance, _) in distances(puzzle, depth).values() {
        counts.resize(counts.len().max(distance + 1), 0);
        counts[distance] += 1;
    }
    counts
}

#[test]
fn censuses_agree_with_brute_force() {
    let mut random = Random::new(8, 0);
    for (size, percent, depth) in [
        ("1x1", 0, 5),
        ("2x2", 0, 9),
        ("4x2", 0, 99),
        ("2x2x2", 10, 99),
        ("5x5", 10, 6),
        ("7x6", 10, 5),
        ("40x30", 0, 2),
        ("40x1", 0, 50),
    ] {
        for metric in [Metric::Single, Metric::Multi] {
            let puzzle = random_puzzle(size, percent, &mut random).with_metric(metric);
            let found = census(&puzzle, Some(depth), &Job::start(&run())).unwrap();
            assert_eq!(found.counts, brute_census(&puzzle, depth), "{puzzle:?}");
            assert_eq!(found.complete, found.counts.len() <= depth);
        }
    }
}

#[test]
fn the_sweep_agrees_with_a_listing_and_the_oeis() {
    // A090036, whose last term is at distance 55.
    const FIVE_BY_TWO: [u64; 30] = [
        1, 2, 3, 6, 11, 19, 30, 44, 68, 112, 176, 271, 411, 602, 851, 1232, 1783, 2530, 3567, 4996,
        6838, 9279, 12463, 16597, 21848, 28227, 35682, 44464, 54597, 65966,
    ];
    let run = run();
    let swept = census(&puzzle("5x2"), None, &Job::start(&run)).unwrap();
    assert_eq!((&swept.counts[..30], swept.counts.len()), (&FIVE_BY_TWO[..], 56));
    assert!(swept.complete && swept.method.contains("bitmaps"));

    for (metric, simd) in [Metric::Multi, Metric::Single]
        .into_iter()
        .flat_map(|m| Simd::available().into_iter().map(move |s| (m, s)))
    {
        let puzzle = random_puzzle("2x5", 0, &mut Random::new(9, 0))
            .with_metric(metric)
            .with_wall(5, 6)
            .unwrap();
        let swept = census(&puzzle, None, &Job::start(&run).with_simd(simd)).unwrap();
        let sorted = census(&puzzle, Some(16), &Job::start(&run)).unwrap();
        assert!(swept.complete && swept.method != sorted.method);
        assert_eq!(swept.counts[..=16], sorted.counts);
    }
}

#[test]
fn a_census_out_of_memory_keeps_its_exact_start() {
    let found = census(&puzzle("4x4"), Some(40), &Job::start(&run().with_memory(1 << 22))).unwrap();
    assert_eq!((found.stopped, found.complete), (Some(Stop::Memory), false));
    assert_eq!(found.counts[..13], [1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808]);
}

fn drawn(draws: &mut Draws, job: &Job) -> Position {
    match draws.draw(job) {
        Scramble::Drawn(position) => position,
        other => panic!("{other:?}"),
    }
}

#[test]
fn scrambles_are_uniform() {
    let run = run();
    let job = Job::start(&run);
    let barred = puzzle("3x2").with_wall(1, 2).unwrap();
    for (puzzle, wanted, positions) in [
        (&puzzle("2x2"), Wanted::Solvable, 12),
        (&puzzle("2x2"), Wanted::Impossible, 12),
        (&puzzle("3x2"), Wanted::Solvable, 360),
        (&puzzle("3x3"), Wanted::Distance(6), 39),
        (&puzzle("3x1"), Wanted::Impossible, 3),
        (&barred, Wanted::Solvable, 18),
    ] {
        let from = |index| Draws::new(puzzle, wanted, 7, index).unwrap();
        let mut seen: HashMap<Position, u64> = HashMap::new();
        for index in 0..200 * positions {
            *seen.entry(drawn(&mut from(index), &job)).or_default() += 1;
        }
        assert_eq!(seen.len() as u64, positions);
        // In turn, none comes again before all have come.
        let mut draws = from(0);
        let in_turn: HashSet<Position> = (0..positions).map(|_| drawn(&mut draws, &job)).collect();
        assert_eq!(in_turn.len(), seen.len());
        for (position, times) in seen {
            assert_eq!(
                obstacle(puzzle, &position).unwrap().is_some(),
                wanted == Wanted::Impossible
            );
            assert!((140..260).contains(&times), "{position} came {times} times");
        }
    }
}

#[test]
fn scrambles_lie_at_the_distance_asked() {
    let mut random = Random::new(10, 0);
    for (size, metric, distance) in [
        ("3x3", Metric::Single, 0),
        ("3x3", Metric::Single, 31),
        ("5x2", Metric::Single, 50),
        ("4x4", Metric::Single, 45),
        ("5x5", Metric::Single, 40),
        ("10x10", Metric::Single, 40),
        ("3x3x3", Metric::Single, 25),
        ("4x4", Metric::Multi, 16),
        ("3x4", Metric::Multi, 5),
    ] {
        let puzzle =
            if distance == 31 { puzzle(size) } else { random_puzzle(size, 0, &mut random) };
        let (puzzle, run) = (puzzle.with_metric(metric), run());
        let job = Job::start(&run);
        let mut draws = Draws::new(&puzzle, Wanted::Distance(distance), 7, 0).unwrap();
        for _ in 0..3 {
            let start = drawn(&mut draws, &job);
            assert_eq!(
                solve(&puzzle, &start, &Options::default(), &job).unwrap().lower_bound,
                distance
            );
        }
    }
}

#[test]
fn a_scramble_that_does_not_exist_says_so() {
    let run = run();
    let draw = |size, wanted| Draws::new(&puzzle(size), wanted, 1, 0).unwrap().draw(&run);
    assert!(matches!(draw("3x3", Wanted::Distance(32)), Scramble::TooFar { farthest: 31, .. }));
    assert!(matches!(draw("5x2", Wanted::Distance(60)), Scramble::TooFar { farthest: 55, .. }));
    assert_eq!(draw("2x1", Wanted::Impossible), Scramble::AllSolvable);
}
