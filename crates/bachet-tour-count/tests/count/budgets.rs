//! Memory, time, limits and shards.

use std::time::Duration;

use bachet_board::Cell;
use bachet_core::exact::UBig;
use bachet_core::units::{Ledger, Share, Tally};
use bachet_core::{Job, Run, Stop};
use bachet_tour::Problem;
use bachet_tour_count::{Counting, count, self_avoiding};

use crate::{PLAIN, counted, number, problem};

fn refusal(problem: &Problem, memory: u64) -> String {
    count(problem, PLAIN, &Job::start(&Run::new().with_memory(memory))).unwrap_err().to_string()
}

#[test]
fn little_memory_means_more_passes() {
    let (board, knight) = ("6".parse().unwrap(), "knight".parse().unwrap());
    let from_a_corner =
        Problem::new(board, knight, false, [Some(Cell::new(0, 0)), None], &[]).unwrap();
    for (problem, budgets, tours) in [
        (problem("knight", "6x8", true), [3 << 20, 5 << 20], "55488142"),
        (from_a_corner, [1 << 19, 1 << 20], "524486"),
    ] {
        let passes = budgets.map(|memory| {
            let run = Run::new().with_memory(memory).with_threads(2);
            match count(&problem, PLAIN, &Job::start(&run)) {
                Ok(tally) => {
                    let counted = tally.whole().unwrap();
                    assert_eq!(counted.count, number(tours));
                    counted.passes
                }
                Err(error) => {
                    assert!(error.to_string().contains("needs about"));
                    0
                }
            }
        });
        assert!(passes.iter().any(|&passes| passes > 1), "{passes:?}");
    }
}

#[test]
fn what_is_out_of_reach_is_refused_with_the_cause() {
    assert!(refusal(&problem("knight", "100", true), 1 << 34).contains("limit"));
    assert!(refusal(&problem("queen", "12", false), 1 << 34).contains("limit"));
    assert!(refusal(&problem("wazir", "24", true), 1 << 26).contains("needs about"));
    assert!(refusal(&problem("knight", "10", true), 1 << 32).contains("needs about"));
    assert!(refusal(&problem("knight", "7x40", true), 1 << 20).contains("needs about"));
    for sides in [[40, 40, 1], [7, 7, 7], [2, 1 << 30, 1], [0, 3, 3], [usize::MAX; 3]] {
        assert!(self_avoiding(sides, None, &Job::start(&Run::new())).is_err());
    }
}

#[test]
fn a_count_with_no_time_is_stopped() {
    let run = Run::new().with_timeout(Duration::ZERO);
    let tally = count(&problem("knight", "8", true), PLAIN, &Job::start(&run));
    assert!(matches!(tally, Ok(Tally::Stopped { reason: Stop::Timeout, .. })));
}

/// The splits are in users' files, and must not change.
#[test]
fn shards_merge_to_the_count() {
    let clues = [(1, Cell::new(0, 0)), (13, Cell::new(2, 2)), (20, Cell::new(1, 2))];
    let (board, knight) = ("5".parse().unwrap(), "knight".parse().unwrap());
    let numbered = Problem::new(board, knight, false, [None; 2], &clues).unwrap();
    for (problem, distinct, name, units, first_share) in [
        (problem("knight", "6x8", true), false, "cut-degrees-1", 729, "48247208"),
        (problem("knight", "3x10", true), true, "whole-1", 5, "4"),
        (
            problem("wazir", "14", true),
            false,
            "grid-residues-1",
            2,
            "61059045826467621453730363836022538232",
        ),
        (
            problem("queen", "4", true),
            false,
            "subsets-1",
            8,
            "680564733841876926926749214849348099378",
        ),
        (numbered, false, "first-numbers-1", 360, "1"),
    ] {
        let (run, how) = (Run::new().with_threads(2), Counting { distinct, ..PLAIN });
        let tally = |share| count(&problem, how, &Job::start(&run).with_share(share)).unwrap();
        let shards = ["1/3", "2/3", "3/3"].map(|shard| {
            match tally(Share { shard: shard.parse().ok(), ..Share::default() }) {
                Tally::Shard(ledger) => (shard.to_owned(), *ledger),
                other => panic!("{other:?}"),
            }
        });
        assert_eq!(shards[0].1.share().to_string(), first_share);
        let merged = Ledger::merge(shards.into()).unwrap();
        let (record, share) = (merged.to_json(), merged.share());
        let split = record["split"].as_str().unwrap();
        assert_eq!((split.split('+').next(), record["units"].as_u64()), (Some(name), Some(units)));
        let tours =
            tally(Share { merged: Some(merged), ..Share::default() }).whole().unwrap().count;
        assert!(tours > UBig::ZERO && tours == counted(&problem, how).count);
        let holds_residues = ["grid-residues-1", "subsets-1"].contains(&name);
        assert!(holds_residues || share.to_string() == tours.to_string());
    }
}
