//! One game of a sum, with its positions numbered, so that games of all kinds can stand side by side.

use std::cell::RefCell;
use std::collections::HashMap;

use dashu_int::UBig;

use super::search::{Game, Key, Memory, Search, Worth};
use crate::budget::{Budget, Spent};
use crate::finding::Exit;

/// Left is player 0.
pub trait Part {
    fn read(&self, text: &str) -> Result<Option<u32>, Exit>;

    fn options(&self, at: u32, player: usize, budget: &mut Budget) -> Result<Vec<u32>, Spent>;

    fn is_move(&self, from: u32, to: u32, player: usize) -> bool;

    fn canonical(&self, at: u32) -> u32;

    fn is_partisan(&self) -> bool;

    /// For an impartial game.
    fn may_cycle(&self, at: u32) -> bool;

    /// The Grundy value in normal play.
    fn value(&mut self, at: u32, budget: &mut Budget) -> Option<UBig>;

    fn worth(&mut self, at: u32, budget: &mut Budget) -> Option<Worth>;

    /// The size of a position that is one heap.
    fn lone_heap(&self, at: u32) -> Option<UBig>;
}

pub struct Numbered<G: Game> {
    /// That of both players, or else Left's and Right's, in normal play.
    games: Vec<G>,
    positions: RefCell<Vec<G::Position>>,
    numbers: RefCell<HashMap<G::Position, u32>>,
    memory: Memory<G::Position>,
}

impl<G: Game<Position: Key>> Numbered<G> {
    pub fn boxed<'a>(games: Vec<G>) -> Box<dyn Part + 'a>
    where
        G: 'a,
    {
        Box::new(Self {
            games,
            positions: RefCell::default(),
            numbers: RefCell::default(),
            memory: Memory::default(),
        })
    }

    fn number(&self, position: G::Position) -> u32 {
        let mut positions = self.positions.borrow_mut();
        *self.numbers.borrow_mut().entry(position).or_insert_with_key(|new| {
            positions.push(new.clone());
            positions.len() as u32 - 1
        })
    }

    fn position(&self, number: u32) -> G::Position {
        self.positions.borrow()[number as usize].clone()
    }

    fn game(&self, player: usize) -> &G {
        &self.games[player % self.games.len()]
    }
}

impl<G: Game<Position: Key>> Part for Numbered<G> {
    fn read(&self, text: &str) -> Result<Option<u32>, Exit> {
        Ok(self.games[0].read(text)?.map(|position| self.number(position)))
    }

    fn options(&self, at: u32, player: usize, budget: &mut Budget) -> Result<Vec<u32>, Spent> {
        let options = self.game(player).options(&self.position(at), budget)?;
        budget.afford(400 * (self.positions.borrow().len() + options.len()))?;
        Ok(options.into_iter().map(|next| self.number(next)).collect())
    }

    fn is_move(&self, from: u32, to: u32, player: usize) -> bool {
        self.game(player).is_move(&self.position(from), &self.position(to))
    }

    fn canonical(&self, at: u32) -> u32 {
        self.number(self.games[0].canonical(self.position(at)))
    }

    fn is_partisan(&self) -> bool {
        self.games.len() > 1
    }

    fn may_cycle(&self, at: u32) -> bool {
        self.games[0].may_cycle(&self.position(at))
    }

    fn value(&mut self, at: u32, budget: &mut Budget) -> Option<UBig> {
        let at = self.position(at);
        let placeholder = budget.part(0);
        let mut search =
            Search::new(&mut self.games[0], false, std::mem::replace(budget, placeholder));
        std::mem::swap(&mut search.known, &mut self.memory);
        let value = search.value(&at).ok().flatten();
        self.memory = search.known;
        *budget = search.budget;
        value
    }

    fn worth(&mut self, at: u32, budget: &mut Budget) -> Option<Worth> {
        let at = self.position(at);
        self.games[0].worth(&at, budget)
    }

    fn lone_heap(&self, at: u32) -> Option<UBig> {
        self.games[0].lone_heap(&self.position(at))
    }
}
