//! Recurrences, formulas and ranges, held to plain counts.

use bachet::board::{Board, Extent, Glue};
use bachet::place::{self, Problem};
use bachet::{Recurrence, Run, tour};
use serde_json::json;

use crate::plain_boards::{LEAPERS, attacks, placements, tours};
use crate::shell::Shell;
use crate::verify::rejects;

const PRIME: u64 = 1_000_000_007;

#[test]
fn cases() {
    crate::cases::run_cases("sequences", false);
}

#[test]
fn stored_answers_open() {
    crate::stored::reopen(include_str!("../stored/sequences-1.jsonl"));
}

/// Its first terms, modulo the prime.
fn terms(recurrence: &Recurrence, number: usize) -> Vec<u64> {
    let prime = i128::from(PRIME);
    let mut terms: Vec<u64> =
        recurrence.first_terms.iter().map(|it| it.modulo(PRIME).unwrap()).collect();
    let coefficients: Vec<i128> =
        recurrence.coefficients.iter().map(|it| it.to_i128().unwrap() % prime).collect();
    while terms.len() < number {
        let products =
            coefficients.iter().zip(terms.iter().rev()).map(|(c, &term)| c * i128::from(term));
        terms.push(products.sum::<i128>().rem_euclid(prime) as u64);
    }
    terms.truncate(number);
    terms
}

fn strips() -> impl Iterator<Item = (&'static str, usize, Glue)> {
    let widths = LEAPERS.into_iter().flat_map(|piece| (1..=3).map(move |width| (piece, width)));
    widths.flat_map(|(piece, width)| [Glue::Flat, Glue::Cylinder].map(|glue| (piece, width, glue)))
}

/// The last term is far past those that are stated, and is counted by the methods for any board.
#[test]
fn recurrences_of_placements_give_the_plain_counts() {
    let run = Run::new();
    for (name, width, glue) in strips() {
        let piece = name.parse().unwrap();
        let recurrence =
            place::recurrence(width as u64, glue, &piece, &run).unwrap().or_error().unwrap();
        let terms = terms(&recurrence, 81);
        for (length, &term) in terms.iter().enumerate().take(18 / width + 1) {
            let plain = placements(&attacks(name, [width, length], glue == Glue::Cylinder), None);
            assert_eq!(term, plain, "{name} {width}x{length} {glue:?}");
        }
        let problem = Problem::most(Board::new(width, 80).unwrap().glued(glue), piece);
        let by_size = place::count_by_size(&problem, &run).unwrap().or_error().unwrap();
        assert_eq!(
            terms[80],
            by_size.iter().map(|it| it.modulo(PRIME).unwrap()).sum::<u64>() % PRIME
        );
    }
}

#[test]
fn recurrences_of_tours_give_the_plain_counts() {
    let run = Run::new();
    for (name, width, glue) in strips().filter(|&it| it != ("knight", 3, Glue::Cylinder)) {
        for is_closed in
            [true, false].into_iter().filter(|&it| it || (name, width) != ("knight", 3))
        {
            let piece = name.parse().unwrap();
            let recurrence = tour::recurrence(width as u64, glue, &piece, is_closed, &run)
                .unwrap()
                .or_error()
                .unwrap();
            let terms = terms(&recurrence, 61);
            for (length, &term) in
                terms.iter().enumerate().take(if name == "king" { 10 } else { 20 } / width + 1)
            {
                let plain =
                    tours(&attacks(name, [width, length], glue == Glue::Cylinder), is_closed);
                assert_eq!(term, plain, "{name} {width}x{length} {glue:?} {is_closed}");
            }
            // A row of holes keeps the board from being taken for a strip.
            let holes: Vec<_> =
                (0..width as u32).map(|column| bachet::board::Cell::new(column, 60)).collect();
            let tours = tour::Tours::new(
                Board::new(width, 61).unwrap().without(&holes).unwrap().glued(glue),
                piece,
            );
            let tours = if is_closed { tours.closed() } else { tours };
            assert_eq!(
                tour::count_modulo(&tours, PRIME, &run).unwrap().proved(),
                Some(terms[60]),
                "{name} {width}"
            );
        }
    }
}

#[test]
fn knuth_and_elkies_recurrence_has_order_21_in_half_the_length() {
    let knight = "knight".parse().unwrap();
    let found =
        tour::recurrence(3, Glue::Flat, &knight, true, &Run::new()).unwrap().or_error().unwrap();
    let even: Vec<i128> =
        found.coefficients.iter().skip(1).step_by(2).map(|it| it.to_i128().unwrap()).collect();
    assert_eq!((even.len(), &even[..4], even[20]), (21, &[6, 64, -200, -1000][..], 131_072));
}

#[test]
fn formulas_give_the_plain_counts_from_their_first_n_and_no_earlier() {
    let run = Run::new();
    let riders = ["rook", "bishop", "queen", "amazon", "nightrider"].map(|name| (name, Glue::Flat));
    let leapers = LEAPERS.into_iter().flat_map(|name| [(name, Glue::Flat), (name, Glue::Cylinder)]);
    for (name, glue) in leapers.chain(riders) {
        for pieces in 0..=if name == "nightrider" { 3 } else { 4 } {
            let formula = place::formula(&name.parse().unwrap(), pieces, glue, &run)
                .unwrap()
                .or_error()
                .unwrap();
            assert_eq!(formula.is_proved(), name != "amazon" || pieces < 2);
            for n in 0..if pieces < 4 { 12 } else { 10 } {
                let plain =
                    placements(&attacks(name, [n; 2], glue == Glue::Cylinder), Some(pieces));
                let given = formula.at(n as u64).map(|it| it.to_u128().unwrap());
                assert_eq!(
                    given,
                    (n as u64 >= formula.from).then_some(plain.into()),
                    "{pieces} {name} {n} {glue:?}"
                );
            }
        }
    }
}

