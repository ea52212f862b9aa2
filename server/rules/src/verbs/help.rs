//! `help`: on the verbs, their topics, and whatever the game's rule reference explains.

use longbox_proto::v1::{Help, HelpTopic, VerbHelp};

use super::manual::Manual;
use super::{Language, Reads, Verb, client_verbs, topics};
use crate::{Decided, Reason, Refusal, names};

/// What follows `help` to list every verb.
const ALL: &str = "all";

impl Language {
    /// With no word, every verb in brief and the topics. Otherwise the verbs that start with it in full,
    /// or its topic's in brief, and what the rule reference says of it.
    pub fn help(&self, word: &str) -> Decided<Help> {
        let key = names::key(word);
        if key.is_empty() || key == ALL {
            let verbs = self.verbs.iter().map(|(group, verb)| VerbHelp {
                common: topics::COMMON.contains(&verb.name)
                    || self.guide.common.contains(&verb.name),
                ..verb.brief_help(group)
            });
            return Ok(Help {
                verbs: verbs.collect(),
                topics: self.topics().filter(|_| key.is_empty()).collect(),
                passages: Vec::new(),
            });
        }
        let family = self.family(word);
        let mut verbs = Vec::from_iter(family.map(|(group, verb)| verb.full_help(group)));
        // `skills` is a verb only as a short way to ask the rule reference.
        let is_a_verb = (self.family(word)).any(|(_, verb)| !matches!(verb.reads, Reads::Help));
        let topic = self.topics().find(|topic| topic.name == key);
        if let Some(topic) = &topic {
            let members = self.by_topic().filter(|(title, _)| *title == topic.title);
            let others = members.filter(|(_, verb)| verbs.iter().all(|it| it.name != verb.name));
            let others = Vec::from_iter(others.map(|(title, verb)| verb.brief_help(title)));
            verbs.extend(others);
        }
        let passages = match is_a_verb || topic.is_some() {
            true => self.manual().about(&key),
            false => self.manual().search(&key),
        };
        if verbs.is_empty() && passages.is_empty() {
            return Err(self.no_help_on(word));
        }
        Ok(Help {
            verbs,
            topics: Vec::new(),
            passages,
        })
    }

    /// The verb with just this name, in full.
    pub fn verb_help(&self, name: &str) -> Option<VerbHelp> {
        let (group, verb) = self.verbs.iter().find(|(_, verb)| verb.name == name)?;
        Some(verb.full_help(group))
    }

    /// What the rule reference says of `word`, and nothing of the verbs.
    pub(super) fn look_up(&self, word: &str) -> Help {
        Help {
            passages: self.manual().search(word),
            ..Help::default()
        }
    }

    /// The words besides verbs that `help` takes: the topics, and then the names that the rule reference explains.
    pub(crate) fn help_words(&self) -> impl Iterator<Item = String> {
        let names = (self.manual().subjects()).filter(|it| it.starts_with(char::is_lowercase));
        let topics = self.topics().map(|topic| topic.name);
        topics.chain([ALL].into_iter().chain(names).map(str::to_owned))
    }

    fn manual(&self) -> &Manual {
        self.manual.get_or_init(|| Manual::read(self.guide.manual))
    }

    /// Each verb, with its topic's title.
    fn by_topic(&self) -> impl Iterator<Item = (&'static str, &Verb)> {
        let mut running = self.title;
        self.verbs.iter().map(move |(group, verb)| {
            if *group != self.title {
                return (*group, verb);
            }
            let mut topics = self.guide.topics.iter();
            let begun = topics.find(|topic| topic.starts_at.contains(&verb.name));
            running = begun.map_or(running, |topic| topic.title);
            (running, verb)
        })
    }

    fn topics(&self) -> impl Iterator<Item = HelpTopic> {
        let mut titles = Vec::new();
        for (title, _) in self.by_topic() {
            if !titles.contains(&title) {
                titles.push(title);
            }
        }
        titles.into_iter().map(|title| HelpTopic {
            name: topics::name_of(title, &self.guide),
            title: title.to_owned(),
        })
    }

    fn no_help_on(&self, word: &str) -> Refusal {
        let as_a_verb = self.unknown_verb(word);
        if as_a_verb.reason == Reason::WrongGame || client_verbs::refusal(word).is_some() {
            return as_a_verb;
        }
        let verbs = self.verbs().map(|verb| verb.name.to_owned());
        let known = Vec::from_iter(verbs.chain(self.help_words()));
        let guess = names::nearest(word, &known).map(|near| format!("Did you mean `{near}`? "));
        Refusal::new(
            Reason::UnknownVerb,
            format!(
                "{} has no verb, topic, power, skill or rule {}.",
                self.title,
                names::shown(word)
            ),
            format!("{}`help` lists the topics.", guess.unwrap_or_default()),
        )
    }
}
