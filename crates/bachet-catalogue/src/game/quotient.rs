//! `game quotient`

use bachet_library::game::{self, Map, Method, Presentation, Sought};

use super::case::Case;
use super::setup::Setup;
use super::{explain, picture};
use crate::prelude::*;

/// Find the misère quotient, which decides every misère sum of the game's heaps, and give its order
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(super) struct Quotient {
    #[command(flatten)]
    #[serde(flatten)]
    setup: Setup,
}

/// A misère quotient. A word such as `ab2c` stands for a·b²·c
#[derive(Serialize, JsonSchema)]
pub(super) struct Presented {
    /// How many elements it has
    order: usize,
    /// Their names, in order
    generators: Vec<String>,
    /// Each as `WORD=WORD`. Applied from left to right, they bring any word to its element's name
    relations: Vec<String>,
    /// The elements that are losses for the player to move
    p_portion: Vec<String>,
    /// One for each game
    maps: Vec<HeapMap>,
    /// The budget that ran out, if the status is `stopped`
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Printed<Stop>>,
}

/// The element of each heap of one game
#[derive(Serialize, JsonSchema)]
struct HeapMap {
    /// The game
    rules: String,
    /// From heap 0 to the end of the first period, or as far as a partial quotient reaches
    heaps: Vec<String>,
    /// The first heap from which they repeat, if that is proved
    preperiod: Option<usize>,
    /// The least period
    period: Option<usize>,
}

impl Presented {
    pub fn of(quotient: &game::Quotient) -> Self {
        Self::new(quotient, quotient.presentation())
    }

    fn new(quotient: &game::Quotient, presentation: Presentation) -> Self {
        let Presentation { generators, relations, p_portion, elements, .. } = presentation;
        let map = |map: &Map| HeapMap {
            rules: map.rules().to_string(),
            heaps: map.elements().iter().map(|&it| elements[usize::from(it)].clone()).collect(),
            preperiod: map.period().map(|cycle| cycle[0]),
            period: map.period().map(|cycle| cycle[1]),
        };
        Self {
            order: quotient.order(),
            generators,
            relations: relations.iter().map(|sides| sides.join("=")).collect(),
            p_portion,
            maps: quotient.maps().iter().map(map).collect(),
            reason: None,
        }
    }
}

/// There is no finite quotient
#[derive(Serialize, JsonSchema)]
pub(super) struct Infinite {
    /// `infinite`
    reason: &'static str,
    /// The reason in words
    message: &'static str,
}

impl Question for Quotient {
    type Evidence = (Presented, Infinite);

    const ASK: &'static str = "game quotient";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("kayles", "the 40 elements behind Sibert and Conway's solution"),
        ("0.123 --explain", "how a quotient is used, and why it holds"),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str = "--timeout SECONDS or Ctrl-C stops it, with a partial quotient";

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let job = inquiry.job();
        let (case, setup) = self.setup.in_misere().read(None, inquiry)?;
        inquiry.restate(&Self { setup });
        let Some(Sought { quotient, stopped, .. }) = game::quotient(&case.rules, &job)? else {
            let message = "nim has no finite quotient: no two heaps can stand for each other";
            let evidence = Infinite { reason: "infinite", message };
            return inquiry.conclude(Reply::impossible(evidence, message.to_owned()));
        };
        let (status, headline) = match stopped {
            Some(_) => (Status::Stopped, Headline::None),
            None if quotient.is_whole() => {
                (Status::Proved, Headline::Count(quotient.order().into()))
            }
            None => (Status::GaveUp, Headline::None),
        };
        let presentation = quotient.presentation();
        let evidence = Presented {
            reason: stopped.map(Printed),
            ..Presented::new(&quotient, presentation.clone())
        };
        let story = Found { case, quotient, presentation, stopped };
        inquiry.conclude(
            Reply::new(status, headline, evidence, story).by(Method::MisereQuotient, &job),
        )
    }
}

struct Found {
    case: Case,
    quotient: game::Quotient,
    presentation: Presentation,
    stopped: Option<Stop>,
}

impl Found {
    fn heaps_in_words(&self, map: &Map) -> String {
        const MOST_HEAPS: usize = 200;
        let names = |elements: &[u16]| {
            let names =
                elements.iter().map(|&it| self.presentation.elements[usize::from(it)].clone());
            abridged(names, MOST_HEAPS, " ")
        };
        let game = if self.quotient.maps().len() > 1 {
            format!(" of {}", map.rules())
        } else {
            String::new()
        };
        let (early, cycle) =
            map.elements().split_at(map.period().map_or(map.elements().len(), |it| it[0]));
        let early_words = format!("Heaps{game} from 0: {}", names(early));
        let cycle_words =
            format!("Heaps{game} from {}, again and again: {}", early.len(), names(cycle));
        let lines = [(early, early_words), (cycle, cycle_words)].into_iter();
        lines.filter(|line| !line.0.is_empty()).map(|line| wrapped(&line.1) + "\n").collect()
    }
}

impl Story for Found {
    fn summary(&self) -> String {
        let order = grouped(self.quotient.order());
        let maps = self.quotient.maps();
        if self.quotient.is_whole() {
            let period = match maps.iter().filter_map(Map::period).collect::<Vec<_>>()[..] {
                [[start, length]] => {
                    format!(", with period {} from heap {} on", grouped(length), grouped(start))
                }
                _ => String::new(),
            };
            return format!("{}: a quotient of order {order}{period}, proved", self.case);
        }
        let reach =
            maps.iter().filter(|map| map.period().is_none()).map(Map::last_heap).min().unwrap_or(0);
        let why = self.stopped.map_or("no finite quotient was found", Stop::in_words);
        format!(
            "{}: {why}; the partial one has order {order}, and reaches heap {}",
            self.case,
            grouped(reach)
        )
    }

    fn details(&self) -> String {
        const MOST_WORDS: usize = 100;
        let Presentation { generators, relations, p_portion, .. } = &self.presentation;
        let line = |name: &str, words: Vec<String>| match words.is_empty() {
            true => format!("{name}: none\n"),
            false => {
                wrapped(&format!("{name}: {}", abridged(words.into_iter(), MOST_WORDS, ", ")))
                    + "\n"
            }
        };
        let maps: String =
            self.quotient.maps().iter().map(|map| self.heaps_in_words(map)).collect();
        line("Generators", generators.clone())
            + &line("Relations", relations.iter().map(|sides| sides.join("=")).collect())
            + &line("P-portion", p_portion.clone())
            + &maps
    }

    fn explain(&self, _: &Run) -> String {
        explain::quotient(&self.quotient)
    }

    fn figure(&self, view: View, _: &Run) -> Result<Option<Figure>, Error> {
        Ok(Some(picture::quotient(&self.case, &self.quotient, self.summary(), view)))
    }
}
