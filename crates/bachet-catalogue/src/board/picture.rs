//! Diagrams as scenes.

use bachet_core::{Error, past_limit};
use bachet_draw::{Anchor, Colour, Point, Scene, Style};
use bachet_library::board::workings::Ground;
use bachet_library::board::{Cell, Colour as Shade, Glue};

use super::{Diagram, glyphs, layout};
use crate::{Figure, Panels, View};

const MOST_DRAWN_CELLS: usize = 1 << 22;
const MOST_ANIMATED_MEN: usize = 200;
/// A board with more cells than this is drawn without its colours.
const MOST_CHEQUERED: usize = 20_000;
/// A sheet refuses a scene of so many shapes, so more would be made in vain.
const ENOUGH_SHAPES: usize = Panels::MOST_SHAPES + 1;
const PITCH: f32 = 40.0;
/// Cells shrink so that a side is no longer than this.
const LONGEST_SIDE: f32 = 1600.0;
/// The room for the names of rows, columns and levels.
const MARGIN: f32 = 22.0;
const LIGHT: Colour = Colour(0xf7, 0xee, 0xdb);
const DARK: Colour = Colour(0xd9, 0xbd, 0x8c);

/// Refuses a board that is too large to draw.
pub(crate) fn admit([width, height, levels]: [usize; 3]) -> Result<(), Error> {
    if width.saturating_mul(height * levels) > MOST_DRAWN_CELLS {
        past_limit!("the board is past the limit of {MOST_DRAWN_CELLS} cells for --draw");
    }
    Ok(())
}

impl Diagram {
    /// Refuses a board or a graph that is too large to draw.
    pub(super) fn admit(&self) -> Result<(), Error> {
        if self.board.is_graph() && self.board.area() > layout::MOST_VERTICES {
            past_limit!(
                "the graph is past the limit of {} vertices for --draw",
                layout::MOST_VERTICES
            );
        }
        admit(self.board.sides())
    }

    fn vertices(&self) -> &[Point] {
        self.centres.get_or_init(|| layout::centres(&self.board))
    }

    /// The picture: with only the given men, or with all, or with the men coming one by one.
    pub fn figure(
        mut self,
        view: View,
        heading: String,
        notes: Vec<String>,
    ) -> Result<Figure, Error> {
        self.admit()?;
        let given = self.men.iter().filter(|man| man.is_given).count();
        let moves = self.men.len() - given;
        self.men.retain(|man| man.is_given || view != View::Unsolved);
        self.men.truncate(ENOUGH_SHAPES);
        self.men.sort_by_key(|man| (!man.is_given, self.board.point(man.index)));
        match view {
            View::Unsolved => Ok(Figure::still(self.scene(given as f32, false), heading, notes)),
            View::Solved => Ok(Figure::still(self.scene(f32::MAX, true), heading, notes)),
            View::Animated if moves > MOST_ANIMATED_MEN => {
                past_limit!(
                    "{moves} pieces are past the limit of {MOST_ANIMATED_MEN} for a .gif: draw a .png"
                )
            }
            View::Animated => {
                let scene_at =
                    move |time: f32| self.scene(given as f32 + time, time >= moves as f32);
                Ok(Figure { moves, scene_at: Box::new(scene_at), heading, notes })
            }
        }
    }

    pub(super) fn pitch(&self) -> f32 {
        let [width, height, levels] = self.board.sides();
        if self.board.is_graph() {
            PITCH
        } else {
            PITCH.min(LONGEST_SIDE / (width * levels).max(height) as f32)
        }
    }

    /// The levels of a box stand side by side.
    pub(super) fn centre(&self, index: usize) -> Point {
        if self.board.is_graph() {
            return self.vertices()[index];
        }
        let [width, height, levels] = self.board.sides();
        let pitch = self.pitch();
        let [column, row, level] = self.board.point(index).map(|along| along as f32);
        let left = MARGIN + if height > 99 { 14.0 } else { 0.0 };
        let top = if levels > 1 {
            MARGIN
        } else if self.board.glue() == Glue::Klein {
            8.0
        } else {
            2.0
        };
        [
            left + (column + 0.5 + level * (width as f32 + 0.5)) * pitch,
            top + (height as f32 - row - 0.5) * pitch,
        ]
    }

    /// With so many of the men, the last of whom may be only partly grown.
    pub(super) fn scene(&self, men: f32, has_marks: bool) -> Scene {
        let mut scene = self.ground();
        let pitch = self.pitch();
        if has_marks {
            for &index in self.free.iter().take(ENOUGH_SHAPES) {
                scene.disc(self.centre(index), 0.16 * pitch.max(6.0), Colour::RED);
            }
            for ends in &self.conflicts {
                scene.line(&ends.map(|end| self.centre(end)), (0.08 * pitch).max(1.5), Colour::RED);
            }
            let longest = self.labels.iter().map(|label| label.1.len()).max().unwrap_or(0);
            let size = pitch * (1.3 / longest as f32).min(0.42);
            for (index, label) in self.labels.iter().take(ENOUGH_SHAPES) {
                let style = Style { size, anchor: Anchor::Middle, ..Style::HEADING };
                scene.text(self.centre(*index), label, style);
            }
        }
        for (before, man) in self.men.iter().enumerate().take(men.ceil() as usize) {
            if scene.shapes.len() >= ENOUGH_SHAPES {
                break;
            }
            let size = pitch.max(6.0) * (men - before as f32).min(1.0);
            glyphs::draw(&mut scene, man.letter, self.centre(man.index), size, man.is_given);
        }
        scene
    }

