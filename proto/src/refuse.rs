//! The `refuse` check of a script: which refusal it expects, and of which line.

use std::fmt;

use crate::v1::ErrorReason;

/// The cause of a refusal, as far as it is known or asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cause {
    /// The rule that refuses, such as `GH-RESP-03`.
    pub rule: Option<String>,
    /// The error reason.
    pub reason: Option<ErrorReason>,
}

/// What follows the word `refuse`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refuse<'a> {
    /// What `--rule` and `--reason` ask for. With neither, any refusal will do.
    pub expected: Cause,
    /// The line to be refused.
    pub line: &'a [String],
}

/// A `refuse` that is wrongly written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadRefuse {
    /// The cause, as a sentence.
    pub message: String,
    /// The next step, as a sentence.
    pub hint: &'static str,
}

impl<'a> Refuse<'a> {
    /// Reads the words after `refuse`. Any other flag belongs to the line, as `--token` does.
    pub fn read(words: &'a [String]) -> Result<Self, BadRefuse> {
        let (mut expected, mut line) = (Cause::default(), words);
        while let Some((word, rest)) = line.split_first() {
            let (flag, value, rest) = match (word.split_once('='), rest) {
                (Some((flag, value)), _) => (flag, value, rest),
                (None, [value, rest @ ..]) => (word.as_str(), value.as_str(), rest),
                (None, []) => (word.as_str(), "", rest),
            };
            let repeated = match flag {
                "--rule" | "--reason" if value.is_empty() || value.starts_with("--") => {
                    return Err(misuse(format!("`refuse {flag}` needs a value.")));
                }
                "--rule" => expected.rule.replace(value.to_uppercase()).is_some(),
                "--reason" => expected.reason.replace(reason(value)?).is_some(),
                _ => break,
            };
            if repeated {
                return Err(misuse(format!("`refuse` takes {flag} only once.")));
            }
            line = rest;
        }
        // The server would refuse a check as an unknown verb, which would prove nothing.
        let is_check = |verb: &String| ["expect", "refuse"].contains(&verb.to_lowercase().as_str());
        if line.first().is_none_or(is_check) {
            return Err(misuse(
                "`refuse` needs a line for the server to refuse.".to_owned(),
            ));
        }
        Ok(Self { expected, line })
    }
}

fn reason(name: &str) -> Result<ErrorReason, BadRefuse> {
    ErrorReason::from_name(&name.to_uppercase())
        .filter(|&reason| reason != ErrorReason::Unspecified)
        .ok_or_else(|| BadRefuse {
            message: format!("There is no error reason `{name}`."),
            hint: "Give a value of the API's ErrorReason without its prefix, such as NOT_YOUR_TURN.",
        })
}

fn misuse(message: String) -> BadRefuse {
    let hint = "Write it as in `refuse --reason IMPOSSIBLE_FACE roll 1d6 --dice 7`.";
    BadRefuse { message, hint }
}

impl Cause {
    /// Whether it names neither a rule nor a reason.
    pub fn is_any(&self) -> bool {
        self.rule.is_none() && self.reason.is_none()
    }

    /// Whether `found` has all that this asks for.
    pub fn is_met_by(&self, found: &Self) -> bool {
        let same = |rule: &String| (found.rule.iter()).any(|it| it.eq_ignore_ascii_case(rule));
        self.rule.as_ref().is_none_or(same)
            && (self.reason.is_none() || self.reason == found.reason)
    }
}

/// Reads as a noun, such as `a refusal by rule GH-RESP-03`.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a refusal")?;
        if let Some(rule) = &self.rule {
            write!(f, " by rule {rule}")?;
        }
        if let Some(reason) = self.reason {
            write!(f, " with reason {}", reason.name())?;
        }
        Ok(())
    }
}

impl fmt::Display for BadRefuse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.message, self.hint)
    }
}

impl std::error::Error for BadRefuse {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::line;

    fn read(text: &str) -> Result<(Cause, String), String> {
        let words = line::split(text).map_err(|open| open.to_string())?;
        let refuse = Refuse::read(&words).map_err(|bad| bad.message)?;
        Ok((refuse.expected, line::join(refuse.line)))
    }

    fn cause(rule: Option<&str>, reason: Option<ErrorReason>) -> Cause {
        let rule = rule.map(str::to_owned);
        Cause { rule, reason }
    }

    #[test]
    fn only_the_flags_before_the_line_are_the_checks_own() {
        let (rule, reason) = (Some("GH-RESP-03"), Some(ErrorReason::NoFight));
        for (text, expected, line) in [
            ("next", cause(None, None), "next"),
            ("--rule GH-RESP-03 next", cause(rule, None), "next"),
            ("--reason NO_FIGHT next", cause(None, reason), "next"),
            (
                "--reason=no_fight --rule=gh-resp-03 next",
                cause(rule, reason),
                "next",
            ),
            ("--quiet next", cause(None, None), "--quiet next"),
            (
                "rate A --reason brave",
                cause(None, None),
                "rate A --reason brave",
            ),
        ] {
            assert_eq!(read(text), Ok((expected, line.to_owned())), "{text}");
        }
    }

    #[test]
    fn a_wrongly_written_check_says_what_is_wrong() {
        for (text, part) in [
            ("", "needs a line"),
            ("--rule GH-RESP-03", "needs a line"),
            ("--reason NO_FIGHT Expect round 1", "needs a line"),
            ("--rule", "--rule` needs a value"),
            ("--rule --reason NO_FIGHT next", "--rule` needs a value"),
            ("--reason= next", "--reason` needs a value"),
            ("--reason NO_FITE next", "no error reason `NO_FITE`"),
            ("--reason UNSPECIFIED next", "no error reason"),
            ("--rule A --rule B next", "--rule only once"),
        ] {
            let message = read(text).err().unwrap_or_default();
            assert!(message.contains(part), "{text}: {message}");
        }
    }

    #[test]
    fn a_refusal_must_have_all_that_is_asked_for() {
        let (rule, reason) = (Some("GH-RESP-03"), Some(ErrorReason::CannotAfford));
        let found = cause(rule, reason);
        for (expected, is_met) in [
            (cause(None, None), true),
            (cause(rule, None), true),
            (cause(None, reason), true),
            (cause(Some("GH-RESP-0"), None), false),
            (cause(rule, Some(ErrorReason::NoFight)), false),
            (cause(Some("GH-RESP-04"), reason), false),
        ] {
            assert_eq!(expected.is_met_by(&found), is_met, "{expected}");
        }
        assert!(!cause(rule, None).is_met_by(&cause(None, reason)));
    }
}
