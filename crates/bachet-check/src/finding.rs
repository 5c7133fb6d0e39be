//! What the checker has to say of one answer.

use std::fmt;

/// How much of an answer was established.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every claim was re-established.
    Checked,
    /// Something was, and the finding says what was not.
    Partly,
    /// Nothing was.
    Unchecked,
    /// Something is false, inconsistent or malformed.
    Invalid,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Checked => "checked",
            Self::Partly => "partly",
            Self::Unchecked => "unchecked",
            Self::Invalid => "invalid",
        })
    }
}

/// A verdict and its grounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// How much of the answer was established.
    pub verdict: Verdict,
    /// One sentence: what was checked and what was not, or what is wrong and where.
    pub detail: String,
}

impl Finding {
    pub(crate) fn checked(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Checked, detail: detail.into() }
    }

    pub(crate) fn partly(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Partly, detail: detail.into() }
    }

    pub(crate) fn unchecked(detail: impl Into<String>) -> Self {
        Self { verdict: Verdict::Unchecked, detail: detail.into() }
    }
}

/// What makes an answer invalid.
#[derive(Debug)]
pub(crate) struct Fault(pub String);

impl Fault {
    /// Names the field in which the fault lies.
    pub fn within(self, field: &str) -> Self {
        Self(format!("in {field}, {}", self.0))
    }
}

/// Returns a [`Fault`] with the formatted message.
macro_rules! fail {
    ($($message:tt)+) => {
        return Err($crate::finding::Fault(format!($($message)+)))
    };
}

/// Returns a [`Fault`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            $crate::finding::fail!($($message)+);
        }
    };
}

pub(crate) use {fail, require};

/// Quotes text from an answer, cut short because a field may run to megabytes.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
