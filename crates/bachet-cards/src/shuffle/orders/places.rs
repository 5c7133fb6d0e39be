//! The places of some cards, as the states of the general engine.

use std::collections::HashSet;
use std::ops::Range;

use bachet_core::permutation::inverse;
use bachet_core::simd::Simd;
use bachet_search::states::{Packing, Ranks, Space, State, Way};

use super::cards::Kind;
use super::narrow::Narrow;
use crate::shuffle::group::Chain;

/// The ranks of arrangements serve if they are at most so many times the members of the group.
const MOST_SPARE_RANKS: u64 = 4;

/// A state has the place of each card that is followed. Those of alike cards rise.
pub(super) struct Places {
    pub packing: Packing,
    pub followed: usize,
    /// The fields of each kind that has several cards.
    alike: Vec<Range<usize>>,
    /// For each way and each shuffle, where the card in each place goes.
    maps: [Vec<Vec<u32>>; 2],
    is_reversible: bool,
    narrow: Option<Narrow>,
    chain: Option<Chain>,
}

impl Places {
    /// With a `chain`, the kinds must be its base.
    pub fn new(packs: &[Vec<u32>], kinds: &[Kind], chain: Option<Chain>, simd: Simd) -> Self {
        let cards = packs[0].len();
        let mut followed = 0;
        let mut alike = Vec::new();
        for [places, _] in kinds {
            alike.extend((places.len() > 1).then_some(followed..followed + places.len()));
            followed += places.len();
        }
        let maps: [Vec<_>; 2] = [packs.iter().map(|pack| inverse(pack)).collect(), packs.to_vec()];
        let known: HashSet<&Vec<u32>> = packs.iter().collect();
        let is_reversible = maps[0].iter().all(|undone| known.contains(undone));
        let is_narrow = cards <= Narrow::MOST_CARDS && alike.is_empty();
        let narrow = is_narrow.then(|| Narrow::new(&maps, followed, simd));
        let packing =
            Packing::new(followed, cards.max(if is_narrow { Narrow::MOST_CARDS } else { 0 }));
        Self { packing, followed, alike, maps, is_reversible, narrow, chain }
    }

    /// The state of its kinds at the start, which is end 0, or at end 1.
    pub fn state(&self, kinds: &[Kind], end: usize) -> State {
        self.packing.packed(&kinds.iter().flat_map(|kind| kind[end].clone()).collect::<Vec<_>>())
    }

    /// The shuffle of each step of a path.
    pub fn turns(&self, path: &[State]) -> impl Iterator<Item = usize> {
        path.windows(2).map(|pair| {
            let mut found = Vec::new();
            self.neighbours(&pair[0], Way::Forward, &mut found);
            let turn = found.chunks_exact(self.words()).position(|next| next == pair[1]);
            turn.expect("a shuffle led there")
        })
    }

    /// Where every card is, if there is a chain to tell that from the base.
    pub fn member(&self, state: &[u64]) -> Option<Vec<u32>> {
        let chain = self.chain.as_ref()?;
        Some(chain.member(chain.rank(&mut self.packing.unpacked(state))))
    }
}

impl Space for Places {
    fn words(&self) -> usize {
        self.packing.words()
    }

    fn is_reversible(&self) -> bool {
        self.is_reversible
    }

    fn neighbours(&self, states: &[u64], way: Way, found: &mut Vec<u64>) {
        if let Some(narrow) = &self.narrow {
            return narrow.neighbours(states, way, found);
        }
        let mut places = vec![0; self.followed];
        let mut moved = places.clone();
        for state in states.chunks_exact(self.words()) {
            self.packing.unpack(state, &mut places);
            for map in &self.maps[way as usize] {
                moved
                    .iter_mut()
                    .zip(&places)
                    .for_each(|(moved, &place)| *moved = map[place as usize]);
                self.alike.iter().for_each(|kind| moved[kind.clone()].sort_unstable());
                self.packing.pack(&moved, found);
            }
        }
    }

    fn ranks(&self) -> Option<&dyn Ranks> {
        let members = self.chain.as_ref()?.size();
        match &self.narrow {
            Some(narrow) if narrow.count() <= MOST_SPARE_RANKS * members => Some(narrow),
            _ => Some(self),
        }
    }
}

/// By the chain of stabilisers.
impl Ranks for Places {
    fn count(&self) -> u64 {
        self.chain.as_ref().map_or(0, Chain::size)
    }

    fn rank(&self, states: &[u64], ranks: &mut Vec<u64>) {
        let Some(chain) = &self.chain else { return };
        let mut places = vec![0; self.followed];
        ranks.extend(states.chunks_exact(self.words()).map(|state| {
            self.packing.unpack(state, &mut places);
            chain.rank(&mut places)
        }));
    }

    fn unrank(&self, ranks: &[u64], states: &mut Vec<u64>) {
        let Some(chain) = &self.chain else { return };
        let mut places = vec![0; self.followed];
        for &rank in ranks {
            chain.unrank(rank, &mut places);
            self.packing.pack(&places, states);
        }
    }
}
