//! `tour strip`

use bachet_library::board::Piece;
use bachet_library::tour;

use crate::board::Surface;
use crate::prelude::*;
use crate::strip::{self, Recurrent};

/// Prove the least recurrence of the tours of W by n. A tour and its reverse are one
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Strip {
    /// The width
    #[arg(value_name = "W")]
    width: u64,

    /// knight, king, wazir, camel, leaper:A,B and so on, joined with + [default: knight]
    #[arg(long)]
    piece: Option<String>,

    /// End a move from the start
    #[arg(long)]
    #[serde(default)]
    closed: bool,

    /// Join the two long edges, with `cylinder`
    #[arg(long, ignore_case = true, value_name = "SURFACE")]
    #[serde(default)]
    glue: Option<Surface>,
}

impl Question for Strip {
    type Evidence = (Recurrent,);

    const ASK: &'static str = "tour strip";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("3 --closed", "Knuth and Elkies's recurrence"),
        ("4 --piece wazir --closed --explain", "the Hamiltonian cycles of a grid"),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str = strip::ADVICE;

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let piece: Piece = self.piece.as_deref().unwrap_or("knight").parse()?;
        inquiry.restate(&Self { piece: Some(piece.to_string()), ..*self });
        let job = inquiry.job();
        let found =
            tour::recurrence(self.width, Surface::glue(self.glue), &piece, self.closed, &job)?;
        let noun = if self.closed { "closed tours" } else { "tours" };
        let things =
            format!("the {noun} of the {piece} on {}", strip::describe(self.width, self.glue));
        inquiry.conclude(strip::reply(found, things, &job))
    }
}
