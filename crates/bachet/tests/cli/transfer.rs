//! Hanoi and the rings, as users run them.

use serde_json::json;

use crate::shell::Shell;
use crate::verify::rejects;

pub fn require_checked(shell: &Shell, question: &str) {
    let verdicts = shell.out(&format!("bachet {question} --json | bachet verify - --value"));
    assert!(verdicts.lines().all(|verdict| verdict == "checked"), "{question}: {verdicts}");
}

pub fn require_stopped(shell: &Shell, question: &str) {
    let ran = shell.run(&format!("bachet {question} --json"));
    let answer = ran.answers().pop().unwrap();
    assert_eq!((ran.code, &answer["status"]), (Some(3), &json!("stopped")), "{question}");
    assert_ne!(shell.verdict(&answer), "invalid", "{question}");
}

/// Line ends and runs of spaces count as one space.
pub fn require_explained(shell: &Shell, question: &str, words: &str) {
    let text = shell.out(&format!("bachet {question} --explain | tr -s ' \\n' ' '"));
    assert!(text.contains(words), "{text}");
}

#[test]
fn cases() {
    crate::cases::run_cases("transfer", false);
}

#[test]
fn stored_answers_still_open() {
    crate::stored::reopen(include_str!("../stored/transfer-1.jsonl"));
}

#[test]
fn every_kind_of_answer_is_checked() {
    let shell = Shell::new();
    let tall = "ABC".repeat(100);
    for question in [
        "hanoi solve 60..70 --rule cyclic",
        "hanoi solve 60..70 --rule linear --mod 1000",
        "hanoi solve 300 --pegs 4..7 --mod 1000",
        "hanoi solve 0..4 --pegs 4 --rule cyclic",
        &format!("hanoi solve --from {tall} --rule cyclic"),
        "hanoi solve --from CBAB --to ABCA --list",
        "hanoi solve 3 --pegs 4 --rule linear --list",
        "hanoi at 100 10^25 --rule linear",
        "hanoi at 20 100..110 --pegs 4",
        "hanoi census 0..5 --rule cyclic",
        "hanoi census 0..5 --pegs 5",
        "rings solve 60..70 --mod 999",
        "rings solve 60..70 --double --mod 8",
        "rings solve --from 00110 --to 10101 --double --list",
        "rings at 200 10^50 --double",
    ] {
        require_checked(&shell, question);
    }
}

#[test]
fn a_conjecture_or_a_construction_is_only_found() {
    let shell = Shell::new();
    let scattered = format!("--from {} --pegs 4", "ABCD".repeat(15));
    for question in ["30 --pegs 5", "1000 --pegs 6", &scattered] {
        let answer = shell.answer(&format!("bachet hanoi solve {question}"));
        assert_eq!(answer["status"], "found", "{question}");
        assert!(["checked", "partly"].contains(&&*shell.verdict(&answer)), "{question}");
    }
    let listed = shell.run("bachet hanoi solve 30 --pegs 5 --list --value");
    assert_eq!((listed.out.lines().count(), listed.err.lines().count()), (271, 1));
}

