//! Positions that are pairs of numbers, as a chart.

use bachet_draw::{Anchor, Colour, Scene, Style};
use bachet_library::game::workings::at_most;
use bachet_library::game::{Outcome, Position, Row};

use super::{CENTRED, fill};
use crate::chart::step;

/// The longer side of the chart, unless its cells would then be larger than `LARGEST_CELL`.
const SIDE: f32 = 760.0;
const LARGEST_CELL: f32 = 24.0;
/// A smaller cell has no text, and a still smaller one no gap round it.
const LETTERED_CELL: f32 = 13.0;
const SPACED_CELL: f32 = 6.0;
const MOST_CELLS: usize = 4_000_000;
const MOST_SHADED: usize = 100_000;
const LIGHTEST: [f32; 3] = [232.0, 240.0, 248.0];
const DARKEST: [f32; 3] = [24.0, 62.0, 112.0];

/// The two numbers of a position, if it is written as nothing else: `3,4`, `3+4`, `(3,4)` or `3_4`.
pub(super) fn coordinates(position: &Position) -> Option<[usize; 2]> {
    if matches!(position, Position::Shape(_) | Position::Hand(_)) {
        return None;
    }
    let text = position.to_string();
    let (one, other) = text.trim_matches(['(', ')', '[', ']']).split_once([',', '+', '_'])?;
    let number = |text: &str| {
        text.trim_matches(['_', '"']).parse().ok().filter(|&it: &usize| it < usize::MAX)
    };
    Some([number(one)?, number(other)?])
}

#[derive(Clone, Copy)]
struct Cell {
    outcome: Outcome,
    value: Option<usize>,
}

/// What the colours show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colouring {
    Nothing,
    Outcomes,
    Values,
}

pub(super) struct Chart {
    first: [usize; 2],
    size: [usize; 2],
    /// Row by row, from the bottom.
    cells: Vec<Option<Cell>>,
}

impl Chart {
    /// There is none unless each position is a pair, and they lie close together.
    pub fn of(rows: &[Row]) -> Option<Self> {
        let places: Vec<[usize; 2]> =
            rows.iter().map(|row| coordinates(&row.position)).collect::<Option<_>>()?;
        let along = |axis: usize| places.iter().map(move |place| place[axis]);
        let first = [along(0).min()?, along(1).min()?];
        let size = [along(0).max()? - first[0] + 1, along(1).max()? - first[1] + 1];
        let area =
            size[0].checked_mul(size[1]).filter(|&area| area <= MOST_CELLS.min(64 * rows.len()))?;
        let mut cells = vec![None; area];
        for ([across, up], row) in places.into_iter().zip(rows) {
            let value = row.grundy.as_ref().and_then(|value| at_most(value, usize::MAX));
            let cell = &mut cells[(up - first[1]) * size[0] + across - first[0]];
            if cell.replace(Cell { outcome: row.solution.outcome, value }).is_some() {
                return None;
            }
        }
        Some(Self { first, size, cells })
    }

