//! The `route` commands, as users run them.

use bachet_core::Random;
use serde_json::{Value, json};

use crate::cases::run_cases;
use crate::shell::Shell;

const GUARINI: &str = "swap --piece knight --board 3 --white a3,c3 --black a1,c1";

#[test]
fn cases() {
    run_cases("routes", false);
    run_cases("routes", true);
}

#[test]
fn stored_routes_verify_and_give_the_same_value_again() {
    crate::stored::reopen(include_str!("../stored/routes-1.jsonl"));
}

/// A question on a small board, box or torus, with holes and reserved cells.
fn random_question(random: &mut Random) -> Value {
    const PIECES: &str = "rook queen king wazir knight bishop amazon rook+ferz nightrider+wazir \
                          rook+leaper:0,2 rider:0,2+king";
    const SIZES: [[usize; 3]; 7] =
        [[3, 2, 1], [3, 3, 1], [4, 3, 1], [5, 2, 1], [6, 1, 1], [2, 2, 2], [3, 2, 2]];
    let pieces: Vec<&str> = PIECES.split_whitespace().collect();
    let ([width, height, levels], piece) =
        (SIZES[random.below(SIZES.len())], pieces[random.below(pieces.len())]);
    let name = |at: usize| {
        format!("{}.{}:{}", at % width + 1, at / width % height + 1, at / width / height + 1)
    };
    let mut cells: Vec<String> = (0..width * height * levels).map(name).collect();
    random.shuffle(&mut cells);
    let [without, reserved] = [3, 2].map(|most| cells.split_off(cells.len() - random.below(most)));
    let [is_torus, is_closed, has_start, has_end] =
        [5, 3, 2, 2].map(|odds| random.below(odds) == 0);
    // A track round a torus needs steps that go less than half way.
    let may_measure = !is_torus || height >= 3 && ["rook", "queen", "king"].contains(&piece);
    let (from, men) = (has_start.then_some(&cells[0]), (1 + random.below(3)).min(cells.len() / 2));
    let (ask, mut input) = match random.below(8) {
        0 => ("shortest", json!({ "from": cells[0], "to": cells[1] })),
        1 => ("swap", json!({ "white": cells[..men], "black": cells[men..2 * men] })),
        2 | 3 if may_measure => ("longest", json!({ "from": from, "moves": random.below(7) })),
        kind => {
            let to = (has_end && !is_closed).then_some(&cells[1]);
            let mut input = json!({ "closed": is_closed, "from": from, "to": to });
            input["no_crossing"] = (kind == 4 && may_measure).into();
            input["revisit"] = (kind == 5).into();
            ("fewest", input)
        }
    };
    input["board"] = format!("{width}x{height}x{levels}").into();
    (input["piece"], input["torus"]) = (piece.into(), is_torus.into());
    (input["without"], input["reserved"]) = (without.into(), reserved.into());
    json!({ "ask": format!("route {ask}"), "input": input })
}

#[test]
fn the_checker_agrees_on_random_questions() {
    const QUESTIONS: usize = 1_000;
    let (shell, mut random) = (Shell::new(), Random::new(0, 0));
    let questions = (0..QUESTIONS).map(|_| random_question(&mut random).to_string() + "\n");
    shell.write("questions.jsonl", questions.collect::<String>());
    shell.out("bachet batch questions.jsonl --json --explain > answers.jsonl");
    let verdicts = shell.run("bachet verify answers.jsonl --value").out;
    for (verdict, answer) in verdicts.lines().zip(shell.read("answers.jsonl").lines()) {
        assert_ne!(verdict, "invalid", "{answer}");
    }
    let checked = verdicts.lines().filter(|&verdict| verdict == "checked").count();
    assert!(checked > QUESTIONS * 99 / 100, "{checked}");
}

