//! Finding the line inside a `queue`. Its flags are its own verb's, so they cannot be sorted with the rest.

use longbox_proto::line;

use super::Language;
use super::amending::Piece;
use super::language::split;
use super::shared::queueing::{NONE, QUEUE};
use super::shared::{CLIENT_FLAGS, SCENE};
use crate::input::{Decided, names};
use crate::table::mentions::MAX_NAMED_WORDS;

impl Language {
    /// A line's words. Those of `queue` come as if its name and its line had each been in quotes.
    pub(super) fn words_in(&self, text: &str) -> Decided<Vec<String>> {
        let typed = split(text)?;
        Ok(match self.verb_of(&typed) {
            Ok((verb, rest)) if verb.name == QUEUE.name => self.regrouped(rest),
            _ => typed,
        })
    }

    fn regrouped(&self, typed: &[String]) -> Vec<String> {
        let (pieces, verbatim) = Piece::all(&QUEUE, typed);
        let is_outer = |piece: &&Piece| {
            piece.flag.as_deref() == Some("help")
                || piece.is(&SCENE.parameter)
                || CLIENT_FLAGS.iter().any(|flag| piece.is(flag))
        };
        let (outer, inner): (Vec<_>, Vec<_>) = pieces.iter().partition(is_outer);
        let inner = inner.iter().flat_map(|piece| piece.words).chain(verbatim);
        let inner = Vec::from_iter(inner.cloned());

        // A name of one word comes first, then none, and then one of several words.
        let mut starts = [1, 0].into_iter().chain(2..MAX_NAMED_WORDS);
        let start = starts.find(|&at| inner.get(at..).is_some_and(|rest| self.starts_a_line(rest)));
        let (name, queued) = inner.split_at(start.unwrap_or(1).min(inner.len()));
        let mut words = vec![QUEUE.name.to_owned()];
        words.extend((!name.is_empty()).then(|| name.join(" ")));
        words.extend((!queued.is_empty()).then(|| line::join(unquoted(queued))));
        words.extend(outer.iter().flat_map(|piece| piece.words).cloned());
        words
    }

    fn starts_a_line(&self, words: &[String]) -> bool {
        matches!(words, [only] if names::key(only) == NONE)
            || self.verb_of(&unquoted(words)).is_ok()
    }
}

/// The line may have been put in quotes, with flags after it.
fn unquoted(words: &[String]) -> Vec<String> {
    let Some((first, rest)) = words.split_first() else {
        return Vec::new();
    };
    [&split(first).unwrap_or_else(|_| vec![first.clone()]), rest].concat()
}
