//! Output forms, ranges, batches and pictures.

use serde_json::Value;

use crate::shell::Shell;

#[test]
fn a_bad_item_keeps_its_line_and_sets_the_exit_code() {
    let shell = Shell::new();
    shell.write("p.txt", "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 5 7 0 8\n1 2 3 4 5 6 8 7 0\n");
    let ran = shell.run("bachet slide solve --file p.txt --value");
    assert_eq!((ran.code, &*ran.out), (Some(2), "1\nerror\nimpossible\n"));
    assert!(ran.err.contains("line 2"), "{ran:?}");
}

#[test]
fn a_triangle_is_flattened_in_a_bfile() {
    let printed = Shell::new().out("bachet slide census 2..3x1 --bfile --offset 5");
    assert_eq!(printed, "5 1\n6 1\n7 1\n8 1\n9 1\n");
}

#[test]
fn an_answer_can_be_asked_again_from_its_line() {
    let shell = Shell::new();
    for question in [
        "slide solve '8 3 0/5 6 7/4 1 2' --wall 2-5 --metric multi --moves blank",
        "slide census 3x2 --mod 7",
        "slide scramble 3x3 --length 9",
        "slide apply '1 2/3 0' RD",
    ] {
        let first = shell.answer(&format!("bachet {question}"));
        shell.write("line.jsonl", first.to_string());
        let again = shell.answer("bachet batch line.jsonl");
        for field in ["ask", "input", "status", "value"] {
            assert_eq!(first[field], again[field], "{question}");
        }
    }
}

#[test]
fn a_batch_goes_on_after_bad_lines() {
    let shell = Shell::new();
    let lines = [
        "not json",
        r#"{"ask":"slide juggle","input":{}}"#,
        r#"{"ask":"slide solve","input":{"position":"1 2/0 3","gaol":"spiral"}}"#,
        r#"{"ask":"slide solve","input":{"position":"1 2/0 3"}}"#,
    ];
    shell.write("b.jsonl", lines.join("\r\n"));
    let ran = shell.run("bachet batch b.jsonl --value");
    assert_eq!((ran.code, &*ran.out), (Some(2), "error\nerror\nerror\n1\n"));
    assert!(ran.err.contains("line 3") && ran.err.contains("gaol"), "{ran:?}");
}

#[test]
fn the_schema_has_every_field_of_an_answers_input() {
    let shell = Shell::new();
    let schema: Value = serde_json::from_str(&shell.out("bachet schema")).unwrap();
    for line in include_str!("../stored/answers-1.jsonl").lines() {
        let answer: Value = serde_json::from_str(line).unwrap();
        let fields = &schema["$defs"][answer["ask"].as_str().unwrap()]["properties"];
        for name in answer["input"].as_object().unwrap().keys() {
            assert!(fields.get(name).is_some(), "{name} of {}", answer["ask"]);
        }
    }
}

#[test]
fn pictures_are_written_whole_or_not_at_all() {
    let shell = Shell::new();
    let kinds: [(&str, &[u8]); 4] =
        [("svg", b"<svg"), ("png", b"PNG"), ("gif", b"GIF89a"), ("tex", b"tikzpicture")];
    for (ending, mark) in kinds {
        shell.out(&format!("bachet slide solve '1 2 3/0 5 6/4 7 8' --draw a.{ending}"));
        let bytes = std::fs::read(shell.path(&format!("a.{ending}"))).unwrap();
        assert!(bytes.windows(mark.len()).any(|window| window == mark), "{ending}");
    }
    let before = shell.read("a.svg");
    shell.refuses("bachet slide solve '1 1/2 0' --draw a.svg", "1");
    assert_eq!(shell.read("a.svg"), before);
    shell.refuses("bachet slide solve '1 2/3 0' --draw a.bmp", ".svg");
    shell.refuses("bachet slide solve '1 2/3 0' --draw no/such/a.png", "can't write");
}

#[test]
fn a_family_without_its_verb_names_those_that_it_has() {
    let shell = Shell::new();
    shell.refuses("bachet pieces value knight", "one of: check, apart, openings");
    shell.refuses("bachet --json queens 8", "`queens` is followed by one of: ");
}
