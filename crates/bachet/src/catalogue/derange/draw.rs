//! `derange list` and `derange random`

use std::path::PathBuf;
use std::sync::Arc;

use bachet_cards::derange::{self, check_names, read_people};
use bachet_core::{Error, Halt, Job, refuse};
use clap::ValueHint;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::order::{Obstacle, Order, Party};
use super::rules::Rules;
use crate::catalogue::cards;
use crate::catalogue::input::Input;
use crate::catalogue::listing::Listing;
use crate::catalogue::{Context, Question, Reply, Sink, Status, json};

const MOST_DRAWS: u64 = 10_000_000;

/// List the derangements in lexicographic order: the item in each place
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct List {
    /// How many items
    n: u64,

    #[command(flatten)]
    #[serde(flatten)]
    rules: Rules,

    /// List at most this many
    #[arg(long, value_name = "K")]
    #[serde(default)]
    limit: Option<u64>,
}

impl Question for List {
    const ASK: &'static str = "derange list";
    const EXAMPLES: &'static [(&'static str, &'static str)] =
        &[("4", "all nine"), ("20 --apart 1,2,3 --limit 5", "the first five that part a group")];
    const COUNTS: bool = false;
    const ADVICE: &'static str = cards::ADVICE;

    fn is_listing(&self) -> bool {
        true
    }

    fn refuses_seed(&self) -> bool {
        true
    }

    fn answer(&self, context: &Context, sink: Sink<'_, Result<Reply, Error>>) -> Result<(), Error> {
        let ((bans, rules), job) = (self.rules.read(self.n, &[])?, Job::start(&context.run));
        let (input, party) =
            (json(&Self { rules, ..*self }), Arc::new(Party { bans, names: Vec::new() }));
        let mut listing = Listing::new(sink, self.limit)?;
        let ended = derange::list(&party.bans, &job, &mut |order| {
            let reply =
                Order { party: Arc::clone(&party), order: order.to_vec(), seed: None }.reply();
            listing.send(Reply { input: input.clone(), ..reply })
        });
        listing.end(&input, ended.clone().map(drop), || {
            let shortage = ended.ok().flatten().expect("an empty list has a reason");
            Reply { input: input.clone(), ..Obstacle { party, shortage }.reply() }
        })
    }
}

/// Draw a derangement, or a gift exchange, with exactly equal chances
#[derive(clap::Args, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Random {
    /// How many items, unless they have names
    #[serde(default)]
    n: Option<u64>,

    /// Draw a gift exchange among the people in this file: one to a line, or a table with a `name` column
    #[arg(long = "names", value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[serde(skip)]
    file: Option<PathBuf>,

    /// The people of a gift exchange
    #[arg(skip)]
    #[serde(default)]
    names: Vec<String>,

    #[command(flatten)]
    #[serde(flatten)]
    rules: Rules,

    /// How many to draw, each independent of the others [default: 1]
    #[arg(long, value_name = "K")]
    #[serde(default)]
    count: Option<u64>,

    /// The same seed gives the same draws on every machine
    #[arg(skip)]
    #[serde(default)]
    seed: Option<u64>,

    /// Which of the seed's draws to start from
    #[arg(skip)]
    #[serde(default)]
    index: u64,
}

impl Random {
    fn people(&self) -> Result<(u64, Vec<String>), Error> {
        let names = match &self.file {
            Some(path) => {
                let mut file = Input::open(path)?;
                read_people(&file.whole()?).map_err(|error| error.at(file.name))?.names
            }
            None => check_names(&self.names).map(|()| self.names.clone())?,
        };
        match (self.n, names.len() as u64) {
            (None, 0) => refuse!("give the number of items, or --names FILE"),
            (Some(n), people @ 1..) if n != people => {
                refuse!("there are {people} names, not {n}: leave the number out")
            }
            (n, people) => Ok((n.unwrap_or(people), names)),
        }
    }
}

impl Question for Random {
    const ASK: &'static str = "derange random";
    const EXAMPLES: &'static [(&'static str, &'static str)] = &[
        ("10 --seed 1", "the same on every machine"),
        (
            "6 --apart 1,2 --forbid 3:4 --count 3",
            "three draws; --names FILE gives people for numbers",
        ),
    ];
    const COUNTS: bool = false;
    const ADVICE: &'static str = cards::ADVICE;

    fn is_listing(&self) -> bool {
        self.count > Some(1)
    }

    fn answer(&self, context: &Context, sink: Sink<'_, Result<Reply, Error>>) -> Result<(), Error> {
        let (count, seed) = (self.count.unwrap_or(1), self.seed.unwrap_or_else(|| context.seed()));
        if !(1..=MOST_DRAWS).contains(&count) {
            refuse!("--count must be from 1 to the limit of {MOST_DRAWS}");
        }
        let (n, names) = self.people()?;
        let (bans, rules) = self.rules.read(n, &names)?;
        let party = Arc::new(Party { bans, names: names.clone() });
        let normal = json(&Self {
            n: Some(n),
            file: None,
            names,
            rules,
            count: None,
            seed: Some(seed),
            index: 0,
        });
        for index in (0..count).map(|draw| self.index.wrapping_add(draw)) {
            let (job, party, mut input) =
                (Job::start(&context.run), Arc::clone(&party), normal.clone());
            input["index"] = index.into();
            let reply = match derange::sample(&party.bans, seed, index, &job) {
                Ok(Ok(order)) => {
                    Reply { input, ..Order { party, order, seed: Some(seed) }.reply() }
                }
                Ok(Err(shortage)) => Reply { input, ..Obstacle { party, shortage }.reply() },
                Err(Halt::Stopped(reason)) => {
                    Reply::stopped(input, reason, " before a draw was made")
                }
                Err(Halt::Refused(error)) => return Err(error),
            };
            let is_last = reply.status != Status::Proved;
            if sink(Ok(reply.by("uniform sampling", &job))).is_break() || is_last {
                break;
            }
        }
        Ok(())
    }
}
