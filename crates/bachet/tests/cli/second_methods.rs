//! `verify` as a second program: against forgeries, shards, proofs and its own budgets.

use bachet_core::Random;
use serde_json::{Value, json};

use crate::mutation::{pick, rounds};
use crate::shell::{Shell, finish, wait_until};
use crate::verify::findings;

fn answers(shell: &Shell, question: &str) -> Vec<Value> {
    shell.run(&format!("bachet {question} --json")).answers()
}

fn detail(finding: &Value) -> &str {
    finding["result"]["detail"].as_str().unwrap()
}

fn expect_all(shell: &Shell, lines: &[Value], verdict: &str) {
    let findings = findings(shell, lines.iter().cloned());
    assert_eq!(findings.len(), lines.len());
    for (finding, line) in findings.iter().zip(lines) {
        assert_eq!(finding["value"], verdict, "{}: {line}", detail(finding));
    }
}

/// Each gives the answers to some neighbouring questions.
const RANGES: [&str; 34] = [
    "slide census 3x3 --depth 5..9",
    "slide scramble 4x4 --length 30..34 --seed 1",
    "slide scramble 4x4 --length 12..15 --metric multi --seed 1",
    "hanoi solve 5..9 --pegs 4",
    "hanoi census 3..6",
    "rings solve 5..9",
    "queens count 8..12",
    "queens count 8..12 --distinct",
    "place count king 3..7 --board 7",
    "place count knight 3 --board 40..43",
    "place count bishop --board 4..7",
    "place most knight --board 3..6 --count",
    "place fewest queen --board 4..8 --count",
    "place no-three 4..7 --count",
    "pieces check queen --board 5..8",
    "pieces openings 1..4",
    "tour count --board 3x20..26 --closed",
    "tour count --piece wazir --board 4..7 --distinct",
    "tour stuck --board 5..6",
    "route count 3..7x5 --self-avoiding",
    "route fewest --piece queen --board 2..4",
    "shuffle order out --cards 10..16",
    "shuffle longest 40..50",
    "shuffle group in out --cards 8..14",
    "trick piles --cards 27 --piles 3 --target 4..9",
    "derange count 5..12",
    "treize --ranks 4..8",
    "mousetrap count 6..10",
    "mousetrap count 5..8 --hits",
    "bulgarian census 20..26",
    "game grundy 0.6 3000..3010",
    "game moves chomp 5..9x4",
    "game solve sos 5..10x1",
    "mechanics sail --sail-angle 20 --course 60..64 --resistance 0.1",
];

/// Value and evidence fit each other, since they are true of another question.
#[test]
fn the_answer_to_a_neighbouring_question_is_invalid() {
    let shell = Shell::new();
    let mut random = Random::new(15, 0);
    for range in RANGES {
        let honest = answers(&shell, range);
        assert!(honest.iter().all(|answer| answer["status"] != "error"), "{range}");
        expect_all(&shell, &honest, "checked");
        let forged = (0..4 * rounds()).filter_map(|_| {
            let mut forged = pick(&honest, &mut random).clone();
            let other = pick(&honest, &mut random);
            forged["input"] = other["input"].clone();
            (forged["value"] != other["value"]).then_some(forged)
        });
        let forged: Vec<Value> = forged.collect();
        assert!(!forged.is_empty(), "{range}");
        expect_all(&shell, &forged, "invalid");
    }
}

fn claim(ask: &str, input: Value, count: &str) -> Value {
    json!({
        "format": 1, "ask": ask, "input": input, "status": "proved", "value": count,
        "result": { "count": count },
    })
}

#[test]
fn cheap_tests_refute_what_is_too_large_to_repeat() {
    let none = |ask: &str, input: Value| {
        json!({
            "format": 1, "ask": ask, "input": input, "status": "impossible",
            "value": "impossible", "result": { "reason": "exhausted" },
        })
    };
    let circuits = json!({ "piece": "knight", "board": "12x12", "closed": true, "directed": true });
    let shell = Shell::new();
    // It ends by going seven steps round a square, where five the other way would do.
    let usual = shell.answer("bachet slide census 7x7 --depth 0")["input"]["goal"].clone();
    let mut wasteful = shell.answer(&format!(
        "bachet slide solve \"$(bachet slide scramble 7x7 --seed 1 --value)\" --fast \
         --goal \"$(bachet slide apply {usual} RDLURDL --value)\""
    ));
    let moves = format!("{}RULDRUL", wasteful["result"]["moves"].as_str().unwrap());
    let length = wasteful["result"]["length"].as_u64().unwrap() + 7;
    wasteful["status"] = "proved".into();
    wasteful["value"] = length.to_string().into();
    wasteful["input"]["fast"] = false.into();
    wasteful["input"]["goal"] = usual;
    wasteful["result"] = json!({ "moves": moves, "length": length, "lower_bound": length });
    let mut sparse = shell.answer("bachet place most king --board 200");
    sparse["result"] = json!({
        "best": 1, "bound": 1, "placement": [{ "piece": "king", "cells": ["a1"] }],
    });
    sparse["value"] = "1".into();
    let forged = [
        claim("queens count", json!({ "n": 27 }), "234907967154122530"),
        claim("queens count", json!({ "n": 27 }), &"4".repeat(30)),
        claim("queens count", json!({ "n": 17 }), "95815108"),
        claim("queens count", json!({ "n": 29, "torus": true }), "605917055360"),
        claim("mousetrap count", json!({ "cards": 20 }), "2000000000000000000"),
        claim("tour count", circuits.clone(), "0"),
        claim("tour count", circuits.clone(), "12345678901234567890123"),
        claim("tour count", circuits, &"2".repeat(200)),
        claim(
            "place count",
            json!({ "piece": "queen", "number": 9, "board": "99x99" }),
            &"1".repeat(32),
        ),
        none(
            "tour find",
            json!({ "piece": "knight", "board": "30x30", "closed": true, "without": ["h8", "i8"] }),
        ),
        none("queens find", json!({ "n": 500, "fixed": ["a1"] })),
        wasteful,
        sparse,
    ];
    expect_all(&shell, &forged, "invalid");
}

