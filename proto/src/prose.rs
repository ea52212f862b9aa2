//! The parts of a line that are prose, which people type with no thought of quoting.

use std::ops::Range;

/// Each verb of speech, with how many arguments come before its text.
const SPEECH: [(&str, usize); 2] = [("say", 0), ("whisper", 1)];

fn is(word: &str, verb: &str) -> bool {
    word.trim_start_matches('!').eq_ignore_ascii_case(verb)
}

/// Whether the word after these is prose: speech, story text after a `#`, or the rest of a note. A
/// quotation at the very start of a note is taken to be meant as one.
pub(crate) fn follows(words: &[String]) -> bool {
    let mut line = (words.iter()).skip_while(|word| is(word, "longbox") || is(word, "amend"));
    let has_begun = match line.next() {
        Some(verb) if is(verb, "note") => line.next().is_some(),
        Some(verb) => SPEECH.iter().any(|(it, _)| is(verb, it)),
        None => false,
    };
    has_begun || words.iter().any(|word| word == "#")
}

/// The words in runs that each make one: neighbouring words of speech, and every other word by itself.
pub(crate) fn runs(words: &[String]) -> Vec<Range<usize>> {
    let speech = (words.first()).and_then(|verb| SPEECH.iter().find(|(it, _)| is(verb, it)));
    // The verb is one more.
    let mut before_text = speech.map_or(usize::MAX, |(_, arguments)| arguments + 1);
    let mut runs: Vec<Range<usize>> = Vec::new();
    let (mut is_a_value, mut follows_text) = (false, false);
    for (place, word) in words.iter().enumerate() {
        let is_argument = !is_a_value && !may_be_a_flag(word);
        let is_text = is_argument && before_text == 0;
        match runs.last_mut() {
            Some(run) if is_text && follows_text => run.end += 1,
            _ => runs.push(place..place + 1),
        }
        before_text = before_text.saturating_sub(is_argument.into());
        (is_a_value, follows_text) = (takes_a_value(word), is_text);
    }
    runs
}

/// Phones turn `--` into a dash.
fn may_be_a_flag(word: &str) -> bool {
    let after_dash = word.strip_prefix(['—', '–']);
    word.starts_with("--") || after_dash.is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

/// Of the flags that speech may have, all do but the client's two switches.
fn takes_a_value(word: &str) -> bool {
    may_be_a_flag(word) && !word.contains('=') && !["--", "--json", "--quiet"].contains(&word)
}
