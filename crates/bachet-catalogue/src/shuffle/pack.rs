//! The shuffles and the pack that a question names, and words for them.

use std::path::PathBuf;

use bachet_core::files::Input;
use bachet_library::shuffle::Shuffles;
use clap::ValueHint;

use crate::prelude::*;

#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Pack {
    /// monge, faro-out, faro-in, reverse, cut:K, flip:K, the pack after one shuffle as in 3,1,2, or
    /// cycles as in (1,2)(3,4,5). Those joined by + count as one
    #[arg(value_name = "NAMES")]
    #[serde(default)]
    shuffles: Vec<String>,

    /// The size of the pack [default: that of a shuffle that is written out]
    #[arg(long, value_name = "N")]
    cards: Option<u64>,

    /// Read the shuffles from a file, one to a line, or from standard input with -
    #[arg(long, value_hint = ValueHint::FilePath)]
    #[serde(default, skip_serializing)]
    file: Option<PathBuf>,
}

impl Pack {
    /// The shuffles, and these fields in their normal form.
    pub fn read(&self, run: &Run) -> Result<(Shuffles, Self), Error> {
        self.read_for(None, run)
    }

    /// The same, with this many `cards` unless --cards is given.
    pub fn read_for(&self, cards: Option<u64>, run: &Run) -> Result<(Shuffles, Self), Error> {
        let shuffles = match (&self.file, self.cards.or(cards)) {
            (None, None) => Shuffles::written_out(&self.shuffles)?,
            (None, Some(cards)) => Shuffles::new(&self.shuffles, cards)?,
            _ if !self.shuffles.is_empty() => {
                refuse!("give the shuffles by name or by --file, and not both")
            }
            (Some(path), cards) => {
                Input::open(path, run)?.parse(move |text| Shuffles::read(text, cards))?
            }
        };
        let cards = Some(shuffles.cards().into());
        let normal = Self { shuffles: shuffles.names(), cards, file: None };
        Ok((shuffles, normal))
    }
}

/// The names, cut short to stand in a sentence.
pub(super) fn names(shuffles: &Shuffles) -> Vec<String> {
    shuffles.names().iter().map(|name| excerpt(name)).collect()
}

/// `faro-in then cut:6 on 52 cards`
pub(super) fn describe(shuffles: &Shuffles, gap: &str) -> String {
    const MOST_NAMED: usize = 6;
    let names = abridged(names(shuffles).into_iter(), MOST_NAMED, gap);
    format!("{names} on {}", counted(shuffles.cards(), "card"))
}

/// What each of the named shuffles does.
pub(super) fn rules(shuffles: &Shuffles) -> String {
    let names = shuffles.names();
    let n = shuffles.cards();
    let faro = |name: &str, upper: u32, top: &str| {
        format!("{name} cuts off the top {upper} and weaves them into the rest, with card 1 {top}.")
    };
    let monge = "monge puts card 2 on card 1, card 3 under them, card 4 on top, and so on.";
    let rules = [
        ("monge", monge.into()),
        ("faro-out", faro("faro-out", n.div_ceil(2), "still on top")),
        ("faro-in", faro("faro-in", n / 2, "second")),
        ("cut:", "cut:K moves the top K cards to the bottom.".into()),
        ("flip:", "flip:K reverses the top K cards.".into()),
    ];
    let used = rules.iter().filter(|(word, _)| names.iter().any(|name| name.contains(word)));
    spaced(used.map(|(_, rule)| rule))
}
