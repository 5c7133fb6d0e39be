//! From a monoid that fails to one that is right as far as its least failure.
//!
//! Idea: count each heap of that sum, up to its number there and then round a short cycle. Beside
//! those counts the sum is the least word of its element. Give each element the outcome that the
//! options of its least word call for, and merge the elements that are then alike.

use bachet_core::{Job, Stop};
use rustc_hash::FxHashMap;

use super::monoid::{Automaton, Monoid, Spellings, Word};

/// The most elements that are laid out before they are merged, and the most that may be left.
const MOST_STATES: usize = 1 << 24;
const MOST_ORDER: usize = 5_000;

/// Heaps by their letters. Letter 0 is the empty game, and options have lower letters than their heap.
pub(super) trait Alphabet {
    fn options(&self, letter: u32) -> Vec<[u32; 2]>;
}

/// A monoid, and the value in it of each letter.
pub(super) struct Candidate {
    pub monoid: Monoid,
    pub values: Vec<u16>,
}

/// How often a sum has one heap.
struct Counter {
    letter: u32,
    /// The count that follows the last.
    again: usize,
    counts: usize,
    /// What a count is worth in the number of a state.
    unit: usize,
}

/// There is none if it would be too large. `work` counts the steps.
pub(super) fn refined(
    monoid: &Monoid,
    values: &[u16],
    failure: &Word,
    cycle: usize,
    alphabet: &dyn Alphabet,
    work: &mut u64,
    job: &Job,
) -> Result<Option<Candidate>, Stop> {
    let order = monoid.order();
    let mut bound = order;
    let mut counters = Vec::new();
    for run in failure.chunk_by(u32::eq) {
        counters.push(Counter {
            letter: run[0],
            again: run.len(),
            counts: run.len() + cycle,
            unit: bound,
        });
        bound = bound.saturating_mul(run.len() + cycle);
    }
    if bound > MOST_STATES {
        return Ok(None);
    }
    let counter = |letter: u32| counters.iter().find(|counter| counter.letter == letter);
    let step = |state: u32, letter: u32| {
        let old = state as usize % order;
        let state =
            state as usize - old + usize::from(monoid.times(values[letter as usize], old as u16));
        counter(letter).map_or(state, |it| match state / it.unit % it.counts + 1 {
            count if count < it.counts => state + it.unit,
            count => state - (count - 1 - it.again) * it.unit,
        }) as u32
    };
    // Uncounted heaps of one value act alike, and the first stands for all.
    let mut firsts = FxHashMap::default();
    let stand_in = |letter: u32| match counter(letter) {
        Some(_) => letter,
        None => *firsts.entry(values[letter as usize]).or_insert(letter),
    };
    let stand_ins: Vec<u32> = (0..values.len() as u32).map(stand_in).collect();
    let letters = || (0..).zip(&stand_ins).filter(|pair| pair.0 == *pair.1).map(|pair| pair.0);
    job.afford(32 * bound)?;
    let spellings = Spellings::new(letters(), bound, step);
    let states = spellings.0.len();
    job.afford(32 * bound + 4 * states * (letters().count() + 16))?;
    let mut places = vec![0; bound];
    (0..).zip(&spellings.0).for_each(|(place, it)| places[it.state as usize] = place);
    let mut steps = FxHashMap::default();
    for letter in letters() {
        job.check()?;
        let next = spellings.0.iter().map(|it| places[step(it.state, letter) as usize]);
        steps.insert(letter, next.collect::<Vec<u32>>());
    }
    *work += 40 * (states * steps.len()) as u64 + bound as u64;
    let is_p = outcomes(&spellings, &steps, &stand_ins, alphabet, job)?;
    let automaton = Automaton { spellings, steps, is_p };
    let (classes, order) = automaton.classes(job)?;
    if order > MOST_ORDER {
        return Ok(None);
    }
    job.afford(32 * order * order)?;
    *work += 4 * (order * order) as u64;
    let values = stand_ins.iter().map(|letter| classes[automaton.steps[letter][0] as usize] as u16);
    Ok(Some(Candidate {
        values: values.collect(),
        monoid: Monoid::of(&automaton, &classes, order),
    }))
}

/// Whether each state's least word is a P-position, by those of its options, which come before it.
fn outcomes(
    spellings: &Spellings,
    steps: &FxHashMap<u32, Vec<u32>>,
    stand_ins: &[u32],
    alphabet: &dyn Alphabet,
    job: &Job,
) -> Result<Vec<bool>, Stop> {
    const POLL: usize = 1 << 12;
    let none = Vec::new();
    let rows: Vec<&[u32]> =
        stand_ins.iter().map(|it| &steps.get(it).unwrap_or(&none)[..]).collect();
    let step = |state: u32, letter: u32| rows[letter as usize][state as usize];
    let mut options = vec![Vec::new(); stand_ins.len()];
    for &letter in steps.keys() {
        let options = &mut options[letter as usize];
        options.extend(
            alphabet.options(letter).iter().map(|it| it.map(|part| stand_ins[part as usize])),
        );
        options.sort_unstable();
        options.dedup();
    }
    let mut is_p = vec![false; spellings.0.len()];
    for state in 1..is_p.len() {
        if state % POLL == 0 {
            job.check()?;
        }
        let word = spellings.word(state);
        let wins_in = |index: usize| {
            let others = word[..index].iter().chain(&word[index + 1..]);
            let rest = others.fold(0, |rest, &letter| step(rest, letter));
            let mut options = options[word[index] as usize].iter();
            options.any(|&[one, other]| is_p[step(step(rest, one), other) as usize])
        };
        is_p[state] =
            !(0..word.len()).filter(|&it| it == 0 || word[it - 1] != word[it]).any(wins_in);
    }
    Ok(is_p)
}
