//! `verify` on real answers, as they are and tampered with.

use serde_json::{Value, json};

use crate::shell::Shell;

fn with(answer: &Value, changes: &[(&str, Value)]) -> Value {
    let mut answer = answer.clone();
    for (pointer, value) in changes {
        *answer.pointer_mut(pointer).unwrap() = value.clone();
    }
    answer
}

/// Requires the first answer to be checked, and each set of changes to make it invalid.
pub fn rejects(question: &str, tamperings: Value) {
    let shell = Shell::new();
    let answer = shell.answer(&format!("bachet {question}"));
    assert_eq!(shell.verdict(&answer), "checked", "{question}");
    for changes in tamperings.as_array().unwrap() {
        let changes = changes.as_object().unwrap().iter();
        let changes: Vec<_> = changes.map(|(place, value)| (&**place, value.clone())).collect();
        assert_eq!(shell.verdict(&with(&answer, &changes)), "invalid", "{question}: {changes:?}");
    }
}

#[test]
fn tampered_solutions_are_rejected() {
    let shell = Shell::new();
    let answer = shell.answer("bachet slide solve '1 2 3/0 5 6/4 7 8'");
    assert_eq!(shell.verdict(&answer), "checked");
    let longer = [
        ("/value", json!("5")),
        ("/result/moves", json!("UDUL2")),
        ("/result/length", json!(5)),
        ("/result/lower_bound", json!(5)),
    ];
    for changes in [
        &[("/result/moves", json!("L2U"))][..],
        &[("/result/length", json!(2))],
        &[("/value", json!("2"))],
        &[("/status", json!("impossible")), ("/value", json!("impossible"))],
        &longer,
    ] {
        assert_eq!(shell.verdict(&with(&answer, changes)), "invalid", "{changes:?}");
    }
    assert_eq!(shell.run("bachet verify answer.jsonl").code, Some(1));

    let fast = shell.answer("bachet slide solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --fast");
    assert_eq!(shell.verdict(&with(&fast, &[("/status", json!("proved"))])), "invalid");
}

#[test]
fn a_shortest_that_was_not_proved_again_is_partly_checked() {
    let shell = Shell::new();
    let line = "bachet slide solve '14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3' --goal blank-first";
    shell.write("line", shell.answer(line).to_string());
    let ran = shell.run("bachet verify line --timeout 0");
    assert!(ran.out.contains("partly") && ran.out.contains("lower bound of 41"), "{ran:?}");
}

#[test]
fn only_what_is_checked_exits_with_0_and_invalid_outranks_the_rest() {
    let shell = Shell::new();
    let checked = shell.answer("bachet queens count 6");
    let partly =
        shell.answer("bachet slide solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --timeout 0");
    let unchecked = shell.answer("bachet queens count 20 --timeout 0");
    let invalid = with(&checked, &[("/value", json!("5"))]);
    for (lines, verdicts, code) in [
        (format!("{checked}"), "checked", 0),
        (format!("{partly}\n{checked}"), "partly checked", 3),
        (format!("{unchecked}\n{checked}"), "unchecked checked", 3),
        (format!("{unchecked}\n{invalid}\n{unchecked}"), "unchecked invalid unchecked", 1),
        (format!("{invalid}\nno JSON"), "invalid error", 1),
    ] {
        shell.write("lines", lines);
        let ran = shell.run("bachet verify lines --value");
        assert_eq!((ran.code, &*ran.out.trim().replace('\n', " ")), (Some(code), verdicts));
    }
}

const STORED: [&str; 9] = [
    include_str!("../stored/answers-1.jsonl"),
    include_str!("../stored/cards-1.jsonl"),
    include_str!("../stored/games-1.jsonl"),
    include_str!("../stored/mechanics-1.jsonl"),
    include_str!("../stored/routes-1.jsonl"),
    include_str!("../stored/shards-1.jsonl"),
    include_str!("../stored/solitaire-1.jsonl"),
    include_str!("../stored/tours-1.jsonl"),
    include_str!("../stored/transfer-1.jsonl"),
];

