//! How a verb is declared. One declaration gives its parsing, its errors and its help.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{FlagHelp, VerbHelp};

use super::{Lookup, Question, Words, shared_verbs};
use crate::Refusal;

/// One verb of the table language.
#[derive(Clone, Copy, Debug)]
pub struct Verb {
    /// One or two words in lower case, such as `fight start`.
    pub name: &'static str,
    /// The arguments, such as `ATTACKER TARGET`. `[NAME]` may be left out, and `TEXT...` is one
    /// word or more.
    pub takes: &'static str,
    /// Its own flags. Those of every command or question need not be listed.
    pub flags: &'static [Flag],
    /// What it does, in a line.
    pub summary: &'static str,
    /// A whole line that uses it; may be empty.
    pub example: &'static str,
    /// Turns its words into a request.
    pub reads: Reads,
}

/// What a verb's words become.
#[derive(Clone, Copy, Debug)]
pub enum Reads {
    /// A command.
    Command(fn(&Words) -> Result<Action, Refusal>),
    /// A question.
    Question(fn(&Words) -> Result<Question, Refusal>),
    /// A question about the campaign or its log.
    Lookup(fn(&Words) -> Lookup),
    /// A request for odds, which may hold another line.
    Odds,
    /// A request for a simulation.
    Simulate,
    /// Help on the language.
    Help,
}

/// A flag of a verb.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// Without its dashes.
    pub name: &'static str,
    /// What follows it, such as `WEAPON`; empty for a switch. `POWER...` may be given many times.
    pub takes: &'static str,
    /// What it does.
    pub summary: &'static str,
}

impl Flag {
    /// For adding characters: any side at all.
    pub const SIDE: Self = Self::value(
        "side",
        "SIDE",
        "Any name; those of one side see each other's sheets",
    );
    /// For adding characters: several alike.
    pub const COUNT: Self = Self::value("count", "N", "Add this many, numbered");
    /// For adding characters: out of sight.
    pub const HIDDEN: Self = Self::switch(
        "hidden",
        "Keep them from the players until they act on someone in view",
    );

    /// A flag that stands alone.
    pub const fn switch(name: &'static str, summary: &'static str) -> Self {
        Self::value(name, "", summary)
    }

    /// A flag that is followed by a value.
    pub const fn value(name: &'static str, takes: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            takes,
            summary,
        }
    }

    pub(super) fn usage(&self) -> String {
        format!("--{} {}", self.name, self.takes)
            .trim_end()
            .to_owned()
    }
}

impl Verb {
    /// Its own flags, then those that it shares.
    pub(crate) fn all_flags(&self) -> impl Iterator<Item = &'static Flag> + use<> {
        let shared = match self.reads {
            Reads::Command(_) => shared_verbs::COMMAND_FLAGS,
            Reads::Question(_) | Reads::Lookup(_) | Reads::Odds | Reads::Simulate => {
                shared_verbs::QUESTION_FLAGS
            }
            Reads::Help => &[],
        };
        self.flags
            .iter()
            .chain(shared)
            .chain(shared_verbs::CLIENT_FLAGS)
    }

    pub(super) fn usage(&self) -> String {
        format!("{} {}", self.name, self.takes)
            .trim_end()
            .to_owned()
    }

    pub(super) fn brief_help(&self, group: &str) -> VerbHelp {
        VerbHelp {
            name: self.name.to_owned(),
            usage: self.usage(),
            summary: self.summary.to_owned(),
            group: group.to_owned(),
            ..VerbHelp::default()
        }
    }

    pub(super) fn full_help(&self, group: &str) -> VerbHelp {
        let flags = self.all_flags().map(|flag| FlagHelp {
            usage: flag.usage(),
            summary: flag.summary.to_owned(),
        });
        VerbHelp {
            flags: flags.collect(),
            example: self.example.to_owned(),
            ..self.brief_help(group)
        }
    }
}
