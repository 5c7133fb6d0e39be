//! The moves within a window, and what each does to the score.

use bachet_search::beam::{Space, Step};

use super::{ClassRow, LINE, MOST_CELLS, Window, tiles_of};
use crate::shorten::network::{Class, Network, Offset, REACH, Sight, Surroundings};
use crate::shorten::score::UNIT;
use crate::{Direction, Metric};

/// See [`Space::toll`]. It keeps lines alive whose blank is away from the crowd's.
const TOLL: f32 = 0.5 * UNIT;
/// The side of the square round the blank that the network reads.
const VIEW: usize = 2 * REACH + 1;

/// What all the steps from a state have in common.
struct Standpoint<'a> {
    tiles: &'a [u8],
    blank: u8,
    seen: Option<(&'a Network, View<'a>, Surroundings<'a>)>,
}

/// A state as the network sees it, from its blank.
struct View<'a> {
    tiles: [&'a [u8; VIEW]; VIEW],
    classes: [&'a [ClassRow; VIEW]; VIEW],
}

impl Sight for View<'_> {
    #[inline(always)]
    fn class_at(&self, [x, y]: Offset) -> Class {
        let x = REACH.wrapping_add_signed(x);
        let y = REACH.wrapping_add_signed(y);
        self.classes[y][x][usize::from(self.tiles[y][x])]
    }
}

impl Window<'_> {
    #[inline(always)]
    fn view<'s>(&'s self, state: &'s [u8], cell: u8) -> View<'s> {
        const NOTHING: ([u8; VIEW], [ClassRow; VIEW]) = ([0; VIEW], [[0; _]; VIEW]);
        let mut view = View { tiles: [&NOTHING.0; VIEW], classes: [&NOTHING.1; VIEW] };
        let mut start = usize::from(cell).wrapping_sub(REACH * self.size.width());
        let mut row = usize::from(self.cell(cell).row) - REACH * (self.padded_width() + 1);
        for line in 0..VIEW {
            // Outside the window a cell has one class, so any tile will do there.
            view.tiles[line] =
                state[start.min(state.len() - VIEW)..].first_chunk().expect("it fits");
            view.classes[line] = self.classes[row..].first_chunk().expect("there is a margin");
            start = start.wrapping_add(self.size.width());
            row += self.padded_width();
        }
        view
    }

    /// Whether a tile belongs in the row (axis 0) or the column of a cell.
    #[inline(always)]
    pub(super) fn is_in_line(&self, tile: u8, cell: u8, axis: usize) -> bool {
        self.tiles[usize::from(tile)].home[axis].abs_diff(self.cell(cell).home[axis]) < LINE as u64
    }

    /// How many tiles would stand reversed with `tile`, if it were on `cell`, which is in its line.
    #[inline(always)]
    pub(super) fn conflicts(&self, tiles: &[u8], tile: u8, cell: u8, axis: usize) -> i32 {
        let home = self.tiles[usize::from(tile)].home[axis];
        let stride = if axis == 0 { 1 } else { self.size.width() };
        let place = usize::from(self.cell(cell).point[axis]);
        let first = usize::from(cell) - place * stride;
        let mut conflicts = 0;
        for other in 0..self.size.sides()[axis] {
            let gap = self.tiles[usize::from(tiles[first + other * stride])].home[axis]
                .wrapping_sub(home);
            let wrong_way = if other < place { gap } else { gap.wrapping_neg() };
            conflicts += i32::from((1..LINE).contains(&wrong_way));
        }
        conflicts
    }

    /// The blank's step to the next cell.
    #[inline(always)]
    fn step(&self, from: &Standpoint<'_>, way: Direction) -> Step {
        let Standpoint { tiles, blank, .. } = *from;
        let next = blank.wrapping_add(self.offsets[way as usize]);
        let tile = tiles[usize::from(next)];
        let [here, there] = [&self.costs[usize::from(blank)], &self.costs[usize::from(next)]];
        let mut score = here[usize::from(tile)] - there[usize::from(tile)];
        score += there[usize::from(self.blank_tile)] - here[usize::from(self.blank_tile)];
        let line = usize::from(way.axis() == 0);
        let enters = self.is_in_line(tile, blank, line);
        if (enters | self.is_in_line(tile, next, line)) & (self.conflict != 0) {
            let conflicts = self.conflicts(tiles, tile, if enters { blank } else { next }, line);
            score += self.conflict * if enters { conflicts } else { -conflicts };
        }
        if let Some((network, view, near)) = &from.seen {
            let class = |tile: u8, cell: u8| {
                self.classes[usize::from(self.cell(cell).row)][usize::from(tile)]
            };
            let new = [class(tile, blank), class(self.blank_tile, next)];
            score += match way {
                Direction::Left => network.change::<-1, 0>(near, view, new),
                Direction::Right => network.change::<1, 0>(near, view, new),
                Direction::Up => network.change::<0, -1>(near, view, new),
                _ => network.change::<0, 1>(near, view, new),
            };
        }
        Step { label: next, score, hash: self.hash_change(tile, next, blank) }
    }

    #[inline(always)]
    fn standpoint<'s>(&'s self, state: &'s [u8], blank: u8) -> Standpoint<'s> {
        let tiles = tiles_of(state);
        let Some(network) = self.network else { return Standpoint { tiles, blank, seen: None } };
        let view = self.view(state, blank);
        let near = network.surroundings(&view);
        Standpoint { tiles, blank, seen: Some((network, view, near)) }
    }
}

impl Space for Window<'_> {
    #[inline(always)]
    fn expand(&self, state: &[u8], mut visit: impl FnMut(Step)) {
        let [.., blank, closed] = *state else { return };
        let from = self.standpoint(state, blank);
        let mut ways = self.cell(blank).open & !closed;
        while ways != 0 {
            let way = Direction::ALL[ways.trailing_zeros() as usize];
            ways &= ways - 1;
            let mut push = self.step(&from, way);
            visit(push);
            if self.metric == Metric::Single {
                continue;
            }
            let mut pushed = [0; MOST_CELLS + 2 * REACH];
            let pushed = &mut pushed[..state.len()];
            pushed.copy_from_slice(state);
            let mut before = blank;
            while self.cell(push.label).open >> way as u8 & 1 == 1 {
                pushed[REACH..].swap(before.into(), push.label.into());
                before = push.label;
                let step = self.step(&self.standpoint(pushed, before), way);
                push = Step {
                    score: push.score + step.score,
                    hash: push.hash.wrapping_add(step.hash),
                    ..step
                };
                visit(push);
            }
        }
    }

    #[inline(always)]
    fn apply(&self, state: &mut [u8], label: u8) {
        let [tiles @ .., blank, closed] = &mut state[REACH..] else { return };
        let way = self.direction(*blank, label);
        while *blank != label {
            let next = blank.wrapping_add(self.offsets[way as usize]);
            tiles.swap(usize::from(*blank), usize::from(next));
            *blank = next;
        }
        // To go on would only make a longer push.
        *closed = 1 << way.opposite() as u8 | u8::from(self.metric == Metric::Multi) << way as u8;
    }

    fn most_steps(&self) -> usize {
        let most =
            |side: usize| if self.metric == Metric::Single { 2.min(side - 1) } else { side - 1 };
        self.size.sides().map(most).iter().sum()
    }

    fn goal_hash(&self) -> Option<u64> {
        self.goal_hash
    }

    fn toll(&self) -> i32 {
        TOLL as i32
    }
}
