//! Reading a line again, with the table in view, once it has been refused as it stands.
//!
//! Who is at the table decides whether `attack Big Ben` names one character or two, and whom `remove
//! Goon` means. So such a line is spelled out into lines that need no table, and those are read as any
//! other is. A line that is accepted as it stands never comes here, so no name can change its meaning.

use longbox_proto::line;
use longbox_proto::v1::{Command, ParameterKind as Kind, Several};

use super::amending::Piece;
use super::parameter::Arity;
use super::placing::{Placer, Placing, length, one_by_one, required, word_for};
use super::{Language, Parameter, Reads, Request, Verb, shared};
use crate::input::{Decided, Reason, Refusal, names};
use crate::table::mentions::{MAX_NAMED_WORDS, Typed, are_a_list};
use crate::table::{Cast, Character, GameState, Table, Viewer};

/// The refusals that a word in the wrong place can bring about.
pub(crate) const OF_WORDS: [Reason; 8] = [
    Reason::BadUsage,
    Reason::BadValue,
    Reason::UnknownCharacter,
    Reason::UnknownChoice,
    Reason::UnknownSeat,
    Reason::AmbiguousName,
    Reason::NotAllowed,
    Reason::OtherScene,
];

/// A line, taken apart.
struct Parts<'a> {
    /// The verb's own words, with any `odds` before them.
    lead: &'a [String],
    verb: &'a Verb,
    /// Those of a command that is given, and not only asked about, may be for several characters.
    is_given: bool,
    pieces: Vec<Piece<'a>>,
    /// From any `--` or story text on.
    verbatim: &'a [String],
}

/// The same, with the table that it is read against.
struct Rereading<'a> {
    line: &'a Parts<'a>,
    cast: &'a Cast,
    viewer: &'a Viewer,
}

impl<G: GameState> Table<G> {
    /// See [`AnyTable::reread`](crate::AnyTable::reread).
    pub(crate) fn reread(
        &self,
        language: &Language,
        viewer: &Viewer,
        text: &str,
        refusal: Refusal,
    ) -> Decided<Request> {
        let typed = language.words_in(text).unwrap_or_default();
        let Some(line) = language.parts(&typed) else {
            return Err(refusal);
        };
        let scene = line
            .pieces
            .iter()
            .find(|it| it.is(&shared::SCENE.parameter));
        let Ok(scene) = self.scene_meant(scene.map_or("", Piece::value), viewer) else {
            return Err(refusal);
        };
        let (line, cast) = (&line, &*self.in_scene(scene).cast.clone());
        let lines = Rereading { line, cast, viewer }.spelled_out(&refusal)?;
        language.read_all(&lines).map_err(|second| {
            // Such a reading does not even fit the verb, so the first refusal says more.
            match second.reason == Reason::BadUsage && language.read(text).is_ok() {
                true => refusal,
                false => second,
            }
        })
    }
}

impl Language {
    /// Whether a line is a command that names characters, and so may yet make sense at the table
    /// though it cannot be read as it stands.
    pub fn is_a_command_with_names(&self, text: &str) -> bool {
        let typed = self.words_in(text).unwrap_or_default();
        self.parts(&typed).is_some_and(|line| line.is_given)
    }

    /// `None` unless it may hold names.
    fn parts<'a>(&'a self, typed: &'a [String]) -> Option<Parts<'a>> {
        let (outer, rest) = self.verb_of(typed).ok()?;
        let (verb, rest) = match outer.reads {
            Reads::Odds => self.verb_of(rest).ok()?,
            _ => (outer, rest),
        };
        let has_names = (verb.parameters()).any(|it| it.names_characters() || it.is_actor);
        let starts_story =
            |&at: &usize| verb.starts_story(&rest[at], rest[at + 1..].iter().map(String::as_str));
        let story = (0..rest.len()).find(starts_story).unwrap_or(rest.len());
        let (pieces, after_dashes) = Piece::all(verb, &rest[..story]);
        let verbatim = &rest[story - after_dashes.len()..];
        (has_names && typed.len() <= MAX_NAMED_WORDS).then(|| Parts {
            lead: &typed[..typed.len() - rest.len()],
            verb,
            is_given: matches!(outer.reads, Reads::Command(_)),
            pieces,
            verbatim,
        })
    }

