//! Help on verbs and rules.

use longbox_proto::v1::{Help, Passage, VerbHelp};
use maud::{Markup, html};

use super::reply::terms;

pub fn draw(help: &Help) -> Markup {
    let is_first_screen = !help.topics.is_empty();
    let verbs = (help.verbs.iter()).filter(|verb| verb.common || !is_first_screen);
    html! {
        @if !help.verbs.is_empty() { (terms(verbs.flat_map(verb))) }
        @if is_first_screen {
            p {
                "Type " code { "help" } " and a verb, a power, a spell, a skill, a rule id or one of these: "
                @for topic in &help.topics { code title=(topic.title) { (topic.name) } ", " }
                code { "all" } "."
            }
        }
        @for section in help.passages.chunk_by(|one, next| one.section == next.section) {
            h2 { (section[0].section) }
            dl.terms { @for it in section { (passage(it)) } }
        }
    }
}

fn verb(verb: &VerbHelp) -> impl Iterator<Item = (String, String)> {
    let example =
        Some((verb.example.clone(), "For example".to_owned())).filter(|_| !verb.example.is_empty());
    let flags = (verb.flags.iter()).map(|flag| (flag.usage.clone(), flag.summary.clone()));
    [(verb.usage.clone(), verb.summary.clone())]
        .into_iter()
        .chain(example)
        .chain(flags)
}

fn passage(passage: &Passage) -> Markup {
    html! {
        dt { (passage.subjects.join(", ")) }
        @for line in &passage.lines {
            dd {
                // Every other piece is between backquotes.
                @for (place, piece) in line.split('`').enumerate() {
                    @if place % 2 == 1 { code { (piece) } } @else { (piece) }
                }
            }
        }
    }
}
