//! Parts of a tray.

use crate::Size;

/// A box of a tray's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Region {
    pub least: [usize; 3],
    pub most: [usize; 3],
}

impl Region {
    pub fn whole(size: Size) -> Self {
        Self { least: [0; 3], most: size.sides().map(|side| side - 1) }
    }

    pub fn at(point: [usize; 3]) -> Self {
        Self { least: point, most: point }
    }

    /// The least box that holds this one and the point.
    pub fn with(self, point: [usize; 3]) -> Self {
        Self {
            least: [0, 1, 2].map(|axis| self.least[axis].min(point[axis])),
            most: [0, 1, 2].map(|axis| self.most[axis].max(point[axis])),
        }
    }

    pub fn holds(self, point: [usize; 3]) -> bool {
        self.with(point) == self
    }

    pub fn size(self) -> Size {
        let [width, height, depth] = [0, 1, 2].map(|axis| self.most[axis] - self.least[axis] + 1);
        Size::new_box(width, height, depth).expect("it lies within a tray")
    }

    /// The region's own number for a point that it holds.
    pub fn number(self, point: [usize; 3]) -> usize {
        self.size().cell([0, 1, 2].map(|axis| point[axis] - self.least[axis]))
    }

    /// The tray's cells, in the region's order.
    pub fn cells(self, tray: Size) -> impl Iterator<Item = usize> {
        let size = self.size();
        (0..size.cells()).map(move |cell| {
            let point = size.point(cell);
            tray.cell([0, 1, 2].map(|axis| self.least[axis] + point[axis]))
        })
    }
}
