//! What a question must provide, and the same with its type erased, for the front ends.

use std::marker::PhantomData;

use bachet_core::exact::UBig;
use bachet_core::{Error, Visitor};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::evidence::{Shape, Shapes};
use crate::inquiry::Inquiry;
use crate::range::Rest;
use crate::{Context, numbers};

pub(crate) trait Question:
    clap::Args + Serialize + DeserializeOwned + JsonSchema + Send
{
    /// A tuple of the structs that its `result` may be, besides those of a stop, an error and a shard.
    type Evidence: Shapes;

    /// The family and the verb.
    const ASK: &'static str;
    /// The JSON fields, in order, that the command line gives as bare words under another name.
    const WORDED: &'static [&'static str] = &[];
    /// Arguments that work, each with what they show. Tests run them.
    const EXAMPLES: &'static [(&'static str, &'static str)];
    /// Whether the headline is made of counts, and so takes `--mod` and `--bfile`.
    const COUNTS: bool;
    /// Whether it reads its own ranges, as its whole family must, so that no front end expands them.
    const SWEEPS: bool = false;

    /// What to do about a search that may take hours.
    const ADVICE: &'static str = "--timeout SECONDS or Ctrl-C stops it, with the best so far";

    /// Whether the values of a range may share their work, and so one `--checkpoint`.
    const STREAMS: bool = false;

    /// Whether this stands for several items, such as the positions in a file.
    fn is_listing(&self) -> bool {
        false
    }

    /// Whether this is one count, made of work units, and so takes `--shard` and `--checkpoint`.
    fn is_divisible(&self) -> bool {
        false
    }

    /// Whether this picks among many answers by a fixed rule, so that a `--seed` would only seem to
    /// vary them. Where there is one right answer, a seed misleads nobody.
    fn refuses_seed(&self) -> bool {
        false
    }

    /// Moves the bare words of a command into the [`WORDED`](Self::WORDED) fields, and solves nothing.
    fn read_words(&mut self) -> Result<(), Error> {
        Ok(())
    }

    /// Replies to each item. An error ends the question, as `stopped` if that is its kind.
    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error>;

    /// Sends proved headlines alone, in batches, for the rest of the question's one range.
    /// It may end at any point, and the rest are then asked one by one.
    fn stream(&self, _: Rest, _: &Context, _: Visitor<'_, Vec<UBig>>) {}
}

/// The constants of a kind of [`Question`].
#[derive(Clone, Copy)]
pub struct Facts {
    pub ask: &'static str,
    pub worded: &'static [&'static str],
    pub examples: &'static [(&'static str, &'static str)],
    pub counts: bool,
    pub sweeps: bool,
    pub streams: bool,
    pub advice: &'static str,
    pub(crate) results: &'static [Shape],
}

/// A kind of question, as the front ends see it.
pub trait Entry: Sync {
    fn facts(&self) -> Facts;
    fn add_arguments(&self, command: clap::Command) -> clap::Command;
    fn schema(&self, generator: &mut SchemaGenerator) -> Schema;
    fn read_arguments(&self, matches: &clap::ArgMatches) -> Result<Box<dyn Asked>, clap::Error>;
    fn read_json(&self, input: &Value) -> serde_json::Result<Box<dyn Asked>>;
}

/// A question that is ready to be answered.
pub trait Asked: Send {
    /// The question as it was given, with every field.
    fn input(&self) -> Value;
    fn is_listing(&self) -> bool;
    fn is_divisible(&self) -> bool;
    fn refuses_seed(&self) -> bool;
    fn read_words(&mut self) -> Result<(), Error>;
    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error>;
    fn stream(&self, values: Rest, context: &Context, take: Visitor<'_, Vec<UBig>>);
}

struct Listed<Q>(PhantomData<fn() -> Q>);

pub(crate) const fn entry<Q: Question + 'static>() -> &'static dyn Entry {
    &Listed::<Q>(PhantomData)
}

impl<Q: Question + 'static> Entry for Listed<Q> {
    fn facts(&self) -> Facts {
        Facts {
            ask: Q::ASK,
            worded: Q::WORDED,
            examples: Q::EXAMPLES,
            counts: Q::COUNTS,
            sweeps: Q::SWEEPS,
            streams: Q::STREAMS,
            advice: Q::ADVICE,
            results: Q::Evidence::ALL,
        }
    }

    fn add_arguments(&self, command: clap::Command) -> clap::Command {
        numbers::with_powers(Q::augment_args(command))
    }

    fn schema(&self, generator: &mut SchemaGenerator) -> Schema {
        Q::json_schema(generator)
    }

    fn read_arguments(&self, matches: &clap::ArgMatches) -> Result<Box<dyn Asked>, clap::Error> {
        Ok(Box::new(Q::from_arg_matches(matches)?))
    }

    fn read_json(&self, input: &Value) -> serde_json::Result<Box<dyn Asked>> {
        Ok(Box::new(Q::deserialize(input)?))
    }
}

impl<Q: Question> Asked for Q {
    fn input(&self) -> Value {
        json(self)
    }

    fn is_listing(&self) -> bool {
        Question::is_listing(self)
    }

    fn is_divisible(&self) -> bool {
        Question::is_divisible(self)
    }

    fn refuses_seed(&self) -> bool {
        Question::refuses_seed(self)
    }

    fn read_words(&mut self) -> Result<(), Error> {
        Question::read_words(self)
    }

    fn answer(&self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        Question::answer(self, inquiry)
    }

    fn stream(&self, values: Rest, context: &Context, take: Visitor<'_, Vec<UBig>>) {
        Question::stream(self, values, context, take);
    }
}

pub(crate) fn json(question: &impl Serialize) -> Value {
    serde_json::to_value(question).expect("a question is plain data")
}
