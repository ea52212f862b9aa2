//! Character sheets: checking them, writing them and fitting their powers.

pub mod add;
pub mod correct;
pub mod figures;
pub mod grant;

use longbox_rules::{CharacterId, Decided, Refusal, Secrecy, Telling, identity};

use crate::model::{Checking, Decision, Table};
use crate::proto::{CharacterSheet, Condition, HeldPower, Hits, SheetWritten, Stat};
use crate::stats::{held, powers, weapons};

const MAX_WEAPONS: usize = 20;
/// For each of its other lists.
const MAX_ENTRIES: usize = 200;

/// A sheet as it is stored, if everything on it is known and in range. The limits keep every sum
/// that the rules make far from overflowing.
pub fn checked(mut sheet: CharacterSheet) -> Decided<CharacterSheet> {
    figures::check(&sheet)?;
    sheet.powers = held::checked(&sheet.powers)?;
    Refusal::unless_within("The number of weapons", sheet.weapons.len(), 0, MAX_WEAPONS)?;
    for (what, entries) in [
        ("backgrounds", sheet.backgrounds.len()),
        ("items", sheet.equipment.len()),
        ("inventions", sheet.inventions.len()),
        ("particulars", sheet.particulars.len()),
        (
            "bonuses",
            sheet.modifiers.len() + sheet.attack_bonuses.len() + sheet.pool_bonuses.len(),
        ),
    ] {
        Refusal::unless_within(&format!("The number of {what}"), entries, 0, MAX_ENTRIES)?;
    }
    for weapon in &mut sheet.weapons {
        *weapon = weapons::choose(weapon)?.to_owned();
    }
    Ok(sheet)
}

/// Objects to powers that rule each other out, unless they did `before`. The referee may overrule it.
pub fn vet_powers(cx: &mut Checking, before: &CharacterSheet, sheet: &CharacterSheet) -> Decided {
    powers::check_together(before, sheet).or_else(|objection| cx.unless_forced(objection))
}

/// Records a checked sheet. A new character's comes with their `hits`.
pub fn write(
    cx: &mut Checking,
    who: CharacterId,
    mut sheet: CharacterSheet,
    hits: Option<Hits>,
    tell: impl FnOnce(&Table) -> Telling,
) {
    for secret in sheet
        .particulars
        .extract_if(.., |found| identity::is_label(&found.name))
    {
        cx.take_over_identity(who, &secret.name, &secret.value);
    }
    let written = SheetWritten {
        character: who.0,
        sheet: Some(sheet),
        hits,
    };
    cx.record(written, |table| tell(table).seen_by(Secrecy::Sheet(who)));
}

/// Rewrites a character's sheet. `rewrite` keeps it within the limits of [`checked`].
pub fn change(
    cx: &mut Checking,
    who: CharacterId,
    tell: impl FnOnce(&Table) -> Telling,
    rewrite: impl FnOnce(&mut CharacterSheet),
) {
    let mut sheet = CharacterSheet::clone(&cx.game.character(who).sheet);
    rewrite(&mut sheet);
    write(cx, who, sheet, None, tell);
}

/// Rewrites one power on a character's sheet.
pub fn change_power(
    cx: &mut Checking,
    who: CharacterId,
    key: &str,
    tell: impl FnOnce(&Table) -> Telling,
    rewrite: impl FnOnce(&mut HeldPower),
) {
    change(cx, who, tell, |sheet| {
        if let Some(held) = sheet.powers.iter_mut().find(|held| held.name == key) {
            rewrite(held);
        }
    });
}

/// Records a sheet that has grown, and gives its owner the hits that they have gained.
pub fn improve(
    cx: &mut Checking,
    who: CharacterId,
    sheet: CharacterSheet,
    tell: impl FnOnce(&Table) -> Telling,
) {
    let before = cx.game.character(who).clone();
    let hits = Hits {
        htc: before.hits.htc + sheet.max_htc - before.sheet.max_htc,
        htk: before.hits.htk + sheet.max_htk - before.sheet.max_htk,
    };
    write(cx, who, sheet, None, tell);
    if hits != before.hits && !before.is(Condition::Dead) {
        correct::set_hits(cx, who, hits);
    }
}

/// One of the four attributes, as written.
pub fn attribute_mut(sheet: &mut CharacterSheet, stat: Stat) -> Option<&mut i32> {
    match stat {
        Stat::Ego => Some(&mut sheet.ego),
        Stat::Strength => Some(&mut sheet.strength),
        Stat::Dexterity => Some(&mut sheet.dexterity),
        Stat::Vigour => Some(&mut sheet.vigour),
        _ => None,
    }
}

/// Writes on a sheet the powers that its powers bring, and then the Grades that they raise.
fn bring_powers(cx: &mut Decision, who: CharacterId, sheet: &mut CharacterSheet) -> Decided {
    // By place, since one power may add others.
    let mut place = 0;
    while let Some(held) = sheet.powers.get(place).cloned() {
        if let Some(power) = powers::named(&held.name) {
            (power.sheet.when_written)(cx, who, &held, sheet)?;
        }
        place += 1;
    }
    for held in sheet.powers.clone() {
        if let Some(power) = powers::named(&held.name) {
            (power.sheet.after_all_written)(&held, sheet);
        }
    }
    Ok(())
}

/// Brings in what a sheet's powers bring, and rolls what each Grade adds that was not there `before`.
pub fn fit_powers(
    cx: &mut Decision,
    who: CharacterId,
    before: &[HeldPower],
    sheet: &mut CharacterSheet,
) -> Decided {
    bring_powers(cx, who, sheet)?;
    let mut all = std::mem::take(&mut sheet.powers);
    for held in &mut all {
        let earlier = before.iter().find(|earlier| earlier.name == held.name);
        let gained = held
            .grade
            .saturating_sub(earlier.map_or(0, |earlier| earlier.grade));
        grant::roll_grades(cx, who, gained, held, sheet)?;
        if let Some(power) = powers::named(&held.name).filter(|_| gained > 0) {
            (power.sheet.when_raised)(cx, who, held, gained)?;
        }
    }
    sheet.powers = all;
    Ok(())
}

/// Rolls whatever a sheet's powers roll once and it does not give.
pub fn complete_powers(cx: &mut Decision, who: CharacterId, sheet: &mut CharacterSheet) -> Decided {
    bring_powers(cx, who, sheet)?;
    for held in &mut sheet.powers {
        if let Some(power) = powers::named(&held.name) {
            (power.sheet.before_play)(cx, who, held)?;
        }
    }
    Ok(())
}
