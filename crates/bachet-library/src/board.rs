//! Boards, cells and pieces, as [`place`](crate::place) and [`pieces`](crate::pieces) take them.
//!
//! ```
//! use bachet::board::{Board, Cell, Piece};
//!
//! let ring = Board::new(4, 4)?.without(&Cell::list("b2 b3 c2 c3")?)?;
//! assert_eq!(ring, Board::from_picture("....\n.##.\n.##.\n....")?);
//! assert_eq!(ring.cells().count(), 12);
//! assert_eq!("rook+bishop".parse::<Piece>()?, "queen".parse()?);
//! # Ok::<(), bachet::Error>(())
//! ```

pub use bachet_board::{Board, Cell, Colour, Extent, Glue, Piece, Symmetric};

/// What the catalogue needs besides, to read and draw boards.
#[doc(hidden)]
pub mod workings {
    pub use bachet_board::{Fen, Ground};
    pub use bachet_core::symmetry::classes::Kind;
    pub use bachet_search::transfer::Term;
}
