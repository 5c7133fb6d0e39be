//! The endings of a unit, filed for the join.
//!
//! An ending's cards go in pairs, from the highest down, and a pair's two places name a row. The
//! three highest pairs are its tail, and the rest its head. Endings with one head are kept together.

/// The most cards in an ending.
pub(super) const MOST_CARDS: usize = 10;
pub(super) const PAIRS: usize = MOST_CARDS / 2;
pub(super) const HEAD: usize = 2;
/// The join adds up so many tails at once.
pub(super) const BATCH: usize = 16;
/// No two places name this row, so it stays empty, and fills up a batch.
const NO_ROW: u8 = u8::MAX;
const ROWS: usize = MOST_CARDS * MOST_CARDS;

/// For every two cards, the row for their two places.
pub(super) type Ending = [u8; PAIRS];
pub(super) type Tail = [u8; PAIRS - HEAD];

/// Enters in an ending of `cards` cards that the one in this column lies at this place.
#[inline(always)]
pub(super) fn lay(ending: &mut Ending, cards: usize, column: usize, place: u32) {
    let slot = MOST_CARDS - cards + column;
    ending[slot / 2] += place as u8 * if slot.is_multiple_of(2) { cards as u8 } else { 1 };
}

#[derive(Clone, Default)]
pub(super) struct Endings {
    /// Each head, with the number of its batches.
    heads: Vec<([u8; HEAD], usize)>,
    tails: Vec<Tail>,
}

impl Endings {
    /// Replaces the contents, by a counting sort.
    pub fn file(&mut self, endings: &[Ending]) {
        let key = |ending: &Ending| usize::from(ending[0]) * ROWS + usize::from(ending[1]);
        let mut next = vec![0; endings.iter().map(key).max().map_or(0, |most| most + 1)];
        endings.iter().for_each(|ending| next[key(ending)] += 1);
        self.heads.clear();
        let mut filled = 0;
        for (key, next) in next.iter_mut().enumerate().filter(|(_, count)| **count > 0) {
            let batches = usize::div_ceil(*next, BATCH);
            self.heads.push(([(key / ROWS) as u8, (key % ROWS) as u8], batches));
            *next = filled;
            filled += batches * BATCH;
        }
        self.tails.clear();
        self.tails.resize(filled, [NO_ROW; PAIRS - HEAD]);
        for ending @ &[_, _, ref tail @ ..] in endings {
            let next = &mut next[key(ending)];
            self.tails[*next] = *tail;
            *next += 1;
        }
    }

    /// Each head, with its tails.
    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = ([u8; HEAD], &[[Tail; BATCH]])> {
        let mut rest = self.tails.as_chunks().0;
        self.heads.iter().map(move |&(head, batches)| {
            let tails;
            (tails, rest) = rest.split_at(batches);
            (head, tails)
        })
    }
}
