//! Each engine on networks that would never be given to it, on every vector path.

use std::collections::BTreeMap;

use bachet_core::exact::UBig;
use bachet_core::simd::Simd;
use bachet_core::{Job, Random, Run};
use bachet_tour::Problem;
use bachet_tour_count::Counting;
use bachet_tour_count::engines::{
    self, Context, EndPairs, Engine, Grid, Network, Order, Plan, Question, Residues, Search, Shape,
    Sieve, Sweep, Track, kept, reduce, whole,
};

use crate::{PLAIN, plain, problem, random_problem};

fn total(engine: &dyn Engine, context: &Context<'_>) -> UBig {
    engines::total(engine, context).unwrap()
}

fn engines(network: &Network, context: &Context<'_>) -> Vec<Box<dyn Engine>> {
    let mut engines: Vec<Box<dyn Engine>> = vec![Box::new(Search::new(network.clone(), 0.0))];
    engines.extend(Plan::new(network).map(|plan| plan.engine(0.0, 0.0)));
    if network.terminals == 2 {
        engines.extend(Plan::new(&network.with_one_terminal()).map(|plan| plan.engine(0.0, 0.0)));
    }
    engines.extend(Sieve::new(network).filter(|_| network.cells() < 15).map(|s| Box::new(s) as _));
    if network.has_free_ends() {
        engines.push(Box::new(EndPairs::new(network.clone(), 0.0)));
    }
    let order = Order::best(network).filter(|_| network.rotation.is_power_of_two());
    engines
        .extend(order.map(|order| whole(Sweep { network: network.clone(), order }, None, context)));
    engines
}

#[test]
fn every_engine_agrees_with_trying_everything() {
    let (mut random, run, paths) =
        (Random::new(3, 0), Run::new().with_threads(1), Simd::available());
    let mut uses = BTreeMap::new();
    for round in 0..1500 {
        let job = Job::start(&run).with_simd(paths[round % paths.len()]);
        let (problem, context) = (random_problem(&mut random), Context::new(&job, None, 0));
        let question = Question::new(&problem, PLAIN, &job).unwrap();
        if question.graph.order() < 3 || question.shape == Shape::Impossible {
            continue;
        }
        let Some(network) = question.network(&job).unwrap() else { continue };
        let tours = plain::classes(&problem, PLAIN, &plain::lists(&problem)).len();
        let grid = question.grid(&network).map(|grid| Residues::new(grid, &context).unwrap());
        let mut all = reduce(network).map_or(Vec::new(), |network| engines(&network, &context));
        assert!(tours == 0 || !all.is_empty());
        all.extend(grid.map(|grid| Box::new(grid) as _));
        for engine in all {
            let method = engine.outline().method;
            assert_eq!(total(&*engine, &context), tours.into(), "{method} {problem:?}");
            *uses.entry(method).or_insert(0) += usize::from(tours > 0);
        }
    }
    assert!(uses.len() == 7 && uses.values().all(|&uses| uses > 10), "{uses:?}");
}

#[test]
fn the_engines_agree_on_folded_boards() {
    let run = Run::new().with_threads(1);
    let job = Job::start(&run);
    let context = Context::new(&job, None, 0);
    let boards =
        [("knight", "6"), ("knight", "5x6"), ("king", "4"), ("wazir", "6"), ("rook", "2x2x3")];
    for ((piece, size), is_closed) in boards.into_iter().flat_map(|one| [(one, true), (one, false)])
    {
        let problem = problem(piece, size, is_closed);
        let question = Question::new(&problem, Counting { distinct: true, ..PLAIN }, &job).unwrap();
        for map in &question.group()[1..] {
            for network in kept(&question, map).networks.into_iter().filter_map(reduce) {
                let all = engines(&network, &context);
                let counts: Vec<_> = all.iter().map(|engine| total(&**engine, &context)).collect();
                assert!(counts.len() > 1 && counts.iter().all(|count| *count == counts[0]));
            }
        }
    }
}

/// Boards with long cuts, whose keys have many ends, and with every kind of symmetry.
#[test]
fn halves_agree_with_a_whole_sweep() {
    let run = Run::new().with_threads(1);
    let cells = |text| bachet_board::Cell::list(text).unwrap();
    for (piece, size, holes, ends, is_closed) in [
        ("knight", "6", "", "", true),
        ("knight", "6x7", "", "", true),
        ("wazir", "4x7", "", "", false),
        ("wazir", "6x7", "", "", true),
        ("wazir", "5x7", "", "c1 c7", false),
        ("wazir", "2x4x5", "", "", true),
        ("king", "4x7", "", "", true),
        ("knight", "5x8", "", "", true),
        ("knight", "6", "a1 f1", "", true),
        ("knight", "6", "a1 a6", "", true),
        ("knight", "5", "", "a1", false),
        ("knight", "5x7", "", "a1 a7", false),
        ("knight", "5x6", "", "c1 c6", false),
        ("knight", "5x7", "a1", "", true),
        ("king", "4x5", "", "", false),
        ("king", "5x6", "", "", true),
        ("wazir", "4x3x3", "", "", true),
        ("knight+wazir", "4x5", "", "", true),
    ] {
        let list = |text: &'static str| if text.is_empty() { Vec::new() } else { cells(text) };
        let board = size.parse::<bachet_board::Board>().unwrap().without(&list(holes)).unwrap();
        let ends = [0, 1].map(|end| list(ends).get(end).copied());
        let problem = Problem::new(board, piece.parse().unwrap(), is_closed, ends, &[]).unwrap();
        let job = Job::start(&run);
        let network = Question::new(&problem, PLAIN, &job).unwrap().network(&job).unwrap();
        let network = network.and_then(reduce).expect(size);
        let sweep = Sweep { order: Order::best(&network).unwrap(), network: network.clone() };
        let context = Context::new(&job, None, 0);
        let tours = total(&*whole(sweep, None, &context), &context);
        for simd in Simd::available() {
            let job = Job::start(&run).with_simd(simd);
            let halves = Plan::new(&network).unwrap().engine(0.0, 0.0);
            assert_eq!(total(&*halves, &Context::new(&job, None, 0)), tours, "{problem:?} {simd}");
        }
    }
}

#[test]
fn motzkin_words_count_self_avoiding_routes() {
    let run = Run::new();
    let job = Job::start(&run);
    let context = Context::new(&job, None, 0);
    for (width, height) in [(2, 2), (2, 7), (3, 3), (3, 6), (4, 5), (5, 5)] {
        let points: Vec<_> = (0..width * height).map(|at| [at % width, at / width, 0]).collect();
        let engine = Residues::new(Grid::new(&points, &[], Track::Route).unwrap(), &context);
        let routes = plain::routes([width as usize, height as usize, 1], &mut vec![[0; 3]]);
        assert_eq!(total(&engine.unwrap(), &context), routes.into());
    }
}
