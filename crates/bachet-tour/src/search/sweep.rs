//! A complete search of a narrow board, one cell at a time along its length.
//!
//! Idea: all that matters of the moves made so far is how they leave the next few cells: untouched,
//! full, or at the end of a path. The set of such states soon repeats along a regular board, so each
//! set is stored once, and each step from it is worked out once.
//! Cost: linear in the length, and exponential in the width.

use std::rc::Rc;

use bachet_board::Board;
use bachet_core::{Random, Stop, sort};
use bachet_search::graph::Labelled;
use bachet_search::turns::{Meter, Turn, Work};
use rustc_hash::FxHashMap;

use super::{Augmented, Cover};

/// A state has four bits for each of the next cells: one of the codes below, or a label that the
/// two ends of a path share. Above them are a flag for each hub that is linked, and `DONE`.
type State = u64;
const SLOTS: usize = 15;
const UNTOUCHED: u8 = 0;
const NEW_LABELS: [u8; 2] = [12, 13];
/// The other end of its path is at a hub.
const TIED: u8 = 14;
const FULL: u8 = 15;
const HUB_FLAGS: [State; 2] = [1 << 60, 1 << 61];
const DONE: State = 1 << 62;

/// A set of moves from the cell in slot 0. Each bit is a slot, but for those of the hubs.
type Moves = u16;
const HUB_BITS: [usize; 2] = [0, SLOTS];
const BYTES_PER_STATE: usize = 32;

/// What the board is like at one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Step {
    moves: Moves,
    is_end: bool,
    /// The slots that will be left with no other move, and with one.
    scarce: [Moves; 2],
}

struct Passage {
    layer: u32,
    /// For each state of that layer, the number of a state before it and the moves between.
    origins: Vec<(u32, Moves)>,
}

pub(super) struct Sweep<'a> {
    augmented: &'a Augmented,
    order: Vec<u32>,
    steps: Vec<Step>,
    layers: Vec<Rc<[State]>>,
    numbers: FxHashMap<Rc<[State]>, u32>,
    passages: Vec<Passage>,
    known: FxHashMap<(u32, Step), u32>,
    history: Vec<u32>,
    states: usize,
    /// Under a seed, it picks among the ways to a state.
    random: Option<Random>,
    /// How many cells ahead a move can reach.
    pub width: usize,
}

impl<'a> Sweep<'a> {
    /// Fails if the board is too wide.
    pub fn new(
        augmented: &'a Augmented,
        graph: &Labelled,
        board: &Board,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let sides = board.sides();
        let mut axes = [0, 1, 2];
        sort::by_key(&mut axes, |&axis| std::cmp::Reverse(sides[axis]));
        let [length, middle, least] = axes.map(|axis| sides[axis]);
        // Even with holes, a long board this wide is hardly ever narrow enough.
        if middle * least > 4 * SLOTS {
            return Ok(None);
        }
        let mut order = Vec::with_capacity(augmented.cells());
        for along in 0..length {
            meter.spend(8 * middle * least)?;
            // A ring is folded flat.
            let folded = if along % 2 == 0 { along / 2 } else { length - 1 - along / 2 };
            for across in 0..middle * least {
                let mut point = [0; 3];
                point[axes[0]] = if board.glue().wraps(axes[0]) { folded } else { along };
                point[axes[1]] = across / least;
                point[axes[2]] = across % least;
                order.extend(graph.find(board.at(point)));
            }
        }
        let mut places = vec![0; augmented.cells()];
        (0..).zip(&order).for_each(|(place, &vertex)| places[vertex as usize] = place);
        let mut left: Vec<usize> = order.iter().map(|&vertex| augmented.degree(vertex)).collect();
        let mut steps = Vec::with_capacity(order.len());
        let mut width = 0;
        for (place, &vertex) in order.iter().enumerate() {
            meter.spend(augmented.degree(vertex))?;
            let mut step = Step { moves: 0, is_end: false, scarce: [0; 2] };
            for &next in augmented.neighbours(vertex) {
                if augmented.is_hub(next) {
                    step.moves |= 1 << HUB_BITS[next as usize - augmented.cells()];
                    step.is_end |= augmented.degree(next) == 1;
                } else if let Some(slot) = usize::checked_sub(places[next as usize], place) {
                    if slot >= SLOTS {
                        return Ok(None);
                    }
                    width = width.max(slot);
                    step.moves |= 1 << slot;
                    left[place + slot] -= 1;
                    if let Some(set) = step.scarce.get_mut(left[place + slot]) {
                        *set |= 1 << slot;
                    }
                }
            }
            steps.push(step);
        }
        Ok(Some(Self {
            augmented,
            order,
            steps,
            layers: vec![[0].into()],
            numbers: FxHashMap::default(),
            passages: Vec::new(),
            known: FxHashMap::default(),
            history: Vec::new(),
            states: 0,
            random: meter.seed.map(|_| meter.random()),
            width,
        }))
    }

    /// Goes on from where it paused.
    pub fn turn(&mut self, work: Work, meter: &mut Meter<'_>) -> Result<Turn<Vec<u32>>, Stop> {
        let deadline = meter.work.saturating_add(work);
        loop {
            let layer = self.history.last().map_or(0, |&last| self.passages[last as usize].layer);
            let states = &self.layers[layer as usize];
            let Some(&step) = self.steps.get(self.history.len()).filter(|_| !states.is_empty())
            else {
                let done = states.iter().position(|state| state & DONE != 0);
                return Ok(done.map_or(Turn::Exhausted, |done| Turn::Found(self.trace(done))));
            };
            meter.spend(4)?;
            if !self.known.contains_key(&(layer, step)) {
                let bytes = BYTES_PER_STATE * (self.states + 16 * states.len());
                if meter.work > deadline || bytes as u64 > meter.job.memory() / 4 {
                    return Ok(Turn::Paused);
                }
                let passage = self.pass(layer, step, meter)?;
                self.known.insert((layer, step), self.passages.len() as u32);
                self.passages.push(passage);
            }
            self.history.push(self.known[&(layer, step)]);
        }
    }

