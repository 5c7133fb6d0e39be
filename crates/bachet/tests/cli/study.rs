//! Short solutions, estimates and tables of results, as those who study search use them.

use serde_json::{Value, json};

use crate::shell::Shell;

const HARD: &str = "\"$(bachet slide scramble 6x6 --seed 1 --value)\"";

fn fields(table: &str, columns: &[usize]) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(table.as_bytes());
    let row =
        |row: csv::StringRecord| columns.iter().map(|&at| &row[at]).collect::<Vec<_>>().join("|");
    reader.records().map(|record| row(record.unwrap())).collect()
}

#[test]
fn a_shortened_solution_is_found_or_proved_and_is_checked() {
    let shell = Shell::new();
    for (position, status) in [(HARD, "found"), ("'8 6 7/2 5 4/3 0 1'", "proved")] {
        let seconds = if status == "found" { 0.3 } else { 1e6 };
        let answer = shell.answer(&format!("bachet slide solve {position} --shorten {seconds}"));
        assert_eq!(
            (&answer["status"], &answer["input"]["shorten"]),
            (&json!(status), &json!(seconds))
        );
        assert_eq!(shell.verdict(&answer), "checked");
    }
    let line = r#"{"ask":"slide solve","input":{"position":"1 2/0 3","shorten":1}}"#;
    assert_eq!(shell.out(&format!("echo '{line}' | bachet batch - --value")), "1\n");
    shell.refuses(&format!("echo '{}' | bachet batch -", line.replace(":1}", ":-1}")), "from 0 up");
    shell.refuses("bachet slide solve '1 2/0 3' --shorten soon", "give seconds");
    shell.refuses("bachet slide solve '1 2/0 3' --shorten 1 --fast", "only one");
    shell.refuses("bachet slide solve '1 2/0 3' --shorten 1 --all", "can't go with");
}

#[test]
fn every_estimate_is_checked_and_one_that_is_too_high_is_invalid() {
    let shell = Shell::new();
    for (size, rules) in
        [("4x4", ""), ("4x3", "--goal spiral --wall 6-7"), ("3x2x2", ""), ("4x3", "--metric multi")]
    {
        shell.out(&format!(
            "bachet slide scramble {size} {rules} --count 3 --seed 1 --value > positions"
        ));
        let sizes = if size == "4x4" { "tables:5-5-5" } else { "tables:4-4-3x2" };
        let rest = if size == "4x4" { "/12,13/14,15" } else { "" };
        let named = format!("tables:1,2,5,6/3,4,7,8/9,10,11{rest}");
        let conflicts = (!rules.contains("multi")).then_some("linear-conflict");
        for heuristic in
            ["manhattan", "walking-distance", sizes, &named].into_iter().chain(conflicts)
        {
            let ask = format!(
                "slide estimate --file positions --size {size} {rules} --heuristic {heuristic}"
            );
            for mut answer in shell.run(&format!("bachet {ask} --json")).answers() {
                assert_eq!(shell.verdict(&answer), "checked", "{answer}");
                for pointer in ["/estimate", "/axes/0", "/partitions/0/0/distance"] {
                    if let Some(figure) = answer["result"].pointer_mut(pointer) {
                        *figure = (figure.as_u64().unwrap() + 100).into();
                    }
                }
                answer["value"] = Value::from(answer["result"]["estimate"].to_string());
                assert_eq!(shell.verdict(&answer), "invalid", "{answer}");
            }
        }
    }
    assert_eq!(shell.out("bachet slide estimate '2 1/3 0' --value"), "impossible\n");
    shell.refuses(
        "bachet slide estimate \"$(seq -s ' ' 35) 0\" --heuristic walking-distance",
        "limit",
    );
}

#[test]
fn a_file_becomes_a_table_whose_texts_stay_texts() {
    let shell = Shell::new();
    shell.write(
        "set.csv",
        "ID;tiles\n\"a, \"\"b\"\"\";1 2/0 3\n=1+1;2 1/3 0\n-7;1 1/3 0\n;1 2/3 0\n",
    );
    let ran = shell.run("bachet slide solve --file set.csv --heuristic manhattan --csv");
    assert_eq!(ran.out.lines().next(), Some("id,line,status,value,seconds,nodes"));
    let rows =
        ["a, \"b\"|2|proved|1", "'=1+1|3|impossible|impossible", "-7|4|error|error", "|5|proved|0"];
    assert_eq!(
        (fields(&ran.out, &[0, 1, 2, 3])[1..].to_vec(), ran.code),
        (rows.map(String::from).to_vec(), Some(2))
    );
    assert_eq!(fields(&ran.out, &[5])[1], "3");
}

#[test]
fn ranges_listings_and_batches_become_tables() {
    let shell = Shell::new();
    let table = |line: &str, columns: &[usize]| fields(&shell.out(line), columns);
    assert_eq!(
        table("bachet queens count 4..5 --csv", &[0, 1, 2]),
        ["n|status|value", "4|proved|2", "5|proved|10"]
    );
    assert_eq!(table("bachet queens list 4 --csv", &[0]), ["index", "1", "2"]);
    assert_eq!(table("bachet --csv queens count 8", &[0, 1]), ["status|value", "proved|92"]);
    shell.out("bachet queens count 6 --json > six");
    assert_eq!(table("bachet batch six --csv", &[0, 1, 5]), ["line|ask|value", "1|queens count|4"]);
    assert_eq!(table("bachet verify six --csv", &[0, 3]), ["line|value", "1|checked"]);
    shell.refuses("bachet queens count 8 --csv --json", "only one");
    shell.refuses("bachet tables list --csv", "--csv is for");
}
