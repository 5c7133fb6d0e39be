//! The structure of a sequence of counts.

use bachet_core::exact::IBig;
use bachet_core::modular::Ring;
use bachet_core::polynomial::written;
use bachet_core::{Halt, Job};
use bachet_search::transfer::Proved;

use crate::{Count, Integer};

/// The least recurrence a(n) = c₁·a(n − 1) + … + c_d·a(n − d) of the counts on a strip of length n.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recurrence {
    /// c₁ to c_d, the last of which is not 0. There are none if the counts are 0 from some n on.
    pub coefficients: Vec<Integer>,
    /// a(0), a(1) and so on. It is proved to give every later term.
    pub first_terms: Vec<Count>,
    /// That of the generating function, its constant first. The denominator is 1 − c₁x − … − c_d·xᵈ.
    pub numerator: Vec<Integer>,
    /// The states of the frontier between two slices of the strip.
    pub states: usize,
    /// That of a polynomial which annihilates the states' counts, and so proves the recurrence.
    pub degree: usize,
}

impl Recurrence {
    pub(crate) fn of(proved: Proved, job: &Job) -> Result<Self, Halt> {
        let Proved { recurrence, states, degree } = proved;
        Ok(Self {
            numerator: recurrence.numerator(Ring::EXACT, job)?.into_iter().map(Integer).collect(),
            coefficients: recurrence.coefficients.into_iter().map(Integer).collect(),
            first_terms: recurrence.first_terms.into_iter().map(Count).collect(),
            states,
            degree,
        })
    }

    /// The sum of all a(n)·xⁿ, as SymPy and PARI read it.
    pub fn generating_function(&self) -> String {
        let above = written(self.numerator.iter().map(|it| &it.0).enumerate(), "x");
        let below: Vec<IBig> =
            [IBig::ONE].into_iter().chain(self.coefficients.iter().map(|it| -&it.0)).collect();
        match below.len() {
            1 => above,
            _ => format!("({above})/({})", written(below.iter().enumerate(), "x")),
        }
    }
}
