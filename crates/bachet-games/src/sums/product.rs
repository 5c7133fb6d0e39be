//! Any sum, by backward induction on every set of atoms that play can reach. It serves where nothing
//! adds: for players with different moves, and for misère play that need not end.
//!
//! Cost: up to the product of the parts' positions.

use bachet_core::{Halt, Job};

use super::Compound;
use super::atoms::Atoms;
use crate::engine::{Analysis, Game, Label, analyse};
use crate::{Play, Player, Position};

/// The atoms in order, and the player to move if that matters.
type State = (Box<[u32]>, Option<Player>);

fn state(mut atoms: Vec<u32>, player: Option<Player>) -> State {
    atoms.retain(|&atom| atom != 0);
    atoms.sort_unstable();
    (atoms.into(), player)
}

impl Game for Atoms {
    type Position = State;

    fn moves(&self, (atoms, player): &State) -> impl IntoIterator<Item = State> {
        let distinct =
            (0..atoms.len()).filter(|&index| index == 0 || atoms[index - 1] != atoms[index]);
        distinct.flat_map(move |index| {
            self.options(atoms[index], player.unwrap_or_default()).iter().map(move |leaves| {
                let next = [&atoms[..index], leaves, &atoms[index + 1..]].concat();
                state(next, player.map(Player::opponent))
            })
        })
    }
}

pub(super) struct Product<'a> {
    sum: &'a Compound,
    atoms: Atoms,
    analysis: Analysis<State>,
}

impl<'a> Product<'a> {
    pub fn new(sum: &'a Compound, play: Play, job: &Job) -> Result<Self, Halt> {
        let atoms = Atoms::new(&sum.parts, job)?;
        let start = state(atoms.of_all(&sum.parts, None), sum.player());
        let analysis = analyse(&atoms, start, play, job)?;
        Ok(Self { sum, atoms, analysis })
    }

    pub fn start(&self) -> Label {
        self.analysis.start()
    }

    /// What each move leaves, and what is known of that.
    pub fn options(&self) -> impl Iterator<Item = (Position, Label)> {
        self.sum.moves().map(|(index, next)| {
            let atoms = self.atoms.of_all(&self.sum.parts, Some((index, &next)));
            let label = self.analysis.of(&state(atoms, self.sum.player().map(Player::opponent)));
            (self.sum.with(index, next), label.expect("a move reaches it"))
        })
    }
}
