//! A lower bound on the shuffles to an order: the greatest of several.
//!
//! Idea: a table has the distances of a few of the cards alone. And where no shuffle parts many
//! neighbours, as with pancakes, each pair that must come together takes its share of a shuffle.
//! Paper: Helmert, "Landmark heuristics for the pancake problem", SoCS 2010.

use std::ops::Range;

use bachet_core::{Job, Stop};
use bachet_search::states::{Guide, Packing, Table};

use super::cards::Kind;
use super::places::Places;

const MOST_TABLES: usize = 3;
const BYTES_AN_ENTRY: u64 = 32;

pub(super) struct Patterns {
    packing: Packing,
    followed: usize,
    /// Each has its fields of a state, and its own packing of them.
    tables: Vec<(Range<usize>, Packing, Table)>,
    gaps: Vec<Gaps>,
}

/// The neighbours at the end that are apart in a state.
struct Gaps {
    /// The places of a ring of cards, or 0 for a pile with a table under it.
    ring: u32,
    /// The fields of each pair of neighbours at the end.
    pairs: Vec<[usize; 2]>,
    /// For a pile, the field of the card that must end on the table, and the place there.
    bottom: Option<(usize, u32)>,
    /// The most pairs that one shuffle brings together.
    most_joined: u32,
}

impl Gaps {
    fn new(packs: &[Vec<u32>], goal: &[u32], is_ring: bool) -> Self {
        let cards = packs[0].len() as u32;
        let mut field_at = vec![None; cards as usize];
        (0..).zip(goal).for_each(|(field, &place)| field_at[place as usize] = Some(field));
        let sides = || (0..cards - u32::from(!is_ring)).map(|place| [place, (place + 1) % cards]);
        let pair =
            |[one, next]: [u32; 2]| Some([field_at[one as usize]?, field_at[next as usize]?]);
        let mut gaps = Self {
            ring: if is_ring { cards } else { 0 },
            pairs: sides().filter_map(pair).collect(),
            bottom: field_at[cards as usize - 1]
                .filter(|_| !is_ring)
                .map(|field| (field, cards - 1)),
            most_joined: 1,
        };
        for pack in packs {
            let were_apart =
                |side: &[u32; 2]| gaps.are_apart(side.map(|place| pack[place as usize]));
            let is_turned = !is_ring && pack[cards as usize - 1] != cards - 1;
            let joined = sides().filter(were_apart).count() as u32 + u32::from(is_turned);
            gaps.most_joined = gaps.most_joined.max(joined);
        }
        gaps
    }

    fn are_apart(&self, [one, other]: [u32; 2]) -> bool {
        one.abs_diff(other) != 1 && one.abs_diff(other) + 1 != self.ring
    }

    fn estimate(&self, places: &[u32]) -> u32 {
        let apart =
            self.pairs.iter().filter(|pair| self.are_apart(pair.map(|field| places[field])));
        let is_lifted = self.bottom.is_some_and(|(field, place)| places[field] != place);
        (apart.count() as u32 + u32::from(is_lifted)).div_ceil(self.most_joined)
    }
}

impl Patterns {
    /// With tables of about so many entries each, in so many bytes.
    pub fn new(
        packs: &[Vec<u32>],
        kinds: &[Kind],
        space: &Places,
        entries: u64,
        memory: u64,
        job: &Job,
    ) -> Result<Self, Stop> {
        let room = memory / MOST_TABLES as u64;
        let entries = entries.min(room / BYTES_AN_ENTRY);
        let mut tables = Vec::new();
        let mut first_field = 0;
        let mut rest = kinds;
        while !rest.is_empty() && tables.len() < MOST_TABLES {
            let (pattern, later) = rest.split_at(kinds_within(rest, packs[0].len(), entries));
            let alone = Places::new(packs, pattern, None, job.simd());
            let table = Table::new(&alone, &alone.state(pattern, 1), entries, room, job)?;
            tables.push((first_field..first_field + alone.followed, alone.packing, table));
            first_field += alone.followed;
            rest = later;
        }
        let goal = space.packing.unpacked(&space.state(kinds, 1));
        let rings = [false, true].into_iter().filter(|_| space.followed == kinds.len());
        let gaps = rings.map(|is_ring| Gaps::new(packs, &goal, is_ring)).collect();
        Ok(Self { packing: space.packing.clone(), followed: space.followed, tables, gaps })
    }
}

/// How many of the first kinds have at most so many arrangements, but at least one.
fn kinds_within(kinds: &[Kind], cards: usize, most: u64) -> usize {
    let mut free = cards;
    let mut arrangements = 1.0;
    let fits = |[places, _]: &&Kind| {
        for taken in 1..=places.len() {
            arrangements *= free as f64 / taken as f64;
            free -= 1;
        }
        arrangements <= most as f64
    };
    kinds.iter().take_while(fits).count().max(1)
}

impl Guide for Patterns {
    fn estimate(&self, states: &[u64], estimates: &mut Vec<u32>) {
        let mut places = vec![0; self.followed];
        let mut alone = Vec::new();
        for state in states.chunks_exact(self.packing.words()) {
            self.packing.unpack(state, &mut places);
            let mut estimate =
                self.gaps.iter().map(|gaps| gaps.estimate(&places)).max().unwrap_or(0);
            for (fields, packing, table) in &self.tables {
                alone.clear();
                packing.pack(&places[fields.clone()], &mut alone);
                estimate = estimate.max(table.distance(&alone));
            }
            estimates.push(estimate);
        }
    }

    fn bytes(&self) -> u64 {
        self.tables.iter().map(|(_, _, table)| table.bytes()).sum()
    }
}
