//! Misère quotients, against published ones and plain minimax.

use std::collections::HashMap;

use bachet_core::{Job, Random};
use bachet_games::misere::quotient::Quotient;
use bachet_games::misere::quotient_for;
use bachet_games::{Method, Outcome, Play, Rules, Want};

use crate::rules::{Numbers, sum_moves, text};
use crate::{position, with_job};

fn whole(name: &str, job: &Job) -> Quotient {
    let rules: Rules = name.parse().unwrap();
    Quotient::seek(&[rules.heaps("").unwrap()], job).unwrap().quotient
}

/// Plambeck and Siegel, Journal of Combinatorial Theory A 115 (2008), and Plambeck, Integers 5 (2005).
#[test]
fn orders_and_periods_are_the_published_ones() {
    let published = [
        ("0.123", 20, 5),
        ("0.15", 42, 10),
        ("0.34", 12, 8),
        ("0.71", 36, 6),
        ("0.75", 8, 2),
        ("0.77", 40, 12),
    ];
    for (name, order, period) in published {
        let quotient = with_job(|job| whole(name, job));
        assert_eq!(
            (quotient.order(), quotient.maps()[0].period().unwrap()[1]),
            (order, period),
            "{name}"
        );
    }
    let presentation = with_job(|job| whole("0.123", job)).presentation();
    assert_eq!((presentation.generators.len(), presentation.p_portion.len()), (4, 5));
}

fn is_win(name: &str, mut heaps: Numbers, known: &mut HashMap<Numbers, bool>) -> bool {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    if let Some(&is_win) = known.get(&heaps) {
        return is_win;
    }
    let options = sum_moves(name, &heaps);
    let wins = options.is_empty() || options.into_iter().any(|next| !is_win(name, next, known));
    known.insert(heaps, wins);
    wins
}

#[test]
fn partial_quotients_agree_with_plain_minimax() {
    let mut random = Random::new(23, 0);
    let mut found = 0;
    for _ in 0..60 {
        let name =
            format!("{}.{:03o}", 4 * usize::from(random.below(6) == 0), 1 + random.below(511));
        with_job(|job| {
            // A few have no finite quotient even so far.
            let Some(quotient) = quotient_for(&position(&name, "7"), job).unwrap() else { return };
            found += 1;
            let presentation = quotient.presentation();
            let mut known = HashMap::new();
            for _ in 0..30 {
                let heaps: Numbers = (0..=random.below(4)).map(|_| random.below(8)).collect();
                let elements =
                    heaps.iter().map(|&heap| quotient.maps()[0].element(&heap.into()).unwrap());
                let product = elements.fold(0, |all, element| quotient.times(all, element));
                let is_loss =
                    presentation.p_portion.contains(&presentation.elements[usize::from(product)]);
                assert_eq!(is_loss, !is_win(&name, heaps.clone(), &mut known), "{name} {heaps:?}");
                let options = sum_moves(&name, &heaps).into_iter();
                let due = options.filter(|next| !is_win(&name, next.clone(), &mut known)).count();
                let wins =
                    position(&name, &text(&heaps)).wins(Play::Misere, Want::Count, job).unwrap().0;
                assert_eq!(wins.count, due.into(), "{name} {heaps:?}");
            }
        });
    }
    assert!(found > 55, "{found}");
}

#[test]
fn a_period_gives_the_heaps_that_were_never_taken_in() {
    for (name, heap) in [("0.123", 60), ("0.34", 50), ("0.75", 30), ("0.71", 28), ("4.2", 24)] {
        with_job(|job| {
            assert!(whole(name, job).maps()[0].last_heap() < heap, "{name}");
            let mut known = HashMap::new();
            for heaps in [vec![heap, 2], vec![heap - 1, 3], vec![heap, 1, 4]] {
                let at = position(name, &text(&heaps));
                let (wins, method) = at.wins(Play::Misere, Want::All, job).unwrap();
                let due = sum_moves(name, &heaps)
                    .into_iter()
                    .filter(|next| !is_win(name, next.clone(), &mut known));
                assert_eq!(
                    (wins.listed.len(), method),
                    (due.count(), Method::MisereQuotient),
                    "{name} {at}"
                );
            }
        });
    }
}

#[test]
fn a_winning_move_on_hundreds_of_digits_leaves_a_loss() {
    with_job(|job| {
        for (name, at) in [
            ("kayles", "7^300,5,5"),
            ("0.15", "10^200"),
            ("kayles+nim", "10^100+3"),
            ("0.123+0.75", "9^90+8^80"),
        ] {
            let at = position(name, at);
            let next = at.solve(Play::Misere, job).unwrap().best_move;
            let next = next.unwrap_or_else(|| {
                at.any_move().unwrap().solve(Play::Misere, job).unwrap().best_move.unwrap()
            });
            assert_eq!(next.solve(Play::Misere, job).unwrap().outcome, Outcome::Loss, "{name}");
        }
    });
}
