//! What `sheet` shows without `--full`.

use longbox_rules::{Brief, CharacterId, names};

use crate::model::Table;
use crate::proto::HeldPower;
use crate::stats::derive::Stats;
use crate::stats::status::TOTALS;
use crate::stats::uses;
use crate::text::powers;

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
        brief.line(&names::title(&held.name), power(owner, held));
    }
    for attack in brief.take(|_, field| field.key.starts_with("attack-")) {
        brief.line(&format!("--with {}", attack.label), attack.value);
    }
    let totals = TOTALS.map(|total| (total.key, total.label));
    brief.gather("Ratings", &totals);
    brief.omit(&TOTALS.map(|total| total.label));
    brief.omit(&DETAIL);
}

/// `Grade 2; type: fire; extra dice 5`.
fn power(owner: Stats, held: &HeldPower) -> String {
    let mut parts = powers::details(held);
    // A list of spells on the sheet has already said what can be cast.
    let is_listed = |name: &str| held.choices.iter().any(|it| name.ends_with(&it.value));
    let own = uses::of(owner).filter(|(power, ..)| power.key == held.name);
    let unlisted = own
        .map(|(.., usage)| usage.name)
        .filter(|it| !is_listed(it));
    if let names @ [_, ..] = Vec::from_iter(unlisted).as_slice() {
        parts.push(format!("use: {}", names.join(", ")));
    }
    parts.join("; ")
}
