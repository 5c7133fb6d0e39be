use bachet_core::{Job, Random};
use bachet_slide::{Metric, Options, Position, Puzzle, estimate, solve};

use crate::brute::{distances, position, puzzle, random_puzzle, run, sample};

fn value(puzzle: &Puzzle, start: &Position, heuristic: &str, job: &Job) -> usize {
    estimate(puzzle, start, &heuristic.parse().unwrap(), job).unwrap().value
}

#[test]
fn no_estimate_is_too_high_and_each_leads_to_every_shortest_solution() {
    let mut random = Random::new(3, 0);
    let job = Job::start(&run());
    for (round, size) in ["4x2", "2x4", "2x2x2"].iter().cycle().take(12).enumerate() {
        let metric = if round % 2 == 0 { Metric::Single } else { Metric::Multi };
        let puzzle = random_puzzle(size, round / 6 * 10, &mut random).with_metric(metric);
        for (tiles, distance, ways) in sample(&distances(&puzzle, 24), 10, &mut random) {
            let start = position(&puzzle, &tiles);
            let manhattan = value(&puzzle, &start, "manhattan", &job);
            for heuristic in ["walking-distance", "tables:7,1,3/2,4/5,6+1,2,3,4,5/6/7"] {
                assert!(value(&puzzle, &start, heuristic, &job) <= distance);
                let options = Options::default().all().with_heuristic(heuristic.parse().unwrap());
                let search = solve(&puzzle, &start, &options, &job).unwrap();
                assert_eq!((search.lower_bound, search.count), (distance, Some(ways)), "{start}");
            }
            assert!(value(&puzzle, &start, "walking-distance", &job) >= manhattan);
            assert_eq!(value(&puzzle, &start, "tables:1,2,3,4,5,6,7", &job), distance);
        }
    }
}

#[test]
fn korfs_first_position_has_the_published_estimates() {
    let start: Position = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse().unwrap();
    let puzzle = puzzle("4x4").with_goal(Position::blank_first(start.size())).unwrap();
    let job = Job::start(&run());
    let one_by_one = "tables:1/2/3/4/5/6/7/8/9/10/11/12/13/14/15";
    for (heuristic, published) in [("manhattan", 41), (one_by_one, 41), ("linear-conflict", 43)] {
        assert_eq!(value(&puzzle, &start, heuristic, &job), published, "{heuristic}");
    }
}

#[test]
fn the_farthest_walking_distance_on_4x4_is_takahashis_70() {
    let start: Position = "0 15 14 13/12 11 10 9/8 7 6 5/4 3 2 1".parse().unwrap();
    assert_eq!(value(&puzzle("4x4"), &start, "walking-distance", &Job::start(&run())), 70);
}

#[test]
fn patterns_that_do_not_suit_the_tray_are_refused() {
    let puzzle = puzzle("3x2");
    for (heuristic, words) in [
        ("tables:1,2/3", "add /4/5"),
        ("tables:1,2/2,3,4,5", "tile 2 twice"),
        ("tables:1,2,3/4,5,6", "tile 6"),
        ("tables:0,1,2/3,4,5", "`0`"),
        ("tables:1,2//3,4,5", "is no tile"),
    ] {
        let job = Job::start(&run());
        let refused = heuristic.parse().and_then(|it| estimate(&puzzle, puzzle.goal(), &it, &job));
        let message = refused.unwrap_err().to_string();
        assert!(message.contains(words), "{heuristic}: {message}");
    }
}
