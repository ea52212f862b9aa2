//! Hits, conditions and recovery, in words.

use longbox_rules::{CharacterId, Secrecy, Sheet, Telling, Vitals};

use crate::model::Table;
use crate::model::character::Character;
use crate::model::conditions::Conditions;
use crate::proto::{Condition, Hits};
use crate::stats::derive::Stats;
use crate::stats::{extra_hits, recovery};

/// What is said of someone whom a blow has cost nothing.
pub const UNHURT: &str = "unhurt";

/// Every condition, with its name and what it means.
#[rustfmt::skip]
pub const CONDITIONS: &[(Condition, &str, &str)] = &[
    (Condition::Staggered,       "staggered",        "half Move, -2 to strike"),
    (Condition::Stunned,         "stunned",          "no Move, -5 to strike, 2 Frames a Round"),
    (Condition::Unconscious,     "unconscious",      ""),
    (Condition::OutCold,         "out cold",         "cannot wake, whatever their hits"),
    (Condition::Hospitalised,    "hospitalised",     "needs a hospital to recover HTK"),
    (Condition::TechnicallyDead, "technically dead", "can be revived at once"),
    (Condition::Dead,            "dead",             ""),
    (Condition::Wrecked,         "wrecked",          ""),
    (Condition::Prone,           "prone",            "1 Frame to get up"),
];

pub fn condition(condition: Condition) -> &'static str {
    (CONDITIONS.iter().find(|row| row.0 == condition)).map_or("", |row| row.1)
}

/// `staggered and prone`.
pub fn conditions(conditions: Conditions) -> String {
    let names: Vec<&str> = conditions.iter().map(condition).collect();
    match names.as_slice() {
        [] => "in good shape".to_owned(),
        names => longbox_rules::names::list(names, "and"),
    }
}

pub fn show_recovery(owner: Stats, sheet: &mut Sheet) {
    sheet.section("Recovery");
    sheet.field(
        "recovery-modifier",
        "Recovery Modifier",
        recovery::modifier(owner),
    );
    sheet.field("recovery", "Recovery", describe_hits(owner.character));
}

/// Where a character's recovery stands.
fn describe_hits(character: &Character) -> String {
    let state = character.convalescence;
    let hospitalised = character.is(Condition::Hospitalised);
    let notes = [
        (state.must_rally, "must roll under Vigour at 0 HTC"),
        (state.had_stimulant, "has had a stimulant"),
        (state.had_first_aid, "has had first aid"),
        (hospitalised && state.in_hospital, "in hospital"),
        (hospitalised && !state.in_hospital, "needs a hospital"),
    ];
    let notes = notes.iter().filter(|(holds, _)| *holds);
    notes.map(|(_, note)| *note).collect::<Vec<_>>().join(", ")
}

pub fn show_extra_hits(owner: Stats, vitals: &mut Vitals) {
    let most = extra_hits::most(owner);
    if most != Hits::default() {
        let left = extra_hits::less(most, owner.character.extra_hits_lost);
        vitals.track("extra-htc", "Extra HTC", left.htc, most.htc);
        vitals.track("extra-htk", "Extra HTK", left.htk, most.htk);
    }
}

pub fn shown(damage: Hits) -> String {
    format!("{} HTC, {} HTK", damage.htc, damage.htk)
}

/// `HTC 20 → 7, HTK 20 → 18`, if either changed.
pub fn changes(before: Hits, after: Hits) -> Option<String> {
    let both = [
        ("HTC", before.htc, after.htc),
        ("HTK", before.htk, after.htk),
    ];
    let changed: Vec<String> = (both.iter())
        .filter(|(_, before, after)| before != after)
        .map(|(hits, before, after)| format!("{hits} {before} → {after}"))
        .collect();
    (!changed.is_empty()).then(|| changed.join(", "))
}

/// A wound that leaves a character with the hits `after`, and in the conditions `now`.
pub fn wound(
    table: &Table,
    who: CharacterId,
    after: Hits,
    now: Conditions,
    is_hurt: bool,
) -> Telling {
    let victim = table.game.character(who);
    let gained = now.without(victim.conditions).iter();
    let news: String = gained.map(|new| format!(", {}", condition(new))).collect();
    let plain = if is_hurt { "hurt" } else { UNHURT };
    let figures = changes(victim.hits, after).unwrap_or_else(|| plain.to_owned());
    Telling::detail([who], table.name(who), format!("{figures}{news}"))
        .seen_by(Secrecy::Sheet(who))
        .or_else(Secrecy::Open, format!("{plain}{news}"))
}
