//! Counts the pairs of an opening and an ending that fit together.
//!
//! Idea: an ending fits an opening if it puts no card in a place that the opening bars. Openings
//! are sliced 512 at a time, a bit for each, into a row for every two cards and their two places.
//! An ending is then the AND of its rows, and carry-save adders count the bits. Endings with the
//! same head share its rows. The low cards of a head are barred most, and the openings of a block
//! end alike, so often no opening allows a head, and all its endings are passed over.
//!
//! Cost: at most three loads from the nearest cache and four operations for every 512 pairs.

use bachet_core::simd::{Lanes, WIDTH};
use bachet_core::{Job, Stop};

use super::endings::{Endings, HEAD, MOST_CARDS, PAIRS, Tail};
use super::sweep::Games;

const BLOCK: usize = 32 * WIDTH;

/// For each pair of cards, a row for each byte.
type Rows<L> = [[L; 256]; PAIRS];

/// Adds to each of the `sums` the pairs that fit, for the endings of its class.
pub(super) fn add_fits<L: Lanes>(
    openings: Games<'_>,
    cards: usize,
    classes: &[Endings],
    sums: &mut [u128],
    job: &Job,
) -> Result<(), Stop> {
    L::compiled(
        #[inline(always)]
        || {
            let mut rows = [[L::splat(0); 256]; PAIRS];
            for start in (0..openings.len).step_by(BLOCK) {
                job.check()?;
                slice(openings, start, cards, &mut rows);
                for (endings, sum) in classes.iter().zip(&mut *sums) {
                    *sum += u128::from(fits(&rows, endings));
                }
            }
            Ok(())
        },
    )
}

/// Fills the rows with the openings of one block that allow each two cards their two places.
#[inline(always)]
fn slice<L: Lanes>(openings: Games<'_>, start: usize, cards: usize, rows: &mut Rows<L>) {
    type Bits = [u16; 2 * WIDTH];
    let present: Bits = std::array::from_fn(|part| openings.present(start + WIDTH * part));
    let present = L::load(&bytemuck::must_cast(present));
    let parts = (openings.len - start).min(BLOCK).div_ceil(WIDTH);
    for (pair, rows) in rows.iter_mut().enumerate() {
        // A slot without a card is barred from no place, and has place 0 in every ending.
        let mut barred = [[Bits::default(); MOST_CARDS]; 2];
        let mut places = [1; 2];
        for side in 0..2 {
            let Some(column) = (2 * pair + side + cards).checked_sub(MOST_CARDS) else { continue };
            places[side] = cards;
            for part in 0..parts {
                let masks: L = openings.vector(column, start + WIDTH * part);
                for (place, bits) in barred[side].iter_mut().enumerate() {
                    bits[part] = (masks & L::splat(1 << place)).nonzero();
                }
            }
        }
        for one in 0..places[0] {
            let allowed = present.without(L::load(&bytemuck::must_cast(barred[0][one])));
            for other in 0..places[1] {
                rows[one * cards + other] =
                    allowed.without(L::load(&bytemuck::must_cast(barred[1][other])));
            }
        }
    }
}

#[inline(always)]
fn fits<L: Lanes>(rows: &Rows<L>, endings: &Endings) -> u64 {
    // Each bit of `digits[d]` stands for 2^d fits.
    let mut digits = [L::splat(0); 4];
    let mut total = L::splat(0);
    for ([first, second], batches) in endings.groups() {
        let head = rows[0][usize::from(first)] & rows[1][usize::from(second)];
        if head.nonzero() == 0 {
            continue;
        }
        for tails in batches {
            let eights = [
                add_eight(rows, head, &tails[..8], &mut digits),
                add_eight(rows, head, &tails[8..], &mut digits),
            ];
            total = total.plus(add(&mut digits[3], eights).ones());
        }
    }
    for digit in digits.into_iter().rev() {
        total = total.up(1).plus(digit.ones());
    }
    total.numbers().into_iter().map(u64::from).sum()
}

/// Adds the fits of eight endings to the three low digits, and gives the carry.
#[inline(always)]
fn add_eight<L: Lanes>(rows: &Rows<L>, head: L, tails: &[Tail], digits: &mut [L; 4]) -> L {
    let mut fours = [L::splat(0); 2];
    for (four, [a, b, c, d]) in fours.iter_mut().zip(tails.as_chunks().0) {
        let low = add(&mut digits[0], [fitting(rows, head, a), fitting(rows, head, b)]);
        let high = add(&mut digits[0], [fitting(rows, head, c), fitting(rows, head, d)]);
        *four = add(&mut digits[1], [low, high]);
    }
    add(&mut digits[2], fours)
}

/// A full adder on every bit. Gives the carry.
#[inline(always)]
fn add<L: Lanes>(digit: &mut L, [one, other]: [L; 2]) -> L {
    let differ = one ^ other;
    let carry = *digit & differ | one & other;
    *digit = *digit ^ differ;
    carry
}

#[inline(always)]
fn fitting<L: Lanes>(rows: &Rows<L>, head: L, tail: &Tail) -> L {
    let mut all = head;
    for pair in HEAD..PAIRS {
        all = all & rows[pair][usize::from(tail[pair - HEAD])];
    }
    all
}
