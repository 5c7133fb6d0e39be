//! What becomes of the files that a command writes, and of those that it only reads.

use std::fs;
use std::os::unix::fs::{FileTypeExt, PermissionsExt};

use crate::shell::{Shell, finish, wait_until};

/// Each writes the file `out.svg`, which then holds the word.
const WRITERS: [(&str, &str); 4] = [
    ("bachet queens find 6 --draw out.svg", "<svg"),
    ("bachet mechanics ball --csv out.svg", "time"),
    ("bachet queens count 8 --checkpoint out.svg", "checksum"),
    ("bachet game count 0.6 100 --checkpoint out.svg", "bachet values"),
];

fn holds(shell: &Shell, name: &str, word: &str) -> bool {
    String::from_utf8_lossy(&fs::read(shell.path(name)).unwrap()).contains(word)
}

#[test]
fn a_link_is_followed_and_a_mode_is_kept() {
    for (command, word) in WRITERS {
        for target in ["touch far/real; chmod 640 far/real", "umask 027"] {
            let shell = Shell::new();
            shell.out("mkdir far; ln -s far/link out.svg; ln -s real far/link");
            shell.out(&format!("{target}; {command}"));
            assert!(shell.path("out.svg").is_symlink() && holds(&shell, "far/real", word));
            let mode = shell.path("far/real").metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o640, "{command}");
            assert_eq!(shell.out("ls -A far"), "link\nreal\n");
        }
    }
}

#[test]
fn man_pages_and_proofs_follow_links_too() {
    for command in ["bachet man out", "bachet place most queen --board 4 --proof out"] {
        let shell = Shell::new();
        shell.out(command);
        let name = shell.out("ls out | head -n 1").trim().to_owned();
        shell.out(&format!("mv out/{name} old; touch real; ln -s ../real out/{name}"));
        shell.out(command);
        assert_eq!(shell.read("real"), shell.read("old"));
    }
}

#[test]
fn a_pipe_is_written_to_or_refused_and_never_replaced() {
    let shell = Shell::new();
    shell.out("mkfifo out.svg");
    let (outputs, checkpoints) = WRITERS.split_at(2);
    for (command, word) in outputs {
        let reader = shell.start("cat out.svg > copy");
        shell.out(command);
        finish(reader);
        assert!(holds(&shell, "copy", word), "{command}");
    }
    shell.refuses(outputs[0].0, "no program reads");
    for (command, _) in checkpoints {
        shell.refuses(command, "not a plain file");
    }
    assert!(shell.path("out.svg").metadata().unwrap().file_type().is_fifo());
}

#[test]
fn no_output_overwrites_an_input() {
    const POSITION: &str = "1 2\n0 3\n";
    const QUESTION: &str = r#"{"ask":"queens find","input":{"n":6}}"#;
    let shell = Shell::new();
    shell.out("touch in.svg; ln -s in.svg soft.svg; ln in.svg hard.svg; mkdir d");
    let names_it = r#"{"ask":"game solve","input":{"rules":"graph:in.svg","position":"a"}}"#;
    shell.write("questions", format!("{QUESTION}\n{names_it}\n"));
    for (contents, command) in [
        (POSITION, "slide solve --file in.svg --draw d/../in.svg"),
        (POSITION, "slide solve --file in.svg --draw soft.svg"),
        (POSITION, "slide solve --file soft.svg --draw hard.svg"),
        (POSITION, "slide solve --file - --draw in.svg < in.svg"),
        ("a b\n", "batch questions --draw in.svg"),
        ("a b\n", "game solve graph:in.svg a --draw in.svg"),
        (QUESTION, "batch in.svg --draw in.svg"),
        (QUESTION, "batch in.svg --json >> in.svg"),
    ] {
        shell.write("in.svg", contents);
        shell.refuses(&format!("bachet {command}"), "would be both");
        assert_eq!(shell.read("in.svg"), contents, "{command}");
    }
}

#[test]
fn no_output_overwrites_another() {
    let shell = Shell::new();
    shell.out("bachet queens count 8 --checkpoint kept.svg; ln -s new.svg link.svg");
    let kept = shell.read("kept.svg");
    for command in [
        "queens count 8 --checkpoint kept.svg --draw ./kept.svg",
        "queens count 8 --checkpoint kept.svg >> kept.svg",
        "queens count 8 --checkpoint new.svg --draw link.svg",
        "mechanics ball --csv new.svg --draw link.svg",
        "queens find 8 --draw printed.svg > printed.svg",
    ] {
        shell.refuses(&format!("bachet {command}"), "would be both");
    }
    assert!(shell.read("kept.svg") == kept && !shell.path("new.svg").exists());
}

#[test]
fn a_checkpoint_serves_one_run_at_a_time() {
    for count in ["queens count 20 --threads 1", "game period 0.6"] {
        let shell = Shell::new();
        let mut first = shell.start(&format!("exec bachet {count} --checkpoint kept"));
        wait_until(|| shell.path("kept").metadata().is_ok_and(|file| file.len() > 0));
        shell.out("ln -s kept link");
        let second = format!("bachet {count} --checkpoint link --timeout 0.01");
        let refused = shell.run(&second);
        first.kill().unwrap();
        finish(first);
        assert!(refused.err.contains("another run is using it"), "{refused:?}");
        assert_eq!(shell.run(&second).code, Some(3));
    }
}

#[test]
fn a_run_that_finished_no_unit_says_so() {
    let shell = Shell::new();
    shell.write("begun", include_str!("../stored/checkpoint-1.json"));
    for command in ["queens count 16 --checkpoint begun", "tour count --closed --checkpoint new"] {
        let ran = shell.run(&format!("bachet {command} --timeout 0"));
        assert!(ran.code == Some(3) && ran.out.contains("finished no unit"), "{ran:?}");
    }
}
