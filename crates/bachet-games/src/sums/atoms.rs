//! All that the parts of a sum can become, numbered: each single heap, node or board is an *atom*.

use bachet_core::exact::UBig;
use bachet_core::{Halt, Job, past_limit};
use bachet_search::graph::Lists;
use rustc_hash::FxHashMap;

use super::Part;
use crate::numbers::at_most;
use crate::{Player, Position};

pub(crate) const MOST_COUNTERS: usize = 2_000;
/// What an atom takes with its name, besides its options.
const BYTES_AN_ATOM: usize = 400;

/// What a move leaves: two atoms, or the empty game for one or both.
pub(crate) type Leaves = [u32; 2];

/// Atom 0 is the empty game.
pub(crate) struct Atoms {
    /// For each atom, the options of Left. They are Right's too, unless he has his own.
    left: Vec<Vec<Leaves>>,
    right: FxHashMap<u32, Vec<Leaves>>,
    /// For each game of heaps, the atom before its heap of 1.
    offsets: FxHashMap<usize, u32>,
    /// For the other games, the atom of each position.
    named: FxHashMap<(usize, String), u32>,
    bytes: usize,
}

/// Whether the heaps among some parts are few and small enough to be searched.
pub(crate) fn are_small(parts: &[Part]) -> bool {
    let heaps = parts.iter().filter_map(Part::as_sum).flat_map(|sum| &sum.heaps);
    at_most(&heaps.sum(), MOST_COUNTERS).is_some()
}

fn small(heap: &UBig) -> usize {
    heap.try_into().expect("the counters are few")
}

impl Atoms {
    pub fn new(parts: &[Part], job: &Job) -> Result<Self, Halt> {
        if !are_small(parts) {
            past_limit!(
                "this sum has to be searched, and is past the limit of {MOST_COUNTERS} counters"
            );
        }
        let mut atoms = Self {
            left: vec![Vec::new()],
            right: FxHashMap::default(),
            offsets: FxHashMap::default(),
            named: FxHashMap::default(),
            bytes: 0,
        };
        for part in parts {
            let Some(sum) = part.as_sum() else {
                atoms.add_reachable(part, job)?;
                continue;
            };
            let offset = atoms.left.len() as u32 - 1;
            atoms.offsets.insert(part.game, offset);
            for heap in 1..=sum.heaps.iter().max().map_or(0, small) {
                let atom = |heap: usize| if heap == 0 { 0 } else { offset + heap as u32 };
                let options = sum.rules.options(heap).map(|parts| parts.map(atom)).collect();
                let options = atoms.charged(options, job)?;
                atoms.left.push(options);
            }
        }
        Ok(atoms)
    }

    fn charged(&mut self, options: Vec<Leaves>, job: &Job) -> Result<Vec<Leaves>, Halt> {
        job.check()?;
        self.bytes += 2 * size_of_val(&options[..]);
        job.afford(self.bytes + BYTES_AN_ATOM * self.left.len())?;
        Ok(options)
    }

    fn add_reachable(&mut self, Part { game, position }: &Part, job: &Job) -> Result<(), Halt> {
        let mut open = Vec::new();
        self.number(*game, position.clone(), &mut open);
        while let Some((atom, position)) = open.pop() {
            for &player in position.movers() {
                let mut options = Vec::new();
                for next in position.clone().with_player(player).options() {
                    options.push([0, self.number(*game, next, &mut open)]);
                    self.charged(Vec::new(), job)?;
                }
                let options = self.charged(options, job)?;
                match player {
                    Player::Left => self.left[atom as usize] = options,
                    Player::Right => drop(self.right.insert(atom, options)),
                }
            }
        }
        Ok(())
    }

    fn number(&mut self, game: usize, position: Position, open: &mut Vec<(u32, Position)>) -> u32 {
        *self.named.entry((game, position.key())).or_insert_with(|| {
            let atom = self.left.len() as u32;
            self.left.push(Vec::new());
            open.push((atom, position));
            atom
        })
    }

    pub fn len(&self) -> usize {
        self.left.len()
    }

    pub fn options(&self, atom: u32, player: Player) -> &[Leaves] {
        let own = (player == Player::Right).then(|| self.right.get(&atom)).flatten();
        own.unwrap_or(&self.left[atom as usize])
    }

    /// Those of a position that a part can come to.
    pub fn of(&self, game: usize, position: &Position) -> Vec<u32> {
        let Position::Sum(sum) = position else { return vec![self.named[&(game, position.key())]] };
        let heaps = sum.heaps.iter().filter(|heap| !heap.is_zero());
        heaps.map(|heap| self.offsets[&game] + small(heap) as u32).collect()
    }

    /// Those of all the parts, with one of them perhaps replaced.
    pub fn of_all(&self, parts: &[Part], changed: Option<(usize, &Position)>) -> Vec<u32> {
        let atoms = parts.iter().enumerate().flat_map(|(index, part)| {
            self.of(part.game, changed.filter(|it| it.0 == index).map_or(&part.position, |it| it.1))
        });
        atoms.collect()
    }

    /// Each atom after its options, unless play can go round in a cycle.
    pub fn options_first(&self) -> Option<Vec<u32>> {
        let moves = (0..)
            .zip(&self.left)
            .flat_map(|(from, options)| options.as_flattened().iter().map(move |&to| [to, from]));
        let sources = Lists::from_pairs(self.len(), moves);
        let mut open: Vec<usize> = self.left.iter().map(|options| 2 * options.len()).collect();
        let mut order: Vec<u32> =
            (0..self.len() as u32).filter(|&it| open[it as usize] == 0).collect();
        let mut next = 0;
        while let Some(&atom) = order.get(next) {
            next += 1;
            for &source in sources.get(atom) {
                open[source as usize] -= 1;
                order.extend((open[source as usize] == 0).then_some(source));
            }
        }
        (order.len() == self.len()).then_some(order)
    }
}
