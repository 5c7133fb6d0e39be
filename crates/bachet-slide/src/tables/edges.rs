//! A pattern's table, rewritten so that a search reads it in one step.
//!
//! Idea: the cells of the pattern's tiles are the digits of an index, so a move adds a constant to
//! it. The entry has a bit for each tile's step to the right, and one for its step down, which says
//! whether the distance falls. A step back does the opposite. The blank's region needs no room,
//! since the blank stands where the tile goes.
//! Cost: about twenty times the memory, for half the time a node.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU16, AtomicUsize, Ordering::Relaxed};

use bachet_core::cache::Table;
use bachet_core::pages::Pages;
use bachet_core::simd::prefetch;
use bachet_core::{Job, Stop};
use rayon::prelude::*;

use super::cohorts::sets;
use super::grid::{Cells, Grid, before, each};
use super::orders::{MOST_SEARCHED_TILES, WORD_BITS, shift};
use super::pattern::{Numbering, Pattern, Target};
use crate::Metric;

/// How many sets of cells a thread takes at a time.
const SHARE: usize = 64;

/// The size of a pattern's edges, if the tray is flat and their index fits 32 bits.
pub(crate) fn bytes(grid: &Grid, tiles: usize) -> Option<u64> {
    let entries = u32::try_from(grid.cells()).ok()?.checked_pow(tiles as u32)?;
    (grid.tray.size.depth() == 1).then_some(2 * u64::from(entries))
}

pub(crate) fn name(grid: &Grid, target: Target) -> String {
    format!("{}-edges", target.name(grid, Metric::Single))
}

/// The bit of an entry for the step of the pattern's `tile` to a cell so much higher.
pub(crate) fn bit(tile: usize, rise: usize) -> usize {
    2 * tile + usize::from(rise > 1)
}

/// Reads the edges from the cache or builds them. Each entry is two bytes, the lower first.
pub(crate) fn open(grid: &Grid, pattern: &Pattern, job: &Job) -> Result<Table, Stop> {
    let bytes = bytes(grid, pattern.target.tiles()).and_then(|bytes| bytes.try_into().ok());
    let bytes: usize = bytes.ok_or(Stop::Memory)?;
    let table =
        job.cache().get(&name(grid, pattern.target), || build(grid, pattern, bytes, job))?;
    assert_eq!(table.len(), bytes, "the name of a table settles its size");
    Ok(table)
}

fn build(grid: &Grid, pattern: &Pattern, bytes: usize, job: &Job) -> Result<Pages, Stop> {
    let orders = &pattern.numbering.orders;
    // For each order, the tile in each place.
    let tiles_in = |order: usize| {
        let mut tiles = [0; MOST_SEARCHED_TILES];
        for (tile, place) in (0..).zip(orders.places(order / WORD_BITS, order % WORD_BITS)) {
            tiles[usize::from(place)] = tile;
        }
        tiles
    };
    let tiles_in: Vec<[u8; MOST_SEARCHED_TILES]> = (0..orders.count()).map(tiles_in).collect();
    let mut table = Pages::zeroed(bytes)?;
    let words: &mut [u16] = bytemuck::cast_slice_mut(&mut table);
    // SAFETY: an `AtomicU16` is laid out as a `u16` is, pages are aligned for any type, and the
    // words are borrowed uniquely for as long as this lives.
    let entries = unsafe { &*(std::ptr::from_mut(words) as *const [AtomicU16]) };
    let sets: Vec<Cells> = sets(grid, orders.tiles).collect();
    let done = AtomicUsize::new(0);
    let fill = |share: &[Cells]| {
        job.check()?;
        let done = done.fetch_add(share.len(), Relaxed);
        job.progress("rewriting a table for speed", done as u64, Some(sets.len() as u64));
        share.iter().for_each(|&set| fill(grid, pattern, set, &tiles_in, entries));
        Ok(())
    };
    job.in_parallel(|| sets.par_chunks(SHARE).try_for_each(fill))?;
    Ok(table)
}

/// Writes the entries of every order of the tiles on a set of cells.
fn fill(
    grid: &Grid,
    pattern: &Pattern,
    set: Cells,
    tiles_in: &[[u8; MOST_SEARCHED_TILES]],
    entries: &[AtomicU16],
) {
    /// How far ahead an entry is asked for. No two lie near each other.
    const AHEAD: usize = 16;
    let Numbering { cohorts, orders } = &*pattern.numbering;
    let bits_of = |set: Cells, blank: usize| {
        &pattern.bits[cohorts.of(set, blank) * orders.words * WORD_BITS / 8..]
    };
    let is_odd = grid.colour(set ^ pattern.target.set) as u8;
    let weights: [usize; MOST_SEARCHED_TILES] =
        std::array::from_fn(|tile| grid.cells().wrapping_pow(tile as u32));
    let mut words = vec![0u16; tiles_in.len()];
    let mut indices = vec![0; tiles_in.len()];
    for from in each(set) {
        let place = before(set, from);
        for (index, tiles) in indices.iter_mut().zip(tiles_in) {
            *index += from * weights[usize::from(tiles[place]) % MOST_SEARCHED_TILES];
        }
        let others = set ^ 1 << from;
        for to in each(grid.neighbours[from] & !set).filter(|&to| to > from) {
            let here = bits_of(set, to);
            let there = bits_of(others | 1 << to, from);
            let successors = orders.successors_of(shift(others, from, to));
            for (order, ((word, tiles), &next)) in
                words.iter_mut().zip(tiles_in).zip(successors).enumerate()
            {
                // The tables hold a distance's second bit, which a rise changes just if it is odd.
                let falls = here[order / 8] >> (order % 8)
                    ^ there[usize::from(next / 8)] >> (next % 8)
                    ^ is_odd;
                *word |= u16::from(falls & 1) << bit(tiles[place].into(), to - from);
            }
        }
    }
    for (order, (&index, word)) in indices.iter().zip(words).enumerate() {
        prefetch(entries.as_ptr().wrapping_add(indices[(order + AHEAD).min(indices.len() - 1)]));
        entries[index].store(word.to_le(), Relaxed);
    }
}
