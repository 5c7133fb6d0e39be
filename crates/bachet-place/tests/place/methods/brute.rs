//! Plain brute force, and random questions to put to it.

use std::ops::ControlFlow;

use bachet_board::{Board, Cell, Piece};
use bachet_core::exact::UBig;
use bachet_core::{Job, Random};
use bachet_place::solver::Solver;
use bachet_place::{Certificate, Goal, Guard, Placement, Problem};
use bachet_search::tree::Resources;

pub fn piece(random: &mut Random) -> Piece {
    const NAMES: [&str; 10] = [
        "king",
        "queen",
        "rook",
        "bishop",
        "knight",
        "wazir",
        "ferz",
        "nightrider",
        "amazon",
        "camel",
    ];
    let part = |random: &mut Random| match random.below(6) {
        0 => format!("leaper:{},{},{}", random.below(2), random.below(3), 1 + random.below(2)),
        1 => format!("rider:{},{}", random.below(3), 1 + random.below(2)),
        _ => NAMES[random.below(NAMES.len())].into(),
    };
    let parts: Vec<String> = (0..=random.below(4) / 3).map(|_| part(random)).collect();
    parts.join("+").parse().unwrap()
}

/// A board of up to so many places. Its holes and reserved cells often keep a symmetry.
pub fn board(random: &mut Random, most: usize) -> Board {
    let width = 1 + random.below(5);
    let height = if random.below(2) == 0 { width } else { 1 + random.below(6) };
    let levels = if random.below(4) == 0 { 2 + random.below(2) } else { 1 };
    let mut board = Board::with_levels(width, height, levels).unwrap();
    if board.area() > most || (board.area() < most / 3 && random.below(8) > 0) {
        return self::board(random, most);
    } else if random.below(4) == 0 {
        board = board.torus();
    }
    let symmetries = board.symmetries(&[]);
    let symmetry = &symmetries[random.below(symmetries.len())];
    for _ in 0..random.below(3) {
        let index = random.below(board.area());
        let cells = [index, symmetry.apply(index)].map(|index| board.cell(index));
        let closed = if random.below(3) > 0 { Board::without } else { Board::reserving };
        board = closed(board, &cells).unwrap();
    }
    board
}

/// The problem with a few pieces given now and then, unless that makes no sense.
pub fn problem(random: &mut Random, board: Board, goal: Goal) -> Option<Problem> {
    let kinds = if let Goal::Cover { army, .. } = &goal { army.len() } else { 1 };
    let mut cells = board.cells().collect::<Vec<Cell>>();
    let mut fixed = vec![Vec::new(); kinds];
    random.shuffle(&mut cells);
    for &cell in cells.iter().take(random.below(6).saturating_sub(3)) {
        fixed[random.below(kinds)].push(cell);
    }
    Problem::new(board, goal, &fixed).ok()
}

/// The score of a placement that meets the goal, with every piece blocking.
pub fn score(problem: &Problem, placement: &Placement) -> Option<usize> {
    let board = problem.board();
    let cells = placement.concat();
    let piece = |kind: usize| match problem.goal() {
        Goal::Most(piece) | Goal::Fewest(piece, _) => Some(piece),
        Goal::Cover { army, .. } => Some(&army[kind].0),
        Goal::NoThree => None,
    };
    let mut is_attacked = vec![false; board.area()];
    for (kind, own) in placement.iter().enumerate() {
        for (&from, piece) in own.iter().filter_map(|from| Some((from, piece(kind)?))) {
            let attacked = board.attacks_among(piece, from, |index| cells.contains(&index));
            attacked.into_iter().for_each(|index| is_attacked[index] = true);
        }
    }
    let covered = board.open().filter(|index| is_attacked[*index] || cells.contains(index)).count();
    let attacked = cells.iter().filter(|&&index| is_attacked[index]).count();
    let is_valid = match problem.goal() {
        Goal::Cover { .. } => return Some(covered),
        Goal::Most(_) => attacked == 0,
        Goal::Fewest(..) if covered < board.open().count() => false,
        Goal::Fewest(_, Guard::Independent) => attacked == 0,
        Goal::Fewest(_, Guard::Protected) => attacked == cells.len(),
        Goal::Fewest(..) => true,
        Goal::NoThree => !has_three_in_line(board, &cells),
    };
    is_valid.then_some(cells.len())
}

fn has_three_in_line(board: &Board, cells: &[usize]) -> bool {
    let point = |place: usize| board.point(cells[place]).map(|along| along as i64);
    let are_in_line =
        |[a, b, c]: [[i64; 3]; 3]| (b[0] - a[0]) * (c[1] - a[1]) == (b[1] - a[1]) * (c[0] - a[0]);
    (0..cells.len()).any(|a| (0..a).any(|b| (0..b).any(|c| are_in_line([a, b, c].map(point)))))
}

