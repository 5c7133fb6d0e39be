//! What is asked: a board, a goal, and the pieces that are given.

use std::sync::Arc;

use bachet_board::{Board, Cell, Piece, Symmetric, Symmetry};
use bachet_core::symmetry::Isometry;
use bachet_core::{Error, past_limit, refuse};

use crate::Obstacle;

const MOST_KINDS: usize = 16;

/// The indices of the cells of each kind of piece, in order. Only a cover has several kinds.
pub type Placement = Vec<Vec<usize>>;

/// What dominating pieces must do to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guard {
    /// Anything.
    Free,
    /// None is attacked.
    Independent,
    /// Each is attacked.
    Protected,
}

/// What a placement must do, and its *score*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// No piece attacks another. The score is the number of pieces, and more is better.
    Most(Piece),
    /// Every open cell is occupied or attacked. The score is the number of pieces; fewer is better.
    Fewest(Piece, Guard),
    /// So many of each kind stand anywhere. The score is the open cells occupied or attacked.
    Cover {
        /// Kinds that differ from each other, and how many of each, from 1 up.
        army: Vec<(Piece, usize)>,
        /// Whether a lower score is better.
        least: bool,
    },
    /// No three points lie on a straight line of any slope, which nothing blocks. The score is the
    /// number of points, and more is better. The board is flat, with no edges joined.
    NoThree,
}

impl Goal {
    /// The kinds of piece. Points have none.
    pub fn kinds(&self) -> Vec<Piece> {
        match self {
            Self::Most(piece) | Self::Fewest(piece, _) => vec![piece.clone()],
            Self::Cover { army, .. } => army.iter().map(|(piece, _)| piece.clone()).collect(),
            Self::NoThree => Vec::new(),
        }
    }

    /// Whether a lower score is better.
    pub fn wants_least(&self) -> bool {
        matches!(self, Self::Fewest(..) | Self::Cover { least: true, .. })
    }
}

/// A question about placements.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) board: Arc<Board>,
    pub(crate) goal: Goal,
    /// Part of every placement, and counted in its score.
    pub(crate) fixed: Placement,
    /// It keeps every placement. Unless one is asked for, it is the identity.
    pub(crate) symmetry: Symmetry,
}

impl Problem {
    /// `fixed` has the given cells of each kind of piece, and may leave out kinds at the end.
    pub fn new(
        board: impl Into<Arc<Board>>,
        goal: Goal,
        fixed: &[Vec<Cell>],
    ) -> Result<Self, Error> {
        let board = board.into();
        let kinds = if let Goal::Cover { army, .. } = &goal { army.len() } else { 1 };
        if kinds > MOST_KINDS {
            past_limit!("{kinds} kinds of piece are past the limit of {MOST_KINDS}");
        }
        if fixed.len() > kinds {
            refuse!("cells are given for {} kinds of piece, but there are {kinds}", fixed.len());
        }
        goal.kinds().iter().try_for_each(|piece| board.admit(piece))?;
        let mut placed: Placement = vec![Vec::new(); kinds];
        let mut taken = std::collections::HashSet::new();
        for (indices, cells) in placed.iter_mut().zip(fixed) {
            for &cell in cells {
                indices.push(board.stand(cell)?);
                if !taken.insert(cell) {
                    refuse!("two pieces are given on {}", board.name(cell));
                }
            }
            indices.sort_unstable();
        }
        match &goal {
            Goal::Cover { army, .. } => check_army(&board, army, &placed)?,
            Goal::NoThree if !board.is_unglued() || board.sides()[2] > 1 => {
                refuse!("no three in line is for flat boards: give N or WxH")
            }
            _ => {}
        }
        let symmetry = Symmetry::new(Isometry::IDENTITY, board.sides());
        Ok(Self { board, goal, fixed: placed, symmetry })
    }

    /// Keeps to the placements that a map leaves unchanged. The board and the given pieces must have
    /// that symmetry.
    pub fn symmetric(self, map: Symmetric) -> Result<Self, Error> {
        let symmetry = map.of(&self.board)?;
        if !self.symmetries().contains(&symmetry) {
            return Err(map.refusal("given pieces"));
        }
        Ok(Self { symmetry, ..self })
    }

    /// Whether only some symmetric placements are wanted.
    pub fn is_symmetric(&self) -> bool {
        !self.symmetry.is_identity()
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The goal.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The given pieces.
    pub fn fixed(&self) -> &Placement {
        &self.fixed
    }

    /// The symmetries of the board with its given pieces, the identity first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        self.board.symmetries(&self.fixed)
    }

    /// The piece of a [`Goal::Most`], the one goal that is counted at any size.
    pub fn independent_piece(&self) -> Result<&Piece, Error> {
        match &self.goal {
            Goal::Most(piece) => Ok(piece),
            _ => refuse!("only pieces of which none attacks another are counted by size"),
        }
    }

    /// Two given pieces that attack each other, if all are of this kind.
    pub(crate) fn clash(&self, piece: &Piece) -> Option<Obstacle> {
        let given = &self.fixed[0];
        let is_given = |index: usize| given.binary_search(&index).is_ok();
        given.iter().find_map(|&from| {
            let attacked = self.board.attacks_among(piece, from, is_given);
            let to = attacked.into_iter().find(|&index| is_given(index))?;
            Some(Obstacle::Clash([from, to].map(|index| self.board.cell(index))))
        })
    }
}

fn check_army(board: &Board, army: &[(Piece, usize)], fixed: &Placement) -> Result<(), Error> {
    if board.is_graph() {
        refuse!("a cover is for a board, and not for a graph: try `place fewest`");
    }
    for (kind, (piece, number)) in army.iter().enumerate() {
        if !piece.rides(board.sides()[2]).into_iter().all(|ride| board.has_lines(ride)) {
            let noun = board.glue().noun();
            refuse!("a cover of a {noun} takes no piece that rides aslant, as a {piece} does");
        }
        if *number == 0 {
            refuse!("give at least one {piece}, or leave that piece out");
        }
        if let Some((same, _)) = army[..kind].iter().find(|other| other.0 == *piece) {
            refuse!("{same} and {piece} are the same piece: name it once");
        }
        if fixed[kind].len() > *number {
            refuse!(
                "{} cells are given for {piece}, but only {number} to place",
                fixed[kind].len()
            );
        }
    }
    let pieces = army.iter().fold(0usize, |sum, kind| sum.saturating_add(kind.1));
    match board.open().count() {
        _ if pieces == 0 => refuse!("name a piece, and how many of it to place"),
        cells if pieces > cells => refuse!("{pieces} pieces do not fit on {cells} cells"),
        _ => Ok(()),
    }
}
