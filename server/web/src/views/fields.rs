//! The control that suits each kind of parameter.

use std::hash::{DefaultHasher, Hash, Hasher};

use longbox_proto::v1::{Parameter, ParameterKind as Kind};
use maud::{Markup, html};

use crate::table::filled::{field_of, takes_several};
use crate::table::verb_form::Field;
use crate::words::plain;

/// A picker says what each value is, unless that is longer than this.
const SHORT: usize = 40;

/// Keeps one form's element ids apart from another's.
pub struct Ids(String);

impl Ids {
    pub fn of_dialog() -> Self {
        Self(String::new())
    }

    pub fn of(key: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        Self(format!("-{:x}", hasher.finish()))
    }

    fn of_part(&self, part: &str, field: &Field) -> String {
        format!("{part}-{}{}", field.parameter.name, self.0)
    }
}

/// `leads` marks the field on whose value the others' candidates depend.
pub fn field(field: &Field, leads: bool, ids: &Ids) -> Markup {
    let parameter = &field.parameter;
    let [id, label, note, list] =
        ["field", "label", "note", "list"].map(|part| ids.of_part(part, field));
    let summary = html! { small #(note) { (plain(&parameter.summary)) } };
    if is_ticked(field) {
        return html! {
            fieldset.field.wide #(id) data-field=(parameter.name) data-leads[leads] aria-describedby=(note) {
                legend { (title(parameter)) } (ticks(field)) (summary)
            }
        };
    }
    let values = match field.values.as_slice() {
        [] => &[String::new()],
        values => values,
    };
    html! {
        .field.switch[parameter.kind() == Kind::Switch] data-field=(parameter.name) data-leads[leads] {
            label #(label) for=(id) { (title(parameter)) }
            @for (place, value) in values.iter().enumerate() { (control(field, value, place == 0, ids)) }
            @if parameter.repeats { button.link type="button" data-another { "Add another" } }
            @if is_suggested(field) {
                datalist #(list) { @for one in &field.candidates { option value=(one.value) { (plain(&one.description)) } } }
            }
            (summary)
        }
    }
}

/// Its name in words. `htc-dice` reads “HTC dice”.
fn title(parameter: &Parameter) -> String {
    let word = |word: &str| match word.to_uppercase() {
        capitals if !word.contains(['a', 'e', 'i', 'o', 'u', 'y']) => capitals,
        _ => word.to_owned(),
    };
    Vec::from_iter(parameter.name.split('-').map(word)).join(" ")
}

fn names_characters(field: &Field) -> bool {
    matches!(field.parameter.kind(), Kind::Character | Kind::Group)
}

/// Several characters are picked by ticking them.
fn is_ticked(field: &Field) -> bool {
    takes_several(&field.parameter) && names_characters(field) && !field.candidates.is_empty()
}

fn is_a_picker(field: &Field) -> bool {
    takes_others(field)
        || (field.parameter.kind() == Kind::OneOf || names_characters(field))
            && !field.candidates.is_empty()
}

/// As a weapon may be one that is not on the sheet.
fn takes_others(field: &Field) -> bool {
    field.parameter.has_candidates && matches!(field.parameter.kind(), Kind::Text | Kind::Object)
}

/// Candidates that are only a start, as a power is without its Grade.
fn is_suggested(field: &Field) -> bool {
    !is_a_picker(field) && (field.parameter.has_candidates || !field.candidates.is_empty())
}

/// Those already given come first, since their order may matter.
fn ticks(field: &Field) -> Markup {
    let others = field
        .candidates
        .iter()
        .map(|it| &it.value)
        .filter(|it| !field.values.contains(it));
    html! {
        .ticks {
            @for stem in stems(field) {
                label { input type="checkbox" name=(field_of(&field.parameter.name)) value=(stem); span { "Every " bdi { (stem) } } }
            }
            @for value in field.values.iter().chain(others) {
                label { input type="checkbox" name=(field_of(&field.parameter.name)) value=(value) checked[field.values.contains(value)]; bdi { (value) } }
            }
        }
    }
}

/// The numbered groups among its candidates, such as `Thug` for Thug1 and Thug2, that are not yet given.
fn stems(field: &Field) -> Vec<&str> {
    let names = field.candidates.iter().map(|it| it.value.as_str());
    let mut numbered = Vec::from_iter(
        names
            .clone()
            .filter(|it| it.ends_with(|c: char| c.is_ascii_digit()))
            .map(|it| it.trim_end_matches(|c: char| c.is_ascii_digit())),
    );
    numbered.sort_unstable();
    let is_free = |stem: &&str| {
        names
            .clone()
            .chain(field.values.iter().map(String::as_str))
            .all(|it| it != *stem)
    };
    let groups = numbered
        .chunk_by(|one, next| one == next)
        .filter(|group| group.len() > 1 && field.parameter.kind() == Kind::Group);
    groups.map(|group| group[0]).filter(is_free).collect()
}

/// Only a field's first control must be filled in.
fn control(field: &Field, value: &str, is_first: bool, ids: &Ids) -> Markup {
    let parameter = &field.parameter;
    let (name, is_required) = (field_of(&parameter.name), parameter.required && is_first);
    let [id, label, note, list] =
        ["field", "label", "note", "list"].map(|part| ids.of_part(part, field));
    let id = is_first.then_some(id);
    let is_number = matches!(parameter.kind(), Kind::Number | Kind::Distance)
        && (value.is_empty() || value.parse::<i64>().is_ok() && !value.starts_with('+'));
    html! {
        @if parameter.kind() == Kind::Switch {
            input id=[id] type="checkbox" name=(name) checked[!value.is_empty()] aria-describedby=(note);
        } @else if is_a_picker(field) {
            select id=[id] name=(name) required[is_required] aria-labelledby=(label) aria-describedby=(note) {
                option value="" { (parameter.default_value) }
                // A line may have given a name in short.
                @if !value.is_empty() && field.candidates.iter().all(|it| it.value != value) { option value=(value) selected { (value) } }
                @for stem in stems(field) { option value=(stem) { "Every " (stem) } }
                @for one in field.candidates.iter().filter(|it| it.value != parameter.default_value || it.value == value) {
                    option value=(one.value) selected[one.value == value] {
                        (one.value) @if (1..=SHORT).contains(&one.description.len()) { " · " (plain(&one.description)) }
                    }
                }
                @if takes_others(field) { option value="" data-other { "Something else…" } }
            }
        } @else {
            input id=[id] name=(name) value=(value) required[is_required] placeholder=(parameter.default_value)
                type=(if is_number { "number" } else { "text" }) min=[parameter.least.filter(|_| is_number)] max=[parameter.most.filter(|_| is_number)]
                list=[is_suggested(field).then_some(list)] autocomplete="off" autocapitalize="none"
                aria-labelledby=(label) aria-describedby=(note);
        }
    }
}