    fn ground(&self) -> Scene {
        let board = &self.board;
        if board.is_graph() {
            return layout::ground(board, self.vertices(), 0.33 * PITCH);
        }
        let [width, height, levels] = self.board.sides();
        let pitch = self.pitch();
        let corner = |index: usize| self.centre(index).map(|along| along - pitch / 2.0);
        let [right, bottom] = corner(board.at([width - 1, 0, levels - 1]));
        let mut scene = Scene::new([
            right + pitch + if board.is_unglued() || board.is_torus() { 2.0 } else { 8.0 },
            bottom + pitch + MARGIN,
        ]);
        let size = [width as f32 * pitch, height as f32 * pitch];
        let tops = || (0..levels).map(|level| corner(board.at([0, height - 1, level])));
        tops().for_each(|top| scene.rect(top, size, 0.0, LIGHT));
        for index in 0..board.area() {
            if scene.shapes.len() >= ENOUGH_SHAPES {
                break;
            }
            let is_dark = Shade::of(board.cell(index)) == Shade::Dark;
            match board.ground(index) {
                Ground::Hole => scene.rect(corner(index), [pitch; 2], 0.0, Colour::GREY),
                _ if is_dark && board.area() <= MOST_CHEQUERED => {
                    scene.rect(corner(index), [pitch; 2], 0.0, DARK);
                }
                _ => {}
            }
            if board.ground(index) == Ground::Reserved {
                let [x, y] = self.centre(index);
                let arm = 0.17 * pitch;
                let cross = [[-1.0, -1.0], [1.0, 1.0], [0.0, 0.0], [-1.0, 1.0], [1.0, -1.0]];
                let cross = cross.map(|[right, down]| [x + right * arm, y + down * arm]);
                scene.line(&cross, 0.05 * pitch, Colour::GREY);
            }
        }

        let centred = Style { anchor: Anchor::Middle, ..Style::NOTE };
        let every = |room: f32| (room / pitch).ceil() as usize;
        for (level, [x, y]) in tops().enumerate() {
            let rim = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 0.0]];
            let rim = rim.map(|[right, down]| [x + right * size[0], y + down * size[1]]);
            scene.line(&rim, 2.0, if board.is_torus() { Colour::BLUE } else { Colour::INK });
            if !board.is_torus() {
                mark_joins(&mut scene, board.glue(), [rim[0], rim[1], rim[2], rim[3]]);
            }
            if levels > 1 {
                scene.text([x, y - 11.0], format!(":{}", level + 1), Style::NOTE);
            }
            for column in (0..width).step_by(every(if width > 26 { 26.0 } else { 12.0 })) {
                let at = [x + (column as f32 + 0.5) * pitch, y + size[1] + 12.0];
                scene.text(at, Cell::letters(column as u32), centred);
            }
        }
        for row in (0..height).step_by(every(14.0)) {
            let [x, y] = self.centre(board.at([0, row, 0]));
            let style = Style { anchor: Anchor::End, ..Style::NOTE };
            scene.text([x - pitch / 2.0 - 6.0, y], (row + 1).to_string(), style);
        }
        scene
    }
}

/// Edges that are joined are blue, and their arrows point the same way once they are.
fn mark_joins(
    scene: &mut Scene,
    glue: Glue,
    [top_left, top_right, bottom_right, bottom_left]: [Point; 4],
) {
    const ARROW: f32 = 5.0;
    let right =
        if glue.is_twisted() { [top_right, bottom_right] } else { [bottom_right, top_right] };
    let edges = [
        (0, [bottom_left, top_left]),
        (0, right),
        (1, [top_left, top_right]),
        (1, [bottom_left, bottom_right]),
    ];
    for (_, [from, to]) in edges.into_iter().filter(|edge| glue.wraps(edge.0)) {
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        let [x, y] = [0, 1].map(|axis| (from[axis] + to[axis]) / 2.0);
        let [dx, dy] = [0, 1].map(|axis| (to[axis] - from[axis]) / length * ARROW);
        scene.line(&[from, to], 2.5, Colour::BLUE);
        let head =
            [[x + 1.5 * dx, y + 1.5 * dy], [x - dx - dy, y - dy + dx], [x - dx + dy, y - dy - dx]];
        scene.polygon(&head, Colour::BLUE);
    }
}
