//! The names of shuffles, and the packs that they leave.

use std::fmt;
use std::str::FromStr;

use bachet_core::read::{list, number};
use bachet_core::{Error, Job, Stop, excerpt, past_limit, refuse};

use super::compose;

const MOST_CARDS: u64 = 20_000_000;
/// The most cards times shuffles.
const MOST_PLACES: u64 = 400_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Monge,
    FaroOut,
    FaroIn,
    Reverse,
    Cut(u64),
    /// Reverses so many cards at the top.
    Flip(u64),
    /// The pack that it leaves, and the number from which that was written.
    Own(Vec<u32>, u64),
    /// The card in each place of a cycle goes to the next. Places are counted from 1, once
    /// [`count_from_one`] has seen all the steps.
    Cycles(Vec<Vec<u64>>),
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim().trim_matches('"');
        if text.starts_with('(') {
            return Self::cycles(text);
        }
        if !text.contains(char::is_alphabetic) && text.contains(char::is_numeric) {
            return Self::own(text);
        }
        let name = text.to_lowercase().replace(['_', ' '], "-");
        Ok(match name.trim_end_matches([',', ';']) {
            "monge" => Self::Monge,
            "faro-out" | "out-faro" | "out" => Self::FaroOut,
            "faro-in" | "in-faro" | "in" => Self::FaroIn,
            "reverse" => Self::Reverse,
            name => match name.split_once(':').map(|(kind, cards)| (kind, number::small(cards))) {
                Some(("cut", Ok(cards))) => Self::Cut(cards),
                Some(("flip", Ok(cards))) => Self::Flip(cards),
                _ => refuse!(
                    "`{}` is no shuffle: use monge, faro-out, faro-in, reverse, cut:5, flip:5, the \
                     pack that it leaves as in 3,1,2, or cycles as in (1,2)(3,4,5)",
                    excerpt(text)
                ),
            },
        })
    }
}

impl Step {
    fn own(text: &str) -> Result<Self, Error> {
        let first = list::numbers_or_digits(text)?.into_iter().min().unwrap_or(1);
        Ok(Self::Own(list::permutation(text)?, first))
    }

    fn cycles(text: &str) -> Result<Self, Error> {
        // Textbooks leave out the gaps: `(123)(45)`.
        let has_gaps = text.split_terminator(')').any(|cycle| list::items(cycle).count() > 1);
        let places = if has_gaps { list::numbers } else { list::numbers_or_digits };
        let cycles = text.split_terminator(')').map(places);
        let mut cycles = cycles.collect::<Result<Vec<_>, _>>()?;
        cycles.retain(|cycle| !cycle.is_empty());
        let mut places = cycles.concat();
        let shown = excerpt(text);
        let first = u64::from(!places.contains(&0));
        if cycles.len() == 1 && places[0] != first && list::permutation_from(first, &places).is_ok()
        {
            refuse!(
                "`{shown}` may be a pack or a cycle: write a pack without round brackets, and \
                 start a cycle from {first}"
            );
        }
        places.sort_unstable();
        if let Some(pair) = places.windows(2).find(|pair| pair[0] == pair[1]) {
            refuse!("the cycles `{shown}` name place {} twice: join shuffles with +", pair[0]);
        }
        if places.is_empty() {
            refuse!("the cycles `{shown}` must hold places, as in (1,2)(3,4,5)");
        }
        Ok(Self::Cycles(cycles))
    }

    /// The highest card that it names.
    fn size(&self) -> Option<u64> {
        match self {
            Self::Own(pack, _) => Some(pack.len() as u64),
            Self::Cycles(cycles) => cycles.iter().flatten().copied().max(),
            _ => None,
        }
    }

    fn suits(&self, cards: u64) -> bool {
        match self {
            Self::Cut(top) | Self::Flip(top) => *top <= cards,
            Self::Own(pack, _) => pack.len() as u64 == cards,
            _ => self.size().is_none_or(|size| size <= cards),
        }
    }

    fn pack(&self, n: u32) -> Vec<u32> {
        let places = 0..n;
        let woven = |even: u32, odd: u32| {
            (0..n).map(|place| place / 2 + if place % 2 == 0 { even } else { odd }).collect()
        };
        match self {
            Self::Monge => (1..n).step_by(2).rev().chain(places.step_by(2)).collect(),
            Self::FaroOut => woven(0, n.div_ceil(2)),
            Self::FaroIn => woven(n / 2, 0),
            Self::Reverse => places.rev().collect(),
            Self::Cut(cut) => (*cut as u32..n).chain(0..*cut as u32).collect(),
            Self::Flip(top) => (0..*top as u32).rev().chain(*top as u32..n).collect(),
            Self::Own(pack, _) => pack.clone(),
            Self::Cycles(cycles) => {
                let mut pack: Vec<u32> = places.collect();
                for cycle in cycles {
                    for (&from, &to) in cycle.iter().zip(cycle.iter().cycle().skip(1)) {
                        pack[to as usize - 1] = from as u32 - 1;
                    }
                }
                pack
            }
        }
    }
}

/// Cycles count their places from 0 if any step does.
fn count_from_one(list: &mut [Shuffle]) -> Result<(), Error> {
    let first = |step: &Step| match step {
        Step::Own(_, first) => Some(*first),
        Step::Cycles(cycles) => cycles.iter().flatten().copied().find(|&place| place == 0),
        _ => None,
    };
    let firsts: Vec<u64> = list.iter().flat_map(|shuffle| &shuffle.0).filter_map(first).collect();
    if !firsts.contains(&0) {
        return Ok(());
    }
    for step in list.iter_mut().flat_map(|shuffle| &mut shuffle.0) {
        if firsts.contains(&1) && matches!(step, Step::Cycles(_)) && first(step).is_none() {
            refuse!(
                "`{}` may count from 0 or from 1: write all the shuffles alike",
                excerpt(&step.to_string())
            );
        }
        if let Step::Cycles(cycles) = step {
            cycles.iter_mut().flatten().for_each(|place| *place = place.saturating_add(1));
        }
    }
    Ok(())
}

