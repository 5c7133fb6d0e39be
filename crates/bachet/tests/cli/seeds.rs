//! What `--seed` does, and what is drawn without one.

use std::collections::HashSet;

use serde_json::Value;

use crate::shell::Shell;

#[test]
fn fresh_seeds_fill_what_json_keeps_exact_and_repeat_their_draws() {
    let shell = Shell::new();
    for question in
        ["derange random 52", "slide scramble 4x4 --impossible", "tour find --tie-break random"]
    {
        let line = shell.answer(&format!("bachet {question}"));
        let seed = line["input"]["seed"].as_u64().unwrap();
        assert_eq!(
            shell.answer(&format!("bachet {question} --seed {seed}"))["value"],
            line["value"]
        );
    }
    shell.write("draws", "{\"ask\":\"derange random\",\"input\":{\"n\":52}}\n".repeat(100));
    let lines = shell.run("bachet batch draws --json").answers();
    let seeds = lines.iter().map(|line| line["input"]["seed"].as_u64().unwrap());
    assert_eq!(seeds.max().unwrap().ilog2(), 52);
}

#[test]
fn a_seed_varies_a_found_answer_and_its_line_repeats_it() {
    let shell = Shell::new();
    for question in [
        "queens find 12",
        "queens find 500 --fixed b4",
        "queens find 101 --torus",
        "tour find",
        "tour find --board 5",
        "tour find --board 6 --from a1 --to f1",
        "tour find --piece wazir --board 10 --closed",
        "tour find --board 3x20 --closed",
        "tour find --board 30 --closed",
        "tour find --piece king --board 5 --numbers a1=1,c3=9",
    ] {
        let seeded = |seed| shell.answer(&format!("bachet {question} --seed {seed}"));
        let lines: Vec<Value> = (0..5).map(seeded).collect();
        let values: HashSet<_> = lines.iter().map(|line| line["value"].as_str()).collect();
        assert!(values.len() > 3, "{question}: {values:?}");
        shell.write("all", lines.iter().map(|line| format!("{line}\n")).collect::<String>());
        assert_eq!(shell.out("bachet verify all --value"), "checked\n".repeat(5));
        let again = shell.run("bachet batch all --json").answers();
        assert!(again.iter().map(|line| &line["value"]).eq(lines.iter().map(|it| &it["value"])));
    }
    assert_eq!(shell.out("bachet queens find 3 --seed 1 --value"), "impossible\n");
}

#[test]
fn a_seed_that_would_only_seem_to_act_is_refused() {
    let shell = Shell::new();
    for question in ["tour find --method roget", "queens list 8 --limit 1", "place fewest queen"] {
        shell.refuses(&format!("bachet {question} --seed 1"), "--seed would change nothing");
    }
    assert_eq!(shell.out("bachet queens count 8 --seed 1 --value"), "92\n");
    shell.write("mixed", r#"{"ask":"queens list","input":{"n":4,"limit":1}}"#);
    assert_eq!(shell.out("bachet batch mixed --seed 1 --value"), "2 4 1 3\n");
}
