//! Declaring an argument or a flag. The one declaration gives parsing, bounds, help, completion and
//! the API's schema.

use std::str::FromStr;

use longbox_proto::map::v1::Point;
use longbox_proto::v1::{Candidate, ParameterKind as Kind};

use super::Asking;
use super::parameter::{Arity, Parameter, Source};
use crate::input::{Decided, Refusal, names, points};

/// An argument or a flag whose value is a `T`.
///
/// ```
/// # use longbox_rules::verbs::Arg;
/// const TARGET: Arg = Arg::positional("target", "TARGET", "Who is attacked").character();
/// const COVER: Arg<u32> = Arg::flag("cover", "N", "The target's cover").between("The cover", 1, 10);
/// assert!(COVER.checked(11).is_err());
/// ```
#[derive(Debug)]
pub struct Arg<T = String> {
    /// For a verb to list.
    pub parameter: Parameter,
    read: fn(&Parameter, &str) -> Decided<T>,
}

const fn text(
    name: &'static str,
    placeholder: &'static str,
    summary: &'static str,
    is_flag: bool,
) -> Arg {
    Arg {
        parameter: Parameter {
            name,
            placeholder,
            summary,
            label: placeholder,
            kind: Kind::Text,
            is_flag,
            is_required: !is_flag,
            arity: Arity::One,
            has_commas: false,
            is_actor: false,
            replaces_last_argument: false,
            is_bare_value: |_| false,
            bounds: None,
            default: "",
            source: Source::Nowhere,
        },
        read: |_, word| Ok(word.to_owned()),
    }
}

fn read_number<N: FromStr>(parameter: &Parameter, word: &str) -> Decided<N> {
    if parameter.is_flag {
        names::number(&format!("--{}", parameter.name), word)
    } else {
        names::number(parameter.label, word)
    }
}

/// Each starts as text, and is then given its kind.
impl Arg {
    /// An argument, which is required unless it is made [`optional`](Self::optional).
    pub const fn positional(
        name: &'static str,
        placeholder: &'static str,
        summary: &'static str,
    ) -> Self {
        text(name, placeholder, summary, false)
    }

    /// A flag that is followed by a value.
    pub const fn flag(
        name: &'static str,
        placeholder: &'static str,
        summary: &'static str,
    ) -> Self {
        text(name, placeholder, summary, true)
    }

    /// A flag that stands alone.
    pub const fn switch(name: &'static str, summary: &'static str) -> Arg<bool> {
        text(name, "", summary, true).of_kind(Kind::Switch, |_, _| Ok(true))
    }

    const fn of_kind<T>(self, kind: Kind, read: fn(&Parameter, &str) -> Decided<T>) -> Arg<T> {
        let parameter = Parameter {
            kind,
            ..self.parameter
        };
        Arg { parameter, read }
    }

    /// Gives the schema a kind for a value that is passed on as it was typed.
    pub const fn still_text(self, kind: Kind) -> Self {
        let read = self.read;
        self.of_kind(kind, read)
    }

    /// A character who is at the table. The name is resolved when the command is decided.
    pub const fn character(self) -> Self {
        self.still_text(Kind::Character)
    }

    /// A character, or the stem of a numbered group.
    pub const fn group(self) -> Self {
        self.still_text(Kind::Group)
    }

    /// One of the objects that `list` gives.
    pub const fn object(self, list: fn(&Asking) -> Option<Vec<Candidate>>) -> Self {
        self.still_text(Kind::Object).suggesting_from(list)
    }

    /// A point on the map.
    pub const fn point(self) -> Arg<Point> {
        self.of_kind(Kind::Point, |_, word| points::read(word))
    }

    /// A point, or someone or something on the map.
    pub const fn place(self) -> Self {
        self.still_text(Kind::Place)
    }

    /// A length that need not be whole, read as hundredths of the game's unit.
    pub const fn length(self) -> Arg<i32> {
        self.of_kind(Kind::Length, |_, word| points::read_length(word))
    }

    /// Dice notation.
    pub const fn dice(self) -> Self {
        self.still_text(Kind::Dice)
    }

    /// One of some keywords, which anyone may be shown.
    pub const fn one_of(self, keywords: fn() -> Vec<&'static str>) -> Self {
        self.still_text(Kind::OneOf).suggesting(keywords)
    }

    /// One of a list that depends on the table, such as a character's attacks.
    pub const fn one_from(self, list: fn(&Asking) -> Option<Vec<Candidate>>) -> Self {
        self.still_text(Kind::OneOf).suggesting_from(list)
    }