    /// The picture, and its key.
    pub fn draw(&self, colouring: Colouring, marked: Option<[usize; 2]>) -> (Scene, Vec<String>) {
        let largest = self.cells.iter().flatten().filter_map(|cell| cell.value).max();
        let is_shaded =
            colouring == Colouring::Values && self.cells.len() <= MOST_SHADED && largest.is_some();
        let longer = self.size[0].max(self.size[1]) as f32;
        let side = (SIDE / longer).min(LARGEST_CELL);
        let left = 14.0 + 6.5 * (self.first[1] + self.size[1]).to_string().len() as f32;
        let [width, height] = self.size.map(|cells| cells as f32 * side);
        let top = 10.0;
        let mut scene = Scene::new([left + width + 16.0, top + height + 24.0]);
        let corner = |column: usize, row: usize| {
            [left + column as f32 * side, top + height - (row + 1) as f32 * side]
        };
        let colour = |cell: &Option<Cell>| match *cell {
            None => Colour::WHITE,
            _ if colouring == Colouring::Nothing => Colour::MIST,
            Some(Cell { value: Some(value @ 1..), .. }) if is_shaded => {
                shade(value, largest.unwrap_or(1))
            }
            // The pale red of larger cells would be lost in so small ones.
            Some(Cell { outcome: Outcome::Loss, .. }) if side < LETTERED_CELL => Colour::RED,
            Some(cell) => fill(Some(cell.outcome)),
        };
        if side < SPACED_CELL {
            let ground = if colouring == Colouring::Nothing {
                Colour::MIST
            } else {
                fill(Some(Outcome::Win))
            };
            scene.rect([left, top], [width, height], 0.0, ground);
            for (row, cells) in self.cells.chunks(self.size[0]).enumerate() {
                let mut column = 0;
                for run in cells.chunk_by(|one, next| colour(one) == colour(next)) {
                    if colour(&run[0]) != ground {
                        scene.rect(
                            corner(column, row),
                            [side * run.len() as f32, side],
                            0.0,
                            colour(&run[0]),
                        );
                    }
                    column += run.len();
                }
            }
        }
        for (place, cell) in self.cells.iter().enumerate().filter(|_| side >= SPACED_CELL) {
            let Some(Cell { outcome, value }) = *cell else { continue };
            let [x, y] = corner(place % self.size[0], place / self.size[0]);
            let gap = side / 20.0;
            scene.rect([x + gap, y + gap], [side - 2.0 * gap; 2], gap, colour(cell));
            let text = match (value, outcome) {
                _ if side < LETTERED_CELL || colouring == Colouring::Nothing => continue,
                (Some(value), _) => value.to_string(),
                (None, Outcome::Loss) => "P".into(),
                _ => continue,
            };
            let is_dark =
                is_shaded && value.zip(largest).is_some_and(|(value, largest)| 2 * value > largest);
            let size = side * (1.35 / text.len() as f32).min(0.5);
            let colour = if is_dark { Colour::WHITE } else { Colour::INK };
            scene.text(
                [x + side / 2.0, y + side / 2.0],
                text,
                Style { size, colour, bold: outcome == Outcome::Loss, ..CENTRED },
            );
        }
        let every = step(longer as u64, if longer < 100.0 { 32 } else { 16 }) as usize;
        let ticks = |axis: usize| {
            (0..self.size[axis]).filter(move |it| (self.first[axis] + it).is_multiple_of(every))
        };
        let small = Style { size: 10.0, anchor: Anchor::Middle, ..Style::NOTE };
        for column in ticks(0) {
            scene.text(
                [corner(column, 0)[0] + side / 2.0, top + height + 12.0],
                (self.first[0] + column).to_string(),
                small,
            );
        }
        for row in ticks(1) {
            let at = [left - 8.0, corner(0, row)[1] + side / 2.0];
            scene.text(
                at,
                (self.first[1] + row).to_string(),
                Style { anchor: Anchor::End, ..small },
            );
        }
        let place = |at: [usize; 2], axis: usize| {
            at[axis].checked_sub(self.first[axis]).filter(|&it| it < self.size[axis])
        };
        let marked = marked.and_then(|at| Some(corner(place(at, 0)?, place(at, 1)?)));
        if let Some([x, y]) = marked {
            let reach = (side / 2.0).max(5.0);
            let corners =
                [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
            let frame =
                corners.map(|[dx, dy]| [x + side / 2.0 + dx * reach, y + side / 2.0 + dy * reach]);
            scene.line(&frame, 2.0, Colour::INK);
        }
        let values = match largest {
            Some(largest) if is_shaded => {
                format!(" The darker the blue, the higher the Grundy value, up to {largest}.")
            }
            Some(_) if side >= LETTERED_CELL => " The numbers are Grundy values.".into(),
            _ => String::new(),
        };
        let frame = if marked.is_some() { " The position is framed." } else { "" };
        let key = if is_shaded { "Red: the player to move loses." } else { super::KEY };
        (scene, vec![format!("The first number runs across.{values}{frame}"), key.into()])
    }
}

fn shade(value: usize, largest: usize) -> Colour {
    let depth = value as f32 / largest as f32;
    let [red, green, blue] =
        [0, 1, 2].map(|at| (LIGHTEST[at] + depth * (DARKEST[at] - LIGHTEST[at])) as u8);
    Colour(red, green, blue)
}
