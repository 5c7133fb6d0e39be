//! `shuffle solve`

use bachet_core::permutation::inverse;
use bachet_library::shuffle::{Ends, Obstacle, Search, Shuffles, Turn};

use super::pack::{Pack, describe, names, rules};
use super::picture::{self, Step};
use crate::cards::picture::within;
use crate::cards::{self, MOST_SHOWN, Written};
use crate::fewest;
use crate::prelude::*;

/// The most shuffles that are named or drawn.
const MOST_STEPS: usize = 100;

/// The fewest shuffles that bring the pack to an order
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Solve {
    #[command(flatten)]
    #[serde(flatten)]
    pack: Pack,

    /// The order that is wanted, from the top, as in 3,1,2
    #[arg(long, value_name = "ORDER")]
    to: Written,

    /// The first order, by the names of the cards, as in A,K,Q. Cards of one name are alike
    /// [default: 1, 2, 3…]
    #[arg(long, value_name = "ORDER")]
    from: Option<Written>,

    /// Each shuffle may also be undone, as one move
    #[arg(long)]
    #[serde(default)]
    inverses: bool,
}

impl Question for Solve {
    type Evidence = (Shortest, Unreached);

    const ASK: &'static str = "shuffle solve";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("flip:2 flip:3 flip:4 flip:5 flip:6 --to 4,6,2,5,1,3", "7 flips of six pancakes"),
        ("cut:1 flip:4 --inverses --to 2,1,3,4,5,6,7,8 --explain", "a small Top Spin"),
        ("faro-in faro-out --from A,K,Q,J,10,9 --to K,A,J,Q,9,10", "cards by their names"),
    ];
    const COUNTS: bool = true;
    const ADVICE: &'static str = cards::ADVICE;

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        let ends = match &self.from {
            Some(from) => Ends::named(&from.to_string(), &self.to.to_string())?,
            None => Ends::numbered(&self.to.to_string()).map_err(|error| error.at("--to"))?,
        };
        let (shuffles, pack) = self.pack.read_for(Some(ends.cards() as u64), &inquiry.run)?;
        let [from, to] = ends.orders().map(|order| Written::from(spaced(order)));
        let from = self.from.as_ref().map(|_| from);
        inquiry.restate(&Self { pack, to, from, ..*self });
        let job = inquiry.job();
        let search = shuffles.solve(&ends, self.inverses, &job)?;
        let Search { outcome, method, nodes, .. } = search.clone();
        let story = Solved { shuffles, ends, search };
        let reply = match outcome.obstacle() {
            Some(obstacle) => Reply::impossible(Unreached::of(obstacle), story),
            None => {
                let (status, headline) = fewest::verdict(&outcome);
                let number = |turn: &Turn| {
                    format!("{}{}", if turn.is_undone { "-" } else { "" }, turn.shuffle + 1)
                };
                let length = outcome.best().map(Vec::len);
                let evidence = Shortest {
                    route: outcome.best().map(|turns| spaced(turns.iter().map(number))),
                    length,
                    lower_bound: outcome.bound().copied().unwrap_or(length.unwrap_or(0) as u64),
                    reason: outcome.stop().map(Printed),
                };
                Reply::new(status, headline, evidence, story)
            }
        };
        inquiry.conclude(reply.by(method, &job).with_stat("nodes", nodes))
    }
}

/// The fewest shuffles, or how far the search came
#[derive(Serialize, JsonSchema)]
pub(crate) struct Shortest {
    /// Each shuffle, by its number among the names, with a minus if it is undone
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<String>,
    /// How many there are
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    /// No fewer will do
    lower_bound: u64,
    /// The budget that ran out, if one did
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Printed<Stop>>,
}

/// No shuffles lead to the order
#[derive(Serialize, JsonSchema)]
pub(crate) struct Unreached {
    /// orbit, group or exhausted
    reason: &'static str,
    /// The same in words
    message: String,
    /// A place whose orbit would have to hold other cards
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<u32>,
}

