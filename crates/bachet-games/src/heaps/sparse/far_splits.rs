//! Looks for one value among the splits of one heap that have no near part.

use super::NEAR;
use crate::heaps::Code;

/// Whether one of them gives the next heap this option. All the totals are scanned side by side, since
/// the value may belong to just one of them.
#[inline(always)]
pub(super) fn give(code: &Code, takes: &[usize], values: &[u16], wanted: u16) -> bool {
    const STRETCH: usize = 4096;
    for first in (NEAR + 1..=values.len() / 2).step_by(STRETCH) {
        for total in takes.iter().map(|taken| values.len() - taken) {
            let end = (first + STRETCH).min(code.half(total) + 1);
            if first < end
                && has_pair(&values[first..end], &values[total + 1 - end..=total - first], wanted)
            {
                return true;
            }
        }
    }
    false
}

/// Whether some value of `rising`, and the one as far from the end of `falling`, add to `wanted`.
#[inline(always)]
fn has_pair(rising: &[u16], falling: &[u16], wanted: u16) -> bool {
    const WIDTH: usize = 256;
    let (low, low_rest) = rising.as_chunks::<WIDTH>();
    let (high_rest, high) = falling.as_rchunks::<WIDTH>();
    for (low, high) in low.iter().zip(high.iter().rev()) {
        let mut least = u16::MAX;
        for lane in 0..WIDTH {
            least = least.min(low[lane] ^ high[WIDTH - 1 - lane] ^ wanted);
        }
        if least == 0 {
            return true;
        }
    }
    low_rest
        .iter()
        .zip(high_rest.iter().rev())
        .fold(false, |found, (a, b)| found | (a ^ b == wanted))
}
