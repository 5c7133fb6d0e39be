//! Draws by walking through a sweep whose every layer is kept, with the completions of each state.

use bachet_core::exact::UBig;
use bachet_core::{Job, Random, Stop};
use bachet_search::graph::{Lists, NONE};
use rustc_hash::FxHashMap;

use crate::independent::graph::{Orbits, poll};

const MOST_STATES: usize = 1 << 23;
const BYTES_A_STATE: usize = 128;

/// The orbits ahead that are attacked, from the lowest bit, and the pieces still to place.
type State = (u128, usize);

pub struct Layers<'a> {
    orbits: &'a Orbits<'a>,
    pieces: usize,
    /// For each orbit, those ahead that it attacks.
    attacks: Vec<u128>,
    /// Before each orbit and after the last, the states and their completions.
    layers: Vec<FxHashMap<State, UBig>>,
}

impl<'a> Layers<'a> {
    /// There are none if the board is too wide.
    pub fn new(
        orbits: &'a Orbits<'a>,
        cliques: &Lists,
        pieces: usize,
        job: &Job,
    ) -> Result<Option<Self>, Stop> {
        let Some(attacks) = (0..orbits.len() as u32).map(|it| attacks_ahead(orbits, it)).collect()
        else {
            return Ok(None);
        };
        let start = FxHashMap::from_iter([((0, pieces), UBig::ZERO)]);
        let mut this = Self { orbits, pieces, attacks, layers: vec![start] };
        let mut states = 0;
        for (orbit, room) in room_after(orbits, cliques).into_iter().enumerate() {
            let mut layer = FxHashMap::default();
            for (turn, &state) in this.layers[orbit].keys().enumerate() {
                poll(job, turn)?;
                let next = this.follow(orbit, state).into_iter().flatten();
                layer.extend(next.filter(|next| next.1 <= room).map(|next| (next, UBig::ZERO)));
            }
            states += layer.len();
            job.check()?;
            if states > MOST_STATES || job.afford(states * (BYTES_A_STATE + pieces / 2)).is_err() {
                return Ok(None);
            }
            this.layers.push(layer);
        }
        this.layers[orbits.len()] = FxHashMap::from_iter([((0, 0), UBig::ONE)]);
        for orbit in (0..orbits.len()).rev() {
            job.check()?;
            let mut layer = std::mem::take(&mut this.layers[orbit]);
            for (&state, ways) in &mut layer {
                *ways = this.options(orbit, state).into_iter().map(|option| option.1).sum();
            }
            layer.retain(|_, ways| !ways.is_zero());
            this.layers[orbit] = layer;
        }
        Ok(Some(this))
    }

    /// The states without an orbit, and with it.
    fn follow(&self, orbit: usize, (attacked, left): State) -> [Option<State>; 2] {
        let fewer =
            left.checked_sub(self.orbits.weight(orbit as u32)).filter(|_| attacked & 1 == 0);
        [Some((attacked >> 1, left)), fewer.map(|left| (attacked >> 1 | self.attacks[orbit], left))]
    }

    fn options(&self, orbit: usize, state: State) -> Vec<(State, UBig)> {
        let next = self.follow(orbit, state).into_iter().flatten();
        next.filter_map(|next| Some((next, self.layers[orbit + 1].get(&next)?.clone()))).collect()
    }

    /// The vertices of a placement, if there is any.
    pub fn draw(&self, random: &mut Random) -> Option<Vec<u32>> {
        let mut state =
            Some((0, self.pieces)).filter(|start| self.layers[0].contains_key(start))?;
        let mut placed = Vec::new();
        for orbit in 0..self.orbits.len() {
            let next = random.weighted(self.options(orbit, state));
            if next.1 < state.1 {
                placed.extend(self.orbits.members.get(orbit as u32));
            }
            state = next;
        }
        Some(placed)
    }
}

fn attacks_ahead(orbits: &Orbits<'_>, orbit: u32) -> Option<u128> {
    let mut attacks = Some(0);
    orbits.each_neighbour(orbit, |other| {
        if other > orbit {
            attacks =
                attacks.zip(1u128.checked_shl(other - orbit - 1)).map(|(bits, bit)| bits | bit);
        }
    });
    attacks
}

/// For each orbit, how many cliques have a cell in a later one.
fn room_after(orbits: &Orbits<'_>, cliques: &Lists) -> Vec<usize> {
    let mut room = vec![0; orbits.len()];
    for clique in cliques.iter() {
        let members = clique.iter().map(|&vertex| orbits.orbit_of[vertex as usize]);
        if let Some(last @ 1..) = members.filter(|&orbit| orbit != NONE).max() {
            room[last as usize - 1] += 1;
        }
    }
    (1..room.len()).rev().for_each(|orbit| room[orbit - 1] += room[orbit]);
    room
}
