//! The grammars of numbers, lists, tables and graphs. Each family tests its own grids.

use bachet_core::Random;
use bachet_core::read::graph::{self, Graph};
use bachet_core::read::{list, number, table};

#[test]
fn a_number_has_many_spellings() {
    for text in [
        "1000",
        "1,000",
        "1 000",
        " 1_000 ",
        "1000.0",
        "10^3",
        "10**3",
        "1e3",
        "1E+03",
        "0.1e4",
        "125*2^3",
        "2^10-24",
        "2^10 − 24",
        "3^6+271",
        "2^10-3*2^3",
    ] {
        assert_eq!(number::small::<u16>(text), Ok(1000), "{text}");
    }
    assert_eq!(number::small("1^99999999999"), Ok(1u8));
    assert_eq!(number::small("2^64-1"), Ok(u64::MAX));
    assert_eq!(number::signed("-10^3", 9), Ok((-1000).into()));
    assert_eq!(number::whole("10^9-1", 9), Ok(999_999_999u32.into()));
}

#[test]
fn a_doubtful_number_is_refused() {
    for text in [
        "", "1,00", ",100", "1.5", "1.000", "5-3", "-1", "10^-1", "1e-3", "2^3-9", "9^9^9", "2^",
        "0^0x", "٣", "e", ".",
    ] {
        assert!(number::whole(text, 99).is_err(), "{text}");
    }
    for text in ["10^9", "10^99999999999", "1e4000000000", "1000000000"] {
        assert!(number::whole(text, 9).unwrap_err().to_string().contains("limit"), "{text}");
    }
    assert!(number::small::<u64>("2^64").is_err() && number::signed("-2^3-1", 9).is_err());
}

#[test]
fn a_plus_parts_a_list_unless_it_follows_a_power() {
    assert_eq!(list::summands("[3+4, 2^64+1; 2^64-1]").unwrap(), ["3", "4", "2^64+1", "2^64-1"]);
    assert!(list::summands("2^3+2^4").is_err() && list::summands("1,000").is_err());
    assert!(list::summands("1,,2").is_err() && list::summands("[1, 2, ]").is_ok());
}

#[test]
fn a_permutation_counts_from_zero_or_one() {
    for text in ["3,1,2", "[2, 0, 1]", "312", "201", "3.0 1.0 2.0"] {
        assert_eq!(list::permutation(text).unwrap(), [2, 0, 1], "{text}");
    }
    for text in ["[[1,2],[3]]", "0,1,3", "1,1,2", "2,3"] {
        assert!(list::permutation(text).is_err(), "{text}");
    }
}

#[test]
fn a_record_knows_its_line() {
    let text = "sep=;\r\n# it's \"odd\r\nid;name\r\n\r\n#1; \"a;\nb\"\r\n;;\r\n#2;c,d;;";
    let records = table::records(text, |cell| cell == "name").unwrap();
    let read: Vec<_> = records.iter().map(|it| (it.line, it.cells.join("|"))).collect();
    assert_eq!(read, [(3, "id|name".into()), (5, "#1|a;\nb".into()), (8, "#2|c,d".to_owned())]);
}

/// The edges and then the nodes without any, each in order.
fn shown(text: &str) -> String {
    let graph = Graph::read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    let name = |node: u32| &*graph.names[node as usize];
    let mut edges: Vec<String> = graph.edges.iter().map(|edge| edge.map(name).join(">")).collect();
    let is_alone = |node: &u32| !graph.edges.concat().contains(node);
    let mut alone: Vec<String> =
        (0..graph.names.len() as u32).filter(is_alone).map(|it| name(it).into()).collect();
    edges.sort();
    alone.sort();
    [edges, alone].concat().join(" ")
}

#[test]
fn every_spelling_gives_the_same_graph() {
    for text in [
        "a b\na c\nb c\nc b",
        "My own game\r\n\r\na,b # first\r\n\"a\";\"c\";\r\nb\tc\r\n,,\r\nc | b",
        "Edge list\nTo,From\nb,a\nc,a\nc,b\nb,c",
        "id;target;source;note\n1;b;a;so be it\n2;c;a\n3;c;b\n4;b;c",
        "| from | to |\n|---|---|\n| a | b |\n| a | c |\n| b | c |\n| c | b |",
        "to,from,\nb,a,\nc,a,\nc,b,\nb,c,",
        "\tfrom\tto\n0\ta\tb\n\ta\tc\n2\tb\tc\n3\tc\tb",
        "\ta b\n\ta c\n\tb -> c\n\tc,b",
        "// mine\nfrom -> to\na -> b, c\n% both ways\nb <-> c",
        "a-->b\nc <- a\nb<->c",
        "My game\na → b, c\nb -- c",
        "a -> b -> c => b\na -> c",
        "a: b c\nb: [c]\nc: b",
        "a:b,c\nb:c\nc:b",
        "Title: my game\na b\na c\nb c\nc b",
        "3 4\na b\na c\nb c\nc b",
        "move(a,b).\nmove(a, c).\nmove(b,c).\nmove(c,b).",
        "('a', 'b'),\n('a', 'c'),\n('b', 'c'),\n('c', 'b')",
        "a b {}\na c {}\nb c {}\nc b {}",
        "[[\"a\", \"b\"], [\"a\", \"c\"], [\"b\", \"c\"], [\"c\", \"b\"]]",
        "{\"a\": [\"b\", \"c\"], \"b\": [\"c\"], \"c\": [\"b\"]}",
        "// mine\nDigraph G {\n Node [shape=box]; a -> {b \"c\"} [label=<b>]\n b:n -> c [dir=both, w=-1.5] }",
        "/* x -> y */ graph { edge [dir=forward]; a -- b; c -- a [dir=back]; subgraph s { edge [dir=none] b -- c } }",
    ] {
        assert_eq!(shown(text), "a>b a>c b>c c>b", "{text}");
    }
    assert_eq!(shown("digraph { 007 -> été -> \"New York\" }"), "007>été été>New_York");
}

