//! `place random`

use std::sync::Arc;

use bachet_library::place::workings::{self, Goal};

use super::case::Case;
use super::count::{Exhausted, number_in_place_of_piece};
use super::report::{Item, Origin};
use crate::board::{Arena, Borrowed, Map};
use crate::draws::{self, Draws};
use crate::prelude::*;

/// Draw a placement of K pieces, none attacking another, with exactly equal chances
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Random {
    /// A piece, as for `place most`
    piece: Option<String>,

    /// How many pieces
    #[arg(value_name = "K")]
    number: Option<usize>,

    /// Pieces that are given, as in a1,c5. They count toward K
    #[arg(long, value_name = "CELLS")]
    #[serde(default)]
    fixed: Vec<String>,

    /// Only what this map leaves unchanged
    #[arg(long, ignore_case = true, value_name = "MAP")]
    #[serde(default)]
    symmetry: Option<Map>,

    #[command(flatten)]
    #[serde(flatten)]
    draws: Draws,

    #[command(flatten)]
    #[serde(flatten)]
    arena: Arena,
}

impl Question for Random {
    type Evidence = (Borrowed<Item>, Exhausted);

    const ASK: &'static str = "place random";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("king 16 --seed 1", "one of the 281,571"),
        ("knight 20 --board 12 --count 3 --seed 1", "three draws"),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str = draws::ADVICE;

    fn is_listing(&self) -> bool {
        self.draws.count.is_some()
    }

    fn read_words(&mut self) -> Result<(), Error> {
        number_in_place_of_piece(&self.arena, &mut self.piece, &mut self.number);
        Ok(())
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let piece = self.arena.piece(self.piece.as_deref())?;
        let Some(number) = self.number else {
            refuse!("give the number of pieces, as in `place random king 3`")
        };
        let (board, arena) = self.arena.read(&inquiry.run)?;
        let fixed = [board.cells_named(&self.fixed)?];
        let case = Arc::new(
            Case::new(board, Goal::Most(piece.clone()), &fixed, false)?.symmetric(self.symmetry)?,
        );
        let (seed, draws) = self.draws.read(inquiry)?;
        inquiry.restate(&Self {
            piece: arena.spell(&piece),
            fixed: case.fixed(),
            draws,
            arena,
            ..*self
        });
        let job = inquiry.job();
        let origin = if draws.count.is_some() { Origin::List } else { Origin::Draw };
        draws.answer(inquiry, |send| {
            workings::sample(&case.problem, number, seed, &job, &mut |found, method| {
                send(Item { case: Arc::clone(&case), found, origin }.into_reply().by(method, &job))
            })?;
            Ok(Exhausted::reply(&case, number))
        })
    }
}
