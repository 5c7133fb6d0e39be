//! The part of the input that all sliding questions share, and positions read against it.

use super::board::Board;
use super::moves::{Metric, Moves, Notation};
use super::tray::{Size, Tray};
use crate::decimal;
use crate::envelope::Answer;
use crate::fields::Fields;
use crate::finding::{Exit, Within, fail, quoted, require};

pub struct Puzzle {
    pub tray: Tray,
    pub metric: Metric,
    pub notation: Notation,
    /// The goal cell of each tile, the blank being tile 0.
    home_of_tile: Vec<u32>,
}

impl Puzzle {
    pub fn read(input: Fields) -> Result<Self, Exit> {
        let size = Size::parse(input.get("size")?).within("input.size")?;
        let goal = read_tiles(input, "goal", size)?;
        let mut home_of_tile = vec![0; goal.len()];
        for (cell, &tile) in goal.iter().enumerate() {
            home_of_tile[tile as usize] = cell as u32;
        }
        let (tray, metric, notation) = rules(input, size)?;
        Ok(Self { tray, metric, notation, home_of_tile })
    }

    pub fn blank_home(&self) -> usize {
        self.home_of_tile[0] as usize
    }

    /// The goal cell of a numbered tile, if there is such a tile.
    pub fn home_of(&self, tile: u64) -> Option<usize> {
        let tile = usize::try_from(tile).ok().filter(|&tile| tile > 0)?;
        self.home_of_tile.get(tile).map(|&home| home as usize)
    }

    /// Reads the field `position`.
    pub fn position(&self, fields: Fields) -> Result<Board<'_>, Exit> {
        self.board(fields.get("position")?).within(&fields.path("position"))
    }

    pub fn board(&self, text: &str) -> Result<Board<'_>, Exit> {
        let mut cells = parse_tiles(text, self.tray.size)?;
        let mut blank = 0;
        for (cell, content) in cells.iter_mut().enumerate() {
            if *content == 0 {
                blank = cell;
            }
            *content = self.home_of_tile[*content as usize];
        }
        Ok(Board::new(&self.tray, cells, blank))
    }

    /// Reads `result.position` and requires it to be the value too.
    pub fn headline_position(&self, answer: &Answer) -> Result<Board<'_>, Exit> {
        answer.expect_names(answer.result.get("position")?)?;
        self.position(answer.result)
    }

    /// Reads the field `moves`.
    pub fn moves(&self, fields: Fields) -> Result<Moves, Exit> {
        Moves::parse(fields.get("moves")?, self.notation).within(&fields.path("moves"))
    }

    /// Reads `moves` and `length`, and requires them to be a solution and its length.
    pub fn solution(&self, result: Fields, start: &mut Board) -> Result<Moves, Exit> {
        let moves = self.moves(result)?;
        moves.require_solution(start).within("result.moves")?;
        result.expect("length", moves.length(self.metric))?;
        Ok(moves)
    }
}

/// The bars, the metric and the notation.
pub fn rules(input: Fields, size: Size) -> Result<(Tray, Metric, Notation), Exit> {
    let mut tray = Tray::new(size);
    for wall in input.list("walls")? {
        tray.bar(wall).within("input.walls")?;
    }
    let metric = match input.optional("metric")? {
        None | Some("single") => Metric::Single,
        Some("multi") => Metric::Multi,
        Some(other) => fail!("input.metric is {}, not single or multi", quoted(other)),
    };
    let notation = match input.optional("notation")? {
        None | Some("tile") => Notation::Tile,
        Some("blank") => Notation::Blank,
        Some(other) => fail!("input.notation is {}, not tile or blank", quoted(other)),
    };
    Ok((tray, metric, notation))
}

fn read_tiles(fields: Fields, name: &str, size: Size) -> Result<Vec<u32>, Exit> {
    parse_tiles(fields.get(name)?, size).within(&fields.path(name))
}

fn parse_tiles(text: &str, size: Size) -> Result<Vec<u32>, Exit> {
    let cells = size.cells();
    let given = 1 + text.bytes().filter(|byte| matches!(byte, b' ' | b'/')).count();
    require!(given == cells, "the number of cells is {given}, but the size has {cells}");
    // A box of one level is also a tray, and may be written as either.
    let flat = size.is_box && (size.sides[2] > 1 || !text.contains('/'));
    let row_length = if flat { cells } else { size.sides[0] as usize };

    let mut tiles = Vec::with_capacity(cells);
    let mut seen = vec![false; cells];
    for (number, row) in (1usize..).zip(text.split('/')) {
        let before = tiles.len();
        for word in row.split(' ') {
            let Some(tile) = decimal::small(word).filter(|&tile| (tile as usize) < cells) else {
                fail!("{} on cell {} is not a tile of this tray", quoted(word), tiles.len() + 1);
            };
            require!(!seen[tile as usize], "{tile} appears twice");
            seen[tile as usize] = true;
            tiles.push(tile);
        }
        let length = tiles.len() - before;
        require!(length == row_length, "row {number} has length {length}, not {row_length}");
    }
    Ok(tiles)
}
