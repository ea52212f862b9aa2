//! Prose on a line: the story text after a `#`, and dashes that are no flags.

use longbox_proto::v1::ParameterKind as Kind;

use super::parameter::Arity;
use super::sorting::flag_in;
use super::{Reads, Verb, Words, shared};
use crate::input::Decided;

/// The verbs whose free text can only name something that exists, and so is no prose.
const NAMING: [&str; 6] = ["effect end", "init", "reveal", "revoke", "seat", "smash"];

impl Verb {
    /// Whether it takes any number of words of free text.
    pub(super) fn takes_prose(&self) -> bool {
        let mut arguments = self.arguments.iter();
        !NAMING.contains(&self.name)
            && arguments
                .any(|it| it.arity == Arity::Phrase && matches!(it.kind, Kind::Text | Kind::Dice))
    }

    /// Whether story text starts at `word`. A verb's own free text keeps its `#`, and so does a name
    /// such as Agent # 9.
    pub(super) fn starts_story<'a>(
        &self,
        word: &str,
        after: impl Iterator<Item = &'a str>,
    ) -> bool {
        let mut text = after.take_while(|word| !word.starts_with("--")).peekable();
        word == "#"
            && matches!(self.reads, Reads::Command(_))
            && !self.takes_prose()
            && (text.peek().is_none() || text.any(|word| word.parse::<u32>().is_err()))
    }
}

impl Words {
    /// Whether a word starts with a dash that a phone may have made of `--`, and names no flag.
    pub(super) fn is_only_a_dash(&self, word: &str) -> bool {
        let name = flag_in(word).and_then(|flag| flag.split('=').next());
        !word.starts_with("--") && name.is_some_and(|name| self.declared(name).is_err())
    }

    /// Takes the words after a `#` as `--say` would.
    pub(super) fn add_story(&mut self, story: &[&str]) -> Decided {
        if self.has(&shared::SAY) {
            let refusal = self.misused("Give story text after --say or after `#`, and not both.");
            return Err(shared::SAY.blame(refusal));
        }
        self.refuse_slips(story, &[])?;
        self.given.push((shared::SAY.parameter, story.join(" ")));
        Ok(())
    }
}
