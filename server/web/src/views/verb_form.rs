//! The markup of a verb's form: whole, for the dialog, or a few of its fields set into a screen.

use longbox_proto::v1::ParameterKind as Kind;
use maud::{Markup, html};

use super::fields::{self, Ids};
use crate::table::filled::Filled;
use crate::table::verb_form::{Field, VerbForm};
use crate::words::{plain, spaced};

/// A verb lists its flags with the most used first. Of a long list, this many are left in view.
const FLAGS_IN_VIEW: usize = 6;

pub fn whole(form: &VerbForm) -> Markup {
    let VerbForm {
        verb,
        filled,
        fields,
        may_ask_odds,
    } = form;
    let is_spare =
        |it: &&Field| it.parameter.flag && !it.parameter.required && !it.parameter.shared;
    let spare = Vec::from_iter(fields.iter().filter(is_spare).map(|it| &it.parameter.name));
    // Folding away only one or two would save nothing.
    let rare = (spare
        .get(FLAGS_IN_VIEW..)
        .filter(|rare| rare.len() > 2 && filled.own("unfolded").is_empty()))
    .unwrap_or_default();
    let is_folded = |it: &&Field| {
        it.values.is_empty() && (it.parameter.shared || rare.contains(&&it.parameter.name))
    };
    let (folded, in_view): (Vec<_>, Vec<_>) = fields.iter().partition(is_folded);
    let (shared, rare): (Vec<_>, Vec<_>) = folded.into_iter().partition(|it| it.parameter.shared);
    let is_a_command = (verb.parameters.iter()).any(|it| it.shared && it.name == "dice");
    let has_dice = fields
        .iter()
        .any(|it| it.parameter.shared && it.parameter.name == "dice");
    let (amends, ids) = (filled.own("amend"), Ids::of_dialog());
    let fold = |title: &str, folded: &[&Field]| {
        html! {
            @if !folded.is_empty() { details { summary { (title) } (grid(form, folded, &ids)) } }
        }
    };
    html! {
        h2 #dialog-title { @if !amends.is_empty() { "Amend #" (amends) ": " } (spaced(&verb.name)) }
        p.faint { (plain(&verb.summary)) }
        form.verb data-post="/form" {
            (fixed(form))
            (grid(form, &in_view, &ids))
            (fold("More options", &rare))
            (fold(if has_dice { "Real dice, story and overrides" } else if is_a_command { "Story and scene" } else { "Another moment, seat or scene" }, &shared))
            div data-answer role="status" {}
            .buttons {
                button.primary { @if !amends.is_empty() { "Amend it, with the same dice" } @else if is_a_command { "Do it" } @else { "Show" } }
                @if is_a_command && *may_ask_odds && amends.is_empty() && has_a_target(fields) { button name="intent" value="odds" { "Odds first" } }
                button.link type="button" data-form="" { "Something else" }
            }
        }
    }
}

/// Its fields and a button that says `label`, for a screen.
pub fn inline(form: &VerbForm, label: &str) -> Markup {
    let key = format!("{label} {}", form.filled.query());
    html! {
        form.verb data-post="/form" data-key=(key) {
            (fixed(form))
            (grid(form, &Vec::from_iter(&form.fields), &Ids::of(&key)))
            .buttons { button.primary { (label) } }
            div data-answer role="status" {}
        }
    }
}

/// A button that opens a verb's whole form, partly filled.
pub fn opener(filled: &Filled, label: &str) -> Markup {
    html! { button type="button" data-form=(filled.query()) data-key=(filled.query()) { (label) } }
}

/// The verb, and whatever is given that has no field.
fn fixed(form: &VerbForm) -> Markup {
    let asked = Vec::from_iter(form.fields.iter().map(|it| it.parameter.name.as_str()));
    html! { @for (name, value) in form.filled.except(&asked) { input type="hidden" name=(name) value=(value); } }
}

fn grid(form: &VerbForm, shown: &[&Field], ids: &Ids) -> Markup {
    // The server lists the other parameters' values for whatever the first argument names.
    let leads =
        |it: &Field| !it.parameter.flag && form.verb.parameters.first() == Some(&it.parameter);
    html! { .fields { @for one in shown { (fields::field(one, leads(one), ids)) } } }
}

/// Odds are worth asking of what one character does to another.
fn has_a_target(fields: &[Field]) -> bool {
    let names_someone = |it: &&Field| {
        !it.parameter.flag && matches!(it.parameter.kind(), Kind::Character | Kind::Group)
    };
    fields.iter().filter(names_someone).count() > 1
}
