//! Trays as scenes.

use bachet_draw::{Anchor, Colour, Point, Scene, Style};
use bachet_library::slide::{Metric, Moves, Position, Puzzle, Size};

use super::case::{self, Case};
use crate::prelude::*;

pub(super) const TASK: &str = "Reach the goal, if you can";

const MOST_DRAWN_CELLS: usize = 10_000;
pub(super) const MOST_ANIMATED_MOVES: usize = 2_000;
const MOST_WRITTEN_PUSHES: usize = 400;
const PITCH: f32 = 44.0;
const RIM: f32 = 2.0;
/// The room between the levels of a box, and above them for their names.
const LEVEL_GAP: f32 = 18.0;

/// The top left of a cell. The levels of a box stand side by side.
fn corner(size: Size, cell: usize) -> Point {
    let column = cell % size.width();
    let line = cell / size.width();
    let level = (line / size.height()) as f32 * (size.width() as f32 * PITCH + LEVEL_GAP);
    let top = if size.depth() > 1 { LEVEL_GAP } else { 0.0 };
    [RIM + level + column as f32 * PITCH, RIM + top + (line % size.height()) as f32 * PITCH]
}

fn offset([x, y]: Point, right: f32, down: f32) -> Point {
    [x + right, y + down]
}

/// Draws a tray, cell by cell.
pub(super) struct Painter {
    size: Size,
    scene: Scene,
    style: Style,
}

impl Painter {
    /// An empty tray, for names of up to so many letters.
    pub fn new(size: Size, letters: usize) -> Self {
        let mut scene =
            Scene::new(offset(corner(size, size.cells() - 1), PITCH + RIM, PITCH + RIM));
        let width = size.width() as f32 * PITCH;
        let height = size.height() as f32 * PITCH;
        for level in 0..size.depth() {
            let at = corner(size, level * size.width() * size.height());
            scene.rect(at, [width, height], 0.0, Colour::MIST);
            let rim = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height], [0.0, 0.0]];
            scene.line(&rim.map(|[right, down]| offset(at, right, down)), 2.0, Colour::INK);
            if size.depth() > 1 {
                scene.text(offset(at, 0.0, -11.0), format!("L{}", level + 1), Style::NOTE);
            }
        }

        let font = (50.0 / letters as f32).min(20.0) * 0.95;
        Self { size, scene, style: Style { size: font, anchor: Anchor::Middle, ..Style::HEADING } }
    }

    pub fn blank(&mut self, cell: usize) {
        let middle = offset(corner(self.size, cell), PITCH / 2.0, PITCH / 2.0);
        self.scene.text(middle, "·", Style { colour: Colour::GREY, ..self.style });
    }

    pub fn hole(&mut self, cell: usize) {
        let at = corner(self.size, cell);
        self.scene.rect(at, [PITCH; 2], 0.0, Colour::INK);
        self.scene.text(offset(at, PITCH / 2.0, PITCH / 2.0), "#", self.style);
    }

    /// A tile, perhaps a part of the way toward another cell.
    pub fn tile(&mut self, cell: usize, toward: Option<(usize, f32)>, name: String, fill: Colour) {
        let mut at = corner(self.size, cell);
        if let Some((next, part)) = toward {
            let to = corner(self.size, next);
            at = offset(at, (to[0] - at[0]) * part, (to[1] - at[1]) * part);
        }
        self.scene.rect(offset(at, 3.0, 3.0), [PITCH - 6.0; 2], 5.0, fill);
        self.scene.text(offset(at, PITCH / 2.0, PITCH / 2.0), name, self.style);
    }

    pub fn with_bars(self, puzzle: &Puzzle) -> Scene {
        let Self { size, mut scene, .. } = self;
        for (a, b) in puzzle.walls() {
            let first = corner(size, a - 1);
            let second = corner(size, b - 1);
            if b - a == size.width() * size.height() {
                // A bar between levels shows as a cut corner on each of its two cells.
                let cut = [
                    offset(first, PITCH - 12.0, PITCH - 3.0),
                    offset(first, PITCH - 3.0, PITCH - 12.0),
                ];
                scene.line(&cut, 3.0, Colour::RED);
                scene.line(
                    &[offset(second, 3.0, 12.0), offset(second, 12.0, 3.0)],
                    3.0,
                    Colour::RED,
                );
            } else {
                scene.line(&[second, offset(first, PITCH, PITCH)], 5.0, Colour::RED);
            }
        }
        scene
    }
}

