//! What is given for each of a verb's parameters.

use longbox_proto::v1::command::Action;
use longbox_proto::v1::{Argument, Command, ParameterKind};

use super::{Arg, Parameter, Verb, shared};
use crate::input::{Decided, Reason, Refusal};

/// A verb's arguments and flags. Every required argument is there, and no flag is unknown.
#[derive(Clone, Debug)]
pub struct Words {
    pub(super) verb: Verb,
    /// A word each, in order. A switch's is empty.
    pub(super) given: Vec<(Parameter, String)>,
}

impl Words {
    pub(super) fn none(verb: &Verb) -> Self {
        Self {
            verb: *verb,
            given: Vec::new(),
        }
    }

    /// The verb's name.
    pub fn verb(&self) -> &'static str {
        self.verb.name
    }

    pub(crate) fn given_for(&self, wanted: &Parameter) -> impl Iterator<Item = &str> {
        let given = self
            .given
            .iter()
            .filter(|(parameter, _)| parameter.is(wanted));
        given.map(|(_, word)| word.as_str())
    }

    /// What is given, as the API has it.
    pub(crate) fn arguments(&self) -> Vec<Argument> {
        let given = self.verb.parameters().filter_map(|parameter| {
            let mut values = Vec::from_iter(self.given_for(parameter).map(str::to_owned));
            let is_given = !values.is_empty();
            values.retain(|_| parameter.kind != ParameterKind::Switch);
            is_given.then(|| Argument {
                name: parameter.name.to_owned(),
                values,
            })
        });
        given.collect()
    }

    /// Whether it was given.
    pub fn has<T>(&self, arg: &Arg<T>) -> bool {
        self.given_for(&arg.parameter).next().is_some()
    }

    /// Its words as they were typed, with spaces between; empty if it was not given.
    pub fn text<T>(&self, arg: &Arg<T>) -> String {
        Vec::from_iter(self.given_for(&arg.parameter)).join(" ")
    }

    /// Each of its values as it was typed.
    pub fn texts<T>(&self, arg: &Arg<T>) -> Vec<String> {
        let words = self.given_for(&arg.parameter);
        if !arg.parameter.has_commas {
            return words.map(str::to_owned).collect();
        }
        let items = words.flat_map(|word| word.split(',')).map(str::trim);
        items
            .filter(|item| !item.is_empty())
            .map(str::to_owned)
            .collect()
    }

    /// Its value, if it was given.
    pub fn get<T>(&self, arg: &Arg<T>) -> Decided<Option<T>> {
        self.has(arg).then(|| arg.read(&self.text(arg))).transpose()
    }

    /// Its value, or else its declared default, or else nothing or zero.
    pub fn value<T: Default>(&self, arg: &Arg<T>) -> Decided<T> {
        match (self.get(arg)?, arg.parameter.default) {
            (Some(value), _) => Ok(value),
            (None, "") => Ok(T::default()),
            (None, default) => arg.read(default),
        }
    }

    /// The value of one that must be given.
    pub fn required<T>(&self, arg: &Arg<T>) -> Decided<T> {
        self.get(arg)?.ok_or_else(|| self.missing(&arg.parameter))
    }

    /// Each of its values.
    pub fn all<T>(&self, arg: &Arg<T>) -> Decided<Vec<T>> {
        self.texts(arg).iter().map(|word| arg.read(word)).collect()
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

    pub(super) fn missing(&self, parameter: &Parameter) -> Refusal {
        let message = if parameter.is_flag {
            format!("--{} is missing.", parameter.name)
        } else {
            format!("{} is missing.", parameter.placeholder)
        };
        self.misused(message).about_parameter(parameter.name)
    }

    /// The command that they make, given the verb's own reader.
    pub(super) fn command(&self, read: fn(&Self) -> Decided<Action>) -> Decided<Command> {
        Ok(Command {
            action: Some(read(self)?),
            dice: self.all(&shared::DICE)?,
            force: self.has(&shared::FORCE),
            respond: self.texts(&shared::RESPOND),
            ask_for_dice: self.has(&shared::ASK_DICE),
            scene: shared::scene(self)?,
            say: self.text(&shared::SAY),
            end_turn: self.has(&shared::END_TURN),
        })
    }

    /// Names the parameter in a refusal of one of these words, if only one can be at fault.
    pub(super) fn blame(&self, refusal: Refusal) -> Refusal {
        let is_of_faces = matches!(
            refusal.reason,
            Reason::ImpossibleFace | Reason::LeftoverDice
        );
        if is_of_faces && self.has(&shared::DICE) {
            return refusal.about_parameter(shared::DICE.parameter.name);
        }
        let Some(wrong) = refusal.fact("value").map(str::to_owned) else {
            return refusal;
        };
        let holds_it = |parameter: &&Parameter| {
            // Where a name may be left out, as in `pick jets`, its place holds the next word.
            if parameter.names_characters() && refusal.reason == Reason::UnknownChoice {
                return false;
            }
            let words = Vec::from_iter(self.given_for(parameter));
            let mut items = words.iter().flat_map(|word| word.split([',', ':', '=']));
            !words.is_empty()
                && (words.join(" ") == wrong || items.any(|item| item.trim() == wrong))
        };
        let mut holders = Vec::from_iter(self.verb.parameters().filter(holds_it));
        if let ([_, _, ..], Ok(number)) = (&holders[..], wrong.parse::<i64>()) {
            let excludes_it = |(least, most)| !(least..=most).contains(&number);
            holders.retain(|parameter| parameter.bounds.is_some_and(excludes_it));
        }
        match holders[..] {
            [only] => refusal.about_parameter(only.name),
            _ => refusal,
        }
    }
}
