//! One game's verbs: finding the one that a line starts with.

use std::sync::OnceLock;

use longbox_proto::line;
use longbox_proto::v1::Form;

use super::manual::Manual;
use super::{Guide, Reads, Request, Verb, Words, aliases, shared};
use crate::{Reason, Refusal, names};

/// The most bytes in a line.
pub const MAX_LINE: usize = 16 * 1024;

/// The verbs of one game, the shared ones among them.
pub struct Language {
    /// Each with the heading that `help` lists it under.
    pub(super) verbs: Vec<(&'static str, Verb)>,
    /// The game's title.
    pub(super) title: &'static str,
    pub(super) guide: Guide,
    /// Read when help is first asked for.
    pub(super) manual: OnceLock<Manual>,
    /// The first word of each verb of the other games, with that game's title.
    foreign: Vec<(&'static str, &'static str)>,
}

impl Language {
    /// A game's own verbs, one for each of its answers to prompts, and the shared ones that it has not
    /// replaced.
    pub(crate) fn new(
        title: &'static str,
        own: &[Verb],
        answers: &[(&'static str, &'static str)],
        guide: Guide,
    ) -> Self {
        let own = own.iter().map(|verb| (title, *verb));
        let answers = (answers.iter())
            .map(|&(name, summary)| (shared::ANSWERING, shared::answer_verb(name, summary)));
        let shared = (shared::GROUPS.iter())
            .flat_map(|&(group, verbs)| verbs.iter().map(move |verb| (group, *verb)));
        let mut verbs: Vec<(&str, Verb)> = Vec::new();
        for (group, verb) in own.chain(answers).chain(shared) {
            if verbs.iter().all(|(_, earlier)| earlier.name != verb.name) {
                verbs.push((group, verb));
            }
        }
        Self {
            verbs,
            title,
            guide,
            manual: OnceLock::new(),
            foreign: Vec::new(),
        }
    }

    /// The first word of each verb, with the game's title.
    pub(crate) fn first_words(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.verbs()
            .filter_map(|verb| Some((verb.name.split(' ').next()?, self.title)))
    }

    /// Takes note of every game's verbs, to say whose a stray one is.
    pub(crate) fn learn_of(&mut self, all: &[(&'static str, &'static str)]) {
        self.foreign = all
            .iter()
            .copied()
            .filter(|(_, title)| *title != self.title)
            .collect();
    }

    /// Every verb.
    pub fn verbs(&self) -> impl Iterator<Item = &Verb> {
        self.verbs.iter().map(|(_, verb)| verb)
    }

    /// Reads a line.
    pub fn read(&self, text: &str) -> Result<Request, Refusal> {
        self.read_words(&self.words_in(text)?)
    }

    /// A line's verb, with what it gives each parameter. If its words can be sorted only at the table,
    /// as when it leaves out a name, it gives them nothing.
    pub fn form_of(&self, text: &str) -> Result<Form, Refusal> {
        let typed = self.words_in(text)?;
        let (verb, rest) = self.verb_of(&typed)?;
        Ok(Form {
            verb: verb.name.to_owned(),
            arguments: Words::sort(verb, rest)
                .map(|words| words.arguments())
                .unwrap_or_default(),
            open: Vec::new(),
        })
    }

    /// Names the parameter that a line's refusal is about, where that can be told from its value.
    pub fn blame(&self, text: &str, refusal: Refusal) -> Refusal {
        let sorted = self.words_in(text).and_then(|typed| {
            let (verb, rest) = self.verb_of(&typed)?;
            Words::sort(verb, rest)
        });
        match sorted {
            Ok(words) => words.blame(refusal),
            Err(_) => refusal,
        }
    }

