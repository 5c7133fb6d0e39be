//! Grows a partial quotient heap by heap, until its map of heaps is proved periodic.

use std::sync::Arc;

use bachet_core::{Job, Stop};
use rustc_hash::FxHashMap;

use super::monoid::{Bits, Monoid, Word};
use super::refine::{Alphabet, Candidate, refined};
use super::verify::{Generator, Reached};
use super::{Map, Quotient};
use crate::heaps::{Heaps, Sequence, period};
use crate::kept::Kept;

/// The cycles of the counters: a failure that comes again and again is tried with the next.
const CYCLES: [usize; 4] = [2, 4, 6, 12];
const TRIES_A_CYCLE: usize = 64;

/// A letter for each heap that has a move, in the order in which they were taken in.
struct Letters {
    games: Vec<Heaps>,
    /// For each game and heap.
    of_heaps: Vec<Vec<u32>>,
    /// The game and the heap of each.
    heaps: Vec<(usize, usize)>,
}

impl Alphabet for Letters {
    fn options(&self, letter: u32) -> Vec<[u32; 2]> {
        let (game, heap) = self.heaps[letter as usize];
        let letters = &self.of_heaps[game];
        self.games[game].options(heap).map(|parts| parts.map(|part| letters[part])).collect()
    }
}

impl Letters {
    /// The values of a heap's options, each once.
    fn option_values(
        &self,
        letter: u32,
        monoid: &Monoid,
        values: &[u16],
        work: &mut u64,
    ) -> Vec<u16> {
        let mut is_seen = vec![false; monoid.order()];
        let options = self.options(letter);
        *work += 4 * options.len() as u64 + monoid.order() as u64;
        for [one, other] in options {
            is_seen[usize::from(monoid.times(values[one as usize], values[other as usize]))] = true;
        }
        (0..monoid.order() as u16).filter(|&it| is_seen[usize::from(it)]).collect()
    }
}

/// A heap that fits no element, while a monoid is sought for it.
struct Attempt {
    candidate: Candidate,
    tries: usize,
}

pub(super) struct Builder {
    letters: Letters,
    /// It is right for all heaps but that of the attempt.
    monoid: Arc<Monoid>,
    /// The value of each letter.
    values: Vec<u16>,
    /// The same for the heaps of each game.
    maps: Vec<Sequence>,
    reached: Reached,
    /// The value that each set of options has given. A heap with the same set needs no check.
    known: FxHashMap<Vec<u16>, u16>,
    attempt: Option<Attempt>,
    /// A monoid grew past the limit.
    pub is_stuck: bool,
    /// The steps so far, each of a nanosecond or two.
    pub work: u64,
}

impl Kept for Builder {
    fn bytes(&self) -> usize {
        16 * self.monoid.order().pow(2) + 32 * self.values.len()
    }
}

impl Builder {
    pub fn new(games: Vec<Heaps>) -> Self {
        let monoid = Monoid::trivial();
        let maps = vec![Sequence { values: vec![0], period: None }; games.len()];
        let of_heaps = vec![vec![0]; games.len()];
        Self {
            letters: Letters { games, of_heaps, heaps: vec![(0, 0)] },
            reached: Reached::new(&monoid),
            monoid: monoid.into(),
            values: vec![0],
            maps,
            known: FxHashMap::default(),
            attempt: None,
            is_stuck: false,
            work: 0,
        }
    }

    pub fn games(&self) -> &[Heaps] {
        &self.letters.games
    }

    pub fn quotient(&self) -> Quotient {
        let maps = self.games().iter().zip(&self.maps);
        let maps = maps.map(|(rules, it)| Map { rules: rules.clone(), sequence: it.clone() });
        Quotient { monoid: Arc::clone(&self.monoid), maps: maps.collect() }
    }

    /// Of the games whose `last` heaps are not yet reached, the one that is most behind.
    pub fn behind(&self, lasts: &[Option<usize>]) -> Option<usize> {
        let behind = (0..lasts.len()).filter(|&game| !self.maps[game].reaches(lasts[game]));
        behind.min_by_key(|&game| self.maps[game].values.len())
    }

    /// Takes in the next heap of a game, or else takes one step with a heap that fits no element.
    pub fn advance(&mut self, game: usize, job: &Job) -> Result<(), Stop> {
        job.check()?;
        job.afford(self.bytes())?;
        let heap = self.maps[game].values.len();
        job.progress("seeking a quotient", heap as u64, None);
        if self.attempt.is_some() {
            return self.go_on(job);
        }
        if self.games()[game].options(heap).next().is_none() {
            self.letters.of_heaps[game].push(0);
            self.enter(game, 0);
            return Ok(());
        }
        let letter = self.values.len() as u32;
        self.letters.heaps.truncate(letter as usize);
        self.letters.heaps.push((game, heap));
        let options =
            self.letters.option_values(letter, &self.monoid, &self.values, &mut self.work);
        let value = match self.known.get(&options) {
            Some(&value) => Ok(value),
            None => self.fit(letter, self.monoid.partners_of_any(&options), job)?,
        };
        match value {
            Ok(value) => {
                self.known.insert(options, value);
                self.values.push(value);
                self.letters.of_heaps[game].push(letter);
                self.enter(game, value);
            }
            Err((value, failure)) => {
                let values = [&self.values[..], &[value]].concat();
                let next = refined(
                    &self.monoid,
                    &values,
                    &failure,
                    CYCLES[0],
                    &self.letters,
                    &mut self.work,
                    job,
                )?;
                self.is_stuck = next.is_none();
                self.attempt = next.map(|candidate| Attempt { candidate, tries: 0 });
            }
        }
        Ok(())
    }

