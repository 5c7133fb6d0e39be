//! A position of any game.

use std::fmt;
use std::ops::Deref;

use bachet_core::{Job, Stop};

use crate::{
    Player, Theory, boxes, chomp, dynamic, graph, heaps, partisan, sos, sums, thirty_one, wythoff,
};

/// A position of a named game. It prints as the text from which it is read.
#[derive(Clone, Debug)]
pub enum Position {
    #[doc(hidden)]
    Sum(heaps::Sum),
    #[doc(hidden)]
    Pile(dynamic::Pile),
    #[doc(hidden)]
    Hand(thirty_one::Hand),
    #[doc(hidden)]
    Boxes(boxes::Boxes),
    #[doc(hidden)]
    Pair(wythoff::Pair),
    #[doc(hidden)]
    Shape(chomp::Shape),
    #[doc(hidden)]
    Board(sos::Board),
    #[doc(hidden)]
    Node(graph::Node),
    #[doc(hidden)]
    Heap(partisan::Heap),
    #[doc(hidden)]
    Compound(sums::Compound),
}

impl Position {
    /// The player to move, if the two have different moves. It is no part of the text.
    pub fn player(&self) -> Option<Player> {
        match self {
            Self::Heap(heap) => Some(heap.player),
            Self::Node(node) => node.player,
            Self::Compound(sum) => sum.player(),
            _ => None,
        }
    }

    /// The same with this player to move. An impartial position stays as it is.
    #[must_use]
    pub fn with_player(mut self, player: Player) -> Self {
        self.turn_to(player);
        self
    }

    fn turn_to(&mut self, player: Player) {
        match self {
            Self::Heap(heap) => heap.player = player,
            Self::Node(node) => node.player = node.player.and(Some(player)),
            Self::Compound(sum) => sum.parts.iter_mut().for_each(|it| it.position.turn_to(player)),
            _ => {}
        }
    }

    /// The players whose moves may differ.
    pub(crate) fn movers(&self) -> &'static [Player] {
        &Player::BOTH[..1 + usize::from(self.player().is_some())]
    }

    /// For an impartial position.
    pub(crate) fn can_reach_a_cycle(&self, job: &Job) -> Result<bool, Stop> {
        match self {
            Self::Node(node) => node.can_reach_a_cycle(job),
            Self::Compound(sum) => sum.can_reach_a_cycle(job),
            _ => Ok(false),
        }
    }
}

#[doc(hidden)]
impl Deref for Position {
    type Target = dyn Theory;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Sum(position) => position,
            Self::Pile(position) => position,
            Self::Hand(position) => position,
            Self::Boxes(position) => position,
            Self::Pair(position) => position,
            Self::Shape(position) => position,
            Self::Board(position) => position,
            Self::Node(position) => position,
            Self::Heap(position) => position,
            Self::Compound(position) => position,
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
