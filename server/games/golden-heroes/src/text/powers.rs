//! A power on a sheet, in words.

use longbox_rules::names;

use crate::proto::{HeldPower, PowerState};

/// `Grade 2`, `type: fire` and `extra dice 5`.
pub fn details(held: &HeldPower) -> Vec<String> {
    let mut parts = vec![format!("Grade {}", held.grade)];
    parts.extend(match held.state() {
        PowerState::On => Some("switched on".to_owned()),
        PowerState::Disabled => Some("disabled".to_owned()),
        _ => None,
    });
    for alike in held.choices.chunk_by(|one, next| one.name == next.name) {
        let values = Vec::from_iter(alike.iter().map(|choice| choice.value.as_str()));
        parts.push(format!("{}: {}", spoken(&alike[0].name), values.join(", ")));
    }
    let numbers = (held.numbers.iter()).map(|it| format!("{} {}", spoken(&it.name), it.amount));
    parts.push(Vec::from_iter(numbers).join(", "));
    parts.extend((held.refinements.iter()).map(|it| format!("refined {} {}", it.name, it.amount)));
    parts.retain(|part| !part.is_empty());
    parts
}

/// `Energy Attack (Grade 2; type: fire)`.
pub fn named(held: &HeldPower) -> String {
    format!(
        "{} ({})",
        names::title(&held.name),
        details(held).join("; ")
    )
}

/// A detail's keyword, as it is said.
fn spoken(key: &str) -> String {
    (key.replace('-', " ").replace("htc", "HTC")).replace("htk", "HTK")
}
