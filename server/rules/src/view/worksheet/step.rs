//! Something to do on a worksheet: a command, and whatever must be asked before it is given.

use longbox_proto::v1::{Candidate, Form};

use crate::names;
use crate::verbs::{Arg, Choice, Verb, shared};

/// Stands in for whatever will be typed, when a step is tried out.
const ANY_WORDS: &str = "anything at all";

/// A button, or a short form.
#[derive(Clone, Debug)]
#[must_use]
pub struct Step {
    choice: Choice,
    /// What it does, as an order: `Roll for a power`.
    pub label: String,
    /// What comes of it; may be empty.
    pub meaning: String,
    /// In the game's words; may be empty.
    pub cost: String,
    /// What is asked for first.
    pub inputs: Vec<Input>,
    /// Unless empty, this is shown first, and the step is taken by a second press.
    pub warning: String,
    /// It is what most people do next.
    pub is_leading: bool,
    /// It only sets values, so it is taken as soon as one is changed.
    pub saves_itself: bool,
    /// It is one of several ways to set a value, and the one that holds now.
    pub is_chosen: bool,
    /// Its verb has more parameters that are worth offering.
    pub has_more: bool,
    /// Unless empty, why it cannot be taken now. It is then only to be read.
    pub objection: String,
    pub(crate) is_explained: bool,
}

impl Step {
    /// A verb with nothing given yet. Give its arguments in their order.
    pub fn of(verb: &Verb, label: impl Into<String>) -> Self {
        Self::from(Choice::of(verb, label))
    }

    /// The referee's `set`, which asks for the value with `input`.
    pub fn correction(name: &str, field: &str, input: Input) -> Self {
        Self::setting(name, field, "Save").asking(&shared::FIELD_VALUE, input)
    }

    /// The referee's `set`, which asks for the field too.
    pub fn correction_of_one(name: &str, field: Input, value: Input) -> Self {
        (Self::of(&shared::SET, "Save").with(&shared::WHOSE, name))
            .asking(&shared::FIELD, field)
            .asking(&shared::FIELD_VALUE, value)
    }

    /// The referee's `set`, with its value given.
    pub fn correction_to(name: &str, field: &str, value: &str, label: &str) -> Self {
        Self::setting(name, field, label).with(&shared::FIELD_VALUE, value)
    }

    /// The referee's `set`, which adds what `input` gives to a list.
    pub fn addition(name: &str, field: &str, label: &str, input: Input) -> Self {
        Self::correction_to(name, field, "+", label).asking(&shared::FIELD_VALUE, input)
    }

    /// The referee's `set`, which takes an item off a list.
    pub fn removal(name: &str, field: &str, item: &str) -> Self {
        Self::correction_to(name, field, &format!("-{item}"), "Remove")
    }

    fn setting(name: &str, field: &str, label: &str) -> Self {
        (Self::of(&shared::SET, label).with(&shared::WHOSE, name)).with(&shared::FIELD, field)
    }

    /// Fixes a parameter, or adds one more word to it.
    pub fn with<T>(mut self, arg: &Arg<T>, word: impl ToString) -> Self {
        self.choice = self.choice.with(arg, word);
        self
    }

    /// Asks for a parameter.
    pub fn asking<T>(mut self, arg: &Arg<T>, input: Input) -> Self {
        self.inputs.push(Input {
            parameter: arg.name(),
            ..input
        });
        self
    }

    /// With another label.
    pub fn labelled(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    /// See [`meaning`](Self::meaning).
    pub fn meaning(mut self, meaning: impl Into<String>) -> Self {
        self.meaning = meaning.into();
        self
    }

    /// See [`cost`](Self::cost).
    pub fn costing(mut self, cost: impl Into<String>) -> Self {
        self.cost = cost.into();
        self
    }

    /// See [`warning`](Self::warning).
    pub fn warning(mut self, warning: impl Into<String>) -> Self {
        self.warning = warning.into();
        self
    }

    /// See [`is_leading`](Self::is_leading).
    pub fn leading(mut self) -> Self {
        self.is_leading = true;
        self
    }

    /// See [`saves_itself`](Self::saves_itself).
    pub fn saving_itself(mut self) -> Self {
        self.saves_itself = true;
        self
    }

    /// See [`is_chosen`](Self::is_chosen).
    pub fn chosen_if(mut self, is_chosen: bool) -> Self {
        self.is_chosen = is_chosen;
        self
    }

    /// See [`has_more`](Self::has_more).
    pub fn with_more(mut self) -> Self {
        self.has_more = true;
        self
    }

    /// If the rules refuse it to someone who could otherwise take it, they are told why.
    pub fn explained(mut self) -> Self {
        self.is_explained = true;
        self
    }

    /// The line for it, if it has no inputs.
    pub fn line(&self) -> String {
        self.choice.line()
    }

    /// Its verb, and what is fixed.
    pub fn form(&self) -> Form {
        Form {
            verb: self.choice.words.verb().to_owned(),
            arguments: self.choice.arguments(),
            open: Vec::new(),
        }
    }

    /// The command with a value for each input, in order. An empty one is left out.
    pub fn filled_in<'a>(&self, values: impl IntoIterator<Item = &'a str>) -> Choice {
        let given = self.inputs.iter().zip(values);
        (given.filter(|(_, value)| !value.is_empty()))
            .fold(self.choice.clone(), |choice, (input, value)| {
                choice.giving(input.parameter, value)
            })
    }
}