/// The tray, with its tiles perhaps a part of the way toward another position.
pub(super) fn tray(
    puzzle: &Puzzle,
    position: &Position,
    toward: Option<(&Position, f32)>,
) -> Scene {
    let size = puzzle.size();
    let mut painter = Painter::new(size, (size.cells() - 1).to_string().len());
    let next_cells =
        toward.map(|(next, part)| (bachet_core::permutation::inverse(next.tiles()), part));
    for (cell, &tile) in position.tiles().iter().enumerate() {
        if tile > 0 {
            let next =
                next_cells.as_ref().map(|(cells, part)| (cells[tile as usize] as usize, *part));
            let fill =
                if puzzle.goal().tiles()[cell] == tile { Colour::SAGE } else { Colour::SAND };
            painter.tile(cell, next, tile.to_string(), fill);
        } else if toward.is_none() {
            painter.blank(cell);
        }
    }
    painter.with_bars(puzzle)
}

fn admit(puzzle: &Puzzle) -> Result<(), Error> {
    if puzzle.size().cells() > MOST_DRAWN_CELLS {
        past_limit!(
            "a {} tray is past the limit of {MOST_DRAWN_CELLS} cells for --draw",
            puzzle.size()
        );
    }
    Ok(())
}

pub(super) fn goal(puzzle: &Puzzle) -> Result<Scene, Error> {
    admit(puzzle).map(|()| tray(puzzle, puzzle.goal(), None))
}

/// The position beside its goal.
pub(super) fn question(case: &Case, heading: &str) -> Result<Figure, Error> {
    let goal = goal(&case.puzzle)?;
    let scene = tray(&case.puzzle, &case.position, None).with_inset(&goal, "goal");
    Ok(Figure::still(scene, heading.to_owned(), case::rules(&case.puzzle).split_off(1)))
}

/// The position beside its goal, with the moves written out or played.
pub(super) fn solution(
    case: &Case,
    moves: &Moves,
    heading: &str,
    view: View,
) -> Result<Figure, Error> {
    let mut figure = question(case, heading)?;
    if view == View::Animated {
        return animated(case, moves, (goal(&case.puzzle)?, "goal"), figure);
    }
    figure.notes.extend(written(case, moves).into_iter().chain(case.tiles_to_push(moves)));
    Ok(figure)
}

/// The position and the moves, and unless it is left to the reader, where they end.
pub(super) fn journey(
    case: &Case,
    moves: &Moves,
    end: &Position,
    heading: &str,
    view: View,
) -> Result<Figure, Error> {
    admit(&case.puzzle)?;
    let start = tray(&case.puzzle, &case.position, None);
    let end = tray(&case.puzzle, end, None);
    let scene =
        if view == View::Unsolved { start } else { end.clone().with_inset(&start, "start") };
    let figure =
        Figure::still(scene, heading.to_owned(), written(case, moves).into_iter().collect());
    if view == View::Animated { animated(case, moves, (end, "end"), figure) } else { Ok(figure) }
}

/// The moves with spaces between them, so that a caption can break.
fn written(case: &Case, moves: &Moves) -> Option<String> {
    let text = moves.write(case.notation);
    let pushes: Vec<&[u8]> = text.as_bytes().chunk_by(|_, next| next.is_ascii_digit()).collect();
    let pushes = pushes.into_iter().map(|push| String::from_utf8_lossy(push).into_owned());
    (!text.is_empty())
        .then(|| format!("{}: {}", case.moves_label(), abridged(pushes, MOST_WRITTEN_PUSHES, " ")))
}

fn animated(
    case: &Case,
    moves: &Moves,
    inset: (Scene, &'static str),
    still: Figure,
) -> Result<Figure, Error> {
    if moves.length(Metric::Single) > MOST_ANIMATED_MOVES {
        past_limit!(
            "{} are past the limit of {MOST_ANIMATED_MOVES} for a .gif: draw a .png",
            case.length(moves)
        );
    }
    let puzzle = case.puzzle.clone();
    let total = moves.length(case.puzzle.metric());
    let mut position = Position::clone(&case.position);
    let mut made = 0;
    let mut coming = case.replay(moves).map(|step| step.1).peekable();
    let scene_at = move |time: f32| {
        while made < time as usize
            && let Some(next) = coming.next()
        {
            position = next;
            made += 1;
        }
        let toward = coming.peek().map(|next| (next, time.fract())).filter(|_| time.fract() > 0.0);
        let mut scene = tray(&puzzle, &position, toward).with_inset(&inset.0, inset.1);
        scene.caption(&format!("Move {} of {total}", time.ceil()), Style::NOTE);
        scene
    };
    Ok(Figure { moves: total, scene_at: Box::new(scene_at), ..still })
}
