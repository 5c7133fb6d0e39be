//! Linear recurrences of remainders: the least one, a bound on an automaton's, and a far term.

use super::automaton::Automaton;
use crate::budget::{Budget, Spent};
use crate::modular::{add, divide, is_prime, times};

const PRODUCT_COST: usize = 8;
/// With no more states than these, their number is bound enough.
const FEW_STATES: usize = 500;

/// The algorithm of Berlekamp and Massey, modulo a prime.
pub struct Least {
    prime: u64,
    terms: Vec<u64>,
    /// 1 − c₁x − c₂x² …, perhaps with zeros after it.
    pub connection: Vec<u64>,
    /// The recurrence holds from this term on.
    pub from: usize,
    /// The connection before `from` last rose, divided by its error, and the terms since then.
    earlier: Vec<u64>,
    age: usize,
}

impl Least {
    pub fn new(prime: u64) -> Self {
        Self { prime, terms: Vec::new(), connection: vec![1], from: 0, earlier: vec![1], age: 0 }
    }

    pub fn take(&mut self, term: u64, budget: &mut Budget) -> Result<(), Spent> {
        let prime = self.prime;
        budget.spend(1000 + 3 * PRODUCT_COST * self.connection.len())?;
        self.terms.push(term);
        self.age += 1;
        let error = convolution(&self.connection, &self.terms, prime);
        if error == 0 {
            return Ok(());
        }
        let mut mended = self.connection.clone();
        mended.resize(mended.len().max(self.age + self.earlier.len()), 0);
        for (own, &theirs) in mended[self.age..].iter_mut().zip(&self.earlier) {
            *own = add(*own, times(prime - error, theirs, prime), prime);
        }
        let before = std::mem::replace(&mut self.connection, mended);
        if 2 * self.from < self.terms.len() {
            let inverse = divide(1, error, prime);
            self.earlier = before.into_iter().map(|it| times(it, inverse, prime)).collect();
            self.from = self.terms.len() - self.from;
            self.age = 0;
        }
        Ok(())
    }
}

/// The first factor times the last term, plus the second times the one before, and so on.
pub fn convolution(factors: &[u64], terms: &[u64], modulus: u64) -> u64 {
    let pairs = factors.iter().zip(terms.iter().rev());
    pairs.fold(0, |sum, (&factor, &term)| add(sum, times(factor, term, modulus), modulus))
}

/// Any sum of the states' counts that is 0 for so many lengths in a row is 0 for ever.
///
/// The number of states is such a bound, by Cayley and Hamilton. So is the degree of any polynomial
/// that annihilates the start.
pub fn order_bound(
    automaton: &Automaton,
    modulus: u64,
    budget: &mut Budget,
) -> Result<usize, Spent> {
    const SPARE_TERMS: usize = 12;
    let states = automaton.states();
    if states <= FEW_STATES || !is_prime(modulus) {
        return Ok(states);
    }
    let seed = budget.context().seed();
    let weight =
        |state: usize| twox_hash::XxHash3_64::oneshot_with_seed(seed, &state.to_le_bytes());
    let weights = Vec::from_iter((0..states).map(weight));
    let mut least = Least::new(modulus);
    let mut ways = automaton.start(modulus);
    while least.terms.len() < 2 * least.from + SPARE_TERMS {
        budget.spend(PRODUCT_COST * states)?;
        least.take(convolution(&weights, &ways, modulus), budget)?;
        ways = automaton.cross(ways, modulus, budget)?;
    }
    least.connection.resize(least.from + 1, 0);
    let mut image = vec![0; states];
    for &coefficient in &least.connection {
        image = automaton.cross(image, modulus, budget)?;
        image[0] = add(image[0], coefficient, modulus);
    }
    Ok(if image.iter().all(|&it| it == 0) { least.from } else { states })
}

/// The term so many places after the first of these, from the remainder of that power of x by the
/// recurrence's polynomial (Fiduccia, 1985). There is a term for each coefficient.
pub fn far_term(
    coefficients: &[u64],
    terms: &[u64],
    places: u64,
    modulus: u64,
    budget: &mut Budget,
) -> Result<u64, Spent> {
    let order = coefficients.len();
    let mut remainder = vec![1 % modulus];
    for bit in (0..u64::BITS - places.leading_zeros()).rev() {
        let shift = (places >> bit & 1) as usize;
        let mut square = vec![0; 2 * remainder.len() + 1];
        for (power, &one) in remainder.iter().enumerate() {
            budget.spend(2 * PRODUCT_COST * order)?;
            let pairs = square[power + shift..].iter_mut().zip(&remainder);
            pairs.for_each(|(sum, &other)| *sum = add(*sum, times(one, other, modulus), modulus));
        }
        while square.len() > order {
            let top = square.pop().expect("it is not empty");
            let pairs = square.iter_mut().rev().zip(coefficients).filter(|_| top != 0);
            pairs.for_each(|(sum, &other)| *sum = add(*sum, times(top, other, modulus), modulus));
        }
        remainder = square;
    }
    Ok(remainder
        .iter()
        .zip(terms)
        .fold(0, |sum, (&share, &term)| add(sum, times(share, term, modulus), modulus)))
}