    pub(super) fn read_words(&self, typed: &[String]) -> Result<Request, Refusal> {
        let (verb, rest) = self.verb_of(typed)?;
        if rest.iter().any(|word| word == "--help") {
            return self.help(verb.name).map(Request::Help);
        }
        if matches!(verb.reads, Reads::Odds) && self.verb_of(rest).is_ok() {
            return shared::odds_of_line(self, rest);
        }
        // The flags of the line that is amended are not the verb's own, so they cannot be sorted.
        let words = match verb.reads {
            Reads::Amend => Words::none(verb),
            _ => Words::sort(verb, rest)?,
        };
        Ok(match verb.reads {
            Reads::Command(read) => Request::Command(Box::new(words.command(read)?)),
            Reads::Amend => Request::Command(Box::new(self.read_amendment(verb, rest)?)),
            Reads::Question(read) => Request::Question(read(&words)?, shared::viewpoint(&words)?),
            Reads::Lookup(read) => Request::Lookup(read(&words)?, shared::viewpoint(&words)?),
            Reads::Odds => shared::odds(&words)?,
            Reads::Simulate => shared::simulate(&words)?,
            Reads::Help if verb.arguments.is_empty() => Request::Help(self.look_up(verb.name)),
            Reads::Help => Request::Help(self.help(&words.text(&shared::HELP_TOPIC))?),
        })
    }

    /// The verb that the words start with, of two words if there is one, and the words after it.
    pub(crate) fn verb_of<'w>(
        &self,
        typed: &'w [String],
    ) -> Result<(&Verb, &'w [String]), Refusal> {
        let Some(first) = typed.first() else {
            return Err(Refusal::new(
                Reason::BadUsage,
                "The line is empty.",
                "`help` lists the verbs.",
            ));
        };
        for length in (1..=typed.len().min(2)).rev() {
            let name = names::fold(&typed[..length].join(" "));
            let (named, rest) = (
                |name: &str| self.verbs().find(|it| it.name == name),
                &typed[length..],
            );
            if let Some(verb) = named(&name).or_else(|| named(&aliases::verb_meant(&name, rest))) {
                return Ok((verb, rest));
            }
            if let Some(refusal) = super::client_verbs::refusal(&name).filter(|_| length == 2) {
                return Err(refusal);
            }
        }
        Err(self.unknown_verb(first))
    }

    pub(super) fn unknown_verb(&self, word: &str) -> Refusal {
        let mut family: Vec<String> = self
            .family(word)
            .map(|(_, verb)| format!("`{}`", verb.name))
            .collect();
        if !family.is_empty() {
            family
                .extend(super::client_verbs::family(word).map(|verb| format!("`longbox {verb}`")));
            let message = format!("{} needs a second word.", names::shown(word));
            return Refusal::new(
                Reason::UnknownVerb,
                message,
                format!("Type {}.", names::list(&family, "or")),
            );
        }
        if let Some(refusal) = super::client_verbs::refusal(word) {
            return refusal;
        }
        let all: Vec<&str> = self.verbs().map(|verb| verb.name).collect();
        let guess = aliases::likely_verb(word, &all).map(|near| format!("Did you mean `{near}`? "));
        let hint = format!(
            "{}`help` lists this game's verbs.",
            guess.unwrap_or_default()
        );
        if let Some((verb, title)) = self
            .foreign
            .iter()
            .find(|(verb, _)| *verb == names::fold(word))
        {
            let message = format!(
                "`{verb}` is a command of {title}, and this campaign plays {}.",
                self.title
            );
            return Refusal::new(Reason::WrongGame, message, hint);
        }
        Refusal::new(
            Reason::UnknownVerb,
            format!("There is no verb {}.", names::shown(word)),
            hint,
        )
    }

    /// The verbs that are, or start with, `name`.
    pub(super) fn family(&self, name: &str) -> impl Iterator<Item = &(&'static str, Verb)> {
        let name = names::fold(name);
        (self.verbs.iter()).filter(move |(_, verb)| {
            verb.name == name
                || verb
                    .name
                    .split_once(' ')
                    .is_some_and(|(first, _)| first == name)
        })
    }
}

pub(super) fn split(text: &str) -> Result<Vec<String>, Refusal> {
    if text.len() > MAX_LINE {
        let message = format!("The line is longer than {MAX_LINE} bytes.");
        return Err(Refusal::new(Reason::LimitExceeded, message, "Shorten it."));
    }
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    line::split(text.strip_prefix('!').unwrap_or(text))
        .map_err(|open| Refusal::new(Reason::BadUsage, open.to_string(), "Close it with `\"`."))
}
