//! Joined edges, users' graphs and symmetric solutions. The checker shares no code with the solvers,
//! so a random question that is `checked` has been held against a second reading of its rules.

use bachet::Run;
use bachet::board::Board;
use bachet::place::{self, Guard, Problem};
use bachet_core::Random;
use serde_json::{Value, json};

use crate::mutation::{pick, rounds};
use crate::shell::Shell;
use crate::verify::findings;

const MAPS: [&str; 4] = ["half-turn", "quarter-turn", "mirror", "diagonal"];

#[test]
fn cases() {
    crate::cases::run_cases("own-boards", false);
}

/// Every answer must be checked, and every count refuted once it is raised by one.
fn hold_to_the_checker(seed: u64, draw: impl Fn(&mut Random) -> (&'static str, Value)) {
    let shell = Shell::new();
    let mut random = Random::new(18, seed);
    let questions = 60 * rounds();
    let line = |(ask, input): (&str, Value)| format!("{}\n", json!({ "ask": ask, "input": input }));
    shell.write("questions", (0..questions).map(|_| line(draw(&mut random))).collect::<String>());
    let mut answers = shell.run("bachet batch questions --json --explain").answers();
    answers.retain(|answer| answer["status"] != "error");
    assert!(2 * answers.len() > questions);
    for (finding, answer) in findings(&shell, answers.iter().cloned()).iter().zip(&answers) {
        assert_eq!(finding["value"], "checked", "{finding}\n{answer}");
    }
    let raised = |mut answer: Value| {
        let count = (answer["result"]["count"].as_str()?.parse::<u128>().ok()? + 1).to_string();
        (answer["value"], answer["result"]["count"]) = (count.clone().into(), count.into());
        Some(answer)
    };
    for finding in findings(&shell, answers.into_iter().filter_map(raised)) {
        assert_eq!(finding["value"], "invalid", "{finding}");
    }
}

fn random_graph(random: &mut Random) -> Value {
    let (order, density) = (1 + random.below(9), 2 + random.below(7));
    let pairs = (0..order).flat_map(|one| (0..=one).map(move |other| (one, other)));
    let mut lines: Vec<String> = pairs
        .filter(|pair| pair.0 == pair.1 || random.below(10) < density)
        .map(|(one, other)| format!("v{one} v{other}"))
        .collect();
    random.shuffle(&mut lines);
    json!({ "edges": lines.join("\n") })
}

fn random_board(sizes: &[&str], pieces: &[&str], random: &mut Random) -> Value {
    if random.below(5) == 0 {
        return random_graph(random);
    }
    json!({
        "board": pick(sizes, random), "piece": pick(pieces, random),
        "glue": (random.below(2) == 0).then(|| *pick(&["cylinder", "torus", "moebius", "klein"], random)),
        "symmetry": (random.below(2) == 0).then(|| *pick(&MAPS, random)),
        "without": pick(&[&[][..], &[], &[], &["b2"]], random),
    })
}

#[test]
fn random_tours_are_checked() {
    hold_to_the_checker(0, |random| {
        let mut input = random_board(
            &["3x3", "4x3", "5x2", "2x4", "2x2x2"],
            &["knight", "wazir", "king"],
            random,
        );
        input["closed"] = (random.below(2) == 0).into();
        if random.below(4) == 0 {
            return ("tour find", input);
        }
        input["directed"] = (random.below(3) == 0).into();
        input["distinct"] = (random.below(3) == 0).into();
        ("tour count", input)
    });
}

#[test]
fn random_placements_are_checked() {
    const PIECES: [&str; 8] =
        ["king", "knight", "queen", "bishop", "rook", "wazir", "nightrider", "amazon"];
    hold_to_the_checker(1, |random| {
        let mut input = random_board(&["3x3", "4x4", "5x5", "5x3", "6x2"], &PIECES, random);
        let ask = *pick(
            &[
                "place count",
                "place count",
                "place most",
                "place fewest",
                "place cover",
                "place no-three",
            ],
            random,
        );
        let is_counted = ask == "place count" || random.below(2) == 0;
        input["distinct"] = (is_counted && random.below(2) == 0).into();
        let fields = input.as_object_mut().unwrap();
        match ask {
            "place count" => fields
                .insert("number".into(), (random.below(3) > 0).then(|| random.below(6)).into()),
            "place fewest" => fields.insert(
                (*pick(&["independent", "protected"], random)).into(),
                (random.below(2) == 0).into(),
            ),
            "place cover" => {
                let army =
                    json!([{ "piece": fields.remove("piece"), "number": 1 + random.below(4) }]);
                fields.insert("pieces".into(), army)
            }
            "place no-three" => fields.remove("glue").and(fields.remove("piece")),
            _ => None,
        };
        if ask != "place count" {
            input["count"] = is_counted.into();
        }
        (ask, input)
    });
}

#[test]
fn random_symmetric_queens_are_checked() {
    hold_to_the_checker(2, |random| {
        let n = random.below(14);
        let corners = [format!("a{n}"), format!("{}1", char::from(b'a' + n.max(1) as u8 - 1))];
        let mut input = json!({
            "n": n, "torus": random.below(5) == 0, "symmetry": MAPS[random.below(4).min(random.below(4))],
            "reserved": if random.below(4) == 0 { &corners[..] } else { &[] },
        });
        let ask = *pick(&["queens count", "queens count", "queens find", "queens list"], random);
        if ask != "queens find" {
            input["distinct"] = (random.below(2) == 0).into();
        }
        if ask == "queens list" {
            input["limit"] = 3.into();
        }
        (ask, input)
    });
}

#[test]
fn the_fewest_wazirs_are_built_for_every_pair_of_remainders() {
    let run = Run::new();
    for [width, height] in (16..27).flat_map(|width| (16..27).map(move |height| [width, height])) {
        let board = Board::new(width, height).unwrap();
        let solved = Problem::fewest(board.clone(), "wazir".parse().unwrap(), Guard::Free)
            .solve(&run)
            .unwrap();
        assert_eq!(solved.method, place::Method::GridTheorem, "{width}x{height}");
        let men =
            [("wazir".parse().unwrap(), solved.outcome.proved().unwrap().cells(&board).concat())];
        assert_eq!(men[0].1.len(), (width + 2) * (height + 2) / 5 - 4);
        assert!(place::check(&board, &men, &run).unwrap().or_error().unwrap().free.is_empty());
    }
}

#[test]
fn blocked_queens_are_settled_as_their_count_is() {
    let shell = Shell::new();
    let mut random = Random::new(18, 3);
    for _ in 0..12 {
        let mut row = |_| {
            (0..30).map(|_| if random.below(100) < 21 { '.' } else { '*' }).collect::<String>()
                + "\n"
        };
        shell.write("blocked", (0..30).map(&mut row).collect::<String>());
        let answer = shell.answer("bachet queens find 30 --shape blocked");
        assert_eq!(shell.verdict(&answer), "checked");
    }
    shell.refuses("bachet queens find 8 --shape blocked", "is 30x30, and not 8x8");
}

#[test]
fn the_first_queens_of_a_wide_board_are_the_published_ones() {
    // A141843.
    let first =
        "1 3 5 2 4 9 11 13 15 7 23 26 28 25 22 24 30 27 29 16 12 10 8 6 18 20 17 14 21 19\n";
    assert_eq!(Shell::new().out("bachet queens list 30 --limit 1 --value"), first);
}

#[test]
fn a_graph_is_named_and_drawn_in_its_own_words() {
    let shell = Shell::new();
    shell.write("towns.csv", "from,to\nSt Ives,<Bath>\n<Bath>,York\nYork,St Ives\nYork,Hull\n");
    assert_eq!(
        shell.out("bachet tour find --graph towns.csv --from Hull --to 'St Ives' --value"),
        "Hull York <Bath> St_Ives\n"
    );
    assert!(shell.out("bachet tour find --graph towns.csv --closed --explain").contains("Hull"));
    shell.out("bachet place fewest --graph towns.csv --draw towns.svg");
    assert!(shell.read("towns.svg").contains("&lt;Bath&gt;"));
    shell.refuses("bachet place most --graph towns.csv --fixed Leeds", "no vertex `Leeds`");
}
