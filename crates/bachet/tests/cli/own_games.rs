//! Sums, quotients, tables and players with different moves, through the command.

use serde_json::{Value, json};

use crate::cases::run_cases;
use crate::shell::Shell;
use crate::stored::reopen;

const QUESTIONS: [&str; 22] = [
    "solve nim+kayles 3,4+7",
    "solve nim+kayles 3,4+7 --misere",
    "solve nim+take:2,5 1,1+40 --misere",
    "solve kayles+nim 10^9+2 --misere",
    "solve chomp+wythoff+dynamic:2 3,2+2,4+7",
    "solve thirty-one+empty-divide 6,6,6,5+3,4 --misere",
    "solve graph:cycles.txt a,c,e",
    "solve graph:cycles.txt+nim c,d+1 --misere",
    "solve graph:cycles.txt+graph:players.txt d+a",
    "solve graph:players.txt a --player right",
    "solve take:1,2/1,3 10^20",
    "solve take:1,4/2,3 6,7 --misere",
    "solve take:1,2,999999999 3e9",
    "moves kayles 1000,5 --misere",
    "moves graph:cycles.txt d,d,e",
    "count 0.15 10^12 --misere",
    "grundy 0.07+nim 6+3 --misere",
    "table graph:players.txt",
    "table chomp 3x3",
    "table nim+0.123 3+6 --misere",
    "table dynamic:2 9",
    "quotient 0.123+0.75",
];

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("cycles.txt", "a b\nb a\nb c\nc d\nd e\nc e\n");
    shell.write("players.txt", "a b L\na c R\nb c\nc d R\n");
    shell
}

#[test]
fn cases() {
    run_cases("own-games", false);
}

#[test]
fn stored_answers_open() {
    reopen(include_str!("../stored/own-games-1.jsonl"));
}

#[test]
fn answers_are_checked_explained_and_drawn() {
    let shell = shell();
    for question in QUESTIONS {
        let answer = shell.answer(&format!("bachet game {question} --explain --draw picture.svg"));
        assert!(answer["explanation"].as_str().unwrap().len() > 100, "{question}");
        assert!(shell.read("picture.svg").contains("<text"), "{question}");
        assert_eq!(shell.verdict(&answer), "checked", "{question}");
    }
}

#[test]
fn a_wrong_outcome_is_invalid() {
    let shell = shell();
    for question in QUESTIONS.iter().filter(|it| it.starts_with("solve")) {
        let mut answer = shell.answer(&format!("bachet game {question}"));
        let wrong = if answer["value"] == "win" { "loss" } else { "win" };
        for (field, value) in
            [("outcome", json!(wrong)), ("move", Value::Null), ("length", Value::Null)]
        {
            answer["result"][field] = value;
        }
        answer["value"] = wrong.into();
        assert_eq!(shell.verdict(&answer), "invalid", "{question}");
    }
}

#[test]
fn each_change_to_a_quotient_is_invalid() {
    let shell = shell();
    let answer = shell.answer("bachet game quotient 0.123");
    for list in ["/result/relations", "/result/p_portion", "/result/maps/0/heaps"] {
        for place in 0..answer.pointer(list).unwrap().as_array().unwrap().len() {
            let mut forged = answer.clone();
            let words = forged.pointer_mut(list).unwrap().as_array_mut().unwrap();
            match list.ends_with("heaps") {
                true => words[place] = if words[place] == "a" { "b" } else { "a" }.into(),
                false => drop(words.remove(place)),
            }
            assert_eq!(shell.verdict(&forged), "invalid", "{list} {place}");
        }
    }
    let mut other = answer.clone();
    other["input"]["rules"] = "0.124".into();
    other["result"]["maps"][0]["rules"] = "0.124".into();
    assert_eq!(shell.verdict(&other), "invalid");
}

#[test]
fn a_table_must_be_whole_and_right() {
    let shell = shell();
    for question in ["wythoff 3", "graph:cycles.txt", "chomp 3,2", "take:1/2 2,2"] {
        let answer = shell.answer(&format!("bachet game table {question}"));
        let mut short = answer.clone();
        short["result"]["positions"].as_array_mut().unwrap().pop();
        short["value"] = answer["value"].as_str().unwrap().rsplit_once(' ').unwrap().0.into();
        assert_eq!(shell.verdict(&short), "invalid", "{question}");
        let mut wrong = answer.clone();
        wrong["result"]["positions"][1]["grundy"] = "9".into();
        assert_eq!(shell.verdict(&wrong), "invalid", "{question}");
    }
    let rows = shell.out("bachet game table take:2 2 --csv");
    assert_eq!(rows, "position,outcome,grundy,move,length\n0,loss,0,,\n1,loss,0,,\n2,win,1,0,\n");
}

#[test]
fn a_partial_quotient_says_how_far_it_reaches() {
    let shell = shell();
    let answer = shell.answer("bachet game quotient 0.07 --memory 200KB");
    assert_eq!(answer["status"], "stopped");
    assert!(answer["result"]["maps"][0]["heaps"].as_array().unwrap().len() > 10);
    assert_eq!(shell.verdict(&answer), "checked");
}

#[test]
fn a_player_is_read_in_every_form_of_a_graph() {
    let shell = shell();
    for text in [
        "a b L\r\nb c r\r\n\r\na c\r\n",
        "Moves for Left\na c\na,b,left\nb;c;Right",
        "a -> b L\nb -> c [R]\na -> c L\na -> c R",
        "player,from,to\nL,a,b\nR,b,c\n,a,c",
        r#"[["a", "b", "L"], ["b", "c", "R"], ["a", "c"]]"#,
        "digraph { a -> b [player=L]; b -> c [player=right]; a -> c }",
    ] {
        shell.write("file", text);
        let answer = shell.answer("bachet game solve graph:file a");
        let mut edges: Vec<&str> = answer["input"]["edges"].as_str().unwrap().lines().collect();
        edges.sort_unstable();
        assert_eq!(edges, ["a b L", "a c", "b c R"], "{text}");
    }
    for text in [
        "a -> b, L",
        "from,to,who\na,b,L",
        "digraph { a -> b [label=L] }",
        "from,to,player\na,b,Ann",
    ] {
        shell.write("file", text);
        shell.refuses("bachet game solve graph:file a", "player");
    }
    shell.refuses("bachet tour count --graph players.txt", "only a game has players");
}

#[test]
fn tokens_on_names_with_commas_need_quotes() {
    let shell = shell();
    shell.write("file", "\"1,2\" 1\n1 2\n");
    assert_eq!(shell.out("bachet game grundy graph:file 1,2 --value"), "0\n");
    let answer = shell.answer("bachet game solve graph:file '1;2'");
    assert_eq!(
        (&answer["input"]["position"], &answer["result"]["move"]),
        (&json!(r#""1","2""#), &json!(r#""2","2""#))
    );
    assert_eq!(shell.verdict(&answer), "checked");
}

#[test]
fn the_players_keep_their_own_moves_in_play() {
    let out = shell().out("printf 'take 3\\ntake 2\\n' | bachet game play take:2/3 5");
    assert!(out.contains("Left begins") && out.contains("`take 3` is no move"), "{out}");
    assert!(out.contains("bachet moves to 0") && out.ends_with("bachet wins.\n"), "{out}");
}
