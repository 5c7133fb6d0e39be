//! Placements and tours by trying everything, under rules that are written afresh.

pub const LEAPERS: [&str; 4] = ["king", "knight", "wazir", "ferz"];

/// For each cell of a rectangle or a cylinder, row by row, the cells that it attacks.
pub fn attacks(piece: &str, [width, height]: [usize; 2], is_cylinder: bool) -> Vec<Vec<usize>> {
    let is_move = |across: usize, up: usize| match (piece, across.min(up), across.max(up)) {
        ("king", _, 1) | ("knight" | "amazon", 1, 2) | ("wazir", 0, 1) | ("ferz", 1, 1) => true,
        ("rook" | "queen" | "amazon", 0, _) => true,
        ("bishop" | "queen" | "amazon", short, long) => short == long,
        ("nightrider", short, long) => long == 2 * short,
        _ => false,
    };
    let turns = if is_cylinder { -2..=2 } else { 0..=0 };
    let joins = |one: usize, other: usize| {
        let across = (one % width) as isize - (other % width) as isize;
        let up = (one / width).abs_diff(other / width);
        one != other
            && turns
                .clone()
                .any(|turn| is_move((across + turn * width as isize).unsigned_abs(), up))
    };
    let cells = width * height;
    (0..cells).map(|one| (0..cells).filter(|&other| joins(one, other)).collect()).collect()
}

/// Visits each set of up to `most` cells of which none attacks another.
pub fn each_placement(
    attacks: &[Vec<usize>],
    most: usize,
    placed: &mut Vec<usize>,
    visit: &mut dyn FnMut(&[usize]),
) {
    visit(placed);
    let first =
        if placed.len() == most { attacks.len() } else { placed.last().map_or(0, |last| last + 1) };
    for cell in first..attacks.len() {
        if placed.iter().all(|other| !attacks[cell].contains(other)) {
            placed.push(cell);
            each_placement(attacks, most, placed, visit);
            placed.pop();
        }
    }
}

/// The placements of so many pieces, or of any number.
pub fn placements(attacks: &[Vec<usize>], pieces: Option<usize>) -> u64 {
    let mut count = 0;
    let mut tally =
        |placed: &[usize]| count += u64::from(pieces.is_none_or(|it| it == placed.len()));
    each_placement(attacks, pieces.unwrap_or(usize::MAX), &mut Vec::new(), &mut tally);
    count
}

/// A tour and its reverse are one, and so is a circuit wherever it begins.
pub fn tours(attacks: &[Vec<usize>], is_closed: bool) -> u64 {
    fn extend(attacks: &[Vec<usize>], is_closed: bool, path: &mut Vec<usize>) -> u64 {
        let near = &attacks[path[path.len() - 1]];
        if path.len() == attacks.len() {
            return u64::from(!is_closed || path.len() > 2 && near.contains(&path[0]));
        }
        let mut count = 0;
        for &cell in near {
            if !path.contains(&cell) {
                path.push(cell);
                count += extend(attacks, is_closed, path);
                path.pop();
            }
        }
        count
    }
    let starts = (0..attacks.len()).take(if is_closed { 1 } else { usize::MAX });
    starts.map(|start| extend(attacks, is_closed, &mut vec![start])).sum::<u64>().div_ceil(2)
}