#[test]
fn published_counts_are_checked() {
    let circuits = |board: &str| json!({ "piece": "knight", "board": board, "closed": true });
    let mut classes = circuits("6x6");
    classes["distinct"] = true.into();
    let published = [
        // A175881, Jelliss's notes, A007764, A018807, A000170, A007705, A007709 and A048987.
        claim("tour count", circuits("6x8"), "55488142"),
        claim("tour count", classes, "1245"),
        claim("route count", json!({ "size": "8x8", "self_avoiding": true }), "3266598486981642"),
        claim(
            "place count",
            json!({ "piece": "king", "number": 36, "board": "12x12" }),
            "5109144543",
        ),
        claim("queens count", json!({ "n": 14 }), "365596"),
        claim("queens count", json!({ "n": 17, "torus": true }), "140692"),
        claim("mousetrap count", json!({ "cards": 12 }), "3674670"),
        claim("pieces openings", json!({ "plies": 5 }), "4865609"),
    ];
    expect_all(&Shell::new(), &published, "checked");
}

/// Changes the first sum of a shard, and all that must then change with it.
fn with_false_sum(shard: &Value) -> Value {
    let mut forged = shard.clone();
    let record = &mut forged["result"]["shard"];
    let divisor = record["divisor"].as_u64().unwrap();
    let sum: u128 = record["sums"][0].as_str().unwrap().parse().unwrap();
    let whole = sum / u128::from(divisor) + 1;
    record["sums"][0] = (whole * u128::from(divisor)).to_string().into();
    record["checksum"] = bachet_core::units::checksum(record).into();
    forged["value"] = whole.to_string().into();
    forged["stats"] = json!({});
    forged
}

#[test]
fn a_shard_of_each_split_is_counted_again() {
    let shell = Shell::new();
    for (question, split) in [
        ("queens count 11 --distinct", "column-classes-1"),
        ("queens count 12", "column-classes-1"),
        ("queens count 13 --torus --distinct", "column-sets-1"),
        ("queens count 13 --fixed b3", "column-sets-1"),
        ("queens count 8 --distinct", "first-columns-1"),
        ("place count queen 4 --board 6 --distinct", "first-pieces-1"),
        ("place no-three 6 --count --fixed a1,c2", "first-pieces-1"),
        ("place cover rook 1 knight 2 --board 4 --count --distinct", "first-pieces-1"),
        ("place fewest queen --board 7 --count --independent", "first-coverers-1"),
        ("pieces check rook,knight --board 12", "kings-1"),
        ("pieces openings 5", "positions-1"),
        ("mousetrap count 10", "last-cards-1"),
        ("mousetrap count 9 --hits --first 3", "last-cards-1"),
        ("tour count --board 6x8 --closed", "cut-degrees-1"),
        ("tour count --board 8x6 --closed --directed", "cut-degrees-1"),
        ("route count 11x11 --self-avoiding", "grid-residues-1"),
        ("tour count --board 5", "whole-1"),
    ] {
        let shards = ["1/5", "2/5", "5/5"]
            .map(|it| answers(&shell, &format!("{question} --shard {it}")).remove(0));
        assert_eq!(shards[0]["result"]["shard"]["split"], split, "{question}");
        expect_all(&shell, &shards, "checked");
        expect_all(&shell, &[with_false_sum(&shards[0])], "invalid");
    }
}

#[test]
fn a_count_too_large_to_repeat_is_sampled() {
    let shell = Shell::new();
    shell.out("for part in $(seq 400); do echo '{\"ask\":\"queens count\",\"input\":{\"n\":17,\"shard\":\"'$part'/400\"}}'; done > asked");
    shell.out("bachet batch asked --json > shards");
    let mut merged = shell.answer("bachet merge shards");
    let verified = |line: &Value| {
        shell.write("line", line.to_string());
        shell.run("bachet verify line --timeout 3 --threads 1 --json").answers().remove(0)
    };
    let finding = verified(&merged);
    assert_eq!(finding["value"], "partly", "{finding}");
    assert!(detail(&finding).contains(" of 400 shards, chosen at random"), "{finding}");
    let sums = merged["stats"]["shards"]["sums"].as_array_mut().unwrap();
    sums.rotate_left(1);
    assert!(detail(&verified(&merged)).contains("another sum for shard"));
    merged["stats"]["shards"]["sums"][0] = "0".into();
    assert!(detail(&verified(&merged)).contains("does not add up"));
}