    fn pass(&mut self, layer: u32, step: Step, meter: &mut Meter<'_>) -> Result<Passage, Stop> {
        let mut reached = Vec::new();
        let is_loop = self.augmented.hubs().is_none();
        for (number, &state) in (0..).zip(self.layers[layer as usize].iter()) {
            let before = reached.len();
            successors(state, step, is_loop, |next, moves| reached.push((next, number, moves)));
            meter.nodes += 1;
            meter.spend(10 + 20 * (reached.len() - before))?;
        }
        match &mut self.random {
            Some(random) => {
                random.shuffle(&mut reached);
                reached.sort_by_key(|entry| entry.0);
            }
            None => reached.sort_unstable_by_key(|entry| entry.0),
        }
        reached.dedup_by_key(|entry| entry.0);
        self.states += reached.len() + 4;
        let states: Rc<[State]> = reached.iter().map(|entry| entry.0).collect();
        let layer = *self.numbers.entry(states.clone()).or_insert_with(|| {
            self.layers.push(states);
            self.layers.len() as u32 - 1
        });
        Ok(Passage { layer, origins: reached.iter().map(|entry| (entry.1, entry.2)).collect() })
    }

    fn trace(&self, mut state: usize) -> Vec<u32> {
        let mut cover = Cover::of(self.augmented);
        for (place, &passage) in self.history.iter().enumerate().rev() {
            let (before, moves) = self.passages[passage as usize].origins[state];
            for bit in bits(moves) {
                let hub = HUB_BITS.iter().position(|&hub| hub == bit);
                let next = hub.map_or_else(
                    || self.order[place + bit],
                    |hub| (self.augmented.cells() + hub) as u32,
                );
                cover.link(self.order[place], next);
            }
            state = before as usize;
        }
        cover.tour(self.augmented)
    }
}

fn bits(moves: Moves) -> impl Iterator<Item = usize> {
    let rest = std::iter::successors(Some(moves), |&rest| Some(rest & rest.wrapping_sub(1)));
    rest.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

fn code(state: State, slot: usize) -> u8 {
    (state >> (4 * slot)) as u8 & 15
}

fn successors(state: State, step: Step, is_loop: bool, mut visit: impl FnMut(State, Moves)) {
    let is_free =
        |&hub: &usize| step.moves >> HUB_BITS[hub] & 1 == 1 && state & HUB_FLAGS[hub] == 0;
    // A cell that may be either end is the first if it can be: the tour is then merely reversed.
    let hub: Moves = (0..2).find(is_free).map_or(0, |hub| 1 << HUB_BITS[hub]);
    let slots =
        bits(step.moves).filter(|slot| !HUB_BITS.contains(slot) && code(state, *slot) != FULL);
    let options = if state & DONE == 0 { slots.fold(hub, |set, slot| set | 1 << slot) } else { 0 };
    let mut attempt = |moves: Moves| {
        if !step.is_end || moves & hub != 0 {
            advance(state, step, moves, is_loop).into_iter().for_each(|next| visit(next, moves));
        }
    };
    match code(state, 0) {
        FULL => attempt(0),
        UNTOUCHED => bits(options).for_each(|one| {
            bits(options & ((1 << one) - 1)).for_each(|other| attempt(1 << one | 1 << other));
        }),
        _ => bits(options).for_each(|one| attempt(1 << one)),
    }
}

fn advance(state: State, step: Step, moves: Moves, is_loop: bool) -> Option<State> {
    let mut codes: [u8; SLOTS] = std::array::from_fn(|slot| code(state, slot));
    let mut next = state & (HUB_FLAGS[0] | HUB_FLAGS[1] | DONE);
    // The far ends of the two paths that meet in this cell.
    let mut ends = [codes[0]; 2];
    for (side, slot) in bits(moves).enumerate() {
        ends[side] = if let Some(hub) = HUB_BITS.iter().position(|&hub| hub == slot) {
            next |= HUB_FLAGS[hub];
            TIED
        } else if codes[slot] == UNTOUCHED {
            codes[slot] = NEW_LABELS[side];
            NEW_LABELS[side]
        } else {
            std::mem::replace(&mut codes[slot], FULL)
        };
    }
    let lost = ends[0].min(ends[1]);
    let kept = ends[0].max(ends[1]);
    if moves != 0 && lost == kept {
        if !is_loop && kept != TIED {
            return None;
        }
        next |= DONE;
    }
    if bits(step.scarce[0]).any(|slot| codes[slot] != FULL)
        || bits(step.scarce[1]).any(|slot| codes[slot] == UNTOUCHED)
    {
        return None;
    }
    let mut names = [UNTOUCHED; 16];
    let mut named = 0;
    names[usize::from(TIED)] = TIED;
    names[usize::from(FULL)] = FULL;
    for (slot, &code) in codes[1..].iter().enumerate().filter(|slot| *slot.1 != UNTOUCHED) {
        let name = &mut names[usize::from(if code == lost { kept } else { code })];
        if *name == UNTOUCHED {
            named += 1;
            *name = named;
        }
        next |= State::from(*name) << (4 * slot);
    }
    Some(next)
}
