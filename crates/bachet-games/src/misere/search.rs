//! Misère sums, searched exactly.
//!
//! Idea: a depth-first search over sorted lists of *forms*, which tries first the moves that would win
//! in normal play. Atoms with the same options have one form. An atom whose options are all nim heaps,
//! 0 or 1 among them, equals a nim heap in every misère sum (Conway's rule), so those equal to 0 are
//! dropped and those equal to 1 cancel in pairs.
//!
//! Cost: up to the number of partitions of the counters.

use bachet_core::{Halt, Job, Stop, past_limit};
use rustc_hash::FxHashMap;

use super::Whole;
use crate::engine::{Game, analyse};
use crate::sums::Part;
use crate::sums::atoms::Atoms;
use crate::{Moves, Play, Player, Position};

const POLL: u64 = 1 << 12;
const LONG_STEPS: u64 = 1 << 28;

/// Forms in order. The empty game has the form 0, and is left out.
type Reduced = Box<[u16]>;

struct Reducer {
    /// For each atom.
    forms: Vec<u16>,
    /// The form of a nim heap of 1.
    unit: Option<u16>,
    /// For each form: what its moves leave, and its Grundy value in normal play.
    options: Vec<Vec<[u16; 2]>>,
    values: Vec<u16>,
}

fn mex(mut numbers: Vec<u16>) -> u16 {
    numbers.sort_unstable();
    numbers.dedup();
    (0..=u16::MAX).zip(numbers).take_while(|(place, number)| place == number).count() as u16
}

impl Reducer {
    fn new(atoms: &Atoms, job: &Job) -> Result<Self, Halt> {
        let mut reducer = Self {
            forms: vec![0; atoms.len()],
            unit: None,
            options: Vec::new(),
            values: Vec::new(),
        };
        let mut is_nim_heap = Vec::new();
        let mut known = FxHashMap::default();
        for atom in atoms.options_first().expect("no part can reach a cycle") {
            job.check()?;
            let forms = |parts: &[u32; 2]| parts.map(|part| reducer.forms[part as usize]);
            let in_order = |[one, other]: [u16; 2]| [one.min(other), one.max(other)];
            let mut options: Vec<_> =
                atoms.options(atom, Player::Left).iter().map(forms).map(in_order).collect();
            options.sort_unstable();
            options.dedup();
            let values = |parts: &[u16; 2]| parts.map(|part| reducer.values[usize::from(part)]);
            let sums: Vec<u16> =
                options.iter().map(values).map(|[one, other]| one ^ other).collect();
            let leaves_nim_heap = |parts: &[u16; 2]| {
                parts.iter().all(|&it| is_nim_heap[usize::from(it)])
                    && values(parts).iter().any(|&it| it <= 1)
            };
            let is_nim =
                options.iter().all(leaves_nim_heap) && sums.iter().min().is_none_or(|&it| it <= 1);
            let value = mex(sums);
            let fresh = reducer.options.len();
            let form = *known
                .entry(if is_nim { Ok(value) } else { Err(options.clone()) })
                .or_insert(fresh);
            let Ok(form) = u16::try_from(form) else {
                past_limit!(
                    "the parts of this misère sum are past the limit of {fresh} different forms"
                );
            };
            reducer.forms[atom as usize] = form;
            if usize::from(form) == fresh {
                reducer.options.push(options);
                reducer.values.push(value);
                is_nim_heap.push(is_nim);
            }
        }
        reducer.unit = known.get(&Ok(1)).map(|&form| form as u16);
        Ok(reducer)
    }

    fn add(&self, heaps: &mut Vec<u16>, heap: u16) {
        match heaps.binary_search(&heap) {
            _ if heap == 0 => {}
            Ok(twin) if Some(heap) == self.unit => drop(heaps.remove(twin)),
            Ok(place) | Err(place) => heaps.insert(place, heap),
        }
    }

    /// Writes to `next` what is left when one of the heaps becomes these parts.
    fn after(&self, heaps: &[u16], index: usize, parts: [u16; 2], next: &mut Vec<u16>) {
        next.clear();
        next.extend(&heaps[..index]);
        next.extend(&heaps[index + 1..]);
        parts.into_iter().for_each(|part| self.add(next, part));
    }

    fn reduced(&self, atoms: &[u32]) -> Reduced {
        let mut reduced = Vec::new();
        atoms.iter().for_each(|&atom| self.add(&mut reduced, self.forms[atom as usize]));
        reduced.into()
    }
}

impl Game for Reducer {
    type Position = Reduced;

    fn moves(&self, heaps: &Reduced) -> impl IntoIterator<Item = Reduced> {
        (0..heaps.len()).flat_map(move |index| {
            self.options[usize::from(heaps[index])].iter().map(move |&parts| {
                let mut next = Vec::new();
                self.after(heaps, index, parts, &mut next);
                next.into()
            })
        })
    }
}

/// A position whose moves are being tried: in the first pass those of nim sum 0, then the others.
struct Frame {
    heaps: Reduced,
    is_second_pass: bool,
    index: usize,
    option: usize,
}

/// The next move of a frame that is not known to lose.
enum Reply {
    None,
    Unsolved,
    Winning,
}

