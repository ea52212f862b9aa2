//! Placing the names on a line among its verb's arguments, where counting words cannot.

use std::cmp::Reverse;

use longbox_proto::v1::ParameterKind as Kind;

use super::Parameter;
use super::parameter::Arity;
use crate::input::names;
use crate::table::mentions::{Mention, Typed, are_a_list, members};
use crate::table::{Cast, Character, CharacterId, Viewer};

/// The words that are no flag, and the table that gives them meaning.
pub(super) struct Placer<'a> {
    pub cast: &'a Cast,
    pub viewer: &'a Viewer,
    pub words: &'a [&'a str],
}

/// One way to read the words.
#[derive(Clone, Default)]
pub(super) struct Placing<'a> {
    /// Those for each of whom the command is given; empty if it is given once.
    subjects: Vec<Mention<'a>>,
    rest: Vec<Placed<'a>>,
}

#[derive(Clone)]
enum Placed<'a> {
    Word(&'a str),
    /// Names, and whether their parameter takes a group's stem as it is.
    Names(Vec<Mention<'a>>, bool),
}

impl<'a> Placer<'a> {
    /// The best ways to give the words to `parameters`: those that take the most words for names, and
    /// then make the fewest names of them. With `for_each`, the first may have several characters.
    pub fn best(&self, parameters: &[Parameter], for_each: bool) -> Vec<Placing<'a>> {
        let mut found = Vec::new();
        match parameters {
            [_, later @ ..] if for_each => {
                for subjects in self.subjects(later) {
                    let (at, rest) = (length(&subjects), Vec::new());
                    self.place(later, at, Placing { subjects, rest }, &mut found);
                }
            }
            _ => self.place(parameters, 0, Placing::default(), &mut found),
        }
        names::best(found, |placing| {
            let named = || placing.mentions().map(|name| name.words);
            Some((Reverse(named().sum::<usize>()), named().count()))
        })
    }

    /// The lists that the words could begin with, given the parameters that follow.
    fn subjects(&self, later: &[Parameter]) -> Vec<Vec<Mention<'a>>> {
        let is_free_text =
            |next: &Parameter| (next.kind, next.arity) == (Kind::Text, Arity::Phrase);
        let has_a_fixed_end = (later.iter()).all(|it| it.is_required && !it.takes_many_words());
        let mut lists = self.lists(0);
        lists.retain(|list| match &list[1..] {
            [] => true,
            _ if later.first().is_some_and(is_free_text) => false,
            // The `flight` in `switch Thug flight` is not Captain Flight.
            others if !has_a_fixed_end && others.iter().any(|it| it.typed != Typed::Name) => false,
            _ => are_a_list(list),
        });
        lists
    }

    /// Each name that starts at a word, alone; and then each longer list that starts there.
    fn lists(&self, at: usize) -> Vec<Vec<Mention<'a>>> {
        let words = &self.words[at..];
        let alone = self.cast.mentions(words, self.viewer).into_iter();
        let run = self.cast.run_of_names(words, self.viewer);
        let longer = (2..=run.len()).map(|count| run[..count].to_vec());
        alone.map(|name| vec![name]).chain(longer).collect()
    }

    fn place(
        &self,
        parameters: &[Parameter],
        at: usize,
        mut so_far: Placing<'a>,
        found: &mut Vec<Placing<'a>>,
    ) {
        let left = &self.words[at..];
        match parameters {
            [first, later @ ..] if first.names_characters() => {
                let (takes_a_list, is_group) =
                    (first.arity == Arity::Many, first.kind == Kind::Group);
                for list in self.lists(at) {
                    if takes_a_list || matches!(&list[..], [one] if is_group || one.who.len() == 1)
                    {
                        let (mut longer, next) = (so_far.clone(), at + length(&list));
                        longer.rest.push(Placed::Names(list, is_group));
                        self.place(later, next, longer, found);
                    }
                }
                if !first.is_required {
                    self.place(later, at, so_far, found);
                }
            }
            [_, later @ ..] if later.iter().any(Parameter::names_characters) => {
                if let Some(word) = left.first() {
                    so_far.rest.push(Placed::Word(word));
                    self.place(later, at + 1, so_far, found);
                }
            }
            _ if has_room(parameters, left.len()) => {
                so_far.rest.extend(left.iter().copied().map(Placed::Word));
                found.push(so_far);
            }
            _ => {}
        }
    }
}

impl<'a> Placing<'a> {
    fn mentions(&self) -> impl Iterator<Item = &Mention<'a>> {
        let later = self.rest.iter().flat_map(|placed| match placed {
            Placed::Word(_) => &[][..],
            Placed::Names(list, _) => list,
        });
        self.subjects.iter().chain(later)
    }

    pub fn names(&self, who: CharacterId) -> bool {
        self.mentions().any(|name| name.is_of(who))
    }

    /// The arguments of each command that it makes, with every name as one word.
    pub fn spelled_out(&self) -> Vec<Vec<String>> {
        let rest = Vec::from_iter(self.rest.iter().flat_map(|placed| match placed {
            Placed::Word(word) => vec![(*word).to_owned()],
            Placed::Names(list, true) => list.iter().map(|name| name.text.clone()).collect(),
            Placed::Names(list, false) => one_by_one(list),
        }));
        if self.subjects.is_empty() {
            return vec![rest];
        }
        let subjects = match &self.subjects[..] {
            one @ [_] => one_by_one(one),
            list => members(list).into_iter().map(word_for).collect(),
        };
        subjects
            .into_iter()
            .map(|subject| [vec![subject], rest.clone()].concat())
            .collect()
    }
}

/// A word for each character, as often as they are mentioned.
pub(super) fn one_by_one(list: &[Mention]) -> Vec<String> {
    let words = list.iter().flat_map(|name| match name.who[..] {
        [_] => vec![name.text.clone()],
        _ => name.who.iter().copied().map(word_for).collect(),
    });
    words.collect()
}

/// A character's name, or their id if the name could be read as something else.
pub(super) fn word_for(character: &Character) -> String {
    let name = &character.name;
    match name.starts_with(char::is_alphabetic) && !name.contains(['=', ',', ':']) {
        true => name.clone(),
        false => character.id.to_string(),
    }
}

/// How many words some names take.
pub(super) fn length(list: &[Mention]) -> usize {
    list.iter().map(|name| name.words).sum()
}

pub(super) fn required(parameters: &[Parameter]) -> usize {
    parameters.iter().filter(|it| it.is_required).count()
}

fn has_room(parameters: &[Parameter], words: usize) -> bool {
    words >= required(parameters)
        && (words <= parameters.len() || parameters.iter().any(Parameter::takes_many_words))
}
