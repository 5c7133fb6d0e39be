//! A problem of tours, and how its answers show it in words and diagrams.

use std::sync::Arc;

use bachet_draw::Scene;
use bachet_library::board::{Board, Cell};
use bachet_library::tour::Tours;
use bachet_library::tour::workings::Problem;

use crate::board::{Diagram, Map, admit, describe};
use crate::prelude::*;

/// A larger tour is drawn as a line alone, without its numbered grid.
const MOST_NUMBERED_CELLS: usize = 1024;
/// Between the line and the numbered grid.
const GAP: f32 = 16.0;

#[derive(Clone)]
pub(super) struct Case {
    pub problem: Arc<Problem>,
    pub symmetry: Option<Map>,
}

impl Case {
    pub fn of(tours: &Tours) -> Result<Self, Error> {
        Ok(Self { problem: tours.problem()?, symmetry: None })
    }

    pub fn board(&self) -> &Board {
        self.problem.board()
    }

    pub fn name(&self, index: usize) -> String {
        self.board().name(self.board().cell(index)).to_string()
    }

    /// The board's indices of some of its cells.
    pub fn indices<'a>(&self, cells: impl IntoIterator<Item = &'a Cell>) -> Vec<usize> {
        cells.into_iter().flat_map(|&cell| self.board().index(cell)).collect()
    }

    /// `of the knight on the 8x8 board from a1, with 3 given numbers`
    pub fn setting(&self) -> String {
        let mut text = match self.board().is_graph() {
            true => format!("of {}", describe(self.board())),
            false => format!("of the {} on {}", self.problem.piece(), describe(self.board())),
        };
        for (word, end) in ["from", "to"].into_iter().zip(self.problem.ends()) {
            text.extend(end.map(|index| format!(" {word} {}", self.name(index))));
        }
        text += &Map::clause(self.symmetry);
        match self.problem.given().len() {
            0 => text,
            given => format!("{text}, with {}", counted(given, "given number")),
        }
    }

    /// `Find a closed tour of the knight on the 8x8 board`
    pub fn task(&self) -> String {
        format!("Find a {} {}", self.noun(), self.setting())
    }

    /// `closed tour` or `tour`
    pub fn noun(&self) -> &'static str {
        if self.problem.is_closed() { "closed tour" } else { "tour" }
    }

    /// The board with the given ends and numbers.
    pub fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::new(self.board().clone());
        let given = self.problem.given();
        let ends = self.problem.end_pins();
        let ends = ends.filter(|end| given.iter().all(|pin| pin.index != end.index));
        let pins = ends.chain(given.iter().copied());
        diagram.labels.extend(pins.map(|pin| (pin.index, (pin.place + 1).to_string())));
        diagram
    }

    fn numbered(&self, path: &[usize]) -> Diagram {
        let mut diagram = Diagram::new(self.board().clone());
        diagram.number(path);
        diagram
    }

    /// The numbered grid as text, unless the board is too large.
    pub fn grid(&self, path: &[usize]) -> String {
        if Diagram::fits_text(self.board()) { self.numbered(path).text() } else { String::new() }
    }

    /// The picture of a path, which is a line and a numbered grid unless it is `one_of_many`.
    pub fn figure(
        &self,
        path: &[usize],
        view: View,
        heading: String,
        one_of_many: bool,
    ) -> Result<Figure, Error> {
        admit(self.board().sides())?;
        let is_whole = path.len() == self.board().open().count();
        let back = path.first().filter(|_| is_whole && self.problem.is_closed());
        let bare = Diagram::new(self.board().clone());
        let track = [path, back.copied().as_slice()].concat();
        let scene = match view {
            View::Unsolved => self.diagram().with_track(&[])?,
            View::Animated => {
                let letter = Diagram::letters(std::slice::from_ref(self.problem.piece()))[0];
                let caption = Figure::still(Scene::default(), heading, Vec::new());
                return bare.played(letter, &track, caption);
            }
            _ if one_of_many || self.board().area() > MOST_NUMBERED_CELLS => {
                bare.with_track(&track)?
            }
            _ => {
                let mut scene = bare.with_track(&track)?;
                let grid = self.numbered(path).with_track(&[])?;
                scene.place(&grid, [scene.size[0] + GAP, 0.0], 1.0);
                scene
            }
        };
        Ok(Figure::still(scene, heading, Vec::new()))
    }
}
