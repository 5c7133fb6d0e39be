//! Long tables, periods and huge heaps, against the definition.

use bachet_core::exact::UBig;
use bachet_core::simd::Simd;
use bachet_core::{Job, Random, Run};
use bachet_games::{Play, Rules, Want};

use crate::rules::parts;
use crate::{PLAYS, position, with_job};

/// The values of a game that splits heaps, from every split.
fn by_definition(name: &str, count: usize) -> Vec<usize> {
    let digits: Vec<u32> =
        name.replace("grundy", "4").chars().filter_map(|d| d.to_digit(8)).collect();
    let (mut values, mut seen_by) = (Vec::new(), vec![usize::MAX; 1 << 14]);
    for heap in 0..count {
        for (taken, digit) in digits.iter().enumerate().take(heap + 1) {
            let left = heap - taken;
            if digit & if left == 0 { 1 } else { 2 } != 0 {
                seen_by[values[left]] = heap;
            }
            let half = if name == "grundy" { left.saturating_sub(1) / 2 } else { left / 2 };
            for part in 1..=if digit & 4 == 0 { 0 } else { half } {
                seen_by[values[part] ^ values[left - part]] = heap;
            }
        }
        values.push(seen_by.iter().position(|&by| by != heap).unwrap());
    }
    values
}

pub fn values(name: &str, count: usize, play: Play, job: &Job) -> Vec<usize> {
    let (rules, heaps): (Rules, Vec<UBig>) =
        (name.parse().unwrap(), (0..count).map(UBig::from).collect());
    let values = rules.heaps("").unwrap().values(&heaps, play, job).unwrap().0;
    values.iter().map(|value| value.try_into().unwrap()).collect()
}

#[test]
fn every_vector_path_gives_the_values_of_the_definition() {
    let mut random = Random::new(7, 0);
    let named = [
        "0.6", "grundy", "0.376", "0.16", "0.56", "0.127", "0.106", "0.104", "0.007", "0.454",
        "0.444",
    ];
    let drawn = (0..30).map(|_| format!("{}.{:04o}6", 4 * random.below(2), random.below(4096)));
    let games =
        named.map(|name| (name.to_owned(), 14_000)).into_iter().chain(drawn.map(|n| (n, 4_000)));
    for (name, count) in games.chain([(format!("0.{}64", "0".repeat(40)), 4_000)]) {
        let expected = by_definition(&name, count);
        for simd in Simd::available() {
            let run = Run::new().with_memory(1 << 30);
            let found = values(&name, count, Play::Normal, &Job::start(&run).with_simd(simd));
            let wrong = found.iter().zip(&expected).position(|(a, b)| a != b);
            assert_eq!(wrong, None, "{name} on {simd}");
        }
    }
}

/// Gangolli and Plambeck, International Journal of Game Theory 18 (1989).
#[test]
fn two_threads_give_the_values_of_one() {
    let job = |threads| Job::start(&Run::new().with_threads(threads));
    for name in ["0.6", "grundy", "0.007", "0.376"] {
        assert!(
            values(name, 70_000, Play::Normal, &job(2))
                == values(name, 70_000, Play::Normal, &job(1)),
            "{name}"
        );
    }
    let rules: Rules = "0.16".parse().unwrap();
    let found = rules.heaps("").unwrap().period(Play::Normal, &job(2)).unwrap().unwrap();
    assert_eq!([found.preperiod.0, found.period.0], [105_351u32, 149_459].map(Into::into));
}

#[test]
fn periods_are_least_and_counts_follow_them() {
    let mut random = Random::new(8, 0);
    for round in 0..45 {
        let mut below = |bound| random.below(bound);
        let name = match round % 3 {
            0 => format!("take:{},{},{}", 1 + below(15), 1 + below(15), 1 + below(15)),
            1 => format!("take:{}-{}", 1 + below(6), 6 + below(9)),
            _ => format!("0.{}{}{}{}", below(4), below(4), below(4), below(4)),
        };
        for play in PLAYS {
            let mut plain: Vec<usize> = Vec::new();
            for heap in 0..1500 {
                let seen: Vec<usize> =
                    parts(&name, heap).iter().map(|left| plain[left[0]]).collect();
                let least = (0..).find(|value| !seen.contains(value)).unwrap();
                plain.push(if seen.is_empty() { usize::from(play == Play::Misere) } else { least });
            }
            let holds =
                |start: usize, period: usize| plain[start..].starts_with(&plain[start + period..]);
            let period = (1..).find(|&period| holds(750, period)).unwrap();
            let start = (0..).find(|&start| holds(start, period)).unwrap();
            let rules: Rules = name.parse().unwrap();
            with_job(|job| {
                let rules = rules.heaps("").unwrap();
                let found = rules.period(play, job).unwrap().unwrap();
                assert_eq!(
                    [found.preperiod.0, found.period.0],
                    [start.into(), period.into()],
                    "{name}"
                );
                assert_eq!(values(&name, 1500, play, job), plain, "{name}");
                for last in [0, 1, 37, 1498, 1499] {
                    let wins = plain[1..=last].iter().filter(|&&value| value > 0).count();
                    assert_eq!(rules.count_wins(&last.into(), play, job).unwrap().0, wins.into());
                }
            });
        }
    }
}

#[test]
fn splits_past_the_table_come_in_runs() {
    for name in ["0.77", "0.07", "4.3", "4.0", "0.51", "0.156"] {
        let plain = by_definition(name, 1200);
        for (heap, other) in [(1198, 0), (1199, 1), (1001, 5), (777, 14)] {
            let total = plain[heap] ^ plain[other];
            let wins = |heap: usize| {
                let value =
                    |parts: &Vec<usize>| parts.iter().fold(plain[heap], |v, &p| v ^ plain[p]);
                parts(name, heap).iter().filter(|parts| value(parts) == total).count()
            };
            let at = position(name, &format!("{heap},{other}"));
            let found = with_job(|job| at.wins(Play::Normal, Want::All, job).unwrap().0);
            assert_eq!(found.count, (wins(heap) + wins(other)).into(), "{name} {at}");
            assert!(found.listed.iter().all(|next| at.leads_to(next)));
        }
    }
}

#[test]
fn a_winning_move_on_hundreds_of_digits_leaves_a_loss() {
    let games =
        ["nim", "take:2,5,7", "take:7-10^90", "kayles", "wythoff", "empty-divide", "dynamic:3"];
    for (name, extra) in games.into_iter().flat_map(|name| (0..6u8).map(move |n| (name, n))) {
        let at = position(name, &format!("{},3^500", UBig::from(7u8).pow(300) + extra));
        with_job(|job| {
            let solution = at.solve(Play::Normal, job).unwrap();
            if let Some(next) = solution.best_move {
                assert!(at.leads_to(&next), "{name}");
                assert_eq!(
                    next.solve(Play::Normal, job).unwrap().outcome,
                    solution.outcome.opposite()
                );
            }
        });
    }
}
