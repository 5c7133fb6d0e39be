//! Gift exchanges: loops, pairs and slips.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::shell::Shell;

const PEOPLE: [&str; 6] = ["Ann", "../../Bob", "con", "a/b", "A?B", "李明 $(x)"];

fn party() -> Shell {
    let shell = Shell::new();
    shell.write("people.csv", format!("name\n{}\n", PEOPLE.join("\n")));
    shell
}

fn slips(shell: &Shell, folder: &str) -> Vec<String> {
    let files = fs::read_dir(shell.path(folder)).unwrap();
    let mut slips = Vec::from_iter(files.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()));
    slips.sort();
    slips
}

#[test]
fn count_list_and_random_take_the_same_rules() {
    let shell = party();
    for (rule, count) in [("", 168), ("--one-loop", 72), ("--no-pairs", 96)] {
        let rules = format!("--names people.csv --apart Ann,con {rule}");
        let said = shell.out(&format!("bachet derange count {rules}"));
        assert!(said.starts_with(&format!("{count} is the number of gift exchanges among 6")));
        assert!(said.contains("Read 6 people: Ann,") && said.contains("2 bans: Ann:con, con:Ann"));
        let listed = shell.out(&format!("bachet derange list {rules} --value"));
        let listed: BTreeSet<&str> = listed.lines().collect();
        assert_eq!(listed.len(), count);
        let drawn = shell.out(&format!("bachet derange random {rules} --count 30 --value"));
        assert!(drawn.lines().all(|draw| listed.contains(draw)));
    }
    shell.refuses("bachet derange count 6 --one-loop --fixed 1", "leave out --fixed");
}

#[test]
fn an_impossible_exchange_says_why_and_is_checked() {
    let shell = Shell::new();
    let hub = "--forbid 1:3,3:1,1:4,4:1,2:3,3:2,2:4,4:2";
    for (question, reason) in [
        ("2 --no-pairs".into(), "too-few"),
        ("0 --one-loop".into(), "too-few"),
        ("5 --apart 1,2,3 --one-loop".into(), "shortage"),
        (format!("4 {hub} --one-loop"), "closed"),
        (format!("4 {hub} --no-pairs"), "closed"),
        (format!("5 {hub} --one-loop"), "exhausted"),
        (format!("5 {hub} --no-pairs"), "exhausted"),
    ] {
        for verb in ["list", "random"] {
            let mut line = shell.answer(&format!("bachet derange {verb} {question} --explain"));
            assert_eq!(line["result"]["reason"], reason, "{line}");
            assert_eq!(shell.verdict(&line), "checked", "{line}");
            line["input"]["n"] = 9.into();
            assert_eq!(shell.verdict(&line), "invalid", "{line}");
        }
        assert_eq!(shell.out(&format!("bachet derange count {question} --value")), "0\n");
    }
}

#[test]
fn the_checker_holds_counts_and_draws_to_their_cycles() {
    let shell = Shell::new();
    let bans = "--apart 1,2,3,4 --apart 5,6 --apart 7,8,9 --forbid 1:5,5:1,6:9,9:2,3:11,11:12,12:3";
    for (rule, field) in [("--one-loop", "one_loop"), ("--no-pairs", "no_pairs")] {
        for rules in [format!("13 {bans}"), format!("24 {bans}"), "40".into()] {
            let mut line = shell.answer(&format!("bachet derange count {rules} {rule}"));
            assert_eq!(shell.verdict(&line), "checked", "{line}");
            line["input"][field] = false.into();
            assert_eq!(shell.verdict(&line), "invalid", "{line}");
        }
        let mut pairs: Value = shell.answer("bachet derange list 4 --limit 1");
        assert_eq!(pairs["value"], "2 1 4 3");
        pairs["input"][field] = json!(true);
        assert_eq!(shell.verdict(&pairs), "invalid");
    }
}

#[test]
fn slips_hold_the_draw_and_nothing_else_does() {
    let shell = party();
    let draw = "bachet derange random --names people.csv --seed 424242";
    let open = shell.answer(draw);
    let spelt = |gift: &Value| [0, 1].map(|side| gift[side].as_str().unwrap()).join(" gives to ");
    let gifts: BTreeSet<String> =
        open["result"]["gifts"].as_array().unwrap().iter().map(spelt).collect();
    for (folder, form) in [("a", ""), ("b/c", "--json"), ("d", "--value")] {
        let ran = shell.run(&format!("{draw} --slips {folder} {form} --explain --draw ring.svg"));
        let shown = ran.out + &ran.err + &shell.read("ring.svg");
        assert_eq!(ran.code, Some(0), "{shown}");
        for secret in ["424242", "gives to", "Ann:", "→", "\"gifts\"", "\"order\"", "polyline"] {
            assert!(!shown.contains(secret), "{shown}");
        }
        assert!(slips(&shell, folder).iter().map(|slip| slip.trim_end()).eq(&gifts));
    }
    assert!(shell.read("a/_con.txt").starts_with("con gives to "));
    assert!(shell.read("a/A_B 2.txt").starts_with("A?B gives to "));

    let before = slips(&shell, "a");
    shell.refuses("bachet derange random --names people.csv --slips a", "an earlier draw");
    shell.refuses(&format!("{draw} --slips people.csv"), "can't write slips");
    shell.refuses(&format!("{draw} --slips e --count 2"), "one draw");
    shell.out(&format!("{draw} --slips e --apart 'Ann,con,a/b,A?B'"));
    assert!(slips(&shell, "a") == before && !shell.path("e").exists());
}
