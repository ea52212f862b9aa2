//! The topics into which `help` sorts the verbs.

use super::shared;
use crate::names;

/// Some of a game's own verbs that belong together.
#[derive(Clone, Copy, Debug)]
pub struct Topic {
    /// What follows `help` to list them.
    pub name: &'static str,
    /// Their heading.
    pub title: &'static str,
    /// The first verb of each run of them in the game's list. Any other verb has the topic of the one
    /// before it.
    pub starts_at: &'static [&'static str],
}

/// What a game adds to `help`.
#[derive(Clone, Copy, Debug)]
pub struct Guide {
    /// Its verbs that a newcomer is shown first.
    pub common: &'static [&'static str],
    /// The topics of its verbs. With none, they all share one.
    pub topics: &'static [Topic],
    /// Its rule reference, in Markdown.
    pub manual: &'static str,
}

impl Guide {
    /// For a game with nothing to add.
    pub const NONE: Self = Self {
        common: &[],
        topics: &[],
        manual: "",
    };
}

/// The shared verbs that a newcomer is shown first.
pub(super) const COMMON: [&str; 7] = [
    "roll",
    "next",
    "status",
    "sheet",
    "options",
    "fight start",
    "undo",
];

/// The name of the topic that has a heading: its last word, unless the game or this says otherwise.
pub(super) fn name_of(title: &str, guide: &Guide) -> String {
    match guide.topics.iter().find(|topic| topic.title == title) {
        Some(topic) => topic.name.to_owned(),
        None if title == shared::ANSWERING => "answers".to_owned(),
        None if title == shared::LOOKING_AHEAD => "chances".to_owned(),
        None => names::key(title.rsplit(' ').next().unwrap_or_default()),
    }
}
