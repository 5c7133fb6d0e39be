//! The one error type: bad input, or a question past a stated limit.

use std::fmt::Display;

use crate::Stop;

/// Bad input, or a question past a stated limit.
///
/// The message names the cause, the place and what to try. A budget that runs out is not an
/// error: it is an outcome, with the best found so far.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    stop: Option<Stop>,
}

impl Error {
    #[doc(hidden)]
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), stop: None }
    }

    /// Carries a stop out of a step of the catalogue that can otherwise only refuse. The library's
    /// calls never return one.
    #[doc(hidden)]
    pub fn stopped(reason: Stop) -> Self {
        Self { message: reason.in_words().into(), stop: Some(reason) }
    }

    /// The stop that it carries.
    #[doc(hidden)]
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// Puts the place of the fault in front of the message.
    #[doc(hidden)]
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

/// Why a solver's inner step has no result. A stop becomes an outcome on the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// A budget ran out.
    Stopped(Stop),
    /// The question is past a limit.
    Refused(Error),
}

impl From<Stop> for Halt {
    fn from(reason: Stop) -> Self {
        Self::Stopped(reason)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// Returns early with an [`Error`] formatted from the arguments.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format!($($message)*)).into())
    };
}

/// A user's text, cut short and without control characters, fit to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let visible = |letter: char| if letter.is_control() { '\u{fffd}' } else { letter };
    let mut short: String = text.chars().take(LONGEST).map(visible).collect();
    if text.chars().nth(LONGEST).is_some() {
        short.push('…');
    }
    short
}
