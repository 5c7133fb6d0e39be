//! One far term of a recurrence.
//!
//! Idea: multiply the generating function P(x)/Q(x) above and below by Q(−x). The denominator is
//! then even, so only the terms of one parity matter, and the index can be halved.
//! Cost: two products of polynomials for each bit of the index.
//! Paper: Bostan and Mori, Symposium on Simplicity in Algorithms (2021).

use super::Recurrence;
use crate::exact::{BitTest, IBig, UBig, working_bytes};
use crate::modular::Ring;
use crate::{Halt, Job, Stop, past_limit};

/// About ten million digits.
const MOST_BITS: u128 = 1 << 25;

impl Recurrence {
    /// a(index). An exact term of too many digits is refused.
    pub fn term(&self, mut index: u64, ring: Ring, job: &Job) -> Result<UBig, Halt> {
        let mut above = self.numerator(ring, job)?;
        let mut below = self.denominator();
        while index > 0 {
            if ring.is_exact() {
                admit(&below, index, job)?;
            }
            // Higher powers have no bearing on the term.
            let needed = usize::try_from(index).map_or(usize::MAX, |it| it.saturating_add(1));
            above.truncate(needed);
            below.truncate(needed);
            let signed =
                |(power, it): (usize, &IBig)| if power % 2 == 1 { -it } else { it.clone() };
            let reflected: Vec<IBig> = below.iter().enumerate().map(signed).collect();
            above = half_of_product(&above, &reflected, (index % 2) as usize, ring, job)?;
            below = half_of_product(&below, &reflected, 0, ring, job)?;
            index /= 2;
        }
        Ok(ring.unsigned(above.first().cloned().unwrap_or_default()))
    }
}

/// If the roots are on the unit circle, no coefficient passes 2 to the degree. Bits beyond that
/// double with each halving.
fn admit(denominator: &[IBig], index: u64, job: &Job) -> Result<(), Halt> {
    let longest = denominator.iter().map(BitTest::bit_len).max().unwrap_or(0);
    let bits = longest.saturating_sub(denominator.len()) as u128 * u128::from(index);
    if bits > MOST_BITS {
        past_limit!(
            "this count is past the limit of about ten million digits: ask for it with --mod"
        );
    }
    Ok(job.afford(working_bytes(bits as usize) + longest * denominator.len())?)
}

/// The coefficients of the even or of the odd powers.
fn half_of_product(
    one: &[IBig],
    other: &[IBig],
    parity: usize,
    ring: Ring,
    job: &Job,
) -> Result<Vec<IBig>, Stop> {
    let words = ring.modulus().map(|modulus| {
        (modulus, [one, other].map(|all| Vec::from_iter(all.iter().map(|it| modulus.residue(it)))))
    });
    let mut half = Vec::new();
    for power in (parity..(one.len() + other.len()).saturating_sub(1)).step_by(2) {
        job.check()?;
        let lowest = (power + 1).saturating_sub(other.len());
        let partners = ..=power - lowest;
        half.push(match &words {
            Some((modulus, [one, other])) => {
                modulus.dot(one[lowest..].iter().zip(other[partners].iter().rev())).into()
            }
            None => {
                let mut sum = IBig::ZERO;
                for (this, that) in one[lowest..].iter().zip(other[partners].iter().rev()) {
                    job.check()?;
                    sum += this * that;
                }
                sum
            }
        });
    }
    Ok(half)
}
