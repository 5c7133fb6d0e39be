//! Random placements, queens and tours: every solution comes, nothing else does, and all as often.

use std::collections::{BTreeMap, BTreeSet};

use crate::plain_boards::{attacks, placements, tours};
use crate::shell::Shell;
use crate::verify::findings;

const DRAWS_EACH: u64 = 30;

/// Gives the method.
fn require_uniform(ask: &str, solutions: u64, spelling: fn(&str) -> String) -> String {
    let shell = Shell::new();
    let answers = shell
        .run(&format!("bachet {ask} --count {} --seed 7 --json", DRAWS_EACH * solutions))
        .answers();
    let mut tally = BTreeMap::<String, (u64, &serde_json::Value)>::new();
    for answer in &answers {
        tally.entry(spelling(answer["value"].as_str().unwrap())).or_insert((0, answer)).0 += 1;
    }
    assert_eq!(tally.len() as u64, solutions, "{ask}");
    for finding in findings(&shell, tally.values().map(|it| it.1.clone())) {
        assert_eq!(finding["value"], "checked", "{ask}: {finding}");
    }
    let chi_squared: f64 =
        tally.values().map(|it| it.0.abs_diff(DRAWS_EACH).pow(2) as f64 / DRAWS_EACH as f64).sum();
    let freedom = (solutions - 1) as f64;
    assert!(chi_squared < freedom + 5.0 * (2.0 * freedom).sqrt(), "{ask}: {chi_squared}");
    answers[0]["stats"]["method"].as_str().unwrap().to_owned()
}

#[test]
fn placements_have_equal_chances() {
    let mut methods = BTreeSet::new();
    for (piece, pieces, sides) in
        [("king", 3, [4, 4]), ("queen", 3, [4, 4]), ("bishop", 6, [4, 4]), ("rook", 2, [3, 4])]
    {
        let solutions = placements(&attacks(piece, sides, false), Some(pieces));
        let ask = format!("place random {piece} {pieces} --board {}x{}", sides[0], sides[1]);
        methods.insert(require_uniform(&ask, solutions, str::to_owned));
    }
    // A king in each block of 1x2 steps right once, at any of 21 places.
    methods.insert(require_uniform("place random king 20 --board 40x1", 21, str::to_owned));
    methods.insert(require_uniform(
        "place random knight 5 --board 5 --symmetry diagonal",
        150,
        str::to_owned,
    ));
    methods.insert(require_uniform("queens random 8", 92, str::to_owned));
    methods.insert(require_uniform("queens random 16 --symmetry quarter-turn", 64, str::to_owned));
    methods.insert(require_uniform(
        "place random amazon 21 --board 21 --symmetry quarter-turn",
        164,
        str::to_owned,
    ));
    assert!(methods.len() >= 2, "{methods:?}");
}

/// A tour is known by its moves.
fn moves(tour: &str) -> String {
    let cells: Vec<&str> = tour.split(' ').collect();
    let moves: BTreeSet<[&str; 2]> =
        cells.windows(2).map(|it| [it[0].min(it[1]), it[0].max(it[1])]).collect();
    format!("{moves:?}")
}

#[test]
fn tours_have_equal_chances() {
    let circuit = |tour: &str| moves(&format!("{tour} {}", tour.split(' ').next().unwrap()));
    for (piece, sides) in [("knight", [3, 7]), ("wazir", [3, 4]), ("king", [2, 3])] {
        let open = tours(&attacks(piece, sides, false), false);
        require_uniform(
            &format!("tour random --piece {piece} --board {}x{}", sides[0], sides[1]),
            open,
            moves,
        );
    }
    require_uniform("tour random --board 5x6 --closed", 8, circuit);
    require_uniform(
        "tour random --piece king --board 3 --closed",
        tours(&attacks("king", [3, 3], false), true),
        circuit,
    );
}

#[test]
fn a_draw_is_that_of_its_seed() {
    let shell = Shell::new();
    for ask in ["queens random 10", "place random king 9", "tour random --board 6"] {
        let fresh = shell.answer(&format!("bachet {ask}"));
        let again = shell.out(&format!(
            "bachet {ask} --seed {} --count 2 --threads 1 --value",
            fresh["input"]["seed"]
        ));
        assert_eq!(again.lines().next(), fresh["value"].as_str());
    }
    assert_eq!(shell.out("bachet place random king 17 --value"), "impossible\n");
}
