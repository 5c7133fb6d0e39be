//! Counts by size as a power series, and its logarithm, which adds up over clusters of pieces.
//!
//! Term k of a logarithm is kept times k, which makes it whole. Newton's identities go between them.

use bachet_core::exact::{IBig, UBig};

/// The terms from 1 up, for the counts from 0 up.
pub fn of_counts(counts: &[UBig]) -> Vec<IBig> {
    let mut terms: Vec<IBig> = Vec::new();
    for size in 1..counts.len() {
        let earlier = terms.iter().zip(counts[1..size].iter().rev());
        let earlier: IBig = earlier.map(|(term, count)| term * IBig::from(count.clone())).sum();
        terms.push(IBig::from(&counts[size] * size) - earlier);
    }
    terms
}

/// The count for as many pieces as there are terms.
pub fn last_count(terms: &[IBig]) -> UBig {
    let mut counts = vec![IBig::ONE];
    for size in 1..=terms.len() {
        let sum: IBig =
            terms.iter().zip(counts.iter().rev()).map(|(term, count)| term * count).sum();
        counts.push(sum / size);
    }
    counts.swap_remove(terms.len()).try_into().expect("a count is not negative")
}
