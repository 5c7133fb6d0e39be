//! The part of a fitted score that sees how tiles stand to each other.
//!
//! Idea: a network of one hidden layer looks at every patch of 3×3 cells, and sees in each cell
//! only where its tile must go. So it suits any flat tray and any goal. A move alters twelve
//! patches, and nine of them are the same for all moves from a position. The units come in sets of
//! eight, which the symmetries of a square exchange, so that one set of weights serves eight.

/// The first half raise the score, and the second half lower it.
pub(super) const UNITS: usize = 32;
/// Units are bytes, so that one vector holds them all. Each step of one is this much of the score.
pub(super) const GRAIN: i32 = 4;
pub(super) const SYMMETRIES: usize = 8;
pub(super) const PATCH: usize = 9;
/// A patch that a move alters reaches so far from the blank.
pub(super) const REACH: usize = 3;

/// A tile that must go farther along an axis looks as if it had to go this far.
const SIGHT: isize = 3;
const TILE_CLASSES: usize = (2 * SIGHT as usize + 1).pow(2);
/// After the tiles' classes come the blank's nine, and then this one.
pub(super) const OFF_THE_TRAY: Class = TILE_CLASSES as Class + 9;
pub(super) const CLASSES: usize = OFF_THE_TRAY as usize + 1;
pub(super) const WEIGHTS: usize = UNITS / SYMMETRIES * CLASSES * PATCH;

/// What the network sees in a cell.
pub(super) type Class = u8;
pub(super) type Offset = [isize; 2];

/// The cells round a position's blank.
pub(super) trait Sight {
    fn class_at(&self, offset: Offset) -> Class;
}

pub(super) fn tile_class(to_home: Offset) -> Class {
    let [x, y] = to_home.map(|gap| gap.clamp(-SIGHT, SIGHT) + SIGHT);
    (y * (2 * SIGHT + 1) + x) as Class
}

pub(super) fn blank_class(to_home: Offset) -> Class {
    TILE_CLASSES as Class + place(to_home.map(isize::signum)) as Class
}

/// The number of a patch's cell, by its offset from the middle.
#[inline(always)]
fn place([x, y]: Offset) -> usize {
    (3 * y + x + 4) as usize
}

fn offset(place: usize, reach: isize) -> Offset {
    let side = 2 * reach + 1;
    [place as isize % side - reach, place as isize / side - reach]
}

/// The number of the weight that joins a class, in a place of a patch, to a unit.
pub(super) fn weight_number(class: usize, place_in_patch: usize, unit: usize) -> usize {
    let turned = |[x, y]: Offset| {
        let [x, y] = if unit & 4 == 0 { [x, y] } else { [y, x] };
        [if unit & 1 == 0 { x } else { -x }, if unit & 2 == 0 { y } else { -y }]
    };
    let class = match class {
        ..TILE_CLASSES => tile_class(turned(offset(class, SIGHT))),
        _ if class == usize::from(OFF_THE_TRAY) => OFF_THE_TRAY,
        _ => blank_class(turned(offset(class - TILE_CLASSES, 1))),
    };
    (unit / SYMMETRIES * CLASSES + usize::from(class)) * PATCH
        + place(turned(offset(place_in_patch, 1)))
}

/// A number for each unit. Loops over it become vector instructions. The fit keeps sums from
/// wrapping round, and one that did would only mislead the beam.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Units(pub [i8; UNITS]);

impl Units {
    const ZERO: Self = Self([0; UNITS]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for unit in 0..UNITS {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }

    #[inline(always)]
    fn replace(&mut self, old: &Self, new: &Self) {
        for unit in 0..UNITS {
            self.0[unit] = self.0[unit].wrapping_add(new.0[unit]).wrapping_sub(old.0[unit]);
        }
    }

    #[inline(always)]
    fn rectified(mut self) -> Self {
        for unit in 0..UNITS {
            self.0[unit] = self.0[unit].max(0);
        }
        self
    }
}

/// The sum of the outputs of some patches, or of their changes.
struct Output([i16; UNITS / 2]);

impl Output {
    #[inline(always)]
    fn add(&mut self, units: &Units) {
        for unit in 0..UNITS / 2 {
            let balance = i16::from(units.0[unit]).wrapping_sub(units.0[UNITS / 2 + unit].into());
            self.0[unit] = self.0[unit].wrapping_add(balance);
        }
    }

