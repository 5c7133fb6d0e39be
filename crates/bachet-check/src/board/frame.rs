//! The size of a board and its joined edges, which are read without a look at its cells.

use super::Point;
use crate::decimal::{self, Decimal};
use crate::fields::Fields;
use crate::finding::{Exit, fail, quoted, require};

const LONGEST_SIDE: u128 = 1 << 60;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Joins {
    /// Whether the two ends of each axis are joined.
    pub wraps: [bool; 3],
    /// Whether what crosses the left or the right edge comes back upside down.
    pub twisted: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// A side may be 0.
    pub size: Point,
    pub joins: Joins,
}

impl Joins {
    pub fn read(input: Fields) -> Result<Self, Exit> {
        let is_torus = input.flag("torus")?;
        let glue = input.optional("glue")?;
        require!(!is_torus || glue.is_none(), "input has both torus and glue");
        let (wraps, twisted) = match glue {
            None => ([is_torus; 3], false),
            Some("torus") => ([true; 3], false),
            Some("cylinder") => ([true, false, false], false),
            Some("moebius") => ([true, false, false], true),
            Some("klein") => ([true, true, false], true),
            Some(other) => fail!("input.glue is {}, which is unknown", quoted(other)),
        };
        Ok(Self { wraps, twisted })
    }

    pub fn are_none(self) -> bool {
        self == Self::default()
    }
}

impl Frame {
    pub fn read(input: Fields) -> Result<Self, Exit> {
        let text: &str = input.get("board")?;
        let side =
            |side: &str| Some(Decimal::new(side)?.value().filter(|&it| it < LONGEST_SIDE)? as i64);
        let Some(size) = decimal::sides(text, 1, side) else {
            fail!("input.board is {}, but must be WxH or WxHxD", quoted(text));
        };
        Ok(Self { size, joins: Joins::read(input)? })
    }

    /// The frame of an input whose board has nothing else to it.
    pub fn of_whole_board(input: Fields) -> Result<Option<Self>, Exit> {
        let has_closed_cells = !input.list::<&str>("without")?.is_empty()
            || !input.list::<&str>("reserved")?.is_empty();
        let is_whole = !has_closed_cells && !input.has("colour") && !input.has("edges");
        is_whole.then(|| Self::read(input)).transpose()
    }

    pub fn cells(&self) -> u128 {
        self.size.iter().fold(1, |cells: u128, &side| cells.saturating_mul(side as u128))
    }
}