impl Unreached {
    fn of(obstacle: &Obstacle) -> Self {
        let (reason, place) = match *obstacle {
            Obstacle::Orbit(place) => ("orbit", Some(place)),
            Obstacle::Group(_) => ("group", None),
            _ => ("exhausted", None),
        };
        Self { reason, message: obstacle.to_string(), place }
    }
}

struct Solved {
    shuffles: Shuffles,
    ends: Ends,
    search: Search,
}

impl Solved {
    fn turns(&self) -> &[Turn] {
        self.search.outcome.best().map_or(&[], Vec::as_slice)
    }

    /// The pack after each of the first shuffles.
    fn steps(&self, run: &Run) -> Result<Vec<Step>, Error> {
        let each = picture::each(&self.shuffles, run)?;
        let step = |turn: &Turn| {
            let Step { name, pack } = each[turn.shuffle].clone();
            if !turn.is_undone {
                return Step { name, pack };
            }
            let undone = inverse(&Vec::from_iter(pack.iter().map(|card| card - 1)));
            Step {
                name: format!("undo {name}"),
                pack: undone.iter().map(|card| card + 1).collect(),
            }
        };
        Ok(picture::in_turn(Vec::from_iter(self.turns().iter().take(MOST_STEPS).map(step)).iter()))
    }

    /// The names of the cards of a pack.
    fn named(&self, pack: &[u32]) -> String {
        let [names, _] = self.ends.orders();
        abridged(pack.iter().map(|&card| names[card as usize - 1].into()), MOST_SHOWN, " ")
    }
}

impl Story for Solved {
    fn summary(&self) -> String {
        let obstacle = self.search.outcome.obstacle().map(Obstacle::to_string);
        fewest::summary(&self.search.outcome, "shuffle", &obstacle.unwrap_or_default())
    }

    fn details(&self) -> String {
        let names = names(&self.shuffles);
        let name = |turn: &Turn| {
            format!("{}{}", if turn.is_undone { "undo " } else { "" }, names[turn.shuffle])
        };
        let route = abridged(self.turns().iter().map(name), MOST_STEPS, ", then ");
        if route.is_empty() { route } else { wrapped(&route) + "\n" }
    }

    fn explain(&self, run: &Run) -> String {
        let Search { outcome, method, nodes, .. } = &self.search;
        let start = format!("start: {}\n", self.named(&Vec::from_iter(1..=self.shuffles.cards())));
        let step =
            |step: &Step| wrapped(&format!("{}: {}", step.name, self.named(&step.pack))) + "\n";
        let steps: String = self.steps(run).unwrap_or_default().iter().map(step).collect();
        let argument = match outcome.obstacle() {
            Some(Obstacle::Orbit(place)) => format!(
                "A card in place {place} keeps to certain places, its orbit, and no other card \
                 enters them. The order that is wanted has other cards there."
            ),
            Some(Obstacle::Group(size)) => format!(
                "The shuffles make a group of {} orders. With the order that is wanted as one more \
                 shuffle, the group is larger. So that order is no member of it.",
                cards::brief(size)
            ),
            _ => fewest::argument(outcome, method, *nodes, "order"),
        };
        paragraphs([
            rules(&self.shuffles),
            if steps.is_empty() { steps } else { start + &steps },
            argument,
        ])
    }

    fn figure(&self, view: View, run: &Run) -> Result<Option<Figure>, Error> {
        within(self.turns().len() as u64, MOST_STEPS as u64, "shuffles")?;
        let steps = if view == View::Unsolved { Vec::new() } else { self.steps(run)? };
        let what = format!("the fewest shuffles by {}", describe(&self.shuffles, ", "));
        let heading = cards::heading(view, &what, self);
        let mut figure = picture::figure(self.shuffles.cards(), &steps, None, view, heading)?;
        let [from, to] = self.ends.orders().map(|order| cards::listed(&order, MOST_SHOWN, " "));
        figure.notes.push(format!("From {from} to {to}."));
        Ok(Some(figure))
    }
}
