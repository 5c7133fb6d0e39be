//! Sums, tokens, players with different moves and tables, against the general engine on plain rules.

use bachet_core::{Job, Random};
use bachet_games::engine::{Analysis, analyse};
use bachet_games::tabulation::tabulate;
use bachet_games::{Outcome, Play, Player, Position, Rules, Want};

use crate::rules::{self, Numbers, Plain, text};
use crate::{PLAYS, with_job};

type Moves = dyn Fn(&Numbers, usize) -> Vec<Numbers>;

/// One game of a sum: its rules, a start, and the moves of player 0 or 1.
struct Drawn {
    rules: Rules,
    start: Numbers,
    moves: Box<Moves>,
}

fn heaps(left: String, right: String, start: Numbers) -> Drawn {
    let name = if left == right { left.clone() } else { format!("{left}/{}", &right[5..]) };
    let moves = move |at: &Numbers, player: usize| rules::sum_moves([&left, &right][player], at);
    Drawn { rules: name.parse().unwrap(), start, moves: Box::new(moves) }
}

/// Its nodes are 0 to 5, and the third number of an edge is its player, or 2 for both.
fn graph(has_cycles: bool, is_partisan: bool, random: &mut Random) -> Drawn {
    let edge = |_| {
        let from = 1 + random.below(5);
        [
            from,
            random.below(if has_cycles { 6 } else { from }),
            if is_partisan { random.below(3) } else { 2 },
        ]
    };
    let edges: Vec<[usize; 3]> = (0..9).map(edge).collect();
    let lines: String = edges
        .iter()
        .map(|[from, to, mark]| format!("{from} -> {to}{}\n", [" L", " R", ""][*mark]))
        .collect();
    let rules = Rules::graph(&(lines + "0\n1\n2\n3\n4\n5\n")).unwrap();
    let moves = move |at: &Numbers, player: usize| {
        let mut options = Vec::new();
        for (token, &node) in at.iter().enumerate() {
            for edge in edges.iter().filter(|edge| edge[0] == node && edge[2] != 1 - player) {
                options.push([&at[..token], &[edge[1]], &at[token + 1..]].concat());
            }
        }
        options
    };
    let start = (0..=random.below(3)).map(|_| random.below(6)).collect();
    Drawn { rules, start, moves: Box::new(moves) }
}

fn drawn(random: &mut Random) -> Drawn {
    let sizes: Numbers = (0..=random.below(2)).map(|_| random.below(7)).collect();
    let pair = vec![1 + random.below(4), 1 + random.below(4)];
    let mut take = || format!("take:{},{}", 1 + random.below(3), 1 + random.below(5));
    let [left, right] = [take(), take()];
    let plain = |name: &str, start, moves: fn(&Numbers) -> Vec<Numbers>| Drawn {
        rules: name.parse().unwrap(),
        start,
        moves: Box::new(move |at, _| moves(at)),
    };
    match random.below(11) {
        0 => heaps("nim".into(), "nim".into(), sizes),
        1 => heaps(left.clone(), left, sizes),
        2 => heaps(left, right, sizes),
        3 | 4 => {
            let code = format!("0.{:o}", 9 + random.below(55));
            heaps(code.clone(), code, sizes)
        }
        5 => plain("wythoff", pair, rules::wythoff),
        6 => plain("empty-divide", pair, rules::empty_divide),
        7 => plain("dynamic:2", pair, |at| {
            (1..=at[0].min(at[1])).map(|it| vec![at[0] - it, 2 * it]).collect()
        }),
        kind => graph(kind > 8, kind > 8 && random.below(3) == 0, random),
    }
}

/// The parts with a separator after each, and then the player.
fn packed(parts: &[Numbers], player: usize) -> Numbers {
    parts.iter().flat_map(|part| part.iter().copied().chain([usize::MAX])).chain([player]).collect()
}

fn unpacked(at: &Numbers) -> (Vec<Numbers>, usize) {
    let mut parts: Vec<Numbers> = at.split(|&it| it == usize::MAX).map(<[_]>::to_vec).collect();
    let player = parts.pop().unwrap()[0];
    (parts, player)
}

fn written(at: &Numbers) -> String {
    unpacked(at).0.iter().map(|part| text(part)).collect::<Vec<_>>().join("+")
}

fn plainly(games: &[Drawn], player: usize, play: Play, job: &Job) -> (Numbers, Analysis<Numbers>) {
    let moves = |at: &Numbers| {
        let (parts, player) = unpacked(at);
        let mut options = Vec::new();
        for (index, game) in games.iter().enumerate() {
            for next in (game.moves)(&parts[index], player) {
                options.push(packed(
                    &[&parts[..index], &[next], &parts[index + 1..]].concat(),
                    1 - player,
                ));
            }
        }
        options
    };
    let start = packed(&games.iter().map(|game| game.start.clone()).collect::<Vec<_>>(), player);
    (start.clone(), analyse(&Plain(moves), start, play, job).unwrap())
}

fn position(games: &[Drawn], at: &Numbers) -> (Rules, Position) {
    let rules = Rules::sum(games.iter().map(|game| game.rules.clone()).collect()).unwrap();
    let player = [Player::Left, Player::Right][at[at.len() - 1]];
    let position = rules.position(&written(at)).unwrap().with_player(player);
    (rules, position)
}

