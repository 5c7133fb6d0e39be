//! The public functions on random small problems.

use std::ops::ControlFlow;

use bachet_core::exact::UBig;
use bachet_core::{Job, Random, Run};
use bachet_tour::Problem;
use bachet_tour_count::{Counting, list, self_avoiding};

use crate::{PLAIN, RUN, counted, plain, problem, random_board, random_problem, with_clues};

fn listed(problem: &Problem, how: Counting, most: usize) -> Vec<Vec<usize>> {
    let mut tours = Vec::new();
    let mut visit = |tour: &[usize]| {
        tours.push(tour.to_vec());
        if tours.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    list(problem, how, &Job::start(&RUN), &mut visit).unwrap();
    tours
}

/// Holds each way of counting and listing against the plain lists, and gives those.
fn check(problem: &Problem) -> Vec<Vec<usize>> {
    let mut lists = plain::lists(problem);
    lists.sort_unstable();
    for (directed, distinct) in [(false, false), (true, false), (false, true), (true, true)] {
        let how = Counting { directed, distinct, ..Counting::default() };
        let classes = plain::classes(problem, how, &lists);
        assert_eq!(counted(problem, how).count, classes.len().into(), "{problem:?} {how:?}");
        let tours = listed(problem, how, usize::MAX);
        assert_eq!(tours.len(), classes.len(), "{problem:?} {how:?}");
        assert!(tours.iter().all(|tour| lists.binary_search(tour).is_ok()), "{problem:?} {how:?}");
        assert!(plain::classes(problem, how, &tours) == classes, "{problem:?} {how:?}");
    }
    lists
}

#[test]
fn counts_and_lists_agree_with_trying_everything() {
    let (mut random, mut toured) = (Random::new(1, 0), 0);
    for _ in 0..1500 {
        let problem = random_problem(&mut random);
        let lists = check(&problem);
        if !lists.is_empty() {
            toured += 1;
            for _ in 0..3 {
                check(&with_clues(&problem, &lists[random.below(lists.len())], &mut random));
            }
        }
    }
    assert!(toured > 300, "{toured}");
}

#[test]
fn a_tour_is_found_just_if_the_count_is_not_zero() {
    let (mut random, run, mut found) = (Random::new(2, 0), Run::new().with_threads(1), 0);
    for round in 0..4000 {
        let problem = match round % 2 {
            0 => random_problem(&mut random),
            _ => {
                let piece = ["knight", "wazir"][random.below(2)].parse().unwrap();
                let board = random_board(30, &mut random);
                if board.is_torus() && board.area() > 16 {
                    continue;
                }
                Problem::new(board, piece, random.below(2) == 0, [None; 2], &[]).unwrap()
            }
        };
        let tour = bachet_tour::solve(&problem, None, &Job::start(&run)).unwrap().tour;
        assert_eq!(tour.is_ok(), counted(&problem, PLAIN).count > UBig::ZERO, "{problem:?}");
        found += usize::from(tour.is_ok());
    }
    assert!((500..3500).contains(&found), "{found}");
}

#[test]
fn the_first_tours_are_listed_where_no_count_is_in_reach() {
    for (piece, size, is_closed) in [
        ("knight", "8", true),
        ("knight", "12", false),
        ("knight", "30", true),
        ("knight", "3x200", true),
        ("wazir", "40", true),
        ("queen", "8", true),
    ] {
        let problem = problem(piece, size, is_closed);
        let how = Counting { distinct: true, ..PLAIN };
        let tours = listed(&problem, how, 5);
        assert_eq!(plain::classes(&problem, how, &tours).len(), 5);
        for tour in tours {
            let board = problem.board();
            let given: Vec<_> = (1..).zip(tour.iter().map(|&index| board.cell(index))).collect();
            let (board, piece) = (board.clone(), problem.piece().clone());
            let spelt = Problem::new(board, piece, is_closed, [None; 2], &given).unwrap();
            assert_eq!(counted(&spelt, PLAIN).count, UBig::ONE);
        }
    }
}

#[test]
fn a_residue_is_that_of_the_count() {
    for (piece, size, is_closed) in [
        ("knight", "3x60", true),
        ("knight", "3x41", false),
        ("wazir", "12", true),
        ("wazir", "5x30", false),
        ("king", "3x40", true),
    ] {
        let problem = problem(piece, size, is_closed);
        for distinct in [false, true] {
            let whole = counted(&problem, Counting { distinct, ..PLAIN }).count;
            for modulus in [1, 1 << 20, 1_000_000_007, u64::MAX] {
                let residue =
                    counted(&problem, Counting { distinct, modulus: Some(modulus), ..PLAIN });
                assert_eq!(residue.modulus, Some(modulus));
                assert_eq!(residue.count, (&whole % modulus).into(), "{piece} {size} {modulus}");
            }
        }
    }
}

#[test]
fn self_avoiding_routes_agree_with_trying_everything() {
    let run = Run::new();
    for sides in [[1, 1, 1], [1, 7, 1], [2, 2, 1], [2, 9, 1], [5, 1, 4], [2, 2, 2], [3, 2, 3]] {
        let routes = self_avoiding(sides, None, &Job::start(&run)).unwrap().whole().unwrap();
        assert_eq!(routes.count, plain::routes(sides, &mut vec![[0; 3]]).into(), "{sides:?}");
    }
}