pub(super) struct Search<'a> {
    parts: &'a [Part],
    atoms: Atoms,
    reducer: Reducer,
    wins: FxHashMap<Reduced, bool>,
    steps: u64,
    letters: usize,
    job: &'a Job,
}

impl<'a> Search<'a> {
    pub fn new(parts: &'a [Part], job: &'a Job) -> Result<Self, Halt> {
        let atoms = Atoms::new(parts, job)?;
        let wins = [(Reduced::default(), true)].into_iter().collect();
        let reducer = Reducer::new(&atoms, job)?;
        Ok(Self { parts, atoms, reducer, wins, steps: 0, letters: 0, job })
    }

    /// Moves the frame on to its first option that is not known to win, and writes that to `next`.
    fn find_open(&mut self, frame: &mut Frame, next: &mut Vec<u16>) -> Reply {
        let value = |heaps: &[u16]| {
            heaps.iter().fold(0, |sum, &h| sum ^ self.reducer.values[usize::from(h)])
        };
        let total = value(&frame.heaps);
        loop {
            let Some(&heap) = frame.heaps.get(frame.index) else {
                if std::mem::replace(&mut frame.is_second_pass, true) {
                    return Reply::None;
                }
                frame.index = 0;
                continue;
            };
            let wanted = total ^ value(&[heap]);
            while let Some(&parts) = self.reducer.options[usize::from(heap)].get(frame.option) {
                if (value(&parts) != wanted) == frame.is_second_pass {
                    self.steps += 1;
                    self.reducer.after(&frame.heaps, frame.index, parts, next);
                    match self.wins.get(&next[..]) {
                        Some(true) => {}
                        Some(false) => return Reply::Winning,
                        None => return Reply::Unsolved,
                    }
                }
                frame.option += 1;
            }
            frame.index = frame.heaps.partition_point(|&other| other <= heap);
            frame.option = 0;
        }
    }

    /// Whether the sum is a win once one part has become another, unless that takes it past so many steps.
    pub fn is_win_after(
        &mut self,
        index: usize,
        next: &Position,
        most_steps: u64,
    ) -> Result<Option<bool>, Stop> {
        let start = self.reducer.reduced(&self.atoms.of_all(self.parts, Some((index, next))));
        let frame = |heaps| Frame { heaps, is_second_pass: false, index: 0, option: 0 };
        let mut stack = Vec::new();
        let mut next = Vec::new();
        let mut next_poll = 0;
        stack.extend((!self.wins.contains_key(&start)).then(|| frame(start.clone())));
        while let Some(mut top) = stack.pop() {
            if self.steps >= next_poll {
                next_poll = self.steps + POLL;
                self.poll()?;
                if self.steps > most_steps {
                    return Ok(None);
                }
            }
            match self.find_open(&mut top, &mut next) {
                Reply::Unsolved => stack.extend([top, frame(next[..].into())]),
                reply => {
                    self.letters += top.heaps.len();
                    self.wins.insert(top.heaps, matches!(reply, Reply::Winning));
                }
            }
        }
        Ok(Some(self.wins[&start]))
    }

    /// Adds the winning moves and says so, unless that takes it past so many steps.
    pub fn find_wins(
        &mut self,
        whole: Whole<'_>,
        wins: &mut Moves,
        most_steps: u64,
    ) -> Result<bool, Halt> {
        let value = |atoms: Vec<u32>| {
            let forms = atoms.into_iter().map(|atom| self.reducer.forms[atom as usize]);
            forms.fold(0, |sum, form| sum ^ self.reducer.values[usize::from(form)])
        };
        let total = value(self.atoms.of_all(self.parts, None));
        let mut moves = Vec::new();
        for (index, Part { game, position }) in self.parts.iter().enumerate() {
            let aim = total ^ value(self.atoms.of(*game, position));
            moves.extend(
                position
                    .options()
                    .map(|next| (value(self.atoms.of(*game, &next)) != aim, index, next)),
            );
        }
        moves.sort_by_key(|it| it.0);
        let mut found = Moves::new(wins.want);
        for (_, index, next) in moves {
            match self.is_win_after(index, &next, most_steps)? {
                None => return Ok(false),
                Some(true) => {}
                Some(false) => found.add(|| whole(index, next.clone()))?,
            }
            if found.is_enough() {
                break;
            }
        }
        *wins = found;
        Ok(true)
    }

    fn poll(&self) -> Result<(), Stop> {
        self.job.progress("searching sums", self.wins.len() as u64, None);
        if self.steps > LONG_STEPS {
            self.job.warn_of_long_search();
        }
        // The map doubles, and holds both copies for a moment.
        let bytes = 90 * self.wins.capacity() + 32 * self.wins.len() + 2 * self.letters;
        if bytes as u64 > self.job.memory() { Err(Stop::Memory) } else { self.job.check() }
    }
}

/// No part may reach a cycle.
pub(crate) fn grundy(parts: &[Part], job: &Job) -> Result<u32, Halt> {
    let atoms = Atoms::new(parts, job)?;
    let reducer = Reducer::new(&atoms, job)?;
    let analysis =
        analyse(&reducer, reducer.reduced(&atoms.of_all(parts, None)), Play::Misere, job)?;
    Ok(analysis.start().grundy.expect("there is no cycle"))
}
