//! The `game` commands: cases, tampered answers, ranges, checkpoints, pictures and play.

use serde_json::{Value, json};

use crate::cases::run_cases;
use crate::shell::Shell;

/// A small position of each game.
const POSITIONS: [&str; 17] = [
    "nim 3,4,5",
    "nim 1,1,0",
    "take:1-3 30",
    "take:3-7 12,25",
    "take:2,5,7 9,20",
    "kayles 3,8",
    "0.123 40",
    "grundy 11,5",
    "dynamic:2 20",
    "dynamic:3/2 17,4",
    "thirty-one 6,6,5",
    "empty-divide 6,9",
    "wythoff 7,9",
    "chomp 4,3,3",
    "chomp 5x2",
    "sos S...O./......",
    "graph:edges.txt g",
];

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("edges.txt", "g e\ng d\nd e\na b\nb a\n");
    shell
}

/// The answers of each verb on each position, in both plays.
fn answers(shell: &Shell) -> Vec<Value> {
    let mut script = String::new();
    for (position, play) in POSITIONS.iter().flat_map(|at| [(at, ""), (at, "--misere")]) {
        let verbs =
            &["solve", "moves", "grundy"][..if position.starts_with("sos") { 2 } else { 3 }];
        script.extend(
            verbs.iter().map(|verb| format!("bachet game {verb} {position} {play} --json\n")),
        );
    }
    for rules in ["nim", "take:2-5", "take:2,4,7", "0.123", "0.07", "dynamic:3"] {
        script += &format!(
            "bachet game count {rules} 24 --json; bachet game count {rules} 24 --misere --json\n"
        );
    }
    shell.run(&script).answers()
}

fn verdicts(shell: &Shell, answers: &[Value]) -> Vec<String> {
    shell
        .write("all.jsonl", answers.iter().map(|answer| format!("{answer}\n")).collect::<String>());
    shell.run("bachet verify all.jsonl").out.lines().map(String::from).collect()
}

#[test]
fn cases() {
    run_cases("games", false);
}

#[test]
fn small_answers_are_checked_and_tampered_ones_are_invalid() {
    let shell = shell();
    let mut answers = answers(&shell);
    for (verdict, answer) in verdicts(&shell, &answers).iter().zip(&answers) {
        assert!(verdict.contains("checked: "), "{verdict}\n{answer}");
    }
    for answer in &mut answers {
        let value = answer["value"].as_str().unwrap().to_owned();
        let next = value.parse().map_or(String::new(), |number: u32| (number + 1).to_string());
        let (value, result) = match answer["ask"].as_str().unwrap() {
            "game solve" if value == "win" => ("loss", json!({ "outcome": "loss" })),
            "game solve" => ("win", json!({ "outcome": "win" })),
            "game moves" if value != "none" => ("none", json!({ "count": "0", "moves": [] })),
            "game moves" => ("1", json!({ "count": "1", "moves": ["1"] })),
            _ => (&*next, json!({ "count": next, "grundy": next })),
        };
        (answer["value"], answer["result"]) = (value.into(), result);
    }
    for (verdict, answer) in verdicts(&shell, &answers).iter().zip(&answers) {
        assert!(verdict.contains("invalid: "), "{verdict}\n{answer}");
    }
}

#[test]
fn a_wrong_move_or_length_is_invalid() {
    let shell = shell();
    for (line, field, wrong) in [
        ("nim 3,4,5", "move", json!("2,4,5")),
        ("nim 3,4,5", "move", json!("3,3,0")),
        ("kayles 10^30", "move", json!("1,1")),
        ("graph:edges.txt g", "length", json!(3)),
        ("thirty-one", "length", json!(1)),
    ] {
        let mut answer = shell.answer(&format!("bachet game solve {line}"));
        assert_eq!(shell.verdict(&answer), "checked", "{line}");
        answer["result"][field] = wrong;
        assert_eq!(shell.verdict(&answer), "invalid", "{line}");
    }
}

#[test]
fn a_period_is_proved_again_from_its_values() {
    let shell = shell();
    for rules in ["kayles", "0.156", "0.123 --misere", "take:2,4,7", "take:2,4,7 --misere"] {
        let answer = shell.answer(&format!("bachet game period {rules}"));
        assert_eq!(shell.verdict(&answer), "checked", "{rules}");
        let values: Vec<&str> = answer["result"]["values"].as_str().unwrap().split(' ').collect();
        let start: usize = answer["result"]["preperiod"].as_str().unwrap().parse().unwrap();
        let claim = |start: usize, values: Vec<&str>| {
            let (mut claim, period) = (answer.clone(), values.len() - start);
            claim["value"] = format!("{start} {period}").into();
            claim["result"] = json!({
                "preperiod": start.to_string(), "period": period.to_string(), "values": values.join(" "),
            });
            shell.verdict(&claim)
        };
        let doubled = claim(start, [&values[..], &values[start..]].concat());
        let late = claim(start + 1, [&values[..], &values[start..=start]].concat());
        let early = claim(start - 1, values[..values.len() - 1].to_vec());
        let altered = claim(start, [&values[..2], &["9"], &values[3..]].concat());
        assert_eq!([doubled, late, early, altered], ["invalid"; 4], "{rules}");
    }
    assert_eq!(shell.answer("bachet game period nim")["status"], "impossible");
}

