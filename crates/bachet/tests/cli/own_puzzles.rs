//! Users' own moving puzzles. The checker's searches are plain, and share nothing with the engine,
//! so a random question that is `checked` has been held against a plain breadth-first search.

use bachet_core::Random;
use serde_json::{Value, json};

use crate::mutation::{pick, rounds};
use crate::shell::Shell;
use crate::verify::findings;

const KLOTSKI: &str = "HAAI/HAAI/JBBK/JNOK/P..Q --goal ..../..../..../.AA./.AA.";

#[test]
fn cases() {
    crate::cases::run_cases("own-puzzles", false);
}

#[test]
fn stored_answers_open() {
    crate::stored::reopen(include_str!("../stored/own-puzzles-1.jsonl"));
}

/// Asks the questions that `draw` makes, and wants every answer checked, and every forgery refuted.
fn hold_to_the_checker(
    seed: u64,
    count: usize,
    draw: impl Fn(&mut Random) -> (&'static str, Value),
) {
    let shell = Shell::new();
    let mut random = Random::new(17, seed);
    let line = |(ask, input): (&str, Value)| format!("{}\n", json!({ "ask": ask, "input": input }));
    shell.write(
        "questions",
        (0..count * rounds() / 4).map(|_| line(draw(&mut random))).collect::<String>(),
    );
    let answers = shell.run("bachet batch questions --json").answers();
    for (finding, answer) in findings(&shell, answers.iter().cloned()).iter().zip(&answers) {
        assert_eq!(finding["value"], "checked", "{finding}\n{answer}");
    }
    let proved: Vec<&Value> = answers.iter().filter(|it| it["status"] == "proved").collect();
    assert!(4 * proved.len() > answers.len());
    let forge = |answer: &&Value| {
        let mut forged = (*answer).clone();
        forged["input"] = pick(&proved, &mut random)["input"].clone();
        let own =
            answers.iter().find(|it| it["input"] == forged["input"] && it["ask"] == forged["ask"]);
        own.is_some_and(|own| own["value"] != forged["value"]).then_some(forged)
    };
    let forged: Vec<Value> = proved.iter().filter_map(forge).collect();
    for (finding, answer) in findings(&shell, forged.iter().cloned()).iter().zip(&forged) {
        assert_eq!(finding["value"], "invalid", "{answer}");
    }
}

fn rows<T: ToString>(cells: &[T], width: usize, gap: &str) -> String {
    let row = |row: &[T]| row.iter().map(T::to_string).collect::<Vec<_>>().join(gap);
    cells.chunks(width).map(row).collect::<Vec<_>>().join("/")
}

fn random_blocks(random: &mut Random) -> (&'static str, Value) {
    const ON_RAILS: usize = 5;
    let shapes: [&[[usize; 2]]; 9] = [
        &[[0, 0], [1, 0]],
        &[[0, 0], [0, 1]],
        &[[0, 0], [1, 0], [2, 0]],
        &[[0, 0], [0, 1], [0, 2]],
        &[[0, 0], [1, 0], [2, 0], [2, 1]],
        &[[0, 0]],
        &[[1, 0], [0, 1], [1, 1]],
        &[[0, 0], [1, 0], [0, 1], [1, 1]],
        &[[0, 0], [2, 0], [0, 1], [1, 1], [2, 1]],
    ];
    let rails = random.below(3) == 0;
    let [width, height] = if rails { [4 + random.below(6), 4] } else { [3 + random.below(2), 3] };
    let shapes = &shapes[..if rails { ON_RAILS - random.below(2) } else { shapes.len() }];
    let mut layout = vec!['.'; width * height];
    layout[random.below(width * height)] = *pick(&['.', '#'], random);
    let mut goal = vec!['.'; layout.len()];
    let place =
        |cells: &mut [char], walls: &[char], shape: &[[usize; 2]], name, [x, y]: [usize; 2]| {
            let cell = |at: &[usize; 2]| {
                (x + at[0] < width && y + at[1] < height).then(|| (y + at[1]) * width + x + at[0])
            };
            let is_free = |cell: usize| cells[cell] == '.' && walls[cell] != '#';
            let fits = shape.iter().all(|at| cell(at).is_some_and(is_free));
            shape.iter().filter(|_| fits).filter_map(cell).for_each(|cell| cells[cell] = name);
            fits
        };
    let walls = layout.clone();
    for name in ('A'..='F').cycle().take(if rails { 30 } else { 18 }) {
        let shape = *pick(shapes, random);
        let at = [random.below(width), random.below(height)];
        if !layout.contains(&name) && place(&mut layout, &walls, shape, name, at) {
            let end = [random.below(width), if rails { at[1] } else { random.below(height) }];
            let is_first = goal.iter().all(|&sign| sign == '.');
            let is_named = is_first || random.below(5) == 0;
            let has_place = is_named && place(&mut goal, &walls, shape, name, end);
            if is_first && !has_place {
                place(&mut goal, &walls, shape, name, at);
            }
        }
    }
    let input = json!({
        "layout": rows(&layout, width, ""), "goal": rows(&goal, width, ""), "rails": rails,
        "metric": pick(&["piece", "line", "step"], random),
    });
    (*pick(&["blocks solve", "blocks count", "blocks hardest"], random), input)
}

fn random_tiles(random: &mut Random) -> (&'static str, Value) {
    let (size, width, cells) =
        *pick(&[("3x2", 3, 6), ("4x2", 4, 8), ("3x3", 3, 9), ("2x2x2", 8, 8)], random);
    let names: &[&str] = match random.below(3) {
        0 => &["A", "B"],
        1 => &["1", "2", "10", "0"],
        _ => &[],
    };
    let name = |cell: usize| {
        names.get(random.below(names.len().max(1))).map_or(format!("T{cell}"), |&it| it.into())
    };
    let mut goal: Vec<String> = (0..cells).map(name).collect();
    goal[0] = "0".into();
    goal[1] =
        if names.is_empty() && cells == 9 { "#" } else { *pick(&["#", "Z", "Z"], random) }.into();
    random.shuffle(&mut goal);
    let mut tiles: Vec<&String> = goal.iter().filter(|name| *name != "#").collect();
    random.shuffle(&mut tiles);
    let position: Vec<&String> =
        goal.iter().map(|name| if name == "#" { name } else { tiles.pop().unwrap() }).collect();
    let mut input = json!({
        "goal": rows(&goal, width, " "), "size": size, "metric": pick(&["single", "multi"], random),
        "walls": pick(&[json!([]), json!([]), json!(["1-2"])], random),
    });
    if random.below(6) == 0 {
        return ("slide census", input);
    }
    input["position"] = rows(&position, width, " ").into();
    if let flag @ ("all" | "fast") = *pick(&["all", "fast", "", ""], random) {
        input[flag] = true.into();
    }
    ("slide solve", input)
}

fn random_shuffles(random: &mut Random) -> (&'static str, Value) {
    let cards = *pick(&[5, 6, 7, 18, 20], random);
    let mut order: Vec<usize> = (1..=cards).collect();
    let mut shuffle = || {
        // In a large pack only some cards move, so that the group is small.
        let mut pack: Vec<usize> = (1..=cards).collect();
        let first = cards.saturating_sub(7) * random.below(2);
        random.shuffle(&mut pack[first..][..cards.min(5)]);
        let flip = format!("flip:{}", 2 + random.below(4));
        let own = rows(&pack, cards, ",");
        pick(&[own.clone(), own, flip, if cards < 10 { "cut:1" } else { "(1,2,3)" }.into()], random)
            .clone()
    };
    let shuffles = [shuffle(), shuffle(), shuffle()];
    let mut input =
        json!({ "shuffles": shuffles, "cards": cards, "inverses": random.below(2) == 0 });
    if random.below(3) == 0 {
        return ("shuffle census", input);
    }
    let name = |card: &usize| ["red", "black", "joker"][card % 3];
    let from: Vec<&str> = order.iter().map(name).collect();
    random.shuffle(&mut order[..cards.min(4 + cards % 3)]);
    input["to"] = rows(&order, cards, " ").into();
    if random.below(3) == 0 {
        input["from"] = from.join(" ").into();
        input["to"] = order.iter().map(name).collect::<Vec<_>>().join(" ").into();
    }
    ("shuffle solve", input)
}

fn random_routes(random: &mut Random) -> (&'static str, Value) {
    let piece = *pick(&["knight", "king", "rook", "bishop", "wazir", "queen"], random);
    if random.below(2) == 0 {
        let board = *pick(&["2x1", "4x1", "3x2", "3x3", "4x2"], random);
        let without = *pick(&[&[][..], &["b1"], &["b1"]], random);
        let without = if board == "2x1" { &[] } else { without };
        let input = json!({ "piece": piece, "board": board, "without": without, "retrace": true, "closed": random.below(2) == 0 });
        return ("route fewest", input);
    }
    let mut cells = ["a1", "a2", "a3", "a4", "b1", "b2", "b3", "b4", "c1", "c2", "c3", "c4"];
    let [white, black] = [1 + random.below(3), random.below(3)];
    let mut input = json!({ "piece": piece, "board": "3x4" });
    for names in [["white", "black"], ["to_white", "to_black"]] {
        random.shuffle(&mut cells);
        input[names[0]] = json!(cells[..white]);
        input[names[1]] = json!(cells[white..white + black]);
    }
    ("route swap", input)
}

fn random_towers(random: &mut Random) -> (&'static str, Value) {
    let pegs = 3 + random.below(3);
    let discs = 1 + random.below(6);
    let mut end = || {
        let used = 1 + random.below(pegs);
        let first = random.below(pegs - used + 1);
        (0..discs)
            .map(|_| char::from(b'A' + (first + random.below(used)) as u8))
            .collect::<String>()
    };
    let mut input = json!({ "from": end(), "to": end(), "pegs": pegs, "count": true });
    input["rule"] = (*pick(&["classic", "classic", "cyclic", "linear"], random)).into();
    ("hanoi solve", input)
}

#[test]
fn random_blocks_are_checked() {
    hold_to_the_checker(0, 150, random_blocks);
}

#[test]
fn random_trays_are_checked() {
    hold_to_the_checker(1, 100, random_tiles);
}

#[test]
fn random_shuffles_are_checked() {
    hold_to_the_checker(2, 100, random_shuffles);
}

#[test]
fn random_routes_and_towers_are_checked() {
    hold_to_the_checker(3, 80, random_routes);
    hold_to_the_checker(4, 80, random_towers);
}

#[test]
fn a_swept_census_is_that_of_a_plain_search() {
    hold_to_the_checker(5, 12, |random| {
        let size = *pick(&["3x3", "2x4", "4x2", "2x2x2"], random);
        let input = json!({
            "size": size, "metric": pick(&["single", "multi"], random),
            "goal": pick(&["blank-first", "blank-last"], random),
        });
        ("slide census", input)
    });
}

#[test]
fn every_vector_path_gives_the_same() {
    let shell = Shell::new();
    for question in [
        "slide census 5x2",
        "blocks hardest IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM",
        "shuffle census flip:2 flip:5 cut:1 --cards 9",
    ] {
        let on = |path: &str| {
            shell.answer(&format!("BACHET_SIMD={path} bachet {question}"))["result"].clone()
        };
        assert_eq!([on("avx2"), on("")], [on("scalar"), on("scalar")], "{question}");
    }
}

#[test]
fn little_memory_gives_the_same_answer_or_a_bound() {
    let shell = Shell::new();
    let roomy = "blocks solve AB.../CDE../FG... --goal ...../...../....A --metric step";
    let tiles =
        "slide solve '1 A 0 4/5 2 3 8/A 6 0 7/B 9 B C' --goal '1 2 3 4/5 6 7 8/9 A A B/B C 0 0'";
    let pancakes = (2..=20).map(|top| format!("flip:{top} ")).collect::<String>();
    let pancakes =
        format!("shuffle solve {pancakes} --to 7,19,2,11,5,16,13,1,20,9,4,17,14,8,3,12,18,6,15,10");
    for question in [roomy, tiles, &pancakes] {
        let ample = shell.answer(&format!("bachet {question}"));
        let tight =
            shell.answer(&format!("bachet {question} --memory 8M --threads 1 --timeout 60"));
        assert_eq!(
            (&tight["status"], &tight["value"]),
            (&json!("proved"), &ample["value"]),
            "{question}"
        );
    }
    let stopped = shell.answer(&format!("bachet blocks solve {KLOTSKI} --timeout 0"));
    assert!(
        stopped["status"] == "stopped" && stopped["result"]["lower_bound"].as_u64() <= Some(81)
    );
}

#[test]
fn a_census_goes_on_from_its_checkpoint() {
    let shell = Shell::new();
    let whole = shell.answer("bachet slide census 6x2");
    let ask = "bachet slide census 6x2 --checkpoint kept --threads 1";
    let mut depths = Vec::new();
    let resumed = loop {
        let answer = shell.answer(&format!("{ask} --timeout {}", 0.1 * (1 + depths.len()) as f64));
        depths.push(answer["result"]["counts"].as_array().map_or(0, Vec::len));
        if answer["status"] == "proved" {
            break answer;
        }
    };
    assert!(depths.is_sorted() && resumed["result"] == whole["result"], "{depths:?}");
    assert_eq!(whole["result"]["counts"].as_array().unwrap().len(), 81);
    shell.refuses("bachet slide census 4x3 --checkpoint kept", "another question");
    shell.refuses("bachet slide census 4x3 --shard 1/2", "no shards");

    // It was stopped at some distance short of the last.
    shell.write("stored", include_bytes!("../stored/census-checkpoint-1.bin"));
    let stored = shell.answer("bachet slide census 5x2 --checkpoint stored");
    assert_eq!(stored["value"], shell.answer("bachet slide census 5x2")["value"]);
    let mut damaged = include_bytes!("../stored/census-checkpoint-1.bin").to_vec();
    *damaged.last_mut().unwrap() ^= 1;
    shell.write("damaged", damaged);
    shell.refuses("bachet slide census 5x2 --checkpoint damaged", "damaged");
}

#[test]
fn files_of_layouts_are_read_as_they_are_saved() {
    let shell = Shell::new();
    let rush = "oBBoooooCoooAACoooooDoooooDooooooooo";
    for text in [
        format!("03 {rush} 84\n"),
        format!("moves,layout,positions\r\n3,{rush},84\r\n,,\r\n"),
        "My puzzle\n\noBBooo\nooCooo\nAACooo\nooDooo\nooDooo\noooooo\n".into(),
        format!("# easy\nfirst: {}", rush.replace('o', ".")),
    ] {
        shell.write("file", &text);
        assert_eq!(shell.out("bachet blocks count --file file --value"), "84\n", "{text}");
    }
    for text in ["BBCC\nE.AA\nE.D.\n\nGoal:\n....\n....\nAA..\n", "BBCC/E.AA/E.D.\t..../..../AA.."]
    {
        shell.write("file", text);
        assert_eq!(
            shell.out("bachet blocks solve --file file --metric line --value"),
            "7\n",
            "{text}"
        );
    }
    shell.write("file", "Two trays\n# 1 1\n2 0 2\n\n# 1 1/2 2 0\n");
    let values = shell.out("bachet slide solve --file file --goal '# 1 1/2 2 0' --value");
    assert_eq!(values, "1\n0\n");
}

#[test]
fn faults_name_their_place() {
    let shell = Shell::new();
    for (question, words) in [
        ("blocks count A.A/B..", "two parts, at row 1, column 1 and at row 1, column 3"),
        ("blocks solve AA./B.. --goal .../..C", "block C at row 2, column 3"),
        ("blocks solve AA./B.# --goal .../.AA", "wall at row 2, column 3"),
        ("blocks solve AA./B.. --goal .AA", "3x1"),
        ("blocks solve AA./B..", "--goal"),
        ("blocks count AA./B.. --rails", "block B at row 2, column 1"),
        ("slide solve '1 1/1 0' --goal '1 1/2 0'", "row 2, column 1"),
        ("slide solve '1 2 3/4 0 5/# 6 7'", "hole"),
        ("slide solve '1 1/2 0'", "twice"),
        ("slide solve 'A B/B 0' --goal 'A B/B'", "the goal: row 2 has 1"),
        ("shuffle solve cut:1 --from A,K,Q --to A,K,K", "place 3"),
    ] {
        shell.refuses(&format!("bachet {question}"), words);
    }
}
