//! Reading `amend`, and giving an earlier line other flags.
//!
//! Which verb a bare flag belongs to depends on the log. So the flags are kept as they were typed, and
//! are read only when the amendment is decided.

use longbox_proto::line;
use longbox_proto::v1::amend::Correction;
use longbox_proto::v1::{Amend, Command, ParameterKind as Kind};

use super::language::split;
use super::shared::{self, mending};
use super::sorting::flag_in;
use super::{Language, Parameter, Reads, Request, Verb, Words};
use crate::input::{Decided, Reason, Refusal, names};

/// A flag with its value, or one argument.
pub(super) struct Piece<'a> {
    pub flag: Option<String>,
    pub words: &'a [String],
}

impl<'a> Piece<'a> {
    /// The pieces before any `--`, and the words from there on. A flag that the verb lacks stands alone.
    pub fn all(verb: &Verb, typed: &'a [String]) -> (Vec<Self>, &'a [String]) {
        let end = typed.iter().position(|word| word == "--");
        let (mut rest, verbatim) = typed.split_at(end.unwrap_or(typed.len()));
        let mut pieces = Vec::new();
        while let Some(first) = rest.first() {
            let flag = flag_in(first).and_then(|flag| flag.split('=').next().map(names::key));
            let declared = (flag.as_ref()).and_then(|name| Words::none(verb).declared(name).ok());
            let takes_a_value = declared.is_some_and(|it| it.kind != Kind::Switch);
            let known = declared.or_else(|| Some(verb.bare_flag(first)?.0));
            let flag = known.map(|it| it.name.to_owned()).or(flag);
            // `--dice 14, 6, 5` is one list.
            let goes_on = |length: usize| {
                (length == 1 && !first.contains('=') || rest[length - 1].ends_with(','))
                    && rest.get(length).is_some_and(|next| flag_in(next).is_none())
            };
            let mut length = 1;
            while takes_a_value && goes_on(length) {
                length += 1;
            }
            let words;
            (words, rest) = rest.split_at(length);
            pieces.push(Self { flag, words });
        }
        (pieces, verbatim)
    }

    pub fn is(&self, flag: &Parameter) -> bool {
        self.flag.as_deref() == Some(flag.name)
    }

    pub fn value(&self) -> &str {
        match self.words {
            [_, value] => value,
            [attached, ..] => attached.split_once('=').map_or("", |(_, value)| value),
            [] => "",
        }
    }
}

fn words_of<'a>(pieces: &[Piece<'a>]) -> Vec<&'a String> {
    pieces.iter().flat_map(|piece| piece.words).collect()
}

/// Takes out the story text that follows a `#`.
fn drop_story(verb: &Verb, pieces: &mut Vec<Piece>) {
    let starts_it = |&place: &usize| {
        let mut words = words_of(&pieces[place..]).into_iter().map(String::as_str);
        (words.next()).is_some_and(|first| verb.starts_story(first, words))
    };
    if let Some(place) = (0..pieces.len()).find(starts_it) {
        let story = pieces.split_off(place).into_iter();
        pieces.extend(story.filter(|piece| verb.all_flags().any(|flag| piece.is(flag))));
    }
}

/// Takes out the first piece that `read` makes something of.
fn take<T>(pieces: &mut Vec<Piece>, read: impl Fn(&Piece) -> Option<T>) -> Option<T> {
    let (place, found) = (pieces.iter().enumerate()).find_map(|(at, it)| Some((at, read(it)?)))?;
    pieces.remove(place);
    Some(found)
}

impl Language {
    /// Reads a line that must be a command.
    pub fn read_command(&self, text: &str) -> Decided<Command> {
        match self.read(text)? {
            Request::Command(command) => Ok(*command),
            _ => Err(Refusal::new(
                Reason::BadUsage,
                "That line only asks a question.",
                "Give a command; `help` lists them.",
            )),
        }
    }

    pub(super) fn read_amendment(&self, amend: &Verb, typed: &[String]) -> Decided<Command> {
        let misused = |message| Words::none(amend).misused(message);
        let (mut pieces, verbatim) = Piece::all(amend, typed);
        pieces.retain(|piece| !shared::CLIENT_FLAGS.iter().any(|flag| piece.is(flag)));
        // A verb may have an `--at` of its own, which takes a name.
        let revision = take(&mut pieces, |it| {
            shared::revision(it.value()).filter(|_| it.is(&mending::AT.parameter))
        });
        let scene = take(&mut pieces, |it| {
            (it.is(&shared::SCENE.parameter) && !it.value().is_empty())
                .then(|| it.value().to_owned())
        });
        if revision == Some(0) {
            return Err(mending::AT.blame(misused("Revisions start at 1.")));
        }
        if pieces.is_empty() && verbatim.is_empty() {
            return Err(misused(
                "Say what is to change: some flags, or the whole line.",
            ));
        }

        let is_shared = |piece: &&Piece| amend.all_flags().any(|flag| piece.is(flag));
        let leading = pieces.iter().take_while(is_shared).count();
        let is_a_line = pieces.get(leading).is_some_and(|it| it.flag.is_none());
        if is_a_line {
            pieces.rotate_left(leading);
        }
        let text = line::join(words_of(&pieces).into_iter().chain(verbatim));
        // Checked before it is read, or a long line of them would nest too deep.
        let inner = split(&text).and_then(|words| Ok(self.verb_of(&words)?.0.reads));
        if is_a_line && !matches!(inner?, Reads::Command(_)) {
            return Err(misused(
                "Only a command that is played can take another's place.",
            ));
        }
        let correction = match is_a_line {
            // It may make sense at the table.
            true if self.is_a_command_with_names(&text) => Correction::Line(text),
            true => self.read_command(&text).map(|_| Correction::Line(text))?,
            false => Correction::Flags(text),
        };
        let amend = Amend {
            revision: revision.unwrap_or(0),
            correction: Some(correction),
        };
        Ok(Command {
            action: Some(amend.into()),
            scene: scene.unwrap_or_default(),
            ..Command::default()
        })
    }

    /// A line with other flags. Each replaces its namesake, and `--no-FLAG` only drops that.
    pub fn with_flags(&self, text: &str, flags: &str) -> Decided<String> {
        let (typed, flags) = (split(text)?, split(flags)?);
        let (verb, rest) = self.verb_of(&typed)?;
        let (mut kept, verbatim) = Piece::all(verb, rest);
        let (given, stray) = Piece::all(verb, &flags);
        let (own, mut added) = (Words::none(verb), Vec::new());
        for piece in given {
            let name = piece
                .flag
                .as_ref()
                .ok_or_else(|| no_flag(&piece.words[0]))?;
            let dropped = name.strip_prefix("no-").map(|name| own.declared(name));
            let flag = match (own.declared(name), dropped) {
                (Err(_), Some(Ok(dropped))) => dropped,
                (flag, _) => {
                    added.push(piece);
                    flag?
                }
            };
            kept.retain(|old| !old.is(flag));
            if flag.is(&shared::SAY.parameter) {
                drop_story(verb, &mut kept);
            }
        }
        if let Some(word) = stray.first() {
            return Err(no_flag(word));
        }
        kept.append(&mut added);
        let verb = &typed[..typed.len() - rest.len()];
        Ok(line::join(
            verb.iter().chain(words_of(&kept)).chain(verbatim),
        ))
    }
}

fn no_flag(word: &str) -> Refusal {
    Refusal::new(
        Reason::BadUsage,
        format!("{} is no flag.", names::shown(word)),
        "Give only flags, or else the whole line with its verb first.",
    )
}
