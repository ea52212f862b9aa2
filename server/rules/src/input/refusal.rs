//! Saying no.

use std::fmt;

use crate::Reason;

/// The most candidates that a refusal lists.
pub(super) const MAX_LISTED: usize = 30;

/// An error travels in headers, which hold little.
const MAX_LIST_BYTES: usize = 900;

/// A step of a decision: done, or the whole command is refused.
pub type Decided<T = ()> = Result<T, Refusal>;

/// Long work calls this often. It may wait while others have a turn, and its refusal ends the work.
pub type Checkpoint<'a> = &'a dyn Fn() -> Decided;

/// Why a command or question was refused, and what to do next. Nothing was logged.
///
/// It goes to the author alone and passes no filter, so it must hold only what they may know: name
/// characters with [`Checking::known_as`](crate::Checking::known_as).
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

    /// The value of one of its facts for programs.
    pub fn fact(&self, wanted: &str) -> Option<&str> {
        let found = self.metadata.iter().find(|(key, _)| *key == wanted);
        found.map(|(_, value)| value.as_str())
    }

    /// Names the verb's parameter that is at fault, unless one is named already.
    #[must_use]
    pub(crate) fn about_parameter(self, name: &str) -> Self {
        match self.fact("parameter") {
            Some(_) => self,
            None => self.with("parameter", name),
        }
    }

    /// Gives the word that is at fault, by which its parameter can be found.
    #[must_use]
    pub fn about_word(self, word: &str) -> Self {
        self.with(
            "value",
            &word[..word.floor_char_boundary(MAX_LIST_BYTES / 3)],
        )
    }

    /// Lists the first of the values that would have done, a line each.
    #[must_use]
    pub fn listing<S: AsRef<str>>(self, candidates: &[S]) -> Self {
        let mut room = MAX_LIST_BYTES;
        let fits = |candidate: &&str| {
            room = room.saturating_sub(candidate.len() + 1);
            room > 0
        };
        let listed = candidates
            .iter()
            .map(AsRef::as_ref)
            .take(MAX_LISTED)
            .take_while(fits);
        self.with("candidates", Vec::from_iter(listed).join("\n"))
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
        )
        .about_word(&value.to_string()))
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
