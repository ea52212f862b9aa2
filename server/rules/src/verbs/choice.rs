//! Something that a character can do now: a command that is partly filled in.

use longbox_proto::line;
use longbox_proto::v1::{Argument, Command, ParameterKind as Kind};

use super::{Arg, Parameter, Reads, Verb, Words};

/// A verb with some of its parameters fixed. It must be accepted as it stands.
#[derive(Clone, Debug)]
#[must_use]
pub struct Choice {
    pub(crate) words: Words,
    pub(crate) open: Vec<Parameter>,
    /// What it does.
    pub description: String,
    /// In the game's words, such as `1 frame`; may be empty.
    pub cost: String,
}

impl Choice {
    /// A verb with nothing given yet. Give its arguments in their order.
    pub fn of(verb: &Verb, description: impl Into<String>) -> Self {
        Self {
            words: Words::none(verb),
            open: Vec::new(),
            description: description.into(),
            cost: String::new(),
        }
    }

    /// Fixes a parameter, or adds one more word to it.
    pub fn with<T>(mut self, arg: &Arg<T>, word: impl ToString) -> Self {
        self.words.given.push((arg.parameter, word.to_string()));
        self
    }

    /// Like [`with`](Self::with), for the verb's parameter of that name.
    pub(crate) fn giving(mut self, name: &str, word: &str) -> Self {
        let parameter = self.words.verb.parameters().find(|it| it.name == name);
        let given = parameter.map(|parameter| (*parameter, word.to_owned()));
        self.words.given.extend(given);
        self
    }

    /// Gives a switch.
    pub fn with_switch(self, switch: &Arg<bool>) -> Self {
        self.with(switch, "")
    }

    /// Marks a parameter as worth asking for, though it may be left out.
    pub fn leaving_open<T>(mut self, arg: &Arg<T>) -> Self {
        self.open.push(arg.parameter);
        self
    }

    /// Says what it costs.
    pub fn costing(mut self, cost: impl ToString) -> Self {
        self.cost = cost.to_string();
        self
    }

    /// The command, which is made from the parameters and not from the line.
    pub fn command(&self) -> Option<Command> {
        self.read().ok()
    }

    pub(crate) fn read(&self) -> crate::Decided<Command> {
        match self.words.verb.reads {
            Reads::Command(read) => self.words.command(read),
            _ => Err(self.words.misused("That is not a command.")),
        }
    }

    /// The line that someone would type for it.
    pub fn line(&self) -> String {
        let mut typed = Vec::from_iter(self.words.verb().split(' ').map(str::to_owned));
        for (parameter, word) in &self.words.given {
            typed.extend(parameter.is_flag.then(|| format!("--{}", parameter.name)));
            typed.extend((parameter.kind != Kind::Switch).then(|| word.clone()));
        }
        line::join(typed)
    }

    pub(crate) fn arguments(&self) -> Vec<Argument> {
        self.words.arguments()
    }
}