    #[inline(always)]
    fn score(&self) -> i32 {
        GRAIN * i32::from(self.0.iter().fold(0i16, |sum, &unit| sum.wrapping_add(unit)))
    }
}

/// What a class adds to the units, in each place of a patch.
type Inputs = [Units; PATCH];

pub(super) struct Network {
    /// By class, with room for any byte so that no index needs a test.
    inputs: Box<[Inputs; 256]>,
}

/// The cells round the blank, and the sums of the patches that hold it.
pub(super) struct Surroundings<'a> {
    cells: [[&'a Inputs; 5]; 5],
    sums: [Units; PATCH],
}

impl Network {
    /// `weights` are in the units of the score.
    pub fn new(weights: &[f32]) -> Self {
        let mut inputs = Box::new([[Units::ZERO; PATCH]; 256]);
        for (class, inputs) in inputs.iter_mut().enumerate().take(CLASSES) {
            for (place, units) in inputs.iter_mut().enumerate() {
                let weight = |unit| {
                    (weights[weight_number(class, place, unit)] / GRAIN as f32).round() as i8
                };
                *units = Units(std::array::from_fn(weight));
            }
        }
        Self { inputs }
    }

    #[inline(always)]
    fn inputs(&self, class: Class) -> &Inputs {
        &self.inputs[usize::from(class)]
    }

    /// The sums of one patch.
    #[cfg(any(test, feature = "fit"))]
    pub fn sums(&self, patch: &[Class; PATCH]) -> Units {
        let mut sums = Units::ZERO;
        patch.iter().enumerate().for_each(|(place, &class)| sums.add(&self.inputs(class)[place]));
        sums
    }

    /// The plain twin of [`change`](Self::change): what one patch adds to the score.
    #[cfg(test)]
    pub fn score(&self, patch: &[Class; PATCH]) -> i32 {
        let mut output = Output([0; _]);
        output.add(&self.sums(patch).rectified());
        output.score()
    }

    #[inline(always)]
    pub fn surroundings(&self, sight: &impl Sight) -> Surroundings<'_> {
        let mut cells = [[self.inputs(0); 5]; 5];
        for (y, row) in cells.iter_mut().enumerate() {
            for (x, cell) in row.iter_mut().enumerate() {
                *cell = self.inputs(sight.class_at([x as isize - 2, y as isize - 2]));
            }
        }
        let mut sums = [Units::ZERO; PATCH];
        for top in 0..3 {
            for left in 0..3 {
                let mut sum = Units::ZERO;
                for place in 0..PATCH {
                    sum.add(&cells[top + place / 3][left + place % 3][place]);
                }
                sums[3 * top + left] = sum;
            }
        }
        Surroundings { cells, sums }
    }

    /// What the score gains when the blank steps by `X` and `Y`, after which the tile and the
    /// blank are of the `new` classes.
    #[inline(always)]
    pub fn change<const X: isize, const Y: isize>(
        &self,
        near: &Surroundings<'_>,
        sight: &impl Sight,
        [new_tile, new_blank]: [Class; 2],
    ) -> i32 {
        // Offsets are reckoned ahead of the blank, and aside from its way.
        let at = |ahead: isize, aside: isize| [X * ahead + Y * aside, Y * ahead + X * aside];
        let near_cell = |[x, y]: Offset| near.cells[(y + 2) as usize][(x + 2) as usize];
        let mut beyond = [self.inputs(0); 5];
        for (aside, cell) in beyond.iter_mut().enumerate() {
            *cell = self.inputs(sight.class_at(at(3, aside as isize - 2)));
        }
        let old_blank = near_cell([0, 0]);
        let old_tile = near_cell([X, Y]);
        let new_tile = self.inputs(new_tile);
        let new_blank = self.inputs(new_blank);

        let mut output = Output([0; _]);
        for aside in -1..2 {
            let mut change = Units::ZERO;
            let mut front = Units::ZERO;
            for across in -1..2 {
                front.add(&near_cell(at(1, aside + across))[place(at(-1, across))]);
                front.add(&near_cell(at(2, aside + across))[place(at(0, across))]);
                front.add(&beyond[(aside + across + 2) as usize][place(at(1, across))]);
            }
            for ahead in -1..3 {
                let old = if ahead == 2 { front } else { near.sums[place(at(ahead, aside))] };
                let mut new = old;
                if ahead < 2 {
                    let left = place(at(-ahead, -aside));
                    new.replace(&old_blank[left], &new_tile[left]);
                }
                if ahead > -1 {
                    let entered = place(at(1 - ahead, -aside));
                    new.replace(&old_tile[entered], &new_blank[entered]);
                }
                change.replace(&old.rectified(), &new.rectified());
            }
            output.add(&change);
        }
        output.score()
    }
}
