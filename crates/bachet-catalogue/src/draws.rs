//! The flags of the questions that draw solutions at random.

use std::ops::ControlFlow;

use crate::prelude::*;

pub(crate) const ADVICE: &str = "--timeout SECONDS or Ctrl-C stops it";

#[derive(Clone, Copy, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Draws {
    /// Draw this many, each independently of the others [default: 1]
    #[arg(long, value_name = "K")]
    pub count: Option<u64>,

    /// The same seed gives the same draws
    #[arg(skip)]
    seed: Option<u64>,
}

/// Takes the reply for each draw, and says whether more are wanted.
pub(crate) type Drawn<'a> = &'a mut dyn FnMut(Reply) -> ControlFlow<()>;

impl Draws {
    /// The seed, and the flags in their normal form.
    pub fn read(self, inquiry: &Inquiry<'_>) -> Result<(u64, Self), Error> {
        if self.count == Some(0) {
            refuse!("--count must be 1 or more");
        }
        let seed = self.seed.unwrap_or_else(|| inquiry.seed());
        Ok((seed, Self { seed: Some(seed), ..self }))
    }

    /// `draw` gives replies while they are wanted, and returns the one that says why there is none.
    pub fn answer(
        self,
        inquiry: &mut Inquiry<'_>,
        draw: impl FnOnce(Drawn<'_>) -> Result<Reply, Error>,
    ) -> Result<(), Error> {
        if self.count.is_none() {
            let mut first = None;
            let none = draw(&mut |reply| {
                first = Some(reply);
                ControlFlow::Break(())
            })?;
            return inquiry.conclude(first.unwrap_or(none));
        }
        let mut listing = inquiry.listing(self.count)?;
        let none = draw(&mut |reply| listing.send(reply));
        let ended = none.as_ref().map(drop).map_err(Error::clone);
        listing.end(ended, || none.expect("it ended well"))
    }
}
