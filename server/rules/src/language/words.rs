//! The words after a verb, sorted into arguments and flags.

use std::str::FromStr;

use super::{Flag, Reads, Verb, slips};
use crate::{Reason, Refusal, names};

/// A verb's arguments and flags. There are as many arguments as it takes, and no flag is unknown.
#[derive(Debug)]
pub struct Words<'a> {
    verb: &'a Verb,
    arguments: Vec<&'a str>,
    flags: Vec<(&'static str, String)>,
}

impl<'a> Words<'a> {
    pub(crate) fn sort(verb: &'a Verb, typed: &'a [String]) -> Result<Self, Refusal> {
        let mut words = Self {
            verb,
            arguments: Vec::new(),
            flags: Vec::new(),
        };
        let mut typed = typed.iter().map(String::as_str).peekable();
        let mut verbatim = Vec::new();
        while let Some(word) = typed.next() {
            if word == "--" {
                verbatim.extend(typed.by_ref());
                break;
            }
            let Some(spelled) = flag_in(word) else {
                words.arguments.push(word);
                continue;
            };
            let (name, attached) = spelled
                .split_once('=')
                .map_or((spelled, None), |(a, b)| (a, Some(b)));
            let flag = words.declared(name)?;
            let mut next_value = || typed.next_if(|next| flag_in(next).is_none());
            let mut value = match (flag.takes, attached) {
                ("", None) => String::new(),
                ("", Some(_)) => {
                    return Err(words.misused(format!("--{} takes no value.", flag.name)));
                }
                _ => (attached.or_else(&mut next_value).map(str::to_owned)).ok_or_else(|| {
                    words.misused(format!("--{} needs {} after it.", flag.name, flag.takes))
                })?,
            };
            // `--dice 14, 6, 5` is one list.
            while value.ends_with(',')
                && let Some(more) = next_value()
            {
                value.push_str(more);
            }
            if words.has(flag.name) && !flag.takes.is_empty() && !flag.takes.ends_with("...") {
                return Err(words.misused(format!("--{} is given twice.", flag.name)));
            }
            words.flags.push((flag.name, value));
        }
        words.refuse_slips(&verbatim)?;
        words.arguments.extend(verbatim);
        words.count_arguments()?;
        Ok(words)
    }

    /// Refuses a command whose text seems to hold a mistyped flag of secrecy. What follows `--` is
    /// `verbatim`, unless it is one last word: `I took it -- secret` is such a slip itself.
    fn refuse_slips(&self, verbatim: &[&str]) -> Result<(), Refusal> {
        if !matches!(self.verb.reads, Reads::Command(_)) || self.has("public") {
            return Ok(());
        }
        let mut text = self.rest(0);
        if let ([word], false) = (verbatim, text.is_empty())
            && word.chars().all(char::is_alphabetic)
        {
            text = format!("{text} -- {word}");
        }
        for flag in ["secret", "blind", "hidden"] {
            let is_declared = self.verb.flags.iter().any(|own| own.name == flag);
            if self.has(flag) || flag == "hidden" && !is_declared {
                continue;
            }
            if let Some(slip) = slips::slip_for(flag, &text) {
                let advice = match is_declared {
                    true => format!("Type `--{flag}`, as a word of its own."),
                    false => format!("`{}` has no `--{flag}`.", self.verb.name),
                };
                return Err(Refusal::new(
                    Reason::UnknownFlag,
                    format!("{} looks like a slip for `--{flag}`.", names::shown(&slip)),
                    format!("{advice} To keep it as text, put `--` before all of the text."),
                ));
            }
        }
        Ok(())
    }

