//! The verbs that only the `longbox` program has, for someone who sends one from a page or a bot.

use crate::input::{Reason, Refusal, names};

/// Each verb, with what serves in its place, if anything does.
#[rustfmt::skip]
const VERBS: &[(&str, &str)] = &[
    ("audit",       ""),
    ("backup",      ""),
    ("campaign",    ""),
    ("completions", ""),
    ("export",      ""),
    ("import",      ""),
    ("invite",      " Here, `seats` lists who has been invited."),
    ("join",        " On the web, open the link in your invitation."),
    ("leave",       " To take a character out of play, `bench NAME`."),
    ("map import",  " The web table has “Make a map”, and `map new 60x40` works anywhere."),
    ("picture set", " The web table has “The map’s picture”."),
    ("portrait set", " On the web, a sheet has “Portrait”."),
    ("play",        ""),
    ("replay",      " Here, `status --at REVISION` looks back."),
    ("roster",      " Here, `characters` lists the cast."),
    ("run",         ""),
    ("watch",       " The web table's feed is live too."),
];

/// Says where a verb works, if it is one of these. Some are of two words.
pub(super) fn refusal(word: &str) -> Option<Refusal> {
    let word = names::fold(word);
    let (verb, instead) = VERBS.iter().find(|(verb, _)| *verb == word)?;
    Some(Refusal::new(
        Reason::UnknownVerb,
        format!("`{verb}` is a verb of the `longbox` program, and not a table line."),
        format!("Run `longbox {verb}` in a terminal.{instead}"),
    ))
}

/// Those of two words that start with this one.
pub(super) fn family(word: &str) -> impl Iterator<Item = &'static str> {
    let start = format!("{} ", names::fold(word));
    (VERBS.iter().map(|(verb, _)| *verb)).filter(move |verb| verb.starts_with(&start))
}