fn joined(items: impl Iterator<Item = impl ToString>, gap: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(gap)
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Monge => f.write_str("monge"),
            Self::FaroOut => f.write_str("faro-out"),
            Self::FaroIn => f.write_str("faro-in"),
            Self::Reverse => f.write_str("reverse"),
            Self::Cut(cards) => write!(f, "cut:{cards}"),
            Self::Flip(cards) => write!(f, "flip:{cards}"),
            Self::Own(pack, _) => f.write_str(&joined(pack.iter().map(|card| card + 1), ",")),
            Self::Cycles(cycles) => {
                cycles.iter().try_for_each(|cycle| write!(f, "({})", joined(cycle.iter(), ",")))
            }
        }
    }
}

/// One shuffle, or several that are joined by `+` and count as one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shuffle(Vec<Step>);

impl FromStr for Shuffle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split('+').map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Shuffle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(self.0.iter(), "+"))
    }
}

/// At least one shuffle, and a size of pack that suits them all.
#[derive(Clone, Debug)]
pub struct Shuffles {
    list: Vec<Shuffle>,
    cards: u32,
}

impl Shuffles {
    /// Without `cards`, the pack is as large as the shuffles that are written out.
    pub fn read(names: &[impl AsRef<str>], cards: Option<u64>) -> Result<Self, Error> {
        let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
        // A pack typed with spaces, or filed a card to a line, comes as one name for each card.
        let is_number =
            |name: &&str| list::numbers::<u64>(name).is_ok_and(|found| found.len() == 1);
        let is_spread = names.len() > 1
            && names.iter().all(is_number)
            && names.iter().any(|name| list::permutation(name).is_err());
        let mut list: Vec<Shuffle> = if is_spread {
            vec![Shuffle(vec![Step::own(&names.join(" "))?])]
        } else {
            let read = |name: &&str| match name.parse() {
                // Several names in one argument.
                Err(_) if name.trim().starts_with(char::is_alphabetic) => {
                    let names = name.split([' ', ',', ';', '\t']).filter(|name| !name.is_empty());
                    names.map(str::parse).collect()
                }
                Err(error) if name.parse().is_ok_and(|size| (2..=MOST_CARDS).contains(&size)) => {
                    refuse!("{error}. If it is the size of the pack, write --cards {name}")
                }
                shuffle => shuffle.map(|shuffle| vec![shuffle]),
            };
            names.iter().map(read).collect::<Result<Vec<Vec<Shuffle>>, Error>>()?.concat()
        };
        if list.is_empty() {
            refuse!("name a shuffle, as in faro-out, monge, cut:5 or 3,1,2");
        }
        count_from_one(&mut list)?;
        let steps = || list.iter().flat_map(|shuffle| &shuffle.0);
        let Some(cards) = cards.or_else(|| steps().filter_map(Step::size).max()) else {
            refuse!("give the size of the pack, as in --cards 52");
        };
        if cards == 0 {
            refuse!("a pack needs a card: --cards must be 1 or more");
        }
        if cards > MOST_CARDS {
            past_limit!("a pack of {cards} cards is past the limit of {MOST_CARDS}");
        }
        if cards * steps().count() as u64 > MOST_PLACES {
            past_limit!("the cards times the shuffles are past the limit of {MOST_PLACES}");
        }
        if let Some(step) = steps().find(|step| !step.suits(cards)) {
            let needed = match step {
                Step::Own(pack, _) => format!("exactly {}", pack.len()),
                Step::Cut(top) | Step::Flip(top) => format!("at least {top}"),
                _ => format!("at least {}", step.size().unwrap_or(0)),
            };
            refuse!(
                "`{}` needs {needed} cards, and the pack has {cards}",
                excerpt(&step.to_string())
            );
        }
        Ok(Self { list, cards: cards as u32 })
    }

    /// The size of the pack.
    pub fn cards(&self) -> u32 {
        self.cards
    }

    /// The shuffles in their normal spelling.
    pub fn names(&self) -> Vec<String> {
        self.list.iter().map(Shuffle::to_string).collect()
    }

    /// The pack that each shuffle leaves by itself.
    pub fn packs(&self, job: &Job) -> Result<Vec<Vec<u32>>, Stop> {
        crate::afford(job, 4 * self.cards as usize * (self.list.len() + 3))?;
        self.list.iter().map(|shuffle| self.after(shuffle.0.iter(), job)).collect()
    }

    /// The pack after all of them in turn.
    pub fn pack(&self, job: &Job) -> Result<Vec<u32>, Stop> {
        crate::afford(job, 16 * self.cards as usize)?;
        self.after(self.list.iter().flat_map(|shuffle| &shuffle.0), job)
    }

    fn after<'a>(
        &self,
        mut steps: impl Iterator<Item = &'a Step>,
        job: &Job,
    ) -> Result<Vec<u32>, Stop> {
        let first = steps.next().map_or_else(Vec::new, |step| step.pack(self.cards));
        steps.try_fold(first, |pack, step| {
            job.check().map(|()| compose(&pack, &step.pack(self.cards)))
        })
    }
}
