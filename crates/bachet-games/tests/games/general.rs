//! The general engine, graphs and budgets.

use std::sync::Arc;
use std::time::Duration;

use bachet_core::{Halt, Job, Random, Run, Stop};
use bachet_games::engine::analyse;
use bachet_games::graph::Graph;
use bachet_games::{Outcome, Play, Rules, Want};

use crate::rules::{Numbers, Plain};
use crate::{PLAYS, position, with_job};

#[test]
fn a_long_game_needs_no_stack() {
    let game = Plain(|at: &Numbers| at[0].checked_sub(1).map(|n| vec![n]).into_iter().collect());
    let label = with_job(|job| analyse(&game, vec![300_001], Play::Normal, job)).unwrap().start();
    assert_eq!((label.outcome, label.length, label.grundy), (Outcome::Win, Some(300_001), Some(1)));
}

/// Whoever can force the end within `moves` moves.
fn within(edges: &[[usize; 2]], node: usize, moves: u32, play: Play) -> Outcome {
    let options = edges.iter().filter(|edge| edge[0] == node);
    let outcome = |edge: &[usize; 2]| match moves {
        0 => Outcome::Draw,
        _ => within(edges, edge[1], moves - 1, play).opposite(),
    };
    options.map(outcome).max().unwrap_or(play.at_the_end())
}

#[test]
fn random_graphs_agree_with_bounded_minimax() {
    let mut random = Random::new(9, 0);
    for _ in 0..200 {
        let edges: Vec<[usize; 2]> = (0..9).map(|_| [random.below(7), random.below(7)]).collect();
        let text: String = edges.iter().map(|[from, to]| format!("n{from} n{to}\n")).collect();
        let rules =
            Rules::Graph(Arc::new(Graph::read(&Graph::read(&text).unwrap().text()).unwrap()));
        for (node, play) in edges.iter().flat_map(|edge| PLAYS.map(|play| (edge[0], play))) {
            let at = rules.position(&format!("n{node}")).unwrap();
            let solution = with_job(|job| at.solve(play, job)).unwrap();
            let length = (0..7).find(|&moves| within(&edges, node, moves, play) != Outcome::Draw);
            assert_eq!(
                (solution.outcome, solution.length),
                (within(&edges, node, 7, play), length)
            );
        }
    }
}

#[test]
fn graphs_are_read_as_people_save_them() {
    let saved =
        ["a b\nb c", "from,to\r\na,b\r\n\r\nb,c\r\n", "My own game\na -> b # first\n\"b\";\"c\""];
    for text in saved {
        assert_eq!(Graph::read(text).unwrap().text(), "a b\nb c\n");
    }
    assert!(Graph::read("a b\nb c 3").unwrap_err().to_string().contains("line 2"));
}

#[test]
fn long_work_obeys_its_budgets() {
    let hard = [("0.6", "10^30"), ("chomp", "16x15"), ("sos", "7x7"), ("0.07", "500")];
    let runs = [
        (Run::new().with_timeout(Duration::from_millis(20)), Stop::Timeout),
        (Run::new().with_memory(100_000), Stop::Memory),
    ];
    for (rules, text) in hard {
        let play = if rules == "0.07" { Play::Misere } else { Play::Normal };
        for (run, reason) in &runs {
            let wins = position(rules, text).wins(play, Want::Count, &Job::start(run));
            assert_eq!(wins.err(), Some(Halt::Stopped(*reason)), "{rules}");
        }
    }
    let endless = Plain(|at: &Numbers| vec![vec![at[0] + 1]]);
    let stopped = analyse(&endless, vec![0], Play::Normal, &Job::start(&runs[1].0));
    assert_eq!(stopped.err(), Some(Halt::Stopped(Stop::Memory)));
}