#[test]
fn tampered_answers_are_invalid() {
    let longer =
        json!({"/value": "7", "/result/length": "7", "/result/moves": "BA BC AC AB CB CA BA"});
    rejects(
        "hanoi solve --from BBA --to AAB",
        json!([longer, {"/value": "4"}, {"/result/moves": "AC BA BC CA CB"}, {"/input/rule": "cyclic"}]),
    );
    rejects(
        "hanoi solve 2 --pegs 4",
        json!([{"/value": "4", "/result/length": "4", "/result/moves": "AB BC AD CD"}]),
    );
    rejects(
        "hanoi solve --from AB --to BA --pegs 5",
        json!([{"/value": "4", "/result/length": "4", "/result/moves": "AC CD BA DB"}]),
    );
    rejects("hanoi solve 1000 --pegs 6", json!([{"/status": "proved"}, {"/input/discs": 1001}]));
    rejects("hanoi solve 1000 --mod 97", json!([{"/value": "0"}]));
    rejects(
        "hanoi solve 3 --list",
        json!([{"/result/index": 2}, {"/result/disc": 2}, {"/value": "BC"}]),
    );
    rejects("hanoi at 30 1000", json!([{"/input/moves": "1001"}]));
    rejects("hanoi at 8 20 --pegs 4", json!([{"/input/moves": "21"}]));
    rejects(
        "hanoi census 2 --pegs 4",
        json!([{"/value": "1 6 3 6", "/result/counts": ["1", "6", "3", "6"]}, {"/result/tower": 2}, {"/result/farthest": "AA"}]),
    );
    rejects(
        "rings solve 3",
        json!([{"/value": "4", "/result/length": "4"}, {"/result/moves": "3 1 1 2 1"}, {"/input/double": true}]),
    );
    rejects("rings solve 100 --mod 97", json!([{"/input/rings": 101}]));
    rejects("rings at 7 40", json!([{"/value": "0111010"}, {"/input/steps": "41"}]));
}

#[test]
fn a_length_for_very_many_discs_is_checked() {
    let shell = Shell::new();
    let mut answer = shell.answer(&format!("bachet hanoi solve --from {}", "ACB".repeat(5_000)));
    assert_eq!(shell.verdict(&answer), "checked");
    answer["value"] = format!("{}0", answer["value"].as_str().unwrap()).into();
    answer["result"]["length"] = answer["value"].clone();
    assert_eq!(shell.verdict(&answer), "invalid");
}

#[test]
fn a_list_streams_and_stops() {
    let shell = Shell::new();
    assert_eq!(shell.out("bachet hanoi solve 100000 --list --value | head -3"), "AB\nAC\nBC\n");
    assert_eq!(
        shell.out("bachet rings solve 1000 --list | head -1 | cut -c 1-13"),
        "1. ring 2 off\n"
    );
    for question in [
        "hanoi solve 64 --list",
        "rings solve 64 --list",
        "hanoi census 16 --pegs 4",
        "hanoi census 21 --memory 10M",
        "hanoi solve 18 --pegs 4 --rule linear",
        "hanoi solve 19 --pegs 5 --prove",
    ] {
        require_stopped(&shell, &format!("{question} --timeout 0"));
    }
}

#[test]
fn explanations_work_on_the_input() {
    let shell = Shell::new();
    for (question, words) in [
        (
            "hanoi solve --from BBA --to AAB",
            "first takes 7 and the second 5, so here it moves twice",
        ),
        ("hanoi solve 10 --pegs 4", "Bousch"),
        ("hanoi solve 12 --pegs 5", "at least 47 moves are needed"),
        ("hanoi at 8 100", "discs 1 to 6 A to C 63"),
        ("rings solve --from 1011100", "start 1011100 1101000 104"),
    ] {
        require_explained(&shell, question, words);
    }
}

#[test]
fn pictures_name_the_moves() {
    let shell = Shell::new();
    shell.out("bachet hanoi solve 3 --draw hanoi.svg && bachet rings solve 3 --draw rings.svg");
    assert!(
        shell.read("hanoi.svg").contains("7. A to C")
            && shell.read("rings.svg").contains("5. ring 1")
    );
    shell.refuses("bachet hanoi solve 20 --draw long.gif", "limit");
    shell.refuses("bachet rings solve 100 --draw wide.svg", "limit");
}

#[test]
fn a_search_that_stops_without_a_solution_gives_its_lower_bound_alone() {
    let ran = Shell::new().run("bachet hanoi solve 15 --pegs 4 --rule cyclic --memory 1M");
    let summary = ran.out.lines().next().unwrap();
    assert!(summary.contains("need at least") && summary.ends_with(" moves"), "{summary}");
}