impl From<Choice> for Step {
    /// The choice's description is the label.
    fn from(choice: Choice) -> Self {
        Self {
            label: choice.description.clone(),
            cost: choice.cost.clone(),
            choice,
            meaning: String::new(),
            inputs: Vec::new(),
            warning: String::new(),
            is_leading: false,
            saves_itself: false,
            is_chosen: false,
            has_more: false,
            objection: String::new(),
            is_explained: false,
        }
    }
}

/// One field of a step's form.
#[derive(Clone, Debug)]
#[must_use]
pub struct Input {
    /// The verb's parameter that it gives.
    pub parameter: &'static str,
    /// What it asks.
    pub label: String,
    /// What it takes.
    pub kind: InputKind,
    /// What it holds at first; may be empty.
    pub value: String,
    /// It cannot be left empty.
    pub is_required: bool,
}

/// What an [`Input`] takes. A candidate's description is what people are shown of it.
#[derive(Clone, Debug)]
pub enum InputKind {
    /// Any words. These are suggested.
    Text(Vec<String>),
    /// A whole number from the first to the second.
    Number(i32, i32),
    /// One of these. An empty value leaves the parameter out.
    OneOf(Vec<Candidate>),
    /// Any of these, or none.
    AnyOf(Vec<Candidate>),
    /// Yes or no.
    Switch,
}

impl Input {
    fn new(label: &str, kind: InputKind) -> Self {
        Self {
            parameter: "",
            label: label.to_owned(),
            is_required: matches!(kind, InputKind::Text(_) | InputKind::Number(..)),
            kind,
            value: String::new(),
        }
    }

    /// Any words.
    pub fn text(label: &str) -> Self {
        Self::new(label, InputKind::Text(Vec::new()))
    }

    /// Any words, with some to choose from.
    pub fn suggesting(label: &str, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let words = words.into_iter().map(Into::into);
        Self::new(label, InputKind::Text(words.collect()))
    }

    /// A whole number.
    pub fn number(label: &str, least: i32, most: i32) -> Self {
        Self::new(label, InputKind::Number(least, most))
    }

    /// One of a list, which starts at its first unless it is [`holding`](Self::holding) another.
    pub fn one_of(label: &str, options: impl IntoIterator<Item = Candidate>) -> Self {
        Self::new(label, InputKind::OneOf(options.into_iter().collect()))
    }

    /// One of some keywords, each shown as a title.
    pub fn keyword<'a>(label: &str, keys: impl IntoIterator<Item = &'a str>) -> Self {
        let titled = |key| crate::verbs::candidate(key, names::title(key));
        Self::one_of(label, keys.into_iter().map(titled))
    }

    /// Any of a list.
    pub fn any_of(label: &str, options: impl IntoIterator<Item = Candidate>) -> Self {
        Self::new(label, InputKind::AnyOf(options.into_iter().collect()))
    }

    /// Yes or no, for a switch.
    pub fn switch(label: &str, is_on: bool) -> Self {
        Self::new(label, InputKind::Switch).holding(if is_on { "on" } else { "" })
    }

    /// See [`value`](Self::value).
    pub fn holding(mut self, value: impl ToString) -> Self {
        self.value = value.to_string();
        self
    }

    /// Something must be picked.
    pub fn required(mut self) -> Self {
        self.is_required = true;
        self
    }

    /// It may be left empty.
    pub fn optional(mut self) -> Self {
        self.is_required = false;
        self
    }

    pub(crate) fn has_no_options(&self) -> bool {
        matches!(&self.kind, InputKind::OneOf(all) | InputKind::AnyOf(all) if all.is_empty())
    }

    /// What someone who changed as little as they could would send.
    pub fn least_effort(&self) -> String {
        let first = |all: &[Candidate]| all.first().map_or_else(String::new, |it| it.value.clone());
        match &self.kind {
            _ if !self.value.is_empty() => self.value.clone(),
            InputKind::OneOf(options) => first(options),
            InputKind::AnyOf(options) if self.is_required => first(options),
            InputKind::Text(_) if self.is_required => ANY_WORDS.to_owned(),
            InputKind::Number(least, _) if self.is_required => least.to_string(),
            _ => String::new(),
        }
    }
}
