//! A recurrence for the counts of an automaton, with its proof.
//!
//! Idea: a random sum of the states' numbers shows a polynomial P that may annihilate them all.
//! If P(M) does take the start to 0, where M is the step over a slice, then every sum of the states'
//! numbers obeys P. So does the error of any other recurrence, which is then 0 for ever once it is
//! 0 as many times in a row as P's degree.
//! Cost: four sweeps over as many slices as that degree.
//! Paper: Wiedemann, IEEE Transactions on Information Theory 32 (1986).

use bachet_core::exact::{IBig, UBig};
use bachet_core::modular::{Modulus, Ring};
use bachet_core::recurrence::{self, Massey, Recurrence};
use bachet_core::{Halt, Job, Random, Stop};

use super::Numbers;
use super::automaton::Automaton;

/// The least recurrence of a strip's counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proved {
    /// It holds for every length past its first terms.
    pub recurrence: Recurrence,
    /// The states between two slices.
    pub states: usize,
    /// That of the polynomial which annihilates them.
    pub degree: usize,
}

fn random_weights(automaton: &Automaton, attempt: u64) -> Vec<u32> {
    let mut random = Random::new(attempt, 0);
    (0..automaton.states()).map(|_| random.below(1 << 30) as u32).collect()
}

fn weighed(numbers: &Numbers, weights: &[u32]) -> UBig {
    numbers.sum((0..).zip(weights.iter().copied()))
}

/// About how many slices show the annihilator modulo a prime, unless they are more than `most`.
pub(super) fn slices_needed(
    automaton: &Automaton,
    prime: Modulus,
    most: u64,
    attempt: u64,
    job: &Job,
) -> Result<Option<usize>, Stop> {
    let weights = random_weights(automaton, attempt);
    let mut numbers = automaton.start(Some(prime.get()));
    let mut massey = Massey::new(prime);
    for slices in 1..=most {
        massey.push(weighed(&numbers, &weights) % prime.get());
        if massey.is_settled() {
            return Ok(Some(slices as usize));
        }
        automaton.cross_slice(&mut numbers, job)?;
        job.progress("seeking a recurrence", slices, None);
    }
    Ok(None)
}

/// The recurrence of the whole numbers, or of the residues of a prime. There is none if so many
/// `slices`, or the weights of this `attempt`, don't show the annihilator.
pub(super) fn prove(
    automaton: &Automaton,
    ring: Ring,
    slices: usize,
    attempt: u64,
    job: &Job,
) -> Result<Option<Proved>, Halt> {
    let modulus = ring.modulus().map(Modulus::get);
    let weights = random_weights(automaton, attempt);
    let mut numbers = automaton.start(modulus);
    let mut counts = Vec::new();
    let mut sums = Vec::new();
    for done in 0..slices as u64 {
        counts.push(automaton.accepted(&numbers));
        sums.push(weighed(&numbers, &weights));
        automaton.cross_slice(&mut numbers, job)?;
        job.progress("fitting a recurrence", done, Some(slices as u64));
    }
    drop(numbers);
    let Some(annihilator) = recurrence::connection(&sums, ring, job)? else { return Ok(None) };
    if !annihilates(&annihilator, automaton, modulus, job)? {
        return Ok(None);
    }
    let degree = annihilator.len() - 1;
    let recurrence = Recurrence::fit(&counts, ring, job)?;
    let recurrence = recurrence.filter(|it| it.first_terms.len() + degree <= slices);
    Ok(recurrence.map(|recurrence| Proved { recurrence, states: automaton.states(), degree }))
}

/// By Horner's rule, the highest coefficient first. The terms of each sign are summed apart.
fn annihilates(
    polynomial: &[IBig],
    automaton: &Automaton,
    modulus: Option<u64>,
    job: &Job,
) -> Result<bool, Stop> {
    let mut sums = [(); 2].map(|()| Numbers::zeros(automaton.states(), modulus.map(u128::from)));
    for (done, coefficient) in (0..).zip(polynomial) {
        sums.iter_mut().try_for_each(|sum| automaton.cross_slice(sum, job))?;
        let is_negative = *coefficient < IBig::ZERO;
        sums[usize::from(is_negative)].add(0, &coefficient.clone().into_parts().1);
        job.progress("proving the recurrence", done, Some(polynomial.len() as u64));
    }
    Ok((0..automaton.states()).all(|state| sums[0].get(state) == sums[1].get(state)))
}
