//! Shuffles: their effects, orders and groups. Cards and places are counted from 1 at the top.
//!
//! ```
//! use bachet::shuffle::Shuffles;
//!
//! let run = bachet::Run::new();
//! let faro = Shuffles::new(&["faro-out"], 52)?;
//! assert_eq!(faro.order(&run)?.proved().unwrap(), 8);
//! assert_eq!(faro.apply(1, &run)?.proved().unwrap()[..4], [1, 27, 2, 28]);
//! # Ok::<(), bachet::Error>(())
//! ```

use bachet_cards::read::one_of;
use bachet_cards::shuffle;
pub use bachet_cards::shuffle::orders::{Census, Ends, Obstacle, Search, Turn};
pub use bachet_cards::shuffle::{Cycles, Group, Orbit, Route, Structure, Unreachable};
use bachet_core::exact::IBig;
use bachet_core::{Job, refuse};

use crate::{Count, Error, Exact, Outcome, Run};

/// One or more shuffles of one pack.
#[derive(Clone, Debug)]
pub struct Shuffles(shuffle::Shuffles);

pub(crate) fn from_one(items: Vec<u32>) -> Vec<u32> {
    items.into_iter().map(|item| item + 1).collect()
}

impl Shuffles {
    /// Each name is `monge`, `faro-out`, `faro-in`, `reverse`, `cut:K`, `flip:K`, the pack after one
    /// shuffle as in `3,1,2`, or cycles as in `(1,2)(3,4,5)`.
    pub fn new(names: &[impl AsRef<str>], cards: u64) -> Result<Self, Error> {
        shuffle::Shuffles::read(names, Some(cards)).map(Self)
    }

    /// One shuffle to a line, perhaps after a label. Without `cards`, the pack is as large as the
    /// shuffles that are written out.
    ///
    /// ```
    /// let shuffles = bachet::shuffle::Shuffles::read("a = (1,2)\nb = 2,3,1", None)?;
    /// assert_eq!((shuffles.cards(), &*shuffles.names()[1]), (3, "2,3,1"));
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn read(text: &str, cards: Option<u64>) -> Result<Self, Error> {
        shuffle::Shuffles::read_file(text, cards).map(Self)
    }

    /// As [`new`](Self::new), for a pack as large as the shuffles that are written out.
    pub fn written_out(names: &[impl AsRef<str>]) -> Result<Self, Error> {
        shuffle::Shuffles::read(names, None).map(Self)
    }

    /// The size of the pack.
    pub fn cards(&self) -> u32 {
        self.0.cards()
    }

    /// The names, in their normal spelling.
    pub fn names(&self) -> Vec<String> {
        self.0.names()
    }

    /// The pack after all of them in turn, so many times over. A number below 0 undoes them.
    pub fn apply(&self, times: i128, run: &Run) -> Result<Exact<Vec<u32>>, Error> {
        self.repeat(&Count(times.unsigned_abs().into()), times < 0, run)
    }

    /// The same, for any number of times.
    ///
    /// ```
    /// let cut = bachet::shuffle::Shuffles::new(&["cut:1"], 3)?;
    /// let pack = cut.repeat(&"10^100".parse()?, false, &bachet::Run::new())?;
    /// assert_eq!(pack.or_error()?, [2, 3, 1]);
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn repeat(&self, times: &Count, undo: bool, run: &Run) -> Result<Exact<Vec<u32>>, Error> {
        let job = Job::start(run);
        let times = IBig::from(times.0.clone());
        let times = if undo { -times } else { times };
        Exact::of(|| Ok(from_one(shuffle::repeated(&self.0.pack(&job)?, &times, &job)?)))
    }

    /// How many repeats of all of them in turn bring the pack back.
    pub fn order(&self, run: &Run) -> Result<Exact<Count>, Error> {
        Ok(self.cycles(run)?.map(|cycles| cycles.order()))
    }

    /// The cycles in which all of them in turn move the cards.
    ///
    /// ```
    /// let faro = bachet::shuffle::Shuffles::new(&["faro-out"], 52)?;
    /// assert!(faro.cycles(&bachet::Run::new())?.or_error()?.kept.contains(&vec![18, 35]));
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn cycles(&self, run: &Run) -> Result<Exact<Cycles>, Error> {
        let job = Job::start(run);
        Exact::of(|| Ok(Cycles::of(&self.0.pack(&job)?, &job)?))
    }

    /// How many orders of the pack they can reach, each done at will.
    ///
    /// ```
    /// let faros = bachet::shuffle::Shuffles::new(&["faro-in", "faro-out"], 24)?;
    /// assert_eq!(faros.group(&bachet::Run::new())?.proved().unwrap(), 194_641_920);
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn group(&self, run: &Run) -> Result<Exact<Count>, Error> {
        Ok(match self.generate(run)? {
            Exact::Proved(Group { stop: None, size, .. }) => Exact::Proved(size),
            Exact::Proved(Group { stop: Some(reason), .. }) | Exact::Stopped(reason) => {
                Exact::Stopped(reason)
            }
        })
    }

