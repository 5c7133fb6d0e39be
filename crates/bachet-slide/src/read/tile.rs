//! What the fields of a tray's grid mean.

use bachet_core::read::grid::{self, Form, Row};

/// No tile has so many digits, so a word of this length is a row or a whole position.
const SHORTEST_PACKED: usize = 9;

/// The number of a tile, or 0 for any sign of the blank.
pub(super) fn tile(field: &str) -> Option<u32> {
    let is_blank = matches!(field, "x" | "X" | "." | "·" | "*" | "-" | "-1")
        || field.bytes().all(|sign| sign == b'_');
    if is_blank { Some(0) } else { grid::number(field) }
}

pub(super) fn is_cell(field: &str) -> bool {
    tile(field).is_some() || is_packed(field)
}

/// Whether a word may have a sign for each of several tiles. Letters count only in a whole 4×4.
fn is_packed(word: &str) -> bool {
    let is_hexadecimal = word.len() == 16;
    let is_sign = |sign: char| {
        sign.is_ascii_digit() || "xX_.".contains(sign) || is_hexadecimal && sign.is_ascii_hexdigit()
    };
    (2..=16).contains(&word.len()) && word.chars().all(is_sign) && word.contains(char::is_numeric)
}

/// Parts the tiles of rows such as `283104765`, `283/104/765` and `283 104 765`.
pub(super) fn unpack(rows: &mut [Row<'_>]) {
    fn lone<'a>(row: &Row<'a>) -> Option<&'a str> {
        let mut filled = row.filled();
        filled.next().filter(|_| filled.next().is_none())
    }
    if let [row] = rows
        && row.fields.iter().all(|word| is_packed(word) && word.len() == row.fields.len())
    {
        row.fields = row.fields.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
    }
    // A column of tiles has single digits in it. The first row may be a count or a size.
    let below = &rows[usize::from(rows.len() > 1)..];
    let width = below.first().and_then(lone).map_or(0, str::len);
    let is_all_packed = below.iter().all(|row| lone(row).is_some_and(is_packed));
    let is_padded_column = width == 2 && rows.len() > 5;
    for row in rows {
        let Some(word) = lone(row).filter(|word| is_packed(word)) else { continue };
        let is_like_the_rest = is_all_packed && !is_padded_column && word.len() >= width;
        if word.len() >= SHORTEST_PACKED || is_like_the_rest {
            row.fields = word.split_inclusive(|_| true).map(decimal).collect();
            row.form = Form::Listed;
        }
    }
}

fn decimal(sign: &str) -> &str {
    const PAST_NINE: [&str; 6] = ["10", "11", "12", "13", "14", "15"];
    let value = usize::from_str_radix(sign, 16).ok().and_then(|value| value.checked_sub(10));
    value.map_or(sign, |value| PAST_NINE[value])
}
