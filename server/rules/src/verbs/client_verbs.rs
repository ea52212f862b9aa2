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
    ("log",         " The web table's feed shows the same; `why NAME FIELD` and `notes` work anywhere."),
    ("play",        ""),
    ("recap",       ""),
    ("replay",      " Here, `status --at REVISION` looks back."),
    ("roster",      " Here, `characters` lists the cast."),
    ("run",         ""),
    ("watch",       " The web table's feed is live too."),
];

/// Says where a verb works, if it is one of these.
pub(super) fn refusal(word: &str) -> Option<Refusal> {
    let word = names::fold(word);
    let (verb, instead) = VERBS.iter().find(|(verb, _)| *verb == word)?;
    Some(Refusal::new(
        Reason::UnknownVerb,
        format!("`{verb}` is a verb of the `longbox` program, and not a table line."),
        format!("Run `longbox {verb}` in a terminal.{instead}"),
    ))
}