#[test]
fn counts_on_whole_boards_are_the_plain_ones() {
    let run = Run::new();
    for name in LEAPERS.into_iter().chain(["queen", "amazon", "nightrider", "bishop"]) {
        for (sides, pieces) in [([30, 19], 2), ([14, 11], 3), ([4, 40], 3), ([35, 3], 4)] {
            let extent = Extent::new(sides[0] as u64, sides[1] as u64).unwrap();
            let count =
                place::count_on_whole_board(&extent, &name.parse().unwrap(), Some(pieces), &run);
            let plain = placements(&attacks(name, sides, false), Some(pieces));
            assert_eq!(
                count.unwrap().or_error().unwrap().to_u128(),
                Some(plain.into()),
                "{name} {sides:?}"
            );
        }
    }
    // A108792.
    assert_eq!(Shell::new().out("bachet place count queen 5 --board 11 --value"), "6110256\n");
}

#[test]
fn a_range_gives_what_its_questions_give_alone() {
    let shell = Shell::new();
    for (ask, size) in [
        ("tour count --piece king --board", "2x"),
        ("tour count --piece wazir --directed --from a1 --board", "3x"),
        ("tour count --to a1 --piece wazir --board", "1x"),
        ("tour count --mod 1000 --board", "3x"),
        ("place count king 6 --board", "3x"),
        ("place count knight --total --board", "2x"),
        ("route count --self-avoiding", "2x"),
    ] {
        let alone =
            shell.out(&format!("for n in $(seq 16); do bachet {ask} {size}$n --value; done"));
        assert_eq!(shell.out(&format!("bachet {ask} {size}1..16 --value")), alone, "{ask}");
        let answers = shell.run(&format!("bachet {ask} {size}1..16 --json")).answers();
        assert!(answers.iter().map(|it| it["value"].as_str().unwrap()).eq(alone.lines()), "{ask}");
    }
}

#[test]
fn several_ranges_make_a_table() {
    let shell = Shell::new();
    let ask = "bachet place count king 2 --board 2..4x2..3";
    let table = "      2   3\n  2   0   4\n  3   4  16\n  4  12  37\nthe last range runs across; all proved\n";
    assert_eq!(shell.out(ask), table);
    assert_eq!(shell.out(&format!("{ask} --bfile --offset 1")), "1 0\n2 4\n3 4\n");
    assert!(
        shell
            .out(&format!("{ask} --csv"))
            .starts_with("n1,n2,status,value,seconds,nodes\n2,2,proved,0,")
    );
    shell.refuses(&format!("{ask} --bfile"), "--offset");
    shell.refuses("bachet queens count 4..8:2 --bfile", "--offset");
    assert_eq!(shell.out("bachet queens count 4..8:2 --bfile --offset 2"), "2 2\n3 4\n4 92\n");
}

#[test]
fn a_sweep_goes_on_from_the_middle_of_its_checkpoint() {
    let shell = Shell::new();
    let ask = "bachet tour count --closed --board 3x1..2000 --mod 1000000007 --value";
    shell.write("stored", include_bytes!("../stored/strip-checkpoint-1.bin"));
    assert_eq!(shell.out(&format!("{ask} --checkpoint stored")), shell.out(ask));
    shell.refuses("bachet tour count --board 3x1..20 --checkpoint stored", "another question");
    shell.refuses("bachet tour count --board 5..6 --checkpoint other", "one count");

    let ask = "bachet tour count --closed --board 5x200 --value";
    let stopped = shell.run(&format!("{ask} --checkpoint lone --timeout 0.01"));
    assert_eq!(stopped.out, "stopped\n");
    assert_eq!(shell.out(&format!("{ask} --checkpoint lone")), shell.out(ask));
}

#[test]
fn forged_structures_are_refuted() {
    rejects(
        "place strip king 4",
        json!([
            {"/result/coefficients/0": "3", "/value": "3 7 -2 -3"},
            {"/result/first_terms/2": "22"},
            {"/result/generating_function": "1"},
            {"/input/width": 5},
        ]),
    );
    rejects(
        "place formula knight 3",
        json!([{"/result/from": 3}, {"/result/from": 5}, {"/input/piece": "king"}, {"/value": "n"}]),
    );
    rejects(
        "tour count --board 3x10^18 --closed --mod 1000",
        json!([
            {"/result/recurrence/coefficients/1": "7"},
            {"/result/residue": "1", "/value": "1"},
        ]),
    );
    rejects("place count queen 3 --board 10^9", json!([{"/input/board": "999999999x999999999"}]));
    rejects(
        "tour count --board 6 --closed --distinct",
        json!([{"/result/classes/half-turn": "18", "/result/classes/none": "1222"}]),
    );
}
