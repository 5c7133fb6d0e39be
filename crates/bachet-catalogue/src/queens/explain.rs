//! The arguments about queens, as paragraphs.

use std::ops::ControlFlow;

use bachet_core::exact::{binomial, factorial};
use bachet_library::Exact;
use bachet_library::board::Cell;
use bachet_library::queens::workings::{self, Counted};
use bachet_library::queens::{self, Method, Obstacle, Queens};

use super::case::Case;
use crate::board::ON_ORBITS;
use crate::prelude::*;

/// Beyond these, a breakdown would take longer than anyone expects of an explanation.
const MOST_QUEENS_FOR_CLASSES: usize = 22;
const LARGEST_FOR_TYPES: usize = 17;
const LARGEST_DETERMINANT: usize = 8;
const LARGEST_TABULATED: usize = 16;
const MOST_TERMS: usize = 10;

pub(super) fn method(case: &Case, method: Method) -> String {
    let n = case.square.n;
    let left = case.square.n - case.fixed.len();
    match method {
        Method::Join => format!(
            "The lowest {} free rows take some {0} of the {left} free columns, in one of {} ways, \
             and the other rows take the rest. For each way both halves were filled in every \
             manner, and the pairs of halves that share no diagonal were counted.",
            left / 2,
            grouped(binomial(left as u64, left as u64 / 2))
        ),
        Method::Construction if case.square.torus => format!(
            "The queens rise by the same number of rows s from column to column, round the edge. \
             None of s - 1, s and s + 1 shares a factor with {n}, so no row or diagonal comes twice."
        ),
        Method::Construction => format!(
            "The queens climb in two flights of knight's moves, one column and two rows at a time, \
             each across half the board. {}{}",
            if n / 2 * 2 % 6 == 2 {
                "The first starts in the middle row and goes round the edge, and the second is the \
                 first turned through a half turn."
            } else {
                "The first takes the even rows and the second the odd ones."
            },
            if n % 2 == 1 {
                " They leave the long diagonal free for a last queen in the corner."
            } else {
                ""
            }
        ),
        Method::Sat => {
            "The rules are written as clauses, and the SAT solver CaDiCaL decides them.".into()
        }
        Method::Argument if n == 0 => "The empty board has one solution, with no queen.".into(),
        _ if case.square.symmetry.is_some() => ON_ORBITS.into(),
        Method::Repair => format!(
            "The {left} free columns were given the free rows at random. Then two queens exchanged \
             rows, again and again, until no diagonal held two."
        ),
        _ => format!(
            "Each of the {left} free rows and columns needs one queen. The search takes the line with \
             the fewest open cells, tries each of them, and goes back when some line has none."
        ),
    }
}

pub(super) fn obstacle(case: &Case, obstacle: &Obstacle) -> String {
    let n = case.square.n;
    match obstacle {
        Obstacle::Clash(_) => format!("There is no solution, because {obstacle}."),
        Obstacle::EmptyColumn(_) | Obstacle::EmptyRow(_) => format!(
            "With {n} queens on {n} rows and {n} columns, every row and column needs one. But {obstacle}: \
             each of its cells is attacked by a given queen, or reserved."
        ),
        Obstacle::TorusSize => format!(
            "Modulo {n}, the queens' columns c, their rows r, and the diagonals r + c and r - c each \
             take every value once (Pólya, 1918). {}",
            if n.is_multiple_of(2) {
                format!(
                    "So the r - c add up to {}, as 0 + 1 + … + {} does. But they add up to 0, since \
                     the r and the c have the same sum.",
                    n / 2,
                    n - 1
                )
            } else {
                format!(
                    "Let S be the sum of the squares of all values. As (r + c)² + (r - c)² = 2r² + 2c², \
                     2S = 4S, so 2S = 0. But 2S is {}·{n}·{}/3, and {n} does not divide that.",
                    n - 1,
                    2 * n - 1
                )
            }
        ),
        Obstacle::Weights(weights) => format!(
            "Give each free line the weight that --json lists. The four lines through any open cell \
             weigh 0 or more together, so the lines of a solution would too. A solution takes every \
             free row and column, and the diagonals that it leaves out weigh 0 or more: so all the \
             lines would weigh 0 or more. But they weigh {}.",
            weights.0.iter().flatten().sum::<i64>()
        ),
        Obstacle::Mirror => "A queen and her image in a mirror share a row or a diagonal, unless she is on the \
            mirror. But so do any two queens on it."
            .into(),
        Obstacle::Fours => format!(
            "A quarter turn takes each cell but the centre round three others, so the queens number 4k or 4k + 1. \
             But {n} leaves {} when it is divided by 4.",
            n % 4
        ),
        Obstacle::Centre => "A half turn takes the middle column to itself, and keeps only its centre. So the queen \
            of that column stands there. But the centre is reserved, or a given queen attacks it."
            .into(),
        _ => "No short argument was found, so every way was tried. ".to_owned() + &method(case, Method::Search),
    }
}

