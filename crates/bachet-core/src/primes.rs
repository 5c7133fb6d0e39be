//! Primes and factoring.

use crate::modular::Modulus;
use crate::{Job, Stop};

/// The primes up to `last`, by the sieve of Eratosthenes. It takes a byte for each number, and
/// sieves as it goes, so that the caller can poll.
pub fn primes(last: u64) -> impl Iterator<Item = u64> {
    let mut is_composite = vec![false; last as usize + 1];
    (2..last + 1).filter(move |&number| {
        let is_prime = !is_composite[number as usize];
        if is_prime && number <= last / number {
            let from_square = &mut is_composite[(number * number) as usize..];
            from_square.iter_mut().step_by(number as usize).for_each(|multiple| *multiple = true);
        }
        is_prime
    })
}

/// The primes from 2⁶² down, for Chinese remainders.
pub fn large_primes() -> impl Iterator<Item = Modulus> {
    (1..1 << 62).rev().flat_map(Modulus::new).filter(|number| number.is_prime())
}

/// How often a prime divides n!, by Legendre's formula.
#[inline]
pub fn exponent_in_factorial(prime: u64, n: u64) -> u64 {
    std::iter::successors(Some(n / prime), |&part| (part > 0).then(|| part / prime)).sum()
}

/// A prime, and its highest power that divides some number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PrimePower {
    /// The prime.
    pub prime: u64,
    /// The power, not its exponent.
    pub power: u64,
}

/// What trial division finds of a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Factors {
    /// In order of their primes.
    pub powers: Vec<PrimePower>,
    /// The rest, whose primes are all above the last trial. It is 1 if the number is factored.
    pub unfactored: u64,
}

impl Factors {
    /// Tries the divisors up to `last_trial` on a number from 1 up.
    pub fn of(number: u64, last_trial: u64, job: &Job) -> Result<Self, Stop> {
        const TRIALS_PER_CHECK: u64 = 1 << 16;
        let mut powers = Vec::new();
        let mut unfactored = number;
        for trial in 2..=last_trial {
            if trial.is_multiple_of(TRIALS_PER_CHECK) {
                job.check()?;
            }
            if trial.saturating_mul(trial) > unfactored {
                let last = PrimePower { prime: unfactored, power: unfactored };
                powers.extend((unfactored > 1).then_some(last));
                return Ok(Self { powers, unfactored: 1 });
            }
            let mut power = 1;
            while unfactored.is_multiple_of(trial) {
                unfactored /= trial;
                power *= trial;
            }
            powers.extend((power > 1).then_some(PrimePower { prime: trial, power }));
        }
        Ok(Self { powers, unfactored })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Run;

    #[test]
    fn the_sieve_agrees_with_trial_division() {
        let job = Job::start(&Run::new());
        let is_prime =
            |&number: &u64| Factors::of(number, u64::MAX, &job).unwrap().powers[0].prime == number;
        for last in [0, 1, 2, 4, 121, 1000] {
            assert!(primes(last).eq((2..=last).filter(is_prime)));
            assert!(primes(last).eq((1..=last).filter(|&it| Modulus::new(it).unwrap().is_prime())));
        }
        let partly = Factors::of(8 * 101 * 103, 50, &job).unwrap();
        assert_eq!(partly.powers, [PrimePower { prime: 2, power: 8 }]);
        assert_eq!(partly.unfactored, 101 * 103);
        assert_eq!(exponent_in_factorial(5, 100), 24);
    }
}
