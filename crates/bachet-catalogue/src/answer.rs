//! A reply with its question, and the answer line that they make.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::Arc;

use bachet_core::exact::UBig;
use bachet_core::{Error, Job, Run, Stop, Text, excerpt};
use serde_json::Value;

use crate::{Headline, Reply, Status};

/// The version of the answer line.
pub(crate) const FORMAT: u32 = 1;

pub struct Answer {
    pub ask: String,
    /// The question in full, normalised. The items of a listing share it.
    pub input: Arc<Value>,
    pub reply: Reply,
    pub modulus: Option<u64>,
    /// The values that the ranges have for it.
    pub range_values: Vec<u64>,
}

impl Answer {
    pub fn new(ask: &str, input: impl Into<Arc<Value>>, reply: Reply) -> Self {
        Self {
            ask: ask.to_owned(),
            input: input.into(),
            reply,
            modulus: None,
            range_values: Vec::new(),
        }
    }

    /// For a question that could not even be read.
    pub fn refusal(ask: &str, error: &Error) -> Self {
        Self::new(ask, Value::Null, Reply::error(error))
    }

    pub(crate) fn modulo(mut self, modulus: Option<u64>) -> Self {
        let Some(modulus) = modulus else { return self };
        if let Headline::Chance(chance) = &self.reply.headline
            && chance.modulo(modulus).is_none()
        {
            self.reply = Reply::error(&Error::new(format!(
                "the chance is {}, and its denominator has no inverse modulo {modulus}",
                excerpt(&chance.to_string())
            )));
        }
        Arc::make_mut(&mut self.input)["mod"] = modulus.into();
        Self { modulus: Some(modulus), ..self }
    }

    /// The headline's counts, reduced by the modulus.
    pub fn counts(&self) -> Vec<UBig> {
        self.reply.headline.counts(self.modulus)
    }

    /// Whether it has any [`counts`](Self::counts), which may take long to make.
    pub fn has_counts(&self) -> bool {
        match &self.reply.headline {
            Headline::Count(_) | Headline::Digits(_) => true,
            Headline::Sequence(counts) => !counts.is_empty(),
            _ => !self.counts().is_empty(),
        }
    }

    pub fn value(&self) -> crate::Value {
        match self.reply.status {
            Status::Stopped => crate::Value::None,
            _ => self.reply.headline.value(self.modulus),
        }
    }

    /// The value as it is printed. The counts of stopped work must not pass for the answer.
    pub fn headline(&self) -> impl Display {
        let Reply { headline, status, .. } = &self.reply;
        let is_count = matches!(
            headline,
            Headline::Count(_) | Headline::Digits(_) | Headline::Sequence(_) | Headline::Chance(_)
        );
        let is_status =
            matches!(headline, Headline::None) || is_count && *status == Status::Stopped;
        fmt::from_fn(move |f| match is_status {
            true => f.write_str(status.name()),
            false => headline.write(f, self.modulus),
        })
    }

    /// The headline as a text. An answer whose text does not fit the budgets becomes a stopped one.
    pub fn headline_within(&mut self, run: &Run) -> String {
        // These are text already, or are short.
        if !matches!(self.reply.headline, Headline::Numbers(_) | Headline::Cells(_)) {
            return self.headline().to_string();
        }
        let text = Text::of(&self.headline(), &Job::presenting(run));
        text.unwrap_or_else(|reason| self.cut_short(reason).headline().to_string())
    }

    /// The same for the answer line.
    pub fn line(&mut self, explanation: Option<&str>, run: &Run) -> String {
        let job = Job::presenting(run);
        let mut text = Text::new(&job);
        // A write fails only when the text has its reason.
        let _ = self.write_line(explanation, &mut text);
        text.finish().unwrap_or_else(|reason| self.cut_short(reason).whole_line())
    }

    /// The answer line, however long it is.
    pub fn whole_line(&self) -> String {
        let mut text = Text::unbounded();
        let _ = self.write_line(None, &mut text);
        text.finish().expect("nothing stops it")
    }

    fn cut_short(&mut self, reason: Stop) -> &Self {
        let stopped = Reply::stopped(reason, " while the answer was being written");
        self.reply = Reply {
            origin: self.reply.origin.take(),
            labels: std::mem::take(&mut self.reply.labels),
            ..stopped
        };
        self
    }

    fn write_line(&self, explanation: Option<&str>, text: &mut Text<'_>) -> io::Result<()> {
        let Reply { status, evidence, stats, index, .. } = &self.reply;
        write!(text, r#"{{"format":{FORMAT}"#)?;
        write_field("ask", &self.ask, text)?;
        write_field("input", &*self.input, text)?;
        write_field("status", status.name(), text)?;
        match self.reply.headline {
            // These may be millions, and have nothing to escape.
            Headline::Numbers(_) | Headline::Cells(_) => {
                write!(text, r#","value":"{}""#, self.headline())?;
            }
            _ => write_field("value", &crate::evidence::Printed(self.headline()), text)?,
        }
        text.write_all(br#","result":"#)?;
        evidence.write(text)?;
        if let Some(index) = index {
            // It joins the evidence's own fields, before their closing brace.
            text.pop();
            let comma = if text.ends_with(b'{') { "" } else { "," };
            write!(text, r#"{comma}"index":{index}}}"#)?;
        }
        write_field("stats", stats, text)?;
        if let Some(explanation) = explanation {
            write_field("explanation", explanation, text)?;
        }
        text.write_all(b"}")
    }
}

fn write_field(
    name: &str,
    value: &(impl serde::Serialize + ?Sized),
    text: &mut Text<'_>,
) -> io::Result<()> {
    write!(text, r#","{name}":"#)?;
    Ok(serde_json::to_writer(text, value)?)
}
