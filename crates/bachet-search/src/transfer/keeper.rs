//! The checkpoint of a strip, in the layout `strip-1`.
//!
//! While the states are being numbered, each phase has three blocks: its states, and the starts and
//! the items of their successors. Afterwards each has two, the starts and the items of its matrix,
//! and they are followed by the accepted states, the numbers, and the counts so far in hexadecimal.

use std::time::Duration;

use bachet_core::clock::Instant;
use bachet_core::exact::UBig;
use bachet_core::modular::{Modulus, Ring};
use bachet_core::units::Snapshot;
use bachet_core::{Error, Halt, Job};
use bytemuck::{Pod, cast_slice};
use serde_json::{Value, json};

use super::automaton::Automaton;
use super::closure::{Closure, Phase};
use super::sequence::{Stage, Sweep};
use super::{Numbers, State};
use crate::graph::Lists;

const LAYOUT: &str = "strip-1";
/// Saving waits this long at least, and takes no more than one part in so many of the time.
const LEAST_PAUSE: Duration = Duration::from_secs(1);
const ONE_IN: u32 = 20;

pub(super) struct Keeper {
    file: Snapshot,
    rules: String,
    modulus: Option<u64>,
    saved_at: Instant,
    pause: Duration,
}

impl Keeper {
    /// The job's checkpoint, if it has one.
    pub fn open(rules: &str, ring: Ring, job: &Job) -> Result<Option<Self>, Error> {
        Ok(Snapshot::open(LAYOUT, job)?.map(|file| Self {
            file,
            rules: rules.to_owned(),
            modulus: ring.modulus().map(Modulus::get),
            saved_at: Instant::now(),
            // So that a quick run too leaves a file that names its question.
            pause: Duration::ZERO,
        }))
    }

    pub fn is_due(&self) -> bool {
        self.saved_at.elapsed() > self.pause
    }

    pub fn discard(self) -> Result<(), Error> {
        self.file.discard()
    }

    /// A file that can no longer be written is no reason to throw the work away.
    pub fn save(&mut self, stage: &Stage, job: &Job) {
        let began = Instant::now();
        let mut progress = json!({ "rules": self.rules, "mod": self.modulus });
        let states: Vec<Vec<State>>;
        let counts: String;
        let mut blocks: Vec<&[u8]> = Vec::new();
        match stage {
            Stage::Numbering(Closure(phases)) => {
                states = phases.iter().map(|it| it.states.iter().copied().collect()).collect();
                for (phase, states) in phases.iter().zip(&states) {
                    blocks.push(cast_slice(states));
                    blocks.extend(phase.successors.parts().map(cast_slice::<u32, u8>));
                }
            }
            Stage::Sweeping(automaton, sweep) => {
                let matrices = automaton.matrices.iter().flat_map(Lists::parts);
                blocks.extend(matrices.map(cast_slice::<u32, u8>));
                blocks.push(cast_slice(&automaton.accepting));
                blocks.push(cast_slice(&sweep.numbers.words));
                counts = sweep.counts.iter().map(|count| format!("{count:x} ")).collect();
                blocks.push(counts.as_bytes());
                progress["length"] = sweep.length.into();
                progress["phase"] = sweep.phase.into();
                progress["words"] = sweep.numbers.length.into();
            }
        }
        progress["sizes"] = blocks.iter().map(|block| block.len()).collect();
        if let Err(error) = self.file.save(progress, &blocks, job) {
            job.warn(&error.to_string());
        }
        self.pause = LEAST_PAUSE.max(ONE_IN * began.elapsed());
        self.saved_at = Instant::now();
    }

    /// What was saved, unless the file is new.
    pub fn load(&self, job: &Job) -> Result<Option<Stage>, Halt> {
        let Some(progress) = self.file.load(&mut [])? else { return Ok(None) };
        if progress["rules"] != self.rules || progress["mod"].as_u64() != self.modulus {
            let other = "the checkpoint holds another strip or modulus; name another file";
            return Err(Error::new(other).into());
        }
        let size = |it: &Value| it.as_u64().and_then(|it| usize::try_from(it).ok()).unwrap_or(0);
        let sizes: Vec<usize> =
            progress["sizes"].as_array().into_iter().flatten().map(size).collect();
        job.afford(sizes.iter().fold(0, |sum: usize, &size| sum.saturating_add(size)))?;
        let mut blocks: Vec<Vec<u8>> = sizes.into_iter().map(|size| vec![0; size]).collect();
        self.file.load(&mut Vec::from_iter(blocks.iter_mut().map(Vec::as_mut_slice)))?;
        let stage = match progress["length"].as_u64() {
            None => numbering(blocks),
            Some(length) => {
                let [phase, words] = ["phase", "words"].map(|name| size(&progress[name]));
                self.sweeping(blocks, length, phase, words)
            }
        };
        Ok(Some(stage.ok_or_else(|| Error::new("the checkpoint is damaged; name another file"))?))
    }

    fn sweeping(
        &self,
        mut blocks: Vec<Vec<u8>>,
        length: u64,
        phase: usize,
        words: usize,
    ) -> Option<Stage> {
        let counts = String::from_utf8(blocks.pop()?).ok()?;
        let counts = counts.split_whitespace().map(|it| UBig::from_str_radix(it, 16).ok());
        let counts = counts.collect::<Option<_>>()?;
        let mut numbers = Numbers::new(self.modulus.map(u128::from));
        numbers.length = words;
        numbers.words = items(blocks.pop()?);
        numbers.is_high = self.modulus.is_none();
        let accepting = items(blocks.pop()?);
        let mut blocks = blocks.into_iter();
        let matrices = std::iter::from_fn(|| lists(&mut blocks)).collect();
        let automaton = Automaton { matrices, accepting };
        Some(Stage::Sweeping(automaton.into(), Sweep { length, phase, numbers, counts }))
    }
}

fn numbering(blocks: Vec<Vec<u8>>) -> Option<Stage> {
    let mut blocks = blocks.into_iter();
    let mut phases = Vec::new();
    while let Some(states) = blocks.next() {
        let states = items::<State>(states).into_iter().collect();
        phases.push(Phase { states, successors: lists(&mut blocks)? });
    }
    Some(Stage::Numbering(Closure(phases)))
}

fn lists(blocks: &mut impl Iterator<Item = Vec<u8>>) -> Option<Lists> {
    Some(Lists::from_parts(items(blocks.next()?), items(blocks.next()?)))
}

fn items<T: Pod>(block: Vec<u8>) -> Vec<T> {
    block.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
}