    pub(super) const fn one_of_the(self, source: Source) -> Self {
        let mut arg = self.still_text(Kind::OneOf);
        arg.parameter.source = source;
        arg
    }

    /// A value with parts, which is kept as text until the command is decided.
    pub const fn compound(self) -> Self {
        self.still_text(Kind::Compound)
    }

    /// A whole number. `label` starts a refusal of it, as in `The count`.
    pub const fn number<N: FromStr>(mut self, label: &'static str) -> Arg<N> {
        self.parameter.label = label;
        self.of_kind(Kind::Number, read_number)
    }

    /// A whole number with bounds, to which [`checked`](Arg::checked) holds it.
    pub const fn between<N: FromStr>(
        mut self,
        label: &'static str,
        least: i64,
        most: i64,
    ) -> Arg<N> {
        self.parameter.bounds = Some((least, most));
        self.number(label)
    }
}

impl<T> Arg<T> {
    /// Keeps the kind, and has the value read into a `U` with the line.
    pub const fn read_by<U>(self, read: fn(&Parameter, &str) -> Decided<U>) -> Arg<U> {
        let parameter = self.parameter;
        Arg { parameter, read }
    }

    /// For an argument: it may be left out.
    pub const fn optional(mut self) -> Self {
        self.parameter.is_required = false;
        self
    }

    /// For a flag: a line that gives it leaves out the verb's last argument.
    pub const fn in_place_of_last_argument(mut self) -> Self {
        self.parameter.replaces_last_argument = true;
        self
    }

    /// For a flag: it must be given, which [`Words::required`](super::Words::required) enforces.
    pub const fn required(mut self) -> Self {
        self.parameter.is_required = true;
        self
    }

    /// For an argument: it takes all the words that the others leave, as one value.
    pub const fn phrase(mut self) -> Self {
        self.parameter.arity = Arity::Phrase;
        self
    }

    /// An argument takes all the words that the others leave, each a value. A flag may be given again.
    pub const fn repeated(mut self) -> Self {
        self.parameter.arity = Arity::Many;
        self
    }

    /// One word may hold several values, with commas between.
    pub const fn commas(mut self) -> Self {
        self.parameter.has_commas = true;
        self
    }

    /// For a first argument that may be a new name: a seat with one character can still leave it out.
    pub const fn actor(mut self) -> Self {
        self.parameter.is_actor = true;
        self
    }

    /// For a flag: a word that passes `is_its_value` may stand alone, with no `--name` before it.
    pub const fn or_bare(mut self, is_its_value: fn(&str) -> bool) -> Self {
        self.parameter.is_bare_value = is_its_value;
        self
    }

    /// For a number: it is in the game's unit of length.
    pub const fn distance(mut self) -> Self {
        self.parameter.kind = Kind::Distance;
        self
    }

    /// What leaving it out means, as it would be typed.
    pub const fn defaults_to(mut self, word: &'static str) -> Self {
        self.parameter.default = word;
        self
    }

    /// Keywords to offer, which anyone may be shown. Other values are still taken.
    pub const fn suggesting(mut self, keywords: fn() -> Vec<&'static str>) -> Self {
        self.parameter.source = Source::Keywords(keywords);
        self
    }

    /// Like [`suggesting`](Self::suggesting), with a list that depends on the table.
    pub const fn suggesting_from(mut self, list: fn(&Asking) -> Option<Vec<Candidate>>) -> Self {
        self.parameter.source = Source::Table(list);
        self
    }

    /// What it is called; for a flag, without the dashes.
    pub const fn name(&self) -> &'static str {
        self.parameter.name
    }

    /// Names this parameter in a refusal, unless it names one already.
    pub fn blame(&self, refusal: Refusal) -> Refusal {
        refusal.about_parameter(self.parameter.name)
    }

    pub(super) fn read(&self, word: &str) -> Decided<T> {
        (self.read)(&self.parameter, word).map_err(|refusal| self.blame(refusal))
    }
}

impl<N: Copy + Into<i64>> Arg<N> {
    /// Refuses a number that is out of bounds. A typed command is never read from a line, so this is
    /// for the command's own check.
    pub fn checked(&self, number: N) -> Decided<N> {
        let (least, most) = self.parameter.bounds.unwrap_or((i64::MIN, i64::MAX));
        match Refusal::unless_within(self.parameter.label, number.into(), least, most) {
            Ok(_) => Ok(number),
            Err(refusal) => Err(self.blame(refusal)),
        }
    }
}