    fn enter(&mut self, game: usize, value: u16) {
        self.maps[game].values.push(value);
        let heaps = self.maps[game].values.len();
        // A look takes a step for each heap, so they get rarer as the heaps grow.
        if heaps.trailing_zeros() + 6 >= heaps.ilog2() {
            self.look_for_a_period(game);
        }
    }

    fn look_for_a_period(&mut self, game: usize) {
        self.maps[game].period = period::find(&self.letters.games[game], &self.maps[game].values);
    }

    /// The element that is right for a new heap. If there is none: one that fails late, and where.
    fn fit(
        &mut self,
        letter: u32,
        wins: Bits,
        job: &Job,
    ) -> Result<Result<u16, (u16, Word)>, Stop> {
        let monoid = &*self.monoid;
        let generator = |value| Generator { letter, value, wins: wins.clone() };
        let elements = 0..monoid.order() as u16;
        let possible: Vec<u16> =
            elements.filter(|&it| generator(it).least_false_loss(monoid).is_none()).collect();
        self.work += (monoid.order() * (wins.len() + possible.len() + 20)) as u64;
        let mut likely = possible.clone();
        likely.retain(|&value| !self.reached.plainly_refutes(monoid, value, &wins));
        if likely.is_empty() {
            let losses =
                |&value: &u16| monoid.partners(value).iter().map(|it| it.count_ones()).sum::<u32>();
            likely.push(possible.into_iter().max_by_key(losses).unwrap_or(0));
        }
        let mut latest = (0, Word::new());
        for value in likely {
            job.check()?;
            let false_loss = generator(value).least_false_loss(monoid);
            let mut trial;
            // A heap with a false loss must not stay among the pairs.
            let reached = match false_loss {
                None => &mut self.reached,
                Some(_) => {
                    trial = self.reached.clone();
                    &mut trial
                }
            };
            let false_win = reached.add(monoid, generator(value), &mut self.work).err();
            match false_loss.into_iter().chain(false_win).min() {
                None => return Ok(Ok(value)),
                Some(failure) if failure > latest.1 => latest = (value, failure),
                Some(_) => {}
            }
        }
        Ok(Err(latest))
    }

    /// Verifies the candidate of the attempt, and adopts it or refines it.
    fn go_on(&mut self, job: &Job) -> Result<(), Stop> {
        let Some(Attempt { candidate: Candidate { monoid, values }, tries }) = &self.attempt else {
            return Ok(());
        };
        let mut reached = Reached::new(monoid);
        let mut known = FxHashMap::default();
        let mut failures = Vec::new();
        let mut has_false_win = false;
        for (letter, &value) in (0..).zip(values).skip(1) {
            job.check()?;
            let options = self.letters.option_values(letter, monoid, values, &mut self.work);
            let generator = Generator { letter, value, wins: monoid.partners_of_any(&options) };
            known.insert(options, value);
            failures.extend(generator.least_false_loss(monoid));
            if !has_false_win && let Err(failure) = reached.add(monoid, generator, &mut self.work) {
                failures.push(failure);
                has_false_win = true;
            }
        }
        if let Some(failure) = failures.into_iter().min() {
            let cycle = CYCLES[tries / TRIES_A_CYCLE % CYCLES.len()];
            let next =
                refined(monoid, values, &failure, cycle, &self.letters, &mut self.work, job)?;
            self.is_stuck = next.is_none();
            self.attempt = next.map(|candidate| Attempt { candidate, tries: tries + 1 });
        } else if let Some(Attempt { candidate, .. }) = self.attempt.take() {
            self.reached = reached;
            self.known = known;
            self.adopt(candidate);
        }
        Ok(())
    }

    fn adopt(&mut self, Candidate { monoid, values }: Candidate) {
        let letter = self.values.len();
        self.letters.of_heaps[self.letters.heaps[letter].0].push(letter as u32);
        self.monoid = monoid.into();
        self.values = values;
        for game in 0..self.maps.len() {
            let letters = self.letters.of_heaps[game].iter();
            self.maps[game].values = letters.map(|&letter| self.values[letter as usize]).collect();
            self.look_for_a_period(game);
        }
    }
}
