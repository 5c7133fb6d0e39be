//! Leapers, riders and their unions.

use std::fmt;
use std::str::FromStr;

use bachet_core::{Error, excerpt, past_limit, refuse};

const LONGEST_STEP: u32 = 1 << 26;
const MOST_PARTS: usize = 64;

/// A change of column, row and level.
pub type Step = [i64; 3];

/// The lengths of a step, least first. It is made along the axes in any order, either way.
type Stride = [u32; 3];

const WAZIR: Stride = [0, 0, 1];
const FERZ: Stride = [0, 1, 1];
const KNIGHT: Stride = [0, 1, 2];

/// Each name, with its leaps and its rides.
const NAMED: [(&str, &[Stride], &[Stride]); 12] = [
    ("king", &[WAZIR, FERZ], &[]),
    ("queen", &[], &[WAZIR, FERZ]),
    ("rook", &[], &[WAZIR]),
    ("bishop", &[], &[FERZ]),
    ("knight", &[KNIGHT], &[]),
    ("wazir", &[WAZIR], &[]),
    ("ferz", &[FERZ], &[]),
    ("camel", &[[0, 1, 3]], &[]),
    ("zebra", &[[0, 2, 3]], &[]),
    ("giraffe", &[[0, 1, 4]], &[]),
    ("nightrider", &[], &[KNIGHT]),
    ("amazon", &[KNIGHT], &[WAZIR, FERZ]),
];

/// A chess piece, orthodox or not.
///
/// It is read from `king`, `queen`, `rook`, `bishop`, `knight`, `wazir`, `ferz`, `camel`, `zebra`,
/// `giraffe`, `nightrider`, `amazon`, `leaper:A,B` or `rider:A,B`, or several joined with `+`. In a
/// box these move within any plane, and `leaper:A,B,C` and `rider:A,B,C` move along three axes.
///
/// Pieces with the same leaps and rides are equal, whatever their names.
#[derive(Clone, Debug)]
pub struct Piece {
    name: String,
    leaps: Vec<Stride>,
    rides: Vec<Stride>,
    is_pawn: bool,
}

impl Piece {
    /// The piece of a graph, which moves along one edge.
    pub fn along_edges() -> Self {
        Self { name: "piece".into(), leaps: vec![], rides: vec![], is_pawn: false }
    }
}

#[doc(hidden)]
impl Piece {
    /// Reads a piece or a `pawn`, which is White's and attacks up the board. A pawn is the only
    /// piece that may attack a cell from which its like would not attack back.
    pub fn or_pawn(text: &str) -> Result<Self, Error> {
        if matches!(&*text.trim().to_ascii_lowercase(), "pawn" | "pawns") {
            return Ok(Self { name: "pawn".into(), leaps: vec![], rides: vec![], is_pawn: true });
        }
        text.parse()
    }

    pub fn is_pawn(&self) -> bool {
        self.is_pawn
    }

    /// Whether it moves as the piece of this name.
    pub fn is(&self, name: &str) -> bool {
        name.parse().is_ok_and(|named: Self| named == *self)
    }

    /// Every step that it makes once, on a board of so many levels.
    pub fn leaps(&self, levels: usize) -> Vec<Step> {
        if self.is_pawn { vec![[-1, 1, 0], [1, 1, 0]] } else { steps(&self.leaps, levels) }
    }

    /// Every step that it may repeat, on a board of so many levels. Each has its reverse among them.
    pub fn rides(&self, levels: usize) -> Vec<Step> {
        steps(&self.rides, levels)
    }
}

fn steps(strides: &[Stride], levels: usize) -> Vec<Step> {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut steps = Vec::new();
    for stride in strides {
        for (order, signs) in ORDERS.iter().flat_map(|order| (0..8).map(move |s| (order, s))) {
            let sign = |axis: usize| if signs >> axis & 1 == 0 { 1 } else { -1 };
            steps.push([0, 1, 2].map(|axis| sign(axis) * i64::from(stride[order[axis]])));
        }
    }
    steps.retain(|step| levels > 1 || step[2] == 0);
    steps.sort_unstable();
    steps.dedup();
    steps
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        (&self.leaps, &self.rides, self.is_pawn) == (&other.leaps, &other.rides, other.is_pawn)
    }
}

impl Eq for Piece {}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.split('+').count() > MOST_PARTS {
            past_limit!("`{}` is past the limit of {MOST_PARTS} parts", excerpt(text));
        }
        let mut names = Vec::new();
        let mut leaps = Vec::new();
        let mut rides = Vec::new();
        for part in text.split('+') {
            let part = part.trim().to_ascii_lowercase();
            let singular = part.strip_suffix('s').unwrap_or(&part);
            if let Some(&(name, its_leaps, its_rides)) = NAMED.iter().find(|n| n.0 == singular) {
                names.push(name.to_owned());
                leaps.extend(its_leaps);
                rides.extend(its_rides);
            } else if let Some((kind @ ("leaper" | "rider"), lengths)) = part.split_once(':') {
                let stride = stride(lengths).map_err(|error| error.at(excerpt(&part)))?;
                names.push(format!("{kind}:{}", lengths.split_whitespace().collect::<String>()));
                if kind == "leaper" { &mut leaps } else { &mut rides }.push(stride);
            } else if singular == "pawn" {
                refuse!("a pawn attacks one way only, so only `place check` takes it");
            } else {
                let known = NAMED.map(|named| named.0).join(", ");
                let part = excerpt(&part);
                refuse!(
                    "`{part}` is no piece: use {known}, leaper:A,B or rider:A,B, joined with +"
                );
            }
        }
        leaps.retain(|leap| !rides.contains(leap));
        for strides in [&mut leaps, &mut rides] {
            strides.sort_unstable();
            strides.dedup();
        }
        Ok(Self { name: names.join("+"), leaps, rides, is_pawn: false })
    }
}

fn stride(lengths: &str) -> Result<Stride, Error> {
    let lengths = lengths.split(',').map(|length| length.trim().parse());
    let mut stride = match lengths.collect::<Result<Vec<u32>, _>>().as_deref() {
        Ok(&[a, b]) => [0, a, b],
        Ok(&[a, b, c]) => [a, b, c],
        _ => refuse!("give the step as two whole numbers, as in 1,2"),
    };
    stride.sort_unstable();
    match stride[2] {
        0 => refuse!("a step of no length is no move"),
        1..=LONGEST_STEP => Ok(stride),
        _ => past_limit!("the step is past the limit of {LONGEST_STEP} cells"),
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
