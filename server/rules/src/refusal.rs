//! Saying no.

use std::fmt;

use crate::Reason;

/// Why a command or question was refused, and what to do next. Nothing was logged.
///
/// It goes to the author alone and passes no filter, so it must hold only what they may know: name
/// characters with [`Decision::known_as`](crate::Decision::known_as).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// For programs.
    pub reason: Reason,
    /// The cause, as a sentence.
    pub message: String,
    /// The next step, as a sentence.
    pub hint: String,
    /// Further facts for programs.
    pub metadata: Vec<(&'static str, String)>,
}

impl Refusal {
    /// A refusal with its cause and the next step.
    pub fn new(reason: Reason, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            reason,
            message: message.into(),
            hint: hint.into(),
            metadata: Vec::new(),
        }
    }

    /// The refusal of a value that makes no sense.
    pub fn bad_value(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(Reason::BadValue, message, hint)
    }

    /// Cites the rule that refuses, such as `GH-RESP-03`.
    #[must_use]
    pub fn rule(self, id: &str) -> Self {
        self.with("rule", id)
    }

    /// Adds a fact for programs.
    #[must_use]
    pub fn with(mut self, key: &'static str, value: impl ToString) -> Self {
        self.metadata.push((key, value.to_string()));
        self
    }

    /// `what` is the referee's to do.
    pub fn referee_only(what: &str) -> Self {
        let message = format!("Only a referee can {what}.");
        Self::new(Reason::NotAllowed, message, "Ask your referee.")
    }

    /// Refuses `value` unless it is from `least` to `most`.
    pub fn unless_within<N>(what: &str, value: N, least: N, most: N) -> Result<N, Self>
    where
        N: PartialOrd + fmt::Display,
    {
        if value >= least && value <= most {
            return Ok(value);
        }
        Err(Self::new(
            Reason::BadValue,
            format!("{what} cannot be {value}."),
            format!("Give a number from {least} to {most}."),
        ))
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.message, self.hint)
    }
}

impl std::error::Error for Refusal {}

/// The refusal of something that `rule` forbids.
pub fn forbidden(rule: &str, message: impl Into<String>, hint: impl Into<String>) -> Refusal {
    Refusal::new(Reason::AgainstTheRules, message, hint).rule(rule)
}
