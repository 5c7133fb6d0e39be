//! The tray as a graph: cells numbered from 0 in reading order, joined where no bar parts them.

use crate::decimal;
use crate::finding::{Exit, fail, quoted, require};

/// A way along one of the three axes: columns, rows, levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Direction(u8);

impl Direction {
    /// Left, right, up, down, back, forward.
    pub fn from_letter(letter: char) -> Option<Self> {
        "LRUDBF".find(letter).map(|at| Self(at as u8))
    }

    pub fn axis(self) -> usize {
        usize::from(self.0 / 2)
    }

    /// Whether it leads to higher-numbered cells.
    pub fn ascends(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A set of directions, which yields them in order.
#[derive(Clone, Copy)]
pub struct Directions(u8);

impl Directions {
    pub fn has(self, direction: Direction) -> bool {
        self.0 & (1 << direction.0) != 0
    }

    pub fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction.0))
    }
}

impl Iterator for Directions {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        let first = (self.0 != 0).then(|| Direction(self.0.trailing_zeros() as u8))?;
        *self = self.without(first);
        Some(first)
    }
}

/// The sides of a tray. Nothing is allocated for it until a position has been seen to fill it.
#[derive(Clone, Copy)]
pub struct Size {
    pub sides: [u32; 3],
    /// Whether it was written with three sides.
    pub is_box: bool,
}

impl Size {
    pub fn parse(text: &str) -> Result<Self, Exit> {
        let Some(sides) = decimal::sides(text, 1, decimal::small) else {
            fail!("{} is not a size of the form WxH or WxHxD", quoted(text));
        };
        match sides.into_iter().try_fold(1, u32::checked_mul) {
            Some(0) => fail!("{} has no cells", quoted(text)),
            None | Some(u32::MAX) => fail!("{} has too many cells", quoted(text)),
            Some(_) => Ok(Self { sides, is_box: text.matches('x').count() == 2 }),
        }
    }

    pub fn cells(self) -> usize {
        self.sides.iter().product::<u32>() as usize
    }
}

pub struct Tray {
    pub size: Size,
    strides: [u32; 3],
    exits: Vec<Directions>,
    pub has_bars: bool,
}

impl Tray {
    /// A tray without bars.
    pub fn new(size: Size) -> Self {
        let [width, height, _] = size.sides;
        let mut tray =
            Self { size, strides: [1, width, width * height], exits: Vec::new(), has_bars: false };
        tray.exits = (0..size.cells()).map(|cell| tray.inner_sides(cell)).collect();
        tray
    }

    /// Adds a bar written as `2-5`.
    pub fn bar(&mut self, wall: &str) -> Result<(), Exit> {
        let cell = |text| {
            let cell = decimal::small(text)?.checked_sub(1)? as usize;
            (cell < self.cells()).then_some(cell)
        };
        let ends = wall.split_once('-').and_then(|(one, other)| cell(one).zip(cell(other)));
        let Some((one, other)) = ends else {
            fail!("{} does not name two cells of the tray", quoted(wall));
        };
        let mut parted = false;
        for direction in self.inner_sides(one) {
            if self.beside(one, direction) == other {
                self.exits[one] = self.exits[one].without(direction);
                self.exits[other] = self.exits[other].without(direction.opposite());
                parted = true;
            }
        }
        self.has_bars = true;
        require!(parted, "the cells of {} are not adjacent", quoted(wall));
        Ok(())
    }

    /// Bars every side of a cell.
    pub fn shut_in(&mut self, cell: usize) {
        for direction in std::mem::replace(&mut self.exits[cell], Directions(0)) {
            let other = self.beside(cell, direction);
            self.exits[other] = self.exits[other].without(direction.opposite());
        }
        self.has_bars = true;
    }

    pub fn cells(&self) -> usize {
        self.size.cells()
    }

    /// The directions in which neither the rim nor a bar closes a cell.
    pub fn exits(&self, cell: usize) -> Directions {
        self.exits[cell]
    }

    /// The next cell in a direction, which must not lead off the tray.
    pub fn beside(&self, cell: usize, direction: Direction) -> usize {
        let stride = self.strides[direction.axis()] as usize;
        if direction.ascends() { cell + stride } else { cell - stride }
    }

    pub fn coordinate(&self, cell: usize, axis: usize) -> u32 {
        cell as u32 / self.strides[axis] % self.size.sides[axis]
    }

    /// How far apart two cells are along each axis, whatever the bars.
    pub fn gaps(&self, one: usize, other: usize) -> [u64; 3] {
        [0, 1, 2]
            .map(|axis| self.coordinate(one, axis).abs_diff(self.coordinate(other, axis)).into())
    }

    fn inner_sides(&self, cell: usize) -> Directions {
        let place = [0, 1, 2].map(|axis| self.coordinate(cell, axis));
        let leads_inward = |direction: &Direction| {
            let axis = direction.axis();
            let rim = if direction.ascends() { self.size.sides[axis] - 1 } else { 0 };
            place[axis] != rim
        };
        let inward = (0..6).map(Direction).filter(leads_inward);
        Directions(inward.map(|direction| 1 << direction.0).sum())
    }
}
