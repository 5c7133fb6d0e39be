//! The fewest moves, in any order of colours, that rearrange white and black men of one kind.

mod assignment;
mod engine;
mod positions;
mod search;

use bachet_board::{Board, Cell, Piece};
use bachet_core::{Error, Halt, Job, Outcome, refuse};
use positions::Positions;
use search::Search;

use crate::graph::MoveGraph;
use crate::{LowerBound, Method, Obstacle, Solved};

/// The cells of White and of Black.
type Men<T> = [Vec<T>; 2];

/// Finds the shortest way from one arrangement to another, as the cell that each move leaves and
/// that on which it ends. Men block riders, and nothing is captured.
pub fn swap(
    board: &Board,
    piece: &Piece,
    [from, to]: [[&[Cell]; 2]; 2],
    job: &Job,
) -> Result<Solved<Vec<[Cell; 2]>>, Error> {
    board.require_unglued_or_torus("routes")?;
    let ends = [stand(board, from)?, stand(board, to)?];
    let [white, black] = from.map(<[Cell]>::len);
    if to == [from[1], from[0]] && (white != black || white == 0) {
        refuse!(
            "White has {white} and Black has {black}: to change places they need as many men each, \
             and at least one"
        );
    }
    for (colour, (from, to)) in ["White", "Black"].into_iter().zip(from.iter().zip(to)) {
        if from.len() != to.len() {
            refuse!("{colour} has {} at the start, and {} at the end", from.len(), to.len());
        }
    }
    if white + black == 0 {
        refuse!("there is no man to move");
    }
    let is_empty = |index: &&usize, colour: usize| !ends[1][colour].contains(index);
    let misplaced =
        (0..2).map(|colour| ends[0][colour].iter().filter(|it| is_empty(it, colour)).count());
    Solved::or_stopped(search(board, piece, &ends, job), misplaced.sum())
}

fn stand(board: &Board, [white, black]: [&[Cell]; 2]) -> Result<Men<usize>, Error> {
    let stand =
        |cells: &[Cell]| cells.iter().map(|&cell| board.stand(cell)).collect::<Result<_, _>>();
    let men: Men<usize> = [stand(white)?, stand(black)?];
    let mut all = men.concat();
    all.sort_unstable();
    if let Some(&[twice, _]) = all.array_windows().find(|[one, other]| one == other) {
        refuse!("{} is named twice: a cell holds one man", board.cell(twice));
    }
    Ok(men)
}

fn search(
    board: &Board,
    piece: &Piece,
    ends: &[Men<usize>; 2],
    job: &Job,
) -> Result<Solved<Vec<[Cell; 2]>>, Halt> {
    let graph = MoveGraph::new(board, piece, job)?;
    let cells = |side: &Vec<usize>| side.iter().map(|&at| graph.cell(at)).collect::<Vec<_>>();
    let ends = ends.each_ref().map(|men| men.each_ref().map(cells));
    let positions = Positions::new(&graph, piece, &ends, job)?;
    let parts = graph.components(job)?;
    for cell in ends.concat().concat() {
        let is_near =
            |other: &&u32| parts.leaders[**other as usize] == parts.leaders[cell as usize];
        let [men, places] = ends
            .each_ref()
            .map(|men| men.each_ref().map(|side| side.iter().filter(is_near).count()));
        let cell = graph.name(cell);
        if men != places && positions.is_exchange() {
            return Ok(Solved::refuted(Obstacle::Unbalanced { cell, men }));
        } else if men != places {
            return Ok(Solved::refuted(Obstacle::Stranded { cell, men }));
        }
    }
    // Where every move changes the colour of a man's cell, all solutions have lengths of one
    // parity.
    let stride = if parts.colours.is_some() && !graph.has_rides() { 2 } else { 1 };
    let mut search = Search::new(positions, stride, job);
    let lower_bound = Some(LowerBound::Assignment(search.bound as usize));
    let ended = search.settle();
    let on_board = |cells: [u32; 2]| cells.map(|cell| graph.name(cell));
    let best = search.best.map(|moves| moves.into_iter().map(on_board).collect());
    let outcome = match (ended, best) {
        (Err(reason), best) => Outcome::Stopped { reason, best, bound: search.bound as usize },
        (Ok(_), Some(best)) => Outcome::Proved(best),
        (Ok(_), None) => Outcome::Impossible(Obstacle::Exhausted),
    };
    let method = ended.unwrap_or(Method::Unfinished);
    Ok(Solved { outcome, method, nodes: search.nodes, lower_bound })
}
