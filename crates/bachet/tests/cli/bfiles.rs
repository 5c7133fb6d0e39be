//! The numbering of `--bfile`.

use serde_json::json;

use crate::shell::Shell;

#[test]
fn n_is_the_number_that_the_question_has() {
    let shell = Shell::new();
    for (question, lines) in [
        ("queens count 8", "8 92\n"),
        ("queens count 8 --offset -1", "-1 92\n"),
        ("hanoi solve 5 --pegs 4", "5 13\n"),
        ("rings solve 5", "5 21\n"),
        ("derange count 4", "4 9\n"),
        ("place count king 2 --board 3", "3 16\n"),
        ("tour count --board 6 --closed", "6 9862\n"),
        ("tour count --board 3x10..10 --closed", "10 16\n"),
        ("route count 2 --self-avoiding", "2 12\n"),
        ("pieces openings 2", "2 400\n"),
        ("shuffle longest 7", "7 12\n"),
        ("game grundy nim 10^20", "100000000000000000000 100000000000000000000\n"),
        ("slide census 3x3 --depth 2", "0 1\n1 2\n2 4\n"),
    ] {
        assert_eq!(shell.out(&format!("bachet {question} --bfile")), lines, "{question}");
    }
    let merged =
        "for i in 1 2; do bachet queens count 8 --shard $i/2; done | bachet merge - --bfile";
    assert_eq!(shell.out(merged), "8 92\n");
}

#[test]
fn a_question_without_a_number_needs_an_offset() {
    let shell = Shell::new();
    for question in ["tour count --board 3x4", "game grundy nim 3,4", "slide solve '1 2/0 3'"] {
        shell.refuses(&format!("bachet {question} --bfile"), "--offset");
        assert!(shell.out(&format!("bachet {question} --bfile --offset 7")).starts_with("7 "));
    }
}

#[test]
fn a_gap_needs_an_offset() {
    let shell = Shell::new();
    let write = |sizes: serde_json::Value| {
        let line = |n| json!({ "ask": "queens count", "input": { "n": n } }).to_string() + "\n";
        shell.write("batch", sizes.as_array().unwrap().iter().map(line).collect::<String>());
    };
    write(json!([4, "5..6", 7]));
    assert_eq!(shell.out("bachet batch batch --bfile"), "4 2\n5 10\n6 4\n7 40\n");
    for sizes in [json!(["4..5", 5]), json!([4, 5, 3]), json!(["4..5", "8..9"])] {
        write(sizes);
        let ran = shell.run("bachet batch batch --bfile");
        assert_eq!((ran.code, &*ran.out), (Some(2), "4 2\n5 10\n"));
        assert!(ran.err.contains("--offset"), "{ran:?}");
    }
    assert_eq!(shell.out("bachet batch batch --bfile --offset 1"), "1 2\n2 10\n3 92\n4 352\n");
}
