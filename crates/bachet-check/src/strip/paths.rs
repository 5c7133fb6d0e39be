//! Tours and routes on a strip. A state says, of the cell in hand and those that moves from before
//! can reach, whether each is bare, is full, or ends a path, and where that path's other end is.

use super::Slices;
use super::automaton::{Rules, State};

const BARE: u8 = 255;
const FULL: u8 = 254;
/// Its path leads to an end of the whole.
const LOOSE: u8 = 253;

/// Where a path must end. A circuit has no ends at all.
#[derive(Default)]
pub struct Ends {
    /// By the cells that come before them.
    pub near: Vec<usize>,
    /// A cell of the last slice.
    pub far: Option<usize>,
    /// How many may be anywhere.
    pub free: u8,
}

pub struct Paths<'a> {
    pub slices: &'a Slices,
    pub ends: Ends,
    pub may_skip: bool,
}

#[derive(Clone)]
struct Frontier {
    /// The cells so far, until the near ends are behind.
    passed: u16,
    free_ends: u8,
    is_whole: bool,
    is_last_slice: bool,
    mates: Vec<u8>,
}

impl Frontier {
    fn read(state: &[u8]) -> Self {
        let [low, high, free_ends, flags, ref mates @ ..] = *state else {
            unreachable!("a state begins so")
        };
        let passed = u16::from_le_bytes([low, high]);
        Self {
            passed,
            free_ends,
            is_whole: flags & 1 != 0,
            is_last_slice: flags & 2 != 0,
            mates: mates.into(),
        }
    }

    fn state(&self) -> State {
        let flags = u8::from(self.is_whole) | u8::from(self.is_last_slice) << 1;
        [&self.passed.to_le_bytes()[..], &[self.free_ends, flags], &self.mates].concat().into()
    }

    /// Gives a cell one more move, and returns the other end of its path.
    fn leave(&mut self, cell: u8) -> Option<u8> {
        if cell == LOOSE {
            return Some(LOOSE);
        }
        match std::mem::replace(&mut self.mates[usize::from(cell)], FULL) {
            FULL => None,
            BARE => Some(cell),
            mate => Some(mate),
        }
    }

    /// Joins the cell in hand to another, or makes it an end of the whole.
    fn link(&self, to: u8, is_circuit: bool) -> Option<Self> {
        let mut next = self.clone();
        let ends = [next.leave(0)?, next.leave(to)?];
        if self.is_whole {
            return None;
        } else if ends == [LOOSE; 2] || ends[0] == to && to != LOOSE {
            next.is_whole = true;
            let is_alone = next.mates.iter().all(|&mate| mate >= FULL);
            return (is_alone && is_circuit == (ends[0] != LOOSE)).then_some(next);
        }
        for (end, mate) in [(ends[0], ends[1]), (ends[1], ends[0])] {
            if end != LOOSE {
                next.mates[usize::from(end)] = mate;
            }
        }
        Some(next)
    }
}

impl Paths<'_> {
    fn is_circuit(&self) -> bool {
        self.ends.free == 0 && self.ends.near.is_empty() && self.ends.far.is_none()
    }

    /// Fills the cell in hand by some of these moves, and steps on.
    fn fill(&self, frontier: &Frontier, gaps: &[usize], next: &mut Vec<State>) {
        if frontier.mates[0] == FULL || frontier.mates[0] == BARE && self.may_skip {
            let nearer = |&mate: &u8| if mate < LOOSE { mate - 1 } else { mate };
            let mates = frontier.mates[1..].iter().map(nearer).chain([BARE]).collect();
            let last_near = self.ends.near.iter().max().map_or(0, |&cell| cell as u16 + 1);
            next.push(
                Frontier { mates, passed: last_near.min(frontier.passed + 1), ..*frontier }.state(),
            );
        }
        for (place, &gap) in gaps.iter().enumerate() {
            if let Some(linked) = frontier.link(gap as u8, self.is_circuit()) {
                self.fill(&linked, &gaps[place + 1..], next);
            }
        }
    }
}

impl Rules for Paths<'_> {
    fn cells(&self) -> usize {
        self.slices.ahead.len()
    }

    fn start(&self) -> State {
        let mates = vec![BARE; 1 + self.slices.ahead.iter().flatten().max().unwrap_or(&0)];
        Frontier {
            passed: 0,
            free_ends: self.ends.free,
            is_whole: false,
            is_last_slice: false,
            mates,
        }
        .state()
    }

    fn follow(&self, cell: usize, state: &[u8], next: &mut Vec<State>) {
        let before = Frontier::read(state);
        if cell == 0 && before.is_last_slice {
            return;
        }
        let is_near_end = self.ends.near.contains(&before.passed.into());
        let mut options =
            Vec::from_iter(if is_near_end { before.link(LOOSE, false) } else { Some(before) });
        if let Some(ended) = options
            .first()
            .filter(|_| self.ends.far == Some(cell))
            .and_then(|it| it.link(LOOSE, false))
        {
            options.push(Frontier { is_last_slice: true, ..ended });
        }
        let mut place = 0;
        while let Some(option) = options.get(place) {
            self.fill(option, &self.slices.ahead[cell], next);
            if let (Some(free_ends), Some(ended)) =
                (option.free_ends.checked_sub(1), option.link(LOOSE, false))
            {
                options.push(Frontier { free_ends, ..ended });
            }
            place += 1;
        }
    }

    fn accepts(&self, state: &[u8]) -> bool {
        let Frontier { passed, is_whole, is_last_slice, mates, .. } = Frontier::read(state);
        let has_given_ends = self.ends.near.iter().all(|&end| end < passed.into())
            && is_last_slice == self.ends.far.is_some();
        is_whole && has_given_ends && mates.iter().all(|&mate| mate == BARE)
    }
}