    /// The group with the argument for its size, or with a lower bound if a budget runs out while
    /// its chain of stabilisers is being built.
    pub fn generate(&self, run: &Run) -> Result<Exact<Group>, Error> {
        let job = Job::start(run);
        Exact::of(|| shuffle::group(&self.0.packs(&job)?, &job))
    }

    /// The fewest of them that turn one order of the pack into another, perhaps with their inverses.
    ///
    /// ```
    /// use bachet::shuffle::{Ends, Shuffles};
    ///
    /// let pancakes = Shuffles::new(&["flip:2", "flip:3", "flip:4"], 4)?;
    /// let search = pancakes.solve(&Ends::numbered("2 4 1 3")?, false, &bachet::Run::new())?;
    /// assert_eq!(search.outcome.proved().unwrap().len(), 4);
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn solve(&self, ends: &Ends, with_inverses: bool, run: &Run) -> Result<Search, Error> {
        if ends.cards() != self.cards() as usize {
            refuse!("the order has {} cards, and the pack has {}", ends.cards(), self.cards());
        }
        let job = Job::start(run);
        shuffle::orders::solve(&self.0.packs(&Job::presenting(&job))?, ends, with_inverses, &job)
    }

    /// How many orders need 0, 1, 2… of them, out to `depth` or to the farthest.
    ///
    /// ```
    /// let pancakes = bachet::shuffle::Shuffles::new(&["flip:2", "flip:3", "flip:4"], 4)?;
    /// let census = pancakes.census(false, None, &bachet::Run::new())?.or_error()?;
    /// assert_eq!(census.counts, [1, 3, 6, 11, 3]);
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn census(
        &self,
        with_inverses: bool,
        depth: Option<u64>,
        run: &Run,
    ) -> Result<Exact<Census>, Error> {
        let job = Job::start(run);
        Exact::of(|| shuffle::orders::census(&self.0.packs(&job)?, with_inverses, depth, &job))
    }

    /// The fewest shuffles, as indices into the names, that bring place `from` to place `to`.
    /// `None` means that none do.
    ///
    /// ```
    /// // From the top, the route spells in binary how many cards are to be above.
    /// let faros = bachet::shuffle::Shuffles::new(&["faro-out", "faro-in"], 52)?;
    /// assert_eq!(faros.route(1, 7, &bachet::Run::new())?.proved(), Some(Some(vec![1, 1, 0])));
    /// # Ok::<(), bachet::Error>(())
    /// ```
    pub fn route(&self, from: u64, to: u64, run: &Run) -> Result<Exact<Option<Vec<usize>>>, Error> {
        Ok(Exact::of_search(self.find_route(from, to, run)?.map(|route| route.shuffles)))
    }

    /// The same, with the places on the way, or with the reason why there is no route.
    pub fn find_route(
        &self,
        from: u64,
        to: u64,
        run: &Run,
    ) -> Result<Outcome<Route, Unreachable>, Error> {
        let job = Job::start(run);
        let from = one_of(from, self.cards().into())? as usize;
        let to = one_of(to, self.cards().into())? as usize;
        Ok(self.0.packs(&job).and_then(|packs| shuffle::route(&packs, from, to, &job)).into())
    }
}

/// A shuffle of the greatest order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Longest {
    /// Its order: Landau's function of the size of the pack.
    pub order: Count,
    /// The lengths of its cycles, rising. Any other cards stay in place.
    pub lengths: Vec<u64>,
}

impl Longest {
    /// The pack that it leaves, with each cycle on neighbouring places. It has the cards of the
    /// cycles, and more if that makes fewer than `cards`.
    pub fn pack(&self, cards: u32) -> Vec<u32> {
        let mut pack = Vec::new();
        for &length in &self.lengths {
            let last = (pack.len() as u64 + length) as u32;
            pack.extend([last].into_iter().chain(pack.len() as u32 + 1..last));
        }
        pack.extend(pack.len() as u32 + 1..=cards);
        pack
    }
}

/// The greatest order of any shuffle of so many cards.
///
/// ```
/// let longest = bachet::shuffle::longest(52, &bachet::Run::new())?.proved().unwrap();
/// assert_eq!(longest.order, 180_180);
/// assert_eq!(longest.lengths, [4, 5, 7, 9, 11, 13]);
/// # Ok::<(), bachet::Error>(())
/// ```
pub fn longest(cards: u64, run: &Run) -> Result<Exact<Longest>, Error> {
    Ok(workings::longest(cards, run)?.map(|(longest, _)| longest))
}

#[doc(hidden)]
pub mod workings {
    pub use bachet_cards::read::{MOST_DIGITS, one_of};

    use super::*;

    /// The pack that each shuffle leaves by itself.
    pub fn packs(shuffles: &Shuffles, run: &Run) -> Result<Vec<Vec<u32>>, crate::Stop> {
        Ok(shuffles.0.packs(&Job::start(run))?.into_iter().map(from_one).collect())
    }

    /// With the lengths of the superchampion from which the search set out.
    pub fn longest(cards: u64, run: &Run) -> Result<Exact<(Longest, Vec<u64>)>, Error> {
        Exact::of(|| {
            let found = shuffle::longest(cards, &Job::start(run))?;
            Ok((Longest { order: Count(found.order), lengths: found.cycles }, found.champion))
        })
    }
}
