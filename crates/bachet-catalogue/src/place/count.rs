//! `place count`

use std::sync::Arc;

use bachet_core::Visitor;
use bachet_core::read::number;
use bachet_library::board::Piece;
use bachet_library::place::workings::{self, Goal};

use super::case::Case;
use super::report::{Item, Origin};
use super::ways::{BySize, by_size, ways};
use super::whole::OnWholeBoard;
use crate::board::{Arena, Borrowed, Map};
use crate::counts::{Counts, stream_counts};
use crate::prelude::*;
use crate::range::Rest;
use crate::{Context, tally};

/// Count the ways to place K pieces with none attacking another
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Count {
    /// A piece, as for `place most`
    piece: Option<String>,

    /// How many pieces [default: 0, 1, 2 and so on]
    #[arg(value_name = "K")]
    number: Option<usize>,

    /// Pieces that are given, as in a1,c5. They count toward K
    #[arg(long, value_name = "CELLS")]
    #[serde(default)]
    fixed: Vec<String>,

    /// Count the placements of all sizes together
    #[arg(long)]
    #[serde(default)]
    total: bool,

    /// List the placements
    #[arg(long)]
    #[serde(default)]
    list: bool,

    /// Count or list classes under the rotations and reflections that the board has
    #[arg(long)]
    #[serde(default)]
    distinct: bool,

    /// Only what this map leaves unchanged
    #[arg(long, ignore_case = true, value_name = "MAP")]
    #[serde(default)]
    symmetry: Option<Map>,

    /// List at most this many
    #[arg(long, value_name = "K")]
    limit: Option<u64>,

    #[command(flatten)]
    #[serde(flatten)]
    arena: Arena,
}

/// There is no placement to list
#[derive(Serialize, JsonSchema)]
pub(crate) struct Exhausted {
    /// `exhausted`
    reason: &'static str,
    /// The same in words
    message: &'static str,
}

impl Question for Count {
    type Evidence = (Counts, BySize, Borrowed<Item>, Exhausted);

    const ASK: &'static str = "place count";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("amazon 10 --board 10", "the smallest board that takes an amazon in every row"),
        ("knight --board 4", "for every number of knights"),
        ("king 2 --board 1..9 --bfile", "two kings on each board"),
        ("queen 3 --board 10^9", "by a formula, which is derived first"),
        ("wazir --total --board 2..5x2..5", "a table"),
    ];
    const COUNTS: bool = true;
    const ADVICE: &'static str = tally::ADVICE;
    const STREAMS: bool = true;

    fn is_listing(&self) -> bool {
        self.list
    }

    fn is_divisible(&self) -> bool {
        (self.number.is_some() || self.total) && !self.list
    }

    fn refuses_seed(&self) -> bool {
        self.list
    }

    fn read_words(&mut self) -> Result<(), Error> {
        number_in_place_of_piece(&self.arena, &mut self.piece, &mut self.number);
        Ok(())
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        if self.limit.is_some() && !self.list {
            refuse!("--limit goes with --list");
        }
        if self.total && (self.number.is_some() || self.list) {
            refuse!("--total counts every number of pieces: leave out K and --list");
        }
        let piece = self.arena.piece(self.piece.as_deref())?;
        if let Some(reply) = self.on_whole_board(&piece, inquiry)? {
            return inquiry.conclude(reply);
        }
        inquiry.share.require_one_count()?;
        if self.total && inquiry.share.is_stored() {
            refuse!(
                "--total takes no --shard, and --checkpoint only on a strip: count each K in turn"
            );
        }
        let (board, arena) = self.arena.read(&inquiry.run)?;
        let fixed = [board.cells_named(&self.fixed)?];
        let case = Case::new(board, Goal::Most(piece.clone()), &fixed, self.distinct)?
            .symmetric(self.symmetry)?;
        inquiry.restate(&Self { piece: arena.spell(&piece), fixed: case.fixed(), arena, ..*self });
        let job = inquiry.divisible_job();
        let number = match (self.number, self.list) {
            (None, true) => {
                refuse!("--list needs the number of pieces, as in `place count king 3`")
            }
            (None, false) => return inquiry.conclude(by_size(case, self.total, &job)?),
            (Some(number), false) => return inquiry.conclude(ways(case, number, &job)?),
            (Some(number), true) => number,
        };
        let case = Arc::new(case);
        let mut listing = inquiry.listing(self.limit)?;
        let ended = workings::list(&case.problem, number, &job, &mut |found| {
            listing.send(Item { case: Arc::clone(&case), found, origin: Origin::List }.into_reply())
        });
        listing.end(ended, || Exhausted::reply(&case, number))
    }

    fn stream(&self, rest: Rest, context: &Context, take: Visitor<'_, Vec<UBig>>) {
        let span = self
            .arena
            .setup
            .span(context)
            .filter(|_| self.is_plain() && !context.share.is_stored());
        let (Some(board_at), Ok(piece), Ok(Some(_))) = (
            span.and_then(|span| rest.boards(span)),
            self.arena.piece(self.piece.as_deref()),
            self.arena.whole(),
        ) else {
            return;
        };
        stream_counts(rest.values(), take, &mut |length| {
            let job = Job::start(&context.run);
            let whole = workings::count_whole(
                &board_at(length),
                &piece,
                self.number,
                context.modulus,
                span,
                &job,
            );
            Some(whole.ok()??.count)
        });
    }
}

impl Count {
    /// Whether it is one count of all placements, with nothing given.
    fn is_plain(&self) -> bool {
        Question::is_divisible(self)
            && self.fixed.is_empty()
            && !self.distinct
            && self.symmetry.is_none()
    }

    /// There is no reply unless a formula or a strip gives it.
    fn on_whole_board(
        &self,
        piece: &Piece,
        inquiry: &mut Inquiry<'_>,
    ) -> Result<Option<Reply>, Error> {
        let Some((extent, arena)) = self.arena.whole()?.filter(|_| self.is_plain()) else {
            return Ok(None);
        };
        inquiry.restate(&Self { piece: arena.spell(piece), fixed: Vec::new(), arena, ..*self });
        let job = inquiry.job_along("board");
        let span = self.arena.setup.span(inquiry);
        let found =
            workings::count_whole(&extent, piece, self.number, inquiry.modulus, span, &job)?;
        Ok(found.map(|found| {
            OnWholeBoard { extent, piece: piece.clone(), number: self.number, found }.reply(&job)
        }))
    }
}

impl Exhausted {
    pub fn reply(case: &Case, number: usize) -> Reply {
        let evidence = Self { reason: "exhausted", message: "every way was tried" };
        Reply::impossible(evidence, format!("impossible: {}", case.claim(number)))
    }
}

/// With a graph there is no piece, so a first bare word is the number of pieces.
pub(super) fn number_in_place_of_piece(
    arena: &Arena,
    piece: &mut Option<String>,
    pieces: &mut Option<usize>,
) {
    let given = piece.as_deref().and_then(|word| number::small::<usize>(word).ok());
    if arena.is_graph() && pieces.is_none() && given.is_some() {
        (*piece, *pieces) = (None, given);
    }
}
