//! The lists of verbs that lead to their forms.

use longbox_proto::v1::VerbHelp;
use maud::{Markup, html};

use crate::table::filled::Filled;
use crate::words::{plain, spaced};

pub fn search_box(verbs: &Markup) -> Markup {
    html! {
        h2 #dialog-title { label for="question" { "What do you want to do?" } }
        input #question type="search" placeholder="heal, cover, new scene…" autocomplete="off" autofocus;
        #verbs { (verbs) }
    }
}

pub fn topics(all: &[VerbHelp], topics: &[(String, Vec<VerbHelp>)]) -> Markup {
    html! {
        (verbs(all.iter().filter(|verb| verb.common)))
        @for (title, members) in topics { details { summary { (title) } (verbs(members.iter())) } }
    }
}

pub fn verbs<'a>(found: impl Iterator<Item = &'a VerbHelp>) -> Markup {
    let found = Vec::from_iter(found);
    html! {
        @if found.is_empty() { p { "Nothing here does that. Try another word, or empty the box to see everything." } }
        .deeds {
            @for verb in found {
                button.deed data-form=(Filled::of_verb(&verb.name).query()) { b { (spaced(&verb.name)) } small { (plain(&verb.summary)) } }
            }
        }
    }
}