    fn declared(&self, name: &str) -> Result<&'static Flag, Refusal> {
        let flags = self.verb.all_flags().map(|flag| (flag.name, flag));
        names::choose("flag", name, flags).map_err(|_| {
            let known: Vec<&str> = self.verb.all_flags().map(|flag| flag.name).collect();
            let guess =
                names::nearest(name, &known).map(|near| format!("Did you mean `--{near}`? "));
            Refusal::new(
                Reason::UnknownFlag,
                format!(
                    "`{}` has no flag {}.",
                    self.verb.name,
                    names::shown(&format!("--{name}"))
                ),
                format!(
                    "{}`help {}` lists its flags.",
                    guess.unwrap_or_default(),
                    self.verb.name
                ),
            )
        })
    }

    fn count_arguments(&self) -> Result<(), Refusal> {
        let declared: Vec<&str> = self.verb.takes.split_whitespace().collect();
        let mut required = declared.iter().filter(|name| !name.starts_with('['));
        if let Some(missing) = required.nth(self.arguments.len()) {
            return Err(self.misused(format!("{} is missing.", missing.trim_end_matches("..."))));
        }
        match self.arguments.get(declared.len()) {
            Some(extra) if !self.verb.takes.contains("...") => Err(self.misused(format!(
                "{} is one word too many; a name with spaces needs quotes.",
                names::shown(extra)
            ))),
            _ => Ok(()),
        }
    }

    /// A refusal of the line's form, with the verb's usage for its hint.
    pub fn misused(&self, message: impl Into<String>) -> Refusal {
        let hint = format!(
            "Type `{}`; `help {}` says more.",
            self.verb.usage(),
            self.verb.name
        );
        Refusal::new(Reason::BadUsage, message, hint)
    }

    /// The verb's name.
    pub fn verb(&self) -> &'static str {
        self.verb.name
    }

    /// The arguments.
    pub fn arguments(&self) -> &[&'a str] {
        &self.arguments
    }

    /// One argument; empty if it was left out.
    pub fn argument(&self, index: usize) -> String {
        self.arguments
            .get(index)
            .copied()
            .unwrap_or_default()
            .to_owned()
    }

    /// The arguments from `index` on, as one text.
    pub fn rest(&self, index: usize) -> String {
        self.arguments.get(index..).unwrap_or_default().join(" ")
    }

    /// All but the last argument as one text, and the last: for `NAME... NUMBER`.
    pub fn rest_and_last(&self) -> (String, String) {
        let (last, rest) = self.arguments.split_last().unwrap_or((&"", &[]));
        (rest.join(" "), (*last).to_owned())
    }

    /// Whether a flag was given.
    pub fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|(name, _)| *name == flag)
    }

    /// A flag's value; empty if it was not given.
    pub fn text(&self, flag: &str) -> String {
        self.all(flag).pop().unwrap_or_default()
    }

    /// The value of a flag that must be given.
    pub fn required(&self, flag: &str) -> Result<String, Refusal> {
        (self.all(flag).pop()).ok_or_else(|| self.misused(format!("--{flag} is missing.")))
    }

    /// A flag's value as a whole number, if it was given.
    pub fn number<N: FromStr>(&self, flag: &str) -> Result<Option<N>, Refusal> {
        let given = self.all(flag).pop();
        given
            .map(|text| names::number(&format!("--{flag}"), &text))
            .transpose()
    }

    /// How many `--count` asks for; 0 if it was not given.
    pub fn count(&self) -> Result<u32, Refusal> {
        match self.number("count")? {
            Some(0) => Err(self.misused("--count 0 would add nobody.")),
            count => Ok(count.unwrap_or(0)),
        }
    }

    /// The arguments from `index` on, each by itself.
    pub fn each_from(&self, index: usize) -> Vec<String> {
        self.arguments
            .iter()
            .skip(index)
            .map(|&word| word.to_owned())
            .collect()
    }

    /// The value of each use of a flag.
    pub fn all(&self, flag: &str) -> Vec<String> {
        let uses = self.flags.iter().filter(|(name, _)| *name == flag);
        uses.map(|(_, value)| value.clone()).collect()
    }

    /// The values of each use of a flag, split at commas.
    pub fn list(&self, flag: &str) -> Vec<String> {
        self.all(flag)
            .iter()
            .flat_map(|value| split_list(value))
            .collect()
    }
}

pub(super) fn split_list(text: &str) -> impl Iterator<Item = String> {
    text.split(',')
        .map(str::trim)
        .filter(|item| !item.is_empty())
        .map(str::to_owned)
}

/// The flag that a word spells. Phones turn `--` into a dash, so one before two letters counts too;
/// `–d4` is still a minus.
fn flag_in(word: &str) -> Option<&str> {
    let after_dash = word.strip_prefix(['—', '–']);
    let lettered = |rest: &&str| {
        rest.chars()
            .take(2)
            .filter(char::is_ascii_alphabetic)
            .count()
            == 2
    };
    word.strip_prefix("--").or(after_dash.filter(lettered))
}
