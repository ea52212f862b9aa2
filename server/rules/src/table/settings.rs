//! Campaign options.

use std::collections::BTreeMap;
use std::time::Duration;

use longbox_proto::waits::UNITS;
use serde::{Deserialize, Serialize};

use crate::{Refusal, names};

/// A campaign option, as a game declares it.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// What `setting` calls it.
    pub key: &'static str,
    /// Its value until the referee changes it.
    pub default: &'static str,
    /// The values it takes.
    pub takes: Takes,
    /// What it does, with the id of the rule or ruling.
    pub description: &'static str,
}

/// The values that a setting takes.
#[derive(Clone, Copy, Debug)]
pub enum Takes {
    /// `on` or `off`.
    Switch,
    /// A whole number from the first to the second.
    Number(i32, i32),
    /// One of these keywords.
    OneOf(&'static [&'static str]),
    /// Any of these keywords with commas between, or `none`.
    SomeOf(&'static [&'static str]),
    /// A length of real time, such as `24h`, or `off`.
    Span,
}

pub(crate) const OPEN_TABLE: Setting = Setting {
    key: "open-table",
    default: "off",
    takes: Takes::Switch,
    description: "Everyone sees every sheet and, from now on, all working. Hidden characters stay hidden.",
};

pub(crate) const PLAYER_DICE: Setting = Setting {
    key: "player-dice",
    default: "off",
    takes: Takes::Switch,
    description: "Players may enter the faces of their own physical dice.",
};

pub(crate) const PLAYER_CLAIMS: Setting = Setting {
    key: "player-claims",
    default: "trust",
    takes: Takes::OneOf(&["trust", ASK]),
    description: "With `ask`, a player's claim that helps them, such as a weapon that is on no sheet, waits for the referee's `accept` or `deny`.",
};
pub(crate) const ASK: &str = "ask";

/// How long the table waits for anyone.
pub const DEADLINE: Setting = Setting {
    key: "deadline",
    default: "off",
    takes: Takes::Span,
    description: "A prompt or a turn that is left this long is settled by standing orders or a safe default, after a reminder.",
};

/// The settings of every game.
pub(crate) const SHARED: &[Setting] = &[OPEN_TABLE, PLAYER_DICE, PLAYER_CLAIMS, DEADLINE];

const MAX_SPAN_SECONDS: u64 = 365 * 24 * 60 * 60;
const SPAN_IN_WORDS: &str = "a time from 1s to 365d, such as 90m or 24h, or off";

/// A whole number and a unit's letter, if that is within bounds.
fn read_span(text: &str) -> Option<Duration> {
    let (count, size) =
        (UNITS.iter()).find_map(|&(letter, size)| Some((text.strip_suffix(letter)?, size)))?;
    let seconds = count.parse::<u64>().ok()?.checked_mul(size)?;
    ((1..=MAX_SPAN_SECONDS).contains(&seconds)).then(|| Duration::from_secs(seconds))
}

impl Setting {
    /// An option that is off until the referee turns it on.
    pub const fn switch(key: &'static str, description: &'static str) -> Self {
        Self {
            key,
            default: "off",
            takes: Takes::Switch,
            description,
        }
    }

    /// `value` as it is stored, if this setting takes it.
    pub(crate) fn checked(&self, value: &str) -> Result<String, Refusal> {
        match self.takes {
            Takes::Switch => Ok(if names::switch(self.key, value)? {
                "on"
            } else {
                "off"
            }
            .into()),
            Takes::Number(least, most) => {
                let number = names::number(self.key, value)?;
                Ok(Refusal::unless_within(self.key, number, least, most)?.to_string())
            }
            Takes::SomeOf(words) => {
                let known = || words.iter().map(|&word| (word, word));
                let chosen =
                    names::items(value).map(|item| names::choose("such choice as", item, known()));
                let mut chosen = chosen.collect::<Result<Vec<_>, _>>()?;
                chosen.sort_unstable();
                chosen.dedup();
                Ok(if chosen.is_empty() {
                    "none".to_owned()
                } else {
                    chosen.join(", ")
                })
            }
            Takes::Span => match value.trim().to_lowercase() {
                text if text == "off" || read_span(&text).is_some() => Ok(text),
                _ => Err(Refusal::bad_value(
                    format!("{} cannot be {}.", self.key, names::shown(value)),
                    format!("Give {SPAN_IN_WORDS}. The units are s, m, h and d."),
                )
                .about_word(value)),
            },
            Takes::OneOf(words) => {
                let what = format!("{} called", self.key);
                names::choose(
                    &what,
                    value,
                    words.iter().map(|&word| (word, word.to_owned())),
                )
            }
        }
    }

    /// The words that it takes: none for a number, and some examples for a time.
    pub(crate) fn keywords(&self) -> &'static [&'static str] {
        match self.takes {
            Takes::Switch => &["on", "off"],
            Takes::Number(..) => &[],
            Takes::Span => &["off", "1h", "12h", "24h", "3d"],
            Takes::OneOf(words) | Takes::SomeOf(words) => words,
        }
    }

    pub(crate) fn takes_in_words(&self) -> String {
        match self.takes {
            Takes::Switch => "on or off".to_owned(),
            Takes::Number(least, most) => format!("{least} to {most}"),
            Takes::Span => SPAN_IN_WORDS.to_owned(),
            Takes::OneOf(words) => names::list(words, "or"),
            Takes::SomeOf(words) => format!(
                "a list such as {}, or none",
                words[..words.len().min(2)].join(",")
            ),
        }
    }
}

/// The settings that a campaign has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings(BTreeMap<String, String>);

impl Settings {
    /// A setting's present value.
    pub fn value(&self, setting: &Setting) -> &str {
        self.0
            .get(setting.key)
            .map_or(setting.default, String::as_str)
    }

    /// Whether a switch is on.
    pub fn is_on(&self, setting: &Setting) -> bool {
        self.value(setting) == "on"
    }

    /// A numeric setting's value.
    pub fn number(&self, setting: &Setting) -> i32 {
        self.value(setting).parse().unwrap_or_default()
    }

    /// The length of a time; `None` if it is off.
    pub fn span(&self, setting: &Setting) -> Option<Duration> {
        read_span(self.value(setting))
    }

    pub(crate) fn change(&mut self, key: &str, value: &str) {
        self.0.insert(key.to_owned(), value.to_owned());
    }
}
