//! The counts of one strip, which a run keeps, so that a range of lengths shares one sweep.

use std::sync::{Arc, Mutex, PoisonError};

use bachet_core::exact::{BitTest, UBig};
use bachet_core::modular::{Modulus, Ring};
use bachet_core::primes::large_primes;
use bachet_core::{Error, Halt, Job, Stop};

use super::automaton::Automaton;
use super::closure::Closure;
use super::keeper::Keeper;
use super::proof::{self, Proved};
use super::{Numbers, Rules};

/// A length that is no further off than this is swept to, without a look for a recurrence.
const NEAR: u64 = 4096;
/// A recurrence is worth having if it shows in one part in so many of the slices that it saves.
const SAVING: u64 = 8;
/// Modulo a smaller prime, random weights too often hide the annihilator.
const LEAST_PRIME: u64 = 1 << 20;
const SECONDS_AN_ADDITION: f64 = 2e-9;

/// The count for one length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// The count, or its residue.
    pub count: UBig,
    /// The states between two slices.
    pub states: usize,
    /// The recurrence that gave it, if no sweep went so far, and the ring in which that was proved.
    pub recurrence: Option<(Arc<Proved>, Ring)>,
}

/// How far a sweep has come.
pub(super) struct Sweep {
    pub length: u64,
    pub phase: usize,
    pub numbers: Numbers,
    /// The counts of all shorter strips, if there is a checkpoint to keep them.
    pub counts: Vec<UBig>,
}

pub(super) enum Stage {
    Numbering(Closure),
    Sweeping(Arc<Automaton>, Sweep),
}

struct Sequence {
    name: String,
    ring: Ring,
    stage: Stage,
    proved: Option<(Arc<Proved>, Ring)>,
    keeper: Option<Keeper>,
    /// It did not fit in memory, and will not for the next length.
    is_too_large: bool,
}

/// The latest is last.
#[derive(Default)]
struct Kept(Mutex<Vec<Sequence>>);

/// The count for a strip of so many slices. With a checkpoint, the job's progress is kept there.
pub fn term(rules: &dyn Rules, length: u64, ring: Ring, job: &Job) -> Result<Term, Halt> {
    with_sequence(rules, ring, job, &mut |sequence| sequence.term(rules, length, job))
}

/// The least recurrence of the counts.
pub fn recurrence(rules: &dyn Rules, job: &Job) -> Result<Proved, Halt> {
    with_sequence(rules, Ring::EXACT, job, &mut |sequence| {
        let automaton = sequence.automaton(rules, job)?;
        Ok(prove(&automaton, Ring::EXACT, &|_| true, u64::MAX, job)?.expect("any cost is paid"))
    })
}

/// Empties the checkpoint of a sweep that has given its count, so that the count can take its place.
pub fn release_checkpoint(job: &Job) -> Result<(), Error> {
    let kept = job.kept::<Kept>();
    let mut sequences = kept.0.lock().unwrap_or_else(PoisonError::into_inner);
    sequences.pop().and_then(|sequence| sequence.keeper).map_or(Ok(()), Keeper::discard)
}

fn with_sequence<T>(
    rules: &dyn Rules,
    ring: Ring,
    job: &Job,
    work: &mut dyn FnMut(&mut Sequence) -> Result<T, Halt>,
) -> Result<T, Halt> {
    /// The widths of a table that is read by antidiagonals.
    const MOST_KEPT: usize = 32;
    let kept = job.kept::<Kept>();
    let lock = || kept.0.lock().unwrap_or_else(PoisonError::into_inner);
    let name = rules.name();
    let has_checkpoint = job.share().checkpoint.is_some();
    let is_it =
        |it: &Sequence| it.name == name && it.ring == ring && it.keeper.is_some() == has_checkpoint;
    let known = {
        let mut sequences = lock();
        let known = sequences.iter().position(is_it).map(|place| sequences.remove(place));
        let bytes: usize = sequences.iter().map(Sequence::bytes).sum();
        if sequences.len() > MOST_KEPT || job.afford(8 * bytes).is_err() || has_checkpoint {
            sequences.clear();
        }
        known
    };
    let mut sequence = known.map_or_else(|| Sequence::open(rules, name, ring, job), Ok)?;
    let result = work(&mut sequence);
    if let (Err(Halt::Stopped(_)), Some(keeper)) = (&result, &mut sequence.keeper) {
        keeper.save(&sequence.stage, job);
    }
    if let (Err(Halt::Stopped(Stop::Memory)), Stage::Numbering(_)) = (&result, &sequence.stage) {
        sequence.stage = Stage::Numbering(Closure::new(rules));
        sequence.is_too_large = true;
        sequence.keeper = None;
    }
    lock().push(sequence);
    result
}

impl Sweep {
    fn new(automaton: &Automaton, ring: Ring) -> Self {
        let numbers = automaton.start(ring.modulus().map(Modulus::get));
        Self { length: 0, phase: 0, numbers, counts: Vec::new() }
    }
}

impl Sequence {
    fn open(rules: &dyn Rules, name: String, ring: Ring, job: &Job) -> Result<Self, Halt> {
        let keeper = Keeper::open(&name, ring, job)?;
        let stored = keeper.as_ref().map(|keeper| keeper.load(job)).transpose()?.flatten();
        let stage = stored.unwrap_or_else(|| Stage::Numbering(Closure::new(rules)));
        Ok(Self { name, ring, stage, proved: None, keeper, is_too_large: false })
    }

