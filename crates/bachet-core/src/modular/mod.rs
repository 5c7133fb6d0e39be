//! Arithmetic modulo any number from 1 to 2⁶⁴ − 1.
//!
//! A [`Modulus`] works on machine words. A [`Ring`] works on numbers of any size, exactly or modulo
//! a number, so that one piece of code counts both ways.

pub mod matrix;
mod multinomial;
mod ring;

use dashu_int::ops::RemEuclid;
use num_modular::{ModularCoreOps, ModularPow, ModularUnaryOps};

pub use self::multinomial::MOST_FACTORS;
pub use self::ring::Ring;
use crate::exact::{IBig, UBig};
use crate::{Error, Job, Stop, refuse};

/// The cheap steps between two looks at the budgets.
const STEPS_PER_CHECK: u64 = 1 << 14;

/// A number from 1 up. Its methods take any words, and give residues below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modulus(u64);

impl Modulus {
    /// Refuses 0.
    pub fn new(modulus: u64) -> Result<Self, Error> {
        if modulus == 0 {
            refuse!("the modulus must be 1 or more");
        }
        Ok(Self(modulus))
    }

    /// The number.
    #[inline]
    pub fn get(self) -> u64 {
        self.0
    }

    /// The residue of a double word, such as a sum of products.
    #[inline]
    pub fn reduce(self, number: u128) -> u64 {
        (number % u128::from(self.0)) as u64
    }

    /// The residue of a number with a sign.
    pub fn residue(self, number: &IBig) -> u64 {
        number.rem_euclid(IBig::from(self.0)) % self.0
    }

    /// The sum of the products of some pairs.
    #[inline]
    pub fn dot<'a>(self, pairs: impl Iterator<Item = (&'a u64, &'a u64)>) -> u64 {
        let mut low = 0u128;
        let mut carries = 0u64;
        for (&a, &b) in pairs {
            let carry;
            (low, carry) = low.overflowing_add(u128::from(a) * u128::from(b));
            carries += u64::from(carry);
        }
        let high = self.reduce(u128::from(carries) << 64 | low >> 64);
        self.reduce(u128::from(high) << 64 | u128::from(low as u64))
    }

    /// Miller and Rabin's test, with bases that no composite number of 64 bits passes.
    pub fn is_prime(self) -> bool {
        const BASES: [u64; 7] = [2, 325, 9375, 28178, 450775, 9780504, 1795265022];
        let number = self.0;
        if number < 3 || number.is_multiple_of(2) {
            return number == 2;
        }
        let twos = (number - 1).trailing_zeros();
        BASES.into_iter().filter(|base| !base.is_multiple_of(number)).all(|base| {
            let mut power = self.power(base, (number - 1) >> twos);
            let mut meets_minus_one = |_| {
                let square = self.times(power, power);
                std::mem::replace(&mut power, square) == number - 1
            };
            self.power(base, (number - 1) >> twos) == 1 || (0..twos).any(&mut meets_minus_one)
        })
    }

    /// a − b.
    #[inline]
    pub fn minus(self, a: u64, b: u64) -> u64 {
        a.subm(b, &self.0)
    }

    /// a·b.
    #[inline]
    pub fn times(self, a: u64, b: u64) -> u64 {
        // A single word is quicker to divide.
        a.checked_mul(b).map_or_else(|| a.mulm(b, &self.0), |product| product % self.0)
    }

    /// A power. 0⁰ is 1.
    pub fn power(self, base: u64, exponent: u64) -> u64 {
        base.powm(exponent, &self.0)
    }

    /// The inverse of a number that is coprime to the modulus.
    pub fn inverse(self, number: u64) -> Option<u64> {
        number.invm(&self.0)
    }

    /// a·b⁻¹, if b is coprime to the modulus.
    pub fn divide(self, a: u64, b: u64) -> Option<u64> {
        self.inverse(b).map(|inverse| self.times(a, inverse))
    }

    /// The product of many factors, within the job's budgets.
    pub fn product(self, factors: impl Iterator<Item = u64>, job: &Job) -> Result<u64, Stop> {
        let mut product = 1 % self.0;
        for (step, factor) in (1u64..).zip(factors) {
            if step.is_multiple_of(STEPS_PER_CHECK) {
                job.check()?;
            }
            product = self.times(product, factor);
        }
        Ok(product)
    }

    /// A term of the Chinese remainder theorem: the number below `product` that has this residue,
    /// and is 0 modulo the other moduli. The terms add up to the solution, modulo `product`.
    ///
    /// `product` is that of all the moduli, which must be coprime.
    pub fn chinese_term(self, residue: u64, product: &UBig) -> UBig {
        let others = product / self.0;
        let factor = self.divide(residue, &others % self.0).expect("the moduli are coprime");
        others * factor
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::Gcd;

    pub(super) const MODULI: [u64; 9] = [1, 2, 4, 8, 27, 360, 1_000_000_007, 1 << 63, u64::MAX];

    #[test]
    fn words_agree_with_long_numbers() {
        assert!(Modulus::new(0).is_err());
        let numbers = [0, 1, 2, 7, 1 << 32, u64::MAX - 1, u64::MAX];
        for modulus in MODULI.map(Modulus) {
            let m = modulus.get();
            for a in numbers {
                let long = UBig::from(a);
                for b in numbers {
                    assert_eq!(modulus.times(a, b), &long * b % m);
                    assert_eq!((UBig::from(modulus.minus(a, b)) + b) % m, a % m);
                }
                for exponent in [0, 1, 2, 67] {
                    assert_eq!(modulus.power(a, exponent), long.pow(exponent as usize) % m);
                }
                let unit = modulus.inverse(a).map(|inverse| modulus.times(a, inverse));
                assert_eq!(unit, (a.gcd(m) == 1).then_some(1 % m));
            }
        }
    }

    #[test]
    fn residues_give_the_number_back() {
        let moduli = [1, 1 << 63, u64::MAX, 7];
        let product: UBig = moduli.into_iter().map(UBig::from).product();
        let number = UBig::from(3u8).pow(80);
        let terms = moduli.map(|m| Modulus(m).chinese_term(&number % m, &product));
        assert_eq!(terms.into_iter().sum::<UBig>() % product, number);
    }
}
