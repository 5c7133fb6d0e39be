//! Tours: the cases, and the solvers against the checker on random questions.

use serde_json::{Value, json};

use crate::cases::run_cases;
use crate::shell::Shell;

#[test]
fn cases() {
    run_cases("tours", false);
}

#[test]
#[ignore = "takes minutes"]
fn slow_cases() {
    run_cases("tours", true);
}

#[test]
fn stored_answers_and_shards_still_open() {
    crate::stored::reopen(include_str!("../stored/tours-1.jsonl"));
    crate::long_counts::merge_with_new_shards(include_str!("../stored/tour-shards-1.jsonl"));
}

#[test]
fn a_checkpoint_by_pairs_of_ends_keeps_its_split() {
    let shell = Shell::new();
    shell.write("stored", include_str!("../stored/tour-checkpoint-1.json"));
    let answer = shell.answer("bachet tour count --checkpoint stored --timeout 1");
    assert_eq!(answer["status"], "stopped");
    assert!(shell.out("cat stored").contains(r#""split":"end-pairs-1","units":1024"#));
}

#[test]
fn pairs_of_ends_add_up_where_halves_do_not_fit() {
    let shell = Shell::new();
    for board in ["6 --memory 4M", "5x7 --memory 2M", "6 --without a1,b1 --memory 2M"] {
        let ask = format!("bachet tour count --value --board {board}");
        let (ample, _) = ask.split_once(" --memory").unwrap();
        assert_eq!(shell.out(&ask), shell.out(ample), "{ask}");
    }
}

/// Small boards with holes, ends and numbers, as inputs of `batch`.
fn random_inputs(count: usize) -> Vec<Value> {
    let mut random = bachet_core::Random::new(4, 0);
    let mut below = move |bound| random.below(bound);
    let kinds = [
        ("knight", [5, 5]),
        ("knight", [4, 6]),
        ("knight", [3, 8]),
        ("wazir", [5, 4]),
        ("wazir", [4, 4]),
        ("king", [3, 3]),
        ("rook", [3, 3]),
        ("knight+ferz", [4, 3]),
        ("wazir", [3, 3]),
    ];
    let input = |_| {
        let (piece, [width, height]) = kinds[below(kinds.len())];
        let name = |at: usize| format!("{}.{}", at % width + 1, at / width + 1);
        let mut cells: Vec<String> = (0..width * height).map(name).collect();
        let mut take = |most: usize| -> Vec<String> {
            (0..below(most + 1)).map(|_| cells.swap_remove(below(cells.len()))).collect()
        };
        let (without, from, to, numbered) = (take(3), take(1), take(1), take(2));
        let numbers = numbered.iter().zip([1 + below(3), 4 + below(3)]);
        let numbers: Vec<_> = numbers.map(|(cell, number)| format!("{cell}={number}")).collect();
        json!({
            "piece": piece, "board": format!("{width}x{height}"), "without": without,
            "torus": width * height == 9 && below(3) == 0, "closed": below(2) == 0,
            "from": from.first().filter(|_| below(3) > 0), "to": to.first().filter(|_| below(2) == 0),
            "numbers": if below(3) == 0 { numbers } else { vec![] },
        })
    };
    (0..count).map(input).collect()
}

/// The answers, each of which the checker must establish in full.
fn checked_answers(shell: &Shell, ask: &str, inputs: &[Value], more: Value) -> Vec<Value> {
    let line = |input: &Value| {
        let mut input = input.clone();
        input.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        json!({ "ask": ask, "input": input }).to_string() + "\n"
    };
    shell.write("questions", inputs.iter().map(line).collect::<String>());
    shell.out("bachet batch questions --json --explain > answers");
    let answers = shell.run("cat answers").answers();
    for (verdict, answer) in shell.run("bachet verify answers").out.lines().zip(&answers) {
        assert!(verdict.contains("checked"), "{verdict}\n{answer}");
    }
    answers
}

#[test]
fn find_count_and_the_checker_agree_on_random_questions() {
    let (shell, inputs) = (Shell::new(), random_inputs(600));
    let found = checked_answers(&shell, "tour find", &inputs, json!({}));
    for (directed, distinct) in [(false, false), (true, false), (false, true), (true, true)] {
        let how = json!({ "directed": directed, "distinct": distinct });
        for (count, found) in checked_answers(&shell, "tour count", &inputs, how).iter().zip(&found)
        {
            assert_eq!(count["value"] == "0", found["status"] == "impossible", "{count}");
        }
    }
}

#[test]
fn every_start_on_every_small_rectangle_is_settled_and_checked() {
    let mut inputs = Vec::new();
    for (width, height) in (1..=12usize).flat_map(|width| (1..=width).map(move |it| (width, it))) {
        for (column, row) in
            (1..=width.div_ceil(2)).flat_map(|c| (1..=height.div_ceil(2)).map(move |r| (c, r)))
        {
            inputs.push(
                json!({ "board": format!("{width}x{height}"), "from": format!("{column}.{row}") }),
            );
        }
    }
    checked_answers(&Shell::new(), "tour find", &inputs, json!({}));
}

#[test]
fn a_tampered_answer_is_invalid() {
    let shell = Shell::new();
    for (question, place, forged) in [
        ("find --board 5 --from a1", "/input/from", json!("c3")),
        ("find --board 5", "/input/closed", json!(true)),
        ("find --board 5", "/input/piece", json!("king")),
        ("find --board 5", "/input/board", json!("5x6")),
        ("find --board 6 --closed", "/input/magic", json!(true)),
        ("find --board 6 --closed", "/input/half_board", json!(true)),
        ("find --board 5 --from b1", "/input/from", json!("a1")),
        ("find --board 5 --closed", "/input/closed", json!(false)),
        ("find --board 4x6 --closed", "/input/closed", json!(false)),
        ("find --board 3x8 --closed", "/input/board", json!("3x10")),
        ("find --board 3", "/input/piece", json!("king")),
        ("find --board 4", "/input/board", json!("5x4")),
        ("find --board 6 --magic", "/input/magic", json!(false)),
        ("count --board 5", "/input/directed", json!(true)),
        ("count --board 5", "/input/distinct", json!(true)),
        ("count --board 5 --from a1", "/input/from", json!("c3")),
        ("check --piece wazir --cells a1,a2,b2,b1", "/value", json!("open")),
        ("check --piece wazir --cells a1,a2,b2,b1", "/result/magic", json!(true)),
        ("check --piece wazir --cells a1,b2,a2,b1", "/input/piece", json!("king")),
        ("stuck --board 5", "/input/board", json!("5x6")),
    ] {
        let mut answer = shell.run(&format!("bachet tour {question} --json")).answers().remove(0);
        assert_eq!(shell.verdict(&answer), "checked", "{question}");
        *answer.pointer_mut(place).unwrap() = forged;
        assert_eq!(shell.verdict(&answer), "invalid", "{question} {place}");
    }
}

#[test]
fn check_reads_what_find_prints_and_names_the_first_bad_step() {
    let shell = Shell::new();
    for form in ["", "--value", "| head -7"] {
        let line =
            format!("bachet tour find --board 6x5 --closed {form} | bachet tour check - --value");
        assert_eq!(shell.out(&line), "closed\n", "{form}");
    }
    for board in ["5 --from a1", "20", "6 --without a1,f1"] {
        let line = format!("bachet tour find --board {board} | bachet tour check - --value");
        assert!(["open\n", "closed\n"].contains(&&*shell.out(&line)), "{board}");
    }
    shell.write("tour", "1 2\n4 3\nin order:\na1 a2 b2 b1");
    shell.refuses("bachet tour check tour --piece wazir", "not those of the grid");
    for (grid, words) in [
        ("1 2\n3 4", "from 2 on b2 to 3 on a1 is no move"),
        ("1 2\n2 3", "2 is on both"),
        ("1 2\n5 3", "4 is missing"),
        ("1 2\n. 3", "misses a1"),
        ("a1 a2 a1 b1", "number 3 visits a1 again"),
        ("a1 a2 b2 b1 c1 c2 a1", "to 7 on a1 is no move"),
    ] {
        shell.write("tour", grid);
        let ran = shell.run("bachet tour check tour --piece wazir --json");
        assert!(ran.code == Some(1) && ran.out.contains(words), "{grid}: {}", ran.out);
        assert_eq!(shell.verdict(&ran.answers()[0]), "checked", "{grid}");
    }
}

#[test]
fn a_method_that_fails_gives_up() {
    let ran =
        Shell::new().run("bachet tour find --board 8x3 --from d1 --method warnsdorff --value");
    assert_eq!((ran.code, &*ran.out), (Some(3), "gave-up\n"));
}

#[test]
fn euler_repairs_a_path_from_a_list_or_a_grid() {
    let shell = Shell::new();
    shell.write("path", ". . . . . .\n".repeat(3) + ". 2 . . . .\n. . . 3 . .\n1 . . . . .");
    let by_list = shell.answer("bachet tour find --board 6 --closed --partial a1,b3,d2");
    let by_grid = shell.answer("bachet tour find --closed --method euler --given path");
    assert_eq!((&by_list["input"], &by_list["value"]), (&by_grid["input"], &by_grid["value"]));
    assert_eq!(shell.verdict(&by_list), "checked");
}

#[test]
fn a_listing_has_as_many_tours_as_the_count() {
    let shell = Shell::new();
    for question in ["--board 5x6 --closed", "--board 3x7 --distinct", "--board 3x4 --directed"] {
        let tours =
            shell.out(&format!("bachet tour count {question} --list --value | sort -u | wc -l"));
        assert_eq!(
            tours.trim(),
            shell.out(&format!("bachet tour count {question} --value")).trim()
        );
    }
}

#[test]
fn shards_and_residues_fit_the_whole_count() {
    let shell = Shell::new();
    for question in ["--board 6x7 --closed", "--piece wazir --board 11x10 --closed", "--board 3x40"]
    {
        let whole = shell.out(&format!("bachet tour count {question} --value"));
        let shards = format!("for i in 1 2 3; do bachet tour count {question} --shard $i/3; done");
        assert_eq!(shell.out(&format!("{shards} | bachet merge - --value")), whole);
        let residue = whole.trim().parse::<u128>().unwrap() % 1000;
        assert_eq!(
            shell.answer(&format!("bachet tour count {question} --mod 1000"))["value"],
            residue.to_string()
        );
    }
}

#[test]
fn half_board_counts_agree_with_the_checker() {
    let shell = Shell::new();
    for stage in
        ["wazir --board 4", "king --board 3x4", "wazir --board 3x4 --torus", "rook --board 2x4"]
    {
        for flags in ["", "--closed", "--closed --directed", "--directed"] {
            let answer =
                shell.answer(&format!("bachet tour count --half-board --piece {stage} {flags}"));
            assert!(answer["value"] != "0" && shell.verdict(&answer) == "checked", "{answer}");
        }
    }
}
