//! A question as a front end was given it, in words or in JSON. Its ranges are expanded here.

use std::ops::ControlFlow;
use std::sync::Arc;

use bachet_core::exact::UBig;
use bachet_core::read::graph;
use bachet_core::units::Shard;
use bachet_core::{Error, refuse};
use serde_json::Value;

use crate::fields::Fields;
use crate::game::BETWEEN_GRAPHS;
use crate::question::{Asked, Facts};
use crate::range::{self, Range, Ranges, Rest};
use crate::{Answer, CommandWords, Context, Reply, inquiry};

/// Takes each answer as soon as it is known, and says whether more are wanted.
pub trait Audience {
    fn take(&mut self, answer: Answer) -> ControlFlow<()>;

    /// Hears which question is answered next.
    fn expect(&mut self, _ask: &str, _input: &dyn Fn() -> Value) {}

    /// Whether the answers for two ranges are to come by antidiagonals.
    fn reads_antidiagonals(&self) -> bool {
        false
    }

    /// Whether the rest of a range may come as bare counts, which is far quicker.
    fn takes_bare_counts(&mut self) -> bool {
        false
    }

    fn take_counts(&mut self, _counts: Vec<UBig>, _modulus: Option<u64>) -> ControlFlow<()> {
        ControlFlow::Break(())
    }
}

impl<F: FnMut(Answer) -> ControlFlow<()>> Audience for F {
    fn take(&mut self, answer: Answer) -> ControlFlow<()> {
        self(answer)
    }
}

pub struct Request {
    pub facts: Facts,
    source: Source,
    ranges: Vec<Range>,
    is_bare: bool,
    /// For the first values of the ranges, until it is answered.
    first: Option<Box<dyn Asked>>,
    modulus: Option<u64>,
    shard: Option<Shard>,
}

enum Source {
    Words(CommandWords),
    /// With the JSON pointers to the ranges.
    Json {
        fields: Box<Fields>,
        input: Value,
        ranges: Ranges<String>,
    },
}

impl Request {
    pub(crate) fn of_words(words: CommandWords, facts: Facts) -> Result<Self, Error> {
        Self::new(facts, Source::Words(words))
    }

    /// A line of `{"ask":…,"input":…}`. An answer line will do as well.
    pub fn of_line(line: &Value) -> Result<Self, Error> {
        let Some(ask) = line["ask"].as_str().filter(|_| line["input"].is_object()) else {
            refuse!("a question needs `ask`, as in \"slide solve\", and `input`, an object");
        };
        let entry = crate::find(ask)?;
        let mut input = line["input"].clone();
        // An answer line holds its graph as bare edges, whatever the first of them may look like.
        let is_answered = line["status"].as_str().is_some_and(|status| status != "error");
        if let Some(edges) = input["edges"].as_str().filter(|_| is_answered) {
            let literal = |text: &str| graph::literally(text).unwrap_or_else(|| text.into());
            let graphs: Vec<String> = edges.split(BETWEEN_GRAPHS).map(literal).collect();
            input["edges"] = graphs.join(BETWEEN_GRAPHS).into();
        }
        let modulus = match &input["mod"] {
            Value::Null => None,
            given if given.as_u64() > Some(0) => given.as_u64(),
            _ => refuse!("`mod` must be a whole number from 1 up"),
        };
        let shard = match &input["shard"] {
            Value::Null => None,
            given => Some(given.as_str().unwrap_or(&given.to_string()).parse()?),
        };
        Ok(Self { modulus, shard, ..Self::of_json(entry.facts(), Fields::of_line(entry), input)? })
    }

    /// The fields that a program gives. They may name files, and a text is read as on the command line.
    pub fn of_fields(ask: &str, input: Value) -> Result<Self, Error> {
        let entry = crate::find(ask)?;
        Self::of_json(entry.facts(), Fields::of_program(entry), input)
    }

    fn of_json(facts: Facts, fields: Fields, input: Value) -> Result<Self, Error> {
        let texts = fields.texts(&input).into_iter().filter(|_| !facts.sweeps);
        let ranges = Ranges::among(texts)?;
        Self::new(facts, Source::Json { fields: Box::new(fields), input, ranges })
    }

    fn new(facts: Facts, source: Source) -> Result<Self, Error> {
        let (ranges, is_bare, firsts) = match &source {
            Source::Words(CommandWords { ranges, .. }) => {
                (ranges.all.clone(), ranges.is_bare(), ranges.firsts())
            }
            Source::Json { ranges, .. } => (ranges.all.clone(), ranges.is_bare(), ranges.firsts()),
        };
        let mut request =
            Self { facts, source, ranges, is_bare, first: None, modulus: None, shard: None };
        request.first = Some(request.asked_at(&firsts)?);
        Ok(request)
    }

