//! The rules: a layout, perhaps a goal, and how blocks move.

use bachet_core::{Error, refuse};

use crate::Layout;

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// One block's journey, by any path.
    #[default]
    Piece,
    /// One block's slide in a straight line.
    Line,
    /// One block's slide by one cell.
    Step,
}

/// A layout with its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) layout: Layout,
    pub(crate) goal: Option<Layout>,
    pub(crate) metric: Metric,
    pub(crate) has_rails: bool,
}

/// The columns and the rows that a shape spans.
pub(crate) fn spans(shape: &[[isize; 2]]) -> [usize; 2] {
    [0, 1].map(|axis| {
        let along = shape.iter().map(|offset| offset[axis]);
        along.clone().max().unwrap_or(0).abs_diff(along.min().unwrap_or(0)) + 1
    })
}

/// The layout's block of this name, or else of the same letter in the other case.
fn block_named(layout: &Layout, name: char) -> Option<char> {
    let spellings = [name, name.to_ascii_uppercase(), name.to_ascii_lowercase()];
    spellings.into_iter().find(|spelling| layout.cells.contains(spelling))
}

impl Puzzle {
    /// The layout, with no goal yet. One of Rush Hour has rails, and its usual goal if it has a car
    /// A.
    pub fn new(layout: Layout) -> Result<Self, Error> {
        let is_rush_hour = layout.is_rush_hour;
        let layout = Layout { is_rush_hour: false, ..layout };
        let puzzle = Self { layout, goal: None, metric: Metric::default(), has_rails: false };
        if is_rush_hour { puzzle.with_rails() } else { Ok(puzzle) }
    }

    /// A block moves only along its length. Unless there is another goal, a block A that lies along
    /// a row is to reach the right edge.
    pub fn with_rails(self) -> Result<Self, Error> {
        let layout = &self.layout;
        for name in layout.blocks() {
            let [width, height] = spans(&layout.shape_of(name));
            if width == height {
                refuse!(
                    "block {name} at {} is as wide as it is tall, so on rails it has no way to go: \
                     write # for one that is fixed",
                    layout.place(layout.cells_of(name)[0])
                );
            }
        }
        let goal = self.goal.clone().or_else(|| self.exit());
        Ok(Self { has_rails: true, goal, ..self })
    }

    fn exit(&self) -> Option<Layout> {
        let layout = &self.layout;
        let name =
            block_named(layout, 'A').filter(|&name| spans(&layout.shape_of(name))[1] == 1)?;
        let cells = layout.cells_of(name);
        let end = (cells[0] / layout.width + 1) * layout.width;
        let mut goal = Layout { cells: vec![Layout::EMPTY; layout.cells.len()], ..*layout };
        goal.cells[end - cells.len()..end].fill(name);
        Some(goal)
    }

    /// Sets where the blocks that matter must end. It may show the walls too.
    pub fn with_goal(self, mut goal: Layout) -> Result<Self, Error> {
        let layout = &self.layout;
        let sizes = [&goal, layout].map(|it| format!("{}x{}", it.width, it.height()));
        if sizes[0] != sizes[1] {
            refuse!("the goal is {}, but the layout is {} (columns first)", sizes[0], sizes[1]);
        }
        for cell in 0..goal.cells.len() {
            let place = || layout.place(cell);
            goal.cells[cell] = match (goal.cells[cell], layout.cells[cell]) {
                (Layout::EMPTY, _) | (Layout::WALL, Layout::WALL) => Layout::EMPTY,
                (Layout::WALL, _) => {
                    refuse!("the goal has a wall at {}, and the layout has none", place())
                }
                (name, Layout::WALL) => {
                    refuse!("the goal has block {name} on the wall at {}", place())
                }
                (name, _) => match block_named(layout, name) {
                    Some(name) => name,
                    None => refuse!(
                        "the goal has a block {name} at {}, and the layout has none",
                        place()
                    ),
                },
            };
        }
        for name in goal.blocks() {
            if goal.shape_of(name) != layout.shape_of(name) {
                let place = goal.place(goal.cells_of(name)[0]);
                refuse!(
                    "block {name} has another shape in the goal, at {place}, than in the layout"
                );
            }
        }
        if goal.blocks().is_empty() {
            refuse!("the goal shows no block: draw those that matter where they must end");
        }
        Ok(Self { goal: Some(Layout { is_rush_hour: false, ..goal }), ..self })
    }

    /// Sets what counts as one move.
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Where the blocks start.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Where those that matter must end.
    pub fn goal(&self) -> Option<&Layout> {
        self.goal.as_ref()
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Whether a block moves only along its length.
    pub fn has_rails(&self) -> bool {
        self.has_rails
    }
}
