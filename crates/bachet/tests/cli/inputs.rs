//! A file gives the same question however it is saved.

use serde_json::Value;

use crate::shell::Shell;

/// Each command, with `{}` for its file, and a clean sample with commas between its fields.
const SAMPLES: [(&str, &str); 9] = [
    ("slide check --file {}", "8,1,3\n4,x,2\n7,6,5"),
    ("slide check --file {}", "id,tiles,goal\n1,1 2/0 3,blank-first\n2,1 0/3 2,spiral"),
    ("place most rook --shape {}", ".,x,.\n*,.,.\n.,.,#"),
    ("tour count --piece wazir --given {}", "1,_,x\n_,_,6\n3,_,_"),
    ("tour check --piece wazir {}", "1,4\n2,3"),
    ("tour check --piece wazir {}", "move,cell\n1,a1\n2,a2\n3,b2\n4,b1"),
    ("game solve graph:{} 1", "to,from\n2,1\n3,2\n3,1"),
    ("shuffle order --file {}", "3,1,2,4\n(1,2)(3,4)"),
    ("derange count --names {}", "name,exclude\n甲,乙\n乙,\n丙,甲\n丁,"),
];

fn as_saved(clean: &str) -> Vec<Vec<u8>> {
    let texts = [
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        clean.replace(',', ", "),
        clean.to_uppercase(),
        clean.replace('\n', "\r\n") + "\r\n\r\n",
        clean.replace('\n', "\r"),
        clean.replace('\n', "\n\n"),
        format!("\u{feff}{clean}"),
        format!("My own puzzle\n\n{clean}\n"),
        format!("Saved in 2026,,\n,,\n{clean}\n,,\n"),
        format!("# made by a script\n{clean}"),
        format!("sep=,\n{clean}"),
        format!("```\n{clean}\n```\n"),
    ];
    let wide = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([wide]).collect()
}

#[test]
fn a_sample_of_each_format_is_read_alike_however_it_is_saved() {
    let shell = Shell::new();
    for (command, clean) in SAMPLES {
        let questions = |contents: &[u8]| -> Vec<Value> {
            shell.write("file", contents);
            let ran = shell.run(&format!("bachet {} --json", command.replace("{}", "file")));
            assert_eq!(ran.code, Some(0), "{:?}: {ran:?}", String::from_utf8_lossy(contents));
            ran.answers().iter().map(|answer| answer["input"].clone()).collect()
        };
        let expected = questions(clean.as_bytes());
        for saved in as_saved(clean) {
            assert_eq!(questions(&saved), expected, "{:?}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn the_answer_says_what_was_read() {
    let shell = Shell::new();
    for (command, contents, words) in [
        ("game solve graph:file 1", "4 2\n1 2\n2 3", "4 nodes and 2 edges"),
        (
            "tour count --piece king --given file",
            "1 _ .\n_ _ 5",
            "3x2 board with 1 hole, with 2 given",
        ),
        ("place most rook --shape file", "X..\n..*", "3x2 board with 1 hole and 1 reserved cell"),
    ] {
        shell.write("file", contents);
        let printed = shell.out(&format!("bachet {command}"));
        assert!(printed.contains(words), "{printed}");
    }
}

#[test]
fn a_graph_with_odd_names_is_checked_and_asked_again() {
    let shell = Shell::new();
    shell.write("file", r#"[["to", "from"], ["from", "1,2"], ["1,2", "New York"], ["a:"]]"#);
    let answer = shell.answer("bachet game moves graph:file 1,2");
    assert_eq!(answer["value"], "New_York");
    assert_eq!(shell.verdict(&answer), "checked");
    assert_eq!(shell.answer("bachet batch answer.jsonl")["input"], answer["input"]);
}

#[test]
fn the_rows_of_sos_may_have_any_line_ends() {
    let shell = Shell::new();
    for end in ["/", "\n", "\r\n", "\r"] {
        let answer = shell.answer(&format!("bachet game solve sos 'S..{end}...{end}..S'"));
        assert_eq!(answer["input"]["position"], "S../.../..S", "{end:?}");
    }
}
