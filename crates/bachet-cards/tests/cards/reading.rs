use bachet_cards::derange::{Bans, read_people};
use bachet_cards::shuffle::Shuffles;

use crate::job;

#[test]
fn a_shuffle_has_many_spellings() {
    let pack = |names: &[&str]| Shuffles::read(names, None).map(|s| s.pack(&job()).unwrap());
    let spellings: [&[&str]; 10] = [
        &["(123)"],
        &["[2, 0, 1]"],
        &["(0 1 2)"],
        &["3,1,2"],
        &["312"],
        &["[3, 1, 2]"],
        &["3", "1", "2"],
        &["(1 2 3)"],
        &["(1,2)+(1,3)"],
        &["123", "CUT:2"],
    ];
    for names in spellings {
        assert_eq!(pack(names).unwrap(), [2, 0, 1], "{names:?}");
    }
    for names in [
        "1,1,2",
        "0,2",
        "[[1,2],[3]]",
        "(3,1,2)",
        "(1,2)(2,3)",
        "()",
        "monge",
        "riffle",
        "21+cut:3",
        "",
    ] {
        assert!(pack(&[names]).is_err(), "{names}");
    }
}

#[test]
fn cycles_count_from_zero_if_any_shuffle_does() {
    let names = |names: &[&str]| Shuffles::read(names, None).map(|shuffles| shuffles.names());
    assert_eq!(names(&["(0 1)", "(1 2)"]).unwrap(), ["(1,2)", "(2,3)"]);
    assert_eq!(names(&["1,0,2", "(1 2)"]).unwrap(), ["2,1,3", "(2,3)"]);
    assert!(names(&["1,0,2", "2,1,3", "(1 2)"]).is_err());
}

#[test]
fn a_file_of_shuffles_may_have_a_title_and_labels() {
    let names = |text: &str| Shuffles::read_file(text, Some(3)).map(|shuffles| shuffles.names());
    for text in
        ["(1,2)\ncut:1", "My moves\r\n\r\nU := (1,2);\r\nV: cut:1 # last", "Moves:\n(1 2)\ncut:1"]
    {
        assert_eq!(names(text).unwrap(), ["(1,2)", "cut:1"], "{text}");
    }
    assert_eq!(names("3\n2 3 1").unwrap(), ["2,3,1"]);
    assert!(names("overhand shuffle\nmonge").unwrap_err().to_string().contains("overhand"));
}

#[test]
fn names_are_read_as_people_save_them() {
    for text in [
        "Ann Lee\nBob\nÉva\n",
        "# ours\r\n\r\n Ann  Lee \r\nBob\r\nÉva",
        "Ann Lee, Bob, Éva",
        "Ann Lee, Bob and Éva",
        "Secret Santa\n\nAnn Lee\nBob\nÉva",
        "Christmas 2026\n1. Ann Lee\n2. Bob\n3. Éva",
        "Names:\n- Ann Lee\n- Bob\n- Éva",
        "First name\nAnn Lee\nBob\nÉva",
        "Employees\nAnn Lee # organiser\nBob\nÉva",
        "Participants\nAnn Lee, Bob, Éva",
        "Names: Ann Lee, Bob, Éva",
        "[\n \"Ann Lee\",\n \"Bob\",\n \"Éva\"\n]",
        "['Ann Lee', 'Bob', 'Éva']",
        "Ann Lee,12 High St,Ely\nBob,Hauptstr. 5\nÉva",
        "Vorname\nAnn Lee\nBob\nÉva",
        "Time,What is your name?\n9:01,Ann Lee\n9:02,Bob\n9:03,Éva",
        "Last name;First Name\nLee;Ann\n;Bob\n;Éva",
        "Ann Lee <a@example.org>\nBob (b@example.org)\nÉva e@example.org",
        "Ann Lee <a@example.org>, Bob <b@example.org>, Éva <e@example.org>",
        "a@example.org\tAnn Lee\nb@example.org\tBob\n+1 555 010 0000\tÉva",
        "| Name | Wish |\n|---|---|\n| Ann Lee | tea |\n| Bob | |\n| Éva | a, b |",
        "#,name,wish\r1,Ann Lee,\"socks,\ror a book\"\r2,Bob,\r3,Éva,tea",
        "Gifts\n\nEmail;Name\na@example.org;Ann Lee\n;;\nb@example.org;\"Bob\"\n;Éva\n",
    ] {
        let people = read_people(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(people.names, ["Ann Lee", "Bob", "Éva"], "{text}");
        assert!(people.forbidden.is_empty(), "{text}");
    }
}

#[test]
fn the_rules_in_a_list_of_names_are_kept() {
    for text in [
        "Ann Lee !Bob !Éva\nBob !Ann Lee\nÉva",
        "name,email,exclude\nAnn Lee,a@example.org,\"Bob, éva\"\nBob,,a@example.org\nÉva,,none",
        "Name,Can't draw\nAnn Lee,Bob,Éva\nBob,Ann\nÉva,",
        "name;spouse;last year\nAnn Lee;Bob;Éva\nBob\nÉva",
        "Household ID\tname\texclusions\n1\tAnn Lee\tÉva\n1\tBob\n2\tÉva",
    ] {
        let people = read_people(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(people.forbidden, [[0, 1], [0, 2], [1, 0]], "{text}");
    }
}

#[test]
fn a_doubtful_line_of_names_is_named() {
    for (text, words) in [
        ("Ann\nBob\n\n\nANN", "line 5"),
        ("\"Ann\nBob\nCy", "line 1"),
        ("name,wish\nAnn,\"tea\nBob,socks\nCy,", "line 2"),
        ("", "no names"),
        ("Ann,Bob\nCy,Dee", "fields"),
        ("Wichteln\n\nAnn\nBob", "line 1: `Wichteln` may be a title"),
        ("Ann\nBob\nPerson\nCy", "line 1: `Ann` may be a person"),
        ("Ann\nGuest\nBob", "line 1: `Ann` may be a person"),
        ("Ann\nBob\n\nExclusions:\nAnn Bob", "line 4: `Exclusions:`"),
        ("Ann\nBob\nAnn can't draw Bob", "line 3"),
        ("Ann\na@example.org\nBob\nb@example.org", "line 2"),
        ("Name,Ann,Bob\nAnn,,x\nBob,,", "a column for `Ann`"),
        ("Ann Bob Cy", "one person or several"),
        ("Ann\nBob\nTotal 2", "line 3"),
        ("Ann !Bobb\nBob", "line 1: `Bobb`"),
        ("Ann =Bob\nBob", "line 1"),
        ("Ann (not Bob)\nBob", "line 1"),
        ("name,rival\nAnn,Bob\nBob,", "the column `rival`"),
        ("name,group\nAnn,1\nBob,1", "the column `group`"),
        ("name,exclude\nAnn Lee,\nAnn Roe,\nBob,Ann", "line 4: `Ann` may be any"),
    ] {
        let message = read_people(text).unwrap_err().to_string();
        assert!(message.contains(words), "{text}: {message}");
    }
}

#[test]
fn bans_name_people_with_spaces_and_commas() {
    let names = ["Lee, Ann", "Bob Ray", "Éva"].map(String::from);
    let read = |text: &str| Bans::read(3, &[text.into()], &[], &names);
    assert_eq!(read("éva:lee, ann, Bob Ray:ÉVA").unwrap().pairs(), [[1, 2], [2, 0]]);
    assert!(read("Éva:Bob").is_err() && read("Éva").is_err());
}