    pub fn is_range(&self) -> bool {
        !self.ranges.is_empty()
    }

    /// How many ranges it has.
    pub fn dimensions(&self) -> usize {
        self.ranges.len()
    }

    /// Whether the values of its ranges are not simply those of one, in turn.
    pub fn skips_numbers(&self) -> bool {
        self.ranges.len() > 1 || self.ranges.iter().any(|range| range.step > 1 && range.length > 1)
    }

    /// Whether there is an answer for each item of a list.
    pub fn is_listing(&self) -> bool {
        self.first.as_ref().is_some_and(|asked| asked.is_listing())
    }

    fn asked_at(&mut self, values: &[u64]) -> Result<Box<dyn Asked>, Error> {
        match &mut self.source {
            Source::Words(words) => words.asked_with(values),
            Source::Json { fields, input, ranges } => {
                for (pointer, text) in ranges.texts_with(values) {
                    input
                        .pointer_mut(pointer)
                        .into_iter()
                        .for_each(|field| *field = text.as_str().into());
                }
                fields.read(input)
            }
        }
    }

    /// The inputs at both ends of the last range, when the others have these values.
    fn span(&mut self, others: &[u64]) -> Option<Arc<[Value; 2]>> {
        let range = *self.ranges.last()?;
        let mut input =
            |value: u64| Some(self.asked_at(&[others, &[value]].concat()).ok()?.input());
        Some(Arc::new([input(range.first)?, input(range.last())?]))
    }

    /// Sends at least one answer, unless the request as a whole is refused.
    pub fn answer(mut self, context: &Context, audience: &mut dyn Audience) -> Result<(), Error> {
        let shares_work = self.ranges.len() == 1 && self.facts.streams;
        if context.share.checkpoint.is_some() && self.is_range() && !shares_work {
            refuse!("a checkpoint holds one count: give one question, without a range");
        }
        let mut context = context.clone();
        context.modulus = self.modulus.or(context.modulus);
        context.share.shard = self.shard.or(context.share.shard);
        context.share.is_range = self.is_range();
        let mut points: Box<dyn Iterator<Item = Vec<u64>>> = match self.ranges[..] {
            [rows, columns] if audience.reads_antidiagonals() => {
                Box::new(range::antidiagonals([rows, columns]))
            }
            [_, _, _, ..] if audience.reads_antidiagonals() => {
                refuse!("a b-file takes two ranges at most")
            }
            _ => Box::new(range::combinations(self.ranges.clone())),
        };
        let mut spanned = None;
        while let Some(values) = points.next() {
            if let Some((_, others)) =
                values.split_last().filter(|it| spanned.as_deref() != Some(it.1))
            {
                context.span = self.span(others);
                spanned = Some(others.to_vec());
            }
            let (asked, mut flow) = self.answer_at(&values, &context, audience);
            if let (Some(asked), [range], &[value]) = (asked, &self.ranges[..], &values[..])
                && value < range.last()
                && audience.takes_bare_counts()
            {
                let rest = Rest { range: *range, next: value + range.step, is_bare: self.is_bare };
                asked.stream(rest, &context, &mut |counts| {
                    points.by_ref().take(counts.len()).for_each(drop);
                    flow = audience.take_counts(counts, context.modulus);
                    flow
                });
            }
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Gives back the question if it could be read, and whether more answers are wanted.
    fn answer_at(
        &mut self,
        values: &[u64],
        context: &Context,
        audience: &mut dyn Audience,
    ) -> (Option<Box<dyn Asked>>, ControlFlow<()>) {
        let mut asked = match self.first.take().map_or_else(|| self.asked_at(values), Ok) {
            Ok(asked) => asked,
            Err(error) => {
                let refusal = Answer::new(self.facts.ask, Value::Null, Reply::error(&error));
                return (None, audience.take(Answer { range_values: values.into(), ..refusal }));
            }
        };
        // The seed of a batch is for those of its questions that take one.
        let is_batch = matches!(&self.source, Source::Json { fields, .. } if !fields.is_local);
        let unseeded =
            (is_batch && asked.refuses_seed()).then(|| Context { seed: None, ..context.clone() });
        audience.expect(self.facts.ask, &|| asked.input());
        let mut flow = ControlFlow::Continue(());
        inquiry::answer(
            self.facts,
            &mut *asked,
            unseeded.as_ref().unwrap_or(context),
            &mut |answer| {
                flow = audience.take(Answer { range_values: values.into(), ..answer });
                flow
            },
        );
        (Some(asked), flow)
    }
}
