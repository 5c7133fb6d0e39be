//! Files of positions: one to a line, grids, size lines, a count, titles, goals, or a table.
//!
//! No tile stands twice in a position, which is what tells a grid from a list of flat positions.

use std::collections::HashSet;

use bachet_core::read::grid::{self, Gap, Row};
use bachet_core::{Error, refuse};

use super::goal::with_goals;
use super::tile::{is_cell, tile};
use super::{from_rows, table, tidied};
use crate::{Position, Size};

/// One item of a file. A bad item does not spoil the others.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The position, or what is wrong with it.
    pub position: Result<Position, Error>,
    /// The goal that the file gives it.
    pub goal: Option<String>,
    /// What a table calls it, if that has a column `id`, `name` or `instance`.
    pub id: Option<String>,
}

impl Listed {
    fn new(row: &Row<'_>, position: Result<Position, Error>) -> Self {
        Self { line: row.line.number, position, goal: None, id: None }
    }

    fn is_good(&self) -> bool {
        self.position.is_ok()
    }
}

/// Reads the positions in the text of a file. It is an error if there are none.
pub fn positions(text: &str, size: Option<Size>) -> Result<Vec<Listed>, Error> {
    let listed = match table::read(text, size)? {
        Some(listed) => listed,
        None => {
            let mut rows = tidied(grid::positions(text, is_cell));
            grid::remove_terminator(&mut rows);
            with_goals(counted(&rows, size), &rows)?
        }
    };
    if listed.is_empty() {
        refuse!("there is no position in it: write one to a line, as in 1 2 3/4 5 6/7 8 0");
    }
    Ok(listed)
}

fn all_good(listed: &[Listed]) -> bool {
    listed.iter().all(Listed::is_good)
}

