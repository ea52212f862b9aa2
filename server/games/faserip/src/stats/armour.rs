//! Worn and natural armour, and force fields (FA-ARM-01, FA-ARM-02, FA-ARM-09).

use longbox_rules::{CharacterId, Refusal, forbidden};

use super::Stats;
use crate::Table;
use crate::model::abilities::FASE;
use crate::model::armour_damage::{self, OWN_RANK, Pick};
use crate::proto::{Armour, ArmourKind, CharacterSheet, DamageType, MishapBegan, Rank};

pub fn has_field(sheet: &CharacterSheet) -> bool {
    has(sheet, ArmourKind::Field)
}

pub fn has(sheet: &CharacterSheet, kind: ArmourKind) -> bool {
    sheet.armour.iter().any(|armour| armour.kind() == kind)
}

/// Armour that lists no types covers them all, except that only a field shields the mind unasked (FA-R26).
/// Armour against a blunt or an edged weapon stops it whether it is held or thrown: a house default.
fn covers(armour: &Armour, damage_type: DamageType) -> bool {
    if armour.covers.is_empty() {
        return damage_type != DamageType::Mental || armour.kind() == ArmourKind::Field;
    }
    let held = match damage_type {
        DamageType::ThrownBlunt => DamageType::Blunt,
        DamageType::ThrownEdged => DamageType::Edged,
        other => other,
    };
    (armour.covers()).any(|found| found == damage_type || found == held)
}

/// A character's best rank of one kind against a type of damage. Armour at Shift 0 is none.
pub fn rank(owner: Stats, kind: ArmourKind, damage_type: DamageType) -> Option<Rank> {
    let fitting = owner
        .sheet
        .armour
        .iter()
        .filter(|armour| armour.kind() == kind && covers(armour, damage_type));
    let best = fitting.map(Armour::rank).max()?;
    let rank = if kind == ArmourKind::Worn {
        owner.damaged(OWN_RANK, best)
    } else {
        best
    };
    (rank != Rank::Shift0).then_some(rank)
}

/// The best field over a character against a type of damage, and whose it is.
pub fn best_field(
    table: &Table,
    who: CharacterId,
    damage_type: DamageType,
) -> Option<(Rank, CharacterId)> {
    let ranked = |owner| {
        let stats = Stats::of(table, owner).ok()?;
        Some((rank(stats, ArmourKind::Field, damage_type)?, owner))
    };
    table.game.fields_over(who).filter_map(ranked).max()
}

/// Why a character cannot raise a field, their Turn aside.
pub fn field_objection(table: &Table, who: CharacterId) -> Option<Refusal> {
    let (name, character) = (table.name(who), table.game.character(who));
    if !character.sheet.as_ref().is_some_and(has_field) {
        return Some(forbidden(
            "FA-ARM-10",
            format!("{name} has no force field."),
            "One is armour such as `field:amazing`.",
        ));
    }
    (character.field_fell && table.game.fight.is_some()).then(|| {
        forbidden(
            "FA-ARM-10",
            format!("{name}'s field has only just fallen."),
            "It can be raised on their next Turn.",
        )
    })
}

/// The parts of a character's worn armour that still work: its own rank, and what it grants.
fn working_parts(table: &Table, who: CharacterId) -> impl Iterator<Item = &str> {
    let character = table.game.character(who);
    let all = character.sheet.iter().flat_map(|sheet| {
        let granted = sheet.armour_grants.iter().map(String::as_str);
        [OWN_RANK].into_iter().chain(granted)
    });
    all.filter(|&part| character.armour_damage.stopped.iter().all(|it| it != part))
}

fn is_ability(part: &str) -> bool {
    FASE.iter().any(|&(_, key, _)| key == part)
}

/// The powers that a character's armour grants and that still work. Its own rank counts as one.
pub fn granted_powers(table: &Table, who: CharacterId) -> Vec<String> {
    let powers = working_parts(table, who).filter(|part| !is_ability(part));
    powers.map(str::to_owned).collect()
}

pub fn granted_abilities(table: &Table, who: CharacterId) -> Vec<String> {
    let abilities = working_parts(table, who).filter(|part| is_ability(part));
    abilities.map(str::to_owned).collect()
}

/// The parts that a roll on the armour damage table could single out.
pub fn parts_at_risk(table: &Table, mishap: &MishapBegan) -> Vec<String> {
    let who = CharacterId(mishap.character);
    match armour_damage::row(mishap.face).pick {
        Some(Pick::WeakenAbility) => granted_abilities(table, who),
        _ => granted_powers(table, who),
    }
}
