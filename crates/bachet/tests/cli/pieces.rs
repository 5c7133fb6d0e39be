//! Pieces are their moves, however they are spelt.

use crate::shell::Shell;

#[test]
fn spellings_of_one_piece_agree_and_are_checked_alike() {
    let shell = Shell::new();
    let bishops = ["bishop", "rider:1,1", "ferz+bishop"];
    let knights = ["knight", "leaper:2,1", "leaper:1,0,2+knight"];
    for (question, spellings) in [
        ("pieces check PIECE bishop", bishops),
        ("pieces check PIECE PIECE --board 5x4 --torus --safe", bishops),
        ("place cover PIECE 2 --board 4 --count", bishops),
        ("place count PIECE --board 4", bishops),
        ("tour find --piece PIECE --board 4x40 --closed", knights),
        ("tour find --piece PIECE --board 3x8 --closed", knights),
        ("tour count --piece PIECE --board 3x7", knights),
    ] {
        let outcomes = spellings.map(|piece| {
            let line = shell.answer(&format!("bachet {}", question.replace("PIECE", piece)));
            (line["value"].clone(), shell.verdict(&line))
        });
        assert!(outcomes.iter().all(|it| *it == outcomes[0] && it.1 == "checked"), "{outcomes:?}");
    }
    let mut line = shell.answer("bachet pieces check bishop bishop");
    line["input"]["pieces"][0] = "rider:1,1".into();
    assert_eq!(shell.verdict(&line), "checked");
}