/// A number alone on top is a size or the count of the positions, whichever they bear out.
fn counted(rows: &[Row<'_>], size: Option<Size>) -> Vec<Listed> {
    let as_size = across_gaps(rows, size);
    let [first, rest @ ..] = rows else { return as_size };
    let count = match first.filled().collect::<Vec<_>>()[..] {
        [field] if !rest.is_empty() && !all_good(&as_size) => grid::number(field),
        _ => None,
    };
    let Some(count) = count else { return as_size };
    let mut as_count = across_gaps(rest, size);
    let good = |listed: &[Listed]| listed.iter().filter(|item| item.is_good()).count();
    if as_count.len() == count as usize && good(&as_count) >= good(&as_size) {
        return as_count;
    }
    if good(&as_count) <= good(&as_size) {
        return as_size;
    }
    let found = as_count.len();
    let fault = format!("`{count}` is neither the size of the positions nor their count, {found}");
    as_count.insert(0, Listed::new(first, Err(Error::new(fault))));
    as_count
}

/// Empty lines stand between the grids, or else within them.
fn across_gaps(rows: &[Row<'_>], size: Option<Size>) -> Vec<Listed> {
    let apart = blocks(rows, Gap::EmptyLine, size);
    if all_good(&apart) {
        return apart;
    }
    let joined = blocks(rows, Gap::Certain, size);
    if all_good(&joined) {
        return joined;
    }
    // Or each grid has `ROWS COLUMNS` above it.
    let cases = rows.chunk_by(|row, next| next.filled().count() != 2 || row.filled().count() <= 2);
    let cases: Vec<Listed> = cases.flat_map(|case| sized(case, size)).collect();
    if all_good(&cases) { cases } else { apart }
}

/// Reads each run of rows between gaps.
fn blocks(rows: &[Row<'_>], gap: Gap, size: Option<Size>) -> Vec<Listed> {
    let mut listed = Vec::new();
    // A size line belongs with what follows it, across any gap.
    let is_size_line = |row: &Row<'_>| row.filled().count() == 1 && !sizes(row).is_empty();
    for block in rows.chunk_by(|row, next| next.gap < gap || is_size_line(row)) {
        match from_rows(block, size) {
            Ok(position) if position.size().cells() > 1 => {
                listed.push(Listed::new(&block[0], Ok(position)));
            }
            _ => {
                for part in block.chunk_by(|row, next| !is_size_line(next) || is_size_line(row)) {
                    listed.extend(sized(part, size));
                }
            }
        }
    }
    listed
}

/// What a row would mean as a size line. Two numbers may be in either order.
fn sizes(row: &Row<'_>) -> Vec<Size> {
    let is_two_numbers = row.filled().count() == 2;
    let sizes = match *grid::stated_sides(row).unwrap_or_default() {
        [side] => vec![Size::new(side, side)],
        [a, b] if is_two_numbers && a != b => vec![Size::new(a, b), Size::new(b, a)],
        [width, height] => vec![Size::new(width, height)],
        [width, height, depth] => vec![Size::new_box(width, height, depth)],
        _ => vec![],
    };
    sizes.into_iter().flatten().collect()
}

/// Reads rows that may start with a size line.
fn sized(rows: &[Row<'_>], given: Option<Size>) -> Vec<Listed> {
    let first = &rows[0];
    let rest = &rows[1..];
    let stated = sizes(first);
    let fails = |message: String| vec![Listed::new(first, Err(Error::new(message)))];
    if rest.is_empty() {
        return match stated[..] {
            [size] => fails(format!("this reads as the size {size}, but no position follows")),
            _ => plain(rows, given),
        };
    }
    let readings = stated.iter().filter(|&&size| given.is_none_or(|given| given == size));
    let mut readings: Vec<Vec<Listed>> = readings.map(|&size| plain(rest, Some(size))).collect();
    if first.filled().count() == 1 && stated.len() == 1 {
        let clash = || fails(format!("the size line says {}, but --size differs", stated[0]));
        return readings.pop().unwrap_or_else(clash);
    }
    readings.retain(|listed| all_good(listed));
    match readings.len() {
        0 => plain(rows, given),
        1 => readings.remove(0),
        _ => fails(format!("the size may be {} or {}: write WxH", stated[0], stated[1])),
    }
}

/// Reads rows that are flat positions, one grid, or several grids with nothing between them.
fn plain(rows: &[Row<'_>], size: Option<Size>) -> Vec<Listed> {
    let read = |rows: &[Row<'_>]| match from_rows(rows, size) {
        Ok(position) if position.size().cells() == 1 => {
            Listed::new(&rows[0], Err(Error::new("one number is not a position")))
        }
        position => Listed::new(&rows[0], position),
    };
    let distinct = rows.iter().flat_map(tiles).collect::<HashSet<u32>>().len();
    let widest = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let is_one_line = rows[0].line.number == rows[rows.len() - 1].line.number;
    let rows_share_tiles = 2 * distinct <= 3 * widest && widest >= 4;
    if rows_share_tiles || rows.len() == 1 {
        let flat: Vec<Listed> = rows.chunks(1).map(read).collect();
        if !is_one_line || all_good(&flat) {
            return flat;
        }
    }
    let mut seen = HashSet::new();
    let mut starts = vec![0];
    for (index, row) in rows.iter().enumerate() {
        if tiles(row).any(|tile| seen.contains(&tile)) {
            starts.push(index);
            seen.clear();
        }
        seen.extend(tiles(row));
    }
    starts.push(rows.len());
    let grids: Vec<Listed> = starts.windows(2).map(|ends| read(&rows[ends[0]..ends[1]])).collect();
    if all_good(&grids) { grids } else { vec![read(rows)] }
}

fn tiles(row: &Row<'_>) -> impl Iterator<Item = u32> {
    row.filled().filter_map(tile)
}

#[cfg(test)]
mod tests {
    use super::*;

    const A: &str = "8 1 3/4 0 2/7 6 5";
    const B: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15";

    fn read(text: &str) -> Vec<String> {
        let show = |item: Listed| match item.position {
            Ok(position) => position.to_string(),
            Err(error) => format!("line {}: {error}", item.line),
        };
        positions(text, None).unwrap().into_iter().map(show).collect()
    }

    #[test]
    fn every_layout_gives_the_same_positions() {
        let grid_a = A.replace('/', "\n");
        let grid_b = B.replace('/', "\n");
        let flat_a = A.replace('/', " ");
        let flat_b = B.replace('/', " ");
        let nested = |text: &str| format!("[[{}]]", text.replace(' ', ", ").replace('/', "],\n["));
        for text in [
            format!("{A}\n{B}"),
            format!("{flat_a}\r\n{flat_b}\r\n"),
            format!("{flat_a}\r{B}"),
            format!("{grid_a}\n\n\n{grid_b}\n"),
            format!("{grid_a}\n{grid_b}"),
            format!("{grid_a}\n\n{grid_b}").replace('\n', "\n\n"),
            format!("3\n{grid_a}\n4\n{grid_b}"),
            format!("3\n\n{grid_a}\n\n4 4\n{grid_b}"),
            format!("3x3\n{flat_a}\n4X4\n{flat_b}"),
            format!("8 puzzle\n{grid_a}\nPuzzle 2, of 01/02/2024\n{grid_b}"),
            format!("The 8 puzzle\n{grid_a}\nLoyd's puzzle of 1880\n{grid_b}"),
            format!("3 3\n{grid_a}\n4 4\n{grid_b}\n0 0"),
            format!("2\n3 3\n{grid_a}\n4 4\n{grid_b}"),
            format!("3\n{grid_a}\n4\n{grid_b}\n0"),
            format!("1. {flat_a}\n# {flat_a}\n2. {flat_b}"),
            format!("V1,V2,V3\n{grid_a}\nKorf instance no 19\n{grid_b}"),
            format!("Final exam\n{A}\n{B}"),
            format!("# mine\nFirst: {A}\n2: {flat_b} # easy"),
            format!("[{},\n{}]", nested(A), nested(B)),
            format!("start = {}\nother = {}", nested(A), nested(B)),
            format!("Title;;\n;;\nid;TILES;note\n1;{A};a\n;;\n2;\"{grid_b}\";\"b; c\""),
            format!("# tiles, in order\n#\ttiles\n1\t{flat_a}\n# more\n2\t{flat_b}"),
            format!("2\n{grid_a}\n{grid_b}"),
            format!("2\n\n3\n{grid_a}\n4\n{grid_b}"),
            format!("2\n{flat_a}\n{flat_b}"),
            "2\n813402765\n123456789ABCDE0F".to_owned(),
            format!("3x3:{}\n4x4:{}", flat_a.replace(' ', ","), flat_b.replace(' ', ",")),
            format!("```\nCase 1:\n{grid_a}\n-----\nCase 2:\n{grid_b}\n```"),
            format!("| id | Position |\n|---|---|\n| #1 | {A} |\n| #2 | {B} |"),
            format!("id,tiles\n#1,{A}\n#2, \"{}\"", flat_b.replace(' ', ",")),
            format!("Tiles\n{}\n{B}", flat_a.replace(' ', ",")),
        ] {
            assert_eq!(read(&text), [A, B], "{text}");
        }
    }

    #[test]
    fn a_bad_item_keeps_its_place() {
        for (text, words) in [
            (format!("{A}\n8 1 3 4 o 2 7 6 5\n{B}"), "line 2: `o`"),
            (format!("{A}\n8 1 3\n4 o 2\n7 6 5\n{B}"), "line 2: `o` at row 2"),
            (format!("{A}\n\nNaN;1;3\n4;;2\n7;6;5\n\n{B}"), "line 3: `NaN` at row 1"),
            (format!("{A}\n\n1 2 3 4\n5 6 7 8\n9 9 11 12\n13 14 15 0\n\n{B}"), "line 3: tile 9"),
            (format!("{A}\n\nn/a,6,7\n2,5,4\n3,0,1\n\n{B}"), "line 3: `n/a` at row 1"),
            (format!("{A}\n\n#REF!,6,7\n2,5,4\n3,0,1\n\n{B}"), "line 3: `#REF!` at row 1"),
            (format!("{A}\n\n2 5 4\n3 0 1\nsix seven 8\n\n{B}"), "line 3: `six` at row 3"),
            (format!("{A}\n\nsix seven eight\n2 5 4\n3 0 1\n\n{B}"), "line 3: `six` at row 1"),
            (format!("{A}\n\nfoo bar 8\n2 5 4\n3 0 1\n\n{B}"), "line 3: `foo` at row 1"),
            (format!("{A}\n\n1 2 3\n4 5 6\n# 7 8\n\n{B}"), "line 3: `#` at row 3"),
            (format!("id,tiles,wanted\n1,{A}\n2,{A},{A}\n3,{B}"), "line 3: the column `wanted`"),
            (format!("{A}\n4\n8 1 3\n4 0 2\n7 6 5\n{B}"), "the tray is 4x4"),
            (format!("{A}\n2 3\n1 2 3 4 5 0\n{B}"), "2x3 or 3x2"),
            (format!("id,tiles\n1,{A}\n2,1,2,3,0\n3,{B}"), "line 3: this row has 5 fields"),
            (format!("id,tiles\n1,{A}\n\n2,\n3,{B}"), "line 4: the position is empty"),
        ] {
            let read = read(&text);
            assert_eq!((read.len(), &*read[0], &*read[2]), (3, A, B), "{text}");
            assert!(read[1].contains(words), "{text}: {}", read[1]);
        }
        let flat = A.replace('/', " ");
        assert_eq!(read(&format!("{flat}\n8 1 3 4 0 2 7 6\n{flat}")).len(), 3);
    }

    #[test]
    fn a_count_that_is_wrong_is_named() {
        let read = read(&format!("5\n{A}\n{B}"));
        assert!(read[0].contains("line 1: `5` is neither"), "{}", read[0]);
        assert_eq!(read[1..], [A, B]);
    }

    #[test]
    fn a_goal_is_not_taken_for_a_start() {
        let spiral = "1 2 3/8 0 4/7 6 5";
        let goals = |text: &str| -> Vec<Option<String>> {
            positions(text, None).unwrap().into_iter().map(|item| item.goal).collect()
        };
        let both = [Some(spiral.to_owned()), Some(spiral.to_owned())];
        assert_eq!(goals(&format!("Goal state:\n{spiral}\nStarts\n{A}\n{A}")), both);
        assert_eq!(goals(&format!("{A}\n{A}\nGoal: spiral ({spiral})")), both);
        assert_eq!(goals(&format!("{A}\n{A}\nGoal:\n3\n1 2 3\n8 0 4\n7 6 5")), both);
        assert_eq!(goals(&format!("From:\n{A}\n{A}\nTo:\n{spiral}")), both);
        assert_eq!(goals(&format!("{A}\n{A}\n# the goal\n{spiral}")), both);
        assert_eq!(goals(&format!("start,Goal state\n{A},{spiral}\n{A},{spiral}")), both);
        assert_eq!(goals(&format!("start: {A}\ngoal: {spiral}\n").repeat(2)), both);
        assert!(positions(&format!("{A}\n{A}\ngoal: {A}\n{A}\ngoal: {A}"), None).is_err());
        assert!(positions(&format!("{A}\ngoal: 1 2 3/4 4 6/7 8 0"), None).is_err());
    }

    #[test]
    fn oblongs_and_columns() {
        assert_eq!(read("2 3\n1 2 3\n4 5 0"), ["1 2 3/4 5 0"]);
        assert_eq!(read("2 3\n1 4\n5 0"), ["2 3/1 4/5 0"]);
        assert_eq!(read("tiles,rows,cols\n1 2 0 3,1,4"), ["1 2 0 3"]);
        assert_eq!(read("size: 1x4\n1 2 0 3"), ["1/2/0/3"]);
        assert_eq!(read("2\n0\n1"), ["2/0/1"]);
        assert_eq!(read("1 2 3 0\n0 1 2 3"), ["1 2/3 0", "0 1/2 3"]);
    }

    #[test]
    fn a_file_without_positions_is_refused() {
        for text in ["", "\n\n", "# only this", "A title", "id,tiles\n"] {
            assert!(positions(text, None).is_err(), "{text}");
        }
    }
}
