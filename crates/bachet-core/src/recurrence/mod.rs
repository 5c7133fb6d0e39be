//! Linear recurrences with constant coefficients: fitted to terms, and followed to a far one.
//!
//! Idea: fit modulo one prime after another, until the Chinese remainders stop changing.
//! A fit says nothing of later terms. That takes a bound on the order, which is the caller's.

mod far;
mod massey;

pub use self::massey::Massey;
use crate::exact::{BitTest, IBig, UBig};
use crate::modular::{Modulus, Ring};
use crate::primes::large_primes;
use crate::{Job, Stop};

/// a(n) = c₁·a(n − 1) + … + c_d·a(n − d), with c_d ≠ 0, for each n past the first terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    /// c₁ to c_d.
    pub coefficients: Vec<IBig>,
    /// From a(0), and at least d of them.
    pub first_terms: Vec<UBig>,
}

impl Recurrence {
    /// The least that all these terms satisfy, if they are well over twice as many as it needs.
    /// A ring of residues must be that of a prime.
    pub fn fit(terms: &[UBig], ring: Ring, job: &Job) -> Result<Option<Self>, Stop> {
        let Some(connection) = connection(terms, ring, job)? else { return Ok(None) };
        if ring.is_exact() && !annihilates(&connection, terms, job)? {
            return Ok(None);
        }
        let first_terms = terms[..connection.len() - 1].to_vec();
        let mut coefficients: Vec<IBig> = connection[1..].iter().map(|it| -it).collect();
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Ok(Some(Self { coefficients, first_terms }))
    }

    /// That of the generating function, the constant first.
    pub fn denominator(&self) -> Vec<IBig> {
        [IBig::ONE].into_iter().chain(self.coefficients.iter().map(|it| -it)).collect()
    }

    /// That of the generating function, the constant first. It has no 0 at its end.
    pub fn numerator(&self, ring: Ring, job: &Job) -> Result<Vec<IBig>, Stop> {
        let denominator = self.denominator();
        let mut numerator = Vec::new();
        for power in 0..self.first_terms.len() {
            job.check()?;
            let pairs = denominator.iter().zip(self.first_terms[..=power].iter().rev());
            numerator.push(ring.reduce_signed(pairs.map(|(factor, term)| factor * term).sum()));
        }
        while numerator.pop_if(|last: &mut IBig| last.is_zero()).is_some() {}
        Ok(numerator)
    }
}

/// A guess at the least polynomial 1, −c₁, −c₂… whose product with the terms' series has nothing
/// from its own degree on. It keeps any zeros at its end.
pub fn connection(terms: &[UBig], ring: Ring, job: &Job) -> Result<Option<Vec<IBig>>, Stop> {
    let modulo = |prime: Modulus| -> Result<_, Stop> {
        let mut massey = Massey::new(prime);
        for term in terms {
            job.check()?;
            massey.push(term % prime.get());
        }
        Ok(massey.is_settled().then(|| massey.connection()))
    };
    if let Some(prime) = ring.modulus() {
        return Ok(modulo(prime)?.map(|all| all.into_iter().map(IBig::from).collect()));
    }
    let mut lifted: Vec<IBig> = Vec::new();
    let mut product = UBig::ONE;
    for prime in large_primes() {
        let Some(residues) = modulo(prime)? else { return Ok(None) };
        // A prime that divides some determinant gives too short a recurrence.
        if residues.len() < lifted.len() {
            continue;
        } else if residues.len() > lifted.len() {
            lifted = vec![IBig::ZERO; residues.len()];
            product = UBig::ONE;
        }
        let inverse = prime.inverse(&product % prime.get()).expect("the primes differ");
        let mut has_changed = false;
        for (number, residue) in lifted.iter_mut().zip(residues) {
            let digit = prime.times(prime.minus(residue, prime.residue(number)), inverse);
            let is_high = digit > prime.get() / 2;
            let digit = IBig::from(digit) - if is_high { prime.get() } else { 0 };
            has_changed |= !digit.is_zero();
            *number += digit * &product;
        }
        if !has_changed {
            break;
        }
        product *= prime.get();
    }
    Ok(Some(lifted))
}

/// Whether each sum of products is 0: it is so modulo primes whose product is more than it can be.
fn annihilates(connection: &[IBig], terms: &[UBig], job: &Job) -> Result<bool, Stop> {
    let factor_bits = connection.iter().map(BitTest::bit_len).max().unwrap_or(0);
    let term_bits = terms.iter().map(BitTest::bit_len).max().unwrap_or(0);
    let mut bits_left = factor_bits + term_bits + connection.len().ilog2() as usize + 3;
    for prime in large_primes() {
        let factors: Vec<u64> = connection.iter().rev().map(|it| prime.residue(it)).collect();
        let residues: Vec<u64> = terms.iter().map(|term| term % prime.get()).collect();
        for window in residues.windows(factors.len()) {
            job.check()?;
            if prime.dot(factors.iter().zip(window)) != 0 {
                return Ok(false);
            }
        }
        bits_left = bits_left.saturating_sub(prime.get().ilog2() as usize);
        if bits_left == 0 {
            break;
        }
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Random, Run};

    #[test]
    fn a_fit_gives_the_terms_that_it_was_not_shown() {
        let job = Job::start(&Run::new());
        let mut random = Random::new(1, 0);
        for order in 0..9 {
            // Some coefficients are longer than one prime.
            let factors: Vec<UBig> =
                (0..order).map(|_| UBig::from(1 + random.below(9)).pow(random.below(50))).collect();
            let mut terms: Vec<UBig> = (0..order + 3).map(|_| random.below(99).into()).collect();
            while terms.len() < 120 {
                terms.push(factors.iter().zip(terms.iter().rev()).map(|(c, a)| c * a).sum());
            }
            let fit = Recurrence::fit(&terms[..50], Ring::EXACT, &job).unwrap().unwrap();
            assert_eq!(fit.coefficients, Vec::from_iter(factors.into_iter().map(IBig::from)));
            for modulus in [None, Some(1), Some(100_000_000), Some(u64::MAX)] {
                let ring = Ring::new(modulus).unwrap();
                for n in [0, 1, 5, 64, 119] {
                    let due = ring.reduce(terms[n].clone());
                    assert_eq!(fit.term(n as u64, ring, &job), Ok(due), "{order} {n}");
                }
            }
        }
    }

    #[test]
    fn too_few_terms_and_too_many_digits_are_declined() {
        let job = Job::start(&Run::new());
        let factorials: Vec<UBig> = (0..40).map(crate::exact::factorial).collect();
        assert_eq!(Recurrence::fit(&factorials, Ring::EXACT, &job), Ok(None));
        let doubling = Recurrence { coefficients: vec![2.into()], first_terms: vec![UBig::ONE] };
        assert!(doubling.term(1 << 60, Ring::EXACT, &job).is_err());
        let first_terms = vec![UBig::ZERO, UBig::ONE];
        let counting = Recurrence { coefficients: vec![2.into(), (-1).into()], first_terms };
        assert_eq!(counting.term(1 << 60, Ring::EXACT, &job), Ok(UBig::from(1u64 << 60)));
    }
}