#[test]
fn counts_on_top_are_no_edge() {
    for (text, graph) in [
        ("5 3\n1 2\n2 5\n1 3", "1>2 1>3 2>5 4"),
        ("Some title here\n4 2\n0 1\n1 2", "0>1 1>2 3"),
        ("3\n2\n0 1\n1 2", "0>1 1>2"),
        ("3\n0 1\n1 2", "0>1 1>2"),
        ("Sample Input\n3 2\n1 2\n2 3", "1>2 2>3"),
        ("Game 1\n3 2\n1 2\n2 3", "1>2 2>3"),
        ("Graph\n1 2\n2 3", "1>2 2>3"),
        ("1\n3 2\n1 2\n2 3", "1>2 2>3"),
        ("3 2\n1 2\n2 3\n1", "1>2 2>3"),
        ("3 2\n3 2\n2 1", "2>1 3>2"),
        ("2 1\n2 0\n1 0", "1>0 2>0 2>1"),
        ("start 1\n1 2", "1>2 start>1"),
        ("to_state,fromNodeId\n2,1", "1>2"),
        ("3 2\n2 1\n1 0", "1>0 2>1 3>2"),
        ("1 2\n2 3\n3 4", "1>2 2>3 3>4"),
        ("from to\n3 2\n1 2\n2 3", "1>2 2>3 3>2"),
        ("go end\nend start", "end>start go>end"),
        ("from,to\nNew York,Ely", "New_York>Ely"),
        ("start end\nend start", "end>start start>end"),
    ] {
        assert_eq!(shown(text), graph, "{text}");
    }
}

#[test]
fn a_doubtful_line_of_a_graph_is_named() {
    for (text, words) in [
        ("a b\nb c 3", "line 2: `b c 3`"),
        ("1 2 7\n3 4", "line 1: `1 2 7`"),
        ("start then end\nend stop", "line 1"),
        ("a,b 3\nb,c", "line 1"),
        ("a -> b c\nc -> d", "line 1"),
        ("-> a\nb c", "line 1"),
        ("3 2\n1 2\n2 3\n0 0", "line 1: `3 2`"),
        ("2 1\n1 2", "line 1: `2 1`"),
        ("3 3\n1 2\n2 3", "line 1: `3 3`"),
        ("2\n3 2\n1 2\n2 3\n2 1\n1 2", "several graphs"),
        ("a:\n  - b", "line 2"),
        ("from,to\n1,2.0\n2,3.0", "line 2"),
        ("1 --> 2[Mid]\n2 --> 3", "line 1"),
        ("from,to\n1,2\n2,NA", "line 3"),
        ("from,to,to\n1,2,3", "column `to`"),
        ("{\"a\": [\"b\"], \"a\": [\"c\"]}", "twice"),
        ("{\"from\": [\"a\"], \"to\": [\"b\"]}", "two columns"),
        ("a -> b (2)", "line 1"),
        ("a -> (1,2)", "line 1"),
        ("a -->|x| b", "line 1"),
        ("a: b\nb: none", "line 2"),
        ("to,from\nb,to", "line 1"),
        ("a-b\nb-c", "line 1: `a-b`"),
        ("3 5\n1 2\n2 3", "line 1: `3 5`"),
        ("4 3\n3 2\n3 1\n2 1", "line 1: `4 3`"),
        ("move(a,b).\nloves(b,c).", "line 2"),
        ("source,target,type\na,b,Undirected", "line 2"),
        ("\"a b\" c\na_b c", "line 2"),
        ("[[1, 2, 3]]", "no weight"),
        ("digraph {\n a -> b\n c -> ;\n}", "line 3"),
        ("digraph { a -> b [style=invis] }", "invisible"),
        (&format!("digraph {}", "{".repeat(99)), "limit"),
        ("# nothing", "no nodes"),
    ] {
        let message = Graph::read(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn a_graph_is_read_as_it_was_written() {
    let names = [
        "0", "1", "2", "3", "to", "from", "graph", "{", "a:", "1,2", "#a", "a-b", "->", "'a'",
        "---", "sep=", "none", "2.0", "//", "f(a).",
    ];
    let mut random = Random::new(13, 0);
    for _ in 0..3000 {
        let among = 1 + random.below(names.len());
        let mut row = || {
            (0..1 + random.below(4).min(1)).map(|_| names[random.below(among)]).collect::<Vec<_>>()
        };
        let rows: Vec<Vec<&str>> = (0..4).map(|_| row()).collect();
        let json = serde_json::to_string(&rows).unwrap();
        let graph = Graph::read(&json).unwrap();
        let text = graph::write(&graph.names, graph.edges.iter().map(|&edge| (edge, None)));
        assert_eq!(shown(&text), shown(&json), "{text}");
    }
}
