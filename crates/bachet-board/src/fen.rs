//! Chess positions in Forsyth–Edwards Notation, on a board of any size and with or without kings.

use bachet_core::{Error, excerpt, refuse};

use crate::{Board, Cell, Piece};

const PIECES: [(char, &str); 6] =
    [('k', "king"), ('q', "queen"), ('r', "rook"), ('b', "bishop"), ('n', "knight"), ('p', "pawn")];

/// The men of a position. Their colours, and the fields after the ranks, are not kept.
#[derive(Clone, Debug)]
pub struct Fen {
    /// As large as the ranks say.
    pub board: Board,
    /// Each kind, in the order of its first man, with its cells.
    pub men: Vec<(Piece, Vec<Cell>)>,
}

impl Fen {
    /// Reads the text if it has ranks, as no list of cells or pieces does.
    pub fn read(text: &str) -> Result<Option<Self>, Error> {
        let mut fields = text.split_whitespace();
        let Some(ranks) = fields.next().filter(|ranks| ranks.contains('/')) else {
            return Ok(None);
        };
        let is_of_play = |field: &str| {
            let is_castling = field.chars().all(|sign| "KQkq".contains(sign));
            let is_number = field.parse::<u32>().is_ok();
            matches!(field, "w" | "b" | "-")
                || is_castling
                || is_number
                || field.parse::<Cell>().is_ok()
        };
        let play: Vec<&str> = fields.collect();
        let starts_with_side = matches!(play.first(), None | Some(&("w" | "b")));
        if !starts_with_side || play.len() > 5 || !play.iter().all(|field| is_of_play(field)) {
            refuse!("`{}` is not the end of a FEN, as in w - - 0 1", excerpt(&play.join(" ")));
        }
        let height = ranks.split('/').count();
        let mut men = Vec::new();
        let mut width = None;
        for (row, rank) in (0..height).rev().zip(ranks.split('/')) {
            let place = format!("rank {} of the FEN, `{}`", row + 1, excerpt(rank));
            let length = read_rank(rank, row as u32, &mut men).map_err(|error| error.at(&place))?;
            let first = *width.get_or_insert(length);
            if length != first {
                refuse!("{place}, has {length} cells, but the top rank has {first}");
            }
        }
        Ok(Some(Self { board: Board::new(width.unwrap_or(0) as usize, height)?, men }))
    }

    /// The cells of each of these kinds, which must be all that the position has.
    pub fn cells_of(self, kinds: &[Piece], sides: [usize; 3]) -> Result<Vec<Vec<Cell>>, Error> {
        self.require_sides(sides)?;
        let mut given = vec![Vec::new(); kinds.len()];
        for (piece, cells) in self.men {
            match kinds.iter().position(|kind| *kind == piece) {
                Some(kind) => given[kind] = cells,
                None => refuse!("the FEN has a {piece}, which is not to be placed"),
            }
        }
        Ok(given)
    }

    /// Refuses a board of another size, on which the ranks would have no one place.
    pub fn require_sides(&self, [width, height, _]: [usize; 3]) -> Result<(), Error> {
        if self.board.sides()[..2] != [width, height] {
            refuse!("the FEN is {}, but the board is {width}x{height}", self.board.size());
        }
        Ok(())
    }
}

/// Adds the men of a rank, and returns its length.
fn read_rank(mut rank: &str, row: u32, men: &mut Vec<(Piece, Vec<Cell>)>) -> Result<u32, Error> {
    let mut column = 0u32;
    while let Some(sign) = rank.chars().next() {
        if sign.is_ascii_digit() {
            let rest = rank.trim_start_matches(|sign: char| sign.is_ascii_digit());
            let empty = rank[..rank.len() - rest.len()].parse().unwrap_or(u32::MAX);
            column = column.saturating_add(empty);
            rank = rest;
            continue;
        }
        if sign == 'p' {
            refuse!("a black pawn attacks down the board, and only White's pawns are known");
        }
        let Some((_, name)) = PIECES.iter().find(|piece| piece.0.eq_ignore_ascii_case(&sign))
        else {
            refuse!("{sign:?} is none of K, Q, R, B, N, P or a number of empty cells");
        };
        let piece = Piece::or_pawn(name)?;
        let cell = Cell::new(column, row);
        match men.iter_mut().find(|kind| kind.0 == piece) {
            Some((_, cells)) => cells.push(cell),
            None => men.push((piece, vec![cell])),
        }
        column = column.saturating_add(1);
        rank = &rank[1..];
    }
    Ok(column)
}
