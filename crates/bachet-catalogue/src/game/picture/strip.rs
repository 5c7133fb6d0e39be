//! Positions side by side, as tiles.

use bachet_draw::{Colour, Scene, Style};
use bachet_library::game::Outcome;

use super::{CENTRED, fill};

pub(super) struct Tile {
    pub name: String,
    pub outcome: Option<Outcome>,
    /// What stands below the name, in place of P or N.
    pub word: Option<String>,
    pub is_framed: bool,
}

/// In rows of so many, or else of as many as suit their names.
pub(super) fn strip(tiles: Vec<Tile>, across: Option<usize>) -> Scene {
    const WIDEST_ROW: f32 = 620.0;
    let letters = |tile: &Tile| {
        tile.name.chars().count().max(tile.word.as_ref().map_or(0, |it| (it.len() * 6).div_ceil(5)))
    };
    let width = (10.0 + 6.2 * tiles.iter().map(letters).max().unwrap_or(0) as f32).max(30.0);
    let height = 46.0;
    let fitting = ((WIDEST_ROW / width) as usize).max(1);
    let across = across.unwrap_or(if fitting >= 10 { fitting / 10 * 10 } else { fitting });
    let rows = tiles.len().div_ceil(across) as f32;
    let mut scene = Scene::new([width * tiles.len().min(across) as f32, height * rows]);
    for (index, Tile { name, outcome, word, is_framed }) in tiles.into_iter().enumerate() {
        let [x, y] = [width * (index % across) as f32, height * (index / across) as f32];
        if is_framed {
            scene.rect([x, y], [width, height - 4.0], 5.0, Colour::INK);
        }
        scene.rect([x + 2.0, y + 2.0], [width - 4.0, height - 8.0], 3.0, fill(outcome));
        scene.text([x + width / 2.0, y + 12.0], name, Style { size: 10.0, ..CENTRED });
        let size = if word.is_some() { 11.5 } else { 14.0 };
        let letter = match outcome {
            None => continue,
            Some(Outcome::Loss) => "P",
            Some(Outcome::Draw) => "D",
            Some(Outcome::Win) => "N",
        };
        let style = Style { size, bold: true, ..CENTRED };
        scene.text([x + width / 2.0, y + 28.0], word.unwrap_or(letter.into()), style);
    }
    scene
}
