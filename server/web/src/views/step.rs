//! A worksheet's step: a button, a short form, or a warning before either.

use std::hash::{DefaultHasher, Hash, Hasher};

use longbox_rules::{Input, InputKind, Step};
use maud::{Markup, html};

use super::{plain, verb_form};
use crate::table::filled::{Filled, field_of};

/// `subject` is the label of the step's row, if it has one. A leading form goes on to the page `next`.
pub fn draw(step: &Step, subject: &str, next: Option<&str>) -> Markup {
    let face = html! {
        b { (named(&step.label, subject)) }
        @if !step.meaning.is_empty() { " " small { (step.meaning) } }
        @if !step.cost.is_empty() { " " small.cost { (step.cost) } }
    };
    html! {
        @if !step.objection.is_empty() {
            p.objection { (face) " " span { "Not yet. " (plain(&step.objection)) } }
        } @else if step.inputs.is_empty() && step.warning.is_empty() {
            button.deed.primary[step.is_leading] data-line=(step.line()) aria-current=[step.is_chosen.then_some("true")] { (face) }
        } @else if step.is_leading && step.warning.is_empty() {
            .asked {
                @if !step.meaning.is_empty() { p.faint { (step.meaning) } }
                (form(step, subject, next))
            }
        } @else {
            details data-key={ "step " (key(step, subject)) } data-closes {
                summary.deed.primary[step.is_leading] { (face) }
                (form(step, subject, None))
            }
        }
    }
}

/// Every row has the same few buttons, so a screen reader is told whose each is.
fn named(label: &str, subject: &str) -> Markup {
    html! { @if !subject.is_empty() { span.unseen { (subject) ": " } } (label) }
}

/// Tells a step from every other on its page, and stays the same when the page is drawn again.
fn key(step: &Step, subject: &str) -> String {
    let mut hasher = DefaultHasher::new();
    (subject, &step.label, step.line()).hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

pub fn form(step: &Step, subject: &str, next: Option<&str>) -> Markup {
    let (filled, key) = (Filled::of_form(&step.form()), key(step, subject));
    let label = match step.warning.is_empty() {
        true => step.label.clone(),
        false => format!("Yes, {}", uncapitalised(&step.label)),
    };
    html! {
        form.verb data-post="/form" data-key=(key) data-saves-itself[step.saves_itself] {
            @for (name, value) in filled.except(&[]) { input type="hidden" name=(name) value=(value); }
            @if let Some(page) = next { input type="hidden" name="next" value=(page); }
            @if !step.warning.is_empty() { p.warning { (step.warning) } }
            .fields { @for (place, one) in step.inputs.iter().enumerate() { (field(one, &format!("input-{key}-{place}"))) } }
            .buttons {
                button.primary { (named(&label, subject)) }
                @if step.has_more { (verb_form::opener(&filled, "More options")) }
            }
            div data-answer role="status" {}
        }
    }
}

fn uncapitalised(label: &str) -> String {
    let mut letters = label.chars();
    let initial = letters.next().into_iter().flat_map(char::to_lowercase);
    initial.chain(letters).collect()
}

fn field(input: &Input, id: &str) -> Markup {
    let (name, value, is_required) = (field_of(input.parameter), &input.value, input.is_required);
    let control = match &input.kind {
        InputKind::AnyOf(options) => {
            return html! {
                fieldset.field.wide data-field=(input.parameter) {
                    legend { (input.label) }
                    .ticks { @for one in options { label { input type="checkbox" name=(name) value=(one.value); bdi { (one.description) } } } }
                }
            };
        }
        InputKind::OneOf(options) => html! {
            select #(id) name=(name) {
                @for one in options { option value=(one.value) selected[one.value == *value] { (one.description) } }
            }
        },
        InputKind::Switch => {
            html! { input #(id) type="checkbox" name=(name) checked[!value.is_empty()]; }
        }
        InputKind::Number(least, most) => html! {
            input #(id) type="number" name=(name) value=(value) min=(least) max=(most) required[is_required];
        },
        InputKind::Text(ideas) => {
            let list = (!ideas.is_empty()).then(|| format!("{id}-ideas"));
            html! {
                // Such a field would run the lines of a longer text together.
                @if value.contains('\n') {
                    textarea #(id) name=(name) rows="6" required[is_required] { (value) }
                } @else {
                    input #(id) type="text" name=(name) value=(value) list=[&list] autocomplete="off" required[is_required];
                }
                @if let Some(list) = &list { datalist #(list) { @for idea in ideas { option value=(idea) {} } } }
            }
        }
    };
    html! {
        .field.switch[matches!(input.kind, InputKind::Switch)] data-field=(input.parameter) {
            label for=(id) { (input.label) } (control)
        }
    }
}
