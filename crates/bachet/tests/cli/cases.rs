//! Questions with their right answers: `ARGS<TAB>EXPECTED[<TAB>slow]`.
//!
//! EXPECTED is the headlines joined by ` | `, or `refused[:WORD]`, or `a witness` for any object
//! that the checker accepts, or `~NUMBER` for that number to one part in a thousand.
//! Every answer must be `checked`, but a slow one need only not be `invalid`.

use std::path::Path;

use crate::shell::Shell;

pub fn run_cases(family: &str, slow: bool) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let shell = Shell::new();
    std::os::unix::fs::symlink(folder.join("files"), shell.path("files")).unwrap();
    let cases = std::fs::read_to_string(folder.join(format!("{family}.tsv"))).unwrap();
    let cases = cases.lines().filter(|case| !case.starts_with('#'));
    for case in cases.filter(|case| case.ends_with("\tslow") == slow) {
        let (arguments, expected) = case.trim_end_matches("\tslow").split_once('\t').unwrap();
        let line = format!("bachet {arguments} --json");
        if let Some(word) = expected.strip_prefix("refused") {
            shell.refuses(&line, word.trim_start_matches(':'));
            continue;
        }
        let answers = shell.run(&line).answers();
        let values: Vec<&str> = answers.iter().map(|a| a["value"].as_str().unwrap()).collect();
        if expected == "a witness" {
            assert_eq!(answers[0]["status"], "proved", "{line}");
            assert_eq!(shell.verdict(&answers[0]), "checked", "{line}");
            continue;
        }
        if let Some(number) = expected.strip_prefix('~') {
            let ratio = values[0].parse::<f64>().unwrap() / number.parse::<f64>().unwrap();
            assert!((ratio - 1.0).abs() < 1e-3, "{line}: {values:?}");
            assert_eq!(shell.verdict(&answers[0]), "checked", "{line}");
            continue;
        }
        assert_eq!(values.join(" | "), expected, "{line}");
        for answer in &answers {
            let status = answer["status"].as_str().unwrap();
            assert!(status == "proved" || status == expected || status == "impossible", "{line}");
        }
        shell.write("answers", answers.iter().map(|it| format!("{it}\n")).collect::<String>());
        let effort = if slow { "--timeout 1" } else { "" };
        let verified = shell.run(&format!("bachet verify answers {effort}"));
        let is_due = verified.code == Some(0) || slow && verified.code == Some(3);
        assert!(is_due, "{line}: {}", verified.out);
    }
}

#[test]
fn slide() {
    run_cases("slide", false);
}

#[test]
fn inputs() {
    run_cases("inputs", false);
}

#[test]
fn placements() {
    run_cases("placements", false);
}

#[test]
#[ignore = "takes minutes"]
fn slow_cases() {
    for family in ["slide", "placements", "games", "own-puzzles", "sequences"] {
        run_cases(family, true);
    }
}
