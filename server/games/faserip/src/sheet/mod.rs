//! Character sheets: adding them, correcting them and showing them.

pub mod add;
pub mod correct;
pub mod notation;
pub mod roster;
pub mod view;

use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, names};

use crate::figures::{self, ABILITIES, FASE, Figures};
use crate::proto::{AbilityRank, ArmourKind, CharacterSheet, DamageType, Rank, SheetWritten};
use crate::{Decision, armour, attack, health, ranks};

/// For each list on a sheet.
const MAX_ENTRIES: usize = 40;

/// A sheet as it is stored, if everything on it is known and in range.
fn checked(mut sheet: CharacterSheet) -> Decided<CharacterSheet> {
    for (what, entries) in [
        ("abilities", sheet.abilities.len()),
        ("powers", sheet.powers.len()),
        ("weapons", sheet.weapons.len()),
        ("kinds of armour", sheet.armour.len()),
        ("talents", sheet.talents.len()),
        ("things that armour grants", sheet.armour_grants.len()),
    ] {
        Refusal::unless_within(&format!("The number of {what}"), entries, 0, MAX_ENTRIES)?;
    }
    Refusal::unless_within("The daily healing", sheet.healing(), 0, health::MAX_HEALTH)?;
    let ranked = |(ability, _, label): (_, _, &str)| {
        Ok(AbilityRank {
            ability: i32::from(ability),
            rank: ranks::checked(label, figures::written(&sheet, ability))?.into(),
        })
    };
    sheet.abilities = ABILITIES.into_iter().map(ranked).collect::<Decided<_>>()?;
    check_names(&mut sheet)?;
    for armour in &mut sheet.armour {
        ranks::checked("Armour", armour.rank())?;
        armour.covers.sort_unstable();
        armour.covers.dedup();
        let known = armour
            .covers()
            .filter(|&found| found != DamageType::Unspecified)
            .count();
        if armour.kind() == ArmourKind::Unspecified || known < armour.covers.len() {
            return Err(Refusal::bad_value(
                "That armour's kind or one of its types is unknown.",
                "Use those that the protos list.",
            ));
        }
    }
    for talent in &mut sheet.talents {
        *talent = names::checked_keyword("talent", talent)?;
    }
    let powers: Vec<String> = sheet
        .powers
        .iter()
        .map(|power| power.name.clone())
        .collect();
    let mut grants = Vec::new();
    for granted in &sheet.armour_grants {
        let known = (FASE.iter().map(|row| row.1.to_owned())).chain(powers.iter().cloned());
        grants.push(names::choose(
            "ability or power for armour to grant called",
            granted,
            known.map(|name| (name.clone(), name)),
        )?);
    }
    grants.sort();
    grants.dedup();
    sheet.armour_grants = grants;
    Ok(sheet)
}

/// Powers and weapons share one set of names with the ways of attacking that everyone has.
fn check_names(sheet: &mut CharacterSheet) -> Decided {
    let mut taken: Vec<String> = figures::by_name().map(|(key, _)| key.to_owned()).collect();
    taken.extend([attack::GRAPPLE_KEY, armour::OWN_RANK].map(str::to_owned));
    let mut claim = |what, name: &mut String, rank: Rank| {
        *name = names::checked_keyword(what, name)?;
        ranks::checked(&format!("`{name}`"), rank)?;
        if taken.contains(name) {
            return Err(Refusal::bad_value(
                format!("`{name}` already means something on this sheet."),
                format!("Give the {what} another name."),
            ));
        }
        taken.push(name.clone());
        Ok(())
    };
    for power in &mut sheet.powers {
        let rank = power.rank();
        claim("power", &mut power.name, rank)?;
    }
    for weapon in &mut sheet.weapons {
        let rank = weapon.rank();
        claim("weapon", &mut weapon.name, rank)?;
        if weapon.damage_type() == DamageType::Unspecified {
            return Err(Refusal::bad_value(
                format!("`{}` has no damage type.", weapon.name),
                "Write it as in `sword:good:edged`.",
            ));
        }
    }
    Ok(())
}

/// Records a checked sheet. Health keeps its distance from full, and a new force field goes up.
fn write(cx: &mut Decision, who: CharacterId, sheet: CharacterSheet, telling: Telling) -> Decided {
    let before = Figures::of(cx, who).ok();
    let lost = before.map_or(0, |before| before.full_health() - before.character.health);
    let (was_out, had_field) = (
        before.is_some_and(|before| before.character.health == 0),
        before.is_some_and(|before| armour::has_field(before.sheet)),
    );
    let (full, has_field) = (figures::full_health(cx, &sheet), armour::has_field(&sheet));
    let is_new = before.is_none();
    cx.record(
        SheetWritten {
            character: who.0,
            sheet: Some(sheet),
        },
        telling.seen_by(Secrecy::Sheet(who)),
    );
    if has_field != had_field {
        armour::fields::change(
            cx,
            who,
            &Vec::from_iter(has_field.then_some(who)),
            false,
            Telling::bookkeeping([who], "a field"),
        );
    }
    match was_out {
        _ if is_new => health::give_first(cx, who, full),
        true => {}
        false => health::set(cx, who, (full - lost.max(0)).max(0), "")?,
    }
    Ok(())
}
