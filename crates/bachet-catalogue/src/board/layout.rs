//! The picture of a user's graph.
//!
//! Idea: each vertex moves to where its distances to the others are most nearly their distances
//! along the edges.
//! Paper: Gansner, Koren and North, Graph Drawing (2004).

use std::f32::consts::TAU;

use bachet_draw::{Anchor, Colour, Point, Scene, Style};
use bachet_library::board::Board;

pub(super) const MOST_VERTICES: usize = 2000;
const ROUNDS: usize = 200;
/// The pairs that all the rounds together may look at.
const MOST_PAIRS: usize = 100_000_000;
/// The room that a vertex has, if the picture is as wide as the root of their number.
const ROOM: f32 = 95.0;
const MARGIN: f32 = 40.0;

/// The steps to each vertex. One that can't be reached is a little farther than any that can.
fn distances(board: &Board, from: usize) -> Vec<f32> {
    let mut steps = vec![f32::INFINITY; board.area()];
    steps[from] = 0.0;
    let mut queue = std::collections::VecDeque::from([from]);
    let mut farthest = 0.0;
    while let Some(vertex) = queue.pop_front() {
        farthest = steps[vertex];
        for &other in board.edges(vertex) {
            if steps[other].is_infinite() {
                steps[other] = farthest + 1.0;
                queue.push_back(other);
            }
        }
    }
    steps.into_iter().map(|it| it.min(farthest + 2.0)).collect()
}

/// Where each vertex is drawn.
pub(super) fn centres(board: &Board) -> Vec<Point> {
    let order = board.area();
    let wanted: Vec<Vec<f32>> = (0..order).map(|from| distances(board, from)).collect();
    let on_spiral = |vertex: usize| {
        let (sine, cosine) = (vertex as f32 * TAU * 0.382).sin_cos();
        [cosine, sine].map(|along| along * (vertex as f32 + 0.5).sqrt())
    };
    // The distances from two far vertices make a start that is not folded on itself.
    let farthest = |key: &dyn Fn(usize) -> f32| {
        (0..order).max_by(|&a, &b| key(a).total_cmp(&key(b))).unwrap_or(0)
    };
    let west = farthest(&|it| wanted[0][it]);
    let east = farthest(&|it| wanted[west][it]);
    let north = farthest(&|it| wanted[west][it].min(wanted[east][it]));
    let start = |vertex: usize| {
        let [x, y] = on_spiral(vertex).map(|along| along / (order as f32).sqrt() / 4.0);
        [wanted[west][vertex] - wanted[east][vertex] + x, wanted[north][vertex] + y]
    };
    let mut points: Vec<Point> = (0..order).map(start).collect();
    for vertex in (0..order).cycle().take(order * ROUNDS.min(MOST_PAIRS / order / order)) {
        let [x, y] = points[vertex];
        let mut sums = [0.0, 0.0, f32::MIN_POSITIVE];
        for (other, &distance) in points.iter().zip(&wanted[vertex]).filter(|it| *it.1 > 0.0) {
            let stretch = distance / (x - other[0]).hypot(y - other[1]).max(1e-6);
            let pull =
                [other[0] + (x - other[0]) * stretch, other[1] + (y - other[1]) * stretch, 1.0];
            sums.iter_mut().zip(pull).for_each(|(sum, term)| *sum += term / (distance * distance));
        }
        points[vertex] = [sums[0] / sums[2], sums[1] / sums[2]];
    }
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    let least = [0, 1].map(|axis| along(axis).fold(f32::INFINITY, f32::min));
    let widest =
        (0..2).flat_map(|axis| along(axis).map(move |it| it - least[axis])).fold(1.0, f32::max);
    let scale = (ROOM * (order as f32).sqrt() / widest).max(ROOM / 2.0).min(4000.0 / widest);
    points
        .iter()
        .map(|point| [0, 1].map(|axis| MARGIN + (point[axis] - least[axis]) * scale))
        .collect()
}

/// The edges, and the vertices with their names.
pub(super) fn ground(board: &Board, centres: &[Point], radius: f32) -> Scene {
    const EDGE: Colour = Colour(0xc3, 0xc9, 0xd2);
    let name = |index: usize| board.name(board.cell(index)).to_string();
    let right = |(index, centre): (usize, &Point)| {
        centre[0] + (radius + 7.5 * name(index).chars().count() as f32).max(MARGIN)
    };
    let bottom = centres.iter().map(|centre| centre[1] + MARGIN).fold(0.0, f32::max);
    let mut scene = Scene::new([centres.iter().enumerate().map(right).fold(0.0, f32::max), bottom]);
    for from in board.open() {
        for &to in board.edges(from).iter().filter(|&&to| to > from && board.is_open(to)) {
            scene.line(&[centres[from], centres[to]], 1.5, EDGE);
        }
    }
    for (index, &[x, y]) in centres.iter().enumerate() {
        scene.disc([x, y], radius, if board.is_open(index) { Colour::SAND } else { Colour::MIST });
        let style = Style { anchor: Anchor::Start, colour: Colour::INK, ..Style::NOTE };
        scene.text([x + 0.8 * radius, y - 1.2 * radius], name(index), style);
    }
    scene
}
