//! What `sheet` shows without `--full`.

use longbox_rules::{Brief, CharacterId};

use crate::model::Table;
use crate::proto::{HeldPower, PowerState};
use crate::stats::derive::Stats;
use crate::stats::status::TOTALS;
use crate::stats::uses;

const COMBAT: [(&str, &str); 8] = [
    ("move", "Move"),
    ("frames", "Frames"),
    ("wc", "WC"),
    ("dc", "DC"),
    ("strike", "Strike"),
    ("damage", "Damage"),
    ("dodge", "Dodge"),
    ("parry", "Parry"),
];

const PROTECTION: [(&str, &str); 3] = [
    ("htc-divider", "HTC Divider"),
    ("htk-divider", "HTK Divider"),
    ("push-back-threshold", "Push-back Threshold"),
];

/// The sections that wait for `--full`, but for the figures that are picked out of them.
const DETAIL: [&str; 11] = [
    "Combat",
    "Movement (m per Frame)",
    "Charge Modifiers",
    "Feats",
    "Kind",
    "Powers",
    "Attacks",
    "Away from home",
    "Resources",
    "This Round",
    "recovery-modifier",
];

pub fn write(table: &Table, who: CharacterId, brief: &mut Brief) {
    let owner = Stats::of(table, who);
    brief.fold("Attributes", "Attributes");
    brief.gather("Combat", &COMBAT);
    brief.gather("Protection", &PROTECTION);
    for held in &owner.character.sheet.powers {
        brief.line(&title(&held.name), power(owner, held));
    }
    for attack in brief.take(|_, field| field.key.starts_with("attack-")) {
        brief.line(&format!("--with {}", attack.label), attack.value);
    }
    let totals = TOTALS.map(|total| (total.key, total.label));
    brief.gather("Ratings", &totals);
    brief.omit(&TOTALS.map(|total| total.label));
    brief.omit(&DETAIL);
}

/// `energy-attack` is `Energy Attack`.
fn title(key: &str) -> String {
    let words = key.split('-').map(|word| {
        let mut letters = word.chars();
        let initial = letters.next().map(|first| first.to_ascii_uppercase());
        String::from_iter(initial.into_iter().chain(letters))
    });
    Vec::from_iter(words).join(" ")
}

/// `Grade 2; type: fire; extra dice 5`.
fn power(owner: Stats, held: &HeldPower) -> String {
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
    // A list of spells on the sheet has already said what can be cast.
    let is_listed = |name: &str| held.choices.iter().any(|it| name.ends_with(&it.value));
    let own = uses::of(owner).filter(|(power, ..)| power.key == held.name);
    let unlisted = own
        .map(|(.., usage)| usage.name)
        .filter(|it| !is_listed(it));
    if let names @ [_, ..] = Vec::from_iter(unlisted).as_slice() {
        parts.push(format!("use: {}", names.join(", ")));
    }
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}

/// A detail's keyword, as it is said.
fn spoken(key: &str) -> String {
    (key.replace('-', " ").replace("htc", "HTC")).replace("htk", "HTK")
}