    /// Several lines differ only in whom they are for, and make one command.
    fn read_all(&self, lines: &[String]) -> Decided<Request> {
        if let [only] = lines {
            return self.read(only);
        }
        let (mut whole, mut commands) = (Command::default(), Vec::new());
        for text in lines {
            whole = self.read_command(text)?;
            commands.push(Command {
                action: whole.action.take(),
                ..Command::default()
            });
        }
        whole.action = Some(Several { commands }.into());
        Ok(Request::Command(Box::new(whole)))
    }
}

impl Rereading<'_> {
    /// The lines that it stands for; or `refusal` again, if it has no other reading.
    fn spelled_out(&self, refusal: &Refusal) -> Decided<Vec<String>> {
        let (as_typed, typed_flags): (Vec<&Piece>, Vec<&Piece>) =
            self.line.pieces.iter().partition(|it| it.flag.is_none());
        let as_typed = Vec::from_iter(as_typed.iter().map(|it| it.words[0].as_str()));
        if !OF_WORDS.contains(&refusal.reason) && !self.splits_a_name(&as_typed) {
            return Err(refusal.clone());
        }
        let (words, each_flags) = self.flags();
        let each_arguments = self.arguments(&words, refusal)?;
        let lines = Vec::from_iter(each_arguments.iter().flat_map(|arguments| {
            (each_flags.iter()).map(move |flags| self.line.with(arguments, flags))
        }));
        let typed_flags = Vec::from_iter(typed_flags.iter().flat_map(|it| it.words));
        match lines == [self.line.with(&as_typed, &typed_flags)] {
            true => Err(refusal.clone()),
            false => Ok(lines),
        }
    }

    /// Whether two words of one name were each taken for that character, which any rule might refuse.
    fn splits_a_name(&self, words: &[&str]) -> bool {
        words.windows(2).any(|pair| {
            let names = self.cast.mentions(pair, self.viewer);
            matches!(&names[..], [both, first] if first.who == both.who)
        })
    }

    /// Whether the verb may be given for each of several characters, if `parameter` names them. One that
    /// has two parties may not: `attack Ann Bo Cy` could as well mean two targets.
    fn repeats_over(&self, parameter: &Parameter) -> bool {
        let verb = self.line.verb;
        let mut parties = verb.arguments.iter().filter(|it| it.names_characters());
        let subject =
            (parties.next()).or_else(|| verb.flags.iter().find(|it| it.names_characters()));
        self.viewer.referees_anywhere()
            && self.line.is_given
            && subject.is_some_and(|it| it.is(parameter) && !takes_a_list(it))
            && parties.next().is_none()
    }

    /// The words that are left for the arguments, and the flags of each command. A flag that names a
    /// character takes the names that follow it, unless the arguments have yet to begin.
    fn flags(&self) -> (Vec<&str>, Vec<Vec<String>>) {
        let (verb, mut pieces) = (self.line.verb, &self.line.pieces[..]);
        let (mut arguments, mut common, mut varying) = (Vec::new(), Vec::new(), vec![Vec::new()]);
        while let Some((piece, rest)) = pieces.split_first() {
            pieces = rest;
            if piece.flag.is_none() {
                arguments.push(piece.words[0].as_str());
                continue;
            }
            let has_begun = !arguments.is_empty() || verb.arguments.is_empty();
            let spare = rest.iter().take_while(|it| has_begun && it.flag.is_none());
            let spare = spare.map(|it| it.words[0].as_str());
            let words = Vec::from_iter([piece.value()].into_iter().chain(spare));
            let flag = (verb.flags.iter()).find(|it| piece.is(it) && it.names_characters());
            let Some((flag, (taken, values))) =
                flag.and_then(|it| Some((it, self.values(it, &words)?)))
            else {
                common.extend_from_slice(piece.words);
                continue;
            };
            pieces = &rest[taken - 1..];
            let each = values
                .into_iter()
                .map(|it| vec![format!("--{}", flag.name), it]);
            match self.repeats_over(flag) {
                true => varying = each.collect(),
                false => common.extend(each.flatten()),
            }
        }
        let each = varying
            .into_iter()
            .map(|own| [own, common.clone()].concat());
        (arguments, each.collect())
    }

    /// How many words a flag takes and its values, if those are other than its own one word.
    fn values(&self, flag: &Parameter, words: &[&str]) -> Option<(usize, Vec<String>)> {
        let mut list = self.cast.run_of_names(words, self.viewer);
        let is_for_many = takes_a_list(flag) || self.repeats_over(flag);
        if !is_for_many || !are_a_list(&list) {
            list.truncate(1);
        }
        let (taken, values) = (length(&list), one_by_one(&list));
        let is_new = taken > 1 || values.len() > 1;
        (is_new && (is_for_many || values.len() == 1)).then_some((taken, values))
    }

    /// The arguments of each command.
    fn arguments(&self, words: &[&str], refusal: &Refusal) -> Decided<Vec<Vec<String>>> {
        let (cast, viewer, declared) = (self.cast, self.viewer, self.line.verb.arguments);
        let placer = Placer {
            cast,
            viewer,
            words,
        };
        let as_typed = Vec::from_iter(words.iter().map(|&word| word.to_owned()));
        if let Some(own) = self.implied_actor(words, refusal) {
            let (actor, later) = (vec![word_for(own)], &declared[1..]);
            let mut placings = placer.best(later, false);
            // `attack Brick Wren`, from Wren's player, is an order to Brick.
            if later.first().is_some_and(Parameter::names_characters) {
                placings.retain(|placing| !placing.names(own.id));
            }
            // With too few words the name is left out for sure, and the refusal should be of the rest.
            let is_short = words.len() < required(declared);
            let rest = self.the_only(&placings, &actor)?;
            if let Some(rest) = rest.or_else(|| is_short.then(|| vec![as_typed.clone()])) {
                return Ok(vec![[actor, rest.concat()].concat()]);
            }
        }
        let for_each = declared.first().is_some_and(|it| self.repeats_over(it));
        let placed = self.the_only(&placer.best(declared, for_each), &[])?;
        Ok(placed.unwrap_or_else(|| vec![as_typed]))
    }

    /// The seat's one character, if the verb starts with an actor and the words do not.
    fn implied_actor(&self, words: &[&str], refusal: &Refusal) -> Option<&Character> {
        let (first, later) = self.line.verb.arguments.split_first()?;
        let own = self.cast.only_character_of(self.viewer)?;
        let is_left_out = match self.cast.mentions(words, self.viewer).first() {
            // The word is the name of someone out of sight.
            None => refusal.reason != Reason::OtherScene,
            Some(name) if name.is_of(own.id) => false,
            Some(name) => {
                name.typed != Typed::Name || later.first().is_some_and(Parameter::names_characters)
            }
        };
        (is_left_out && (first.names_characters() || first.is_actor)).then_some(own)
    }

    /// Refuses if there are several, each of which would follow `actor`.
    fn the_only(&self, all: &[Placing], actor: &[String]) -> Decided<Option<Vec<Vec<String>>>> {
        let mut readings = Vec::from_iter(all.iter().map(Placing::spelled_out));
        readings.dedup();
        if readings.len() < 2 {
            return Ok(readings.pop());
        }
        let firsts = readings.iter().filter_map(|each| each.first());
        let lines = Vec::from_iter(firsts.take(3).map(|arguments| {
            names::shown(&line::join(
                self.line.lead.iter().chain(actor).chain(arguments),
            ))
        }));
        Err(Refusal::new(
            Reason::AmbiguousName,
            "Those words make names in more than one way.",
            format!("Put each name in quotes: {}.", names::list(&lines, "or")),
        ))
    }
}

/// Whether one command already takes several names there.
fn takes_a_list(parameter: &Parameter) -> bool {
    parameter.arity == Arity::Many || parameter.kind == Kind::Group && parameter.takes_many_words()
}

impl Parts<'_> {
    fn with(&self, arguments: &[impl AsRef<str>], flags: &[impl AsRef<str>]) -> String {
        let lead = self.lead.iter().map(String::as_str);
        let own = (arguments.iter().map(AsRef::as_ref)).chain(flags.iter().map(AsRef::as_ref));
        line::join(
            lead.chain(own)
                .chain(self.verbatim.iter().map(String::as_str)),
        )
    }
}