fn parsed(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

/// What `verify` says of each line.
pub fn findings(shell: &Shell, lines: impl Iterator<Item = Value>) -> Vec<Value> {
    shell.write("lines", lines.map(|line| line.to_string() + "\n").collect::<String>());
    shell.run("bachet verify lines --json").answers()
}

#[test]
fn an_unknown_input_field_makes_any_answer_invalid() {
    let shell = Shell::new();
    let strange = STORED.into_iter().flat_map(parsed).map(|mut answer| {
        answer["input"]["lattice"] = "hexagonal".into();
        answer
    });
    for finding in findings(&shell, strange) {
        assert_eq!(finding["value"], "invalid", "{finding}");
    }
    // These are fields of other questions.
    for (question, name, field) in [
        ("queens find 6", "distinct", json!(true)),
        ("tour find --board 5", "cells", json!([])),
        ("derange word aab", "shard", json!("1/2")),
        ("queens count 20 --timeout 0", "piece", json!("amazon")),
    ] {
        let mut answer = shell.answer(&format!("bachet {question}"));
        answer["input"][name] = field;
        assert_eq!(shell.verdict(&answer), "invalid", "{question}");
    }
}

#[test]
fn a_line_that_was_stopped_has_no_unknown_field() {
    let shell = Shell::new();
    shell.write("asked", STORED.concat());
    let answers = shell.run("bachet batch asked --json --timeout 0").answers();
    let stopped = answers.into_iter().filter(|answer| answer["status"] == "stopped");
    for finding in findings(&shell, stopped) {
        assert_ne!(finding["value"], "invalid", "{finding}");
    }
}

#[test]
fn a_shard_is_held_against_its_record() {
    let shell = Shell::new();
    let stored = [
        include_str!("../stored/shards-1.jsonl"),
        include_str!("../stored/mousetrap-shards-1.jsonl"),
        include_str!("../stored/tour-shards-1.jsonl"),
    ];
    for finding in findings(&shell, stored.into_iter().flat_map(parsed)) {
        let is_undivided = finding["result"]["detail"].as_str().unwrap().contains("can't divide");
        assert!(finding["value"] == "checked" || is_undivided, "{finding}");
    }
    let shard = shell.answer("bachet queens count 9 --distinct --mod 5 --shard 2/3");
    assert_eq!(shell.verdict(&shard), "checked");
    let mut whole = shell.answer("bachet queens count 9");
    whole["input"]["shard"] = "1/2".into();
    let mut forged = vec![whole];
    for changes in [
        &[("/value", json!("1"))][..],
        &[("/value", json!("1")), ("/result/shard/sums/0", json!("8"))],
        &[("/input/n", json!(10))],
        &[("/input/shard", json!("1/3"))],
        &[("/input/shard", json!(null))],
        &[("/result/shard", json!(true))],
        &[("/result/shard", json!({}))],
    ] {
        forged.push(with(&shard, changes));
    }
    for finding in findings(&shell, forged.into_iter()) {
        assert_eq!(finding["value"], "invalid", "{finding}");
    }
}

#[test]
fn a_theorem_refutes_what_is_too_large_to_search() {
    let shell = Shell::new();
    let line = |ask: &str, input: Value, status: &str, value: &str, result: Value| {
        json!({
            "format": 1, "ask": ask, "input": input, "status": status, "value": value,
            "result": result,
        })
    };
    for closed in [true, false] {
        let input = json!({ "piece": "knight", "board": "100x100", "closed": closed });
        let reason = json!({ "reason": "exhausted" });
        let no_tour = line("tour find", input, "impossible", "impossible", reason);
        assert_eq!(shell.verdict(&no_tour), "invalid");
    }
    let count = json!({ "count": "666090625" });
    let odd = line("queens count", json!({ "n": 18 }), "proved", "666090625", count);
    assert_eq!(shell.verdict(&odd), "invalid");
}