/// Every way to bring each kind up to its number, on the cells from `first` on.
fn fill(
    board: &Board,
    numbers: &[usize],
    first: usize,
    placement: &mut Placement,
    all: &mut Vec<Placement>,
) {
    if placement.iter().map(Vec::len).eq(numbers.iter().copied()) {
        all.push(placement.clone());
        return all.last_mut().unwrap().iter_mut().for_each(|cells| cells.sort_unstable());
    }
    for index in board.open().filter(|&index| index >= first) {
        for kind in 0..numbers.len() {
            if placement[kind].len() < numbers[kind]
                && !placement.iter().any(|it| it.contains(&index))
            {
                placement[kind].push(index);
                fill(board, numbers, index + 1, placement, all);
                placement[kind].pop();
            }
        }
    }
}

/// The best score and its placements, in order.
pub fn solve(problem: &Problem) -> Option<(usize, Vec<Placement>)> {
    let best_of = |numbers: &[usize], least: bool| {
        let mut all = Vec::new();
        fill(problem.board(), numbers, 0, &mut problem.fixed().clone(), &mut all);
        let scores: Vec<_> = all.iter().map(|placement| score(problem, placement)).collect();
        let valid = scores.iter().flatten();
        let best = *if least { valid.min() } else { valid.max() }?;
        let mut scores = scores.into_iter();
        all.retain(|_| scores.next() == Some(Some(best)));
        all.sort();
        Some((best, all))
    };
    let mut sizes = problem.fixed()[0].len()..=problem.board().open().count();
    match problem.goal() {
        Goal::Cover { army, least } => best_of(&Vec::from_iter(army.iter().map(|it| it.1)), *least),
        Goal::Fewest(..) => sizes.find_map(|size| best_of(&[size], true)),
        _ => sizes.map_while(|size| best_of(&[size], false)).last(),
    }
}

/// Holds everything that a solver answers to what [`solve`] found.
pub fn hold(
    solver: &dyn Solver,
    problem: &Problem,
    truth: &Option<(usize, Vec<Placement>)>,
    job: &Job,
) {
    let best = solver.best(job).unwrap();
    let Some((score, all)) = truth else {
        return assert!(best.outcome.obstacle().is_some(), "{best:?} for {problem:?}");
    };
    let proved = best.outcome.proved().unwrap();
    assert!(proved.score == *score && all.contains(&proved.placement), "{problem:?}");
    if let Some(certificate) = &best.certificate {
        assert_eq!(certified(problem, certificate), *score, "{problem:?}");
    }
    let symmetries = problem.symmetries();
    for symmetry in &symmetries {
        let keeps = |own: &Vec<usize>| own.iter().all(|&it| own.contains(&symmetry.apply(it)));
        let kept = all.iter().filter(|placement| placement.iter().all(keeps)).count();
        let counted = solver.count(*score, symmetry, Resources::all(job)).unwrap();
        assert_eq!(counted, UBig::from(kept), "{symmetry:?} of {problem:?}");
    }
    let mut listed = Vec::new();
    let mut note = |placement: &Placement| {
        listed.push(placement.clone());
        ControlFlow::Continue(())
    };
    solver.each(*score, &problem.symmetries()[0], job, &mut note).unwrap();
    listed.sort();
    assert_eq!(listed, *all, "{problem:?}");
    let Some((_, parts)) = solver.split(*score) else { return };
    let parts = (0..parts).map(|part| solver.count_part(*score, part, job).unwrap());
    assert_eq!(parts.sum::<UBig>(), UBig::from(all.len()), "the parts of {problem:?}");
}

/// The bound that a weighting proves.
pub fn certified(problem: &Problem, certificate: &Certificate) -> usize {
    let (Certificate::Weights { weights, most }, Goal::Fewest(piece, guard)) =
        (certificate, problem.goal())
    else {
        panic!("{certificate:?} does not suit {problem:?}");
    };
    for from in problem.board().open() {
        let mut covered = problem.board().attacks(piece, from);
        covered.extend((*guard != Guard::Protected).then_some(from));
        let load: u64 = weights.iter().filter(|it| covered.contains(&it.0)).map(|it| it.1).sum();
        assert!(load <= *most, "{certificate:?} for {problem:?}");
    }
    assert!(weights.iter().all(|&(index, _)| problem.board().is_open(index)));
    weights.iter().map(|it| it.1).sum::<u64>().div_ceil(*most) as usize
}
