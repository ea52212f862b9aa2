//! The table language: lines that people type, read into typed commands and questions.
//!
//! Reading a line needs no state. Names are resolved when the command is decided, so a line and its
//! typed equivalent are the same command, and a retried line reads the same way.

mod campaign_verbs;
mod foresight_verbs;
mod shared_verbs;
mod slips;
mod verb;
mod words;

use longbox_proto::line;
use longbox_proto::v1::{Command, GetOddsRequest, Help, SimulateRequest, Viewpoint};

pub use verb::{Flag, Reads, Verb};
pub use words::Words;

use crate::{Game, Reason, Refusal, names};

/// The most bytes in a line.
pub const MAX_LINE: usize = 16 * 1024;

/// What a line asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// A change.
    Command(Box<Command>),
    /// A look at the table.
    Question(Question, Viewpoint),
    /// A look at the campaign or its log.
    Lookup(Lookup, Viewpoint),
    /// `odds`.
    Odds(Box<GetOddsRequest>),
    /// `simulate`.
    Simulate(SimulateRequest),
    /// Help, which is ready.
    Help(Help),
}

/// A question about the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// `status`.
    Status,
    /// `sheet NAME`.
    Sheet(String),
    /// `get NAME FIELD`.
    Field {
        /// Whose.
        character: String,
        /// Which.
        field: String,
    },
    /// `get revision`.
    Revision,
    /// `get round`.
    Round,
    /// `get turn`.
    Turn,
    /// `get order`.
    Order,
    /// `options [NAME]`.
    Choices(String),
    /// `settings`.
    Settings,
    /// One of the game's [`Report`](crate::Report)s.
    Report {
        /// Which.
        name: String,
        /// About what; may be empty.
        subject: String,
    },
}

impl Question {
    /// Asks for the report that a verb is named for, about whatever follows the verb.
    pub fn report(words: &Words) -> Self {
        Self::Report {
            name: words.verb().to_owned(),
            subject: words.rest(0),
        }
    }
}

/// A question that the table alone cannot answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// `why NAME FIELD`.
    Changes {
        /// Whose.
        character: String,
        /// Which.
        field: String,
    },
    /// `seats`.
    Seats,
    /// `bookmarks`.
    Bookmarks,
}