#[test]
fn a_resumed_count_still_lists_its_shards() {
    let shell = Shell::new();
    shell.out("bachet queens count 13 --checkpoint kept");
    let answer = shell.answer("bachet queens count 13 --checkpoint kept");
    let sums = answer["stats"]["shards"]["sums"].as_array().unwrap();
    let sums = sums.iter().map(|sum| sum.as_str().unwrap().parse::<u64>().unwrap());
    assert_eq!((sums.len(), sums.sum()), (1024, 73712));
}

#[test]
fn a_proof_is_held_against_its_question() {
    let shell = Shell::new();
    let proved = [
        "place most amazon --board 6 --fixed b1",
        "place fewest knight --board 5 --protected --torus",
        "place fewest queen --board 6 --independent --without c3",
        "place cover queen 1 knight 1 --board 4 --least --reserved b2",
        "place cover rook 1 bishop 1 --board 4 --torus",
        "place no-three 4 --fixed a1,b2",
    ]
    .map(|question| shell.answer(&format!("bachet {question} --proof proofs")));
    for finding in findings(&shell, proved.iter().cloned()) {
        assert!(finding["value"] == "checked" && detail(&finding).contains("DRAT"), "{finding}");
    }
    let mut foreign = proved[0].clone();
    foreign["result"]["proof"] = proved[2]["result"]["proof"].clone();
    expect_all(&shell, &[foreign], "invalid");

    let answer = &proved[2..3];
    let [cnf, drat] = ["cnf", "drat"].map(|it| answer[0]["result"]["proof"][it].as_str().unwrap());
    let formula = shell.read(cnf);
    let lemmas = shell.read(drat);
    for (formula, lemmas) in [
        (formula.clone() + "1 0\n-1 0\n", "0\n"),
        (formula.clone(), "0\n"),
        (formula.clone(), ""),
        (formula.clone(), "x\n"),
        (formula.lines().take(60).map(|line| format!("{line}\n")).collect(), &lemmas),
    ] {
        shell.write(cnf, formula);
        shell.write(drat, lemmas);
        expect_all(&shell, answer, "invalid");
    }
    shell.out("rm -r proofs");
    let finding = findings(&shell, answer.iter().cloned()).remove(0);
    assert!(
        finding["value"] == "checked" && detail(&finding).contains("not be opened"),
        "{finding}"
    );
}

#[test]
fn a_check_keeps_to_its_budgets() {
    let shell = Shell::new();
    let circuits = json!({ "piece": "knight", "board": "8x8", "closed": true });
    shell.write("line", claim("tour count", circuits, "13267364410532").to_string());
    for (budget, why) in [("--timeout 0.2", "time ran out"), ("--full --memory 30M", "more memory")]
    {
        let ran = shell.run(&format!("bachet verify line {budget}"));
        assert!(
            ran.code == Some(3) && ran.out.contains("unchecked") && ran.out.contains(why),
            "{ran:?}"
        );
    }
}

#[test]
fn a_check_that_is_stopped_goes_on_from_its_checkpoint() {
    let shell = Shell::new();
    shell.write("line", claim("queens count", json!({ "n": 16 }), "14772512").to_string());
    let command = "bachet verify line --full --threads 1 --checkpoint kept";
    let units_saved = || {
        let saved = std::fs::read(shell.path("kept")).unwrap_or_default();
        let saved: Value = serde_json::from_slice(&saved).unwrap_or_default();
        let tasks = saved["verified"].as_object()?.values().next()?.as_object()?;
        tasks.values().find_map(|task| task["front"].as_u64())
    };
    let check = shell.start(&format!("exec {command}"));
    wait_until(|| units_saved() > Some(0));
    shell.out(&format!("kill -INT {}", check.id()));
    let ran = finish(check);
    assert!(ran.code == Some(3) && ran.out.contains("stopped on request"), "{ran:?}");
    assert!(shell.out(&command.replace("--threads 1", "")).contains("checked"));
    assert!(shell.out("bachet verify line --timeout 0 --checkpoint kept").contains(": checked"));

    shell.write("other", "notes");
    shell.refuses("bachet verify line --checkpoint other", "no checkpoint of `verify`");
    shell.refuses("bachet verify line --checkpoint line", "both");
    assert_eq!(shell.read("other"), "notes");
}

/// It was stopped with a few units to go, and a fresh start needs more than the usual work.
#[test]
fn a_stored_checkpoint_of_verify_resumes() {
    let shell = Shell::new();
    shell.write("kept", include_str!("../stored/verify-checkpoint-1.json"));
    shell.write("line", claim("queens count", json!({ "n": 17 }), "95815104").to_string());
    assert!(shell.out("bachet verify line --checkpoint kept").contains(": checked"));
}