#[test]
fn a_period_out_of_reach_says_how_far_it_looked() {
    let ran = shell().run("bachet game period grundy --memory 100KB --json");
    let answer = ran.answers().remove(0);
    assert_eq!((ran.code, &answer["status"]), (Some(3), &json!("stopped")));
    assert!(answer["result"]["heaps"].as_u64().unwrap() > 10_000, "{answer}");
    // The indexes make do with less, and leave the memory to the values.
    for rules in ["0.6", "0.007"] {
        let line = format!("bachet game grundy {rules} 120000..120100 --value");
        assert_eq!(shell().out(&format!("{line} --memory 1MB")), shell().out(&line));
    }
}

#[test]
fn a_streamed_range_is_the_same_as_single_answers() {
    let shell = shell();
    for asked in
        ["0.6 5..2500", "take:2,5,7 0..40 --misere --mod 3", "nim 3 0..9", "0.07 0..9 --misere"]
    {
        let single = shell.run(&format!("bachet game grundy {asked} --json")).answers();
        let single: String =
            single.iter().map(|a| format!("{}\n", a["value"].as_str().unwrap())).collect();
        assert_eq!(shell.out(&format!("bachet game grundy {asked} --value")), single);
    }
    assert!(shell.out("bachet game grundy kayles 3..2000 --bfile").ends_with("1999 2\n2000 1\n"));
}

#[test]
fn a_range_goes_on_from_its_checkpoint() {
    let shell = shell();
    let ran = shell.run("bachet game grundy 0.6 0..40000 --bfile --checkpoint kept --memory 100KB");
    assert!(ran.code == Some(3) && ran.err.contains("goes on from the checkpoint"), "{}", ran.err);
    // So little memory allows no new value, so these come from the file.
    shell.out("bachet game grundy 0.6 15000 --checkpoint kept --memory 50KB");
    let resumed = shell.out("bachet game grundy 0.6 0..40000 --bfile --checkpoint kept");
    assert!(
        resumed == shell.out("bachet game grundy 0.6 0..40000 --bfile")
            && resumed.starts_with(&ran.out)
    );
    shell.refuses("bachet game grundy 0.16 9 --checkpoint kept", "foreign");
    shell.refuses("bachet game grundy chomp 3x3 --checkpoint kept", "--checkpoint");
    shell.refuses("bachet game grundy 0.6 9 --shard 1/2", "--shard");
}

#[test]
fn stored_files_still_open() {
    let shell = shell();
    shell.write("kept", include_bytes!("../stored/games-values-1.bin"));
    let line = "bachet game grundy 0.6 915 --value --checkpoint kept --memory 3KB";
    assert_eq!(shell.out(line), "3\n");

    shell.write("stored.jsonl", include_str!("../stored/games-1.jsonl"));
    let before = shell.run("cat stored.jsonl").answers();
    assert_eq!(shell.out("bachet verify stored.jsonl --value"), "checked\n".repeat(before.len()));
    let values =
        |answers: Vec<Value>| answers.iter().map(|a| a["value"].clone()).collect::<Vec<_>>();
    assert_eq!(values(shell.run("bachet batch stored.jsonl --json").answers()), values(before));
}

#[test]
fn every_answer_has_an_explanation_and_a_picture() {
    let shell = shell();
    shell.write("all.jsonl", answers(&shell).iter().map(|a| format!("{a}\n")).collect::<String>());
    for answer in shell.run("bachet batch all.jsonl --json --explain --draw all.svg").answers() {
        assert!(answer["explanation"].as_str().is_some_and(|text| text.len() > 30), "{answer}");
    }
    assert!(shell.read("all.svg").contains("Green marks a winning move."));
    shell.out("bachet batch all.jsonl --unsolved --draw bare.svg");
    assert!(!shell.read("bare.svg").contains("proved"));
    for (asked, words) in [
        ("nim 3,4,5", "010"),
        ("dynamic:2 100", "100 = 89 + 8 + 3"),
        ("chomp 100x70", "strategy stealing"),
        ("sos S..S...", "b1, c1"),
        ("take:2,5,7 50", "0, 1, 4, 10, 13, 14"),
    ] {
        let printed = shell.out(&format!("bachet game solve {asked} --explain")).replace('\n', " ");
        assert!(printed.contains(words), "{printed}");
    }
}

#[test]
fn the_program_plays_to_the_end() {
    let shell = shell();
    for (game, lines, words) in [
        ("take:1-3 6", "take 2\\ntake 3", "You win."),
        ("take:1-3 6", "take 4\\n5\\ntake 1", "bachet wins."),
        ("nim 1,2 --misere", "hint\\ntake 2 from 2", "You win."),
        ("chomp 2x2 --second", "a1\\nb1", "bachet wins."),
        ("sos SO.", "o c1", "It is a draw."),
        ("kayles 5", "2 2\\nquit", "unfinished"),
        ("graph:edges.txt a", "b\\nb", "unfinished"),
    ] {
        let printed = shell.out(&format!("printf '{lines}\\n' | bachet game play {game}"));
        assert!(printed.contains(words), "{game}: {printed}");
    }
}

#[test]
fn senseless_questions_are_refused() {
    let shell = shell();
    for (asked, words) in [
        ("grundy graph:edges.txt a", "draws"),
        ("solve graph:edges.txt z", "no node"),
        ("solve graph:absent.txt a", "absent.txt"),
        ("period chomp", "chomp"),
        ("period kayles --misere", "misère"),
        ("solve 0.37 10^9 --misere", "limit"),
        ("solve nim", "position"),
        ("solve nim 1,000", "thousands"),
        ("solve nim 3 --no-diagonals", "sos"),
        ("solve sos SOS.SOS", "first SOS"),
        ("solve sos 50x50", "limit"),
        ("solve empty-divide 0,4", "empty"),
        ("moves kayles 10^30", "--count"),
    ] {
        shell.refuses(&format!("bachet game {asked}"), words);
    }
}
