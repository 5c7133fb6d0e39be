//! Trays with named tiles, holes and several blanks, as scenes.

use bachet_draw::{Colour, Scene, Style};
use bachet_library::slide::alike::{Arrangement, Cell, Puzzle, Slide};

use super::alike::rules;
use super::picture::{MOST_ANIMATED_MOVES, Painter};
use crate::prelude::*;

/// The tray, perhaps a part of the way through a move.
pub(super) fn tray(puzzle: &Puzzle, position: &Arrangement, during: Option<(Slide, f32)>) -> Scene {
    let names: Vec<String> = position.cells().iter().map(Cell::to_string).collect();
    let longest = names.iter().map(|name| name.chars().count()).max().unwrap_or(1);
    let mut painter = Painter::new(puzzle.size(), longest);
    let line = during.map_or(Vec::new(), |(slide, _)| puzzle.line_of(slide).1);
    for (cell, (content, name)) in position.cells().iter().zip(names).enumerate() {
        match content {
            Cell::Blank if during.is_none() => painter.blank(cell),
            Cell::Blank => {}
            Cell::Hole => painter.hole(cell),
            Cell::Tile(_) => {
                let next = line.windows(2).find(|pair| pair[1] == cell).map(|pair| pair[0]);
                let fill = if puzzle.goal().cells()[cell] == *content {
                    Colour::SAGE
                } else {
                    Colour::SAND
                };
                painter.tile(cell, next.zip(during.map(|during| during.1)), name, fill);
            }
        }
    }
    painter.with_bars(puzzle.rules())
}

/// The position beside its goal.
pub(super) fn question(puzzle: &Puzzle, position: &Arrangement, heading: String) -> Figure {
    let scene = tray(puzzle, position, None).with_inset(&tray(puzzle, puzzle.goal(), None), "goal");
    Figure::still(scene, heading, rules(puzzle).split_off(1))
}

pub(super) fn animated(
    puzzle: &Puzzle,
    start: &Arrangement,
    slides: &[Slide],
    still: Figure,
) -> Result<Figure, Error> {
    let total = slides.len();
    if total > MOST_ANIMATED_MOVES {
        past_limit!(
            "{total} moves are past the limit of {MOST_ANIMATED_MOVES} for a .gif: draw a .png"
        );
    }
    let goal = tray(puzzle, puzzle.goal(), None);
    let puzzle = puzzle.clone();
    let slides = slides.to_vec();
    let mut position = start.clone();
    let mut made = 0;
    let scene_at = move |time: f32| {
        slides[made..time as usize]
            .iter()
            .for_each(|&slide| position = puzzle.after(&position, slide));
        made = time as usize;
        let during = slides.get(made).map(|&slide| (slide, time.fract())).filter(|it| it.1 > 0.0);
        let mut scene = tray(&puzzle, &position, during).with_inset(&goal, "goal");
        scene.caption(&format!("Move {} of {total}", time.ceil()), Style::NOTE);
        scene
    };
    Ok(Figure { moves: total, scene_at: Box::new(scene_at), ..still })
}
