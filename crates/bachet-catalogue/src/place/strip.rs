//! `place strip`

use bachet_library::board::Piece;
use bachet_library::place;

use crate::board::Surface;
use crate::prelude::*;
use crate::strip::{self, Recurrent};

/// Prove the least recurrence of all placements on W by n, with none attacking another
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Strip {
    /// A piece, as for `place most`, that does not ride along the strip
    piece: String,

    /// The width
    #[arg(value_name = "W")]
    width: u64,

    /// Join the two long edges, with `cylinder`
    #[arg(long, ignore_case = true, value_name = "SURFACE")]
    #[serde(default)]
    glue: Option<Surface>,
}

impl Question for Strip {
    type Evidence = (Recurrent,);

    const ASK: &'static str = "place strip";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("king 4", "with the first terms and the generating function"),
        ("wazir 1..5 --value", "the coefficients for each width"),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str = strip::ADVICE;

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let piece: Piece = self.piece.parse()?;
        inquiry.restate(&Self { piece: piece.to_string(), ..*self });
        let job = inquiry.job();
        let found = place::recurrence(self.width, Surface::glue(self.glue), &piece, &job)?;
        let things =
            format!("the placements of the {piece} on {}", strip::describe(self.width, self.glue));
        inquiry.conclude(strip::reply(found, things, &job))
    }
}