#[test]
fn tampered_answers_are_invalid() {
    let route = |stops: &str| {
        let stops: Vec<&str> = stops.split(' ').collect();
        json!({ "route": stops, "best": stops.len() - 1, "bound": stops.len() - 1 })
    };
    let track = |stops: &str, length: Value| json!({ "route": route(stops)["route"], "best": length, "bound": length });
    let none = |reason: &str, cells: &[&str], counts: [u32; 2]| {
        ("impossible", json!({ "reason": reason, "cells": cells, "counts": counts }))
    };
    let (rook, queen) = ("fewest --piece rook --board 3", "fewest --piece queen --board 3");
    let (trip, reach) = (
        "shortest --piece rook --from a1 --to h8 --without a4",
        "longest --piece queen --board 3 --from a1 --moves 3",
    );
    let swap = "swap --piece rook --board 3x2 --white a1 --black c1";
    let moves = |moves: Value| json!({ "best": moves.as_array().unwrap().len(), "bound": moves.as_array().unwrap().len(), "moves": moves });
    let forgeries = [
        (rook, ("4", route("a1 c1 c3 a3 a2")), "misses b2"),
        (rook, ("6", route("a1 b1 c1 c3 a3 a2 b2")), "fewer moves than 6"),
        (rook, ("5", route("a1 c1 c3 a3 a2 c2")), "a second time to c2"),
        (rook, ("1", route("a1 c3")), "not one of the piece's"),
        (&format!("{rook} --closed --revisit"), ("5", route("a1 c1 c3 a3 a2 b2")), "ends on b2"),
        (&format!("{rook} --revisit"), ("2", route("a1 c1 a1")), "repeats a step"),
        (&format!("{queen} --no-crossing"), ("3", route("a1 b2 a2 b1")), "meets the track"),
        (rook, none("exhausted", &[], [0; 2]), "does not hold"),
        (rook, none("colours", &["a1"], [5, 4]), "does not hold"),
        (rook, none("dead-ends", &["a1", "a3", "c3"], [0; 2]), "does not hold"),
        (rook, none("unreachable", &["a1", "c3"], [0; 2]), "does not hold"),
        (trip, ("2", route("a1 a8 h8")), "not one of the piece's"),
        (trip, ("3", route("a1 b1 b8 h8")), "fewer moves than 3"),
        (trip, none("unreachable", &[], [0; 2]), "does not hold"),
        (reach, ("6", track("a1 c1 c3 a3", json!([[6, 1]]))), "finds a track that is longer"),
        (reach, ("9", track("a1 c1 c3 a3", json!([[9, 1]]))), "result.best should be"),
        (reach, none("too-few-cells", &[], [0; 2]), "does not hold"),
        (swap, ("2", moves(json!([["a1", "c1"], ["c1", "a1"]]))), "can't be made"),
        (swap, ("1", moves(json!([["a1", "b1"]]))), "to their places"),
        (GUARINI, none("exhausted", &[], [0; 2]), "does not hold"),
        (GUARINI, none("unbalanced", &["a1"], [2, 1]), "does not hold"),
        ("count 8x8", ("12871", json!({ "count": "12871" })), "gives"),
        ("count 4x4 --self-avoiding", ("70", json!({ "count": "70" })), "gives"),
        (
            "count 900000x900000 --mod 1000000007",
            ("1", json!({ "residue": "1" })),
            "the formula gives",
        ),
    ];
    let shell = Shell::new();
    for (question, (value, result), words) in forgeries {
        let mut answer = shell.answer(&format!("bachet route {question}"));
        answer["status"] = if value == "impossible" { value } else { "proved" }.into();
        (answer["value"], answer["result"]) = (value.into(), result);
        shell.write("forged.jsonl", answer.to_string());
        let ran = shell.run("bachet verify forged.jsonl");
        assert!(ran.code == Some(1) && ran.out.contains(words), "{answer}: {ran:?}");
    }
}

#[test]
fn a_stopped_search_gives_its_best_route_and_its_bound() {
    let shell = Shell::new();
    for question in
        ["fewest --piece queen --board 30", "longest --piece queen --moves 40 --board 20"]
    {
        let ran = shell.run(&format!("bachet route {question} --timeout 2 --json"));
        let answer = ran.answers().remove(0);
        assert_eq!((ran.code, &answer["result"]["reason"]), (Some(3), &json!("timeout")));
        assert!(answer["result"]["route"].is_array() && !answer["result"]["bound"].is_null());
        shell.write("answer.jsonl", answer.to_string());
        assert_eq!(shell.run("bachet verify answer.jsonl --timeout 2 --value").out, "partly\n");
    }
}

#[test]
fn shards_of_a_self_avoiding_count_add_up() {
    let shell = Shell::new();
    shell.out("for i in 1 2; do bachet route count 6 --self-avoiding --shard $i/2; done > parts");
    assert_eq!(shell.out("bachet merge parts --value"), "575780564\n");
}

#[test]
fn every_question_is_drawn_solved_unsolved_and_played() {
    let shell = Shell::new();
    for question in [
        "count 3x2",
        "count 2x2x1 --self-avoiding",
        "fewest --piece rook --board 3 --torus",
        "longest --piece queen --board 3 --moves 2",
        "shortest --piece camel --board 4 --from a1 --to b4",
        "swap --piece rook --board 2 --white a1 --black b2",
    ] {
        for drawing in ["solved.svg", "unsolved.svg --unsolved", "played.gif"] {
            shell.out(&format!("bachet route {question} --draw {drawing}"));
        }
        assert_ne!(shell.read("solved.svg"), shell.read("unsolved.svg"), "{question}");
        assert!(std::fs::read(shell.path("played.gif")).unwrap().starts_with(b"GIF"));
    }
}
