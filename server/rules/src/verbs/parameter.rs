//! What can be said of one argument or flag without knowing the type of its value.

use longbox_proto::v1::{self, Candidate, ParameterKind as Kind};

use super::Asking;

/// One argument or flag, as a [`Verb`](super::Verb) lists it. [`Arg`](super::Arg) makes it.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub(crate) name: &'static str,
    pub(crate) placeholder: &'static str,
    pub(crate) summary: &'static str,
    /// What a refusal calls its value, such as `The cover`.
    pub(super) label: &'static str,
    pub(crate) kind: Kind,
    pub(crate) is_flag: bool,
    pub(super) is_required: bool,
    pub(super) arity: Arity,
    pub(super) has_commas: bool,
    /// It is the name of whoever acts, though it is not of the kind that says so.
    pub(super) is_actor: bool,
    /// For a flag: a line that gives it leaves out the verb's last argument.
    pub(super) replaces_last_argument: bool,
    /// For a flag: whether a word is plainly its value, and so needs no `--name` before it.
    pub(super) is_bare_value: fn(&str) -> bool,
    pub(super) bounds: Option<(i64, i64)>,
    pub(super) default: &'static str,
    pub(crate) source: Source,
}

/// How many words a parameter takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arity {
    One,
    /// Any number, which make one value: a name needs no quotes.
    Phrase,
    /// Any number, each a value.
    Many,
}

/// Where a parameter's candidates come from, besides the characters for one that names them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Nowhere,
    Keywords(fn() -> Vec<&'static str>),
    Table(fn(&Asking) -> Option<Vec<Candidate>>),
    Verbs,
    Sides,
    /// The scenes that the viewer knows of, and the bench.
    Scenes,
    Settings,
    SettingValues,
    Answers,
    Fields,
}

impl Parameter {
    /// `TARGET`, or `NAME...`; empty for a switch.
    pub(super) fn takes(&self) -> String {
        let more = if self.arity == Arity::One { "" } else { "..." };
        format!("{}{more}", self.placeholder)
    }

    /// `[NAME...]`, or `--with WEAPON`.
    pub(super) fn usage(&self) -> String {
        match (self.is_flag, self.kind) {
            (true, Kind::Switch) => format!("--{}", self.name),
            (true, _) => format!("--{} {}", self.name, self.takes()),
            (false, _) if self.is_required => self.takes(),
            (false, _) => format!("[{}]", self.takes()),
        }
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.name == other.name && self.is_flag == other.is_flag
    }

    pub(crate) fn takes_many_words(&self) -> bool {
        self.arity != Arity::One
    }

    pub(crate) fn names_characters(&self) -> bool {
        matches!(self.kind, Kind::Character | Kind::Group | Kind::Place)
    }

    /// As the API gives it.
    pub(crate) fn described(&self) -> v1::Parameter {
        let (least, most) = self.bounds.unzip();
        let bound = |bound: Option<i64>| i32::try_from(bound?).ok();
        let choices = match self.source {
            Source::Keywords(keywords) => keywords(),
            _ => Vec::new(),
        };
        v1::Parameter {
            name: self.name.to_owned(),
            kind: self.kind.into(),
            summary: self.summary.to_owned(),
            placeholder: self.placeholder.to_owned(),
            flag: self.is_flag,
            required: self.is_required,
            repeats: self.arity == Arity::Many || self.has_commas,
            commas: self.has_commas,
            least: bound(least),
            most: bound(most),
            choices: choices.into_iter().map(str::to_owned).collect(),
            default_value: self.default.to_owned(),
            has_candidates: self.names_characters()
                || !matches!(self.source, Source::Nowhere | Source::Keywords(_)),
            shared: false,
        }
    }
}
