//! What a placement must satisfy, and how it is scored.

use crate::board::{Board, Cell, Piece, Symmetry};
use crate::budget::{Budget, Spent};
use crate::fields::Fields;
use crate::finding::{Exit, Within, fail, quoted, require};
use crate::lists::sorted_set;

/// Kinds are looked up one by one, so their number is limited.
const MOST_KINDS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rule {
    /// No piece attacks another.
    Independent,
    /// Every open cell is occupied or attacked.
    Dominate { independent: bool, protected: bool },
    /// Given numbers of pieces, scored by the open cells that they occupy or attack.
    Cover { least: bool },
    /// No three points are in line.
    NoThree,
}

pub(crate) struct Kind<'a> {
    pub piece: Piece<'a>,
    /// How many there must be, under [`Rule::Cover`].
    pub number: Option<u64>,
    pub fixed: Vec<Cell>,
}

pub(crate) struct Question<'a> {
    pub board: Board,
    pub rule: Rule,
    /// Exactly one, except under [`Rule::Cover`].
    pub kinds: Vec<Kind<'a>>,
    pub distinct: bool,
    /// It must keep every placement.
    pub symmetry: Option<Symmetry>,
}

impl Rule {
    pub fn wants_least(self) -> bool {
        matches!(self, Self::Dominate { .. } | Self::Cover { least: true })
    }

    pub fn is_better(self, score: u64, other: u64) -> bool {
        if self.wants_least() { score < other } else { score > other }
    }

    pub fn is_independent(self) -> bool {
        matches!(self, Self::Independent | Self::Dominate { independent: true, .. })
    }

    pub fn protects(self) -> bool {
        matches!(self, Self::Dominate { protected: true, .. })
    }
}

impl<'a> Kind<'a> {
    fn new(piece: Piece<'a>, number: Option<u64>) -> Self {
        Self { piece, number, fixed: Vec::new() }
    }
}

impl<'a> Question<'a> {
    /// Reads the input of `place most`, `fewest`, `cover` or `no-three`.
    pub fn read(ask: &str, input: Fields<'a>, board: Board) -> Result<Self, Exit> {
        match ask {
            "place fewest" => {
                let independent = input.flag("independent")?;
                let protected = input.flag("protected")?;
                require!(!(independent && protected), "input is both independent and protected");
                let kind = Kind::new(Piece::read(Piece::name_in(input)?, &board)?, None);
                Self::new(input, board, Rule::Dominate { independent, protected }, vec![kind])
            }
            "place cover" => {
                require!(!board.is_graph(), "a cover is for a board");
                let kinds = read_numbered(input.get("pieces")?, &board).within("input.pieces")?;
                Self::new(input, board, Rule::Cover { least: input.flag("least")? }, kinds)
            }
            "place no-three" => {
                require!(board.is_flat(), "no-three is for a board without joined edges");
                let point = Kind::new(Piece { name: "point", moves: Vec::new() }, None);
                Self::new(input, board, Rule::NoThree, vec![point])
            }
            _ => Self::independent(Piece::name_in(input)?, input, board),
        }
    }

    pub fn independent(piece: &'a str, input: Fields<'a>, board: Board) -> Result<Self, Exit> {
        let kind = Kind::new(Piece::read(piece, &board)?, None);
        Self::new(input, board, Rule::Independent, vec![kind])
    }

    /// Independent pieces, with none given.
    pub fn plain(piece: &'a str, board: Board) -> Result<Self, Exit> {
        let kinds = vec![Kind::new(Piece::read(piece, &board)?, None)];
        Ok(Self { board, rule: Rule::Independent, kinds, distinct: false, symmetry: None })
    }

    fn new(input: Fields, board: Board, rule: Rule, kinds: Vec<Kind<'a>>) -> Result<Self, Exit> {
        let mut question =
            Self { board, rule, kinds, distinct: input.flag("distinct")?, symmetry: None };
        question.fix(&input.list("fixed")?).within("input.fixed")?;
        question.symmetry = Symmetry::asked(input, &|| {
            question.symmetries(&mut Budget::for_replay(question.board.cells()))
        })?;
        Ok(question)
    }

    fn fix(&mut self, entries: &[&str]) -> Result<(), Exit> {
        for &entry in entries {
            let (kind, name) = match entry.split_once('=').filter(|_| !self.board.is_graph()) {
                Some((piece, name)) => (self.kind_named(piece)?, name),
                None => (0, entry),
            };
            self.kinds[kind].fixed.push(self.board.open_cell(name)?);
        }
        for Kind { piece, number, fixed } in &self.kinds {
            let fits = number.is_none_or(|number| fixed.len() as u64 <= number);
            require!(fits, "more of {} are fixed than are to be placed", quoted(piece.name));
        }
        let fixed: Vec<Cell> = self.kinds.iter().flat_map(|kind| kind.fixed.clone()).collect();
        self.board.require_different(&fixed)
    }

    pub fn kind_named(&self, name: &str) -> Result<usize, Exit> {
        match self.kinds.iter().position(|kind| kind.piece.name == name) {
            Some(kind) => Ok(kind),
            None => fail!("{} is not a piece of the question", quoted(name)),
        }
    }

    /// The symmetries by which placements are alike, the identity first.
    pub fn group(&self, budget: &mut Budget) -> Result<Vec<Symmetry>, Spent> {
        let mut group = self.symmetries(budget)?;
        group.truncate(if self.distinct { group.len() } else { 1 });
        Ok(group)
    }

    /// The symmetry that every placement must have, and its powers, short of the identity.
    pub fn required(&self) -> Vec<Symmetry> {
        self.symmetry.map_or(Vec::new(), |symmetry| symmetry.powers())
    }

    fn symmetries(&self, budget: &mut Budget) -> Result<Vec<Symmetry>, Spent> {
        let mut group = Symmetry::of_board(&self.board, budget)?;
        for kind in &self.kinds {
            let fixed = sorted_set(kind.fixed.iter().map(|&cell| self.board.point(cell)));
            group.retain(|symmetry| symmetry.keeps(&fixed));
        }
        Ok(group)
    }

    /// The only kind, under any rule but [`Rule::Cover`].
    pub fn kind(&self) -> &Kind<'a> {
        &self.kinds[0]
    }
}

/// Pieces of one name are alike, however many entries they come in.
fn read_numbered<'a>(entries: Vec<Fields<'a>>, board: &Board) -> Result<Vec<Kind<'a>>, Exit> {
    require!((1..=MOST_KINDS).contains(&entries.len()), "there must be 1 to {MOST_KINDS} kinds");
    let mut room = board.open_cells().count() as u64;
    let mut kinds: Vec<Kind> = Vec::new();
    for entry in entries {
        let name: &str = entry.get("piece")?;
        let number: u64 = entry.get("number")?;
        require!(number <= room, "there are more pieces than open cells");
        room -= number;
        match kinds.iter_mut().find(|kind| kind.piece.name == name) {
            Some(kind) => kind.number = kind.number.map(|earlier| earlier + number),
            None => kinds.push(Kind::new(Piece::read(name, board)?, Some(number))),
        }
    }
    Ok(kinds)
}
