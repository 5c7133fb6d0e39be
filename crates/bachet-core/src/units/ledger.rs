//! The record of a count: which units are done, and their sums. It is the whole of a checkpoint,
//! and the evidence in a shard's answer.
//!
//! Format 1. The U units stand in a scattered order: place p holds unit p·s mod U, where s is the
//! first number from ⌊0.618034·U⌋ up that is coprime to U. Shard I/N takes the places I − 1 + t·N,
//! and `done` lists ranges of its *turns* t. The checksum is XXH3-64 of the other fields as compact
//! JSON with sorted keys.

use std::ops::Range;

use dashu_int::ops::Gcd;
use serde_json::{Value, json};

use super::{Shard, Split};
use crate::exact::UBig;
use crate::{Error, Fraction, excerpt, refuse};

const FORMAT: u64 = 1;
const MOST_PARTS: u64 = 4096;
/// A count of fewer units keeps no parts.
const FEWEST_PARTS: u64 = 256;

/// The work that has been done on one shard of one question.
#[derive(Clone, Debug)]
pub struct Ledger {
    question: Value,
    split: String,
    units: u64,
    divisor: u64,
    stride: u64,
    shard: Shard,
    /// In order, and apart from each other.
    done: Vec<Range<u64>>,
    sums: Vec<UBig>,
    /// The first sum again, divided by the remainders of the turns. It is empty if that is not
    /// known.
    parts: Vec<UBig>,
}

impl Ledger {
    pub(super) fn new(question: &Value, split: Split<'_>, shard: Shard) -> Self {
        let Split { name, units, divisor } = split;
        let golden = (u128::from(units) * 618_034 / 1_000_000) as u64;
        let stride = (golden.max(1)..units).find(|&stride| stride.gcd(units) == 1).unwrap_or(1);
        let question = without_defaults(question);
        let split = name.to_owned();
        let (done, sums, parts) = Default::default();
        let mut ledger = Self { question, split, units, divisor, stride, shard, done, sums, parts };
        if ledger.turns() >= FEWEST_PARTS {
            ledger.parts = vec![UBig::ZERO; 1 << ledger.turns().min(MOST_PARTS).ilog2()];
        }
        ledger
    }

    /// The ask and its input.
    pub fn question(&self) -> &Value {
        &self.question
    }

    /// Whether this is the record of that ask and input.
    pub fn answers(&self, question: &Value) -> bool {
        self.question == without_defaults(question)
    }

    pub(super) fn split(&self) -> &str {
        &self.split
    }

    /// Which part of the count this is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// What this part adds to the answer. A share of a number of classes need not be whole.
    pub fn share(&self) -> Fraction {
        Fraction::new(self.sums.first().cloned().unwrap_or_default(), self.divisor)
    }

    pub(super) fn into_sums(self) -> Vec<UBig> {
        self.sums
    }

    pub(super) fn turns(&self) -> u64 {
        self.units.saturating_sub(self.shard.part - 1).div_ceil(self.shard.parts)
    }

    pub(super) fn turns_done(&self) -> u64 {
        self.done.iter().map(|range| range.end - range.start).sum()
    }

    pub(super) fn unit(&self, turn: u64) -> u64 {
        let place = self.shard.part - 1 + turn * self.shard.parts;
        (u128::from(place) * u128::from(self.stride) % u128::from(self.units)) as u64
    }

    pub(super) fn first_open_turn(&self, from: u64) -> Option<u64> {
        let turn = self.done.iter().find(|done| done.contains(&from)).map_or(from, |done| done.end);
        (turn < self.turns()).then_some(turn)
    }

    pub(super) fn enter(&mut self, turn: u64, sums: Vec<UBig>) {
        self.done.insert(self.done.partition_point(|done| done.start < turn), turn..turn + 1);
        self.done.dedup_by(|next, kept| {
            let touches = kept.end == next.start;
            if touches {
                kept.end = next.end;
            }
            touches
        });
        if let Some((sum, part)) = sums.first().zip(turn.checked_rem(self.parts.len() as u64)) {
            self.parts[part as usize] += sum;
        }
        self.add(sums);
    }

    /// The first sums of equal shards of this one, if they are known: as many as are wanted, or
    /// fewer.
    pub(super) fn shards(&self, wanted: usize) -> Option<Value> {
        let mut sums = self.parts.clone();
        while sums.len() > wanted && sums.len().is_multiple_of(2) {
            let later = sums.split_off(sums.len() / 2);
            sums.iter_mut().zip(later).for_each(|(sum, more)| *sum += more);
        }
        let Self { split, units, divisor, .. } = self;
        let listed =
            json!({ "split": split, "units": units, "divisor": divisor, "sums": texts(&sums) });
        (sums.len() > 1).then_some(listed)
    }

    fn add(&mut self, sums: Vec<UBig>) {
        self.sums.resize(self.sums.len().max(sums.len()), UBig::ZERO);
        self.sums.iter_mut().zip(sums).for_each(|(total, sum)| *total += sum);
    }

    /// Refuses the record of any other question or split.
    fn require_kin(&self, other: &Self) -> Result<(), Error> {
        if self.question != other.question {
            refuse!("it is foreign: it belongs to another question, {}", other.asked());
        }
        if (&self.split, self.units, self.divisor) != (&other.split, other.units, other.divisor) {
            refuse!(
                "it is foreign: its work was split in another way, `{}`",
                excerpt(&other.split)
            );
        }
        Ok(())
    }

