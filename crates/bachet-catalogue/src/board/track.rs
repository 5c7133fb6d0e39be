//! A piece's track over a diagram: as a line, as numbers, or being played.

use bachet_core::{Error, past_limit};
use bachet_draw::{Colour, Point, Scene};

use super::{Diagram, glyphs};
use crate::Figure;

const MOST_ANIMATED_MOVES: usize = 1_000;
/// TeX and some viewers choke on longer lines.
const MOST_POINTS_IN_A_LINE: usize = 500;

impl Diagram {
    /// Labels each stop of a track with its number, from 1.
    pub fn number(&mut self, track: &[usize]) {
        self.labels.extend((1u64..).zip(track).map(|(number, &index)| (index, number.to_string())));
    }

    /// The diagram with a line through these indices. A closed track has its first one again at the end.
    pub fn with_track(&self, track: &[usize]) -> Result<Scene, Error> {
        self.admit()?;
        let mut scene = self.scene(f32::MAX, true);
        let points: Vec<Point> = track.iter().map(|&index| self.centre(index)).collect();
        self.stroke(&mut scene, &points);
        if let [first, .., last] = points[..] {
            scene.disc(last, 0.16 * self.pitch().max(12.0), Colour::RED);
            scene.disc(first, 0.16 * self.pitch().max(12.0), Colour::INK);
        }
        Ok(scene)
    }

    /// The man with this letter goes along the track, and draws it.
    pub fn played(self, letter: char, track: &[usize], still: Figure) -> Result<Figure, Error> {
        self.admit()?;
        let moves = track.len().saturating_sub(1);
        if moves > MOST_ANIMATED_MOVES {
            past_limit!(
                "{moves} moves are past the limit of {MOST_ANIMATED_MOVES} for a .gif: draw a .png"
            );
        }
        let points: Vec<Point> = track.iter().map(|&index| self.centre(index)).collect();
        let ground = self.scene(f32::MAX, true);
        let scene_at = move |time: f32| {
            let mut scene = ground.clone();
            let made = time as usize;
            let Some(&from) = points.get(made) else { return scene };
            let to = points.get(made + 1).unwrap_or(&from);
            let man = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * time.fract());
            self.stroke(&mut scene, &[&points[..=made], &[man]].concat());
            glyphs::draw(&mut scene, letter, man, self.pitch().max(6.0), false);
            scene
        };
        Ok(Figure { moves, scene_at: Box::new(scene_at), ..still })
    }

    fn stroke(&self, scene: &mut Scene, points: &[Point]) {
        for start in (0..points.len().saturating_sub(1)).step_by(MOST_POINTS_IN_A_LINE) {
            let part = &points[start..points.len().min(start + MOST_POINTS_IN_A_LINE + 1)];
            scene.line(part, (0.06 * self.pitch()).max(0.3), Colour::BLUE);
        }
    }
}