/// The check of a small solution by eye. Its rows count from 1.
pub(super) fn solution(case: &Case, rows: &[u32]) -> Vec<String> {
    let n = rows.len() as i64;
    if rows.len() > LARGEST_TABULATED {
        return vec!["No two queens have the same row, row + column or row - column.".into()];
    }
    let line = |name: &str, slope: i64| {
        let value = |(column, &row): (i64, &u32)| match i64::from(row) + slope * column {
            value if case.square.torus && slope != 0 => value.rem_euclid(n).to_string(),
            value => value.to_string(),
        };
        [name.to_owned()].into_iter().chain((1..).zip(rows).map(value)).collect()
    };
    let columns = ["column".to_owned()].into_iter().chain((0..n as u32).map(Cell::letters));
    let modulo = if case.square.torus { format!(", modulo {n}") } else { String::new() };
    vec![
        format!(
            "Two queens are on one diagonal if they have the same sum or difference of row and \
             column{modulo}. No line of this table has a number twice:"
        ),
        table(&[
            columns.collect(),
            line("row", 0),
            line("row + column", 1),
            line("row - column", -1),
        ]),
    ]
}

pub(super) fn classes(case: &Case, found: &Counted, distinct: bool, job: &Job) -> Vec<String> {
    let order = case.queens.checked().map_or(1, |queens| queens.order_of_symmetry());
    if order == 1 {
        return vec![
            "No rotation or reflection moves the board into itself, so each solution is a \
                     class of its own."
                .into(),
        ];
    }
    let turned = match case.square.n - case.fixed.len() {
        _ if distinct => Ok(found.turned.clone()),
        ..=MOST_QUEENS_FOR_CLASSES => workings::count_turned(&case.queens, job),
        _ => return vec!["--distinct --explain breaks the count down by symmetry class.".into()],
    };
    let Ok([half, quarter]) = turned else { return Vec::new() };
    let kinds = [
        ("no symmetry", &found.solutions - &half, order),
        ("a half turn", half - &quarter, order / 2),
        ("a quarter turn", quarter, order / 4),
    ];
    let kinds = kinds.iter().filter(|kind| !kind.1.is_zero());
    let mut rows = vec![["kept by", "classes", "solutions in each"].map(String::from).to_vec()];
    rows.extend(
        kinds
            .clone()
            .map(|(name, all, size)| vec![name.to_string(), grouped(all / size), grouped(size)]),
    );
    let sum: Vec<String> =
        kinds.clone().map(|(_, all, size)| format!("{}·{size}", all / size)).collect();
    let classes: UBig = kinds.map(|(_, all, size)| all / size).sum();
    vec![
        format!(
            "The board has {order} symmetries. No reflection keeps a solution, but a turn may, and \
             then its class is smaller. There {} {}: {} = {}.",
            if classes.is_one() { "is" } else { "are" },
            counted(classes.clone(), "class"),
            found.solutions,
            sum.join(" + ")
        ),
        table(&rows),
    ]
}

/// Counts again with more and more of the edges reserved, from the corners on.
pub(super) fn glaisher(case: &Case, solutions: &UBig, job: &Job) -> Vec<String> {
    let n = case.square.n;
    if case.square.torus || !case.is_bare() || !(4..=LARGEST_FOR_TYPES).contains(&n) {
        return Vec::new();
    }
    let mut left = solutions.clone();
    let mut reserved = Vec::new();
    let last = n as u32 - 1;
    let mut rows = vec![vec!["type".to_owned(), "solutions".into()]];
    for distance in 0..=last / 2 {
        for (edge, along) in
            [0, last].into_iter().flat_map(|e| [(e, distance), (e, last - distance)])
        {
            reserved.extend([Cell::new(edge, along), Cell::new(along, edge)]);
        }
        let later = queens::count(Queens::new(n).with_reserved(&reserved), job);
        let Ok(Exact::Proved(later)) = later else { return Vec::new() };
        rows.push(vec![grouped(distance + 1), grouped(left - &later.0)]);
        left = later.0;
        if left.is_zero() {
            break;
        }
    }
    let text = "Glaisher's types (1874): type 1 has a queen in a corner, type 2 has none there but one \
                next to a corner along an edge, and so on.";
    vec![text.into(), table(&rows)]
}

pub(super) fn gunther(case: &Case, job: &Job) -> Vec<String> {
    let n = case.square.n;
    if case.square.torus || !case.is_bare() || !(2..=LARGEST_DETERMINANT).contains(&n) {
        return Vec::new();
    }
    // Rows of a determinant run from the top.
    let entry = |row: usize, column: usize| {
        let letters = if column >= row { "abcdefgh" } else { "αβγδεζηθ" };
        format!("{}{}", letters.chars().nth(row.abs_diff(column)).unwrap_or('?'), row + column + 1)
    };
    let mut terms = Vec::new();
    let listed = workings::list(&Queens::new(n), job, &mut |columns| {
        let factors = (0..n).map(|row| entry(row, columns[row] as usize));
        terms.push(factors.collect::<Vec<_>>());
        ControlFlow::Continue(())
    });
    if listed.is_err() {
        return Vec::new();
    }
    let determinant: Vec<Vec<String>> =
        (0..n).map(|r| (0..n).map(|c| entry(r, c)).collect()).collect();
    let which = match terms.len() {
        0 => "There is none.".into(),
        number @ ..=MOST_TERMS => format!("There are {number}:"),
        number => format!("There are {number}, of which these are the first:"),
    };
    terms.truncate(MOST_TERMS);
    vec![
        "Günther's determinant (1874) has a letter for each diagonal that runs one way, and a number \
         for each that runs the other:".into(),
        table(&determinant),
        format!(
            "Each of its {} terms takes one cell from every row and column. The solutions are the terms \
             in which no letter and no number comes twice. {which}",
            grouped(factorial(n as u64))
        ),
        table(&terms),
    ]
}
