//! What the answers of every family share: the format, the ask, the status, and a headline
//! value that may be reduced by a modulus.

use serde_json::Value;

use crate::budget::Budget;
use crate::decimal::Decimal;
use crate::fields::{Fields, Reads};
use crate::finding::{Exit, fail, quoted, require};
use crate::lists::spaced;

const FORMAT: u64 = 1;

/// Every status but `error`, whose lines hold no question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Proved,
    Impossible,
    Found,
    Stopped,
    GaveUp,
    Invalid,
}

/// An answer line whose envelope is sound.
pub(crate) struct Answer<'a> {
    pub ask: &'a str,
    pub input: Fields<'a>,
    pub status: Status,
    pub value: &'a str,
    pub result: Fields<'a>,
    status_word: &'a str,
    pub modulus: Option<u64>,
    /// All of it, unread.
    pub line: &'a Value,
    budget: &'a Budget,
}

impl<'a> Answer<'a> {
    /// Gives `None` for a sound `error` line. The fields that are read from the input go into
    /// `reads`.
    pub fn read(
        line: &'a Value,
        reads: &'a Reads,
        budget: &'a Budget,
    ) -> Result<Option<Self>, Exit> {
        require!(line.is_object(), "an answer must be a JSON object");
        let fields = Fields::new("", line);
        let format: u64 = fields.get("format")?;
        require!(format <= FORMAT, "format {format} needs a later release of bachet");
        require!(format == FORMAT, "there is no format {format}");

        let status_word = fields.get("status")?;
        let status = match status_word {
            "proved" => Some(Status::Proved),
            "impossible" => Some(Status::Impossible),
            "found" => Some(Status::Found),
            "stopped" => Some(Status::Stopped),
            "gave-up" => Some(Status::GaveUp),
            "invalid" => Some(Status::Invalid),
            "error" => None,
            unknown => fail!("the status {} is unknown", quoted(unknown)),
        };
        let value: &str = fields.get("value")?;
        let is_due = matches!(status, Some(Status::Proved | Status::Found)) || value == status_word;
        require!(is_due, "value is {}, but should repeat the status, {status_word}", quoted(value));
        let Some(status) = status else { return Ok(None) };

        let ask = fields.get("ask")?;
        require!(line["input"].is_object(), "input must be an object");
        require!(line["result"].is_object() || !fields.has("result"), "result must be an object");
        let input = Fields::new("input.", &line["input"]).noting(reads);
        let result = Fields::new("result.", &line["result"]);
        let modulus = input.optional("mod")?;
        require!(modulus != Some(0), "input.mod must be at least 1");
        Ok(Some(Self { ask, input, status, value, result, status_word, modulus, line, budget }))
    }

    /// A hand in the steps that the line has left.
    pub fn budget(&self) -> Budget {
        self.budget.clone()
    }

    /// Requires the value to be this headline, with each number reduced by the modulus.
    pub fn expect_value(&self, headline: &str) -> Result<(), Exit> {
        match self.modulus {
            Some(modulus) => self.expect_text(&reduce(headline, modulus)),
            None => self.expect_text(headline),
        }
    }

    /// Requires the value to be a headline that holds no count, and so is never reduced.
    pub fn expect_text(&self, expected: &str) -> Result<(), Exit> {
        let [stated, due] = [self.value, expected].map(quoted);
        require!(self.value == expected, "value is {stated}, which differs from the result, {due}");
        Ok(())
    }

    /// Requires the value to be numbers that are names, which a modulus may have left alone.
    pub fn expect_names(&self, headline: &str) -> Result<(), Exit> {
        if self.value == headline { Ok(()) } else { self.expect_value(headline) }
    }

    /// Requires the value to be these counts in a row.
    pub fn expect_counts(&self, counts: &[Decimal]) -> Result<(), Exit> {
        self.expect_value(&spaced(counts.iter().map(|count| count.text())))
    }

    /// Reads `result.count`, which must be the headline.
    pub fn count(&self) -> Result<Decimal<'a>, Exit> {
        let count: Decimal = self.result.get("count")?;
        self.expect_value(count.text())?;
        Ok(count)
    }

    /// Reads `result.count`, or else `result.residue` with its modulus.
    pub fn count_or_residue(&self) -> Result<(Decimal<'a>, Option<u64>), Exit> {
        let Some(residue) = self.result.optional::<Decimal>("residue")? else {
            return Ok((self.count()?, None));
        };
        require!(self.modulus.is_some(), "result.residue needs input.mod");
        self.expect_value(residue.text())?;
        Ok((residue, self.modulus))
    }

    /// Reads the place of this line in a listing, from 1.
    pub fn index(&self) -> Result<u64, Exit> {
        let index = self.result.get("index")?;
        require!(index >= 1, "result.index must be at least 1");
        let limit: Option<u64> = self.input.optional("limit")?;
        require!(limit.is_none_or(|limit| index <= limit), "result.index is past input.limit");
        Ok(index)
    }

    /// Requires a line to have a place among its draws, if several were asked for.
    pub fn require_place_among_draws(&self) -> Result<(), Exit> {
        if let Some(draws) = self.input.optional::<u64>("count")? {
            require!(self.index()? <= draws, "result.index is past input.count");
        }
        Ok(())
    }

    /// Requires a `stopped` line to say what stopped it.
    pub fn require_stop_reason(&self) -> Result<(), Exit> {
        if self.status == Status::Stopped {
            self.result.get::<&str>("reason")?;
        }
        Ok(())
    }

    /// Ends the check unless the status is one of those that come with evidence.
    pub fn require_status(&self, statuses: &[Status]) -> Result<(), Exit> {
        self.require_stop_reason()?;
        if statuses.contains(&self.status) { Ok(()) } else { self.without_evidence() }
    }

    pub fn is_shard(&self) -> bool {
        self.result.has("shard")
    }

    /// Ends the check at a status of which the ask has no evidence to examine.
    pub fn without_evidence<T>(&self) -> Result<T, Exit> {
        let status = self.status_word;
        let is_unfinished = matches!(self.status, Status::Stopped | Status::GaveUp);
        require!(is_unfinished, "{} never has the status {status}", self.ask);
        Err(Exit::Unchecked(format!("the status is {status}, and there is no evidence to check")))
    }
}

fn reduce(headline: &str, modulus: u64) -> String {
    let mut reduced = String::new();
    for piece in headline.split_inclusive(|letter: char| !letter.is_ascii_digit()) {
        let (digits, separator) = piece.split_at(piece.bytes().filter(u8::is_ascii_digit).count());
        match Decimal::new(digits) {
            Some(number) => reduced += &number.remainder(modulus).to_string(),
            None => reduced += digits,
        }
        reduced += separator;
    }
    reduced
}
