//! The least linear recurrence of some residues, found a term at a time.
//!
//! Cost: for each term, two passes over the recurrence so far.
//! Paper: Massey, IEEE Transactions on Information Theory 15 (1969).

use crate::modular::Modulus;

/// The algorithm of Berlekamp and Massey, modulo a prime.
#[derive(Clone, Debug)]
pub struct Massey {
    prime: Modulus,
    terms: Vec<u64>,
    /// The constant first. Its product with the terms' series has nothing from `length` on.
    connection: Vec<u64>,
    length: usize,
    /// The connection before the length last grew, the inverse of what it missed by, and the terms
    /// since then.
    former: Vec<u64>,
    former_inverse: u64,
    gap: usize,
}

impl Massey {
    /// With no terms yet.
    pub fn new(prime: Modulus) -> Self {
        Self {
            prime,
            terms: Vec::new(),
            connection: vec![1],
            length: 0,
            former: vec![1],
            former_inverse: 1,
            gap: 0,
        }
    }

    /// Takes the next residue.
    pub fn push(&mut self, term: u64) {
        let prime = self.prime;
        self.terms.push(term);
        self.gap += 1;
        let discrepancy = prime.dot(self.connection.iter().zip(self.terms.iter().rev()));
        if discrepancy == 0 {
            return;
        }
        let outgrown = (2 * self.length < self.terms.len()).then(|| self.connection.clone());
        let factor = prime.times(discrepancy, self.former_inverse);
        self.connection.resize(self.connection.len().max(self.gap + self.former.len()), 0);
        for (coefficient, &former) in self.connection[self.gap..].iter_mut().zip(&self.former) {
            *coefficient = prime.minus(*coefficient, prime.times(factor, former));
        }
        if let Some(connection) = outgrown {
            self.length = self.terms.len() - self.length;
            self.former = connection;
            self.former_inverse = prime.inverse(discrepancy).expect("the modulus is a prime");
            self.gap = 0;
        }
    }

    /// How many terms come before the first that the recurrence gives.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Whether the terms are well over the 2·length that any sequence would fit.
    pub fn is_settled(&self) -> bool {
        const MARGIN: usize = 16;
        self.terms.len() >= 2 * self.length + MARGIN
    }

    /// 1, −c₁, −c₂… as far as the length.
    pub fn connection(&self) -> Vec<u64> {
        let mut connection = self.connection.clone();
        connection.resize(self.length + 1, 0);
        connection
    }
}
