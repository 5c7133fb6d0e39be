//! Subtraction games by periodic runs, against a table of the same amounts.

use bachet_core::Random;
use bachet_core::exact::UBig;
use bachet_games::heaps::{Far, Heaps};
use bachet_games::{Play, Rules};

use crate::{PLAYS, position, with_job};

#[test]
fn runs_give_the_values_counts_and_periods_of_a_table() {
    let mut random = Random::new(24, 0);
    for round in 0..300 {
        let mut amounts: Vec<u64> =
            (0..random.below(4)).map(|_| 1 + random.below(9) as u64).collect();
        amounts.extend((0..=round % 3 / 2).map(|_| 20 + random.below(120) as u64));
        amounts.sort_unstable();
        amounts.dedup();
        let far = Heaps::Far(Far::new(amounts, 10));
        let rules: Rules = far.to_string().parse().unwrap();
        let tabled = rules.heaps("").unwrap();
        let play = PLAYS[round % 2];
        with_job(|job| {
            let heaps: Vec<UBig> =
                (0..700u32).map(UBig::from).chain([UBig::from(7u8).pow(50)]).collect();
            assert_eq!(
                far.values(&heaps, play, job).unwrap().0,
                tabled.values(&heaps, play, job).unwrap().0,
                "{far}"
            );
            for last in [&heaps[0], &heaps[333], &heaps[700]] {
                let [found, due] =
                    [&far, tabled].map(|it| it.count_wins(last, play, job).unwrap().0);
                assert_eq!(found, due, "{far} to {last}");
            }
            let [found, due] = [&far, tabled].map(|it| it.period(play, job).unwrap().unwrap());
            assert_eq!([found.preperiod, found.period], [due.preperiod, due.period], "{far}");
        });
    }
}

/// With amounts 1, 2 and a multiple M of 3, the values are 0, 1, 2 in turn, and 3 at the end of each M + 1.
#[test]
fn a_huge_amount_costs_no_time() {
    with_job(|job| {
        let value =
            |heap: &str| position("take:1,2,3e17", heap).grundy(Play::Normal, job).unwrap().0;
        let far = UBig::from(10u8).pow(40) * (3 * 10u64.pow(17) + 1);
        assert_eq!(
            [value("3e17"), value("299999999999999999"), value(&(far + 4u8).to_string())],
            [3u8, 2, 1].map(UBig::from)
        );
    });
}