/// The verbs of one game, the shared ones among them.
pub struct Language {
    /// Each with the heading that `help` lists it under.
    verbs: Vec<(&'static str, Verb)>,
    /// The game's title.
    title: &'static str,
    /// The first word of each verb of the other games, with that game's title.
    foreign: Vec<(&'static str, &'static str)>,
}

impl Language {
    /// The language of `G`.
    pub fn of<G: Game>() -> Self {
        let own = G::verbs().into_iter().map(|verb| (G::TITLE, *verb));
        let answers = (G::ANSWERS.iter()).map(|&(name, summary)| {
            (
                "Answering prompts",
                shared_verbs::answer_verb(name, summary),
            )
        });
        let shared = (shared_verbs::GROUPS
            .iter()
            .chain(foresight_verbs::GROUPS)
            .chain(campaign_verbs::GROUPS))
        .flat_map(|&(group, verbs)| verbs.iter().map(move |verb| (group, *verb)));
        let mut verbs: Vec<(&str, Verb)> = Vec::new();
        for (group, verb) in own.chain(answers).chain(shared) {
            if verbs.iter().all(|(_, earlier)| earlier.name != verb.name) {
                verbs.push((group, verb));
            }
        }
        Self {
            verbs,
            title: G::TITLE,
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
        if text.len() > MAX_LINE {
            let message = format!("The line is longer than {MAX_LINE} bytes.");
            return Err(Refusal::new(Reason::LimitExceeded, message, "Shorten it."));
        }
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        let typed = line::split(text.strip_prefix('!').unwrap_or(text)).map_err(|open| {
            Refusal::new(Reason::BadUsage, open.to_string(), "Close it with `\"`.")
        })?;
        self.read_words(&typed)
    }

    fn read_words(&self, typed: &[String]) -> Result<Request, Refusal> {
        let (verb, rest) = self.verb_of(typed)?;
        if rest.iter().any(|word| word == "--help") {
            return self.help(verb.name).map(Request::Help);
        }
        if matches!(verb.reads, Reads::Odds) && self.verb_of(rest).is_ok() {
            return foresight_verbs::odds_of_line(self, verb, rest);
        }
        let words = Words::sort(verb, rest)?;
        Ok(match verb.reads {
            Reads::Command(read) => Request::Command(Box::new(Command {
                action: Some(read(&words)?),
                dice: words
                    .list("dice")
                    .iter()
                    .map(|face| read_face(face))
                    .collect::<Result<_, _>>()?,
                force: words.has("force"),
                respond: words.list("respond"),
                ask_for_dice: words.has("ask-dice"),
            })),
            Reads::Question(read) => {
                Request::Question(read(&words)?, campaign_verbs::viewpoint(&words)?)
            }
            Reads::Lookup(read) => {
                Request::Lookup(read(&words), campaign_verbs::viewpoint(&words)?)
            }
            Reads::Odds => foresight_verbs::odds(&words)?,
            Reads::Simulate => foresight_verbs::simulate(&words)?,
            Reads::Help => Request::Help(self.help(&words.rest(0))?),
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
            if let Some(verb) = self.verbs().find(|verb| verb.name == name) {
                return Ok((verb, &typed[length..]));
            }
        }
        Err(self.unknown_verb(first))
    }

    fn unknown_verb(&self, word: &str) -> Refusal {
        let family: Vec<String> = self
            .family(word)
            .map(|(_, verb)| format!("`{}`", verb.name))
            .collect();
        if !family.is_empty() {
            let message = format!("{} needs a second word.", names::shown(word));
            return Refusal::new(
                Reason::UnknownVerb,
                message,
                format!("Type {}.", names::list(&family, "or")),
            );
        }
        if let Some((verb, title)) = self
            .foreign
            .iter()
            .find(|(verb, _)| *verb == names::fold(word))
        {
            let message = format!(
                "`{verb}` is a command of {title}, and this campaign plays {}.",
                self.title
            );
            return Refusal::new(
                Reason::WrongGame,
                message,
                "`help` lists this game's verbs.",
            );
        }
        let all: Vec<&str> = self.verbs().map(|verb| verb.name).collect();
        let guess = names::nearest(word, &all).map(|near| format!("Did you mean `{near}`? "));
        Refusal::new(
            Reason::UnknownVerb,
            format!("There is no verb {}.", names::shown(word)),
            format!(
                "{}`help` lists this game's verbs.",
                guess.unwrap_or_default()
            ),
        )
    }

    /// The verbs that are, or start with, `name`.
    fn family(&self, name: &str) -> impl Iterator<Item = &(&'static str, Verb)> {
        let name = names::fold(name);
        (self.verbs.iter()).filter(move |(_, verb)| {
            verb.name == name
                || verb
                    .name
                    .split_once(' ')
                    .is_some_and(|(first, _)| first == name)
        })
    }

    /// Every verb in brief, or those that start with `name` in full.
    pub fn help(&self, name: &str) -> Result<Help, Refusal> {
        if name.is_empty() {
            let verbs = self
                .verbs
                .iter()
                .map(|(group, verb)| verb.brief_help(group));
            return Ok(Help {
                verbs: verbs.collect(),
            });
        }
        let verbs: Vec<_> = self
            .family(name)
            .map(|(group, verb)| verb.full_help(group))
            .collect();
        if verbs.is_empty() {
            return Err(self.unknown_verb(name));
        }
        Ok(Help { verbs })
    }
}

fn read_face(face: &str) -> Result<u32, Refusal> {
    // Percentile dice show 100 as 00.
    if face == "00" {
        return Ok(100);
    }
    names::number("A face", face).map_err(|bad| Refusal {
        hint: "Give one face per die, as in `--dice 14,6,5`.".to_owned(),
        ..bad
    })
}
