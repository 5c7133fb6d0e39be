//! Every option and engine against a plain enumeration, and the larger counts against the literature.

mod budgets;
mod engines;
mod join;
mod options;
mod plain;
mod published;
mod snapshot;

use std::sync::LazyLock;

use bachet_board::{Board, Cell, Piece};
use bachet_core::exact::UBig;
use bachet_core::{Job, Random, Run};
use bachet_tour::{Problem, move_graph};
use bachet_tour_count::{Counted, Counting, count};

static RUN: LazyLock<Run> = LazyLock::new(|| Run::new().with_threads(1).with_memory(1 << 30));
const PLAIN: Counting =
    Counting { directed: false, distinct: false, modulus: None, symmetry: None };

fn problem(piece: &str, size: &str, is_closed: bool) -> Problem {
    Problem::new(size.parse().unwrap(), piece.parse().unwrap(), is_closed, [None; 2], &[]).unwrap()
}

fn counted(problem: &Problem, how: Counting) -> Counted {
    count(problem, how, &Job::start(&RUN)).unwrap().whole().unwrap()
}

fn number(digits: &str) -> UBig {
    digits.parse().unwrap()
}

fn pick<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())]
}

/// A board of up to `most` cells. Half of them keep a symmetry of their frame.
fn random_board(most: usize, random: &mut Random) -> Board {
    loop {
        let levels = pick(&[1, 1, 1, 1, 1, 2, 3], random);
        let [width, height] = [(); 2].map(|()| 1 + random.below(if levels > 1 { 3 } else { 7 }));
        let mut board = Board::with_levels(width, height, levels).unwrap();
        if random.below(8) == 0 {
            board = board.torus();
        }
        let symmetries = board.symmetries(&[]);
        let kept = &symmetries[random.below(2) * random.below(symmetries.len())];
        for _ in 0..random.below(4) {
            let first = random.below(board.area());
            let orbit = std::iter::successors(Some(first), |&at| Some(kept.apply(at)));
            let cells: Vec<Cell> = orbit.take(6).map(|index| board.cell(index)).collect();
            board = match random.below(3) {
                0 => board.reserving(&cells).unwrap(),
                _ => board.without(&cells).unwrap(),
            };
        }
        if (1..=most).contains(&board.open().count()) {
            return board;
        }
    }
}

/// A problem that has few enough tours to enumerate, with ends or without.
fn random_problem(random: &mut Random) -> Problem {
    const PIECES: &str = "knight knight knight wazir wazir wazir king rook queen nightrider \
                          bishop+wazir knight+wazir knight+camel ferz+leaper:0,3";
    let piece: Piece = pick(&Vec::from_iter(PIECES.split(' ')), random).parse().unwrap();
    let is_easy = |board: &Board| {
        let graph = move_graph(board, &piece, &Job::start(&RUN)).unwrap();
        let choices = |cell| (graph.neighbours(cell).len() as f64 / 2.0).max(1.0);
        graph.vertices().map(choices).product::<f64>() < 3000.0
    };
    let board = std::iter::repeat_with(|| random_board(25, random)).find(is_easy).unwrap();
    let mut cells: Vec<Cell> = board.cells().collect();
    random.shuffle(&mut cells);
    let ends = [0, 1].map(|end| cells.get(end).copied().filter(|_| random.below(3) == 0));
    Problem::new(board, piece, random.below(2) == 0, ends, &[]).unwrap()
}

/// The problem with some numbers of a `tour` given, and now and then two of them exchanged.
fn with_clues(problem: &Problem, tour: &[usize], random: &mut Random) -> Problem {
    let board = problem.board();
    let (start, run) = (random.below(tour.len()), 1 + random.below(tour.len()));
    let mut places: Vec<usize> = match random.below(2) {
        0 => (start..start + run).map(|place| place % tour.len()).collect(),
        _ => (0..tour.len()).filter(|&place| place == start || random.below(5) == 0).collect(),
    };
    let cells: Vec<Cell> = places.iter().map(|&place| board.cell(tour[place])).collect();
    if random.below(6) == 0 {
        let other = random.below(places.len());
        places.swap(0, other);
    }
    let given: Vec<_> = places.iter().map(|place| place + 1).zip(cells).collect();
    let ends = problem.ends().map(|end| end.map(|index| board.cell(index)));
    Problem::new(board.clone(), problem.piece().clone(), problem.is_closed(), ends, &given).unwrap()
}