    fn bytes(&self) -> usize {
        match &self.stage {
            Stage::Numbering(closure) => closure.bytes(),
            Stage::Sweeping(automaton, sweep) => automaton.bytes() + sweep.numbers.bytes() as usize,
        }
    }

    fn save_if_due(&mut self, job: &Job) {
        if let Some(keeper) = self.keeper.as_mut().filter(|keeper| keeper.is_due()) {
            keeper.save(&self.stage, job);
        }
    }

    fn automaton(&mut self, rules: &dyn Rules, job: &Job) -> Result<Arc<Automaton>, Halt> {
        if self.is_too_large {
            return Err(Stop::Memory.into());
        }
        let mut phase = 0;
        loop {
            match &mut self.stage {
                Stage::Sweeping(automaton, _) => return Ok(Arc::clone(automaton)),
                Stage::Numbering(closure) => match closure.open_phase(phase) {
                    Some(open) => {
                        phase = open;
                        closure.grow(phase, rules, job)?;
                    }
                    None => {
                        let automaton = Automaton::new(closure, rules, job)?;
                        let sweep = Sweep::new(&automaton, self.ring);
                        self.stage = Stage::Sweeping(Arc::new(automaton), sweep);
                    }
                },
            }
            self.save_if_due(job);
        }
    }

    fn sweep(&mut self) -> &mut Sweep {
        match &mut self.stage {
            Stage::Sweeping(_, sweep) => sweep,
            Stage::Numbering(_) => unreachable!("the automaton is made first"),
        }
    }

    fn term(&mut self, rules: &dyn Rules, length: u64, job: &Job) -> Result<Term, Halt> {
        let ring = self.ring;
        let automaton = self.automaton(rules, job)?;
        let states = automaton.states();
        let sweep = self.sweep();
        if let Some(count) = usize::try_from(length).ok().and_then(|it| sweep.counts.get(it)) {
            return Ok(Term { count: count.clone(), states, recurrence: None });
        }
        if (sweep.length, sweep.phase) > (length, 0) {
            *sweep = Sweep::new(&automaton, ring);
        }
        let distance = length - sweep.length;
        if distance > NEAR && self.proved.is_none() {
            self.proved = worthwhile_recurrence(&automaton, ring, distance, job)?;
        }
        match self.proved.clone().filter(|_| distance > NEAR) {
            Some(proved) => {
                let count = proved.0.recurrence.term(length, ring, job)?;
                Ok(Term { count, states, recurrence: Some(proved) })
            }
            None => {
                job.foresee(distance as f64 * automaton.steps() as f64 * SECONDS_AN_ADDITION);
                Ok(Term {
                    count: self.sweep_to(length, &automaton, job)?,
                    states,
                    recurrence: None,
                })
            }
        }
    }

    fn sweep_to(&mut self, length: u64, automaton: &Automaton, job: &Job) -> Result<UBig, Halt> {
        /// A slice with fewer additions is over too soon to be told of.
        const SLOW_SLICE: usize = 1 << 16;
        let is_kept = self.keeper.is_some();
        while self.sweep().length < length {
            let sweep = self.sweep();
            if is_kept && sweep.counts.len() as u64 == sweep.length {
                let count = automaton.accepted(&sweep.numbers);
                job.afford(sweep.counts.len() * (count.bit_len() / 4 + 64))?;
                sweep.counts.push(count);
            }
            automaton.step(sweep.phase, &mut sweep.numbers, job)?;
            sweep.phase = (sweep.phase + 1) % automaton.matrices.len();
            if sweep.phase == 0 {
                sweep.length += 1;
                if automaton.steps() > SLOW_SLICE || sweep.length.is_multiple_of(1024) {
                    job.progress("sweeping", sweep.length, Some(length));
                }
                self.save_if_due(job);
            }
        }
        Ok(automaton.accepted(&self.sweep().numbers))
    }
}

/// A recurrence that serves in this ring, if it costs less than a sweep over so many slices.
fn worthwhile_recurrence(
    automaton: &Automaton,
    ring: Ring,
    distance: u64,
    job: &Job,
) -> Result<Option<(Arc<Proved>, Ring)>, Halt> {
    let is_field = ring.modulus().is_some_and(|it| it.get() > LEAST_PRIME && it.is_prime());
    let proving = if is_field { ring } else { Ring::EXACT };
    // Whole numbers grow by a word in every few slices, and residues don't.
    let pays = |slices: usize| proving == ring || (slices as u64).pow(2) / SAVING < distance;
    let proved = prove(automaton, proving, &pays, distance / SAVING, job)?;
    Ok(proved.map(|proved| (Arc::new(proved), proving)))
}

fn prove(
    automaton: &Automaton,
    ring: Ring,
    pays: &dyn Fn(usize) -> bool,
    most_slices: u64,
    job: &Job,
) -> Result<Option<Proved>, Halt> {
    for (attempt, prime) in (0..).zip(large_primes()) {
        let prime = ring.modulus().unwrap_or(prime);
        let slices = proof::slices_needed(automaton, prime, most_slices, attempt, job)?;
        let Some(slices) = slices.filter(|&slices| pays(slices)) else { break };
        // The numbers have about a bit for each cell.
        let cells = (slices * automaton.matrices.len()) as f64;
        let words = if ring.is_exact() { cells / 64.0 } else { 0.0 };
        let additions = 2.0 * slices as f64 * automaton.steps() as f64;
        job.foresee(additions * (1.0 + words / 4.0) * SECONDS_AN_ADDITION);
        if let proved @ Some(_) = proof::prove(automaton, ring, slices, attempt, job)? {
            return Ok(proved);
        }
    }
    Ok(None)
}
