//! SIGTERM and SIGHUP act as Ctrl-C does.

use std::io::{BufRead, BufReader, Read};
use std::process::Child;

use serde_json::Value;

use crate::shell::{Shell, finish, wait_until};

const COUNT: &str = "bachet queens count 20 --threads 1 --checkpoint kept --json";

fn turns_saved(shell: &Shell) -> u64 {
    let saved = std::fs::read(shell.path("kept")).unwrap_or_default();
    let saved: Value = serde_json::from_slice(&saved).unwrap_or_default();
    saved["done"][0][1].as_u64().unwrap_or(0)
}

fn signal(shell: &Shell, name: &str, child: &Child) {
    shell.out(&format!("kill -{name} {}", child.id()));
}

#[test]
fn each_signal_leaves_an_answer_and_a_checkpoint() {
    for name in ["INT", "TERM", "HUP"] {
        let shell = Shell::new();
        let count = shell.start(&format!("exec {COUNT}"));
        wait_until(|| turns_saved(&shell) > 0);
        // `timeout` sends its signal twice.
        shell.out(&format!("kill -{name} {0} {0}", count.id()));
        let ran = finish(count);
        let answer = ran.answers().remove(0);
        assert!(ran.code == Some(3) && answer["result"]["reason"] == "interrupt", "{ran:?}");
        assert_eq!(answer["stats"]["units"]["done"], turns_saved(&shell));
    }
}

#[test]
fn nohup_still_works() {
    let shell = Shell::new();
    let count = shell.start(&format!("exec nohup {COUNT}"));
    wait_until(|| turns_saved(&shell) > 0);
    signal(&shell, "HUP", &count);
    // A run that had been stopped would save only once more.
    for _ in 0..3 {
        let before = turns_saved(&shell);
        wait_until(|| turns_saved(&shell) > before);
    }
    signal(&shell, "TERM", &count);
    assert_eq!(finish(count).code, Some(3));
}

#[test]
fn a_signal_ends_a_wait_for_input() {
    let question = r#"'{"ask":"queens count","input":{"n":4}}'"#;
    for command in ["game play nim 3,4", "batch -", "verify -"] {
        let shell = Shell::new();
        // The pipe is open at both ends, so it never comes to an end.
        let setup = format!("mkfifo pipe; exec 0<> pipe; echo {question} >&0");
        let mut waiter = shell.start(&format!("{setup}; exec bachet {command}"));
        BufReader::new(waiter.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        signal(&shell, "TERM", &waiter);
        let ran = finish(waiter);
        let is_orderly = ran.code == Some(3) || command == "verify -" && ran.code == Some(1);
        assert!(is_orderly && !ran.out.contains("win"), "{command}: {ran:?}");
    }
}

#[test]
fn a_signal_ends_a_wait_for_a_reader() {
    let shell = Shell::new();
    let mut writer = shell.start("exec bachet slide scramble 500x500 --value");
    writer.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    signal(&shell, "TERM", &writer);
    assert_eq!(writer.wait().unwrap().code(), Some(3));
}
