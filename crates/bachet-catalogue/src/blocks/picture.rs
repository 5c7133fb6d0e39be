//! Layouts as scenes.

use bachet_draw::{Anchor, Colour, Point, Scene, Style};
use bachet_library::blocks::{Layout, Move, Puzzle};

use super::words::{in_words, rules};
use crate::prelude::*;
use crate::steps::strip;

const PITCH: f32 = 40.0;
const RIM: f32 = 3.0;
const GAP: f32 = 2.0;
/// A strip shows each position if it then has no more cells than these.
const MOST_STRIP_CELLS: usize = 6_000;
const MOST_ANIMATED_MOVES: usize = 2_000;
const MOST_WRITTEN_MOVES: usize = 400;
const STRIP_SCALE: f32 = 0.5;
const NAMED: Colour = Colour(0xe8, 0x9b, 0x8c);
const MOVED: Colour = Colour(0x9f, 0xc0, 0xe8);

/// A block that stands out, and how many cells it is from its place.
type Moving = (char, Point);

/// The layout, with the blocks that the goal names in red.
fn board(puzzle: &Puzzle, layout: &Layout, moving: Option<Moving>) -> Scene {
    let width = layout.width();
    let size = [width, layout.height()].map(|cells| cells as f32 * PITCH + 2.0 * RIM);
    let corner = |cell: usize| [cell % width, cell / width].map(|along| RIM + along as f32 * PITCH);
    let mut scene = Scene::new(size);
    scene.rect([0.0; 2], size, 4.0, Colour::INK);
    scene.rect([RIM; 2], size.map(|side| side - 2.0 * RIM), 0.0, Colour::MIST);
    for wall in puzzle.layout().cells_of(Layout::WALL) {
        scene.rect(corner(wall), [PITCH; 2], 0.0, Colour::INK);
    }
    let letter = Style { size: 19.0, anchor: Anchor::Middle, ..Style::HEADING };
    for name in layout.blocks() {
        let offset = moving.filter(|moving| moving.0 == name).map(|moving| moving.1);
        let fill = match puzzle.goal().is_some_and(|goal| goal.cells().contains(&name)) {
            true => NAMED,
            false if offset.is_some() => MOVED,
            false => Colour::SAND,
        };
        let at = |cell: usize| {
            [0, 1].map(|axis| corner(cell)[axis] + offset.unwrap_or_default()[axis] * PITCH)
        };
        let has = |cell: usize, [right, down]: [usize; 2]| {
            cell % width + right < width
                && layout.cells().get(cell + right + down * width) == Some(&name)
        };
        let cells = layout.cells_of(name);
        // Overlapping rectangles of up to 2×2 cells make up any shape.
        for &cell in &cells {
            let is_square = has(cell, [1, 0]) && has(cell, [0, 1]) && has(cell, [1, 1]);
            let reaches =
                [[1, 1], [1, 0], [0, 1], [0, 0]].into_iter().filter(|&reach| match reach {
                    [1, 1] => is_square,
                    [0, 0] => cells.len() == 1,
                    _ => !is_square && has(cell, reach),
                });
            for reach in reaches {
                let sides = reach.map(|more| (more + 1) as f32 * PITCH - 2.0 * GAP);
                scene.rect(at(cell).map(|along| along + GAP), sides, 6.0, fill);
            }
        }
        let [first, last] = [cells[0], cells[cells.len() - 1]];
        let spanned =
            (last / width - first / width + 1) * ((last % width + 1).saturating_sub(first % width));
        let is_rectangle = spanned == cells.len()
            && cells.iter().all(|cell| (first % width..=last % width).contains(&(cell % width)));
        let ends = if is_rectangle { [first, last] } else { [cells[cells.len() / 2]; 2] };
        let middle = [0, 1].map(|axis| (at(ends[0])[axis] + at(ends[1])[axis] + PITCH) / 2.0);
        scene.text(middle, name, letter);
    }
    scene
}

fn scaled(scene: &Scene, scale: f32) -> Scene {
    let mut smaller = Scene::default();
    smaller.place(scene, [0.0; 2], scale);
    smaller
}

fn beside_goal(puzzle: &Puzzle, scene: Scene) -> Scene {
    match puzzle.goal() {
        Some(goal) => scene.with_inset(&board(puzzle, goal, None), "goal"),
        None => scene,
    }
}

/// A layout beside the goal.
pub(super) fn question(puzzle: &Puzzle, layout: &Layout, heading: String) -> Figure {
    Figure::still(
        beside_goal(puzzle, board(puzzle, layout, None)),
        heading,
        vec![rules(puzzle).into()],
    )
}

/// The position after each move, or the moves played.
pub(super) fn solution(
    puzzle: &Puzzle,
    start: &Layout,
    moves: &[Move],
    heading: String,
    view: View,
) -> Result<Figure, Error> {
    let mut figure = question(puzzle, start, heading);
    if view == View::Animated {
        return animated(puzzle, start, moves, figure);
    }
    if moves.is_empty() || (moves.len() + 1) * start.cells().len() > MOST_STRIP_CELLS {
        let written = abridged(moves.iter().map(Move::to_string), MOST_WRITTEN_MOVES, " ");
        figure.notes.push(written);
        return Ok(figure);
    }
    let mut layout = start.clone();
    let mut panels = vec![(scaled(&board(puzzle, start, None), STRIP_SCALE), "start".to_owned())];
    for (number, step) in (1..).zip(moves) {
        step.make(&mut layout);
        let scene = board(puzzle, &layout, Some((step.block, [0.0; 2])));
        panels.push((scaled(&scene, STRIP_SCALE), format!("{number}. {step}")));
    }
    Ok(Figure::still(strip(&panels), figure.heading, figure.notes))
}

fn animated(
    puzzle: &Puzzle,
    start: &Layout,
    moves: &[Move],
    still: Figure,
) -> Result<Figure, Error> {
    if moves.len() > MOST_ANIMATED_MOVES {
        past_limit!(
            "{} moves are past the limit of {MOST_ANIMATED_MOVES} for a .gif: draw a .png",
            moves.len()
        );
    }
    let total = moves.len();
    let puzzle = puzzle.clone();
    let moves = moves.to_vec();
    let mut layout = start.clone();
    let mut made = 0;
    let scene_at = move |time: f32| {
        moves[made..time as usize].iter().for_each(|step| step.make(&mut layout));
        made = time as usize;
        let in_hand = (time.ceil() as usize).checked_sub(1).map(|index| &moves[index]);
        let moving = in_hand.map(|step| (step.block, part_of(step, time.fract())));
        let mut scene = beside_goal(&puzzle, board(&puzzle, &layout, moving));
        let words = in_hand.map_or(String::new(), |step| format!(": {}", excerpt(&in_words(step))));
        scene.caption(&format!("Move {} of {total}{words}", time.ceil()), Style::NOTE);
        scene
    };
    Ok(Figure { moves: total, scene_at: Box::new(scene_at), ..still })
}

/// The columns and the rows that a block has gone after this part of its path.
fn part_of(step: &Move, part: f32) -> Point {
    let gone = part * step.steps.len() as f32;
    let share = |index: usize| (gone - index as f32).clamp(0.0, 1.0);
    [0, 1].map(|axis| {
        step.steps
            .iter()
            .enumerate()
            .map(|(index, way)| way.step()[axis] as f32 * share(index))
            .sum()
    })
}