    fn asked(&self) -> String {
        let ask = self.question["ask"].as_str();
        let input = self.question["input"].to_string();
        format!("{} {}", excerpt(ask.unwrap_or_default()), excerpt(&input))
    }

    pub(super) fn resume(&self, stored: Self) -> Result<Self, Error> {
        self.require_kin(&stored)?;
        if self.shard != stored.shard {
            refuse!("it is for shard {}, not {}", stored.shard, self.shard);
        }
        Ok(stored)
    }

    /// Adds up the shards of one question, each given with its place in the user's files.
    pub fn merge(mut shards: Vec<(String, Self)>) -> Result<Self, Error> {
        let Some((_, first)) = shards.first().cloned() else { refuse!("there are no shards") };
        let parts = first.shard.parts;
        for (place, ledger) in &shards {
            first.require_kin(ledger).map_err(|error| error.at(place))?;
            if ledger.shard.parts != parts {
                refuse!("{place}: shard {} is foreign to shards of {parts}", ledger.shard);
            }
            if ledger.turns_done() < ledger.turns() {
                refuse!("{place}: shard {} is not finished", ledger.shard);
            }
        }
        shards.sort_by_key(|(_, ledger)| ledger.shard.part);
        if let Some([one, other]) = shards.array_windows().find(|[a, b]| a.1.shard == b.1.shard) {
            refuse!("shard {} is doubled: it is at {} and at {}", one.1.shard, one.0, other.0);
        }
        let is_absent = |part: &u64| shards.binary_search_by_key(part, |s| s.1.shard.part).is_err();
        let absent = (1..=parts).filter(is_absent).take(10).map(|part| format!("{part}/{parts}"));
        let absent = absent.collect::<Vec<_>>().join(", ");
        match parts - shards.len() as u64 {
            0 => {}
            1 => refuse!("shard {absent} is missing"),
            many @ ..=10 => refuse!("{many} shards are missing: {absent}"),
            many => refuse!("{many} shards are missing: {absent}…"),
        }
        let done = std::iter::once(0..first.units).filter(|all| !all.is_empty()).collect();
        let parts =
            shards.iter().map(|it| it.1.sums.first().cloned().unwrap_or_default()).collect();
        let mut whole = Self { shard: Shard::WHOLE, done, sums: Vec::new(), parts, ..first };
        shards.into_iter().for_each(|(_, ledger)| whole.add(ledger.sums));
        Ok(whole)
    }

    /// The stored form.
    pub fn to_json(&self) -> Value {
        let mut record = json!({
            "format": FORMAT,
            "question": self.question,
            "split": self.split,
            "units": self.units,
            "divisor": self.divisor,
            "shard": self.shard.to_string(),
            "done": self.done.iter().map(|done| json!([done.start, done.end])).collect::<Value>(),
            "sums": texts(&self.sums),
        });
        record["checksum"] = checksum(&record).into();
        record
    }

    /// The same with the parts, as a checkpoint has it.
    pub(super) fn to_checkpoint(&self) -> Value {
        let mut record = self.to_json();
        if !self.parts.is_empty() {
            record["parts"] = texts(&self.parts);
            record["checksum"] = checksum(&record).into();
        }
        record
    }

    /// Reads the stored form, and refuses one that was changed.
    pub fn from_json(record: &Value) -> Result<Self, Error> {
        if let Some(format) = record["format"].as_u64().filter(|&format| format > FORMAT) {
            refuse!("it has format {format}, which needs a later release of bachet");
        }
        let sound = || {
            (record["checksum"].as_str()? == checksum(record) && record["format"] == FORMAT)
                .then_some(())?;
            let split = Split {
                name: record["split"].as_str()?,
                units: record["units"].as_u64()?,
                divisor: record["divisor"].as_u64().filter(|&divisor| divisor > 0)?,
            };
            let shard = record["shard"].as_str()?.parse().ok()?;
            let mut ledger = Self::new(&record["question"], split, shard);
            for range in record["done"].as_array()? {
                let done = range[0].as_u64()?..range[1].as_u64()?;
                let follows = ledger.done.last().is_none_or(|last| last.end < done.start);
                (follows && !done.is_empty() && done.end <= ledger.turns()).then_some(())?;
                ledger.done.push(done);
            }
            let parts = record["parts"].as_array().into_iter().flatten();
            ledger.parts = parts.map(|sum| sum.as_str()?.parse().ok()).collect::<Option<_>>()?;
            for sum in record["sums"].as_array()? {
                ledger.sums.push(sum.as_str()?.parse().ok()?);
            }
            Some(ledger)
        };
        sound().ok_or_else(|| Error::new("it is damaged, or is no record of a count"))
    }
}

fn texts(sums: &[UBig]) -> Value {
    sums.iter().map(UBig::to_string).collect()
}

/// XXH3-64 of a record's other fields, as compact JSON with sorted keys.
pub fn checksum(record: &Value) -> String {
    let mut record = record.clone();
    record.as_object_mut().map(|fields| fields.remove("checksum"));
    record.sort_all_objects();
    format!("{:016x}", twox_hash::XxHash3_64::oneshot(record.to_string().as_bytes()))
}

/// Drops the fields that are null, false or empty, so that a field which a later release adds to
/// the question does not make the stored ones foreign.
pub(super) fn without_defaults(value: &Value) -> Value {
    let Value::Object(fields) = value else { return value.clone() };
    let is_set = |field: &Value| !field.is_null() && field != false && field != &json!([]);
    let kept = fields.iter().filter(|(_, field)| is_set(field));
    kept.map(|(name, field)| (name.clone(), without_defaults(field))).collect()
}
