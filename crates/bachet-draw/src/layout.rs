//! Scenes put together: side by side, with captions, and as a sheet.

use unicode_width::UnicodeWidthChar;

use crate::{Point, Scene, Shape, Style};

const MARGIN: f32 = 20.0;
const GUTTER: f32 = 32.0;
const LEAST_CAPTION_WIDTH: f32 = 250.0;

impl Scene {
    /// Adds `other`, scaled, with its top left at `corner`. The page grows to hold it.
    pub fn place(&mut self, other: &Self, corner: Point, scale: f32) {
        let moved =
            |point: &mut Point| *point = [0, 1].map(|axis| corner[axis] + point[axis] * scale);
        for mut shape in other.shapes.iter().cloned() {
            match &mut shape {
                Shape::Rect { corner, size, radius, .. } => {
                    moved(corner);
                    (*size, *radius) = (size.map(|side| side * scale), *radius * scale);
                }
                Shape::Line { points, width, .. } => {
                    points.iter_mut().for_each(moved);
                    *width *= scale;
                }
                Shape::Polygon { points, .. } => points.iter_mut().for_each(moved),
                Shape::Text { at, style, .. } => {
                    moved(at);
                    style.size *= scale;
                }
            }
            self.shapes.push(shape);
        }
        self.size = [0, 1].map(|axis| self.size[axis].max(corner[axis] + other.size[axis] * scale));
    }

    /// Puts a smaller scene to the right, under its name.
    #[must_use]
    pub fn with_inset(mut self, inset: &Self, name: &str) -> Self {
        const SCALE: f32 = 0.55;
        let left = self.size[0] + 20.0;
        let top = (self.size[1] - inset.size[1] * SCALE).max(18.0);
        self.text([left + 1.0, top - 10.0], name, Style::NOTE);
        self.place(inset, [left, top], SCALE);
        self
    }

    /// Adds a paragraph below everything, wrapped at spaces to the page's width.
    pub fn caption(&mut self, paragraph: &str, style: Style) {
        self.size[0] = self.size[0].max(LEAST_CAPTION_WIDTH);
        let fits = |line: &str| style.width(line) <= self.size[0];
        let mut lines: Vec<String> = Vec::new();
        for word in paragraph.split_whitespace() {
            match lines.last_mut() {
                Some(line) if fits(&format!("{line} {word}")) => *line = format!("{line} {word}"),
                _ if fits(word) => lines.push(word.to_owned()),
                _ => lines.extend(broken(word, fits)),
            }
        }
        self.size[1] += 4.0;
        for line in lines {
            self.text([0.0, self.size[1] + 0.7 * style.size], line, style);
            self.size[1] += 1.4 * style.size;
        }
    }

    /// The panels in rows, on a page with margins that is about as tall as it is wide, or taller.
    pub fn sheet(panels: &[Self]) -> Self {
        let pitch = panels.iter().map(|panel| panel.size[0]).fold(0.0, f32::max) + GUTTER;
        let columns = if panels.len() < 4 { panels.len().max(1) } else { panels.len().isqrt() };
        let mut sheet = Self::default();
        let mut top = MARGIN;
        for row in panels.chunks(columns) {
            for (column, panel) in row.iter().enumerate() {
                sheet.place(panel, [MARGIN + column as f32 * pitch, top], 1.0);
            }
            top = sheet.size[1] + GUTTER;
        }
        sheet.size = sheet.size.map(|side| side + MARGIN);
        sheet
    }
}

/// A word that is wider than the page, in pieces that fit.
fn broken(word: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for letter in word.chars() {
        match pieces.last_mut() {
            Some(piece) if fits(&format!("{piece}{letter}")) => piece.push(letter),
            _ => pieces.push(letter.into()),
        }
    }
    pieces
}

impl Style {
    /// About how wide a text is.
    pub fn width(self, text: &str) -> f32 {
        text.chars().map(advance).sum::<f32>() * self.size / if self.bold { 0.87 } else { 1.0 }
    }
}

/// About how wide a letter is in a wide sans-serif face, in font sizes.
fn advance(letter: char) -> f32 {
    match letter {
        ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'l' | 'j' | 'f' | 't' | 'r' | '/' | '-' => 0.38,
        'm' | 'w' | 'M' | 'W' => 0.98,
        'A'..='Z' => 0.74,
        _ if letter.width() == Some(2) => 1.0,
        _ => 0.64,
    }
}