#[test]
fn sums_agree_with_plain_minimax() {
    let mut random = Random::new(19, 0);
    let mut draws = 0;
    for round in 0..500 {
        let games: Vec<Drawn> = (0..=random.below(2) + usize::from(round % 25 == 0))
            .map(|_| drawn(&mut random))
            .collect();
        with_job(|job| {
            let play = PLAYS[round % 2];
            let (start, plain) = plainly(&games, random.below(2), play, job);
            let (rules, at) = position(&games, &start);
            let name = format!("{rules} {at} {play:?} in round {round}");
            let solution = at.solve(play, job).unwrap();
            assert_eq!(solution.outcome, plain.start().outcome, "{name}");
            draws += usize::from(solution.outcome == Outcome::Draw);
            assert!(solution.outcome != Outcome::Draw || solution.best_move.is_some(), "{name}");
            if let Some(next) = &solution.best_move {
                assert!(at.leads_to(next), "{name}");
                assert_eq!(
                    next.solve(play, job).unwrap().outcome,
                    solution.outcome.opposite(),
                    "{name}"
                );
            }
            let mut due: Vec<String> =
                plain.winning_moves(&start).into_iter().map(written).collect();
            let wins = at.wins(play, Want::All, job).unwrap().0;
            let mut found: Vec<String> = wins.listed.iter().map(Position::to_string).collect();
            [&mut due, &mut found].into_iter().for_each(|moves| moves.sort());
            assert_eq!(found, due, "{name}");
            let value = at.grundy(play, job).ok().map(|found| u32::try_from(found.0).unwrap());
            assert_eq!(value, plain.start().grundy.filter(|_| !rules.is_partisan()), "{name}");
        });
    }
    assert!(draws > 20, "{draws}");
}

/// The loser tries every move, and never gets the winner to go round.
#[test]
fn a_winner_on_a_graph_with_cycles_makes_progress() {
    fn ends(at: &Position, path: &mut Vec<String>, done: &mut Vec<String>, job: &Job) -> bool {
        if path.contains(&at.to_string()) || done.contains(&at.to_string()) {
            return !path.contains(&at.to_string());
        }
        path.push(at.to_string());
        let next = at.solve(Play::Normal, job).unwrap().best_move.unwrap();
        let all_end = next.options().all(|reply| ends(&reply, path, done, job));
        done.extend(path.pop());
        all_end
    }
    let mut random = Random::new(20, 0);
    for _ in 0..600 {
        let games = [
            graph(true, false, &mut random),
            heaps("nim".into(), "nim".into(), vec![random.below(3)]),
        ];
        let at = position(&games, &packed(&games.each_ref().map(|game| game.start.clone()), 0)).1;
        with_job(|job| {
            let is_win = at.solve(Play::Normal, job).unwrap().outcome == Outcome::Win;
            assert!(!is_win || ends(&at, &mut Vec::new(), &mut Vec::new(), job), "{at}");
        });
    }
}

#[test]
fn a_table_says_what_each_question_would() {
    let mut random = Random::new(21, 0);
    let named = [
        ("chomp", "4,3,2"),
        ("thirty-one", "6,6,5,5"),
        ("sos", "S.../...S"),
        ("dynamic:3/2", "12"),
    ];
    let named = named.map(|(rules, at)| (rules.parse().unwrap(), crate::position(rules, at)));
    let drawn = (0..60).map(|round| {
        let games: Vec<Drawn> = (0..=round % 3 / 2).map(|_| drawn(&mut random)).collect();
        position(
            &games,
            &packed(&games.iter().map(|game| game.start.clone()).collect::<Vec<_>>(), 0),
        )
    });
    for (round, (rules, limit)) in
        named.iter().flat_map(|it| [it.clone(), it.clone()]).chain(drawn).enumerate()
    {
        let play = PLAYS[round % 2];
        with_job(|job| {
            let rows = tabulate(&rules, Some(&limit), Player::Right, play, job).unwrap();
            assert!(rows.iter().any(|row| row.position.to_string() == limit.to_string()));
            for row in rows.iter().step_by(rows.len() / 40 + 1) {
                let at = &row.position;
                assert_eq!(at.player(), rules.is_partisan().then_some(Player::Right));
                assert_eq!(
                    row.solution.outcome,
                    at.solve(play, job).unwrap().outcome,
                    "{rules} {at}"
                );
                let value = at.grundy(play, job).ok().filter(|_| play == Play::Normal);
                assert_eq!(row.grundy, value.map(|found| found.0), "{rules} {at}");
                assert!(
                    row.solution.best_move.iter().all(|next| at.leads_to(next)),
                    "{rules} {at}"
                );
            }
        });
    }
}

#[test]
fn one_heap_of_two_players_follows_its_period() {
    let mut random = Random::new(22, 0);
    for round in 0..40 {
        let mut take = || {
            format!("take:{}-{},{}", 1 + random.below(3), 3 + random.below(2), 6 + random.below(9))
        };
        let game = [heaps(take(), take(), vec![1500 + round])];
        with_job(|job| {
            let (_, plain) = plainly(&game, round / 2 % 2, PLAYS[round % 2], job);
            for (at, label) in plain.positions().step_by(7) {
                let solution = position(&game, at).1.solve(PLAYS[round % 2], job).unwrap();
                assert_eq!(solution.outcome, label.outcome, "{} {at:?}", game[0].rules);
            }
        });
    }
}

#[test]
fn a_plus_in_a_number_divides_no_games() {
    for (text, normal) in [
        ("take:1,2^3+1", "take:1,9"),
        ("take:1+3+0.07", "take:1,3+0.07"),
        ("Nim + Kayles", "nim+0.77"),
    ] {
        assert_eq!(text.parse::<Rules>().unwrap().to_string(), normal);
    }
    assert_eq!(Rules::summands("graph:a+b.txt+nim+graph:c"), ["graph:a+b.txt", "nim", "graph:c"]);
}
