//! Other ways to spell a verb, and guessing at one that is mistyped.

use super::sorting::flag_in;
use crate::input::names;

/// What dice bots have taught people to type.
const SHORT: [(&str, &str); 1] = [("r", "roll")];

/// The same, for a whole line: `init list 12` still gives someone called List an initiative.
const LINES: [(&str, &str); 4] = [
    ("init list", "status"),
    ("init begin", "fight start"),
    ("init next", "next"),
    ("init end", "fight end"),
];

/// Words that people try for a verb. They are only suggested, since each may mean more than the verb.
const NEAR_IN_MEANING: [(&str, &[&str]); 2] = [
    (
        "attack",
        &[
            "blast", "fire", "hit", "kick", "punch", "shoot", "stab", "strike",
        ],
    ),
    ("bench", &["escape", "exit", "flee", "leave", "retreat"]),
];

/// A wrong guess at one of these would do harm, if it were taken up.
const DESTRUCTIVE: [&str; 9] = [
    "abandon", "coup", "damage", "remove", "revoke", "undefine", "undo", "wound", "wreck",
];

/// The name of the verb that `typed` spells, given the words that follow it. `typed` is folded.
pub(super) fn verb_meant(typed: &str, rest: &[String]) -> String {
    let is_whole_line = rest.first().is_none_or(|next| flag_in(next).is_some());
    let mut aliases = SHORT.iter().chain(LINES.iter().filter(|_| is_whole_line));
    match aliases.find(|(alias, _)| *alias == typed) {
        Some((_, verb)) => (*verb).to_owned(),
        None => names::british(typed),
    }
}

/// The verb that `word` is a slip for, or the start of. It is far stricter than [`names::nearest`]: an
/// unknown verb is more often a word for something else than a slip.
pub(super) fn likely_verb<'a>(word: &str, verbs: &[&'a str]) -> Option<&'a str> {
    let word: String = names::fold(word).chars().take(names::MAX_NAME).collect();
    let mut meanings = NEAR_IN_MEANING.iter();
    if let Some((verb, _)) = meanings.find(|(_, words)| words.contains(&word.as_str())) {
        return verbs.iter().copied().find(|it| it == verb);
    }
    let length = word.chars().count();
    let first_words = verbs.iter().filter_map(|verb| verb.split(' ').next());
    let likely = first_words.filter_map(|verb| {
        let slips = strsim::damerau_levenshtein(&word, verb);
        let is_likely = match DESTRUCTIVE.contains(&verb) {
            true => slips == 1 && length >= 5,
            false => slips <= (length + 1) / 4 || length >= 3 && verb.starts_with(&word),
        };
        is_likely.then_some((slips, verb))
    });
    likely.min_by_key(|(slips, _)| *slips).map(|(_, verb)| verb)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_word_is_taken_for_a_verb() {
        let verbs = ["attack", "coup", "escape", "fight start", "init", "remove"];
        for (word, verb) in [
            ("atack", "attack"),
            ("att", "attack"),
            ("remvoe", "remove"),
            ("punch", "attack"),
        ] {
            assert_eq!(likely_verb(word, &verbs), Some(verb));
        }
        assert_eq!(likely_verb("figth", &verbs), Some("fight"));
        for word in [
            "rename", "rem", "remote-", "copy", "soup", "recap", "invite",
        ] {
            assert_eq!(likely_verb(word, &verbs), None, "{word}");
        }
    }
}
